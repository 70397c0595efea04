"""What llc selects for each `atomicrmw`, on each of its processors."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, Assembled, checked, function_bodies, in_parallel
from measure.subjects.atomics.operations import function, operations

OLDEST = 19
PLACES = {"global": 1, "flat": 0, "local": 3}
_OPTIONS = (
    "-mtriple=amdgcn-amd-amdhsa",
    "-O1",
    "-amdgpu-atomic-optimizer-strategy=None",
    "-amdhsa-code-object-version=6",  # The generic processors need it.
)
_INSTRUCTION = re.compile(r"^\t((?:buffer|flat|global)_atomic_\w+|ds_\w+_rtn_\w+)", re.MULTILINE)


class _Placement(NamedTuple):
    op: str
    place: str
    relaxed: bool


def _function(number: int, case: _Placement) -> str:
    ordering, attributes = 'syncscope("agent") monotonic', ""
    if case.relaxed:
        ordering += ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}"
        attributes = '"amdgpu-unsafe-fp-atomics"="true"'
    return function(f"f{number}", case.op, "%v", PLACES[case.place], ordering, attributes)


def _spelling(body: str) -> str:
    names = "+".join(sorted(set(_INSTRUCTION.findall(body))))
    return "cmpxchg_loop" if re.search("cmpswap|cmpst", names) else names


def _instructions(llvm: LLVM, cpu: str, cases: Sequence[_Placement]) -> list[str]:
    """Return the instruction for each case. One failure stops llc, so then ask about each half."""
    module = "".join(_function(number, case) for number, case in enumerate(cases))
    done = llvm.attempt("llc", *_OPTIONS, f"-mcpu={cpu}", stdin=module)
    if "Cannot select" not in done.stderr:
        return list(map(_spelling, function_bodies(checked(done).stdout).values()))
    if len(cases) == 1:
        return ["llc_error"]
    half = len(cases) // 2
    return _instructions(llvm, cpu, cases[:half]) + _instructions(llvm, cpu, cases[half:])


def select(llvm: LLVM, cpu: str, ops: Sequence[str]) -> dict[str, dict[str, list[str]]]:
    """Map operation and place to the plain instruction and the relaxed one."""
    has_flat = isinstance(llvm.assemble(cpu, ["flat_load_dword v0, v[0:1]"])[0], Assembled)
    places = [place for place in PLACES if place != "flat" or has_flat]
    cases = [_Placement(*case) for case in product(ops, places, (False, True))]
    found: dict[str, dict[str, list[str]]] = {op: {place: [] for place in places} for op in ops}
    for case, instruction in zip(cases, _instructions(llvm, cpu, cases), strict=True):
        found[case.op][case.place].append(instruction)
    return found


def measure(llvm: LLVM) -> Answers:
    cpus, ops = llvm.processors(), list(operations(llvm))
    selected = in_parallel(lambda cpu: select(llvm, cpu, ops), cpus)
    return {"selected.json": dict(zip(cpus, selected, strict=True))}


def by_age(whole: Comparison, ours: Ours) -> Iterator[Comparison]:
    """Part the operations that our release has from those that came later."""
    others = {row["op"] for row in ours.rows("AtomicOps") if row["llvm"] > ours.release}

    def part(other: bool) -> Comparison:
        own, theirs = (
            [row for row in rows if (row["op"] in others) == other]
            for rows in (whole.ours, whole.theirs)
        )
        return replace(whole, ours=own, theirs=theirs)

    yield part(other=False)
    excuse = "the operations of a later release are in the tables too, whatever `llvm` is."
    yield replace(part(other=True), table=f"{whole.table}, of later releases", excuse=excuse)


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    key = ("op", "cpu", "place", "relaxed")
    # A processor that LLVM dropped keeps its rows, which this release cannot judge.
    own = [
        row
        for row in ours.rows("AtomicInstructions")
        if row["place"] in PLACES and row["cpu"] in answers["selected.json"]
    ]
    theirs: list[Row] = [
        dict(zip(key, (op, cpu, place, relaxed), strict=True)) | {"instruction": instruction}
        for cpu, ops in answers["selected.json"].items()
        for op, places in ops.items()
        for place, pair in places.items()
        for relaxed, instruction in zip((False, True), pair, strict=True)
    ]
    rule = "atomic_instruction in amdgpu/atomics/instructions.yaml"
    modelled = {row["cpu"] for row in own}
    known = [row for row in theirs if row["cpu"] in modelled]
    yield from by_age(Comparison("AtomicInstructions", own, known, key, "op", rule), ours)
    others = [row for row in theirs if row["cpu"] not in modelled]
    cpus = ", ".join(dict.fromkeys(row["cpu"] for row in others))
    yield Comparison(f"AtomicInstructions on {cpus}", [], others, key, "op", rule)
