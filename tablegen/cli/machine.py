"""What `disasm` and `asm` share: their arguments, their machine and their input."""

import argparse
import json
import re
import sys

from tablegen.binary.containers import is_container
from tablegen.cli import options
from tablegen.diagnostics import Diagnostic, SourceFile, Span, error
from tablegen.tools.code_file import read_file
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable


def add_arguments(parser: argparse.ArgumentParser, reads: str) -> None:
    """Add the source, the file and what chooses the machine."""
    options.add_source(parser)
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help=f"{reads} (default: standard input)")
    add("--on", metavar="REV", help="the revision, or a target ID such as gfx942:xnack-")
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
    return sys.stdin.buffer.read() if path == "-" else read_file(path)


class Lines:
    """A file of text, and the mistakes that are found in its lines."""

    def __init__(self, path: str) -> None:
        data = read_input(path)
        self._path = shown(path)
        if is_container(memoryview(data)):
            note = "'disasm' lists it without --hex"
            raise error(f"'{self._path}' is a file of code, and not text", None, note)
        text = data.decode(json.detect_encoding(data), errors="replace")
        self.lines = re.split(r"\r\n?|\n", text)
        if not self.lines[-1]:
            self.lines.pop()
        self.failed = False

    def report(self, number: int, column: int, reason: str, *notes: str) -> None:
        """Print a mistake. Lines and columns count from 1."""
        self.failed = True
        file = SourceFile(self._path)
        vars(file)["lines"] = self.lines  # As they were split here, not as YAML splits them.
        print(Diagnostic(reason, Span(file, number, column), notes), file=sys.stderr)
