/*
 * Where Terraform would do more to a plain cluster or pool than the comparison found.
 */
#include "plan/planner.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/lookup.h"
#include "resource/same.h"

/* Whether leaving the argument out asks Terraform to undo it. */
static bool goes_when_removed(const BlockRow *row, const json_t *stored)
{
    return !row->computed && !row->code && !row->fallback && !row->initial &&
           (row->use == BLOCK_SENT || row->use == BLOCK_STRINGS) && row->same == SAME_EXACT &&
           !json_is_zero(stored) &&
           !(row->unset && text_equal(json_string_value(stored), row->unset));
}

/* Adds the arguments that the state and the cloud have, and the files no longer do. */
static void add_removed(Arena *arena, Change *change, const BlockRow *rows, const char *holder,
                        const json_t *stored)
{
    for (const BlockRow *row = rows; stored && row->name; row++) {
        if (!row->field || !block_row_holds(row, change->wanted->provider))
            continue;
        const char *path = block_row_field(arena, row, holder);
        const json_t *value = json_object_get(stored, row->name);
        bool written = json_at(change->wanted->body, path) != NULL;
        const Origin *origin = resource_origin(change->wanted, path);
        if (row->use == BLOCK_ONE) {
            bool present = written && origin && !origin->left && !origin->defaulted;
            if ((present || !row->computed) && row->same != SAME_ON_AUTOPILOT)
                add_removed(arena, change, row->rows, path, json_array_get(value, 0));
        } else if (!written && goes_when_removed(row, value) &&
                   !json_is_zero(json_at(change->live, path)) && kind_impact(change->kind, path) &&
                   !change_skips(change, path) && !differences_find(&change->differences, path)) {
            change_add(arena, change, path, json_at(change->live, path), NULL)->removed = true;
        }
    }
}

/* A pool in a cluster's block is among the cluster's attributes. */
static const json_t *stored_attributes(const Planner *planner, const Resource *wanted)
{
    const char *id =
        wanted->inner ? id_through(planner->arena, wanted->id, "clusters") : wanted->id;
    const Owned *held = world_owned(planner->world, HOLDER_TERRAFORM, id);
    const json_t *attributes = held ? held->attributes : NULL;
    if (wanted->inner == INNER_DEFAULT)
        return json_build(planner->arena, "{sO*}", "node_config",
                          json_at(attributes, "node_config"));
    return wanted->inner ? json_find(json_at(attributes, "node_pool"), "name",
                                     text_last_part(wanted->id, '/'))
                         : attributes;
}

static void judge_by_rows(const Planner *planner, Change *change)
{
    Arena *arena = planner->arena;
    const BlockRow *rows = change->kind == &cluster_kind ? google_container_cluster_rows
                                                         : google_container_node_pool_rows;
    add_removed(arena, change, rows, NULL, stored_attributes(planner, change->wanted));
    VEC_EACH(difference, &change->differences) {
        const BlockRow *row =
            block_row_of_field(arena, rows, difference->path, change->wanted->provider).row;
        if (row && row->replaces && !row->rows)
            difference_raise(difference, IMPACT_REPLACES, NULL);
    }
}

/* GKE overwrites a pool's initial size when it is resized, and Terraform takes that for an edit. */
static void compare_initial_size(Arena *arena, Change *change)
{
    const char *path = "initialNodeCount";
    const Origin *origin = resource_origin(change->wanted, path);
    json_t *written = json_at(change->wanted->body, path);
    int64_t live = json_int_at(change->live, path);
    if (change->kind == &node_pool_kind && change->wanted->inner == INNER_NONE && written &&
        origin && text_equal(origin->input, "initial_node_count") && !change_skips(change, path) &&
        json_int_at(written, "") != live)
        change_add(arena, change, path, json_build(arena, "I", (json_int_t)live), written)->impact =
            IMPACT_REPLACES;
}

static bool replaces_inner_pool(Planner *planner, const Resource *wanted)
{
    Change pool = {wanted->kind, wanted->address, .id = wanted->id, .wanted = wanted};
    pool.live = lookup_live(planner->arena, planner->world, wanted).body;
    if (!pool.live)
        return true;
    change_compare(planner->arena, planner->world, &pool);
    judge_by_rows(planner, &pool);
    return differences_impact(&pool.differences) >= IMPACT_REPLACES;
}

/* To Terraform, the pools in a cluster's block are arguments of the cluster. */
static void compare_inner_pools(Planner *planner, Change *cluster)
{
    VEC_EACH(child, &cluster->children) {
        const Resource *pool = (*child)->wanted;
        if (!pool || pool->inner == INNER_NONE || !replaces_inner_pool(planner, pool))
            continue;
        cluster->impact = IMPACT_REPLACES;
        cluster->reason =
            text_format(planner->arena, "Terraform replaces the whole cluster to make the pool %s",
                        text_last_part(pool->id, '/'));
    }
}

void planner_judge_as_terraform(Planner *planner, Change *change)
{
    if (!change->live)
        return;
    judge_by_rows(planner, change);
    compare_initial_size(planner->arena, change);
    /* Terraform removes the default pool once, and then takes no notice of one by that name. */
    if (json_true_at(stored_attributes(planner, change->wanted), "remove_default_node_pool"))
        change_drop(change, "removeDefaultPool");
    change->impact = differences_impact(&change->differences);
    compare_inner_pools(planner, change);
}
