/*
 * node_pool_size.h: how many nodes a pool has, and how many it may have.
 *
 * A pool does not say its size. That is in its instance groups, of which it has one in each zone.
 */
#pragma once

#include "resource/step.h"

#define NO_NODE_LIMIT ((int64_t)INT32_MAX)

/* The numbers count all zones, and mean nothing unless `known`. */
typedef struct PoolSize {
    bool known;
    const char *problem; /* why not; NULL while the groups are still to be read */
    int64_t groups;
    int64_t nodes;   /* that the groups are to have */
    int64_t started; /* of those, the ones that Compute Engine is not still trying to create */
    int64_t largest; /* the nodes of the largest group */
} PoolSize;

PoolSize node_pool_size(Arena *arena, World *world, const json_t *live);

/* The number of zones that the pool of `change` will have. */
int64_t node_pool_zones(Arena *arena, World *world, const Change *change);

/*
 * The most nodes that gkeform may give `pool`, a body or a live pool of `change`, in `zones` zones:
 * the autoscaler's limit, the size that the files fix, or NO_NODE_LIMIT. A size is set for
 * each zone, so a total limit is rounded up to a multiple of the zones.
 */
int64_t node_pool_limit(const Change *change, const json_t *pool, int64_t zones);

/* The nodes that the successor needs for all its predecessors, as the plan saw them. */
int64_t node_pool_demand(const Change *change);

/* "3 nodes"; a negative number is an unknown one. */
const char *nodes_text(Arena *arena, int64_t nodes);

/* The size for each zone that gives at least `nodes` in all. */
int64_t nodes_per_zone(int64_t nodes, int64_t zones);

/* The `takes_over` hook: the successor is healthy, and has its predecessor's nodes. */
Poll node_pool_takes_over(Arena *arena, World *world, const Successor *successor);
