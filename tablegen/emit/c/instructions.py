"""The instruction set in C: a header, and a source that holds its arrays and the runtime."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tablegen.emit.banner import banner
from tablegen.emit.c import literals
from tablegen.emit.c.enums import EnumSection
from tablegen.emit.c.modules import Section, guard, modules_of
from tablegen.emit.c.names import identifier
from tablegen.emit.instructions import batches, filled, mark_sections, names_model
from tablegen.emit.names import snake_case
from tablegen.emit.templates import Templates
from tablegen.model import Model
from tablegen.model.instructions.sets import InstructionSet
from tablegen.plan.instructions import instruction_plan
from tablegen.plan.instructions.arrays import Array
from tablegen.plan.instructions.sections import Position, Sections

_RUNTIME = ("decoder.c", "encoder.c", "parser.c")
# The sizes that the header needs. The others are private to the source.
_PUBLIC = ("MAX_BYTES", "MAX_TEXT", "MAX_OPERANDS", "MAX_REGISTERS", "MAX_FIELDS", "WORDS")
# The runtime copies text this many bytes at a time, so every text and buffer has as many to spare.
_SLACK = 32
# The runtime is written with this before each public name.
_PLACEHOLDER = re.compile(r"(?<![A-Za-z0-9])isa_")


class _Array(NamedTuple):
    """An array. It has no `members` if its rows have the type `item`."""

    name: str
    doc: str
    item: str
    members: Sequence[str]
    lines: str


def render_instructions(
    model: Model, instructions: InstructionSet, templates: Templates, prefix: str
) -> dict[str, str]:
    """Return the text of each file, by its name."""
    plan, module = instruction_plan(instructions), instructions.module
    own = identifier(f"{prefix}{model.name}_")
    names = names_model(
        model, instructions, plan, module, lambda e: (own + e, f"{own}{snake_case(e).upper()}_")
    )
    [enums], lines = modules_of(names, ""), banner(names)
    enums = enums._replace(sections=[(_counted(each), texts) for each, texts in enums.sections])
    sizes = {**plan.sizes, "MAX_TEXT": plan.sizes["MAX_TEXT"] + _SLACK, "SLACK": _SLACK}
    shared = {"banner": lines, "comment": literals.comment, "guard": guard, "module": enums}

    def runtime(name: str) -> str:
        return _PLACEHOLDER.sub(own, templates.source(f"c/isa/{name}"))

    return {
        f"{module}.h": templates.render(
            "c/isa/isa.h.jinja",
            own=own,
            sizes={name: sizes[name] for name in _PUBLIC},
            context_bits=sizes["CONTEXT_BITS"],
            interface=runtime("interface.h"),
            **shared,
        ),
        f"{module}.inc": templates.render("c/module.inc.jinja", helpers="", **shared),
        f"{module}.c": templates.render(
            "c/isa/isa.c.jinja",
            sizes={name: size for name, size in sizes.items() if name not in _PUBLIC},
            texts=list(_chunks([*plan.texts.parts, " " * _SLACK])),
            sections=filled(
                _starts([*(each.sections for each in plan.arrays), plan.texts.sections]), "  "
            ),
            arrays=[_array(array, own) for array in plan.arrays],
            runtime="\n".join(map(runtime, _RUNTIME)),
            **shared,
        ),
    }


def _counted(section: Section) -> Section:
    """Leave it to C to number the mnemonics, so that a new one changes no other's line."""
    if isinstance(section, EnumSection) and section.name.endswith("_Mnemonic"):
        return section._replace(members=re.sub(r" = \d+,", ",", section.members))
    return section


def _starts(arrays: Sequence[Sections]) -> Iterator[str]:
    """Yield an enumerator for each named section: the start of the one before, plus its length."""
    for sections in arrays:
        for (before, start), (name, end) in pairwise(sections.starts.items()):
            yield f"{name}={before}+{end - start}," if before else f"{name}={end},"


def _chunks(texts: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the size and the lines of arrays that hold the texts, none too long for a literal."""
    for chunk in batches(texts, literals.LONGEST_LITERAL):
        spelled = [literals.string(text.encode()) for text in chunk]
        # The last text ends with the NUL that every literal has.
        ended = [*(f'{each[:-1]}\\0"' for each in spelled[:-1]), spelled[-1]]
        yield sum(map(len, chunk)) + len(chunk), filled(ended, "  ")


def _wide(number: int) -> str:
    return str(number) if isinstance(number, Position) else literals.integer(number)


def _array(array: Array, own: str) -> _Array:
    columns = list(zip(*array.rows, strict=True))
    types = [literals.integer_type(min(column), max(column)) for column in columns]
    spelled = [
        map(_wide if kind.endswith("64_t") else str, column)
        for kind, column in zip(types, columns, strict=True)
    ]
    # These rows are copied whole into an instruction, so they have the type of the interface.
    order, is_operand = list(range(len(types))), array.name == "meanings"
    if not is_operand:
        # The widest members go first, so that none needs padding.
        order.sort(key=lambda at: -int(re.sub(r"\D", "", types[at])))
    shape = "{%s}," if array.columns else "%s,"
    rows = [shape % ",".join(row) for row in zip(*(spelled[at] for at in order), strict=True)]
    for at, label in array.labels.items():
        rows[at] += f" {literals.comment(label)}"
    mark_sections(rows, array, "/*%s*/ ")
    members = [f"{types[at]} {array.columns[at]}" for at in order if array.columns]
    lines = filled(rows, "  ", " " if array.columns else "")
    if is_operand:
        return _Array(array.name, array.doc, f"{own}Operand", [], lines)
    return _Array(array.name, array.doc, types[0], members, lines)
