"""Each recorded configuration sends what Terraform sent, gives its outputs, and plans clean."""

import json
from pathlib import Path
from typing import Any

import pytest

from support.emulator import Emulator
from support.paths import cases
from support.recordings import UNRECORDED, recorded, sent, without_draws
from support.workspace import Workspace

EXISTING = "projects/demo-project/locations/us-central1/clusters/existing"
PLURALS = {"ConfigMap": "configmaps", "ServiceAccount": "serviceaccounts"}


def check_requests(cloud: Emulator, expected: dict, recording: str) -> None:
    skipped = UNRECORDED | ({"locations"} if expected.get("random_zones") else set())
    ours = [without_draws(line, recording) for line in sent(cloud.writes()).lines(skipped)]
    assert sorted(ours) == sorted(recorded(expected).lines(skipped))


def check_kubernetes(cloud: Emulator, expected: dict) -> None:
    for wanted in expected["kubernetes"]:
        plural = PLURALS[wanted["kind"]]
        ending = f"/namespaces/{wanted['namespace']}/{plural}/{wanted['name']}"
        [live] = [found for name, found in cloud.objects(plural).items() if name.endswith(ending)]
        assert live.get("data", {}) == wanted.get("data", {})
        for member in ("labels", "annotations"):
            assert wanted.get(member, {}).items() <= live["metadata"].get(member, {}).items()


def chosen_by_the_server(cloud: Emulator, expected: dict) -> dict[str, Any]:
    """Outputs whose recorded values are the recording server's own, as this server has them."""
    cluster = cloud.call("GET", "/v1beta1/" + expected["outputs"].get("cluster_id", EXISTING))
    authority = cluster["masterAuth"]["clusterCaCertificate"]
    groups = [
        url.replace("/instanceGroupManagers/", "/instanceGroups/")
        for pool in sorted(cluster.get("nodePools", []), key=lambda pool: pool["name"])
        if pool["name"] != "default-pool" and "WINDOWS" not in pool["config"]["imageType"]
        for url in pool["instanceGroupUrls"]
    ]
    assert len(groups) == len(expected["outputs"].get("instance_group_urls", groups))
    chosen = {"ca_certificate": authority, "instance_group_urls": groups}
    if expected.get("random_zones"):
        chosen["zones"] = sorted(cluster["locations"])
    if "enable_pod_security_policy" in expected.get("approximate", []):
        policy = cluster.get("podSecurityPolicyConfig", {})
        chosen["pod_security_policy_enabled"] = policy.get("enabled", False)
    return {name: value for name, value in chosen.items() if name in expected["outputs"]}


def check_outputs(work: Workspace, cloud: Emulator, expected: dict, recording: str) -> None:
    outputs = work.json("output", "-call", "module.gke")
    ours = {name: output["value"] for name, output in outputs.items()}
    chosen = chosen_by_the_server(cloud, expected)
    assert {name: ours[name] for name in chosen} == chosen
    ours = json.loads(without_draws(json.dumps(ours), recording))
    assert ours | chosen == expected["outputs"] | chosen


@pytest.mark.parametrize("case", cases("create"), ids=lambda case: case.name)
def test_create(work: Workspace, cloud: Emulator, case: Path) -> None:
    recording = (case / "expected.json").read_text()
    expected = json.loads(recording)
    work.load(case)
    work.apply("-ignore=all")

    check_requests(cloud, expected, recording)
    check_kubernetes(cloud, expected)
    work.assert_converged("-ignore=all")
    if expected["outputs"]:
        check_outputs(work, cloud, expected, recording)
