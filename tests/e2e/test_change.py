"""Each case in tests/cases/change: `before` is applied, then `after`, as Terraform was."""

import json
import re
from pathlib import Path

import pytest

from support.paths import cases
from support.recordings import UNRECORDED, leaves, without_draws
from support.shared_cloud import cloud, shared_emulator

__all__ = ["cloud", "shared_emulator"]

APPLY = ("-ignore=all", "-allow-destroy=all")

# Members that only name the target, or guard against another writer.
BOOKKEEPING = UNRECORDED | {
    *("name", "nodePoolId", "desiredNodePoolId", "labelFingerprint", "resourceVersion"),
    *("description", "upgradeOptions", "minCpuPlatform"),
}

ENDPOINTS = "demo.desiredControlPlaneEndpointsConfig"
ECHOED = f"{ENDPOINTS}.ipEndpointsConfig.authorizedNetworksConfig.gcpPublicCidrsAccessEnabled"

# Where gkeform sends something else on purpose: what differs, by how its lines begin.
DELIBERATE = {
    # Terraform leaves on what the configuration has switched off.
    "addons-off": tuple(
        f"demo.desired{name}"
        for name in ["Authenticator", "Binary", "Cost", "Gateway", "Secret", "ServiceExternal"]
    ),
    "authorized-networks-removed": (ENDPOINTS,),
    "private-nodes-off": (ENDPOINTS, "demo.desiredDefaultEnablePrivateNodes"),
    # Terraform leaves the pools public that have no network setting of their own.
    "private-nodes-on": (ECHOED, "main.nodeNetworkConfig.enablePrivateNodes"),
    "source-root-to-private": ("default-node-pool.nodeNetworkConfig.enablePrivateNodes",),
    # Terraform spells out a value that is the server's default.
    "authorized-networks-edit": (ECHOED,),
    "private-endpoint-off": (ECHOED,),
    "cluster-autoscaling-on": (
        "demo.desiredClusterAutoscaling.autoprovisioningNodePoolDefaults.diskSizeGb",
    ),
    "logging-monitoring": ("demo.desiredMonitoringConfig.managedPrometheusConfig.autoMonitoring",),
    # "latest" is whatever runs, so it never brings an upgrade.
    "telemetry-off-leave-channel": ("demo.desiredMasterVersion",),
    # A pool gets a new suffix when GKE needs a new pool, no more and no less often.
    "source-private-to-update-variant": ("create main", "delete main"),
    "update-variant-default-spelled-out": ("create main", "delete main"),
    "update-variant-hardware": ("create nvme", "delete nvme", "create threads", "delete threads"),
    "update-variant-maps": (
        *("create taints", "delete taints", "create untainted", "delete untainted"),
        "taints-xxxx.taints",
    ),
}


def actions_of(events: list[dict]) -> dict[str, str]:
    planned = [event["change"] for event in events if event["type"] == "planned_change"]
    return {change["resource"]["addr"]: change["action"] for change in planned}


def tail(line: str) -> str:
    """The last name of a `path = value` line, with its value."""
    path, value = re.split(r" (?:=|has) ", line, maxsplit=1)
    return f"{path.split('.')[-1]} {value.split('/')[-1]}"


def lines_of(request: dict, before: dict) -> set[str]:
    """What a request to GKE or Compute asks for, without what merely restates the live object."""
    method, body = request["method"], request["body"] or {}
    holder, last = request["path"].split("/")[-2:]
    if (
        holder == "configmaps"
        or "-tmp" in last
        or "-tmp" in body.get("nodePool", {}).get("name", "")
    ):
        return set()
    if last == "nodePools":
        pool = body["nodePool"]
        return set(leaves(pool, f"create {pool['name']}", BOOKKEEPING - {"minCpuPlatform"}))
    if method == "DELETE":
        return {f"delete {last}"}
    if holder not in ("clusters", "nodePools", "firewalls"):
        return set()
    members = body.get("update", body)
    target = members.get("desiredNodePoolId", last)
    live = next(item for name, item in before.items() if name.endswith(f"/{target.split(':')[0]}"))
    known = {tail(line) for line in leaves(live | {"nodePools": None}, "", set())}
    news = {line for line in leaves(members, target, BOOKKEEPING) if tail(line) not in known}
    # A cluster update has one member, and an empty one switches something off.
    named = members.keys() - BOOKKEEPING if "update" in body else []
    return (
        news | {f"{target}.{member}" for member in named} | ({target} if ":" in target else set())
    )


def without_names(text: str) -> str:
    """Pool suffixes are drawn anew, and a successor has another."""
    return re.sub(r"(?<=[a-z])-(?:[0-9a-f]{4}|xxxx|yyyy)(?=[\"/:.])", "-xxxx", text)


def asked(requests: list[dict], before: dict, recording: str) -> set[str]:
    def plain(value: object) -> object:
        return json.loads(without_names(without_draws(json.dumps(value), recording)))

    known = plain(before)
    return {line for request in plain(requests) for line in lines_of(request, known)}


@pytest.mark.parametrize("case", cases("change"), ids=lambda case: case.name)
def test_a_change_does_what_terraform_did(work, cloud, case: Path):
    recording = (case / "expected.json").read_text()
    expected = json.loads(recording)
    theirs = {a: action for a, action in expected["terraform_actions"].items() if ".google_" in a}
    rebuilt = any("_cluster." in a and action == "replace" for a, action in theirs.items())
    work.load(case / "before")
    work.apply(*APPLY)
    before = cloud.objects()
    cloud.clear_requests()
    work.load(case / "after")

    if rebuilt and "error" in expected:  # Terraform deleted the pools before it noticed
        assert "deletion_protection" in work.apply(*APPLY, code=1).stderr
        assert cloud.writes() == []
        return
    ours = actions_of(
        [json.loads(line) for line in work.apply(*APPLY, "-json").stdout.splitlines()]
    )
    writes = [write for write in cloud.writes() if write["status"] < 300]
    work.assert_converged("-ignore=all")

    for address, action in ours.items():
        follows = rebuilt and "_cluster." not in address
        assert action in ("create", "update") or follows or theirs.get(address) == action, address
    if rebuilt:
        assert ours["module.gke.google_container_cluster.primary"] == "replace"
        return
    drained = {write["path"].split("/")[-1] for write in writes if write["method"] == "DELETE"}
    writes = [w for w in writes if w["method"] != "PUT" or w["path"].split("/")[-1] not in drained]
    differing = asked(writes, before, recording) ^ asked(expected["requests"], before, recording)
    reasons = DELIBERATE.get(case.name, ())
    assert sorted(line for line in differing if not line.startswith(reasons)) == []
    assert all(any(line.startswith(start) for line in differing) for start in reasons)
