"""Runs each fuzz target on its seeds, and on every input that once made it fail."""

import subprocess

import pytest

from support.paths import BUILD, CASES, ROOT

FUZZ = ROOT / "tests/fuzz"


@pytest.mark.parametrize("target", sorted(source.stem for source in FUZZ.glob("*.c")))
def test_replay(target, work):
    inputs = [CASES / "create/private-two-pools/main.tf", *sorted(FUZZ.glob(f"*/{target}/*"))]
    env = work.env | {"TMPDIR": str(work.path)}
    done = subprocess.run(
        [BUILD / f"fuzz-{target}", *inputs],
        cwd=ROOT,
        env=env,
        capture_output=True,
        errors="replace",
    )
    assert done.returncode == 0, done.stdout[-200:] + done.stderr[-6000:]
    assert done.stdout.count("\n") >= len(inputs)
