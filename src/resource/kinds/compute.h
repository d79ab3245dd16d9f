/*
 * compute.h: hooks that Compute Engine's kinds share.
 */
#pragma once

#include "resource/calls.h"

/* POST of the body to the collection. */
void compute_create(Arena *arena, Change *change);

/* One PATCH with each top-level member that differs. */
void compute_patch(Arena *arena, Change *change);

/* The members of `live` that the differences lie in, as they are to be. */
json_t *compute_members(Arena *arena, const Kind *kind, const Differences *differences,
                        const json_t *live);

/* The `network` and `subnetwork` that the body names. */
void compute_refers(Arena *arena, const Resource *resource, Strings *ids);
