"""The page that `diff --format html` prints."""

from collections.abc import Mapping, Sequence

from tablegen.compare.findings import (
    Change,
    EnumDiff,
    Findings,
    LayoutDiff,
    NamedRow,
    TableComparison,
)
from tablegen.report.outline import (
    ReportSection,
    counts_of,
    limits_of,
    members_of,
    sections_of,
    title_of,
    verdict_of,
)
from tablegen.report.rows import ADDED, CHANGED, REMOVED, Block, Sentence
from tablegen.report.words import fitted
from tablegen.site.page import render_page
from tablegen.site.shapes import shape_of
from tablegen.site.sheets import Cell, Data, cell_of, column_of, traits_of
from tablegen.text import ARROW, count, spell

_TONES = {ADDED: "added", REMOVED: "removed", CHANGED: "changed"}
_NAME = "mnemonic"
# What a change to these columns is called.
_KINDS = {_NAME: "renamed", "opcode": "renumbered", "number": "renumbered"}
# A click shows the others.
_MOST_LINES = 12
_NAMES_WIDTH = 200


def as_html(findings: Findings) -> str:
    """Return one file with the summary, every row that differs and the layouts."""
    sections = sections_of(findings, full=False)
    numbered = list(enumerate(sections, 1))
    data = {
        "sheets": {n: _sheet(s.table, findings.tables[s.table]) for n, s in numbered if s.table},
        "layouts": {n: _comparison(s.layout) for n, s in numbered if s.layout},
    }
    return render_page(
        "diff.html.jinja",
        data,
        title=title_of(findings),
        remarks=[*limits_of(findings), *([] if findings else [verdict_of(findings)])],
        counts={name: numbers for name, *numbers in counts_of(findings)},
        anchors={section.table: number for number, section in numbered},
        parts=[(section, _blocks(section, findings.enums)) for section in sections],
        tones=_TONES,
    )


def _blocks(section: ReportSection, enums: Mapping[str, EnumDiff]) -> list[tuple[Block, Block]]:
    """Return, of each block, the lines that are shown and those that are folded away."""
    blocks = [[_with_names(line) for line in block] for block in section.blocks]
    if section.layout and (names := section.layout.names):
        is_new = section.layout.old.name != section.layout.new.name
        verb = "went to" if is_new else "use"
        subject = f"{count(len(names), 'instruction')} {verb} {section.layout.new.name}:"
        blocks.append([_with_names(Sentence(CHANGED, subject, names=names))])
    elif section.title == "Enums" and not section.table:
        blocks = [[_with_members(line, enums[line.subject]) for line in block] for block in blocks]
    cuts = [_MOST_LINES if len(block) > _MOST_LINES + 1 else len(block) for block in blocks]
    return [(block[:cut], block[cut:]) for block, cut in zip(blocks, cuts, strict=True)]


def _with_names(line: Sentence) -> Sentence:
    """Give a list of names its detail. It keeps `names` only if that leaves some out."""
    if not line.names:
        return line
    detail = fitted(line.names, _NAMES_WIDTH)
    return line._replace(detail=detail, names=() if detail == ", ".join(line.names) else line.names)


def _with_members(line: Sentence, enum: EnumDiff) -> Sentence:
    names = members_of(enum, str)[line.sign]
    return line if line.detail == ", ".join(names) else line._replace(names=names)


def _comparison(change: LayoutDiff) -> Data:
    names = [change.old.name, change.new.name]
    return {
        "sides": [shape_of(change.old), shape_of(change.new)],
        "labels": ["old", "new"] if names[0] == names[1] else names,
        "changed": list(change.fields),
    }


def _sheet(name: str, table: TableComparison) -> Data:
    """Return the rows that differ, as templates/html/diff-sheet.js reads them."""
    fields = {field.name: field for field in (*table.old.fields, *table.new.fields)}
    every = dict.fromkeys(table.new.columns + table.old.columns)
    shown = [column for column in every if column not in table.hidden]
    # A change to a column is a kind of change, under a name that no other kind has.
    taken = {*_TONES.values(), *_KINDS.values()}
    called = {c: f"column {c}" if c in taken else _KINDS.get(c, c) for c in shown}
    kinds: list[tuple[str, ...]] = [
        *(("added",) for _ in table.added),
        *(("removed",) for _ in table.removed),
        *(("changed", *(called[c] for c in shown if c in row.fields)) for row in table.changed),
    ]
    present = {kind for each in kinds for kind in each}
    order = dict.fromkeys((*_TONES.values(), *_KINDS.values(), *called.values()))
    signs = column_of("±", map(_sign, kinds)) | {"kinds": list(dict.fromkeys(kinds))}
    columns = [_column(table, c) | traits_of(fields[c], table.radixes[c]) for c in shown]
    return {
        "name": name,
        "length": len(kinds),
        "key": [column for column in table.key if column in shown],
        "renamed": _NAME,
        "kinds": [kind for kind in order if kind in present],
        "columns": [signs, *columns],
    }


def _sign(kinds: Sequence[str]) -> Cell:
    sign, *what = kinds
    return Cell(f"{sign}: {', '.join(what)}" if what else sign, sign)


def _column(table: TableComparison, name: str) -> Data:
    """Return a column, with the old and the new text of each changed cell in `changes`."""
    radix = table.radixes[name]
    sides: dict[Cell, list[str]] = {}

    def plain(row: NamedRow) -> Cell:
        return cell_of(row[name], radix) if name in row else Cell("")

    def changed(change: Change) -> Cell:
        if name not in change.fields:
            return plain(change.row)
        old, new = (spell(value, radix) for value in change.fields[name])
        cell = Cell(f"{old} {ARROW} {new}", "changed", old)
        sides[cell] = [cell_of(value, radix).text for value in change.fields[name]]
        return cell

    cells = [*map(plain, table.added), *map(plain, table.removed), *map(changed, table.changed)]
    changes = {code: sides[cell] for code, cell in enumerate(dict.fromkeys(cells)) if cell in sides}
    return column_of(name, cells) | ({"changes": changes} if changes else {})
