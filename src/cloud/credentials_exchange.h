/*
 * credentials_exchange.h: the ways of trading a credential for an access token.
 */
#pragma once

#include "base/diag.h"
#include "base/json.h"
#include "cloud/http.h"

typedef struct Token {
    const char *text; /* NULL when the exchange failed, which has been reported */
    int64_t expiry;   /* milliseconds since 1970; 0 if not known */
} Token;

/* Whether a credentials file has a known type and all that the type needs. `origin` names it. */
bool exchange_check_file(Arena *arena, Diags *diags, const json_t *file, const char *origin);

/* For a file that passed that check. */
Token exchange_file(Arena *arena, Diags *diags, const json_t *file);

/* A read of `path`, below instance/, from the metadata server at `host`. */
HttpRequest metadata_request(Arena *arena, const char *host, const char *path);

/* Asks the metadata server at `host` for the token of the VM's own account. */
Token exchange_metadata(Arena *arena, Diags *diags, const char *host);

/* Trades `own` for a token of the service account `email`, through any `delegates`. */
Token exchange_impersonate(Arena *arena, Diags *diags, Token own, const char *email,
                           const Strings *delegates);

/* Whether `text` could be a token, and so can stand in a header. */
bool token_is_well_formed(const char *text);
