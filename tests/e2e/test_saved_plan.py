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
