#include "emulator/gke/cluster.h"

#include "base/cidr.h"
#include "emulator/compute/compute.h"

enum { ASSUMED_PODS = 14, ASSUMED_SERVICES = 20 };

const char *ranges_subnetwork(Call *call, const Cluster *cluster, const char *reference)
{
    return compute_name(
        call, reference,
        call_format(call, "projects/%s/regions/%s/subnetworks", cluster->project, cluster->region));
}

static const char *find_range(Call *call, const Cluster *cluster, const char *subnetwork,
                              const char *range, int prefix)
{
    const char *name = subnetwork ? ranges_subnetwork(call, cluster, subnetwork)
                                  : tree_text_or(cluster->json, "networkConfig.subnetwork", "");
    json_t *found =
        subnetwork_find(call, name, json_text_at(cluster->json, "networkConfig.network"));
    const char *cidr = subnetwork_range(call, found, range, prefix);
    if (!cidr)
        call_refuse(call, "Secondary range \"%s\" does not exist in subnetwork \"%s\".", range,
                    name);
    return cidr;
}

const char *ranges_find(Call *call, const Cluster *cluster, const char *subnetwork,
                        const char *range)
{
    return find_range(call, cluster, subnetwork, range, ASSUMED_PODS);
}

static bool fill_network(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;
    const char *network =
        compute_name(call, tree_text_or(json, "network", "default"),
                     call_format(call, "projects/%s/global/networks", cluster->project));
    const char *id = text_last_part(network, '/');
    const char *subnetwork = ranges_subnetwork(call, cluster, tree_text_or(json, "subnetwork", id));

    if (!network_find(call, network))
        return call_refuse(call, "Network \"%s\" does not exist.", network);
    const json_t *found = subnetwork_find(call, subnetwork, network);
    if (!found || !text_ends(json_text_at(found, "network"), network) ||
        !text_equal(name_part(call->arena, subnetwork, "regions"), cluster->region))
        return call_refuse(call, "Network \"%s\" does not have a subnetwork \"%s\" in region %s.",
                           id, text_last_part(subnetwork, '/'), cluster->region);
    if (job_on(call->cloud, network) || job_on(call->cloud, subnetwork)) {
        call_fail(call, PROBLEM_NOT_READY, "The resource '%s' is not ready", subnetwork);
        return false;
    }
    json_put_text(json, "network", id);
    json_put_text(json, "subnetwork", text_last_part(subnetwork, '/'));
    json_put_text(json, "networkConfig.network", network);
    json_put_text(json, "networkConfig.subnetwork", subnetwork);
    return true;
}

/* Settles the range of Pods ("cluster") or of "services": named, given, or GKE's own choice. */
static bool fill_range(Call *call, const Cluster *cluster, const char *use, const char *chosen,
                       int prefix)
{
    json_t *policy = json_object_at(cluster->json, "ipAllocationPolicy");
    const char *named = json_text_at(policy, call_format(call, "%sSecondaryRangeName", use));
    const char *key = call_format(call, "%sIpv4Cidr", use);
    const char *block_key = call_format(call, "%sBlock", key);
    const char *cidr = tree_text_or(policy, block_key, json_text_at(cluster->json, key));
    Cidr parsed;

    if (!text_empty(named))
        cidr = find_range(call, cluster, NULL, named, prefix);
    else if (text_empty(cidr) || cidr[0] == '/')
        cidr = json_text_at(cloud_world(call->cloud, "assigned"), chosen);
    else if (!cidr_parse(cidr, &parsed))
        return call_refuse(call, "\"%s\" is not a valid CIDR range.", cidr);
    cidr = text_copy(call->arena, cidr);
    json_put_text(policy, key, cidr);
    json_put_text(policy, block_key, cidr);
    json_put_text(cluster->json, key, cidr);
    return cidr != NULL;
}

bool ranges_fill(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;
    if (!fill_network(call, cluster) ||
        !fill_range(call, cluster, "cluster", "pods_cidr", ASSUMED_PODS) ||
        !fill_range(call, cluster, "services", "services_cidr", ASSUMED_SERVICES))
        return false;
    if (json_true_at(json, "enableTpu"))
        json_put_text(
            json, "tpuIpv4CidrBlock",
            tree_text_or(cloud_world(call->cloud, "assigned"), "tpu_cidr", "10.200.0.0/20"));
    if (json_true_at(json, "ipAllocationPolicy.useRoutes"))
        return true;
    json_put_bool(json, "ipAllocationPolicy.useIpAliases", true);
    if (!json_at(json, "ipAllocationPolicy.clusterSecondaryRangeName")) {
        json_put_bool(json, "_madePodRange", true);
        json_put_text(json, "ipAllocationPolicy.clusterSecondaryRangeName",
                      call_format(call, "gke-%s-pods-%.8s", tree_text_or(json, "name", ""),
                                  tree_text_or(json, "id", "")));
    }
    return true;
}

void ranges_claim(Call *call, const Cluster *cluster, bool claim)
{
    const json_t *json = cluster->json;
    json_t *subnetwork = store_get(call->cloud, json_text_at(json, "networkConfig.subnetwork"));
    if (subnetwork && json_true_at(json, "_madePodRange"))
        subnetwork_set_range(call, subnetwork,
                             tree_text_or(json, "ipAllocationPolicy.clusterSecondaryRangeName", ""),
                             claim ? json_text_at(json, "clusterIpv4Cidr") : NULL);
}
