"""Every migration rule, on literal arguments and on computed ones, and the reference cases."""

import json
import re
from pathlib import Path
from typing import Any

import pytest

from support.migrations import CASES, GONE, NEWEST, Case
from support.paths import ROOT, cases
from support.workspace import Workspace

LISTS = ("manual", "switches_off", "changes", "notes")


def faults(case: Case, report: dict[str, Any], given: dict[str, Any]) -> list[str]:
    reported = {item.get("rule") for name in LISTS for item in report[name]}
    topics = {item["topic"] for item in report["manual"]}
    found = [f"no topic {topic}" for topic in case.asks.split() if topic not in topics]
    for rule in case.rules.split():
        if (rule.lstrip("-") in reported) == rule.startswith("-"):
            found.append(f"rule {rule}")
    if "G4" in reported and "G4" not in case.rules:
        found.append(f"the new release refuses it: {report['manual']}")
    for name, value in case.after.items():
        if given.get(name, GONE) != value:
            found.append(f"{name} is {given.get(name, 'not there')}")
    return [f"{case.rules} from {case.start}: {fault}" for fault in found]


def in_both_forms(chosen: list[Case]) -> tuple[str, dict[str, Case]]:
    """A file with each case on literal arguments, and again on locals; and the cases by address."""
    forms = [(case, False) for case in chosen] + [(case, True) for case in chosen if case.given]
    text = "".join(case.text(f"c{i}", computed) for i, (case, computed) in enumerate(forms))
    return text, {f"module.c{i}": case for i, (case, _) in enumerate(forms)}


@pytest.mark.parametrize("to", sorted({case.to for case in CASES}))
def test_each_rule(work: Workspace, to: str) -> None:
    text, chosen = in_both_forms([case for case in CASES if case.to == to])
    work.write("main.tf", text)
    report = work.json("upgrade", "-to", to, "-write", code=(0, 2))["calls"]
    inputs = work.json("inputs", code=(0, 1))
    assert [
        f"{address}: {fault}"
        for address, case in chosen.items()
        for fault in faults(case, report[address], inputs[address]["given"])
    ] == []


def test_no_rule_goes_untested() -> None:
    table = set(re.findall(r'"(\d+\.[a-z])", "\d', (ROOT / "src/catalog/rules.c").read_text()))
    tested = {rule for case in CASES for rule in case.rules.split()}
    assert len(table) > 100
    assert table - tested == {"15.a"}  # which needs a provider block: see test_upgrade.py


@pytest.mark.parametrize("start", ["7.0.0", "14.0.1", "25.0.0", "41.0.2"])
def test_from_gives_the_same_text_and_only_once(work: Workspace, start: str) -> None:
    text, _ = in_both_forms([case for case in CASES if case.start == start and case.to == NEWEST])
    main = work.write("main.tf", text)
    work.run("upgrade", "-write", code=(0, 2))
    upgraded = main.read_text()

    work.write("main.tf", text.replace(f'version = "{start}"', f'version = "{NEWEST}"'))
    for _ in range(2):
        work.run("upgrade", "-from", start, "-write", code=(0, 2))
        assert main.read_text() == upgraded


def as_converted(value: Any) -> Any:
    """Evens out what a conversion would: scalars become strings, and null attributes go."""
    if isinstance(value, dict):
        return {key: as_converted(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [as_converted(item) for item in value]
    return value if value is None or isinstance(value, str) else json.dumps(value)


@pytest.mark.parametrize("case", cases("upgrade"), ids=lambda case: case.name)
def test_reference_case(work: Workspace, case: Path) -> None:
    def text() -> str:
        return "".join(path.read_text() for path in sorted(work.path.glob("*.tf")))

    expected = json.loads((case / "expected.json").read_text())
    work.load(case)
    comments = re.findall(r"(?:^|\s)((?:#|//) .*)", text())
    report = work.json("upgrade", "-to", expected["to"], "-write", code=(0, 2))["calls"]
    inputs = work.json("inputs", code=(0, 1))
    for address, want in expected["calls"].items():
        given = inputs[address]["given"]
        assert set(want["manual"]) <= {item["topic"] for item in report[address]["manual"]}
        assert {name: as_converted(given[name]) for name in want["present"]} == {
            name: as_converted(value) for name, value in want["present"].items()
        }
        assert not set(want["absent"]) & {*given, *inputs[address]["unknown"]}
    assert [comment for comment in comments if comment not in text()] == []
