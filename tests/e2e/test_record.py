"""The record: its locks, its places, and what happens when it cannot be read or written."""

import json
import os
import resource
import signal
from urllib.parse import quote

import pytest

from support.emulator import Emulator
from support.online import CLUSTER, RECORD, accepted, record, recorded, said, small
from support.workspace import Workspace

BACKEND = (
    'terraform {\n  backend "gcs" {\n    bucket = "states"\n    prefix = "shop/prod"\n  }\n}\n'
)


def stored(cloud: Emulator) -> set[str]:
    return {name.split("/")[-1].replace("%2F", "/") for name in cloud.objects("objects")}


def upload(cloud: Emulator, name: str, content: bytes) -> None:
    path = f"/upload/storage/v1/b/states/o?uploadType=media&name={quote(name, safe='')}"
    cloud.call("POST", path, content)


def download(cloud: Emulator, name: str):
    return cloud.call("GET", f"/storage/v1/b/states/o/{quote(name, safe='')}?alt=media")


@pytest.fixture
def bucket(work: Workspace, cloud: Emulator) -> Emulator:
    cloud.world(buckets=["states"])
    work.write("backend.tf", BACKEND)
    work.write("main.tf", small())
    return cloud


def test_of_two_applies_one_is_refused_or_waits(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    cloud.fault("stall_operation")
    with work.start("apply", "-auto-approve") as first:
        assert cloud.wait_until_held(first)
        refusal = said(work.apply(code=1).stderr)
        assert "locked" in refusal and f"process {first.pid}" in refusal
        with work.start("apply", "-auto-approve", "-lock-timeout=1m") as second:
            assert "Waiting up to" in second.stderr.readline()
            cloud.release()
            assert "0 added" in second.communicate()[0] and second.returncode == 0
        assert "2 added" in first.communicate()[0]
    assert len(accepted(cloud)) == 1
    assert {path.name for path in work.path.iterdir()} == {"main.tf", RECORD}


def test_the_intent_is_stored_before_the_create_is_sent(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    cloud.fault("hold", method="POST", path="/clusters$", before=True)
    with work.start("apply", "-auto-approve") as process:
        assert cloud.wait_until_held(process)
        assert [entry["creating"] for entry in record(work)["objects"]] == [True, True]
        # Someone else takes the name meanwhile, so the intent must go.
        cluster = {"name": "demo", "network": "demo-net", "subnetwork": "demo-subnet"}
        cloud.world(
            clusters=[{"project": "demo-project", "location": "us-central1", "cluster": cluster}]
        )
        cloud.release()
        assert "gkeform adopt" in said(process.communicate()[1])
    assert process.returncode == 1 and recorded(work) == set()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "damaged"),
        ('{"format": "gkeform-record", "version": 1, "serial": 3, "obj', "damaged"),
        ('{"version": 4, "terraform_version": "1.15.5"}', "not a gkeform record"),
        ('{"format": "gkeform-record", "version": 2}', "newer gkeform"),
    ],
)
def test_a_bad_record_is_refused_and_kept(work, cloud, content: str, words: str) -> None:
    work.write("main.tf", small())
    work.write(RECORD, content)
    assert words in said(work.apply(code=1).stderr)
    assert (work / RECORD).read_text() == content
    assert not cloud.requests()


def test_a_full_disk_stops_before_anything_is_created(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    work.apply()
    before = (work / RECORD).read_bytes()
    cloud.clear_requests()
    work.write("main.tf", small(node_pools=[{"name": "web"}, {"name": "more"}]))

    def fill_disk() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before)))

    failed = work.run("apply", "-auto-approve", code=1, preexec_fn=fill_disk)
    assert "Cannot save the record" in failed.stderr
    assert not cloud.writes() and record(work)["objects"] == json.loads(before)["objects"]
    assert {path.name for path in work.path.iterdir()} == {"main.tf", RECORD}


def test_a_directory_that_cannot_be_written_allows_plan_alone(work, cloud) -> None:
    work.write("main.tf", small())
    if os.geteuid() == 0:  # root writes anywhere, but not to a lock that is a folder
        (work / f"{RECORD}.lock").mkdir()
    work.path.chmod(0o555)
    try:
        assert "2 to add" in work.run("plan").stdout
        assert "Cannot lock the record" in work.apply(code=1).stderr
    finally:
        work.path.chmod(0o755)
    assert not cloud.writes()


def test_each_workspace_and_name_has_its_own_record(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small(name="demo-${terraform.workspace}"))
    work.env["TF_WORKSPACE"] = "staging"
    work.apply()
    assert (work / "gkeform.staging.record.json").exists()
    assert "0 destroyed" in work.run("destroy", "-auto-approve", "-record", "other").stdout
    assert "cannot name a record" in said(work.apply("-record", "../up", code=1).stderr)
    assert cloud.get(f"{CLUSTER}-staging")


def test_a_gcs_backend_keeps_the_record_beside_the_state(work, bucket: Emulator) -> None:
    network = {"mode": "managed", "type": "random_pet", "name": "net", "provider": "p"}
    network["instances"] = [{"attributes": {"id": "demo-net"}}]
    state = {"version": 4, "serial": 1, "resources": [network]}
    upload(bucket, "shop/prod/default.tfstate", json.dumps(state).encode())
    before = bucket.objects("objects")
    work.write("main.tf", small(network="${random_pet.net.id}") + 'resource "random_pet" "net" {}')
    # A reply that is lost must not make a run stumble over its own lock or record.
    bucket.fault("lost", method="POST", path="^/upload/", body="process")
    bucket.fault("lost", method="POST", path="^/upload/", body="gkeform-record")

    work.apply()
    assert bucket.faults_fired() == 2
    assert stored(bucket) == {"shop/prod/default.tfstate", f"shop/prod/{RECORD}"}
    assert before.items() <= bucket.objects("objects").items()
    assert not (work / RECORD).exists()
    uploads = [r for r in bucket.writes() if "storage" in r["path"]][1:]
    assert all("ifGenerationMatch" in str(request["query"]) for request in uploads)
    work.assert_converged()


def test_force_unlock_frees_a_dead_runs_lock(work: Workspace, bucket: Emulator) -> None:
    bucket.fault("stall_operation")
    with work.start("apply", "-auto-approve") as process:
        assert bucket.wait_until_held(process)
        process.kill()
    bucket.release()
    lock = said(work.apply(code=1).stderr).split("gkeform force-unlock ")[1].split()[0]
    assert "another ID" in said(work.run("force-unlock", "-force", "wrong", code=1).stderr)
    assert "Cancelled" in work.run("force-unlock", lock, stdin="no\n", code=1).stderr
    assert "unlocked" in work.run("force-unlock", lock, stdin="yes\n").stdout
    work.apply()
    assert stored(bucket) == {f"shop/prod/{RECORD}"}
    assert len([write for write in accepted(bucket) if "/clusters" in write]) == 1


def test_ctrl_c_releases_the_lock_and_the_next_run_rejoins(work, bucket: Emulator) -> None:
    bucket.fault("stall_operation")
    with work.start("apply", "-auto-approve") as process:
        assert bucket.wait_until_held(process)
        process.send_signal(signal.SIGINT)
        assert "Interrupted" in process.communicate()[1]
    assert process.returncode == 1 and stored(bucket) == {f"shop/prod/{RECORD}"}
    assert "has not finished" in work.run("plan").stderr

    with work.start("apply", "-auto-approve") as process:
        assert "Rejoining operation-" in process.stderr.readline()
        bucket.release()
        process.communicate()
    assert process.returncode == 0
    assert len([write for write in accepted(bucket) if "/clusters" in write]) == 1


def test_a_record_that_changed_underneath_is_not_overwritten(work, bucket: Emulator) -> None:
    bucket.fault("hold", method="POST", path="/clusters$")
    with work.start("apply", "-auto-approve") as process:
        assert bucket.wait_until_held(process)
        upload(bucket, f"shop/prod/{RECORD}", b'{"theirs": 1}')
        bucket.release()
        assert "another run has changed it" in said(process.communicate()[1])
    assert download(bucket, f"shop/prod/{RECORD}") in ({"theirs": 1}, b'{"theirs": 1}')


def test_an_unreadable_state_stops_the_plan(work: Workspace, bucket: Emulator) -> None:
    bucket.fault("error", status=403, path="tfstate", times=-1)
    assert "gs://states/shop/prod/default.tfstate" in work.run("plan", code=1).stderr
    work.write("pulled.json", '{"version": 4, "resources": []}')
    work.run("plan", "-state", "pulled.json")


def test_another_backend_needs_to_be_told(work: Workspace, bucket: Emulator) -> None:
    work.write("backend.tf", 'terraform {\n  backend "s3" {}\n}\n')
    assert "-record gs://" in work.apply(code=1).stderr
    assert "whole URL" in said(work.apply("-record", "gs://states", code=1).stderr)
    assert not bucket.writes()
    work.apply("-record", "gs://states/a b/c?.json")
    assert len(download(bucket, "a b/c?.json")["objects"]) == 2


@pytest.mark.parametrize("command", ["plan", "apply", "destroy"])
def test_an_emulators_record_claims_nothing_of_googles(work, cloud, command):
    work.write("main.tf", small())
    work.apply()
    before = (work / RECORD).read_bytes()
    # With no credentials either, a run that passed the record could still send nothing.
    del work.env["GKEFORM_ENDPOINT"], work.env["GOOGLE_OAUTH_ACCESS_TOKEN"]
    assert "is of an emulator" in work.run(command, code=1).stderr
    assert (work / RECORD).read_bytes() == before
