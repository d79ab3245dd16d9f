/*
 * Where Terraform would do more to a plain cluster or pool than the comparison found.
 */
#include "plan/planner.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/lookup.h"
#include "resource/same.h"

/* Whether the provider lets the cloud keep a value that the files do not have. */
static bool is_suppressed(const Change *change, const BlockRow *row)
{
    const char *range = "privateClusterConfig.masterIpv4CidrBlock";
    if (text_equal(row->name, "private_endpoint_subnetwork")) /* GKE makes one for that range */
        return json_at(change->wanted->body, range) || change_skips(change, range);
    if (text_equal(row->name, "fleet"))
        return json_true_at(change->live, "fleet.preRegistered");
    if (text_equal(row->name, "network_policy"))
        return !json_true_at(change->live, "networkPolicy.enabled");
    return row->same == SAME_ON_AUTOPILOT && json_true_at(change->live, "autopilot.enabled");
}

/* Whether leaving the argument out asks Terraform to undo it. */
static bool goes_when_removed(Arena *arena, const BlockRow *row, const json_t *stored)
{
    if (row->computed || row->initial || row->use > BLOCK_MANY || !stored || json_is_null(stored))
        return false;
    const char *text = json_is_string(stored) ? json_string_value(stored)
                                              : json_print(arena, stored, JSON_ENCODE_ANY);
    return !json_is_zero(stored) && !text_equal(text, row->unset) &&
           !text_equal(text, row->fallback);
}

static void add_removal(Arena *arena, Change *change, const char *path, json_t *live,
                        const char *key)
{
    if (!kind_impact(change->kind, path) || change_skips(change, path) ||
        differences_find(&change->differences, path))
        return;
    Difference *difference = change_add(arena, change, path, live, NULL);
    difference->key = key;
    difference->removed = true;
}

/* The state also has the keys that GKE adds to a map. */
static void add_removed_keys(Arena *arena, Change *change, const char *path, json_t *stored)
{
    const Field *field = field_find(change->kind->fields, path);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(stored, key, value) {
        json_t *live = json_object_get(json_at(change->live, path), key);
        if (live && !(field && field->server_key && field->server_key(key)))
            add_removal(arena, change, text_format(arena, "%s.%s", path, key), live, key);
    }
}

/* Whether the files have the block. Its arguments have origins then, even those that are null. */
static bool has_block(Arena *arena, const Resource *wanted, const BlockRow *block, const char *path)
{
    for (const BlockRow *row = block->rows; row->name; row++)
        if (row->field && !row->code && !row->rows && *row->field != '/') {
            const Origin *own = map_get(&wanted->origins, block_row_field(arena, row, path));
            if (own && !own->left)
                return true;
        }
    const Origin *origin = resource_origin(wanted, path);
    return json_at(wanted->body, path) && origin && !origin->left && !origin->defaulted;
}

/* Adds the arguments that the state and the cloud have, and the files no longer do. */
static void add_removed(Arena *arena, Change *change, const BlockRow *rows, const char *holder,
                        const json_t *stored)
{
    for (const BlockRow *row = rows; stored && row->name; row++) {
        if (!row->field || !block_row_holds(row, change->wanted->provider) ||
            is_suppressed(change, row))
            continue;
        const char *path = block_row_field(arena, row, holder);
        json_t *value = json_object_get(stored, row->name);
        json_t *live = json_at(change->live, path);
        bool written = json_at(change->wanted->body, path) != NULL;
        if (row->use == BLOCK_ONE) {
            if (!row->computed || has_block(arena, change->wanted, row, path))
                add_removed(arena, change, row->rows, path, json_array_get(value, 0));
        } else if (!written && !json_is_zero(live) && goes_when_removed(arena, row, value)) {
            if (row->use == BLOCK_MAP)
                add_removed_keys(arena, change, path, value);
            else
                add_removal(arena, change, path, live, NULL);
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
    /* Terraform attempts the edits that gkeform leaves because GKE does not take them. */
    VEC_EACH(left, &change->left)
        if (left->why == LEFT_FIXED)
            VEC_PUSH(arena, &change->differences, left->difference);
    change->left.count = 0;
    add_removed(arena, change, rows, NULL, stored_attributes(planner, change->wanted));
    VEC_EACH(difference, &change->differences) {
        const BlockRow *row =
            block_row_of_field(arena, rows, difference->path, change->wanted->provider).row;
        if (row && row->replaces && (!row->rows || (row->use == BLOCK_MANY && difference->removed)))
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

/* To Terraform, a pool's version is exact, and no minimum. */
static void compare_version(Arena *arena, Change *pool)
{
    const char *path = "version";
    json_t *written = json_at(pool->wanted->body, path);
    json_t *live = json_at(pool->live, path);
    if (!json_is_zero(written) && !same_or_newer(live, written) && !change_skips(pool, path))
        change_add(arena, pool, path, live, written);
}

/* Adds a difference from an argument in the state, if the state's provider has that argument. */
static void compare_stored(Arena *arena, Change *cluster, const char *path, json_t *stored,
                           json_t *written, Impact impact)
{
    bool same = json_is_zero(stored) ? json_is_zero(written) : json_equal(stored, written);
    if (!stored || same || resource_ignores(cluster->wanted, path) ||
        differences_find(&cluster->differences, path))
        return;
    Difference *difference = change_add(arena, cluster, path, stored, written);
    difference->impact = impact;
    difference->effect = NULL;
}

/* The arguments that gkeform reads only at creation, or that GKE does not keep. */
static void compare_with_state(Arena *arena, Change *cluster, const json_t *stored)
{
    const Resource *wanted = cluster->wanted;
    compare_stored(arena, cluster, "initialNodeCount",
                   json_object_get(stored, "initial_node_count"),
                   json_at(wanted->body, "initialNodeCount"), IMPACT_REPLACES);
    compare_stored(arena, cluster, "initialClusterVersion",
                   json_object_get(stored, "min_master_version"),
                   json_at(wanted->body, "initialClusterVersion"), IMPACT_IN_PLACE);
    compare_stored(arena, cluster, "deletionProtection",
                   json_object_get(stored, "deletion_protection"),
                   json_boolean(wanted->lifecycle.deletion_protection), IMPACT_IN_PLACE);

    const char *aliases = "ipAllocationPolicy.useIpAliases";
    const Origin *origin = map_get(&wanted->origins, aliases);
    if (origin && !origin->defaulted && text_equal(origin->input, "networking_mode"))
        compare_stored(arena, cluster, aliases, json_boolean(json_true_at(cluster->live, aliases)),
                       json_boolean(!json_true_at(wanted->body, "ipAllocationPolicy.useRoutes")),
                       IMPACT_REPLACES);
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

/* Terraform pairs `node_pool` blocks with live pools in order. The first pool out of line, or NULL.
 */
static const char *unpaired_pool(const Planner *planner, const Change *cluster)
{
    const json_t *live = json_at(cluster->live, "nodePools");
    size_t paired = 0;
    VEC_EACH(pool, &planner->plan->wanted) {
        if ((*pool)->inner != INNER_BLOCK || !text_equal((*pool)->call, cluster->wanted->call))
            continue;
        const char *name = json_text_at(json_array_get(live, paired++), "name");
        if (!text_equal(text_last_part((*pool)->id, '/'), name))
            return name;
    }
    return paired ? json_text_at(json_array_get(live, paired), "name") : NULL;
}

/* To Terraform, the pools in a cluster's block are arguments of the cluster. */
static void compare_inner_pools(Planner *planner, Change *cluster)
{
    const char *unpaired = unpaired_pool(planner, cluster);
    if (unpaired && !resource_ignores(cluster->wanted, "nodePools")) {
        cluster->impact = IMPACT_REPLACES;
        cluster->reason = text_format(planner->arena,
                                      "Terraform replaces the whole cluster, as its pool %s has no "
                                      "node_pool block in its place",
                                      unpaired);
    }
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
    const json_t *stored = stored_attributes(planner, change->wanted);
    if (change->kind == &cluster_kind)
        compare_with_state(planner->arena, change, stored);
    else
        compare_version(planner->arena, change);
    /* Terraform removes the default pool once, and then takes no notice of one by that name. */
    if (json_true_at(stored, "remove_default_node_pool"))
        change_drop(change, "removeDefaultPool");
    change->impact = differences_impact(&change->differences);
    compare_inner_pools(planner, change);
}
