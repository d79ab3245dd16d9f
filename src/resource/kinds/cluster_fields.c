/*
 * How each field of a cluster changes. Requests are sent in the order of the rows.
 *
 * Where Google does not say what an update disrupts, the row has the graver guess and says so.
 */
#include "resource/kinds/gke.h"
#include "resource/kinds/gke_directions.h"
#include "resource/same.h"

#define IN_PLACE IMPACT_IN_PLACE
#define RESTARTS IMPACT_RESTARTS_CONTROL_PLANE
#define ROLLS IMPACT_ROLLS_NODES
#define REPLACES IMPACT_REPLACES
#define QUOTED(text) "\"" text "\""

/* A way in, and something that keeps people out. */
#define OPENS .effect = CUTS_ACCESS(turns_off), .widens = turns_on
#define GUARDS .effect = CUTS_ACCESS(turns_on), .widens = turns_off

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

    {"controlPlaneEndpointsConfig", IN_PLACE, ENDPOINTS, .flags = FIELD_GUESSED,
     OPENS},
    {AUTHORIZED_NETWORKS ".enabled", IN_PLACE, ENDPOINTS, .flags = FIELD_GUESSED | FIELD_IMPLIED,
     GUARDS},
    {AUTHORIZED_NETWORKS ".privateEndpointEnforcementEnabled", IN_PLACE, ENDPOINTS, .flags = FIELD_GUESSED,
     GUARDS},
    {IP_ENDPOINTS ".enabled", IN_PLACE, ENDPOINTS, .off = "true", .absent = "true", .flags = FIELD_GUESSED,
     OPENS},
    {PUBLIC_ENDPOINT, IN_PLACE, ENDPOINTS, .off = "true", .flags = FIELD_GUESSED,
     OPENS},
    {AUTHORIZED_NETWORKS ".cidrBlocks", IN_PLACE, ENDPOINTS, .exact = WORDS("displayName"), .flags = FIELD_GUESSED,
     .effect = CUTS_ACCESS(loses_addresses), .widens = gains_addresses},
    {GOOGLE_RANGES, IN_PLACE, ENDPOINTS, FIELD_KEEP_IF_UNSET | FIELD_GUESSED,
     OPENS},
    {PRIVATE_NODES, IN_PLACE, "desiredDefaultEnablePrivateNodes",
     .widens = turns_off},

    {"workloadIdentityConfig", RESTARTS, "desiredWorkloadIdentityConfig", .flags = FIELD_GUESSED,
     .effect = CUTS_ACCESS(loses_value), .widens = turns_off},
    {"addonsConfig", RESTARTS, ADDONS, .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_off)},
    {"addonsConfig.httpLoadBalancing", RESTARTS, ADDONS, .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_on)},
    {"addonsConfig.horizontalPodAutoscaling", RESTARTS, ADDONS, .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_on)},
    {"addonsConfig.cloudRunConfig.disabled", RESTARTS, ADDONS, .off = "true", .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_on)},
    {"addonsConfig.istioConfig.disabled", RESTARTS, ADDONS, FIELD_BETA | FIELD_GUESSED, .off = "true",
     .effect = STOPS_FEATURE(turns_on)},
    {"addonsConfig.kalmConfig", RESTARTS, ADDONS, FIELD_BETA | FIELD_GUESSED},
    {"addonsConfig.dnsCacheConfig", ROLLS, ADDONS},
    {"addonsConfig.gcePersistentDiskCsiDriverConfig", RESTARTS, ADDONS, .off = "true", .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_off)},
    {"addonsConfig.networkPolicyConfig", ROLLS, ADDONS, .off = "true", .flags = FIELD_GUESSED},
    {"networkPolicy", ROLLS, ":setNetworkPolicy"},
    {"networkPolicy.enabled", ROLLS, ":setNetworkPolicy", "networkPolicy", .flags = FIELD_OFF_FIRST,
     .widens = turns_off},

    {"autopilot.workloadPolicyConfig", RESTARTS, "desiredAutopilotWorkloadPolicyConfig", .flags = FIELD_GUESSED,
     .effect = REFUSES_PODS(turns_off), .widens = turns_on},
    {"autoscaling", IN_PLACE, AUTOSCALING},
    {"autoscaling.autoscalingProfile", IN_PLACE, AUTOSCALING, FIELD_ZERO_IS_UNSET, .off = QUOTED("BALANCED"), .absent = QUOTED("BALANCED")},
    {"autoscaling.resourceLimits", IN_PLACE, AUTOSCALING, .exact = WORDS("minimum", "maximum")},
    {NODE_DEFAULTS ".diskSizeGb", IN_PLACE, AUTOSCALING, FIELD_ZERO_IS_UNSET, .absent = "100"},
    {NODE_DEFAULTS ".imageType", IN_PLACE, AUTOSCALING, .absent = QUOTED("COS_CONTAINERD"), .same = same_ignoring_case},
    {NODE_DEFAULTS ".management", IN_PLACE, AUTOSCALING, .off = "true"},
    {NODE_DEFAULTS ".minCpuPlatform", IN_PLACE, AUTOSCALING, .same = same_platform},
    {NODE_DEFAULTS ".oauthScopes", IN_PLACE, AUTOSCALING, FIELD_ZERO_IS_UNSET, .same = same_scopes},
    {NODE_DEFAULTS ".serviceAccount", IN_PLACE, AUTOSCALING, .absent = QUOTED("default")},
    {"binaryAuthorization", RESTARTS, "desiredBinaryAuthorization", .flags = FIELD_GUESSED,
     .effect = REFUSES_PODS(turns_on), .widens = turns_off},
    {"binaryAuthorization.evaluationMode", RESTARTS, "desiredBinaryAuthorization", .off = QUOTED("DISABLED"), .absent = QUOTED("DISABLED"), .flags = FIELD_GUESSED,
     .effect = REFUSES_PODS(turns_on), .widens = loses_value},
    {"shieldedNodes", ROLLS, "desiredShieldedNodes", .off = "true", .widens = turns_off},
    {"releaseChannel", IN_PLACE, "desiredReleaseChannel", .flags = FIELD_KEEP_IF_UNSET | FIELD_GUESSED,
     .effect = MAY_UPGRADE(channel_speeds_up)},
    {"gkeAutoUpgradeConfig", IN_PLACE, "gkeAutoUpgradeConfig", .flags = FIELD_GUESSED,
     .effect = MAY_UPGRADE(turns_on)},

    {"ipAllocationPolicy.stackType", ROLLS, "desiredStackType", .off = QUOTED("IPV4"), .absent = QUOTED("IPV4"), .flags = FIELD_GUESSED},
    {"networkConfig.enableIntraNodeVisibility", ROLLS, "desiredIntraNodeVisibilityConfig", .flags = FIELD_OFF_FIRST},
    {"networkConfig.privateIpv6GoogleAccess", RESTARTS, "desiredPrivateIpv6GoogleAccess", .off = QUOTED("PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED"), .absent = QUOTED("PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED"), .flags = FIELD_GUESSED,
     .effect = CUTS_CONNECTIONS(loses_value)},
    {"networkConfig.enableL4ilbSubsetting", RESTARTS, "desiredL4ilbSubsettingConfig", .flags = FIELD_ONE_WAY | FIELD_CANNOT_UNSET | FIELD_GUESSED},
    {"networkConfig.disableL4LbFirewallReconciliation", RESTARTS, "desiredDisableL4LbFirewallReconciliation", .flags = FIELD_GUESSED},
    {"networkConfig.dnsConfig", ROLLS, "desiredDnsConfig", .flags = FIELD_GUESSED},
    {"networkConfig.dnsConfig.clusterDns", ROLLS, "desiredDnsConfig", .off = QUOTED("PLATFORM_DEFAULT"), .absent = QUOTED("PLATFORM_DEFAULT"), .flags = FIELD_GUESSED},
    {"networkConfig.inTransitEncryptionConfig", ROLLS, "desiredInTransitEncryptionConfig", .off = QUOTED("IN_TRANSIT_ENCRYPTION_DISABLED"), .absent = QUOTED("IN_TRANSIT_ENCRYPTION_DISABLED"), .flags = FIELD_OFF_FIRST,
     .widens = turns_off},
    {"networkConfig.enableMultiNetworking", RESTARTS, "desiredEnableMultiNetworking", .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_off)},
    {"networkConfig.enableFqdnNetworkPolicy", RESTARTS, "desiredEnableFqdnNetworkPolicy", .flags = FIELD_ONE_WAY | FIELD_GUESSED,
     .widens = turns_off},
    {"networkConfig.enableCiliumClusterwideNetworkPolicy", RESTARTS, "desiredEnableCiliumClusterwideNetworkPolicy", .flags = FIELD_GUESSED,
     .widens = turns_off},
    {"networkConfig.defaultSnatStatus", RESTARTS, "desiredDefaultSnatStatus", .flags = FIELD_GUESSED,
     .effect = CUTS_CONNECTIONS(changes_at_all)},
    {"networkConfig.serviceExternalIpsConfig", RESTARTS, "desiredServiceExternalIpsConfig", .flags = FIELD_GUESSED,
     OPENS},
    {"networkConfig.gatewayApiConfig", RESTARTS, "desiredGatewayApiConfig", .off = QUOTED("CHANNEL_DISABLED"), .absent = QUOTED("CHANNEL_DISABLED"), .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_off)},
    {"networkConfig.networkPerformanceConfig", IN_PLACE, "desiredNetworkPerformanceConfig", .flags = FIELD_GUESSED},
    {"ipAllocationPolicy.additionalIpRangesConfigs", IN_PLACE, "desiredAdditionalIpRangesConfig", .flags = FIELD_AFTER_CREATE, .exact = WORDS("podIpv4RangeNames")},
    {EXTRA_POD_RANGES, IN_PLACE, "additionalPodRangesConfig", .flags = FIELD_AFTER_CREATE},
    {"ipAllocationPolicy.networkTierConfig", IN_PLACE, "desiredNetworkTierConfig", .off = QUOTED("NETWORK_TIER_DEFAULT"), .absent = QUOTED("NETWORK_TIER_DEFAULT"), .flags = FIELD_GUESSED},
    /* Once this migration starts, GKE takes no other change to the network. */
    {"networkConfig.datapathProvider", REPLACES, "desiredDatapathProvider", .flags = FIELD_ZERO_IS_UNSET | FIELD_CANNOT_UNSET, .same = same_datapath},
    {"locations", IMPACT_MOVES_NODES, "desiredLocations", .flags = FIELD_KEEP_IF_UNSET | FIELD_ZERO_IS_UNSET},

    {"costManagementConfig", RESTARTS, "desiredCostManagementConfig", .flags = FIELD_GUESSED},
    {"authenticatorGroupsConfig", RESTARTS, "desiredAuthenticatorGroupsConfig", .flags = FIELD_GUESSED,
     .effect = CUTS_ACCESS(loses_value)},
    {"legacyAbac.enabled", RESTARTS, ":setLegacyAbac", .flags = FIELD_GUESSED,
     OPENS},
    {"loggingService", RESTARTS, "desiredLoggingService", .off = QUOTED("logging.googleapis.com/kubernetes"), .flags = FIELD_GUESSED},
    {"monitoringService", RESTARTS, "desiredLoggingService", .off = QUOTED("monitoring.googleapis.com/kubernetes"), .flags = FIELD_GUESSED},
    {"loggingConfig", RESTARTS, "desiredLoggingConfig", .off = "[\"SYSTEM_COMPONENTS\", \"WORKLOADS\"]"},
    {"monitoringConfig", RESTARTS, MONITORING, .flags = FIELD_GUESSED},
    {"monitoringConfig.componentConfig", RESTARTS, MONITORING, .off = "[\"SYSTEM_COMPONENTS\", \"DAEMONSET\", \"DEPLOYMENT\", \"STATEFULSET\", \"JOBSET\", \"STORAGE\", \"HPA\", \"POD\", \"CADVISOR\", \"KUBELET\", \"DCGM\"]", .flags = FIELD_GUESSED},
    {"monitoringConfig.managedPrometheusConfig.enabled", RESTARTS, MONITORING, .off = "true", .flags = FIELD_GUESSED},
    {"monitoringConfig.managedPrometheusConfig.autoMonitoringConfig", RESTARTS, MONITORING, .absent = QUOTED("NONE"), .flags = FIELD_GUESSED},
    {"clusterTelemetry", RESTARTS, "desiredClusterTelemetry", .flags = FIELD_BETA | FIELD_GUESSED, .off = QUOTED("ENABLED")},
    {"notificationConfig", IN_PLACE, "desiredNotificationConfig", .flags = FIELD_GUESSED},
    {"resourceUsageExportConfig", RESTARTS, "desiredResourceUsageExportConfig", .flags = FIELD_GUESSED},
    {"verticalPodAutoscaling", RESTARTS, "desiredVerticalPodAutoscaling", .flags = FIELD_GUESSED,
     .effect = {changes_at_all, IMPACT_INTERRUPTS, "may recreate Pods"}},
    {"podAutoscaling", RESTARTS, "desiredPodAutoscaling", .flags = FIELD_ZERO_IS_UNSET | FIELD_GUESSED, .off = QUOTED("PERFORMANCE")},
    {"meshCertificates", RESTARTS, "desiredMeshCertificates", .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_off)},
    {"databaseEncryption", RESTARTS, ENCRYPTION},
    {"databaseEncryption.state", RESTARTS, ENCRYPTION, .off = QUOTED("DECRYPTED"), .same = same_encryption,
     .widens = is_decrypted},
    {"secretManagerConfig", RESTARTS, "desiredSecretManagerConfig", .flags = FIELD_GUESSED},
    {"secretManagerConfig.enabled", RESTARTS, "desiredSecretManagerConfig", "secretManagerConfig", .flags = FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_off)},
    {"secretSyncConfig", RESTARTS, "desiredSecretSyncConfig", .flags = FIELD_GUESSED},
    {"secretSyncConfig.enabled", RESTARTS, "desiredSecretSyncConfig", "secretSyncConfig", .flags = FIELD_GUESSED | FIELD_OFF_FIRST,
     .effect = STOPS_FEATURE(turns_off)},
    {"identityServiceConfig", RESTARTS, "desiredIdentityServiceConfig", .flags = FIELD_GUESSED,
     .effect = CUTS_ACCESS(turns_off)},
    {"podSecurityPolicyConfig", RESTARTS, "desiredPodSecurityPolicyConfig", .flags = FIELD_BETA | FIELD_GUESSED,
     .effect = REFUSES_PODS(turns_on), .widens = turns_off},
    {"protectConfig", RESTARTS, "desiredProtectConfig", .flags = FIELD_BETA | FIELD_GUESSED, .off = QUOTED("DISABLED"), .absent = QUOTED("DISABLED")},
    {"workloadAltsConfig", RESTARTS, "desiredWorkloadAltsConfig", .flags = FIELD_BETA | FIELD_GUESSED,
     .effect = STOPS_FEATURE(turns_off)},
    {"fleet.project", IN_PLACE, "desiredFleet", .flags = FIELD_GUESSED,
     .effect = CUTS_ACCESS(loses_value)},
    {"enableK8sBetaApis.enabledApis", RESTARTS, "desiredK8sBetaApis", .flags = FIELD_GUESSED},
    {"securityPostureConfig.mode", IN_PLACE, POSTURE, FIELD_ZERO_IS_UNSET | FIELD_GUESSED, .off = QUOTED("BASIC")},
    {"securityPostureConfig.vulnerabilityMode", IN_PLACE, POSTURE, FIELD_ZERO_IS_UNSET | FIELD_GUESSED, .off = QUOTED("VULNERABILITY_DISABLED"), .absent = QUOTED("VULNERABILITY_DISABLED")},
    {"enterpriseConfig.desiredTier", IN_PLACE, "desiredEnterpriseConfig", "enterpriseConfig", .off = QUOTED("STANDARD"), .absent = QUOTED("STANDARD"), .flags = FIELD_GUESSED},
    /* Its default depends on the version, and the other value would let more in. */
    {"anonymousAuthenticationConfig", RESTARTS, "desiredAnonymousAuthenticationConfig", .flags = FIELD_KEEP_IF_UNSET | FIELD_GUESSED,
     .effect = CUTS_ACCESS(anonymous_limited), .widens = anonymous_allowed},
    {"rbacBindingConfig", RESTARTS, "desiredRbacBindingConfig", .off = "true", .flags = FIELD_GUESSED,
     .widens = turns_on},

    {"nodePoolDefaults.nodeConfigDefaults.gcfsConfig", ROLLS, "desiredGcfsConfig"},
    {"nodePoolDefaults.nodeConfigDefaults.loggingConfig", IN_PLACE, "desiredNodePoolLoggingConfig", .off = QUOTED("DEFAULT"), .absent = QUOTED("DEFAULT")},
    {"nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig", IN_PLACE, "desiredNodeKubeletConfig",
     .widens = turns_on},
    {"nodePoolAutoConfig.networkTags.tags", IN_PLACE, "desiredNodePoolAutoConfigNetworkTags", "nodePoolAutoConfig.networkTags", .key = "",
     .effect = CUTS_CONNECTIONS(loses_item)},
    {"nodePoolAutoConfig.resourceManagerTags.tags", IN_PLACE, "desiredNodePoolAutoConfigResourceManagerTags", "nodePoolAutoConfig.resourceManagerTags", FIELD_MAP,
     .effect = CUTS_CONNECTIONS(loses_value)},
    {"nodePoolAutoConfig.nodeKubeletConfig", ROLLS, "desiredNodePoolAutoConfigKubeletConfig",
     .widens = turns_on},
    {"nodePoolAutoConfig.linuxNodeConfig", ROLLS, "desiredNodePoolAutoConfigLinuxNodeConfig", .flags = FIELD_AFTER_CREATE | FIELD_GUESSED},
    {"resourceLabels", IN_PLACE, ":setResourceLabels", .flags = FIELD_SHARED_MAP | FIELD_GUESSED},

    /* Exclusions are checked against the version, so the policy follows an upgrade. */
    {"initialClusterVersion", RESTARTS, "desiredMasterVersion", .flags = FIELD_KEEP_IF_UNSET | FIELD_DRIFTS, .live_at = "currentMasterVersion", .same = same_or_newer},
    {"maintenancePolicy.window", IN_PLACE, MAINTENANCE, .flags = FIELD_GUESSED},
    {"maintenancePolicy.window.dailyMaintenanceWindow.startTime", IN_PLACE, MAINTENANCE, .same = same_time_of_day, .flags = FIELD_GUESSED},
    {"maintenancePolicy.window.recurringWindow.recurrence", IN_PLACE, MAINTENANCE, .same = same_recurrence, .flags = FIELD_GUESSED},
    {"maintenancePolicy.window.maintenanceExclusions", IN_PLACE, MAINTENANCE, FIELD_MAP | FIELD_GUESSED, .exact = WORDS("maintenanceExclusionOptions", "scope", "endTimeBehavior"),
     .effect = MAY_UPGRADE(exclusion_shrinks)},
    {0},
};
/* clang-format on */
