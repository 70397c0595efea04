"""Numbers, text and comments, spelled so that C and C++ read them alike."""

import re
from collections.abc import Iterable, Sequence

from tablegen.text import printable

# C99 promises no longer literal, and -pedantic holds us to it.
LONGEST_LITERAL = 4095

_INT = range(-(1 << 31), 1 << 31)
_PER_LINE = 16
_ESCAPES = {b'"': b'\\"', b"\\": b"\\\\", b"\n": b"\\n", b"\t": b"\\t", b"?": b"\\?"}
_PLAIN = bytes(range(ord(" "), ord("~") + 1)).translate(None, b'"\\')
# A `?` after a `?` could start a trigraph.
_NEEDS_ESCAPE = re.compile(rb'["\\]|[^ -~]|(?<=\?)\?')


def fits_int(number: int) -> bool:
    """Whether `number` can be an enumerator."""
    return number in _INT


def width_for(lowest: int, highest: int) -> int:
    """Return the bits of the smallest standard integer that holds both; over 64 if none does."""
    bits = max(highest, ~lowest, 0).bit_length() + (lowest < 0)
    return next((width for width in (8, 16, 32, 64) if bits <= width), bits)


def integer_type(lowest: int, highest: int) -> str:
    """Return the smallest standard integer type that holds both."""
    return f"{'' if lowest < 0 else 'u'}int{width_for(lowest, highest)}_t"


def widest_type(lowest: int) -> str:
    """Return the type that takes any number of the same signedness as `lowest`."""
    return "int64_t" if lowest < 0 else "uint64_t"


def integer(number: int) -> str:
    """Spell a number as LLVM does. A negative one is decimal: C reads `-0x80000000` as unsigned."""
    if number >= 0:
        return f"0x{number:X}"
    return "INT64_MIN" if number == -(1 << 63) else str(number)


def unsigned(number: int) -> str:
    """Spell `number` modulo 2^64, for arithmetic on `uint64_t`."""
    return str(number) if 0 <= number < 1 << 31 else f"UINT64_C(0x{number % (1 << 64):X})"


def is_plain(text: bytes) -> bool:
    """Whether `text` stands between quotes as it is."""
    return not text.translate(None, _PLAIN) and b"??" not in text


def string(text: bytes) -> str:
    """Spell a literal in ASCII. An octal escape, unlike a hexadecimal one, ends by itself."""
    escaped = _NEEDS_ESCAPE.sub(lambda at: _ESCAPES.get(at[0], b"\\%03o" % ord(at[0])), text)
    return f'"{escaped.decode()}"'


def characters(text: bytes) -> str:
    """Spell the lines that initialise a `char` array, for text too long for a literal."""
    return wrapped([f"'\\{byte:o}'" for byte in text + b"\0"], "  ")


def wrapped(items: Sequence[str] | Sequence[int], indent: str, per_line: int = _PER_LINE) -> str:
    """Spell the lines of an initialiser."""
    whole, rest = divmod(len(items), per_line)
    lines = [indent + " ".join(["%s,"] * per_line)] * whole
    lines += [indent + " ".join(["%s,"] * rest)] if rest else []
    return "\n".join(lines) % tuple(items)


def braced(items: Iterable[str]) -> str:
    """Spell an initialiser on one line."""
    return f"{{ {', '.join(items)} }}"


def comment(text: str, indent: str = "") -> str:
    """Spell `text` as whole lines of comment; nothing if it is empty."""
    lines = []
    for line in text.strip().splitlines():
        shown = printable(line.rstrip())
        # A backslash at the end, or its trigraph, would make the next line part of the comment.
        end = " //" if shown.endswith(("\\", "??/")) else ""
        lines.append(f"{indent}// {shown}{end}".rstrip() + "\n")
    return "".join(lines)
