"""An instruction set in a snapshot, whole, so that a diff is as exact as with its definitions.

Tens of thousands of forms share a few thousand *meanings* (names, implicit registers, effects) and
*shapes* (layout, masks, syntax). So a form is written as its base, its meaning, its shape and the
values of the fields that it fixes. What few sets have, such as a context, is written only if there
is any.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any

from tablegen import limits
from tablegen.diagnostics import SourceFile, Span
from tablegen.grouping import grouped, pooled
from tablegen.model import Enum, Field, Layout
from tablegen.model.instructions.forms import Form, Placed
from tablegen.model.instructions.machines import ELF_FLAGS, Base, Feature, Revision
from tablegen.model.instructions.programs import Dialect, Macro, OperatorRule
from tablegen.model.instructions.registers import RegisterFile, Slice
from tablegen.model.instructions.restrictions import Restriction
from tablegen.model.instructions.sets import Docs, InstructionSet, OperandKind, Rule
from tablegen.model.instructions.syntax import CODE, FEATURES_AT, deposit
from tablegen.model.types import with_pairs
from tablegen.snapshot.instructions.syntax import TreeReader, TreeWriter, read_register
from tablegen.snapshot.layouts import read_layout, write_layout
from tablegen.snapshot.values import (
    exactly,
    integer,
    read_type,
    text_or_none,
    texts,
    value_reader,
    within,
    write_type,
)

_text: Callable[[Any], str] = partial(exactly, str)
_number: Callable[[Any], int] = partial(exactly, int)
_truth: Callable[[Any], bool] = partial(exactly, bool)
_count = partial(within, range(1 << FEATURES_AT))


def _optional(data: Any) -> int | None:
    return None if data is None else _number(data)


def _registers(data: Any) -> object:
    return tuple(map(read_register, data))


# The attributes that are written as they are, each with its reader.
SETTINGS: Mapping[str, Callable[[Any], Any]] = {
    "module": _text,
    "comments": texts,
    "big_endian": _truth,
    "high_parcel_first": _truth,
    "parcel": _number,
    "elf_machine": _optional,
}
_MEANING: Mapping[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("name", "identity", "family"), _text),
    **dict.fromkeys(("other_names", "effects", "sure_effects"), texts),
    **dict.fromkeys(("reads", "writes"), _registers),
}
_SHAPE: Mapping[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("suffix", "format", "operands"), _text),
    **dict.fromkeys(("size", "preset", "rank"), _count),
    **dict.fromkeys(("printed", "slot"), _truth),
}
_deposit = cache(deposit)


def _fixed_bits(fields: Mapping[str, Placed], fixed: Mapping[str, int]) -> int:
    return sum(_deposit(value >> fields[n].shift, fields[n].bits) for n, value in fixed.items())


def write_set(instructions: InstructionSet) -> dict[str, object]:
    """Return the data of an instruction set."""
    trees, files, revisions = TreeWriter(), instructions.registers, instructions.revisions
    rule_of = attrgetter("when", "syntax", "accept")
    headers = {name: (each.elf_class, each.elf_flags) for name, each in revisions.items()}
    enums = instructions.enums.values()
    rare = {
        "elf_mask": [instructions.elf_mask] if instructions.elf_mask != ELF_FLAGS else [],
        "elf_headers": {name: each for name, each in headers.items() if each != (None, None)},
        "banked": {name: (file.range, file.bank) for name, file in files.items() if file.bank},
        "parts": {
            name: (file.range, file.parts, file.part_of, file.bits, file.clears)
            for name, file in files.items()
            if file.parts or file.part_of
        },
        "feature_rules": {
            f.name: (f.drops, f.excludes, f.bases)
            for f in instructions.features.values()
            if f.drops or f.excludes or f.bases
        },
        "context": [(name, trees.bits(bits)) for name, bits in instructions.context.items()],
        "attributes": [(each.name, write_type(each.type)) for each in instructions.attributes],
        "attribute_rows": [
            (*key, with_pairs(row)) for key, row in instructions.attribute_rows().items() if row
        ],
        "enums": [(e.name, e.flags, e.by_name, [*e.members.items()]) for e in enums],
        "docs": _write_docs(instructions),
        "optional_commas": instructions.optional_commas,
        "register_lists": instructions.register_lists,
        "synonyms": dict(instructions.synonyms),
        "dialect": instructions.dialect() != Dialect() and instructions.dialect().as_data(),
        "lengths": {base: trees.number(tree) for base, tree in instructions.lengths.items()},
    }
    return {
        **{name: getattr(instructions, name) for name in SETTINGS},
        "bases": [(each.name, each.lineage, each.only) for each in instructions.bases.values()],
        "features": [(each.name, each.implies) for each in instructions.features.values()],
        "revisions": [(r.name, r.number, r.base, r.features) for r in revisions.values()],
        "registers": [(f.name, f.names, dict(f.other_names)) for f in files.values()],
        "operands": [
            (k.name, k.fields, k.args, k.modifier, tuple(map(rule_of, k.rules)))
            for k in instructions.operands.values()
        ],
        **{name: data for name, data in rare.items() if data},
        **_write_forms(instructions.forms(), list(instructions.bases), trees),
    }


def _write_docs(instructions: InstructionSet) -> list[object]:
    """Return each doc of each mnemonic, with the bases and the further revisions that have it."""
    docs: Docs = {(*key, None): doc for key, doc in instructions.own_docs().items()}
    places = defaultdict[tuple[str, str], tuple[list[str], list[str]]](lambda: ([], []))
    for (name, base, revision), doc in {**docs, **instructions.docs()}.items():
        places[name, doc][revision is not None].append(revision or base)
    return [(*key, *map(sorted, places[key])) for key in sorted(places)]


def _read_docs(data: Any, revisions: Mapping[str, Revision]) -> Docs:
    docs: dict[tuple[str, str, str | None], str] = {}
    for name, doc, bases, own in data:
        places = [*((base, None) for base in texts(bases)), *((revisions[r].base, r) for r in own)]
        docs |= {(_text(name), *place): _text(doc) for place in places}
    return docs


def _read_dialect(data: Any) -> Dialect:
    nop, late_number, relative_labels, passed_over, symbols, macros, operators = data

    def macro(name: Any, base: Any, syntax: Any, lines: Any, *rest: Any) -> Macro:
        values, require, needs = rest
        values = tuple((_text(name), _text(value)) for name, value in values)
        needs = tuple((_text(feature), _truth(wanted)) for feature, wanted in needs)
        return Macro(
            _text(name), _text(base), _text(syntax), texts(lines), values, texts(require), needs
        )

    def operator(name: Any, base: Any, args: Any, value: Any, require: Any) -> OperatorRule:
        return OperatorRule(
            _text(name), _text(base), texts(args), text_or_none(value), texts(require)
        )

    def values_of(data: Any) -> dict[str, int]:
        return {name: _number(value) for name, value in exactly(dict, data).items()}

    return Dialect(
        _text(nop),
        _text(late_number),
        _truth(relative_labels),
        {name: _text(end) for name, end in exactly(dict, passed_over).items()},
        {revision: values_of(each) for revision, each in exactly(dict, symbols).items()},
        tuple(macro(*each) for each in macros),
        tuple(operator(*each) for each in operators),
    )


def _read_enum(name: Any, flags: Any, by_name: Any, members: Any) -> Enum:
    numbers = {_text(member): integer(number) for member, number in members}
    return Enum(_text(name), numbers, _truth(flags), by_name=_truth(by_name), of_set=name)


def _write_forms(
    forms: Sequence[Form], bases: Sequence[str], trees: TreeWriter
) -> dict[str, object]:
    layouts: dict[Layout, int] = {}
    placings: dict[Hashable, int] = {}
    arranged: dict[tuple[int, int], tuple[int, int]] = {}
    plain = attrgetter(*_SHAPE)

    def shape_of(form: Form) -> Hashable:
        if (key := (id(form.layout), id(form.fields))) not in arranged:
            placed = tuple((n, trees.bits(f.bits), *f[1:]) for n, f in form.fields.items())
            layout = layouts.setdefault(form.layout, len(layouts))
            arranged[key] = layout, placings.setdefault(placed, len(placings))
        carried = [
            tuple((name, trees.number(tree)) for name, tree in each)
            for each in (form.sets, form.banks)
        ]
        parts = trees.number(form.syntax), tuple(form.needs.items()), tuple(form.fixed)
        bits = form.mask & CODE, form.bits & CODE ^ _fixed_bits(form.fields, form.fixed)
        return *arranged[key], *parts, *bits, *plain(form), *(carried if any(carried) else ())

    meanings, meaning_at = pooled(map(attrgetter(*_MEANING), forms))
    shapes, shape_at = pooled(map(shape_of, forms))
    # Forms share a few lists of restrictions. Each of those is written with its forms' positions.
    restricted = grouped((f.restrictions, at) for at, f in enumerate(forms) if f.restrictions)
    restrictions = [
        ([(*each[:-1], trees.number(each.only_if)) for each in listed], places)
        for listed, places in restricted.items()
    ]
    always = [position for position, form in enumerate(forms) if form.always]
    suffixes = grouped((f.other_suffixes, at) for at, f in enumerate(forms))
    suffixes.pop(("",), None)
    positions, rows = {form: position for position, form in enumerate(forms)}, []
    for form, meaning, shape in zip(forms, meaning_at, shape_at, strict=True):
        of = [positions[form.of]] if form.of else []
        rows.append((bases.index(form.base), meaning, shape, *form.fixed.values(), *of))
    return {
        "layouts": list(map(write_layout, layouts)),
        "placings": list(placings),
        "syntax": trees.data(),
        "meanings": meanings,
        "shapes": shapes,
        "forms": rows,
        **({"restrictions": restrictions} if restrictions else {}),
        **({"always": always} if always else {}),
        **({"other_suffixes": list(suffixes.items())} if suffixes else {}),
    }


def read_set(data: Any, path: str) -> InstructionSet:
    """Undo `write_set`. Raises `ValueError`, `TypeError` or `LookupError` for damage."""
    where = Span(SourceFile(path, ""), 1, 1)
    bases = {_text(n): Base(n, texts(lineage), _text(only)) for n, lineage, only in data["bases"]}
    features = {_text(name): Feature(name, texts(implies)) for name, implies in data["features"]}
    for name, (drops, excludes, on) in exactly(dict, data.get("feature_rules", {})).items():
        drops, *excludes = (tuple(features[n].name for n in names) for names in (drops, *excludes))
        on = texts(on)
        features[name] = features[name]._replace(drops=drops, excludes=tuple(excludes), bases=on)
    revisions, registers, operands = {}, {}, {}
    for name, number, base, has in data["revisions"]:
        has = tuple(features[feature].name for feature in has)
        revisions[_text(name)] = Revision(name, _number(number), bases[base].name, has)
    for name, (width, flags) in exactly(dict, data.get("elf_headers", {})).items():
        width, flags = _optional(width), _optional(flags)
        revisions[name] = revisions[name]._replace(elf_class=width, elf_flags=flags)
    for name, names, others in data["registers"]:
        others = {other: _number(at) for other, at in exactly(dict, others).items()}
        registers[_text(name)] = RegisterFile(name, texts(names), others)
    for name, (range_, bank) in exactly(dict, data.get("banked", {})).items():
        bank = within(range(limits.REGISTERS), bank)
        registers[name] = registers[name]._replace(range=_text(range_), bank=bank)
    for name, (range_, parts, whole, bits, clears) in exactly(dict, data.get("parts", {})).items():
        registers[name] = registers[name]._replace(
            range=_text(range_),
            parts=tuple((_text(suffix), Slice(*map(_count, each))) for suffix, each in parts),
            part_of=whole and registers[whole].name,
            bits=tuple(Slice(*map(_count, each)) for each in bits),
            clears=_truth(clears),
        )
    for name, fields, args, modifier, rules in data["operands"]:
        rules = tuple(Rule(_text(w), text_or_none(s), texts(a), where) for w, s, a in rules)
        kind = OperandKind(_text(name), texts(fields), texts(args), _truth(modifier), rules, where)
        operands[name] = kind
    trees = TreeReader(data["syntax"], len(features))
    forms = _read_forms(data, list(bases), list(features), trees, where)
    lengths = exactly(dict, data.get("lengths", {}))
    attributes = [Field(_text(name), read_type(of)) for name, of in data.get("attributes", ())]
    readers = [value_reader(each.type) for each in attributes]
    rows = {
        (name, base, on): tuple(read(cell) for read, cell in zip(readers, row, strict=True))
        for name, base, on, row in data.get("attribute_rows", ())
    }
    docs = _read_docs(data.get("docs", ()), revisions)
    dialect = _read_dialect(data["dialect"]) if "dialect" in data else Dialect()
    instructions = InstructionSet(
        dialect=lambda: dialect,
        optional_commas=_truth(data.get("optional_commas", False)),
        register_lists=_truth(data.get("register_lists", False)),
        synonyms={w: _text(meant) for w, meant in exactly(dict, data.get("synonyms", {})).items()},
        enums={each[0]: _read_enum(*each) for each in data.get("enums", ())},
        docs=lambda: docs,
        attributes=tuple(attributes),
        attribute_rows=lambda: rows,
        **{name: read(data[name]) for name, read in SETTINGS.items()},
        files=(),
        searched=(),
        bases=bases,
        features=features,
        revisions=revisions,
        registers=registers,
        operands=operands,
        layouts=lambda base: {form.layout.name: form.layout for form in forms if form.base == base},
        forms=lambda: forms,
        mnemonics=lambda: sorted({form.name for form in forms if not form.of}),
        elf_mask=_number(*data.get("elf_mask", [ELF_FLAGS])),
        lengths={bases[base].name: trees.node(tree) for base, tree in lengths.items()},
        context={_text(name): trees.bits(bits) for name, bits in data.get("context", ())},
    )
    described = ((form.name, form.base) for form in forms if attributes and not form.of)
    for name, base in dict.fromkeys(described):
        for revision in instructions.revisions_on(base):
            instructions.attributes_of(name, base, revision)  # A row may be missing.
    return instructions


def _read_restriction(data: Any, trees: TreeReader) -> Restriction:
    readers: Sequence[Callable[[Any], Any]] = (
        *(_text, _text, _text, _number, _truth, texts, _number),
        *(_registers, _truth, _registers, trees.node),
    )
    return Restriction(*(read(each) for read, each in zip(readers, data, strict=True)))


def _read_forms(
    data: Any, bases: list[str], features: list[str], trees: TreeReader, where: Span
) -> list[Form]:
    layouts = list(map(read_layout, data["layouts"]))

    def placed(bits: Any, signed: Any, shift: Any, end: Any) -> Placed:
        return Placed(trees.bits(bits), _truth(signed), within(range(64), shift), _count(end))

    placings = [{_text(name): placed(*rest) for name, *rest in each} for each in data["placings"]]

    def attributes(readers: Mapping[str, Callable[[Any], Any]], values: Any) -> dict[str, Any]:
        return {n: read(value) for (n, read), value in zip(readers.items(), values, strict=True)}

    def read_shape(shape: Any) -> tuple[dict[str, Any], tuple[str, ...], int]:
        layout, placing, syntax, pairs, fixed, mask, bits, *rest = shape
        needs = {_text(name): _truth(wanted) for name, wanted in pairs}
        needed = {1 << FEATURES_AT + features.index(name): wanted for name, wanted in needs.items()}
        sets, banks = (
            tuple((_text(name), trees.node(tree)) for name, tree in each)
            for each in rest[len(_SHAPE) :] or ((), ())
        )
        shared = attributes(_SHAPE, rest[: len(_SHAPE)]) | {
            "sets": sets,
            "banks": banks,
            "layout": layouts[layout],
            "fields": placings[placing],
            "syntax": trees.node(syntax),
            "needs": needs,
            "mask": _count(mask) | sum(needed),
        }
        return shared, texts(fixed), _count(bits) | sum(bit for bit in needed if needed[bit])

    meanings = [attributes(_MEANING, values) for values in data["meanings"]]
    shapes = list(map(read_shape, data["shapes"]))
    restrictions: dict[int, tuple[Restriction, ...]] = {}
    for listed, places in data.get("restrictions", ()):
        read = tuple(_read_restriction(each, trees) for each in listed)
        restrictions |= dict.fromkeys(map(_number, places), read)
    always = set(map(_number, data.get("always", ())))
    suffixes = {
        _number(at): texts(each) for each, on in data.get("other_suffixes", ()) for at in on
    }
    forms: list[Form] = []
    for base, meaning, shape, *values in data["forms"]:
        shared, names, bits = shapes[shape]
        fixed = dict(zip(names, map(_number, values[: len(names)]), strict=True))
        form = Form(
            **meanings[meaning],
            **shared,
            base=bases[base],
            fixed=fixed,
            bits=bits ^ _fixed_bits(shared["fields"], fixed),
            of=forms[values[-1]] if len(values) > len(names) else None,
            where=where,
            restrictions=restrictions.get(len(forms), ()),
            always=len(forms) in always,
            other_suffixes=suffixes.get(len(forms), ("",)),
        )
        forms.append(form)
    return forms
