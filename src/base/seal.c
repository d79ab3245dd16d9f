#include "base/seal.h"

#include <stdlib.h>

#include "base/codec.h"
#include "base/file_write.h"
#include "base/libcrypto.h"
#include "base/path.h"
#include "base/random.h"

/* Sealed bytes are a nonce, a tag and the cipher text. */
enum { KEY_SIZE = 32, NONCE_SIZE = 12, TAG_SIZE = 16, HEAD_SIZE = NONCE_SIZE + TAG_SIZE };

static const char *key_path(Arena *arena)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (text_starts(state, "/"))
        return path_join(arena, state, "gkeform/key");
    return text_starts(home, "/") ? path_join(arena, home, ".local/state/gkeform/key") : NULL;
}

/* A key that another process made meanwhile is as good. */
static bool make_key(Arena *arena, const char *path)
{
    Bytes key = bytes_of(random_text(arena, LOWER_ALPHANUMERICS, KEY_SIZE));
    return file_make_folders(path_folder(arena, path), 0700) == 0 &&
           (file_create(path, key, 0600) == 0 || file_exists(path));
}

static void free_cipher(void *cipher)
{
    libcrypto()->EVP_CIPHER_CTX_free(cipher);
}

/* Either way, `head` has the nonce. Sealing writes the tag there, and opening checks it. */
static bool run_cipher(bool sealing, unsigned char *head, Bytes input, unsigned char *output)
{
    SCRATCH_ARENA(scratch);
    const char *path = key_path(scratch);
    Bytes key = {0};
    if (!path || (sealing && !file_exists(path) && !make_key(scratch, path)) ||
        file_read_regular(scratch, path, KEY_SIZE, &key) || key.length != KEY_SIZE)
        return false;

    EVP_CIPHER_CTX *cipher = libcrypto()->EVP_CIPHER_CTX_new();
    arena_defer(scratch, free_cipher, cipher);
    unsigned char *tag = head + NONCE_SIZE;
    int length = 0;
    return cipher &&
           libcrypto()->EVP_CipherInit_ex(cipher, libcrypto()->EVP_aes_256_gcm(), NULL,
                                          (const unsigned char *)key.data, head, sealing) &&
           (sealing ||
            libcrypto()->EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, TAG_SIZE, tag) > 0) &&
           libcrypto()->EVP_CipherUpdate(cipher, output, &length, (const unsigned char *)input.data,
                                         (int)input.length) &&
           libcrypto()->EVP_CipherFinal_ex(cipher, output + length, &length) &&
           (!sealing ||
            libcrypto()->EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, TAG_SIZE, tag) > 0);
}

const char *seal_text(Arena *arena, const char *text)
{
    Bytes plain = bytes_of(text);
    unsigned char *sealed = arena_alloc(arena, HEAD_SIZE + plain.length + 1, 1);
    if (libcrypto()->RAND_bytes(sealed, NONCE_SIZE) != 1 ||
        !run_cipher(true, sealed, plain, sealed + HEAD_SIZE))
        return NULL;
    return base64_encode(arena, (Bytes){(const char *)sealed, HEAD_SIZE + plain.length});
}

const char *seal_open(Arena *arena, const char *sealed)
{
    Bytes bytes = {0};
    if (!sealed || !base64_decode(arena, sealed, &bytes) || bytes.length < HEAD_SIZE)
        return NULL;
    Bytes body = {bytes.data + HEAD_SIZE, bytes.length - HEAD_SIZE};
    unsigned char *plain = arena_alloc(arena, body.length + 1, 1);
    bool opened = run_cipher(false, arena_copy(arena, bytes.data, HEAD_SIZE), body, plain);
    return opened ? (const char *)plain : NULL;
}
