"""A decoder as one search for each group of rows, for users' copies of `c/encoding.jinja`.

A released template was laid out that way, so a copy of it under `--templates` reads these names. It
takes far longer to compile than the bundled tree. Nothing here is worked out unless it is read.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tablegen.emit.c import fields, literals
from tablegen.emit.c.context import Context
from tablegen.emit.c.names import identifier
from tablegen.emit.c.search import Key, Search
from tablegen.model import Encoding
from tablegen.model.layouts import counter_of
from tablegen.model.tables import pooled
from tablegen.plan.decoding import (
    DecodePlan,
    Group,
    decode_plan,
    free_fields,
    revision_search,
    within_words,
)
from tablegen.plan.search import search_plan


class Form(NamedTuple):
    """A layout with some of its fields fixed.

    Attributes:
        extra_words: The expression of the number of trailing words, if the layout has them.
        misfits: The conditions under which a value does not fit, or has no place here.
    """

    layout: str
    size: int
    extra_words: str | None
    operands: Sequence[fields.FieldAccess]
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


@dataclass
class GroupedCodec:
    """What such a template reads of a codec, beside the names that the bundled one reads too.

    Attributes:
        members: The member of the operands' struct for each field, and `types` its type.
        size: How many bytes hold every field.
    """

    encoding: Encoding
    context: Context
    decoder: str
    members: Mapping[str, str]
    types: Mapping[str, str]
    size: int

    @property
    def words(self) -> int:
        """How many words hold every field."""
        return fields.ceil_div(self.size, 8)

    @cached_property
    def forms(self) -> list[Form]:
        """The cases of the encoder and the decoder."""
        return [self._form(layout, mask) for layout, mask in self._shapes[0]]

    @cached_property
    def patterns(self) -> Patterns:
        """The fixed bits of each row, and its position in `forms`."""
        size = max((layout.size for layout in self._plan.layouts), default=1)
        count, forms, lines = fields.ceil_div(size, 8), self._shapes[1], []
        for row, (pattern, form) in enumerate(zip(self._plan.patterns, forms, strict=True)):
            words = (pattern.bits >> 64 * word & fields.WORD for word in range(count))
            lines.append(
                f"  {{ {literals.braced(map(literals.integer, words))}, {form} }}, // {row}"
            )
        return Patterns(
            self.context.names.private(f"{self.decoder}_rows"),
            literals.integer_type(0, min((1 << 8 * size) - 1, fields.WORD)),
            count,
            literals.integer_type(0, max(forms, default=0)),
            "\n".join(lines) or "  { { 0 }, 0 },",
        )

    @cached_property
    def matchers(self) -> list[Matcher]:
        """One for each group."""
        return [self._matcher(number, group) for number, group in enumerate(self._plan.groups)]

    @cached_property
    def decoders(self) -> list[list[Matcher]]:
        """The matchers that some revisions try, in turn."""
        return [[self.matchers[group] for group in groups] for groups in self._plan.decoders]

    @cached_property
    def by_revision(self) -> Search:
        """Finds a position in `decoders`."""
        name = self.encoding.revision_enum
        revisions = self.context.model.enums[name] if name else None
        plan = revision_search(self._plan, revisions, range(len(self._plan.decoders)))
        keys = [Key("tg_revision")]
        return self.context.searches.spell(plan, self.decoder, keys, self.encoding.where)

    @cached_property
    def _plan(self) -> DecodePlan:
        return decode_plan(self.encoding)

    @cached_property
    def _shapes(self) -> tuple[Sequence[tuple[str, int]], Sequence[int]]:
        """Each layout and mask that some row has, and which of them each row has."""
        return pooled((pattern.layout.name, pattern.mask) for pattern in self._plan.patterns)

    def _form(self, name: str, mask: int) -> Form:
        layout, free = free_fields(self.context.model.layouts[name], mask)
        own, counter = {field.name: field for field in free}, counter_of(layout)
        misfits = [
            fields.rejection(own[field], member) if field in own else f"tg_operands->{member}"
            for field, member in self.members.items()
        ]
        return Form(
            identifier(name),
            layout.size,
            fields.read(counter, "tg_words") if counter else None,
            [
                fields.access(f, self.members[f.name], self.types[f.name], layout, "tg_words")
                for f in free
            ],
            list(filter(None, misfits)),
        )

    def _matcher(self, number: int, group: Group) -> Matcher:
        """Each run of fixed bits is one part of the key, so that few opcodes make a small index."""
        runs = re.finditer("1+", f"{group.mask:b}"[::-1])
        parts = [part for run in runs for part in within_words(run.end() - 1, run.start())]
        parts = parts or [(0, 0)]
        plan = search_plan(
            [[bits >> low & (1 << width) - 1 for bits in group.rows] for low, width in parts],
            [row + 1 for row in group.rows.values()],
        )
        name = self.context.names.private(f"{self.decoder}_{number}")
        keys = [Key(fields.bits("tg_words", low, width)) for low, width in parts]
        search = self.context.searches.spell(plan, name, keys, self.encoding.where)
        return Matcher(name, group.layout.size, search)
