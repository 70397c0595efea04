"""Runs two sides in turn, and reports their ratio."""

import math
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
TABLEGEN = (sys.executable, "-m", "tablegen")


class BenchmarkError(Exception):
    """A tool failed, or the two sides do not give the same answers."""


class MissingError(BenchmarkError):
    """A peer, a tool or an input is not there."""


@contextmanager
def skipping(what: str) -> Iterator[None]:
    """Leave out the lines of a `with` block if something that they need is missing."""
    try:
        yield
    except MissingError as failure:
        print(f"benchmarks: skipped {what}: {failure}", file=sys.stderr)


def need(*things: str | Path) -> None:
    """Raise `MissingError` unless each program, given by name, and each path is there."""
    for each in things:
        if not (each.exists() if isinstance(each, Path) else shutil.which(each)):
            raise MissingError(f"there is no {each}")


@dataclass(frozen=True, slots=True)
class Result:
    """One line of the report.

    Attributes:
        samples: Our figure and the peer's, in `unit`, from each round.
        target: The highest ratio of ours to the peer's that will do.
    """

    measure: str
    peer: str
    unit: str
    samples: Sequence[tuple[float, float]]
    target: float

    @property
    def ratio(self) -> float:
        """The median over the rounds."""
        return median(ours / theirs for ours, theirs in self.samples)


@dataclass(frozen=True, slots=True)
class Usage:
    """What a process took: user and system CPU time, peak memory, and time on the clock."""

    seconds: float
    mebibytes: float
    wall: float


def time_of(measure: str, peer: str, pairs: Sequence[tuple[Usage, Usage]], target: float) -> Result:
    """Return the line for the CPU time of our process and the peer's, from each round."""
    return Result(measure, peer, "s", [(a.seconds, b.seconds) for a, b in pairs], target)


def wall_time_of(peer: str, pairs: Sequence[tuple[Usage, Usage]]) -> Result:
    """Return the line that follows it, for their wall time."""
    return Result("The same, wall time", peer, "s", [(a.wall, b.wall) for a, b in pairs], math.inf)


def memory_of(peer: str, pairs: Sequence[tuple[Usage, Usage]], target: float) -> Result:
    """Return the line that follows it, for their peak memory."""
    samples = [(a.mebibytes, b.mebibytes) for a, b in pairs]
    return Result("The same, peak memory", peer, "MiB", samples, target)


def alternately(
    ours: Callable[[], float], theirs: Callable[[], float], rounds: int
) -> list[tuple[float, float]]:
    """Return the figures of each round, after one that fills the caches."""
    return [(ours(), theirs()) for _ in range(rounds + 1)][1:]


def run(*command: str | Path, allowed: int = 0) -> str:
    """Run a command that must succeed or exit with `allowed`, and return its output."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    # Without it every run would compile its modules again.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    need(command[0])
    try:
        done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    except OSError as failure:
        raise BenchmarkError(f"cannot run {command[0]}: {failure.strerror}") from None
    if done.returncode not in (0, allowed):
        raise BenchmarkError(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def seconds(*command: str | Path) -> float:
    """Return the CPU time of a command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def usage(work: Path, *command: str | Path) -> Usage:
    """Return what a command takes. Our own child's peak would start at ours, so GNU time asks."""
    need(command[0])
    report, start = work / "peak", time.monotonic()
    spent = seconds("time", "--format=%M", "--output", report, *command)
    return Usage(spent, int(report.read_text()) / 1024, time.monotonic() - start)
