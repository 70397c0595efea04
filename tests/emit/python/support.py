"""Builds definitions to Python, and imports the result."""

import importlib
import itertools
import sys

from tests.emit.support import rendered

_numbers = itertools.count()


def build(folder, text):
    """Write the package of `text` under a name of its own, and return its folder."""
    package = folder / f"generated_here_{next(_numbers)}"
    package.mkdir()
    for path, content in rendered(folder, text, ["python"]).files.items():
        (package / path.rpartition("/")[2]).write_text(content, encoding="utf-8")
    return package


def imported(package, module="defs"):
    sys.path.insert(0, str(package.parent))
    try:
        importlib.invalidate_caches()
        return importlib.import_module(f"{package.name}.{module}")
    finally:
        sys.path.remove(str(package.parent))
