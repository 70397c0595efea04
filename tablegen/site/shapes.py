"""Layouts as templates/html/drawing.js reads them.

A shape has a `name`, a `size` in bytes, the `mask` and `bits` that are fixed, and `fields`. A field
has `pieces`, the lowest first, and its word stops at byte `end`. Bits are numbered as in a layout.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from tablegen.model import Layout
from tablegen.model.instructions.forms import Form, Placed, placed_fields
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.layouts import mask_and_bits
from tablegen.site.sheets import Data


def shape_of(layout: Layout) -> Data:
    """Return a layout with all its trailing words."""
    placed = placed_fields(layout)
    fields = [_field(each.name, each.pieces, placed[each.name], each.doc) for each in layout.fields]
    about = {"name": layout.name, "size": layout.size, "fields": fields}
    return about | pattern_of(*mask_and_bits(layout, {}))


def pattern_of(mask: int, bits: int) -> Data:
    """Return fixed bits as text, since JavaScript's numbers are too short for them."""
    return {"mask": hex(mask), "bits": hex(bits)}


class FormShape:
    """The words that a form has or may read.

    Attributes:
        order: For each byte as it is drawn, the lowest first, its place in memory.
    """

    def __init__(self, form: Form, instructions: InstructionSet) -> None:
        ends = {0, form.layout.size, form.size, *(field.end for field in form.fields.values())}
        words = pairwise(sorted(ends))
        self.order = [at for word in words for at in _byte_order(range(*word), instructions)]
        docs = {field.name: field.doc for field in form.layout.fields}
        fields = [_field(n, self._pieces(f.bits), f, docs[n]) for n, f in form.fields.items()]
        name = form.layout.name
        self.data = {"name": name, "size": form.size, "fields": fields, "order": self.order}

    def drawn(self, word: int) -> int:
        """Return bits in memory as they are drawn."""
        return sum((word >> 8 * at & 0xFF) << 8 * place for place, at in enumerate(self.order))

    def _pieces(self, bits: Iterable[int]) -> list[tuple[int, int]]:
        places = (8 * self.order.index(bit // 8) + bit % 8 for bit in bits)
        runs = groupby(enumerate(places), lambda pair: pair[1] - pair[0])
        return [(run[-1][1], run[0][1]) for run in (list(pairs) for _, pairs in runs)]


def _byte_order(word: range, instructions: InstructionSet) -> list[int]:
    size = instructions.parcel
    parcels = [word[at : at + size] for at in range(0, len(word), size)]
    return [
        at
        for parcel in parcels[:: -1 if instructions.high_parcel_first else 1]
        for at in parcel[:: -1 if instructions.big_endian else 1]
    ]


def _field(name: str, pieces: Sequence[tuple[int, int]], placed: Placed, doc: str) -> Data:
    field = {"name": name, "pieces": pieces, "shift": placed.shift, "end": placed.end}
    return field | {key: value for key, value in (("signed", placed.signed), ("doc", doc)) if value}
