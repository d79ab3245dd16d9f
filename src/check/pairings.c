#include "check/pairings.h"

#define IP_ENDPOINTS "controlPlaneEndpointsConfig.ipEndpointsConfig."
#define ROLLOUT "upgradeSettings.blueGreenSettings.standardRolloutPolicy."
#define DNS "networkConfig.dnsConfig."

#define FIRM SEVERITY_ERROR
#define LIKELY SEVERITY_WARNING

/* clang-format off */
#define COS {POOL, "config.imageType", "COS_CONTAINERD", .if_absent = true}
#define DATAPLANE_V2 {CLUSTER, "networkConfig.datapathProvider", "ADVANCED_DATAPATH"}
#define GVNIC {POOL, "config.gvnic.enabled"}
#define HYPERDISK {POOL, "config.diskType", "hyperdisk-balanced", .if_absent = true}
#define IDENTITY {CLUSTER, "workloadIdentityConfig.workloadPool"}
#define PRIVATE_ENDPOINT {CLUSTER, IP_ENDPOINTS "enablePublicEndpoint", "false"}
#define NO_LOAD_BALANCING {CLUSTER, "addonsConfig.httpLoadBalancing.disabled"}
#define AUTOPILOT {CLUSTER, "autopilot.enabled"}
#define CLOUD_DNS {CLUSTER, DNS "clusterDns", "CLOUD_DNS"}
#define TELEMETRY {CLUSTER, "clusterTelemetry.type"}
#define CONFIG_CONNECTOR {CLUSTER, "addonsConfig.configConnectorConfig.enabled"}

#define USE_V2 " needs Dataplane V2. Set datapath_provider = \"ADVANCED_DATAPATH\" on a new cluster."
#define USE_IDENTITY " needs Workload Identity. Set identity_namespace = \"enabled\""
#define USE_COS " needs the COS_CONTAINERD image. Change image_type."

const Pairing pairings[] = {
    {{CLUSTER, "networkPolicy.enabled"}, EXCLUDES, DATAPLANE_V2, FIRM,
     "Dataplane V2 enforces network policy by itself, and GKE refuses the add-on beside it. Set "
     "network_policy = false."},
    {{CLUSTER, "networkPolicy.enabled"}, EXCLUDES,
     {CLUSTER, "addonsConfig.networkPolicyConfig.disabled"}, LIKELY,
     "Network policy is enforced only while its add-on is on. Enable the add-on."},
    {{CLUSTER, "networkConfig.enableCiliumClusterwideNetworkPolicy"}, NEEDS, DATAPLANE_V2, LIKELY,
     "Cluster-wide Cilium policy" USE_V2, STANDARD_ONLY},
    {{CLUSTER, "networkConfig.enableFqdnNetworkPolicy"}, NEEDS, DATAPLANE_V2, LIKELY,
     "FQDN network policy" USE_V2, STANDARD_ONLY},
    {{CLUSTER, "networkConfig.enableMultiNetworking"}, NEEDS, DATAPLANE_V2, LIKELY,
     "Multi-networking" USE_V2, STANDARD_ONLY},
    {{CLUSTER, "networkConfig.inTransitEncryptionConfig",
      "IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT"}, NEEDS, DATAPLANE_V2, LIKELY,
     "Encryption between nodes" USE_V2, STANDARD_ONLY},
    {{CLUSTER, "monitoringConfig.advancedDatapathObservabilityConfig.enableMetrics"}, NEEDS,
     DATAPLANE_V2, LIKELY, "Collecting flow metrics" USE_V2, STANDARD_ONLY},
    {{CLUSTER, "monitoringConfig.advancedDatapathObservabilityConfig.enableRelay"}, NEEDS,
     DATAPLANE_V2, LIKELY, "The flow relay" USE_V2, STANDARD_ONLY},
    {{CLUSTER, "ipAllocationPolicy.stackType", "IPV4_IPV6"}, NEEDS, DATAPLANE_V2, LIKELY,
     "A dual-stack cluster" USE_V2, STANDARD_ONLY},

    {{CLUSTER, IP_ENDPOINTS "authorizedNetworksConfig.gcpPublicCidrsAccessEnabled"}, EXCLUDES,
     PRIVATE_ENDPOINT, FIRM,
     "Google Cloud's public addresses cannot be authorized when the endpoint is private. Set "
     "gcp_public_cidrs_access_enabled = false."},
    {PRIVATE_ENDPOINT, NEEDS, {CLUSTER, IP_ENDPOINTS "authorizedNetworksConfig.enabled"}, LIKELY,
     "A private endpoint needs authorized networks to be switched on. Their list may be empty."},
    {{CLUSTER, IP_ENDPOINTS "privateEndpointSubnetwork"}, EXCLUDES,
     {CLUSTER, "privateClusterConfig.masterIpv4CidrBlock"}, FIRM,
     "The control plane takes its address from a subnetwork or from a range of its own. Give "
     "only one."},
    {{CLUSTER, IP_ENDPOINTS "enabled", "false"}, NEEDS,
     {CLUSTER, "controlPlaneEndpointsConfig.dnsEndpointConfig.allowExternalTraffic"}, LIKELY,
     "With no IP endpoint and a closed DNS endpoint, kubectl cannot reach the control plane. Set "
     "dns_allow_external_traffic = true."},
    {{CLUSTER, "clusterIpv4Cidr"}, EXCLUDES, {CLUSTER, "ipAllocationPolicy"}, FIRM,
     "cluster_ipv4_cidr belongs to routes-based clusters, and this one is VPC-native. Remove it: "
     "Pods take their addresses from a secondary range."},

    {{CLUSTER, DNS "clusterDnsScope", "VPC_SCOPE"}, NEEDS, CLOUD_DNS,
     LIKELY, "VPC scope needs Cloud DNS. Set cluster_dns_provider = \"CLOUD_DNS\".", STANDARD_ONLY},
    {{CLUSTER, DNS "clusterDnsScope", "VPC_SCOPE"}, NEEDS, {CLUSTER, DNS "clusterDnsDomain"}, LIKELY,
     "VPC scope needs a domain that is unique in the network. Set cluster_dns_domain."},
    {{CLUSTER, DNS "clusterDnsScope", "CLUSTER_SCOPE"}, NEEDS, CLOUD_DNS, LIKELY,
     "A DNS scope is a setting of Cloud DNS. Set cluster_dns_provider = \"CLOUD_DNS\".",
     STANDARD_ONLY},
    {{CLUSTER, DNS "additiveVpcScopeDnsDomain"}, NEEDS, CLOUD_DNS, LIKELY,
     "An additive domain needs Cloud DNS. Set cluster_dns_provider = \"CLOUD_DNS\".", STANDARD_ONLY},
    {{CLUSTER, DNS "additiveVpcScopeDnsDomain"}, EXCLUDES,
     {CLUSTER, DNS "clusterDnsScope", "VPC_SCOPE"}, LIKELY,
     "An additive domain goes with cluster scope. Set cluster_dns_scope = \"CLUSTER_SCOPE\"."},

    {CONFIG_CONNECTOR, NEEDS, IDENTITY, FIRM, "Config Connector" USE_IDENTITY ".", STANDARD_ONLY},
    {CONFIG_CONNECTOR, EXCLUDES, {CLUSTER, "loggingService", "none"}, LIKELY,
     "Config Connector needs Cloud Logging. Remove logging_service."},
    {CONFIG_CONNECTOR, EXCLUDES, {CLUSTER, "monitoringService", "none"}, LIKELY,
     "Config Connector needs Cloud Monitoring. Remove monitoring_service."},
    {{CLUSTER, "addonsConfig.gcsFuseCsiDriverConfig.enabled"}, NEEDS, IDENTITY, FIRM,
     "The Cloud Storage FUSE driver" USE_IDENTITY ".", STANDARD_ONLY},
    {{CLUSTER, "secretManagerConfig.enabled"}, NEEDS, IDENTITY, LIKELY,
     "The Secret Manager add-on" USE_IDENTITY ".", STANDARD_ONLY},
    {{CLUSTER, "addonsConfig.cloudRunConfig.disabled", "false"}, EXCLUDES, NO_LOAD_BALANCING, FIRM,
     "Cloud Run needs HTTP load balancing. Set http_load_balancing = true."},
    {{CLUSTER, "networkConfig.gatewayApiConfig.channel", "CHANNEL_STANDARD"}, EXCLUDES,
     NO_LOAD_BALANCING, LIKELY,
     "GKE's Gateway controller needs HTTP load balancing. Set http_load_balancing = true."},
    {{CLUSTER, "networkConfig.enableL4ilbSubsetting"}, EXCLUDES, NO_LOAD_BALANCING, LIKELY,
     "Subsetting needs HTTP load balancing. Set http_load_balancing = true."},
    {{CLUSTER, "loggingConfig.componentConfig.enableComponents"}, EXCLUDES, TELEMETRY, FIRM,
     "GKE takes logging components or a telemetry type. Remove cluster_telemetry_type."},
    {{CLUSTER, "monitoringConfig.componentConfig.enableComponents"}, EXCLUDES, TELEMETRY, FIRM,
     "GKE takes monitoring components or a telemetry type. Remove cluster_telemetry_type."},
    {{CLUSTER, "nodePoolAutoConfig.networkTags.tags"}, NEEDS,
     {CLUSTER, "autoscaling.enableNodeAutoprovisioning"}, FIRM,
     "Network tags for automatic pools, which network_tags and add_cluster_firewall_rules set, "
     "need node auto-provisioning. Set enabled = true in cluster_autoscaling.", STANDARD_ONLY},
    {{CLUSTER, "databaseEncryption.state", "ENCRYPTED"}, NEEDS,
     {CLUSTER, "databaseEncryption.keyName"}, FIRM,
     "Encrypting Secrets needs a key. Set key_name in database_encryption."},

    {{CLUSTER, "addonsConfig.statefulHaConfig.enabled"}, EXCLUDES, AUTOPILOT, FIRM,
     "The provider refuses stateful_ha on Autopilot. Remove it."},
    {{CLUSTER, "verticalPodAutoscaling.enabled", "false"}, EXCLUDES, AUTOPILOT, FIRM,
     "Autopilot needs vertical Pod autoscaling. Set enable_vertical_pod_autoscaling = true."},
    {{CLUSTER, "addonsConfig.horizontalPodAutoscaling.disabled"}, EXCLUDES, AUTOPILOT, FIRM,
     "Autopilot needs horizontal Pod autoscaling. Set horizontal_pod_autoscaling = true."},
    {NO_LOAD_BALANCING, EXCLUDES, AUTOPILOT, FIRM,
     "Autopilot needs HTTP load balancing. Set http_load_balancing = true."},

    {{POOL, "config.workloadMetadataConfig.mode", "GKE_METADATA"}, NEEDS, IDENTITY, FIRM,
     "The GKE metadata server, which node_metadata selects by default," USE_IDENTITY
     ", or node_metadata = \"GCE_METADATA\"."},
    {{POOL, "management.autoUpgrade"}, EXCLUDES, {CLUSTER, "enableKubernetesAlpha"}, LIKELY,
     "An alpha cluster is never upgraded. Set auto_upgrade = false in this pool."},
    {{POOL, "management.autoRepair"}, EXCLUDES, {CLUSTER, "enableKubernetesAlpha"}, LIKELY,
     "An alpha cluster is never repaired. Set auto_repair = false in this pool."},
    {{POOL, "config.spot"}, EXCLUDES, {POOL, "config.preemptible"}, LIKELY,
     "Nodes are either Spot or preemptible. Keep spot and remove preemptible."},
    {{POOL, "config.fastSocket.enabled"}, NEEDS, GVNIC, LIKELY,
     "Fast socket needs gVNIC. Set enable_gvnic = true."},
    {{POOL, "networkConfig.networkPerformanceConfig.totalEgressBandwidthTier", "TIER_1"}, EXCLUDES,
     {POOL, "config.gvnic.enabled", "false"}, LIKELY,
     "Tier 1 bandwidth needs gVNIC. Set enable_gvnic = true."},
    {{POOL, "config.gcfsConfig.enabled"}, NEEDS, COS, LIKELY, "Image streaming" USE_COS},
    {{POOL, "config.sandboxConfig"}, NEEDS, COS, LIKELY, "gVisor" USE_COS},
    {{POOL, "config.accelerators.0.gpuDriverInstallationConfig.gpuDriverVersion", "LATEST"}, NEEDS,
     COS, FIRM, "The LATEST GPU driver" USE_COS},
    {{POOL, "config.secondaryBootDisks"}, NEEDS, {POOL, "config.gcfsConfig.enabled"}, LIKELY,
     "A secondary boot disk needs image streaming. Set enable_gcfs = true in this pool."},
    {{POOL, "config.enableConfidentialStorage"}, NEEDS, HYPERDISK, LIKELY,
     "Confidential storage needs disk_type = \"hyperdisk-balanced\"."},
    {{POOL, "config.bootDisk.provisionedIops"}, NEEDS, HYPERDISK, LIKELY,
     "Provisioned IOPS need disk_type = \"hyperdisk-balanced\"."},
    {{POOL, "config.bootDisk.provisionedThroughput"}, NEEDS, HYPERDISK, LIKELY,
     "Provisioned throughput needs disk_type = \"hyperdisk-balanced\"."},
    {{POOL, "config.reservationAffinity.consumeReservationType", "SPECIFIC_RESERVATION"}, NEEDS,
     {POOL, "config.reservationAffinity.values"}, LIKELY,
     "A specific reservation must be named. Set reservation_affinity_key and "
     "reservation_affinity_values."},
    {{POOL, "config.accelerators.0.acceleratorCount"}, NEEDS,
     {POOL, "config.accelerators.0.acceleratorType"}, FIRM,
     "GPUs need a type. Set accelerator_type, such as \"nvidia-l4\"."},
    {{POOL, "config.localSsdCount"}, EXCLUDES,
     {POOL, "config.ephemeralStorageLocalSsdConfig.localSsdCount"}, LIKELY,
     "A pool's local SSDs are either plain disks or its ephemeral storage. Keep one count."},
    {{POOL, ROLLOUT "batchPercentage"}, EXCLUDES, {POOL, ROLLOUT "batchNodeCount"}, LIKELY,
     "A batch is either a share of the nodes or a number of them. Keep one."},
    {{POOL, "config.spot"}, EXCLUDES, {POOL, "queuedProvisioning.enabled"}, LIKELY,
     "Queued provisioning does not hand out Spot nodes. Keep one of the two."},
    {{POOL, "config.spot"}, EXCLUDES,
     {POOL, "config.reservationAffinity.consumeReservationType", "SPECIFIC_RESERVATION"}, LIKELY,
     "Spot nodes cannot come from a reservation. Keep one of the two."},
    {{POOL, "queuedProvisioning.enabled"}, NEEDS, {POOL, "autoscaling.enabled"}, LIKELY,
     "Queued provisioning works through the autoscaler. Set autoscaling = true."},
    {{0}},
};
/* clang-format on */
