"""From a line of text to bytes.

The line is tidied first: lower case, one spelling for each number, and a space only between two
characters of a word. Each form of its mnemonic is then tried in turn, by backtracking through its
grammar. The first that matches is taken, unless one of its `rivals` reads the line as other bytes.
If none matches, the operand at which they failed is mended, and they are tried again.
"""

from __future__ import annotations

import re
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from . import _isa_data as data
from . import _isa_decoder as decoder
from ._isa_decoder import forms_at, nodes_at, read_field, text_at
from ._isa_mending import IN_WORD, TidyLine
from ._isa_restrictions import broken

_TEXT, _NUMBER, _FRACTION, _SERIES, _ANY_ORDER, _CHOICE, _LABEL, _OBEYS = range(8)
LONGEST_LINE = 1000
_MOST_TRIES = 100_000
_SHOWN = 24
# In `starts`, that a node may match no text at all, or start with a float.
_NOTHING, _FLOAT = 1, 1 << 11
# These bits lie among the features, but it is the text that sets them.
_TALLIES = (1 << data.TALLY_BITS) - 1 << data.TALLIES_AT

# These are compiled on first use, since a program that only decodes needs none.
_BASED = r"0x[0-9a-f]{1,16}|0b[01]{1,64}"
_POINTED = r"([0-9]*)\.([0-9]*)"
_INTEGER = r"[-+]?([0-9]+)"
_DECIMAL = r"[-+]?(?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[0-9]+e[-+]?[0-9]+)"


class AssemblyError(ValueError):
    """A line that is no instruction. `column` counts from 1."""

    def __init__(self, column: int, reason: str) -> None:
        super().__init__(column, reason)
        self.column, self.reason = column, reason

    def __str__(self) -> str:
        return f"column {self.column}: {self.reason}"


class _Label(NamedTuple):
    """What to ask for if nothing matches at `at`."""

    text: str = ""
    at: int = -1


class _Waiting(NamedTuple):
    """A test that is settled at the end of the line."""

    field: int
    test: int
    at: int
    label: _Label


class _State(NamedTuple):
    at: int
    known: int
    word: int
    waiting: tuple[_Waiting, ...]


_Then = Callable[[_State], bool]


@cache
def _token() -> re.Pattern[str]:
    """Return the pattern of a token. Its group is what counts as blank."""
    marks = map(text_at, decoder.list_at(data.comments, 0))
    comment = "|".join(["(?!)", *(f"{re.escape(mark)}.*" for mark in marks)])
    word = rf"[\w.]{{1,{LONGEST_LINE + 1}}}"
    return re.compile(rf"(\s+|/\*.*?\*/|{comment})|{word}|.", re.ASCII | re.DOTALL)


def spread(field: int, mask: int, value: int) -> tuple[int, int]:
    """Return a mask and a value of a field as those of an instruction."""
    placed_mask = placed = 0
    for low, ones, place in decoder.pieces_of(field):
        placed_mask |= (mask >> place & ones) << low
        placed |= (value >> place & ones) << low
    return placed_mask, placed


@cache
def _bounds(number: int) -> tuple[int, int, int, int]:
    """Return the lowest number, the highest, their step, and the field's bits for the lowest."""
    row = data.numbers[number]
    ones, step = (1 << row.width) - 1, abs(row.times) << row.shift
    first = (row.is_signed << row.width >> 1) ^ (ones if row.times < 0 else 0)
    highest = decoder.value_of(row, first ^ ones)
    return highest - ones * step, highest, step, first


def raw_value(number: int, value: int) -> int | None:
    """Return the bits of a field that hold `value`, if it fits."""
    lowest, highest, step, first = _bounds(number)
    if bits := data.numbers[number].value_bits:
        if abs(value) >> bits:
            return None
        value = lowest + (value - lowest) % (1 << bits)
    steps, rest = divmod(value - lowest, step)
    return steps ^ first if lowest <= value <= highest and not rest else None


def range_of(number: int) -> str:
    lowest, highest, step, _ = _bounds(number)
    if highest % step:
        return f"a number from {lowest} to {highest} in steps of {step}"
    return f"{f'a multiple of {step}' if step > 1 else 'a number'} from {lowest} to {highest}"


def _narrowed(value: float, width: int, exponent_bits: int, exact: int) -> int | None:
    """Return the bits of the nearest smaller float, unless that is out of its range."""
    bits: int = struct.unpack("<Q", struct.pack("<d", value))[0]
    sign, exponent, places = bits >> 63 << width - 1, bits >> 52 & 0x7FF, width - 1 - exponent_bits
    if exponent in (0, 0x7FF):
        return None if value else sign
    exponent += (1 << exponent_bits - 1) - 1 - 1023
    shift, digits = 52 - places + max(0, 1 - exponent), bits % (1 << 52) | 1 << 52
    kept, rest = divmod(digits, 1 << shift)
    if rest and (exact or exponent < 1):
        return None
    kept += 2 * rest + kept % 2 > 1 << shift
    magnitude = (max(exponent, 1) - 1 << places) + kept
    return sign | magnitude if magnitude >> places < (1 << exponent_bits) - 1 else None


@cache
def _texts(first: int, count: int) -> list[str]:
    return [text_at(data.words[at].text) for at in range(first, first + count)]


def _example(first: int, count: int) -> str:
    last = text_at(data.words[first + count - 1].text) if count else ""
    return f"something like '{last}'" if last else "another operand"


def _in_spans(test: int, value: int) -> bool:
    first, count = data.tests[test].spans, data.tests[test].span_count
    at = bisect_right(range(first, first + count), value, key=lambda row: data.spans[row].first)
    return at > 0 and value <= data.spans[first + at - 1].last


def assemble(base: int, features: int, text: str, min_size: int) -> bytes:
    """Return the bytes of a line, or raise `AssemblyError`."""
    line = _Line(base, features, text, tidies_fractions=True)
    try:
        return line.assemble(min_size)
    except AssemblyError as refusal:
        if not line.has_fractions or line.is_matched:
            raise
        first = refusal
    # `3.10` is no way to write 3.1 then, but it may be two numbers with a point between them.
    line = _Line(base, features, text, tidies_fractions=False)
    try:
        return line.assemble(min_size)
    except AssemblyError as refusal:
        raise refusal if line.is_matched or refusal.column > first.column else first from None


def assemble_piece(
    base: int, form: int, node: int, word: int, free: int, unread: int, text: str
) -> bytes:
    """Return the bytes of `word` with its `free` bits as `text` has them, or else as `unread`."""
    return _Line(base, 0, text, tidies_fractions=True).assemble_piece(
        form, node, word, free, unread
    )


class _Line(TidyLine):
    def __init__(self, base: int, features: int, typed: str, tidies_fractions: bool) -> None:
        super().__init__(typed)
        self._base, self._features = base, features
        self.has_fractions = self.is_matched = False
        self._floats = 0
        self._tidy(tidies_fractions)
        self._tries, self._form, self._bytes = 0, 0, b""
        self._worst, self._worst_form = (-1, 0, ""), 0
        # Whether to try even what cannot match, to learn what it would have expected.
        self._is_thorough = False
        # A reading counts only if it fits this room, and has other bytes than those taken.
        self._min_size, self._room, self._taken = 0, data.MAX_BYTES, b""
        # If an instruction is being edited, the values of the bits that the text leaves open.
        self._edited: int | None = None

    def _tidy(self, tidies_fractions: bool) -> None:
        end = 0
        for token in _token().finditer(self.typed):
            if token[1]:
                continue
            start, end, tidy = token.start(), token.end(), token[0].lower()
            if not " " < token[0][0] <= "~":
                raise AssemblyError(start + 1, "this character cannot be part of an instruction")
            if tidy == "+" and self._is_spare_plus(start):
                continue
            columns = list(range(start, end))
            if re.fullmatch(_BASED, tidy):
                tidy = str(int(tidy, 0))
                columns = [start] * len(tidy)
            elif tidies_fractions and (parts := re.fullmatch(_POINTED, tidy)) and tidy != ".":
                tidy = f"{parts[1] or 0}.{parts[2].rstrip('0') or 0}"
                columns, self.has_fractions = [start] * len(tidy), True
            if tidy[0] <= "9" and ("." in tidy or "e" in tidy):
                self._floats = _FLOAT
            if self.text[-1:] in IN_WORD and tidy[0] in IN_WORD:
                tidy, columns = f" {tidy}", [start, *columns]
            self.text += tidy
            self.columns += columns
            if len(self.text) > LONGEST_LINE:
                raise AssemblyError(start + 1, "the line is too long")
        self.columns.append(end)

    def _is_spare_plus(self, at: int) -> bool:
        """Say whether the `+` at `at` is the sign of a number, in a set that prints no `+`."""
        if data.PRINTS_PLUS or not self.text or not "0" <= self.typed[at + 1 : at + 2] <= "9":
            return False
        if self.text[-1] not in IN_WORD and self.text[-1] not in ")]":
            return True
        return self.typed[at - 1] in " \t" and not self.ends_number(len(self.text))

    def _error(self, at: int, reason: str) -> AssemblyError:
        return AssemblyError(self.columns[at] + 1, reason)

    def _found(self, at: int) -> str:
        """Quote what is typed from `at` up to the next space or comma."""
        rest = re.match(rf".[!-+\--~]{{0,{_SHOWN - 1}}}", self.typed[self.columns[at] :])
        return f"'{rest[0]}'" if rest and at < len(self.text) else "the end of the line"

    def _fail(self, at: int, weight: int, reason: str, reach: int = 0) -> bool:
        """Note a failure. The one that got furthest, and then the weightiest, is reported."""
        # Inside a word, the trouble is more likely the whole word than its rest.
        rank = 4 * reach + weight if reach else 0 if self._is_joined(at) else 4 * at + weight
        if rank > self._worst[0]:
            self._worst, self._worst_form = (rank, at, reason), self._form
        return False

    def _expect(self, at: int, weight: int, what: str) -> bool:
        if 4 * at + weight <= self._worst[0]:
            return False
        return self._fail(at, weight, f"expected {what}, not {self._found(at)}")

    def _miss(self, at: int, label: _Label, what: str) -> bool:
        return self._expect(at, 1, label.text) if label.at == at else self._expect(at, 0, what)

    def _words(self, first: int, count: int, at: int) -> Iterator[tuple[int, int]]:
        """Yield the end and the test of each listed word that stands at `at`, the longest first."""
        start, texts = self._after_space(at), _texts(first, count)
        row = bisect_right(texts, self.text[start:]) - 1
        while row >= 0:
            word = data.words[first + row]
            is_there = self.text.startswith(texts[row], start)
            if is_there and not (word.apart and self._is_joined(at)):
                yield start + word.size if word.size else at, word.test
            row = row - word.back if word.back else -1

    def _after_space(self, at: int) -> int:
        return at + (self.text[at : at + 1] == " ")

    def _is_joined(self, at: int) -> bool:
        """Say whether `at` lies inside a word."""
        return at > 0 and self.text[at - 1] in IN_WORD and self.text[at : at + 1] in IN_WORD

    def _is_in_a_number(self, at: int) -> bool:
        """Say whether `at` lies inside a number that was tidied, whose digits were not typed."""
        return self.columns[at - 1] == self.columns[at] and self._is_joined(at)

    def assemble(self, min_size: int) -> bytes:
        if not self.text:
            return b""
        self._min_size = min_size
        names = self._words(data.NAMES, data.NAME_COUNT, 0)
        lists = [(end, forms_at(listed)) for end, listed in names if not self._is_joined(end)]
        usable = [(end, form) for end, forms in lists for form in forms if self._is_usable(form)]
        if not usable:
            raise self._error(0, self._why_unknown(lists[0][1] if lists else ()))
        # A comma that was put in counts only if the line then gets further.
        refusal, must_pass = None, 0
        while not (found := self._first_match(usable)):
            self._check_tries()
            _, at, reason = self._worst
            if not (refusal and at and self.columns[at] < must_pass):
                refusal = self._error(at, reason)
            is_comma = at and reason.startswith("expected ',', ") and self.mend_comma(at)
            if not is_comma and at and self.mend_operand(at):
                must_pass = 0
            elif is_comma or (at and self.mend_comma(at)):
                must_pass = refusal.column
            else:
                raise refusal
        self.is_matched = True
        return self._only_meaning(*found, usable)

    def _first_match(self, usable: list[tuple[int, int]]) -> tuple[int, int] | None:
        for self._is_thorough in (False, True):
            self._tries, self._worst_form, self._worst = 0, 0, (-1, 0, "")
            for end, form in usable:
                self._give_way(form)
                if self._try(end, form):
                    return end, form
        return None

    def assemble_piece(self, form: int, node: int, word: int, free: int, unread: int) -> bytes:
        self._form, self._edited = form, unread
        for self._is_thorough in (False, True):
            self._tries, self._worst = 0, (-1, 0, "")
            if self._match(
                node, _State(0, ~free & ~_TALLIES, word & ~free, ()), _Label(), self._end
            ):
                return self._bytes
        self._check_tries()
        raise self._error(*self._worst[1:])

    def _check_tries(self) -> None:
        if self._tries > _MOST_TRIES:
            raise self._error(0, "the line can be read in too many ways")

    def _is_usable(self, form: int) -> bool:
        return bool(self._size_of(form)) and decoder.is_usable(form, self._base, self._features)

    def _size_of(self, form: int) -> int:
        return decoder.shape_of(form, self._base).size

    def _only_meaning(self, at: int, form: int, usable: list[tuple[int, int]]) -> bytes:
        """Return the bytes of a form that has matched, unless a rival gives others."""
        self._taken, row = self._bytes, data.forms[form].rivals
        # Rivals are compared with its shortest bytes, which the order of options may miss.
        while row and len(self._taken) > self._size_of(form):
            self._room = len(self._taken) - 1
            if not self._try(at, form):
                break
            self._taken = self._bytes
        while rival := data.rivals[row].form:
            flipped, row = data.rivals[row].flipped, row + 1
            self._tries, self._room = 0, len(self._taken) if rival == form else data.MAX_BYTES
            if any(self._try(end, rival, flipped) for end, each in usable if each == rival):
                raise self._error(0, "the line is ambiguous: the definitions give it two meanings")
            self._check_tries()
        return self._taken

    def _try(self, at: int, form: int, flipped: int = 0) -> bool:
        """Match a form. Unless `flipped` is 0, the bit below it is the opposite of that taken."""
        self._form = form
        mask, bits, _ = decoder.pattern_of(form)
        if flipped:
            mask |= 1 << flipped - 1
            bits |= 1 << flipped - 1 & ~int.from_bytes(self._taken, "little")
        start = _State(at, mask | -1 << decoder.FEATURES_AT & ~_TALLIES, bits | self._features, ())
        return self._match(decoder.shape_of(form, self._base).node, start, _Label(), self._end)

    def _wanted(self, at: int) -> int:
        """Return the bits of `starts` of which a text must have one to be worth trying at `at`."""
        two = self.text[self._after_space(at) :][:2].ljust(2, "\0")
        own = 1 << data.initials[ord(two[0])] + two.isalpha()
        return -1 if self._is_thorough else own | self._floats

    def _give_way(self, form: int) -> None:
        """Let a longer form's failure replace that of an alias, which takes fewer operands."""
        is_longer = self._size_of(self._worst_form) < self._size_of(form)
        if data.forms[self._worst_form].alias_of and is_longer and self._worst[0] > 0:
            self._worst, self._worst_form = (self._worst[0] // 4 * 4 - 1, *self._worst[1:]), 0

    def _lacked(self, form: int) -> list[str]:
        """Return what keeps the machine from having a form, such as `+a` or `+b or +c`."""
        lacks, gate = decoder.lacking(form, self._features), decoder.shape_of(form, self._base).gate
        needs = [
            ("-" if self._features >> decoder.FEATURES_AT + bit & 1 else "+")
            + text_at(data.features[bit].name)
            for bit in range(lacks.bit_length())
            if lacks >> bit & 1
        ]
        at = 0
        while (row := data.wants[at]).gate:
            if row.gate == gate and not decoder.number_from(row.test, self._features):
                needs.append(text_at(row.text))
            at += 1
        return needs

    def _why_unknown(self, listed: tuple[int, ...]) -> str:
        name, only = self._found(0), text_at(data.bases[self._base].only)
        if forms := list(filter(self._size_of, listed)):
            needs = min(map(self._lacked, forms), key=len)
            return f"{name} needs the feature{'s' * (len(needs) > 1)} {','.join(needs)}"
        if re.match(r"\.|[\w.]+:", self.text):
            return "labels and directives are not supported"
        if only:
            return f"{name} is not modelled on this revision, where only {only} are"
        return f"{name} is not on this revision" if listed else f"unknown instruction {name}"

    def _match(self, node: int, state: _State, label: _Label, then: _Then) -> bool:
        """Say whether `node` matches at `state`, and `then` matches the rest."""
        row = data.nodes[node]
        op, at, arg = row.op, row.at, row.arg
        self._tries += op < _LABEL
        if self._tries > _MOST_TRIES or self._is_in_a_number(state.at):
            return False
        if op == _CHOICE:
            return self._choice(at, arg, state, label, then)
        if op == _SERIES:
            return self._series(nodes_at(at), state, label, then)
        if op == _ANY_ORDER:
            return self._any_order(nodes_at(at), state, then)
        if op == _LABEL:
            outer = label if label.at == state.at else _Label(text_at(arg), state.at)
            return self._match(at, state, outer, then)
        if op == _OBEYS:
            return self._match(at, state, label, then)
        if op == _TEXT:
            text, start = text_at(at), self._after_space(state.at)
            if (arg and self._is_joined(state.at)) or not self.text.startswith(text, start):
                return self._miss(state.at, label, f"'{text}'" if text else "a space")
            end = start + len(text) if text else state.at
            if then(state._replace(at=end)):
                return True
            return self._is_joined(end) and self._miss(state.at, label, f"'{text}'")
        return self._number(row, state, label, then)

    def _series(self, nodes: tuple[int, ...], state: _State, label: _Label, then: _Then) -> bool:
        if len(nodes) == 1:
            return self._match(nodes[0], state, label, then)
        return self._match(
            nodes[0], state, label, lambda s: self._series(nodes[1:], s, label, then)
        )

    def _any_order(self, nodes: tuple[int, ...], state: _State, then: _Then) -> bool:
        """Match some modifiers in turn, each after a comma or not, and the rest to nothing."""
        starts = [state] if state.at < len(self.text) else []
        starts += [state._replace(at=state.at + 1)] * self.text.startswith(",", state.at)
        for start in starts:
            wanted = self._wanted(start.at)
            for position, node in enumerate(nodes):
                if not data.starts[data.nodes[node].starts] & wanted:
                    continue
                go_on = partial(
                    self._more, nodes[:position] + nodes[position + 1 :], start.at, then
                )
                if self._match(node, start, _Label("a modifier", start.at), go_on):
                    return True
        return self._absent(nodes, state, then)

    def _more(self, nodes: tuple[int, ...], before: int, then: _Then, state: _State) -> bool:
        return state.at > before and self._any_order(nodes, state, then)

    def _absent(self, nodes: tuple[int, ...], state: _State, then: _Then) -> bool:
        if not nodes:
            return then(state)

        def go_on(after: _State) -> bool:
            return after.at == state.at and self._absent(nodes[1:], after, then)

        return self._match(nodes[0], state, _Label(), go_on)

    def _choice(self, field: int, menu: int, state: _State, label: _Label, then: _Then) -> bool:
        row = data.menus[menu]
        fits, wanted = False, self._wanted(state.at) | _NOTHING
        for end, test in self._words(row.words, row.word_count, state.at):
            if passed := self._passing(field, test, state, label):
                fits = fits or not self._is_joined(end)
                if then(passed._replace(at=end)):
                    return True
        for at in range(row.others, row.others + row.other_count):
            other = data.others[at]
            if not data.starts[other.starts] & wanted:
                continue
            if passed := self._passing(field, other.test, state, label):
                fits = True
                if self._match(other.node, passed, label, then):
                    return True
        return not fits and self._miss(state.at, label, _example(row.words, row.word_count))

    def _passing(self, field: int, test: int, state: _State, label: _Label) -> _State | None:
        """Return `state` with what a test says of a field, unless it says otherwise already."""
        row = data.tests[test]
        mask, bits = spread(field, row.mask, row.bits)
        if (state.word ^ bits) & mask & state.known:
            return None
        known, word, waiting = state.known | mask, state.word | bits, state.waiting
        if row.span_count and read_field(~known, field):
            waiting = (*waiting, _Waiting(field, test, state.at, label))
        elif row.span_count and not _in_spans(test, read_field(word, field)):
            return None
        return _State(state.at, known, word, waiting)

    def _number(self, node: data.NodesRow, state: _State, label: _Label, then: _Then) -> bool:
        start = self._after_space(state.at)
        style = data.styles[data.numbers[node.at].style]
        if style.is_bare and not self._has_prefix(start, style.radix):
            return self._bare_number(node.at, style, state, label, then)
        pattern = re.compile(_INTEGER if node.op == _NUMBER else _DECIMAL)
        typed = pattern.match(self.text, start)
        if not typed:
            return self._miss(state.at, label, "a number")
        while not self._take(node, typed, state, label, then):
            # A form with rivals may print digits right after an integer, so it tries with fewer.
            may_split = node.op == _NUMBER and data.forms[self._form].rivals
            if not (may_split and (typed := pattern.match(self.text, start, typed.end() - 1))):
                return False
        return True

    def _after_sign(self, at: int) -> int:
        return at + self.text.startswith(("-", "+"), at)

    def _has_prefix(self, at: int, radix: int) -> bool:
        """Say whether the number at `at` was typed with a radix of its own."""
        at = self._after_sign(at)
        prefix = self.typed[self.columns[at] :][:2].lower()
        is_tidied = not self.text.startswith(prefix, at)
        return is_tidied and (prefix == "0x" or (prefix == "0b" and radix != 16))

    def _bare_number(
        self, number: int, style: data.StylesRow, state: _State, label: _Label, then: _Then
    ) -> bool:
        """Read the digits as they were typed, since tidying takes `0b1` and `017` for others."""
        start = self._after_space(state.at)
        first = self._after_sign(start)
        column, allowed = self.columns[first], "0123456789abcdef"[: style.radix]
        rest = self.typed[column:][: LONGEST_LINE + 1].lower()
        size = len(rest) - len(rest.lstrip(allowed)) if self.text[first:][:1] in IN_WORD else 0
        end = bisect_left(self.columns, column + size, first)
        # A word that tidying has rewritten can be taken only as a whole.
        if not size or (rest[size:][:1] in IN_WORD and not self._is_joined(end)):
            return self._miss(state.at, label, "a number")
        if size > style.pad > 0 and rest[0] == "0":
            return self._expect(state.at, 2, "fewer leading zeros")
        raw = raw_value(number, int(self.text[start:first] + rest[:size], style.radix))
        if raw is None:
            return self._expect(state.at, 2, range_of(number))
        return self._put(data.numbers[number].field, raw, end, state, label, then)

    def _take(
        self, node: data.NodesRow, typed: re.Match[str], state: _State, label: _Label, then: _Then
    ) -> bool:
        number, row, at = node.at, data.numbers[node.at], state.at
        if node.op == _FRACTION:
            raw = _narrowed(float(typed[0]), row.width, row.exponent, row.exact)
            if node.arg and raw != data.tests[node.arg].bits:  # It takes just this float.
                return self._miss(at, label, "a number")
            if raw is None:
                return self._fail(at, 2, f"{self._found(at)} does not fit this float")
        elif typed[1] != str(int(typed[1])):
            return self._fail(at, 2, f"{self._found(at)} starts with 0, but is no octal number")
        elif (raw := raw_value(number, int(typed[0]))) is None:
            return self._expect(at, 2, range_of(number))
        return self._put(row.field, raw, typed.end(), state, label, then)

    def _put(
        self, field: int, raw: int, end: int, state: _State, label: _Label, then: _Then
    ) -> bool:
        """Set the field of a number that ends at `end`, and go on from there."""
        mask, bits = spread(field, -1, raw)
        if (state.word ^ bits) & mask & state.known:
            return self._clash(state.at, _Label(), 0)
        if then(_State(end, state.known | mask, state.word | bits, state.waiting)):
            return True
        return self._is_joined(end) and self._miss(state.at, label, "a number")

    def _clash(self, at: int, label: _Label, reach: int) -> bool:
        reason = f"{self._found(at)} does not go with the rest of the instruction"
        return self._fail(at, 3, f"expected {label.text}" if label.at == at else reason, reach)

    def _end(self, state: _State) -> bool:
        if state.at < len(self.text):
            return self._expect(state.at, 0, "the end of the line")
        if not self._settle(state, 0):
            return False
        if len(self._bytes) < self._min_size:
            reason = f"it has no encoding of {self._min_size} bytes or more"
            return self._fail(0, 0, reason, len(self.text) + 2 + data.CHOICES)
        return len(self._bytes) <= self._room and self._bytes != self._taken

    def _settle(self, state: _State, done: int) -> bool:
        """Give the bits that are still open values that pass the waiting tests."""
        if done == len(state.waiting):
            return self._verify(state)
        field, test, at, label = state.waiting[done]
        value, open_bits, tried = read_field(state.word, field), read_field(~state.known, field), 0
        while self._tries <= _MOST_TRIES:
            self._tries += 1
            if _in_spans(test, value | tried):
                mask, bits = spread(field, -1, value | tried)
                settled = state._replace(known=state.known | mask, word=state.word | bits)
                if self._settle(settled, done + 1):
                    return True
            if not (tried := tried - open_bits & open_bits):
                break
        return self._clash(at, label, len(self.text) + 1 + done)

    def _verify(self, state: _State) -> bool:
        """Decode the bytes again, so that they are never some other instruction."""
        unread = decoder.pattern_of(self._form)[2] if self._edited is None else self._edited
        word = state.word | unread & ~state.known
        real = data.forms[self._form].alias_of or self._form
        found = decoder.find_made(self._base, word, real)
        if found and found[0] == real:
            self._bytes = decoder.bytes_of(word, found[1])
            root = data.nodes[decoder.shape_of(real, self._base).node]
            if root.op == _OBEYS and (reason := broken(root.arg, real, self._base, word)):
                return self._fail(0, 1, reason, len(self.text) + 1 + data.CHOICES)
            return True
        other = text_at(data.forms[found[0]].text).strip() if found else ""
        reason = f"these operands would make it {other}" if found else "these operands are illegal"
        return self._fail(0, 0, reason, len(self.text) + 1 + data.CHOICES)
