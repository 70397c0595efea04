"""Mistakes in what a user gave us, with their positions. It knows no stage."""

from tablegen.diagnostics.errors import (
    DependencyError,
    Mistakes,
    RunawayError,
    TablegenError,
    UnplacedError,
    error,
    gather_all,
    gather_each,
    placed_at,
    with_notes,
)
from tablegen.diagnostics.messages import MOST_SHOWN, Diagnostic, Hinted, diagnostic, report
from tablegen.diagnostics.positions import SourceFile, Span
from tablegen.diagnostics.suggestions import lacks, suggest, unknown
from tablegen.diagnostics.warnings import Warnings, Watch, watched_warnings

__all__ = [
    "MOST_SHOWN",
    "DependencyError",
    "Diagnostic",
    "Hinted",
    "Mistakes",
    "RunawayError",
    "SourceFile",
    "Span",
    "TablegenError",
    "UnplacedError",
    "Warnings",
    "Watch",
    "diagnostic",
    "error",
    "gather_all",
    "gather_each",
    "lacks",
    "placed_at",
    "report",
    "suggest",
    "unknown",
    "watched_warnings",
    "with_notes",
]
