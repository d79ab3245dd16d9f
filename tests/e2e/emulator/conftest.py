"""One emulator serves a whole file of tests, put back to its start before each."""

from collections.abc import Iterator

import pytest

from support.emulator import Emulator
from support.paths import EMULATOR, WORLD


@pytest.fixture(scope="module")
def running() -> Iterator[tuple[Emulator, dict]]:
    with Emulator(EMULATOR, world=WORLD) as emulator:
        emulator.world(operation_ms=0)
        yield emulator, emulator.snapshot()


@pytest.fixture
def api(running: tuple[Emulator, dict]) -> Emulator:
    """tests/cases/world.json, with operations that end at the next request."""
    emulator, start = running
    emulator.clear_faults()
    emulator.release(drop=True)
    emulator.restore(start)
    emulator.clear_requests()
    return emulator
