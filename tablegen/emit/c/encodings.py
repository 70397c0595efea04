"""Encoders and decoders. Both work on the instruction as an array of 64-bit words, `tg_words`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tablegen.emit.c import literals
from tablegen.emit.c.context import Context
from tablegen.emit.c.names import identifier
from tablegen.emit.c.search import Key, Search
from tablegen.emit.decoding import DecodePlan, Group, decode_plan
from tablegen.errors import Span, error
from tablegen.model import BitField, Encoding, EnumType, Layout
from tablegen.model.layouts import WORD_BYTES, counter_of

_WORD = (1 << 64) - 1


class Operand(NamedTuple):
    """A field that the caller chooses.

    Attributes:
        read: The expression of its value.
        writes: The statements that put it in the words.
        word: How many trailing words it takes for the field to be present.
    """

    name: str
    read: str
    writes: Sequence[str]
    word: int


class Form(NamedTuple):
    """A layout with some of its fields fixed.

    Attributes:
        extra_words: The expression of the number of trailing words, if the layout has them.
        misfits: The conditions under which a value does not fit, or has no place here.
    """

    layout: str
    size: int
    extra_words: str | None
    operands: Sequence[Operand]
    misfits: Sequence[str]


class Matcher(NamedTuple):
    """The function that gives 1 more than the row of a group that the words match, or else 0."""

    name: str
    size: int
    search: Search


class Patterns(NamedTuple):
    """The array of each row's fixed bits, in `words` integers, and of the number of its form."""

    name: str
    word_type: str
    words: int
    form_type: str
    lines: str


class Codec(NamedTuple):
    """An encoder and a decoder.

    Attributes:
        members: The type and name of each member of the struct `operands`.
        size: How many bytes hold every field, and `words` how many words.
        match: The function that tries the matchers of a revision.
        by_revision: Finds a position in `decoders`, each of which lists the matchers to try.
    """

    operands: str
    members: Sequence[tuple[str, str]]
    encoder: str
    decoder: str
    match: str
    size: int
    words: int
    forms: Sequence[Form]
    patterns: Patterns
    matchers: Sequence[Matcher]
    decoders: Sequence[Sequence[Matcher]]
    revision_type: str | None
    by_revision: Search


def codec_of(encoding: Encoding, context: Context) -> Codec:
    """Return the encoder and the decoder of a table."""
    plan, names, where = decode_plan(encoding), context.names, encoding.where
    shapes = [(pattern.layout.name, frozenset(pattern.fixed)) for pattern in plan.patterns]
    numbers = {shape: number for number, shape in enumerate(dict.fromkeys(shapes))}
    layouts = {layout.name: layout for layout in plan.layouts}
    chosen = [
        (layouts[name], [field for field in layouts[name].fields if field.name not in fixed])
        for name, fixed in numbers
    ]
    operands = [field for _, fields in chosen for field in fields]
    types = _operand_types(operands)
    members = dict(zip(types, names.fields({f.name: f.where for f in operands}), strict=True))

    decoder = names.export("the decoder", f"decode{encoding.name}", where)
    matchers = [_matcher(f"{decoder}_{n}", g, where, context) for n, g in enumerate(plan.groups)]
    fixed_size = max((layout.size for layout in plan.layouts), default=1)
    size = max([fixed_size, *(_ceil_div(field.mask.bit_length(), 8) for field in operands)])
    forms = [numbers[shape] for shape in shapes]
    return Codec(
        operands=names.declare("the operands of", encoding.name, where, "Operands"),
        members=[(types[name], member) for name, member in members.items()],
        encoder=names.export("the encoder", f"encode{encoding.name}", where),
        decoder=decoder,
        match=names.private(f"{decoder}_match"),
        size=size,
        words=_ceil_div(size, 8),
        forms=[_form(layout, fields, members, types) for layout, fields in chosen],
        patterns=_patterns(names.private(f"{decoder}_patterns"), plan, forms, fixed_size),
        matchers=matchers,
        decoders=[[matchers[group] for group in groups] for groups in plan.decoders],
        revision_type=encoding.revision_enum
        and context.cells.parameter_type(EnumType(encoding.revision_enum)),
        by_revision=_by_revision(decoder, encoding, plan, context),
    )


def _patterns(name: str, plan: DecodePlan, forms: Sequence[int], size: int) -> Patterns:
    count, lines = _ceil_div(size, 8), []
    for row, (pattern, form) in enumerate(zip(plan.patterns, forms, strict=True)):
        words = (literals.integer(pattern.bits >> 64 * word & _WORD) for word in range(count))
        lines.append(f"  {{ {literals.braced(words)}, {form} }}, // {row}")
    return Patterns(
        name,
        literals.integer_type(0, min((1 << 8 * size) - 1, _WORD)),
        count,
        literals.integer_type(0, max(forms, default=0)),
        "\n".join(lines) or "  { { 0 }, 0 },",
    )


def _operand_types(operands: Sequence[BitField]) -> dict[str, str]:
    signed = {field.name for field in operands if field.signed}
    for field in operands:
        lowest = min(field.lowest, -(field.name in signed))
        if literals.width_for(lowest, field.highest) > 64:
            note = "a field of this name is signed" if lowest < field.lowest else "it is scaled"
            raise error(f"no integer of C holds every value of '{field.name}'", field.where, note)
    return {field.name: "int64_t" if field.name in signed else "uint64_t" for field in operands}


def _by_revision(owner: str, encoding: Encoding, plan: DecodePlan, context: Context) -> Search:
    """A table without revisions is decoded as if it had one, numbered 0."""
    enum = encoding.revision_enum
    members = context.model.enums[enum].members.items() if enum else [(None, 0)]
    decoders: dict[int, int] = {}
    for revision, number in members:
        if revision in plan.revisions:
            decoders.setdefault(number, plan.revisions[revision])
    keys = [Key("tg_revision", list(decoders))]
    return context.searches.plan(owner, keys, list(decoders.values()), encoding.where)


def _matcher(stem: str, group: Group, where: Span | None, context: Context) -> Matcher:
    """Each run of fixed bits is one part of the key, so that few opcodes make a small index."""
    runs = re.finditer("1+", f"{group.mask:b}"[::-1])
    keys = [
        Key(_bits(low, width), [bits >> low & (1 << width) - 1 for bits in group.rows])
        for run in runs
        for low, width in _within_words(run.end() - 1, run.start())
    ]
    name = context.names.private(stem)
    targets = [row + 1 for row in group.rows.values()]
    search = context.searches.plan(name, keys or [Key("(tg_words[0] & 0)", [0])], targets, where)
    return Matcher(name, group.layout.size, search)


def _form(
    layout: Layout, fields: Sequence[BitField], members: Mapping[str, str], types: Mapping[str, str]
) -> Form:
    counter = counter_of(layout)
    operands = [_operand(field, members[field.name], types[field.name], layout) for field in fields]
    own = {field.name: field for field in fields}
    misfits = [_misfit(own.get(name), member) for name, member in members.items()]
    count = _read(counter) if counter else None
    return Form(identifier(layout.name), layout.size, count, operands, list(filter(None, misfits)))


def _misfit(field: BitField | None, member: str) -> str | None:
    value = f"tg_operands->{member}"
    if field is None:
        return value
    # Less the lowest value, one that fits has no bits outside those of the highest.
    outside = ~(field.highest - field.lowest) & _WORD
    offset = f"(uint64_t){value}"
    if field.signed:
        offset = f"({offset} + {literals.unsigned(-field.lowest)})"
    return f"({offset} & {literals.unsigned(outside)})" if outside else None


def _operand(field: BitField, member: str, c_type: str, layout: Layout) -> Operand:
    value, scale_bits = f"(uint64_t)tg_operands->{member}", field.scale.bit_length() - 1
    writes = [
        f"tg_words[{low // 64}] |= "
        + _shifted(
            f"({_shifted(value, '>>', start + scale_bits)} & {_ones(width)})", "<<", low % 64
        )
        for start, low, width in _pieces(field)
    ]
    read = f"({c_type}){_read(field)}" if c_type == "int64_t" else _read(field)
    beyond = field.mask.bit_length() - 8 * layout.size
    return Operand(member, read, writes, max(0, _ceil_div(beyond, 8 * WORD_BYTES)))


def _read(field: BitField) -> str:
    """Return the field's value modulo 2^64."""
    pieces = [_shifted(_bits(low, width), "<<", start) for start, low, width in _pieces(field)]
    value = pieces[0] if len(pieces) == 1 else f"({' | '.join(pieces)})"
    if field.signed:
        sign = literals.unsigned(1 << field.width - 1)
        value = f"(({value} ^ {sign}) - {sign})"
    return _shifted(value, "<<", field.scale.bit_length() - 1)


def _pieces(field: BitField) -> Iterator[tuple[int, int, int]]:
    """Yield each piece's lowest bit in the field and in the instruction, and its width."""
    start = 0
    for piece in field.pieces:
        for low, width in _within_words(*piece):
            yield start, low, width
            start += width


def _within_words(high: int, low: int) -> Iterator[tuple[int, int]]:
    """Split a range of bits where words end. Yield the lowest bit and the width of each part."""
    while low <= high:
        width = min(high, low | 63) - low + 1
        yield low, width
        low += width


def _bits(low: int, width: int) -> str:
    return f"({_shifted(f'tg_words[{low // 64}]', '>>', low % 64)} & {_ones(width)})"


def _ones(width: int) -> str:
    return literals.integer((1 << width) - 1)


def _shifted(value: str, operator: str, bits: int) -> str:
    return f"({value} {operator} {bits})" if bits else value


def _ceil_div(number: int, divisor: int) -> int:
    return -(-number // divisor)
