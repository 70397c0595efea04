"""`tablegen asm`: text to machine code."""

import argparse
import sys
from collections.abc import Sequence

from tablegen import limits
from tablegen.cli import machine
from tablegen.diagnostics import error
from tablegen.tools.lines import TOO_LONG

_REFUSED = b"<error>\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Assemble lines of text."
    parser.epilog = """\
Each line holds one instruction. Labels, directives and relocations are not supported. The exit
status is 1 if a line is refused; raw bytes are then not written, since all after it would be wrong.

examples:
  echo 'addi a0, a0, 1' | tablegen asm riscv --on rv64gc --hex
  tablegen asm amdgpu kernel.s --on gfx1100 --features +wavefrontsize64 -o kernel.bin"""
    machine.add_arguments(parser, "the text")
    parser.add_argument("--hex", action="store_true", help="write a line of hex for each line")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    """Assemble every line, and then write what came of them."""
    machines = machine.open_machines(args)
    loaded, target = machines.loaded, machines.asked_for()
    if args.output not in (None, "-"):
        _check_output(args, loaded.inputs)
    lines, parts = machine.Lines(args.file), []
    for number, line in enumerate(lines.lines, 1):
        if len(line) > limits.LINE:
            lines.report(number, limits.LINE + 1, TOO_LONG)
            parts.append(_REFUSED)
            continue
        try:
            data = target.assemble(line)
            parts.append(f"{data.hex()}\n".encode() if args.hex else data)
        except loaded.isa.AssemblyError as refusal:
            lines.report(number, refusal.column, refusal.reason)
            parts.append(_REFUSED)
    if args.hex or not lines.failed:
        _write(args, b"".join(parts))
    return int(lines.failed)


def _check_output(args: argparse.Namespace, definitions: Sequence[str]) -> None:
    from tablegen.output.disk import STANDARD_INPUT
    from tablegen.output.writer import would_replace

    if would_replace(args.output, [STANDARD_INPUT if args.file == "-" else args.file]):
        raise error(f"'{args.output}' is the input, and would be lost")
    if would_replace(args.output, definitions):
        raise error(f"'{args.output}' is part of the definitions, and would be lost")


def _write(args: argparse.Namespace, data: bytes) -> None:
    if args.output in (None, "-"):
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    from tablegen.output.writer import replace_file

    replace_file(args.output, data.decode(errors="surrogateescape"))
