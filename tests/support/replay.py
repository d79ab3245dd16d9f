"""Sends the emulator what Terraform sent in a recorded case of tests/cases/create."""

import json
from pathlib import Path
from urllib.parse import urlencode

from support.emulator import Emulator

PROJECT = "projects/demo-project"


def grant(cloud: Emulator, resource: str, role: str, member: str) -> None:
    policy = cloud.call("POST", f"/v1/{resource}:getIamPolicy")
    policy.setdefault("bindings", []).append({"role": role, "members": [member]})
    cloud.call("POST", f"/v1/{resource}:setIamPolicy", {"policy": policy})


def replay_create(cloud: Emulator, case: Path, suffix: str = "xxxx") -> None:
    """Everything but Kubernetes objects, each write awaited. `suffix` is the random one."""
    recorded = json.loads((case / "expected.json").read_text().replace("xxxx", suffix))
    location = (recorded["outputs"] or {}).get("location") or "us-central1"
    clusters = f"/v1/{PROJECT}/locations/{location}/clusters"

    if recorded["service_account"]:
        cloud.write("POST", f"/v1/{PROJECT}/serviceAccounts", recorded["service_account"])
    for item in recorded["iam"]:
        grant(cloud, item["resource"], item["role"], item["member"])
    if cluster := recorded["cluster"]:
        if "nodePools" not in cluster and not cluster["autopilot"]["enabled"]:
            # Google refuses a cluster with no pool and no count, which gke-standard-cluster sends.
            cluster.setdefault("initialNodeCount", 1)
        cloud.write("POST", clusters, {"cluster": cluster})
    for call in recorded["followups"]:
        query = urlencode(call.get("query", {}))
        cloud.write(call["method"], f"{call['path']}?{query}", call["body"])
    for rule in recorded["firewalls"].values():
        if rule.get("destinationRanges") == [""]:
            # Autopilot has no TPU range, so the module's rule for it names none. That is no CIDR.
            continue
        project = rule["network"].split("projects/")[1].split("/")[0]
        cloud.write("POST", f"/compute/v1/projects/{project}/global/firewalls", rule)
    name = recorded["cluster"]["name"] if recorded["cluster"] else "existing"
    for pool in recorded["node_pools"].values():
        cloud.write("POST", f"{clusters}/{name}/nodePools", {"nodePool": pool})
