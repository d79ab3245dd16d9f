"""Each recorded configuration sends what Terraform sent, gives its outputs, and plans clean."""

import base64
import json
from pathlib import Path
from typing import Any

import pytest

from support.emulator import Emulator
from support.paths import cases
from support.recorded_case import apply_checked, switched_off
from support.recordings import UNRECORDED, recorded, sent, without_draws
from support.workspace import SOURCE, Workspace

EXISTING = "projects/demo-project/locations/us-central1/clusters/existing"
UNRECORDED_ADD_ONS = ("istio_config", "kalm_config")
PLURALS = {"ConfigMap": "configmaps", "ServiceAccount": "serviceaccounts"}

OUTPUT = 'output "gke" {\n  value     = module.gke\n  sensitive = true\n}\n'

# The recordings' kubernetes provider reached the existing cluster, which their files do not show.
PROVIDER = f"""
module "auth" {{
  source       = "{SOURCE}//modules/auth"
  project_id   = "demo-project"
  location     = "us-central1"
  cluster_name = "existing"
}}
provider "kubernetes" {{
  host = module.auth.host
}}
"""


def check_requests(writes: list[dict], expected: dict, recording: str) -> None:
    skipped = UNRECORDED | ({"locations"} if expected.get("random_zones") else set())
    ours = json.loads(without_draws(json.dumps(sent(writes).lines(skipped)), recording))
    assert sorted(ours) == sorted(recorded(expected).lines(skipped))


def check_kubernetes(objects: dict, expected: dict) -> None:
    for wanted in expected["kubernetes"]:
        plural = PLURALS[wanted["kind"]]
        ending = f"/namespaces/{wanted['namespace']}/{plural}/{wanted['name']}"
        [live] = [found for name, found in objects.items() if name.endswith(ending)]
        assert live.get("data", {}) == (wanted.get("data") or {})
        for member in ("automountServiceAccountToken", "imagePullSecrets"):
            assert (live.get(member) or None) == (wanted.get(member) or None)
        for member in ("labels", "annotations"):
            assert wanted.get(member, {}).items() <= live["metadata"].get(member, {}).items()


def chosen_for_other_modules(cloud: Emulator, recorded: dict, cluster: dict) -> dict[str, Any]:
    """The same for outputs that the cluster variants do not have."""
    chosen: dict[str, Any] = {}
    if "kubeconfig_raw" in recorded:
        authority = cluster["masterAuth"]["clusterCaCertificate"]
        config = recorded["kubeconfig_raw"].replace("ZGVtby1jYQ==", authority)
        chosen["token"] = token = cloud.env["GOOGLE_OAUTH_ACCESS_TOKEN"]
        chosen["kubeconfig_raw"] = config.replace(recorded["token"], token)
        chosen["cluster_ca_certificate"] = base64.b64decode(authority).decode()
    if "managed_instance_group_urls" in recorded:
        [pool] = [pool for pool in cluster["nodePools"] if pool["name"] != "default-pool"]
        chosen["instance_group_urls"] = managers = pool["instanceGroupUrls"]
        chosen["managed_instance_group_urls"] = [url.replace("Managers/", "s/") for url in managers]
    return chosen


def settled(outputs: dict, recorded: dict) -> dict:
    """Without the add-ons that only this server reports, or the account's id that it drew."""
    for name, blocks in recorded.get("addons_config", [{}])[0].items():
        outputs["addons_config"][0][name] = blocks and outputs["addons_config"][0][name]
    for name in UNRECORDED_ADD_ONS if "addons_config" in outputs else []:
        del outputs["addons_config"][0][name]
    if "gcp_service_account" in outputs:
        ours, theirs = outputs["gcp_service_account"], recorded["gcp_service_account"]
        assert ours.pop("unique_id").isdigit()
        outputs["gcp_service_account"] = theirs | {key: ours[key] for key in ours if key in theirs}
    return outputs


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
    chosen |= chosen_for_other_modules(cloud, expected["outputs"], cluster)
    if expected.get("random_zones"):
        chosen["zones"] = sorted(cluster["locations"])
    if "enable_pod_security_policy" in expected.get("approximate", []):
        policy = cluster.get("podSecurityPolicyConfig", {})
        chosen["pod_security_policy_enabled"] = policy.get("enabled", False)
    return {name: value for name, value in chosen.items() if name in expected["outputs"]}


def check_outputs(cloud: Emulator, ours: dict, expected: dict, recording: str) -> None:
    chosen = chosen_by_the_server(cloud, expected)
    assert {name: ours[name] for name in chosen} == chosen
    ours = json.loads(without_draws(json.dumps(ours), recording))
    assert settled(ours, expected["outputs"]) | chosen == expected["outputs"] | chosen


@pytest.mark.parametrize("case", cases("create"), ids=lambda case: case.name)
def test_create(work: Workspace, cloud: Emulator, case: Path) -> None:
    recording = (case / "expected.json").read_text()
    expected = json.loads(recording)
    if case.name == "autopilot-private-tuned":
        # A deliberate difference: Terraform sends this rule with "" for a range, which is invalid.
        rule = expected["firewalls"].pop("gke-pilot-private-tpu-egress")
        assert rule["destinationRanges"] == [""]
    if expected["outputs"]:
        work.write("output.tf", OUTPUT)
    if expected["kubernetes"] and not expected["cluster"]:
        work.write("provider.tf", PROVIDER)
        space = expected["kubernetes"][0]["namespace"]
        cloud.put(f"{EXISTING}/namespaces/{space}", {"metadata": {"name": space}})

    apply_checked(work, case)
    check_requests(cloud.writes(), expected, recording)
    check_kubernetes(cloud.objects(), expected)
    work.assert_converged(*switched_off(case))
    if expected["outputs"]:
        check_outputs(cloud, work.json("output")["gke"]["value"], expected, recording)
