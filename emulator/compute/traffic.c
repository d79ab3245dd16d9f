/*
 * traffic.c: firewall rules, routers with their NAT gateways, and addresses.
 */
#include "emulator/compute/kind.h"

#include "base/cidr.h"

static bool check_addresses(Call *call, const json_t *json, const char *key)
{
    Strings ranges = json_strings_at(call->arena, json, key);
    Cidr cidr;
    VEC_EACH(range, &ranges)
        if (!cidr_parse(*range, &cidr) && !cidr_parse(call_format(call, "%s/32", *range), &cidr) &&
            !text_contains(*range, ":"))
            return call_refuse(
                call, "Invalid value for field 'resource.%s': '%s'. Must be a CIDR address range.",
                key, *range);
    return true;
}

bool firewall_prepare(Call *call, const Draft *draft)
{
    json_t *json = draft->json;
    bool egress = text_equal(json_text_at(json, "direction"), "EGRESS");
    int64_t priority = json_int_at(json, "priority");

    if (!json_at(json, "allowed") == !json_at(json, "denied"))
        return call_refuse(call, "Invalid value for field 'resource'. Exactly one of 'allowed' or "
                                 "'denied' must be specified.");
    if (priority < 0 || priority > UINT16_MAX)
        return call_refuse(call,
                           "Invalid value for field 'resource.priority'. Must be from 0 to 65535.");
    if (json_at(json, "targetTags") && json_at(json, "targetServiceAccounts"))
        return call_refuse(call, "Invalid value for field 'resource'. Tags and service accounts "
                                 "cannot be used together.");
    if (!check_needs_enable(call, call->body, "logConfig.metadata", "logConfig.enable"))
        return false;
    tree_fill(json,
              json_build(call->arena, "{s:s,s:s,s:i,s:b,s:{s:b}}", "description", "", "direction",
                         "INGRESS", "priority", 1000, "disabled", false, "logConfig", "enable",
                         false),
              NULL);
    const char *open = egress ? "destinationRanges" : "sourceRanges";
    if (!json_at(json, open) && !json_at(json, "sourceTags") &&
        !json_at(json, "sourceServiceAccounts"))
        json_put(json, open, json_build(call->arena, "[s]", "0.0.0.0/0"));
    return check_addresses(call, json, "sourceRanges") &&
           check_addresses(call, json, "destinationRanges") && link_network(call, json, "network");
}

static bool prepare_nat(Call *call, json_t *nat)
{
    json_t *subnetwork;
    size_t i;

    if (!name_is_label(json_text_at(nat, "name"), 63) ||
        !json_at(nat, "sourceSubnetworkIpRangesToNat"))
        return call_refuse(call, "Invalid value for field 'resource.nats'. Each needs a name and "
                                 "sourceSubnetworkIpRangesToNat.");
    if (!check_needs_value(call, nat, "natIps", "natIpAllocateOption", "MANUAL_ONLY") ||
        !check_needs_value(call, nat, "subnetworks", "sourceSubnetworkIpRangesToNat",
                           "LIST_OF_SUBNETWORKS"))
        return false;
    if (json_true_at(nat, "enableDynamicPortAllocation") &&
        json_true_at(nat, "enableEndpointIndependentMapping"))
        return call_refuse(call, "Invalid value for field 'resource.nats'. Dynamic port allocation "
                                 "and endpoint-independent mapping cannot both be enabled.");
    tree_fill(nat,
              json_build(call->arena, "{s:s,s:[s],s:b}", "type", "PUBLIC", "endpointTypes",
                         "ENDPOINT_TYPE_VM", "enableEndpointIndependentMapping", false),
              NULL);
    json_array_foreach(json_at(nat, "subnetworks"), i, subnetwork)
        if (!link_subnetwork(call, subnetwork, "name", call_part(call, "regions")))
            return false;
    return true;
}

bool router_prepare(Call *call, const Draft *draft)
{
    json_t *nat;
    size_t i;

    if (!json_at(draft->json, "encryptedInterconnectRouter"))
        json_put_bool(draft->json, "encryptedInterconnectRouter", false);
    json_array_foreach(json_at(draft->json, "nats"), i, nat) {
        if (!prepare_nat(call, nat))
            return false;
        const char *name = json_text_at(nat, "name");
        if (json_find(json_at(draft->json, "nats"), "name", name) != nat)
            return call_refuse(
                call, "Invalid value for field 'resource.nats': '%s'. Names must be unique.", name);
    }
    for (const char *const *list = WORDS("bgp.advertisedGroups", "bgp.advertisedIpRanges"); *list;
         list++)
        if (!check_needs_value(call, draft->json, *list, "bgp.advertiseMode", "CUSTOM"))
            return false;
    return link_network(call, draft->json, "network");
}

bool address_prepare(Call *call, const Draft *draft)
{
    json_t *json = draft->json;
    bool internal = text_equal(json_text_at(json, "addressType"), "INTERNAL");

    if (internal && !link_subnetwork(call, json, "subnetwork", call_part(call, "regions")))
        return false;
    tree_default(json, "address",
                 internal ? subnetwork_address(call, json_text_at(json, "subnetwork"))
                          : call_format(call, "203.0.113.%d",
                                        (int)(cloud_next_number(call->cloud) % 250) + 1));
    tree_default(json, "addressType", "EXTERNAL");
    tree_default(json, "networkTier", "PREMIUM");
    tree_default(json, "purpose", internal ? "GCE_ENDPOINT" : NULL);
    json_put_text(json, "status", "RESERVED");
    return true;
}
