"""What removing a setting does. It never replaces a pool that Terraform would keep."""

import re

from support.workspace import call

POOLS = "projects/demo-project/locations/us-central1/clusters/demo/nodePools"
BATCH = "batch@demo-project.iam.gserviceaccount.com"
APPLY = ("-ignore=all", "-allow-destroy=all")
COMMON = {"zones": ["us-central1-a"], "additional_ip_range_pods": ["pods-b"]}
NO_ACCOUNT = {"create_service_account": False}

# By pool: its keys before and after. Terraform, with provider 7.33, plans nothing for these.
KEPT = {
    "gpu": ({"accelerator_type": "nvidia-tesla-t4", "accelerator_count": 1}, {}),
    "cpu": ({"min_cpu_platform": "Intel Skylake"}, {}),
    "pods": ({"max_pods_per_node": 32}, {}),
    "range": ({"pod_range": "pods-b"}, {}),
    "ssd": ({"local_ssd_count": 1}, {"local_ssd_count": None}),
    "account": ({"service_account": BATCH}, {}),
}
STORAGE = {"storage_pools": "projects/demo-project/zones/us-central1-a/storagePools/fast"}
SHAPE = {"machine_type": "n2-standard-2", "disk_size_gb": 50, "image_type": "UBUNTU_CONTAINERD"}


def listed(pools: dict[str, tuple[dict, dict]], side: int) -> list[dict]:
    return [{"name": name} | sides[side] for name, sides in pools.items()]


def pool_actions(plan: dict) -> dict[str, list[str]]:
    changes = [change for change in plan["resource_changes"] if "_node_pool." in change["address"]]
    return {change["index"]: change["change"]["actions"] for change in changes}


def test_what_is_fixed_at_creation_stays_and_each_plan_says_so(work, cloud):
    pools = KEPT | {"shape": (SHAPE, dict.fromkeys(SHAPE)), "storage": (STORAGE, {})}
    work.write("main.tf", call(**COMMON, **NO_ACCOUNT, node_pools=listed(pools, 0)))
    work.apply(*APPLY)
    cloud.clear_requests()

    work.write("main.tf", call(**COMMON, **NO_ACCOUNT, node_pools=listed(pools, 1)))
    work.apply("-ignore=all")
    assert cloud.writes() == []
    said = " ".join(work.run("plan", "-detailed-exitcode").stderr.split())
    assert set(re.findall(r'pools\["(\w+)"\] keeps the value', said)) == {*KEPT, "storage"}


def test_an_update_variant_makes_a_new_pool_as_terraform_does(work, cloud):
    def write(side: int) -> None:
        inputs = COMMON | NO_ACCOUNT | {"node_pools": listed(KEPT, side)}
        work.write("main.tf", call("private-cluster-update-variant", **inputs))

    write(0)
    work.apply(*APPLY)
    write(1)
    actions = pool_actions(work.json("plan", "-ignore=all"))
    assert actions == {name: ["create", "delete"] for name in KEPT}


def test_a_pool_does_not_keep_an_account_that_is_destroyed(work, cloud):
    work.write("main.tf", call(**COMMON))
    work.apply(*APPLY)
    work.write("main.tf", call(**COMMON, **NO_ACCOUNT))
    work.apply(*APPLY)
    assert cloud.get(f"{POOLS}/default-node-pool")["config"]["serviceAccount"] == "default"


def test_what_the_user_set_goes_even_in_a_domain_of_gke(work, cloud):
    own = {"key": "web", "value": "1", "effect": "NO_SCHEDULE"}
    reserved = own | {"key": "components.gke.io/gke-managed-components"}
    pools = [{"name": name} for name in "abc"]
    before = {
        "node_pools_labels": {"all": {"node-restriction.kubernetes.io/team": "web"}},
        "node_pools_taints": {"a": [reserved], "b": [reserved, own], "c": [reserved, own]},
    }
    work.write("main.tf", call(**COMMON, **before, node_pools=pools))
    work.apply(*APPLY)
    after = {"node_pools_taints": {"b": [own]}}
    work.write("main.tf", call(**COMMON, **after, node_pools=pools))
    work.apply("-ignore=all")

    for name in "abc":
        config = cloud.get(f"{POOLS}/{name}")["config"]
        assert config["labels"] == {"cluster_name": "demo", "node_pool": name}
        assert config.get("taints", []) == ([own] if name == "b" else [])
    work.assert_converged("-ignore=all")


def test_an_empty_list_of_components_switches_them_off(work, cloud):
    inputs = dict.fromkeys(("region", "ip_range_pods", "ip_range_services"), ...) | {
        "location": "us-central1",
        "master_authorized_networks_config": {"cidr_blocks": []},
        "workload_identity_config": {"workload_pool": "demo-project.svc.id.goog"},
    }
    for components in (["SYSTEM_COMPONENTS"], []):
        both = dict.fromkeys(
            ("logging_config", "monitoring_config"), {"enable_components": components}
        )
        work.write("main.tf", call("gke-standard-cluster", **inputs, **both))
        work.apply("-ignore=all")
    cluster = cloud.get(POOLS.removesuffix("/nodePools"))
    assert (cluster["loggingService"], cluster["monitoringService"]) == ("none", "none")
    work.assert_converged("-ignore=all")
