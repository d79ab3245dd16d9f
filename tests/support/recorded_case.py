"""What stands beside a recording in tests/cases/create and tests/cases/change.

findings.txt lists what gkeform says of the files, and departures.txt where it does not do what
Terraform did. Each has an item a line, and reasons behind "#". A case with no such file has none.
"""

from pathlib import Path

from support.online import events
from support.workspace import Workspace


def listed(path: Path) -> list[str]:
    lines = path.read_text().splitlines() if path.exists() else []
    return sorted(line for line in lines if line and not line.startswith("#"))


def findings(diagnostics: list[dict]) -> list[str]:
    return sorted(
        " ".join([found["severity"], found["rule"], *found.get("inputs", [])[:1]])
        for found in diagnostics
    )


def switched_off(folder: Path) -> list[str]:
    """The flags that let an apply past the errors in the folder's list, and no others."""
    errors = [line for line in listed(folder / "findings.txt") if line.startswith("error")]
    return [f"-ignore={line.split()[1]}" for line in errors]


def apply_checked(work: Workspace, folder: Path, *flags: str) -> str:
    """Applies the folder's files, which must give just its findings. Returns the events."""
    work.load(folder)
    ignored = switched_off(folder)
    said = []
    if ignored:
        refused = work.apply("-json", *flags, code=1).stdout
        said = [event["diagnostic"] for event in events(refused, "diagnostic")]
    stream = work.apply("-json", *flags, *ignored).stdout
    said = said or [event["diagnostic"] for event in events(stream, "diagnostic")]
    assert findings(said) == listed(folder / "findings.txt"), [item["detail"] for item in said]
    return stream
