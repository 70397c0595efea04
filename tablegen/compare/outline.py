"""Arranges findings as sections of lines, which text, Markdown and HTML then lay out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tablegen.compare.findings import REVISIONS, Declaration, EnumDiff, Findings, LayoutDiff
from tablegen.compare.rows import ADDED, CHANGED, REMOVED, Block, Line, RowReport, change_line
from tablegen.compare.words import ARROW, count, folded, some
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.text import printable, spell

MORE = "…"


@dataclass(frozen=True, slots=True)
class Section:
    """The lines about one table, one pair of layouts, the declarations or the enums."""

    title: str
    blocks: Sequence[Block]
    note: str = ""
    table: str | None = None
    layout: LayoutDiff | None = None

    @property
    def lines(self) -> list[Line]:
        """The lines of all blocks."""
        return [line for block in self.blocks for line in block]

    def shortened(self, most: int) -> "Section":
        """Return the section with about `most` lines of each block, and a count of the others."""
        blocks = [
            [*block[:most], Line(block[most].sign, "", note=f"{MORE} {len(block) - most:,} more")]
            if len(block) > most + 1
            else [_with_names(line, most) for line in block]
            for block in self.blocks
        ]
        return replace(self, blocks=blocks)


def _with_names(line: Line, lines: int) -> Line:
    # However short the report, a longer list keeps more entries: they are what the reader came for.
    entries = max(3 * lines, min(8 + len(line.names) // 8, 60))
    return line._replace(detail=folded(line.names, entries)) if line.names else line


def title_of(findings: Findings) -> str:
    """Name the two sides."""
    return printable(f"{findings.old} {ARROW} {findings.new}")


def verdict_of(findings: Findings) -> str:
    """Return what to say when nothing was found."""
    return "No breaking changes." if findings.breaking else "No differences."


def counts_of(findings: Findings) -> list[tuple[str, int, int, int]]:
    """Return each table's name, and how many rows it had added, removed and changed."""
    return [(n, len(t.added), len(t.removed), len(t.changed)) for n, t in findings.tables.items()]


def sections_of(findings: Findings, *, full: bool) -> list[Section]:
    """Return all there is to say. Unless `full`, lines stand for many rows where they can."""
    sections = [Section("Declarations", list(_declarations(findings.declarations)))]
    for name, table in findings.tables.items():
        # The sections of the layouts themselves say it better.
        if name != LAYOUT_TABLE or full or not findings.layouts:
            report = RowReport(table)
            sections.append(
                Section(name, report.listed() if full else report.summary(), table=name)
            )
    for name, changes in findings.encodings.items():
        has_bits = any(change.fields.keys() != {REVISIONS} for change in changes)
        title = f"{'Encodings' if has_bits else 'Revisions'} in {name}"
        sections.append(Section(title, [list(map(change_line, changes))]))
    sections += map(_layout, findings.layouts)
    sections.append(Section("Enums", list(_enums(findings.enums, full))))
    return [section for section in sections if section.lines]


def _sign(old: object, new: object) -> str:
    return ADDED if old is None else REMOVED if new is None else CHANGED


def _declarations(declarations: Sequence[Declaration]) -> Iterator[Block]:
    names = defaultdict(list)
    changed = []
    for item in declarations:
        if (sign := _sign(item.old, item.new)) != CHANGED:
            names[sign, item.table or "", item.kind].append(printable(item.name))
        else:
            what = "order of columns" if item.kind == "order" else f"{item.kind} {item.name}"
            detail = printable(f"{what}: {item.old} {ARROW} {item.new}")
            changed.append(Line(CHANGED, item.table or "", detail))
    for wanted in (ADDED, REMOVED):
        lines = [
            Line(sign, table, f"{kind}{'s' * (len(listed) > 1)} {', '.join(listed)}")
            for (sign, table, kind), listed in names.items()
            if sign == wanted
        ]
        yield sorted(lines, key=lambda line: bool(line.subject))
    yield changed


def _layout(layout: LayoutDiff) -> Section:
    parts = defaultdict(list)
    for name, (old, new) in layout.fields.items():
        parts[_sign(old, new)].append(f"{name} {f' {ARROW} '.join(filter(None, (old, new)))}")
    lines = [Line(s, "", "; ".join(parts[s])) for s in (ADDED, REMOVED, CHANGED) if s in parts]
    frame = (f"{name} {a or 'none'} {ARROW} {b or 'none'}" for name, (a, b) in layout.frame.items())
    names = f" {ARROW} ".join(dict.fromkeys((layout.old.name, layout.new.name)))
    return Section(
        printable(f"Layout {names}"),
        [lines, [Line(CHANGED, "", "; ".join(frame))] if layout.frame else []],
        count(layout.instructions, "instruction") if layout.instructions else "",
        layout=layout,
    )


def _enums(enums: Mapping[str, EnumDiff], full: bool) -> Iterator[Block]:
    for name, enum in enums.items():
        moved = [f"{spell(member)} {a} {ARROW} {b}" for member, (a, b) in enum.renumbered.items()]
        added, removed = list(map(spell, enum.added)), list(map(spell, enum.removed))
        block = []
        for sign, members in ((ADDED, added), (REMOVED, removed), (CHANGED, moved)):
            if full:
                block += [Line(sign, name, member) for member in members]
            elif members:
                block.append(Line(sign, name, some(members, 50)))
        if enum.shifted:
            block[-1] = block[-1]._replace(note=f"{count(enum.shifted, 'number')} shifted")
        yield block
