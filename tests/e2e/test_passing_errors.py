"""Google's errors that pass, those that only seem to, and those that do not name their cause."""

import re

import pytest

from support.emulator import Emulator
from support.online import accepted, said, small
from support.paths import ROOT
from support.workspace import Workspace

SOURCE = (ROOT / "emulator/server/passing_errors.c").read_text()
KINDS = re.findall(r'^    \{"(\w+)",', SOURCE, re.MULTILINE)

SERVICE = """
resource "google_project_service" "hub" {
  project = "demo-project"
  service = "gkehub.googleapis.com"
}
"""
NETWORK = """
resource "google_compute_network" "extra" {
  project                 = "demo-project"
  name                    = "extra"
  auto_create_subnetworks = false
}
"""
BASTION = 'bastion "main" {\n  members = ["user:a@example.com"]\n}\n'
BACKEND = 'terraform {\n  backend "gcs" {\n    bucket = "%s"\n  }\n}\n'


@pytest.fixture(autouse=True)
def without_hub(cloud: Emulator) -> None:
    cloud.world(disabled_services={"demo-project": ["gkehub.googleapis.com"]})


def test_one_apply_gets_past_every_passing_error(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    work.apply()
    work.write("main.tf", small(node_pools=[{"name": "web"}, {"name": "new"}]) + SERVICE + NETWORK)
    work.write("bastion.gkeform", BASTION)
    cloud.clear_requests()
    for kind in KINDS:
        cloud.fault(kind)
    work.apply()
    assert len(KINDS) > 15
    assert [f["kind"] for f in cloud.control("GET", "faults") if not f["fired"]] == []
    assert sum(write.endswith("/nodePools") for write in accepted(cloud)) == 1
    work.assert_converged()


@pytest.mark.parametrize(
    ("kind", "files", "words"),
    [
        ("activation_precondition", SERVICE, "Precondition check failed"),
        ("resource_not_ready_later", NETWORK, "is not ready"),
    ],
    ids=["refused", "failed later"],
)
def test_an_error_that_lasts_ends_in_googles_words(work, cloud, kind, files, words) -> None:
    work.write("main.tf", files)
    cloud.fault(kind, times=-1)
    assert words in said(work.apply(code=1).stderr)
    assert 1 < cloud.faults_fired() <= 10


def test_a_missing_bucket_is_never_an_empty_state_or_record(work, cloud: Emulator) -> None:
    cloud.world(buckets=["states"])
    for files, flags in [
        (BACKEND % "staets", ()),
        (BACKEND % "staets", ("-record", "gs://states/record.json")),
        ("", ("-record", "gs://staets/record.json")),
    ]:
        work.write("main.tf", small() + files)
        stderr = said(work.run("plan", *flags, code=1).stderr)
        assert "staets" in stderr and "bucket does not exist" in stderr


def test_an_obscure_error_names_its_likely_cause(work: Workspace, cloud: Emulator) -> None:
    group = {"authenticator_security_group": "gke-security-groups@example.com"}
    gaia = {"kind": "error", "status": 404, "message": "Not found: GAIA email lookup."}
    full = {"kind": "fail_operation", "message": "[IP_SPACE_EXHAUSTED]: creation failed"}
    for inputs, fault, named, unnamed in [
        (group, gaia, "authenticator_security_group", "ip_range_pods"),
        ({}, gaia, "GAIA", "authenticator_security_group"),
        ({}, full, "ip_range_pods", "service_account"),
    ]:
        work.write("main.tf", small(**inputs))
        cloud.fault(**fault, method="POST", path="/clusters$")
        found = [line for line in work.apply("-json", code=1).stdout.splitlines() if named in line]
        assert found and unnamed not in found[-1]


def test_a_refused_read_names_a_cause_that_lies_with_the_caller(work, cloud: Emulator) -> None:
    work.write("main.tf", small())
    message = "Request had insufficient authentication scopes."
    cloud.fault("error", status=403, message=message, times=-1, method="GET")
    assert "provider's `scopes`" in said(work.run("plan", code=1).stderr)


def test_a_likely_cause_names_only_inputs_that_exist() -> None:
    named = set(re.findall(r"`(\w+)`", (ROOT / "src/resource/causes.c").read_text()))
    manual = "".join(
        (ROOT / "docs" / page).read_text() for page in ("reference/clusters.md", "credentials.md")
    )
    assert named and not {name for name in named if f"`{name}`" not in manual}


def test_one_sort_of_fault_does_not_use_up_anothers_tries(work, cloud: Emulator) -> None:
    work.write("main.tf", small())
    cloud.fault("error", status=503, times=3, method="GET", path="/clusters$")
    cloud.fault("error", status=400, message="incompatible operation", path="/clusters$")
    cloud.fault("error", status=401, method="GET", path="/clusters$")
    work.run("plan")
    assert all(fault["fired"] for fault in cloud.control("GET", "faults"))


def test_gke_may_learn_late_of_an_account_that_this_apply_made(work, cloud: Emulator) -> None:
    work.write("main.tf", small(create_service_account=True))
    for status, message in [(400, "Verify if principal exists"), (404, "Gaia id not found")]:
        cloud.fault("error", status=status, message=message, method="POST", path="/clusters$")
    work.apply()
    assert cloud.faults_fired() == 2
