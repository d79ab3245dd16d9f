"""Fixtures for every test that runs the programs."""

import socket
from collections.abc import Iterator
from pathlib import Path

import pytest

from support.emulator import Emulator
from support.paths import EMULATOR, WORLD
from support.workspace import Workspace, guarded_environment


@pytest.fixture(scope="session")
def closed_port() -> Iterator[str]:
    """A loopback address that is held, and refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def work(tmp_path: Path, closed_port: str) -> Workspace:
    """An empty directory, with no credentials and no way out."""
    home = tmp_path / "home"
    home.mkdir()
    return Workspace(tmp_path / "work", guarded_environment(closed_port, home))


@pytest.fixture
def cloud(work: Workspace) -> Iterator[Emulator]:
    """An emulator that holds tests/cases/world.json, with `work` pointed at it."""
    with Emulator(EMULATOR, world=WORLD) as emulator:
        work.env |= emulator.env
        yield emulator
