"""`tablegen asm`: a program to machine code."""

import argparse
import sys
from collections.abc import Sequence

from tablegen.cli import machine
from tablegen.diagnostics import error
from tablegen.tools.programs import Assembly


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Assemble a program, with labels, expressions and macros as in GNU as."
    parser.epilog = """\
It writes the flat code section. The exit status is 1 if a line is refused; raw bytes are then not
written, since all after it would be wrong.

examples:
  echo 'addi a0, a0, 1' | tablegen asm riscv --on rv64gc --hex
  tablegen asm riscv boot.s --on rv32gc --address 0x80000000 -o boot.bin
  tablegen asm amdgpu kernel.s --on gfx1100 --features +wavefrontsize64 -o kernel.bin"""
    machine.add_arguments(parser, "the text")
    add = parser.add_argument
    add("--address", metavar="N", type=machine.address, help="where the code starts (default: 0)")
    add("--hex", action="store_true", help="write a line of hex for each line")
    add("-o", "--output", metavar="FILE", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    """Assemble every line, and then write what came of them."""
    machines = machine.open_machines(args)
    machines.given()  # A missing --on is told before standard input is waited for.
    _check_output(args, machines.loaded.inputs, "part of the definitions")
    assembly = Assembly(machines, machine.read_text(args.file), args.address, args.hex)
    for found in assembly.diagnostics:
        print(found, file=sys.stderr)
    _check_output(args, assembly.files, "included by the input")
    if args.strict and assembly.diagnostics and not assembly.failed:
        raise error("the program has warnings, and --strict makes them errors")
    if args.hex:
        lines = ("<error>" if data is None else data.hex() for data in assembly.by_line())
        _write(args, "".join(f"{line}\n" for line in lines).encode())
    elif not assembly.failed:
        _write(args, assembly.data)
    return int(bool(assembly.failed))


def _check_output(args: argparse.Namespace, others: Sequence[str], what: str) -> None:
    if args.output in (None, "-"):
        return
    from tablegen.output.disk import STANDARD_INPUT
    from tablegen.output.writer import would_replace

    if would_replace(args.output, [STANDARD_INPUT if args.file == "-" else args.file]):
        raise error(f"'{args.output}' is the input, and would be lost")
    if would_replace(args.output, others):
        raise error(f"'{args.output}' is {what}, and would be lost")


def _write(args: argparse.Namespace, data: bytes) -> None:
    if args.output in (None, "-"):
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    from tablegen.output.writer import replace_file

    replace_file(args.output, data.decode(errors="surrogateescape"))
