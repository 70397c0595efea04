"""Checks that bytes are one row of a table only, unless one is a special case of the others."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations_with_replacement
from operator import and_
from typing import Any

from tablegen.diagnostics import MOST_SHOWN, Mistakes, TablegenError, error
from tablegen.evaluate.revisions import revision_name
from tablegen.expressions.values import Record
from tablegen.model import Pattern
from tablegen.model.layouts import agree
from tablegen.source.nodes import MapNode

# One expansion can make every row clash with every other, and gets one message for them all.
_MOST_CLASHES = 10_000
_ADVICE = (
    "if that is meant, make one an alias, or give the encoding a 'special_case_of':"
    " a field in which the narrower names the other"
)


def blame(record: Record, message: str, *notes: str) -> TablegenError:
    """Return the error for a mistake in one record."""
    return error(message, record.where, *record.notes(), *notes)


def ranked(
    table: MapNode, records: Sequence[Record], patterns: Sequence[Pattern]
) -> Sequence[Pattern]:
    """Return the patterns with their ranks, or raise each overlap that is not declared."""
    field = table.map("encoding").text("special_case_of")
    revised = revision_name(table) is not None
    by_revision: dict[str, list[int]] = defaultdict(list)
    for row, pattern in enumerate(patterns):
        if not pattern.alias:
            for revision in dict.fromkeys(pattern.revisions) if revised else [""]:
                by_revision[revision].append(row)
    generals = _generals(records, patterns, table.text("of"), field) if field else {}
    mistakes, seen, clashes = Mistakes(), set(), 0
    # By row, and then by revision: the special cases that take some of its bytes.
    losses: dict[int, dict[str, list[Pattern]]] = defaultdict(lambda: defaultdict(list))
    for revision, rows in by_revision.items():
        for one, other in _overlaps(rows, patterns, 0):
            if one in generals.get(other, ()):
                one, other = other, one
            if other in generals.get(one, ()):
                losses[other][revision].append(patterns[one])
                continue
            clashes += 1
            if len(mistakes) > MOST_SHOWN or clashes > _MOST_CLASHES:
                mistakes.raise_any()
            first, second = sorted((records[one], records[other]), key=_declared)
            if (first.where, second.where) not in seen:
                seen.add((first.where, second.where))
                example = _example(patterns[one], patterns[other])
                message = f"the bytes {example} match both {second} and {first}"
                message += f" on {revision}" if revised else ""
                mistakes.keep(
                    blame(second, message, f"{first} is defined at {first.where}", _ADVICE)
                )
    for row, lost in losses.items():
        own = patterns[row]
        if all(_covered(own.mask, lost[revision]) for revision in own.revisions or [""]):
            message = f"{records[row]} can never be decoded: its special cases take all its bytes"
            note = "'special_case_of' goes on the narrower instruction"
            mistakes.keep(blame(records[row], message, note))
    mistakes.raise_any()

    # A row has more generals than any of them has, so theirs are ranked first.
    result = list(patterns)
    for row in sorted(generals, key=lambda row: len(generals[row])):
        rank = max((result[general].rank + 1 for general in generals[row]), default=0)
        result[row] = replace(result[row], rank=rank)
    return tuple(result)


def _generals(
    records: Sequence[Record], patterns: Sequence[Pattern], of: str, field: str
) -> Mapping[int, set[int]]:
    """Return, by row, the rows that it is a special case of, however indirectly."""
    row_of = {_identity(record): row for row, record in enumerate(records)}
    mistakes, generals = Mistakes(), {}
    for row, record in enumerate(records):
        pending = _records_in(record[field])
        for named in pending:
            other = row_of.get(_identity(named))
            if other is not None and not agree(patterns[row], patterns[other]):
                message = f"{record} shares no bytes with {named}, so it is no special case of it"
                mistakes.keep(blame(record, message))
        # The chain may lead through records that the table's filter leaves out.
        found = set()
        while pending:
            if _identity(general := pending.pop()) not in found:
                found.add(_identity(general))
                if of in general.source.lineage():
                    pending += _records_in(general[field])
        if _identity(record) in found:
            mistakes.keep(blame(record, f"{record} is a special case of itself"))
        elif found:
            generals[row] = {row_of[each] for each in found if each in row_of}
    mistakes.raise_any()
    return generals


def _identity(record: Record) -> tuple[int, int]:
    return id(record.source), record.position  # Records need no names.


def _records_in(value: Any) -> list[Record]:
    if isinstance(value, Record):
        return [value]
    return [record for item in value or () for record in _records_in(item)]


def _example(one: Pattern, other: Pattern) -> str:
    size = max(one.layout.size, other.layout.size)
    return (one.bits | other.bits).to_bytes(size, "little").hex(" ")


def _declared(record: Record) -> tuple[str, int, int]:
    return record.where.file.path, record.where.line, record.position


def _overlaps(
    rows: Sequence[int], patterns: Sequence[Pattern], known: int
) -> Iterator[tuple[int, int]]:
    """Yield the pairs of rows that agree on every bit that both fix. All agree on `known`."""
    by_mask: dict[int, list[int]] = defaultdict(list)
    for row in rows:
        by_mask[patterns[row].mask].append(row)
    if (common := reduce(and_, by_mask)) != known:
        for alike in _by_bits(rows, patterns, common).values():
            if len(alike) > 1:
                yield from _overlaps(alike, patterns, common)
        return
    for one, other in combinations_with_replacement(by_mask, 2):
        firsts = _by_bits(by_mask[one], patterns, one & other)
        for row in by_mask[other]:
            alike = firsts.get(patterns[row].bits & one & other, [])
            yield from ((first, row) for first in alike if one != other or first < row)


def _by_bits(rows: Sequence[int], patterns: Sequence[Pattern], mask: int) -> dict[int, list[int]]:
    found = defaultdict(list)
    for row in rows:
        found[patterns[row].bits & mask].append(row)
    return found


def _covered(known: int, specials: Sequence[Pattern]) -> bool:
    """Say whether one of `specials` matches, whatever the bits are that are not `known`."""
    free = [special.mask & ~known for special in specials]
    if 0 in free:
        return True
    # Each takes a share of the bytes that halves with every further bit that it fixes.
    if sum(0.5 ** bits.bit_count() for bits in free) < 1:
        return False
    fewest = min(free, key=int.bit_count)
    bit = fewest & -fewest
    return all(
        _covered(known | bit, [s for s in specials if not (s.bits ^ value) & s.mask & bit])
        for value in (0, bit)
    )
