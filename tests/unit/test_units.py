"""Runs each cmocka program, so that unit and end-to-end tests share one run and one count."""

import subprocess
from pathlib import Path

import pytest

from support.paths import BUILD, GOOGLE, ROOT

HERE = Path(__file__).parent
PROGRAMS = sorted(
    f"unit-{source.parent.name}-{source.stem}"
    for source in HERE.glob("*/*.c")
    if source.parent.name != "support"
)


@pytest.mark.parametrize("program", PROGRAMS)
def test_unit(program, work):
    env = work.env | {"GKEFORM_GOOGLE_FILES": str(GOOGLE), "TMPDIR": str(work.path)}
    done = subprocess.run(
        [BUILD / program], cwd=ROOT, env=env, capture_output=True, errors="replace", timeout=300
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-6000:]
    assert "[  PASSED  ]" in done.stderr
