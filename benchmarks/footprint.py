"""What a generated instruction set costs to compile, to carry and to start."""

import json
import random
import sys
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from benchmarks.measure import ROOT, TABLEGEN, Result, alternately, run, seconds, usage

_CODE_OBJECT = ROOT / "tests/reference/isa/objects/scan_gfx1100.hsaco"
_LIMIT = "a fixed limit"
_PER_LAYOUT = 10


def measure(work: Path) -> Iterator[Result]:
    """Measure AMDGPU's module, and how the time to compile a decoder grows."""
    module, program = ROOT / "generated/c/amdgpu/isa.c", work / "disassemble"
    small = ["-O2", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-s"]
    example = ROOT / "examples/disassemble.c"
    run("gcc", *small, "-I", module.parents[1], example, module, "-o", program)
    size = program.stat().st_size / 1024
    yield Result("`examples/disassemble.c`, stripped", _LIMIT, "KiB", [(size, 1536)], 1)

    runs = [usage(work, "gcc", "-O2", "-c", module, "-o", work / "isa.o") for _ in range(3)]
    yield Result("Compile AMDGPU's `isa.c`", _LIMIT, "s", [(r.seconds, 20) for r in runs], 1)
    yield Result("The same, peak memory", _LIMIT, "MiB", [(r.mebibytes, 1024) for r in runs], 1)

    samples = alternately(
        lambda: 1000 * seconds(*TABLEGEN, "disasm", "amdgpu", _CODE_OBJECT, "--on", "gfx1100"),
        lambda: 1000 * seconds(sys.executable, "-c", "pass"),
        11,
    )
    yield Result("`disasm amdgpu`, after the first run", "`python -c pass`", "ms", samples, 15)

    large, few = (_made_up(work, count) for count in (30_000, 3_000))
    for name, what in (("made_up", "a table's decoder"), ("isa", "an instruction set")):
        compile_ = partial(seconds, "gcc", "-O2", "-c", "-o", work / "made_up.o")
        samples = alternately(
            partial(compile_, large / f"{name}.c"), partial(compile_, few / f"{name}.c"), 3
        )
        yield Result(f"Compile {what}, 30,000 instructions", "3,000 of them", "s", samples, 10)


def _made_up(work: Path, count: int) -> Path:
    """Build instructions in layouts that each have fields of their own. Return the C's folder."""
    draw, layouts = random.Random(0), {}
    for number in range(count // _PER_LAYOUT):
        cuts = pairwise([16, *sorted(draw.sample(range(17, 64), 3)), 64])
        fields = {name: f"{end - 1}:{low}" for name, (low, end) in zip("abcd", cuts, strict=True)}
        fields["op"] = "15:12"
        layouts[f"L{number}"] = {"bytes": 8, "fixed": {"11:0": number}, "fields": fields}
    rows = [[f"i{n}", f"L{n // _PER_LAYOUT}", {"op": n % _PER_LAYOUT}] for n in range(count)]
    block = {"columns": ["name", "layout", "fixed"], "rows": rows}
    encoding = {"name": "MadeUp", "layout": "layout", "fixed": "fixed"}
    definitions = {
        "layouts": layouts,
        "classes": {"Made": {"fields": {"layout": "Layout", "fixed": "map<string, u8>"}}},
        "records": [{"class": "Made", **block}],
        "tables": {"MadeUpTable": {"of": "Made", "fields": ["name"], "encoding": encoding}},
        "instruction_set": {"instructions": [{"syntax": "{a}, {b}, {c}, {d}", **block}]},
    }
    source, out = work / "made_up.yaml", work / str(count)
    source.write_text(json.dumps(definitions, indent=0), encoding="ascii")
    run(*TABLEGEN, "build", source, "-o", out, "--emit", "c")
    return out / "c/made_up"
