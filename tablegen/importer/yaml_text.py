"""Spells values as YAML, in columns."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from tablegen.text import printable

WIDTH = 100
_WIDEST_PADDED = 60
_PLAIN = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)
# Words that YAML readers, or our expressions, take for something else.
_WORDS = {"null", "true", "false", "yes", "no", "on", "off"}
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def scalar(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _WORDS:
        return text
    escaped = (_ESCAPES.get(char) or printable(char) for char in text)
    return f'"{"".join(escaped)}"'


def plain_text(text: str) -> str:
    """Spell a value that is never to be read as an expression."""
    return scalar(f"={text}" if text.startswith("=") else text)


def wrapped(start: str, items: Sequence[str]) -> list[str]:
    return textwrap.wrap(
        f"[{', '.join(items)}]",
        WIDTH - 2,
        initial_indent=start,
        subsequent_indent=" " * (len(start) + 1),
        break_long_words=False,
        break_on_hyphens=False,
    )


def aligned(columns: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [
        max((len(cell) for cell in column if len(cell) <= _WIDEST_PADDED), default=0)
        for column in columns
    ]
    rows = zip(*columns, strict=True)
    return (" ".join(map(str.ljust, row, widths)).rstrip(" ") for row in rows)


def flow(items: Sequence[str]) -> str:
    """Return YAML for one item, or a list of several."""
    return items[0] if len(items) == 1 else f"[{', '.join(items)}]"


def flow_map(values: Mapping[str, object]) -> str:
    return f"{{{', '.join(f'{key}: {value}' for key, value in values.items())}}}"
