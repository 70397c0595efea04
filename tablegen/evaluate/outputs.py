"""Outputs: which module holds each table and enum, and in what order modules need each other."""

import os
from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from tablegen import model as m
from tablegen import paths
from tablegen.diagnostics import error, gather_each
from tablegen.evaluate.axes import in_order_of_need
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.evaluator import look_up
from tablegen.expressions.values import plain
from tablegen.model.tables import enums_of
from tablegen.model.types import enums_in
from tablegen.source.nodes import MapNode, Scalar
from tablegen.text import printable

if TYPE_CHECKING:
    from tablegen.model.instructions.sets import InstructionSet


def read_outputs(
    package: str, declared: Declarations, instructions: "InstructionSet | None"
) -> list[m.Output]:
    """Return the modules, each after those that it uses, and then the users' own files."""
    written = declared.evaluator.existing(declared.document, "outputs")
    outputs = gather_each(lambda entry: _read(*entry, declared), written)
    modules = {output.name: output for output in outputs if output.template is None}
    _check_single_owner([entry for entry in written if entry[0].text in modules])
    taken = {table for module in modules.values() for table in module.tables}
    rest = tuple(name for name in declared.tables.exported() if name not in taken)
    own = modules.get(package, m.Output(package, doc=declared.document.doc))
    if not modules:
        enums = tuple(name for name, enum in declared.enums.items() if enum.exists())
        modules[package] = replace(own, tables=rest, enums=enums)
    elif rest:
        modules[package] = replace(own, tables=own.tables + rest)
    owners = {enum: name for name, module in modules.items() for enum in module.enums}
    if instructions:
        owners |= dict.fromkeys((*declared.set_enums, *instructions.enums), instructions.module)
        _add_for_set(instructions, package, modules, declared)
    for module in _in_order(modules):
        needed = _enums_of(module, declared)
        uses = [*module.uses, *(owners.setdefault(enum, module.name) for enum in needed)]
        modules[module.name] = replace(
            module,
            enums=tuple(enum for enum in needed if owners[enum] == module.name),
            uses=tuple(name for name in dict.fromkeys(uses) if name != module.name),
        )
    files = [replace(o, enums=_enums_of(o, declared)) for o in outputs if o.template is not None]
    return [*_in_order(modules), *files]


def _add_for_set(
    instructions: "InstructionSet",
    package: str,
    modules: dict[str, m.Output],
    declared: Declarations,
) -> None:
    """Give a module to the enums of attributes, and to the built-in tables under `export`."""
    held = {enum for module in modules.values() for enum in _enums_of(module, declared)}
    needed = (enum for field in instructions.attributes for enum in enums_in(field.type))
    if enums := [enum for enum in dict.fromkeys(needed) if enum in declared.enums.keys() - held]:
        own = modules.get(package, m.Output(package, doc=declared.document.doc))
        modules[package] = replace(own, enums=(*own.enums, *enums))
    taken = {table for module in modules.values() for table in module.tables}
    exported = (
        n for n, get in declared.tables.of_set.items() if get().part in instructions.exported
    )
    if tables := tuple(name for name in exported if name not in taken):
        name = f"{instructions.module}_tables"
        while name in modules:
            name += "_"
        modules[name] = m.Output(name, tables, doc="The instruction set as tables, with lookups.")


def _read(name: Scalar, declaration: MapNode, declared: Declarations) -> m.Output:
    if ("template" in declaration) != ("file" in declaration):
        raise error("'template' and 'file' go together", name.where)
    is_module = "template" not in declaration
    for key in () if is_module else ("helpers", "uses"):
        if key in declaration:
            raise error(f"'{key}' is for a module, not a 'template'", declaration.keys[key].where)

    def listed(key: str, noun: str, known: Mapping[str, object]) -> list[Scalar]:
        gather_each(lambda item: look_up(noun, item, known), declaration.scalars(key))
        return list({item.text: item for item in declaration.scalars(key)}.values())

    tables = list(filter(declared.tables.exists, listed("tables", "table", declared.tables.all)))
    enums = [e for e in listed("enums", "enum", declared.enums) if declared.enums[e.text].exists()]
    constants = listed("constants", "constant", declared.constants)
    outputs = declared.document.declarations("outputs")
    modules = {other.text: body for other, body in outputs if "template" not in body}
    used = [module.text for module in listed("uses", "module", modules)]
    uses = [module for module in used if declared.evaluator.holds(modules[module])]
    helpers = declaration.map("helpers")
    return m.Output(
        name.text,
        tables=tuple(table.text for table in tables),
        enums=tuple(enum.text for enum in enums),
        constants=tuple(gather_each(lambda item: _constant(item, declared), constants)),
        uses=tuple(use for use in uses if use != name.text),
        helpers={key: tuple(gather_each(_template, helpers.scalars(key))) for key in helpers.keys},
        template=None if is_module else _template(declaration.scalar("template")),
        file=None if is_module else _file(declaration.scalar("file")),
        where=name.where,
        doc=declaration.doc,
    )


def _constant(name: Scalar, declared: Declarations) -> m.Constant:
    section = declared.document.map("constants")
    type_, value = declared.constants[name.text]()
    if type_ is None:
        raise error(f"the constant {name.text} needs a 'type' to be exported", name.where)
    where, doc = section.keys[name.text].where, section.map(name.text).doc
    return m.Constant(name.text, type_, plain(value), where, doc)


def _template(name: Scalar) -> m.Template:
    path = "" if "\0" in name.text else paths.beside(name.file.path, name.text)[0]
    if not os.path.isfile(path):
        raise error(f"cannot find the template '{name.text}'", name.where)
    return m.Template(os.path.abspath(path), name.where)


def _file(name: Scalar) -> str:
    # Windows knows both separators; reading as it does gives one meaning everywhere.
    path = PureWindowsPath(name.text)
    if path.anchor or not path.parts or ".." in path.parts or printable(name.text) != name.text:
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


def _enums_of(output: m.Output, declared: Declarations) -> tuple[str, ...]:
    """Return the enums that an output lists or mentions."""
    enums = list(output.enums)
    enums += (enum for name in output.tables for enum in enums_of(declared.tables.all[name]()))
    enums += (enum for constant in output.constants for enum in enums_in(constant.type))
    return tuple(dict.fromkeys(enums))


def _in_order(modules: dict[str, m.Output]) -> list[m.Output]:
    uses = {name: module.uses for name, module in modules.items()}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as failure:
        cycle = failure.args[1][::-1]
        note = "list the enums that they share in a module of their own"
        message = f"modules need each other: {' -> '.join(cycle)}"
        raise error(message, modules[cycle[0]].where, note) from None
    # As declared, as far as `uses` allows: the first module to need an enum defines it.
    return [modules[name] for name in in_order_of_need(uses, lambda name: modules[name].where)]
