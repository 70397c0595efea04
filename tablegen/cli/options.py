"""Arguments that several commands take."""

import argparse
from typing import Any

from tablegen import paths


class _Define(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, setting: Any, option: Any = None) -> None:
        name, equals, value = setting.partition("=")
        if not equals:
            parser.error(f"-D takes NAME=VALUE, not '{setting}'")
        namespace.defines = {**namespace.defines, name.strip(): value.strip()}


def source_help() -> str:
    """Say what a source may be."""
    return f"a file, a folder that holds {paths.MAIN_FILE}, or one of: {', '.join(paths.bundled())}"


def add_source(parser: argparse.ArgumentParser) -> None:
    """Add `args.source`."""
    parser.add_argument("source", metavar="SOURCE", help=source_help())


def add_defines(parser: argparse.ArgumentParser) -> None:
    """Add what says how to load definitions: `args.defines`, a dict, and `args.strict`."""
    parser.add_argument(
        "-D",
        dest="defines",
        action=_Define,
        default={},
        metavar="NAME=VALUE",
        help="set a parameter, such as llvm=19",
    )
    parser.add_argument(
        "--strict", action="store_true", help="check all the definitions, and fail on a warning"
    )
