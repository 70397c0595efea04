"""Turns the rows of a table into machine code, and back."""

from __future__ import annotations

from ._cells import Cells, once
from ._tables import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

_WORD_BYTES = 4


class _Field:
    """A value in ranges of bits, each `(high, low)`, the least significant first."""

    def __init__(
        self, name: str, pieces: Sequence[tuple[int, int]], signed: bool, scale: int
    ) -> None:
        self.name, self._scale = name, scale
        # For each piece: where it starts in the instruction, its mask, and where in the value.
        self._pieces = []
        self.mask = width = 0
        for high, low in pieces:
            mask = (1 << high - low + 1) - 1
            self._pieces.append((low, mask, width))
            self.mask |= mask << low
            width += high - low + 1
        self.bytes_needed = (self.mask.bit_length() + 7) // 8
        self._sign = 1 << width - 1 if signed else 0
        self._lowest = -self._sign * scale
        self._highest = ((1 << width - signed) - 1) * scale

    def read(self, word: int) -> int:
        raw = 0
        for low, mask, shift in self._pieces:
            raw |= (word >> low & mask) << shift
        return ((raw ^ self._sign) - self._sign) * self._scale

    def place(self, value: int) -> int:
        if not self._lowest <= value <= self._highest:
            limits = f"{self._lowest} to {self._highest}"
            raise ValueError(f"{self.name}={value} does not fit; the field holds {limits}")
        raw, rest = divmod(value, self._scale)
        if rest:
            raise ValueError(f"{self.name}={value} is not a multiple of {self._scale}")
        return sum((raw >> shift & mask) << low for low, mask, shift in self._pieces)


class _Form:
    """A layout, less the fields that `mask` fixes."""

    def __init__(
        self, layout: object, size: int, counter: str | None, fields: list[_Field], mask: int
    ) -> None:
        self.layout, self.size, self.mask = layout, size, mask
        self.operands = {field.name: field for field in fields if not field.mask & mask}
        self._counter = next((field for field in fields if field.name == counter), None)

    def size_of(self, word: int) -> int:
        """Return the length of the instruction that starts with `word`, trailing words included."""
        return self.size + _WORD_BYTES * self._counter.read(word) if self._counter else self.size


class Codec:
    """The encoder and the decoder of a table.

    Args:
        layouts: Each layout, its size, and the field that counts its trailing words.
        fields: For each field: its layout, name and pieces, whether it is signed, and its scale.
        patterns: For each row of the table: its layout, then a mask and its bits, in hexadecimal.
        groups: Positions of rows that share a layout and a mask.
        decoders: Revisions, and the positions of the groups that they have.
    """

    def __init__(
        self,
        table: Table[Any],
        *,
        layouts: Cells,
        fields: Cells,
        patterns: Cells,
        groups: Cells,
        decoders: Cells,
    ) -> None:
        self._table = table
        self._layout_cells, self._field_cells, self._pattern_cells = layouts, fields, patterns
        self._group_cells, self._decoder_cells = groups, decoders

    @once
    def _patterns(self) -> list[tuple[_Form, int]]:
        sizes = {layout: rest for layout, *rest in self._layout_cells.rows()}
        fields: dict[object, list[_Field]] = {layout: [] for layout in sizes}
        for layout, *field in self._field_cells.rows():
            fields[layout].append(_Field(*field))
        forms: dict[tuple[object, str], _Form] = {}
        patterns = []
        for layout, mask, bits in self._pattern_cells.rows():
            if (layout, mask) not in forms:
                size, counter = sizes[layout]
                forms[layout, mask] = _Form(layout, size, counter, fields[layout], int(mask, 16))
            patterns.append((forms[layout, mask], int(bits, 16)))
        return patterns

    @once
    def _decoders(self) -> dict[object, list[tuple[_Form, dict[int, Any]]]]:
        rows, patterns = self._table[:], self._patterns
        groups = [
            (patterns[members[0]][0], {patterns[at][1]: rows[at] for at in members})
            for (members,) in self._group_cells.rows()
        ]
        return {
            revision: [groups[at] for at in members]
            for revisions, members in self._decoder_cells.rows()
            for revision in revisions
        }

    @once
    def _longest(self) -> int:
        return max((size for _, size, _ in self._layout_cells.rows()), default=0)

    @once
    def _by_identity(self) -> dict[int, tuple[_Form, int]]:
        # Rows can be equal in every column, and yet be different instructions.
        return dict(zip(map(id, self._table), self._patterns, strict=True))

    def _pattern_of(self, row: object) -> tuple[_Form, int]:
        if pattern := self._by_identity.get(id(row)):
            return pattern
        pairs = zip(self._table, self._patterns, strict=True)
        equal = {pattern for other, pattern in pairs if other == row}
        if len(equal) != 1:
            raise ValueError(f"{row!r} is not one of the table's rows")
        return equal.pop()

    def encode(self, row: object, values: Mapping[str, int]) -> bytes:
        """Return the bytes of `row` with these operands."""
        form, word = self._pattern_of(row)
        for name, value in values.items():
            if name not in form.operands:
                known = ", ".join(form.operands) or "none"
                raise ValueError(f"{name} is no operand of this instruction, which has {known}")
            word |= form.operands[name].place(value)
        size = form.size_of(word)
        for name in values:
            if form.operands[name].bytes_needed > size:
                raise ValueError(f"{name} lies beyond the {size} bytes of this instruction")
        return word.to_bytes(size, "little")

    def decode(
        self, revision: object, data: bytes | bytearray | memoryview, offset: int
    ) -> tuple[Any, Any, int, dict[str, int]] | None:
        """Return the row, layout, size and operands of the instruction at `offset`, or None."""
        if offset < 0:
            raise ValueError(f"the offset {offset} is negative")
        word = int.from_bytes(data[offset : offset + self._longest], "little")
        left = len(data) - offset
        for form, rows in self._decoders.get(revision, ()):
            if form.size <= left and (row := rows.get(word & form.mask)) is not None:
                size = form.size_of(word)
                if size > left:
                    return None
                word = int.from_bytes(data[offset : offset + size], "little")
                present = (f for f in form.operands.values() if f.bytes_needed <= size)
                return row, form.layout, size, {field.name: field.read(word) for field in present}
        return None
