"""Instruction tables, disassemblers and assemblers for Python and C, generated from readable YAML.

The names here and in `tablegen.model` are the public library; see docs/library.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tablegen.version import VERSION as __version__

# Each name is imported on first use, so that a rebuild with nothing to do stays quick.
if TYPE_CHECKING:
    from tablegen.diagnostics import Diagnostic, Span, TablegenError
    from tablegen.evaluate import load
    from tablegen.model import Model
    from tablegen.output.builder import BuildResult, build
    from tablegen.report.diff import Diff, diff
    from tablegen.tools.code import Code, Function
    from tablegen.tools.code_file import CodeFile, read_code
    from tablegen.tools.lines import Line
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'tablegen' has no attribute '{name}'")
        return getattr(import_module(f"tablegen.{_HOMES[name]}"), name)


_HOMES = {
    "BuildResult": "output.builder",
    "Code": "tools.code",
    "CodeFile": "tools.code_file",
    "Diagnostic": "diagnostics",
    "Diff": "report.diff",
    "Function": "tools.code",
    "Line": "tools.lines",
    "Model": "model",
    "Span": "diagnostics",
    "TablegenError": "diagnostics",
    "build": "output.builder",
    "diff": "report.diff",
    "load": "evaluate",
    "read_code": "tools.code_file",
}
__all__ = [
    "BuildResult",
    "Code",
    "CodeFile",
    "Diagnostic",
    "Diff",
    "Function",
    "Line",
    "Model",
    "Span",
    "TablegenError",
    "__version__",
    "build",
    "diff",
    "load",
    "read_code",
]
