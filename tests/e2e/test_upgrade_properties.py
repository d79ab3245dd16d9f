"""What holds of any upgrade, on seeded random calls. GKEFORM_SEEDS runs more of them."""

import os
import subprocess
from random import Random
from typing import Any

import pytest

from support.old_calls import old_calls
from support.workspace import Workspace

# These keep what some releases did and earlier ones did not, so a stop among those releases counts.
DEPEND_ON_THE_START = {"21.e", "25.b", "26.h"}


def upgrade(work: Workspace, *args: str) -> dict[str, Any]:
    return work.json("upgrade", "-write", *args, code=(0, 2))


def effective(work: Workspace) -> dict[tuple[str, str], Any]:
    """The inputs that are rendered, by call and name."""
    calls = work.json("inputs").items()
    return {(call, name): value for call, one in calls for name, value in one["effective"].items()}


def rules(call: dict[str, Any]) -> set[str]:
    return {change.get("rule") for change in call["changes"]}


@pytest.mark.parametrize("seed", range(int(os.environ.get("GKEFORM_SEEDS", "2"))))
def test_any_route_renders_the_same(work: Workspace, seed: int) -> None:
    text, comments = old_calls(seed, 20)
    text = text.replace("\n", "\r\n") if seed % 2 else text
    main = work.write("main.tf", text)
    before = effective(work)

    direct = upgrade(work)
    rewritten = main.read_bytes()
    assert effective(work) == before
    assert [comment for comment in comments if comment.encode() not in rewritten] == []
    assert rewritten.count(b"\r\n") == (rewritten.count(b"\n") if seed % 2 else 0)

    work.write("main.tf", text)
    patch = direct["diff"].encode()
    subprocess.run(["git", "apply", "-"], input=patch, cwd=work.path, env=work.env, check=True)
    assert main.read_bytes() == rewritten

    work.write("main.tf", text)
    upgrade(work, f"-to={Random(seed).choice([10, 16, 19, 24, 26, 30, 34, 41])}")
    second_leg = upgrade(work)["calls"]
    after = effective(work)
    compared = [
        address
        for address, call in second_leg.items()
        if not (rules(call) - rules(direct["calls"][address])) & DEPEND_ON_THE_START
    ]
    assert len(compared) >= 15
    assert [key for key in before if key[0] in compared and after[key] != before[key]] == []
