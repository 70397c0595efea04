"""Says how much of a file of code a change bears on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tablegen.compare.findings import FUNCTIONS, CodeScope, NamedRow
from tablegen.report.rows import CHANGED, Block, Sentence
from tablegen.text import count, printable

# A summary names functions only if they fit this. One mangled name can fill a screen.
_ROOM = 60


def how_often(rows: Iterable[NamedRow], *, full: bool) -> str:
    """Say how often and where some code has some rows, or nothing if no code was given."""
    functions = Counter[str]()
    for counts in (row.get(FUNCTIONS) for row in rows):
        if isinstance(counts, Mapping):
            functions.update({str(name): n for name, n in counts.items() if isinstance(n, int)})
    if not functions:
        return ""
    counted = ", ".join(f"{name} ({n:,})" for name, n in functions.most_common())
    where = counted if len(functions) > 1 else min(functions)
    if len(where) > _ROOM and not full:
        where = count(len(functions), "function")
    return printable(f"{count(functions.total(), 'time')} in {where}")


def remarks_on(code: CodeScope) -> Iterator[str]:
    """Yield sentences on the code as a whole."""
    held = f"{count(code.instructions, 'instruction')} in {count(code.functions, 'function')}"
    edits = f"{sum(code.to_edit.values()):,} in {count(len(code.to_edit), 'function')}"
    yield f"It has {held}, of which {edits if code.to_edit else 'none'} must be edited."
    if code.unknown_bytes:
        yield f"Not compared: {count(code.unknown_bytes, 'byte')} that did not decode."
    yield from (f"Note: {warning}." for warning in code.warnings)


def functions_to_edit(code: CodeScope) -> Block:
    """Return a line for each function with an instruction that no longer assembles."""
    edits = code.to_edit.items()
    return [Sentence(CHANGED, count(n, "instruction"), printable(name)) for name, n in edits]
