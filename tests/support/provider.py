"""The manual's table of the google provider's settings."""

import re

from support.paths import ROOT


def documented_settings() -> dict[str, str]:
    """The use of each argument and environment variable, such as "Followed"."""
    page = (ROOT / "docs/credentials.md").read_text()
    section = page.split("## The provider's settings")[1].split("\n## ")[0]
    rows = [line.split("|") for line in section.splitlines() if line.startswith("| ")]
    return {
        name: row[3].strip() for row in rows for name in re.findall(r"`(\w+[^_])`", row[1] + row[2])
    }
