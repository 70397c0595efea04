"""Prints the differences of a table by rule, then by what differs, then by instruction."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from measure.compare import Comparison, Difference, Row, spell

Item = TypeVar("Item")

_WIDTH = 100
# A summary shows so many rules of a table, changes of a rule, and instructions of a change.
_RULES, _CHANGES, _INSTRUCTIONS = 12, 4, 6
# It names so many values of a key column, if at most this share of the table has them.
_MOST_VALUES, _NARROW = 6, 0.8


def _wrapped(text: str, indent: int) -> str:
    first, others = " " * indent, " " * (indent + 4)
    return textwrap.fill(
        text, _WIDTH, initial_indent=first, subsequent_indent=others, break_on_hyphens=False
    )


def _shown(items: list[Item], limit: int, full: bool) -> tuple[list[Item], int]:
    """Return the items to print, and how many are left."""
    return (items, 0) if full or len(items) <= limit + 1 else (items[:limit], len(items) - limit)


def _instructions(rows: Sequence[Row], column: str, full: bool) -> str:
    counts = Counter(spell(row[column]) for row in rows)
    shown, left = _shown(list(counts.items()), _INSTRUCTIONS, full)
    names = ", ".join(name if count == 1 else f"{name} ({count:,})" for name, count in shown)
    return f"{names} and {left:,} more" if left else names


def _conditions(rows: Sequence[Row], domains: dict[str, Counter[Any]], full: bool) -> str:
    """Say which values the rest of the key has in these rows, where that narrows them down."""
    parts = []
    for column, domain in domains.items():
        values = {row[column] for row in rows}
        share = sum(domain[value] for value in values) / domain.total()
        if share < 1 if full else share < _NARROW and len(values) <= _MOST_VALUES:
            parts.append(f"{column}={', '.join(sorted(map(spell, values)))}")
    return "; ".join(parts)


def report(comparison: Comparison, found: Sequence[Difference], full: bool) -> Iterator[str]:
    """Yield the lines for one table."""
    sizes = f"{len(comparison.ours):,} rows here, {len(comparison.theirs):,} in LLVM"
    count = f"{len(found):,} difference{'s' * (len(found) > 1)}" if found else "the same"
    yield f"  {comparison.table}: {sizes}, {count}"
    if not found:
        return
    if comparison.excuse:
        yield _wrapped(f"Expected: {comparison.excuse}" + " --full lists them." * (not full), 4)
        if not full:
            return

    rules: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for rule, change, row in found:
        rules[rule][change] += [row] if row else []
    every_row = [*comparison.ours, *comparison.theirs]
    domains = {
        column: Counter(row[column] for row in every_row)
        for column in comparison.key
        if column != comparison.instruction
    }
    # What concerns the whole table comes first, and then the rules with the most rows.
    counts = Counter(rule for rule, _, row in found if row)
    by_size = sorted(rules, key=lambda rule: (rule in counts, -counts[rule]))
    shown, rules_left = _shown(by_size, _RULES, full)
    for rule in shown:
        yield f"    {rule}"
        largest_first = sorted(rules[rule].items(), key=lambda item: -len(item[1]))
        changes, left = _shown(largest_first, _CHANGES, full)
        for change, rows in changes:
            yield _wrapped(change, 6)
            if rows:
                yield _wrapped(_instructions(rows, comparison.instruction, full), 8)
                if conditions := _conditions(rows, domains, full):
                    yield _wrapped(f"where {conditions}", 8)
        if left:
            yield f"      and {left:,} more changes"
    if rules_left:
        yield f"    and {rules_left:,} more rules"
