/*
 * How each field of a cluster changes. Requests are sent in the order of the rows.
 *
 * Where Google does not say what an update disrupts, the row has the graver guess.
 */
#include "resource/direction.h"
#include "resource/kinds/gke.h"
#include "resource/same.h"

#define IN_PLACE IMPACT_IN_PLACE
#define RESTARTS IMPACT_RESTARTS_CONTROL_PLANE
#define ROLLS IMPACT_ROLLS_NODES
#define REPLACES IMPACT_REPLACES
#define QUOTED(text) "\"" text "\""

#define ENDPOINTS "desiredControlPlaneEndpointsConfig", "controlPlaneEndpointsConfig"
#define ADDONS "desiredAddonsConfig", "addonsConfig"
#define AUTOSCALING "desiredClusterAutoscaling", "autoscaling"
#define MAINTENANCE ":setMaintenancePolicy", "maintenancePolicy"
#define MONITORING "desiredMonitoringConfig", "monitoringConfig"
#define POSTURE "desiredSecurityPostureConfig", "securityPostureConfig"
#define ENCRYPTION "desiredDatabaseEncryption", "databaseEncryption"

static bool same_encryption(const json_t *wanted, const json_t *live)
{
    const char *const *on = WORDS("ENCRYPTED", "ALL_OBJECTS_ENCRYPTION_ENABLED");
    return text_in(json_string_value(wanted), on) == text_in(json_string_value(live), on);
}

static bool same_datapath(const json_t *wanted, const json_t *live)
{
    return text_ends(json_string_value(wanted), "ADVANCED_DATAPATH") ==
           text_ends(json_string_value(live), "ADVANCED_DATAPATH");
}

static bool same_platform(const json_t *wanted, const json_t *live)
{
    return text_equal(json_string_value(wanted), "automatic") || same_value(wanted, live, NULL);
}

/* "5:00" comes back as "05:00". */
static bool same_time_of_day(const json_t *wanted, const json_t *live)
{
    return same_value(wanted, live, NULL) ||
           (wanted &&
            text_equal(json_string_value(wanted), text_after(json_string_value(live), "0")));
}

/* The console spells a daily rule as a weekly one of seven days. */
static bool same_recurrence(const json_t *wanted, const json_t *live)
{
    const char *const *daily = WORDS("FREQ=DAILY", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU",
                                     "FREQ=WEEKLY;BYDAY=SU,MO,TU,WE,TH,FR,SA");
    return (text_in(json_string_value(wanted), daily) && text_in(json_string_value(live), daily)) ||
           same_value(wanted, live, NULL);
}

/* clang-format off */
const Field cluster_fields[] = {
    {"name", .flags = FIELD_CREATE_ONLY},
    {"nodePools", .flags = FIELD_CREATE_ONLY},
    {"nodeConfig", .flags = FIELD_CREATE_ONLY},
    {"initialNodeCount", .flags = FIELD_CREATE_ONLY},
    {"privateClusterConfig", .flags = FIELD_CREATE_ONLY},
    {"resourceLabels.asmv", .flags = FIELD_CREATE_ONLY},
    {"deletionProtection", IN_PLACE},
    {"removeDefaultPool", IN_PLACE},

    {"autopilot.enabled", REPLACES},
    {"clusterIpv4Cidr", REPLACES, .flags = FIELD_KEEP_IF_UNSET, .same = same_range},
    {"confidentialNodes", REPLACES, .flags = FIELD_KEEP_IF_UNSET},
    {"defaultMaxPodsConstraint", REPLACES, .flags = FIELD_KEEP_IF_UNSET | FIELD_ZERO_IS_UNSET, .absent = "110"},
    {"description", REPLACES},
    {"enableKubernetesAlpha", REPLACES},
    {"enableTpu", REPLACES},
    {"ipAllocationPolicy.clusterIpv4CidrBlock", REPLACES, .flags = FIELD_KEEP_IF_UNSET, .same = same_range},
    {"ipAllocationPolicy.clusterSecondaryRangeName", REPLACES, .flags = FIELD_KEEP_IF_UNSET},
    {"ipAllocationPolicy.servicesIpv4CidrBlock", REPLACES, .flags = FIELD_KEEP_IF_UNSET, .same = same_range},
    {"ipAllocationPolicy.servicesSecondaryRangeName", REPLACES, .flags = FIELD_KEEP_IF_UNSET},
    {"ipAllocationPolicy.podCidrOverprovisionConfig", REPLACES, .flags = FIELD_KEEP_IF_UNSET},
    {"ipAllocationPolicy.useIpAliases", REPLACES, .flags = FIELD_KEEP_IF_UNSET | FIELD_ZERO_IS_UNSET},
    {"masterAuth.clientCertificateConfig.issueClientCertificate", REPLACES, .flags = FIELD_CANNOT_UNSET},
    {"network", REPLACES, .flags = FIELD_KEEP_IF_UNSET, .live_at = "networkConfig.network"},
    {"subnetwork", REPLACES, .flags = FIELD_KEEP_IF_UNSET, .live_at = "networkConfig.subnetwork"},
    {MASTER_RANGE, REPLACES, .flags = FIELD_KEEP_IF_UNSET},
    {IP_ENDPOINTS ".privateEndpointSubnetwork", REPLACES, .flags = FIELD_CANNOT_UNSET},

    {"controlPlaneEndpointsConfig", IN_PLACE, ENDPOINTS},
    {IP_ENDPOINTS ".enabled", IN_PLACE, ENDPOINTS, .off = "true", .absent = "true"},
    {PUBLIC_ENDPOINT, IN_PLACE, ENDPOINTS, .off = "true"},
    {AUTHORIZED_NETWORKS ".cidrBlocks", IN_PLACE, ENDPOINTS, .exact = WORDS("displayName")},
    {GOOGLE_RANGES, IN_PLACE, ENDPOINTS, FIELD_KEEP_IF_UNSET},
    {PRIVATE_NODES, IN_PLACE, "desiredDefaultEnablePrivateNodes"},

    {"workloadIdentityConfig", RESTARTS, "desiredWorkloadIdentityConfig"},
    {"addonsConfig", RESTARTS, ADDONS},
    {"addonsConfig.cloudRunConfig.disabled", RESTARTS, ADDONS, .off = "true"},
    {"addonsConfig.istioConfig.disabled", RESTARTS, ADDONS, FIELD_BETA, .off = "true"},
    {"addonsConfig.kalmConfig", RESTARTS, ADDONS, FIELD_BETA},
    {"addonsConfig.dnsCacheConfig", ROLLS, ADDONS},
    {"addonsConfig.gcePersistentDiskCsiDriverConfig", RESTARTS, ADDONS, .off = "true"},
    {"addonsConfig.networkPolicyConfig", ROLLS, ADDONS, .off = "true"},
    {"networkPolicy", ROLLS, ":setNetworkPolicy"},

    {"autopilot.workloadPolicyConfig", RESTARTS, "desiredAutopilotWorkloadPolicyConfig"},
    {"autoscaling", IN_PLACE, AUTOSCALING},
    {"autoscaling.autoscalingProfile", IN_PLACE, AUTOSCALING, FIELD_ZERO_IS_UNSET, .off = QUOTED("BALANCED"), .absent = QUOTED("BALANCED")},
    {"autoscaling.resourceLimits", IN_PLACE, AUTOSCALING, .exact = WORDS("minimum", "maximum")},
    {NODE_DEFAULTS ".diskSizeGb", IN_PLACE, AUTOSCALING, FIELD_ZERO_IS_UNSET, .absent = "100"},
    {NODE_DEFAULTS ".imageType", IN_PLACE, AUTOSCALING, .absent = QUOTED("COS_CONTAINERD"), .same = same_ignoring_case},
    {NODE_DEFAULTS ".management", IN_PLACE, AUTOSCALING, .off = "true"},
    {NODE_DEFAULTS ".minCpuPlatform", IN_PLACE, AUTOSCALING, .same = same_platform},
    {NODE_DEFAULTS ".oauthScopes", IN_PLACE, AUTOSCALING, FIELD_ZERO_IS_UNSET, .same = same_scopes},
    {NODE_DEFAULTS ".serviceAccount", IN_PLACE, AUTOSCALING, .absent = QUOTED("default")},
    {"binaryAuthorization", RESTARTS, "desiredBinaryAuthorization"},
    {"binaryAuthorization.evaluationMode", RESTARTS, "desiredBinaryAuthorization", .off = QUOTED("DISABLED"), .absent = QUOTED("DISABLED")},
    {"shieldedNodes", ROLLS, "desiredShieldedNodes", .off = "true", .widens = turns_off},
    {"releaseChannel", IN_PLACE, "desiredReleaseChannel", .flags = FIELD_KEEP_IF_UNSET},
    {"gkeAutoUpgradeConfig", IN_PLACE, "gkeAutoUpgradeConfig"},

    {"ipAllocationPolicy.stackType", ROLLS, "desiredStackType", .off = QUOTED("IPV4"), .absent = QUOTED("IPV4")},
    {"networkConfig.datapathProvider", REPLACES, "desiredDatapathProvider", .flags = FIELD_ZERO_IS_UNSET | FIELD_CANNOT_UNSET, .same = same_datapath},
    {"networkConfig.enableIntraNodeVisibility", ROLLS, "desiredIntraNodeVisibilityConfig"},
    {"networkConfig.privateIpv6GoogleAccess", RESTARTS, "desiredPrivateIpv6GoogleAccess", .off = QUOTED("PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED"), .absent = QUOTED("PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED")},
    {"networkConfig.enableL4ilbSubsetting", RESTARTS, "desiredL4ilbSubsettingConfig", .flags = FIELD_ONE_WAY | FIELD_CANNOT_UNSET},
    {"networkConfig.disableL4LbFirewallReconciliation", RESTARTS, "desiredDisableL4LbFirewallReconciliation"},
    {"networkConfig.dnsConfig", ROLLS, "desiredDnsConfig"},
    {"networkConfig.dnsConfig.clusterDns", ROLLS, "desiredDnsConfig", .off = QUOTED("PLATFORM_DEFAULT"), .absent = QUOTED("PLATFORM_DEFAULT")},
    {"networkConfig.inTransitEncryptionConfig", ROLLS, "desiredInTransitEncryptionConfig", .off = QUOTED("IN_TRANSIT_ENCRYPTION_DISABLED"), .absent = QUOTED("IN_TRANSIT_ENCRYPTION_DISABLED")},
    {"networkConfig.enableMultiNetworking", RESTARTS, "desiredEnableMultiNetworking"},
    {"networkConfig.enableFqdnNetworkPolicy", RESTARTS, "desiredEnableFqdnNetworkPolicy", .flags = FIELD_ONE_WAY},
    {"networkConfig.enableCiliumClusterwideNetworkPolicy", RESTARTS, "desiredEnableCiliumClusterwideNetworkPolicy"},
    {"networkConfig.defaultSnatStatus", RESTARTS, "desiredDefaultSnatStatus"},
    {"networkConfig.serviceExternalIpsConfig", RESTARTS, "desiredServiceExternalIpsConfig"},
    {"networkConfig.gatewayApiConfig", RESTARTS, "desiredGatewayApiConfig", .off = QUOTED("CHANNEL_DISABLED"), .absent = QUOTED("CHANNEL_DISABLED")},
    {"networkConfig.networkPerformanceConfig", IN_PLACE, "desiredNetworkPerformanceConfig"},
    {"ipAllocationPolicy.additionalIpRangesConfigs", IN_PLACE, "desiredAdditionalIpRangesConfig", .flags = FIELD_AFTER_CREATE, .exact = WORDS("podIpv4RangeNames")},
    {EXTRA_POD_RANGES, IN_PLACE, "additionalPodRangesConfig", .flags = FIELD_AFTER_CREATE},
    {"ipAllocationPolicy.networkTierConfig", IN_PLACE, "desiredNetworkTierConfig", .off = QUOTED("NETWORK_TIER_DEFAULT"), .absent = QUOTED("NETWORK_TIER_DEFAULT")},
    {"locations", IMPACT_MOVES_NODES, "desiredLocations", .flags = FIELD_KEEP_IF_UNSET | FIELD_ZERO_IS_UNSET},

    {"costManagementConfig", RESTARTS, "desiredCostManagementConfig"},
    {"authenticatorGroupsConfig", RESTARTS, "desiredAuthenticatorGroupsConfig"},
    {"legacyAbac.enabled", RESTARTS, ":setLegacyAbac"},
    {"loggingService", RESTARTS, "desiredLoggingService", .off = QUOTED("logging.googleapis.com/kubernetes")},
    {"monitoringService", RESTARTS, "desiredLoggingService", .off = QUOTED("monitoring.googleapis.com/kubernetes")},
    {"loggingConfig", RESTARTS, "desiredLoggingConfig", .off = "[\"SYSTEM_COMPONENTS\", \"WORKLOADS\"]"},
    {"monitoringConfig", RESTARTS, MONITORING},
    {"monitoringConfig.componentConfig", RESTARTS, MONITORING, .off = "[\"SYSTEM_COMPONENTS\", \"DAEMONSET\", \"DEPLOYMENT\", \"STATEFULSET\", \"JOBSET\", \"STORAGE\", \"HPA\", \"POD\", \"CADVISOR\", \"KUBELET\", \"DCGM\"]"},
    {"monitoringConfig.managedPrometheusConfig.enabled", RESTARTS, MONITORING, .off = "true"},
    {"monitoringConfig.managedPrometheusConfig.autoMonitoringConfig", RESTARTS, MONITORING, .absent = QUOTED("NONE")},
    {"clusterTelemetry", RESTARTS, "desiredClusterTelemetry", .flags = FIELD_BETA, .off = QUOTED("ENABLED")},
    {"notificationConfig", IN_PLACE, "desiredNotificationConfig"},
    {"resourceUsageExportConfig", RESTARTS, "desiredResourceUsageExportConfig"},
    {"verticalPodAutoscaling", RESTARTS, "desiredVerticalPodAutoscaling"},
    {"podAutoscaling", RESTARTS, "desiredPodAutoscaling", .flags = FIELD_ZERO_IS_UNSET, .off = QUOTED("PERFORMANCE")},
    {"meshCertificates", RESTARTS, "desiredMeshCertificates"},
    {"databaseEncryption", RESTARTS, ENCRYPTION},
    {"databaseEncryption.state", RESTARTS, ENCRYPTION, .off = QUOTED("DECRYPTED"), .same = same_encryption},
    {"secretManagerConfig", RESTARTS, "desiredSecretManagerConfig"},
    {"secretSyncConfig", RESTARTS, "desiredSecretSyncConfig"},
    {"identityServiceConfig", RESTARTS, "desiredIdentityServiceConfig"},
    {"podSecurityPolicyConfig", RESTARTS, "desiredPodSecurityPolicyConfig", .flags = FIELD_BETA},
    {"protectConfig", RESTARTS, "desiredProtectConfig", .flags = FIELD_BETA, .off = QUOTED("DISABLED"), .absent = QUOTED("DISABLED")},
    {"workloadAltsConfig", RESTARTS, "desiredWorkloadAltsConfig", .flags = FIELD_BETA},
    {"fleet.project", IN_PLACE, "desiredFleet"},
    {"enableK8sBetaApis.enabledApis", RESTARTS, "desiredK8sBetaApis"},
    {"securityPostureConfig.mode", IN_PLACE, POSTURE, FIELD_ZERO_IS_UNSET, .off = QUOTED("BASIC")},
    {"securityPostureConfig.vulnerabilityMode", IN_PLACE, POSTURE, FIELD_ZERO_IS_UNSET, .off = QUOTED("VULNERABILITY_DISABLED"), .absent = QUOTED("VULNERABILITY_DISABLED")},
    {"enterpriseConfig.desiredTier", IN_PLACE, "desiredEnterpriseConfig", "enterpriseConfig", .off = QUOTED("STANDARD"), .absent = QUOTED("STANDARD")},
    /* Its default depends on the version, and the other value would let more in. */
    {"anonymousAuthenticationConfig", RESTARTS, "desiredAnonymousAuthenticationConfig", .flags = FIELD_KEEP_IF_UNSET},
    {"rbacBindingConfig", RESTARTS, "desiredRbacBindingConfig", .off = "true"},

    {"nodePoolDefaults.nodeConfigDefaults.gcfsConfig", ROLLS, "desiredGcfsConfig"},
    {"nodePoolDefaults.nodeConfigDefaults.loggingConfig", IN_PLACE, "desiredNodePoolLoggingConfig", .off = QUOTED("DEFAULT"), .absent = QUOTED("DEFAULT")},
    {"nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig", IN_PLACE, "desiredNodeKubeletConfig"},
    {"nodePoolAutoConfig.networkTags", IN_PLACE, "desiredNodePoolAutoConfigNetworkTags"},
    {"nodePoolAutoConfig.resourceManagerTags.tags", IN_PLACE, "desiredNodePoolAutoConfigResourceManagerTags", "nodePoolAutoConfig.resourceManagerTags", FIELD_MAP},
    {"nodePoolAutoConfig.nodeKubeletConfig", ROLLS, "desiredNodePoolAutoConfigKubeletConfig"},
    {"nodePoolAutoConfig.linuxNodeConfig", ROLLS, "desiredNodePoolAutoConfigLinuxNodeConfig", .flags = FIELD_AFTER_CREATE},
    {"resourceLabels", IN_PLACE, ":setResourceLabels", .flags = FIELD_SHARED_MAP},

    /* Exclusions are checked against the version, so the policy follows an upgrade. */
    {"initialClusterVersion", RESTARTS, "desiredMasterVersion", .flags = FIELD_KEEP_IF_UNSET, .live_at = "currentMasterVersion", .same = same_or_newer},
    {"maintenancePolicy.window", IN_PLACE, MAINTENANCE},
    {"maintenancePolicy.window.dailyMaintenanceWindow.startTime", IN_PLACE, MAINTENANCE, .same = same_time_of_day},
    {"maintenancePolicy.window.recurringWindow.recurrence", IN_PLACE, MAINTENANCE, .same = same_recurrence},
    {"maintenancePolicy.window.maintenanceExclusions", IN_PLACE, MAINTENANCE, FIELD_MAP, .exact = WORDS("maintenanceExclusionOptions", "scope", "endTimeBehavior")},
    {0},
};
/* clang-format on */
