"""What a release stored opens whole: its record, its sandbox, and the module that adopt wrote.

Each folder of tests/cases/stored/version-N was applied with -sandbox by the release that brought
that format. Only the emulator's own key pair was taken out. Never write them anew.
"""

import json
from pathlib import Path

import pytest

from support.paths import CASES
from support.workspace import Workspace

STORED = sorted(CASES.glob("stored/*/*"))


@pytest.mark.parametrize("case", STORED, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_what_a_release_stored_needs_no_change(work: Workspace, case: Path) -> None:
    work.load(case)
    (work / ".gkeform").mkdir()
    record = (work / "sandbox").rename(work / ".gkeform/sandbox") / "default.record.json"
    addresses = {entry["address"] for entry in json.loads(record.read_text())["objects"]}

    items = work.json("plan", "-sandbox")["resource_changes"]
    assert {item["address"] for item in items if item["owner"] == "gkeform"} >= addresses
    assert [item for item in items if item["change"]["actions"] != ["no-op"]] == []

    assert "No changes" in work.run("plan", "-sandbox").stdout
    assert "0 added, 0 changed, 0 destroyed" in work.apply("-sandbox").stdout
    assert {entry["address"] for entry in json.loads(record.read_text())["objects"]} == addresses
