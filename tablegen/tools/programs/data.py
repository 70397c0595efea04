"""The directives that give bytes which are no instruction: data, filling and alignment."""

import math
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from tablegen import limits
from tablegen.lines.expressions import LineError
from tablegen.text import count
from tablegen.tools.programs.placement import Placement
from tablegen.tools.programs.sections import TOO_LARGE, Address, NotYetError, Tail
from tablegen.tools.programs.statements import Argument, ProgramLog, Statement, counted, string_of
from tablegen.tools.programs.values import Bound, Calculator

_INTEGERS = {
    1: ".byte",
    2: ".2byte .short .hword .half",
    4: ".4byte .long .int",
    8: ".8byte .quad .dword",
}
_FLOATS = {".float": "f", ".single": "f", ".double": "d"}
_PATTERN_SIZES = {"": 1, "w": 2, "l": 4}
# More than this is not made until it is known to be wanted.
_FILLED_AT_ONCE = 4096
_MOST_ALIGNMENT = 32
_Run = Callable[[Statement, Sequence[Argument]], None]


class _LateData(NamedTuple):
    statement: Statement
    place: Address
    bound: Bound
    size: int


class _Filling(Tail):
    """Copies of a pattern. `measure` gives their bytes at an address."""

    __slots__ = ("_measure", "_pattern")

    def __init__(
        self, statement: Statement, measure: Callable[[int], int], pattern: Callable[[int], bytes]
    ) -> None:
        super().__init__(statement)
        self._measure, self._pattern = measure, pattern

    def place(self, address: int) -> None:
        try:
            self.size, self.mistake = self._measure(address), None
        except LineError as mistake:
            self.size, self.mistake = 0, mistake.with_traceback(None)

    def content(self) -> bytes:
        return self._pattern(self.size)


def _padding(patterns: Iterable[bytes], size: int) -> bytes:
    """Return copies of some patterns, the longest last, after zeros where none fits."""
    data = b""
    for pattern in sorted(patterns, key=len, reverse=True):
        data = pattern * ((size - len(data)) // len(pattern)) + data
    return data.rjust(size, b"\0")


class DataDirectives:
    """`nops` gives those that may pad code at the present line."""

    def __init__(
        self,
        placement: Placement,
        calculator: Calculator,
        is_big_endian: bool,
        word: int,
        nops: Callable[[], Iterable[bytes]],
    ) -> None:
        self._placement, self._calculator = placement, calculator
        self._order: Literal["big", "little"] = "big" if is_big_endian else "little"
        self._nops = nops
        self._late: list[_LateData] = []
        sizes = {name: size for size, names in _INTEGERS.items() for name in names.split()}
        self.directives: Mapping[str, _Run] = {
            **{n: partial(self._integers, size) for n, size in (sizes | {".word": word}).items()},
            **{name: partial(self._floats, code) for name, code in _FLOATS.items()},
            ".ascii": partial(self._strings, b""),
            **dict.fromkeys((".asciz", ".string"), partial(self._strings, b"\0")),
            **dict.fromkeys((".zero", ".space", ".skip"), self._space),
            ".fill": self._fill,
            ".org": self._org,
            ".align": partial(self._align, True, 1),
            **{f".balign{e}": partial(self._align, False, n) for e, n in _PATTERN_SIZES.items()},
            **{f".p2align{e}": partial(self._align, True, n) for e, n in _PATTERN_SIZES.items()},
        }

    def _bytes(self, value: int, size: int, at: int) -> bytes:
        if not -(1 << 8 * size) <= 2 * value < 2 << 8 * size:
            raise LineError(f"{value} does not fit {count(size, 'byte')}", at)
        return (value % (1 << 8 * size)).to_bytes(size, self._order)

    def _integers(self, size: int, statement: Statement, items: Sequence[Argument]) -> None:
        for item in items:
            bound, place = self._calculator.bind(item), self._placement.here()
            try:
                data = self._bytes(self._calculator.number(bound), size, item.at)
            except NotYetError:
                self._late.append(_LateData(statement, place, bound, size))
                data = bytes(size)
            self._placement.add(data, statement)

    def finish(self, log: ProgramLog) -> None:
        """Put in the values that depend on labels, now that those have their addresses."""
        for statement, (fragment, at), bound, size in self._late:
            if fragment.section.is_output:
                try:
                    value = self._calculator.number(bound)
                    fragment.data[at : at + size] = self._bytes(value, size, bound.at)
                except LineError as mistake:
                    log.add(statement, mistake)

    def _floats(self, code: str, statement: Statement, items: Sequence[Argument]) -> None:
        for text, at in items:
            try:
                if math.isinf(value := float(text)) and "inf" not in text.lower():
                    raise OverflowError
                data = struct.pack("<>"[self._order == "big"] + code, value)
            except (ValueError, OverflowError):
                raise LineError(f"expected a float that fits, not '{text[:40]}'", at) from None
            self._placement.add(data, statement)

    def _strings(self, end: bytes, statement: Statement, items: Sequence[Argument]) -> None:
        self._placement.add(b"".join(string_of(item) + end for item in items), statement)

    def _pattern(self, value: Argument, size: int) -> bytes:
        return self._bytes(self._calculator.constant(value) if value.text else 0, size, value.at)

    def _space(self, statement: Statement, items: Sequence[Argument]) -> None:
        amount, value = counted(items, 1, 2, "a count of bytes, and perhaps their value")
        self._repeat(statement, amount, self._pattern(value, 1))

    def _fill(self, statement: Statement, items: Sequence[Argument]) -> None:
        amount, width, value = counted(items, 1, 3, "a count, and perhaps a size and a value")
        size = self._calculator.constant(width) if width.text else 1
        if not 0 < size <= 8:
            raise LineError(f"a size is from 1 to 8, not {size}", width.at)
        # As in GNU as, the value has at most four bytes, and zeros follow them.
        self._repeat(statement, amount, self._pattern(value, min(size, 4)).ljust(size, b"\0"))

    def _repeat(self, statement: Statement, amount: Argument, pattern: bytes) -> None:
        bound, section = self._calculator.bind(amount), self._placement.section

        def measure(_: int) -> int:
            if (times := self._calculator.number(bound)) < 0:
                raise LineError(f"a count cannot be negative, and this is {times}", amount.at)
            if times * len(pattern) > limits.PROGRAM_BYTES and section.is_code:
                raise LineError(TOO_LARGE, amount.at)
            return times * len(pattern)

        try:
            size = measure(0)
        except NotYetError:
            size = None
        if size is not None and (size <= _FILLED_AT_ONCE or section.is_code):
            self._placement.add(_padding([pattern], size), statement)
        else:
            self._placement.add_tail(_Filling(statement, measure, partial(_padding, [pattern])))

    def _org(self, statement: Statement, items: Sequence[Argument]) -> None:
        place, value = counted(items, 1, 2, "an offset in the section, and perhaps a byte")
        bound, section = self._calculator.bind(place), self._placement.section

        def measure(address: int) -> int:
            wanted = self._calculator.value(bound)
            if isinstance(wanted, Address) and wanted.fragment.section is not section:
                raise LineError("this address is in another section", place.at)
            wanted = wanted.position() if isinstance(wanted, Address) else section.start + wanted
            if wanted < address:
                ahead = f"the section has {address - section.start:#x} bytes already"
                raise LineError(f"'.org' cannot go back: {ahead}", place.at)
            return wanted - address

        pattern = partial(_padding, [self._pattern(value, 1)])
        self._placement.add_tail(_Filling(statement, measure, pattern))

    def _align(
        self, is_power: bool, size: int, statement: Statement, items: Sequence[Argument]
    ) -> None:
        amount, value, limit = counted(items, 1, 3, "an alignment, and perhaps a value and a limit")
        number = self._calculator.constant(amount)
        if is_power and not 0 <= number < _MOST_ALIGNMENT:
            raise LineError(f"expected a power from 0 to 31, not {number}", amount.at)
        step = 1 << number if is_power else number or 1
        if step < 0 or step & step - 1 or step >> _MOST_ALIGNMENT:
            raise LineError(f"expected a power of two below 2**32, not {number}", amount.at)
        most = (limit.text and self._calculator.constant(limit)) or step
        pattern = partial(_padding, [self._pattern(value, size)] if value.text else self._nops())
        filling = _Filling(statement, lambda at: -at % step * (-at % step <= most), pattern)
        # Alignment alone is no content, so an empty section may have it.
        self._placement.mark(statement)
        self._placement.section.add_tail(filling)
