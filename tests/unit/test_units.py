"""Runs each cmocka test by name, so that unit and end-to-end tests share one run and one count."""

import re
import subprocess
from pathlib import Path

import pytest

from support.paths import BUILD, GOOGLE, ROOT

TESTS = [
    (f"{source.parent.name}-{source.stem}", name)
    for source in sorted(Path(__file__).parent.glob("*/*.c"))
    for name in re.findall(r"\b(?:UNIT|cmocka_unit_test\w*)\((\w+)", source.read_text())
]


@pytest.mark.parametrize(("program", "name"), TESTS)
def test_unit(program, name, work):
    env = work.env | {
        "GKEFORM_UNIT": name,
        "GKEFORM_GOOGLE_FILES": str(GOOGLE),
        "TMPDIR": str(work.path),
    }
    done = subprocess.run(
        [BUILD / f"unit-{program}"],
        cwd=ROOT,
        env=env,
        capture_output=True,
        errors="replace",
        timeout=300,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-6000:]
    if f"[  SKIPPED ] {name}" in done.stdout:
        pytest.skip("what it reads is not here")
    assert f"[       OK ] {name}" in done.stdout
