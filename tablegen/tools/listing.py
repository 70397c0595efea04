"""Lays out lines of code: as text in the manner of `llvm-objdump -d`, and as JSON."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tablegen.binary.objects import AddressNames
from tablegen.tools.code import Code, ListedStretch
from tablegen.tools.lines import Line
from tablegen.tools.runnable import Runnable

_TEXT_WIDTH = 59
_BOLD, _DIM, _RED, _GREEN, _YELLOW, _MAGENTA, _CYAN = "1", "2", "31", "32", "33", "35", "36"
_WORD = re.compile(r"/\*.*?\*/|[\w.]+(?:\[\d+:\d+\])?")
_ACCESS = {1: "r", 2: "w", 3: "rw"}
_RELOCATION = ("address", "type", "symbol", "addend")


def _painted(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m"


def _coloured(line: Line, text: str) -> str:
    """Return the text of a line with a colour each for the mnemonic, registers and numbers."""
    if not line.instruction:
        return _painted(text, _DIM if line.kind in ("data", "padding") else _RED)
    files = line.instruction.reads + line.instruction.writes
    registers, (mnemonic, space, rest) = {each.name for each in files}, text.partition(" ")

    def paint(word: re.Match[str]) -> str:
        # A register in another bank has its name in a comment.
        if word[0].strip("/*") in registers:
            return _painted(word[0], _CYAN)
        return _painted(word[0], _MAGENTA) if word[0][0].isdigit() else word[0]

    return _painted(mnemonic, _GREEN) + space + _WORD.sub(paint, rest)


class TextListing:
    """A listing for people."""

    def __init__(self, loaded: Runnable, aliases: bool, colour: bool) -> None:
        self._loaded, self._aliases, self._colour = loaded, aliases, colour

    def _bold(self, text: str) -> str:
        return _painted(text, _BOLD) if self._colour else text

    def of_code(self, code: Code, parts: Iterable[ListedStretch]) -> Iterator[str]:
        """Yield the listing of some parts of a code object."""
        if code.format:
            yield f"\n{self._bold(code.name)}:\tfile format {code.format}\n"
        last = None
        for section, stretch, lines, _ in parts:
            if section.name and section is not last:
                yield f"\nDisassembly of section {section.name}:\n"
            last = section
            if stretch.label:
                yield f"\n{stretch.start:016x} {self._bold(f'<{stretch.label}>')}:\n"
            for line in lines:
                yield "\t\t...\n" if line.kind == "padding" else self._row(line, section.names)

    def _row(self, line: Line, names: AddressNames) -> str:
        loaded, data, text = self._loaded, line.data, line.text(self._aliases)
        size, step = loaded.parcel, 1 if loaded.big_endian else -1
        parcels = (data[at : at + size][::step].hex().upper() for at in range(0, len(data), size))
        remark = f"{loaded.comment} {line.address:012X}: {' '.join(parcels)}"
        places = "" if line.target is None else f" <{names.describe(line.target)}>"
        for relocation in line.relocations:
            places += f" {relocation.type} {relocation}"
        if not self._colour:
            return f"\t{text:{_TEXT_WIDTH}}{remark}{places}\n"
        gap, places = " " * (_TEXT_WIDTH - len(text)), places and _painted(places, _YELLOW)
        return f"\t{_coloured(line, text)}{gap}{_painted(remark, _DIM)}{places}\n"

    def of_hex(self, line: Line | None, revision: str) -> str:
        """Return the text alone. None is a line of input that has no bytes."""
        text = line.text(self._aliases) if line else ""
        return f"{_coloured(line, text) if line and self._colour else text}\n"


class JsonListing:
    """A listing for programs: one object for each line."""

    def __init__(self, aliases: bool) -> None:
        self._aliases = aliases

    def of_code(self, code: Code, parts: Iterable[ListedStretch]) -> Iterator[str]:
        """Yield the objects of some parts of a code object."""
        for line in (line for part in parts for line in part.lines):
            where = {
                "object": code.name,
                "section": line.section or None,
                "symbol": line.symbol or None,
                "relocations": [{k: getattr(r, k) for k in _RELOCATION} for r in line.relocations],
            }
            yield as_json(self._object(line, code.revision) | where)

    def of_hex(self, line: Line | None, revision: str) -> str:
        """Return the object for a line of hex. None is one that has no bytes."""
        if line is None:
            return as_json(self._object(Line("padding", 0, b""), revision) | {"text": ""})
        return as_json(self._object(line, revision))

    def _object(self, line: Line, revision: str) -> dict[str, object]:
        found, text = line.instruction, line.text(self._aliases)
        operations = found.operations if found else ()
        return {
            "address": line.address,
            "size": len(line.data),
            "bytes": line.data.hex(),
            "mnemonic": text.partition(" ")[0] if found else None,
            "text": text,
            "instruction": found and found.mnemonic.name,
            "operands": [
                _operand(o, at) for at, each in enumerate(operations) for o in each.operands
            ],
            "modifiers": [_modifier(each) for each in found.modifiers] if found else [],
            "operations": [each.mnemonic.name for each in operations],
            "reads": [register.name for register in found.reads] if found else [],
            "writes": [register.name for register in found.writes] if found else [],
            "effects": [effect.name.lower() for effect in found.effects] if found else [],
            "falls_through": found and found.falls_through,
            "target": line.target,
            "kind": line.kind,
            "revision": revision,
            "attributes": _as_data(found.attributes._asdict()) if found else {},
        }


def _operand(operand: Any, operation: int) -> dict[str, object]:
    about = {
        "name": operand.role,
        "text": operand.text,
        "access": _ACCESS[operand.access.value],
        "kind": (kind := type(operand).__name__.lower()),
        "type": operand.type,
        "modifiers": operand.modifiers,
        "operation": operation,
    }
    if kind == "register":
        whole, bits = operand.whole, operand.bits
        where = {"file": whole.file.name, "first": whole.first, "size": whole.size}
        return about | {"register": operand.name, **where, "bits": bits and [bits[-1], bits[0]]}
    number = operand.as_float if kind == "constant" else None
    # JSON has no infinity and no NaN.
    is_spelled = number is not None and not math.isfinite(number)
    return about | {"value": operand.value, "float": str(number) if is_spelled else number}


def _modifier(modifier: Any) -> dict[str, object]:
    return {"name": modifier.role, "text": modifier.text, "value": modifier.value}


def _as_data(value: Any) -> object:
    """Return a value of the generated module as `query` prints it, with a member as its name."""
    if isinstance(value, Mapping):
        return {_as_data(key): _as_data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_as_data, value))
    if hasattr(type(value), "from_names"):
        return value.names
    return value.name if hasattr(type(value), "from_name") else value


def as_json(about: object) -> str:
    """Return one line of JSON."""
    return json.dumps(about, separators=(",", ":")) + "\n"
