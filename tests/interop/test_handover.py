"""Terraform builds a cluster, gkeform adopts and changes it, and Terraform takes it back.

Terraform's side of the call is small_module/, which has upstream's addresses. With GKEFORM_UPSTREAM
set to a checkout of upstream's 44.2.0, the real modules go through the same steps.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from support.workspace import SOURCE, call

UPSTREAM = os.environ.get("GKEFORM_UPSTREAM")
SMALL = Path(__file__).parent / "small_module"
PLAIN, UPDATE = "private-cluster", "private-cluster-update-variant"

WEB = {"name": "web", "max_count": 3}
JOBS = {"name": "jobs", "max_count": 3}

# Each output is a trigger, so one that changed in value or type would replace its user.
USERS = """
resource "terraform_data" "user" {
  for_each         = toset(OUTPUTS)
  triggers_replace = module.gke[each.key]
}

resource "terraform_data" "first" {}
"""


class Trip:
    def __init__(self, work, cloud, terraform, variant, module):
        self.work, self.cloud, self.terraform = work, cloud, terraform
        self.variant, self.module = variant, module

    def write(self, pools, depends_on=False):
        text = call(self.variant, node_pools=pools, remove_default_node_pool=True)
        if depends_on:
            text = text.replace("\n}", "\n  depends_on = [terraform_data.first]\n}")
        self.work.write("main.tf", text)
        lines = (self.module / "outputs.tf").read_text().splitlines()
        outputs = [line.split('"')[1] for line in lines if line.startswith("output ")]
        self.work.write("users.tf", USERS.replace("OUTPUTS", json.dumps(outputs)))

    def install(self):
        """Does what `terraform init` would, had it a registry to ask."""
        source = f"registry.terraform.io/{SOURCE}//modules/{self.variant}"
        entry = {"Key": "gke", "Source": source, "Version": "44.2.0", "Dir": str(self.module)}
        modules = [{"Key": "", "Source": "", "Dir": "."}, entry]
        self.work.write(".terraform/modules/modules.json", json.dumps({"Modules": modules}))
        self.terraform.init("-get=false")

    def gkeform(self, *args, **options):
        """Runs it, and sees that it leaves Terraform's state alone."""
        before = (self.work / "terraform.tfstate").read_bytes()
        done = self.work.run(*args, **options)
        assert (self.work / "terraform.tfstate").read_bytes() == before
        return done

    def adopt(self):
        self.cloud.clear_requests()
        self.gkeform("plan", "-detailed-exitcode")
        self.gkeform("adopt", "-write")
        self.terraform.run("fmt", "-check", "adopted-gke")
        self.terraform.init()
        changes = self.terraform.changes()
        assert changes.pop("module.gke.google_container_cluster.primary") == ["forget"]
        assert {address: a for address, a in changes.items() if a != ["forget"]} == {}
        self.terraform.apply()
        self.terraform.assert_converged()
        assert self.cloud.writes() == []
        self.gkeform("plan", "-detailed-exitcode")

    def change_pools(self):
        """Adds one pool and replaces another."""
        text = (self.work / "main.tf").read_text()
        pools = [WEB | {"max_pods_per_node": 32}, JOBS, {"name": "added", "max_count": 2}]
        self.work.write("main.tf", text.replace(json.dumps([WEB, JOBS]), json.dumps(pools)))
        actions = sorted(sorted(action) for action in self.work.changes().values())
        assert actions == [["create"], ["create", "delete"]]
        self.gkeform("apply", "-auto-approve", "-allow-destroy=all")
        self.gkeform("adopt", "-write")
        self.terraform.apply()

    def release(self):
        pools = set(self.cloud.objects("nodePools"))
        said = self.gkeform("release", "-write").stdout
        assert not (self.work / "adopted-gke").exists()
        self.install()
        assert ("-filter" in said) == (self.variant == UPDATE)
        if self.variant == UPDATE:
            pulled = self.terraform.run("state", "pull").stdout
            filtered = self.gkeform("release", "-filter", stdin=pulled).stdout
            self.terraform.run("state", "push", "-", stdin=filtered)

        changes = [c for c in self.terraform.plan()["resource_changes"] if c["mode"] == "managed"]
        ours = [change for change in changes if change["type"].startswith("google_")]
        assert all("importing" in change["change"] for change in ours)
        assert {c["address"]: touched(c) for c in changes if touched(c) - AFTER_IMPORT} == {}
        self.terraform.apply()
        self.terraform.assert_converged()
        assert set(self.cloud.objects("nodePools")) == pools


# What an import cannot know, and the provider therefore sets once more.
AFTER_IMPORT = {
    "deletion_protection",
    "effective_labels",
    "min_master_version",
    "remove_default_node_pool",
    "resource_labels",
    "terraform_labels",
    "timeouts",
}


def touched(change):
    """The attributes that an update changes, or the actions of anything worse."""
    change = change["change"]
    if change["actions"] not in (["update"], ["no-op"]):
        return set(change["actions"])
    return {name for name, value in change["after"].items() if value != change["before"].get(name)}


@pytest.fixture(params=[PLAIN, UPDATE])
def variant(request):
    return request.param


@pytest.fixture(params=["small", "upstream"])
def trip(request, work, cloud, terraform, variant):
    if request.param == "upstream" and not UPSTREAM:
        pytest.skip("GKEFORM_UPSTREAM is not set")
    module = Path(UPSTREAM or "") / "modules" / variant
    if request.param == "small":
        module = shutil.copytree(SMALL, work.path.parent / variant)
    return Trip(work, cloud, terraform, variant, module)


@pytest.mark.parametrize("depends_on", [False, True], ids=["read", "literal"])
def test_round_trip(trip, depends_on):
    trip.write([WEB, JOBS], depends_on)
    trip.install()
    trip.terraform.apply()
    assert "adopt" in trip.gkeform("apply", "-auto-approve", code=1).stderr

    trip.adopt()
    trip.change_pools()
    trip.release()


def test_a_cluster_that_gkeform_built_goes_to_terraform(work, cloud, terraform):
    module = shutil.copytree(SMALL, work.path.parent / UPDATE)
    trip = Trip(work, cloud, terraform, UPDATE, module)
    trip.write([WEB])
    work.apply()
    before = set(cloud.objects("nodePools")) | set(cloud.objects("serviceAccounts"))
    # It warns of a new draw of zones, but the small module has only the cluster's three to draw.
    work.run("release", "-write", "-force")
    trip.install()
    pulled = terraform.run("state", "pull", code=(0, 1)).stdout
    terraform.run("state", "push", "-", stdin=work.run("release", "-filter", stdin=pulled).stdout)
    terraform.apply()
    terraform.assert_converged()
    assert set(cloud.objects("nodePools")) | set(cloud.objects("serviceAccounts")) == before
