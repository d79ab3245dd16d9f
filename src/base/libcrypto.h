/*
 * libcrypto.h: OpenSSL's libcrypto, loaded at the first digest, signature or base64.
 *
 * Few offline runs need it, and loading it takes as long as checking a cluster. So the program is
 * compiled with its headers but not linked to it.
 */
#pragma once

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#define LIBCRYPTO_FUNCTIONS(X) \
    X(BIO_free)                \
    X(BIO_new_mem_buf)         \
    X(ERR_clear_error)         \
    X(EVP_CIPHER_CTX_ctrl)     \
    X(EVP_CIPHER_CTX_free)     \
    X(EVP_CIPHER_CTX_new)      \
    X(EVP_CipherFinal_ex)      \
    X(EVP_CipherInit_ex)       \
    X(EVP_CipherUpdate)        \
    X(EVP_DecodeBlock)         \
    X(EVP_DigestSign)          \
    X(EVP_DigestSignInit)      \
    X(EVP_EncodeBlock)         \
    X(EVP_MD_CTX_free)         \
    X(EVP_MD_CTX_new)          \
    X(EVP_PKEY_CTX_free)       \
    X(EVP_PKEY_CTX_new)        \
    X(EVP_PKEY_decrypt)        \
    X(EVP_PKEY_decrypt_init)   \
    X(EVP_PKEY_free)           \
    X(EVP_PKEY_get_base_id)    \
    X(EVP_PKEY_get_size)       \
    X(EVP_PKEY_is_a)           \
    X(EVP_Q_digest)            \
    X(EVP_aes_256_gcm)         \
    X(EVP_sha256)              \
    X(PEM_read_bio_PrivateKey) \
    X(RAND_bytes)              \
    X(SHA256)

typedef struct Libcrypto {
#define MEMBER(name) __typeof__(name) *(name);
    LIBCRYPTO_FUNCTIONS(MEMBER)
#undef MEMBER
} Libcrypto;

/* If the library is not installed, this says so and exits, as the system's loader would have. */
const Libcrypto *libcrypto(void);
