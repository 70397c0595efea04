"""The generated Python of an instruction set, built into the cache and imported from there.

A second run loads no definitions: `shortcut` tells that nothing has changed.
"""

import importlib.util
import json
import os
import sys
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tablegen import paths
from tablegen.output import shortcut

_PACKAGE = "tablegen_instruction_set"
_ABOUT = "about.json"


class Runnable(NamedTuple):
    """The generated module, and what a listing needs beside it.

    Attributes:
        aliases: The revision that each other name stands for.
    """

    isa: Any
    aliases: Mapping[str, str]
    comment: str
    parcel: int
    big_endian: bool
    elf_machine: int | None


def runnable(source: str, defines: Mapping[str, str], strict: bool = False) -> Runnable:
    """Return the instruction set of some definitions."""
    main = os.path.abspath(paths.main_file(source) or source)
    key = ["instruction set", main, *(f"{name}={value}" for name, value in sorted(defines.items()))]
    key += ["--strict"] * strict
    # Two keys can share a folder; the note of each then sees that the other has written there.
    folder = os.path.join(paths.cache_folder(), f"isa-{zlib.crc32(ascii(key).encode()):08x}")
    if shortcut.nothing_to_do(key):
        return _imported(folder)
    with suppress(OSError):
        os.makedirs(folder, exist_ok=True)
    if os.access(folder, os.W_OK):
        _build(source, defines, folder, key)
        return _imported(folder)
    import tempfile

    with tempfile.TemporaryDirectory(prefix="tablegen-") as scratch:
        _build(source, defines, scratch, None)
        return _imported(scratch)


def _build(source: str, defines: Mapping[str, str], folder: str, key: list[str] | None) -> None:
    started = time.time_ns()
    if sys.stderr and sys.stderr.isatty():  # A large set takes long enough to look like a hang.
        print(f"tablegen: building the instruction set of {source}", file=sys.stderr)
    from dataclasses import replace

    from tablegen.errors import error
    from tablegen.evaluate import load
    from tablegen.output.package import render_package
    from tablegen.output.shortcut_note import note_build

    model = load(source, defines)
    instructions = model.instruction_set()
    if instructions is None:
        raise error(
            f"'{source}' has no instruction set",
            None,
            "it needs an 'instruction_set' whose 'when' holds; of several, it must name one",
        )
    renamed = replace(instructions, module="isa")
    alone = replace(
        model, name=_PACKAGE, outputs=tuple, validate=lambda: None, instruction_set=lambda: renamed
    )
    package = render_package(alone, folder, ["python"], "", ())
    package.files[_ABOUT] = json.dumps(
        {
            "aliases": {a: r for a, r in model.revisions().items() if r in instructions.revisions},
            "comment": next(iter(instructions.comments), ";"),
            "parcel": instructions.parcel,
            "big_endian": instructions.big_endian,
            "elf_machine": instructions.elf_machine,
        }
    )
    package.write(force=True)
    if key:
        note_build(key, started, [package], [], [])


def _imported(folder: str) -> Runnable:
    for name in [name for name in sys.modules if name.partition(".")[0] == _PACKAGE]:
        del sys.modules[name]
    path = os.path.join(folder, "python", _PACKAGE, "__init__.py")
    spec = importlib.util.spec_from_file_location(_PACKAGE, path)
    assert spec
    sys.modules[_PACKAGE] = importlib.util.module_from_spec(spec)
    with open(os.path.join(folder, _ABOUT), encoding="utf-8") as about:
        return Runnable(importlib.import_module(f"{_PACKAGE}.isa"), **json.load(about))
