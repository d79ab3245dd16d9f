#include "resource/kinds/node_pool_size.h"

#include <inttypes.h>
#include <string.h>

#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/kinds/gke.h"
#include "resource/lookup.h"

enum { USUAL_REGIONAL_ZONES = 3 };

/* A count from a reply or a file, kept small enough to add and multiply. */
static int64_t count_at(const json_t *json, const char *path)
{
    int64_t count = json_int_at(json, path);
    return count < 0 ? 0 : count > NO_NODE_LIMIT ? NO_NODE_LIMIT : count;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static Reading read_group(Arena *arena, World *world, const char *url)
{
    const char *zone = id_through(arena, strstr(url, "projects/"), "zones");
    if (!zone)
        return (Reading){READ_REFUSED, .problem = "the pool names one that has no zone"};
    Resource group = {&instance_group_kind, .id = text_format(arena, "%s/instanceGroupManagers/%s",
                                                              zone, text_last_part(url, '/'))};
    return world_read(world, call_locate(arena, &group));
}

PoolSize node_pool_size(Arena *arena, World *world, const json_t *live)
{
    Strings urls = json_strings_at(arena, live, "instanceGroupUrls");
    PoolSize size = {.known = true};
    VEC_EACH(url, &urls) {
        Reading group = read_group(arena, world, *url);
        if (group.state == READ_ABSENT) /* GKE lists a deleted group for a while */
            continue;
        size.known &= group.state == READ_PRESENT;
        size.problem = group.problem ? group.problem : size.problem;
        int64_t nodes = count_at(group.body, "targetSize");
        int64_t awaited = count_at(group.body, "currentActions.creating") +
                          count_at(group.body, "currentActions.creatingWithoutRetries");
        size.groups++;
        size.nodes += nodes;
        size.started += most(nodes - awaited, 0);
        size.largest = most(size.largest, nodes);
    }
    int64_t zones = (int64_t)json_array_size(json_at(live, "locations"));
    bool lacking =
        urls.count ? size.groups < least(most(zones, 1), (int64_t)urls.count) : zones > 0;
    if (lacking && gke_works(live))
        return (PoolSize){.problem = "not all of them were found"};
    return size;
}

int64_t node_pool_zones(Arena *arena, World *world, const Change *change)
{
    const json_t *zones = json_at(change->wanted->body, "locations");
    const char *cluster = id_through(arena, change->id, "clusters");
    if (!json_array_size(zones) && change->parent)
        zones = change_outcome(change->parent, "locations");
    else if (!json_array_size(zones))
        zones = json_at(lookup_cluster(arena, world, cluster, change->wanted->version).body,
                        "locations");
    if (json_array_size(zones))
        return (int64_t)json_array_size(zones);
    return zone_region(arena, id_part(arena, cluster, "locations")) ? 1 : USUAL_REGIONAL_ZONES;
}

int64_t node_pool_limit(const Change *change, const json_t *pool, int64_t zones)
{
    /* Only the workloads that ask for them get such nodes. */
    if (json_true_at(pool, "config.flexStart") || json_true_at(pool, "queuedProvisioning.enabled"))
        return 0;
    int64_t total = count_at(pool, "autoscaling.totalMaxNodeCount");
    if (json_true_at(pool, "autoscaling.enabled"))
        return zones *
               (total ? nodes_per_zone(total, zones) : count_at(pool, "autoscaling.maxNodeCount"));
    const json_t *body = change->wanted->body;
    bool fixed = json_at(body, "nodeCount") && !change_skips(change, "nodeCount");
    return fixed ? count_at(body, "nodeCount") * zones : NO_NODE_LIMIT;
}

/* Whether its workloads are its own. The others at an address pass one set between them. */
static bool adds_up(const Predecessor *old)
{
    return old->renamed && !old->pool->temporary;
}

/* The successor's part, if the pool has `nodes`. */
static int64_t share_of(const Predecessor *old, int64_t nodes)
{
    return least(most(nodes - old->elsewhere, 0), old->at_most);
}

int64_t node_pool_demand(const Change *change)
{
    int64_t sum = 0;
    int64_t largest = 0;
    VEC_EACH(old, &change->predecessors) {
        sum += adds_up(old) ? share_of(old, old->nodes) : 0;
        largest = most(largest, share_of(old, old->nodes));
    }
    return most(sum, largest);
}

const char *nodes_text(Arena *arena, int64_t nodes)
{
    return nodes < 0 ? "an unknown number of nodes"
                     : text_format(arena, "%" PRId64 " node%s", nodes, text_plural((size_t)nodes));
}

int64_t nodes_per_zone(int64_t nodes, int64_t zones)
{
    return (nodes + most(zones, 1) - 1) / most(zones, 1);
}

/* NULL for a temporary pool that this plan makes. */
static const Predecessor *as_planned(const Successor *successor)
{
    VEC_EACH(old, &successor->change->predecessors)
        if (text_equal(old->pool->id, successor->predecessor->id))
            return old;
    return NULL;
}

/* Its share of the `nodes` that the doomed pool has now, and of the pools that merge with that. */
static int64_t nodes_needed(const Successor *successor, int64_t nodes)
{
    const Predecessor *doomed = as_planned(successor);
    if (!doomed)
        return nodes;
    int64_t needed = share_of(doomed, nodes);
    if (adds_up(doomed) && text_equal(successor->object->id, successor->change->id))
        VEC_EACH(old, &successor->change->predecessors)
            needed += old != doomed && adds_up(old) ? share_of(old, old->nodes) : 0;
    return needed;
}

/* Whether the nodes that the successor has no room for came unseen, through the autoscaler. */
static bool is_unplanned_loss(const Successor *successor, const json_t *doomed)
{
    const Predecessor *old = as_planned(successor);
    return old && !old->pool->temporary && old->nodes >= 0 && !successor->change->shortfall &&
           json_true_at(doomed, "autoscaling.enabled");
}

/* An apply gets this far with a size that the plan could not read only by -ignore=size-unknown. */
static Poll without_size(Arena *arena, const Successor *successor, const json_t *pool,
                         PoolSize size)
{
    VEC_EACH(old, &successor->change->predecessors)
        if (old->nodes < 0)
            return (Poll){POLL_READY};
    return (Poll){POLL_FAILED, .detail = text_format(
                                   arena, "the instance groups of %s could not be read: %s",
                                   json_text_at(pool, "name"), size.problem ? size.problem : "")};
}

/* `setSize` gives every zone the same number, and none may lose a node by that. */
static Poll grow(Arena *arena, const Resource *pool, PoolSize size, int64_t needed)
{
    int64_t each = most(nodes_per_zone(needed, size.groups), size.largest);
    return (Poll){POLL_NEXT,
                  call_to(arena, pool, "POST", pool->id, ":setSize",
                          json_build(arena, "{sI}", "nodeCount", (json_int_t)each)),
                  text_format(arena, "%s has %" PRId64 " of the %" PRId64 " nodes that it needs",
                              text_last_part(pool->id, '/'), size.nodes, needed)};
}

Poll node_pool_takes_over(Arena *arena, World *world, const Successor *successor)
{
    const Resource *pool = successor->object;
    Reading old = world_read(world, call_locate(arena, successor->predecessor));
    Reading new = world_read(world, call_locate(arena, pool));
    if (old.state == READ_ABSENT)
        return (Poll){POLL_READY};
    if (old.state != READ_PRESENT)
        return gke_reading_health(arena, successor->predecessor, old);
    Poll health = gke_reading_health(arena, pool, new);
    if (health.state != POLL_READY)
        return health;

    PoolSize had = node_pool_size(arena, world, old.body);
    PoolSize has = node_pool_size(arena, world, new.body);
    if (!had.known)
        return without_size(arena, successor, old.body, had);
    int64_t zones = most((int64_t)json_array_size(json_at(new.body, "locations")), 1);
    int64_t limit = node_pool_limit(successor->change, new.body, zones);
    int64_t needed = nodes_needed(successor, had.started);
    if (needed > most(limit, has.started) && is_unplanned_loss(successor, old.body))
        return (Poll){
            POLL_FAILED,
            .detail = text_format(arena, "%s now needs %s, and its settings allow %" PRId64,
                                  text_last_part(pool->id, '/'), nodes_text(arena, needed), limit)};
    needed = least(needed, limit);
    if (needed > 0 && !has.known)
        return without_size(arena, successor, new.body, has);
    if (has.started >= needed)
        return (Poll){POLL_READY};
    if (has.nodes < needed && has.groups > 0)
        return grow(arena, pool, has, needed);
    return (Poll){POLL_WAITING,
                  .detail = text_format(arena, "%" PRId64 " of the %" PRId64 " nodes of %s run",
                                        has.started, needed, text_last_part(pool->id, '/'))};
}
