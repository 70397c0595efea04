"""The instruction set in C: a header, and a source that holds its arrays and the runtime."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tablegen.emit.banner import banner
from tablegen.emit.c import fields, literals
from tablegen.emit.c.arrays import spell_array
from tablegen.emit.c.modules import guard, member_prefix, modules_of
from tablegen.emit.c.names import identifier, member_names
from tablegen.emit.instructions import batches, filled, names_model, with_attributes
from tablegen.emit.templates import Templates
from tablegen.model import Enum, Model
from tablegen.model.instructions.sets import InstructionSet
from tablegen.plan.instructions import InstructionPlan, instruction_plan
from tablegen.plan.instructions.sections import Sections

_RUNTIME = (
    *("decoder.c", "classifier.c", "registers.c", "operands.c", "errors.c", "encoder.c"),
    *("misses.c", "restrictions.c", "line.c", "mending.c", "parser.c", "editor.c"),
)
# The sizes that the header needs. The others are private to the source.
_PUBLIC = (
    *("MAX_BYTES", "MAX_TEXT", "MAX_OPERANDS", "MAX_IMPLICIT", "MAX_REGISTERS", "MAX_FIELDS"),
    *("MAX_MODIFIERS", "WORDS"),
)
# The runtime copies text this many bytes at a time, so every text and buffer has as many to spare.
_SLACK = 32
# The runtime is written with this before each public name.
_PLACEHOLDER = re.compile(r"(?<![A-Za-z0-9])isa_")


def render_instructions(
    model: Model, instructions: InstructionSet, templates: Templates, prefix: str
) -> dict[str, str]:
    """Return the text of each file, by its name."""
    plan, module = instruction_plan(instructions), instructions.module
    own = identifier(f"{prefix}{model.name}_")

    def runtime(name: str) -> str:
        return _PLACEHOLDER.sub(own, templates.source(f"c/isa/{name}"))

    def spell(kind: str) -> tuple[str, str]:
        return own + kind, member_prefix(prefix, model.name, kind)

    def is_taken(enum: Enum) -> bool:
        words = re.findall(r"\w+", "\n".join(map(runtime, ("interface.h", *_RUNTIME))))
        sizes = (own + name for name in (*_PUBLIC, "CONTEXT_BITS", "HAS_ATTRIBUTES"))
        wanted = {enum.name, *(enum.prefix + member for member in enum.members)}
        return not wanted.isdisjoint((*words, *sizes))

    names = names_model(model, instructions, plan, module, spell, is_taken)
    if instructions.attributes:
        names = with_attributes(names, model, plan, f"{own}attribute_rows", f"{own}Attributes")
    [enums], lines = modules_of(names, ""), banner(names)
    sizes = {**plan.sizes, "MAX_TEXT": plan.sizes["MAX_TEXT"] + _SLACK, "SLACK": _SLACK}
    shared = {"banner": lines, "comment": literals.comment, "guard": guard, "module": enums}

    members, switches = _classifier(plan)
    arrays = [*plan.arrays, *plan.shortcuts]
    # These rows are copied whole into an instruction, so they have the type of the interface.
    items = {"meanings": f"{own}Operand"}

    return {
        f"{module}.h": templates.render(
            "c/isa/isa.h.jinja",
            own=own,
            sizes={name: sizes[name] for name in _PUBLIC},
            context_bits=sizes["CONTEXT_BITS"],
            members=members,
            has_attributes=int(bool(instructions.attributes)),
            interface=runtime("interface.h"),
            **shared,
        ),
        f"{module}.inc": templates.render("c/module.inc.jinja", helpers="", **shared),
        f"{module}.c": templates.render(
            "c/isa/isa.c.jinja",
            sizes={name: size for name, size in sizes.items() if name not in _PUBLIC},
            texts=list(_chunks([*plan.texts.parts, " " * _SLACK])),
            sections=filled(
                _starts([*(each.sections for each in arrays), plan.texts.sections]), "  "
            ),
            arrays=[spell_array(each, item=items.get(each.name, "")) for each in arrays],
            switches=switches,
            members=members,
            own=own,
            private="tg_{}".format,
            runtime="\n".join(map(runtime, _RUNTIME)),
            **shared,
        ),
    }


def _classifier(plan: InstructionPlan) -> tuple[list[str], list[Sequence[fields.LayoutCase]]]:
    """Return the members of the struct of fields, and the cases that read each layout into it."""
    names = plan.enums["Field"]
    members = dict(zip(names, member_names(names), strict=True))
    cases = [
        fields.LayoutCase(
            number,
            form.layout.name,
            [fields.access(f, members[name], True, form.size) for name, f in form.fields.items()],
        )
        for number, form in enumerate(plan.readers)
    ]
    return list(members.values()), fields.switches(cases)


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
