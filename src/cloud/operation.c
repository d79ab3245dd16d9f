#include "cloud/operation.h"

#include <string.h>

#include "base/clock.h"

/* Each miss is a read that failed through all its retries: together, some minutes of outage. */
enum { MOST_MISSES = 40, MOST_LOCAL_MISSES = 3 };

/* Google can answer 404 for an operation that it has only just started. */
enum { MOST_NOT_FOUND = 6 };

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./"

/* The first `count` segments of a path. */
static const char *leading(Arena *arena, const char *path, size_t count)
{
    const char *end = path;
    for (size_t i = 0; i < count && *end == '/'; i++)
        end += 1 + strcspn(end + 1, "/?:");
    return text_copy_n(arena, path, (size_t)(end - path));
}

/* Where the operations of a request's project and location are listed. */
static const char *collection(Arena *arena, const Request *request)
{
    if (request->api == API_CONTAINER) /* /v1/projects/P/locations/L */
        return text_format(arena, "%s/operations", leading(arena, request->path, 5));
    const char *global = leading(arena, request->path, 5); /* /compute/v1/projects/P/global */
    return text_format(arena, "%s/operations",
                       text_ends(global, "/global") ? global : leading(arena, request->path, 6));
}

Operation operation_named(Arena *arena, const Request *request, const char *name)
{
    Operation operation = {.api = request->api};
    if (text_empty(name) || name[strspn(name, NAME_BYTES)] || text_contains(name, ".."))
        return operation;
    bool bare = request->api == API_CONTAINER || request->api == API_COMPUTE;
    operation.path = text_format(
        arena, "%s/%s", bare ? collection(arena, request) : leading(arena, request->path, 1), name);
    return operation;
}

static const char *error_of(Arena *arena, const json_t *operation)
{
    const json_t *error = json_at(operation, "error");
    Strings said = {0};
    for (size_t i = 0; i < json_array_size(json_at(error, "errors")); i++) {
        const char *message = json_text_at(json_array_get(json_at(error, "errors"), i), "message");
        if (message)
            VEC_PUSH(arena, &said, message);
    }
    const char *message =
        said.count ? strings_join(arena, &said, " ") : json_text_at(error, "message");
    if (text_empty(message) && json_object_size(error) > 0)
        message = "the operation failed, and gave no reason";
    return text_empty(message) ? NULL : reply_quote(arena, message);
}

static const char *counts_of(Arena *arena, const json_t *operation)
{
    static const struct {
        const char *done, *total, *unit;
    } stages[] = {
        {"NODES_DONE", "NODES_TOTAL", "nodes"},
        {"CLUSTER_HEALTHCHECKING", "CLUSTER_HEALTHCHECKING_TOTAL", "health checks"},
        {"CLUSTER_DEPLOYING", "CLUSTER_DEPLOYING_TOTAL", "parts deployed"},
        {"CLUSTER_CONFIGURING", "CLUSTER_CONFIGURING_TOTAL", "parts configured"},
    };
    const json_t *metrics = json_at(operation, "progress.metrics");
    const char *counts = NULL;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        int64_t done = json_int_at(json_find(metrics, "name", stages[i].done), "intValue");
        int64_t total = json_int_at(json_find(metrics, "name", stages[i].total), "intValue");
        /* The earliest stage that is under way, else the last. */
        if (total > 0 && (!counts || done < total))
            counts = text_format(arena, "%lld of %lld %s", (long long)done, (long long)total,
                                 stages[i].unit);
    }
    if (counts && json_int_at(json_find(metrics, "name", "NODE_PDB_DELAY_SECONDS"), "intValue") > 0)
        counts = text_format(arena, "%s, slowed by a disruption budget", counts);
    return counts;
}

OperationState operation_state(Arena *arena, Api api, const json_t *operation)
{
    OperationState state = {.counts = counts_of(arena, operation)};
    const char *status = json_text_at(operation, "status");
    const char *type = json_text_at(operation, "operationType");
    state.type = type ? reply_quote(arena, type) : NULL;
    if (api == API_CONTAINER || api == API_COMPUTE) {
        state.valid = status != NULL;
        state.done = text_equal(status, "DONE");
    } else {
        state.done = json_true_at(operation, "done");
        state.valid = state.done || json_text_at(operation, "name");
    }
    state.error = state.done ? error_of(arena, operation) : NULL;
    const char *older = api == API_CONTAINER ? json_text_at(operation, "statusMessage") : NULL;
    if (state.done && !state.error && !text_empty(older))
        state.error = reply_quote(arena, older);
    return state;
}

Request operation_list(Arena *arena, const Request *write)
{
    return (Request){API_CONTAINER, "GET", collection(arena, write)};
}

const char *operation_running_on(const json_t *list, const char *name)
{
    /* A link has the project's number where a name has its ID, so only the ends can match. */
    const char *end = strstr(name, "/clusters/");
    const json_t *operations = json_at(list, "operations");
    for (size_t i = 0; end && i < json_array_size(operations); i++) {
        const json_t *operation = json_array_get(operations, i);
        if (text_ends(json_text_at(operation, "targetLink"), end) &&
            !text_equal(json_text_at(operation, "status"), "DONE"))
            return json_text_at(operation, "name");
    }
    return NULL;
}

static void poll_now(void *context);

static void answered(void *context, const Reply *reply)
{
    SCRATCH_ARENA(scratch);
    Watch *watch = context;
    const Pace *pace = client_pace(watch->client);
    OperationState state = {0};
    if (reply->verdict == VERDICT_OK)
        state = operation_state(scratch, watch->operation.api, reply->json);
    watch->misses = state.valid ? 0 : watch->misses + 1;
    int most_misses = pace->local ? MOST_LOCAL_MISSES : MOST_MISSES;
    if (reply->verdict == VERDICT_ABSENT)
        most_misses = MOST_NOT_FOUND;
    if (reply->permanent || reply->verdict == VERDICT_REFUSED || reply->verdict == VERDICT_EXPIRED)
        most_misses = 1;

    if (state.done) {
        watch->ended(watch->context, state.error ? WATCH_FAILED : WATCH_DONE, state.error);
    } else if (watch->misses >= most_misses) {
        watch->ended(watch->context, WATCH_LOST,
                     reply->message ? reply->message : "the reply is not an operation");
    } else if (clock_ticks() >= watch->deadline) {
        watch->ended(watch->context, WATCH_TIMED_OUT, "the time allowed is up");
    } else {
        if (state.valid)
            watch->polled(watch->context, &state);
        int64_t wait = state.valid ? pace_poll(pace, clock_ticks() - watch->started)
                                   : pace_backoff(pace, watch->misses);
        client_after(watch->client, wait, poll_now, watch);
    }
}

static void poll_now(void *context)
{
    Watch *watch = context;
    ApiCall call = {.request = {watch->operation.api, "GET", watch->operation.path}};
    client_send(watch->client, &call, answered, watch);
}

void operation_watch(Watch *watch)
{
    watch->started = clock_ticks();
    watch->misses = 0;
    client_after(watch->client, pace_poll(client_pace(watch->client), 0), poll_now, watch);
}
