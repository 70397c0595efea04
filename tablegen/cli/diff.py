"""`tablegen diff`: what changed between hardware revisions, releases or commits."""

import argparse

from tablegen.cli import options
from tablegen.output.console import has_colour, print_report
from tablegen.report.diff import diff


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Compare instructions and tables, matching rows by their identity.\n"
        "Exits with 1 if something differs."
    )
    parser.epilog = """\
examples:
  tablegen diff amdgpu --from gfx1030 --to gfx1100
  tablegen diff amdgpu --from gfx1030 --to gfx1100 --code librocrand.so
  tablegen diff amdgpu --from llvm=15 --to llvm=19 --table Intrinsics --full
  tablegen diff amdgpu --from gfx9 --to gfx10 --format html > report.html
  tablegen diff release.json ops.yaml --format markdown
  tablegen diff ops.yaml --git main --breaking"""
    add = parser.add_argument
    add("old", metavar="SOURCE", help="definitions, or a .json snapshot from build --emit json")
    add("new", metavar="NEW_SOURCE", nargs="?", help="the new side, if it is another source")
    add("--from", dest="from_", metavar="REV", help="the old hardware revision, or NAME=VALUE")
    add("--to", metavar="REV", help="the new hardware revision, or NAME=VALUE")
    add("--git", metavar="REF", help="take the old side from this commit")
    options.add_defines(parser)
    add("--table", metavar="NAME", action="append", help="compare only this; may be repeated")
    add("--code", metavar="FILE", help="only what this binary for the old revision uses")
    add("--full", action="store_true", help="list every row, instead of summing them up")
    add("--breaking", action="store_true", help="only what is removed, renumbered or retyped")
    add("--format", choices=("text", "json", "markdown", "html"), default="text")


def run(args: argparse.Namespace) -> int:
    """Print the report."""
    found = diff(
        args.old,
        args.new,
        from_=args.from_,
        to=args.to,
        git=args.git,
        parameters=args.defines,
        tables=args.table or (),
        breaking=args.breaking,
        code=args.code,
    )
    print_report(found.render(args.format, full=args.full, colour=has_colour()))
    return 1 if found else 0
