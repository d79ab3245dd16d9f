/*
 * reply.h: what an answer from Google or Kubernetes means for the caller.
 */
#pragma once

#include "base/json.h"
#include "cloud/http.h"

typedef enum Verdict {
    VERDICT_OK,
    VERDICT_ABSENT,      /* there is no such object */
    VERDICT_EXISTS,      /* there already is one */
    VERDICT_STALE,       /* it has changed since it was read: read it again */
    VERDICT_BUSY,        /* another operation is in the way: wait, then send again */
    VERDICT_EARLY,       /* it names an account that does not exist, or not yet */
    VERDICT_DISABLED,    /* the API is not enabled, or not yet */
    VERDICT_EXPIRED,     /* the token was refused */
    VERDICT_THROTTLED,   /* too many requests */
    VERDICT_UNREACHABLE, /* nothing was sent */
    VERDICT_UNSURE,  /* a server's error, or a lost or garbled reply: a write may have happened */
    VERDICT_REFUSED, /* for good */
} Verdict;

typedef struct Reply {
    Verdict verdict;
    int status;          /* 0 when none came */
    json_t *json;        /* an object; NULL if the body is none */
    Bytes body;          /* of the last page */
    Map headers;         /* as in HttpReply */
    const char *message; /* unless VERDICT_OK: why, on one line that is safe for a terminal */
    const char *blocker; /* VERDICT_BUSY: the operation that the server named, or NULL */
    int64_t retry_after; /* milliseconds that the server asked us to wait, or 0 */
    bool hopeless;       /* as in HttpReply */
} Reply;

/* `raw` says that a successful reply need not be JSON. The result shares memory with `http`. */
Reply reply_judge(Arena *arena, const HttpReply *http, bool raw);

/*
 * Turns a successful reply to `path` into VERDICT_UNSURE if a member on which decisions rest has
 * the wrong type. Read leniently, a garbled list would look empty, and so would an IAM policy.
 */
void reply_check_shape(Reply *reply, const char *path);

/* A copy that lives as long as `arena`. */
Reply reply_keep(Arena *arena, const Reply *reply);

/* A server's words, cut to a sensible length and made safe for one line of a terminal. */
const char *reply_quote(Arena *arena, const char *text);
