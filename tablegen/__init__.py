"""Searchable instruction tables for Python and C, generated from readable YAML.

The names here and in `tablegen.model` are the public library; see docs/library.md.
"""

from typing import TYPE_CHECKING

from tablegen import compare as _compare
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
        return _from_its_home(name, _HOMES, "tablegen")

    _compare.__getattr__ = lambda name: _from_its_home(name, _COMPARE_HOMES, "tablegen.compare")


def _from_its_home(name: str, homes: dict[str, str], module: str) -> object:
    if name not in homes:
        raise AttributeError(f"module '{module}' has no attribute '{name}'")
    from importlib import import_module

    return getattr(import_module(f"tablegen.{homes[name]}"), name)


# `tablegen.compare` offers these too. It cannot import `report` itself, which is a later stage.
_COMPARE_HOMES = {
    "Change": "compare.findings",
    "Diff": "report.diff",
    "TableDiff": "compare.findings",
    "diff": "report.diff",
}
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
