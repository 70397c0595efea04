"""What llc's memory legalizer adds to each kind of access, on every processor and in every mode."""

import json
from collections.abc import Iterator
from functools import partial

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, in_parallel
from measure.subjects.memory_model.accesses import ACCESS, LEVELS, Access, accesses_to, fences
from measure.subjects.memory_model.legalizer import compiles, legalized
from measure.subjects.processors.measure import known_processors

OLDEST = 19
MODES = ("tgsplit", "cumode")
TARGET = ("cpu", *MODES)
SPACES = ("global", "flat", "local", "region", "private")


def _levels(llvm: LLVM, cpu: str) -> list[str]:
    return [level for level in LEVELS if compiles(llvm, cpu, list(fences([level])))]


def _possible_accesses(llvm: LLVM, cpu: str, levels: list[str]) -> list[Access]:
    """Return every access of a kind that llc can compile to machine code."""

    def kind(access: Access) -> tuple[object, ...]:
        return access.op, access.scope is None, access.returns

    found = []
    for space in SPACES:
        group = list(accesses_to(space, levels))
        samples = {kind(access): access for access in group}
        if not compiles(llvm, cpu, list(samples.values())):
            samples = {key: one for key, one in samples.items() if compiles(llvm, cpu, [one])}
        found += [access for access in group if kind(access) in samples]
    return [*found, *fences(levels)]


def _targets(llvm: LLVM, cpu: str) -> dict[str, list[Row]]:
    """Measure a processor, and each mode that changes what a workgroup needs on it."""
    accesses = _possible_accesses(llvm, cpu, _levels(llvm, cpu))
    probe = [*fences(["workgroup"]), *accesses_to("global", ["workgroup"])]
    probe = [access for access in probe if access.op != "cmpxchg"]
    plain = legalized(llvm, cpu, probe)
    modes = [f"{cpu}+{mode}" for mode in MODES if legalized(llvm, f"{cpu}+{mode}", probe) != plain]
    return {target: legalized(llvm, target, accesses) for target in (cpu, *modes)}


def measure(llvm: LLVM) -> Answers:
    """Targets with the same rows share the file of the first, which `targets.json` names."""
    answers: Answers = {}
    first: dict[str, str] = {}
    files = {}
    cpus = sorted(llvm.processors(), key=lambda cpu: "generic" in cpu)
    for targets in in_parallel(partial(_targets, llvm), cpus):
        for target, rows in targets.items():
            files[target] = first.setdefault(json.dumps(rows), f"{target}.jsonl")
            answers.setdefault(files[target], rows)
    return answers | {"targets.json": files}


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    theirs = []
    for target, file in answers["targets.json"].items():
        cpu, _, mode = target.partition("+")
        settings = {"cpu": cpu} | {name: name == mode for name in MODES}
        theirs += [settings | row for row in answers[file]]
    # A processor that the release dropped keeps its old rows, and is not missed in LLVM.
    cpus = {*known_processors(ours), *answers["targets.json"]}
    rows = [row for row in ours.rows("MemoryModel") if row["cpu"] in cpus]
    models = {tuple(map(row.get, TARGET)): row["value"] for row in ours.rows("CacheModelOf")}

    targets, scopes = (
        {tuple(map(row.get, columns)) for row in rows}
        & {tuple(map(row.get, columns)) for row in theirs}
        for columns in (TARGET, ["scope"])
    )

    def rule(row: Row, column: str | None) -> str:
        target = tuple(map(row.get, TARGET))
        if column is not None:
            return f"{models[target]} in amdgpu/memory_model/controls.yaml, and rules.yaml"
        if target not in targets:
            return "the processors and their modes: amdgpu/processors/, and cache_control_of"
        if (row["scope"],) not in scopes:
            return "ScopeLevel in amdgpu/memory_model/accesses.yaml"
        return "the address spaces and scopes of a CacheModel, in amdgpu/memory_model/caches.yaml"

    yield Comparison("MemoryModel", rows, theirs, (*TARGET, *ACCESS), "op", rule)
