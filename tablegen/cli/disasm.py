"""`tablegen disasm`: machine code to text."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from tablegen import progress
from tablegen.binary.objects import Stretch
from tablegen.cli import machine
from tablegen.diagnostics import Diagnostic, Span, TablegenError, error, suggest
from tablegen.output.console import has_colour
from tablegen.tools.code import Code, Function, ListedStretch, parts_of, size_of
from tablegen.tools.code_file import CodeFile
from tablegen.tools.contents import contents_as_json, contents_as_text
from tablegen.tools.hex_listing import HexListing, why_unknown
from tablegen.tools.lines import Line, Lines
from tablegen.tools.listing import JsonListing, TextListing
from tablegen.tools.machines import Machines
from tablegen.tools.walker import Walker

_MOST_SUGGESTED = 5


class _Printer(Protocol):
    walker: Walker

    def of_code(self, code: Code, parts: Iterable[ListedStretch]) -> Iterator[str]: ...


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Disassemble ELF files, archives, offload bundles, raw bytes or hex."
    parser.epilog = """\
A file says what it is for, so --on is only for raw bytes and hex, and for choosing among a bundle's
targets. The exit status is 1 if some bytes are no instruction.

examples:
  tablegen disasm amdgpu kernel.hsaco
  tablegen disasm amdgpu librocrand.so --on gfx90a:xnack- --list
  tablegen disasm riscv libc.so.6 --symbol memcpy --format jsonl
  tablegen disasm amdgpu kernel.hsaco --format asm > kernel.s
  echo 0505 | tablegen disasm riscv --on rv64gc --hex --no-aliases"""
    machine.add_arguments(parser, "the code")
    add = parser.add_argument
    add("--list", action="store_true", help="show only the targets and the functions")
    add("--symbol", metavar="NAME", help="only this function")
    add("--address", metavar="N", type=machine.address, help="where raw bytes or bare hex start")
    add("--raw", action="store_true", help="read all bytes as code, whatever they look like")
    add("--hex", action="store_true", help="read lines of hex, or of a listing or a dump")
    order = parser.add_mutually_exclusive_group().add_argument
    for name, what in (("bytes", "in the order of memory"), ("words", "numbers, as listings show")):
        order(f"--{name}", dest="order", action="store_const", const=name, help=f"hex is {what}")
    add("--no-aliases", action="store_true", help="print instructions under their own names")
    add("--format", choices=("text", "jsonl", "asm"), default="text")


def run(args: argparse.Namespace) -> int:
    """Print every instruction."""
    is_hex = args.hex or args.order
    if is_hex and (args.list or args.symbol is not None or args.raw):
        raise error("--list, --symbol and --raw are for files of code, and not for --hex")
    if args.list and args.format == "asm":
        raise error("--list has the formats text and jsonl")
    machines, aliases = machine.open_machines(args), not args.no_aliases
    if args.format == "asm":
        return _print_program(args, machines, is_hex)
    printer: TextListing | JsonListing = JsonListing(aliases)
    if args.format == "text":
        printer = TextListing(machines.loaded, aliases, has_colour())
    if not is_hex:
        return _print_file(args, _code_file(args, machines), machines, printer)
    status, revision = 0, machines.given()
    for line, mistake in _hex_lines(args, machines):
        if mistake:
            print(mistake, file=sys.stderr)
            status = 1
        sys.stdout.write(printer.of_hex(line, revision))
    return status


def _hex_lines(
    args: argparse.Namespace, machines: Machines
) -> Iterator[tuple[Line | None, Diagnostic | None]]:
    listing = HexListing(machines.loaded, machines.asked_for(), args.order, args.address)
    file = machine.read_text(args.file)
    for line, found in listing.results(file.lines):
        where = found and Span(file, found.number, found.column)
        yield line, found and Diagnostic(found.reason, where, tuple(found.notes))


def _code_file(args: argparse.Namespace, machines: Machines) -> CodeFile:
    data = machine.read_input(args.file)
    return CodeFile(machines, machine.shown(args.file), data, args.address, args.raw)


def _print_program(args: argparse.Namespace, machines: Machines, is_hex: bool) -> int:
    from tablegen.tools.source_listing import SourceListing

    name = machine.shown(args.file)
    if is_hex:
        found = [(line, mistake) for line, mistake in _hex_lines(args, machines) if line]
        if mistakes := [each for line, each in found if each and line.kind == "error"]:
            raise TablegenError(*mistakes)
        data, start = b"".join(line.data for line, _ in found), found[0][0].address if found else 0
        file = CodeFile(machines, name, data, start, raw=True)
    else:
        file = _code_file(args, machines)
    revisions = dict.fromkeys(code.revision for code, _ in _selected(file, name, args.symbol))
    if len(revisions) > 1:
        note = "a program is for one processor, so choose one with --on"
        raise error(f"'{name}' has code for {', '.join(revisions)}", None, note)
    return _print_file(args, file, machines, SourceListing(machines.loaded, not args.no_aliases))


def _print_file(
    args: argparse.Namespace, file: CodeFile, machines: Machines, printer: _Printer
) -> int:
    name = machine.shown(args.file)
    if file.is_raw and (args.list or args.symbol is not None):
        raise error(f"'{name}' is raw bytes, which have no functions")
    unknown: Counter[str] = Counter()

    try:
        for code, functions in _selected(file, name, args.symbol):
            _print_warnings(file)
            if args.list:
                contents = contents_as_json if args.format == "jsonl" else contents_as_text
                sys.stdout.writelines(contents(code, functions or code.functions))
            else:
                unknown[code.revision] += _print_code(code, functions, printer)
            del code, functions  # They hold on to their bundle, which may be large.
    finally:
        _print_warnings(file)
    sys.stdout.flush()
    for revision, count in (+unknown).items():
        places = "1 place holds" if count == 1 else f"{count:,} places hold"
        why = why_unknown(machines.plain(revision))
        print(f"tablegen: {places} no instruction {why}", file=sys.stderr)
    return int(unknown.total() > 0)


def _print_code(code: Code, functions: Sequence[Function], printer: _Printer) -> int:
    """Print a code object or some of its functions. Return how many places hold no instruction."""
    size, unknown, before, within = max(1, size_of(code, functions)), 0, 0, 0

    def counted(stretch: Stretch, lines: Iterable[Lines]) -> Iterator[Lines]:
        nonlocal unknown, before, within
        for each in lines:
            if isinstance(each, Line):
                unknown += each.kind == "unknown"
            else:
                within = each.addresses[0] - stretch.start
            yield each
        before, within = before + stretch.end - stretch.start, 0

    parts = parts_of(code, functions, printer.walker)
    counting = (part._replace(lines=counted(part.stretch, part.lines)) for part in parts)
    with progress.doing(f"listing {code.target}", lambda: min(1, (before + within) / size)):
        sys.stdout.writelines(printer.of_code(code, counting))
    return unknown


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
