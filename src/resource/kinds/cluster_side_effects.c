/*
 * Some updates of a cluster reach all of its pools, also those that other directories manage.
 */
#include "resource/compare.h"
#include "resource/direction.h"
#include "resource/kinds/cluster_refine.h"
#include "resource/kinds/gke.h"
#include "resource/same.h"

typedef struct Pool {
    const json_t *live;
    const char *name, *id;
    const Change *change; /* NULL if it is not in the files or the record */
} Pool;

static void note(Arena *arena, Change *cluster, const Pool *pool, bool takes_away,
                 const char *phrase)
{
    const char *whose = pool->change ? "" : " (not managed here)";
    VEC_PUSH(arena, &cluster->side_effects,
             (SideEffect){
                 pool->id,
                 text_format(arena, "affects node pool \"%s\"%s: %s", pool->name, whose, phrase),
                 takes_away});
}

static const char *zones_text(Arena *arena, const json_t *zones)
{
    Strings names = json_strings_at(arena, zones, "");
    strings_sort(&names);
    return strings_prose(arena, &names, "and");
}

static void note_zones(Arena *arena, Change *cluster, const Pool *pool, const Difference *zones)
{
    const json_t *own = json_at(pool->live, "locations");
    if (zones->pending) {
        note(arena, cluster, pool, false, "it moves to the cluster's new zones");
        return;
    }
    if (same_value(zones->after, own, NULL))
        return;
    bool chosen = !same_value(zones->before, own, NULL);
    bool planned = pool->change && (pool->change->action != ACTION_NONE || pool->change->entry) &&
                   !differences_find(&pool->change->postponed, "locations");
    note(arena, cluster, pool, chosen && !planned && loses_item(own, zones->after),
         text_format(arena, "it moves from %s to %s", zones_text(arena, own),
                     zones_text(arena, zones->after)));
}

static bool goes(const Change *cluster, const char *path, Direction direction)
{
    const Difference *difference = differences_find(&cluster->differences, path);
    return difference && !difference->pending && direction(difference->before, difference->after);
}

static void note_others(Arena *arena, Change *cluster, const Pool *pool)
{
    bool rolls = false;
    VEC_EACH(difference, &cluster->differences)
        rolls |= difference->impact == IMPACT_ROLLS_NODES;
    if (rolls)
        note(arena, cluster, pool, false, "its nodes may be recreated");
    if (goes(cluster, "releaseChannel.channel", turns_on) &&
        !json_true_at(pool->live, "management.autoUpgrade"))
        note(arena, cluster, pool, true, "a channel needs its automatic upgrades switched on");
    if (goes(cluster, "workloadIdentityConfig.workloadPool", turns_off) &&
        text_equal(json_text_at(pool->live, "config.workloadMetadataConfig.mode"), "GKE_METADATA"))
        note(arena, cluster, pool, true, "its Pods lose Workload Identity");
}

void cluster_note_side_effects(Arena *arena, Change *change)
{
    const json_t *pools = json_at(change->live, "nodePools");
    const Difference *zones = differences_find(&change->differences, "locations");
    for (size_t i = 0;
         i < json_array_size(pools) && !json_true_at(change->live, "autopilot.enabled"); i++) {
        Pool pool = {json_array_get(pools, i)};
        pool.name = json_text_at(pool.live, "name");
        /* GKE's own pools, and the empty one that comes with a cluster, are nobody's. */
        if (!pool.name || json_true_at(pool.live, "autoscaling.autoprovisioned") ||
            (text_equal(pool.name, cluster_built_in_pool(change)) &&
             !json_int_at(pool.live, "initialNodeCount") &&
             !json_true_at(pool.live, "autoscaling.enabled")))
            continue;
        pool.id = text_format(arena, "%s/nodePools/%s", change->id, pool.name);
        VEC_EACH(child, &change->children) {
            bool replaces = false;
            VEC_EACH(old, &(*child)->doomed)
                replaces |= text_equal((*old)->id, pool.id);
            if (replaces || text_equal((*child)->id, pool.id))
                pool.change = *child;
        }
        if (zones)
            note_zones(arena, change, &pool, zones);
        if (!pool.change)
            note_others(arena, change, &pool);
    }
}
