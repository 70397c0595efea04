"""Instruction tables, disassemblers and assemblers for Python and C, generated from readable YAML.

The names here and in `tablegen.model` are the public library; see docs/library.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tablegen.version import VERSION

__version__ = VERSION

# Each name is imported on first use, so that a rebuild with nothing to do stays quick.
if TYPE_CHECKING:
    from tablegen.diagnostics import Diagnostic as Diagnostic
    from tablegen.diagnostics import Span as Span
    from tablegen.diagnostics import TablegenError as TablegenError
    from tablegen.evaluate import load as load
    from tablegen.model import Model as Model
    from tablegen.output.builder import BuildResult as BuildResult
    from tablegen.output.builder import build as build
    from tablegen.report.diff import Diff as Diff
    from tablegen.report.diff import diff as diff
    from tablegen.tools.code import Code as Code
    from tablegen.tools.code import Function as Function
    from tablegen.tools.code_file import CodeFile as CodeFile
    from tablegen.tools.code_file import read_code as read_code
    from tablegen.tools.lines import Line as Line
    from tablegen.tools.programs import Program as Program
    from tablegen.tools.programs import assemble as assemble
    from tablegen.tools.source_listing import program_of as program_of
else:
    _NAMES = {
        "diagnostics": ("Diagnostic", "Span", "TablegenError"),
        "evaluate": ("load",),
        "model": ("Model",),
        "output.builder": ("BuildResult", "build"),
        "report.diff": ("Diff", "diff"),
        "tools.code": ("Code", "Function"),
        "tools.code_file": ("CodeFile", "read_code"),
        "tools.lines": ("Line",),
        "tools.programs": ("Program", "assemble"),
        "tools.source_listing": ("program_of",),
    }
    _HOMES = {name: home for home, names in _NAMES.items() for name in names}
    __all__ = sorted(["__version__", *_HOMES])

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'tablegen' has no attribute '{name}'")
        return getattr(import_module(f"tablegen.{_HOMES[name]}"), name)
