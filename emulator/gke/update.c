#include "emulator/gke/transitions.h"

#define IP "controlPlaneEndpointsConfig.ipEndpointsConfig"
#define POD_RANGES "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames"
#define NODE_DEFAULTS "nodePoolDefaults.nodeConfigDefaults"

/* One request at work. */
typedef struct Edit {
    Call *call;
    Cluster cluster;
    Job job;
    const json_t *update;
    const json_t *before;
} Edit;

typedef struct Update Update;
typedef bool Apply(Edit *edit, const Update *row, const json_t *value);

struct Update {
    const char *field;
    const char *path;
    Apply *apply;      /* NULL replaces the value at `path` */
    const char *inner; /* the part of the value that goes there */
    const char *group; /* fields of one group may share a request */
};

static bool replace(Edit *edit, const Update *row, const json_t *value)
{
    tree_set(edit->cluster.json, row->path, json_at(value, row->inner ? row->inner : ""));
    return true;
}

/* Replaces the members that were sent, and keeps the others. */
static bool merge(Edit *edit, const Update *row, const json_t *value)
{
    json_object_update(json_object_at(edit->cluster.json, row->path),
                       json_clone(edit->call->arena, value));
    return true;
}

static bool components(Edit *edit, const Update *row, const json_t *value)
{
    merge(edit, row, value);
    cluster_settle_services(edit->call, &edit->cluster, false);
    return true;
}

static bool services(Edit *edit, const Update *row, const json_t *value)
{
    if (!json_at(edit->update, "desiredLoggingService") ||
        !json_at(edit->update, "desiredMonitoringService"))
        return call_refuse(edit->call, "Request would implicitly change the logging or monitoring "
                                       "service. Please specify both services explicitly.");
    replace(edit, row, value);
    cluster_settle_services(edit->call, &edit->cluster, true);
    return true;
}

static bool endpoints(Edit *edit, const Update *row, const json_t *value)
{
    json_t *desired = json_new_object(edit->call->arena);
    bool inverse = text_equal(row->field, "desiredEnablePrivateEndpoint");

    value = json_at(value, row->inner ? row->inner : "");
    tree_set(desired, row->path,
             inverse ? json_boolean(json_is_false(value))
             : value ? value
                     : json_false());
    return endpoints_update(edit->call, &edit->cluster,
                            json_at(desired, "controlPlaneEndpointsConfig"));
}

static bool master_version(Edit *edit, const Update *row, const json_t *value)
{
    (void)row;
    edit->job.type = "UPGRADE_MASTER";
    edit->job.seconds = 480;
    return version_upgrade(edit->call, &edit->cluster, json_string_value(value));
}

/* Every pool moves with the cluster. */
static bool locations(Edit *edit, const Update *row, const json_t *value)
{
    json_t *pools = pools_of(edit->call, edit->cluster.name);
    const char *id;
    json_t *pool;

    json_object_foreach(pools, id, pool) {
        json_t *moved = json_clone(edit->call->arena, pool);
        tree_set(moved, "locations", value);
        if (!pool_change(edit->call, &edit->cluster, moved, -1, &edit->job))
            return false;
    }
    return replace(edit, row, value);
}

static bool add_names(Edit *edit, const Update *row, const json_t *value)
{
    Strings names = json_strings_at(edit->call->arena, value, row->inner);
    VEC_EACH(name, &names) {
        json_t *list = json_array_at(edit->cluster.json, row->path);
        if (!tree_lists(list, *name))
            json_array_append_new(list, json_string(*name));
    }
    return true;
}

static bool add_pod_ranges(Edit *edit, const Update *row, const json_t *value)
{
    Strings names = json_strings_at(edit->call->arena, value, row->inner);
    VEC_EACH(name, &names)
        if (!ranges_find(edit->call, &edit->cluster, NULL, *name))
            return false;
    return add_names(edit, row, value);
}

static bool remove_pod_ranges(Edit *edit, const Update *row, const json_t *value)
{
    json_t *list = json_at(edit->cluster.json, row->path);
    Strings names = json_strings_at(edit->call->arena, value, row->inner);
    VEC_EACH(name, &names)
        if (!tree_unlist(list, *name))
            return call_refuse(edit->call,
                               "Pod range \"%s\" is not one of the cluster's additional ranges.",
                               *name);
    if (json_array_size(list) == 0)
        json_remove(edit->cluster.json, "ipAllocationPolicy.additionalPodRangesConfig");
    return true;
}

static bool subnetworks(Edit *edit, const Update *row, const json_t *value)
{
    json_t *added;
    size_t i;

    replace(edit, row, value);
    json_array_foreach(json_at(edit->cluster.json, row->path), i, added) {
        const char *name =
            ranges_subnetwork(edit->call, &edit->cluster, tree_text_or(added, "subnetwork", ""));
        Strings ranges = json_strings_at(edit->call->arena, added, "podIpv4RangeNames");
        VEC_EACH(range, &ranges)
            if (!ranges_find(edit->call, &edit->cluster, name, *range))
                return false;
        json_put_text(added, "subnetwork", name);
    }
    return true;
}

static bool fleet(Edit *edit, const Update *row, const json_t *value)
{
    const char *now = json_text_at(edit->cluster.json, "fleet.project");
    if (now && !text_equal(tree_text_or(value, "project", now), now))
        return call_refuse(edit->call, "The cluster must leave its fleet before it joins another.");
    return replace(edit, row, value);
}

static const Update updates[] = {
    {"additionalPodRangesConfig", POD_RANGES, add_pod_ranges, "podRangeNames", "ranges"},
    {"desiredAdditionalIpRangesConfig", "ipAllocationPolicy.additionalIpRangesConfigs", subnetworks,
     "additionalIpRangesConfigs"},
    {"desiredAddonsConfig", "addonsConfig", merge},
    {"desiredAnonymousAuthenticationConfig", "anonymousAuthenticationConfig"},
    {"desiredAuthenticatorGroupsConfig", "authenticatorGroupsConfig"},
    {"desiredAutoIpamConfig", "ipAllocationPolicy.autoIpamConfig"},
    {"desiredAutopilotWorkloadPolicyConfig", "autopilot.workloadPolicyConfig"},
    {"desiredBinaryAuthorization", "binaryAuthorization"},
    {"desiredClusterAutoscaling", "autoscaling"},
    {"desiredClusterTelemetry", "clusterTelemetry"},
    {"desiredCompliancePostureConfig", "compliancePostureConfig"},
    {"desiredContainerdConfig", NODE_DEFAULTS ".containerdConfig"},
    {"desiredControlPlaneEndpointsConfig", "controlPlaneEndpointsConfig", endpoints},
    {"desiredCostManagementConfig", "costManagementConfig"},
    {"desiredDatabaseEncryption", "databaseEncryption"},
    {"desiredDatapathProvider", "networkConfig.datapathProvider"},
    {"desiredDefaultEnablePrivateNodes", "networkConfig.defaultEnablePrivateNodes"},
    {"desiredDefaultSnatStatus", "networkConfig.defaultSnatStatus"},
    {"desiredDisableL4LbFirewallReconciliation", "networkConfig.disableL4LbFirewallReconciliation"},
    {"desiredDnsConfig", "networkConfig.dnsConfig"},
    {"desiredEnableCiliumClusterwideNetworkPolicy",
     "networkConfig.enableCiliumClusterwideNetworkPolicy"},
    {"desiredEnableFqdnNetworkPolicy", "networkConfig.enableFqdnNetworkPolicy"},
    {"desiredEnableMultiNetworking", "networkConfig.enableMultiNetworking"},
    {"desiredEnablePrivateEndpoint", IP ".enablePublicEndpoint", endpoints},
    {"desiredEnterpriseConfig", "enterpriseConfig.desiredTier", NULL, "desiredTier"},
    {"desiredFleet", "fleet", fleet},
    {"desiredGatewayApiConfig", "networkConfig.gatewayApiConfig"},
    {"desiredGcfsConfig", NODE_DEFAULTS ".gcfsConfig"},
    {"desiredIdentityServiceConfig", "identityServiceConfig"},
    {"desiredInTransitEncryptionConfig", "networkConfig.inTransitEncryptionConfig"},
    {"desiredIntraNodeVisibilityConfig", "networkConfig.enableIntraNodeVisibility", NULL,
     "enabled"},
    {"desiredK8sBetaApis", "enableK8sBetaApis.enabledApis", add_names, "enabledApis"},
    {"desiredL4ilbSubsettingConfig", "networkConfig.enableL4ilbSubsetting", NULL, "enabled"},
    {"desiredLocations", "locations", locations},
    {"desiredLoggingConfig", "loggingConfig", components, NULL, "components"},
    {"desiredLoggingService", "loggingService", services, NULL, "services"},
    {"desiredManagedOpentelemetryConfig", "managedOpentelemetryConfig"},
    {"desiredMasterAuthorizedNetworksConfig", IP ".authorizedNetworksConfig", endpoints},
    {"desiredMasterVersion", NULL, master_version},
    {"desiredMeshCertificates", "meshCertificates"},
    {"desiredMonitoringConfig", "monitoringConfig", components, NULL, "components"},
    {"desiredMonitoringService", "monitoringService", services, NULL, "services"},
    {"desiredNetworkPerformanceConfig", "networkConfig.networkPerformanceConfig"},
    {"desiredNetworkTierConfig", "ipAllocationPolicy.networkTierConfig"},
    {"desiredNodeKubeletConfig", NODE_DEFAULTS ".nodeKubeletConfig", merge},
    {"desiredNodePoolAutoConfigKubeletConfig", "nodePoolAutoConfig.nodeKubeletConfig", merge},
    {"desiredNodePoolAutoConfigLinuxNodeConfig", "nodePoolAutoConfig.linuxNodeConfig"},
    {"desiredNodePoolAutoConfigNetworkTags", "nodePoolAutoConfig.networkTags"},
    {"desiredNodePoolAutoConfigResourceManagerTags", "nodePoolAutoConfig.resourceManagerTags"},
    {"desiredNodePoolLoggingConfig", NODE_DEFAULTS ".loggingConfig"},
    {"desiredNotificationConfig", "notificationConfig"},
    {"desiredPodAutoscaling", "podAutoscaling"},
    {"desiredPodSecurityPolicyConfig", "podSecurityPolicyConfig"},
    {"desiredPrivateClusterConfig", IP ".globalAccess", endpoints,
     "masterGlobalAccessConfig.enabled"},
    {"desiredPrivateIpv6GoogleAccess", "networkConfig.privateIpv6GoogleAccess"},
    {"desiredProtectConfig", "protectConfig", merge},
    {"desiredRbacBindingConfig", "rbacBindingConfig", merge},
    {"desiredReleaseChannel", "releaseChannel"},
    {"desiredResourceUsageExportConfig", "resourceUsageExportConfig"},
    {"desiredSecretManagerConfig", "secretManagerConfig"},
    {"desiredSecretSyncConfig", "secretSyncConfig"},
    {"desiredSecurityPostureConfig", "securityPostureConfig", merge},
    {"desiredServiceExternalIpsConfig", "networkConfig.serviceExternalIpsConfig"},
    {"desiredShieldedNodes", "shieldedNodes"},
    {"desiredStackType", "ipAllocationPolicy.stackType"},
    {"desiredUserManagedKeysConfig", "userManagedKeysConfig"},
    {"desiredVerticalPodAutoscaling", "verticalPodAutoscaling"},
    {"desiredWorkloadAltsConfig", "workloadAltsConfig"},
    {"desiredWorkloadCertificates", "workloadCertificates"},
    {"desiredWorkloadIdentityConfig", "workloadIdentityConfig"},
    {"gkeAutoUpgradeConfig", "gkeAutoUpgradeConfig"},
    {"removedAdditionalPodRangesConfig", POD_RANGES, remove_pod_ranges, "podRangeNames", "ranges"},
    /* pool_update.c carries these out. */
    {"desiredImageType", .group = "nodes"},
    {"desiredNodePoolAutoscaling", .group = "autoscaling"},
    {"desiredNodeVersion", .group = "nodes"},
};

static const Update *row_of(const char *field)
{
    for (size_t i = 0; i < COUNT_OF(updates); i++)
        if (text_equal(updates[i].field, field))
            return &updates[i];
    return NULL;
}

/* The first row of the one change that the request makes; else NULL, with an error. */
static const Update *only_change(Call *call, json_t *update)
{
    const Update *first = NULL;
    const char *field;
    json_t *value;

    json_object_foreach(update, field, value) {
        const Update *row = row_of(field);
        if (text_in(field, WORDS("etag", "desiredNodePoolId")))
            continue;
        if (!row || (first && (!row->group || !text_equal(row->group, first->group)))) {
            call_refuse(call,
                        row ? "Only one update can be applied to a cluster with each request, "
                              "and %s is a second."
                            : "The emulator does not carry out %s.",
                        field);
            return NULL;
        }
        first = first ? first : row;
    }
    if (!first)
        call_refuse(call, "Must specify a field to update.");
    return first;
}

static bool begin(Edit *edit, Call *call)
{
    edit->call = call;
    if (!cluster_open(call, &edit->cluster))
        return false;
    edit->before = json_clone(call->arena, edit->cluster.json);
    edit->job = job_new(call, JOB_GKE, "UPDATE_CLUSTER", edit->cluster.name, 120);
    return true;
}

static json_t *commit(Edit *edit)
{
    cluster_settle(edit->call, &edit->cluster);
    if (!cluster_check(edit->call, &edit->cluster) ||
        !cluster_may_become(edit->call, &edit->cluster, edit->before))
        return NULL;
    json_object_set(edit->job.done, edit->cluster.name, edit->cluster.json);
    return gke_operation_start(edit->call, &edit->job, NULL);
}

json_t *cluster_update(Call *call)
{
    json_t *update = json_at(call->body, "update");
    const char *etag = json_text_at(update, "etag");
    Edit edit = {.update = update};
    const Update *first = begin(&edit, call) ? only_change(call, update) : NULL;

    if (!first)
        return NULL;
    if (etag && !text_equal(etag, json_text_at(edit.cluster.json, "etag")))
        return call_fail(call, PROBLEM_ABORTED, "The etag does not match the cluster's.");
    if (!first->path && !first->apply)
        return pool_update_through_cluster(call, &edit.cluster, update);
    if (!operation_may_start(call, &edit.cluster, edit.cluster.name))
        return NULL;
    for (const Update *row = updates; row < updates + COUNT_OF(updates); row++) {
        const json_t *value = json_object_get(update, row->field);
        if (value && !(row->apply ? row->apply : replace)(&edit, row, value))
            return NULL;
    }
    return commit(&edit);
}

/* The methods that set one thing each. */
static const struct {
    const char *verb;
    const char *field;
    const char *path;
    const char *token; /* which must be current, at the same path in request and cluster */
} setters[] = {
    {"setLegacyAbac", "enabled", "legacyAbac.enabled"},
    {"setMaintenancePolicy", "maintenancePolicy", "maintenancePolicy",
     "maintenancePolicy.resourceVersion"},
    {"setNetworkPolicy", "networkPolicy", "networkPolicy"},
    {"setResourceLabels", "resourceLabels", "resourceLabels", "labelFingerprint"},
};

json_t *cluster_set(Call *call)
{
    Edit edit = {0};
    size_t i = 0;

    if (!begin(&edit, call) || !operation_may_start(call, &edit.cluster, edit.cluster.name))
        return NULL;
    while (i + 1 < COUNT_OF(setters) && !text_equal(setters[i].verb, call->verb))
        i++;
    const char *token = setters[i].token;
    const char *sent = token ? json_text_at(call->body, token) : NULL;
    bool optional = !sent && !text_equal(token, "labelFingerprint");
    if (!optional && !text_equal(sent, json_text_at(edit.cluster.json, token)))
        return call_fail(call, PROBLEM_PRECONDITION, "The %s does not match the cluster's.", token);
    tree_set(edit.cluster.json, setters[i].path, json_at(call->body, setters[i].field));
    edit.job.seconds = 10;
    return commit(&edit);
}
