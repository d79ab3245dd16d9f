/*
 * provider_settings.h: every setting of the google provider, and what gkeform does with it.
 *
 * docs/credentials.md shows the same table, and a test keeps the two in step.
 */
#pragma once

#include "cloud/client.h"
#include "config/call.h"

/* One provider block, with the environment behind it. */
typedef struct ProviderReader {
    Arena *arena; /* for the results */
    Diags *diags;
    const ProviderConfig *provider;
    Log *log; /* is told of the sensitive values that are read */
} ProviderReader;

/* An argument, or NULL if it is absent. One that is unknown is reported, and NULL too. */
const Value *provider_known(const ProviderReader *reader, const char *argument);

/* The same as text, or else its environment variable. NULL if both are empty. */
const char *provider_text(const ProviderReader *reader, const char *argument);

/* Copies the strings of a list, which may be NULL. */
Strings provider_texts(Arena *arena, const Value *list);

/* How requests are to be sent. Reports a value that cannot be used. */
ClientSettings provider_client_settings(const ProviderReader *reader);

/* Reports each argument that would change what Terraform does, and that gkeform does not follow. */
void provider_report_arguments(const ProviderReader *reader);

/* The same for the environment. */
void provider_report_environment(Diags *diags);

/* `url` if it is NULL or can be a custom endpoint; else NULL after an error about `name`. */
const char *provider_checked_endpoint(Diags *diags, Range range, const char *name, const char *url);
