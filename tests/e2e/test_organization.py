"""Organization policies and narrow roles: what is said beforehand, and what works all the same."""

import re

from support.emulator import Emulator
from support.online import events, said, small
from support.workspace import Workspace

ENFORCED = {"booleanPolicy": {"enforced": True}}
NONE_AT_ALL = {"listPolicy": {"allValues": "DENY"}}
NAT = """
resource "google_compute_router_nat" "egress" {
  project                            = "demo-project"
  region                             = "us-central1"
  router                             = "edge"
  name                               = "egress"
  nat_ip_allocate_option             = "AUTO_ONLY"
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}
"""


def details(work: Workspace, rule: str, *args: str, code: int = 0) -> list[tuple[str, str]]:
    found = [
        each["diagnostic"]
        for each in events(work.apply("-json", *args, code=code).stdout, "diagnostic")
    ]
    return [(each["severity"], each["detail"]) for each in found if each["rule"] == rule]


def constraints(work: Workspace) -> set[str]:
    declined = work.run("apply", stdin="no\n", code=1)
    assert "to add" in declined.stdout
    return set(re.findall(r"(\S+) is in force", declined.stderr))


def test_a_policy_is_named_only_for_what_it_would_refuse(work: Workspace, cloud: Emulator):
    policies = {
        "compute.vmExternalIpAccess": NONE_AT_ALL,
        "compute.requireShieldedVm": ENFORCED,
        "compute.restrictCloudNATUsage": NONE_AT_ALL,
        "compute.trustedImageProjects": {"listPolicy": {"allowedValues": ["is:projects/golden"]}},
        "iam.disableServiceAccountCreation": ENFORCED,
    }
    cloud.world(org_policies=policies)
    work.write("main.tf", small() + NAT)
    work.write("bastion.gkeform", 'bastion "main" {}\n')
    assert constraints(work) == set(policies)

    work.write(
        "main.tf",
        small(variant="private-cluster", node_pools=[{"name": "web", "enable_secure_boot": True}]),
    )
    work.write(
        "bastion.gkeform", 'bastion "main" {\n  image = "projects/golden/global/images/a"\n}\n'
    )
    assert constraints(work) == {"iam.disableServiceAccountCreation"}

    cloud.world(denied_permissions=["orgpolicy.policy.get"])
    assert constraints(work) == set()


def test_what_a_write_needs_on_other_objects_is_a_warning(work: Workspace, cloud: Emulator):
    further = [
        "iam.serviceAccounts.actAs",
        "compute.disks.create",
        "compute.instanceTemplates.useReadOnly",
        "compute.networks.updatePolicy",
        "compute.subnetworks.use",
        "compute.zoneOperations.get",
    ]
    cloud.world(denied_permissions=further)
    work.write("main.tf", small())
    work.write("bastion.gkeform", 'bastion "main" {}\n')
    [(severity, detail)] = details(work, "permission-missing")
    assert severity == "warning"
    assert [permission for permission in further if permission not in detail] == []


def test_old_names_of_a_metadata_mode_are_translated_or_refused(work: Workspace, cloud: Emulator):
    def old(version: str, modes: dict[str, str], **inputs: str) -> str:
        pools = [{"name": name, "node_metadata": mode} for name, mode in modes.items()]
        return small(version=version, deletion_protection=..., node_pools=pools, **inputs)

    for text in (
        old("14.3.0", {"a": "SECURE"}),
        old("14.3.0", {"a": "EXPOSE"}, node_metadata="SECURE"),
        old("44.2.0", {"a": "SECURE"}),
    ):
        work.write("main.tf", text)
        assert "error" in dict(details(work, "retired-value", code=1))
    assert cloud.writes() == []

    work.write(
        "main.tf", small(variant="beta-public-cluster", version="8.1.0", deletion_protection=...)
    )
    assert 'gets node_metadata = "GKE_METADATA"' in said(work.run("plan").stderr)

    work.write(
        "main.tf", old("14.3.0", {"a": "EXPOSE", "b": "GKE_METADATA_SERVER", "c": "UNSPECIFIED"})
    )
    work.apply()
    modes = [
        cloud.get(name)["config"]["workloadMetadataConfig"]["mode"]
        for name in sorted(cloud.objects("nodePools"))
        if "/demo/" in name
    ]
    assert modes[:2] == ["GCE_METADATA", "GKE_METADATA"]


def test_a_bastion_needs_no_guest_attributes_and_a_member_no_groups(
    work: Workspace, cloud: Emulator
):
    cloud.world(
        org_policies={"compute.disableGuestAttributesAccess": ENFORCED},
        guest_attributes={"gkeform/status": "failed: no way out"},
    )
    secret = "/v1/projects/demo-project/secrets"
    cloud.call("POST", f"{secret}?secretId=theirs", {"replication": {"automatic": {}}})
    cloud.call("POST", f"{secret}/theirs:addVersion", {"payload": {"data": "aHVzaA=="}})
    work.write("main.tf", small())
    work.write("bastion.gkeform", 'bastion "main" {\n  tfc_agent_secret = "theirs"\n}\n')
    assert "the VM reports: no way out" in said(work.apply(code=1).stderr)
    cloud.world(guest_attributes={"gkeform/status": "ready"})
    work.apply()
    [machine] = [name.split("/")[-1] for name in cloud.objects("instances")]

    cloud.world(
        denied_permissions=[
            "compute.instanceGroupManagers.get",
            "compute.instanceGroupManagers.list",
            "compute.instanceTemplates.get",
            "compute.subnetworks.get",
            "secretmanager.versions.get",
        ]
    )
    work.write("bin/gcloud", '#!/bin/sh\necho "$@"\n').chmod(0o755)
    work.env["PATH"] = f"{work / 'bin'}:{work.env['PATH']}"
    assert f"compute ssh {machine} " in work.run("tunnel").stdout
