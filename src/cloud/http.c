#include "cloud/http.h"

#include <arpa/inet.h>
#include <poll.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "cloud/http_transfer.h"

enum { HOST_CONNECTIONS = 32 }; /* reached only without HTTP/2 */

typedef struct Exchange {
    Transfer transfer; /* never prepared if the request was refused */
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
    *exchange = (Exchange){{arena}, done, context, http->open.count};
    VEC_PUSH(http->arena, &http->open, exchange);

    const char *refused = refusal(request);
    refused = refused ? refused : start_libcurl(http, arena);
    if (refused) {
        exchange->transfer.reply =
            (HttpReply){.body = bytes_of(""), .failure = refused, .permanent = true};
        http->refused++;
        return;
    }
    transfer_prepare(&exchange->transfer, curl, request);
    curl->easy_setopt(exchange->transfer.easy, CURLOPT_PRIVATE, exchange);
    curl->multi_add_handle(http->multi, exchange->transfer.easy);
}

/* Takes the exchange off the list and away from libcurl; its arena is still to be freed. */
static void close_exchange(Http *http, Exchange *exchange)
{
    Exchange *last = http->open.items[--http->open.count];
    http->open.items[exchange->place] = last;
    last->place = exchange->place;
    if (!exchange->transfer.easy) {
        http->refused--;
        return;
    }
    http->curl.multi_remove_handle(http->multi, exchange->transfer.easy);
    transfer_release(&exchange->transfer);
}

static void deliver(Http *http, Exchange *exchange)
{
    close_exchange(http, exchange);
    exchange->done(exchange->context, &exchange->transfer.reply);
    arena_free(exchange->transfer.arena);
}

/* Each of these returns whether it made a callback. */

static bool deliver_refused(Http *http)
{
    for (size_t i = 0; http->refused && i < http->open.count; i++) {
        if (!http->open.items[i]->transfer.easy) {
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
        char *private = NULL;
        curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &private);
        Exchange *exchange = (void *)private;
        transfer_conclude(&exchange->transfer, message->data.result);
        deliver(http, exchange);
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
        arena_free(exchange->transfer.arena);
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
