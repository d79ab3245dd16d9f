"""A `cloud` fixture for modules with many cases: one emulator, put back as it began for each."""

from collections.abc import Iterator
from typing import Any

import pytest

from support.emulator import Emulator
from support.paths import EMULATOR, WORLD
from support.workspace import Workspace


@pytest.fixture(scope="module")
def shared_emulator() -> Iterator[tuple[Emulator, Any]]:
    with Emulator(EMULATOR, world=WORLD) as emulator:
        yield emulator, emulator.snapshot()


@pytest.fixture
def cloud(work: Workspace, shared_emulator: tuple[Emulator, Any]) -> Emulator:
    emulator, start = shared_emulator
    emulator.restore(start)
    emulator.clear_faults()
    emulator.clear_requests()
    work.env |= emulator.env
    return emulator
