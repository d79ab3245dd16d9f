/* Networks, subnetworks, routers, NATs and firewall rules. */
#include "render/plain/plain.h"

#include "render/block.h"
#include "render/names.h"
#include "resource/kinds.h"

#define ROWS(...) .rows = ((const BlockRow[]){__VA_ARGS__, {0}})
#define NAME                             \
    {                                    \
        "name", "name", .required = true \
    }
#define READ(name)              \
    {                           \
        name, .use = BLOCK_READ \
    }
#define TAGS                                                                      \
    {                                                                             \
        "params", "params", .use = BLOCK_ONE,                                     \
                            ROWS({"resource_manager_tags", "resourceManagerTags", \
                                  .use = BLOCK_MAP, .create_only = true})         \
    }

static const BlockRow network_rows[] = {
    NAME,
    READ("project"),
    TAGS,
    {"auto_create_subnetworks", "autoCreateSubnetworks", AS_BOOL, .fallback = "true"},
    {"bgp_always_compare_med", "routingConfig.bgpAlwaysCompareMed", AS_BOOL},
    {"bgp_best_path_selection_mode", "routingConfig.bgpBestPathSelectionMode"},
    {"bgp_inter_region_cost", "routingConfig.bgpInterRegionCost"},
    {"delete_bgp_always_compare_med", .use = BLOCK_UNSENT},
    {"delete_default_routes_on_create", .use = BLOCK_UNSENT},
    {"description", "description"},
    {"enable_ula_internal_ipv6", "enableUlaInternalIpv6", AS_BOOL},
    {"internal_ipv6_range", "internalIpv6Range"},
    {"mtu", "mtu", AS_INT},
    {"network_firewall_policy_enforcement_order", "networkFirewallPolicyEnforcementOrder"},
    {"network_profile", "networkProfile", .links = "networkProfiles"},
    {"routing_mode", "routingConfig.routingMode"},
    {0},
};

static const BlockRow subnetwork_rows[] = {
    NAME,
    READ("project"),
    READ("region"),
    READ("send_secondary_ip_range_if_empty"),
    TAGS,
    {"allow_subnet_cidr_routes_overlap", .use = BLOCK_UNSENT},
    {"description", "description"},
    {"external_ipv6_prefix", "externalIpv6Prefix"},
    {"internal_ipv6_prefix", "internalIpv6Prefix"},
    {"ip_cidr_range", "ipCidrRange"},
    {"ip_collection", "ipCollection"},
    {"ipv6_access_type", "ipv6AccessType"},
    {"log_config", "logConfig", .use = BLOCK_ONE,
     ROWS({"aggregation_interval", "aggregationInterval", .fallback = "INTERVAL_5_SEC"},
          {"filter_expr", "filterExpr", .fallback = "true"},
          {"flow_sampling", "flowSampling", AS_FLOAT, .fallback = "0.5"},
          {"metadata", "metadata", .fallback = "INCLUDE_ALL_METADATA"},
          {"metadata_fields", "metadataFields", .use = BLOCK_STRINGS})},
    {"network", "network", .links = "networks", .required = true},
    {"private_ip_google_access", "privateIpGoogleAccess", AS_BOOL},
    {"private_ipv6_google_access", "privateIpv6GoogleAccess"},
    {"purpose", "purpose"},
    {"reserved_internal_range", "reservedInternalRange", .create_only = true},
    {"resolve_subnet_mask", "resolveSubnetMask"},
    {"role", "role"},
    {"secondary_ip_range", "secondaryIpRanges", .use = BLOCK_MANY,
     ROWS({"ip_cidr_range", "ipCidrRange"}, {"range_name", "rangeName", .required = true},
          {"reserved_internal_range", .use = BLOCK_UNSENT})},
    {"stack_type", "stackType"},
    {0},
};

static const BlockRow router_rows[] = {
    NAME,
    READ("project"),
    READ("region"),
    TAGS,
    {"bgp", "bgp", .use = BLOCK_ONE,
     ROWS({"advertise_mode", "advertiseMode", .fallback = "DEFAULT"},
          {"advertised_groups", "advertisedGroups", .use = BLOCK_STRINGS},
          {"advertised_ip_ranges", "advertisedIpRanges", .use = BLOCK_MANY,
           ROWS({"description", "description"}, {"range", "range", .required = true})},
          {"asn", "asn", AS_INT, .required = true}, {"identifier_range", "identifierRange"},
          {"keepalive_interval", "keepaliveInterval", AS_INT, .fallback = "20"})},
    {"description", "description"},
    {"encrypted_interconnect_router", "encryptedInterconnectRouter", AS_BOOL},
    {"md5_authentication_keys", .use = BLOCK_UNSENT},
    {"network", "network", .links = "networks", .required = true},
    {0},
};

static const BlockRow nat_action_rows[] = {
    {"source_nat_active_ips", "sourceNatActiveIps", .use = BLOCK_STRINGS, .links = "addresses"},
    {"source_nat_active_ranges", "sourceNatActiveRanges", .use = BLOCK_STRINGS,
     .links = "subnetworks"},
    {"source_nat_drain_ips", "sourceNatDrainIps", .use = BLOCK_STRINGS, .links = "addresses"},
    {"source_nat_drain_ranges", "sourceNatDrainRanges", .use = BLOCK_STRINGS,
     .links = "subnetworks"},
    {0},
};

static const BlockRow nat_rows[] = {
    NAME,
    READ("project"),
    READ("region"),
    {"router", .use = BLOCK_READ, .required = true},
    {"auto_network_tier", "autoNetworkTier"},
    {"drain_nat_ips", "drainNatIps", .use = BLOCK_STRINGS, .links = "addresses"},
    {"enable_dynamic_port_allocation", "enableDynamicPortAllocation", AS_BOOL},
    {"enable_endpoint_independent_mapping", "enableEndpointIndependentMapping", AS_BOOL},
    {"endpoint_types", "endpointTypes", .use = BLOCK_STRINGS},
    {"icmp_idle_timeout_sec", "icmpIdleTimeoutSec", AS_INT, .fallback = "30"},
    {"initial_nat_ips", .use = BLOCK_UNSENT},
    {"log_config", "logConfig", .use = BLOCK_ONE,
     ROWS({"enable", "enable", AS_BOOL, .required = true}, {"filter", "filter", .required = true})},
    {"max_ports_per_vm", "maxPortsPerVm", AS_INT},
    {"min_ports_per_vm", "minPortsPerVm", AS_INT},
    {"nat64_subnetwork", "nat64Subnetworks", .use = BLOCK_MANY,
     ROWS({"name", "name", .links = "subnetworks", .required = true})},
    {"nat_ip_allocate_option", "natIpAllocateOption"},
    {"nat_ips", "natIps", .use = BLOCK_STRINGS, .links = "addresses"},
    {"rules", "rules", .use = BLOCK_MANY,
     ROWS({"action", "action", .use = BLOCK_ONE, .rows = nat_action_rows},
          {"description", "description"}, {"match", "match", .required = true},
          {"rule_number", "ruleNumber", AS_INT, .required = true})},
    {"source_subnetwork_ip_ranges_to_nat", "sourceSubnetworkIpRangesToNat", .required = true},
    {"source_subnetwork_ip_ranges_to_nat64", "sourceSubnetworkIpRangesToNat64"},
    {"subnetwork", "subnetworks", .use = BLOCK_MANY,
     ROWS({"name", "name", .links = "subnetworks", .required = true},
          {"secondary_ip_range_names", "secondaryIpRangeNames", .use = BLOCK_STRINGS},
          {"source_ip_ranges_to_nat", "sourceIpRangesToNat", .use = BLOCK_STRINGS,
           .required = true})},
    {"tcp_established_idle_timeout_sec", "tcpEstablishedIdleTimeoutSec", AS_INT,
     .fallback = "1200"},
    {"tcp_time_wait_timeout_sec", "tcpTimeWaitTimeoutSec", AS_INT, .fallback = "120"},
    {"tcp_transitory_idle_timeout_sec", "tcpTransitoryIdleTimeoutSec", AS_INT, .fallback = "30"},
    {"type", "type"},
    {"udp_idle_timeout_sec", "udpIdleTimeoutSec", AS_INT, .fallback = "30"},
    {0},
};

static const BlockRow traffic_rows[] = {
    {"ports", "ports", .use = BLOCK_STRINGS},
    {"protocol", "IPProtocol", .required = true, .lower = true},
    {0},
};

static const BlockRow firewall_rows[] = {
    NAME,
    READ("project"),
    TAGS,
    {"allow", "allowed", .use = BLOCK_MANY, .rows = traffic_rows},
    {"deny", "denied", .use = BLOCK_MANY, .rows = traffic_rows},
    {"description", "description"},
    {"destination_ranges", "destinationRanges", .use = BLOCK_STRINGS},
    {"direction", "direction"},
    {"disabled", "disabled", AS_BOOL},
    {"enable_logging", "logConfig", .use = BLOCK_READ},
    {"log_config", "logConfig", .use = BLOCK_ONE, ROWS({"metadata", "metadata", .required = true})},
    {"network", "network", .links = "networks", .required = true},
    {"priority", "priority", AS_INT, .fallback = "1000"},
    {"source_ranges", "sourceRanges", .use = BLOCK_STRINGS},
    {"source_service_accounts", "sourceServiceAccounts", .use = BLOCK_STRINGS},
    {"source_tags", "sourceTags", .use = BLOCK_STRINGS},
    {"target_service_accounts", "targetServiceAccounts", .use = BLOCK_STRINGS},
    {"target_tags", "targetTags", .use = BLOCK_STRINGS},
    {0},
};

/* `id` has a % for the project, one for the region if the kind is regional, and one for the name.
 */
static bool start(Plain *plain, Render *render, const Kind *kind, const BlockRow *rows,
                  const char *id)
{
    if (!block_start(plain, render, kind, rows))
        return false;
    bool regional = text_contains(id, "/regions/");
    Term *name = render_input(render, "name");
    if (kind == &nat_kind)
        name = term_format("%/nats/%", TERMS(name_last_part(render_input(render, "router")), name));
    block_locate(plain, regional);
    Term *path = term_format(id, regional ? TERMS(plain->project, plain->region, name)
                                          : TERMS(plain->project, name));
    draft_identify(plain->draft, path);
    if (kind != &nat_kind) {
        render_output(render, "id", path);
        render_output(render, "self_link",
                      term_format("https://www.googleapis.com/compute/v1/%", TERMS(path)));
    }
    block_put_rows(plain);
    return true;
}

void render_network(Render *render)
{
    Plain plain;
    if (start(&plain, render, &network_kind, network_rows, "projects/%/global/networks/%"))
        block_finish(&plain,
                     WORDS("gateway_ipv4", "gatewayIPv4", "network_id", "id", "numeric_id", "id"));
}

void render_subnetwork(Render *render)
{
    Plain plain;
    if (!start(&plain, render, &subnetwork_kind, subnetwork_rows,
               "projects/%/regions/%/subnetworks/%"))
        return;
    Term *logged = term_is_set(render_input(render, "log_config"));
    draft_put(plain.draft, "logConfig.enable", term_if_set(logged), AS_BOOL);

    Term *none = term_not(render_input(render, "secondary_ip_range"));
    Term *enforced = render_input(render, "send_secondary_ip_range_if_empty");
    if (term_holds(none) && term_holds(term_equals(enforced, "true")))
        draft_put(plain.draft, "secondaryIpRanges",
                  term_derive(value_tuple(render->arena, NULL, 0), TERMS(enforced)), AS_JSON);
    block_finish(&plain, WORDS("gateway_address", "gatewayAddress", "ipv6_cidr_range",
                               "ipv6CidrRange", "creation_timestamp", "creationTimestamp"));
}

void render_router(Render *render)
{
    Plain plain;
    if (start(&plain, render, &router_kind, router_rows, "projects/%/regions/%/routers/%"))
        block_finish(&plain, WORDS("creation_timestamp", "creationTimestamp"));
}

void render_nat(Render *render)
{
    Plain plain;
    if (start(&plain, render, &nat_kind, nat_rows, "projects/%/regions/%/routers/%"))
        block_finish(&plain, NULL);
}

/* To the API, a rule for incoming traffic that names no source is open to every address. */
static void require_source(const Plain *plain)
{
    Render *render = plain->draft.render;
    Term *ranges = render_input(render, "source_ranges");
    Term *safe = term_any(TERMS(term_equals(render_input(render, "direction"), "EGRESS"), ranges,
                                render_input(render, "source_tags"),
                                render_input(render, "source_service_accounts")));
    if (term_holds(term_not(safe)))
        draft_refuse(plain->draft, ranges,
                     "set in a rule for incoming traffic that has no other source; for every "
                     "address, write [\"0.0.0.0/0\"]");
}

void render_firewall(Render *render)
{
    Plain plain;
    if (!start(&plain, render, &firewall_kind, firewall_rows, "projects/%/global/firewalls/%"))
        return;
    Term *logged = term_any(TERMS(render_input(render, "log_config"),
                                  term_equals(render_input(render, "enable_logging"), "true")));
    draft_put(plain.draft, "logConfig.enable", logged, AS_BOOL);
    require_source(&plain);
    block_finish(&plain, WORDS("creation_timestamp", "creationTimestamp"));
}
