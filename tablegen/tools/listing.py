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
from tablegen.tools.walker import Walked, Walker

_TEXT_WIDTH = 59
_BOLD, _DIM, _RED, _GREEN, _YELLOW, _MAGENTA, _CYAN = "1", "2", "31", "32", "33", "35", "36"
_WORD = re.compile(r"/\*.*?\*/|[\w.]+(?:\[\d+:\d+\])?")
_ACCESS = {1: "r", 2: "w", 3: "rw"}
_RELOCATION = ("address", "type", "symbol", "addend")


def _painted(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m"


def _coloured(instruction: Any, text: str, kind: str = "instruction") -> str:
    """Return the text of a line with a colour each for the mnemonic, registers and numbers."""
    if not instruction:
        return _painted(text, _DIM if kind in ("data", "padding") else _RED)
    files = instruction.reads + instruction.writes
    registers, (mnemonic, space, rest) = {each.name for each in files}, text.partition(" ")

    def paint(word: re.Match[str]) -> str:
        # A register in another bank has its name in a comment.
        if word[0].strip("/*") in registers:
            return _painted(word[0], _CYAN)
        return _painted(word[0], _MAGENTA) if word[0][0].isdigit() else word[0]

    return _painted(mnemonic, _GREEN) + space + _WORD.sub(paint, rest)


def _parcels(data: bytes, size: int, is_big_endian: bool) -> str:
    """Return each parcel as a number. The last may be cut short."""
    if is_big_endian:
        return data.hex(" ", -size).upper()
    backwards = data[::-1].hex(" ", size).upper()
    return backwards if len(data) <= size else " ".join(backwards.split()[::-1])


class TextListing:
    """A listing for people. The parts that it is given must come from its `walker`."""

    def __init__(self, loaded: Runnable, aliases: bool, colour: bool) -> None:
        self._aliases, self._colour = aliases, colour
        self._parcel, self._is_big_endian = loaded.parcel, loaded.big_endian
        self._comment = loaded.comment.replace("%", "%%")
        self.walker = Walker(self._of_instruction)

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
            for each in lines:
                if isinstance(each, Walked):
                    yield self._rows(each, section.names)
                else:
                    yield self._row(each, section.names)

    def _rows(self, walked: Walked, names: AddressNames) -> str:
        rows = [
            row % address + self._places(target_at(address), names) if target_at else row % address
            for address, (_, target_at, row) in zip(walked.addresses, walked.kept, strict=True)
        ]
        return "\n".join(rows) + "\n"

    def _row(self, line: Line, names: AddressNames) -> str:
        if line.kind == "padding":
            return "\t\t...\n"
        row = self._pattern(line.instruction, line.data, line.text(self._aliases), line.kind)
        relocations = "".join([f" {each.type} {each}" for each in line.relocations])
        return f"{row % line.address}{self._places(line.target, names, relocations)}\n"

    def _of_instruction(self, found: Any, _: Any) -> str:
        return self._pattern(found, found.data, found.text(self._aliases), "instruction")

    def _pattern(self, found: Any, data: bytes, text: str, kind: str) -> str:
        """Return a row up to the end of its bytes, which takes its address with `%`."""
        parcels = _parcels(data, self._parcel, self._is_big_endian)
        if not self._colour:
            return f"\t{text.ljust(_TEXT_WIDTH).replace('%', '%%')}{self._comment} %012X: {parcels}"
        gap, remark = " " * (_TEXT_WIDTH - len(text)), f"{self._comment} %012X: {parcels}"
        return f"\t{_coloured(found, text, kind).replace('%', '%%')}{gap}{_painted(remark, _DIM)}"

    def _places(self, target: int | None, names: AddressNames, relocations: str = "") -> str:
        places = relocations if target is None else f" <{names.describe(target)}>{relocations}"
        return _painted(places, _YELLOW) if places and self._colour else places

    def of_hex(self, line: Line | None, revision: str) -> str:
        """Return the text alone. None is a line of input that has no bytes."""
        text = line.text(self._aliases) if line else ""
        if line and self._colour:
            text = _coloured(line.instruction, text, line.kind)
        return f"{text}\n"


class JsonListing:
    """A listing for programs: one object for each line. Its parts too come from its `walker`."""

    def __init__(self, aliases: bool) -> None:
        self._aliases = aliases
        self.walker = Walker(self._of_instruction)

    def of_code(self, code: Code, parts: Iterable[ListedStretch]) -> Iterator[str]:
        """Yield the objects of some parts of a code object."""
        for section, stretch, lines, _ in parts:
            where = {
                "object": code.name,
                "section": section.name or None,
                "symbol": stretch.symbol or None,
            }
            end = as_json(where | {"relocations": []})[1:]
            for each in lines:
                if isinstance(each, Walked):
                    yield self._rows(each, end)
                else:
                    listed = [{k: getattr(r, k) for k in _RELOCATION} for r in each.relocations]
                    about = self._object(each, code.revision) | where
                    yield as_json(about | {"relocations": listed})

    def _rows(self, walked: Walked, end: str) -> str:
        rows = []
        for address, (_, target_at, kept) in zip(walked.addresses, walked.kept, strict=True):
            (head, tail), target = kept, target_at(address) if target_at else "null"
            rows.append(f'{{"address":{address},{head},"target":{target},{tail},{end}')
        return "".join(rows)

    def _of_instruction(self, found: Any, machine: Any) -> tuple[str, str]:
        """Return the keys and values between the address and the target, and those after that."""
        line = Line("instruction", 0, found.data, found)
        text = as_json(self._object(line, machine.revision.name))
        # In a string these quotes would have backslashes, and attributes come after the target.
        head, _, tail = text.removeprefix('{"address":0,').partition(',"target":null,')
        return head, tail.removesuffix("}\n")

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
