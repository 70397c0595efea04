"""Measures an LLVM, and prints where our tables differ from it.

Exits with 0 if they agree, 1 if they differ, and 2 if something could not be measured.
"""

import argparse
import os
import sys
import traceback
from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

import tablegen
from measure import bundled, targets
from measure.compare import ROOT, Ours, differences
from measure.folders import Answers, Folder, folder_names, load_folder
from measure.llvm import LLVM, MeasureError, expect
from measure.report import report


class Outcome(IntEnum):
    """What became of a folder, from best to worst."""

    AGREES = 0
    EXCUSED = 1
    DIFFERS = 2
    FAILED = 3


_LABELS = {
    Outcome.AGREES: "Agree",
    Outcome.EXCUSED: "Differ only as expected",
    Outcome.DIFFERS: "Differ",
    Outcome.FAILED: "Failed",
}
_EXIT_STATUS = {Outcome.AGREES: 0, Outcome.EXCUSED: 0, Outcome.DIFFERS: 1, Outcome.FAILED: 2}
# The subjects that have no folder of answers, and the oldest release of each.
_UNSTORED = {bundled.NAME: bundled.OLDEST, targets.NAME: targets.OLDEST}


def _subjects() -> list[str]:
    return [*folder_names(), *_UNSTORED]


def _parser(releases: Sequence[Any]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m measure", description=__doc__)
    parser.add_argument(
        "llvm",
        metavar="LLVM",
        help="the folder that holds bin/llvm-config, or a number N if llvm-config-N is on the path",
    )
    parser.add_argument(
        "--tables",
        type=int,
        choices=releases,
        help="the value of `llvm` to compare with (default: LLVM's release, or else the newest)",
    )
    parser.add_argument(
        "--only",
        action="append",
        choices=_subjects(),
        metavar="FOLDER",
        help=f"one of {', '.join(_subjects())}; may be repeated",
    )
    parser.add_argument(
        "--source", type=Path, metavar="DIR", help="that LLVM's source, to try the importer on"
    )
    parser.add_argument(
        "--target",
        action="append",
        choices=list(targets.TARGETS),
        help=f"measure only this one of the subject {targets.NAME}; may be repeated",
    )
    store = parser.add_mutually_exclusive_group()
    store.add_argument("--write", action="store_true", help="store the answers in tests/reference")
    store.add_argument(
        "--stored",
        action="store_true",
        help="compare what was stored for the release numbered LLVM",
    )
    parser.add_argument("--full", action="store_true", help="leave nothing out of the report")
    return parser


def _answers(folder: Folder, llvm: LLVM | None, release: int, write: bool) -> Answers:
    if llvm is None:
        return folder.read(release)
    answers = folder.measure(llvm)
    if write:
        folder.write(release, answers)
    return answers


def _compare(folder: Folder, answers: Answers, ours: Ours, full: bool) -> Outcome:
    outcome = Outcome.AGREES
    for comparison in folder.compare(answers, ours):
        if comparison.ours:
            found = list(differences(comparison))
            print(*report(comparison, found, full), sep="\n", flush=True)
            if found:
                outcome = max(outcome, Outcome.EXCUSED if comparison.excuse else Outcome.DIFFERS)
        elif comparison.theirs:
            print(f"  {comparison.table}: not modelled for llvm={ours.release}")
    return outcome


def _check(llvm: LLVM, full: bool) -> Outcome:
    outcome = Outcome.AGREES
    for (heading, *lines), expected, others in bundled.checked(llvm, full):
        print(f"  {heading}", *(f"    {line}".rstrip() for line in lines), sep="\n", flush=True)
        if expected or others:
            outcome = max(outcome, Outcome.DIFFERS if others else Outcome.EXCUSED)
    return outcome


def _import_targets(llvm: LLVM, source: Path, names: Iterable[str], full: bool) -> Outcome:
    outcome = Outcome.AGREES
    for name in names:
        print(f"  {name}", flush=True)
        try:
            for finding in targets.measured(llvm, source, targets.TARGETS[name], full):
                heading, *lines = *finding.lines, *(f"Differs: {s}" for s in finding.shortfalls)
                indented = (f"      {line}".rstrip() for line in lines)
                print(f"    {heading}", *indented, sep="\n", flush=True)
                if finding.shortfalls:
                    outcome = max(outcome, Outcome.DIFFERS)
        except MeasureError as failure:
            print(f"error: {name}: {failure}", file=sys.stderr)
            outcome = Outcome.FAILED
    return outcome


def _run(args: argparse.Namespace, releases: Sequence[Any]) -> int:
    expect(not args.stored or args.llvm.isdecimal(), "--stored takes the number of a release")
    expect(not (args.stored and args.source), "--source needs an installed LLVM, not --stored")
    expect(args.source or not args.target, "--target needs --source")
    llvm = None if args.stored else LLVM.find(args.llvm, args.source)
    release = llvm.release if llvm else int(args.llvm)
    ours = Ours(args.tables or (release if release in releases else max(releases)))
    subject = f"LLVM {llvm.version}" if llvm else f"The stored answers of LLVM {release}"
    print(f"{subject} against the tables of llvm={ours.release}")

    outcomes = {}
    for name in args.only or ([targets.NAME] if args.target else _subjects()):
        folder = None if name in _UNSTORED else load_folder(name)
        print(f"\n{name}", flush=True)
        if release < (oldest := folder.oldest if folder else _UNSTORED[name]):
            print(f"  not measured before LLVM {oldest}")
            continue
        try:
            if llvm and name == bundled.NAME:
                outcomes[name] = _check(llvm, args.full)
            elif llvm and name == targets.NAME:
                if llvm.source is None:
                    print("  not imported, since --source names no source tree")
                    continue
                names = args.target or targets.TARGETS
                outcomes[name] = _import_targets(llvm, llvm.source, names, args.full)
            elif folder and (answers := _answers(folder, llvm, release, args.write)):
                outcomes[name] = _compare(folder, answers, ours, args.full)
            else:
                print("  nothing is stored")
        except MeasureError as failure:
            print(f"error: {name}: {failure}", file=sys.stderr)
            outcomes[name] = Outcome.FAILED
        except (LookupError, ValueError, TypeError):
            # A new release may print what a script does not foresee. The other folders still count.
            traceback.print_exc()
            outcomes[name] = Outcome.FAILED

    expect(outcomes, "nothing was compared")
    print()
    for outcome, label in _LABELS.items():
        if names := [name for name, own in outcomes.items() if own == outcome]:
            print(f"{label}: {', '.join(names)}")
    return _EXIT_STATUS[max(outcomes.values())]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line."""
    try:
        releases = tablegen.load(ROOT / "definitions" / "amdgpu").parameters["llvm"].values or ()
        return _run(_parser(releases).parse_args(arguments), releases)
    except MeasureError as failure:
        print(f"error: {failure}", file=sys.stderr)
    except tablegen.TablegenError as failure:
        print(failure, file=sys.stderr)
    except BrokenPipeError:
        # The reader has gone, and Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return _EXIT_STATUS[Outcome.FAILED]


if __name__ == "__main__":
    sys.exit(main())
