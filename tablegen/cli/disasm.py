"""`tablegen disasm`: machine code to text."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from tablegen.cli import machine
from tablegen.cli.code_files import Section, Symbols, read_code
from tablegen.output.runnable import Runnable

_EXAMPLES = """\
The exit status is 1 if some bytes are no instruction.

examples:
  tablegen disasm amdgpu kernel.hsaco --on gfx942
  echo 0505 | tablegen disasm riscv --on rv64gc --hex --no-aliases
  tablegen disasm riscv libc.so.6 --on rv64gc --features +zba,+zbb --format jsonl
"""
_UNKNOWN = "<unknown>"
_TEXT_WIDTH = 59
# A run of this many zero bytes is padding, and a listing shows it as one line.
_PADDING = re.compile(rb"(?:\0\0\0\0){2,}")
_HEX_BYTES = re.compile(r"(?:[\s,\[\]]|(?:0[xX])?[0-9a-fA-F]{2}|0[xX][0-9a-fA-F]\b)*")
# Read as bytes, `0x8082` would be some other instruction than the one that a manual means by it.
_HEX_WORD = re.compile(r"0[xX][0-9a-fA-F]{3}")
_HEX_TEXT = re.compile(rb"[0-9a-fA-FxX\s,\[\]]{4,}\n")
_HEX_BYTE = re.compile(r"(?:0[xX])?([0-9a-fA-F]{1,2})")


def configure(parser: argparse.ArgumentParser) -> None:
    """Describe the command and its flags."""
    parser.description = "Disassemble an ELF file's code, raw bytes, or lines of hex."
    parser.epilog = _EXAMPLES
    machine.add_arguments(parser, "an ELF file, or raw bytes")
    add = parser.add_argument
    add("--hex", action="store_true", help="read a line of hex for each instruction")
    add("--no-aliases", action="store_true", help="print instructions under their own names")
    add("--format", choices=("text", "jsonl"), default="text")


def run(args: argparse.Namespace) -> int:
    """Print every instruction."""
    loaded, target = machine.open_machine(args)
    printer = _Printer(loaded, target, not args.no_aliases, args.format == "jsonl")
    sys.stdout.writelines(printer.lines(args.file) if args.hex else printer.listing(args.file))
    return int(printer.failed > 0)


class _Printer:
    def __init__(self, loaded: Runnable, target: Any, aliases: bool, as_json: bool) -> None:
        self._loaded, self._machine, self._aliases, self._as_json = loaded, target, aliases, as_json
        self.failed = 0

    def _why_unknown(self) -> str:
        revision, only = self._machine.revision, self._machine.only
        return f"of {revision}" + (f" that is modelled: only {only} are" if only else "")

    def lines(self, path: str) -> Iterator[str]:
        """Yield a line for each line of hex."""
        lines = machine.Lines(path)
        for typed in lines:
            line = (typed or "").partition("#")[0]
            valid = _HEX_BYTES.match(line)
            assert valid
            data = bytes(int(byte, 16) for byte in _HEX_BYTE.findall(valid[0]))
            found = self._machine.disassemble(data, 0, self._aliases)
            if typed is None:
                text = "<error>"
            elif word := _HEX_WORD.search(line):
                text = "<error>"
                lines.report(word.start() + 1, "expected bytes in the order of memory, not a word")
            elif valid.end() < len(line):
                text = "<error>"
                lines.report(valid.end() + 1, "expected two hexadecimal digits for each byte")
            elif found and found[1] < len(data):
                text = "<error>"
                extra = list(_HEX_BYTE.finditer(line))[found[1]]
                lines.report(
                    extra.start() + 1, f"more bytes follow '{found[0]}'", *self._swap(data)
                )
            elif found or not data:
                text = found[0] if found else ""
            else:
                text = _UNKNOWN
                lines.report(1, self._why_not(data))
            if self._as_json:
                is_known = bool(found) and text == found[0]
                text = self._object(self._machine.decode(data) if is_known else None, 0, data, text)
            yield f"{text}\n"
        self.failed = lines.failed

    def _swap(self, data: bytes) -> list[str]:
        """Return a note if the bytes look like a word that was copied from a listing."""
        found = self._machine.disassemble(data[::-1], 0, self._aliases)
        if not found or found[1] < len(data):
            return []
        return [f"bytes go in the order of memory; {data[::-1].hex()} is '{found[0]}'"]

    def _why_not(self, data: bytes) -> str:
        if longer := self._machine.disassemble(data + bytes(self._loaded.isa.MAX_BYTES)):
            return f"these bytes end too soon: the instruction has {longer[1]}"
        return f"these bytes are no instruction {self._why_unknown()}"

    def _object(self, found: Any, address: int, data: bytes, text: str, **more: object) -> str:
        about = {
            "address": address,
            "size": len(data),
            "bytes": data.hex(),
            "mnemonic": text.partition(" ")[0] if found else None,
            "text": text,
            "instruction": found and found.mnemonic.name,
            "reads": [register.name for register in found.reads] if found else [],
            "writes": [register.name for register in found.writes] if found else [],
            "effects": [effect.name.lower() for effect in found.effects] if found else [],
            "target": found and found.target,
        }
        return json.dumps(about | more, separators=(",", ":"))

    def listing(self, path: str) -> Iterator[str]:
        """Yield the lines for a file of code."""
        data = machine.read_input(path)
        title, sections = read_code(path, data, self._loaded.elf_machine)
        if title and not self._as_json:
            yield f"\n{title}\n"
        for section in sections:
            if section.name and not self._as_json:
                yield f"\nDisassembly of section {section.name}:\n"
            for name, start, end in section.runs():
                if name and not self._as_json:
                    yield f"\n{section.address + start:016x} <{name}>:\n"
                yield from self._run(section, name, start, end)
        if _HEX_TEXT.fullmatch(data):
            sys.stdout.flush()
            print("tablegen: warning: this looks like text, which needs --hex", file=sys.stderr)
        if self.failed:
            places = "1 place holds" if self.failed == 1 else f"{self.failed:,} places hold"
            sys.stdout.flush()
            print(f"tablegen: {places} no instruction {self._why_unknown()}", file=sys.stderr)

    def _run(self, section: Section, name: str, at: int, end: int) -> Iterator[str]:
        """Yield the lines from one symbol up to the next."""
        code = memoryview(section.data)[:end]
        while at < end:
            if section.name and (padding := _PADDING.match(section.data, at, end)):
                at = padding.end()
                yield from ["\t\t...\n"] * (not self._as_json)
                continue
            address = section.address + at
            found = self._machine.decode(code, at, address)
            data = found.data if found else bytes(code[at : at + self._loaded.parcel])
            text = found.text(self._aliases) if found else _UNKNOWN
            self.failed += not found
            if self._as_json:
                where = {"section": section.name or None, "symbol": name or None}
                yield f"{self._object(found, address, data, text, **where)}\n"
            else:
                yield self._line(found, address, data, text, section.symbols)
            at += len(data)

    def _line(self, found: Any, address: int, data: bytes, text: str, symbols: Symbols) -> str:
        size, step = self._loaded.parcel, 1 if self._loaded.big_endian else -1
        parcels = (data[at : at + size][::step].hex().upper() for at in range(0, len(data), size))
        target = "" if not found or found.target is None else f" <{symbols.describe(found.target)}>"
        remark = f"{self._loaded.comment} {address:012X}: {' '.join(parcels)}{target}"
        return f"\t{text:{_TEXT_WIDTH}}{remark}\n"
