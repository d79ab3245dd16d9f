"""Random inputs for a variant, bred from those of the recorded cases."""

import random
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from support.paths import cases
from support.workspace import Workspace

# These name things that must fit together, so a call keeps those of the case it starts from.
PLACE = {"project_id", "name", "name_prefix", "cluster", "location", "region", "regional", "zones"}


def family(variant: str) -> str:
    """Variants of one family give an input the same type."""
    return variant if variant.startswith("gke-") else "classic"


def recorded_inputs(work: Workspace, variants: list[str]) -> dict[str, list[dict[str, Any]]]:
    """The inputs of each recorded call of these variants, by family."""
    found = defaultdict(list)
    for case in cases("create"):
        for call in work.json(f"-chdir={case}", "inputs").values():
            if call["variant"] in variants:
                found[family(call["variant"])].append(call["given"])
    return found


def declared(module: Path) -> dict[str, str]:
    """The text of each of the module's variables, by name."""
    text = (module / "variables.tf").read_text()
    return dict(re.findall(r'^variable "(\w+)" \{\n(.*?)^\}', text, re.M | re.S))


def varied(draw: random.Random, value: Any) -> Any:
    """The value with some switches flipped, numbers changed and attributes left out."""
    if isinstance(value, bool):
        return value != (draw.random() < 0.3)
    if isinstance(value, int):
        return draw.choice([value] * 6 + [0, value + 1])
    if isinstance(value, list):
        return [varied(draw, item) for item in value]
    if isinstance(value, dict):
        kept = [key for key in value if key == "name" or draw.random() > 0.03]
        return {key: varied(draw, value[key]) for key in kept}
    return value


def random_inputs(
    draw: random.Random, variables: dict[str, str], recorded: list[dict[str, Any]]
) -> dict[str, Any]:
    inputs = dict(draw.choice(recorded))
    for other in draw.choices(recorded, k=3):
        inputs |= {k: v for k, v in other.items() if k not in PLACE and draw.random() < 0.3}
    for name, text in variables.items():
        if re.search(r"^  type += bool$", text, re.M) and draw.random() < 0.1:
            inputs.setdefault(name, name == "regional" or draw.random() < 0.5)
    inputs = {k: v if k in PLACE else varied(draw, v) for k, v in inputs.items() if k in variables}

    pools = [pool for call in recorded for pool in call.get("node_pools") or []]
    for pool in inputs.get("node_pools") or []:
        pool |= {k: v for k, v in draw.choice(pools).items() if k != "name" and draw.random() < 0.3}
    return inputs
