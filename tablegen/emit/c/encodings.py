"""A table's encoder and decoder. Both hold the instruction as an array of 64-bit words.

Rows are found and told apart by data. Only a layout's operands are code, so the time to compile
hardly depends on the number of rows.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from tablegen.diagnostics import error
from tablegen.emit.c import fields, literals
from tablegen.emit.c.arrays import SpelledArray, spell_array
from tablegen.emit.c.context import Spellers
from tablegen.emit.c.search import Key, SpelledSearch
from tablegen.model import BitField, Encoding, EnumType, Table
from tablegen.model.instructions.forms import Form
from tablegen.model.layouts import fixed_size
from tablegen.plan.instructions.arrays import WORD, Array
from tablegen.plan.instructions.encodings import EncodingPlan, encoding_plan
from tablegen.plan.search import search_plan


class Codec(NamedTuple):
    """An encoder and a decoder.

    Attributes:
        members: The type and name of each member of the struct `operands`.
        loads: For each word that a field lies in, its number of bytes and their value.
        fixed_words: How many words hold every fixed bit.
        counters: The expression of each count of trailing words. A shape counts them from 1.
        root: The search from a revision to the root of its tree.
        flags: If the revisions are flags, all of them.
        private: Gives the name of a static function or array.
    """

    operands: str
    members: Sequence[tuple[str, str]]
    encoder: str
    decoder: str
    loads: Sequence[tuple[int, str]]
    fixed_words: int
    arrays: Sequence[SpelledArray]
    switches: Sequence[Sequence[fields.LayoutCase]]
    counters: Sequence[str]
    revision_type: str | None
    root: SpelledSearch
    flags: str | None
    private: Callable[[str], str]


def codec_of(table: Table, encoding: Encoding, context: Spellers) -> Codec:
    """Return the encoder and the decoder of a table."""
    plan, names, where = encoding_plan(table, encoding), context.names, encoding.where
    # A field that only some rows fix reads as 0 in those, so one case serves the whole layout.
    free, first = defaultdict[int, int](int), dict[int, Form]()
    for form in plan.forms:
        free[id(form.layout)] |= ~form.mask
        first.setdefault(id(form.layout), form)
    alike = {(id(form.layout), form.mask): form for form in plan.forms}.values()
    operands = [each for form in alike for each in form.layout.fields if each.mask & ~form.mask]
    types = _types(operands)
    members = dict(zip(types, names.fields({f.name: f.where for f in operands}), strict=True))

    def accesses(form: Form) -> tuple[fields.FieldAccess, ...]:
        own = (each.name for each in form.layout.fields if each.mask & free[id(form.layout)])
        return tuple(
            fields.access(form.fields[name], members[name], types[name] == "int64_t", form.size)
            for name in own
        )

    known, cases = dict[object, fields.LayoutCase](), {}
    for key, form in first.items():
        case = fields.LayoutCase(len(known), form.layout.name, accesses(form))
        cases[key] = known.setdefault(case.fields, case).number
    switches = fields.switches(list(known.values()))
    counters = {
        key: fields.read(form.fields[form.layout.extra_words], "tg_words")
        for key, form in first.items()
        if form.layout.extra_words
    }
    distinct = list(dict.fromkeys(counters.values()))
    counted = {key: distinct.index(counter) + 1 for key, counter in counters.items()}
    size = max([1, *(form.size for form in alike), *(fixed_size(each.mask) for each in operands)])
    masks = [*(form.mask for form in alike), *(each.mask for each in plan.candidates)]
    fixed_words = max([1, *(-(-mask.bit_length() // WORD) for mask in masks)])
    revisions = context.model.enums[encoding.revision_enum] if encoding.revision_enum else None
    numbers = revisions.members if revisions else {"": 0}
    roots = {numbers[name]: plan.roots[name] for name in numbers if name in plan.roots}
    flags = sum(set(numbers.values())) if revisions and revisions.flags else 0
    decoder = names.export("the decoder", f"decode{encoding.name}", where)
    arrays = [plan.trees, *_arrays(plan, fixed_words, cases, counted)]
    stems = ["leaf", "match", "agreed", "length", *(array.name for array in arrays)]
    stems += (f"{verb}_{at}" for at in range(len(switches)) for verb in ("read", "write"))
    private = {stem: names.private(f"{decoder}_{stem}") for stem in stems}
    search = search_plan([list(roots)], list(roots.values()))
    return Codec(
        operands=names.declare("the operands of", encoding.name, where, "Operands"),
        members=[(types[name], member) for name, member in members.items()],
        encoder=names.export("the encoder", f"encode{encoding.name}", where),
        decoder=decoder,
        loads=[_load(start, min(size, start + 8)) for start in range(0, size, 8)],
        fixed_words=fixed_words,
        arrays=[spell_array(array, "tg_") for array in arrays],
        switches=switches,
        counters=distinct,
        revision_type=encoding.revision_enum
        and context.storage.parameter_type(EnumType(encoding.revision_enum)),
        root=context.searches.spell(search, decoder, [Key("tg_revision")], where),
        flags=literals.unsigned(flags) if flags else None,
        private=private.__getitem__,
    )


def _arrays(
    plan: EncodingPlan, words: int, cases: Mapping[int, int], counters: Mapping[int, int]
) -> list[Array]:
    def columns(*names: str) -> str:
        return " ".join(f"{name}{at}" for name in names for at in range(words))

    def split(*masks: int) -> Iterable[int]:
        return ((mask >> WORD * at) % (1 << WORD) for mask in masks for at in range(words))

    shapes = Array(
        "shapes",
        "What rows have in common: the bits that they fix, their case, size, counter and rank.",
        f"{columns('mask')} at size count order",
    )
    forms = Array("forms", "From 1 on, the fixed bits of each row.", f"{columns('bits')} form")
    leaves = Array(
        "leaves",
        "Patterns to try in turn, each with the bytes that it takes to see it, and its row counted "
        "from 1. Each run ends with one that takes any bytes, and has no row.",
        f"{columns('mask', 'bits')} size row form",
    )
    for form in plan.forms:
        about = cases[id(form.layout)], form.size, counters.get(id(form.layout), 0), form.rank
        forms.append("", *split(form.bits), shapes.add(*split(form.mask), *about))
    patterns = leaves.rows + [
        (*split(mask, bits), fixed_size(mask), row + 1, forms.rows[row + 1][-1])
        for mask, bits, row in plan.candidates
    ]
    leaves.rows = [patterns[at] for (at,) in plan.leaves.rows]
    return [leaves, forms, shapes]


def _types(operands: Sequence[BitField]) -> dict[str, str]:
    """Return the C type of the member that holds the fields of each name."""
    signed = {field.name for field in operands if field.signed}
    for field in operands:
        lowest = min(field.lowest, -(field.name in signed))
        if literals.width_for(lowest, field.highest) > WORD:
            note = "a field of this name is signed" if lowest < field.lowest else "it is scaled"
            raise error(f"no integer of C holds every value of '{field.name}'", field.where, note)
    return {field.name: "int64_t" if field.name in signed else "uint64_t" for field in operands}


def _load(start: int, end: int) -> tuple[int, str]:
    """Spell a little-endian load in the way that compilers make one instruction of."""
    parts = [
        fields.shifted(f"(uint64_t)tg_bytes[{at}]", "<<", 8 * (at - start))
        for at in range(start, end)
    ]
    return end, " |\n        ".join(
        " | ".join(parts[at : at + 2]) for at in range(0, len(parts), 2)
    )
