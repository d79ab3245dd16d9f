"""plan -out, and apply FILE."""

import json

from support.emulator import Emulator
from support.online import CLUSTER, recorded, said, small
from support.workspace import Workspace

FILES = 'variable "note" {}\n' + small(description="${var.note}", create_service_account=True)


def test_a_saved_plan_is_applied_as_shown_and_once(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", FILES)
    shown = work.run("plan", "-out", "saved", "-var", "note=first").stdout
    work.run("apply", "saved")
    assert cloud.get(CLUSTER)["description"] == "first"
    [account] = [name for name in recorded(work) if "/serviceAccounts/" in name]
    assert account.split("/")[-1].split("@")[0] in shown
    assert "changed the record" in said(work.run("apply", "saved", code=1).stderr)

    work.run("plan", "-destroy", "-out", "saved", "-var", "note=first")
    work.run("apply", "saved")
    assert not cloud.get(CLUSTER)


def test_it_is_refused_when_anything_has_moved_on(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    work.apply()
    wanted = small(enable_vertical_pod_autoscaling=True)
    work.write("main.tf", wanted)
    work.run("plan", "-out", "saved")
    cloud.clear_requests()

    work.write("main.tf", wanted + "\n")
    assert "The files have changed" in said(work.run("apply", "saved", code=1).stderr)
    work.write("main.tf", wanted)
    assert "record has changed" in said(work.run("apply", "-record=b", "saved", code=1).stderr)
    cloud.patch(CLUSTER, {"shieldedNodes": {"enabled": False}})
    assert "The cloud" in said(work.run("apply", "saved", code=1).stderr)

    saved = json.loads((work / "saved").read_text())
    for content, words in [
        (b"PK\x03\x04", "not written by"),
        (json.dumps(saved | {"gkeform": "0.0.0"}), "another version"),
        (json.dumps(saved | {"flags": [["allow-destroy", "all"]]}), "damaged"),
    ]:
        work.write("saved", content)
        assert words in said(work.run("apply", "saved", code=1).stderr)
    assert not cloud.writes()


def test_a_new_object_is_made_with_the_values_that_were_planned(
    work: Workspace, cloud: Emulator
) -> None:
    hidden = 'variable "hush" {\n  sensitive = true\n}\n'
    labels = {"cluster_resource_labels": {"team": "${var.hush}"}}
    work.write(
        "main.tf", 'variable "note" {}\n' + hidden + small(description="${var.note}", **labels)
    )
    work.env |= {"TF_VAR_note": "first", "TF_VAR_hush": "one"}
    work.run("plan", "-out", "saved")
    work.run("plan", "-out", "other", "-var=hush=two")
    digests = [json.loads((work / name).read_text())["plan"] for name in ("saved", "other")]
    assert digests[0] == digests[1]

    for flag, words in [("-var=note=second", "outside the files"), ("-var=hush=two", "sensitive")]:
        assert words in said(work.run("apply", "saved", flag, code=1).stderr)
    assert not cloud.writes()
    work.env["XDG_STATE_HOME"] = str(work / "another machine")
    assert "were not compared" in work.run("apply", "saved").stderr
