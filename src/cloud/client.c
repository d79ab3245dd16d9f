#include "cloud/client.h"

#include <string.h>

#include "base/clock.h"
#include "cloud/endpoint.h"
#include "cloud/kubernetes.h"
#include "cloud/pages.h"

enum {
    IN_FLIGHT = 64,
    ATTEMPTS = 9,
    THROTTLED_ATTEMPTS = 14, /* over a minute of waiting, in which a quota fills again */
    UNREACHABLE_ATTEMPTS = 4,
    EXPIRED_ATTEMPTS = 3,
    DROPPED_ATTEMPTS = 2,
    MOST_PAGES = 2000,
    GOOGLE_TIMEOUT = 300000,
};

typedef struct Trip Trip;

/* One errand, through all its attempts and pages. */
struct Trip {
    Arena *arena;
    Client *client;
    Errand errand;
    const char *path; /* of the page wanted now */
    json_t *pages;
    size_t page_count;
    size_t page_bytes;
    Approach approach; /* for API_KUBERNETES */
    int failures;
    LoggedRequest logged;
    const char *token;   /* as last sent */
    const char *problem; /* why it cannot be sent at all */
    ClientDone *done;
    void *context;
    Trip *next_waiting;
    size_t place; /* in `Client.trips` */
};

struct Client {
    Arena *arena;
    Http *http;
    Credentials *credentials;
    ClientSettings settings;
    const char *base; /* GKEFORM_ENDPOINT, or NULL */
    Access access;
    Pace pace;
    VEC(Trip *) trips;
    Trip *first_waiting, *last_waiting;
    size_t in_flight;
};

static void transmit(void *context);

static void release_client(void *handle)
{
    client_abandon(handle);
}

Client *client_new(Arena *arena, Credentials *credentials, const ClientSettings *settings)
{
    Client *client = ARENA_NEW(arena, Client);
    *client = (Client){.arena = arena, .http = http_new(arena), .credentials = credentials};
    client->base = endpoint_override(arena);
    client->settings = *settings;
    client->access = (Access){arena, settings->kube_proxy};
    client->pace = (Pace){.arena = arena, .local = client->base && http_is_loopback(client->base)};
    arena_defer(arena, release_client, client);
    return client;
}

/* Whether sending the request changes nothing. */
static bool client_is_read(const Request *request)
{
    return text_equal(request->method, "GET") || text_contains(request->path, ":getIamPolicy") ||
           text_contains(request->path, ":testIamPermissions") ||
           text_ends(request->path, "/listManagedInstances");
}

static bool is_kubernetes(const Trip *trip)
{
    return trip->errand.request.api == API_KUBERNETES;
}

static bool is_repeatable(const Trip *trip)
{
    return trip->errand.repeatable || client_is_read(&trip->errand.request);
}

static void finish(Trip *trip, const Reply *reply)
{
    Client *client = trip->client;
    Trip *last = client->trips.items[--client->trips.count];
    client->trips.items[trip->place] = last;
    last->place = trip->place;
    trip->done(trip->context, reply);
    arena_free(trip->arena);
}

static void finish_unsent(void *context)
{
    Trip *trip = context;
    finish(trip, &(Reply){.verdict = VERDICT_UNREACHABLE, .message = trip->problem});
}

/* The project in the request's path, or "". */
static const char *project_of(Arena *arena, const Trip *trip)
{
    const char *project = strstr(trip->path, "/projects/");
    project = project ? project + strlen("/projects/") : "";
    return text_copy_n(arena, project, strcspn(project, "/:?"));
}

/* Google counts requests by API and project. */
static void schedule(Trip *trip, int64_t wait)
{
    const char *quota = text_format(trip->arena, "%d %s", (int)trip->errand.request.api,
                                    project_of(trip->arena, trip));
    int64_t turn = pace_admit(&trip->client->pace, quota, clock_ticks());
    if (wait || turn)
        http_after(trip->client->http, wait > turn ? wait : turn, transmit, trip);
    else
        transmit(trip);
}

/* The provider names a resource's own project to these APIs only. */
static const char *quota_project(Arena *arena, const Trip *trip)
{
    const ClientSettings *settings = &trip->client->settings;
    Api api = trip->errand.request.api;
    bool by_resource = api == API_CONTAINER || api == API_COMPUTE || api == API_SERVICE_USAGE ||
                       api == API_GKE_HUB || api == API_SECRET_MANAGER;
    if (settings->quota_project || !settings->quota_of_resource || !by_resource)
        return settings->quota_project;
    return project_of(arena, trip);
}

static void add_header(Arena *arena, HttpRequest *http, const char *start, const char *value)
{
    if (!text_empty(value))
        VEC_PUSH(arena, &http->headers, text_format(arena, "%s %s", start, value));
}

static void route_to_google(Trip *trip, Arena *scratch, HttpRequest *http)
{
    const ClientSettings *settings = &trip->client->settings;
    Api api = trip->errand.request.api;
    http->url =
        endpoint_choose(scratch, trip->client->base, settings->endpoints[api], api, trip->path);
    http->timeout = settings->request_timeout ? settings->request_timeout : GOOGLE_TIMEOUT;
    add_header(scratch, http, "X-Goog-User-Project:", quota_project(scratch, trip));
    add_header(scratch, http, "X-Goog-Request-Reason:", settings->request_reason);
    add_header(scratch, http, "User-Agent: " HTTP_USER_AGENT, settings->user_agent);
    VEC_EACH(header, &trip->errand.headers)
        VEC_PUSH(scratch, &http->headers, *header);
}

/* What to call the server in a message. */
static const char *server_name(Arena *arena, const Trip *trip)
{
    Api api = trip->errand.request.api;
    if (trip->client->base)
        return "GKEFORM_ENDPOINT";
    return trip->client->settings.endpoints[api]
               ? text_format(arena, "The custom endpoint for %s", api_service(api))
               : api_service(api);
}

/* Kubernetes objects, and the record and the state in a bucket, are the user's own data. */
static LogDetail log_detail(const Trip *trip)
{
    if (trip->errand.request.secret)
        return LOG_URL;
    bool is_data =
        is_kubernetes(trip) || trip->errand.download || text_starts(trip->path, "/upload/");
    return is_data ? LOG_ERRORS : LOG_BODIES;
}

static const char *authorize(Trip *trip, Arena *scratch, HttpRequest *http)
{
    Diags diags = {.arena = scratch};
    Credentials *credentials = trip->client->credentials;
    const char *token = credentials ? credentials_token(credentials, &diags) : "sandbox";
    if (!token)
        return text_format(trip->arena, "no access token could be had: %s",
                           diags.list.count ? diags.list.items[0]->detail : "no reason was given");
    trip->token = text_copy(trip->arena, token);
    add_header(scratch, http, "Authorization: Bearer", token);
    return NULL;
}

/* How many failures of this sort end the trip. */
static int attempts_for(Trip *trip, const Reply *reply)
{
    if (reply->hopeless)
        return 0;
    switch (reply->verdict) {
    case VERDICT_EXPIRED:
        /* Even a fixed token gets another try: Google refuses a good one now and then. */
        if (trip->client->credentials)
            credentials_forget(trip->client->credentials, trip->token);
        return EXPIRED_ATTEMPTS;
    case VERDICT_THROTTLED:
        return THROTTLED_ATTEMPTS;
    case VERDICT_UNREACHABLE:
        return UNREACHABLE_ATTEMPTS;
    case VERDICT_UNSURE:
        if (!is_repeatable(trip))
            return 0;
        return is_kubernetes(trip) && !reply->status ? DROPPED_ATTEMPTS : ATTEMPTS;
    default:
        return 0;
    }
}

/* Returns true if there is another page, and asks for it. */
static bool turn_page(Trip *trip, Reply *reply)
{
    if (!text_equal(trip->errand.request.method, "GET"))
        return false;
    const char *next = pages_next(trip->arena, trip->errand.request.path, reply->json);
    if (!next && !trip->pages)
        return false;
    trip->page_bytes += reply->body.length;
    if (text_equal(next, trip->path) || ++trip->page_count > MOST_PAGES ||
        trip->page_bytes > HTTP_REPLY_LIMIT) {
        *reply = (Reply){.verdict = VERDICT_REFUSED, .message = "the list's pages do not end"};
        return false;
    }
    trip->pages = trip->pages ? trip->pages : json_new_object(trip->arena);
    pages_add(trip->pages, reply->json);
    reply->json = trip->pages;
    if (next) {
        trip->path = next;
        trip->failures = 0;
        schedule(trip, 0);
    }
    return next != NULL;
}

static void admit_waiting(Client *client)
{
    while (client->first_waiting && client->in_flight < IN_FLIGHT) {
        Trip *trip = client->first_waiting;
        client->first_waiting = trip->next_waiting;
        transmit(trip);
    }
}

static void received(void *context, const HttpReply *http)
{
    SCRATCH_ARENA(scratch);
    Trip *trip = context;
    Client *client = trip->client;
    client->in_flight--;
    admit_waiting(client);
    const char *port = map_get(&http->headers, "gkeform-kubernetes-port");
    if (client->base && port && !is_kubernetes(trip))
        text_to_int(port, &client->access.emulated_port);

    Reply reply = reply_judge(scratch, http, trip->path, trip->errand.download > 0);
    log_reply(client->settings.log, trip->logged, http, verdict_name(reply.verdict));
    bool again = reply.verdict != VERDICT_OK && ++trip->failures < attempts_for(trip, &reply);
    /* An endpoint that keeps dropping the connection is as closed as one that refuses it. */
    bool closed = reply.verdict == VERDICT_UNREACHABLE ||
                  (!reply.status && !reply.hopeless && !again && is_repeatable(trip));
    if (is_kubernetes(trip) && closed) {
        kubernetes_give_up(&client->access, &trip->approach, reply.message);
        trip->failures = 0;
        log_retry(client->settings.log, trip->logged, 0);
        transmit(trip);
    } else if (again) {
        int64_t wait = pace_backoff(&client->pace, trip->failures);
        wait = wait > reply.retry_after ? wait : reply.retry_after;
        log_retry(client->settings.log, trip->logged, wait);
        schedule(trip, wait);
    } else if (reply.verdict != VERDICT_OK || !turn_page(trip, &reply)) {
        if (reply.verdict == VERDICT_UNREACHABLE)
            reply.message = text_format(scratch, "%s cannot be reached: %s",
                                        server_name(scratch, trip), reply.message);
        finish(trip, &reply);
    }
}

static void transmit(void *context)
{
    Trip *trip = context;
    Client *client = trip->client;
    if (client->in_flight >= IN_FLIGHT) {
        trip->next_waiting = NULL;
        *(client->first_waiting ? &client->last_waiting->next_waiting : &client->first_waiting) =
            trip;
        client->last_waiting = trip;
        return;
    }
    SCRATCH_ARENA(scratch);
    const Request *request = &trip->errand.request;
    HttpRequest http = {.method = request->method, .body = trip->errand.upload};
    http.limit = trip->errand.download;
    http.once = !is_repeatable(trip);
    trip->problem = NULL;
    if (is_kubernetes(trip))
        trip->problem =
            kubernetes_aim(trip->arena, &client->access, &trip->approach, trip->path, &http);
    else
        route_to_google(trip, scratch, &http);
    trip->problem = trip->problem ? trip->problem : authorize(trip, scratch, &http);
    if (trip->problem) {
        http_after(client->http, 0, finish_unsent, trip);
        return;
    }
    add_header(scratch, &http,
               "Content-Type:", request->content_type ? request->content_type : "application/json");
    trip->logged = log_request(client->settings.log, &http, log_detail(trip));
    client->in_flight++;
    http_start(client->http, &http, received, trip);
}

void client_send(Client *client, const Errand *errand, ClientDone *done, void *context)
{
    Arena *arena = arena_new();
    Trip *trip = ARENA_NEW(arena, Trip);
    *trip = (Trip){.arena = arena, .client = client, .errand = *errand, .done = done};
    trip->context = context;
    trip->place = client->trips.count;
    VEC_PUSH(client->arena, &client->trips, trip);

    Request *request = &trip->errand.request;
    request->method = text_copy(arena, request->method);
    request->path = trip->path = text_copy(arena, request->path);
    request->content_type = text_copy(arena, request->content_type);
    request->cluster = text_copy(arena, request->cluster);
    trip->errand.headers = (Strings){0};
    VEC_EACH(header, &errand->headers)
        VEC_PUSH(arena, &trip->errand.headers, text_copy(arena, *header));
    if (errand->upload.data)
        trip->errand.upload.data = text_copy_n(arena, errand->upload.data, errand->upload.length);
    else if (request->body)
        trip->errand.upload = bytes_of(json_print(arena, request->body, JSON_COMPACT));
    if (is_kubernetes(trip))
        trip->approach =
            kubernetes_approach(arena, &client->access, request->cluster, errand->cluster);
    schedule(trip, 0);
}

typedef struct Awaited {
    Arena *arena;
    Reply reply;
    bool arrived;
} Awaited;

static void keep_reply(void *context, const Reply *reply)
{
    Awaited *awaited = context;
    awaited->reply = reply_keep(awaited->arena, reply);
    awaited->arrived = true;
}

Reply client_call(Client *client, Arena *arena, const Errand *errand)
{
    Awaited awaited = {.arena = arena};
    client_send(client, errand, keep_reply, &awaited);
    while (!awaited.arrived)
        client_turn(client, 1000);
    return awaited.reply;
}

void client_after(Client *client, int64_t milliseconds, HttpTimer *due, void *context)
{
    http_after(client->http, milliseconds, due, context);
}

bool client_turn(Client *client, int64_t patience)
{
    return http_turn(client->http, patience);
}

void client_abandon(Client *client)
{
    http_abandon(client->http);
    VEC_EACH(trip, &client->trips)
        arena_free((*trip)->arena);
    client->trips.count = client->in_flight = 0;
    client->first_waiting = NULL;
}

int client_emulated_port(const Client *client)
{
    return (int)client->access.emulated_port;
}

const Pace *client_pace(const Client *client)
{
    return &client->pace;
}

Log *client_log(const Client *client)
{
    return client->settings.log;
}

void client_forget_routes(Client *client)
{
    client->access.dead = (Map){0};
}
