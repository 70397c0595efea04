"""Compares what an instruction set has on two revisions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

from tablegen.compare.coverage import gaps_in
from tablegen.compare.findings import VALUES, Gap, TableComparison
from tablegen.compare.instructions.forms import Paired, pair_forms
from tablegen.compare.instructions.porting import Porting, SetOnMachine, as_table
from tablegen.compare.instructions.tables import (
    new_and_gone,
    of_kept_forms,
    unexplained,
    without_false_changes,
)
from tablegen.compare.tables import Pairing
from tablegen.compare.views import View
from tablegen.grouping import grouped
from tablegen.model import Table
from tablegen.model.instructions.tables import of_set

# The old and the new version of each built-in table, by its `part`.
TablePairs: TypeAlias = Mapping[str, tuple[Table, Table]]

# What a report has unless other parts are asked for.
_USUAL = ("instructions", VALUES, "forms", "aliases", "features")


class HardwareComparison:
    """The built-in tables of two machines. `name` is what to call the table of operands' values."""

    def __init__(self, tables: TablePairs, old: SetOnMachine, new: SetOnMachine, name: str) -> None:
        self._tables, self.old, self.new, self.name = tables, old, new, name
        self._views = {
            part: (
                View(of_set(before, old.instructions), old.revision),
                View(of_set(after, new.instructions), new.revision),
            )
            for part, (before, after) in tables.items()
            if before.revision
        }

    def having(self, *features: tuple[str, ...]) -> "HardwareComparison":
        """Return the comparison of the same revisions with other features on each side."""
        old, new = map(SetOnMachine.having, (self.old, self.new), features)
        return HardwareComparison(self._tables, old, new, self.name)

    @cached_property
    def porting(self) -> Porting:
        return Porting(self.old, self.new)

    @cached_property
    def paired(self) -> Paired:
        return pair_forms(self.old.forms(), self.new.forms(), ("identity",))

    def gaps(self, part: str) -> list[Gap]:
        """Return the sides on which a part is not modelled."""
        if part == VALUES:
            return [gap._replace(table=self.name) for gap in self.gaps("instructions")]
        return gaps_in(*self._views[part]) if part in self._views else []

    def table(self, part: str) -> TableComparison:
        """Return all that differs in one part."""
        if part == VALUES:
            found = grouped(self.porting.changes()).items()
            return as_table(self.name, {each: {"instructions": tuple(of)} for each, of in found})
        table = without_false_changes(Pairing(*self._views[part]).comparison())
        return of_kept_forms(table, self.paired) if part == "instructions" else table

    def tables(self, wanted: Collection[str]) -> dict[str, TableComparison]:
        """Return the parts `wanted`, or else the usual ones, with each change told once."""
        known = {*self._views}
        if self.old.revision != self.new.revision:  # For versions, the changes to forms say more.
            known.add(VALUES)
        parts: Sequence[str] = [part for part in wanted or _USUAL if part in known]
        found = {part: self.table(part) for part in parts if not self.gaps(part)}
        if not wanted and "forms" in found:
            found["forms"] = unexplained(found["forms"], found["instructions"])
            found["aliases"] = new_and_gone(found["aliases"], found["instructions"])
            if VALUES in found:
                found["forms"] = self._beyond_operands(found["forms"])
        return found

    def _beyond_operands(self, forms: TableComparison) -> TableComparison:
        """Return the forms that came or went, less those of which an operand's value tells."""

        def is_told(row: Mapping[str, object], is_gone: bool) -> bool:
            changes = self.porting.of(str(row["identity"]), str(row["suffix"]))
            return any(not (each.new if is_gone else each.old) for each, _ in changes)

        return replace(
            forms,
            added=[row for row in forms.added if not is_told(row, False)],
            removed=[row for row in forms.removed if not is_told(row, True)],
        )
