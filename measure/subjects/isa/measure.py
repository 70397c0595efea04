"""The whole AMDGPU instruction set: what LLVM decodes, prints and assembles on each processor."""

import multiprocessing
import random
import re
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from multiprocessing.pool import Pool
from pathlib import Path
from typing import Any

from measure.compare import Comparison, Ours, Row
from measure.folders import REFERENCE, Answers, load_folder
from measure.llvm import LLVM
from measure.subjects.isa import census, corrections, driver, views
from measure.subjects.isa.cases import cases
from measure.subjects.isa.census import Census, Key, key_of
from measure.subjects.isa.driver import Machine
from measure.subjects.isa.formats import generation_of
from measure.subjects.isa.spellings import spellings

OLDEST = 22
AT_TOP = {"*": 22}
# These are searched in full. Any other processor is stored as its differences from one of them.
CPUS = [
    *("gfx803", "gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950"),
    *("gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1200", "gfx1250"),
]
# The other wave size and the other setting of true16, for those that have them.
MODES = [
    *(f"{cpu} +wavefrontsize64" for cpu in CPUS[7:12]),
    *("gfx1100 -real-true16", "gfx1150 -real-true16"),
    *("gfx1200 +real-true16", "gfx1250 +real-true16"),
]
OBJECTS = REFERENCE / "isa" / "objects"
_RULE = "amdgpu/isa"


def _rows(machine: Machine, codes: Iterable[bytes]) -> list[Row]:
    return [machine.row(code) for code in dict.fromkeys(codes)]


def _typed(machine: Machine) -> list[Row]:
    lines = [each.text for each in views.typed_lines() if each.machine == machine.name]
    codes = zip(lines, map(machine.assemble, lines), strict=True)
    return [{"machine": machine.name, "text": line, "bytes": c and c.hex()} for line, c in codes]


def _search(library: Path, cpu: str, real: list[bytes]) -> dict[str, list[Row]]:
    """Return the rows of each file for one of `CPUS`."""
    machine = Machine(library, cpu)
    search, rng = Census(machine), random.Random(cpu)
    search.sweep()
    search.search_further()
    rows = [row for key in sorted(search.found) for row in search.rows(key)]
    noise = dict.fromkeys(machine.code for word in census.noise(rng, 1000) if machine.decode(word))
    aliases = census.aliases(machine, rows).items()
    return {
        "census": rows,
        "spellings": _rows(machine, list(spellings(search, rows))),
        "cases": _rows(machine, list(cases(search, rows, rng, 1))),
        "real": _rows(machine, real),
        "noise": [{"machine": cpu, "bytes": code.hex()} for code in noise],
        "aliases": [{"machine": cpu, "alias": old, "mnemonic": new} for old, new in aliases],
        "typed": _typed(machine),
    }


def _relate(
    library: Path, name: str, keys: dict[str, set[Key]], known: dict[str, list[Row]]
) -> dict[str, list[Row]]:
    """Find which of some processors a machine is most like, and the rows in which it differs."""
    machine = Machine(library, name)
    search = Census(machine)
    if name in MODES:
        like, missing = machine.cpu, set()
    else:
        search.sweep(tries=(20, 60))
        like = min(keys, key=lambda cpu: len(keys[cpu] ^ search.found.keys()))
        missing = keys[like] - search.found.keys()
    extra = [row for key in sorted(search.found.keys() - keys[like]) for row in search.rows(key)]
    again = [(row, machine.row(bytes.fromhex(row["bytes"]))) for row in known[like]]
    changed = [new for old, new in again if any(old[k] != new[k] for k in ("text", "verdict"))]
    relation = {"machine": name, "like": like, "missing": sorted(key.mnemonic for key in missing)}
    return {
        "processors": [relation | {"extra": sorted({row["mnemonic"] for row in extra})}],
        "others": _rows(machine, views.codes_of(changed + extra)),
        "typed": _typed(machine),
    }


def _drawn(library: Path, name: str, examples: list[Row], seed: int) -> list[Row]:
    machine, rng = Machine(library, name), random.Random(f"{seed} {name}")
    usable = [row | machine.row(bytes.fromhex(row["bytes"])) for row in examples]
    rows = _rows(machine, list(cases(Census(machine), usable, rng, 1)))
    for row in rows:
        line = census.without_suffix(row["text"])
        code = machine.assemble(line)
        row["short"] = {"text": line, "bytes": code and code.hex()}
    return rows


def fresh_cases(llvm: LLVM, examples: dict[str, list[Row]], seed: int) -> dict[str, list[Row]]:
    """Draw new cases on some machines, from rows of the census.

    `short` holds the text of each without its suffix, and the bytes that LLVM chooses for that.
    """
    with tempfile.TemporaryDirectory() as folder, _pool() as pool:
        library = driver.build(llvm, Path(folder))
        drawn = pool.starmap(_drawn, [(library, *each, seed) for each in examples.items()], 1)
    return dict(zip(examples, drawn, strict=True))


def _pool() -> Pool:
    """Each machine has a process of its own, for the reason that driver.py gives."""
    return multiprocessing.get_context("spawn").Pool(maxtasksperchild=1)


def listed(file: str, listing: str) -> Iterator[Row]:
    """Yield each instruction in a listing like llvm-objdump's, with its label and its target."""
    label = None
    for line in listing.splitlines():
        if found := re.fullmatch(r"\w+ <(.*)>:", line):
            label = found[1]
        elif found := re.fullmatch(r"\t(.*?) *// (\w+): ([\w ]+?)(?: <(.*)>)?", line):
            code = b"".join(bytes.fromhex(word)[::-1] for word in found[3].split())
            row = {"file": file, "address": int(found[2], 16), "bytes": code.hex()}
            yield row | {"text": found[1], "label": label, "target": found[4]}
            label = None


def measure(llvm: LLVM) -> Answers:
    answers: dict[str, list[Row]] = {}

    def add(results: Iterable[dict[str, list[Row]]]) -> None:
        for name, rows in (item for result in results for item in result.items()):
            answers.setdefault(f"{name}.jsonl", []).extend(rows)

    # The libraries that the real code came from are not needed again, only its bytes.
    real = views.by_machine(load_folder("isa").read(OLDEST)["real.jsonl"])
    others = [cpu for cpu in llvm.processors() if cpu not in CPUS and not re.match("gfx[67]", cpu)]
    with tempfile.TemporaryDirectory() as folder, _pool() as pool:
        library = driver.build(llvm, Path(folder))
        searches = [(library, cpu, views.codes_of(real[cpu])) for cpu in CPUS]
        add(pool.starmap(_search, searches, chunksize=1))
        found = views.by_machine(answers["census.jsonl"])
        known = views.by_machine(answers["census.jsonl"] + answers["cases.jsonl"])
        relations = []
        for name in others + MODES:
            peers = [cpu for cpu in CPUS if generation_of(cpu) == generation_of(name)]
            keys = {cpu: set(map(key_of, found[cpu])) for cpu in peers}
            relations.append((library, name, keys, {cpu: known[cpu] for cpu in peers}))
        add(pool.starmap(_relate, relations, chunksize=1))
    for file in sorted(OBJECTS.iterdir()):
        add([{"objects": list(listed(file.name, llvm.run("llvm-objdump", "-d", file)))}])
    return answers


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    isa = ours.module("isa")

    @cache
    def machine(name: str) -> Any:
        cpu, _, feature = name.partition(" ")
        found = isa.Machine(isa.Revision[cpu])
        return found.changed(isa.Feature[feature[1:]], feature[0] == "+") if feature else found

    def assembled(row: Row) -> str | None:
        try:
            return str(machine(row["machine"]).assemble(row["text"]).hex())
        except isa.AssemblyError:
            return None

    def decoded(row: Row) -> Row:
        found = machine(row["machine"]).decode(bytes.fromhex(row["bytes"]))
        own = row | {"text": found and str(found)}
        if views.must_assemble(row) and assembled(row) != row["bytes"]:
            own["verdict"] = "printed"
        is_wrong = found and "reads" in row and not corrections.agrees(row, found)
        return own | (views.uses(found) if is_wrong else {})

    for name in ("census", "spellings", "cases", "real", "others"):
        rows = views.binding(answers[f"{name}.jsonl"])
        rows = [row for row in rows if row["machine"].split()[0] in isa.Revision.__members__]
        yield Comparison(name, list(map(decoded, rows)), rows, ["machine", "bytes"], "text", _RULE)

    excused = {(each.machine, each.text) for each in views.typed_lines() if each.may_differ}
    rows = [row for row in answers["typed.jsonl"] if (row["machine"], row["text"]) not in excused]
    rows = [
        row for row in rows if row["bytes"] or row["text"].split()[0] not in corrections.AMDS_NAMES
    ]
    own = [row | {"bytes": assembled(row)} for row in rows]
    yield Comparison("typed", own, rows, ["machine", "text"], "text", _RULE)

    printed = corrections.with_amds(views.mnemonics_of(answers))
    rows = [{"cpu": cpu, "mnemonic": name} for cpu in printed for name in sorted(printed[cpu])]
    own = [
        {"cpu": cpu, "mnemonic": mnemonic.name}
        for cpu in printed
        if cpu in isa.Revision.__members__
        for mnemonic in isa.Mnemonic
        if machine(cpu).has(mnemonic)
    ]
    yield Comparison("mnemonics", own, rows, ["cpu", "mnemonic"], "mnemonic", _RULE)
