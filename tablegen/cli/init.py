"""`tablegen init`: start a project."""

import argparse
import shlex
from pathlib import Path
from string import Template

from tablegen import paths
from tablegen.output.project import package_name
from tablegen.output.writer import write_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write a small project that builds, to grow into your own."
    parser.epilog = """\
examples:
  tablegen init toy
  cd toy && tablegen build"""
    parser.add_argument("folder", metavar="DIR", help="the folder, which also names the package")
    parser.add_argument("--force", action="store_true", help="overwrite files that are in the way")


def run(args: argparse.Namespace) -> int:
    """Write the project, and say what to try next."""
    package = package_name(args.folder)
    originals = list(Path(paths.TEMPLATES, "init").glob("*.yaml"))
    files = {
        path.name: Template(path.read_text(encoding="utf-8")).substitute(package=package)
        for path in originals
    }
    write_files(args.folder, files, owner=None, force=args.force, inputs=list(map(str, originals)))
    print(f"Wrote {' and '.join(sorted(files))}. Next:")
    print(f"  cd {shlex.quote(args.folder)}")
    print("  echo 'load.16 r1, -4(r2)' | tablegen asm . --hex")
    print("  echo fc120210 | tablegen disasm . --hex")
    print("  tablegen query . Instructions")
    print("  tablegen build")
    return 0
