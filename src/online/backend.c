#include "online/backend.h"

#include <stdlib.h>
#include <string.h>

#include "base/codec.h"
#include "base/libcrypto.h"
#include "base/path.h"

enum { LONGEST_NAME = 100, KEY_FILE_LIMIT = 4096 };

const char *backend_record_name(Online *online)
{
    const char *name = online->options.record;
    name = name ? name : config_workspace(online->project->config);
    if (!strchr(name, '/') && strlen(name) <= LONGEST_NAME &&
        text_equal(name, text_printable(online->arena, name, false)))
        return name;
    diag_error(online->diags, NO_RANGE, "usage", "Invalid command line",
               "\"%s\" cannot name a record. -record takes a short name with no slash, such "
               "as staging, or outside the sandbox a URL such as gs://BUCKET/PATH.json.",
               name);
    return NULL;
}

static const char *record_file(Arena *arena, const char *name)
{
    return text_equal(name, "default") ? "gkeform.record.json"
                                       : text_format(arena, "gkeform.%s.record.json", name);
}

static const char *beside_state(Arena *arena, const Backend *backend, const char *name)
{
    const char *prefix = backend_string(backend, "prefix");
    prefix = prefix ? prefix + strspn(prefix, "/") : "";
    return path_join(arena, *prefix ? prefix : ".", name);
}

static Store *store_at_url(Online *online, Client *client, const char *rest)
{
    const char *slash = strchr(rest, '/');
    if (slash && slash != rest && !text_ends(rest, "/"))
        return store_in_bucket(online->arena, client,
                               text_copy_n(online->arena, rest, (size_t)(slash - rest)), slash + 1);
    diag_error(online->diags, NO_RANGE, "usage", "Invalid command line",
               "-record needs an object's whole URL, such as gs://BUCKET/PATH.json.");
    return NULL;
}

static const char *bucket_of(const Backend *backend)
{
    const char *bucket =
        text_equal(backend->type, "gcs") ? backend_string(backend, "bucket") : NULL;
    return text_empty(bucket) ? NULL : bucket;
}

static void ask_for_record(Online *online, const Backend *backend)
{
    const char *why =
        text_equal(backend->type, "gcs")
            ? "The gcs backend names no bucket until \"terraform init -backend-config\" has run"
            : text_format(online->arena, "gkeform cannot keep its record in the %s backend",
                          backend->type);
    diag_error(online->diags, backend->range, "record-needed", "Say where the record goes",
               "%s, and a file here would not be shared as Terraform's state is. Pass one of:\n"
               "  -record gs://BUCKET/PATH.json\n"
               "  -record default    (a file in this directory)",
               why);
}

Store *backend_store(Online *online, Client *client)
{
    const char *given = online->options.record;
    if (text_starts(given, "gs://"))
        return store_at_url(online, client, text_after(given, "gs://"));
    const char *name = backend_record_name(online);
    if (!name)
        return NULL;
    const Backend *backend = config_backend(online->project->config);
    const char *file = record_file(online->arena, name);
    if (bucket_of(backend)) {
        Store *store = store_in_bucket(online->arena, client, bucket_of(backend),
                                       beside_state(online->arena, backend, file));
        if (file_exists(file))
            diag_warning(online->diags, backend->range, "record-unused",
                         "A local record is not used",
                         "With this backend the record is %s. If %s is the current one, move it "
                         "there.",
                         store->name, file);
        return store;
    }
    if (online->options.writer && !given && !text_equal(backend->type, "local")) {
        ask_for_record(online, backend);
        return NULL;
    }
    return store_in_file(online->arena, file);
}

bool backend_is_remote(const Online *online)
{
    return bucket_of(config_backend(online->project->config)) ||
           text_starts(online->options.record, "gs://");
}

struct StateDownload {
    Online *online;
    Client *client;
    const char *url;
    Range range;
    bool arrived;
    bool failed;
    const TerraformState *state;
};

static void state_arrived(void *context, const Reply *reply)
{
    StateDownload *download = context;
    Online *online = download->online;
    download->arrived = true;
    if (reply->verdict == VERDICT_ABSENT)
        return;
    if (reply->verdict == VERDICT_OK)
        download->state = state_parse(online->arena, online->diags, download->url, reply->body.data,
                                      reply->body.length);
    else
        diag_error(online->diags, download->range, "state-unreadable",
                   "Cannot read Terraform's state",
                   "Reading %s failed: %s. Get access to it, or pass a copy:\n"
                   "  terraform state pull > pulled.tfstate, then -state pulled.tfstate",
                   download->url, reply->message);
    download->failed = !download->state;
}

/* The headers that decrypt a state under the backend's `encryption_key`: a key, or its file. */
static Strings encryption_headers(Online *online, const Backend *backend)
{
    Arena *arena = online->arena;
    const char *given = backend_string(backend, "encryption_key");
    given = text_empty(given) ? getenv("GOOGLE_ENCRYPTION_KEY") : given;
    if (text_empty(given))
        return (Strings){0};
    Bytes content = {0};
    Bytes key = {0};
    bool is_path = file_read_regular(arena, given, KEY_FILE_LIMIT, &content) == 0;
    if (!base64_decode(arena, text_trim(arena, is_path ? content.data : given), &key)) {
        diag_error(online->diags, NO_RANGE, "state-unreadable", "Cannot read Terraform's state",
                   "The backend's encryption_key is neither base64 nor a file that holds it.");
        return (Strings){0};
    }
    unsigned char digest[SHA256_DIGEST_LENGTH];
    libcrypto()->SHA256((const unsigned char *)key.data, key.length, digest);
    const char *encoded = base64_encode(arena, key);
    redaction_add_text(log_redaction(online->log), encoded);
    return strings_from(
        arena, WORDS("X-Goog-Encryption-Algorithm: AES256",
                     text_format(arena, "X-Goog-Encryption-Key: %s", encoded),
                     text_format(arena, "X-Goog-Encryption-Key-Sha256: %s",
                                 base64_encode(arena, (Bytes){(char *)digest, sizeof digest}))));
}

StateDownload *backend_request_state(Online *online, Client *client)
{
    const Backend *backend = config_backend(online->project->config);
    const char *bucket = bucket_of(backend);
    if (!bucket || online->options.project.state)
        return NULL;
    const char *object = beside_state(
        online->arena, backend,
        text_format(online->arena, "%s.tfstate", config_workspace(online->project->config)));
    StateDownload *download = ARENA_NEW(online->arena, StateDownload);
    *download = (StateDownload){
        online, client, text_format(online->arena, "gs://%s/%s", bucket, object), backend->range};
    ApiCall call = store_download(online->arena, bucket, object, STATE_MAX_BYTES);
    call.headers = encryption_headers(online, backend);
    download->arrived = download->failed = diags_failed(online->diags);
    if (!download->failed)
        client_send(client, &call, state_arrived, download);
    return download;
}

bool backend_receive_state(StateDownload *download, const TerraformState **state)
{
    if (!download)
        return true;
    while (!download->arrived)
        client_turn(download->client, 1000);
    *state = download->state;
    return !download->failed;
}
