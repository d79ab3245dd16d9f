"""Random but valid configurations of a cluster, and its settings as the cloud then has them."""

import random
from typing import Any

from support.emulator import Emulator

KEY = "projects/demo-project/locations/us-central1/keyRings/gke/cryptoKeys/"
ZONES = [f"us-central1-{letter}" for letter in "abc"]
OFFICE = {"cidr_block": "10.20.0.0/16", "display_name": "office"}
VPN = {"cidr_block": "10.30.0.0/16", "display_name": "vpn"}
AUTOMATIC = {
    "enabled": True,
    "autoscaling_profile": "BALANCED",
    "min_cpu_cores": 2,
    "max_cpu_cores": 64,
    "min_memory_gb": 8,
    "max_memory_gb": 256,
    "gpu_resources": [],
    "auto_repair": True,
    "auto_upgrade": True,
}
FREEZE = {
    "name": "freeze",
    "start_time": "2027-11-20T00:00:00Z",
    "end_time": "2027-12-01T00:00:00Z",
    "exclusion_scope": "NO_UPGRADES",
}
WEEKENDS = {
    "maintenance_start_time": "2026-01-03T02:00:00Z",
    "maintenance_end_time": "2026-01-03T10:00:00Z",
    "maintenance_recurrence": "FREQ=WEEKLY;BYDAY=SA,SU",
}


def words(text: str) -> list[str]:
    return text.split()


def values(name: str, *choices: Any) -> list[dict]:
    return [{name: choice} for choice in choices]


# Each row holds alternatives, of which a configuration has one or none. A cluster setting that GKE
# keeps once it has been chosen, such as the version or the channel, is not among them.
CLUSTER = [
    *(
        values(name, True)
        for name in words("""
            enable_vertical_pod_autoscaling service_external_ips enable_cost_allocation dns_cache
            enable_mesh_certificates enable_gcfs enable_secret_manager_addon enable_secret_sync
            disable_default_snat filestore_csi_driver network_policy enable_binary_authorization
            gcs_fuse_csi_driver gke_backup_agent_config stateful_ha parallelstore_csi_driver
            lustre_csi_driver config_connector enable_intranode_visibility cloudrun
            disable_l4_lb_firewall_reconciliation enable_identity_service configure_ip_masq
            dns_allow_external_traffic insecure_kubelet_readonly_port_enabled
            enable_pod_security_policy add_cluster_firewall_rules grant_registry_access
        """)
    ),
    *(
        values(name, False)
        for name in words("""
            horizontal_pod_autoscaling enable_shielded_nodes gce_pd_csi_driver
            master_global_access_enabled enable_private_nodes
        """)
    ),
    values("zones", ZONES[:1], ZONES[1:], ZONES),
    [
        *values("master_authorized_networks", [OFFICE], [OFFICE, VPN]),
        {"master_authorized_networks": [VPN], "enable_private_endpoint": True},
        {"ip_endpoints_enabled": False},
    ],
    [{"maintenance_start_time": "02:00"}, WEEKENDS],
    values("maintenance_exclusions", [FREEZE], [FREEZE | {"exclusion_scope": "NO_MINOR_UPGRADES"}]),
    values("additional_ip_range_pods", ["pods-b"], ["pods-c"], ["pods-b", "pods-c"]),
    values("cluster_resource_labels", {"env": "dev"}, {"env": "prod", "team": "web"}),
    values("cluster_autoscaling", AUTOMATIC, AUTOMATIC | {"max_cpu_cores": 32, "disk_size": 50}),
    values("network_tags", ["nap"], ["nap", "web"]),
    values("resource_usage_export_dataset_id", "usage", "costs"),
    values("authenticator_security_group", "gke-security-groups@example.com"),
    values("gateway_api_channel", "CHANNEL_STANDARD", "CHANNEL_DISABLED"),
    values("hpa_profile", "NONE", "PERFORMANCE"),
    values("gke_auto_upgrade_config_patch_mode", "ACCELERATED"),
    values("total_egress_bandwidth_tier", "TIER_1"),
    values("security_posture_mode", "BASIC"),
    values("security_posture_vulnerability_mode", "VULNERABILITY_BASIC"),
    values("notification_config_topic", "projects/demo-project/topics/events"),
    values("database_encryption", [{"state": "ENCRYPTED", "key_name": f"{KEY}etcd"}]),
    values("ray_operator_config", {"enabled": True}, {"enabled": True, "logging_enabled": True}),
    values("fleet_project", "fleet-project", "demo-project"),
    values("logging_variant", "MAX_THROUGHPUT"),
    values("enterprise_config", "ENTERPRISE"),
    values("rbac_binding_config", {"enable_insecure_binding_system_authenticated": False}),
    values("network_tier_config", "NETWORK_TIER_STANDARD"),
    values("workload_config_audit_mode", "BASIC"),
    values("stub_domains", {"corp.example": ["10.254.0.2"]}),
    values("upstream_nameservers", ["10.0.0.53"], ["10.0.0.54"]),
    values("firewall_inbound_ports", ["8443"]),
    [{"cluster_dns_provider": "CLOUD_DNS", "cluster_dns_scope": "CLUSTER_SCOPE"}],
    [{"identity_namespace": "null", "node_metadata": "UNSPECIFIED"}, {"node_metadata": "EXPOSE"}],
    [
        {"logging_service": "none", "monitoring_service": "none"},
        {"logging_enabled_components": ["SYSTEM_COMPONENTS", "APISERVER"]},
        {"monitoring_enabled_components": ["SYSTEM_COMPONENTS", "POD"]},
        {
            "monitoring_enabled_components": ["SYSTEM_COMPONENTS"],
            "monitoring_enable_managed_prometheus": True,
            "monitoring_auto_monitoring_config_scope": "ALL",
        },
    ],
    values("node_pools_labels", {"all": {"env": "dev"}}, {"a": {"example.com/tier": "web"}}),
    values("node_pools_resource_labels", {"all": {"owner": "web"}}),
    values("node_pools_resource_manager_tags", {"a": {"tagKeys/1": "tagValues/2"}}),
    values("node_pools_metadata", {"b": {"owner": "data"}}),
    values("node_pools_tags", {"a": ["http"]}, {"all": ["http", "ssh"]}),
    values("node_pools_taints", {"a": [{"key": "web", "value": "1", "effect": "NO_SCHEDULE"}]}),
    values("node_pools_linux_node_configs_sysctls", {"a": {"net.core.somaxconn": "4096"}}),
    values("node_pools_cgroup_mode", {"all": "CGROUP_MODE_V2"}),
    values("node_pools_hugepage_size_2m", {"b": "128"}),
]

POOL = [
    *(values(name, True) for name in ["enable_gvnic", "enable_secure_boot", "enable_gcfs"]),
    [{"spot": True}, {"preemptible": True}],
    [
        {"min_count": 0, "max_count": 5},
        {"total_min_count": 1, "total_max_count": 9},
        {"location_policy": "ANY"},
        {"autoscaling": False, "node_count": 0},
        {"autoscaling": False, "node_count": 3},
    ],
    [
        {"max_surge": 3, "max_unavailable": 1},
        {"strategy": "BLUE_GREEN", "batch_percentage": 0.3, "node_pool_soak_duration": "600s"},
        {"strategy": "BLUE_GREEN", "batch_node_count": 2},
    ],
    [{"pod_pids_limit": 2048}, {"cpu_manager_policy": "none"}, {"cpu_cfs_quota": False}],
    values("machine_type", "n2-standard-4", "e2-standard-8"),
    values("disk_size_gb", 50, 200),
    values("disk_type", "pd-ssd"),
    values("auto_repair", False),
    values("node_locations", ZONES[0], ",".join(ZONES[1:])),
    values("max_pods_per_node", 32),
    values("min_cpu_platform", "Intel Skylake"),
    values("logging_variant", "MAX_THROUGHPUT"),
    values("local_ssd_count", 1),
    values("enable_private_nodes", True, False),
    values("boot_disk_kms_key", f"{KEY}disks"),
    [{"accelerator_type": "nvidia-tesla-t4", "accelerator_count": 1}],
]

# The keys whose removal leaves a pool as it is.
KEPT = words("max_pods_per_node min_cpu_platform accelerator_type accelerator_count")


def draw(chance: random.Random, rows: list[list[dict]], share: float) -> dict:
    chosen = [chance.choice(row) for row in rows if chance.random() < share]
    return {name: value for choice in chosen for name, value in choice.items()}


def configuration(chance: random.Random, earlier: dict | None = None) -> dict:
    """Inputs for a beta private variant. A pool still names what it would keep from `earlier`."""
    names = chance.choice([["a"], ["a", "b"], ["b", "a"], ["b"]])
    pools = [{"name": name} | draw(chance, POOL, 0.2) for name in names]
    for old in earlier["node_pools"] if earlier else []:
        kept = {key: old[key] for key in KEPT if key in old}
        pools = [kept | pool if pool["name"] == old["name"] else pool for pool in pools]
    inputs = {"zones": ZONES[:2], "node_pools": pools} | draw(chance, CLUSTER, 0.3)
    if inputs.get("ip_endpoints_enabled") is False:
        inputs["dns_allow_external_traffic"] = True
    return inputs | {"remove_default_node_pool": True, "service_account_name": "nodes-of-demo"}


# What the server assigns, and what only tells how an object began.
INCIDENTAL = set(
    words("""
    id etag createTime creationTimestamp labelFingerprint resourceVersion uid managedFields
    uniqueId oauth2ClientId instanceGroupUrls nodePools nodeConfig initialNodeCount
    currentNodeCount endpoint publicEndpoint privateEndpoint privateClusterConfig
    maxParallelImagePulls clusterCaCertificate _owners _number nodeMetadata
    masterAuthorizedNetworksConfig privateEndpointEnforcementEnabled gcpPublicCidrsAccessEnabled
    loadBalancerType
    """)
)

# Pairs of a field and a value that means the same as leaving it out.
OFF = {
    "evaluationMode": "DISABLED",
    "channel": "CHANNEL_DISABLED",
    "clusterDns": "PLATFORM_DEFAULT",
    "desiredTier": "STANDARD",
    "networkTier": "NETWORK_TIER_DEFAULT",
    "variant": "DEFAULT",
    "scope": "NONE",
    "mode": "GCE_METADATA",
    "diskSizeGb": 100,
    "cpuCfsQuota": True,
    "cpuManagerPolicy": "none",
    "cloudRunConfig": {"disabled": True},
}

# GKE adds this or not, by which other pools there are when a GPU pool is made.
GPU_TAINT = {"key": "nvidia.com/gpu", "value": "present", "effect": "NO_SCHEDULE"}


def essence(value: Any) -> Any:
    """Drops the incidental and the empty, and sorts lists."""
    if isinstance(value, list):
        return sorted((essence(item) for item in value if item != GPU_TAINT), key=str)
    if not isinstance(value, dict):
        return value
    members = {key: essence(value[key]) for key in sorted(value) if key not in INCIDENTAL}
    return {key: item for key, item in members.items() if item and item != OFF.get(key)}


def in_effect(objects: dict[str, Any]) -> dict[str, Any]:
    """Spells out what a pool takes from its cluster, and drops what is switched off as a whole."""
    for name, value in objects.items():
        if value.get("monitoringService") == "none":
            value.pop("monitoringConfig", None)
        if "/nodePools/" in name:
            defaults = objects[name.split("/nodePools/")[0]].get("nodePoolDefaults", {})
            streaming = defaults.get("nodeConfigDefaults", {}).get("gcfsConfig")
            value["config"].setdefault("gcfsConfig", streaming)
    return objects


def settings(cloud: Emulator) -> dict[str, Any]:
    """Every object but operations and instance groups, by name."""
    return {
        name: essence(value)
        for name, value in in_effect(cloud.objects()).items()
        if name.split("/")[-2] not in ("operations", "instanceGroupManagers", "namespaces")
        and (not name.endswith("kube-dns") or value.get("data"))
    }


def differences(want: Any, got: Any, path: str = "") -> list[str]:
    """Each place where two documents differ."""
    if isinstance(want or {}, dict) and isinstance(got or {}, dict):
        want, got = want or {}, got or {}
        return [
            found
            for key in sorted({*want, *got})
            for found in differences(want.get(key), got.get(key), f"{path}.{key}")
        ]
    return [] if want == got else [f"{path}: {want!r} != {got!r}"]
