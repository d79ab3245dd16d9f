/*
 * http.h: HTTP exchanges, one at a time or many at once in a single thread.
 *
 * Certificates are always verified, plain HTTP goes only to loopback and never through a proxy,
 * and no redirect is followed. So a credential reaches only the URL that the caller wrote.
 * Nothing here retries; see client.h.
 */
#pragma once

#include "base/file.h"
#include "base/map.h"

#define HTTP_REPLY_LIMIT ((size_t)64 << 20)

/* Google compresses its replies only for a client whose name says so. */
#define HTTP_USER_AGENT "gkeform (gzip)"

typedef struct HttpRequest {
    const char *method; /* NULL for GET */
    const char *url;
    Strings headers;        /* each "Name: value" */
    Bytes body;             /* `data` is NULL for none */
    size_t limit;           /* the longest reply, in bytes; 0 for HTTP_REPLY_LIMIT */
    int64_t timeout;        /* milliseconds for all of it; 0 for no limit but on silence */
    int64_t connect_time;   /* milliseconds to get connected; 0 for 15 seconds */
    Bytes authority;        /* PEM certificates to trust instead of the system's */
    const char *proxy;      /* NULL for the environment's, "" for none */
    const char *connect_to; /* "HOST:PORT" to dial instead of the URL's own */
    bool metadata_server;   /* plain HTTP to any host, which is all that server speaks */
    bool once;              /* a write: never repeat it unasked, as libcurl would on an old link */
} HttpRequest;

typedef struct HttpReply {
    int status;          /* 0 when no whole reply came */
    Bytes body;          /* never NULL */
    Map headers;         /* by name in lower case */
    const char *failure; /* why `status` is 0, as a phrase */
    bool sent;           /* the server may have acted on the request, even if `status` is 0 */
    bool permanent;      /* a bad URL or certificate, or too long a reply: retrying is useless */
} HttpReply;

/* One exchange, waited for. It may be made from inside a callback of the functions below. */
HttpReply http_call(Arena *arena, const HttpRequest *request);

/* Whether an http or https URL names this machine. */
bool http_is_loopback(const char *url);

/* Exchanges and timers that share connections. Those still open end, uncalled, with the arena. */
typedef struct Http Http;
typedef void HttpDone(void *context, const HttpReply *reply);
typedef void HttpTimer(void *context);

Http *http_new(Arena *arena);

/*
 * Starts an exchange. `done` is called from `http_turn`, never from here, and may start others.
 * The request is copied; the reply lasts until `done` returns.
 */
void http_start(Http *http, const HttpRequest *request, HttpDone *done, void *context);

/* Has `http_turn` call `due` once, after that many milliseconds. */
void http_after(Http *http, int64_t milliseconds, HttpTimer *due, void *context);

/*
 * Makes the callbacks that are due. If none is, first waits for one, for a signal, or for
 * `patience` milliseconds. Returns false when no exchange or timer is left.
 */
bool http_turn(Http *http, int64_t patience);

/* Drops every exchange and timer, uncalled. Not for use inside a callback. */
void http_abandon(Http *http);
