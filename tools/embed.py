#!/usr/bin/env python3
"""Writes the C table of src/base/data.h.

Usage: embed.py OUTPUT DATA_FOLDER FILE...
"""

import os
import sys
from pathlib import Path


def literal(line: bytes) -> str:
    """One C string literal. A question mark is escaped so that it cannot start a trigraph."""
    plain = (chr(b) if 32 <= b < 127 and b not in b'"\\?' else f"\\{b:03o}" for b in line)
    return f'"{"".join(plain)}"'


def main() -> None:
    output, folder, *files = sys.argv[1:]
    rows = []
    for name in sorted(os.path.relpath(file, folder) for file in files):
        content = Path(folder, name).read_bytes()
        lines = "\n".join(map(literal, content.splitlines(keepends=True) or [b""]))
        rows.append(f'{{"{name}", {{\n{lines}, {len(content)}}}}},\n')
    table = f"const DataFile data_files[] = {{\n{''.join(rows)}{{0}},\n}};\n"
    Path(output).write_text(f'#include "base/data.h"\n\n{table}', encoding="ascii")


if __name__ == "__main__":
    main()
