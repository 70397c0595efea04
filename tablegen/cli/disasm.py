"""`tablegen disasm`: machine code to text."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from tablegen.cli import machine
from tablegen.diagnostics import error, suggest
from tablegen.output.console import has_colour
from tablegen.tools.code import Code, Function, ListedStretch, parts_of
from tablegen.tools.code_file import CodeFile
from tablegen.tools.contents import contents_as_json, contents_as_text
from tablegen.tools.hex_listing import HexListing, why_unknown
from tablegen.tools.lines import Line
from tablegen.tools.listing import JsonListing, TextListing
from tablegen.tools.machines import Machines

_MOST_SUGGESTED = 5
_Printer = TextListing | JsonListing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Disassemble ELF files, archives, offload bundles, raw bytes or hex."
    parser.epilog = """\
A file says what it is for, so --on is only for raw bytes and hex, and for choosing among a bundle's
targets. The exit status is 1 if some bytes are no instruction.

examples:
  tablegen disasm amdgpu kernel.hsaco
  tablegen disasm amdgpu librocrand.so --on gfx90a:xnack- --list
  tablegen disasm riscv libc.so.6 --symbol memcpy --format jsonl
  echo 0505 | tablegen disasm riscv --on rv64gc --hex --no-aliases"""
    machine.add_arguments(parser, "the code")
    add = parser.add_argument
    add("--list", action="store_true", help="show only the targets and the functions")
    add("--symbol", metavar="NAME", help="only this function")
    add("--address", metavar="N", type=_address, help="where raw bytes or bare hex start")
    add("--raw", action="store_true", help="read all bytes as code, whatever they look like")
    add("--hex", action="store_true", help="read lines of hex, or of a listing or a dump")
    order = parser.add_mutually_exclusive_group().add_argument
    for name, what in (("bytes", "in the order of memory"), ("words", "numbers, as listings show")):
        order(f"--{name}", dest="order", action="store_const", const=name, help=f"hex is {what}")
    add("--no-aliases", action="store_true", help="print instructions under their own names")
    add("--format", choices=("text", "jsonl"), default="text")


def _address(typed: str) -> int:
    with suppress(ValueError):
        if 0 <= (address := int(typed, 0)) < 1 << 64:
            return address
    raise argparse.ArgumentTypeError(f"expected an address such as 4096 or 0x1000, not '{typed}'")


def run(args: argparse.Namespace) -> int:
    """Print every instruction."""
    is_hex = args.hex or args.order
    if is_hex and (args.list or args.symbol is not None or args.raw):
        raise error("--list, --symbol and --raw are for files of code, and not for --hex")
    machines, aliases = machine.open_machines(args), not args.no_aliases
    print_all = _print_hex if is_hex else _print_file
    if args.format == "jsonl":
        return print_all(args, machines, JsonListing(aliases))
    return print_all(args, machines, TextListing(machines.loaded, aliases, has_colour()))


def _print_hex(args: argparse.Namespace, machines: Machines, printer: _Printer) -> int:
    target, lines = machines.asked_for(), machine.Lines(args.file)
    listing = HexListing(machines.loaded, target, args.order, args.address)
    for line, mistake in listing.results(lines.lines):
        if mistake:
            lines.report(mistake.number, mistake.column, mistake.reason, *mistake.notes)
        sys.stdout.write(printer.of_hex(line, target.revision.name))
    return int(lines.failed)


def _print_file(args: argparse.Namespace, machines: Machines, printer: _Printer) -> int:
    name = machine.shown(args.file)
    file = CodeFile(machines, name, machine.read_input(args.file), args.address, args.raw)
    if file.is_raw and (args.list or args.symbol is not None):
        raise error(f"'{name}' is raw bytes, which have no functions")
    unknown: Counter[str] = Counter()

    def counted(code: Code, lines: Iterable[Line]) -> Iterator[Line]:
        for line in lines:
            if line.kind == "unknown":
                unknown[code.revision] += 1
            yield line

    try:
        for code, functions in _selected(file, name, args.symbol):
            _print_warnings(file)
            if args.list:
                contents = contents_as_json if args.format == "jsonl" else contents_as_text
                sys.stdout.writelines(contents(code, functions or code.functions))
            else:
                parts = parts_of(code, functions)
                counting = (ListedStretch(*part[:2], counted(code, part.lines)) for part in parts)
                sys.stdout.writelines(printer.of_code(code, counting))
            del code, functions  # They hold on to their bundle, which may be large.
    finally:
        _print_warnings(file)
    sys.stdout.flush()
    for revision, count in unknown.items():
        places = "1 place holds" if count == 1 else f"{count:,} places hold"
        why = why_unknown(machines.plain(revision))
        print(f"tablegen: {places} no instruction {why}", file=sys.stderr)
    return int(bool(unknown))


def _selected(
    file: CodeFile, name: str, symbol: str | None
) -> Iterator[tuple[Code, list[Function]]]:
    """Yield each code object or, with a `symbol`, those that have it, with those functions."""
    others, is_found = dict[str, None](), False
    for code in file:
        functions = [] if symbol is None else [f for f in code.functions if f.name == symbol]
        if symbol is None or functions:
            is_found = True
            yield code, functions
        else:
            others |= dict.fromkeys(each.name for each in code.functions)
        del code, functions
    if symbol is not None and not is_found:
        # People know a C++ function by a part of its mangled name.
        notes = [f"it has '{other}'" for other in others if symbol in other][:_MOST_SUGGESTED]
        hint = "" if notes else suggest(symbol, others, listing=0)
        message = f"'{name}' has no function '{symbol}'{hint}"
        raise error(message, None, *notes, "--list shows them all")


def _print_warnings(file: CodeFile) -> None:
    while file.warnings:
        print(file.warnings.pop(0), file=sys.stderr)
