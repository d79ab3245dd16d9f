/* What the inputs and outputs of gke-standard-cluster and gke-autopilot-cluster mean. */
#include "catalog/inputs_modules.h"

#define ADDON "addons_config."
#define DEFAULTS "cluster_autoscaling.auto_provisioning_defaults."
#define ROLLOUT DEFAULTS "upgrade_settings.blue_green_settings."
#define NEW_POOLS "autoscaling.autoprovisioningNodePoolDefaults."
#define BLUE_GREEN NEW_POOLS "upgradeSettings.blueGreenSettings."
#define IP_ENDPOINTS "controlPlaneEndpointsConfig.ipEndpointsConfig."
#define NODE_DEFAULTS "nodePoolDefaults.nodeConfigDefaults."
#define WINDOW "maintenancePolicy.window."
#define FIXED_DNS "Autopilot always uses Cloud DNS, within the cluster"
#define NOT_PASSED_ON "the module does not pass it on"

/* An object input, whose attributes have the rows after it. */
#define OBJECT(name, field, help)              \
    {                                          \
        name, field, AS_JSON, help, GROUP_CODE \
    }

/* clang-format off */
static const Input rows[] = {
    OBJECT("addons_config", "addonsConfig", "Switches for GKE's add-ons; one that is left out stays as it is."),
    {ADDON "config_connector_config.enabled", "addonsConfig.configConnectorConfig.enabled", AS_BOOL},
    {ADDON "dns_cache_config.enabled", "addonsConfig.dnsCacheConfig.enabled", AS_BOOL},
    {ADDON "gce_persistent_disk_csi_driver_config.enabled", "addonsConfig.gcePersistentDiskCsiDriverConfig.enabled", AS_BOOL},
    {ADDON "gcp_filestore_csi_driver_config.enabled", "addonsConfig.gcpFilestoreCsiDriverConfig.enabled", AS_BOOL},
    {ADDON "gcs_fuse_csi_driver_config.enabled", "addonsConfig.gcsFuseCsiDriverConfig.enabled", AS_BOOL},
    {ADDON "gke_backup_agent_config.enabled", "addonsConfig.gkeBackupAgentConfig.enabled", AS_BOOL},
    {ADDON "horizontal_pod_autoscaling.disabled", "addonsConfig.horizontalPodAutoscaling.disabled", AS_BOOL},
    {ADDON "http_load_balancing.disabled", "addonsConfig.httpLoadBalancing.disabled", AS_BOOL},
    {ADDON "istio_config.auth", "addonsConfig.istioConfig.auth", AS_TEXT},
    {ADDON "istio_config.disabled", "addonsConfig.istioConfig.disabled", AS_BOOL},
    {ADDON "kalm_config.enabled", "addonsConfig.kalmConfig.enabled", AS_BOOL},
    {ADDON "network_policy_config.disabled", "addonsConfig.networkPolicyConfig.disabled", AS_BOOL},
    {ADDON "parallelstore_csi_driver_config.enabled", "addonsConfig.parallelstoreCsiDriverConfig.enabled", AS_BOOL},
    {ADDON "ray_operator_config.enabled", "addonsConfig.rayOperatorConfig.enabled", AS_BOOL},
    {ADDON "ray_operator_config.ray_cluster_logging_config.enabled", "addonsConfig.rayOperatorConfig.rayClusterLoggingConfig.enabled", AS_BOOL},
    {ADDON "ray_operator_config.ray_cluster_monitoring_config.enabled", "addonsConfig.rayOperatorConfig.rayClusterMonitoringConfig.enabled", AS_BOOL},
    {ADDON "stateful_ha_config.enabled", "addonsConfig.statefulHaConfig.enabled", AS_BOOL},

    {"allow_net_admin", "autopilot.workloadPolicyConfig.allowNetAdmin", AS_BOOL,
     "Let Pods ask for the NET_ADMIN capability, as some service meshes need.", .modes = FOR_AUTOPILOT},

    OBJECT("authenticator_groups_config", "authenticatorGroupsConfig", "The Google group whose member groups can be named in Kubernetes RBAC."),
    {"authenticator_groups_config.security_group", "authenticatorGroupsConfig.securityGroup", AS_TEXT},

    OBJECT("binary_authorization", "binaryAuthorization", "Whether images must satisfy the project's Binary Authorization policy."),
    {"binary_authorization.evaluation_mode", "binaryAuthorization.evaluationMode", AS_TEXT},

    OBJECT("cluster_autoscaling", "autoscaling", "Limits and defaults for the pools that GKE adds by itself."),
    {"cluster_autoscaling.auto_provisioning_locations", "autoscaling.autoprovisioningLocations", AS_JSON},
    {"cluster_autoscaling.autoscaling_profile", "autoscaling.autoscalingProfile", AS_TEXT, .modes = FOR_STANDARD, .fallback = "BALANCED"},
    {"cluster_autoscaling.enabled", "autoscaling.enableNodeAutoprovisioning", AS_BOOL},
    {"cluster_autoscaling.resource_limits", "autoscaling.resourceLimits", AS_JSON, .group = GROUP_CODE},
    {DEFAULTS "boot_disk_kms_key", NEW_POOLS "bootDiskKmsKey", AS_TEXT},
    {DEFAULTS "disk_size", NEW_POOLS "diskSizeGb", AS_INT, .modes = FOR_STANDARD, .fallback = "100"},
    {DEFAULTS "disk_type", NEW_POOLS "diskType", AS_TEXT, .modes = FOR_STANDARD, .fallback = "pd-standard"},
    {DEFAULTS "image_type", NEW_POOLS "imageType", AS_TEXT, .modes = FOR_STANDARD, .fallback = "COS_CONTAINERD"},
    {DEFAULTS "management.auto_repair", NEW_POOLS "management.autoRepair", AS_BOOL},
    {DEFAULTS "management.auto_upgrade", NEW_POOLS "management.autoUpgrade", AS_BOOL},
    {DEFAULTS "min_cpu_platform", NEW_POOLS "minCpuPlatform", AS_TEXT, .initial = "automatic"},
    {DEFAULTS "oauth_scopes", NEW_POOLS "oauthScopes", AS_JSON},
    {DEFAULTS "service_account", NEW_POOLS "serviceAccount", AS_TEXT},
    {DEFAULTS "shielded_instance_config.enable_integrity_monitoring", NEW_POOLS "shieldedInstanceConfig.enableIntegrityMonitoring", AS_BOOL, .fallback = "true"},
    {DEFAULTS "shielded_instance_config.enable_secure_boot", NEW_POOLS "shieldedInstanceConfig.enableSecureBoot", AS_BOOL, .fallback = "false"},
    {DEFAULTS "upgrade_settings.max_surge", NEW_POOLS "upgradeSettings.maxSurge", AS_INT},
    {DEFAULTS "upgrade_settings.max_unavailable", NEW_POOLS "upgradeSettings.maxUnavailable", AS_INT},
    {DEFAULTS "upgrade_settings.strategy", NEW_POOLS "upgradeSettings.strategy", AS_TEXT},
    {ROLLOUT "node_pool_soak_duration", BLUE_GREEN "nodePoolSoakDuration", AS_TEXT},
    {ROLLOUT "standard_rollout_policy.batch_node_count", BLUE_GREEN "standardRolloutPolicy.batchNodeCount", AS_INT, .only_true = true},
    {ROLLOUT "standard_rollout_policy.batch_percentage", BLUE_GREEN "standardRolloutPolicy.batchPercentage", AS_FLOAT, .only_true = true},
    {ROLLOUT "standard_rollout_policy.batch_soak_duration", BLUE_GREEN "standardRolloutPolicy.batchSoakDuration", AS_TEXT, .fallback = "0s"},

    {"cluster_ipv4_cidr", "clusterIpv4Cidr", AS_TEXT, "Range for Pods in a cluster that has no ip_allocation_policy."},

    OBJECT("cluster_telemetry", "clusterTelemetry", "The beta API's one switch for logging and monitoring: ENABLED, SYSTEM_ONLY or DISABLED."),
    {"cluster_telemetry.type", "clusterTelemetry.type", AS_TEXT},

    OBJECT("confidential_nodes", "confidentialNodes", "Run every node as a Confidential VM, with its memory encrypted."),
    {"confidential_nodes.enabled", "confidentialNodes.enabled", AS_BOOL},

    OBJECT("control_plane_endpoints_config", "controlPlaneEndpointsConfig", "Whether the control plane answers at its DNS name, and whether it has IP addresses."),
    {"control_plane_endpoints_config.dns_endpoint_config.allow_external_traffic", "controlPlaneEndpointsConfig.dnsEndpointConfig.allowExternalTraffic", AS_BOOL},
    {"control_plane_endpoints_config.ip_endpoints_config.enabled", IP_ENDPOINTS "enabled", AS_BOOL, .group = GROUP_CODE},

    OBJECT("cost_management_config", "costManagementConfig", "Break the bill down by namespace and label."),
    {"cost_management_config.enabled", "costManagementConfig.enabled", AS_BOOL},

    OBJECT("database_encryption", "databaseEncryption", "Encrypt Kubernetes secrets with a KMS key of your own."),
    {"database_encryption.key_name", "databaseEncryption.keyName", AS_TEXT},
    {"database_encryption.state", "databaseEncryption.state", AS_TEXT},

    {"datapath_provider", "networkConfig.datapathProvider", AS_TEXT,
     "ADVANCED_DATAPATH selects Dataplane V2, LEGACY_DATAPATH kube-proxy.", .unset = "DATAPATH_PROVIDER_UNSPECIFIED"},
    {"default_max_pods_per_node", "defaultMaxPodsConstraint.maxPodsPerNode", AS_INT64,
     "Pod limit for nodes whose pool sets none.", .only_true = true},

    OBJECT("default_snat_status", "networkConfig.defaultSnatStatus", "Stop rewriting the source address of Pods' traffic, as privately used public ranges need."),
    {"default_snat_status.disabled", "networkConfig.defaultSnatStatus.disabled", AS_BOOL},

    {"deletion_protection", NULL, AS_BOOL, "Refuse to delete or replace the cluster; unlike in the main module, it is off unless set.", GROUP_CODE, .change = "sends nothing"},
    {"description", "description", AS_TEXT, "Free text shown with the cluster."},
    {"disable_l4_lb_firewall_reconciliation", "networkConfig.disableL4LbFirewallReconciliation", AS_BOOL,
     "Keep GKE from making firewall rules for LoadBalancer Services."},

    OBJECT("dns_config", "networkConfig.dnsConfig", "Serve the cluster's names from Cloud DNS, and choose who can resolve them."),
    {"dns_config.additive_vpc_scope_dns_domain", "networkConfig.dnsConfig.additiveVpcScopeDnsDomain", AS_TEXT},
    {"dns_config.cluster_dns", "networkConfig.dnsConfig.clusterDns", AS_TEXT, .modes = FOR_STANDARD},
    {"dns_config.cluster_dns", NULL, AS_TEXT, .modes = FOR_AUTOPILOT, .no_effect = FIXED_DNS},
    {"dns_config.cluster_dns_domain", "networkConfig.dnsConfig.clusterDnsDomain", AS_TEXT, .modes = FOR_STANDARD},
    {"dns_config.cluster_dns_domain", NULL, AS_TEXT, .modes = FOR_AUTOPILOT, .no_effect = FIXED_DNS},
    {"dns_config.cluster_dns_scope", "networkConfig.dnsConfig.clusterDnsScope", AS_TEXT, .unset = "DNS_SCOPE_UNSPECIFIED", .modes = FOR_STANDARD},
    {"dns_config.cluster_dns_scope", NULL, AS_TEXT, .modes = FOR_AUTOPILOT, .no_effect = FIXED_DNS},

    {"enable_cilium_clusterwide_network_policy", "networkConfig.enableCiliumClusterwideNetworkPolicy", AS_BOOL,
     "Allow network policies that cover all namespaces; needs Dataplane V2."},
    {"enable_fqdn_network_policy", "networkConfig.enableFqdnNetworkPolicy", AS_BOOL,
     "Allow network policies that name domains; needs Dataplane V2."},
    {"enable_intranode_visibility", "networkConfig.enableIntraNodeVisibility", AS_BOOL,
     "Send traffic between Pods on one node through the VPC, so that flow logs and firewalls see it."},

    OBJECT("enable_k8s_beta_apis", "enableK8sBetaApis", "Kubernetes beta APIs to serve; none can be switched off again."),
    {"enable_k8s_beta_apis.enabled_apis", "enableK8sBetaApis.enabledApis", AS_JSON},

    {"enable_kubernetes_alpha", "enableKubernetesAlpha", AS_BOOL, "Serve every alpha API, in a cluster that GKE deletes after 30 days."},
    {"enable_l4_ilb_subsetting", "networkConfig.enableL4ilbSubsetting", AS_BOOL,
     "Put only some nodes behind each internal load balancer, so that large clusters fit."},
    {"enable_legacy_abac", "legacyAbac.enabled", AS_BOOL, "Also grant access by the attribute-based rules that came before RBAC.", .modes = FOR_STANDARD, .fallback = "false"},
    {"enable_multi_networking", "networkConfig.enableMultiNetworking", AS_BOOL, "Let Pods have interfaces in several networks; needs Dataplane V2."},
    {"enable_shielded_nodes", "shieldedNodes.enabled", AS_BOOL, "Make nodes prove their identity before they join.", .modes = FOR_STANDARD, .fallback = "true"},
    {"enable_tpu", "enableTpu", AS_BOOL, "Reserve a range for Cloud TPU nodes of the older kind."},

    OBJECT("enterprise_config", "enterpriseConfig", "The cluster's tier: STANDARD or ENTERPRISE."),
    {"enterprise_config.desired_tier", "enterpriseConfig.desiredTier", AS_TEXT},

    OBJECT("fleet", "fleet", "The project whose fleet the cluster joins."),
    {"fleet.project", "fleet.project", AS_TEXT},

    OBJECT("gateway_api_config", "networkConfig.gatewayApiConfig", "CHANNEL_STANDARD installs the Gateway API, CHANNEL_DISABLED removes it."),
    {"gateway_api_config.channel", "networkConfig.gatewayApiConfig.channel", AS_TEXT},

    OBJECT("identity_service_config", "identityServiceConfig", "Let people sign in through an outside OIDC provider."),
    {"identity_service_config.enabled", "identityServiceConfig.enabled", AS_BOOL},

    {"in_transit_encryption_config", "networkConfig.inTransitEncryptionConfig", AS_TEXT,
     "IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT encrypts Pod traffic between nodes."},
    {"initial_node_count", "initialNodeCount", AS_INT, "Nodes per zone in GKE's built-in pool, if that stays.", GROUP_CODE},

    OBJECT("ip_allocation_policy", "ipAllocationPolicy", "Where Pods and Services get their addresses: named secondary ranges, or CIDRs."),
    {"ip_allocation_policy.additional_pod_ranges_config.pod_range_names", "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames", AS_JSON},
    {"ip_allocation_policy.cluster_ipv4_cidr_block", "ipAllocationPolicy.clusterIpv4CidrBlock", AS_TEXT, .modes = FOR_STANDARD},
    {"ip_allocation_policy.cluster_ipv4_cidr_block", NULL, AS_TEXT, .modes = FOR_AUTOPILOT, .no_effect = NOT_PASSED_ON},
    {"ip_allocation_policy.cluster_secondary_range_name", "ipAllocationPolicy.clusterSecondaryRangeName", AS_TEXT},
    {"ip_allocation_policy.services_ipv4_cidr_block", "ipAllocationPolicy.servicesIpv4CidrBlock", AS_TEXT, .modes = FOR_STANDARD},
    {"ip_allocation_policy.services_ipv4_cidr_block", NULL, AS_TEXT, .modes = FOR_AUTOPILOT, .no_effect = NOT_PASSED_ON},
    {"ip_allocation_policy.services_secondary_range_name", "ipAllocationPolicy.servicesSecondaryRangeName", AS_TEXT},
    {"ip_allocation_policy.stack_type", "ipAllocationPolicy.stackType", AS_TEXT, .fallback = "IPV4"},

    {"location", NULL, AS_TEXT, "Region of a regional cluster, or zone of a zonal one.", GROUP_CODE, .change = "replaces the cluster"},

    OBJECT("logging_config", "loggingConfig", "Which components send their logs to Cloud Logging."),
    {"logging_config.enable_components", "loggingConfig.componentConfig.enableComponents", AS_JSON, .group = GROUP_CODE},
    {"logging_service", "loggingService", AS_TEXT, "Where logs go, or \"none\"; the older alternative to logging_config."},

    OBJECT("maintenance_policy", "maintenancePolicy.window", "When GKE may upgrade the cluster, and periods when it may not."),
    {"maintenance_policy.daily_maintenance_window.start_time", WINDOW "dailyMaintenanceWindow.startTime", AS_TEXT},
    {"maintenance_policy.maintenance_exclusion", WINDOW "maintenanceExclusions", AS_JSON, .group = GROUP_CODE},
    {"maintenance_policy.recurring_window.end_time", WINDOW "recurringWindow.window.endTime", AS_TEXT},
    {"maintenance_policy.recurring_window.recurrence", WINDOW "recurringWindow.recurrence", AS_TEXT},
    {"maintenance_policy.recurring_window.start_time", WINDOW "recurringWindow.window.startTime", AS_TEXT},

    OBJECT("master_auth", "masterAuth", "Issue a client certificate, which cannot be revoked, for signing in."),
    {"master_auth.client_certificate_config.issue_client_certificate", "masterAuth.clientCertificateConfig.issueClientCertificate", AS_BOOL},

    OBJECT("master_authorized_networks_config", IP_ENDPOINTS "authorizedNetworksConfig", "The only ranges that may reach the control plane's IP addresses."),
    {"master_authorized_networks_config.cidr_blocks", IP_ENDPOINTS "authorizedNetworksConfig.cidrBlocks", AS_CAMEL, .group = GROUP_CODE},
    {"master_authorized_networks_config.gcp_public_cidrs_access_enabled", IP_ENDPOINTS "authorizedNetworksConfig.gcpPublicCidrsAccessEnabled", AS_BOOL, .group = GROUP_PRIVATE_ENDPOINT},
    {"master_authorized_networks_config.private_endpoint_enforcement_enabled", NULL, AS_BOOL, .no_effect = NOT_PASSED_ON},

    OBJECT("mesh_certificates", "meshCertificates", "Issue workloads certificates for mutual TLS; needs Workload Identity."),
    {"mesh_certificates.enable_certificates", "meshCertificates.enableCertificates", AS_BOOL},

    {"min_master_version", "initialClusterVersion", AS_TEXT, "Lowest version of the control plane; GKE may upgrade beyond it.", GROUP_CODE},

    OBJECT("monitoring_config", "monitoringConfig", "Which components send their metrics to Cloud Monitoring."),
    {"monitoring_config.enable_components", "monitoringConfig.componentConfig.enableComponents", AS_JSON, .group = GROUP_CODE},
    {"monitoring_service", "monitoringService", AS_TEXT, "Where metrics go, or \"none\"; the older alternative to monitoring_config."},

    {"name", "name", AS_TEXT, "The cluster's name, unique in its project and location.", .change = "replaces the cluster"},
    {"network", "network", AS_TEXT, "The VPC network, by name, path or link.", GROUP_CODE},

    OBJECT("network_policy", "networkPolicy", "Enforce network policies with Calico; Dataplane V2 does so without this."),
    {"network_policy.enabled", "networkPolicy.enabled", AS_BOOL},
    {"network_policy.provider", "networkPolicy.provider", AS_TEXT, .unset = "PROVIDER_UNSPECIFIED"},

    OBJECT("node_config", "nodeConfig", "The machines of GKE's built-in pool, with the attributes that gke-node-pool takes."),
    {"node_locations", "locations", AS_JSON, "Zones for nodes; a zonal cluster lists only those beside its own.", GROUP_CODE},
    {"node_pool", NULL, AS_JSON, "Pools, each with gke-node-pool's inputs; Terraform fails on any entry, but gkeform makes them.",
     GROUP_CODE, .change = "as in gke-node-pool"},

    OBJECT("node_pool_auto_config", "nodePoolAutoConfig", "Tags and system settings for the nodes that GKE adds by itself."),
    {"node_pool_auto_config.linux_node_config.cgroup_mode", "nodePoolAutoConfig.linuxNodeConfig.cgroupMode", AS_TEXT, .unset = "CGROUP_MODE_UNSPECIFIED"},
    {"node_pool_auto_config.network_tags.tags", "nodePoolAutoConfig.networkTags.tags", AS_JSON},
    {"node_pool_auto_config.node_kubelet_config.insecure_kubelet_readonly_port_enabled", "nodePoolAutoConfig.nodeKubeletConfig.insecureKubeletReadonlyPortEnabled", AS_BOOL},
    {"node_pool_auto_config.resource_manager_tags", "nodePoolAutoConfig.resourceManagerTags.tags", AS_JSON},

    OBJECT("node_pool_defaults", "nodePoolDefaults", "Settings that a new pool takes unless it has its own."),
    {"node_pool_defaults.node_config_defaults.gcfs_config.enabled", NODE_DEFAULTS "gcfsConfig.enabled", AS_BOOL},
    {"node_pool_defaults.node_config_defaults.insecure_kubelet_readonly_port_enabled", NODE_DEFAULTS "nodeKubeletConfig.insecureKubeletReadonlyPortEnabled", AS_BOOL},
    {"node_pool_defaults.node_config_defaults.logging_variant", NODE_DEFAULTS "loggingConfig.variantConfig.variant", AS_TEXT},

    {"node_version", NULL, AS_TEXT, "Version of GKE's built-in pool.", GROUP_CODE,
     .no_effect = "that pool starts at the control plane's version, and gkeform does not change it"},

    OBJECT("notification_config", "notificationConfig", "Publish upgrade and security notices to a Pub/Sub topic."),
    {"notification_config.pubsub.enabled", "notificationConfig.pubsub.enabled", AS_BOOL},
    {"notification_config.pubsub.filter.event_type", "notificationConfig.pubsub.filter.eventType", AS_CSV},
    {"notification_config.pubsub.topic", "notificationConfig.pubsub.topic", AS_TEXT},

    OBJECT("pod_autoscaling", "podAutoscaling", "PERFORMANCE makes horizontal Pod autoscaling react sooner; NONE does not."),
    {"pod_autoscaling.hpa_profile", "podAutoscaling.hpaProfile", AS_TEXT},

    OBJECT("pod_security_policy_config", "podSecurityPolicyConfig", "Enforce PodSecurityPolicy, which Kubernetes removed in 1.25."),
    {"pod_security_policy_config.enabled", "podSecurityPolicyConfig.enabled", AS_BOOL},

    OBJECT("private_cluster_config", "controlPlaneEndpointsConfig", "Keep nodes and the control plane off the internet; setting it replaces a default in which both are."),
    {"private_cluster_config.enable_private_endpoint", IP_ENDPOINTS "enablePublicEndpoint", AS_NEGATED, .group = GROUP_CODE},
    {"private_cluster_config.enable_private_nodes", "networkConfig.defaultEnablePrivateNodes", AS_BOOL},
    {"private_cluster_config.master_global_access_config.enabled", IP_ENDPOINTS "globalAccess", AS_BOOL, .group = GROUP_PRIVATE_ENDPOINT},
    {"private_cluster_config.master_ipv4_cidr_block", "privateClusterConfig.masterIpv4CidrBlock", AS_TEXT},
    {"private_cluster_config.private_endpoint_subnetwork", IP_ENDPOINTS "privateEndpointSubnetwork", AS_TEXT, .group = GROUP_PRIVATE_ENDPOINT},

    {"private_ipv6_google_access", "networkConfig.privateIpv6GoogleAccess", AS_TEXT,
     "In which directions Pods and Google's services may talk over IPv6.", .unset = "PRIVATE_IPV6_GOOGLE_ACCESS_UNSPECIFIED"},
    {"project", NULL, AS_TEXT, "The project that holds the cluster; called project_id from 39.0.", GROUP_CODE, .change = "replaces the cluster"},
    {"project_id", NULL, AS_TEXT, "The project that holds the cluster.", GROUP_CODE, .change = "replaces the cluster"},

    OBJECT("protect_config", "protectConfig", "The beta API's forerunner of security_posture_config."),
    {"protect_config.workload_config.audit_mode", "protectConfig.workloadConfig.auditMode", AS_TEXT},
    {"protect_config.workload_vulnerability_mode", "protectConfig.workloadVulnerabilityMode", AS_TEXT},

    OBJECT("release_channel", "releaseChannel", "How soon the cluster gets new versions: RAPID, REGULAR, STABLE, EXTENDED or UNSPECIFIED."),
    {"release_channel.channel", "releaseChannel.channel", AS_TEXT},

    {"remove_default_node_pool", NULL, AS_BOOL, "Do without GKE's built-in pool.", GROUP_CODE, .change = "deletes that pool"},
    {"resource_labels", "resourceLabels", AS_JSON, "Google Cloud labels on the cluster, as billing reports show them."},

    OBJECT("resource_usage_export_config", "resourceUsageExportConfig", "Export usage by namespace and label to a BigQuery dataset."),
    {"resource_usage_export_config.bigquery_destination.dataset_id", "resourceUsageExportConfig.bigqueryDestination.datasetId", AS_TEXT},
    {"resource_usage_export_config.enable_network_egress_metering", "resourceUsageExportConfig.enableNetworkEgressMetering", AS_BOOL, .fallback = "false"},
    {"resource_usage_export_config.enable_resource_consumption_metering", "resourceUsageExportConfig.consumptionMeteringConfig.enabled", AS_BOOL, .fallback = "true"},

    OBJECT("secret_manager_config", "secretManagerConfig", "Let Pods mount Secret Manager's secrets as files."),
    {"secret_manager_config.enabled", "secretManagerConfig.enabled", AS_BOOL},

    OBJECT("secret_sync_config", "secretSyncConfig", "Copy Secret Manager's secrets into Kubernetes secrets."),
    {"secret_sync_config.enabled", "secretSyncConfig.enabled", AS_BOOL},

    OBJECT("security_posture_config", "securityPostureConfig", "Audit workloads' settings, and scan their images for vulnerabilities."),
    {"security_posture_config.mode", "securityPostureConfig.mode", AS_TEXT, .unset = "MODE_UNSPECIFIED"},
    {"security_posture_config.vulnerability_mode", "securityPostureConfig.vulnerabilityMode", AS_TEXT, .unset = "VULNERABILITY_MODE_UNSPECIFIED"},

    OBJECT("service_external_ips_config", "networkConfig.serviceExternalIpsConfig", "Whether Services may list externalIPs."),
    {"service_external_ips_config.enabled", "networkConfig.serviceExternalIpsConfig.enabled", AS_BOOL},

    {"subnetwork", "subnetwork", AS_TEXT, "The subnetwork for nodes, by name, path or link.", GROUP_CODE},
    {"timeouts", NULL, AS_JSON, "How long to wait for a creation, update or deletion, such as \"45m\".", GROUP_CODE, .change = "sends nothing"},

    OBJECT("vertical_pod_autoscaling", "verticalPodAutoscaling", "Let GKE adjust Pods' CPU and memory requests."),
    {"vertical_pod_autoscaling.enabled", "verticalPodAutoscaling.enabled", AS_BOOL},

    OBJECT("workload_alts_config", "workloadAltsConfig", "Let workloads reach Google's services over ALTS; needs Workload Identity."),
    {"workload_alts_config.enable_alts", "workloadAltsConfig.enableAlts", AS_BOOL},

    OBJECT("workload_identity_config", "workloadIdentityConfig", "The Workload Identity pool, which is PROJECT.svc.id.goog."),
    {"workload_identity_config.workload_pool", "workloadIdentityConfig.workloadPool", AS_TEXT},
    {0},
};

static const OutputHelp outputs[] = {
    {"addons_config", "Each add-on's live setting, in the provider's shape."},
    {"ca_certificate", "The control plane's certificate authority, in base64."},
    {"cluster_id", "The cluster's full path, projects/P/locations/L/clusters/NAME."},
    {"cluster_name", "The cluster's name."},
    {"endpoint", "The control plane's private address, even where it has a public one."},
    {"endpoint_dns", "The control plane's DNS name."},
    {"horizontal_pod_autoscaling_enabled", "Despite its name, true when horizontal Pod autoscaling is off."},
    {"http_load_balancing_enabled", "Despite its name, true when the load balancing add-on is off."},
    {"identity_service_enabled", "Whether an outside OIDC provider can be used."},
    {"intranode_visibility_enabled", "Whether traffic within a node passes through the VPC."},
    {"location", "The cluster's region or zone."},
    {"logging_service", "Where the cluster sends its logs."},
    {"master_authorized_networks_config", "The ranges that may reach the control plane, as they are live."},
    {"master_version", "The version that the control plane runs now."},
    {"min_master_version", "The input of that name."},
    {"monitoring_service", "Where the cluster sends its metrics."},
    {"network_policy_enabled", "Despite its name, true when the network policy add-on is off."},
    {"node_locations", "The zones that hold nodes, less a zonal cluster's own."},
    {"secret_manager_addon_enabled", "Whether Pods can mount Secret Manager's secrets."},
    {"vertical_pod_autoscaling_enabled", "Whether GKE may adjust Pods' requests."},
    {0},
};
/* clang-format on */

const InputTable gke_cluster_inputs = {"google_container_cluster", rows, outputs};
