/*
 * log.h: the file that -log writes: one line of JSON for each request, reply and retry.
 *
 * It is meant to be sent to strangers, so what is not known to be harmless is left out: headers
 * but for a few, and any body that the caller does not ask for. The rest passes through redact.h.
 * Each line is written at once, so a killed run leaves all of them. A NULL log does nothing.
 */
#pragma once

#include "cloud/redact.h"
#include "cloud/reply.h"

/* What every log begins with. */
#define LOG_START "{\"ms\":"

typedef struct Log Log;

/* How much of one exchange may be shown. */
typedef enum LogDetail {
    LOG_HOST,   /* not even the URL's path, which may hold a token */
    LOG_URL,    /* no body */
    LOG_ERRORS, /* the body of a reply that is an error, and no other */
    LOG_BODIES,
} LogDetail;

/* What a reply's line needs to know of its request. */
typedef struct LoggedRequest {
    size_t number;
    LogDetail detail;
    int64_t started;
} LoggedRequest;

/* Writes to an open descriptor, which is closed with the arena. */
Log *log_new(Arena *arena, int descriptor);

/* What the log hides; NULL for a NULL log. */
Redaction *log_redaction(Log *log);

LoggedRequest log_request(Log *log, const HttpRequest *request, LogDetail detail);

/* `verdict` is what gkeform made of the reply, or NULL. */
void log_reply(Log *log, LoggedRequest request, const HttpReply *reply, const char *verdict);

/* Says that a request will be sent again after `wait` milliseconds. */
void log_retry(Log *log, LoggedRequest request, int64_t wait);

/* Says what the step for `address` is waiting for, or why it tries again. */
void log_step(Log *log, const char *address, const char *text);

/* As http_call, with both lines logged. */
HttpReply log_http_call(Log *log, Arena *arena, const HttpRequest *request, LogDetail detail,
                        LoggedRequest *logged);

/* The error with which a write failed and ended the log, or 0. */
int log_error(const Log *log);
