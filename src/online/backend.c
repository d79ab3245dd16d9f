#include "online/backend.h"

#include <string.h>

#include "base/path.h"

enum { LONGEST_NAME = 100 };

const char *backend_record_name(Run *run, const Config *config)
{
    const char *name = flag_text(&run->args, FLAG_RECORD);
    name = name ? name : config_workspace(config);
    if (!strchr(name, '/') && strlen(name) <= LONGEST_NAME &&
        text_equal(name, text_printable(run->arena, name, false)))
        return name;
    run_usage_error(run,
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

static Store *store_at_url(Run *run, Client *client, const char *rest)
{
    const char *slash = strchr(rest, '/');
    if (slash && slash != rest && !text_ends(rest, "/"))
        return store_in_bucket(run->arena, client,
                               text_copy_n(run->arena, rest, (size_t)(slash - rest)), slash + 1);
    run_usage_error(run, "-record needs an object's whole URL, such as gs://BUCKET/PATH.json.");
    return NULL;
}

static const char *bucket_of(const Backend *backend)
{
    const char *bucket =
        text_equal(backend->type, "gcs") ? backend_string(backend, "bucket") : NULL;
    return text_empty(bucket) ? NULL : bucket;
}

static void ask_for_record(Run *run, const Backend *backend)
{
    const char *why =
        text_equal(backend->type, "gcs")
            ? "The gcs backend names no bucket until \"terraform init -backend-config\" has run"
            : text_format(run->arena, "gkeform cannot keep its record in the %s backend",
                          backend->type);
    diag_error(&run->diags, backend->range, "record-needed", "Say where the record goes",
               "%s, and a file here would not be shared as Terraform's state is. Pass one of:\n"
               "  -record gs://BUCKET/PATH.json\n"
               "  -record default    (a file in this directory)",
               why);
}

Store *backend_store(Run *run, const Config *config, Client *client, const char *writer)
{
    const char *given = flag_text(&run->args, FLAG_RECORD);
    if (text_starts(given, "gs://"))
        return store_at_url(run, client, text_after(given, "gs://"));
    const char *name = backend_record_name(run, config);
    if (!name)
        return NULL;
    const Backend *backend = config_backend(config);
    const char *file = record_file(run->arena, name);
    if (bucket_of(backend)) {
        Store *store = store_in_bucket(run->arena, client, bucket_of(backend),
                                       beside_state(run->arena, backend, file));
        if (file_exists(file))
            diag_warning(&run->diags, backend->range, "record-unused", "A local record is not used",
                         "With this backend the record is %s. If %s is the current one, move it "
                         "there.",
                         store->name, file);
        return store;
    }
    if (writer && !given && !text_equal(backend->type, "local")) {
        ask_for_record(run, backend);
        return NULL;
    }
    return store_in_file(run->arena, file);
}

bool backend_is_remote(const Run *run, const Config *config)
{
    return bucket_of(config_backend(config)) ||
           text_starts(flag_text(&run->args, FLAG_RECORD), "gs://");
}

struct StateDownload {
    Run *run;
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
    Run *run = download->run;
    download->arrived = true;
    if (reply->verdict == VERDICT_ABSENT)
        return;
    if (reply->verdict == VERDICT_OK)
        download->state = state_parse(run->arena, &run->diags, download->url, reply->body.data,
                                      reply->body.length);
    else
        diag_error(&run->diags, download->range, "state-unreadable",
                   "Cannot read Terraform's state",
                   "Reading %s failed: %s. Get access to it, or pass a copy:\n"
                   "  terraform state pull > pulled.tfstate, then -state pulled.tfstate",
                   download->url, reply->message);
    download->failed = !download->state;
}

StateDownload *backend_request_state(Run *run, const Config *config, Client *client)
{
    const Backend *backend = config_backend(config);
    const char *bucket = bucket_of(backend);
    if (!bucket || flag_text(&run->args, FLAG_STATE))
        return NULL;
    const char *object = beside_state(
        run->arena, backend, text_format(run->arena, "%s.tfstate", config_workspace(config)));
    StateDownload *download = ARENA_NEW(run->arena, StateDownload);
    *download = (StateDownload){run, client, text_format(run->arena, "gs://%s/%s", bucket, object),
                                backend->range};
    Errand errand = store_download(run->arena, bucket, object, STATE_MAX_BYTES);
    client_send(client, &errand, state_arrived, download);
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
