"""The instruction set in Python: its enums, its arrays, and a copy of the runtime."""

import ast
import re
from dataclasses import replace

from tablegen.diagnostics import Mistakes
from tablegen.emit.banner import banner
from tablegen.emit.instructions import filled, mark_sections, names_model, with_attributes
from tablegen.emit.python.module import NAMES_MODULE, PythonModule
from tablegen.emit.python.names import field_name, public_name
from tablegen.emit.templates import Templates
from tablegen.model import Enum, Model
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.tables import enums_of
from tablegen.plan.instructions import InstructionPlan, instruction_plan
from tablegen.plan.instructions.arrays import Array, Texts

_RUNTIME = (
    *("rows", "decoder", "pieces", "operands", "misses", "restrictions", "mending", "parser"),
    *("encoder", "editor"),
)


def render_instructions(
    model: Model, instructions: InstructionSet, templates: Templates, prefix: str
) -> dict[str, str]:
    """Return the text of each file, by its name. Python needs no `prefix`."""
    plan, mistakes = instruction_plan(instructions), Mistakes()
    interface = templates.source("python/isa/isa.py")

    def is_taken(enum: Enum) -> bool:
        return public_name(enum.name) in _global_names(interface)

    names = names_model(model, instructions, plan, NAMES_MODULE, lambda e: (e, ""), is_taken)
    enums = PythonModule(names, names.outputs()[0], {}, mistakes)
    lines, files = banner(names), {}
    if instructions.attributes:
        module = _attributes(model, names, plan, mistakes)
        files["_isa_attributes.py"] = templates.render(
            "python/module.py.jinja", banner=lines, module=module, helpers=""
        )
    mistakes.raise_any()
    head = "".join(f"# {line}\n" for line in lines)
    return files | {
        f"{field_name(instructions.module)}.py": head + _exporting(interface, instructions),
        f"{NAMES_MODULE}.py": templates.render(
            "python/module.py.jinja", banner=lines, module=enums, helpers=""
        ),
        "_isa_data.py": templates.render(
            "python/isa/_isa_data.py.jinja",
            banner=lines,
            sizes=plan.sizes,
            has_attributes=bool(instructions.attributes),
            fields=plan.enums["Field"],
            arrays=[(array, _row_type(array), _rows(array)) for array in plan.arrays],
            text=_text(plan.texts),
            text_letter=plan.texts.sections.letter,
        ),
        **{f"_isa_{n}.py": head + templates.source(f"python/isa/_isa_{n}.py") for n in _RUNTIME},
    }


def _global_names(source: str) -> set[str]:
    """Return the names that a module defines, imports or takes from the built-ins."""
    nodes = list(ast.walk(ast.parse(source)))
    defined = {node.name for node in nodes if isinstance(node, ast.ClassDef | ast.alias)}
    return defined | {node.id for node in nodes if isinstance(node, ast.Name)}


def _exporting(interface: str, instructions: InstructionSet) -> str:
    """Return the text of the public module, which also offers the enums of the attributes."""
    names = sorted(public_name(enum.of_set) for enum in instructions.enums.values())
    imports = "".join(f"from .{NAMES_MODULE} import {name}\n" for name in names)
    listed = "".join(f'    "{name}",\n' for name in names)
    return interface.replace("\n__all__ = [\n", f"{imports}\n__all__ = [\n{listed}", 1)


def _attributes(
    model: Model, names: Model, plan: InstructionPlan, mistakes: Mistakes
) -> PythonModule:
    """Return the module of the attributes. It defines those of their enums that no other does."""
    homes = {e: each.name for each in model.outputs() if not each.template for e in each.enums}
    described = with_attributes(names, model, plan, "attribute_rows", "Attributes")
    enums = {name: model.enums[name] for name in enums_of(described.tables["attribute_rows"])}
    own = tuple(name for name, enum in enums.items() if not enum.of_set and name not in homes)
    output = replace(described.outputs()[0], enums=own)
    return PythonModule(replace(described, enums=enums), output, homes, mistakes)


def _text(texts: Texts) -> str:
    marks = {at: f"|\0\0{name}|\0\0" for name, at in texts.sections.starts.items() if name}
    parts = (f"{marks.get(at, '')}{part}\0" for part, at in texts.parts.items())
    return filled(map(repr, parts), "    ")


def _row_type(array: Array) -> str:
    return f"{array.name.title().replace('_', '')}Row"


def _rows(array: Array) -> str:
    cells = " ".join(["%s"] * len(array.rows[0])) + ","
    rows = [cells % row for row in array.rows]
    for at, label in array.labels.items():
        rows[at] = f"{re.sub(r'[^A-Za-z0-9_.-]', '_', label)}: {rows[at]}\n"
    mark_sections(rows, array, "|%s| ")
    return filled(rows, between=" " if array.columns else "")
