"""Declarations to a model. Nothing is evaluated until the model is asked for it."""

import keyword
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from operator import call
from typing import TYPE_CHECKING

from tablegen import paths, progress
from tablegen.diagnostics import (
    Diagnostic,
    TablegenError,
    error,
    gather_all,
    gather_each,
    watched_warnings,
)
from tablegen.evaluate.blanks import declares_nothing
from tablegen.evaluate.blocks import RecordBlock
from tablegen.evaluate.constants import check_defines
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.ignored import warn_of_ignored
from tablegen.evaluate.outputs import read_outputs
from tablegen.evaluate.validation import validation_steps
from tablegen.model import Enum, Model
from tablegen.model.lazy import LazyMap
from tablegen.source.nodes import MapNode
from tablegen.source.sources import Sources, is_bundled, read_sources, with_way_to_extend

if TYPE_CHECKING:
    from tablegen.model.instructions.sets import InstructionSet

_EMPTY = "these definitions declare nothing"


def load(
    source: str | os.PathLike[str],
    parameters: Mapping[str, object] | None = None,
    *,
    strict: bool = False,
) -> Model:
    """Read definitions: a file, a folder that holds `tablegen.yaml`, or a bundled name.

    `parameters` are what `-D` sets. Tables are worked out when they are first read, so a
    mistake in one raises `TablegenError` then; `Model.validate` finds them all. With `strict`
    that is done at once, and a warning is an error too.
    """
    warnings = watched_warnings(strict)
    sources = read_sources(os.fspath(source))
    declared = Declarations(sources.document, parameters or {}, warnings=warnings)
    check_defines(declared.defines, declared.parameters)
    gather_all(*declared.parameters.values())
    package, spelled = _names(sources.files[0])
    package = sources.document.text("package", package)
    once = partial(declared.evaluator.once, "the definitions", None)
    revisions = once(declared.tables.revisions)
    parts = once(partial(_chosen_parts, sources, declared))

    def read_instruction_set() -> "InstructionSet | None":
        if not parts():
            return None
        from tablegen.evaluate import instructions  # Slow to import, and most commands do without.

        taken = {name.lower() for name in (package, *sources.document.map("outputs").keys)}
        return instructions.read(parts(), sources, declared, taken)

    instruction_set = once(read_instruction_set)
    outputs = once(lambda: read_outputs(package, declared, instruction_set()))
    if sources.instruction_sets:
        declared.add_instruction_set(sources.instruction_sets, parts, instruction_set)

    def forms() -> object:
        return (found := instruction_set()) and (found.forms(), found.rivals())

    def docs() -> object:
        return (found := instruction_set()) and found.docs()

    def set_enums() -> dict[str, Callable[[], Enum]]:
        own = found.enums if (found := instruction_set()) else {}
        getters = {name: enum.model for name, enum in declared.set_enums.items()}
        return {**{name: partial(own.__getitem__, name) for name in own}, **getters}

    @once
    def work_out() -> None:
        with progress.doing("working out the definitions"):
            gather_each(call, [*validation_steps(declared), outputs, revisions, forms, docs])
        # Not after a mistake: what failed to compile may be just what reads a `let`.
        for each in (declared, *declared.inner):
            warn_of_ignored(each)

    warnings.late = _type_findings(declared, work_out)
    is_empty = declares_nothing(sources.document) and not sources.instruction_sets
    if is_empty:
        warnings.add(_EMPTY, sources.document.where)

    def validate() -> None:
        if is_empty:  # A build would replace the last one's files with empty ones.
            raise error(_EMPTY, sources.document.where)
        try:
            work_out()
        except TablegenError as failure:
            is_addition = any(_is_failed_addition(block, failure) for block in declared.blocks)
            extended = sources.instruction_sets if is_addition else ()
            raise with_way_to_extend(failure, extended) from None
        warnings.raise_errors()
        warnings.raise_if_strict()

    if warnings.strict:
        validate()
    return Model(
        package,
        source=spelled,
        files=sources.files,
        parameters={name: read()[0] for name, read in declared.parameters.items()},
        enums=LazyMap(
            lambda: {name: enum.model for name, enum in declared.enums.items() if enum.exists()},
            set_enums,
        ),
        classes=LazyMap(lambda: {name: of.model for name, of in declared.records.items()}),
        tables=LazyMap(declared.tables.getters),
        layouts=declared.layouts.existing,
        outputs=outputs,
        revisions=revisions,
        validate=validate,
        doc=sources.document.doc,
        left_out=declared.tables.left_out,
        base_of=declared.tables.base_of,
        searched=sources.searched,
        instruction_set=instruction_set,
        where=sources.document["package"].where if "package" in sources.document else None,
        log=warnings,
    )


def _chosen_parts(sources: Sources, outer: Declarations) -> list[MapNode]:
    """Return the parts of the one instruction set that there is, or else nothing. It opens no file.

    Of several sets, each with its `name`, the main file can choose one by giving that name.
    """
    parts = sources.instruction_sets
    names = {part.text("name") for part in parts} - {""}
    if len(names) > 1:
        names = {parts[-1].text("name")} if parts[-1].file is sources.document.file else {""}
        if names == {""}:
            return []
    chosen = [part for part in parts if part.text("name") in ("", *names)]
    # The other parts only add to the named one, so they come and go with it.
    if any("name" in part and not outer.evaluator.holds(part) for part in chosen):
        return []
    return [part for part in chosen if outer.evaluator.holds(part)]


def _is_failed_addition(block: RecordBlock, failure: TablegenError) -> bool:
    """Say whether a block adds to a bundled class, in a user's file that has a mistake."""
    with suppress(TablegenError):
        if not is_bundled(block.node) and is_bundled(block.of.declaration):
            return any(
                found.where and found.where.file is block.node.file for found in failure.args
            )
    return False


def _type_findings(
    declared: Declarations, work_out: Callable[[], object]
) -> Callable[[], Sequence[Diagnostic]]:
    """Return a getter of what the check of types finds in the expressions compiled so far."""
    known: dict[int, Sequence[Diagnostic]] = {0: ()}

    def compiled() -> int:
        return sum(len(each.evaluator.globals.sites) for each in (declared, *declared.inner))

    def compile_all() -> bool:
        before = compiled()
        with suppress(TablegenError):
            work_out()
        return compiled() > before

    def findings() -> Sequence[Diagnostic]:
        if compiled() not in known:
            from tablegen.evaluate.type_check import check_types  # Some commands compile nothing.

            found = check_types(declared, compile_all)
            known[compiled()] = found
        return known[compiled()]

    return findings


def _names(main: str) -> tuple[str, str]:
    """Return the default name of the package, and how a command line names the source."""
    folder, file = os.path.split(main)
    stem = os.path.basename(folder) if file == paths.MAIN_FILE else os.path.splitext(file)[0]
    if file == paths.MAIN_FILE and os.path.dirname(folder) == paths.DEFINITIONS:
        return stem, stem
    package = re.sub(r"[^A-Za-z0-9]+", "_", stem).strip("_")
    usable = package.isidentifier() and not keyword.iskeyword(package)
    return package if usable else f"tables_{package}".rstrip("_"), file
