"""How long a build takes, and how much memory."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.llvm import amdgpu_target, searchable_tables
from benchmarks.measure import (
    TABLEGEN,
    MissingError,
    Result,
    Usage,
    alternately,
    memory_of,
    seconds,
    skipping,
    time_of,
    usage,
    wall_time_of,
)
from benchmarks.workload import check_same_rows, write_workload

_QUESTIONS = (
    "query amdgpu MIMGDimInfoTable",
    "query amdgpu MemoryModel cpu=gfx942 tgsplit=false op=load ordering=acquire scope=agent",
    "explain amdgpu IMAGE_ATOMIC_ADD_V1_V1_vi",
)
_TABLES_ONLY = "include: [amdgpu]\ninstruction_set: {name: amdgpu, when: false}\n"


def workload(work: Path) -> Iterator[Result]:
    """Generate the workload's C, against llvm-tblgen."""
    for rows, rounds, target in ((15_000, 7, 1.0), (100_000, 3, 0.5)):
        folder = work / str(rows)
        definitions, records = write_workload(rows, folder)
        ours = partial(_build, folder, definitions, "c")
        theirs = partial(usage, folder, *searchable_tables(records))
        ours(), theirs()
        check_same_rows(folder / "out/c/workload/workload.inc", folder / "workload.inc", rows)
        pairs = [(ours(), theirs()) for _ in range(rounds)]
        yield time_of(f"Generate C, {rows:,} rows", "llvm-tblgen", pairs, target)
        if rows == 100_000:
            yield memory_of("llvm-tblgen", pairs, 1.0)


def scaling(work: Path) -> Iterator[Result]:
    """Generate ten times the rows."""
    large, small = (write_workload(rows, work / str(rows))[0] for rows in (1_000_000, 100_000))
    _build(work, small, "c")
    pairs = [(_build(work, large, "c"), _build(work, small, "c")) for _ in range(3)]
    yield time_of("Generate C, 1,000,000 rows", "100,000 rows", pairs, 12)
    yield memory_of("100,000 rows", pairs, 12)


def amdgpu(work: Path, llvm_source: Path | None, release: int) -> Iterator[Result]:
    """Build the bundled definitions, build them again, and ask them questions."""
    tables = work / "tables.yaml"
    tables.write_text(_TABLES_ONLY, encoding="ascii")
    build = partial(_build, work, tables, "c,python")
    build()
    with skipping("AMDGPU's build against llvm-tblgen"):
        if not llvm_source:
            raise MissingError("there is no --llvm-source")
        yield from _against_tblgen(tables, amdgpu_target(llvm_source, release, work / "llvm.inc"))

    again = _command(work, "amdgpu", "c,python")
    samples = alternately(
        lambda: 1000 * seconds(*again), lambda: 1000 * seconds(sys.executable, "-c", "pass"), 21
    )
    yield Result("Rebuild with nothing changed", "`python -c pass`", "ms", samples, 3)

    asked = [partial(seconds, *TABLEGEN, *question.split()) for question in _QUESTIONS]
    rounds = [([ask() for ask in asked], build().seconds) for _ in range(3)]
    for number, question in enumerate(_QUESTIONS):
        samples = [(times[number], whole) for times, whole in rounds]
        yield Result(
            f"`{' '.join(question.split()[:3])}`", "building the tables", "s", samples, 0.5
        )


def _against_tblgen(source: Path, commands: Sequence[Sequence[str | Path]]) -> Iterator[Result]:
    """Build the tables in `source`, and then all. The peer's first command makes its tables."""
    work, peer = source.parent, str(commands[0][0])
    tables, with_json, whole = [], [], []
    for _ in range(3):
        theirs = [usage(work, *command) for command in commands]
        tables.append((_build(work, source, "c,python"), theirs[0]))
        with_json.append((_build(work, source, "c,python,json"), theirs[0]))
        cpu, wall = sum(run.seconds for run in theirs), sum(run.wall for run in theirs)
        together = Usage(cpu, min(run.mebibytes for run in theirs), wall)
        whole.append((_build(work, "amdgpu", "c,python"), together))
    yield time_of("Build AMDGPU's tables: C and Python", peer, tables, 0.2)
    yield time_of("The same, with `--emit json` too", peer, with_json, 0.2)
    yield time_of("Build all of AMDGPU: C and Python", f"five runs of {peer}", whole, 0.1)
    yield wall_time_of("one after another", whole)
    yield memory_of("the least of them", whole, 1.0)


def _command(work: Path, source: str | Path, emit: str) -> list[str | Path]:
    return [*TABLEGEN, "build", source, "-o", work / "out", "--emit", emit]


def _build(work: Path, source: str | Path, emit: str) -> Usage:
    """Build from nothing."""
    shutil.rmtree(work / "out", ignore_errors=True)
    return usage(work, *_command(work, source, emit))
