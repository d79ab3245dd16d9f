"""Each case in tests/cases/change: `before` is applied, then `after`, as Terraform was."""

import json
import re
from pathlib import Path

import pytest

from support.batch import Member, batch_name, batches, gather
from support.paths import cases
from support.recordings import UNRECORDED, leaves, without_draws

PRIMARY = "module.gke.google_container_cluster.primary"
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


def actions_of(stream: str) -> dict[str, str]:
    events = [json.loads(line) for line in stream.splitlines()]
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


def rebuilds(expected: dict) -> bool:
    return expected["terraform_actions"].get(PRIMARY) == "replace"


def is_protected(case: Path) -> bool:
    """Whether Terraform deleted the pools before it noticed deletion_protection."""
    expected = json.loads((case / "expected.json").read_text())
    return rebuilds(expected) and "error" in expected


def check_actions(expected: dict, ours: dict[str, str]) -> None:
    theirs = {a: action for a, action in expected["terraform_actions"].items() if ".google_" in a}
    for address, action in ours.items():
        follows = rebuilds(expected) and address != PRIMARY
        assert action in ("create", "update") or follows or theirs.get(address) == action, address
    assert (ours.get(PRIMARY) == "replace") == rebuilds(expected)


def check_requests(member: Member, writes: list[dict], before: dict) -> None:
    drained = {write["path"].split("/")[-1] for write in writes if write["method"] == "DELETE"}
    writes = [w for w in writes if w["method"] != "PUT" or w["path"].split("/")[-1] not in drained]
    differing = asked(writes, before, member.recording)
    differing ^= asked(member.expected["requests"], before, member.recording)
    reasons = DELIBERATE.get(member.case.name, ())
    assert sorted(line for line in differing if not line.startswith(reasons)) == []
    assert all(any(line.startswith(start) for line in differing) for start in reasons)


@pytest.mark.parametrize(
    "batch", batches([case for case in cases("change") if not is_protected(case)]), ids=batch_name
)
def test_a_change_does_what_terraform_did(work, cloud, batch: list[Path]):
    members = gather(batch, cloud)
    for member in members:
        member.load(work, "before")
    work.apply(*APPLY)
    before = cloud.objects()
    cloud.clear_requests()

    for member in members:
        member.load(work, "after")
    actions = actions_of(work.apply(*APPLY, "-json").stdout)
    writes = [write for write in cloud.writes() if write["status"] < 300]
    work.assert_converged("-ignore=all")

    for member in members:
        with member:
            check_actions(member.expected, member.objects(actions))
            if not rebuilds(member.expected):
                check_requests(member, member.requests(writes), member.objects(before))


@pytest.mark.parametrize("case", filter(is_protected, cases("change")), ids=lambda case: case.name)
def test_a_protected_cluster_is_refused_before_the_first_write(work, cloud, case: Path):
    work.load(case / "before")
    work.apply(*APPLY)
    cloud.clear_requests()
    work.load(case / "after")
    assert "deletion_protection" in work.apply(*APPLY, code=1).stderr
    assert cloud.writes() == []
