/*
 * compute.h: hooks that Compute Engine's kinds share.
 */
#pragma once

#include "resource/calls.h"

/* For Kind.derived. */
#define COMPUTE_DERIVED(pattern)                           \
    "project", "{@project}", "id", (pattern), "self_link", \
        ("https://www.googleapis.com/compute/v1/" pattern)

/* POST of the body to the collection. */
void compute_create(Arena *arena, Change *change);

/* One PATCH for each `update` in the fields table, or one for all where the table has none. */
void compute_patch(Arena *arena, Change *change);

/* The `network` and `subnetwork` that the body names. */
void compute_refers(Arena *arena, const Resource *resource, Strings *ids);
