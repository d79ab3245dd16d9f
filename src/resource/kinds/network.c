#include "resource/kinds.h"
#include "resource/kinds/compute.h"

static const Field fields[] = {
    {"", IMPACT_REPLACES},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"mtu", IMPACT_IN_PLACE, .flags = FIELD_STICKS | FIELD_FILLED, .absent = "1460"},
    {"networkFirewallPolicyEnforcementOrder", IMPACT_IN_PLACE, .off = "\"AFTER_CLASSIC_FIREWALL\"",
     .absent = "\"AFTER_CLASSIC_FIREWALL\""},
    {"routingConfig", IMPACT_IN_PLACE, .flags = FIELD_STICKS},
    {"enableUlaInternalIpv6", IMPACT_IN_PLACE, .flags = FIELD_ONE_WAY},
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
    .contents = contents,
    .create = compute_create,
    .update = compute_patch,
    .destroy = destroy_by_id,
};
