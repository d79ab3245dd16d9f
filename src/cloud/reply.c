#include "cloud/reply.h"

#include <string.h>
#include <time.h>

#include "base/clock.h"

enum { QUOTE_LIMIT = 1200, LONGEST_WAIT_SECONDS = 300 };

/* The first row that fits decides. `sign` is a reason or status, `words` part of the message. */
static const struct {
    int status;
    Verdict verdict;
    const char *sign;
    const char *words;
} rules[] = {
    {400, VERDICT_BUSY, "CLUSTER_ALREADY_HAS_OPERATION"},
    {400, VERDICT_BUSY, .words = "incompatible operation"},
    {400, VERDICT_BUSY, .words = "try again once it is done"},
    {400, VERDICT_BUSY, "resourceNotReady"},
    {400, VERDICT_EARLY, .words = "gserviceaccount.com does not exist"},
    {400, VERDICT_EARLY, .words = "gserviceaccount.com\" does not exist"},
    {400, VERDICT_EARLY, .words = "Identity Pool does not exist"},
    {400, VERDICT_STALE, "ABORTED"},
    {401, VERDICT_EXPIRED},
    {403, VERDICT_DISABLED, "SERVICE_DISABLED"},
    {403, VERDICT_DISABLED, "accessNotConfigured"},
    {403, VERDICT_BUSY, "CONCURRENT_OPERATIONS_QUOTA_EXCEEDED"},
    {403, VERDICT_THROTTLED, "rateLimitExceeded"},
    {403, VERDICT_THROTTLED, "RATE_LIMIT_EXCEEDED"},
    {403, VERDICT_THROTTLED, .words = "per minute"},
    {404, VERDICT_ABSENT},
    {408, VERDICT_THROTTLED},
    {409, VERDICT_BUSY, "operationInProgress"},
    {409, VERDICT_STALE, "ABORTED"},
    {409, VERDICT_EXISTS, "ALREADY_EXISTS"},
    {409, VERDICT_EXISTS, "alreadyExists"},
    {409, VERDICT_EXISTS, "AlreadyExists"},
    {412, VERDICT_STALE},
    {429, VERDICT_BUSY, .words = "concurrent operations"},
    {429, VERDICT_THROTTLED},
    {500, VERDICT_UNSURE},
    {502, VERDICT_UNSURE},
    {503, VERDICT_UNSURE},
    {504, VERDICT_UNSURE},
};

/* Google puts a sign in one of three places, and Kubernetes in a fourth. */
static bool has_sign(const json_t *json, const char *sign)
{
    return text_equal(json_text_at(json, "error.status"), sign) ||
           json_find(json_at(json, "error.errors"), "reason", sign) ||
           json_find(json_at(json, "error.details"), "reason", sign) ||
           text_equal(json_text_at(json, "reason"), sign);
}

static Verdict verdict_of(int status, const json_t *json, const char *message)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].status == status && (!rules[i].sign || has_sign(json, rules[i].sign)) &&
            (!rules[i].words || text_contains(message, rules[i].words)))
            return rules[i].verdict;
    }
    return VERDICT_REFUSED;
}

const char *reply_quote(Arena *arena, const char *text)
{
    size_t length = strnlen(text, QUOTE_LIMIT);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    const char *line = text_replace(arena, text_copy_n(arena, text, length), "\n", " ");
    return text_format(arena, "%s%s", text_printable(arena, text_trim(arena, line), false),
                       text[length] ? "..." : "");
}

static const char *named_operation(Arena *arena, const char *message)
{
    const char *name = message ? strstr(message, "operation-") : NULL;
    if (!name)
        return NULL;
    return text_copy_n(arena, name, strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-"));
}

/* The header holds seconds or a date. */
static int64_t retry_after(const char *header)
{
    int64_t seconds = 0;
    struct tm date = {0};
    if (header && !text_to_int(header, &seconds) && strptime(header, "%a, %d %b %Y %T GMT", &date))
        seconds = timegm(&date) - clock_now() / 1000;
    if (seconds < 0)
        return 0;
    return (seconds > LONGEST_WAIT_SECONDS ? LONGEST_WAIT_SECONDS : seconds) * 1000;
}

static void judge_error(Arena *arena, Reply *reply, bool raw)
{
    const char *said = json_text_at(reply->json, "error.message");
    said = said ? said : json_text_at(reply->json, "message");
    reply->verdict = verdict_of(reply->status, reply->json, said);
    /*
     * A 404 that is not the API's own, such as a proxy's page, proves nothing absent. For a
     * download, Cloud Storage's own is a line of text.
     */
    if (reply->verdict == VERDICT_ABSENT && !reply->json && (!raw || reply->body.data[0] == '<'))
        reply->verdict = VERDICT_REFUSED;
    if (reply->verdict == VERDICT_BUSY)
        reply->blocker = named_operation(arena, said);
    reply->retry_after = retry_after(map_get(&reply->headers, "retry-after"));
    reply->message =
        said ? text_format(arena, "%s (HTTP %d)", reply_quote(arena, said), reply->status)
             : text_format(arena, "the server answered HTTP %d", reply->status);
}

Reply reply_judge(Arena *arena, const HttpReply *http, bool raw)
{
    Reply reply = {.status = http->status, .body = http->body, .headers = http->headers};
    if (http->status == 0) {
        reply.verdict = http->sent ? VERDICT_UNSURE : VERDICT_UNREACHABLE;
        reply.hopeless = http->hopeless;
        reply.message = reply_quote(arena, http->failure);
        return reply;
    }
    bool success = http->status >= 200 && http->status < 300;
    if (success && (raw || http->status == 204))
        return reply;
    json_t *json = json_parse(arena, http->body, NULL);
    reply.json = json_is_object(json) ? json : NULL;
    if (!success) {
        judge_error(arena, &reply, raw);
    } else if (!reply.json) {
        reply.verdict = VERDICT_UNSURE;
        reply.message = http->body.length ? "the reply is not a JSON object" : "the reply is empty";
    }
    return reply;
}

static bool holds_objects(const json_t *list, const char *text_member)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_text_at(json_array_get(list, i), text_member))
            return false;
    return json_is_array(list);
}

static bool has_shape(const json_t *json, const char *path)
{
    static const struct {
        const char *member;
        json_type type;
        const char *item_text; /* a string that each item of the list has */
    } shapes[] = {
        {"bindings", JSON_ARRAY, "role"},
        {"clusters", JSON_ARRAY, "name"},
        {"nats", JSON_ARRAY, "name"},
        {"nodePools", JSON_ARRAY, "name"},
        {"operations", JSON_ARRAY, "name"},
        {"permissions", JSON_ARRAY},
        {"metadata", JSON_OBJECT},
        {"etag", JSON_STRING},
        {"kind", JSON_STRING},
        {"name", JSON_STRING},
        {"nextPageToken", JSON_STRING},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const json_t *member = json_object_get(json, shapes[i].member);
        if (member && (json_typeof(member) != shapes[i].type ||
                       (shapes[i].item_text && !holds_objects(member, shapes[i].item_text))))
            return false;
    }
    return !text_contains(path, ":getIamPolicy") || json_object_get(json, "etag");
}

void reply_check_shape(Reply *reply, const char *path)
{
    if (reply->verdict != VERDICT_OK || !reply->json || has_shape(reply->json, path))
        return;
    reply->verdict = VERDICT_UNSURE;
    reply->message = "the reply does not have the shape that the API promises";
    reply->json = NULL;
}

Reply reply_keep(Arena *arena, const Reply *reply)
{
    Reply kept = *reply;
    kept.json = json_keep(arena, json_incref(reply->json));
    kept.body.data = text_copy_n(arena, reply->body.data ? reply->body.data : "", kept.body.length);
    kept.message = text_copy(arena, reply->message);
    kept.blocker = text_copy(arena, reply->blocker);
    kept.headers = (Map){0};
    MAP_EACH(header, &reply->headers)
        map_put(arena, &kept.headers, text_copy(arena, header->key),
                text_copy(arena, header->value));
    return kept;
}
