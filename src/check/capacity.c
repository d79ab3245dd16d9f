#include "check/capacity.h"

#include <inttypes.h>

#include "check/finding.h"
#include "check/locations.h"

enum {
    DEFAULT_PODS_PER_NODE = 110,
    RESERVED_ADDRESSES = 4, /* of a primary range */
    /* Nobody asked for the default limit of 100 nodes a zone, so it is held only against a range
     * with room for fewer nodes than this. */
    AMPLE_NODES = 32,
    LARGEST_COUNT = 1 << 20, /* keeps the sums from overflowing */
};

/* What one pool asks for, in nodes over all its zones. */
typedef struct Demand {
    const Resource *pool;
    const Fact *first_size, *limit, *pod_limit, *pod_range;
    int64_t start, peak, surge;
    int64_t pods;     /* on each node */
    int64_t per_node; /* Pod addresses that each node takes */
    bool limit_chosen;
} Demand;

typedef VEC(Demand) Demands;

/* Addresses that some pools draw on. */
typedef struct Supply {
    const Fact *input;
    const char *title;
    int64_t size;
    const char *pod_range; /* NULL for the nodes' own addresses */
    const char *remedy;
} Supply;

static int64_t bounded(int64_t count)
{
    if (count < 0)
        return 0;
    return count > LARGEST_COUNT ? LARGEST_COUNT : count;
}

static bool is_unknown(const Checker *checker, const Fact *fact)
{
    return fact_blame(checker, fact).unknown;
}

/* The field at `path` if it is there or unknown, else `otherwise`. */
static const Fact *field_or(const Checker *checker, const Resource *pool, const char *path,
                            const Fact *otherwise)
{
    const Fact *fact = fact_field(checker, pool, path);
    return fact->json || is_unknown(checker, fact) ? fact : otherwise;
}

/* False if something that decides it is unknown. A pool's total is then left out of the sums. */
static bool demand_of(const Checker *checker, const Resource *pool, Demand *demand)
{
    int64_t zones = bounded(location_zone_count(checker, pool));
    const Fact *size =
        field_or(checker, pool, "nodeCount", fact_field(checker, pool, "initialNodeCount"));
    const Fact *total = fact_field(checker, pool, "autoscaling.totalMaxNodeCount");
    const Fact *limit = field_or(checker, pool, total->path,
                                 field_or(checker, pool, "autoscaling.maxNodeCount", size));
    const Fact *pod_limit =
        field_or(checker, pool, "maxPodsConstraint.maxPodsPerNode",
                 fact_cluster(checker, "defaultMaxPodsConstraint.maxPodsPerNode"));
    const Fact *pod_range =
        field_or(checker, pool, "networkConfig.podRange",
                 fact_cluster(checker, "ipAllocationPolicy.clusterSecondaryRangeName"));
    *demand = (Demand){pool, size, limit, pod_limit, pod_range};
    demand->start = bounded(size->number) * zones;
    demand->peak = bounded(limit->number) * (total->json ? 1 : zones);
    demand->peak = demand->peak > demand->start ? demand->peak : demand->start;
    demand->limit_chosen = limit == size || fact_blame(checker, limit).given;
    if (text_equal(fact_field(checker, pool, "upgradeSettings.strategy")->text, "BLUE_GREEN"))
        demand->surge = demand->peak;
    else if (demand->peak)
        demand->surge =
            bounded(fact_field(checker, pool, "upgradeSettings.maxSurge")->number) * zones;
    /* A node takes the smallest block that holds twice its Pods. */
    demand->pods = pod_limit->number > 0 ? bounded(pod_limit->number) : DEFAULT_PODS_PER_NODE;
    demand->per_node = 2;
    while (demand->per_node < 2 * demand->pods)
        demand->per_node *= 2;
    return zones && !is_unknown(checker, size) && !is_unknown(checker, limit) &&
           !is_unknown(checker, pod_limit) && !is_unknown(checker, pod_range);
}

typedef struct Sum {
    int64_t nodes, addresses;
} Sum;

/* The demands on one supply. */
typedef struct Load {
    Sum start, peak;
    Sum chosen;           /* the peak, had the pools without a written limit stayed as they start */
    Sum surge;            /* of the pool that needs most: they upgrade one at a time */
    const Demand *widest; /* whose nodes take most addresses */
    FactList sizes, limits;
} Load;

static void add(Sum *sum, int64_t nodes, int64_t each)
{
    sum->nodes += nodes;
    sum->addresses += nodes * each;
    sum->addresses = sum->addresses > INT64_MAX / 4 ? INT64_MAX / 4 : sum->addresses;
}

static Load load_on(const Checker *checker, const Supply *supply, const Demands *demands)
{
    Arena *arena = checker->arena;
    Load load = {0};
    VEC_EACH(demand, demands) {
        if (supply->pod_range && !text_equal(demand->pod_range->text, supply->pod_range))
            continue;
        int64_t each = supply->pod_range ? demand->per_node : 1;
        add(&load.start, demand->start, each);
        add(&load.peak, demand->peak, each);
        add(&load.chosen, demand->limit_chosen ? demand->peak : demand->start, each);
        if (demand->limit_chosen && demand->surge * each > load.surge.addresses)
            load.surge = (Sum){demand->surge, demand->surge * each};
        if (!load.widest || demand->per_node > load.widest->per_node)
            load.widest = demand;
        VEC_PUSH(arena, &load.sizes, demand->first_size);
        VEC_PUSH(arena, &load.limits, demand->limit);
    }
    return load;
}

static void check_supply(Checker *checker, const Supply *supply, const Demands *demands)
{
    Arena *arena = checker->arena;
    Load load = load_on(checker, supply, demands);
    if (!load.widest)
        return;
    const Demand *widest = load.widest;
    int64_t fit = supply->pod_range ? supply->size / widest->per_node : supply->size;
    const char *room = text_format(arena, "%s holds %" PRId64 " node%s", supply->title, fit,
                                   text_plural((size_t)fit));
    if (supply->pod_range)
        room = text_format(arena, "%s at %" PRId64 " Pods each", room, widest->pods);

    bool too_small = load.start.addresses > supply->size;
    FactList facts = too_small ? (FactList){0} : load.limits;
    VEC_PUSH(arena, &facts, supply->input);
    if (supply->pod_range)
        VEC_PUSH(arena, &facts, widest->pod_limit);
    if (too_small)
        VEC_EACH(size, &load.sizes)
            VEC_PUSH(arena, &facts, *size);
    VEC_PUSH(arena, &facts, NULL);

    if (too_small)
        finding(checker, RULE_RANGE_TOO_SMALL, facts.items,
                "%s, and the pools start with %" PRId64 ", counting every zone. %s.", room,
                load.start.nodes, supply->remedy);
    else if (load.chosen.addresses > supply->size ||
             (load.peak.addresses > supply->size && fit < AMPLE_NODES))
        finding(checker, RULE_RANGE_CAPS_GROWTH, facts.items,
                "%s, and the pools may grow to %" PRId64 ", counting every zone. Scaling stops "
                "when it is full. %s, or lower the limits.",
                room, load.peak.nodes, supply->remedy);
    else if (load.chosen.addresses + load.surge.addresses > supply->size)
        finding(checker, RULE_RANGE_CAPS_GROWTH, facts.items,
                "%s. At their full size of %" PRId64 " the pools fit, but an upgrade adds %" PRId64
                " more and would stall. %s, or lower the limits.",
                room, load.chosen.nodes, load.surge.nodes, supply->remedy);
    else if (supply->pod_range && !fact_blame(checker, supply->input).sensitive)
        VEC_PUSH(arena, &checker->result->capacities,
                 text_format(arena, "%s: %s; the pools can reach %" PRId64 ".",
                             checker->rendered->address, room, load.peak.nodes));
}

/* The cluster's Pod range, with the additional ones that GKE turns to when it is full. */
static bool widen(const Checker *checker, const Subnet *subnet, Supply *supply)
{
    const Fact *more =
        fact_cluster(checker, "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames");
    FactList names = fact_items(checker, more);
    VEC_EACH(name, &names) {
        const SubnetRange *range = subnet_range(subnet, (*name)->text);
        if (!range || !range->sized)
            return false;
        supply->size += (int64_t)cidr_size(range->cidr);
    }
    if (names.count)
        supply->title = text_format(checker->arena, "%s, with the additional ones,", supply->title);
    return !is_unknown(checker, more);
}

static void check_pod_ranges(Checker *checker, const Subnet *subnet, const Demands *demands)
{
    Arena *arena = checker->arena;
    Strings done = {0};
    VEC_EACH(demand, demands) {
        const Fact *name = demand->pod_range;
        const SubnetRange *range = subnet_range(subnet, name->text);
        if (!range || !range->sized || strings_contain(&done, name->text))
            continue;
        VEC_PUSH(arena, &done, name->text);
        Supply supply = {name,
                         text_format(arena, "The Pod range %s (%s)", fact_value(checker, name),
                                     cidr_text(arena, range->cidr)),
                         (int64_t)cidr_size(range->cidr), name->text,
                         "Use a larger range or fewer Pods per node"};
        if (name->resource != checker->cluster || widen(checker, subnet, &supply))
            check_supply(checker, &supply, demands);
    }
}

void check_capacity(Checker *checker, const Subnet *subnet)
{
    Arena *arena = checker->arena;
    const Fact *more = fact_cluster(checker, "ipAllocationPolicy.additionalIpRangesConfigs");
    if (more->on || is_unknown(checker, more))
        return; /* GKE chooses among the subnetworks */
    Demands demands = {0};
    VEC_EACH(pool, &checker->pools) {
        Demand demand;
        if (demand_of(checker, *pool, &demand))
            VEC_PUSH(arena, &demands, demand);
    }
    check_pod_ranges(checker, subnet, &demands);
    if (!subnet->primary.sized)
        return;
    int64_t size = (int64_t)cidr_size(subnet->primary.cidr) - RESERVED_ADDRESSES;
    Supply nodes = {fact_input(checker, "subnetwork"),
                    text_format(arena, "The subnetwork \"%s\" (%s)", subnet->name,
                                cidr_text(arena, subnet->primary.cidr)),
                    size > 0 ? size : 0, NULL, "Expand the subnetwork"};
    check_supply(checker, &nodes, &demands);
}
