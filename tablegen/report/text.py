"""Lays findings out as text for a terminal, and as Markdown."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from tablegen.compare.findings import Findings
from tablegen.report.fitting import TWO_SCREENS, shorter_and_shorter
from tablegen.report.outline import (
    ReportSection,
    counts_of,
    limits_of,
    sections_of,
    title_of,
    verdict_of,
)
from tablegen.report.rows import ADDED, CHANGED, REMOVED, Sentence
from tablegen.text import ARROW

_WIDTH = 100
_FRAME = 5  # The lines of the title, the headings and the hint.
_WIDEST_SUBJECT = 44
# Between the items of a list that has no brackets, before an arrow, and anywhere.
_BREAKS = (r"(?<=[,;]) (?![^\[]{0,200}\])", f" (?={ARROW})", " ")
_HEADINGS = ("Table", "Added", "Removed", "Changed")
_HINT = "This is a summary: --table NAME shows more of one table, and --full every row."

_BOLD, _DIM = "1", "2"
_COLOURS = {ADDED: "32", REMOVED: "31", CHANGED: "33"}


def _paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour and style and text.strip() else text


def as_text(findings: Findings, *, full: bool, colour: bool) -> str:
    """Return the report for a terminal."""
    lines = [_paint(title_of(findings), _BOLD, colour)]
    for sentence in limits_of(findings):
        lines += textwrap.wrap(
            sentence, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
    if not findings:
        lines.append(verdict_of(findings))
    if counts := _counts(findings):
        widths = [max(map(len, column)) for column in zip(*counts, strict=True)]
        lines.append("")
        for row in counts:
            styles = [_DIM] * 4 if row is _HEADINGS else ["", *_COLOURS.values()]
            cells = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
            painted = (
                _paint(cell, _DIM if cell.strip() == "0" else style, colour)
                for cell, style in zip(cells, styles, strict=True)
            )
            lines.append("  ".join(painted))
    sections, shortened = _fitted(findings, full)
    for section in sections:
        note = _paint(f"  ({section.note})", _DIM, colour) if section.note else ""
        lines += ["", _paint(section.title, _BOLD, colour) + note]
        lines += (f"  {line}" for line in _body(section, wrap=not full, colour=colour))
    if shortened:
        lines += ["", _paint(_HINT, _DIM, colour)]
    return "\n".join(lines) + "\n"


def as_markdown(findings: Findings, *, full: bool) -> str:
    """Return the report for a pull request. What definitions say stands in code blocks."""
    parts = [f"### {_escape(title_of(findings))}", *map(_escape, limits_of(findings))]
    if not findings:
        parts.append(verdict_of(findings))
    if counts := _counts(findings):
        rows = [f"| {' | '.join(map(_escape, row))} |" for row in counts]
        parts.append("\n".join([rows[0], "|---|--:|--:|--:|", *rows[1:]]))
    sections, shortened = _fitted(findings, full)
    for section in sections:
        # Highlighters of `diff` know a changed line by `!`.
        body = re.sub(r"(?m)^~", "!", "\n".join(_body(section, wrap=not full, colour=False)))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        note = f" ({section.note})" if section.note else ""
        parts += [f"#### {_escape(section.title)}{note}", f"{fence}diff\n{body}\n{fence}"]
    if shortened:
        parts.append(re.sub(r"--\w+( NAME)?", r"`\g<0>`", _HINT))
    return "\n\n".join(parts) + "\n"


def _escape(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~#$]|\b_|_\b", r"\\\g<0>", text)


def _counts(findings: Findings) -> list[Sequence[str]]:
    rows = [[name, *(f"{n:,}" for n in numbers)] for name, *numbers in counts_of(findings)]
    return [_HEADINGS, *rows] if rows else []


def _fitted(findings: Findings, full: bool) -> tuple[list[ReportSection], bool]:
    """Return the sections, cut as little as will fit two screens, and whether rows go unsaid."""
    whole = sections_of(findings, full=full)
    if full:
        return whole, False
    for sections in shorter_and_shorter(findings, whole):
        heights = (2 + len(list(_body(section, wrap=True, colour=False))) for section in sections)
        if _FRAME + len(findings.tables) + sum(heights) <= TWO_SCREENS:
            break
    rows = sum(sum(numbers) for _, *numbers in counts_of(findings))
    lines = sum(len(section.lines) for section in sections if section.table)
    is_cut = sum(len(section.lines) for section in sections) < sum(len(s.lines) for s in whole)
    return sections, is_cut or lines < rows


def _body(section: ReportSection, *, wrap: bool, colour: bool) -> Iterator[str]:
    lengths = (len(line.subject) for line in section.lines if line.detail or line.note)
    column = max((length for length in lengths if length <= _WIDEST_SUBJECT), default=0)
    for line in section.lines:
        yield from _lay_out(line, column, wrap, colour)


def _lay_out(line: Sentence, column: int, wrap: bool, colour: bool) -> Iterator[str]:
    """Yield `line`, with its detail at `column`, broken at spaces where it is too wide."""
    tint = _COLOURS[line.sign]
    note = f"({line.note})" if line.detail and line.note else line.note
    pieces = [(line.subject, tint), (line.detail, "" if line.subject else tint), (note, _DIM)]
    text, used = _paint(line.sign, tint, colour), 1
    gap = 1
    for piece, style in filter(lambda piece: piece[0], pieces):
        for chunk in _chunks(piece) if wrap else [piece]:
            if wrap and used + gap + len(chunk) > _WIDTH - 2 and used > 3:
                yield text
                text, used, gap = "", 0, 4 if line.subject else 2
            text += " " * gap + _paint(chunk, style, colour)
            used, gap = used + gap + len(chunk), 1
        gap = 2 + (max(0, column + 2 - used) if piece is line.subject else 0)
    yield text


def _chunks(text: str, breaks: Sequence[str] = _BREAKS) -> Iterator[str]:
    """Split `text` at the first of `breaks`, and at the next only what is still too long."""
    for part in re.split(breaks[0], text):
        yield from _chunks(part, breaks[1:]) if len(part) > _WIDTH // 2 and breaks[1:] else [part]
