/*
 * token.c: access tokens. Any is accepted unless the emulator issued it and its time is up. The
 * exchanges check the form of what they are given, but no signature.
 */
#include <string.h>

#include "base/clock.h"
#include "base/codec.h"
#include "base/random.h"
#include "emulator/identity/identity.h"

static const char user[] = "user@example.com";

static const char *bearer(const Call *call)
{
    return text_after(call_header(call, "authorization"), "Bearer ");
}

static json_t *issued(Call *call, const char *token)
{
    return token ? json_object_get(cloud_part(call->cloud, "tokens"), token) : NULL;
}

static bool is_live(Call *call, const char *token)
{
    const json_t *known = issued(call, token);
    call->caller = text_copy(call->arena, tree_text_or(known, "email", user));
    return !text_empty(token) && (!known || json_int_at(known, "expires") > clock_now());
}

void token_expire(Call *call)
{
    json_put_int(issued(call, bearer(call)), "expires", 0);
    json_put_text(call->reply_headers, "WWW-Authenticate", "Bearer error=\"invalid_token\"");
    call_fail(call, PROBLEM_UNAUTHENTICATED,
              "Request had invalid authentication credentials. Expected OAuth 2 access token.");
}

bool token_check(Call *call)
{
    if (is_live(call, bearer(call)) || (call->cloud->assume && text_empty(bearer(call))))
        return true;
    token_expire(call);
    return false;
}

json_t *token_issue(Call *call, const char *email)
{
    const char *token =
        call_format(call, "emulated.%s", random_text(call->arena, LOWER_ALPHANUMERICS, 32));
    json_int_t seconds = json_int_at(cloud_world(call->cloud, "token_seconds"), "") & INT32_MAX;
    json_object_set(cloud_part(call->cloud, "tokens"), token,
                    json_build(call->arena, "{s:s,s:I}", "email", email, "expires",
                               (json_int_t)clock_now() + seconds * 1000));
    return json_build(call->arena, "{s:s,s:I,s:s}", "access_token", token, "expires_in", seconds,
                      "token_type", "Bearer");
}

static json_t *oauth_error(Call *call, const char *error, const char *description)
{
    call->status = 400;
    return json_build(call->arena, "{s:s,s:s}", "error", error, "error_description", description);
}

static const char *first_missing(const json_t *given, const char *const *keys)
{
    while (*keys && json_at(given, *keys) && !text_equal(json_text_at(given, *keys), ""))
        keys++;
    return *keys;
}

static const json_t *claims_of(Arena *arena, const char *jwt)
{
    Strings parts = text_split(arena, jwt, '.');
    Bytes claims;
    if (parts.count != 3 || !*parts.items[2])
        return NULL;
    const char *text = text_replace(arena, text_replace(arena, parts.items[1], "-", "+"), "_", "/");
    text = text_format(arena, "%s%.*s", text, (int)((4 - strlen(text) % 4) % 4), "===");
    return base64_decode(arena, text, &claims) ? json_parse(arena, claims, NULL) : NULL;
}

static json_t *redeem_assertion(Call *call, const char *jwt)
{
    const json_t *claims = claims_of(call->arena, jwt);
    int64_t now = clock_now() / 1000;
    if (first_missing(claims, WORDS("iss", "aud", "scope", "iat", "exp")) ||
        json_int_at(claims, "exp") < now || json_int_at(claims, "exp") > now + 3900)
        return oauth_error(
            call, "invalid_grant",
            "Invalid JWT: it needs iss, aud, scope, iat, and an exp within the hour.");
    return token_issue(call, tree_text_or(claims, "iss", user));
}

static json_t *exchange(Call *call)
{
    const json_t *form = call_parse_form(call->arena, call->content.data);
    const char *grant = json_text_at(form, "grant_type");
    bool federated = text_equal(grant, "urn:ietf:params:oauth:grant-type:token-exchange");

    if (text_equal(grant, "urn:ietf:params:oauth:grant-type:jwt-bearer"))
        return redeem_assertion(call, tree_text_or(form, "assertion", ""));
    if (!federated && !text_equal(grant, "refresh_token"))
        return oauth_error(call, "unsupported_grant_type", "Invalid grant_type.");
    const char *missing =
        first_missing(form, federated ? WORDS("audience", "scope", "requested_token_type",
                                              "subject_token", "subject_token_type")
                                      : WORDS("client_id", "client_secret", "refresh_token"));
    if (missing)
        return oauth_error(call, "invalid_request",
                           call_format(call, "Missing required parameter: %s", missing));
    json_t *reply = token_issue(call, user);
    json_put_text(reply, "issued_token_type",
                  federated ? "urn:ietf:params:oauth:token-type:access_token" : NULL);
    return reply;
}

static json_t *user_info(Call *call)
{
    return json_build(call->arena, "{s:s,s:s,s:b}", "sub", "100000000000000000000", "email",
                      call->caller, "email_verified", true);
}

static json_t *token_info(Call *call)
{
    if (!is_live(call, tree_text_or(call->query, "access_token", bearer(call))))
        return oauth_error(call, "invalid_token", "Invalid Value");
    return user_info(call);
}

static json_t *impersonate(Call *call)
{
    const char *email = text_last_part(call->name, '/');
    if (!json_at(call->body, "scope"))
        return call_fail(call, PROBLEM_INVALID, "Scope required.");
    if (!account_usable(call, email))
        return call_fail(call, PROBLEM_NOT_FOUND, "Not found; Gaia id not found for email %s",
                         email);
    const json_t *token = token_issue(call, email);
    return json_build(
        call->arena, "{s:O,s:s}", "accessToken", json_at(token, "access_token"), "expireTime",
        clock_format(call->arena, clock_now() + json_int_at(token, "expires_in") * 1000));
}

static const Route token_routes[] = {
    {"POST", "token", exchange, .reads = true},
    {"GET", "tokeninfo", token_info},
    {0},
};

const Service token_service = {NULL, WORDS("/", "/v1/", "/oauth2/v3/"), token_routes, .open = true};

static const Route caller_routes[] = {
    {"GET", "userinfo", user_info},
    {"POST", "projects/-/serviceAccounts/*:generateAccessToken", impersonate,
     "iam.serviceAccounts.getAccessToken", "iamcredentials.GenerateAccessTokenRequest",
     .reads = true},
    {0},
};

const Service caller_service = {NULL, WORDS("/v1/", "/oauth2/v2/", "/oauth2/v3/"), caller_routes};
