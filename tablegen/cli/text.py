"""Tables as text for a terminal."""

import sys
from collections.abc import Sequence

# One long cell should not push every other row's next column off the screen.
_WIDEST_PADDING = 60


def shortened(cell: str) -> str:
    """Return the start of a cell that would not stay in its column."""
    return cell if len(cell) <= _WIDEST_PADDING else f"{cell[: _WIDEST_PADDING - 3]}..."


def print_columns(lines: Sequence[Sequence[str]], indent: str = "") -> None:
    """Print cells in aligned columns."""
    widths = [min(max(map(len, cells)), _WIDEST_PADDING) for cells in zip(*lines, strict=True)]
    sys.stdout.writelines(
        f"{indent}{'  '.join(map(str.ljust, line, widths)).rstrip()}\n" for line in lines
    )
