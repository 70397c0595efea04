"""Compares the rows of one table."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import count, pairwise, product

from tablegen.compare.findings import (
    Answer,
    Change,
    Declaration,
    EncodingDiff,
    TableComparison,
    radixes_of,
)
from tablegen.compare.matching import choose_key, descriptive, first_rows, pair_up, project
from tablegen.compare.views import FIXED, View
from tablegen.grouping import grouped
from tablegen.model import Enum, Row, Value
from tablegen.text import spell


class Pairing:
    """The rows of two views, matched on the columns that both have."""

    def __init__(self, old: View, new: View) -> None:
        self._old, self._new = old, new
        shared = [name for name in new.table.columns if name in old.table.columns]
        self._hidden = frozenset(
            name for name in shared if old.names_revision(name) and new.names_revision(name)
        )
        if new.table.part and old.revision != new.revision:
            self._hidden |= {"needs"}  # Both have what they need, whatever it is called.
        self._columns = [name for name in shared if name not in self._hidden]
        sides = [(view.table, view.rows) for view in (old, new)]
        self._key = choose_key(sides, self._columns, one_revision=new.revision is not None)
        self._before, self._after = (project(*side, self._columns) for side in sides)
        olds, news = (grouped(zip(project(*side, self._key), count())) for side in sides)
        self._pairs: list[tuple[int, int]] = []
        self._ambiguous: set[int] = set()
        before, after = self._likenesses()
        for identity, positions in news.items():
            if others := olds.get(identity):
                self._pairs += pair_up(before, after, others, positions)
                if len(others) > 1 or len(positions) > 1:
                    self._ambiguous.update(positions)
        self._pairs.sort(key=lambda pair: pair[1])

    def _likenesses(self) -> tuple[Sequence[Row], Sequence[Row]]:
        """Return each side's rows with their extras, which may be all that tells two apart."""
        old, new = self._old.extras, self._new.extras
        if not (old and new):
            return self._before, self._after
        names = sorted({name for extras in (*old, *new) for name in extras})
        before, after = (
            [(*row, *map(cells.get, names)) for row, cells in zip(rows, extras, strict=True)]
            for rows, extras in ((self._before, old), (self._after, new))
        )
        return before, after

    def comparison(self) -> TableComparison:
        """Return what differs in the rows."""
        old, new, pairs = self._old, self._new, self._pairs
        kept_old, kept_new = {i for i, _ in pairs}, {j for _, j in pairs}
        return TableComparison(
            added=tuple(new.cells(j) for j in range(len(new.rows)) if j not in kept_new),
            removed=tuple(old.cells(i) for i in range(len(old.rows)) if i not in kept_old),
            changed=tuple(
                self._change(j, fields, fields)
                for i, j in pairs
                if self._before[i] != self._after[j] and (fields := self._differences(i, j))
            ),
            old=old.table,
            new=new.table,
            key=self._key,
            hidden=self._hidden,
            matched=[(old.rows[i], new.rows[j]) for i, j in pairs],
        )

    def layouts(self) -> Mapping[tuple[str, str], Sequence[str]]:
        """Return the instructions that both have, by the names of their old and new layouts."""
        old, new, moved = self._old.forms(), self._new.forms(), defaultdict(list)
        for i, j in self._pairs if old and new else ():
            if not (old[i].slot and new[j].slot):
                row = self._new.cells(j)
                called = " ".join(spell(row[name]) for name in self._key if row[name] is not False)
                moved[old[i].layout.name, new[j].layout.name].append(called)
        return moved

    def reanswered(self, before: Mapping[str, Enum], after: Mapping[str, Enum]) -> Iterator[Answer]:
        """Yield the keys for which another row now comes before the one that a lookup found."""
        old, new = self._old, self._new
        indices = {index.name: index for index in old.table.indices}
        for index in new.table.indices:
            earlier, names = indices.get(index.name), [field.name for field in index.key]
            if index.match != "first" or not earlier or [f.name for f in earlier.key] != names:
                continue
            were_first = first_rows(earlier, project(old.table, old.rows, names), before)
            are_first = first_rows(index, project(new.table, new.rows, names), after)
            radixes = radixes_of(old.table, new.table)
            for i, j in self._pairs:
                first = are_first[j]
                if were_first[i] != i or first is None or new.rows[first] == new.rows[j]:
                    continue
                row = old.cells(i)
                key = {name: row[name] for name in names}
                # A row whose own key changed is reported as that.
                if key.items() <= new.cells(j).items() and self._before[i] != self._after[first]:
                    yield Answer(index.name, key, row, new.cells(first), radixes)

    def redecoded(self) -> Iterator[Answer]:
        """Yield the bytes that a special case takes from the row that they decoded as."""
        old, new, table = self._old.forms(), self._new.forms(), self._new.table
        if not (old and table.encoding):
            return
        earlier = {j: i for i, j in self._pairs}
        was_on, now_on = self._old.revisions(), self._new.revisions()
        special = [(j, form) for j, form in enumerate(new) if form.rank and not form.slot]
        for (j, winner), (i, k) in product(special, self._pairs):
            loser = new[k]
            if loser.slot or loser.rank >= winner.rank or not winner.agrees_with(old[i]):
                continue
            on = now_on[j] & now_on[k] & was_on[i]
            if j in earlier and old[earlier[j]].rank > old[i].rank:
                on -= was_on[earlier[j]]
            if on:
                key, radixes = (
                    {"bits": winner.bits | old[i].bits},
                    radixes_of(self._old.table, table),
                )
                rows = self._old.cells(i), self._new.cells(j)
                yield Answer(f"decode{table.encoding.name}", key, *rows, radixes | {"bits": 16})

    def reordered(self) -> Iterator[Declaration]:
        """Yield an example, if the rows stand in another order."""
        table, rows = self._new.table, self._new.rows
        if table.arguments is not None:
            return
        for (i, first), (next_i, second) in pairwise(self._pairs):
            if i > next_i and self._after[first] != self._after[second]:
                cells = zip(table.fields, rows[first], rows[second], strict=True)
                telling = [cell for cell in cells if cell[1] != cell[2]]
                field, *values = next((c for c in telling if c[0].name in self._key), telling[0])
                a, b = (f"{field.name}={spell(value, field.base)}" for value in values)
                before, after = f"{b} before {a}", f"{a} before {b}"
                yield Declaration("order", "rows", before, after, table.name, harmless=True)
                return

    def reencoded(self) -> EncodingDiff:
        """Return the changes to bit patterns and revisions that no column shows."""
        changes = list(self._reencoded())
        tables = self._old.table, self._new.table
        names = {name for change in changes for name in change.fields}
        fixed = {name: tables[1].fixed_base() for name in names}
        return EncodingDiff(changes, radixes_of(*tables) | fixed if changes else {})

    def _reencoded(self) -> Iterator[Change]:
        olds, news = self._old.extras, self._new.extras
        # Across hardware, the layouts' own difference says which fields came and went.
        all_fixed = self._new.revision is None and self._old.forms() and self._new.forms()
        is_shown = cache(self._is_shown)
        for i, j in self._pairs if olds and news else ():
            old, new = olds[i], news[j]
            unseen = {
                name: (old.get(name), new.get(name))
                for name in {**new, **old}
                if old.get(name) != new.get(name)
                and (
                    not is_shown(name)
                    if name in old and name in new
                    else all_fixed and name.startswith(FIXED)
                )
            }
            if unseen:
                yield self._change(j, unseen, self._differences(i, j))

    def _is_shown(self, extra: str) -> bool:
        """Say whether some column repeats `extra` in every row, and so reports its changes."""
        sides = (self._before, self._old.extras), (self._after, self._new.extras)
        held = [
            (row, cells[extra])
            for rows, extras in sides
            for row, cells in zip(rows, extras, strict=True)
            if extra in cells
        ]
        # Text or a truth value will not do: unlike a change of bits, one in those breaks nobody.
        harmless = descriptive(self._old.table)
        return any(
            all(row[at] == value and not isinstance(row[at], bool) for row, value in held)
            for at, name in enumerate(self._columns)
            if name not in harmless
        )

    def _differences(self, i: int, j: int) -> dict[str, tuple[Value, Value]]:
        cells = zip(self._columns, self._before[i], self._after[j], strict=True)
        return {name: (old, new) for name, old, new in cells if old != new}

    def _change(
        self, j: int, fields: dict[str, tuple[Value, Value]], differing: Collection[str]
    ) -> Change:
        row, names = self._new.cells(j), self._key
        if j in self._ambiguous:
            names += tuple(name for name in self._columns if name not in differing)
        return Change({name: row[name] for name in names}, fields, row)
