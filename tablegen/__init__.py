"""Searchable instruction tables for Python and C, generated from readable YAML.

The names here and in `tablegen.model` are the public library; see docs/library.md.
"""

from tablegen.version import VERSION as __version__

# Even importing `typing` would show in the time of a rebuild that has nothing to do.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from tablegen.compare import Diff, diff
    from tablegen.errors import Diagnostic, Span, TablegenError
    from tablegen.evaluate import load
    from tablegen.model import Model
    from tablegen.output.builder import BuildResult, build
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'tablegen' has no attribute '{name}'")
        from importlib import import_module

        return getattr(import_module(f"tablegen.{_HOMES[name]}"), name)


_HOMES = {
    "BuildResult": "output.builder",
    "Diagnostic": "errors",
    "Diff": "compare",
    "Model": "model",
    "Span": "errors",
    "TablegenError": "errors",
    "build": "output.builder",
    "diff": "compare",
    "load": "evaluate",
}
__all__ = [
    "BuildResult",
    "Diagnostic",
    "Diff",
    "Model",
    "Span",
    "TablegenError",
    "__version__",
    "build",
    "diff",
    "load",
]
