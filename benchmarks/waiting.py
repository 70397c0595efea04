"""What a user waits for before the first line: after installing, and after an edit."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import (
    ROOT,
    TABLEGEN,
    BenchmarkError,
    MissingError,
    Result,
    run,
    seconds,
    skipping,
)

_OBJECT = ROOT / "tests/reference/isa/objects/scan_gfx1100.hsaco"
_ROUNDS = 3
_EDITED = "isa/scalar/control.yaml"


def measure(work: Path) -> Iterator[Result]:
    """Time first runs, and runs after an edit."""
    with skipping("the first run after installing"):
        yield from _first_run(work)
    yield from _after_an_edit(work)


def _first_run(work: Path) -> Iterator[Result]:
    pip = sys.executable, "-m", "pip", "--quiet"
    try:
        run(*pip, "wheel", "--no-deps", "--wheel-dir", work / "wheel", ROOT)
    except BenchmarkError:
        raise MissingError("pip cannot build the wheel") from None
    [wheel], site = (work / "wheel").iterdir(), work / "site"

    def first_and_later(*flags: str) -> tuple[float, float]:
        for folder in (site, work / "cache"):
            shutil.rmtree(folder, ignore_errors=True)
        run(*pip, "install", "--no-deps", *flags, "--target", site, wheel)
        # With -P the working folder, which may be a checkout, does not hide what was installed.
        python = "env", f"PYTHONPATH={site}", sys.executable, "-P"
        first, later = (
            seconds(*python, "-m", "tablegen", "disasm", "amdgpu", _OBJECT) for _ in range(2)
        )
        return first, later

    for what, flags in (
        ("First `disasm amdgpu` after `pip install`", ()),
        ("The same, installed without `.pyc` files", ("--no-compile",)),
    ):
        yield Result(what, "a later one", "s", [first_and_later(*flags) for _ in range(_ROUNDS)], 5)


def _after_an_edit(work: Path) -> Iterator[Result]:
    copy, program = work / "amdgpu", work / "program.s"
    shutil.copytree(ROOT / "definitions/amdgpu", copy)
    program.write_text("v_add_f32 v0, v1, v2\ns_endpgm\n", encoding="ascii")
    commands: dict[str, tuple[str | Path, ...]] = {
        "`disasm` of a gfx1100 file": ("disasm", copy, _OBJECT),
        "`asm --on gfx942`": ("asm", copy, program, "--on", "gfx942", "--hex"),
        "`asm --on gfx1250`": ("asm", copy, program, "--on", "gfx1250", "--hex"),
    }

    def edited(*arguments: str | Path) -> float:
        # Any change to a file counts as one to all that it declares.
        with (copy / _EDITED).open("a", encoding="ascii") as file:
            file.write("# An edit\n")
        return seconds(*TABLEGEN, *arguments)

    def one_round() -> tuple[dict[str, float], float]:
        shutil.rmtree(work / "out", ignore_errors=True)
        whole = edited("build", copy, "-o", work / "out")
        return {what: edited(*command) for what, command in commands.items()}, whole

    rounds = [one_round() for _ in range(_ROUNDS)]
    for what in commands:
        samples = [(times[what], whole) for times, whole in rounds]
        yield Result(f"{what} after an edit to a copy of AMDGPU", "its build", "s", samples, 0.25)
