"""The macros that a description declares, such as RISC-V's `li`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeAlias

from tablegen import limits
from tablegen.grouping import grouped
from tablegen.lines.expressions import LineError
from tablegen.model.instructions.programs import (
    ADDRESS,
    LIST,
    NUMBER,
    PLACEHOLDER,
    Macro,
    parameters_in,
    split_parameter,
)
from tablegen.tools.programs.sections import NotYetError
from tablegen.tools.programs.statements import STRING, Argument
from tablegen.tools.programs.values import Calculator

IsWord: TypeAlias = Callable[[str], bool] | None
_MOST_TRIED = 100_000
_NAME = re.compile(r"[\w.$]*")


@cache
def _pattern(syntax: str) -> re.Pattern[str]:
    """Return what matches the rest of a line, with a group for each parameter."""
    parts: list[str] = []
    for at, piece in enumerate(PLACEHOLDER.split(syntax)):
        if not at % 2:
            parts += map(re.escape, re.findall(r"\w+|\S", piece))
        elif split_parameter(piece)[1] == LIST:
            parts.append("(.*)")
        else:
            parts.append(rf'((?:{STRING}|[^\s,])(?:{STRING}|[^,"])*?)')
    return re.compile(r"\s*+".join(["", *parts, ""]), re.IGNORECASE)


class SetMacros:
    """Those that one machine has."""

    def __init__(self, macros: Iterable[Macro], calculator: Calculator, style: str) -> None:
        self._macros, self._calculator = grouped((m.name, m) for m in macros), calculator
        self._tried, self._style = 0, style
        self._is_word: IsWord = None

    def __contains__(self, name: str) -> bool:
        return name in self._macros

    def usages(self, name: str) -> list[str]:
        """Return how a macro is written, in the manner of `li RD, VALUE`."""
        shown = (
            PLACEHOLDER.sub(lambda found: split_parameter(found[1])[0].upper(), each.syntax)
            for each in self._macros[name]
        )
        return list(dict.fromkeys(f"{name} {each}".strip() for each in shown))

    def expand(self, text: str, is_word: IsWord) -> Sequence[str] | None:
        """Return the lines that a statement stands for, or None if it is no use of a macro.

        A text for which `is_word` holds is not taken for an address.
        """
        self._tried, self._is_word = 0, is_word
        return self._shortest(text, 0)

    def _shortest(self, text: str, depth: int) -> Sequence[str] | None:
        name = _NAME.findall(text)[0]
        every = (self._lines(m, text, len(name), depth) for m in self._macros.get(name.lower(), ()))
        return min((lines for lines in every if lines is not None), key=len, default=None)

    def _lines(self, macro: Macro, text: str, start: int, depth: int) -> list[str] | None:
        self._tried += 1
        if depth > limits.EXPANSIONS or self._tried > _MOST_TRIED:
            raise LineError(f"the description's macro '{macro.name}' never ends")
        if not (found := _pattern(macro.syntax).fullmatch(text, start)):
            return None
        texts, numbers, calculate = dict[str, str](), dict[str, int](), self._calculator.of_numbers
        for group, (name, takes) in enumerate(parameters_in(macro.syntax), 1):
            item = Argument(found[group], found.start(group))
            if takes == NUMBER and (number := self._number(item)) is not None:
                numbers[name] = number
            # In a macro's own lines, an address has already been dealt with.
            elif takes == NUMBER or (takes == ADDRESS and (depth or not self._is_address(item))):
                return None
            else:
                texts[name] = f"({item.text})" if takes == ADDRESS else item.text
        for name, value in macro.values:
            numbers[name] = calculate(value, numbers)
        if not all(calculate(each, numbers) for each in macro.require):
            return None

        def value_of(inner: re.Match[str]) -> str:
            if inner[1] in texts:
                return texts[inner[1]]
            is_in_a_name = inner.string[: inner.start()][-1:].isalnum()
            return format(calculate(inner[1], numbers), "d" if is_in_a_name else self._style)

        lines: list[str] = []
        for line in (PLACEHOLDER.sub(value_of, each) for each in macro.lines):
            inner = self._shortest(line, depth + 1)
            lines += [line] if inner is None else inner
        return lines

    def _number(self, item: Argument) -> int | None:
        try:
            return self._calculator.number(self._calculator.bind(item))
        except LineError:
            return None

    def _is_address(self, item: Argument) -> bool:
        """Say whether a text is an expression that is no number yet."""
        if self._is_word and self._is_word(item.text):
            return False
        try:
            return not isinstance(self._calculator.value(self._calculator.bind(item)), int)
        except LineError as mistake:
            return isinstance(mistake, NotYetError)
