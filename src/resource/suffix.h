/*
 * suffix.h: names that end in random text. An object keeps the suffix that it has, also when its
 * call is renamed or its index shifts.
 */
#pragma once

#include "resource/world.h"

/*
 * Names a pool `prefix` and `digits` hex digits, setting its id and the name in its body, which is
 * otherwise complete. It keeps the name of the live pool, wherever that is known from, unless the
 * pool must be replaced: then the successor gets a new one.
 */
void suffix_name_pool(Arena *arena, World *world, Resource *pool, const char *cluster_id,
                      const char *prefix, size_t digits);

/* What to go on when finding a name with a random suffix. */
typedef struct Suffixed {
    const char *address;
    const char *before, *after; /* the id is `before`, the suffix, then `after` */
    const char *alphabet;
    size_t length;
    const char *cluster; /* for a node service account: the id of its cluster; else NULL */
    const char *version; /* that cluster's API version */
} Suffixed;

/* The suffix in the record, in Terraform's state or on the cluster's nodes; else a new one. */
const char *suffix_find(Arena *arena, World *world, Suffixed name);
