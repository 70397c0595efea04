"""Says how much of a file of code a change bears on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tablegen.compare.findings import FUNCTIONS, CodeScope, NamedRow
from tablegen.text import count, printable

# The mangled name of a template's instance can fill a screen.
_LONGEST_NAME = 40


def how_often(rows: Iterable[NamedRow], *, full: bool) -> str:
    """Say how often and where some code has some rows, or nothing if no code was given."""
    functions = Counter[str]()
    for counts in (row.get(FUNCTIONS) for row in rows):
        if isinstance(counts, Mapping):
            functions.update({str(name): n for name, n in counts.items() if isinstance(n, int)})
    return _where(functions, full=full) if functions else ""


def _where(functions: Counter[str], *, full: bool) -> str:
    times, ranked = count(functions.total(), "time"), functions.most_common()
    if full and len(ranked) > 1:
        return printable(f"{times}, in {', '.join(f'{name} {n:,}' for name, n in ranked)}")
    name = ranked[0][0]
    if not full and len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME - 1]}…"
    rest = f" and {count(len(ranked) - 1, 'other function')}" if ranked[1:] else ""
    return printable(f"{times}, in {name}{rest}")


def remarks_on(code: CodeScope) -> Iterator[str]:
    """Yield sentences on the code as a whole."""
    held = f"{count(code.instructions, 'instruction')} in {count(code.functions, 'function')}"
    some = f"{code.to_edit:,} in {count(len(code.to_edit_in), 'function')}"
    yield f"It has {held}. Of those, {some if code.to_edit else 'none'} must be edited to assemble."
    if code.unknown_bytes:
        yield f"Not compared: {count(code.unknown_bytes, 'byte')} of it did not decode."
    yield from (f"Note: {warning}." for warning in code.warnings)
