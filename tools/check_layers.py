#!/usr/bin/env python3
"""Checks that includes run one way: down the layers of docs/architecture.md, and in no circle."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# What each layer may include, beside itself and whatever those may include.
USES = {
    "base": [],
    "lang": ["base"],
    "config": ["lang"],
    "catalog": ["lang"],
    "resource": ["lang"],
    "render": ["config", "catalog", "resource"],
    "check": ["render"],
    "plan": ["resource"],
    "upgrade": ["render"],
    "adopt": ["render", "plan"],
    "cloud": ["base"],
    "engine": ["plan", "cloud"],
    "project": ["check", "upgrade"],
    "online": ["project", "engine"],
    "report": ["online", "adopt"],
    "cli": ["report"],
    "emulator": ["base"],
}

# These layers read through base/fs.h alone, so that they work on files that are not on the disk.
OFF_DISK = {
    "lang",
    "config",
    "catalog",
    "resource",
    "render",
    "check",
    "plan",
    "upgrade",
    "adopt",
    "project",
}
DISK_CALL = re.compile(
    r"\b(file_(?:read\w*|exists|is_folder|real_path|replace|create)|f?open(?:dir)?|l?stat|access|realpath)\("
)


def reach(layer: str) -> set[str]:
    return {layer}.union(*map(reach, USES[layer]))


def includes() -> dict[str, list[str]]:
    """Each file of the two programs, named as it would be included, and what it includes."""
    files = {path.relative_to(ROOT / "src"): path for path in ROOT.glob("src/**/*.[ch]")}
    files |= {path.relative_to(ROOT): path for path in ROOT.glob("emulator/**/*.[ch]")}
    pattern = re.compile(r'^#include "(.+)"', re.MULTILINE)
    return {str(name): pattern.findall(path.read_text()) for name, path in files.items()}


def main() -> int:
    graph = includes()
    faults = [
        f"{name} may not include {header}"
        for name, headers in sorted(graph.items())
        for header in headers
        if header.split("/")[0] not in reach(name.split("/")[0])
    ]
    faults += [
        f"{path.relative_to(ROOT / 'src')} may not call {call}: use base/fs.h"
        for layer in sorted(OFF_DISK)
        for path in sorted(ROOT.glob(f"src/{layer}/**/*.c"))
        for call in DISK_CALL.findall(path.read_text())
    ]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as circle:
        faults.append(f"includes run in a circle: {' <- '.join(circle.args[1])}")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
