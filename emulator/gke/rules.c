#include "emulator/gke/cluster.h"

#include <string.h>

#include "base/cidr.h"
#include "emulator/identity/identity.h"

#define IP "controlPlaneEndpointsConfig.ipEndpointsConfig"

enum { MOST_AUTHORIZED_NETWORKS = 100 };

static bool check_zones(Call *call, const Cluster *cluster, const json_t *holder)
{
    Strings zones = json_strings_at(call->arena, holder, "locations");
    VEC_EACH(zone, &zones)
        if (!zone_exists(call, *zone) || !text_equal(region_of(call, *zone), cluster->region))
            return call_refuse(call,
                               "Specified location \"%s\" is not a valid zone in the cluster's "
                               "region \"%s\".",
                               *zone, cluster->region);
    return true;
}

static bool check_endpoints(Call *call, const json_t *json)
{
    const json_t *networks = json_at(json, IP ".authorizedNetworksConfig");
    const json_t *blocks = json_at(networks, "cidrBlocks");
    const char *master = json_text_at(json, "privateClusterConfig.masterIpv4CidrBlock");
    bool is_private = json_is_false(json_at(json, IP ".enablePublicEndpoint"));
    Cidr cidr;

    if (is_private && !json_true_at(networks, "enabled"))
        return call_refuse(
            call, "Master authorized networks must be enabled if private endpoint is enabled.");
    if (is_private && json_true_at(networks, "gcpPublicCidrsAccessEnabled"))
        return call_refuse(call,
                           "'master_authorized_networks_config.gcp_public_cidrs_access_enabled' "
                           "cannot be enabled if private endpoint is enabled.");
    if (json_array_size(blocks) > MOST_AUTHORIZED_NETWORKS)
        return call_refuse(call, "There can be at most 100 master authorized networks.");
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const char *block = tree_text_or(json_array_get(blocks, i), "cidrBlock", "");
        if (!cidr_parse(block, &cidr) && !strchr(block, ':'))
            return call_refuse(
                call, "Invalid master authorized networks: \"%s\" is not a valid CIDR range.",
                block);
    }
    if (master && (!cidr_parse(master, &cidr) || cidr.prefix != 28))
        return call_refuse(call, "The master range \"%s\" must be a /28.", master);
    return true;
}

bool cluster_check(Call *call, const Cluster *cluster)
{
    const json_t *json = cluster->json;
    bool network_policy = json_true_at(json, "networkPolicy.enabled");

    if (network_policy &&
        text_equal(json_text_at(json, "networkConfig.datapathProvider"), "ADVANCED_DATAPATH"))
        return call_refuse(call, "Enabling NetworkPolicy for clusters with "
                                 "DatapathProvider=ADVANCED_DATAPATH is not allowed.");
    if (network_policy && json_true_at(json, "addonsConfig.networkPolicyConfig.disabled"))
        return call_refuse(call,
                           "The network policy addon must be enabled before updating the nodes.");
    if (json_at(json, "maintenancePolicy.window.dailyMaintenanceWindow") &&
        json_at(json, "maintenancePolicy.window.recurringWindow"))
        return call_refuse(call, "Invalid value at 'maintenancePolicy.window' (oneof), oneof field "
                                 "'policy' is already set.");
    return check_zones(call, cluster, json) && check_endpoints(call, json);
}

static bool check_autoscaling(Call *call, const json_t *autoscaling)
{
    int64_t least = json_int_at(autoscaling, "minNodeCount");
    int64_t most = json_int_at(autoscaling, "maxNodeCount");
    int64_t total_least = json_int_at(autoscaling, "totalMinNodeCount");
    int64_t total_most = json_int_at(autoscaling, "totalMaxNodeCount");

    if (!json_true_at(autoscaling, "enabled"))
        return true;
    if (most && total_most)
        return call_refuse(call,
                           "Node_pool_autoscaling.max_node_count and total_max_node_count are "
                           "mutually exclusive.");
    if (least < 0 || total_least < 0 || (total_most ? total_least > total_most : least > most))
        return call_refuse(call, "Node_pool_autoscaling's maximum must be at least its minimum, "
                                 "which must not be negative.");
    return true;
}

static bool check_keys(Call *call, const json_t *config)
{
    const char *key;
    json_t *value;

    json_object_foreach(json_at(config, "labels"), key, value)
        if (text_starts(key, "node-role.kubernetes.io/"))
            return call_refuse(call, "Applying kubernetes label is not allowed: %s.", key);
    json_object_foreach(json_at(config, "metadata"), key, value)
        if (text_in(key, WORDS("cluster-location", "cluster-name", "cluster-uid", "configure-sh",
                               "enable-os-login", "instance-template", "kube-env", "startup-script",
                               "user-data")))
            return call_refuse(call, "Node_config.metadata key \"%s\" is reserved.", key);
    return true;
}

bool pool_check(Call *call, const Cluster *cluster, const json_t *pool)
{
    const char *account = tree_text_or(pool, "config.serviceAccount", "");

    if (json_int_at(pool, "initialNodeCount") < 0)
        return call_refuse(call, "The node count must not be negative.");
    if (text_equal(json_text_at(pool, "config.workloadMetadataConfig.mode"), "GKE_METADATA") &&
        !json_at(cluster->json, "workloadIdentityConfig.workloadPool"))
        return call_refuse(call,
                           "Workload Identity must be enabled on the cluster to use GKE_METADATA.");
    if (text_equal(call->method, "POST") && !*call->verb && !account_usable(call, account))
        return call_refuse(call, "Service account \"%s\" does not exist.", account);
    return check_zones(call, cluster, pool) &&
           check_autoscaling(call, json_at(pool, "autoscaling")) &&
           check_keys(call, json_at(pool, "config"));
}
