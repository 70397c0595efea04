"""The built-in tables of an instruction set. Only their rows need its forms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from tablegen.grouping import grouped
from tablegen.model.layouts import named_parts
from tablegen.model.tables import Coverage, Field, Index, Match, Row, StoredRows, Table
from tablegen.model.types import (
    BoolType,
    EnumType,
    FrozenMap,
    IntType,
    ListType,
    MapType,
    OptionalType,
    StringType,
    Type,
)

if TYPE_CHECKING:  # Slow to import, and listing the tables does without.
    from tablegen.model.instructions.forms import Form
    from tablegen.model.instructions.sets import InstructionSet

REVISIONS, DOC = "revisions", "doc"

_TEXT, _TRUTH, _NUMBER = StringType(), BoolType(), IntType(16)
_NAMES, _BITS = ListType(_TEXT), IntType(64)
# A row less its last column, and some of the revisions that have it.
_Held: TypeAlias = tuple[Row, Iterable[str]]


def _column(name: str, type_: Type, doc: str, base: int = 10) -> Field:
    return Field(name, type_, doc=doc, find_base=lambda: base)


_MNEMONIC = _column("mnemonic", EnumType("Mnemonic"), "Its name, without a suffix.")
_IDENTITY = _column("identity", _TEXT, "What it is called on every base.")
_OPCODE = _column("opcode", OptionalType(_BITS), "Its field `op` or `opcode`.", 16)
_OPERANDS = _column("operands", _TEXT, "Its `signature`, or else its syntax.")
_NEEDS = _column("needs", _NAMES, "Features that it needs: either of `a|b`, and not `-a`.")
_REVISIONS = _column(
    REVISIONS,
    ListType(EnumType("Revision")),
    "Those that have it just so, with their own features.",
)
_ENCODED = (
    _column("suffix", _TEXT, "What follows the mnemonic in print."),
    _column("format", _TEXT, "What its layout is called in the manual."),
    _column("layout", _TEXT, "Where its fields lie."),
    _OPCODE,
    _column("bytes", _NUMBER, "Its length, less any word that is there only when it is read."),
    _column("fixed", MapType(_TEXT, IntType(64, signed=True)), "The fields that it sets.", 16),
    _OPERANDS,
    _NEEDS,
)


def _together(lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for items in lists for item in items))


def _instruction(instructions: "InstructionSet", forms: "Sequence[Form]") -> Row:
    first = min(forms, key=lambda form: (form.slot, form.size))
    needs = [form.all_needs(instructions.features) for form in forms]
    return (
        *(first.name, first.format or first.layout.name, first.opcode, first.family),
        _together([form.layout.name] for form in (first, *forms)),
        first.operands,
        tuple(name for name in needs[0] if all(name in others for others in needs)),
        _together(form.effects for form in forms),
        _together((register.name for register in form.reads) for form in forms),
        _together((register.name for register in form.writes) for form in forms),
        _together(form.other_names for form in forms),
        first.identity,
        any(form.may_fall_through() for form in forms),
    )


def _instructions(instructions: "InstructionSet") -> Iterator[_Held]:
    revisions_of = instructions.revisions_finder()
    row_of, doc_of = cache(partial(_instruction, instructions)), instructions.doc_finder()
    is_column = [field.name not in BUILT_IN_COLUMNS for field in instructions.attributes]
    by_name = grouped((form.name, form) for form in instructions.forms() if not form.of)
    for name, own in by_name.items():
        on: Mapping[tuple[str, str | None], list[Form]]
        on = grouped(((form.base, each), form) for form in own for each in revisions_of(form))
        # What no revision comes with is still there for a caller who adds its feature.
        alike = defaultdict[tuple[tuple["Form", ...], Row], list[str]](list)
        for (base, held), forms in (on or grouped(((f.base, None), f) for f in own)).items():
            for revision in [held] if held else instructions.revisions_on(base):
                attributes = compress(instructions.attributes_of(name, base, revision), is_column)
                facts = doc_of(name, base, revision), *attributes
                alike[tuple(forms), facts] += [held] if held else []
        yield from (((*row_of(forms), *values), held) for (forms, values), held in alike.items())


def _encoded(instructions: "InstructionSet", form: "Form") -> Row:
    return (
        form.suffix,
        form.format or form.layout.name,
        form.layout.name,
        form.opcode,
        form.size,
        FrozenMap(form.fixed.items()),
        form.operands,
        form.all_needs(instructions.features),
    )


def _forms(instructions: "InstructionSet") -> Iterator[_Held]:
    from tablegen.model.instructions.operands import roles_in  # As slow to import as the forms.

    revisions_of, roles = instructions.revisions_finder(), roles_in(instructions)
    columns = cache(lambda found: tuple(zip(*found, strict=True)) or ((), (), ()))
    for form in instructions.forms():
        if not form.of:
            row = (form.name, *_encoded(instructions, form), form.slot, form.identity)
            yield (*row, *columns(roles.of(form))), revisions_of(form)


def _aliases(instructions: "InstructionSet") -> Iterator[_Held]:
    revisions_of = instructions.revisions_finder()
    for form in instructions.forms():
        if form.of:
            row = (form.name, form.of.name, *_encoded(instructions, form), form.printed)
            yield row, revisions_of(form)


def _layouts(instructions: "InstructionSet") -> Iterator[_Held]:
    revisions_of = instructions.revisions_finder()
    used = {(f.base, f.layout.name, revisions_of(f)): f.layout for f in instructions.forms()}
    for (_, name, revisions), layout in used.items():
        for bits, called, value in named_parts(layout):
            yield (name, called, bits.spelling, bits.signed, bits.scale, value), revisions


def _operands(instructions: "InstructionSet") -> Iterator[_Held]:
    for kind in instructions.operands.values():
        rules = tuple(
            (f"when {rule.when}: " if rule.when else "")
            + " or ".join(["illegal" if rule.syntax is None else rule.syntax, *rule.accept])
            for rule in kind.rules
        )
        yield (kind.name, kind.fields, kind.args, kind.modifier, rules), ()


def _registers(instructions: "InstructionSet") -> Iterator[_Held]:
    for file in instructions.registers.values():
        others = grouped((number, name) for name, number in file.other_names.items())
        for number, name in enumerate(file.names):
            yield (file.name, number, name, tuple(others.get(number, ()))), ()


def _features(instructions: "InstructionSet") -> Iterator[_Held]:
    revisions = instructions.revisions.values()
    for name, feature in instructions.features.items():
        having = (each.name for each in revisions if name in each.features)
        yield (name, tuple(sorted(feature.implies))), having


def _revisions(instructions: "InstructionSet") -> Iterator[_Held]:
    for each in instructions.revisions.values():
        only = instructions.bases[each.base].only or None
        yield (each.name, each.number, each.base, tuple(sorted(each.features)), only), ()


class _BuiltInTable(NamedTuple):
    """One of the tables. It takes the first of its `names` that the definitions leave free.

    The key of one of its `lookups` may start with `revisions`, and is then given one revision.
    """

    names: tuple[str, ...]
    doc: str
    rows: "Callable[[InstructionSet], Iterable[_Held]]"
    fields: tuple[Field, ...]
    identity: tuple[str, ...]
    lookups: Mapping[str, tuple[Match, str]]
    group: str | None = None


_PARTS = {
    "instructions": _BuiltInTable(
        ("Instructions", "InstructionSet"),
        "Each instruction, once for all the revisions that have it alike.",
        _instructions,
        (
            _MNEMONIC,
            _column(
                "format", _TEXT, "The layout, or its `format`, of the first of its shortest forms."
            ),
            _OPCODE,
            _column("family", _TEXT, "Its group."),
            _column("forms", _NAMES, "The layouts of all its forms."),
            _OPERANDS,
            _NEEDS,
            _column("effects", _NAMES, "What it may do beside changing registers, such as load."),
            _column("reads", _NAMES, "Registers that it reads, and the text does not show."),
            _column("writes", _NAMES, "Registers that it writes, and the text does not show."),
            _column("other_names", _NAMES, "Further names that the parser takes."),
            _IDENTITY,
            _column("falls_through", _TRUTH, "The next instruction may run after it."),
            _column(DOC, _TEXT, "What it does."),
            _REVISIONS,
        ),
        ("identity",),
        {"getInstruction": ("first", "revisions mnemonic"), "getInstructions": ("all", REVISIONS)},
    ),
    "forms": _BuiltInTable(
        ("InstructionForms", "InstructionSetForms"),
        "Each encoding of each instruction.",
        _forms,
        (
            *(_MNEMONIC, *_ENCODED),
            _column("slot", _TRUTH, "It only ever stands inside another instruction."),
            _IDENTITY,
            _column("roles", _NAMES, "The name of each operand that its text may have."),
            _column("access", _NAMES, "For each of those, `r`, `w` or `rw`: all that it may do."),
            _column("types", _NAMES, "For each of those, the name of its type, or nothing."),
            _REVISIONS,
        ),
        ("identity", "suffix"),
        {
            "getForms": ("all", "revisions mnemonic"),
            "getFormsByOpcode": ("all", "revisions format opcode"),
        },
        "identity",
    ),
    "aliases": _BuiltInTable(
        ("InstructionAliases", "InstructionSetAliases"),
        "Other spellings of instructions' bytes, once for each form that they spell.",
        _aliases,
        (
            replace(_MNEMONIC, type=_TEXT),
            *(replace(_MNEMONIC, name="of", doc="The instruction that it spells."), *_ENCODED),
            *(_column("printed", _TRUTH, "The printer prefers it."), _REVISIONS),
        ),
        ("mnemonic",),
        {"getAliases": ("all", "revisions mnemonic")},
        "mnemonic",
    ),
    "layouts": _BuiltInTable(
        ("InstructionLayouts", "InstructionSetLayouts"),
        "The fields and fixed bits of each layout that an instruction has.",
        _layouts,
        (
            _column("layout", _TEXT, "The layout."),
            _column("field", _TEXT, "A field, or `fixed` and some bits."),
            _column("bits", _TEXT, "Where it lies, with all trailing words in place."),
            _column("signed", _TRUTH, "Its top bit is a sign."),
            _column("scale", _BITS, "Its bits hold its value divided by this."),
            _column("fixed", OptionalType(_BITS), "The value of fixed bits.", 2),
            _REVISIONS,
        ),
        ("layout", "field"),
        {"getLayoutFields": ("all", "revisions layout")},
        "layout",
    ),
    "operands": _BuiltInTable(
        ("OperandKinds", "InstructionSetOperandKinds"),
        "The operand kinds, as they are written.",
        _operands,
        (
            _column("name", _TEXT, "The kind."),
            _column("fields", _NAMES, "Its parameters that take bits."),
            _column("args", _NAMES, "Its other parameters."),
            _column("modifier", _TRUTH, "It may be typed out of order."),
            _column("rules", _NAMES, "Each condition, what is printed, and what else is taken."),
        ),
        ("name",),
        {"getOperandKind": ("first", "name")},
    ),
    "registers": _BuiltInTable(
        ("Registers", "InstructionSetRegisters"),
        "Each register of each file.",
        _registers,
        (
            _column("file", _TEXT, "Its register file."),
            _column("number", IntType(32), "Its place in the file."),
            _column("name", _TEXT, "What it prints as."),
            _column("other_names", _NAMES, "What the parser takes too."),
        ),
        ("file", "number"),
        {"getRegister": ("first", "file number")},
    ),
    "features": _BuiltInTable(
        ("Features", "InstructionSetFeatures"),
        "What a caller can add or drop.",
        _features,
        (
            _column("name", EnumType("Feature"), "The feature."),
            _column("implies", ListType(EnumType("Feature")), "All that comes with it."),
            _column(REVISIONS, ListType(EnumType("Revision")), "Those that come with it."),
        ),
        ("name",),
        {"getFeature": ("first", "name")},
    ),
    "revisions": _BuiltInTable(
        ("Revisions", "InstructionSetRevisions"),
        "The processors or profiles.",
        _revisions,
        (
            _column("name", EnumType("Revision"), "The revision."),
            _column("number", _NUMBER, "Its number in the generated module."),
            _column("base", _TEXT, "What a caller cannot change about it."),
            _column("features", ListType(EnumType("Feature")), "Those that it comes with."),
            _column("only", OptionalType(_TEXT), "If just some instructions are modelled, which."),
        ),
        ("name",),
        {"getRevision": ("first", "name")},
    ),
}

PART_NAMES = {part.names[0]: key for key, part in _PARTS.items()}
BUILT_IN_COLUMNS = tuple(field.name for field in _PARTS["instructions"].fields)


def _merged(instructions: "InstructionSet", part: _BuiltInTable) -> dict[Row, tuple[str, ...]]:
    """Return each distinct row, less any column of revisions, with those that have it."""
    merged: defaultdict[Row, set[str]] = defaultdict(set)
    for row, revisions in part.rows(instructions):
        merged[row].update(revisions)

    @cache
    def in_order(names: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for name in instructions.revisions if name in names)

    # Rows about one thing stand together, where it is first declared.
    first = {name: at for at, name in enumerate(dict.fromkeys(row[0] for row in merged))}
    ordered = sorted(merged, key=lambda row: first[row[0]])
    return {row: in_order(frozenset(merged[row])) for row in ordered}


def _source(key: str, columns: Sequence[str], read: "Callable[[], InstructionSet]") -> StoredRows:
    held = cache(lambda: _merged(read(), _PARTS[key]))

    def rows() -> Sequence[Row]:
        return [(*row, on) if columns[-1] == REVISIONS else row for row, on in held().items()]

    return StoredRows(columns, cache(rows), lambda: list(held().values()))


def _coverage(read: "Callable[[], InstructionSet]", is_whole: bool) -> Coverage:
    instructions = read()
    only = {name: instructions.bases[r.base].only for name, r in instructions.revisions.items()}
    partly = {name: text for name, text in only.items() if text and not is_whole}
    return Coverage(frozenset(only.keys() - partly.keys()), partly)


def instruction_tables(
    read: "Callable[[], InstructionSet]", taken: Iterable[str], enums: Mapping[str, str]
) -> dict[str, Callable[[], Table]]:
    """Return the tables of the set that `read` gives, under names that are not `taken`.

    `enums` says what the set's enums are called.
    """

    def named(type_: Type) -> Type:
        if isinstance(type_, ListType):
            return ListType(named(type_.item))
        return EnumType(enums[type_.enum]) if isinstance(type_, EnumType) else type_

    def table(name: str, key: str) -> Table:
        part = _PARTS[key]
        fields = [replace(field, type=named(field.type)) for field in part.fields]
        if key == "instructions":
            fields[-1:-1] = (f for f in read().attributes if f.name not in BUILT_IN_COLUMNS)
        by_name = {field.name: field for field in fields}
        return Table(
            name,
            row_name=f"{name}Row",
            fields=tuple(fields),
            source=_source(key, list(by_name), read),
            indices=tuple(
                Index(lookup, tuple(by_name[column] for column in columns.split()), match)
                for lookup, (match, columns) in part.lookups.items()
            ),
            identity=part.identity,
            revision=REVISIONS if REVISIONS in by_name else None,
            group=part.group,
            guard=name,
            doc=part.doc,
            coverage=cache(partial(_coverage, read, key == "features")),
            part=key,
        )

    others, tables = {name.lower() for name in taken}, dict[str, Callable[[], Table]]()
    for key, part in _PARTS.items():
        name = next((name for name in part.names if name.lower() not in others), part.names[-1])
        while name.lower() in others:
            name += "_"
        tables[name] = cache(partial(table, name, key))
    return tables


def attributes_in(table: Table) -> tuple[Field, ...]:
    """Return the columns of a table that are attributes of instructions."""
    is_instructions = table.part == "instructions"
    return tuple(f for f in table.fields if is_instructions and f.name not in BUILT_IN_COLUMNS)


def of_set(table: Table, instructions: "InstructionSet") -> Table:
    """Return a built-in table with the rows of another set, such as a narrowed one."""
    return replace(table, source=_source(table.part, table.columns, lambda: instructions))
