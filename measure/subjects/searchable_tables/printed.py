"""Reads what llvm-tblgen prints, with none of the importer's code."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from measure.compare import Row
from measure.llvm import find

_SECTION = re.compile(r"^#ifdef (\w+)\n(.*?)^#endif", re.DOTALL | re.MULTILINE)


class Record(NamedTuple):
    """A class or a def. `fields` maps each name to its type and its value, as printed."""

    kind: str
    name: str
    ancestors: list[str]
    fields: dict[str, tuple[str, str]]
    text: str


def records(lines: Iterable[str]) -> Iterator[Record]:
    """Yield each record in the output of `--print-records`."""
    block: list[str] = []
    for line in lines:
        if block or line.startswith(("class ", "def ")):
            block.append(line)
        if line == "}\n":
            head, text, block = block[0], "".join(block), []
            kind, name = re.split("[ <]", head)[:2]
            found = re.findall(r"^  (?:field )?(\S+) (\w+) = (.*?);$", text, re.MULTILINE)
            fields = {field: (type_, value) for type_, field, value in found}
            yield Record(kind, name, head.partition("\t// ")[2].split(), fields, text)


def _cells(row: str) -> Iterator[str]:
    """Split a row at the commas that are outside brackets and strings."""
    depth, cell = 0, ""
    for token in re.findall(r'"[^"]*"|, |.', row):
        depth += (token in ("{", "(")) - (token in ("}", ")"))
        if token == ", " and depth == 0:
            yield cell
            cell = ""
        else:
            cell += token
    yield cell


def _value(cell: str) -> Any:
    if re.fullmatch("0x[0-9A-F]+", cell):
        return int(cell, 16)
    if cell.startswith('"'):
        return cell[1:-1]
    return {"true": True, "false": False}.get(cell, cell.removeprefix("Intrinsic::"))


def searchable_tables(text: str) -> Row:
    """Return the enums and the tables in the output of `--gen-searchable-tables`."""
    enums, tables, previous = {}, {}, ("", "")
    for guard, body in _SECTION.findall(text):
        if enum := re.match(r"enum (\w+)", body):
            members = re.findall(r"^  (\S+) = (-?\d+),", body, re.MULTILINE)
            enums[enum[1]] = {"guard": guard, "members": [[n, int(v)] for n, v in members]}
        elif table := re.match(r"constexpr (\S+) (\w+)\[\] = \{\n(.*?)^ };", body, re.S | re.M):
            lines = table[3].splitlines()
            rows = [find(r"^  \{ (.*) \}, // \d+$", line, "the cells of a row") for line in lines]
            declared = re.findall(r"(\w+)\((.*)\);", previous[1])
            tables[table[2]] = {
                "cpp_type": table[1],
                "guards": [previous[0], guard],
                "functions": {f: [p.split()[-1] for p in key.split(", ")] for f, key in declared},
                "rows": [list(map(_value, _cells(row))) for row in rows],
                "row_lines": lines,
            }
        previous = guard, body
    return {"enums": enums, "tables": tables}
