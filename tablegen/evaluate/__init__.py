"""Declarations to a model. Nothing is evaluated until the model is asked for it."""

import keyword
import os
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain

from tablegen import paths
from tablegen.errors import Mistakes, Span, error, suggest
from tablegen.evaluate.checks import run_check
from tablegen.evaluate.namespace import Namespace
from tablegen.evaluate.outputs import read_outputs
from tablegen.evaluate.parameters import check_defines
from tablegen.evaluate.work import LazyMap
from tablegen.model import Model, RefType, Table
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.model.types import enums_in, parts_of
from tablegen.syntax.nodes import MapNode
from tablegen.syntax.sources import read_sources


def load(source: str | os.PathLike[str], parameters: Mapping[str, object] | None = None) -> Model:
    """Read definitions: a file, a folder that holds `tablegen.yaml`, or a bundled name.

    `parameters` are what `-D` sets. Tables are worked out when they are first read, so a
    mistake in one raises `TablegenError` then; `Model.validate` finds them all.
    """
    sources = read_sources(os.fspath(source))
    namespace = Namespace(sources.document, parameters or {})
    check_defines(parameters or {}, namespace.parameters)
    Mistakes().run(namespace.parameters.values())
    package, spelled = _names(sources.files[0])
    package = sources.document.text("package", package)
    once = partial(namespace.work.once, "the definitions", None)
    outputs = once(partial(read_outputs, package, namespace))
    revisions = once(partial(_revisions, namespace))
    return Model(
        package,
        source=spelled,
        files=sources.files,
        parameters={name: read()[0] for name, read in namespace.parameters.items()},
        enums=LazyMap(
            lambda: {name: e.model for name, e in namespace.enums.items() if namespace.exists(name)}
        ),
        classes=LazyMap(lambda: {name: of.model for name, of in namespace.classes.items()}),
        tables=LazyMap(partial(_tables, namespace)),
        layouts=namespace.present_layouts(),
        outputs=outputs,
        revisions=revisions,
        validate=lambda: Mistakes().run([*_checks(namespace), outputs, revisions]),
        doc=sources.document.doc,
        left_out=partial(_left_out, namespace),
        searched=sources.searched,
        where=sources.document["package"].where if "package" in sources.document else None,
    )


def _names(main: str) -> tuple[str, str]:
    """Return the default name of the package, and how a command line names the source."""
    folder, file = os.path.split(main)
    stem = os.path.basename(folder) if file == paths.MAIN_FILE else os.path.splitext(file)[0]
    if file == paths.MAIN_FILE and os.path.dirname(folder) == paths.DEFINITIONS:
        return stem, stem
    package = re.sub(r"[^A-Za-z0-9]+", "_", stem).strip("_")
    usable = package.isidentifier() and not keyword.iskeyword(package)
    return package if usable else f"tables_{package}".rstrip("_"), file


def _tables(namespace: Namespace) -> dict[str, Callable[[], Table]]:
    tables = {declared.name: declared.table for declared in namespace.tabular()}
    if namespace.present_layouts():
        tables[LAYOUT_TABLE] = partial(namespace.table_named, LAYOUT_TABLE)
    return tables


def _left_out(namespace: Namespace) -> dict[str, Span]:
    sections = map(namespace.document.declarations, ("tables", "functions"))
    declared = chain.from_iterable(sections)
    return {name.text: body["when"].where for name, body in declared if not namespace.holds(body)}


def _revisions(namespace: Namespace) -> dict[str, str]:
    names: dict[str, None] = {}
    for declared in namespace.tabular():
        if field := declared.revision_field():
            classes = [part.of for part in parts_of(field.type) if isinstance(part, RefType)]
            if classes:
                names |= dict.fromkeys(namespace.classes[classes[0]].model().records())
            elif enums := enums_in(field.type):
                names |= dict.fromkeys(namespace.enums[enums[0]].numbers())
            else:
                names |= dict.fromkeys(name for row in declared.revisions() for name in row)
    revisions = {name: name for name in names}
    aliases = namespace.document.map("revision_aliases")
    for alias, key in aliases.keys.items():
        target = aliases.scalar(alias)
        if alias in names:
            raise error(f"'{alias}' is a revision already", key.where)
        if target.text not in names:
            raise error(
                f"unknown revision '{target.text}'{suggest(target.text, names)}", target.where
            )
        revisions[alias] = target.text
    return revisions


def _checks(namespace: Namespace) -> Iterator[Callable[[], object]]:
    """Yield a step for each declaration, which raises its mistakes."""

    def if_present(body: MapNode, step: Callable[[], object]) -> Callable[[], object]:
        return lambda: namespace.holds(body) and step()

    yield from namespace.constants.values()
    yield from (of.validate for of in namespace.classes.values())
    yield from (block.validate for block in namespace.blocks)
    yield from (if_present(enum.declaration, enum.numbers) for enum in namespace.enums.values())
    for name, body in namespace.document.declarations("layouts"):
        yield if_present(body, namespace.layouts[name.text])
    yield from (if_present(f.declaration, f.validate) for f in namespace.function_tables.values())
    yield from (if_present(t.declaration, t.validate) for t in namespace.tables.values())
    for name, body in namespace.document.declarations("checks"):
        check = partial(run_check, name, body, namespace)
        yield namespace.work.once(f"the check '{name.text}'", name.where, check)
