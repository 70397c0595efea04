"""What `disasm` and `asm` share: their arguments, their machine and their input."""

import argparse
import re
import sys
from collections.abc import Iterator
from typing import Any

from tablegen import limits
from tablegen.cli import options
from tablegen.errors import Diagnostic, SourceFile, Span, error, suggest
from tablegen.output.runnable import Runnable, runnable


def add_arguments(parser: argparse.ArgumentParser, reads: str) -> None:
    """Add the source, the file and what chooses the machine."""
    options.add_source(parser)
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help=f"{reads} (default: standard input)")
    add("--on", metavar="REV", help="the revision; it may be left out where there is only one")
    add(
        "--features",
        metavar="+A,-B",
        action="append",
        default=[],
        help="add and drop features, in this order",
    )
    options.add_defines(parser)


def open_machine(args: argparse.Namespace) -> tuple[Runnable, Any]:
    """Return the instruction set and the machine that the arguments ask for."""
    loaded = runnable(args.source, args.defines, args.strict)
    isa, known = loaded.isa, loaded.aliases
    revisions = list(isa.Revision.__members__)
    if args.on is None and len(revisions) > 1:
        raise error("say which revision with --on", None, f"revisions: {', '.join(revisions)}")
    typed = revisions[0] if args.on is None else args.on
    name = _one_of(typed, {**{name: name for name in revisions}, **known}, "revision")
    machine = isa.Machine(isa.Revision[name])
    for setting in (each for listed in args.features for each in listed.replace(",", " ").split()):
        names = {name: name for name in isa.Feature.__members__}
        feature = isa.Feature[_one_of(re.sub(r"^[-+]", "", setting), names, "feature")]
        machine = machine.changed(feature, wanted=setting[0] != "-")
    return loaded, machine


def _one_of(typed: str, known: dict[str, str], noun: str) -> str:
    found = known.get(typed) or {name.lower(): known[name] for name in known}.get(typed.lower())
    if found is None:
        notes = [f"{noun}s: {', '.join(dict.fromkeys(known.values()))}"] if known else []
        raise error(f"unknown {noun} '{typed}'{suggest(typed, known, listing=0)}", None, *notes)
    return found


def read_input(path: str) -> bytes:
    """Return all of a file, or of standard input for `-`."""
    if path == "-":
        return sys.stdin.buffer.read()
    try:
        with open(path, "rb") as stream:
            return stream.read()
    except OSError as failure:
        raise error(f"cannot read '{path}': {failure.strerror}") from None


class Lines:
    """A file of text, and the mistakes that are found in its lines."""

    def __init__(self, path: str) -> None:
        from json import detect_encoding

        data = read_input(path)
        self._path = "<stdin>" if path == "-" else path
        text = data.decode(detect_encoding(data), errors="replace")
        self._lines = re.split(r"\r\n?|\n", text)
        if not self._lines[-1]:
            self._lines.pop()
        self._number = 0
        self.failed = False

    def __iter__(self) -> Iterator[str | None]:
        """Yield each line, or None for one that is too long, having reported that."""
        for line in self._lines:
            self._number += 1
            if len(line) > limits.LINE:
                self.report(limits.LINE + 1, f"a line has at most {limits.LINE:,} characters")
                yield None
            else:
                yield line

    def report(self, column: int, reason: str, *notes: str) -> None:
        """Print a mistake in the line that was last given out."""
        self.failed = True
        file = SourceFile(self._path)
        vars(file)["lines"] = self._lines  # As they were split here, not as YAML splits them.
        print(Diagnostic(reason, Span(file, self._number, column), notes), file=sys.stderr)
