/*
 * identity.h: who is calling, and who may: projects, service accounts, policies and tokens.
 */
#pragma once

#include "emulator/core/route.h"

extern const Service project_service;  /* Resource Manager */
extern const Service account_service;  /* IAM */
extern const Service token_service;    /* OAuth and STS */
extern const Service caller_service;   /* what a token can ask about itself, or be traded for */
extern const Service metadata_service; /* a VM's metadata server */

/* For an item of the world: an email address. */
bool account_seed(Call *call, const json_t *item);

/* False for a user-managed service account that does not exist, or not yet for every API. */
bool account_usable(Call *call, const char *email);

/* Answers getIamPolicy, setIamPolicy or testIamPermissions on a resource that exists. */
json_t *policy_answer(Call *call, const char *resource);

/* Marks a deleted account in every policy, as Google does. */
void policies_forget(Call *call, const char *email, const char *unique_id);

/* Finds the caller; else answers 401 and returns false. */
bool token_check(Call *call);

/* Answers 401, and ends the life of the call's token if the emulator issued it. */
void token_expire(Call *call);

/* An OAuth reply with a new token for that caller. */
json_t *token_issue(Call *call, const char *email);
