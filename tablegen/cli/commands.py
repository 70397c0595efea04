"""Chooses a command, runs it, and turns its failures into messages."""

import argparse
import gc
import io
import os
import sys
from importlib import import_module

from tablegen import paths
from tablegen.errors import TablegenError, suggest
from tablegen.output.console import abandon_output
from tablegen.version import VERSION

_COMMANDS = {
    "build": "generate Python, C and JSON from definitions",
    "query": "list tables, or search one",
    "explain": "show a record, and where each of its values came from",
    "diff": "compare hardware revisions, releases, sources or commits",
    "docs": "write a site for browsing the tables",
    "import": "turn llvm-tblgen's records into definitions",
    "init": "start a project",
    "schema": "print the JSON Schema of the language",
}
_EXAMPLES = """\
examples:
  tablegen build amdgpu -o out
  tablegen query amdgpu MIMGInfoTable BaseOpcode=IMAGE_ATOMIC_ADD
  tablegen explain amdgpu IMAGE_ATOMIC_ADD_V1_V1_vi
  tablegen diff amdgpu --from gfx1030 --to gfx1100

'tablegen COMMAND --help' says more. The exit status is 0 for success, 1 for a negative
answer (stale, differs, no match) and 2 for an error."""


def run(argv: list[str]) -> int:
    """Run the command that `argv` names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Evaluation makes millions of objects and next to no garbage, so collecting only costs time.
    gc.disable()
    try:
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
        print(f"tablegen: error: {path}{failure.strerror or failure}", file=sys.stderr)
    finally:
        gc.freeze()  # Or the interpreter would walk every record once more as it exits.
    return 2


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0] not in _COMMANDS:
        return _without_command(argv)
    name = argv[0]
    command = import_module(f"tablegen.cli.{'import_' if name == 'import' else name}")
    parser = _parser(f"tablegen {name}")
    command.configure(parser)
    status: int = command.run(parser.parse_intermixed_args(argv[1:], argparse.Namespace(argv=argv)))
    return status


def _parser(program: str) -> argparse.ArgumentParser:
    # An abbreviation that works today would stop working when a flag is added.
    formatter = argparse.RawDescriptionHelpFormatter
    return argparse.ArgumentParser(program, formatter_class=formatter, allow_abbrev=False)


def _without_command(argv: list[str]) -> int:
    parser = _parser("tablegen")
    parser.usage = "tablegen COMMAND ..."
    parser.description = "Searchable instruction tables from YAML.\n\ncommands:\n" + "\n".join(
        f"  {name:9}{summary}" for name, summary in _COMMANDS.items()
    )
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
