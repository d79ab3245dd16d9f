#include "emulator/kubernetes/authority.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "base/codec.h"
#include "base/random.h"

enum { DAY = 24 * 60 * 60 };

/* Pairs of a name and a value. */
static const char *const *const authority_extensions =
    WORDS("basicConstraints", "critical,CA:TRUE", "keyUsage", "critical,keyCertSign",
          "subjectKeyIdentifier", "hash");
static const char *const *const server_extensions =
    WORDS("subjectAltName", "IP:127.0.0.1,IP:127.0.0.2,DNS:localhost,DNS:*.gke.invalid",
          "extendedKeyUsage", "serverAuth", "authorityKeyIdentifier", "keyid");

typedef struct Issued {
    EVP_PKEY *key;
    X509 *certificate;
} Issued;

/* A NULL issuer makes it sign itself. */
static Issued issue(const char *name, const char *const *extensions, const Issued *issuer)
{
    Issued made = {EVP_EC_gen("P-256"), X509_new()};
    X509 *certificate = made.certificate;
    X509V3_CTX context;

    if (!made.key || !certificate)
        arena_exhausted();
    issuer = issuer ? issuer : &made;
    X509_set_version(certificate, X509_VERSION_3);
    ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1 + (long)random_below(1U << 30));
    X509_gmtime_adj(X509_getm_notBefore(certificate), -DAY);
    X509_gmtime_adj(X509_getm_notAfter(certificate), 3650L * DAY);
    X509_set_pubkey(certificate, made.key);
    X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                               (const unsigned char *)name, -1, -1, 0);
    X509_set_issuer_name(certificate, X509_get_subject_name(issuer->certificate));
    X509V3_set_ctx(&context, issuer->certificate, certificate, NULL, NULL, 0);
    for (; *extensions; extensions += 2) {
        X509_EXTENSION *extension = X509V3_EXT_nconf(NULL, &context, extensions[0], extensions[1]);
        X509_add_ext(certificate, extension, -1);
        X509_EXTENSION_free(extension);
    }
    X509_sign(certificate, issuer->key, EVP_sha256());
    return made;
}

/* Stores the PEM of a certificate, or else of a key. */
static void put_pem(json_t *keys, const char *name, X509 *certificate, EVP_PKEY *key)
{
    BIO *memory = BIO_new(BIO_s_mem());
    char *text = NULL;

    if (certificate)
        PEM_write_bio_X509(memory, certificate);
    else
        PEM_write_bio_PrivateKey(memory, key, NULL, NULL, 0, NULL, NULL);
    long length = BIO_get_mem_data(memory, &text);
    json_object_set_new(keys, name, json_stringn(text, (size_t)length));
    BIO_free(memory);
}

/* The authority's own key is thrown away, so that it can vouch for nothing else. */
static const json_t *keys_of(Cloud *cloud)
{
    json_t *keys = cloud_part(cloud, "keys");
    if (json_text_at(keys, "authority"))
        return keys;

    Issued authority = issue("gkeform-emulator CA", authority_extensions, NULL);
    Issued server = issue("gkeform-emulator", server_extensions, &authority);
    put_pem(keys, "authority", authority.certificate, NULL);
    put_pem(keys, "certificate", server.certificate, NULL);
    put_pem(keys, "key", NULL, server.key);
    X509_free(authority.certificate);
    X509_free(server.certificate);
    EVP_PKEY_free(authority.key);
    EVP_PKEY_free(server.key);
    cloud->changed = true;
    return keys;
}

const char *authority_certificate(Call *call)
{
    const char *given = json_string_value(cloud_world(call->cloud, "kubernetes.ca_certificate"));
    return given ? given
                 : base64_encode(call->arena,
                                 bytes_of(json_text_at(keys_of(call->cloud), "authority")));
}

Identity authority_server_identity(Arena *arena, Cloud *cloud)
{
    const json_t *keys = keys_of(cloud);
    return (Identity){text_copy(arena, json_text_at(keys, "key")),
                      text_copy(arena, json_text_at(keys, "certificate"))};
}
