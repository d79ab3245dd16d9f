#include "adopt/hazards.h"

#include "resource/kinds.h"

static void report(const Handover *handover, bool is_error, Range range, const char *rule,
                   const char *summary, const char *detail)
{
    diag_add(handover->diags, &(Diag){.severity = is_error ? SEVERITY_ERROR : SEVERITY_WARNING,
                                      .range = range,
                                      .rule = rule,
                                      .summary = summary,
                                      .detail = detail});
}

/* An import forgets that the built-in pool was removed, so Terraform removes it again, by name. */
static void check_default_pool(const Handover *handover, const Resource *cluster, const Map *pools,
                               HazardTime time)
{
    Arena *arena = handover->arena;
    const Resource *pool =
        cluster->id ? map_get(pools, text_format(arena, "%s/nodePools/default-pool", cluster->id))
                    : NULL;
    if (pool && cluster->remove_default_pool)
        report(
            handover, time != HAZARDS_AHEAD, pool->range, "release-deletes-default-pool",
            "After a release, Terraform would delete this pool",
            text_format(arena,
                        "On importing the cluster of %s it deletes the pool named default-pool, "
                        "while its plan shows only an update. Before a release, rename the pool, "
                        "or set remove_default_node_pool = false for good.",
                        cluster->call));
}

static void check_lone_pool(const Handover *handover, const HandedCall *handed, HazardTime time)
{
    Arena *arena = handover->arena;
    const Value *prefix = handed_input(arena, handed, "name_prefix");
    const Value *own_range =
        value_get(handed_input(arena, handed, "network_config"), "create_pod_range");
    const char *cause = own_range && own_range->boolean ? "create_pod_range" : NULL;
    if (prefix && !text_empty(prefix->text))
        cause = "name_prefix";
    if (cause)
        report(handover, time == HAZARDS_NOW, handed->call->range, "release-replaces-pool",
               "After a release, Terraform would replace this pool",
               text_format(arena,
                           "An import does not recover %s, so Terraform deletes the pool of %s "
                           "and then makes it again.%s",
                           cause, handed->call->address,
                           time == HAZARDS_NOW ? " Add -force to accept that." : ""));
}

/* The module draws a cluster's zones unless they are listed, and a draw cannot be imported. */
static void check_zones(const Handover *handover, const HandedCall *handed, HazardTime time)
{
    const Value *zones = handed_input(handover->arena, handed, "zones");
    bool drawn = false;
    VEC_EACH(held, &handed->held)
        drawn |= text_equal(held->object->type, "random_shuffle");
    if (time != HAZARDS_AHEAD && !drawn && zones && zones->count == 0)
        report(
            handover, time == HAZARDS_NOW, handed->call->range, "release-moves-nodes",
            "After a release, Terraform would draw new zones",
            text_format(handover->arena,
                        "Its state has no draw for %s, so it would move the nodes to three zones "
                        "of its own choice. List the cluster's present zones in `zones`.",
                        handed->call->address));
}

static void check_call(const Handover *handover, const HandedCall *handed, const Map *pools,
                       HazardTime time)
{
    const Resource *cluster = rendered_cluster(handed->rendered);
    if (cluster)
        check_default_pool(handover, cluster, pools, time);
    if (handed->release->variant->family == FAMILY_GKE_POOL)
        check_lone_pool(handover, handed, time);
    if (handed->release->variant->family == FAMILY_CLASSIC)
        check_zones(handover, handed, time);
    if (time == HAZARDS_AHEAD && variant_is(handed->release->variant, VARIANT_UPDATE))
        report(handover, false, handed->call->range, "release-needs-filter",
               "A later release may need a state edit",
               "A pool that gkeform adds or replaces gets a suffix that Terraform does not know. "
               "`gkeform release` offers a filter that tells it; without that, Terraform replaces "
               "such a pool once.");
}

void hazards_report(const Handover *handover, const Resources *wanted, HazardTime time)
{
    Map pools = {0};
    VEC_EACH(resource, wanted)
        if ((*resource)->kind == &node_pool_kind && (*resource)->id)
            map_put(handover->arena, &pools, (*resource)->id, *resource);
    MAP_EACH(entry, &handover->by_address)
        check_call(handover, entry->value, &pools, time);
}
