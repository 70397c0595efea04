"""Walks code many instructions at a time, and decodes only once those that it repeats."""

from bisect import insort
from collections.abc import Callable
from typing import Any, NamedTuple

from tablegen import limits

# How many instructions a walker keeps: some 40 MB of a listing's rows, or 150 MB of JSON.
REMEMBERED = 1 << 17

# What is the same wherever an instruction lies: its bytes, what gives its target from its address
# if it has one, and what the walker's `keep` made of it. A plain tuple unpacks quickest.
Kept = tuple[bytes, Callable[[int], int] | None, Any]


class Walked(NamedTuple):
    """Instructions that follow each other, at least one, all decoded in the same `context`."""

    addresses: list[int]
    kept: list[Kept]
    context: int
    next_context: int

    def part(self, start: int, stop: int) -> "Walked":
        left = self.next_context if stop == len(self.kept) else self.context
        return Walked(self.addresses[start:stop], self.kept[start:stop], self.context, left)


class Walker:
    """Remembers instructions by their machine, their context and their bytes.

    It remembers one only if the bytes after it had no say in what it is. Any code that starts with
    a key is then that instruction, so a look-up can try each size without knowing which is right.

    Args:
        keep: Takes an instruction at no address in particular, and its machine. A listing makes its
            row of them, which is far smaller than the instruction.
        most: How many it remembers before it starts afresh.
    """

    def __init__(self, keep: Callable[[Any, Any], Any], most: int = REMEMBERED) -> None:
        self._keep, self._most = keep, most
        self._known: dict[tuple[Any, int], dict[bytes, Kept]] = {}
        self._sizes: list[int] = []
        self._count = 0

    def step(
        self, machine: Any, data: memoryview, address: int, context: int, reach: int
    ) -> tuple[Walked | None, bytes]:
        """Return the instructions that start in the first `reach` bytes of `data`, if any.

        They end early with one that changes the context, or before bytes that are no instruction.
        Those bytes are returned too.
        """
        if self._count >= self._most:
            # To know which were used last would cost more than it does to decode them again.
            self._known, self._count = {}, 0
        code, sizes = bytes(data[: reach + limits.LAYOUT_BYTES]), self._sizes
        if (known := self._known.get((machine, context))) is None:
            known = self._known[machine, context] = {}
            self._count += 1
        at, reach, unknown, left = 0, min(reach, len(code)), b"", context
        addresses, every = [], []
        while at < reach:
            for size in sizes:
                if kept := known.get(code[at : at + size]):
                    break
            else:
                found = machine.decode(code, at, 0, context)
                if not found:
                    unknown = bytes(data[at : at + machine._unknown_length(code, at)])
                    break
                kept = found.data, found._target_at, self._keep(found, machine)
                if (left := found.next_context) != context:
                    reach = at
                elif found._stands_alone():
                    known[found.data] = kept
                    self._count += 1
                    if len(found.data) not in sizes:
                        insort(sizes, len(found.data))
            addresses.append(address + at)
            every.append(kept)
            at += len(kept[0])
        return Walked(addresses, every, context, left) if every else None, unknown
