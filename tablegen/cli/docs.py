"""`tablegen docs`: a site in which to browse the instructions and the tables."""

import argparse
import os

from tablegen import progress
from tablegen.cli import options
from tablegen.evaluate import load
from tablegen.output.package import files_of
from tablegen.output.writer import write_files
from tablegen.site.browser import PAGE, render_site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Write a site with every table, instruction and bit layout, and print the page to open."
        " It needs no server and no network."
    )
    parser.epilog = """\
examples:
  tablegen docs amdgpu -o site
  tablegen docs amdgpu -o site19 -D llvm=19"""
    options.add_source(parser)
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the site's folder")
    options.add_defines(parser)
    parser.add_argument("--force", action="store_true", help="overwrite a page that is not ours")


def run(args: argparse.Namespace) -> int:
    """Write the site."""
    model = load(args.source, args.defines)
    model.validate()
    with progress.doing("making the page"):
        files, inputs = {PAGE: render_site(model)}, files_of(model)
    write_files(args.output, files, owner="docs-site", force=args.force, inputs=inputs)
    print(os.path.join(args.output, PAGE))
    return 0
