"""`tablegen import`: take in the searchable tables and the instructions of LLVM's TableGen."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tablegen import paths, progress
from tablegen.diagnostics import error
from tablegen.importer.instructions.proving import import_instructions
from tablegen.importer.instructions.summary import summary
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.importer.reader import read_records
from tablegen.importer.records import Records
from tablegen.importer.spell import spell
from tablegen.importer.translate import translate
from tablegen.output.disk import STANDARD_INPUT, reporting
from tablegen.output.project import package_name
from tablegen.output.writer import write_files
from tablegen.text import printable
from tablegen.tools.llvm_mc import LlvmMc

_MIB = 1 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Write definitions for the enums, searchable tables and instructions of TableGen records."
    )
    parser.epilog = """\
examples:
  llvm-tblgen --print-records -I llvm/include Ops.td -o ops.txt
  tablegen import ops.txt -o ops
  llvm-tblgen --print-records -I llvm/include Ops.td | tablegen import - -o ops
  tablegen import SystemZ.txt -o systemz --llvm-mc llvm-mc --triple s390x"""
    parser.add_argument(
        "records",
        metavar="RECORDS",
        help="the output of llvm-tblgen --print-records, gzipped or not; - is standard input",
    )
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to write")
    parser.add_argument(
        "--llvm-mc", metavar="PROGRAM", help="the llvm-mc to learn the text of instructions from"
    )
    parser.add_argument("--triple", help="the target triple to give it, such as s390x")
    parser.add_argument("--tables-only", action="store_true", help="leave out the instructions")
    parser.add_argument("--force", action="store_true", help="overwrite files that are in the way")


def run(args: argparse.Namespace) -> int:
    """Import, and name on standard error what could not be carried over."""
    llvm = _llvm_mc(args)
    with _opened(args.records) as stream:
        records = read_records(stream, args.records)
    draft = translate(records)
    target = LlvmTarget(Records() if args.tables_only else records)
    if llvm and not target.studies:
        raise error(f"'{args.records}' has no instruction with a Size and an Inst")
    if not draft.enums and not draft.classes and not target.studies:
        notes = map(printable, draft.warnings)
        raise error(f"'{args.records}' has no enum, table or instruction to import", None, *notes)
    around = partial(spell, draft, package_name(args.output))
    if target.studies:
        with progress.doing("importing instructions") as activity:
            files = import_instructions(target, llvm, around, activity.rename)
    else:
        files = around({})
    inputs = [STANDARD_INPUT if args.records == "-" else args.records]
    write_files(args.output, files, owner=None, force=args.force, inputs=inputs)
    for warning in (*draft.warnings, *target.notes):
        print(f"tablegen: warning: {printable(warning)}", file=sys.stderr)
    for line in summary(target, bool(llvm)) if target.studies else ():
        print(printable(line))
    return 0


def _llvm_mc(args: argparse.Namespace) -> LlvmMc | None:
    """Return the program to learn from. What would fail only after minutes fails here."""
    if (args.llvm_mc is None) != (args.triple is None):
        raise error("--llvm-mc and --triple go together")
    if args.llvm_mc is None:
        return None
    if args.tables_only:
        raise error("--tables-only has no use for --llvm-mc")
    llvm = LlvmMc(args.llvm_mc, args.triple)
    llvm.version()
    llvm.unknown_names()
    if (main := Path(args.output, paths.MAIN_FILE)).exists() and not args.force:
        raise error(f"'{main}' is in the way; move it, or pass --force to overwrite it")
    return llvm


@contextmanager
def _opened(path: str) -> Iterator[io.BufferedReader]:
    with reporting("read", Path(path)):
        file: Any = io.FileIO(STANDARD_INPUT, closefd=False) if path == "-" else io.FileIO(path)
        size = os.fstat(file.fileno()).st_size if file.seekable() else 0
    with (
        io.BufferedReader(file, _MIB) as stream,
        progress.doing("reading records", (lambda: file.tell() / size) if size else None),
    ):
        yield stream
