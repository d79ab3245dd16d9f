"""Whole directories, against what Terraform 1.15.5 planned for each."""

import json
from decimal import Decimal

import pytest

from support.paths import cases


def exact(text):
    """JSON with every digit kept, and with true unequal to 1."""
    return json.loads(text, parse_int=lambda n: [Decimal(n)], parse_float=lambda n: [Decimal(n)])


@pytest.mark.parametrize("case", cases("language/directories"), ids=lambda case: case.name)
def test_directory(work, case):
    text = (case / "expected.json").read_text()
    want = json.loads(text)
    work.load(case)
    work.env |= want["env"]
    done = work.run("eval", "-json", "-show-sensitive", *want["args"], code=int("error" in want))
    got = json.loads(done.stdout)

    if "error" not in want:
        assert exact(done.stdout)["outputs"] == exact(text)["outputs"]
        assert got["unknown"] == sorted(want.get("unknown", []))
        assert got["sensitive"] == sorted(want.get("sensitive", []))
        return
    errors = [diagnostic for diagnostic in got["diagnostics"] if diagnostic["severity"] == "error"]
    ranges = [error["range"] for error in errors if error.get("range")]
    assert errors
    if want["file"]:
        assert (want["file"], want["line"]) in [(r["filename"], r["start"]["line"]) for r in ranges]
