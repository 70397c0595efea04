"""The arrays of numbers in which an instruction set is handed to a runtime."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablegen.lines.expressions import wrapped
from tablegen.model.instructions.styles import style_of
from tablegen.model.instructions.syntax import CODE, CONTEXT_AT, FEATURES_AT, Bits, Number
from tablegen.plan.instructions.sections import Outline, Sections

WORD = 64
_LONG_RUN = 32
# C knows these by their positions.
_QUICK_STYLES = ("d", "+d", "#x")
Row = tuple[int, ...]


class Array:
    """Rows of integers. Equal rows, and equal runs of rows, are stored once.

    Position 0 stands for "none", unless the array is `numbered`: then it starts empty, and its rows
    are counted as the things that they describe are.

    Attributes:
        columns: The name of each integer of a row. An array of plain numbers has none.
        labels: What to call some of the rows, for whoever reads the generated file.
    """

    def __init__(
        self,
        name: str,
        doc: str,
        columns: str = "",
        outline: Outline | None = None,
        *,
        numbered: bool = False,
    ) -> None:
        self.name, self.doc, self.columns = name, doc, tuple(columns.split())
        self.rows: list[Row] = []
        self.labels: dict[int, str] = {}
        self.sections = Sections(outline)
        self._runs: dict[tuple[Row, ...], int] = {(): 0}
        if not numbered:
            self.rows.append((0,) * max(1, len(self.columns)))
            self._runs[self.rows[0],] = 0

    def add(self, *row: int) -> int:
        """Return the position of a row."""
        return self.add_run((row,))

    def add_run(self, rows: Iterable[Row]) -> int:
        """Return the position from which these rows follow each other."""
        run = tuple(rows)
        if (start := self._runs.get(run)) is None:
            start = self._runs[run] = self.sections.reach(len(self.rows))
            self.rows += run
        return start

    def paragraphs(self) -> set[int]:
        """Return the positions that had best start a line: those of sections and of long runs."""
        long_runs = (start for run, start in self._runs.items() if len(run) >= _LONG_RUN)
        return {*self.sections.starts.values(), *long_runs}

    def add_list(self, numbers: Iterable[int]) -> int:
        """Return the position from which these numbers follow each other, and then a 0."""
        return self.add_run(zip((*numbers, 0)))

    def append(self, label: str, *row: int) -> int:
        """Add a row even if it is there already, and return its position."""
        if label:
            self.labels[len(self.rows)] = label
        self.rows.append(row)
        return self.sections.reach(len(self.rows) - 1)


class Texts:
    """All text as one string, with a NUL after each part. The empty text is at 0."""

    def __init__(self, outline: Outline) -> None:
        self.parts: dict[str, int] = {"": 0}
        self.sections = Sections(outline)
        self._outline, self._size = outline, 1

    def add(self, text: str) -> int:
        """Return the position of `text`."""
        if (at := self.parts.get(text)) is None:
            # One instruction may bring thousands of operands. Their texts divide its sections.
            self._outline.pass_by(f"text {text}")
            at = self.parts[text] = self.sections.reach(self._size)
            self._size += len(text) + 1
        return at


class Piece(NamedTuple):
    """A run of bits within one word."""

    low: int
    width: int


def pieces_of(bits: Iterable[int]) -> list[Piece]:
    """Return the runs that some bits make."""
    pieces: list[Piece] = []
    for low in bits:
        if pieces and sum(pieces[-1]) == low and low % WORD:
            pieces[-1] = Piece(pieces[-1].low, pieces[-1].width + 1)
        else:
            pieces.append(Piece(low, 1))
    return pieces


class Shared:
    """What the decoder, the printer and the parser all refer to.

    A runtime holds an instruction as `code_words` words of 64 bits, and the features after them.
    The context is the top of the last word, from the bit `context_at` on.
    """

    def __init__(self, code_words: int, features: int, context: int, outline: Outline) -> None:
        self.code_words = code_words
        self.words = code_words + max(1, -(-(features + context) // WORD))
        self.context_at = WORD * self.words - context
        self.outline = outline
        self.texts = Texts(self.outline)
        self.pieces = self.array(
            "pieces",
            "Fields as runs of bits, from the lowest, each ended by a width of 0.",
            "low width",
        )
        self.numbers = self.array(
            "numbers",
            "How a field holds a number, which is cut to `value_bits` unless that is 0. A target "
            "counts from its address plus `lead`, less the lowest `align_bits`.",
            "field width is_signed shift times plus has_sign value_bits style exponent exact wrap "
            "lead align_bits",
        )
        self.styles = Array(
            "styles",
            "Formats of numbers. If one `is_bare`, its digits are parsed in its radix.",
            "has_plus has_prefix pad radix is_upper is_bare",
            numbered=True,
        )
        for style in _QUICK_STYLES:
            self._style(style)

    def _style(self, text: str) -> int:
        style = style_of(text)
        return self.styles.add(*map(int, style), +style.is_bare)

    def array(self, name: str, doc: str, columns: str = "", *, numbered: bool = False) -> Array:
        """Return a new array that is cut into sections."""
        return Array(name, doc, columns, self.outline, numbered=numbered)

    def _place(self, bit: int) -> int:
        if bit >= CONTEXT_AT:
            return bit - CONTEXT_AT + self.context_at
        return bit if bit < FEATURES_AT else bit - FEATURES_AT + WORD * self.code_words

    def pieces_of(self, bits: Bits) -> list[Piece]:
        return pieces_of(map(self._place, bits))

    def field(self, bits: Bits) -> int:
        """Return the position of a field's first piece."""
        return self.pieces.add_run((*self.pieces_of(bits), (0, 0)))

    def number(
        self,
        bits: Bits,
        signed: bool = False,
        shift: int = 0,
        *,
        style: int = 0,
        plus: int = 0,
        times: int = 1,
        value_bits: int = 0,
        exponent: int = 0,
        exact: bool = False,
        wrap: int = 0,
        width: int = 0,
        lead: int = 0,
        align: int = 1,
    ) -> int:
        """Return the position of a row of `numbers`."""
        field, width = self.field(bits), width or len(bits)
        ends = (-signed << width >> 1, (1 << width - signed) - 1)
        has_sign = not value_bits and any((end * times << shift) + plus < 0 for end in ends)
        line = (shift, times, wrapped(plus), +has_sign, value_bits)
        target = (wrap, lead, align.bit_length() - 1)
        return self.numbers.add(field, width, +signed, *line, style, exponent, +exact, *target)

    def shown_number(self, node: Number) -> int:
        """Return the position of the row for a number in a text."""
        style = self._style(node.style)
        line = {"plus": node.plus, "times": node.times, "value_bits": node.wrap}
        return self.number(node.bits, node.signed, node.shift, style=style, exact=False, **line)

    def split(self, mask: int) -> Sequence[int]:
        """Return a mask of the model as the words of a runtime."""
        packed = mask & CODE | mask >> FEATURES_AT << WORD * self.code_words
        return [packed >> WORD * at & (1 << WORD) - 1 for at in range(self.words)]
