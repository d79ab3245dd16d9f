/*
 * identity.h: who the files say that gkeform should be to Google.
 */
#pragma once

#include "cloud/client.h"
#include "online/online.h"

/* What the calls' google provider sets, copied into `arena`. */
CredentialSettings identity_of_provider(Arena *arena, Diags *diags, Wanted *wanted);

/*
 * The client for a gcs backend's bucket, which in Terraform has credentials of its own: `usual`,
 * unless the backend or the provider names any. NULL after an error.
 */
Client *identity_for_backend(Online *online, const CredentialSettings *provider, Client *usual);
