"""The library's `diff`."""

import os
from collections.abc import Collection, Mapping
from typing import Any, Literal

from tablegen import progress
from tablegen.compare.breaking import only_breaking
from tablegen.compare.comparing import compare
from tablegen.compare.findings import Findings, TableDiff
from tablegen.compare.sides import Source, loaded_sides
from tablegen.model import Value
from tablegen.report.data import as_data, as_json
from tablegen.report.html import as_html
from tablegen.report.text import as_markdown, as_text


class Diff:
    """What differs between two sides. False if nothing does."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings

    def __bool__(self) -> bool:
        return bool(self._findings)

    @property
    def tables(self) -> Mapping[str, TableDiff]:
        """The tables that both sides have, and whose rows differ."""
        return self._findings.tables

    def to_dict(self) -> dict[str, Any]:
        """Return what `--format json` prints, less its `scope`, as dictionaries and lists."""
        return as_data(self._findings)

    def render(
        self,
        format: Literal["text", "json", "markdown", "html"] = "text",
        *,
        full: bool = False,
        colour: bool = False,
    ) -> str:
        """Return the report. `full` lists every row in text or Markdown; `colour` is for text."""
        match format:
            case "text":
                return as_text(self._findings, full=full, colour=colour)
            case "markdown":
                return as_markdown(self._findings, full=full)
            case "json":
                return as_json(self._findings)
            case "html":
                return as_html(self._findings)
        raise ValueError(f"unknown format {format!r}")


def diff(
    old: Source,
    new: Source | None = None,
    *,
    from_: str | None = None,
    to: str | None = None,
    git: str | None = None,
    parameters: Mapping[str, Value] | None = None,
    tables: Collection[str] = (),
    breaking: bool = False,
    code: str | os.PathLike[str] | None = None,
) -> Diff:
    """Compare two sources, or one with itself at another revision or commit.

    Args:
        old, new: Definitions as `load` takes them, a `.json` snapshot or a loaded model.
        from_, to: For the old and the new side, a hardware revision or `NAME=VALUE`.
        git: A commit that has the old side of `old`. The new side is the work tree.
        parameters: What `-D` sets, on both sides.
        tables: Compare only these.
        breaking: Keep only what would break a consumer.
        code: A file of machine code for the revision `from_`. Keep only what that uses.

    Raises `TablegenError` for a mistake in the arguments or in the definitions.
    """
    with (
        progress.doing("comparing"),
        loaded_sides(old, new, from_, to, git, parameters or {}) as sides,
    ):
        findings = compare(*sides, tables, parameters or (), code)
    return Diff(only_breaking(findings) if breaking else findings)
