"""Turns the rows of a table into machine code, and back."""

from __future__ import annotations

import keyword
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ._cells import Cells, once
from ._enums import Flags
from ._tables import Table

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


class _Shape:
    """What the rows of one layout and rank have in common, if they fix the bits in `mask`."""

    def __init__(
        self, fields: list[_Field], layout: object, size: int, counter: str, mask: str, rank: int
    ) -> None:
        self.layout, self.size, self.mask, self.rank = layout, size, int(mask, 16), rank
        self.operands = {field.name: field for field in fields if field.mask & ~self.mask}
        self._counter = next((field for field in fields if field.name == counter), None)

    def field_for(self, name: str, values: Mapping[str, int]) -> _Field:
        """Return the operand `as` for the name `as_`, since a call cannot say `as=1`."""
        bare = name.removesuffix("_")
        if not keyword.iskeyword(bare) or bare not in self.operands:
            known = ", ".join(self.operands) or "none"
            raise ValueError(f"{name} is no operand of this instruction, which has {known}")
        if bare in values:
            raise ValueError(f"{name} and {bare} are the same operand")
        return self.operands[bare]

    def size_of(self, word: int) -> int:
        """Return the length of the instruction that starts with `word`, trailing words included."""
        return self.size + _WORD_BYTES * self._counter.read(word) if self._counter else self.size


# A pattern's mask and bits, and how many bytes hold those. Then its row, and the shape of that.
_Pattern = tuple[int, int, int, Any, _Shape]


class Codec:
    """The encoder and the decoder of a table. Masks and bits are written in hexadecimal.

    Args:
        fields: For each field: the number of its layout, its name and pieces, whether it is
            signed, and its scale.
        shapes: The number of a layout, and then the other arguments of `_Shape`.
        forms: For each row of the table: its shape, and its fixed bits.
        patterns: A mask, its bits, and the row that bytes are if they match.
        trees: A node's position, lowest bit and width. With no width, the position is in `leaves`.
        leaves: The patterns to try in turn, counted from 1, up to a 0.
        roots: Each revision, and its first node.
        flags: The enum of the revisions, if several of them can be given at once.
    """

    def __init__(self, table: Table[Any], flags: type[Flags] | None = None, **cells: Cells) -> None:
        self._table, self._flags, self._cells = table, flags, cells

    @once
    def _forms(self) -> list[tuple[_Shape, int]]:
        fields = defaultdict(list)
        for layout, *field in self._cells["fields"].rows():
            fields[layout].append(_Field(*field))
        shapes = [_Shape(fields[at], *rest) for at, *rest in self._cells["shapes"].rows()]
        return [(shapes[at], int(bits, 16)) for at, bits in self._cells["forms"].rows()]

    @once
    def _roots(self) -> dict[object, Any]:
        """For each revision its tree: a lowest bit, a mask and children; or 0, 0 and patterns."""
        rows, trees = self._table[:], list(self._cells["trees"].rows())
        leaves, patterns = self._cells["leaves"].columns()[0], list[_Pattern]()
        for mask, bits, at in self._cells["patterns"].rows():
            mask, shape = int(mask, 16), self._forms[at][0]
            patterns.append((mask, int(bits, 16), (mask.bit_length() + 7) // 8, rows[at], shape))

        @cache
        def node(at: int, low: int, width: int) -> Any:
            if not width:
                return 0, 0, [patterns[each - 1] for each in leaves[at : leaves.index(0, at)]]
            return low, (1 << width) - 1, [node(*each) for each in trees[at : at + (1 << width)]]

        return {revision: node(*trees[at]) for revision, at in self._cells["roots"].rows()}

    @once
    def _longest(self) -> int:
        return max((shape.size for shape, _ in self._forms), default=0)

    @once
    def _by_identity(self) -> dict[int, tuple[_Shape, int]]:
        # Rows can be equal in every column, and yet be different instructions.
        return dict(zip(map(id, self._table), self._forms, strict=True))

    def _form_of(self, row: object) -> tuple[_Shape, int]:
        if form := self._by_identity.get(id(row)):
            return form
        equal = {form for other, form in zip(self._table, self._forms, strict=True) if other == row}
        if len(equal) != 1:
            raise ValueError(f"{row!r} is not one of the table's rows")
        return equal.pop()

    def encode(self, row: object, values: Mapping[str, int]) -> bytes:
        """Return the bytes of `row` with these operands."""
        shape, bits = self._form_of(row)
        operands, word = shape.operands, 0
        for name, value in values.items():
            word |= (operands.get(name) or shape.field_for(name, values)).place(value)
        if word & shape.mask:
            raise ValueError("these operands take bits that the instruction fixes")
        word |= bits
        size = shape.size_of(word)
        for name in values:
            if (operands.get(name) or shape.field_for(name, values)).bytes_needed > size:
                raise ValueError(f"{name} lies beyond the {size} bytes of this instruction")
        return word.to_bytes(size, "little")

    def decode(
        self, revision: object, data: bytes | bytearray | memoryview, offset: int
    ) -> tuple[Any, Any, int, dict[str, int]] | None:
        """Return the row, layout, size and operands of the instruction at `offset`, or None."""
        if offset < 0:
            raise ValueError(f"the offset {offset} is negative")
        word = int.from_bytes(data[offset : offset + self._longest], "little")
        left, root = len(data) - offset, self._roots.get(revision)
        found = _match(root, word, left) if root else self._agreed(revision, word, left)
        if found is None:
            return None
        _, _, _, row, shape = found
        size = shape.size_of(word)
        if size > left:
            return None
        if size > self._longest:
            word = int.from_bytes(data[offset : offset + size], "little")
        present = (field for field in shape.operands.values() if field.bytes_needed <= size)
        return row, shape.layout, size, {field.name: field.read(word) for field in present}

    def _agreed(self, revision: Any, word: int, left: int) -> _Pattern | None:
        """Return what several flags find for `word`, unless they find rivals."""
        flags = (self._flags is not None and self._flags.from_number(revision)) or ()
        each = (_match(self._roots[flag], word, left) for flag in flags if flag in self._roots)
        found = {id(pattern[3]): (pattern[4].rank, pattern) for pattern in each if pattern}
        highest = max((rank for rank, _ in found.values()), default=0)
        best = [pattern for rank, pattern in found.values() if rank == highest]
        return best[0] if len(best) == 1 else None


def _match(node: Any, word: int, left: int) -> _Pattern | None:
    low, ones, children = node
    while ones:
        low, ones, children = children[word >> low & ones]
    for pattern in children:
        if word & pattern[0] == pattern[1] and pattern[2] <= left:
            return pattern  # type: ignore[no-any-return]
    return None
