"""Encoders and decoders. Both work on the instruction as an array of 64-bit words, `tg_words`.

Rows are found and told apart by data. Only a layout's operands are code, so the time to compile
hardly depends on the number of rows.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegen.emit.c import fields, literals
from tablegen.emit.c.context import Context
from tablegen.emit.c.grouped_encodings import GroupedCodec
from tablegen.emit.c.names import FileScope, identifier
from tablegen.emit.c.search import Key, Search
from tablegen.model import BitField, Encoding, EnumType, Layout
from tablegen.model.layouts import counter_of, fixed_size
from tablegen.model.tables import pooled
from tablegen.plan.decode_tree import decode_tree
from tablegen.plan.decoding import (
    all_flags,
    decode_plan,
    free_fields,
    revision_search,
)

# A compiler's time grows faster than the length of a function does.
_CASES_PER_FUNCTION = 32


class Case(NamedTuple):
    """A case of the encoder's and the decoder's `switch`, for layouts with the same operands.

    Attributes:
        extra_words: The expression of the number of trailing words, if the layout has them.
        rejections: The conditions under which a value does not fit.
    """

    size: int
    extra_words: str | None
    operands: tuple[fields.FieldAccess, ...]
    rejections: tuple[str, ...]


class Switch(NamedTuple):
    """The functions that read and write some cases, each of which has a number and a layout."""

    reader: str
    writer: str
    cases: Sequence[tuple[int, str, Case]]


class Structs(NamedTuple):
    """A private array of structs, and the declaration of each member."""

    name: str
    members: Sequence[str]
    lines: str


class Codec(NamedTuple):
    """An encoder and a decoder.

    Attributes:
        members: The type and name of each member of the struct `operands`.
        loads: For each word that a field lies in, its number of bytes and their value.
        fixed_words: How many words hold every fixed bit.
        fixed_bits: The fixed bits of each row, and its position in `masks`.
        masks: Which bits some rows fix, how many bytes hold those, their rank and their case.
        nodes: With `targets`, the tree of `tablegen.plan.decode_tree`.
        fits: The function that compares all the fixed bits of a row.
        match: The function that walks the tree from where `root` says for the revision.
        flags: If the revisions are flags, all of them. `agreed` is `match` for several.
        grouped: Has the other attributes, which only users' copies of the template read.
    """

    operands: str
    members: Sequence[tuple[str, str]]
    encoder: str
    decoder: str
    loads: Sequence[tuple[int, str]]
    fixed_words: int
    fixed_bits: Structs
    masks: Structs
    nodes: Structs
    targets: Structs
    fits: str
    match: str
    switches: Sequence[Switch]
    revision_type: str | None
    root: Search
    flags: str | None
    agreed: str
    grouped: GroupedCodec
    cases_per_switch: int = _CASES_PER_FUNCTION

    def __getattr__(self, name: str) -> object:
        return getattr(self.grouped, name)


def codec_of(encoding: Encoding, context: Context) -> Codec:
    """Return the encoder and the decoder of a table."""
    plan, names, where = decode_plan(encoding), context.names, encoding.where
    forms, form_of_row = pooled((p.layout.name, p.mask, p.rank) for p in plan.patterns)
    free = [free_fields(context.model.layouts[name], mask) for name, mask, _ in forms]
    operands = [field for each in free for field in each.fields]
    types = fields.operand_types(operands)
    members = dict(zip(types, names.fields({f.name: f.where for f in operands}), strict=True))
    # A field that only some rows fix reads as 0 in those, so one case serves the whole layout.
    free_in = {(each.layout.name, field.name) for each in free for field in each.fields}
    cases, numbers = pooled(
        _case(
            layout, [f for f in layout.fields if (layout.name, f.name) in free_in], members, types
        )
        for layout in plan.layouts
    )
    case_of = {layout.name: number for layout, number in zip(plan.layouts, numbers, strict=True)}

    decoder = names.export("the decoder", f"decode{encoding.name}", where)
    head = max((layout.size for layout in plan.layouts), default=1)
    size = max([head, *(fixed_size(field.mask) for field in operands)])
    fixed_words = max([1, *(fields.ceil_div(fixed_size(mask), 8) for _, mask, _ in forms)])
    revisions = context.model.enums[encoding.revision_enum] if encoding.revision_enum else None
    tree, flags = decode_tree(plan), all_flags(revisions)

    def structs(name: str, words: Sequence[int] = (), **columns: Sequence[int]) -> Structs:
        return _structs(names.private(f"{decoder}_{name}"), columns, words, fixed_words)

    return Codec(
        operands=names.declare("the operands of", encoding.name, where, "Operands"),
        members=[(types[name], member) for name, member in members.items()],
        encoder=names.export("the encoder", f"encode{encoding.name}", where),
        decoder=decoder,
        loads=[_load(start, min(size, start + 8)) for start in range(0, size, 8)],
        fixed_words=fixed_words,
        fixed_bits=structs("patterns", [p.bits for p in plan.patterns] or [0], form=form_of_row),
        masks=structs(
            "forms",
            [mask for _, mask, _ in forms] or [0],
            at=[case_of[name] for name, _, _ in forms],
            size=[fixed_size(mask) for _, mask, _ in forms],
            order=[rank for _, _, rank in forms],
        ),
        nodes=structs(
            "nodes",
            slot=[node.first for node in tree.nodes],
            keys=[(1 << node.width) - 1 for node in tree.nodes],
            row=[node.row for node in tree.nodes],
            word=[node.low // 64 for node in tree.nodes],
            at=[node.low % 64 for node in tree.nodes],
        ),
        targets=Structs(
            names.private(f"{decoder}_targets"),
            [literals.integer_type(0, max(tree.targets, default=0))],
            literals.wrapped(tree.targets or [0], "  "),
        ),
        fits=names.private(f"{decoder}_fits"),
        match=names.private(f"{decoder}_match"),
        switches=_switches(cases, case_of, decoder, names),
        revision_type=encoding.revision_enum
        and context.storage.parameter_type(EnumType(encoding.revision_enum)),
        root=context.searches.spell(
            revision_search(plan, revisions, tree.roots), decoder, [Key("tg_revision")], where
        ),
        flags=literals.unsigned(flags) if flags else None,
        agreed=names.private(f"{decoder}_agreed"),
        grouped=GroupedCodec(encoding, context, decoder, members, types, size),
    )


def _structs(
    name: str, columns: Mapping[str, Sequence[int]], words: Sequence[int], count: int
) -> Structs:
    """Spell columns, after one of `count` words if there is one. C has no empty arrays."""
    cells: list[Sequence[object]] = [column or [0] for column in columns.values()]
    members = [
        f"{literals.integer_type(0, max(column, default=0))} tg_{member}"
        for member, column in columns.items()
    ]
    line = ", ".join(["%d"] * len(cells))
    if words:
        members.insert(
            0, f"{literals.integer_type(0, min(max(words), fields.WORD))} tg_words[{count}]"
        )
        cells[:0] = ([each >> 64 * word & fields.WORD for each in words] for word in range(count))
        line = f"{literals.braced(['0x%X'] * count)}, {line}"
    return Structs(
        name, members, "\n".join(map(f"  {{ {line} }},".__mod__, zip(*cells, strict=True)))
    )


def _load(start: int, end: int) -> tuple[int, str]:
    """Spell a little-endian load in the way that compilers make one instruction of."""
    parts = [
        fields.shifted(f"(uint64_t)tg_bytes[{at}]", "<<", 8 * (at - start))
        for at in range(start, end)
    ]
    return end, " |\n        ".join(
        " | ".join(parts[at : at + 2]) for at in range(0, len(parts), 2)
    )


def _switches(
    cases: Sequence[Case], case_of: Mapping[str, int], decoder: str, names: FileScope
) -> list[Switch]:
    first = {number: identifier(name) for name, number in reversed(list(case_of.items()))}
    every = [(number, first[number], case) for number, case in enumerate(cases)]
    return [
        Switch(
            names.private(f"{decoder}_read_{start}"),
            names.private(f"{decoder}_write_{start}"),
            every[start : start + _CASES_PER_FUNCTION],
        )
        for start in range(0, len(every) or 1, _CASES_PER_FUNCTION)
    ]


def _case(
    layout: Layout, free: Sequence[BitField], members: Mapping[str, str], types: Mapping[str, str]
) -> Case:
    """The operands are in `tg_values`: the words without their fixed bits."""
    counter = counter_of(layout)
    return Case(
        layout.size,
        fields.read(counter, "tg_words") if counter else None,
        tuple(
            fields.access(field, members[field.name], types[field.name], layout, "tg_values")
            for field in free
        ),
        tuple(filter(None, (fields.rejection(field, members[field.name]) for field in free))),
    )
