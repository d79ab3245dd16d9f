"""Random inputs render the same through the catalog and through upstream's source.

It needs GKEFORM_UPSTREAM, a checkout of 44.2.0. cases/source_differences.tsv lists what may differ.
"""

import json
import os
import random
import re
from pathlib import Path

import pytest

from support.paths import CASES, ROOT
from support.random_calls import declared, family, random_inputs, recorded_inputs
from support.recordings import leaves
from support.workspace import SOURCE

UPSTREAM = os.environ.get("GKEFORM_UPSTREAM")
SEEDS = int(os.environ.get("GKEFORM_SEEDS", "30"))

pytestmark = pytest.mark.skipif(not UPSTREAM, reason="GKEFORM_UPSTREAM is not set")


def rows(path, separator=None):
    return [line.split(separator) for line in path.read_text().splitlines() if line[0] != "#"]


VARIANTS = [
    row[0]
    for row in rows(ROOT / "data/releases/modules.txt")
    if row[2] in ("classic", "gke-cluster", "gke-pool")
]
DIFFERENCES = rows(CASES / "source_differences.tsv", "\t")


def is_listed(side, line):
    return any(side == row[0] and re.search(row[1] + "$", line) for row in DIFFERENCES)


def render(work, source, inputs):
    """Each cluster and pool by address, as its body and its unknown fields. None after an error."""
    work.write("main.tf.json", json.dumps({"module": {"gke": source | inputs}}))
    done = work.run("render", code=(0, 1))
    if done.returncode:
        return None
    # The digits after a name_prefix are drawn anew in each run.
    text = re.sub(r"\b[0-9a-f]{26}\b|\b[0-9a-f]{9}\b", "DRAWN", done.stdout)
    found = {}
    for resource in json.loads(text)["resources"]:
        address, body, unknown = resource["address"], resource["body"], resource["unknown"]
        if not resource["type"].startswith("google_container_"):
            continue
        # The catalog keeps a classic cluster's own pool inside its body, even one that is removed.
        removed = inputs.get("remove_default_node_pool") or "safer-" in source["source"]
        for pool in body.pop("nodePools", []):
            if removed and pool["name"] == "default-pool":
                continue
            own = {"id": f"{resource['id']}/nodePools/{pool['name']}"}
            found[f'{address}.node_pool["{pool["name"]}"]'] = (pool | own, [])
        # It lists no default pool for gke-standard-cluster, whose nodeConfig is compared instead.
        if not address.endswith('.main.node_pool["default-pool"]'):
            found[address] = (body | {"id": resource["id"]}, unknown)
    return found


def differences(catalog, source):
    found = [f"only one has {address}" for address in catalog.keys() ^ source.keys()]
    for address in catalog.keys() & source.keys():
        (ours, our_unknown), (theirs, unknown) = catalog[address], source[address]
        lines = {"catalog": set(leaves(ours, "", set())), "source": set(leaves(theirs, "", set()))}
        lines["unknown"] = set(unknown) ^ set(our_unknown)
        shared = lines["catalog"] & lines["source"]
        waiting = tuple(f".{field}{after}" for field in unknown for after in " .")
        found += [
            f"{address}, {side}: {line}"
            for side in lines
            for line in lines[side] - shared
            if not line.startswith(waiting) and not is_listed(side, line)
        ]
    return sorted(found)


def without_departures(inputs):
    """Avoids what docs/differences.md lists of the gke-* modules. A row would excuse too much."""
    if "cluster" in inputs and inputs.get("node_count", 1) is not None:
        inputs.pop("initial_node_count", None)
    policy = inputs.get("network_policy")
    if isinstance(policy, dict) and not policy.get("enabled"):
        policy.pop("provider", None)
    return inputs


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_catalog_and_the_source_agree(work, variant):
    folder = "" if variant == "root" else f"modules/{variant}"
    (work / "upstream").symlink_to(Path(UPSTREAM).resolve())
    variables = declared(work / "upstream" / folder)
    recorded = recorded_inputs(work, VARIANTS)[family(variant)]
    released = {"source": f"{SOURCE}//{folder}" if folder else SOURCE, "version": "44.2.0"}

    # Random inputs are often refused, so it draws until enough have passed on both sides.
    compared = 0
    for seed in range(SEEDS * 20):
        draw = random.Random(f"{variant} {seed}")
        inputs = without_departures(random_inputs(draw, variables, recorded))
        catalog = render(work, released, inputs)
        source = catalog and render(work, {"source": f"./upstream/{folder}"}, inputs)
        if not source:
            continue
        assert differences(catalog, source) == [], f"seed {seed}: {json.dumps(inputs)}"
        compared += 1
        if compared == SEEDS:
            return
    pytest.fail(f"only {compared} calls were rendered both ways")
