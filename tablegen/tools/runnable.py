"""The generated Python of an instruction set: as it was installed, from the cache, or built now.

A second run, from any folder, loads no definitions: `shortcut` tells that nothing has changed.
"""

import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tablegen import bundled, paths
from tablegen.output import kept_warnings, shortcut

if TYPE_CHECKING:
    from tablegen.tools.compiling import SetCompiler

_KIND = "isa"


class Runnable(NamedTuple):
    """The generated module, and what a listing needs beside it.

    Attributes:
        module_on: Returns a module that has a base or, given None, all bases. A large set has a
            module for each base, so that after an edit only what is used has to be built.
        revisions: The base of each, and the class and the flags of the ELF files that are for it.
        aliases: The revision that each other name stands for.
        dialect: The `Dialect`, as data.
        inputs: The definitions and templates that it was built from.
    """

    module_on: Callable[[str | None], Any]
    revisions: Mapping[str, tuple[str, int | None, int | None]]
    aliases: Mapping[str, str]
    features: Sequence[str]
    comments: Sequence[str]
    parcel: int
    big_endian: bool
    high_parcel_first: bool
    elf_machine: int | None
    elf_mask: int
    dialect: Sequence[Any]
    inputs: Sequence[str]

    @property
    def isa(self) -> Any:
        """The module with every revision."""
        return self.module_on(None)

    def isa_for(self, revision: str) -> Any:
        """Return a module that has this revision. Its enums may be other objects than `isa`'s."""
        return self.module_on(self.revisions[revision][0])

    def in_one_module(self) -> "Runnable":
        """Return the same with one module for all, so that the members of its enums compare."""
        isa = self.isa
        return self._replace(module_on=lambda _: isa)

    @property
    def comment(self) -> str:
        """What starts a comment in a listing."""
        return next(iter(self.comments), ";")


def runnable(source: str, defines: Mapping[str, str], strict: bool = False) -> Runnable:
    """Return the instruction set of some definitions, and give their warnings as `load` does."""
    main = paths.absolute(paths.main_file(source) or source)
    if not defines and (ready := bundled.ready_made(main)):
        isa, facts = ready
        return Runnable(lambda _: isa, **facts)

    @cache
    def compiler() -> "SetCompiler":
        from tablegen.tools.compiling import SetCompiler  # Slow to import.

        return SetCompiler(source, defines, strict)

    def kept(part: object, make: Callable[["SetCompiler"], object]) -> Any:
        # A strict build checks all the definitions, and not only those that the instructions need.
        key = main, sorted(defines.items()), strict, part
        if (found := shortcut.recall(_KIND, key)) is None:
            found = make(compiler())
            if read := compiler().statuses_read():
                shortcut.leave_note(_KIND, key, read, found)
        return found

    @cache
    def module_on(base: str | None) -> Any:
        code, warnings = kept(("module", base), lambda each: each.module(base))
        kept_warnings.give_again(warnings, strict)
        return imported(code)

    facts, is_large = kept("facts", lambda each: (each.facts(), each.is_large()))
    loaded = Runnable(module_on, **facts)
    return loaded if is_large and not strict else loaded.in_one_module()


def imported(code: Mapping[str, CodeType]) -> Any:
    """Import the public module from what `SetCompiler` has made, in place of any earlier set."""
    for name in code:
        sys.modules.pop(name, None)
    sys.meta_path.insert(0, finder := _Modules(code))
    try:
        return importlib.import_module(f"{min(code)}.isa")
    finally:
        sys.meta_path.remove(finder)


class _Modules:
    """Finds and loads the modules of the package, for Python's `import`."""

    def __init__(self, code: Mapping[str, CodeType]) -> None:
        self._code = code

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        loader = cast(Any, self)  # `importlib.abc.Loader` is slow to import.
        return ModuleSpec(name, loader, is_package="." not in name) if name in self._code else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Ask for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        exec(self._code[module.__name__], vars(module))
