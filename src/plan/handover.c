/*
 * Which pool takes over the workloads of each pool that goes, and how many nodes that needs.
 *
 * A pool succeeds those that had its address before. One whose address is gone, as after a rename,
 * is succeeded by the most similar new pool of its cluster that its workloads could run on. The
 * record keeps that choice, because to a resumed apply the new pool is no longer new.
 */
#include <inttypes.h>

#include "plan/planner.h"
#include "resource/calls.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/kinds/gke.h"
#include "resource/kinds/node_pool_size.h"
#include "resource/lookup.h"

#define SUCCEEDS "succeeds" /* in the successor's memo: the ids of those renamed pools */

/* Its `live` is NULL if the pool is not there. */
static Predecessor read_pool(Planner *planner, const Owned *pool, bool renamed)
{
    Arena *arena = planner->arena;
    const json_t *live = lookup_live(arena, planner->world, owned_resource(arena, pool)).body;
    PoolSize size = node_pool_size(arena, planner->world, live);
    return (Predecessor){pool, live, size.known ? size.nodes : -1, renamed};
}

static void add_predecessor(Planner *planner, Change *change, const Owned *pool)
{
    Predecessor old = read_pool(planner, pool, false);
    if (old.live)
        VEC_PUSH(planner->arena, &change->predecessors, old);
}

static bool goes_with_cluster(const Planner *planner, const Owned *pool)
{
    return pool && map_has(&planner->vanishing, id_through(planner->arena, pool->id, "clusters"));
}

static void find_at_address(Planner *planner, Change *change)
{
    VEC_EACH(old, &change->doomed)
        add_predecessor(planner, change, *old);
    VEC_EACH(old, &change->predecessors)
        if (!change->outgoing || text_equal(old->pool->id, change->id))
            change->outgoing = old->live;
    VEC_EACH(old, &node_of(change)->claims)
        if (goes_with_cluster(planner, *old))
            add_predecessor(planner, change, *old);
    if (goes_with_cluster(planner, change->owned))
        add_predecessor(planner, change, change->owned);
}

/* Pods that tolerate the old pool's taints tolerate no others, and GPUs are not for every Pod. */
static bool could_run_on(const json_t *old, const json_t *new)
{
    const json_t *taints = json_at(new, "config.taints");
    for (size_t i = 0; i < json_array_size(taints); i++) {
        const json_t *taint = json_array_get(taints, i);
        if (!text_equal(json_text_at(taint, "effect"), "PREFER_NO_SCHEDULE") &&
            !json_find(json_at(old, "config.taints"), "key", json_text_at(taint, "key")))
            return false;
    }
    return node_pool_has_gpus(old) == node_pool_has_gpus(new);
}

/* How well `change` would succeed the pool; 0 if not at all. */
static size_t likeness(const Change *change, const Predecessor *old)
{
    const json_t *body = change->wanted->body;
    if (change->owned && json_find(json_at(change->owned->memo, SUCCEEDS), "", old->pool->id))
        return SIZE_MAX;
    if (change->action != ACTION_CREATE || !could_run_on(old->live, body))
        return 0;
    const char *name = text_last_part(change->id, '/');
    const char *before = text_last_part(old->pool->id, '/');
    size_t shared = 0;
    while (name[shared] && name[shared] == before[shared])
        shared++;
    bool same_machine = text_equal(json_text_at(body, "config.machineType"),
                                   json_text_at(old->live, "config.machineType"));
    bool same_price = json_true_at(body, "config.spot") == json_true_at(old->live, "config.spot");
    return 1 + shared + (same_price ? 100 : 0) + (change->predecessors.count ? 0 : 200) +
           (same_machine ? 400 : 0);
}

static void remember(Arena *arena, Change *successor, const Owned *pool)
{
    if (!successor->entry)
        return;
    Owned *entry = arena_copy(arena, successor->entry, sizeof *entry);
    entry->memo = entry->memo ? json_clone(arena, entry->memo) : json_new_object(arena);
    json_array_append(json_array_at(entry->memo, SUCCEEDS), json_new_text(arena, pool->id));
    successor->entry = entry;
}

static const char *nodes_text(Arena *arena, int64_t nodes)
{
    return nodes < 0 ? "an unknown number of nodes"
                     : text_format(arena, "%" PRId64 " node%s", nodes, text_plural((size_t)nodes));
}

/* `leaving` deletes the pool: now, or once -max-impact or -target no longer holds that back. */
static void find_successor(Planner *planner, Change *leaving, const Owned *pool, const Map *pools,
                           bool now)
{
    Arena *arena = planner->arena;
    const Changes *others = map_get(pools, id_collection(arena, pool->id));
    if (!now && !others)
        return;
    Predecessor old = read_pool(planner, pool, true);
    Change *best = NULL;
    size_t best_likeness = 0;
    for (size_t i = 0; old.live && others && i < others->count; i++) {
        size_t score = likeness(others->items[i], &old);
        best = score > best_likeness ? others->items[i] : best;
        best_likeness = score > best_likeness ? score : best_likeness;
    }
    if (best)
        remember(arena, best, pool);
    if (!now || !old.live)
        return;
    if (best)
        VEC_PUSH(arena, &best->predecessors, old);
    if (best || old.nodes)
        VEC_PUSH(arena, &leaving->remarks,
                 text_format(arena, "%s has %s, and %s takes over", text_last_part(pool->id, '/'),
                             nodes_text(arena, old.nodes),
                             best ? text_last_part(best->id, '/') : "no new pool"));
}

static void find_successors(Planner *planner, Change *change, const Map *pools)
{
    Arena *arena = planner->arena;
    if (change->kind == &node_pool_kind && !change->wanted) {
        bool now = change->action == ACTION_DELETE;
        VEC_EACH(old, now ? &change->doomed : &node_of(change)->claims)
            find_successor(planner, change, *old, pools, now);
    }
    const Difference *removal = differences_find(&change->differences, "removeDefaultPool");
    const Difference *later = differences_find(&change->postponed, "removeDefaultPool");
    if (change->kind == &cluster_kind && change->wanted && !change_creates(change) &&
        (later || (removal && removal->impact > IMPACT_IN_PLACE))) {
        Owned *pool = ARENA_NEW(arena, Owned);
        *pool = (Owned){
            &node_pool_kind,
            text_format(arena, "%s/nodePools/%s", change->id, cluster_built_in_pool(change)),
            change->address, change->wanted->version};
        find_successor(planner, change, pool, pools, !later);
    }
}

static void size_successor(Planner *planner, Change *change)
{
    Arena *arena = planner->arena;
    int64_t zones = node_pool_zones(arena, planner->world, change);
    int64_t limit = node_pool_limit(change, change->wanted->body, zones);
    int64_t demand = node_pool_demand(change);
    int64_t nodes = demand < limit ? demand : limit;
    change->size = nodes_per_zone(nodes, zones);
    if (nodes > 0)
        VEC_PUSH(arena, &change->remarks,
                 text_format(arena, "the new pool gets at least %s",
                             nodes_text(arena, change->size * zones)));
    if (demand > limit)
        change_notice(arena, change, NULL, "fewer-nodes", "The successor has fewer nodes",
                      "%s takes over the workloads of %s, but its settings let it start with "
                      "%" PRId64 ". Pods that do not fit will not run.",
                      change->address, nodes_text(arena, demand), limit);
    if (change_deletes_own_id(change)) {
        const Predecessor *refuge = node_pool_interim(arena, change);
        change->create_first = refuge ? refuge->pool->temporary && gke_works(change->live)
                                      : !change->broken || gke_works(change->live);
    }
}

static bool is_wanted_pool(const Change *change)
{
    return change->kind == &node_pool_kind && change->wanted && change->id &&
           change->owner == OWNER_GKEFORM;
}

void planner_hand_over(Planner *planner)
{
    Arena *arena = planner->arena;
    Map pools = {0}; /* by their collection */
    if (planner->options->destroy)
        return;
    VEC_EACH(item, &planner->changes) {
        Change *change = *item;
        if (!is_wanted_pool(change))
            continue;
        if (change->action == ACTION_REPLACE)
            find_at_address(planner, change);
        if (change->action != ACTION_CREATE && !(change->owned && change->owned->memo))
            continue;
        const char *collection = id_collection(arena, change->id);
        if (!map_has(&pools, collection))
            map_put(arena, &pools, collection, ARENA_NEW(arena, Changes));
        VEC_PUSH(arena, (Changes *)map_get(&pools, collection), change);
    }
    VEC_EACH(change, &planner->changes)
        if ((*change)->owner == OWNER_GKEFORM)
            find_successors(planner, *change, &pools);
    VEC_EACH(change, &planner->changes)
        if ((*change)->predecessors.count)
            size_successor(planner, *change);
}
