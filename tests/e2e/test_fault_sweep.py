"""Every kind of fault, at every request of a create, an update, a replacement and a destroy.

By default each fault strikes once in each scenario, at a seeded request. GKEFORM_SWEEP=all strikes
every request in turn, and prints the count.
"""

import os
import random
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import pytest

from support.emulator import Emulator
from support.online import RECORD, accepted, events, record, recorded
from support.workspace import Workspace, call

EVERY_REQUEST = os.environ.get("GKEFORM_SWEEP") == "all"
APPLY = ("apply", "-auto-approve", "-allow-destroy=all", "-json")
DESTROY = ("destroy", "-auto-approve", "-json")

FAULTS: dict[str, dict[str, Any]] = {
    "503": {"kind": "error", "status": 503},
    "429": {"kind": "error", "status": 429},
    "lost reply": {"kind": "lost"},
    "expired token": {"kind": "expired_token"},
    "failed operation": {"kind": "fail_operation", "message": "Out of stock."},
    "kill -9": {"kind": "hold"},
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

NETWORK = """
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

# What is applied first, the files of the run that is struck, and its command.
SCENARIOS = {
    "create": (None, files(), APPLY),
    "update": (files(), UPDATED, APPLY),
    "pool replacement": (files(), files({"spot": True}), APPLY),
    "destroy": (files(), files(), DESTROY),
}


def plain(name: str) -> str:
    """Without the node account's random suffix."""
    return re.sub(r"tf-gke-demo-\w{4}", "tf-gke-demo-xxxx", name)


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


class Scenario:
    """One run, first without a fault to learn what it does, then as often as needed with one."""

    def __init__(self, name: str, work: Workspace, cloud: Emulator) -> None:
        self.work, self.cloud = work, cloud
        before, after, self.command = SCENARIOS[name]
        if before:
            work.write("main.tf", before)
            work.run(*APPLY)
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
        if fault != "kill -9":
            codes = (0, 1) if fault == "failed operation" else 0
            return self.work.run(*self.command, code=codes).returncode
        with self.work.start(*self.command) as process:
            if self.cloud.wait_until_held(process):
                process.kill()
            process.communicate()
        self.cloud.release(drop=True)
        return process.returncode

    def strike(self, fault: str, **where: Any) -> bool:
        """Checks that all comes out as without the fault. False if there was no such request."""
        self.rewind()
        self.cloud.fault(**FAULTS[fault], **where)
        code = self.run_into(fault)
        if not self.cloud.faults_fired():
            return False
        self.cloud.clear_faults()
        if fault == "failed operation":
            if not any("error" in each for each in self.cloud.objects("operations").values()):
                return False
            assert code == 1, "the failure went unnoticed"
        assert deletions(self.cloud) <= self.deletions, "it deleted in order to recover"

        shown = []
        if code != 0:
            shown = events(self.work.run(*self.command).stdout, "planned_change")
        doomed = [
            event["change"]["resource"]["resource_type"]
            for event in shown
            if event["change"]["action"] in ("replace", "delete")
        ]
        for deletion in deletions(self.cloud) - self.deletions:
            kind = "node_pool" if "/nodePools/" in deletion else "cluster"
            assert fault == "failed operation" and f"google_container_{kind}" in doomed, deletion

        assert outcome(self.work, self.cloud) == self.outcome
        stored = record(self.work)
        assert not stored["operations"]
        assert not [entry for entry in stored["objects"] if {"creating", "temporary"} & {*entry}]
        if self.command is APPLY:
            self.work.assert_converged()
        return True


@pytest.mark.parametrize("name", SCENARIOS)
def test_running_again_converges(name: str, work: Workspace, cloud: Emulator) -> None:
    scenario = Scenario(name, work, cloud)
    chance = random.Random(name)
    struck = 0
    for fault in FAULTS:
        if EVERY_REQUEST:
            nth = 1
            while strike(scenario, fault, nth=nth):
                nth += 1
            struck += nth - 1
            continue
        # A write is where a fault does the most harm, and an operation must follow it.
        writes = [r for r in scenario.requests if r["write"] and "/clusters" in r["path"]]
        target = chance.choice(sorted(writes, key=lambda r: (r["path"], r["method"])))
        assert strike(scenario, fault, method=target["method"], path=f"{target['path']}$")
        struck += 1
    print(f"\n{name}: {len(scenario.requests)} requests, {struck} faulty runs")


def strike(scenario: Scenario, fault: str, **where: Any) -> bool:
    try:
        return scenario.strike(fault, **where)
    except AssertionError as error:
        log = "\n".join(
            f"{r['method']} {r['path']} {r['status']} {r.get('fault') or ''}"
            for r in scenario.cloud.requests()
            if r["write"] or r.get("fault")
        )
        raise AssertionError(f"{fault} at {where}: {error}\n{log}") from error
