"""Plans stay empty when nothing that the user wrote has changed."""

import json
from pathlib import Path

import pytest

from support.paths import cases
from support.recordings import UNRECORDED
from support.replay import replay_create
from support.shared_cloud import cloud, shared_emulator
from support.workspace import call

__all__ = ["cloud", "shared_emulator"]

CLUSTER = "projects/demo-project/locations/us-central1/clusters/demo"
POOL = f"{CLUSTER}/nodePools/main"
MAIN = 'module.gke.google_container_node_pool.pools["main"]'
PRIMARY = "module.gke.google_container_cluster.primary"
ZONES = ["us-central1-a", "us-central1-b"]


def has_cluster(case: Path) -> bool:
    return bool(json.loads((case / "expected.json").read_text())["cluster"])


@pytest.mark.parametrize("case", filter(has_cluster, cases("create")), ids=lambda case: case.name)
def test_what_terraform_built_needs_no_change(work, cloud, case: Path):
    replay_create(cloud, case, "a1b2")
    work.load(case)
    cloud.clear_requests()
    changes = work.json("plan", "-ignore=all")["resource_changes"]
    assert cloud.writes() == []
    # The recordings lack the requests to Kubernetes, and the fields of the beta provider.
    differing = [
        (change["address"], cause["field"])
        for change in changes
        if change["change"]["actions"] != ["no-op"] and ".kubernetes_" not in change["address"]
        for cause in change["because"] or [{"field": "all"}]
        if not UNRECORDED.intersection(cause["field"].split("."))
    ]
    assert differing == []
    assert {change["owner"] for change in changes if "_cluster." in change["address"]} == {"other"}


def test_changes_by_gke_itself_are_no_changes(work, cloud):
    pools = [
        {"name": "main", "accelerator_type": "nvidia-tesla-t4", "accelerator_count": 1},
        {"name": "pinned", "auto_upgrade": False, "version": "1.33.7-gke.1300"},
    ]
    ranges = [{"cidr_block": f"10.{n}.0.0/16", "display_name": f"net{n}"} for n in (20, 30)]
    work.write(
        "main.tf",
        call(
            node_pools=pools,
            kubernetes_version="1.33",
            release_channel="UNSPECIFIED",
            master_authorized_networks=ranges,
            node_pools_tags={"main": ["web", "ssh"]},
            cluster_resource_labels={"env": "dev"},
        ),
    )
    work.apply("-ignore=all")

    cluster, pool = cloud.get(CLUSTER), cloud.get(POOL)
    authorized = cluster["controlPlaneEndpointsConfig"]["ipEndpointsConfig"]
    authorized["authorizedNetworksConfig"]["cidrBlocks"].reverse()
    cluster["locations"].reverse()
    cluster["currentMasterVersion"] = "1.35.1-gke.2000"
    cluster["resourceLabels"] |= {"asmv": "1-20", "mesh_id": "proj-1"}
    cluster["addonsConfig"]["futureAddonConfig"] = {"enabled": True}
    cloud.put(CLUSTER, cluster)
    config = pool["config"]
    config["tags"].reverse()
    config["imageType"] = config["imageType"].lower()
    config["taints"] = [{"key": "nvidia.com/gpu", "value": "present", "effect": "NO_SCHEDULE"}]
    config["labels"]["cloud.google.com/gke-accelerator"] = "nvidia-tesla-t4"
    config["resourceLabels"]["goog-gke-accelerator-type"] = "nvidia-tesla-t4"
    config["kubeletConfig"]["maxParallelImagePulls"] = 3
    config["accelerators"][0]["gpuDriverInstallationConfig"] = {"gpuDriverVersion": "DEFAULT"}
    cloud.put(POOL, pool | {"version": "1.35.1-gke.2000", "initialNodeCount": 7})
    cloud.patch(f"{CLUSTER}/nodePools/pinned", {"version": "1.34.4-gke.1200"})
    cloud.resize(POOL, 9)
    cloud.put(f"{CLUSTER}/nodePools/nap-e2-1x2y3z", pool | {"name": "nap-e2-1x2y3z"})

    work.assert_converged("-ignore=all")


def test_changes_by_hand_are_found_and_undone(work, cloud):
    pools = [{"name": "main", "autoscaling": False, "node_count": 2}]
    work.write("main.tf", call(zones=ZONES, node_pools=pools))
    work.apply()
    cloud.resize(POOL, 5)
    cloud.patch(POOL, {"config": {"labels": {"node_pool": "other"}}})
    cloud.patch(CLUSTER, {"shieldedNodes": {"enabled": False}})

    changes = {change["address"]: change for change in work.json("plan")["resource_changes"]}
    found = {(c["field"], c["before"], c["after"]) for c in changes[MAIN]["because"]}
    assert found == {("nodeCount", 5, 2), ("config.labels.node_pool", "other", "main")}
    assert changes[PRIMARY]["because"][0]["input"] == "enable_shielded_nodes"
    work.apply()
    work.assert_converged()
