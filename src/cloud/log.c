#include "cloud/log.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json_foreign.h"

static const char *const *const harmless_headers =
    WORDS("content-type", "date", "retry-after", "server", "user-agent", "via", "www-authenticate",
          "audit-id", "x-goog-generation", "x-goog-request-reason", "x-goog-user-project",
          "x-guploader-uploadid");

struct Log {
    int descriptor;
    int error;
    size_t requests;
    int64_t started;
    Redaction *redaction;
};

static json_t *new_line(Arena *arena, const Log *log, const char *event)
{
    return json_build(arena, "{s:I, s:s}", "ms", (json_int_t)(clock_ticks() - log->started),
                      "event", event);
}

/* In ASCII, so that no server's text can act on the terminal that shows the log. */
static void write_line(Arena *arena, Log *log, const json_t *line)
{
    const char *text = json_print(arena, line, JSON_COMPACT | JSON_ENSURE_ASCII);
    if (!log->error)
        log->error = file_write_open(log->descriptor, bytes_of(text_format(arena, "%s\n", text)));
}

static void put_text(Arena *arena, const Log *log, json_t *line, const char *name, const char *text)
{
    if (text)
        json_object_set(line, name, json_new_text(arena, redact_text(arena, log->redaction, text)));
}

static void close_log(void *log)
{
    close(((Log *)log)->descriptor);
}

Log *log_new(Arena *arena, int descriptor)
{
    Log *log = ARENA_NEW(arena, Log);
    *log = (Log){descriptor, .started = clock_ticks(), .redaction = redaction_new(arena)};
    arena_defer(arena, close_log, log);
    json_t *line = new_line(arena, log, "start");
    json_put_text(line, "time", clock_format(arena, clock_now()));
    json_put_text(line, "version", GKEFORM_VERSION);
    write_line(arena, log, line);
    return log;
}

Redaction *log_redaction(Log *log)
{
    return log ? log->redaction : NULL;
}

/* Never with a user's name and password. */
static const char *shown_url(Arena *arena, const char *url, LogDetail detail)
{
    const char *host = strstr(url, "://");
    if (!host)
        return REDACTED;
    host += strlen("://");
    size_t length = strcspn(host, "/?#");
    return text_format(arena, "%.*s%s%s", (int)(host - url), url,
                       text_last_part(text_copy_n(arena, host, length), '@'),
                       detail == LOG_HOST ? "" : host + length);
}

static void put_header(Arena *arena, const Log *log, json_t *line, const char *name,
                       const char *value)
{
    put_text(arena, log, json_object_at(line, "headers"), name,
             text_in(name, harmless_headers) ? value : REDACTED);
}

/* What is not JSON has no members to go by, so it is shown only as the start of an error. */
static void put_body(Arena *arena, const Log *log, json_t *line, Bytes body, bool is_error)
{
    const json_t *json = json_parse_foreign(arena, body, NULL);
    if (json)
        json_object_set(line, "body", redact_json(arena, log->redaction, json));
    else if (is_error)
        json_put_text(line, "text",
                      reply_quote(arena, redact_text(arena, log->redaction, body.data)));
}

LoggedRequest log_request(Log *log, const HttpRequest *request, LogDetail detail)
{
    if (!log)
        return (LoggedRequest){0};
    SCRATCH_ARENA(scratch);
    json_t *line = new_line(scratch, log, "request");
    json_put_int(line, "request", (int64_t)++log->requests);
    json_put_text(line, "method", request->method ? request->method : "GET");
    put_text(scratch, log, line, "url", shown_url(scratch, request->url, detail));
    for (size_t i = 0; detail != LOG_HOST && i < request->headers.count; i++) {
        const char *header = request->headers.items[i];
        size_t length = strcspn(header, ":");
        put_header(scratch, log, line, text_lower(scratch, text_copy_n(scratch, header, length)),
                   header + length + strspn(header + length, ": "));
    }
    json_put_int(line, "bytes", (int64_t)request->body.length);
    if (detail == LOG_BODIES && request->body.length)
        put_body(scratch, log, line, request->body, false);
    write_line(scratch, log, line);
    return (LoggedRequest){log->requests, detail, clock_ticks()};
}

void log_reply(Log *log, LoggedRequest request, const HttpReply *reply, const char *verdict)
{
    if (!log)
        return;
    SCRATCH_ARENA(scratch);
    bool is_error = reply->status >= 400;
    json_t *line = new_line(scratch, log, "reply");
    json_put_int(line, "request", (int64_t)request.number);
    json_put_int(line, "took_ms", clock_ticks() - request.started);
    json_put_int(line, "status", reply->status);
    json_put_text(line, "verdict", verdict);
    put_text(scratch, log, line, "failure", reply->failure);
    MAP_EACH(header, &reply->headers)
        if (text_in(header->key, harmless_headers))
            put_header(scratch, log, line, header->key, header->value);
    json_put_int(line, "bytes", (int64_t)reply->body.length);
    if (reply->body.length && request.detail >= (is_error ? LOG_ERRORS : LOG_BODIES))
        put_body(scratch, log, line, reply->body, is_error);
    write_line(scratch, log, line);
}

void log_retry(Log *log, LoggedRequest request, int64_t wait)
{
    if (!log)
        return;
    SCRATCH_ARENA(scratch);
    json_t *line = new_line(scratch, log, "retry");
    json_put_int(line, "request", (int64_t)request.number);
    json_put_int(line, "wait_ms", wait);
    write_line(scratch, log, line);
}

void log_step(Log *log, const char *address, const char *text)
{
    if (!log || !text)
        return;
    SCRATCH_ARENA(scratch);
    json_t *line = new_line(scratch, log, "step");
    put_text(scratch, log, line, "address", address);
    put_text(scratch, log, line, "text", text);
    write_line(scratch, log, line);
}

HttpReply log_http_call(Log *log, Arena *arena, const HttpRequest *request, LogDetail detail,
                        LoggedRequest *logged)
{
    LoggedRequest sent = log_request(log, request, detail);
    HttpReply reply = http_call(arena, request);
    log_reply(log, sent, &reply, NULL);
    if (logged)
        *logged = sent;
    return reply;
}

int log_error(const Log *log)
{
    return log ? log->error : 0;
}
