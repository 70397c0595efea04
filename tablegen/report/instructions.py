"""Describes what differs in an instruction set: as a guide for porting, family by family."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from tablegen.compare.findings import Change, FormChange, NamedRow, TableComparison
from tablegen.grouping import grouped
from tablegen.model import Value
from tablegen.model.instructions.tables import DOC, REVISIONS
from tablegen.report.rows import ADDED, CHANGED, REMOVED, Block, RowReport, Sentence
from tablegen.report.uses import how_often
from tablegen.report.words import some, transition
from tablegen.text import ARROW, count, printable, spell

# Up to this many instructions are simply listed.
_FEW = 12
_NUMBERS_SHOWN = 3
# An extension with more instructions than this is told family by family.
_LARGE = 100
# The column of `Instructions` that shows a change to a form, where it is not called the same.
_COLUMNS = {"layout": "forms", "form": "forms"}


def _on(revisions: Value, every: Sequence[str]) -> str:
    """Say on which revisions something happened, unless that is all of them."""
    if not isinstance(revisions, tuple) or len(revisions) == len(every) or not revisions:
        return ""
    return f"on {some([printable(str(name)) for name in revisions])}"


class InstructionReport(RowReport):
    """The lines about a set's table of instructions. `revisions` are those of both versions."""

    def __init__(self, table: TableComparison, revisions: Sequence[str]) -> None:
        super().__init__(table)
        self._revisions = revisions

    def _where(self, row: NamedRow) -> str:
        return "" if REVISIONS in self._table.hidden else _on(row[REVISIONS], self._revisions)

    def _row_line(self, sign: str, row: NamedRow) -> Sentence:
        opcode = "" if row["opcode"] is None else spell(row["opcode"], 16)
        needs = f"needs {spell(row['needs'])}" if row["needs"] else ""
        about = (f"{spell(row['format'])} {opcode}".strip(), needs, self._where(row))
        return Sentence(sign, spell(row["mnemonic"]), note=", ".join(filter(None, about)))

    def _change_line(self, change: Change) -> Sentence:
        parts = (
            _how(name, old, new)
            for name, (old, new) in change.fields.items()
            if name != "other_names" or not _only_keeps_its_name(change)
        )
        name, detail = change.old_row["mnemonic"], "; ".join(parts)
        taken = change.row["other_names"]
        if "mnemonic" in change.fields and isinstance(taken, tuple) and name not in taken:
            detail += "" if self._revisions else "; the old name is not taken for it"
        return Sentence(CHANGED, spell(name), detail, self._where(change.row))

    def summary(self) -> list[Block]:
        """Return, for each extension or else each family, a line for each kind of change."""
        table = self._table
        if len(table.added) + len(table.removed) + len(table.changed) <= _FEW:
            return self.listed()
        rows = [*table.added, *table.removed, *(change.row for change in table.changed)]
        sizes = Counter(str(row.get("extension")) for row in rows)
        has_extensions = all("extension" in side.columns for side in (table.old, table.new))

        def group_of(row: NamedRow) -> str:
            if not has_extensions:
                return str(row["family"])
            extension = str(row["extension"])
            return extension if sizes[extension] <= _LARGE else f"{extension}: {row['family']}"

        added = grouped((group_of(row), row) for row in table.added)
        removed = grouped((group_of(row), row) for row in table.removed)
        changed = grouped((group_of(change.row), change) for change in table.changed)
        blocks = []
        for family in sorted({*added, *removed, *changed}):
            kinds = _family(added.get(family, []), removed.get(family, []), changed.get(family, []))
            for sign, lead, names in kinds:
                if names:
                    blocks.append([Sentence(sign, printable(family), names=names, lead=lead)])
        return blocks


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
            blocks.append([Sentence(CHANGED, "", "", often, _names(rows), "only renumbered:")])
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
        "renumbered" if name == "opcode" and not full else _how(name, *pair)
        for name, pair in change.fields.items()
    )
    return f"in {spell(change.old_row['format'])}: {'; '.join(parts)}"


def _how(column: str, old: Value, new: Value) -> str:
    if column == "mnemonic":
        return f"renamed to {spell(new)}"
    if column == DOC:  # In full, since one word anywhere in it may be all that differs.
        return f"{column} {spell(old)} {ARROW} {spell(new)}"
    return f"{column} {transition(old, new, 16 if column in ('opcode', 'fixed') else 10)}"


def _only_keeps_its_name(change: Change) -> bool:
    """Say whether the other names differ just by the name that a renaming gave up or took."""
    old, new = change.fields["other_names"]
    names = {*change.fields.get("mnemonic", ())}
    return isinstance(old, tuple) and isinstance(new, tuple) and {*old} ^ {*new} <= names


def _names(rows: Sequence[NamedRow]) -> list[str]:
    return list(dict.fromkeys(spell(row["mnemonic"]) for row in rows))


def _family(
    added: Sequence[NamedRow], removed: Sequence[NamedRow], changed: Sequence[Change]
) -> Iterator[tuple[str, str, list[str]]]:
    """Yield the sign, the lead and the names for each kind of change."""

    def having(column: str) -> list[Change]:
        return [change for change in changed if column in change.fields]

    yield ADDED, "new", _names(added)
    yield REMOVED, "gone", _names(removed)
    yield CHANGED, "renamed", _renamings(having("mnemonic"))
    renumbered = _names([change.row for change in having("opcode")])
    if len(having("opcode")) <= _NUMBERS_SHOWN:
        renumbered = [
            f"{spell(c.row['mnemonic'])} {transition(*c.fields['opcode'], 16)}"
            for c in having("opcode")
        ]
    yield CHANGED, "renumbered", renumbered
    yield CHANGED, "operands of", _names([change.row for change in having("operands")])
    yield CHANGED, "meaning of", _names([change.row for change in having(DOC)])
    alike = grouped((how, change.row) for change in changed for how in _lesser(change))
    ranked = sorted(alike.items(), key=lambda item: -len(item[1]))
    yield CHANGED, "also", [f"{how} ({_few(rows)})" for how, rows in ranked]


def _lesser(change: Change) -> Iterator[str]:
    """Say how the columns changed that have no line of their own, and follow from no other."""
    for name, pair in change.fields.items():
        cause = {"other_names": "mnemonic", "forms": "format"}.get(name)
        if name not in ("mnemonic", "opcode", "operands", DOC) and cause not in change.fields:
            yield "other names" if name == "other_names" else f"{name} {transition(*pair)}"


def _few(rows: Sequence[NamedRow]) -> str:
    return names[0] if len(names := _names(rows)) == 1 else f"{len(names):,}"


def _renamings(changes: Sequence[Change]) -> list[str]:
    """Return the renamings, with one for each rule that they follow before a second for any."""
    rules: defaultdict[object, dict[str, None]] = defaultdict(dict)
    for change in changes:
        old, new = (re.split(r"(?=[._])", spell(name)) for name in change.fields["mnemonic"])
        rule = tuple(p for p in old if p not in new), tuple(p for p in new if p not in old)
        rules[rule][f"{''.join(old)} {ARROW} {''.join(new)}"] = None
    turns = zip_longest(*sorted(rules.values(), key=len, reverse=True))
    return [renaming for turn in turns for renaming in turn if renaming]


def form_lines(
    changes: Sequence[FormChange],
    shown: TableComparison | None,
    revisions: Sequence[str],
    full: bool,
) -> list[Block]:
    """Describe the changes to forms that the table `shown` does not. Alike ones share a line."""
    told: set[tuple[Value, str]] = set()
    if shown:
        told |= {(row["mnemonic"], "instruction") for row in (*shown.added, *shown.removed)}
        told |= {(c.old_row["mnemonic"], name) for c in shown.changed for name in c.fields}
    alike: defaultdict[tuple[bool, str, str], dict[str, None]] = defaultdict(dict)
    where: defaultdict[tuple[bool, str, str], dict[str, None]] = defaultdict(dict)
    thefts: dict[bool, FormChange] = {}
    for change in changes:
        shown_as = change
        if change.aspect == "line" and not full:  # Each has its own line, so one stands for all.
            shown_as = thefts.setdefault(change.old is None, change)
        if (change.instruction, _COLUMNS.get(change.aspect, change.aspect)) not in told:
            key = (not change.breaks, _detail(shown_as), change.instruction if full else "")
            alike[key][printable(change.instruction)] = None
            where[key] |= dict.fromkeys(change.revisions)
    blocks: Mapping[bool, Block] = {False: [], True: []}
    for key in sorted(alike, key=lambda key: -len(alike[key])):
        names, on = list(alike[key]), _on(tuple(where[key]), revisions)
        note = ", ".join(filter(None, (count(len(names), "name") if len(names) > 3 else "", on)))
        sign, _, detail = key[1].partition(" ")
        blocks[key[0]].append(Sentence(sign, some(names), printable(detail), note))
    return list(blocks.values())


def _detail(change: FormChange) -> str:
    """Return a sign, a space and what happened."""
    old, new, aspect = change.old, change.new, change.aspect.replace("_", " ")
    match aspect:
        case "instruction" | "alias" | "form":
            called = f" {old or new}" if aspect == "form" else ""
            return f"{REMOVED if change.breaks else ADDED} {aspect}{called}"
        case "operand" | "spelling":
            verb = "no longer takes" if change.breaks else "also takes"
            things = "spellings" if aspect == "spelling" else "operands"
            such = f", such as {(old or new)!r}" if old or new else ""
            return f"{CHANGED} {verb} some {things}{such}"
        case "special case":
            return f"{CHANGED} some of its bytes now decode as {new}"
        case "printed alias":
            return f"{CHANGED} some of its bytes now print as {new}"
        case "line" if old:
            return f"{CHANGED} some old lines have a new meaning: {old!r} as {new}"
        case "line":
            return f"{CHANGED} some old lines may have a new meaning, as {new}: too many to try"
        case "rewritten syntax":
            return f"{CHANGED} its syntax is cut into other pieces: too many to try"
        case "unused bits":
            return f"{CHANGED} bits that it ignored are now fixed: {old} {ARROW} {new}"
        case "modifiers":
            return f"{CHANGED} some of its modifiers can no longer be typed in any order"
        case "place in memory":
            return f"{CHANGED} the field {old} lies elsewhere in memory"
        case _ if old is None and new is None:
            return f"{CHANGED} {aspect} differs in a way that no example shows"
        case "text" | "expected":
            return f"{CHANGED} {aspect} {old or ''!r} {ARROW} {new or ''!r}"
    return f"{CHANGED} {aspect} {old or 'none'} {ARROW} {new or 'none'}"
