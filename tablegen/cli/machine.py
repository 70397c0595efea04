"""What `disasm`, `asm` and `check` share: their arguments, their machine and their input."""

import argparse
import sys
from contextlib import suppress

from tablegen import progress
from tablegen.cli import options
from tablegen.diagnostics import SourceFile
from tablegen.tools.code_file import read_file, text_file
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable


def add_arguments(parser: argparse.ArgumentParser, reads: str) -> None:
    """Add the source, the file and what chooses the machine."""
    options.add_source(parser)
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help=f"{reads} (default: standard input)")
    add_choice(parser)


def add_choice(parser: argparse.ArgumentParser) -> None:
    """Add what chooses the machine."""
    add = parser.add_argument
    add(
        "--on",
        metavar="REV",
        help="a revision, a target ID (gfx942:xnack-) or an ISA string (rv64gcv_zba)",
    )
    add(
        "--features",
        metavar="+A,-B",
        action="append",
        default=[],
        help="add and drop features, in this order",
    )
    options.add_defines(parser)


def open_machines(args: argparse.Namespace) -> Machines:
    """Return the machines of the instruction set, as the arguments ask for them."""
    return Machines(runnable(args.source, args.defines, args.strict), args.on, args.features)


def shown(path: str) -> str:
    """Return what messages call the input."""
    return "<stdin>" if path == "-" else path


def read_input(path: str) -> bytes:
    """Return all of a file, or of standard input for `-`."""
    with progress.doing(""):  # Someone may be typing.
        return sys.stdin.buffer.read() if path == "-" else read_file(path)


def read_text(path: str) -> SourceFile:
    """Return the same as text."""
    return text_file(shown(path), read_input(path))


def address(typed: str) -> int:
    """Read the value of `--address`."""
    with suppress(ValueError):
        if 0 <= (number := int(typed, 0)) < 1 << 64:
            return number
    raise argparse.ArgumentTypeError(f"expected an address such as 4096 or 0x1000, not '{typed}'")
