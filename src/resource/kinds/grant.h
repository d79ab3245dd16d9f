/*
 * grant.h: what others need of the grant kinds.
 */
#pragma once

#include "resource/kind.h"

/* Adds the grants of `kind` in the policy of `holder`: those to `member`, or all for NULL. */
void grant_add_contents(Arena *arena, World *world, const Kind *kind, const char *holder,
                        const char *member, Contents *contents);

/* A recorded id as Terraform has it, which knows a condition by its title alone. */
const char *grant_without_digest(Arena *arena, const char *id);

/*
 * Adds the digest to each recorded id that has a title alone, as the first release wrote them: that
 * of the member's only binding with the title, else that of the one in `wanted`, if given. With
 * neither, the entry reads as absent, so it is forgotten with a warning, and nothing is revoked.
 */
void grant_complete_recorded_ids(Arena *arena, World *world, const Resources *wanted);
