/* What the inputs and outputs of gke-node-pool mean. gke-standard-cluster shares these rows. */
#include "catalog/inputs_modules.h"

#define NODE "node_config."
#define GPU NODE "guest_accelerator."
#define KUBELET NODE "kubelet_config."
#define REGISTRY NODE "containerd_config.private_registry_access_config."
#define ROLLOUT "upgrade_settings.blue_green_settings."
#define API_GPU "config.accelerators.0."
#define API_KUBELET "config.kubeletConfig."
#define API_REGISTRY "config.containerdConfig.privateRegistryAccessConfig."
#define API_ROLLOUT "upgradeSettings.blueGreenSettings."
#define WITH_GPUS .when = {GPU "count"}
#define REPLACES .change = "replaces the node pool"

/* An object input, whose attributes have the rows after it. */
#define OBJECT(name, field, help)              \
    {                                          \
        name, field, AS_JSON, help, GROUP_CODE \
    }

/* clang-format off */
static const Input rows[] = {
    OBJECT("autoscaling", "autoscaling", "Size limits, per zone or in total; null gives a pool of fixed size."),
    {"autoscaling.location_policy", "autoscaling.locationPolicy", AS_TEXT},
    {"autoscaling.max_node_count", "autoscaling.maxNodeCount", AS_INT, .group = GROUP_CODE},
    {"autoscaling.min_node_count", "autoscaling.minNodeCount", AS_INT, .group = GROUP_CODE},
    {"autoscaling.total_max_node_count", "autoscaling.totalMaxNodeCount", AS_INT},
    {"autoscaling.total_min_node_count", "autoscaling.totalMinNodeCount", AS_INT},

    {"cluster", NULL, AS_TEXT, "The cluster that holds the pool, by name or full path.", GROUP_CODE, REPLACES},
    {"initial_node_count", "initialNodeCount", AS_INT, "Nodes per zone to start with, unless node_count is given.", GROUP_CODE},
    {"kubernetes_version", "version", AS_TEXT, "Lowest version of the nodes; automatic upgrades may go beyond it."},
    {"location", NULL, AS_TEXT, "The cluster's region or zone; by default the provider's.", GROUP_CODE, REPLACES},

    OBJECT("management", "management", "Whether GKE repairs and upgrades the nodes by itself."),
    {"management.auto_repair", "management.autoRepair", AS_BOOL, .fallback = "true"},
    {"management.auto_upgrade", "management.autoUpgrade", AS_BOOL, .fallback = "true"},

    {"max_pods_per_node", "maxPodsConstraint.maxPodsPerNode", AS_INT64, "Pod limit for each node, which also sizes its share of the Pod range.", .only_true = true},
    {"name", "name", AS_TEXT, "The pool's name; without one, it is generated.", GROUP_CODE, REPLACES},
    {"name_prefix", "name", AS_TEXT, "How a generated name starts.", GROUP_CODE, REPLACES},

    OBJECT("network_config", "networkConfig", "The pool's own Pod range, further networks, and whether its nodes are private."),
    {"network_config.additional_node_network_configs", "networkConfig.additionalNodeNetworkConfigs", AS_CAMEL, .group = GROUP_CODE},
    {"network_config.additional_pod_network_configs", "networkConfig.additionalPodNetworkConfigs", AS_JSON, .group = GROUP_CODE},
    {"network_config.create_pod_range", "networkConfig.createPodRange", AS_BOOL, .only_true = true},
    {"network_config.enable_private_nodes", "networkConfig.enablePrivateNodes", AS_BOOL, .initial = "false"},
    {"network_config.network_performance_config.total_egress_bandwidth_tier", "networkConfig.networkPerformanceConfig.totalEgressBandwidthTier", AS_TEXT},
    {"network_config.pod_cidr_overprovision_config.disabled", "networkConfig.podCidrOverprovisionConfig.disable", AS_BOOL},
    {"network_config.pod_ipv4_cidr_block", "networkConfig.podIpv4CidrBlock", AS_TEXT},
    {"network_config.pod_range", "networkConfig.podRange", AS_TEXT},

    OBJECT("node_config", "config", "The nodes' machines, disks, identity and system settings; setting it replaces the whole default."),
    {NODE "boot_disk_kms_key", "config.bootDiskKmsKey", AS_TEXT},
    {NODE "confidential_nodes.enabled", "config.confidentialNodes.enabled", AS_BOOL},
    {REGISTRY "certificate_authority_domain_config.fqdns", API_REGISTRY "certificateAuthorityDomainConfig.0.fqdns", AS_JSON},
    {REGISTRY "certificate_authority_domain_config.gcp_secret_manager_certificate_config.secret_uri",
     API_REGISTRY "certificateAuthorityDomainConfig.0.gcpSecretManagerCertificateConfig.secretUri", AS_TEXT},
    {REGISTRY "enabled", API_REGISTRY "enabled", AS_BOOL},
    {NODE "disk_size_gb", "config.diskSizeGb", AS_INT},
    {NODE "disk_type", "config.diskType", AS_TEXT},
    {NODE "enable_confidential_storage", "config.enableConfidentialStorage", AS_BOOL},
    {NODE "ephemeral_storage_config.local_ssd_count", "config.ephemeralStorageConfig.localSsdCount", AS_INT},
    {NODE "ephemeral_storage_local_ssd_config.data_cache_count", "config.ephemeralStorageLocalSsdConfig.dataCacheCount", AS_INT},
    {NODE "ephemeral_storage_local_ssd_config.local_ssd_count", "config.ephemeralStorageLocalSsdConfig.localSsdCount", AS_INT},
    {NODE "fast_socket.enabled", "config.fastSocket.enabled", AS_BOOL},
    {NODE "flex_start", "config.flexStart", AS_BOOL},
    {NODE "gcfs_config.enabled", "config.gcfsConfig.enabled", AS_BOOL},
    {GPU "count", API_GPU "acceleratorCount", AS_INT64, .only_true = true},
    {GPU "gpu_driver_installation_config.gpu_driver_version", API_GPU "gpuDriverInstallationConfig.gpuDriverVersion", AS_TEXT, WITH_GPUS},
    {GPU "gpu_partition_size", API_GPU "gpuPartitionSize", AS_TEXT, WITH_GPUS},
    {GPU "gpu_sharing_config.gpu_sharing_strategy", API_GPU "gpuSharingConfig.gpuSharingStrategy", AS_TEXT, WITH_GPUS},
    {GPU "gpu_sharing_config.max_shared_clients_per_gpu", API_GPU "gpuSharingConfig.maxSharedClientsPerGpu", AS_INT64, WITH_GPUS},
    {GPU "type", API_GPU "acceleratorType", AS_TEXT, WITH_GPUS},
    {NODE "gvnic.enabled", "config.gvnic.enabled", AS_BOOL},
    {NODE "image_type", "config.imageType", AS_TEXT},
    {KUBELET "allowed_unsafe_sysctls", API_KUBELET "allowedUnsafeSysctls", AS_JSON},
    {KUBELET "container_log_max_files", API_KUBELET "containerLogMaxFiles", AS_INT, .only_true = true},
    {KUBELET "container_log_max_size", API_KUBELET "containerLogMaxSize", AS_TEXT},
    {KUBELET "cpu_cfs_quota", API_KUBELET "cpuCfsQuota", AS_BOOL, .initial = "true"},
    {KUBELET "cpu_cfs_quota_period", API_KUBELET "cpuCfsQuotaPeriod", AS_TEXT},
    {KUBELET "cpu_manager_policy", API_KUBELET "cpuManagerPolicy", AS_TEXT},
    {KUBELET "image_gc_high_threshold_percent", API_KUBELET "imageGcHighThresholdPercent", AS_INT, .only_true = true},
    {KUBELET "image_gc_low_threshold_percent", API_KUBELET "imageGcLowThresholdPercent", AS_INT, .only_true = true},
    {KUBELET "image_minimum_gc_age", API_KUBELET "imageMinimumGcAge", AS_TEXT},
    {KUBELET "insecure_kubelet_readonly_port_enabled", API_KUBELET "insecureKubeletReadonlyPortEnabled", AS_BOOL},
    {KUBELET "pod_pids_limit", API_KUBELET "podPidsLimit", AS_INT64, .only_true = true},
    {NODE "labels", "config.labels", AS_JSON},
    {NODE "linux_node_config.cgroup_mode", "config.linuxNodeConfig.cgroupMode", AS_TEXT, .unset = "CGROUP_MODE_UNSPECIFIED"},
    {NODE "linux_node_config.hugepages_config.hugepage_size_1g", "config.linuxNodeConfig.hugepages.hugepageSize1g", AS_INT},
    {NODE "linux_node_config.hugepages_config.hugepage_size_2m", "config.linuxNodeConfig.hugepages.hugepageSize2m", AS_INT},
    {NODE "linux_node_config.sysctls", "config.linuxNodeConfig.sysctls", AS_JSON},
    {NODE "local_nvme_ssd_block_config.local_ssd_count", "config.localNvmeSsdBlockConfig.localSsdCount", AS_INT},
    {NODE "local_ssd_count", "config.localSsdCount", AS_INT},
    {NODE "local_ssd_encryption_mode", "config.localSsdEncryptionMode", AS_TEXT},
    {NODE "logging_variant", "config.loggingConfig.variantConfig.variant", AS_TEXT},
    {NODE "machine_type", "config.machineType", AS_TEXT},
    {NODE "max_run_duration", "config.maxRunDuration", AS_TEXT},
    {NODE "metadata", "config.metadata", AS_JSON},
    {NODE "min_cpu_platform", "config.minCpuPlatform", AS_TEXT},
    {NODE "node_group", "config.nodeGroup", AS_TEXT},
    {NODE "oauth_scopes", "config.oauthScopes", AS_JSON, .group = GROUP_CODE},
    {NODE "preemptible", "config.preemptible", AS_BOOL, .fallback = "false"},
    {NODE "reservation_affinity.consume_reservation_type", "config.reservationAffinity.consumeReservationType", AS_TEXT},
    {NODE "reservation_affinity.key", "config.reservationAffinity.key", AS_TEXT},
    {NODE "reservation_affinity.values", "config.reservationAffinity.values", AS_JSON},
    {NODE "resource_labels", "config.resourceLabels", AS_JSON},
    {NODE "resource_manager_tags", "config.resourceManagerTags.tags", AS_JSON},
    {NODE "sandbox_config.sandbox_type", "config.sandboxConfig.type", AS_TEXT, .group = GROUP_CODE},
    {NODE "secondary_boot_disks.disk_image", "config.secondaryBootDisks.0.diskImage", AS_TEXT},
    {NODE "secondary_boot_disks.mode", "config.secondaryBootDisks.0.mode", AS_TEXT},
    {NODE "service_account", "config.serviceAccount", AS_TEXT},
    {NODE "shielded_instance_config.enable_integrity_monitoring", "config.shieldedInstanceConfig.enableIntegrityMonitoring", AS_BOOL, .fallback = "true"},
    {NODE "shielded_instance_config.enable_secure_boot", "config.shieldedInstanceConfig.enableSecureBoot", AS_BOOL, .fallback = "false"},
    {NODE "sole_tenant_config.node_affinity.key", "config.soleTenantConfig.nodeAffinities.0.key", AS_TEXT},
    {NODE "sole_tenant_config.node_affinity.operator", "config.soleTenantConfig.nodeAffinities.0.operator", AS_TEXT},
    {NODE "sole_tenant_config.node_affinity.values", "config.soleTenantConfig.nodeAffinities.0.values", AS_JSON},
    {NODE "spot", "config.spot", AS_BOOL, .fallback = "false"},
    {NODE "storage_pools", "config.storagePools", AS_JSON},
    {NODE "tags", "config.tags", AS_JSON},
    {NODE "taint", "config.taints", AS_CAMEL},
    {NODE "windows_node_config.osversion", "config.windowsNodeConfig.osVersion", AS_TEXT},
    {NODE "workload_metadata_config.mode", "config.workloadMetadataConfig.mode", AS_TEXT},

    {"node_count", "initialNodeCount", AS_INT, "Nodes per zone; with autoscaling, only the size to start with.", GROUP_CODE, .change = "adds or removes nodes"},
    {"node_locations", "locations", AS_JSON, "Zones for the nodes, if not the cluster's."},

    OBJECT("placement_policy", "placementPolicy", "Place the nodes close together, or in a TPU topology."),
    {"placement_policy.policy_name", "placementPolicy.policyName", AS_TEXT},
    {"placement_policy.tpu_topology", "placementPolicy.tpuTopology", AS_TEXT},
    {"placement_policy.type", "placementPolicy.type", AS_TEXT},

    {"project", NULL, AS_TEXT, "The cluster's project; called project_id from 39.0.", GROUP_CODE, REPLACES},
    {"project_id", NULL, AS_TEXT, "The cluster's project.", GROUP_CODE, REPLACES},

    OBJECT("queued_provisioning", "queuedProvisioning", "Add nodes only for a ProvisioningRequest, once all of them can be had."),
    {"queued_provisioning.enabled", "queuedProvisioning.enabled", AS_BOOL},

    {"timeouts", NULL, AS_JSON, "How long to wait for a creation, update or deletion, such as \"45m\".", GROUP_CODE, .change = "sends nothing"},

    OBJECT("upgrade_settings", "upgradeSettings", "How nodes are replaced in an upgrade: a few at a time, or blue-green."),
    {ROLLOUT "node_pool_soak_duration", API_ROLLOUT "nodePoolSoakDuration", AS_TEXT},
    {ROLLOUT "standard_rollout_policy.batch_node_count", API_ROLLOUT "standardRolloutPolicy.batchNodeCount", AS_INT, .only_true = true},
    {ROLLOUT "standard_rollout_policy.batch_percentage", API_ROLLOUT "standardRolloutPolicy.batchPercentage", AS_FLOAT, .only_true = true},
    {ROLLOUT "standard_rollout_policy.batch_soak_duration", API_ROLLOUT "standardRolloutPolicy.batchSoakDuration", AS_TEXT},
    {"upgrade_settings.max_surge", "upgradeSettings.maxSurge", AS_INT},
    {"upgrade_settings.max_unavailable", "upgradeSettings.maxUnavailable", AS_INT},
    {"upgrade_settings.strategy", "upgradeSettings.strategy", AS_TEXT, .fallback = "SURGE"},
    {0},
};
/* clang-format on */

static const OutputHelp outputs[] = {
    {"id", "The pool's full path, which starts with its cluster's."},
    {"instance_group_urls",
     "Links to the managers of the pool's instance groups, one for each zone."},
    {"managed_instance_group_urls",
     "Links to the instance groups themselves, as a load balancer takes them."},
    {"name", "The pool's name, with any generated suffix."},
    {0},
};

const InputTable gke_pool_inputs = {"google_container_node_pool", rows, outputs};
