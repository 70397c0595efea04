"""The generated Python of the bundled definitions: `from tablegen.bundled.amdgpu import isa`."""

import os
import zlib
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from tablegen import paths

# A wheel has the packages in this folder, and a checkout has them where `make` writes them.
if paths.DATA != paths.PACKAGE:
    __path__.append(os.path.join(paths.DATA, "generated", "python"))


def ready_made(main: str) -> tuple[Any, dict[str, Any]] | None:
    """Return the module and the facts of a bundled set by its main file, unless it was edited."""
    name = os.path.basename(os.path.dirname(main))
    if main != os.path.join(paths.DEFINITIONS, name, paths.MAIN_FILE):
        return None
    try:
        about = import_module(f"{__name__}._{name}_facts")
        inputs = [os.path.join(paths.DATA, each) for each in about.INPUTS]
        if checksum(inputs) != about.CHECKSUM:
            return None
        return import_module(f"{__name__}.{name}.isa"), {**about.FACTS, "inputs": inputs}
    except (ModuleNotFoundError, OSError):
        return None


def checksum(files: Iterable[str]) -> int:
    """Return a number that changes with what these files hold."""
    total = 0
    for path in files:
        with open(path, "rb") as stream:
            total = zlib.crc32(stream.read(), total)
    return total
