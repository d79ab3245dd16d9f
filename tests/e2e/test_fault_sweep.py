"""Every kind of fault, at every request of a create, an update, each replacement and a destroy.

By default each run meets a seeded few of the faults, each at one write. GKEFORM_SWEEP=all injects
every fault at every request in turn, and prints the count.
"""

import functools
import os
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pytest

from support.emulator import Emulator
from support.online import RECORD, accepted, events, record, recorded
from support.pools import assert_no_nodes_lost
from support.workspace import Workspace, call

EVERY_REQUEST = os.environ.get("GKEFORM_SWEEP") == "all"
APPLY = ("apply", "-auto-approve", "-allow-destroy=all", "-json")
DESTROY = ("destroy", "-auto-approve", "-json")

KILL = "kill -9"
FAILURE = "failed operation"
LOADED = 5  # the nodes of the pool "web" before a change

# Replies that Google documents as passing; docs/emulator.md has each.
PASSING_ERRORS = (
    "cluster_busy",
    "cluster_operation_running",
    "too_many_operations",
    "pool_precondition",
    "resource_not_ready",
    "resource_not_ready_later",
    "peering_busy",
    "operation_in_progress",
    "operations_quota",
    "quota_per_minute",
    "policy_conflict",
    "operation_not_found",
    "activation_in_progress",
    "activation_precondition",
    "activation_fails_later",
)

FAULTS: dict[str, dict[str, Any]] = {
    "503": {"kind": "error", "status": 503},
    "429": {"kind": "error", "status": 429},
    "lost reply": {"kind": "lost"},
    "expired token": {"kind": "expired_token"},
    FAILURE: {"kind": "fail_operation", "message": "Out of stock."},
    KILL: {"kind": "hold"},
}

KINDS = (
    "clusters",
    "nodePools",
    "networks",
    "subnetworks",
    "firewalls",
    "serviceAccounts",
    "namespaces",
)

# By collection: how a stranger's object differs from ours, as a path in the request and a value.
THEIRS = {
    "clusters": ("cluster.addonsConfig.httpLoadBalancing.disabled", True),
    "nodePools": ("nodePool.config.diskSizeGb", 77),
    "networks": ("autoCreateSubnetworks", True),
    "subnetworks": ("ipCidrRange", "10.0.64.0/20"),
    "firewalls": ("priority", 77),
    "serviceAccounts": ("serviceAccount.displayName", "Theirs"),
}

NETWORK = """
resource "google_project_service" "secrets" {
  project = "demo-project"
  service = "secretmanager.googleapis.com"
}
resource "google_compute_network" "main" {
  project                 = "demo-project"
  name                    = "swept"
  auto_create_subnetworks = false
}
resource "google_compute_subnetwork" "nodes" {
  project       = "demo-project"
  region        = "us-central1"
  name          = "nodes"
  network       = google_compute_network.main.id
  ip_cidr_range = "10.0.0.0/20"
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.4.0.0/14"
  }
}
module "app" {
  source  = "terraform-google-modules/kubernetes-engine/google//modules/workload-identity"
  version = "44.2.0"

  project_id          = "demo-project"
  name                = "swept-app"
  use_existing_k8s_sa = true
  annotate_k8s_sa     = false
}
resource "kubernetes_namespace_v1" "apps" {
  metadata {
    name = "apps"
  }
}
"""


def files(web: dict | None = None, **inputs: Any) -> str:
    return NETWORK + call(
        network="${google_compute_network.main.name}",
        subnetwork="${google_compute_subnetwork.nodes.name}",
        ip_range_services=...,
        zones=["us-central1-a"],
        deletion_protection=False,
        remove_default_node_pool=True,
        add_master_webhook_firewall_rules=True,
        node_pools=[{"name": "web"} | (web or {}), {"name": "batch"}],
        **inputs,
    )


UPDATED = files(
    {"max_count": 7, "disk_size_gb": 50},
    cluster_resource_labels={"team": "shop"},
    enable_vertical_pod_autoscaling=True,
    firewall_priority=900,
)

VARIANT = {"variant": "private-cluster-update-variant"}

# What is applied first, the files of the run that meets the faults, and its command.
SCENARIOS = {
    "create": (None, files(), APPLY),
    "update": (files(), UPDATED, APPLY),
    "pool replacement": (files(), files({"spot": True}), APPLY),
    "pool rename": (files(), files({"name": "web2"}), APPLY),
    "update variant": (files(**VARIANT), files({"spot": True}, **VARIANT), APPLY),
    "cluster rename": (files(), files(name="demo2"), APPLY),
    "destroy": (files(), files(), DESTROY),
}


def plain(name: str) -> str:
    """Without the random suffix of a node account or a pool."""
    return re.sub(r"(tf-gke-demo2?|/web|/batch)-[0-9a-z]{4}\b", r"\1-xxxx", name)


@dataclass
class Outcome:
    objects: Counter
    grants: Counter
    listed: Counter


def outcome(work: Workspace, cloud: Emulator) -> Outcome:
    found = cloud.objects()
    grants = [
        plain(f"{binding['role']} {member}")
        for name, policy in found.items()
        if name.endswith("/policies/iam")
        for binding in policy.get("bindings", [])
        for member in binding["members"]
    ]
    objects = [plain(name) for name in found if name.split("/")[-2] in KINDS]
    return Outcome(Counter(objects), Counter(grants), Counter(map(plain, recorded(work))))


def deletions(cloud: Emulator) -> set[str]:
    return {plain(write) for write in accepted(cloud) if write.startswith("DELETE")}


def web_pools(cloud: Emulator) -> dict[str, int]:
    """The nodes of the pool "web", and of all that succeed it, by id."""
    found = cloud.objects()
    return {
        name: sum(
            found[url[url.index("projects/") :]]["targetSize"] for url in pool["instanceGroupUrls"]
        )
        for name, pool in found.items()
        if re.search(r"/demo2?/nodePools/web[^/]*$", name)
    }


class Scenario:
    """One run, first without a fault to learn what it does, then as often as needed with one."""

    def __init__(self, name: str, work: Workspace, cloud: Emulator) -> None:
        self.work, self.cloud = work, cloud
        before, after, self.command = SCENARIOS[name]
        self.replaces = name not in ("create", "update", "destroy")
        cloud.world(disabled_services={"demo-project": ["secretmanager.googleapis.com"]})
        if before:
            work.write("main.tf", before)
            work.run(*APPLY)
        self.loaded = next(iter(web_pools(cloud)), None)
        if self.loaded:
            cloud.resize(self.loaded, LOADED)
        work.write("main.tf", after)
        self.start = cloud.snapshot()
        self.record = (work / RECORD).read_bytes() if before else None
        self.rewind()
        work.run(*self.command)
        self.requests = cloud.requests()
        self.deletions = deletions(cloud)
        self.outcome = outcome(work, cloud)
        assert accepted(cloud)

    def rewind(self) -> None:
        self.cloud.clear_faults()
        self.cloud.restore(self.start)
        self.cloud.clear_requests()
        (self.work / RECORD).unlink(missing_ok=True)
        if self.record:
            self.work.write(RECORD, self.record)

    def run_into(self, fault: str) -> int:
        """Runs until the fault, or the end, and returns the exit code."""
        if fault != KILL:
            return self.work.run(*self.command, code=(0, 1) if fault == FAILURE else 0).returncode
        with self.work.start(*self.command) as process:
            if self.cloud.wait_until_held(process):
                process.kill()
            process.communicate()
        self.cloud.release(drop=True)
        return process.returncode

    def run_again(self) -> list[str]:
        """Returns the types of what the run's plan showed as replaced or deleted."""
        return [
            event["change"]["resource"]["resource_type"]
            for event in events(self.work.run(*self.command).stdout, "planned_change")
            if event["change"]["action"] in ("replace", "delete")
        ]

    def assert_as_without_fault(self) -> None:
        assert outcome(self.work, self.cloud) == self.outcome
        assert_no_nodes_lost(self.cloud, bystander="batch")
        stored = record(self.work)
        assert not stored["operations"]
        assert not [entry for entry in stored["objects"] if {"creating", "temporary"} & {*entry}]
        if self.command is APPLY:
            self.work.assert_converged()

    def inject(self, fault: str, meanwhile: str | None = None, **where: Any) -> bool:
        """Checks that all comes out as without the fault. False if there was no such request."""
        self.rewind()
        self.cloud.fault(**FAULTS.get(fault, {"kind": fault}), **where)
        code = self.run_into(fault)
        if not self.cloud.faults_fired():
            return False
        self.cloud.clear_faults()
        if fault == FAILURE:
            if not any("error" in each for each in self.cloud.objects("operations").values()):
                return False
            assert code == 1, "the failure went unnoticed"
        assert deletions(self.cloud) <= self.deletions, "it deleted in order to recover"

        if meanwhile:
            self.settle()
            MEANWHILE[meanwhile](self)
        load = web_pools(self.cloud).get(self.loaded, 0)
        doomed = self.run_again() if code != 0 else []
        self.cloud.clear_faults()
        for deletion in deletions(self.cloud) - self.deletions:
            kind = "node_pool" if "/nodePools/" in deletion else "cluster"
            assert fault == FAILURE and f"google_container_{kind}" in doomed, deletion
        if self.command is APPLY:
            assert sum(web_pools(self.cloud).values()) >= load, "the workloads lost nodes"
        self.assert_as_without_fault()
        return True

    def settle(self) -> None:
        """Waits for the operations that the killed run left."""
        while any(
            each.get("status", "DONE") != "DONE" or each.get("done") is False
            for each in self.cloud.objects("operations").values()
        ):
            time.sleep(0.005)

    # What happens between a kill and the next run

    def empty_the_new_pools(self) -> None:
        for pool in web_pools(self.cloud).keys() - {self.loaded}:
            self.cloud.resize(pool, 0)

    def fill_the_oldest_pool(self) -> None:
        pools = list(web_pools(self.cloud))
        for pool in [self.loaded] if self.loaded in pools else pools[:1]:
            self.cloud.resize(pool, LOADED + 4)

    def let_the_lists_lag(self) -> None:
        self.cloud.fault("lagging", path="/locations/-/clusters$", times=-1)

    def lose_a_name(self, create: dict) -> bool:
        """A create never arrives, and a stranger makes the object. It must stay untouched."""
        self.rewind()
        where = {"method": "POST", "path": f"{create['path']}$"}
        self.cloud.fault("hold", before=True, **where)
        self.run_into(KILL)
        self.cloud.clear_faults()
        self.settle()
        [*_, create] = [r for r in self.cloud.writes() if r["path"] == create["path"]]
        body = create["body"]
        path, value = THEIRS[create["path"].split("/")[-1]]
        *outer, last = path.split(".")
        functools.reduce(dict.get, outer, body)[last] = value
        known = self.cloud.objects()
        self.cloud.write("POST", create["path"], body)
        theirs = [
            name for name in self.cloud.objects().keys() - known if name.split("/")[-2] in KINDS
        ]
        assert theirs

        self.cloud.clear_requests()
        assert "gkeform adopt" in self.work.run(*self.command, code=1).stdout
        touched = [w for w in accepted(self.cloud) if any(name in w for name in theirs)]
        assert not touched and all(self.cloud.get(name) for name in theirs)
        return True


MEANWHILE: dict[str, Callable[[Scenario], None]] = {
    "the autoscaler empties the new pools": Scenario.empty_the_new_pools,
    "the autoscaler fills the oldest pool": Scenario.fill_the_oldest_pool,
    "the lists lag": Scenario.let_the_lists_lag,
}


def explained(scenario: Scenario, trial: Callable[..., bool], *args: Any, **where: Any) -> bool:
    """Runs one trial, and adds the writes and faults to its failure."""
    try:
        return trial(*args, **where)
    except AssertionError as error:
        log = "\n".join(
            f"{r['method']} {r['path']} {r['status']} {r.get('fault') or ''}"
            for r in scenario.cloud.requests()
            if r["write"] or r.get("fault")
        )
        raise AssertionError(f"{args} at {where}: {error}\n{log}") from error


def creates(scenario: Scenario) -> list[dict]:
    """The first create of each kind, unless its name is one that nobody else would choose."""
    writes = [r for r in scenario.requests if r["write"] and r["path"].endswith(tuple(THEIRS))]
    first = {r["path"]: r for r in reversed(writes)}.values()
    names = [(r, r["body"].get("nodePool", {}).get("name", "")) for r in first]
    return [r for r, name in names if "-" not in name]


def changes_for(scenario: Scenario) -> list[str]:
    """The autoscaler matters only where a pool has a successor."""
    return [name for name in MEANWHILE if scenario.replaces or "autoscaler" not in name]


def sweep_all(scenario: Scenario) -> Counter:
    runs: Counter = Counter()
    trials = [("faults", fault, None) for fault in FAULTS]
    trials += [("passing errors", fault, None) for fault in PASSING_ERRORS]
    if not scenario.loaded:  # of any account but a new one, this reply is a real refusal
        trials.append(("passing errors", "account_not_visible", None))
    trials += [("kills, then a changed world", KILL, change) for change in changes_for(scenario)]
    for group, fault, meanwhile in trials:
        nth = 1
        while explained(scenario, scenario.inject, fault, meanwhile, nth=nth):
            nth += 1
        runs[group] += nth - 1
    for create in creates(scenario):
        runs["names lost to a stranger"] += explained(scenario, scenario.lose_a_name, create)
    return runs


def sweep_sample(scenario: Scenario, chance: random.Random) -> Counter:
    """A write to GKE is where a fault does the most harm, and an operation must follow it."""
    writes = [r for r in scenario.requests if r["write"] and "/clusters" in r["path"]]
    writes.sort(key=lambda r: (plain(r["path"]), r["method"]))
    trials = [(fault, None) for fault in (FAILURE, *chance.sample(list(FAULTS)[:4], 1))]
    trials += [(KILL, chance.choice(changes_for(scenario)))]
    for fault, meanwhile in trials:
        target = chance.choice(writes)
        path = re.sub("-xxxx", "-....", plain(target["path"]))
        where = {"method": target["method"], "path": f"{path}$"}
        assert explained(scenario, scenario.inject, fault, meanwhile, **where)
    passing = "cluster_busy" if scenario.loaded else "operation_not_found"
    assert explained(scenario, scenario.inject, passing)
    return Counter(faults=len(trials) + 1)


@pytest.mark.parametrize("name", SCENARIOS)
def test_running_again_converges(name: str, work: Workspace, cloud: Emulator) -> None:
    scenario = Scenario(name, work, cloud)
    runs = sweep_all(scenario) if EVERY_REQUEST else sweep_sample(scenario, random.Random(name))
    print(f"\n{name}: {len(scenario.requests)} requests, {dict(runs)}")


def test_a_name_that_a_stranger_takes_meanwhile_stays_theirs(work, cloud) -> None:
    scenario = Scenario("pool rename", work, cloud)
    [create] = creates(scenario)
    assert explained(scenario, scenario.lose_a_name, create)
