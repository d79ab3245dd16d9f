#include "resource/direction.h"
#include "resource/kinds.h"
#include "resource/kinds/compute.h"
#include "resource/merge_patch.h"

static bool withdraws_range(const json_t *before, const json_t *after)
{
    for (size_t i = 0; i < json_array_size(before); i++)
        if (!json_find(after, "range", json_text_at(json_array_get(before, i), "range")))
            return true;
    return false;
}

static const Field fields[] = {
    {"", IMPACT_REPLACES},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"region", .flags = FIELD_CREATE_ONLY},
    {"description", IMPACT_IN_PLACE},
    {"bgp", IMPACT_IN_PLACE, .effect = CUTS_CONNECTIONS(loses_value)}, /* sessions restart */
    {"bgp.advertisedGroups", IMPACT_IN_PLACE, .effect = CUTS_CONNECTIONS(loses_item)},
    {"bgp.advertisedIpRanges", IMPACT_IN_PLACE, .exact = WORDS("description"),
     .effect = CUTS_CONNECTIONS(withdraws_range)},
    {"bgp.identifierRange", IMPACT_IN_PLACE, .flags = FIELD_KEEP_IF_UNSET,
     .effect = CUTS_CONNECTIONS(loses_value)},
    {0},
};

static const Dependent dependents[] = {
    {"bgp.advertisedGroups", "bgp.advertiseMode", "CUSTOM"},
    {"bgp.advertisedIpRanges", "bgp.advertiseMode", "CUSTOM"},
    {"bgp.identifierRange", "bgp.asn"},
    {0},
};

static void contents(Arena *arena, World *world, const Owned *router, const json_t *live,
                     Contents *contents)
{
    static const struct {
        const char *member, *noun;
    } lists[] = {{"nats", "NAT"}, {"bgpPeers", "BGP peer"}, {"interfaces", "interface"}};
    (void)world;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        contents_add_named(arena, contents,
                           text_format(arena, "%s/%s", router->id, lists[i].member), lists[i].noun,
                           json_at(live, lists[i].member));
}

static const BlockRow arguments[] = {
    BLOCK_NAME,
    BLOCK_PROJECT,
    BLOCK_REGION,
    BLOCK_TAGS,
    {"bgp", "bgp", .use = BLOCK_ONE,
     BLOCK_ROWS({"advertise_mode", "advertiseMode", .fallback = "DEFAULT"},
                {"advertised_groups", "advertisedGroups", .use = BLOCK_STRINGS},
                {"advertised_ip_ranges", "advertisedIpRanges", .use = BLOCK_MANY,
                 BLOCK_ROWS({"description", "description"}, {"range", "range", .required = true})},
                {"asn", "asn", AS_INT, .required = true}, {"identifier_range", "identifierRange"},
                {"keepalive_interval", "keepaliveInterval", AS_INT, .fallback = "20"})},
    {"description", "description"},
    {"encrypted_interconnect_router", "encryptedInterconnectRouter", AS_BOOL},
    {"md5_authentication_keys", .use = BLOCK_UNSENT},
    {"network", "network", .links = "networks", .required = true},
    {0},
};

#define PATTERN "projects/{project}/regions/{region}/routers/{name}"

const Kind router_kind = {
    .type = "google_compute_router",
    .noun = "router",
    .api = API_COMPUTE,
    .pattern = PATTERN,
    .arguments = arguments,
    .derived = WORDS(COMPUTE_DERIVED(PATTERN), "region", "{@region}"),
    .computed = WORDS("creation_timestamp", "creationTimestamp"),
    .permission = "compute.routers",
    .flags = KIND_HOLDS,
    .rank = RANK_FOUNDATION,
    .fields = fields,
    .dependents = dependents,
    .refers = compute_refers,
    .contents = contents,
    .create = compute_create,
    .update = compute_patch,
    .destroy = destroy_by_id,
};
