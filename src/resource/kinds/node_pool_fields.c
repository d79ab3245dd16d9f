/*
 * How each field of a node pool changes. Requests are sent in the order of the rows.
 *
 * A field that `nodePools.update` offers but that Google is not known to accept, such as
 * `accelerators`, replaces the pool.
 */
#include <string.h>

#include "resource/kinds/gke.h"
#include "resource/kinds/gke_directions.h"
#include "resource/same.h"

#define IN_PLACE IMPACT_IN_PLACE
#define ROLLS IMPACT_ROLLS_NODES
#define REPLACES IMPACT_REPLACES
#define QUOTED(text) "\"" text "\""
#define SCOPE(name) QUOTED("https://www.googleapis.com/auth/" name)

#define AUTOSCALING "desiredNodePoolAutoscaling", "autoscaling"
#define KUBELET "kubeletConfig", "config.kubeletConfig"
#define LINUX "linuxNodeConfig", "config.linuxNodeConfig"
#define SHIELDED NULL, "config.shieldedInstanceConfig"
#define UPGRADES "upgradeSettings", "upgradeSettings"

/* Labels and taints in the domains of Google, Kubernetes and NVIDIA. */
static bool reserved_domain(const char *key)
{
    const char *slash = strchr(key, '/');
    for (const char *const *domain =
             WORDS("gke.io/", "google.com/", "kubernetes.io/", "nvidia.com/");
         slash && *domain; domain++) {
        const char *found = strstr(key, *domain);
        if (found && found + strlen(*domain) == slash + 1 && (found == key || found[-1] == '.'))
            return true;
    }
    return false;
}

static bool google_label(const char *key)
{
    return text_starts(key, "goog-");
}

static bool google_metadata(const char *key)
{
    return text_in(key, WORDS("disable-legacy-endpoints", "serial-port-logging-enable"));
}

/* clang-format off */
const Field node_pool_fields[] = {
    {"name", .flags = FIELD_CREATE_ONLY},
    {"initialNodeCount", .flags = FIELD_CREATE_ONLY | FIELD_DRIFTS},
    {"networkConfig.createPodRange", .flags = FIELD_CREATE_ONLY},

    {"config.accelerators", REPLACES, .flags = FIELD_ZERO_IS_UNSET | FIELD_CANNOT_UNSET, .exact = WORDS("gpuPartitionSize", "gpuSharingConfig")},
    {"config.advancedMachineFeatures", REPLACES},
    {"config.advancedMachineFeatures.performanceMonitoringUnit", REPLACES, .flags = FIELD_FIXED_IN_BLOCK},
    {"config.bootDiskKmsKey", REPLACES},
    {"config.enableConfidentialStorage", REPLACES},
    {"config.ephemeralStorageConfig", REPLACES, .flags = FIELD_ZERO_IS_UNSET | FIELD_BETA},
    {"config.ephemeralStorageLocalSsdConfig", REPLACES, .flags = FIELD_ZERO_IS_UNSET},
    {"config.flexStart", REPLACES},
    {"config.localNvmeSsdBlockConfig", REPLACES, .flags = FIELD_ZERO_IS_UNSET},
    {"config.localSsdCount", REPLACES, .flags = FIELD_CANNOT_UNSET},
    {"config.localSsdEncryptionMode", REPLACES, .absent = QUOTED("STANDARD_ENCRYPTION")},
    {"config.maxRunDuration", REPLACES},
    {"config.metadata", REPLACES, .flags = FIELD_MAP | FIELD_CANNOT_UNSET, .server_key = google_metadata},
    {"config.minCpuPlatform", REPLACES, .flags = FIELD_CANNOT_UNSET},
    {"config.nodeGroup", REPLACES},
    {"config.oauthScopes", REPLACES, .flags = FIELD_ZERO_IS_UNSET | FIELD_CANNOT_UNSET, .same = same_scopes,
     .off = "[" SCOPE("devstorage.read_only") "," SCOPE("logging.write") "," SCOPE("monitoring") "," SCOPE("service.management.readonly") "," SCOPE("servicecontrol") "," SCOPE("trace.append") "]"},
    {"config.preemptible", REPLACES},
    {"config.reservationAffinity", REPLACES},
    {"config.sandboxConfig", REPLACES, .same = same_ignoring_case,
     .widens = turns_off},
    {"config.secondaryBootDisks", REPLACES, .exact = WORDS("mode")},
    {"config.serviceAccount", REPLACES, .flags = FIELD_CANNOT_UNSET, .absent = QUOTED("default")},
    {"config.shieldedInstanceConfig.enableIntegrityMonitoring", REPLACES, SHIELDED, FIELD_CANNOT_UNSET, .off = "true"},
    {"config.shieldedInstanceConfig.enableSecureBoot", REPLACES, SHIELDED, FIELD_CANNOT_UNSET},
    {"config.soleTenantConfig", REPLACES},
    {"config.spot", REPLACES},
    {"maxPodsConstraint", REPLACES, .flags = FIELD_ZERO_IS_UNSET | FIELD_CANNOT_UNSET},
    {"networkConfig.additionalNodeNetworkConfigs", REPLACES},
    {"networkConfig.additionalPodNetworkConfigs", REPLACES},
    {"networkConfig.podCidrOverprovisionConfig.disable", REPLACES, .flags = FIELD_FIXED_IN_BLOCK | FIELD_CANNOT_UNSET},
    {"networkConfig.podIpv4CidrBlock", REPLACES, .flags = FIELD_KEEP_IF_UNSET, .same = same_range},
    {"networkConfig.podRange", REPLACES, .flags = FIELD_CANNOT_UNSET},
    {"networkConfig.subnetwork", REPLACES, .flags = FIELD_KEEP_IF_UNSET},
    {"placementPolicy.policyName", REPLACES},
    {"placementPolicy.tpuTopology", REPLACES, .flags = FIELD_FIXED_IN_BLOCK},
    {"placementPolicy.type", REPLACES, .flags = FIELD_FIXED_IN_BLOCK},
    {"queuedProvisioning", REPLACES},

    /* What governs a roll comes before the changes that cause one. */
    {"upgradeSettings", IN_PLACE, UPGRADES},
    {"upgradeSettings.maxSurge", IN_PLACE, UPGRADES, .off = "1"},
    {"upgradeSettings.strategy", IN_PLACE, UPGRADES, .off = QUOTED("SURGE"), .absent = QUOTED("SURGE")},
    {"nodeDrainConfig", IN_PLACE, "nodeDrainConfig", .flags = FIELD_GUESSED},
    {"management", IN_PLACE, ":setManagement", .off = "true"},
    {"management.autoUpgrade", IN_PLACE, ":setManagement", "management", .off = "true",
     .effect = MAY_UPGRADE(turns_on)},
    {"autoscaling", IN_PLACE, AUTOSCALING},
    {"autoscaling.enabled", IN_PLACE, AUTOSCALING, FIELD_OFF_IF_UNSET},
    {"autoscaling.minNodeCount", IN_PLACE, AUTOSCALING, FIELD_OFF_IF_UNSET},
    {"autoscaling.maxNodeCount", IN_PLACE, AUTOSCALING, FIELD_OFF_IF_UNSET},
    {"autoscaling.totalMinNodeCount", IN_PLACE, AUTOSCALING, FIELD_OFF_IF_UNSET},
    {"autoscaling.totalMaxNodeCount", IN_PLACE, AUTOSCALING, FIELD_OFF_IF_UNSET},
    {"autoscaling.locationPolicy", IN_PLACE, AUTOSCALING, FIELD_ZERO_IS_UNSET, .off = QUOTED("BALANCED")},
    {"nodeCount", IMPACT_MOVES_NODES, ":setSize", .flags = FIELD_CREATE_ONLY, .live_at = "initialNodeCount"},
    {"locations", IMPACT_MOVES_NODES, "locations", .flags = FIELD_ZERO_IS_UNSET},

    {"config.taints", IN_PLACE, "taints.taints", .server_key = reserved_domain, .key = "key", .in_state = "node_config.0.taint", .exact = WORDS("value"),
     .effect = {gains_evicting_taint, IMPACT_INTERRUPTS, "evicts Pods"}},
    {"config.tags", IN_PLACE, "tags.tags", .key = "",
     .effect = CUTS_CONNECTIONS(loses_item)},
    {"config.labels", IN_PLACE, "labels.labels", .flags = FIELD_MAP, .server_key = reserved_domain},
    {"config.resourceManagerTags.tags", IN_PLACE, "resourceManagerTags.tags", .flags = FIELD_MAP,
     .effect = CUTS_CONNECTIONS(loses_value)},
    {"config.resourceLabels", ROLLS, "resourceLabels.labels", .flags = FIELD_MAP, .server_key = google_label},
    {"config.loggingConfig", ROLLS, "loggingConfig", .off = QUOTED("DEFAULT"), .absent = QUOTED("DEFAULT"), .flags = FIELD_GUESSED},
    {"config.machineType", ROLLS, "machineType", .flags = FIELD_KEEP_IF_UNSET},
    {"config.diskSizeGb", ROLLS, "machineType", .flags = FIELD_KEEP_IF_UNSET | FIELD_ZERO_IS_UNSET},
    {"config.diskType", ROLLS, "machineType", .flags = FIELD_KEEP_IF_UNSET},
    {"config.bootDisk", ROLLS, "machineType", .flags = FIELD_KEEP_IF_UNSET | FIELD_ZERO_IS_UNSET},
    /* A request cannot tell an empty list from none. */
    {"config.storagePools", ROLLS, "machineType", .flags = FIELD_ZERO_IS_UNSET | FIELD_CANNOT_UNSET},
    {"config.imageType", ROLLS, "desiredImageType", .flags = FIELD_KEEP_IF_UNSET, .same = same_ignoring_case},
    {"config.confidentialNodes", ROLLS, "confidentialNodes", .flags = FIELD_OFF_FIRST},
    {"config.containerdConfig", ROLLS, "containerdConfig"},
    {"config.workloadMetadataConfig", ROLLS, "workloadMetadataConfig", .flags = FIELD_ZERO_IS_UNSET | FIELD_GUESSED | FIELD_INHERITED, .absent = QUOTED("GCE_METADATA"),
     .widens = node_metadata_exposed},
    {"config.gvnic", ROLLS, "gvnic"},
    {"config.fastSocket", ROLLS, "fastSocket", .flags = FIELD_OFF_FIRST},
    {"config.gcfsConfig", ROLLS, "gcfsConfig", .flags = FIELD_OFF_FIRST},
    {"config.kubeletConfig", ROLLS, KUBELET},
    {"config.kubeletConfig.insecureKubeletReadonlyPortEnabled", ROLLS, KUBELET,
     .widens = turns_on},
    {"config.kubeletConfig.cpuCfsQuota", ROLLS, KUBELET, .absent = "true"},
    {"config.kubeletConfig.cpuManagerPolicy", ROLLS, KUBELET, .absent = QUOTED("none")},
    {"config.linuxNodeConfig", ROLLS, LINUX},
    {"config.linuxNodeConfig.sysctls", ROLLS, LINUX, FIELD_MAP},
    {"config.windowsNodeConfig", ROLLS, "windowsNodeConfig", .flags = FIELD_GUESSED},
    {POOL_PRIVATE_NODES, ROLLS, "nodeNetworkConfig.enablePrivateNodes", .flags = FIELD_GUESSED | FIELD_INHERITED,
     .widens = turns_off},
    {"networkConfig.networkPerformanceConfig", ROLLS, "nodeNetworkConfig.networkPerformanceConfig"},
    {"version", ROLLS, "nodeVersion", .flags = FIELD_KEEP_IF_UNSET | FIELD_DRIFTS | FIELD_CAN_GO_BACK, .same = same_or_newer},
    {0},
};
/* clang-format on */
