"""The generated Python against `json.load` and `dict.get`, on the real MIMG table.

The JSON is a compact list of objects, one for each row of `MIMGInfoTable`. Imports are timed inside
a new process that has already imported `json`. Lookups are timed with the loop over their keys.
"""

import json
import math
import random
import sys
import time
import timeit
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import tablegen
from benchmarks.measure import TABLEGEN, BenchmarkError, Result, alternately, run

_ROUNDS = 21
_KEYS = 20_000

_IMPORT_AND_FIND = """from amdgpu import mimg
base, encoding = mimg.MIMGBaseOpcode.IMAGE_LOAD, mimg.MIMGEncoding.MIMGEncGfx6
assert mimg.get_mimg_opcode_helper(base, encoding, 1, 1).Opcode is not None"""
_LOAD_AND_FIND = """rows = json.load(open('rows.json'))
index = {
    (r["BaseOpcode"], r["MIMGEncoding"], r["VDataDwords"], r["VAddrDwords"]): r for r in rows
}
assert index.get(("IMAGE_LOAD", "MIMGEncGfx6", 1, 1))["Opcode"] is not None"""


def measure(work: Path) -> Iterator[Result]:
    """Import the MIMG module, and look rows up in it."""
    run(*TABLEGEN, "build", "amdgpu", "-o", work, "--emit", "python")
    folder = work / "python"
    table = tablegen.load("amdgpu").tables["MIMGInfoTable"]
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
    (folder / "rows.json").write_text(json.dumps(rows, separators=(",", ":")))

    mimg = _import_without_pyc(folder)
    if [tuple(map(str, row)) for row in mimg.MIMGInfoTable] != [
        tuple(map(str, row)) for row in table.rows
    ]:
        raise BenchmarkError("the Python module and the JSON have different rows")

    def start(name: str, target: float, *flags: str) -> Result:
        ours, theirs = (
            partial(_in_new_process, folder, flags, code)
            for code in (_IMPORT_AND_FIND, _LOAD_AND_FIND)
        )
        samples = alternately(ours, theirs, _ROUNDS)
        return Result(f"Python: {name}", "`json.load` and a dict", "ms", samples, target)

    # This one must come before any run that leaves a .pyc.
    yield start("import and first lookup, without a `.pyc`", math.inf, "-B")
    yield start("import and first lookup", 1.25)
    yield from _lookups(mimg)


def _import_without_pyc(folder: Path) -> ModuleType:
    before = sys.path, sys.dont_write_bytecode
    sys.path, sys.dont_write_bytecode = [str(folder), *sys.path], True
    try:
        return import_module("amdgpu.mimg")
    finally:
        sys.path, sys.dont_write_bytecode = before


def _in_new_process(folder: Path, flags: Sequence[str], code: str) -> float:
    lines = [
        "import json, os, time",
        f"os.chdir({str(folder)!r})",
        "start = time.process_time()",
        code,
        "print(1000 * (time.process_time() - start))",
    ]
    return float(run(sys.executable, *flags, "-c", "\n".join(lines)))


def _lookups(mimg: ModuleType) -> Iterator[Result]:
    by_key = {row[1:5]: row for row in reversed(mimg.MIMGInfoTable)}
    by_opcode = {row.Opcode: row for row in mimg.MIMGInfoTable}
    by_name = {member.name: member for member in mimg.MIMGOpcode}
    # Every variant has a row, so misses by one enum come from a table that few opcodes are in.
    to_lz = {row.L: row for row in mimg.MIMGLZMappingTable}
    without_lz = [base for base in mimg.MIMGBaseOpcode if base not in to_lz]
    helper, from_name = "get_mimg_opcode_helper", "MIMGOpcode.from_name"
    for name, lookup, peer, keys in [
        ("composite key, hits", helper, by_key, list(by_key)),
        ("composite key, misses", helper, by_key, [(*key[:3], 99) for key in by_key]),
        ("enum, hits", "get_mimg_info", by_opcode, list(by_opcode)),
        ("enum, misses", "get_mimglz_mapping_info", to_lz, without_lz),
        ("name, hits", from_name, by_name, " ".join(by_name).split()),
        ("name, misses", from_name, by_name, [f"{name}?" for name in by_name]),
    ]:
        samples = _race(mimg, lookup, peer, random.Random(0).choices(keys, k=_KEYS))
        yield Result(f"Python lookup by {name}", "`dict.get`", "ns", samples, 2)


def _race(
    mimg: ModuleType, lookup: str, peer: Mapping[Any, Any], keys: Sequence[Any]
) -> list[tuple[float, float]]:
    """Time both sides as a caller writes them: each starts from the key's separate parts."""
    parts = "a, b, c, d" if isinstance(keys[0], tuple) else "a"
    calls = (f"{lookup}({parts})", f"peer.get(({parts}))")
    scope = {**vars(mimg), "keys": keys, "peer": peer}
    if not eval(f"all({' is '.join(calls)} for {parts} in keys)", scope):
        raise BenchmarkError(f"{lookup} and its dict give different answers")

    def loop(call: str) -> Callable[[], float]:
        timer = timeit.Timer(f"for {parts} in keys: {call}", timer=time.process_time, globals=scope)
        return lambda: 1e9 * timer.timeit(1) / len(keys)

    return alternately(loop(calls[0]), loop(calls[1]), _ROUNDS)
