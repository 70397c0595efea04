"""Reads the values of records that are dags or lists, such as `(ins GPR:$rs, imm:$offset)`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tablegen.importer.records import LlvmRecord

_PIECE = re.compile(r'"[^"]*"|\{[^{}]*\}|:?\$\w+|[()\[\]]|[^\s,:()\[\]]+')


class Dag(NamedTuple):
    """An operator with its arguments, or a leaf. `name` is what follows the `:$`."""

    head: str
    args: tuple["Dag", ...] = ()
    name: str = ""

    def walk(self) -> Iterator["Dag"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


def dag(record: LlvmRecord | None, field: str) -> Dag:
    """Return a dag, or a list as a dag without a head. What is absent or unset is empty."""
    found = record.find(field) if record else None
    return _parsed(found.value) if found else Dag("")


def listed(record: LlvmRecord | None, field: str) -> list[str]:
    """Return the names or texts in a list."""
    return [item.head.strip('"') for item in dag(record, field).args]


@cache
def _parsed(text: str) -> Dag:
    stack: list[list[Dag]] = [[]]
    for piece in _PIECE.findall(text):
        if piece in "([":
            stack.append([Dag("")] if piece == "[" else [])
        elif piece in ")]" and len(stack) > 1:
            head, *args = stack.pop() or [Dag("")]
            stack[-1].append(Dag(head.head, tuple(args)))
        elif piece.startswith(":$") and stack[-1]:
            stack[-1][-1] = stack[-1][-1]._replace(name=piece[2:])
        else:
            stack[-1].append(Dag("?", name=piece[1:]) if piece[0] == "$" else Dag(piece))
    return stack[0][0] if stack[0] else Dag("")
