"""Puts an address where a branch has its target, whatever its text means by the number there.

One set prints a distance in bytes, another in words from the next instruction, a third as `$+4`.
So a few numbers are tried in that place, and the instructions that they give are retargeted.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from tablegen.lines.expressions import LineError
from tablegen.tools.programs.encoder import LineEncoder

# The last are for a distance that is printed in bytes, and goes in pages.
_SMALL = (2, 4, 8, 16, 32, -4, -8, 1 << 16, 1 << 17)
_WIDEST = 48
# A target that is aligned to less must be hit exactly, as that of a load is.
_SMALLEST_PAGE = 256


class NumberSlot(NamedTuple):
    """The text of an instruction before and after one number."""

    before: str
    after: str

    @property
    def is_an_operand(self) -> bool:
        """Whether the number is all that stands between two commas, or at an end."""
        return self.before[-1] in " \t," and self.after.lstrip()[:1] in ("", ",", "{")


class _Probe(NamedTuple):
    number: int
    instruction: Any


class BranchForms:
    """The encodings of a text whose slot is its target. `spelling` formats the number there."""

    def __init__(self, encoder: LineEncoder, slot: NumberSlot, spelling: str) -> None:
        self._encoder, self._slot, self._spelling = encoder, slot, spelling
        self._probes: list[_Probe] = []
        self.assembles = False
        for number in _SMALL:
            self._probes += self._tried([number])
            if self.has_target:
                break

    @property
    def has_target(self) -> bool:
        return len({each.instruction.target for each in self._probes}) > 1

    def _tried(self, numbers: Iterable[int], min_size: int = 0) -> Iterator[_Probe]:
        """Yield what some numbers give at the address 0, up to the first that is refused."""
        before, after = self._slot
        for number in numbers:
            text = before + self._spelling.format(number) + after
            if not (data := self._encoder.attempt(text, min_size)):
                return
            self.assembles = True
            if (found := self._encoder.machine.decode(data)).target is not None:
                yield _Probe(number, found)

    def _origin(self, address: int) -> int:
        """Return how far the target moves with the instruction, from the address 0."""
        first = self._probes[0].instruction
        return int(self._encoder.machine.decode(first.data, 0, address).target - first.target)

    @cached_property
    def _grid(self) -> tuple[int, int]:
        """The steps in which the target moves, and the number of addresses. If it stays, both 0."""
        if self._origin(1) == 1:
            target = self._probes[0].instruction.target
            return 1, self._origin(-target - 1) + target + 1
        moves = {1 << bit: move for bit in range(64) if (move := self._origin(1 << bit))}
        reach = 2 * max(moves, default=0)
        return min((move % reach for move in moves.values()), default=0), reach

    @property
    def _reach(self) -> int:
        return self._grid[1]

    @property
    def is_relative(self) -> bool:
        """Whether its bytes stay the same wherever it and its target are moved together."""
        return self._grid[0] == 1

    @cached_property
    def _page(self) -> int:
        """If all its targets are starts of pages, their size. Otherwise 1."""
        align, first = self._grid[0], self._probes[0].instruction
        if align < _SMALLEST_PAGE or self._aimed(first, self.key_of(first) ^ align // 2):
            return 1
        return align

    @cached_property
    def _ladder(self) -> list[Any]:
        """An instruction of each form, the shortest first."""
        forms = {}
        for sign in (1, -1):
            start = abs(self._probes[0].number)
            for _, found in self._tried(sign * start << bits for bits in range(_WIDEST)):
                forms[found.size, found.mnemonic, found.layout, sign] = found
        return sorted([self._probes[0].instruction, *forms.values()], key=lambda each: each.size)

    @property
    def shortest(self) -> int:
        return int(self._probes[0].instruction.size)

    @property
    def longest(self) -> int:
        return int(self._ladder[-1].size)

    def key(self, address: int, target: int) -> int:
        """Return what its bytes depend on: the distance, or else the target."""
        if self._grid[0] > 1:
            return target - target % self._page - self._origin(address) % self._reach
        return target - address if self._reach else target

    def attempt(self, key: int, min_size: int = 0) -> bytes:
        """Return the shortest bytes that reach, or none."""
        first = self._probes[0].instruction
        if first.size >= min_size and (data := self._aimed(first, key)):
            return data
        found = (self._aimed(each, key) for each in self._ladder if each.size >= min_size)
        return next(filter(None, found), b"") or self._by_text(key, min_size)

    def _aimed(self, instruction: Any, key: int) -> bytes:
        if not self._reach or abs(key) < self._reach:
            with suppress(ValueError):
                return bytes(instruction.retarget(key % self._reach if self._reach else key))
        return b""

    def key_of(self, instruction: Any) -> int:
        """Return that of an instruction that was decoded at the address 0."""
        half = self._reach // 2
        return int((instruction.target + half) % self._reach - half if half else instruction.target)

    def _by_text(self, key: int, min_size: int) -> bytes:
        """Work out the number, for a target that no single field holds."""
        (low, near), (high, far) = self._probes[0], self._probes[-1]
        near, far = self.key_of(near), self.key_of(far)
        for _, found in self._tried([low + (key - near) * (high - low) // (far - near)], min_size):
            if self.key_of(found) == key:
                return bytes(found.data)
        return b""

    def miss(self, key: int, name: str, at: int) -> LineError:
        """Say why no encoding reaches."""
        near = self.key_of(self._ladder[-1])
        steps = (1 << bits for bits in range(32))
        step = next((s for s in steps if self.attempt(near - s) or self.attempt(near + s)), 1)
        what = f"is {abs(key):,} bytes {'ahead' if key >= 0 else 'behind'}"
        what = what if self._reach else f"is at {key:#x}"
        if self._grid[0] > 1:
            what += ", counted from the rounded address"
        if (key - near) % step:
            return LineError(f"'{name}' {what}, and this branch goes in steps of {step}", at)
        way = range(near, key, step if key > near else -step)[: 1 << 62]
        last = (
            way[bisect_left(way, True, key=lambda each: not self.attempt(each)) - 1] if way else 0
        )
        return LineError(f"'{name}' is {abs(key - last):,} bytes out of reach: it {what}", at)


def find_branch(encoder: LineEncoder, slot: NumberSlot, marks: Iterable[str]) -> BranchForms | None:
    """Return the branch whose target is in a slot. One of `marks` may have to go before it."""
    marks = marks if slot.is_an_operand else ()
    spellings = ["{}", *(mark + style for mark in marks for style in ("{:+d}", "{}"))]
    for spelling in spellings:
        branch = BranchForms(encoder, slot, spelling)
        if branch.has_target or (branch.assembles and spelling == "{}"):
            return branch if branch.has_target else None
    return None
