/*
 * identity.h: who the files say that gkeform should be to Google, and how it should call.
 */
#pragma once

#include "online/online.h"

typedef struct Identity {
    CredentialSettings credentials;
    ClientSettings client;
} Identity;

/* What the google provider of the first call or resource sets. Reports what cannot be followed. */
Identity identity_of_provider(Online *online, Wanted *wanted);

/*
 * The client for the bucket of the record and the state. A gcs backend has settings of its own, as
 * in Terraform; otherwise this is `usual`. NULL after an error.
 */
Client *identity_for_backend(Online *online, const Identity *provider, Client *usual);
