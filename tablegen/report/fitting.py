"""Cuts a report down to about two screens."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tablegen.compare.findings import Findings, LayoutDiff
from tablegen.report.outline import MORE, ReportSection
from tablegen.report.rows import CHANGED, Sentence
from tablegen.report.words import fitted, some
from tablegen.text import ARROW, printable

TWO_SCREENS = 100
_LINES_OF_A_BLOCK = (TWO_SCREENS, 40, 30, 20, 12, 8, 6, 4, 3)


class _Room(NamedTuple):
    """The characters that a guide has for a list of instructions, a layout, and another table."""

    names: int
    layout: int
    table: int
    layouts: int = TWO_SCREENS  # How many are shown.


# With a line for each kind of change in a family, and then with one paragraph for a family.
_APART = (_Room(500, 500, 240), _Room(320, 330, 240), _Room(150, 240, 240), _Room(150, 240, 150))
_JOINED = (
    *(_Room(100, 240, 150), _Room(75, 160, 150), _Room(60, 160, 70), _Room(45, 160, 70)),
    *(_Room(45, 70, 70, 12), _Room(30, 70, 70, 8), _Room(0, 70, 70, 6)),
)


def shorter_and_shorter(
    findings: Findings, whole: Sequence[ReportSection]
) -> Iterator[list[ReportSection]]:
    """Yield ways to cut the sections. Across hardware, an instruction set keeps the most room."""
    guide = [s for s in whole if s.table and findings.tables[s.table].new.part == "instructions"]
    is_guide = guide and not findings.of_versions
    for most in _LINES_OF_A_BLOCK[: 5 if is_guide else None]:
        yield [section.shortened(most) for section in whole]
    tables = [section for section in whole if section.table and section not in guide]
    rest = [section.shortened(3) for section in whole if not (section.table or section.layout)]
    layouts = [section.layout for section in whole if section.layout]
    for room in (*_APART, *_JOINED) if is_guide else ():
        sections = [
            _families(guide[0], room.names, joined=room in _JOINED),
            _fields(layouts, room.layout).shortened(room.layouts),
            ReportSection("Other tables", [[_gist(section, room.table) for section in tables]]),
            *rest,
        ]
        yield [section for section in sections if section.lines]


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[:width].rpartition(' ')[0]} {MORE}"


def _sign(lines: Sequence[Sentence]) -> str:
    return lines[0].sign if len({line.sign for line in lines}) == 1 else CHANGED


def _families(guide: ReportSection, width: int, *, joined: bool) -> ReportSection:
    def said(line: Sentence) -> str:
        names = fitted(line.names, width) if width else f"{len(line.names):,}"
        return f"{line.lead} {names}"

    if not all(line.lead for line in guide.lines):
        return guide
    if not joined:
        return replace(guide, blocks=[[line._replace(detail=said(line)) for line in guide.lines]])
    families = ((name, list(lines)) for name, lines in groupby(guide.lines, lambda ln: ln.subject))
    paragraphs = [Sentence(_sign(of), name, "; ".join(map(said, of))) for name, of in families]
    return replace(guide, blocks=[paragraphs])


def _fields(layouts: Sequence[LayoutDiff], width: int) -> ReportSection:
    """Return one section for all layouts, with one line for those that changed alike."""
    alike: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for layout in layouts:
        fields = layout.fields.items()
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
        alike[detail][f" {ARROW} ".join(dict.fromkeys((layout.old.name, layout.new.name)))] = None
    lines = (
        Sentence(CHANGED, printable(some([*names])), text) for text, names in alike.items() if text
    )
    return ReportSection("Fields", [list(lines)])


def _gist(section: ReportSection, width: int) -> Sentence:
    """Return the first of each kind of thing that a section says, as one line."""
    blocks = [block for block in section.shortened(1).blocks if block]
    sign = _sign([line for block in blocks for line in block])

    def said(line: Sentence) -> str:
        detail = fitted(line.names, max(40, width // len(blocks))) if line.names else line.detail
        words = filter(None, ("" if line.sign == sign else line.sign, line.subject, detail))
        return " ".join(words) if line.subject or detail else line.note

    detail = "; ".join(said(line) for block in blocks for line in block)
    return Sentence(sign, section.title, _cut(detail, width))
