"""Several recorded cases as calls of one directory, so that each run of gkeform serves them all.

Each case has its own copies of the world's projects, and sees them under their recorded names.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from support.emulator import Emulator
from support.paths import WORLD
from support.workspace import Workspace

RECORDED = json.loads(WORLD.read_text())


def swap(value: Any, names: dict[str, str]) -> Any:
    pattern = "|".join(map(re.escape, names))
    return json.loads(re.sub(pattern, lambda found: names[found[0]], json.dumps(value)))


class Member:
    """One case of a batch, which sees only its own part of the emulator."""

    def __init__(self, case: Path, number: int, cloud: Emulator) -> None:
        self.case, self.cloud, self.env = case, cloud, cloud.env
        self.recording = (case / "expected.json").read_text()
        self.expected = json.loads(self.recording)
        self.label = f"case{number:02}"
        # As long as the recorded names, since a module may cut what it builds from them.
        self.names = {
            name: f"{name[:-3]}7{number:02}"
            for pair in RECORDED["projects"].items()
            for name in pair
        } | {"module.gke.": f"module.{self.label}."}
        self.back = {new: old for old, new in self.names.items()}

    def owns(self, text: str) -> bool:
        return any(name in text for name in self.back)

    def load(self, work: Workspace, folder: str = "") -> None:
        text = swap((self.case / folder / "main.tf").read_text(), self.names)
        work.write(f"{self.label}.tf", text.replace('module "gke"', f'module "{self.label}"'))

    def pick(self, items: list, where: Callable[[Any], str]) -> list:
        return swap([item for item in items if self.owns(where(item))], self.back)

    def objects(self, everything: dict[str, Any]) -> dict[str, Any]:
        return dict(self.pick(list(everything.items()), lambda item: item[0]))

    def requests(self, everything: list[dict]) -> list[dict]:
        return self.pick(everything, lambda request: request["path"])

    def call(self, method: str, path: str, body: Any = None) -> Any:
        return swap(self.cloud.call(method, *swap([path, body], self.names)), self.back)

    def write(self, method: str, path: str, body: Any = None) -> None:
        self.cloud.write(method, *swap([path, body], self.names))

    def __enter__(self) -> None:
        """A check that fails inside `with member:` names the case."""

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error:
            error.add_note(f"in the case {self.case.name}")


def batches(cases: list[Path], size: int = 20) -> list[list[Path]]:
    return [cases[start : start + size] for start in range(0, len(cases), size)]


def batch_name(cases: list[Path]) -> str:
    return cases[0].name if len(cases) == 1 else f"{cases[0].name}..{cases[-1].name}"


def gather(cases: list[Path], cloud: Emulator) -> list[Member]:
    """Gives each case its projects, with the existing cluster if it makes none."""
    members = [Member(case, number, cloud) for number, case in enumerate(cases)]
    projects = dict(RECORDED["projects"])
    for member in members:
        keys = ["subnetworks", "service_accounts"]
        keys += [] if member.expected.get("cluster", True) else ["clusters"]
        projects |= swap(RECORDED["projects"], member.names)
        cloud.world(projects=projects, **swap({key: RECORDED[key] for key in keys}, member.names))
    cloud.clear_requests()
    return members
