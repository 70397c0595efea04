"""Compares tables across hardware revisions, parameter settings, sources and commits."""

import json
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from typing import Any, Literal

from tablegen.compare.breaking import only_breaking
from tablegen.compare.comparing import compare
from tablegen.compare.data import as_data
from tablegen.compare.findings import Change, Findings, TableDiff
from tablegen.compare.sides import Loader, Request, Source, request
from tablegen.compare.text import as_markdown, as_text
from tablegen.errors import error
from tablegen.model import Model, Value

__all__ = ["Change", "Diff", "TableDiff", "diff"]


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
        """Return everything, as the dictionaries and lists that `--format json` prints."""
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
                return json.dumps(self.to_dict(), ensure_ascii=False) + "\n"
            case "html":
                from tablegen.site.report import as_html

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
) -> Diff:
    """Compare two sources, or one with itself at another revision or commit.

    Args:
        old, new: Definitions as `load` takes them, a `.json` snapshot or a loaded model.
        from_, to: For the old and the new side, a hardware revision or `NAME=VALUE`.
        git: A commit that has the old side of `old`. The new side is the work tree.
        parameters: What `-D` sets, on both sides.
        tables: Compare only these.
        breaking: Keep only what would break a consumer.

    Raises `TablegenError` for a mistake in the arguments or in the definitions.
    """
    if new is not None and git is not None:
        raise error("--git compares one source with its past, and two were given")
    if (new, from_, to, git) == (None, None, None, None):
        raise error("nothing to compare with: give a second source, --from and --to, or --git")
    before, after = request(old, from_), request(old if new is None else new, to)
    loader = Loader(parameters or {})
    with ExitStack() as stack:
        if git is not None:
            from tablegen.compare.git import checked_out

            def load(main: str) -> Model:
                return loader.model(Request(main, main, from_), after)

            past = stack.enter_context(checked_out(loader.model(after, after), git, load))
            before = Request(past, f"{before.name} at {git}", from_)
        findings = compare(*loader.sides(before, after), tables)
    return Diff(only_breaking(findings) if breaking else findings)
