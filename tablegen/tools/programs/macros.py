"""A program's own macros: their parameters, their arguments, and the lines that a use gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tablegen import limits
from tablegen.diagnostics import suggest
from tablegen.lines.expressions import CHARACTER, NAME, LineError
from tablegen.text import count
from tablegen.tools.lines import TOO_LONG
from tablegen.tools.programs.statements import (
    CLOSED_STRING,
    STRING,
    Argument,
    LimitError,
    Statement,
    Use,
)

_PARTS = re.compile(rf"{STRING}|{CHARACTER}|\s+|[\w.$]+|.")
_OPERATORS = frozenset("+-*/%<>|&^=!~:")
_PARAMETER = re.compile(rf"({NAME})\s*(?::\s*(\w+))?\s*(?:=\s*(.*))?")
_KEYWORD = re.compile(rf"({NAME})\s*=(?!=)\s*(.*)")
# After `.altmacro`, a parameter needs no backslash, and `&` ends its name.
_BARE_REFERENCE = re.compile(r"\\?(\(\)|(?<=\\)[@+]|[\w$.]+)&?")
_REFERENCE = re.compile(r"\\(\(\)|[@+\\]|[\w$.]+)")


class MacroParameter(NamedTuple):
    """`qualifier` is `req`, `vararg` or empty."""

    name: str
    qualifier: str
    default: str


class UserMacro:
    """What `.macro` defines."""

    def __init__(self, name: str, heading: Sequence[Argument], statement: Statement) -> None:
        self.name, self.statement, self.uses = name, statement, 0
        self.body: Sequence[Statement] = ()
        self._parameters: dict[str, MacroParameter] = {}
        for item in heading:
            found = _PARAMETER.fullmatch(item.text)
            if not found or found[1] in self._parameters:
                raise LineError("expected the name of another parameter", item.at)
            if found[2] not in (None, "req") and (found[2] != "vararg" or item != heading[-1]):
                raise LineError("expected ':req', or ':vararg' on the last parameter", item.at)
            default = unquoted(found[3] or "")
            self._parameters[found[1]] = MacroParameter(found[1], found[2] or "", default)

    def values(self, text: str, start: int) -> dict[str, str]:
        """Return the text of each parameter, for the arguments from `start` on."""
        given, left = dict[str, str](), iter(self._parameters.values())
        defined = f"it is defined at {self.statement.where}"
        for item in arguments_of(text, start):
            if keyword := _KEYWORD.fullmatch(item.text):
                if not (parameter := self._parameters.get(keyword[1])):
                    hint = suggest(keyword[1], self._parameters)
                    raise LineError(f"'{self.name}' has no parameter '{keyword[1]}'{hint}", item.at)
                item = Argument(keyword[2], item.at + keyword.start(2))
            elif not (parameter := next(left, None)):
                if item.text:
                    most = count(len(self._parameters), "argument")
                    raise LineError(f"'{self.name}' takes {most}", item.at, defined)
                continue
            if given.get(parameter.name):
                raise LineError(f"'{parameter.name}' is given twice", item.at)
            if parameter.qualifier == "vararg":
                given[parameter.name] = text[item.at :]
                break
            given[parameter.name] = unquoted(item.text)
        for name, qualifier, _ in self._parameters.values():
            if qualifier == "req" and not given.get(name):
                raise LineError(f"'{self.name}' needs its argument '{name}'", 0, defined)
        return {name: given.get(name) or default for name, _, default in self._parameters.values()}


def unquoted(text: str) -> str:
    """Return `text` without the double quotes around it, if it has them."""
    return text[1:-1] if re.fullmatch(CLOSED_STRING, text) else text


def arguments_of(text: str, start: int) -> list[Argument]:
    """Split at commas, and at spaces that have no operator beside them, as `llvm-mc` does."""
    items, begin, end, depth = list[Argument](), -1, start, 0
    last = ","
    for found in _PARTS.finditer(text, start):
        part, at = found[0], found.start()
        if part.isspace():
            continue
        is_apart = at > end and _OPERATORS.isdisjoint([last, part]) and begin >= 0
        if not depth and (part == "," or is_apart):
            items.append(Argument(text[begin:end], begin) if begin >= 0 else Argument("", at))
            begin = -1
        if depth or part != ",":
            begin = at if begin < 0 else begin
            depth = max(0, depth + (part in ("(", "[")) - (part in (")", "]")))
        end, last = found.end(), part
    return [*items, Argument(text[begin:end], begin)] if begin >= 0 else items


def expanded(
    body: Sequence[Statement], values: Mapping[str, str], use: Use, is_alternate: bool = False
) -> Iterator[Statement]:
    r"""Yield the statements of a body, with the value of each `\name` in its place."""
    size, pattern = 0, _BARE_REFERENCE if is_alternate else _REFERENCE

    def value_of(found: re.Match[str]) -> str:
        nonlocal size
        # `\reg.h` is a parameter and a suffix, unless there is a parameter of that whole name.
        name, point, rest = (found[1], "", "") if found[1] in values else found[1].partition(".")
        is_given = name in values and (name != "()" or found[0][0] == "\\")
        value = values[name] + point + rest if is_given else found[0]
        size += len(value)
        if size > limits.LINE:
            raise LimitError(TOO_LONG)
        return value

    for text, file, line, column, _, is_rewritten in body:
        size = 0
        new = pattern.sub(value_of, text).strip() if is_alternate or "\\" in text else text
        if new:
            yield Statement(new, file, line, column, use, is_rewritten or new != text)
