#include "resource/kinds.h"
#include "resource/kinds/compute.h"

#define PATH_SELECTION "routingConfig.bgpBestPathSelectionMode"

/* As in the provider, the MTU and the IPv6 range each have a request of their own. */
static const Field fields[] = {
    {"", IMPACT_REPLACES},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"internalIpv6Range", IMPACT_REPLACES, .flags = FIELD_STICKS},
    {"routingConfig", IMPACT_IN_PLACE, "routingConfig", .flags = FIELD_STICKS},
    {"networkFirewallPolicyEnforcementOrder", IMPACT_IN_PLACE, "routingConfig",
     .off = "\"AFTER_CLASSIC_FIREWALL\"", .absent = "\"AFTER_CLASSIC_FIREWALL\""},
    {"enableUlaInternalIpv6", IMPACT_IN_PLACE, "enableUlaInternalIpv6", .flags = FIELD_ONE_WAY},
    {"mtu", IMPACT_IN_PLACE, "mtu", .flags = FIELD_STICKS | FIELD_FILLED, .absent = "1460"},
    {0},
};

static const Dependent dependents[] = {
    {"routingConfig.bgpAlwaysCompareMed", PATH_SELECTION, "STANDARD"},
    {"routingConfig.bgpInterRegionCost", PATH_SELECTION, "STANDARD"},
    {0},
};

/* Anything else in a network keeps it from being deleted. */
static void contents(Arena *arena, World *world, const Owned *network, const json_t *live,
                     Contents *contents)
{
    (void)world;
    contents_add_named(arena, contents, text_format(arena, "%s/peerings", network->id), "peering",
                       json_at(live, "peerings"));
}

const Kind network_kind = {
    .type = "google_compute_network",
    .noun = "network",
    .api = API_COMPUTE,
    .pattern = "projects/*/global/networks/*",
    .permission = "compute.networks",
    .flags = KIND_GUARDED | KIND_HOLDS,
    .rank = RANK_NETWORK,
    .fields = fields,
    .dependents = dependents,
    .output_only = WORDS("routingConfig.effectiveBgpAlwaysCompareMed",
                         "routingConfig.effectiveBgpInterRegionCost"),
    .contents = contents,
    .create = compute_create,
    .update = compute_patch,
    .destroy = destroy_by_id,
};
