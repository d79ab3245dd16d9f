#include "emulator/gke/cluster.h"

#define DNS "controlPlaneEndpointsConfig.dnsEndpointConfig"
#define IP "controlPlaneEndpointsConfig.ipEndpointsConfig"

static const char private_nodes[] = "networkConfig.defaultEnablePrivateNodes";

/* Settings that have an old and a new place. */
static const struct {
    const char *old;
    const char *new;
} moved[] = {
    {"masterAuthorizedNetworksConfig", IP ".authorizedNetworksConfig"},
    {"privateClusterConfig.masterGlobalAccessConfig.enabled", IP ".globalAccess"},
    {"privateClusterConfig.privateEndpointSubnetwork", IP ".privateEndpointSubnetwork"},
    {"privateClusterConfig.enablePrivateNodes", private_nodes},
};

static bool says_something(const json_t *value)
{
    return value && (!json_is_object(value) || json_object_size(value) > 0);
}

static bool fill_endpoint_subnetwork(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;
    const char *given = json_text_at(json, IP ".privateEndpointSubnetwork");
    bool has_range = json_at(json, "privateClusterConfig.masterIpv4CidrBlock") != NULL;

    if (given && has_range)
        return call_refuse(call,
                           "When masterIpv4Cidr is set, privateEndpointSubnetwork must be unset.");
    if (given) {
        given = ranges_subnetwork(call, cluster, given);
        json_put_text(json, "privateClusterConfig.privateEndpointSubnetwork", given);
    } else if (has_range) {
        given = call_format(call, "projects/%s/regions/%s/subnetworks/gke-%s-%.8s-pe-subnet",
                            cluster->project, cluster->region, json_text_at(json, "name"),
                            json_text_at(json, "id"));
    }
    json_put_text(json, IP ".privateEndpointSubnetwork", given);
    return true;
}

bool endpoints_fill(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;

    for (size_t i = 0; i < COUNT_OF(moved); i++) {
        const json_t *old = json_at(json, moved[i].old);
        const json_t *new = json_at(json, moved[i].new);
        if (says_something(old) && says_something(new) && !json_equal(old, new))
            return call_refuse(call, "Cannot specify both %s and %s.", moved[i].old, moved[i].new);
        if (says_something(old))
            tree_set(json, moved[i].new, old);
    }
    if (json_true_at(json, "privateClusterConfig.enablePrivateEndpoint")) {
        if (json_true_at(json, IP ".enablePublicEndpoint"))
            return call_refuse(call,
                               "Cannot specify both privateClusterConfig.enablePrivateEndpoint"
                               " and " IP ".enablePublicEndpoint.");
        json_put_bool(json, IP ".enablePublicEndpoint", false);
    }
    if (json_is_false(json_at(json, IP ".enabled")) && !json_at(json, private_nodes))
        json_put_bool(json, private_nodes, true);

    json_t *networks = json_object_at(json, IP ".authorizedNetworksConfig");
    bool is_private = json_true_at(json, private_nodes);
    const char *implied =
        is_private ? "privateEndpointEnforcementEnabled" : "gcpPublicCidrsAccessEnabled";
    if (json_object_size(networks) == 0 &&
        !json_is_false(json_at(json, IP ".enablePublicEndpoint")))
        json_put_bool(networks, implied, true);
    return fill_endpoint_subnetwork(call, cluster);
}

static void put_if_true(json_t *json, const char *path, bool truth)
{
    json_put(json, path, truth ? json_true() : NULL);
}

static void mirror(const Cluster *cluster, const json_t *ip)
{
    json_t *old = json_object_at(cluster->json, "privateClusterConfig");
    bool global = json_true_at(ip, "globalAccess");

    tree_set(cluster->json, "masterAuthorizedNetworksConfig",
             json_at(ip, "authorizedNetworksConfig"));
    tree_set(old, "privateEndpoint", json_at(ip, "privateEndpoint"));
    put_if_true(old, "enablePrivateNodes", json_true_at(cluster->json, private_nodes));
    put_if_true(old, "enablePrivateEndpoint", json_is_false(json_at(ip, "enablePublicEndpoint")));
    json_remove(old, "masterGlobalAccessConfig");
    put_if_true(old, "masterGlobalAccessConfig.enabled", global);
}

void endpoints_settle(Call *call, const Cluster *cluster)
{
    const json_t *assigned = cloud_world(call->cloud, "assigned");
    json_t *json = cluster->json;
    json_t *ip = json_object_at(json, IP);

    tree_default(
        json, DNS ".endpoint",
        tree_text_or(assigned, "dns_endpoint",
                     call_format(call, "gke-%.36s-%s.gke.invalid", tree_text_or(json, "id", ""),
                                 project_number(call, cluster->project))));
    /* Google goes on reporting this after the endpoint is switched off. */
    tree_set(json, "privateClusterConfig.publicEndpoint", json_at(assigned, "public_endpoint"));
    if (json_is_false(json_at(ip, "enabled"))) {
        json_object_clear(ip);
        json_put_bool(ip, "enabled", false);
        tree_set(json, "endpoint", json_at(json, DNS ".endpoint"));
    } else {
        bool public = !json_is_false(json_at(ip, "enablePublicEndpoint"));
        json_put_bool(ip, "enablePublicEndpoint", public);
        json_object_at(ip, "authorizedNetworksConfig");
        put_if_true(ip, "globalAccess", json_true_at(ip, "globalAccess"));
        tree_set(ip, "privateEndpoint", json_at(assigned, "private_endpoint"));
        tree_set(ip, "publicEndpoint", public ? json_at(assigned, "public_endpoint") : NULL);
        tree_set(json, "endpoint", json_at(ip, public ? "publicEndpoint" : "privateEndpoint"));
    }
    mirror(cluster, ip);
}

/* Members of the two endpoints merge; so do the flags among the authorized networks' settings. */
bool endpoints_update(Call *call, const Cluster *cluster, const json_t *desired)
{
    json_t *json = cluster->json;
    json_t *patch = json_clone(call->arena, desired);
    const char *subnetwork = json_text_at(patch, "ipEndpointsConfig.privateEndpointSubnetwork");

    if (subnetwork && !text_equal(ranges_subnetwork(call, cluster, subnetwork),
                                  json_text_at(json, IP ".privateEndpointSubnetwork")))
        return call_refuse(call, "The private endpoint's subnetwork cannot be changed.");
    json_remove(patch, "ipEndpointsConfig.privateEndpointSubnetwork");
    if (json_at(patch, "ipEndpointsConfig.authorizedNetworksConfig")) {
        json_remove(json, IP ".authorizedNetworksConfig.enabled");
        json_remove(json, IP ".authorizedNetworksConfig.cidrBlocks");
    }
    tree_patch(json_object_at(json, "controlPlaneEndpointsConfig"), patch);
    return true;
}
