/*
 * parts.h: the parts of a bastion that have files of their own, and what all parts are made with.
 */
#pragma once

#include "render/bastion/settings.h"
#include "render/draft.h"

PRINTF_LIKE(2, 3) Term *bastion_text(const Render *render, const char *format, ...);

/* A draft at `name`, or at `name`["key"] if there is a key. */
Draft bastion_part(Render *render, const Kind *kind, const char *name, const char *key);

/* grants.c */

/* The VM's account, with its roles. */
void bastion_render_account(Render *render, const Bastion *bastion);

/* What lets `members` in. */
void bastion_render_members(Render *render, const Bastion *bastion);

/* Lets the VM read that secret. */
void bastion_grant_secret(Render *render, const Bastion *bastion, const char *secret);

/* token.c */

/* Returns the full name of the secret version that the agent reads; pending until there is one. */
Term *bastion_render_token(Render *render, const Bastion *bastion);
