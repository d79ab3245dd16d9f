"""Each recorded configuration sends what Terraform sent, gives its outputs, and then plans clean."""

import json
from pathlib import Path
from typing import Any

import pytest

from support.emulator import Emulator
from support.paths import cases
from support.recordings import UNRECORDED, recorded, sent, without_draws
from support.workspace import Workspace

PLURALS = {"ConfigMap": "configmaps", "ServiceAccount": "serviceaccounts"}


def check_requests(cloud: Emulator, expected: dict, recording: str) -> None:
    skipped = UNRECORDED | ({"locations"} if expected.get("random_zones") else set())
    ours = [without_draws(line, recording) for line in sent(cloud.writes()).lines(skipped)]
    assert sorted(ours) == sorted(recorded(expected).lines(skipped))


def check_kubernetes(cloud: Emulator, expected: dict) -> None:
    for wanted in expected["kubernetes"]:
        plural = PLURALS[wanted["kind"]]
        ending = f"/namespaces/{wanted['namespace']}/{plural}/{wanted['name']}"
        [live] = [found for name, found in cloud.objects(plural).items() if name.endswith(ending)]
        assert live.get("data", {}) == wanted.get("data", {})
        for member in ("labels", "annotations"):
            assert wanted.get(member, {}).items() <= live["metadata"].get(member, {}).items()


def check_outputs(work: Workspace, cloud: Emulator, expected: dict, recording: str) -> None:
    printed = work.run("output", "-json", "-call", "module.gke").stdout
    outputs = json.loads(without_draws(printed, recording))
    ours: dict[str, Any] = {name: output["value"] for name, output in outputs.items()}
    assert ours == expected["outputs"]


@pytest.mark.parametrize("case", cases("create"), ids=lambda case: case.name)
def test_create(work: Workspace, cloud: Emulator, case: Path) -> None:
    recording = (case / "expected.json").read_text()
    expected = json.loads(recording)
    work.load(case)
    work.apply("-ignore=all")

    check_requests(cloud, expected, recording)
    check_kubernetes(cloud, expected)
    work.assert_converged("-ignore=all")
    if expected["outputs"]:
        check_outputs(work, cloud, expected, recording)
