"""Enums, with their names at run time, and constants."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from tablegen.emit.c import literals
from tablegen.emit.c.context import Spellers
from tablegen.emit.c.search import Key, LocalArray, SpelledSearch
from tablegen.model import Constant, Enum, IntType, StringType
from tablegen.plan.lookups import search_by_name, search_by_number


class EnumSection(NamedTuple):
    """An enum.

    Attributes:
        wide_type: The integer type that stands in for it if its members cannot be enumerators.
        members: The lines that define the members.
        names: The declaration of the array of their names, and `name_lines` its lines.
    """

    guard: str
    doc: str
    name: str
    wide_type: str | None
    members: str
    parameter_type: str
    name_function: str
    number_function: str
    names_array: str
    names: str
    name_lines: str
    numbers: LocalArray | None
    by_number: SpelledSearch
    by_name: SpelledSearch
    template: str = "c/enum.jinja"


class ConstantSection(NamedTuple):
    """A constant. It has no `declaration` if it is an enumerator."""

    guard: str
    doc: str
    name: str
    declaration: str | None
    value: str
    template: str = "c/constant.jinja"


def needs_macros(enum: Enum) -> bool:
    """Whether some member is too big for an enumerator."""
    numbers = enum.members.values()
    return not all(map(literals.fits_int, (min(numbers, default=0), max(numbers, default=0))))


def enum_section(enum: Enum, members: Mapping[str, str], context: Spellers) -> EnumSection:
    """Return the section of `enum`, whose members have the C names `members`."""
    names, texts, numbers = context.names, list(enum.members), list(enum.members.values())
    name = names.declare("the enum", enum.name, enum.where)
    name_function = names.declare("the name lookup of", enum.name, enum.where, "_name")
    number_function = names.declare("the number lookup of", enum.name, enum.where, "_from_name")
    widest = literals.widest_type(min(numbers, default=0))
    pairs = zip(members.values(), numbers, strict=True)
    if needs_macros(enum):
        lines = [f"#define {member} (({widest}){literals.integer(n)})" for member, n in pairs]
    elif enum.of_set == "Mnemonic":  # C numbers them, so that a new one changes no other's line.
        lines = [f"  {member}," for member in members.values()]
    else:
        lines = [f"  {member} = {number}," for member, number in pairs]

    array = names.private(f"{name}_names")
    storage = context.storage.of(StringType(), texts, enum.where)
    spell = context.searches.spell
    return EnumSection(
        guard=enum.guard or enum.name,
        doc=enum.doc,
        name=name,
        wide_type=widest if needs_macros(enum) or not numbers else None,
        members="\n".join(lines),
        parameter_type=widest,
        name_function=name_function,
        number_function=number_function,
        names_array=array,
        names=storage.declare_const(f"{array}[]"),
        name_lines=literals.wrapped(list(map(storage.spell, texts)), "  ", 1),
        numbers=LocalArray.of("tg_values", numbers) if numbers else None,
        by_number=spell(search_by_number(enum), name_function, [Key("tg_value")], enum.where),
        by_name=spell(
            search_by_name(enum), number_function, [Key("tg_name", f"{array}[tg_at]")], enum.where
        ),
    )


def constant_section(constant: Constant, context: Spellers) -> ConstantSection:
    """Return the section of `constant`."""
    name = context.names.declare("the constant", constant.name, constant.where)
    storage = context.storage.of(constant.type, [constant.value], constant.where)
    # Only an enumerator can size an array or label a case in C.
    is_number = isinstance(constant.type, IntType)
    is_enumerator = is_number and literals.fits_int(cast(int, constant.value))
    return ConstantSection(
        guard=constant.name,
        doc=constant.doc,
        name=name,
        declaration=None if is_enumerator else storage.declare_const(name),
        value=storage.spell(constant.value),
    )
