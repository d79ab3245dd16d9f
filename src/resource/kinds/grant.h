/*
 * grant.h: grants as the contents of other objects.
 */
#pragma once

#include "resource/kind.h"

/* Adds the grants of `kind` in the policy of `holder`: those to `member`, or all for NULL. */
void grant_add_contents(Arena *arena, World *world, const Kind *kind, const char *holder,
                        const char *member, Contents *contents);
