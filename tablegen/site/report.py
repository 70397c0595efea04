"""The page that `diff --format html` prints."""

from collections.abc import Iterator

from tablegen.compare.findings import Cells, Findings, TableComparison
from tablegen.compare.outline import counts_of, sections_of, title_of, verdict_of
from tablegen.compare.rows import ADDED, CHANGED, REMOVED
from tablegen.compare.words import ARROW
from tablegen.site.drawing import draw_together
from tablegen.site.page import render_page
from tablegen.site.sheets import Cell, Data, cell_of, column_of
from tablegen.text import spell

_TONES = {ADDED: "added", REMOVED: "removed", CHANGED: "changed"}
# The sheet under a summary has the rest.
_MOST_LINES = 12


def as_html(findings: Findings) -> str:
    """Return one file with the summary, every row that differs and the layouts."""
    sections = [
        section.shortened(_MOST_LINES) if section.table else section
        for section in sections_of(findings, full=False)
    ]
    sheets = [_sheet(s.table, findings.tables[s.table]) for s in sections if s.table]
    return render_page(
        "diff.html.jinja",
        {"sheets": sheets},
        title=title_of(findings),
        verdict="" if findings else verdict_of(findings),
        breaking=findings.breaking,
        counts={name: numbers for name, *numbers in counts_of(findings)},
        sections=[
            (section, section.layout and draw_together(section.layout)) for section in sections
        ],
        tones=_TONES,
    )


def _sheet(name: str, table: TableComparison) -> Data:
    shown = [
        c for c in dict.fromkeys(table.new.columns + table.old.columns) if c not in table.hidden
    ]
    kinds = {"added": table.added, "removed": table.removed, "changed": table.changed}
    signs = [(kind, kind) for kind, rows in kinds.items() for _ in rows]
    columns = [column_of(column, _cells(table, column)) for column in shown]
    return {"name": name, "length": len(signs), "columns": [column_of("±", signs), *columns]}


def _cells(table: TableComparison, column: str) -> Iterator[Cell]:
    def plain(row: Cells) -> Cell:
        return cell_of(row[column]) if column in row else ("", "")

    yield from map(plain, table.added)
    yield from map(plain, table.removed)
    for change in table.changed:
        pair = change.fields.get(column)
        yield (f" {ARROW} ".join(map(spell, pair)), "changed") if pair else plain(change.row)
