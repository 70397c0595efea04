"""Values and tables as text for a terminal."""

import json
import sys
from collections.abc import Mapping, Sequence

from tablegen.model import Value

# One long cell should not push every other row's next column off the screen.
_WIDEST_PADDING = 60


def spell(value: Value) -> str:
    """Return a value on one line, much as definitions write it."""
    if isinstance(value, str):
        return value if value and value.isprintable() else json.dumps(value)
    if isinstance(value, tuple):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{spell(k)}: {spell(item)}" for k, item in value.items()) + "}"
    return "null" if value is None else str(value).lower()


def print_columns(lines: Sequence[Sequence[str]], indent: str = "") -> None:
    """Print cells in aligned columns."""
    widths = [min(max(map(len, cells)), _WIDEST_PADDING) for cells in zip(*lines, strict=True)]
    sys.stdout.writelines(
        f"{indent}{'  '.join(map(str.ljust, line, widths)).rstrip()}\n" for line in lines
    )
