"""plan, apply and destroy as a user meets them: questions, events, refusals and secrets."""

import json
import os
import pty
import subprocess

from support.emulator import Emulator
from support.online import CLUSTER, RECORD, events, recorded, said, small
from support.workspace import Workspace, call

SECRET = "hunter2-s3cret"


def test_only_yes_goes_ahead(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    assert "Cancelled" in work.run("apply", stdin="y\n", code=1).stderr
    assert "-auto-approve" in work.run("apply", "-input=false", stdin="yes\n", code=1).stderr
    assert not cloud.writes() and not (work / RECORD).exists()
    assert "2 added, 0 changed, 0 destroyed" in work.run("apply", stdin="yes\n").stdout
    assert "No changes" in work.run("apply").stdout
    assert "2 destroyed" in work.run("destroy", stdin="yes\r\n").stdout
    assert not cloud.get(CLUSTER) and recorded(work) == set()


def test_json_is_a_stream_of_events(work: Workspace, cloud: Emulator) -> None:
    outputs = """
output "name" { value = module.gke.name }
output "endpoint" {
  value     = module.gke.endpoint
  sensitive = true
}"""
    work.write("main.tf", small() + outputs)
    refused = work.run("apply", "-json", code=1)
    assert events(refused.stdout, "diagnostic")[-1]["diagnostic"]["rule"] == "not-approved"
    done = work.apply("-json")
    assert done.stderr == ""
    assert [e["change"]["action"] for e in events(done.stdout, "planned_change")] == ["create"] * 2
    [completed] = events(done.stdout, "apply_complete")
    assert completed["hook"]["resource"]["addr"] == "module.gke.google_container_cluster.primary"
    summary = events(done.stdout, "change_summary")[-1]["changes"]
    assert summary == {"add": 2, "change": 0, "remove": 0, "operation": "apply"}
    assert events(done.stdout, "outputs")[0]["outputs"] == {
        "name": {"sensitive": False, "type": "string", "value": "demo"},
        "endpoint": {"sensitive": True, "type": "string"},
    }


def test_a_terminal_sees_live_progress(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    work.env["TERM"] = "xterm"
    cloud.fault("stall_operation")
    ours, theirs = pty.openpty()
    with work.start("apply", "-auto-approve", stderr=theirs) as process:
        os.close(theirs)
        seen = b""
        while b"\x1b[1A" not in seen:
            seen += os.read(ours, 4096)
        cloud.release()
        while b"done in" not in seen:
            seen += os.read(ours, 4096)
        process.communicate()
    os.close(ours)
    assert process.returncode == 0 and b"Creating... [" in seen


def test_faults_in_the_files_send_nothing(work: Workspace, cloud: Emulator) -> None:
    for text, words in [
        (small(regoin="us-central1"), "regoin"),
        (small(name="Not_A_Name"), "Not_A_Name"),
        ('variable "id" {}\n' + small(project_id="${var.id}"), "-var 'id=VALUE'"),
        (small(description="${timestamp()}"), "timestamp()"),
    ]:
        work.write("main.tf", text)
        assert words in work.apply(code=1).stderr
    assert work.json("plan", code=1)["error_count"] == 1
    assert "-max-impact takes in-place" in work.run("plan", "-max-impact=gentle", code=1).stderr
    assert "-target takes an address" in work.run("plan", "-target=a[", code=1).stderr
    assert not cloud.requests()


def test_a_missing_value_prints_the_flag_that_supplies_it(work, cloud: Emulator) -> None:
    outside = 'module "project" {\n  source = "example/project/google"\n}\n'
    work.write("main.tf", outside + small(project_id="${module.project.id}"))
    message = work.run("plan", code=1).stderr
    assert message.count("Error") == 1 and "-set 'module.project.id=\"VALUE\"'" in message
    supplied = ("-set", 'module.project.id="demo-project"')
    assert "Left to Terraform" in work.run("plan", *supplied).stdout
    assert "- `module.project`" in work.run("plan", "-format=markdown", *supplied).stdout
    assert work.json("plan", *supplied)["left_to_terraform"][0]["address"] == "module.project"


def test_a_pending_value_is_filled_in_as_it_arrives(work: Workspace, cloud: Emulator) -> None:
    second = small(label="second", name="second", description="${module.gke.master_version}")
    work.write("main.tf", small() + second)
    work.apply()
    described = cloud.get(CLUSTER.removesuffix("demo") + "second")
    assert described["description"] == cloud.get(CLUSTER)["currentMasterVersion"]
    work.assert_converged()


def test_terraforms_cluster_and_state_are_left_alone(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    work.apply()
    (work / RECORD).unlink()
    attributes = {"id": CLUSTER, "project": "demo-project", "location": "us-central1"}
    cluster = {"module": "module.gke", "mode": "managed", "type": "google_container_cluster"}
    cluster |= {"name": "primary", "instances": [{"attributes": attributes | {"name": "demo"}}]}
    state = work.write("terraform.tfstate", json.dumps({"version": 4, "resources": [cluster]}))
    before = (state.read_bytes(), state.stat().st_mtime_ns)
    cloud.clear_requests()

    work.write("main.tf", small(enable_vertical_pod_autoscaling=True))
    work.run("plan", "-detailed-exitcode", code=2)
    assert "gkeform adopt" in said(work.apply("-allow-destroy=all", code=1).stderr)
    work.run("destroy", "-auto-approve", code=(0, 1))
    work.run("plan", "-out", "terraform.tfstate", code=1)
    assert not cloud.writes() and (state.read_bytes(), state.stat().st_mtime_ns) == before


def test_a_closed_stdout_stops_an_apply_only_before_it_begins(work, cloud: Emulator) -> None:
    work.write("main.tf", small())
    blind = work.run("apply", "-auto-approve", code=1, preexec_fn=lambda: os.close(1))
    assert "standard output" in said(blind.stderr) and not cloud.writes()

    cloud.fault("stall_operation")
    with work.start("apply", "-auto-approve", "-json", stderr=subprocess.DEVNULL) as process:
        assert cloud.wait_until_held(process)
        process.stdout.close()
        cloud.release()
    assert process.returncode == 1
    work.assert_converged()


def test_a_secret_is_in_no_plan_record_or_log(work: Workspace, cloud: Emulator) -> None:
    variable = 'variable "key" {\n  sensitive = true\n}\n'
    work.write("main.tf", variable + small(node_pools_metadata={"all": {"key": "${var.key}"}}))
    given = ("-var", f"key={SECRET}")
    runs = [
        work.run("plan", "-show-requests", "-out", "saved", *given),
        work.run("plan", "-show-requests", "-json", *given),
        work.run("plan", "-show-requests", "-format=markdown", *given),
    ]
    assert "-var key=..." in said(work.run("apply", "saved", code=1).stderr)
    cloud.fault("error", status=400, message=f"Bad value {SECRET}.", path="/clusters$", body="key")
    runs.append(work.apply(*given, code=1))
    assert "Bad value (sensitive)" in said(runs[-1].stderr)
    runs.append(work.apply("-json", *given))

    assert SECRET in json.dumps(cloud.get(f"{CLUSTER}/nodePools/web"))
    assert not [run for run in runs if SECRET in run.stdout + run.stderr]
    assert not [path for path in work.path.iterdir() if SECRET in path.read_text()]


def round_trips(requests: list[dict]) -> int:
    """The longest chain of requests of which each began after the one before had ended."""
    depths: list[tuple[int, int]] = []
    for request in sorted(requests, key=lambda request: request["start_ms"]):
        before = [depth for end, depth in depths if end <= request["start_ms"]]
        depths.append((request["end_ms"], max(before, default=0) + 1))
    return max(depth for _, depth in depths)


def test_a_plan_with_no_change_takes_three_round_trips_at_most(work, cloud: Emulator) -> None:
    pools = [{"name": "fixed", "autoscaling": False, "node_count": 2}, {"name": "scaling"}]
    inputs = {"node_pools": pools, "add_cluster_firewall_rules": True, "stub_domains": {"a": ["b"]}}
    work.write("main.tf", "".join(call("private-cluster", n, name=n, **inputs) for n in "abc"))
    work.apply("-ignore=all")
    cloud.world(latency_ms=300)
    # A busy machine can split one round in two, but never join two.
    for _ in range(4):
        cloud.clear_requests()
        work.assert_converged("-ignore=all")
        requests = cloud.requests()
        if round_trips(requests) <= 3:
            break
    assert round_trips(requests) <= 3
    paths = [request["path"] for request in requests]
    assert sum(path.endswith("/clusters") for path in paths) == 1
    assert sum(path.endswith(":getIamPolicy") for path in paths) == 1


def test_a_rule_does_not_block_a_setting_that_is_already_live(work, cloud: Emulator) -> None:
    work.write("main.tf", small(node_pools=[{"name": "web", "machine_type": "n4-standard-2"}]))
    work.run("plan", code=1)
    work.apply("-ignore=all")
    assert "Warning" in work.run("plan", "-detailed-exitcode").stderr
