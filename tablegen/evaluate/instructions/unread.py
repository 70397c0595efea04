"""Warns of columns and `let`s that nothing reads, such as a misspelt `needs`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from tablegen.diagnostics import Span, Warnings, suggest
from tablegen.evaluate.instructions.blocks import Block, Point, Row
from tablegen.grouping import grouped
from tablegen.source.nodes import MapNode, Node, Scalar, walk


def warn_of_unread_names(points: Iterable[Point]) -> None:
    """Check the blocks of some points, once everything has been made of them."""
    rows = grouped((row.block, row) for row in dict.fromkeys(point.row for point in points))
    # Blocks may share their `let`s through an anchor, and then one reader is enough.
    unread, read_somewhere = dict[Span, tuple[str, Scalar, Block]](), set[Span]()
    for block, its_rows in rows.items():
        mentioned = set(_mentioned(block.declaration))
        read = mentioned.union(*(row.read for row in its_rows))
        names = [("'let'", key) for key in block.declaration.map("let").keys.values()]
        names += (("column", key) for row in its_rows for key in row.columns.keys.values())
        read_somewhere.update(key.where for _, key in names if key.text in read)
        unread |= {key.where: (noun, key, block) for noun, key in names if key.text not in read}
        for row in its_rows:
            _check_cells(row, read.intersection(block.fields) - mentioned - row.read)
    for where, (noun, key, block) in unread.items():
        if where not in read_somewhere:
            message = f"nothing reads the {noun} '{key.text}'"
            block.evaluator.warnings.add(message, where, _hint(key, block))


def warn_of_unread_lets(kinds: Iterable[MapNode], warnings: Warnings) -> None:
    """Check the `let`s of the operand kinds."""
    is_read = defaultdict[Scalar, bool](bool)
    for kind in kinds:
        mentioned = set(_mentioned(kind))
        for key in kind.map("let").keys.values():
            is_read[key] |= key.text in mentioned
    for key in (key for key in is_read if not is_read[key]):
        warnings.add(f"nothing reads the 'let' '{key.text}'", key.where, "use it, or remove it")


def _check_cells(row: Row, foreign: Collection[str]) -> None:
    """Warn of a value for a field that only the layouts of other rows have."""
    for name, cell in row.columns.entries.items():
        is_filler = isinstance(cell, Scalar) and (cell.is_null or cell.text == "0")
        if name in foreign and not is_filler:
            message = f"the layout of this row has no field '{name}'"
            row.block.evaluator.warnings.add(message, cell.where)


def _hint(key: Scalar, block: Block) -> str:
    if key.text in block.shape.keys:
        return f"it does not set the key '{key.text}'; write that beside 'let'"
    if key.text in block.attributes:
        return "an attribute is set under 'attributes', or by a column"
    if key.text in block.fields:
        return "a field is set under 'fixed', or by a column if the row's layout has it"
    near = suggest(key.text, [*block.row_keys, *sorted(block.fields), *block.attributes], listing=0)
    return f"it is no key and no field{near}"


def _mentioned(node: Node) -> Iterator[str]:
    """Yield the words of all expressions and placeholders, whether or not they are ever run."""
    for each in walk(node):
        if isinstance(each, Scalar) and (each.is_expression or "{" in each.text):
            yield from re.findall(r"(?<![\w.])\w+", each.text)
