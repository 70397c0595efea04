"""Cuts a report down to about two screens."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tablegen.compare.findings import VALUES, Findings, LayoutDiff, TableComparison
from tablegen.grouping import grouped
from tablegen.report.operands import KINDS
from tablegen.report.outline import MORE, ReportSection
from tablegen.report.rows import CHANGED, Sentence
from tablegen.report.words import fitted, some
from tablegen.text import ARROW, printable

TWO_SCREENS = 100
_LINES_OF_A_BLOCK = (TWO_SCREENS, 40, 30, 20, 12, 8, 6, 4, 3)


class _Room(NamedTuple):
    """The characters that a guide has for some of its parts.

    Attributes:
        names: For a list of instructions.
        values: For a list of operands' values, and `kind` for all those that changed in one way.
        layout, table: For a layout, whose fields are counted if there is none, and for a table.
        layouts: How many layouts are shown.
    """

    names: int
    values: int
    kind: int
    layout: int
    table: int
    layouts: int = TWO_SCREENS


# With a line for each kind of change in a family, and then with one paragraph for a family.
_APART = (
    *(_Room(500, 240, 4000, 500, 240), _Room(320, 120, 4000, 330, 240)),
    *(_Room(150, 80, 2000, 240, 240), _Room(150, 60, 2000, 240, 150)),
)
_JOINED = (
    *(_Room(100, 60, 1500, 240, 150), _Room(75, 50, 1200, 160, 150), _Room(60, 45, 1200, 160, 70)),
    *(_Room(45, 45, 1200, 160, 70), _Room(45, 45, 1200, 0, 70, 12), _Room(45, 45, 900, 0, 70, 12)),
    *(
        _Room(45, 30, 900, 0, 70, 12),
        _Room(45, 30, 600, 0, 70, 12),
        _Room(45, 30, 400, 0, 70, 12),
        _Room(30, 30, 400, 0, 70, 8),
    ),
    *(_Room(0, 30, 500, 0, 70, 6), _Room(0, 30, 200, 0, 70, 3)),
)
# How many of the functions to edit a summary names.
_FUNCTIONS = 4
# With less room for names than this, a guide leaves out what follows from the rest of it.
_TIGHT = 75
# Of the room for a kind of change, these get a part, since no old line fails for them.
_LESSER = ("superseded", "renamed", "wider", "looser", "new")


def shorter_and_shorter(
    findings: Findings, whole: Sequence[ReportSection]
) -> Iterator[list[ReportSection]]:
    """Yield ways to cut the sections. Across hardware, an instruction set keeps the most room."""
    parts = {findings.tables[s.table].new.part: s for s in whole if s.table}
    guide, values = parts.get("instructions"), parts.get(VALUES)
    is_guide = guide and not findings.of_versions and not findings.scope.code
    layouts = [section.layout for section in whole if section.layout]
    if findings.scope.code:
        kept = (s if s.table else s.shortened(_FUNCTIONS) for s in whole if not s.layout)
        whole = [*kept, _fields(layouts, 160)]
    for most in _LINES_OF_A_BLOCK[: 5 if is_guide else None]:
        yield [section.shortened(most) for section in whole if section.lines]
    if not (guide and is_guide):
        return
    tables = [section for section in whole if section.table and section not in (guide, values)]
    rest = [section.shortened(3) for section in whole if not (section.table or section.layout)]
    for room in (*_APART, *_JOINED):
        told = [s for s in tables if room.names >= _TIGHT or _is_brief(findings.tables[s.title])]
        sections = [
            _families(guide, room.names, joined=room in _JOINED),
            *([_kinds(values, room)] if values else []),
            _fields(layouts, room.layout).shortened(room.layouts),
            ReportSection("Other tables", [[_gist(section, room.table) for section in told]]),
            *rest,
        ]
        yield [section for section in sections if section.lines]


def _is_brief(table: TableComparison) -> bool:
    """Say whether a table is about the revision itself, and so is worth a line."""
    return table.new.part == "features" or not table.key


def _kinds(values: ReportSection, room: _Room) -> ReportSection:
    """Return one paragraph for each way in which operands' values changed."""
    lines = []
    for kind, block in zip(KINDS, values.blocks, strict=True):
        said = [f"{fitted(line.names, room.values)} ({_short(line)})" for line in block]
        detail = some(said or [""], room.kind // (12 if kind in _LESSER else 1), "; ")
        lines += [Sentence(KINDS[kind][0], kind, detail)] if block else []
    return replace(values, blocks=[lines])


def _short(line: Sentence) -> str:
    """Return the instructions of a line about values, and the feature that causes it, if any."""
    causes = re.findall(r"\bwith(?:out)? \S+$", line.note)
    return ", ".join([re.sub(r" and ([\d,]+) more$", r" +\1", line.subject), *causes])


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[:width].rpartition(' ')[0]} {MORE}"


def _sign(lines: Sequence[Sentence]) -> str:
    return lines[0].sign if len({line.sign for line in lines}) == 1 else CHANGED


def _families(guide: ReportSection, width: int, *, joined: bool) -> ReportSection:
    def said(line: Sentence) -> str:
        # The assembler takes care of new opcodes, so their names are the first to go.
        is_counted = width < _TIGHT and line.lead == "renumbered" and ARROW not in line.names[0]
        names = fitted(line.names, width) if width and not is_counted else f"{len(line.names):,}"
        return f"{line.lead} {names}"

    if not all(line.lead for line in guide.lines):
        return guide
    if width < _TIGHT:
        guide = replace(guide, blocks=[[line for line in guide.lines if line.lead != "also"]])
    if not joined:
        return replace(guide, blocks=[[line._replace(detail=said(line)) for line in guide.lines]])
    families = ((name, list(lines)) for name, lines in groupby(guide.lines, lambda ln: ln.subject))
    paragraphs = [Sentence(_sign(of), name, "; ".join(map(said, of))) for name, of in families]
    return replace(guide, blocks=[paragraphs])


def _fields(layouts: Sequence[LayoutDiff], width: int) -> ReportSection:
    """Return one section for all layouts, with one line for those that changed alike."""
    alike: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for layout in layouts:
        fields = sorted(layout.fields.items(), key=lambda item: item[0] not in ("op", "opcode"))
        kinds = {
            "gone": [name for name, (_, new) in fields if not new],
            "new": [f"{name} {new}" for name, (old, new) in fields if not old],
            "moved": [f"{name} {old} {ARROW} {new}" for name, (old, new) in fields if old and new],
            "": [
                f"{name} {old} {ARROW} {new}"
                for name, (old, new) in layout.frame.items()
                if name in ("bytes", "fixed") and old and new
            ],
        }
        # What moved has the room that the shorter lists leave.
        waiting = sorted(filter(kinds.get, kinds), key=lambda kind: len(kinds[kind]))
        parts, left = {}, width
        for done, kind in enumerate(waiting):
            parts[kind] = fitted(kinds[kind], left // (len(waiting) - done))
            left -= len(parts[kind])
        told = (kind for kind in ("moved", "new", "gone", "") if kind in parts)
        detail = "; ".join(f"{kind} {parts[kind]}".strip() for kind in told)
        if not width:
            first, *rest = [kind for kind in ("moved", "new", "gone", "") if kinds[kind]] or [""]
            counted = (f"{len(kinds[kind])} {kind}" for kind in rest if kind)
            detail = "; ".join([f"{first} {some(kinds[first], 0)}".strip(), *counted])
        alike[detail][f" {ARROW} ".join(dict.fromkeys((layout.old.name, layout.new.name)))] = None
    lines = (
        Sentence(CHANGED, printable(some([*names])), text) for text, names in alike.items() if text
    )
    return ReportSection("Fields", [list(lines)])


def _gist(section: ReportSection, width: int) -> Sentence:
    """Return the first of each kind of thing that a section says, as one line."""
    blocks = [block for block in section.shortened(1).blocks if block]
    if all(line.subject and not line.detail for line in section.lines):
        names = grouped((line.sign, line.subject) for line in section.lines)
        blocks = [[Sentence(sign, "", names=listed)] for sign, listed in names.items()]
    sign = _sign([line for block in blocks for line in block])

    def said(line: Sentence) -> str:
        detail = fitted(line.names, max(40, width // len(blocks))) if line.names else line.detail
        words = filter(None, ("" if line.sign == sign else line.sign, line.subject, detail))
        return " ".join(words) if line.subject or detail else line.note

    detail = "; ".join(said(line) for block in blocks for line in block)
    return Sentence(sign, section.title, _cut(detail, width))
