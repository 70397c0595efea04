"""`tablegen build`: generate the tables, the disassembler and the assembler."""

import argparse
import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tablegen.cli import options
from tablegen.diagnostics import Watch, error, suggest
from tablegen.evaluate import load
from tablegen.model import Model
from tablegen.output import depfile
from tablegen.output.console import print_report
from tablegen.output.package import (
    DEFAULT_FOLDER,
    DEFAULT_FORMATS,
    FORMATS,
    Package,
    render_package,
)
from tablegen.output.project import PYPROJECT, Job, project_jobs
from tablegen.output.shortcut_note import note_build
from tablegen.output.writer import replace_file, would_replace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Generate tables, and an instruction set's disassembler and assembler, in C and Python.\n"
        "It can write a JSON snapshot too. Only the files that change are written."
    )
    parser.epilog = """\
examples:
  tablegen build amdgpu -o out -D llvm=19
  tablegen build ops.yaml --emit c --c-prefix ops_ --depfile ops.d
  tablegen build --check"""
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        metavar="SOURCE",
        help=f"{options.source_help()} (default: what [tool.tablegen] in {PYPROJECT} lists,"
        " else tablegen.yaml)",
    )
    add("-o", "--output", metavar="DIR", help=f"the output folder (default: {DEFAULT_FOLDER})")
    options.add_defines(parser)
    add(
        "--emit",
        metavar="FORMATS",
        type=lambda text: text.replace(",", " ").split(),
        help=f"any of {', '.join(FORMATS)} (default: {','.join(DEFAULT_FORMATS)})",
    )
    add(
        "--flat", action="store_true", default=None, help="write straight into DIR, with no folders"
    )
    add("--c-prefix", metavar="PREFIX", help="put this before every generated C name")
    add(
        "--templates",
        metavar="DIR",
        action="append",
        help="a folder whose templates replace the bundled ones of the same name; may be repeated",
    )
    add("--check", action="store_true", help="write nothing; name what is out of date and exit 1")
    add("--check-tracked", action="store_true", help="name the outputs that Git lacks, and exit 1")
    add("--force", action="store_true", help="overwrite files that an earlier build did not write")
    add("--depfile", metavar="FILE", help="write a rule for Make or Ninja that lists the inputs")
    add("--depfile-target", metavar="NAME", help="that rule's target (default: the outputs)")


def run(args: argparse.Namespace) -> int:
    """Build, or with `--check` compare."""
    started = time.time_ns()
    if args.depfile_target and not args.depfile:
        raise error("--depfile-target needs --depfile")
    jobs = _jobs(args)
    packages = [
        render_package(
            model, job.output, job.emit, job.c_prefix, job.templates, job.flat, may_fork=True
        )
        for job, model in zip(jobs, _load(jobs, args.defines), strict=True)
    ]
    _check_distinct(packages)
    # One source's input is no more to be lost to another's output than to its own.
    kept = [path for package in packages for path in package.kept]
    packages = [package._replace(kept=(*kept, PYPROJECT)) for package in packages]
    if args.check:
        return max(_report(packages), _report_untracked(packages) if args.check_tracked else 0)
    rule = _rule(packages, args) if args.depfile else None
    for package in packages:
        package.write(args.force)
    if rule:
        replace_file(args.depfile, rule)
    if args.check_tracked:
        return _report_untracked(packages)  # The shortcut cannot see Git's index.
    settings = [PYPROJECT] if args.source is None else []
    note_build(args.argv, started, packages, settings, [args.depfile] if rule else [])
    return 0


def _jobs(args: argparse.Namespace) -> list[Job]:
    names = ("output", "emit", "c_prefix", "templates", "flat")
    given = {name: value for name in names if (value := getattr(args, name)) is not None}
    jobs = project_jobs() if args.source is None else [Job(args.source)]
    return [replace(job, **given) for job in jobs]


def _load(jobs: Sequence[Job], defines: Mapping[str, str]) -> list[Model]:
    """Load each source. Of several, each takes those of the `defines` that it declares."""
    if len(jobs) == 1 or not defines:
        return [load(job.source, {**job.parameters, **defines}, strict=job.strict) for job in jobs]
    with Watch():  # This setting is not the one that is built.
        declared = [load(job.source, job.parameters).parameters for job in jobs]
    known = [name for parameters in declared for name in parameters]
    for name in defines:
        if name not in known:
            raise error(f"no source has the parameter '{name}'{suggest(name, known)}")
    return [
        _load([job], {name: value for name, value in defines.items() if name in parameters})[0]
        for job, parameters in zip(jobs, declared, strict=True)
    ]


def _check_distinct(packages: Sequence[Package]) -> None:
    places = [(package.name, package.folder.absolute()) for package in packages]
    for package, place in zip(packages, places, strict=True):
        if places.count(place) > 1:
            raise error(f"two sources build the package '{package.name}' in '{package.folder}'")


def _report(packages: Sequence[Package]) -> int:
    found = [package.compare() for package in packages]
    for changes in found:
        kinds = {"missing": changes.missing, "stale": changes.stale, "left over": changes.left_over}
        for kind, files in kinds.items():
            print_report("".join(f"{kind}: {path}\n" for path in files))
    return 1 if any(found) else 0


def _report_untracked(packages: Sequence[Package]) -> int:
    from tablegen.output.tracked import untracked  # Slow to import, and only hooks need it.

    found = untracked([path for package in packages for path in package.written])
    print_report("".join(f"untracked: {path}\n" for path in found))
    return 1 if found else 0


def _rule(packages: Sequence[Package], args: argparse.Namespace) -> str:
    inputs = [path for package in packages for path in package.inputs]
    if args.source is None and os.path.isfile(PYPROJECT):
        inputs.append(PYPROJECT)
    outputs = [str(path) for package in packages for path in package.outputs]
    # An output may not be there yet, so only its path can tell.
    written = (os.path.realpath(path) for package in packages for path in package.written)
    if os.path.realpath(args.depfile) in written or would_replace(args.depfile, packages[0].kept):
        raise error(f"the depfile '{args.depfile}' is also an input or an output")
    unique = dict.fromkeys(Path(path).absolute() for path in inputs)
    targets = [args.depfile_target] if args.depfile_target else outputs or [args.depfile]
    return depfile.dumps(targets, [str(path) for path in unique])
