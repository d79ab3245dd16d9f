#include "emulator/server/faults.h"

#include "emulator/identity/identity.h"
#include "emulator/server/passing_errors.h"

static const char *const *const kinds =
    WORDS("error", "html", "reply", "reset", "expired_token", "lost", "truncated", "empty",
          "mistyped", "lagging", "huge", "hold", "fail_operation", "stall_operation");

static const char *const *const keys =
    WORDS("kind", "method", "path", "body", "nth", "times", "status", "message", "reason",
          "retry_after", "text", "headers", "bytes", "before", "without");

static bool is(const json_t *fault, const char *kind)
{
    return text_equal(json_text_at(fault, "kind"), kind);
}

static const PassingError *passing_error_of(const json_t *fault)
{
    return passing_error_named(json_text_at(fault, "kind"));
}

static int64_t number_or(const json_t *fault, const char *key, int64_t otherwise)
{
    return json_at(fault, key) ? json_int_at(fault, key) : otherwise;
}

bool fault_add(Call *call, json_t *fault)
{
    const char *key;
    json_t *value;

    json_object_foreach(fault, key, value)
        if (!text_in(key, keys))
            return call_refuse(call, "A fault has no key \"%s\".", key);
    if (!text_in(json_text_at(fault, "kind"), kinds) && !passing_error_of(fault))
        return call_refuse(call, "There is no fault of kind \"%s\".",
                           tree_text_or(fault, "kind", ""));
    int64_t status = number_or(fault, "status", 200);
    if (status < 200 || status > 599 || number_or(fault, "nth", 1) < 1)
        return call_refuse(call, "A fault's status is from 200 to 599, and its nth at least 1.");
    json_put_int(fault, "matched", 0);
    json_put_int(fault, "fired", 0);
    json_array_append(call->cloud->faults, fault);
    return true;
}

static bool chooses(const json_t *fault, Call *call)
{
    if (passing_error_of(fault) && !passing_error_fits(passing_error_of(fault), call))
        return false;
    const char *path = json_text_at(fault, "path");
    const char *body = json_text_at(fault, "body");
    return text_equal(tree_text_or(fault, "method", call->method), call->method) &&
           (!path || tree_text_matches(call->path, path)) &&
           (!body || tree_text_matches(call->content.data, body));
}

json_t *fault_for(Call *call)
{
    json_t *hit = NULL;
    json_t *fault;
    size_t i;

    json_array_foreach(call->cloud->faults, i, fault) {
        if (!chooses(fault, call))
            continue;
        int64_t matched = json_int_at(fault, "matched") + 1;
        int64_t fired = json_int_at(fault, "fired");
        json_put_int(fault, "matched", matched);
        if (!hit && matched >= number_or(fault, "nth", 1) &&
            fired != number_or(fault, "times", 1)) {
            json_put_int(fault, "fired", fired + 1);
            hit = json_clone(call->arena, fault);
        }
    }
    return hit;
}

static void send_error(Call *call, const json_t *fault)
{
    int status = (int)number_or(fault, "status", 503);
    const char *usual = status == 429 ? "Too many requests. Please try again later."
                                      : "The service is currently unavailable.";
    call_fail(call, problem_of_status(status), "%s", tree_text_or(fault, "message", usual));
    call->status = status;
    json_put_int(call->reply, call->kubernetes ? "code" : "error.code", status);
    if (json_at(fault, "reason"))
        json_put(call->reply, call->kubernetes ? "reason" : "error.errors.0.reason",
                 json_at(fault, "reason"));
}

bool fault_admits(Call *call, const json_t *fault)
{
    const json_t *retry_after = json_at(fault, "retry_after");
    if (retry_after)
        json_put_text(call->reply_headers, "Retry-After",
                      tree_text_or(retry_after, "", json_print(call->arena, retry_after, 0)));
    if (passing_error_of(fault))
        return passing_error_admits(passing_error_of(fault), call);
    if (is(fault, "fail_operation"))
        json_put_text(call->cloud->next_job_fault, "failure",
                      tree_text_or(fault, "message", "Internal error."));
    if (is(fault, "stall_operation"))
        json_put_bool(call->cloud->next_job_fault, "stalled", true);

    if (is(fault, "error")) {
        send_error(call, fault);
    } else if (is(fault, "html")) {
        call_send(call, (int)number_or(fault, "status", 502), "text/html; charset=UTF-8",
                  bytes_of("<!DOCTYPE html>\n<title>Server Error</title>\n<p>Try again soon.\n"));
    } else if (is(fault, "reply")) {
        call_send(call, (int)number_or(fault, "status", 200), "application/json",
                  bytes_of(tree_text_or(fault, "text", "")));
        json_object_update(call->reply_headers, json_at(fault, "headers"));
    } else if (is(fault, "expired_token")) {
        token_expire(call);
    } else if (is(fault, "reset")) {
        call->status = 0;
        call->hang_up = true;
    } else {
        return true;
    }
    return false;
}

/* Takes out of every list, at any depth, the items whose name matches. */
static void leave_out(json_t *json, const char *pattern)
{
    const char *key;
    json_t *member;

    for (size_t i = json_array_size(json); i-- > 0;) {
        if (tree_text_matches(json_text_at(json_array_get(json, i), "name"), pattern))
            json_array_remove(json, i);
        else
            leave_out(json_array_get(json, i), pattern);
    }
    json_object_foreach(json, key, member)
        leave_out(member, pattern);
}

void fault_corrupt_json(Call *call, const json_t *fault)
{
    const char *key;
    json_t *value;

    if (is(fault, "lagging")) {
        call->reply = json_clone(call->arena, call->reply);
        leave_out(call->reply, tree_text_or(fault, "without", "."));
    }
    if (!is(fault, "mistyped"))
        return;
    json_t *corrupted = json_new_object(call->arena);
    json_object_foreach(call->reply, key, value)
        json_object_set_new(corrupted, key,
                            json_is_string(value) ? json_pack("[i]", 7) : json_string("?"));
    call->reply = json_object_size(corrupted) > 0 ? corrupted : json_build(call->arena, "[i]", 7);
}

Delivery fault_corrupt_bytes(Call *call, const json_t *fault)
{
    size_t promised = call->bytes.length;
    call->hang_up |= is(fault, "lost");
    if (is(fault, "truncated"))
        call->bytes.length /= 2;
    if (is(fault, "empty"))
        call->bytes.length = promised = 0;
    int64_t size = number_or(fault, "bytes", 1 << 30);
    bool padded = is(fault, "huge") && size > (int64_t)promised;
    return (Delivery){padded ? (size_t)size : promised, padded};
}
