"""Definitions to the compiled Python of their instruction set, or of one of its bases."""

import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import CodeType
from typing import Any

from tablegen import evaluate, paths
from tablegen.diagnostics import error
from tablegen.output import kept_warnings
from tablegen.output.package import render_package, traces_of
from tablegen.output.shortcut import Status
from tablegen.output.shortcut_note import statuses_read

PACKAGE = "tablegen_instruction_set"
# Mnemonics times bases. All of a smaller set builds in a few seconds, and is checked in full.
LARGE = 5_000


class SetCompiler:
    """Makes what `runnable` keeps in the cache, as plain data and code."""

    def __init__(self, source: str, defines: Mapping[str, str], strict: bool = False) -> None:
        self._started = time.time_ns()
        # By its file, so that the build does not depend on what else is in the working folder.
        self.model = evaluate.load(paths.main_file(source) or source, defines, strict=strict)
        if (found := self.model.instruction_set()) is None:
            note = "it needs an 'instruction_set' whose 'when' holds; of several, it must name one"
            raise error(f"'{source}' has no instruction set", None, note)
        self._set, self._warnings = found, list[kept_warnings.Kept]()
        self._inputs, self._searched = traces_of(self.model)
        self._late_checks = self.model.log.late

    def facts(self) -> dict[str, Any]:
        """Return the fields of a `Runnable` but for its modules."""
        own, names = self._set, self.model.revisions().items()
        settings = ("parcel", "big_endian", "high_parcel_first", "elf_machine", "elf_mask")
        return {
            # Some of these names are members of enums.
            "revisions": {
                str(name): (str(each.base), each.elf_class, each.elf_flags)
                for name, each in own.revisions.items()
            },
            "aliases": {str(name): str(real) for name, real in names if real in own.revisions},
            "features": list(map(str, own.features)),
            "comments": own.comments,
            "dialect": own.dialect().as_data(),
            "inputs": [*self._inputs, *_python_templates()],
            **{name: getattr(own, name) for name in settings},
        }

    def is_large(self) -> bool:
        bases = len(self._set.bases)
        return bases > 1 and bases * len(self._set.mnemonics()) > LARGE

    def code(self, base: str | None = None) -> dict[str, CodeType]:
        """Return each module of a package that has one base, or all, by its full name."""
        part = self._set.only_on(base) if base is not None and self._set.only_on else self._set
        renamed = replace(part, module="isa")
        alone = replace(
            self.model,
            name=PACKAGE,
            outputs=tuple,
            validate=lambda: None,
            instruction_set=lambda: renamed,
        )
        package = render_package(alone, "", ["python"], "", (), flat=True)
        self.model.log.raise_errors()
        self._inputs, self._searched = package.inputs, package.searched
        return {
            _module_name(file): compile(text, f"<{PACKAGE}/{file}>", "exec")
            for file, text in package.files.items()
            if file.endswith(".py")
        }

    def module(self, base: str | None) -> tuple[dict[str, CodeType], list[kept_warnings.Kept]]:
        """Return the same with the warnings so far, which the caller must give."""
        self.model.log.late = self._late_checks  # Taking another base's warnings has ended them.
        code = self.code(base)
        found = kept_warnings.keep(self.model.log, [*self._inputs, *self._searched])
        self._warnings += [each for each in found if each not in self._warnings]
        return code, self._warnings

    def statuses_read(self) -> dict[str, Status] | None:
        """Return those of the files that have counted so far, or None if one has changed."""
        read = statuses_read(self._started, self._inputs, self._searched)
        # Not `abspath`, which would undo a link that a `..` follows.
        return read and {os.path.join(os.getcwd(), path): found for path, found in read.items()}


def _python_templates() -> Sequence[str]:
    top = os.path.join(paths.TEMPLATES, "python")
    found = (os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names)
    return sorted(path for path in found if path.endswith((".py", ".jinja")))


def _module_name(file: str) -> str:
    return f"{PACKAGE}.{file.removesuffix('.py')}".removesuffix(".__init__")
