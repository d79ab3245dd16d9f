#include "cloud/http.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "cloud/libcurl.h"

enum {
    CONNECT_TIME = 15000,
    SILENT_SECONDS = 60,
    HEADER_LIMIT = 200,
    HOST_CONNECTIONS = 32, /* reached only without HTTP/2 */
};

typedef struct Exchange {
    Arena *arena;
    const Libcurl *curl;
    CURL *easy; /* NULL if the request was refused before it reached libcurl */
    struct curl_slist *headers;
    struct curl_slist *connect_to;
    char error[CURL_ERROR_SIZE];
    Buf body;
    size_t limit;
    bool too_long;
    HttpReply reply;
    HttpDone *done;
    void *context;
    size_t place; /* in `Http.open` */
} Exchange;

typedef struct Timer {
    int64_t when;
    HttpTimer *due;
    void *context;
} Timer;

struct Http {
    Arena *arena;
    Libcurl curl;
    CURLM *multi; /* NULL until the first request, which loads `curl` */
    VEC(Exchange *) open;
    VEC(Timer) timers;
    size_t refused; /* open exchanges that were never handed to libcurl */
};

static bool has_scheme(const char *url, const char *scheme)
{
    return strncasecmp(url, scheme, strlen(scheme)) == 0;
}

/* Only the plainest spellings count, so that no URL parser can see another host in one. */
bool http_is_loopback(const char *url)
{
    if (!has_scheme(url, "http://") && !has_scheme(url, "https://"))
        return false;
    SCRATCH_ARENA(scratch);
    const char *start = strchr(url, '/') + 2;
    char *host = text_copy_n(scratch, start, strcspn(start, "/?#"));
    char *port = strrchr(host, ':');
    if (port && !port[1 + strspn(port + 1, "0123456789")])
        *port = '\0';
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1)
        return ntohl(address.s_addr) >> 24 == 127;
    return text_in(text_lower(scratch, host), WORDS("localhost", "[::1]"));
}

/* Why the request must not be sent, or NULL. */
static const char *refusal(const HttpRequest *request)
{
    bool plain = has_scheme(request->url, "http://");
    if (!plain && !has_scheme(request->url, "https://"))
        return "the address is not an http or https URL";
    if (plain && !request->metadata_server && !http_is_loopback(request->url))
        return "plain HTTP is allowed only to this machine; use https";
    VEC_EACH(header, &request->headers)
        if (strpbrk(*header, "\r\n"))
            return "a header, such as the access token, holds a line break";
    return NULL;
}

static size_t receive_body(char *bytes, size_t size, size_t count, void *context)
{
    Exchange *exchange = context;
    size_t length = size * count;
    exchange->too_long = length > exchange->limit - exchange->body.length;
    if (exchange->too_long)
        return 0;
    buf_add_n(&exchange->body, bytes, length);
    return length;
}

/*
 * libcurl calls this once it is connected, through any proxy and TLS, just before it sends. Its
 * figures are no such sign: newer versions set the pre-transfer time for a refused connection too,
 * and the request's size counts a proxy's CONNECT, and is always 0 in version 8.7.
 */
// NOLINTNEXTLINE(readability-non-const-parameter): libcurl fixes the type.
static int note_sending(void *context, char *remote, char *local, int remote_port, int local_port)
{
    (void)remote, (void)local, (void)remote_port, (void)local_port;
    ((Exchange *)context)->reply.sent = true;
    return CURL_PREREQFUNC_OK;
}

static void collect_headers(Exchange *exchange)
{
    Map *headers = &exchange->reply.headers;
    struct curl_header *header = NULL;
    while (headers->entries.count < HEADER_LIMIT &&
           (header = exchange->curl->easy_nextheader(exchange->easy, CURLH_HEADER, -1, header)))
        map_put(exchange->arena, headers, text_lower(exchange->arena, header->name),
                text_copy(exchange->arena, header->value));
}

static void set_route(Exchange *exchange, const HttpRequest *request)
{
    const Libcurl *curl = exchange->curl;
    CURL *easy = exchange->easy;
    bool plain = has_scheme(request->url, "http://");
    curl->easy_setopt(easy, CURLOPT_URL, request->url);
    curl->easy_setopt(easy, CURLOPT_PATH_AS_IS, 1L);
    curl->easy_setopt(easy, CURLOPT_PROXY, plain ? "" : request->proxy);
    if (!text_empty(request->proxy))
        curl->easy_setopt(easy, CURLOPT_NOPROXY, "");
    if (request->connect_to) {
        const char *rule = text_format(exchange->arena, "::%s", request->connect_to);
        exchange->connect_to = curl->slist_append(NULL, rule);
        curl->easy_setopt(easy, CURLOPT_CONNECT_TO, exchange->connect_to);
    }
    curl->easy_setopt(easy, CURLOPT_FRESH_CONNECT, (long)request->once);
    curl->easy_setopt(easy, CURLOPT_FORBID_REUSE, (long)request->once);
    /* One handshake serves every read of a host that speaks HTTP/2. */
    curl->easy_setopt(easy, CURLOPT_PIPEWAIT, (long)(!plain && !request->authority.data));
}

static void set_trust(Exchange *exchange, const HttpRequest *request)
{
    const Libcurl *curl = exchange->curl;
    CURL *easy = exchange->easy;
    curl->easy_setopt(easy, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    if (request->authority.data) {
        struct curl_blob blob = {(void *)request->authority.data, request->authority.length,
                                 CURL_BLOB_COPY};
        curl->easy_setopt(easy, CURLOPT_CAINFO, NULL);
        curl->easy_setopt(easy, CURLOPT_CAPATH, NULL);
        curl->easy_setopt(easy, CURLOPT_CAINFO_BLOB, &blob);
        return;
    }
    /* Go, and so Terraform, reads these two. libcurl leaves them to the program. */
    const char *file = getenv("SSL_CERT_FILE");
    const char *folders = getenv("SSL_CERT_DIR");
    if (!text_empty(file))
        curl->easy_setopt(easy, CURLOPT_CAINFO, file);
    if (!text_empty(folders))
        curl->easy_setopt(easy, CURLOPT_CAPATH, folders);
}

static void set_message(Exchange *exchange, const HttpRequest *request)
{
    const Libcurl *curl = exchange->curl;
    CURL *easy = exchange->easy;
    bool carries = request->body.data || text_in(request->method, WORDS("POST", "PUT", "PATCH"));
    if (carries) {
        curl->easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.length);
        curl->easy_setopt(easy, CURLOPT_COPYPOSTFIELDS,
                          request->body.data ? request->body.data : "");
    }
    curl->easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    exchange->headers = curl->slist_append(NULL, "Expect:");
    VEC_EACH(header, &request->headers)
        exchange->headers = curl->slist_append(exchange->headers, *header);
    curl->easy_setopt(easy, CURLOPT_HTTPHEADER, exchange->headers);
    curl->easy_setopt(easy, CURLOPT_USERAGENT, HTTP_USER_AGENT);
    curl->easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "gzip");
}

static void set_limits(Exchange *exchange, const HttpRequest *request)
{
    const Libcurl *curl = exchange->curl;
    CURL *easy = exchange->easy;
    curl->easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl->easy_setopt(easy, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)exchange->limit);
    curl->easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)request->timeout);
    curl->easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS,
                      (long)(request->connect_time ? request->connect_time : CONNECT_TIME));
    curl->easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl->easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)SILENT_SECONDS);
}

/* Returns why no request can be made, or NULL. */
static const char *start_libcurl(Http *http, Arena *arena)
{
    if (http->multi)
        return NULL;
    const char *failure = libcurl_load(arena, &http->curl);
    if (failure)
        return failure;
    http->multi = http->curl.multi_init();
    if (!http->multi)
        arena_exhausted();
    http->curl.multi_setopt(http->multi, CURLMOPT_MAX_HOST_CONNECTIONS, (long)HOST_CONNECTIONS);
    http->curl.multi_setopt(http->multi, CURLMOPT_MAXCONNECTS, (long)HOST_CONNECTIONS);
    return NULL;
}

void http_start(Http *http, const HttpRequest *request, HttpDone *done, void *context)
{
    const Libcurl *curl = &http->curl;
    Arena *arena = arena_new();
    Exchange *exchange = ARENA_NEW(arena, Exchange);
    *exchange = (Exchange){.arena = arena, .curl = curl, .body = {.arena = arena}, .done = done};
    exchange->context = context;
    exchange->limit = request->limit ? request->limit : HTTP_REPLY_LIMIT;
    exchange->place = http->open.count;
    VEC_PUSH(http->arena, &http->open, exchange);

    const char *refused = refusal(request);
    exchange->reply.failure = refused ? refused : start_libcurl(http, arena);
    if (exchange->reply.failure) {
        exchange->reply.permanent = true;
        http->refused++;
        return;
    }
    exchange->easy = curl->easy_init();
    if (!exchange->easy)
        arena_exhausted();
    set_route(exchange, request);
    set_trust(exchange, request);
    set_message(exchange, request);
    set_limits(exchange, request);
    curl->easy_setopt(exchange->easy, CURLOPT_WRITEFUNCTION, receive_body);
    curl->easy_setopt(exchange->easy, CURLOPT_WRITEDATA, exchange);
    curl->easy_setopt(exchange->easy, CURLOPT_PREREQFUNCTION, note_sending);
    curl->easy_setopt(exchange->easy, CURLOPT_PREREQDATA, exchange);
    curl->easy_setopt(exchange->easy, CURLOPT_ERRORBUFFER, exchange->error);
    curl->easy_setopt(exchange->easy, CURLOPT_PRIVATE, exchange);
    curl->multi_add_handle(http->multi, exchange->easy);
}

/* Takes the exchange off the list and away from libcurl; its arena is still to be freed. */
static void close_exchange(Http *http, Exchange *exchange)
{
    Exchange *last = http->open.items[--http->open.count];
    http->open.items[exchange->place] = last;
    last->place = exchange->place;
    if (!exchange->easy) {
        http->refused--;
        return;
    }
    http->curl.multi_remove_handle(http->multi, exchange->easy);
    http->curl.easy_cleanup(exchange->easy);
    http->curl.slist_free_all(exchange->headers);
    http->curl.slist_free_all(exchange->connect_to);
}

static void deliver(Http *http, Exchange *exchange)
{
    close_exchange(http, exchange);
    exchange->reply.body = (Bytes){buf_text(&exchange->body), exchange->body.length};
    exchange->done(exchange->context, &exchange->reply);
    arena_free(exchange->arena);
}

static void conclude(Exchange *exchange, CURLcode result)
{
    const Libcurl *curl = exchange->curl;
    HttpReply *reply = &exchange->reply;
    long status = 0;
    curl->easy_getinfo(exchange->easy, CURLINFO_RESPONSE_CODE, &status);
    if (result == CURLE_OK && status != 0) {
        reply->status = (int)status;
        collect_headers(exchange);
    } else if (exchange->too_long || result == CURLE_FILESIZE_EXCEEDED) {
        reply->permanent = true;
        reply->failure =
            text_format(exchange->arena, "the reply is longer than %zu KiB", exchange->limit >> 10);
    } else {
        reply->permanent = result == CURLE_PEER_FAILED_VERIFICATION ||
                           result == CURLE_SSL_CACERT_BADFILE || result == CURLE_URL_MALFORMAT;
        reply->failure = exchange->error[0] ? exchange->error : curl->easy_strerror(result);
    }
}

/* Each of these returns whether it made a callback. */

static bool deliver_refused(Http *http)
{
    for (size_t i = 0; http->refused && i < http->open.count; i++) {
        if (!http->open.items[i]->easy) {
            deliver(http, http->open.items[i]);
            return true;
        }
    }
    return false;
}

static bool deliver_finished(Http *http)
{
    if (!http->multi)
        return false;
    const Libcurl *curl = &http->curl;
    bool any = false;
    int count = 0;
    curl->multi_perform(http->multi, &count);
    for (CURLMsg *message; (message = curl->multi_info_read(http->multi, &count));) {
        char *exchange = NULL;
        curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &exchange);
        conclude((Exchange *)(void *)exchange, message->data.result);
        deliver(http, (Exchange *)(void *)exchange);
        any = true;
    }
    return any;
}

static bool fire_timers(Http *http)
{
    bool any = false;
    int64_t now = clock_ticks();
    /* Backwards, so that a timer set by a callback waits for the next turn. */
    for (size_t i = http->timers.count; i-- > 0;) {
        Timer timer = http->timers.items[i];
        if (timer.when > now)
            continue;
        http->timers.items[i] = http->timers.items[--http->timers.count];
        timer.due(timer.context);
        any = true;
    }
    return any;
}

static bool make_callbacks(Http *http)
{
    bool refused = deliver_refused(http);
    bool fired = fire_timers(http);
    return deliver_finished(http) || refused || fired;
}

bool http_turn(Http *http, int64_t patience)
{
    if (!make_callbacks(http) && http->open.count + http->timers.count > 0) {
        int64_t now = clock_ticks();
        VEC_EACH(timer, &http->timers)
            if (timer->when - now < patience)
                patience = timer->when - now;
        int wait = patience > 0 ? (int)patience : 0;
        if (http->multi)
            http->curl.multi_poll(http->multi, NULL, 0, wait, NULL);
        else
            poll(NULL, 0, wait);
        make_callbacks(http);
    }
    return http->open.count + http->timers.count > 0;
}

void http_after(Http *http, int64_t milliseconds, HttpTimer *due, void *context)
{
    VEC_PUSH(http->arena, &http->timers, (Timer){clock_ticks() + milliseconds, due, context});
}

void http_abandon(Http *http)
{
    while (http->open.count > 0) {
        Exchange *exchange = http->open.items[0];
        close_exchange(http, exchange);
        arena_free(exchange->arena);
    }
    http->timers.count = 0;
}

static void release_http(void *handle)
{
    Http *http = handle;
    http_abandon(http);
    if (http->multi)
        http->curl.multi_cleanup(http->multi);
}

Http *http_new(Arena *arena)
{
    Http *http = ARENA_NEW(arena, Http);
    http->arena = arena;
    arena_defer(arena, release_http, http);
    return http;
}

typedef struct Kept {
    Arena *arena;
    HttpReply reply;
} Kept;

static void keep_reply(void *context, const HttpReply *reply)
{
    Kept *kept = context;
    kept->reply = *reply;
    kept->reply.body.data = text_copy_n(kept->arena, reply->body.data, reply->body.length);
    kept->reply.failure = text_copy(kept->arena, reply->failure);
    kept->reply.headers = (Map){0};
    MAP_EACH(header, &reply->headers)
        map_put(kept->arena, &kept->reply.headers, text_copy(kept->arena, header->key),
                text_copy(kept->arena, header->value));
}

HttpReply http_call(Arena *arena, const HttpRequest *request)
{
    SCRATCH_ARENA(scratch);
    Http *http = http_new(scratch);
    Kept kept = {.arena = arena};
    http_start(http, request, keep_reply, &kept);
    while (http_turn(http, 1000))
        continue;
    return kept.reply;
}
