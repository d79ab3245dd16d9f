"""What was applied before leaves no trace: A then B gives the same settings as B alone.

GKEFORM_PAIRS says how many seeded pairs to try.
"""

import os
import random

import pytest

from support.settings import configuration, differences, settings
from support.shared_cloud import cloud, shared_emulator
from support.workspace import call

__all__ = ["cloud", "shared_emulator"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("GKEFORM_PAIRS", "4"))))
def test_a_then_b_equals_b_alone(work, cloud, seed: int):
    chance = random.Random(seed)
    first = configuration(chance)
    second = configuration(chance, first)
    empty = cloud.snapshot()

    def apply(inputs: dict) -> None:
        work.write("main.tf", call("beta-private-cluster", **inputs))
        work.apply("-ignore=all", "-allow-destroy=all")

    apply(second)
    alone = settings(cloud)
    cloud.restore(empty)
    (work / "gkeform.record.json").unlink()
    apply(first)
    apply(second)
    assert differences(alone, settings(cloud)) == []
    work.assert_converged("-ignore=all")
