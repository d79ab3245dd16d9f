#include "emulator/server/http.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file_write.h"
#include "emulator/kubernetes/authority.h"
#include "emulator/server/exchange.h"
#include "emulator/server/state_file.h"

/* Leaves room below FD_SETSIZE. */
enum { CONNECTIONS_PER_PORT = 480 };

typedef struct Server Server;
typedef struct Visit Visit;

typedef struct Port {
    Server *server;
    bool tls;
    int socket;
    struct MHD_Daemon *daemon; /* the TLS one starts with its first client, as it needs keys */
} Port;

struct Server {
    Cloud *cloud;
    const ServerOptions *options;
    Port ports[2];
    Visit *waiting; /* suspended, oldest first */
    bool resumed;   /* one was in the last turn; libmicrohttpd 1.0 may need a second to serve it */
};

/* A request on its way through. */
struct Visit {
    Arena *arena;
    const char *target;
    Buf content;
    bool headers_seen;
    Exchange *exchange;
    struct MHD_Connection *connection;
    int64_t due;
    Visit *next;
};

static void *open_visit(void *unused, const char *target, struct MHD_Connection *connection)
{
    (void)unused;
    Arena *arena = arena_new();
    Visit *visit = ARENA_NEW(arena, Visit);
    *visit = (Visit){arena, text_copy(arena, target), {.arena = arena}, .connection = connection};
    return visit;
}

static void close_visit(void *unused, struct MHD_Connection *connection, void **context,
                        enum MHD_RequestTerminationCode why)
{
    (void)unused, (void)connection, (void)why;
    if (*context)
        arena_free(((Visit *)*context)->arena);
    *context = NULL;
}

static enum MHD_Result add_header(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (void)kind;
    Call *call = context;
    json_object_set(call->headers, text_lower(call->arena, name),
                    json_new_text(call->arena, value));
    return MHD_YES;
}

/* A write that cannot be kept must not be reported as done. */
static void save_state(const Server *server, Call *call)
{
    const char *path = server->options->state_file;
    if (!path || !server->cloud->changed)
        return;
    const char *text = state_file_text(call->arena, server->cloud);
    int error = file_replace(path, bytes_of(text), 0600);
    server->cloud->changed = error != 0;
    if (error) {
        fprintf(stderr, "gkeform-emulator: cannot write %s: %s\n", path, file_error_text(error));
        call->hang_up = true;
    }
}

static ssize_t read_corrupted(void *context, uint64_t position, char *into, size_t room)
{
    const Exchange *exchange = context;
    Bytes bytes = exchange->call->bytes;
    if (position < bytes.length) {
        size_t length = bytes.length - position < room ? bytes.length - position : room;
        memcpy(into, bytes.data + position, length);
        return (ssize_t)length;
    }
    memset(into, ' ', room);
    return exchange->delivery.padded ? (ssize_t)room : MHD_CONTENT_READER_END_WITH_ERROR;
}

static enum MHD_Result send_reply(const Server *server, Visit *visit)
{
    Exchange *exchange = visit->exchange;
    Call *call = exchange->call;
    const char *name;
    json_t *value;

    if (!call->hang_up)
        exchange_end(exchange);
    save_state(server, call);
    if (call->hang_up)
        return MHD_NO;
    struct MHD_Response *response =
        exchange->delivery.promised == call->bytes.length
            ? MHD_create_response_from_buffer(call->bytes.length, (void *)call->bytes.data,
                                              MHD_RESPMEM_PERSISTENT)
            : MHD_create_response_from_callback(exchange->delivery.promised, 1 << 16,
                                                read_corrupted, exchange, NULL);
    json_object_foreach(call->reply_headers, name, value)
        MHD_add_response_header(response, name, json_string_value(value));
    enum MHD_Result queued =
        MHD_queue_response(visit->connection, (unsigned)call->status, response);
    MHD_destroy_response(response);
    return queued;
}

static void suspend(Server *server, Visit *visit)
{
    Visit **last = &server->waiting;
    while (*last)
        last = &(*last)->next;
    *last = visit;
    visit->due = clock_ticks() + visit->exchange->delay + 1;
    server->cloud->held_requests += visit->exchange->held;
    MHD_suspend_connection(visit->connection);
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **visit_context)
{
    (void)url, (void)version;
    const Port *port = context;
    Visit *visit = *visit_context;

    if (!visit->headers_seen || *upload_size > 0) {
        if (*upload_size > 0 && visit->content.length <= LARGEST_REQUEST)
            buf_add_n(&visit->content, upload, *upload_size);
        visit->headers_seen = true;
        *upload_size = 0;
        return MHD_YES;
    }
    if (!visit->exchange) {
        Call *call = call_new(visit->arena, port->server->cloud, method, visit->target);
        call->kubernetes = port->tls;
        call->content = (Bytes){buf_text(&visit->content), visit->content.length};
        MHD_get_connection_values(connection, MHD_HEADER_KIND, add_header, call);
        visit->exchange = exchange_begin(call);
        if (visit->exchange->held || visit->exchange->delay > 0) {
            save_state(port->server, call);
            suspend(port->server, visit);
            return MHD_YES;
        }
    }
    return send_reply(port->server, visit);
}

/* Resumes the visits whose wait is over. Returns the milliseconds until the next is, or -1. */
static int64_t resume_due(Server *server, bool all)
{
    Cloud *cloud = server->cloud;
    int64_t now = clock_ticks();
    int64_t wait = server->resumed ? 0 : -1;

    server->resumed = false;
    for (Visit **link = &server->waiting; *link;) {
        Visit *visit = *link;
        bool held = visit->exchange->held;
        if (all || (held ? cloud->releasing : visit->due <= now)) {
            visit->exchange->call->hang_up |= all || (held && cloud->dropping);
            cloud->held_requests -= held;
            *link = visit->next;
            MHD_resume_connection(visit->connection);
            server->resumed = true;
            wait = 0;
        } else {
            if (!held && (wait < 0 || visit->due - now < wait))
                wait = visit->due - now;
            link = &visit->next;
        }
    }
    cloud->releasing = false;
    return wait;
}

static bool start_daemon(Port *port)
{
    struct MHD_OptionItem keys[3] = {{MHD_OPTION_END}};
    Cloud *cloud = port->server->cloud;
    if (port->tls) {
        Identity identity = authority_server_identity(cloud->arena, cloud);
        keys[0] = (struct MHD_OptionItem){MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)identity.key};
        keys[1] =
            (struct MHD_OptionItem){MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)identity.certificate};
    }
    port->daemon = MHD_start_daemon(
        MHD_ALLOW_SUSPEND_RESUME | (port->tls ? MHD_USE_TLS : 0), 0, NULL, NULL, handle, port,
        MHD_OPTION_LISTEN_SOCKET, port->socket, MHD_OPTION_URI_LOG_CALLBACK, open_visit, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, close_visit, NULL, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)CONNECTIONS_PER_PORT, MHD_OPTION_ARRAY, keys, MHD_OPTION_END);
    if (!port->daemon)
        fputs("gkeform-emulator: cannot start the HTTP server\n", stderr);
    return port->daemon != NULL;
}

/* Returns the port's number, or 0 after saying why not. */
static int listen_on(Port *port, int number)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)number),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int yes = 1;

    port->socket = socket(AF_INET, SOCK_STREAM, 0);
    if (port->socket >= 0 &&
        (number == 0 ||
         setsockopt(port->socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0) &&
        bind(port->socket, (struct sockaddr *)&address, size) == 0 &&
        listen(port->socket, SOMAXCONN) == 0 && fcntl(port->socket, F_SETFL, O_NONBLOCK) == 0 &&
        getsockname(port->socket, (struct sockaddr *)&address, &size) == 0)
        return ntohs(address.sin_port);
    fprintf(stderr, "gkeform-emulator: cannot listen on port %d: %s\n", number, strerror(errno));
    return 0;
}

/* Waits for work, and leaves in `readable` what can be read. */
static void wait_for_work(Server *server, fd_set *readable)
{
    int64_t wait = resume_due(server, false);
    fd_set writable;
    fd_set broken;
    int highest = server->ports[1].socket;

    FD_ZERO(readable);
    FD_ZERO(&writable);
    FD_ZERO(&broken);
    if (server->options->watch_stdin)
        FD_SET(STDIN_FILENO, readable);
    for (const Port *port = server->ports; port < server->ports + COUNT_OF(server->ports); port++) {
        MHD_UNSIGNED_LONG_LONG limit = 0;
        if (!port->daemon) {
            FD_SET(port->socket, readable);
            continue;
        }
        MHD_get_fdset(port->daemon, readable, &writable, &broken, &highest);
        if (MHD_get_timeout(port->daemon, &limit) == MHD_YES && (wait < 0 || (int64_t)limit < wait))
            wait = (int64_t)limit;
    }
    struct timeval timeout = {.tv_sec = wait / 1000, .tv_usec = wait % 1000 * 1000};
    if (select(highest + 1, readable, &writable, &broken, wait < 0 ? NULL : &timeout) < 0)
        FD_ZERO(readable);
}

static bool run(Server *server)
{
    for (;;) {
        fd_set readable;
        char ignored[256];

        wait_for_work(server, &readable);
        if (server->options->watch_stdin && FD_ISSET(STDIN_FILENO, &readable) &&
            read(STDIN_FILENO, ignored, sizeof ignored) <= 0)
            return true;
        for (Port *port = server->ports; port < server->ports + COUNT_OF(server->ports); port++) {
            if (!port->daemon && FD_ISSET(port->socket, &readable) && !start_daemon(port))
                return false;
            if (port->daemon)
                MHD_run(port->daemon);
        }
    }
}

int http_serve(Cloud *cloud, const ServerOptions *options)
{
    Server server = {cloud, options, {{&server, false}, {&server, true}}};
    int number = listen_on(&server.ports[0], options->port);
    cloud->kubernetes_port = number ? listen_on(&server.ports[1], 0) : 0;
    if (!cloud->kubernetes_port || !start_daemon(&server.ports[0]))
        return 1;
    printf("http://127.0.0.1:%d\n", number);
    fflush(stdout);

    bool ok = run(&server);
    resume_due(&server, true);
    for (size_t i = 0; i < COUNT_OF(server.ports); i++)
        if (server.ports[i].daemon)
            MHD_stop_daemon(server.ports[i].daemon);
    return ok ? 0 : 1;
}
