#include "emulator/kubernetes/gate.h"

#include <string.h>

#include "emulator/core/job.h"

static const char *newest_cluster(Call *call)
{
    json_t *clusters = store_search(call->arena, call->cloud, "projects/-/locations/-/clusters");
    const char *newest = NULL;
    const char *name;
    json_t *cluster;

    json_object_foreach(clusters, name, cluster)
        if (json_int_at(cluster, "_number") >=
            json_int_at(store_get(call->cloud, newest), "_number"))
            newest = name;
    return newest;
}

static bool answers_at(const Call *call, const json_t *ip, const char *host)
{
    if (text_equal(host, json_text_at(ip, "privateEndpoint")))
        return !json_is_false(cloud_world(call->cloud, "private_endpoint_reachable"));
    return json_true_at(ip, "enablePublicEndpoint");
}

const char *gate_enter(Call *call)
{
    const char *name = call_header(call, "gkeform-cluster");
    const char *host = tree_text_or(call->headers, "host", "");

    name = name ? name : newest_cluster(call);
    host = text_copy_n(call->arena, host, strcspn(host, ":"));
    const json_t *endpoints = json_at(store_get(call->cloud, name), "controlPlaneEndpointsConfig");
    bool by_name = text_equal(host, json_text_at(endpoints, "dnsEndpointConfig.endpoint"));

    if (by_name && !json_true_at(endpoints, "dnsEndpointConfig.allowExternalTraffic")) {
        call_fail(call, PROBLEM_DENIED,
                  "The cluster's DNS endpoint does not allow external traffic.");
        return NULL;
    }
    call->hang_up = !endpoints ||
                    text_equal(json_text_at(job_on(call->cloud, name), "type"), "CREATE_CLUSTER") ||
                    (!by_name && !answers_at(call, json_at(endpoints, "ipEndpointsConfig"), host));
    if (call->hang_up)
        call->status = 0;
    return call->hang_up ? NULL : name;
}
