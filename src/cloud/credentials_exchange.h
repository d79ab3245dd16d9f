/*
 * credentials_exchange.h: the ways of trading a credential for an access token.
 */
#pragma once

#include "base/diag.h"
#include "base/json.h"
#include "cloud/log.h"

typedef struct Token {
    const char *text; /* NULL when the exchange failed, which has been reported */
    int64_t expiry;   /* milliseconds since 1970; 0 if not known */
} Token;

/* What all exchanges for one token work with. */
typedef struct TokenQuery {
    Arena *arena;
    Diags *diags;
    Strings scopes; /* of the token; none for the provider's default two */
    Log *log;
} TokenQuery;

/* Whether a credentials file has a known type and all that the type needs. `origin` names it. */
bool exchange_check_file(Arena *arena, Diags *diags, const json_t *file, const char *origin);

/* For a file that passed that check. */
Token exchange_file(const TokenQuery *query, const json_t *file);

/* A read of `path`, below instance/, from the metadata server at `host`. */
HttpRequest metadata_request(Arena *arena, const char *host, const char *path);

/* Asks the metadata server at `host` for the token of the VM's own account. */
Token exchange_metadata(const TokenQuery *query, const char *host);

/* The query for a token that is only traded for another, and so needs the default scopes. */
TokenQuery exchange_source_query(const TokenQuery *query);

/* A credentials file that does what the provider's `external_credentials` block says. */
json_t *exchange_external_file(Arena *arena, const char *audience, const char *account,
                               const char *identity_token);

/* Trades `own` for a token of the service account `email`, through any `delegates`. */
Token exchange_impersonate(const TokenQuery *query, Token own, const char *email,
                           const Strings *delegates);

/* Whether `text` could be a token, and so can stand in a header. */
bool token_is_well_formed(const char *text);
