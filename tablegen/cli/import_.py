"""`tablegen import`: take in the searchable tables of LLVM's TableGen."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tablegen.diagnostics import error
from tablegen.importer.reader import read_records
from tablegen.importer.spell import spell
from tablegen.importer.translate import translate
from tablegen.output.disk import STANDARD_INPUT, reporting
from tablegen.output.project import package_name
from tablegen.output.writer import write_files
from tablegen.text import printable

_MIB = 1 << 20
_CLEAR_LINE = "\r\x1b[K"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Write definitions for the enums and searchable tables of TableGen records."
    )
    parser.epilog = """\
examples:
  llvm-tblgen --print-records -I llvm/include Ops.td -o ops.txt
  tablegen import ops.txt -o ops
  llvm-tblgen --print-records -I llvm/include Ops.td | tablegen import - -o ops"""
    parser.add_argument(
        "records",
        metavar="RECORDS",
        help="the output of llvm-tblgen --print-records, gzipped or not; - is standard input",
    )
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to write")
    parser.add_argument("--force", action="store_true", help="overwrite files that are in the way")


def run(args: argparse.Namespace) -> int:
    """Import, and name on standard error what could not be carried over."""
    with _opened(args.records) as stream:
        draft = translate(read_records(stream, args.records))
    warnings = [printable(warning) for warning in draft.warnings]
    if not draft.enums and not draft.classes:
        raise error(f"'{args.records}' has no enum or table to import", None, *warnings)
    files = spell(draft, package_name(args.output))
    records = STANDARD_INPUT if args.records == "-" else args.records
    write_files(args.output, files, owner=None, force=args.force, inputs=[records])
    for warning in warnings:
        print(f"tablegen: warning: {warning}", file=sys.stderr)
    return 0


@contextmanager
def _opened(path: str) -> Iterator[io.BufferedReader]:
    on_terminal = sys.stderr.isatty()
    opener = _Progress if on_terminal else io.FileIO
    with reporting("read", Path(path)):
        file: Any = opener(STANDARD_INPUT, closefd=False) if path == "-" else opener(path)
    try:
        with io.BufferedReader(file, _MIB) as stream:
            yield stream
    finally:
        if on_terminal:
            print(end=_CLEAR_LINE, file=sys.stderr, flush=True)


class _Progress(io.FileIO):
    """A file that shows on the terminal how much of it has been read."""

    _done = 0
    _shown = ""

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer) or 0
        self._done += count
        size = os.fstat(self.fileno()).st_size if self.seekable() else 0
        amount = f"{100 * self._done // size}%" if size else f"{self._done // _MIB} MiB"
        if amount != self._shown:
            self._shown = amount
            print(end=f"{_CLEAR_LINE}reading records: {amount}", file=sys.stderr, flush=True)
        return count
