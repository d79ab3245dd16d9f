"""What upgrade says that Terraform would replace, against the provider's ForceNew."""

from support.workspace import Workspace, call

# Pool keys that release 15.0.0 ignores. In the provider's node_config.go and
# resource_container_node_pool.go, only the attributes behind "pools" are ForceNew.
DORMANT = {
    "pools": """boot_disk_kms_key consume_reservation_type enable_confidential_storage
        enable_nested_virtualization flex_start gpu_partition_size local_nvme_ssd_count
        max_run_duration min_cpu_platform placement_policy pod_range queued_provisioning
        secondary_boot_disk spot threads_per_core""",
    "nodes": """cpu_manager_policy enable_confidential_nodes enable_gcfs enable_gvnic
        enable_private_nodes logging_variant pod_pids_limit storage_pools""",
    None: "location_policy max_surge strategy total_max_count",
}


def test_a_dormant_key_replaces_what_its_attribute_does(work: Workspace):
    stakes = {key: stake for stake, keys in DORMANT.items() for key in keys.split()}
    pool = dict.fromkeys(stakes, "1") | {"name": "a"}
    work.write("main.tf", call(version="15.0.0", node_pools=[pool]))
    manual = work.json("upgrade", code=2)["calls"]["module.gke"]["manual"]
    claims = {
        item["text"].split("pool key ")[1].split(",")[0]: item.get("replaces")
        for item in manual
        if "ignored the pool key" in item["text"]
    }
    assert claims == stakes
