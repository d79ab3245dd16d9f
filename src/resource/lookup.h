/*
 * lookup.h: live objects by name, and names that are partly random.
 *
 * Use these rather than requests of your own, so that one read serves every layer.
 */
#pragma once

#include "resource/world.h"

/* From one list per project. `version` is the API's, or NULL for v1. */
Reading lookup_cluster(Arena *arena, World *world, const char *id, const char *version);

Reading lookup_server_config(Arena *arena, World *world, const char *project, const char *location);
Reading lookup_project(Arena *arena, World *world, const char *project); /* has projectNumber */
Reading lookup_region(Arena *arena, World *world, const char *project, const char *region);

/* Any object, by its kind and id. A pool comes out of its cluster. */
Reading lookup_object(Arena *arena, World *world, const Kind *kind, const char *id);

/* The object that `resource` names. Unread if its id is unknown. */
Reading lookup_live(Arena *arena, World *world, const Resource *resource);

/*
 * The same, but absent when the apply will replace it. Take outputs from this one: present means
 * known, absent means pending.
 */
Reading lookup_lasting(Arena *arena, World *world, const Resource *resource);

/*
 * Names a pool `prefix` and `digits` hex digits, setting its id and the name in its body, which is
 * otherwise complete. It keeps the name of the live pool, wherever that is known from, unless the
 * pool must be replaced: then the successor gets a new one.
 */
void lookup_name_pool(Arena *arena, World *world, Resource *pool, const char *cluster_id,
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

/* The suffix in the record, in Terraform's state or on the cluster's nodes; else a new draw. */
const char *lookup_suffix(Arena *arena, World *world, Suffixed name);
