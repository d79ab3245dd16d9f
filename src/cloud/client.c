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

typedef struct PendingCall PendingCall;

/* A call, through all its attempts and pages. */
struct PendingCall {
    Arena *arena;
    Client *client;
    ApiCall call;
    const char *path; /* of the page wanted now */
    json_t *pages;
    size_t page_count;
    size_t page_bytes;
    ClusterRoutes cluster_routes;      /* for API_KUBERNETES */
    int failures[VERDICT_REFUSED + 1]; /* by verdict, so that one sort uses up no other's tries */
    LoggedRequest logged;
    const char *token;   /* as last sent */
    const char *problem; /* why it cannot be sent at all */
    ClientDone *done;
    void *context;
    PendingCall *next_queued;
    size_t place; /* in `Client.pending` */
};

struct Client {
    Arena *arena;
    Http *http;
    Credentials *credentials;
    ClientSettings settings;
    const char *base; /* GKEFORM_ENDPOINT, or NULL */
    KubeAccess access;
    Pace pace;
    VEC(PendingCall *) pending;
    PendingCall *first_queued, *last_queued;
    size_t in_flight;
};

static void send_attempt(void *context);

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
    /* A proxy would take the sandbox's calls off this machine, so there it only orders the routes.
     */
    client->access =
        (KubeAccess){arena, settings->kube_proxy && !credentials ? "" : settings->kube_proxy};
    client->pace = (Pace){.arena = arena, .local = client->base && http_is_loopback(client->base)};
    arena_defer(arena, release_client, client);
    return client;
}

/* Whether sending the request changes nothing. */
static bool is_read(const Request *request)
{
    return text_equal(request->method, "GET") || text_contains(request->path, ":getIamPolicy") ||
           text_contains(request->path, ":testIamPermissions") ||
           text_ends(request->path, "/listManagedInstances");
}

static bool is_kubernetes(const PendingCall *pending)
{
    return pending->call.request.api == API_KUBERNETES;
}

static bool is_repeatable(const PendingCall *pending)
{
    return pending->call.repeatable || is_read(&pending->call.request);
}

static void finish(PendingCall *pending, const Reply *reply)
{
    Client *client = pending->client;
    PendingCall *last = client->pending.items[--client->pending.count];
    client->pending.items[pending->place] = last;
    last->place = pending->place;
    pending->done(pending->context, reply);
    arena_free(pending->arena);
}

static void finish_unsent(void *context)
{
    PendingCall *pending = context;
    finish(pending, &(Reply){.verdict = VERDICT_UNREACHABLE, .message = pending->problem});
}

/* The project in the request's path, or "". */
static const char *project_of(Arena *arena, const PendingCall *pending)
{
    const char *project = strstr(pending->path, "/projects/");
    project = project ? project + strlen("/projects/") : "";
    return text_copy_n(arena, project, strcspn(project, "/:?"));
}

/* Google counts requests by API and project. */
static void schedule(PendingCall *pending, int64_t wait)
{
    const char *quota = text_format(pending->arena, "%d %s", (int)pending->call.request.api,
                                    project_of(pending->arena, pending));
    int64_t turn = pace_admit(&pending->client->pace, quota, clock_ticks());
    if (wait || turn)
        http_after(pending->client->http, wait > turn ? wait : turn, send_attempt, pending);
    else
        send_attempt(pending);
}

/* The provider names a resource's own project to these APIs only. */
static const char *quota_project(Arena *arena, const PendingCall *pending)
{
    const ClientSettings *settings = &pending->client->settings;
    Api api = pending->call.request.api;
    bool by_resource = api == API_CONTAINER || api == API_COMPUTE || api == API_SERVICE_USAGE ||
                       api == API_GKE_HUB || api == API_SECRET_MANAGER;
    if (settings->quota_project || !settings->quota_of_resource || !by_resource)
        return settings->quota_project;
    return project_of(arena, pending);
}

static void add_header(Arena *arena, HttpRequest *http, const char *start, const char *value)
{
    if (!text_empty(value))
        VEC_PUSH(arena, &http->headers, text_format(arena, "%s %s", start, value));
}

static void route_to_google(PendingCall *pending, Arena *scratch, HttpRequest *http)
{
    const ClientSettings *settings = &pending->client->settings;
    Api api = pending->call.request.api;
    http->url = endpoint_choose(scratch, pending->client->base, settings->endpoints[api], api,
                                pending->path);
    http->timeout = settings->request_timeout ? settings->request_timeout : GOOGLE_TIMEOUT;
    add_header(scratch, http, "X-Goog-User-Project:", quota_project(scratch, pending));
    add_header(scratch, http, "X-Goog-Request-Reason:", settings->request_reason);
    add_header(scratch, http, "User-Agent: " HTTP_USER_AGENT, settings->user_agent);
    VEC_EACH(header, &pending->call.headers)
        VEC_PUSH(scratch, &http->headers, *header);
}

/* What to call the server in a message. */
static const char *server_name(Arena *arena, const PendingCall *pending)
{
    Api api = pending->call.request.api;
    if (pending->client->base)
        return "GKEFORM_ENDPOINT";
    return pending->client->settings.endpoints[api]
               ? text_format(arena, "The custom endpoint for %s", api_service(api))
               : api_service(api);
}

/* Kubernetes objects, and the record and the state in a bucket, are the user's own data. */
static LogDetail log_detail(const PendingCall *pending)
{
    if (pending->call.request.secret)
        return LOG_URL;
    bool is_data =
        is_kubernetes(pending) || pending->call.download || text_starts(pending->path, "/upload/");
    return is_data ? LOG_ERRORS : LOG_BODIES;
}

static const char *authorize(PendingCall *pending, Arena *scratch, HttpRequest *http)
{
    Diags diags = {.arena = scratch};
    Credentials *credentials = pending->client->credentials;
    const char *token = credentials ? credentials_token(credentials, &diags) : "sandbox";
    if (!token)
        return text_format(pending->arena, "no access token could be had: %s",
                           diags.list.count ? diags.list.items[0]->detail : "no reason was given");
    pending->token = text_copy(pending->arena, token);
    add_header(scratch, http, "Authorization: Bearer", token);
    return NULL;
}

/* How many failures of this sort end the call. */
static int attempts_for(PendingCall *pending, const Reply *reply)
{
    if (reply->permanent)
        return 0;
    switch (reply->verdict) {
    case VERDICT_EXPIRED:
        /* Even a fixed token gets another try: Google refuses a good one now and then. */
        if (pending->client->credentials)
            credentials_forget(pending->client->credentials, pending->token);
        return EXPIRED_ATTEMPTS;
    case VERDICT_THROTTLED:
        return THROTTLED_ATTEMPTS;
    case VERDICT_BUSY:
        /* For a write, the caller waits for the other operation, and then looks again. */
        return is_read(&pending->call.request) ? ATTEMPTS : 0;
    case VERDICT_UNREACHABLE:
        return UNREACHABLE_ATTEMPTS;
    case VERDICT_UNSURE:
        if (!is_repeatable(pending))
            return 0;
        return is_kubernetes(pending) && !reply->status ? DROPPED_ATTEMPTS : ATTEMPTS;
    default:
        return 0;
    }
}

/* Returns true if there is another page, and asks for it. */
static bool ask_next_page(PendingCall *pending, Reply *reply)
{
    if (!text_equal(pending->call.request.method, "GET"))
        return false;
    const char *next = pages_next(pending->arena, pending->call.request.path, reply->json);
    if (!next && !pending->pages)
        return false;
    pending->page_bytes += reply->body.length;
    if (text_equal(next, pending->path) || ++pending->page_count > MOST_PAGES ||
        pending->page_bytes > HTTP_REPLY_LIMIT) {
        *reply = (Reply){.verdict = VERDICT_REFUSED, .message = "the list's pages do not end"};
        return false;
    }
    pending->pages = pending->pages ? pending->pages : json_new_object(pending->arena);
    pages_add(pending->pages, reply->json);
    reply->json = pending->pages;
    if (next) {
        pending->path = next;
        memset(pending->failures, 0, sizeof pending->failures);
        schedule(pending, 0);
    }
    return next != NULL;
}

static void send_queued(Client *client)
{
    while (client->first_queued && client->in_flight < IN_FLIGHT) {
        PendingCall *pending = client->first_queued;
        client->first_queued = pending->next_queued;
        send_attempt(pending);
    }
}

static void received(void *context, const HttpReply *http)
{
    SCRATCH_ARENA(scratch);
    PendingCall *pending = context;
    Client *client = pending->client;
    client->in_flight--;
    send_queued(client);
    const char *port = map_get(&http->headers, "gkeform-kubernetes-port");
    if (client->base && port && !is_kubernetes(pending))
        text_to_int(port, &client->access.emulated_port);

    Reply reply = reply_classify(scratch, http, pending->path, pending->call.download > 0);
    log_reply(client->settings.log, pending->logged, http, verdict_name(reply.verdict));
    int failures = ++pending->failures[reply.verdict];
    bool again = failures < attempts_for(pending, &reply);
    /* An endpoint that keeps dropping the connection is as closed as one that refuses it. */
    bool closed = reply.verdict == VERDICT_UNREACHABLE ||
                  (!reply.status && !reply.permanent && !again && is_repeatable(pending));
    if (is_kubernetes(pending) && closed) {
        kubernetes_mark_dead(&client->access, &pending->cluster_routes, reply.message);
        memset(pending->failures, 0, sizeof pending->failures);
        log_retry(client->settings.log, pending->logged, 0);
        send_attempt(pending);
    } else if (again) {
        int64_t wait = pace_backoff(&client->pace, failures);
        wait = wait > reply.retry_after ? wait : reply.retry_after;
        log_retry(client->settings.log, pending->logged, wait);
        schedule(pending, wait);
    } else if (reply.verdict != VERDICT_OK || !ask_next_page(pending, &reply)) {
        if (reply.verdict == VERDICT_UNREACHABLE)
            reply.message = text_format(scratch, "%s cannot be reached: %s",
                                        server_name(scratch, pending), reply.message);
        finish(pending, &reply);
    }
}

static void send_attempt(void *context)
{
    PendingCall *pending = context;
    Client *client = pending->client;
    if (client->in_flight >= IN_FLIGHT) {
        pending->next_queued = NULL;
        *(client->first_queued ? &client->last_queued->next_queued : &client->first_queued) =
            pending;
        client->last_queued = pending;
        return;
    }
    SCRATCH_ARENA(scratch);
    const Request *request = &pending->call.request;
    HttpRequest http = {.method = request->method, .body = pending->call.upload};
    http.limit = pending->call.download;
    http.once = !is_repeatable(pending);
    pending->problem = NULL;
    if (is_kubernetes(pending))
        pending->problem = kubernetes_route_request(pending->arena, &client->access,
                                                    &pending->cluster_routes, pending->path, &http);
    else
        route_to_google(pending, scratch, &http);
    pending->problem = pending->problem ? pending->problem : authorize(pending, scratch, &http);
    if (pending->problem) {
        http_after(client->http, 0, finish_unsent, pending);
        return;
    }
    add_header(scratch, &http,
               "Content-Type:", request->content_type ? request->content_type : "application/json");
    pending->logged = log_request(client->settings.log, &http, log_detail(pending));
    client->in_flight++;
    http_start(client->http, &http, received, pending);
}

void client_send(Client *client, const ApiCall *call, ClientDone *done, void *context)
{
    Arena *arena = arena_new();
    PendingCall *pending = ARENA_NEW(arena, PendingCall);
    *pending = (PendingCall){.arena = arena, .client = client, .call = *call, .done = done};
    pending->context = context;
    pending->place = client->pending.count;
    VEC_PUSH(client->arena, &client->pending, pending);

    Request *request = &pending->call.request;
    request->method = text_copy(arena, request->method);
    request->path = pending->path = text_copy(arena, request->path);
    request->content_type = text_copy(arena, request->content_type);
    request->cluster = text_copy(arena, request->cluster);
    pending->call.headers = (Strings){0};
    VEC_EACH(header, &call->headers)
        VEC_PUSH(arena, &pending->call.headers, text_copy(arena, *header));
    if (call->upload.data)
        pending->call.upload.data = text_copy_n(arena, call->upload.data, call->upload.length);
    else if (request->body)
        pending->call.upload = bytes_of(json_print(arena, request->body, JSON_COMPACT));
    if (is_kubernetes(pending))
        pending->cluster_routes =
            kubernetes_cluster_routes(arena, &client->access, request->cluster, call->cluster);
    schedule(pending, 0);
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

Reply client_call(Client *client, Arena *arena, const ApiCall *call)
{
    Awaited awaited = {.arena = arena};
    client_send(client, call, keep_reply, &awaited);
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
    VEC_EACH(pending, &client->pending)
        arena_free((*pending)->arena);
    client->pending.count = client->in_flight = 0;
    client->first_queued = NULL;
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
