"""Where the programs under test and their cases are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GKEFORM_BUILD", ROOT / "build-test")).resolve()
GKEFORM = BUILD / "gkeform"
EMULATOR = BUILD / "gkeform-emulator"
CASES = ROOT / "tests/cases"
WORLD = CASES / "world.json"

# Google's recorded traffic and discovery documents, in `traffic/` and `discovery/`. They are not
# ours to ship, so the checks that need them skip when the folder is absent.
GOOGLE = Path(os.environ.get("GKEFORM_GOOGLE_FILES", ROOT.parent / "shared/google"))


def cases(suite: str) -> list[Path]:
    """The folders of one suite, such as "create"."""
    found = sorted(case for case in (CASES / suite).iterdir() if case.is_dir())
    assert found, f"no cases in {suite}"
    return found
