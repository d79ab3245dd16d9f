/*
 * features.c: settings that need or exclude each other.
 */
#include <strings.h>

#include "check/finding.h"

#define IP_ENDPOINTS "controlPlaneEndpointsConfig.ipEndpointsConfig."
#define DNS "networkConfig.dnsConfig."

typedef enum Owner { CLUSTER, POOL } Owner;

/* Holds when the field is on or, with `equals`, has that value. */
typedef struct Condition {
    Owner owner;
    const char *path;
    const char *equals; /* in any case; "false" stands for a written false */
    bool if_absent;     /* it also holds when the field is left to GKE */
} Condition;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row is read */
typedef struct Pairing {
    Condition first;
    enum { NEEDS, EXCLUDES } relation;
    Condition second;
    Severity severity;
    const char *message;
    enum { ANY_MODE, STANDARD_ONLY } modes;
} Pairing;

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
#define CONFIG_CONNECTOR {CLUSTER, "addonsConfig.configConnectorConfig.enabled"}

#define USE_V2 " needs Dataplane V2. Set datapath_provider = \"ADVANCED_DATAPATH\" on a new cluster."
#define USE_IDENTITY " needs Workload Identity. Set identity_namespace = \"enabled\""
#define USE_COS " needs the COS_CONTAINERD image. Change image_type."

static const Pairing pairings[] = {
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
    {{CLUSTER, "clusterIpv4Cidr"}, EXCLUDES, {CLUSTER, "ipAllocationPolicy"}, FIRM,
     "cluster_ipv4_cidr belongs to routes-based clusters, and this one is VPC-native. Remove it: "
     "Pods take their addresses from a secondary range."},

    {{CLUSTER, DNS "clusterDnsScope", "VPC_SCOPE"}, NEEDS, {CLUSTER, DNS "clusterDns", "CLOUD_DNS"},
     LIKELY, "VPC scope needs Cloud DNS. Set cluster_dns_provider = \"CLOUD_DNS\".", STANDARD_ONLY},
    {{CLUSTER, DNS "clusterDnsScope", "VPC_SCOPE"}, NEEDS, {CLUSTER, DNS "clusterDnsDomain"}, LIKELY,
     "VPC scope needs a domain that is unique in the network. Set cluster_dns_domain."},
    {{CLUSTER, DNS "additiveVpcScopeDnsDomain"}, EXCLUDES,
     {CLUSTER, DNS "clusterDnsScope", "VPC_SCOPE"}, LIKELY,
     "An additive domain goes with cluster scope. Set cluster_dns_scope = \"CLUSTER_SCOPE\"."},

    {CONFIG_CONNECTOR, NEEDS, IDENTITY, FIRM, "Config Connector" USE_IDENTITY ".", STANDARD_ONLY},
    {CONFIG_CONNECTOR, EXCLUDES, {CLUSTER, "loggingService", "none"}, LIKELY,
     "Config Connector needs Cloud Logging. Remove logging_service."},
    {CONFIG_CONNECTOR, EXCLUDES, {CLUSTER, "monitoringService", "none"}, LIKELY,
     "Config Connector needs Cloud Monitoring. Remove monitoring_service."},
    {{CLUSTER, "addonsConfig.gcsFuseCsiDriverConfig.enabled"}, NEEDS, IDENTITY, LIKELY,
     "The Cloud Storage FUSE driver" USE_IDENTITY ".", STANDARD_ONLY},
    {{CLUSTER, "secretManagerConfig.enabled"}, NEEDS, IDENTITY, LIKELY,
     "The Secret Manager add-on" USE_IDENTITY ".", STANDARD_ONLY},
    {{CLUSTER, "addonsConfig.cloudRunConfig.disabled", "false"}, EXCLUDES, NO_LOAD_BALANCING, FIRM,
     "Cloud Run needs HTTP load balancing. Set http_load_balancing = true."},
    {{CLUSTER, "networkConfig.gatewayApiConfig.channel", "CHANNEL_STANDARD"}, EXCLUDES,
     NO_LOAD_BALANCING, LIKELY,
     "GKE's Gateway controller needs HTTP load balancing. Set http_load_balancing = true."},
    {{CLUSTER, "addonsConfig.statefulHaConfig.enabled"}, EXCLUDES, {CLUSTER, "autopilot.enabled"},
     FIRM, "The provider refuses stateful_ha on Autopilot. Remove it."},
    {{CLUSTER, "nodePoolAutoConfig.networkTags.tags"}, NEEDS,
     {CLUSTER, "autoscaling.enableNodeAutoprovisioning"}, FIRM,
     "Network tags for automatic pools, which network_tags and add_cluster_firewall_rules set, "
     "need node auto-provisioning. Set enabled = true in cluster_autoscaling.", STANDARD_ONLY},
    {{CLUSTER, "databaseEncryption.state", "ENCRYPTED"}, NEEDS,
     {CLUSTER, "databaseEncryption.keyName"}, FIRM,
     "Encrypting Secrets needs a key. Set key_name in database_encryption."},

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
    {{POOL, "queuedProvisioning.enabled"}, NEEDS, {POOL, "autoscaling.enabled"}, LIKELY,
     "Queued provisioning works through the autoscaler. Set autoscaling = true."},
};
/* clang-format on */

static bool holds(const Condition *condition, const Fact *fact)
{
    if (!fact->json)
        return condition->if_absent;
    if (text_equal(condition->equals, "false"))
        return json_is_false(fact->json);
    if (condition->equals)
        return fact->text && strcasecmp(fact->text, condition->equals) == 0;
    return fact->on;
}

static void check_pairing(Checker *checker, const Pairing *row, const Resource *pool)
{
    const Resource *resources[] = {[CLUSTER] = checker->cluster, [POOL] = pool};
    const Resource *own = resources[row->first.owner];
    const Resource *other = resources[row->second.owner];
    if (!own || !other || (row->modes == STANDARD_ONLY && checker->autopilot) ||
        !json_at(own->body, row->first.path))
        return;
    const Fact *first = fact_field(checker, own, row->first.path);
    const Fact *second = fact_field(checker, other, row->second.path);
    /* The workload pool is named after the project, so a blank project is the real fault. */
    if (text_ends(second->path, "workloadPool") &&
        text_equal(fact_input(checker, "identity_namespace")->text, "enabled"))
        return;
    if (holds(&row->first, first) && holds(&row->second, second) == (row->relation == EXCLUDES))
        finding_graded(
            checker, row->relation == NEEDS ? RULE_MISSING_PREREQUISITE : RULE_CONFLICTING_SETTINGS,
            row->severity, FACTS(first, second), "%s", row->message);
}

static void check_components(Checker *checker, const char *path)
{
    const Fact *components = fact_cluster(checker, path);
    Strings names = json_strings_at(checker->arena, components->json, "");
    if (names.count && !strings_contain(&names, "SYSTEM_COMPONENTS"))
        finding_graded(checker, RULE_MISSING_PREREQUISITE, LIKELY, FACTS(components),
                       "The other components come only with the system's own. Add "
                       "\"SYSTEM_COMPONENTS\" to %s.",
                       fact_name(checker, components));
}

static void check_snat(Checker *checker)
{
    const Fact *disabled = fact_cluster(checker, "networkConfig.defaultSnatStatus.disabled");
    const Fact *private_nodes = fact_cluster(checker, "networkConfig.defaultEnablePrivateNodes");
    if (!disabled->on || private_nodes->on || checker->rendered->unlisted)
        return;
    VEC_EACH(pool, &checker->pools) {
        const Fact *own = fact_field(checker, *pool, "networkConfig.enablePrivateNodes");
        if (own->on || fact_blame(checker, own).unknown)
            return;
    }
    finding(checker, RULE_MISSING_PREREQUISITE, FACTS(disabled, private_nodes),
            "Default SNAT can be switched off only with private nodes. Use a private variant with "
            "enable_private_nodes, or remove disable_default_snat.");
}

static void check_tpu_rule(Checker *checker)
{
    const Fact *tpu = fact_input(checker, "enable_tpu");
    const Fact *firewall = fact_input(checker, "add_cluster_firewall_rules");
    if (checker->autopilot && tpu->on && firewall->on)
        finding(checker, RULE_CONFLICTING_SETTINGS, FACTS(tpu, firewall),
                "Autopilot reserves no TPU range, so the firewall rule for one fails after the "
                "cluster is built. Remove enable_tpu: Autopilot offers TPUs without it.");
}

void check_features(Checker *checker)
{
    check_tpu_rule(checker);
    for (const Pairing *row = pairings; row < pairings + COUNT_OF(pairings); row++) {
        if (row->first.owner == CLUSTER)
            check_pairing(checker, row, NULL);
        else
            VEC_EACH(pool, &checker->pools)
                check_pairing(checker, row, *pool);
    }
    check_components(checker, "loggingConfig.componentConfig.enableComponents");
    check_components(checker, "monitoringConfig.componentConfig.enableComponents");
    check_snat(checker);
}
