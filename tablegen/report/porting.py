"""Describes forms and aliases between two revisions, and the instructions that some code uses."""

from collections.abc import Iterable, Mapping, Sequence

from tablegen.compare.findings import Change, NamedRow
from tablegen.grouping import grouped
from tablegen.model.instructions.tables import DOC
from tablegen.report.instructions import InstructionReport, how_changed, mnemonics_of
from tablegen.report.rows import ADDED, CHANGED, REMOVED, Block, RowReport, Sentence
from tablegen.report.uses import how_often
from tablegen.report.words import some
from tablegen.text import printable, spell


class UsedInstructionReport(InstructionReport):
    """The lines about the instructions that some code uses, the most pressing kind first."""

    def listed(self) -> list[Block]:
        return self._blocks(self._table.changed, full=True)

    def summary(self) -> list[Block]:
        # An assembler takes care of these, so they matter only to a tool that writes bytes.
        kinds = grouped(({*each.fields} == {"opcode"}, each) for each in self._table.changed)
        blocks = self._blocks(kinds.get(False, []), full=False)
        if rows := [change.row for change in kinds.get(True, [])]:
            often = how_often(rows, full=False)
            blocks.append(
                [Sentence(CHANGED, "", "", often, mnemonics_of(rows), "only renumbered:")]
            )
        return blocks

    def _blocks(self, changes: Sequence[Change], *, full: bool) -> list[Block]:
        gone = []
        for row in self._table.removed:
            needs = f"; part of {spell(row['needs']).strip('[]')}" if row["needs"] else ""
            often = how_often([row], full=full)
            gone.append(Sentence(REMOVED, spell(row["mnemonic"]), "gone", often + needs))
        blocks: Mapping[str | None, Block] = {DOC: [], "operands": [], "mnemonic": [], None: []}
        for change in changes:
            line = self._change_line(change)._replace(note=how_often([change.row], full=full))
            blocks[next((name for name in blocks if name in change.fields), None)].append(line)
        return [gone, *blocks.values()]


class FormReport(RowReport):
    """The lines about the forms of instructions between two revisions."""

    def listed(self) -> list[Block]:
        return self._blocks(full=True)

    def summary(self) -> list[Block]:
        return self._blocks(full=False)

    def _blocks(self, *, full: bool) -> list[Block]:
        table, blocks = self._table, []
        kinds: Mapping[str, Iterable[tuple[str, NamedRow]]] = {
            ADDED: ((f"has a new {_form(row, full)}", row) for row in table.added),
            REMOVED: ((f"has lost its {_form(row, full)}", row) for row in table.removed),
            CHANGED: ((_form_change(change, full), change.old_row) for change in table.changed),
        }
        for sign, said in kinds.items():
            alike = [(how, [row]) for how, row in said] if full else list(grouped(said).items())
            block = []
            for how, rows in alike if full else sorted(alike, key=lambda each: -len(each[1])):
                names = dict.fromkeys(printable(f"{r['mnemonic']}{r['suffix']}") for r in rows)
                block.append(Sentence(sign, some([*names]), how, how_often(rows, full=full)))
            blocks.append(block)
        return blocks


class AliasReport(RowReport):
    """The lines about the aliases that came or went between two revisions."""

    def _row_line(self, sign: str, row: NamedRow) -> Sentence:
        return Sentence(sign, spell(row["mnemonic"]), note=f"for {spell(row['of'])}")


def _form(row: NamedRow, full: bool) -> str:
    """Describe a form. A summary has one line for all that come with the same features."""
    needs = f" that needs {spell(row['needs']).strip('[]')}" if row["needs"] else ""
    if needs and not full:
        return f"form{needs}"
    operands = f": {spell(row['operands'])}" if full and row["operands"] else ""
    return f"form {spell(row['layout'])} of {row['bytes']} bytes{needs}{operands}"


def _form_change(change: Change, full: bool) -> str:
    parts = (
        "renumbered" if name == "opcode" and not full else how_changed(name, *pair)
        for name, pair in change.fields.items()
    )
    return f"in {spell(change.old_row['format'])}: {'; '.join(parts)}"
