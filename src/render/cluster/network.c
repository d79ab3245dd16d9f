/* Where the cluster is, and how its control plane is reached. */
#include "render/cluster/cluster.h"

static Term *drop_if_empty(Term *zone, void *unused)
{
    (void)unused;
    return term_if_set(zone);
}

static void put_zones(Cluster *cluster, Draft draft)
{
    Term *given = cluster_input(cluster, "zones");
    Term *zones = term_distinct(term_map(given, drop_if_empty, NULL));
    Term *none = term_derive(value_null(cluster->arena, &type_any), TERMS(given));
    bool only_its_own =
        term_count(zones) == 1 && term_holds(term_not(cluster_input(cluster, "regional")));

    if (term_holds(term_not(zones))) /* GKE picks three, and a running cluster keeps its own */
        draft_put(draft, "locations", cluster_create_only(none), AS_JSON);
    else if (!only_its_own)
        draft_put(draft, "locations", zones, AS_JSON);
    else /* stated only to take back zones that were listed before */
        draft_put_initial(draft, "locations", none,
                          cluster_live(cluster).state == READ_PRESENT ? zones : none, AS_JSON);
}

static Term *with_subnetwork_path(Term *entry, void *cluster)
{
    Term *subnetwork = cluster_subnetwork(cluster, term_member(entry, "subnetwork"));
    Term *ranges = term_member(entry, "pod_ipv4_range_names");
    return term_merge(
        TERMS(term_entry("subnetwork", subnetwork), term_entry("podIpv4RangeNames", ranges)));
}

static void put_addresses(Cluster *cluster, Draft draft)
{
    Term *subnetwork = cluster_input(cluster, "subnetwork");
    Term *path = term_format("projects/%/regions/%/subnetworks/%",
                             TERMS(cluster->network_project, cluster->region, subnetwork));
    Term *more = term_map(cluster_input(cluster, "additional_ip_ranges_config"),
                          with_subnetwork_path, cluster);

    draft_put(draft, "network", cluster->network, AS_TEXT);
    draft_put(draft, "subnetwork", term_derive(path->value, TERMS(subnetwork, path)), AS_TEXT);
    draft_put(draft, "ipAllocationPolicy.useIpAliases",
              cluster_create_only(term_bool(cluster->arena, true)), AS_BOOL);
    draft_put(draft, "ipAllocationPolicy.additionalIpRangesConfigs", term_if_set(more), AS_JSON);
}

static void put_authorized_networks(Cluster *cluster, Draft endpoints)
{
    Arena *arena = cluster->arena;
    Term *networks = cluster_input(cluster, "master_authorized_networks");
    Term *google = cluster_input(cluster, "gcp_public_cidrs_access_enabled");
    Term *on = term_any(
        TERMS(networks, term_not_null(google), cluster_input(cluster, "enable_private_endpoint")));

    Draft config = draft_within(endpoints, "authorizedNetworksConfig");
    draft_put_initial(config, "enabled", term_if_set(on), term_bool(arena, false), AS_BOOL);
    config = draft_when(config, on, NULL);
    draft_put(config, "cidrBlocks", networks, AS_CAMEL);
    draft_put(config, "gcpPublicCidrsAccessEnabled", google, AS_BOOL);
}

static void put_endpoints(Cluster *cluster, Draft draft)
{
    static const char *const public_nodes = "enable_private_nodes is false";
    Arena *arena = cluster->arena;
    Term *private_nodes = cluster_input(cluster, "enable_private_nodes");
    Term *private_only = cluster_input(cluster, "enable_private_endpoint");
    Term *enabled = cluster_input(cluster, "ip_endpoints_enabled");
    Draft addressed =
        draft_when(draft, term_not(term_equals(enabled, "false")),
                   "ip_endpoints_enabled is false, so the control plane has no IP address");

    draft_put_initial(draft, "controlPlaneEndpointsConfig.ipEndpointsConfig.enabled", enabled,
                      term_bool(arena, true), AS_BOOL);
    draft_put_rows(draft_when(addressed, private_nodes, public_nodes), &cluster_inputs,
                   GROUP_PRIVATE_ENDPOINT, cluster->render->inputs);

    Draft endpoints = draft_within(addressed, "controlPlaneEndpointsConfig.ipEndpointsConfig");
    draft_put_initial(endpoints, "enablePublicEndpoint",
                      term_choose(private_nodes, private_only, term_text(arena, NULL)),
                      term_bool(arena, false), AS_NEGATED);
    put_authorized_networks(cluster, endpoints);
    if (term_holds(private_only) && term_holds(term_not(private_nodes)))
        term_overrule(private_only, private_nodes,
                      "enable_private_nodes is false, so the public endpoint stays on");
    else if (term_holds(private_only))
        term_use(private_only); /* a control plane with no address is private all the more */

    Term *range = cluster_input(cluster, "master_ipv4_cidr_block");
    Term *subnetwork = cluster_input(cluster, "private_endpoint_subnetwork");
    Draft ranged = draft_when(draft_when(draft, private_nodes, public_nodes),
                              term_not(term_not_null(subnetwork)),
                              "private_endpoint_subnetwork takes its place");
    draft_put(ranged, "privateClusterConfig.masterIpv4CidrBlock", range, AS_TEXT);
    draft_put(draft_when(ranged, range, NULL), "privateClusterConfig.enablePrivateNodes",
              cluster_create_only(private_nodes), AS_BOOL);
}

static void put_dns(Cluster *cluster, Draft draft)
{
    Term *untouched = term_all(
        TERMS(term_equals(cluster_input(cluster, "cluster_dns_provider"), "PROVIDER_UNSPECIFIED"),
              term_equals(cluster_input(cluster, "cluster_dns_scope"), "DNS_SCOPE_UNSPECIFIED"),
              term_equals(cluster_input(cluster, "cluster_dns_domain"), "")));
    draft_put_rows(draft_when(draft, term_not(untouched), "cluster_dns_provider is not set"),
                   &cluster_inputs, GROUP_CLUSTER_DNS, cluster->render->inputs);
}

void cluster_render_network(Cluster *cluster, Draft draft)
{
    put_zones(cluster, draft);
    put_addresses(cluster, draft);
    put_endpoints(cluster, draft);
    put_dns(cluster, draft);
    draft_put(draft, "addonsConfig.networkPolicyConfig.disabled",
              cluster_input(cluster, "network_policy"), AS_NEGATED);
}
