"""Chooses a command, runs it, and turns its failures into messages.

A command is a module. Its `configure` describes it and its flags, and its `run` returns the status.
"""

import argparse
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import NoReturn

from tablegen import paths, progress
from tablegen.diagnostics import Diagnostic, TablegenError, Watch, report, suggest
from tablegen.output.console import abandon_output
from tablegen.version import VERSION

_SUMMARY = "Instruction tables, disassemblers and assemblers, generated from YAML."
_COMMANDS = {
    "build": "generate tables, a disassembler and an assembler, in Python and C",
    "disasm": "turn machine code into text",
    "asm": "turn text into machine code",
    "check": "compare an instruction set with llvm-mc",
    "query": "list tables, or search one",
    "explain": "show a record or an instruction, and where it is defined",
    "diff": "compare hardware revisions, releases, sources or commits",
    "docs": "write a site for browsing the instructions and the tables",
    "import": "turn llvm-tblgen's records into definitions",
    "init": "start a project",
    "schema": "print the JSON Schema of the language",
}
_FEATURE_FLAGS = ("--features", "--mattr")
_EXAMPLES = """\
examples:
  tablegen build amdgpu -o out
  tablegen disasm amdgpu kernel.hsaco
  echo 'addi a0, a0, 1' | tablegen asm riscv --on rv64gc --hex
  tablegen query amdgpu MIMGInfoTable BaseOpcode=IMAGE_ATOMIC_ADD
  tablegen explain amdgpu IMAGE_ATOMIC_ADD_V1_V1_vi
  tablegen diff amdgpu --from gfx1030 --to gfx1100

'tablegen COMMAND --help' says more. The exit status is 0 for success, 1 for a negative
answer (stale, differs, no match) and 2 for an error."""


def run(argv: list[str], ends_process: bool) -> int:
    """Run the command that `argv` names."""
    _stand_in_for_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Evaluation makes millions of objects and next to no garbage, so collecting only costs time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with _showing_progress(), progress.doing("working"):
            status = _dispatch(argv)
        sys.stdout.flush()
        return status
    except TablegenError as failure:
        print(failure, file=sys.stderr)
    except MemoryError:
        print("tablegen: error: out of memory", file=sys.stderr)
    except OSError as failure:
        abandon_output()
        if isinstance(failure, BrokenPipeError):
            return 0
        path = f"{failure.filename}: " if failure.filename else ""
        reason = failure.strerror or failure
        if failure.errno == errno.EBADF and not path:
            reason = "standard input or output is closed"
        print(f"tablegen: error: {path}{reason}", file=sys.stderr)
    finally:
        if ends_process:
            gc.freeze()  # Or the interpreter would walk every record once more as it exits.
        if was_collecting:
            gc.enable()
    return 2


def _showing_progress() -> AbstractContextManager[None]:
    if not sys.stderr.isatty():
        return nullcontext()
    from tablegen.cli.status import status_line

    return status_line()


def _stand_in_for_closed_streams() -> None:
    """Python has None for a closed stream. Make its use an `OSError`, but let messages vanish."""
    for name, mode, access in (
        ("stdin", "r", os.O_WRONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0] not in _COMMANDS:
        return _without_command(argv)
    name = argv[0]
    command = import_module(f"tablegen.cli.{'import_' if name == 'import' else name}")
    parser = _ArgumentParser(f"tablegen {name}")
    command.configure(parser)
    words = _joined_features(argv[1:])
    args = parser.parse_intermixed_args(words, argparse.Namespace(argv=argv))
    watch = Watch(strict=getattr(args, "strict", False))
    try:
        with watch:
            status: int = command.run(args)
    except TablegenError as failure:
        _print_warnings(watch, failure.args)  # One of them may well be the cause.
        raise
    except BrokenPipeError:
        abandon_output()
        status = 0
    _print_warnings(watch, ())
    for warnings in watch.seen:
        warnings.raise_errors()
        warnings.raise_if_strict()
    return status


def _print_warnings(watch: Watch, errors: Sequence[Diagnostic]) -> None:
    found = [d for warnings in watch.seen if not warnings.strict for d in warnings.found(errors)]
    if found:
        print(report(list(dict.fromkeys(found))), file=sys.stderr)


def _joined_features(argv: list[str]) -> list[str]:
    """Return `argv` with `--features -a` as one word, which argparse would take for two flags."""
    words = iter(argv)
    return [f"{word}={next(words, '')}" if word in _FEATURE_FLAGS else word for word in words]


class _ArgumentParser(argparse.ArgumentParser):
    def __init__(self, program: str) -> None:
        # An abbreviation that works today would stop working when a flag is added.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(program, formatter_class=formatter, allow_abbrev=False)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        sys.stdout.flush()  # While a failure to print the help can still become a message.
        super().exit(status, message)


def _without_command(argv: list[str]) -> int:
    parser = _ArgumentParser("tablegen")
    parser.usage = "tablegen COMMAND ..."
    listed = "\n".join(f"  {name:9}{summary}" for name, summary in _COMMANDS.items())
    parser.description = f"{_SUMMARY}\n\ncommands:\n{listed}"
    parser.epilog = _EXAMPLES
    parser.add_argument("--version", action="version", version=f"tablegen {VERSION}")
    parser.add_argument("--cmake-dir", action="store_true", help="print the CMake module's folder")
    if argv and not argv[0].startswith("-"):
        parser.error(f"unknown command '{argv[0]}'{suggest(argv[0], _COMMANDS)}")
    if parser.parse_args(argv).cmake_dir:
        print(os.path.join(paths.PACKAGE, "cmake"))
        return 0
    parser.print_help(sys.stderr)
    return 2
