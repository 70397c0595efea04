"""Arranges findings as sections of lines, which text, Markdown and HTML then lay out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tablegen.compare.findings import (
    VALUES,
    Declaration,
    EnumDiff,
    Findings,
    LayoutDiff,
    TableComparison,
)
from tablegen.grouping import grouped
from tablegen.model.instructions.tables import REVISIONS
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.report.instructions import (
    AliasReport,
    FormReport,
    InstructionReport,
    UsedInstructionReport,
    form_lines,
)
from tablegen.report.operands import ValueReport
from tablegen.report.rows import (
    ADDED,
    CHANGED,
    REMOVED,
    Block,
    RowReport,
    Sentence,
    answer_line,
    change_line,
)
from tablegen.report.uses import functions_to_edit, remarks_on
from tablegen.report.words import fitted, folded, some
from tablegen.text import ARROW, count, printable, spell

MORE = "…"

# The characters of a list that fit beside a subject, and on each further line.
_ROOM, _WRAPPED_ROOM = 76, 84
_CHANGES = {"order": "order of", "member": "name of number"}


@dataclass(frozen=True, slots=True)
class ReportSection:
    """The lines about one table, one pair of layouts, the declarations or the enums."""

    title: str
    blocks: Sequence[Block]
    note: str = ""
    table: str | None = None
    layout: LayoutDiff | None = None

    @property
    def lines(self) -> list[Sentence]:
        """The lines of all blocks."""
        return [line for block in self.blocks for line in block]

    def shortened(self, most: int) -> "ReportSection":
        """Return the section with about `most` lines of each block, and a count of the others."""
        blocks = [
            [*(_with_names(line, most) for line in block[:most]), _rest(block[most:])]
            if len(block) > most + 1
            else [_with_names(line, most) for line in block]
            for block in self.blocks
        ]
        return replace(self, blocks=blocks)


def _rest(lines: Sequence[Sentence]) -> Sentence:
    """Count lines and, if each is about one short name, say which those are."""
    names = list(dict.fromkeys(line.subject for line in lines))
    are_short = all(name and " " not in name for name in names) and len(", ".join(names)) <= _ROOM
    note = f"{MORE} {len(lines):,} more"
    return Sentence(lines[0].sign, "", note=f"{note}: {', '.join(names)}" if are_short else note)


def _with_names(line: Sentence, lines: int) -> Sentence:
    if line.lead:
        width = _ROOM + _WRAPPED_ROOM * (lines // 5) - len(line.lead)
        return line._replace(detail=f"{line.lead} {fitted(line.names, width)}")
    # However short the report, a longer list keeps more entries: they are what the reader came for.
    entries = max(3 * lines, min(8 + len(line.names) // 8, 60))
    return line._replace(detail=folded(line.names, entries)) if line.names else line


def title_of(findings: Findings) -> str:
    """Name the two sides."""
    return printable(f"{findings.old} {ARROW} {findings.new}")


def verdict_of(findings: Findings) -> str:
    """Return what to say when nothing was found."""
    nothing = "No breaking changes" if findings.scope.breaking else "No differences"
    return f"{nothing} in what is modelled." if findings.gaps else f"{nothing}."


def limits_of(findings: Findings) -> list[str]:
    """Return sentences on what was compared: the scope, and what is not modelled."""
    scope, parts = findings.scope, []
    if scope.tables:
        noun = "tables" if len(scope.tables) > 1 else "table"
        parts.append(f"only the {noun} {', '.join(scope.tables)}")
    if settings := [f"{name}={spell(value)}" for name, value in scope.parameters.items()]:
        lacking = f", without {', '.join(scope.left_out)}" if scope.left_out else ""
        parts.append(" ".join(settings) + lacking)
    if scope.code:
        parts.append(f"only what {scope.code.file} uses")
    if scope.breaking:
        parts.append("only breaking changes")
    lacked = grouped(
        (gap.table, f"{gap.revision} (only {gap.only})" if gap.only else gap.revision)
        for gap in findings.gaps
    )
    tables = grouped((" or ".join(dict.fromkeys(names)), table) for table, names in lacked.items())
    sentences = [f"Scope: {'; '.join(parts)}."] if parts else []
    sentences += (f"{', '.join(names)}: not modelled on {on}." for on, names in tables.items())
    sentences += remarks_on(scope.code) if scope.code else ()
    if findings.compared and not findings and not scope.tables:
        sentences.append(f"Compared: {', '.join(findings.compared)}.")
    return list(map(printable, sentences))


def counts_of(findings: Findings) -> list[tuple[str, int, int, int]]:
    """Return each table's name, and how many rows it had added, removed and changed."""
    return [(n, len(t.added), len(t.removed), len(t.changed)) for n, t in findings.tables.items()]


def sections_of(findings: Findings, *, full: bool) -> list[ReportSection]:
    """Return all there is to say. Unless `full`, lines stand for many rows where they can."""
    sections = [ReportSection("Declarations", list(_declarations(findings.declarations)))]
    for name, table in findings.tables.items():
        # The sections of the layouts themselves say it better.
        if name != LAYOUT_TABLE or full or not findings.layouts:
            report = _report_on(table, findings)
            blocks = report.listed() if full else report.summary()
            sections.append(ReportSection(name, blocks, table=name))
    if findings.scope.code:
        sections.append(
            ReportSection("Functions to edit", [functions_to_edit(findings.scope.code)])
        )
    shown = next((t for t in findings.tables.values() if t.new.part == "instructions"), None)
    forms = form_lines(findings.forms, shown, findings.revisions, full)
    sections.append(ReportSection("Forms", forms))
    for name, answers in findings.lookups.items():
        sections.append(ReportSection(f"Lookups in {name}", [list(map(answer_line, answers))]))
    for name, bits in findings.encodings.items():
        has_bits = any(change.fields.keys() != {REVISIONS} for change in bits.changes)
        title = f"{'Encodings' if has_bits else 'Revisions'} in {name}"
        lines = [change_line(change, bits.radixes) for change in bits.changes]
        sections.append(ReportSection(title, [lines]))
    sections += map(_layout, findings.layouts)
    sections.append(ReportSection("Enums", list(_enums(findings.enums, full))))
    return [section for section in sections if section.lines]


def _report_on(table: TableComparison, findings: Findings) -> RowReport | ValueReport:
    part = table.new.part
    if part == "instructions" and findings.scope.code:
        return UsedInstructionReport(table, ())
    if part == "instructions":
        return InstructionReport(table, findings.revisions)
    if part in ("forms", "aliases") and not findings.of_versions:
        return FormReport(table) if part == "forms" else AliasReport(table)
    return ValueReport(table) if part == VALUES else RowReport(table)


def _sign(old: object, new: object) -> str:
    return ADDED if old is None else REMOVED if new is None else CHANGED


def _declarations(declarations: Sequence[Declaration]) -> Iterator[Block]:
    names = defaultdict(list)
    changed = []
    for item in declarations:
        if (sign := _sign(item.old, item.new)) != CHANGED:
            names[sign, item.table or "", item.kind].append(printable(item.name))
        else:
            what = f"{_CHANGES.get(item.kind, item.kind)} {item.name}"
            detail = printable(f"{what}: {item.said or f'{item.old} {ARROW} {item.new}'}")
            changed.append(Sentence(CHANGED, item.table or "", detail))
    for wanted in (ADDED, REMOVED):
        lines = [
            _presence(sign, table, kind, listed)
            for (sign, table, kind), listed in names.items()
            if sign == wanted
        ]
        yield sorted(lines, key=lambda line: bool(line.subject))
    yield changed


def _presence(sign: str, table: str, kind: str, names: Sequence[str]) -> Sentence:
    listed = ", ".join(names)
    if kind == "coverage":
        other = "old" if sign == ADDED else "new"
        return Sentence(sign, table, f"coverage of {listed}", f"not modelled on the {other} side")
    plural = f"{kind.removesuffix('s')}s"
    return Sentence(sign, table, f"{plural if len(names) > 1 else kind} {listed}")


def _layout(layout: LayoutDiff) -> ReportSection:
    parts = defaultdict(list)
    for name, (old, new) in layout.fields.items():
        parts[_sign(old, new)].append(f"{name} {f' {ARROW} '.join(filter(None, (old, new)))}")
    lines = [Sentence(s, "", "; ".join(parts[s])) for s in (ADDED, REMOVED, CHANGED) if s in parts]
    frame = (f"{name} {a or 'none'} {ARROW} {b or 'none'}" for name, (a, b) in layout.frame.items())
    names = f" {ARROW} ".join(dict.fromkeys((layout.old.name, layout.new.name)))
    return ReportSection(
        printable(f"Layout {names}"),
        [lines, [Sentence(CHANGED, "", "; ".join(frame))] if layout.frame else []],
        count(len(layout.names), "instruction") if layout.names else "",
        layout=layout,
    )


def members_of(enum: EnumDiff, called: Callable[[str], str]) -> dict[str, list[str]]:
    """Return, under each sign, the members that differ so."""
    moved = [
        f"{called(member)} {spell(old, enum.radix)} {ARROW} {spell(new, enum.radix)}"
        for member, (old, new) in enum.renumbered.items()
    ]
    added, removed = list(map(called, enum.added)), list(map(called, enum.removed))
    return {ADDED: added, REMOVED: removed, CHANGED: moved}


def _enums(enums: Mapping[str, EnumDiff], full: bool) -> Iterator[Block]:
    for name, enum in enums.items():
        block = []
        for sign, members in members_of(enum, spell).items():
            if full:
                block += [Sentence(sign, name, member) for member in members]
            elif members:
                block.append(Sentence(sign, name, some(members, 50)))
        if enum.shifted:
            block[-1] = block[-1]._replace(note=f"{count(enum.shifted, 'number')} shifted")
        yield block
