"""Outputs: which module holds each table and enum, and in what order modules need each other."""

from __future__ import annotations

import os
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from tablegen import model as m
from tablegen.errors import error, suggest
from tablegen.evaluate.terms import each_of
from tablegen.evaluate.values import plain
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.model.tables import enums_of
from tablegen.model.types import enums_in
from tablegen.syntax.nodes import MapNode, Scalar
from tablegen.syntax.sources import folder_of

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace


def read_outputs(package: str, namespace: Namespace) -> list[m.Output]:
    """Return the modules, each after those that it uses, and then the users' own files."""
    written = [e for e in namespace.document.declarations("outputs") if namespace.holds(e[1])]
    outputs: list[m.Output] = each_of(lambda entry: _read(entry[0], entry[1], namespace), written)
    modules = {output.name: output for output in outputs if output.template is None}
    _check_single_owner([entry for entry in written if entry[0].text in modules])
    taken = {table for module in modules.values() for table in module.tables}
    rest = tuple(name for name in namespace.exported_tables() if name not in taken)
    if not modules:
        enums = tuple(name for name in namespace.enums if namespace.exists(name))
        modules[package] = m.Output(package, rest, enums, doc=namespace.document.doc)
    elif rest:
        module = modules.get(package, m.Output(package, doc=namespace.document.doc))
        modules[package] = replace(module, tables=module.tables + rest)
    owners = {enum: name for name, module in modules.items() for enum in module.enums}
    for module in _in_order(modules):
        needed = _enums_of(module, namespace)
        uses = [*module.uses, *(owners.setdefault(enum, module.name) for enum in needed)]
        modules[module.name] = replace(
            module,
            enums=tuple(enum for enum in needed if owners[enum] == module.name),
            uses=tuple(name for name in dict.fromkeys(uses) if name != module.name),
        )
    files = [replace(o, enums=_enums_of(o, namespace)) for o in outputs if o.template is not None]
    return [*_in_order(modules), *files]


def _read(name: Scalar, declaration: MapNode, namespace: Namespace) -> m.Output:
    if ("template" in declaration) != ("file" in declaration):
        raise error("'template' and 'file' go together", name.where)
    is_module = "template" not in declaration
    for key in () if is_module else ("helpers", "uses"):
        if key in declaration:
            raise error(f"'{key}' is for a module, not a 'template'", declaration.keys[key].where)

    def known(key: str, noun: str, declared: list[str]) -> list[Scalar]:
        def check(item: Scalar) -> None:
            if item.text not in declared:
                raise error(
                    f"unknown {noun} '{item.text}'{suggest(item.text, declared)}", item.where
                )

        each_of(check, declaration.scalars(key))
        return list({item.text: item for item in declaration.scalars(key)}.values())

    tabular = [*namespace.tables, *namespace.functions, *([LAYOUT_TABLE] * bool(namespace.layouts))]
    tables = [item for item in known("tables", "table", tabular) if namespace.has_table(item)]
    enums = [e.text for e in known("enums", "enum", [*namespace.enums]) if namespace.exists(e.text)]
    constants = known("constants", "constant", [*namespace.constants])
    section = namespace.document.map("outputs")
    modules = [other for other in section.keys if "template" not in section.map(other)]
    uses = [
        u.text for u in known("uses", "module", modules) if namespace.holds(section.map(u.text))
    ]
    helpers = declaration.map("helpers")
    return m.Output(
        name.text,
        tables=tuple(table.text for table in tables),
        enums=tuple(enums),
        constants=tuple(each_of(lambda item: _constant(item, namespace), constants)),
        uses=tuple(use for use in uses if use != name.text),
        helpers={key: tuple(each_of(_template, helpers.scalars(key))) for key in helpers.keys},
        template=None if is_module else _template(declaration.scalar("template")),
        file=None if is_module else _file(declaration.scalar("file")),
        where=name.where,
        doc=declaration.doc,
    )


def _constant(name: Scalar, namespace: Namespace) -> m.Constant:
    section = namespace.document.map("constants")
    type_, value = namespace.constants[name.text]()
    if type_ is None:
        raise error(f"the constant {name.text} needs a 'type' to be exported", name.where)
    where, doc = section.keys[name.text].where, section.map(name.text).doc
    return m.Constant(name.text, type_, plain(value), where, doc)


def _template(name: Scalar) -> m.Template:
    path = os.path.join(folder_of(name.file.path), name.text)
    if not os.path.isfile(path):
        raise error(f"cannot find the template '{name.text}'", name.where)
    return m.Template(os.path.realpath(path), name.where)


def _file(name: Scalar) -> str:
    # Windows knows both separators; reading as it does gives one meaning everywhere.
    path = PureWindowsPath(name.text)
    if path.anchor or not path.parts or ".." in path.parts or not name.text.isprintable():
        raise error(f"'{name.text}' is not a file inside the output folder", name.where)
    return "/".join(path.parts)


def _check_single_owner(modules: list[tuple[Scalar, MapNode]]) -> None:
    for key in ("tables", "enums", "constants"):
        owners: dict[str, str] = {}
        for name, declaration in modules:
            for item in declaration.scalars(key):
                if owners.setdefault(item.text, name.text) != name.text:
                    message = f"{item.text} is already in the module {owners[item.text]}"
                    raise error(message, item.where)


def _enums_of(output: m.Output, namespace: Namespace) -> tuple[str, ...]:
    """Return the enums that an output lists or mentions."""
    enums = list(output.enums)
    enums += (enum for name in output.tables for enum in enums_of(namespace.table_named(name)))
    enums += (enum for constant in output.constants for enum in enums_in(constant.type))
    return tuple(dict.fromkeys(enums))


def _in_order(modules: dict[str, m.Output]) -> list[m.Output]:
    try:
        TopologicalSorter({name: module.uses for name, module in modules.items()}).prepare()
    except CycleError as failure:
        cycle = failure.args[1][::-1]
        note = "list the enums that they share in a module of their own"
        message = f"modules need each other: {' -> '.join(cycle)}"
        raise error(message, modules[cycle[0]].where, note) from None
    # As declared, as far as `uses` allows: the first module to need an enum defines it.
    ordered: dict[str, m.Output] = {}

    def add(name: str) -> None:
        if name not in ordered:
            for used in modules[name].uses:
                add(used)
            ordered[name] = modules[name]

    for name in modules:
        add(name)
    return list(ordered.values())
