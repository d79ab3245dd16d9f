/*
 * Where Terraform replaces a plain cluster or pool that gkeform would update or leave.
 */
#include "plan/planner.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

static void raise_by_rows(Arena *arena, Change *change)
{
    const BlockRow *rows = change->kind == &cluster_kind ? google_container_cluster_rows
                                                         : google_container_node_pool_rows;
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
    raise_by_rows(planner->arena, &pool);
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
        cluster->reason = text_format(planner->arena,
                                      "Terraform replaces the whole cluster to make the pool %s",
                                      text_last_part(pool->id, '/'));
    }
}

void planner_judge_as_terraform(Planner *planner, Change *change)
{
    if (!change->live)
        return;
    raise_by_rows(planner->arena, change);
    compare_initial_size(planner->arena, change);
    change->impact = differences_impact(&change->differences);
    compare_inner_pools(planner, change);
}
