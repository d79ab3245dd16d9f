"""Random edits, in a cloud that others use too: nothing changes that the plan did not show.

GKEFORM_EDITS sets the number of rounds, and GKEFORM_SEED where they start.
"""

import os
import random
from typing import Any

from support.online import CLUSTER, small
from support.workspace import hcl

PROJECT = "projects/demo-project"
ROUTER = f"{PROJECT}/regions/us-central1/routers/edge"
ZONES = [f"us-central1-{letter}" for letter in "abcf"]
ROUNDS = int(os.environ.get("GKEFORM_EDITS", "6"))
SEED = int(os.environ.get("GKEFORM_SEED", "1"))


def taint(key: str, effect: str = "NO_SCHEDULE") -> dict:
    return {"key": key, "value": "x", "effect": effect}


def network(number: int) -> dict:
    return {"cidr_block": f"203.0.{number}.0/24", "display_name": f"n{number}"}


def freeze(name: str, month: int) -> dict:
    times = {"start_time": f"2090-0{month}-01T00:00:00Z", "end_time": f"2090-0{month}-05T00:00:00Z"}
    return {"name": name, "exclusion_scope": "NO_UPGRADES", **times}


# The values that each may take; `...` removes the line. "web." is a key of that pool.
CHOICES: dict[str, list[Any]] = {
    "zones": [ZONES[:1], ZONES[:2], ZONES[1:3]],
    "release_channel": [..., "STABLE", "RAPID"],
    "maintenance_start_time": [..., "03:00"],
    "maintenance_exclusions": [..., [freeze("a", 1)], [freeze("a", 2), freeze("b", 3)]],
    "master_authorized_networks": [..., [network(1)], [network(1), network(2)]],
    "cluster_resource_labels": [..., {"env": "dev"}, {"env": "prod", "tier": "1"}],
    "enable_binary_authorization": [..., True, False],
    "enable_cost_allocation": [..., True],
    "enable_shielded_nodes": [..., False],
    "enable_vertical_pod_autoscaling": [..., True],
    "http_load_balancing": [..., False],
    "network_policy": [..., True],
    "dns_cache": [..., True],
    "dns_allow_external_traffic": [..., True, False],
    "gateway_api_channel": [..., "CHANNEL_STANDARD"],
    "notification_config_topic": [..., f"{PROJECT}/topics/t"],
    "resource_usage_export_dataset_id": [..., "usage"],
    "node_pools_labels": [..., {"web": {"a": "1"}}, {"all": {"a": "2", "b": "2"}}],
    "node_pools_resource_labels": [..., {"web": {"cost": "web"}}],
    "node_pools_tags": [..., {"web": ["ssh"]}, {"all": ["http", "ssh"]}],
    "node_pools_taints": [..., {"web": [taint("a")]}, {"all": [taint("b", "NO_EXECUTE")]}],
    "node_pools_linux_node_configs_sysctls": [..., {"web": {"net.core.somaxconn": "1024"}}],
    "web.machine_type": [..., "e2-standard-4"],
    "web.max_count": [..., 5],
    "web.max_surge": [..., 3],
    "web.auto_repair": [..., False],
    "web.node_locations": [..., ZONES[2]],
    "web.pod_pids_limit": [..., 2048],
    "web.spot": [..., True],
    "second_pool": [..., "batch", "jobs"],
    "nat": [..., 30, 60],
    "grant": [..., "roles/viewer", "roles/browser"],
}

# What the server works out from other fields, and its own bookkeeping.
DERIVED = {
    "etag", "fingerprint", "labelFingerprint", "resourceVersion", "duration", "instanceGroupUrls",
    "masterAuthorizedNetworksConfig", "privateClusterConfig", "bootDisk", "version",
}  # fmt: skip


def files(chosen: dict[str, Any]) -> str:
    given = {name: value for name, value in chosen.items() if value is not ...}
    nat, grant, second = (given.pop(name, None) for name in ("nat", "grant", "second_pool"))
    web = {name[4:]: given.pop(name) for name in list(given) if name.startswith("web.")}
    pools = [{"name": "web", **web}] + ([{"name": second}] if second else [])
    place = {"project": "demo-project", "region": "us-central1"}
    blocks = {"google_compute_router": place | {"name": "edge", "network": "demo-net"}}
    if nat:
        blocks["google_compute_router_nat"] = place | {
            "name": "ours",
            "router": "${google_compute_router.it.name}",
            "nat_ip_allocate_option": "AUTO_ONLY",
            "source_subnetwork_ip_ranges_to_nat": "ALL_SUBNETWORKS_ALL_IP_RANGES",
            "udp_idle_timeout_sec": nat,
        }
    if grant:
        member = {"project": "demo-project", "role": grant, "member": "user:us@example.com"}
        blocks["google_project_iam_member"] = member
    text = small(node_pools=pools, **given)
    for kind, arguments in blocks.items():
        lines = "".join(f"  {name} = {hcl(value)}\n" for name, value in arguments.items())
        text += f'resource "{kind}" "it" {{\n{lines}}}\n'
    return text


def add_what_others_have(cloud) -> None:
    pool = {"name": "theirs", "initialNodeCount": 1, "locations": ZONES[3:]}
    cloud.write("POST", f"/v1/{CLUSTER}/nodePools", {"nodePool": pool})
    nats = cloud.get(ROUTER)["nats"]
    cloud.patch(ROUTER, {"nats": [*nats, nats[0] | {"name": "theirs"}]})
    policy = cloud.call("POST", f"/v1/{PROJECT}:getIamPolicy", {})
    policy["bindings"] = [
        *policy.get("bindings", []),
        {"role": "roles/viewer", "members": ["user:theirs@example.com"]},
    ]
    cloud.call("POST", f"/v1/{PROJECT}:setIamPolicy", {"policy": policy})
    window = {"startTime": "2090-11-20T00:00:00Z", "endTime": "2090-11-25T00:00:00Z"}
    policy = {"window": {"maintenanceExclusions": {"theirs": window}}}
    cloud.patch(CLUSTER, {"maintenancePolicy": policy, "resourceLabels": {"theirs": "1"}})


def mark_web_pool(cloud) -> None:
    """Someone else's additions to our pool. They go when it is replaced, which the plan says."""
    config = cloud.get(f"{CLUSTER}/nodePools/web")["config"]
    if "theirs" not in config["tags"]:
        more = {
            "taints": [*config.get("taints", []), taint("theirs")],
            "tags": [*config["tags"], "theirs"],
            "labels": {"theirs": "1"},
            "resourceLabels": {"theirs": "1"},
        }
        cloud.patch(f"{CLUSTER}/nodePools/web", {"config": more})


def leaves(value: Any, path: str = "") -> dict[str, Any]:
    if not isinstance(value, dict):
        items = sorted(map(repr, value)) if isinstance(value, list) else value
        return {path: items} if value else {}
    return {
        name: leaf
        for key, member in value.items()
        if key not in DERIVED
        for name, leaf in leaves(member, f"{path}.{key}" if path else key).items()
    }


def state(cloud) -> dict[str, dict[str, Any]]:
    """Each object by the id that a plan gives it, with NATs and grants as objects of their own."""
    found = cloud.objects()
    for nat in found[ROUTER].pop("nats", []):
        found[f"{ROUTER}/nats/{nat['name']}"] = nat
    for binding in cloud.call("POST", f"/v1/{PROJECT}:getIamPolicy", {}).get("bindings", []):
        for member in binding["members"]:
            found[f"{PROJECT} {binding['role']} {member}"] = {"granted": True}
    unplanned = ("/operations/", "/instanceGroupManagers/", "/instanceGroups/", "/policies/")
    return {
        name: leaves(body)
        for name, body in found.items()
        if name != PROJECT and not any(part in name for part in unplanned)
    }


def shown(plan: dict) -> dict[str, set[str]]:
    """The fields that may change in each object; "" is all of them."""
    fields: dict[str, set[str]] = {}
    for item in plan["resource_changes"]:
        change = item["change"]
        whole = change["actions"] not in (["update"], ["no-op"])
        for side in filter(None, (change["before"], change["after"])):
            named = {""} if whole else {cause["field"] for cause in item["because"]}
            fields.setdefault(side["id"], set()).update(named)
        for effect in item.get("also_changes", []):
            moves = {"locations"} if "moves" in effect["effect"] else set()
            fields.setdefault(effect["id"], set()).update(moves)
    return fields


def changed(before: dict, after: dict) -> list[tuple[str, str, Any, Any]]:
    return [
        (name, path, old.get(path), new.get(path))
        for name in before | after
        for old, new in [(before.get(name, {}), after.get(name, {}))]
        for path in old | new
        if old.get(path) != new.get(path)
    ]


def test_nothing_changes_that_the_plan_did_not_show(work, cloud):
    choose = random.Random(SEED)
    chosen: dict[str, Any] = {"nat": 30, "grant": "roles/viewer"}
    work.write("main.tf", files(chosen))
    work.apply("-ignore=all")
    add_what_others_have(cloud)
    changes = 0
    for number in range(ROUNDS):
        mark_web_pool(cloud)
        edits = {name: choose.choice(CHOICES[name]) for name in choose.sample(list(CHOICES), 7)}
        chosen |= edits
        work.write("main.tf", files(chosen))
        limit = choose.choice([None, None, "in-place", "resizes", "rolls-nodes"])
        flags = ["-ignore=all"] + ([f"-max-impact={limit}"] if limit else [])
        context = f"round {number}, {flags}, {edits}"

        before, plan = state(cloud), work.json("plan", *flags)
        work.apply("-allow-destroy=all", *flags)
        after, fields = state(cloud), shown(plan)
        for name, path, old, new in changed(before, after):
            allowed = fields.get(name, set())
            where = f"{context}: {name} {path}: {old} -> {new}"
            assert any(f"{path}.".startswith(f"{f}.") or not f for f in allowed), where
            if "" not in allowed:
                assert "theirs" not in path, where
                assert ("theirs" in repr(old)) == ("theirs" in repr(new)), where
            changes += 1
        assert {name for name in before if "theirs" in name} <= set(after), context
        if not limit:
            assert work.changes("-ignore=all") == {}, context
    assert changes >= ROUNDS
