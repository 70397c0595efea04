"""The generated Python of an instruction set, compiled, kept in the cache and run from memory.

A second run, from any folder, loads no definitions: `shortcut` tells that nothing has changed.
"""

import importlib
import os
import sys
import time
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any, NamedTuple, cast

from tablegen import paths
from tablegen.output import kept_warnings, shortcut

_PACKAGE = "tablegen_instruction_set"
_KIND = "isa"


class Runnable(NamedTuple):
    """The generated module, and what a listing needs beside it.

    Attributes:
        revisions: The base of each, and the class and the flags of the ELF files that are for it.
        aliases: The revision that each other name stands for.
        dialect: The `Dialect`, as data.
        inputs: The definitions and templates that it was built from.
    """

    isa: Any
    revisions: Mapping[str, tuple[str, int | None, int | None]]
    aliases: Mapping[str, str]
    comments: Sequence[str]
    parcel: int
    big_endian: bool
    high_parcel_first: bool
    elf_machine: int | None
    elf_mask: int
    dialect: Sequence[Any]
    inputs: Sequence[str]

    @property
    def comment(self) -> str:
        """What starts a comment in a listing."""
        return next(iter(self.comments), ";")


# Each module's code, the other fields of a `Runnable`, and the warnings of the definitions.
_Built = tuple[dict[str, CodeType], dict[str, Any], list[kept_warnings.Kept]]


def runnable(source: str, defines: Mapping[str, str], strict: bool = False) -> Runnable:
    """Return the instruction set of some definitions, and give their warnings as `load` does."""
    main = paths.absolute(paths.main_file(source) or source)
    # A strict build checks all the definitions, and not only those that the instructions need.
    key = main, sorted(defines.items()), strict
    known = cast(_Built | None, shortcut.recall(_KIND, key))
    modules, about, warnings = known or _build(source, defines, strict, key)
    kept_warnings.give_again(warnings, strict)
    return Runnable(_Modules(modules).imported(f"{_PACKAGE}.isa"), **about)


def _build(source: str, defines: Mapping[str, str], strict: bool, key: object) -> _Built:
    started = time.time_ns()
    if sys.stderr and sys.stderr.isatty():  # A large set takes long enough to look like a hang.
        print(f"tablegen: building the instruction set of {source}", file=sys.stderr)
    from tablegen.output.shortcut_note import statuses_read

    modules, model, package = _compiled(source, defines, strict)
    warnings = kept_warnings.keep(model.log, [*package.inputs, *package.searched])
    built = modules, facts_of(model, package.inputs), warnings
    if read := statuses_read(started, [package], []):
        # Not `abspath`, which would undo a link that a `..` follows.
        from_anywhere = {os.path.join(os.getcwd(), path): found for path, found in read.items()}
        shortcut.leave_note(_KIND, key, from_anywhere, built)
    return built


def built_once(source: str) -> tuple[Any, Sequence[Any]]:
    """Return the module of passing definitions, and their warnings. Nothing is cached."""
    modules, model, _ = _compiled(source, {}, False)
    return _Modules(modules).imported(f"{_PACKAGE}.isa"), model.log.take()


def _compiled(
    source: str, defines: Mapping[str, str], strict: bool
) -> tuple[dict[str, CodeType], Any, Any]:
    """Return the code of each module, with the model and the package that it came from."""
    from dataclasses import replace

    from tablegen.diagnostics import error
    from tablegen.evaluate import load
    from tablegen.output.package import render_package

    # By its file, so that the build does not depend on what else is in the working folder.
    model = load(paths.main_file(source) or source, defines, strict=strict)
    instructions = model.instruction_set()
    if instructions is None:
        note = "it needs an 'instruction_set' whose 'when' holds; of several, it must name one"
        raise error(f"'{source}' has no instruction set", None, note)
    renamed = replace(instructions, module="isa")
    alone = replace(
        model, name=_PACKAGE, outputs=tuple, validate=lambda: None, instruction_set=lambda: renamed
    )
    package = render_package(alone, "", ["python"], "", (), flat=True)
    model.log.raise_errors()
    modules = {
        _module_name(file): compile(text, f"<{_PACKAGE}/{file}>", "exec")
        for file, text in package.files.items()
        if file.endswith(".py")
    }
    return modules, model, package


def facts_of(model: Any, inputs: Sequence[str]) -> dict[str, Any]:
    """Return the fields of a `Runnable` but for its module, as plain data that the cache takes."""
    own, names = model.instruction_set(), model.revisions().items()
    settings = ("parcel", "big_endian", "high_parcel_first", "elf_machine", "elf_mask")
    return {
        # Some of these names are members of enums.
        "revisions": {
            str(name): (str(each.base), each.elf_class, each.elf_flags)
            for name, each in own.revisions.items()
        },
        "aliases": {str(name): str(real) for name, real in names if real in own.revisions},
        "comments": own.comments,
        "dialect": own.dialect().as_data(),
        "inputs": inputs,
        **{name: getattr(own, name) for name in settings},
    }


def _module_name(file: str) -> str:
    return f"{_PACKAGE}.{file.removesuffix('.py')}".removesuffix(".__init__")


class _Modules:
    """Finds and loads the modules of the package, for Python's `import`."""

    def __init__(self, code: Mapping[str, CodeType]) -> None:
        self._code = code

    def imported(self, name: str) -> ModuleType:
        """Import a module, in place of any that an earlier set had."""
        for each in self._code:
            sys.modules.pop(each, None)
        sys.meta_path.insert(0, self)
        try:
            return importlib.import_module(name)
        finally:
            sys.meta_path.remove(self)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        loader: Any = self  # `importlib.abc.Loader` is slow to import.
        return ModuleSpec(name, loader, is_package=name == _PACKAGE) if name in self._code else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Ask for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        exec(self._code[module.__name__], vars(module))
