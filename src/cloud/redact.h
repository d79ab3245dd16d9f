/*
 * redact.h: taking secrets out of requests and replies.
 *
 * A secret is found in two ways: by its text, wherever that turns up, and by the name of the JSON
 * member that holds it, which also covers its earlier values and those too short to search for.
 */
#pragma once

#include "base/json.h"

#define REDACTED "(hidden)"

typedef struct Redaction Redaction;

/* It starts with the members in which Google's APIs keep keys, passwords and payloads. */
Redaction *redaction_new(Arena *arena);

/* Hides `secret` as it is, line by line, quoted, URL-escaped, in hex and in base64. The case of
 * ASCII letters does not matter. */
void redaction_add_text(Redaction *redaction, const char *secret);

/* Hides every member called `name`, and GKE's `desiredName`. Both functions accept NULLs. */
void redaction_add_member(Redaction *redaction, const char *name);

const char *redact_text(Arena *arena, const Redaction *redaction, const char *text);

/* A copy. */
json_t *redact_json(Arena *arena, const Redaction *redaction, const json_t *json);
