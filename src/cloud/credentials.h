/*
 * credentials.h: who gkeform is to Google, found as Terraform's google provider finds it.
 *
 * No message holds a token, a key or any other part of a credentials file that is secret.
 */
#pragma once

#include "base/diag.h"

/* The `provider "google"` arguments that bear on identity. NULL or zero means not set. */
typedef struct CredentialSettings {
    const char *access_token;
    const char *credentials; /* a path, or the JSON itself */
    const char *impersonate_service_account;
    Strings impersonate_delegates;
    const char *billing_project;
    bool user_project_override;
} CredentialSettings;

typedef struct Credentials Credentials;

/*
 * Chooses the source of tokens from `settings` and the environment. It reads files but opens no
 * connection. With no usable source it says how to get one, and returns NULL.
 */
Credentials *credentials_open(Arena *arena, Diags *diags, const CredentialSettings *settings);

/*
 * An access token with time left on it, or NULL after a diagnostic. Call it before every request:
 * it is cached, and blocks only to renew. The text is valid until the next call.
 */
const char *credentials_token(Credentials *credentials, Diags *diags);

/* Drops `token`, which a server refused. False if no other can be had, as with a fixed token. */
bool credentials_forget(Credentials *credentials, const char *token);

/* When the current token runs out, in milliseconds since 1970; 0 if that is not known. */
int64_t credentials_expiry(const Credentials *credentials);

/* The value for X-Goog-User-Project, or NULL when that header is not to be sent. */
const char *credentials_quota_project(const Credentials *credentials);

/* The name of the Google VM that this runs on. NULL, at once, anywhere else. */
const char *credentials_instance_name(Arena *arena);

/* The service account that is impersonated on top of the source, or NULL. */
const char *credentials_impersonated(const Credentials *credentials);
