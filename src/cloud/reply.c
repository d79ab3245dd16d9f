#include "cloud/reply.h"

#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/json_foreign.h"

enum { QUOTE_LIMIT = 1200, LONGEST_WAIT_SECONDS = 300 };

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

static void classify_error(Arena *arena, Reply *reply, const char *path, bool raw)
{
    const char *said = json_text_at(reply->json, "error.message");
    said = said ? said : json_text_at(reply->json, "message");
    /* For a download, Cloud Storage's own error is a line of text. */
    bool is_line = raw && !reply->json && reply->body.data[0] != '<';
    said = is_line && reply->body.length ? reply->body.data : said;
    reply->verdict = error_verdict(path, reply->status, reply->json, said);
    /* A 404 that is not the API's own, such as a proxy's page, proves nothing absent. */
    if (reply->verdict == VERDICT_ABSENT && !reply->json && !is_line)
        reply->verdict = VERDICT_REFUSED;
    if (reply->verdict == VERDICT_BUSY)
        reply->blocker = named_operation(arena, said);
    reply->retry_after = retry_after(map_get(&reply->headers, "retry-after"));
    reply->message =
        said ? text_format(arena, "%s (HTTP %d)", reply_quote(arena, said), reply->status)
             : text_format(arena, "the server answered HTTP %d", reply->status);
}

static bool holds_objects(const json_t *list, const char *text_member)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_text_at(json_array_get(list, i), text_member))
            return false;
    return json_is_array(list);
}

/* Read leniently, a garbled list would look empty, and so would an IAM policy. */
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

Reply reply_classify(Arena *arena, const HttpReply *http, const char *path, bool raw)
{
    Reply reply = {.status = http->status, .body = http->body, .headers = http->headers};
    if (http->status == 0) {
        reply.verdict = http->sent ? VERDICT_UNSURE : VERDICT_UNREACHABLE;
        reply.permanent = http->permanent;
        reply.message = reply_quote(arena, http->failure);
        return reply;
    }
    bool success = http->status >= 200 && http->status < 300;
    if (success && (raw || http->status == 204))
        return reply;
    json_t *json = json_parse_foreign(arena, http->body, NULL);
    reply.json = json_is_object(json) ? json : NULL;
    if (!success) {
        classify_error(arena, &reply, path, raw);
    } else if (!reply.json) {
        reply.verdict = VERDICT_UNSURE;
        reply.message = http->body.length ? "the reply is not a JSON object" : "the reply is empty";
    } else if (!has_shape(reply.json, path)) {
        reply.verdict = VERDICT_UNSURE;
        reply.message = "the reply does not have the shape that the API promises";
        reply.json = NULL;
    }
    return reply;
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
