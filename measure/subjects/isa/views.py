"""LLVM's answers, arranged as the comparison and the tests need them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from measure.compare import Row
from measure.folders import REFERENCE, Answers
from measure.subjects.isa.census import plain_mnemonics

_NUMBERED_FILES = ("s", "v", "a", "ttmp")


class Typed(NamedTuple):
    """A line of typed.txt on one machine. It `may_differ` if we part from LLVM on purpose."""

    machine: str
    text: str
    may_differ: bool


def typed_lines() -> Iterator[Typed]:
    machines: list[str] = []
    for line in (REFERENCE / "isa" / "typed.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            machines = line.strip("[]").split(", ")
        elif line and not line.startswith("#"):
            yield from (Typed(each, line.removeprefix("! "), line[0] == "!") for each in machines)


def by_machine(rows: Iterable[Row]) -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row["machine"]].append(row)
    return found


def codes_of(rows: Iterable[Row]) -> list[bytes]:
    return [bytes.fromhex(row["bytes"]) for row in rows]


def binding(rows: Iterable[Row]) -> list[Row]:
    """Return the rows whose text must be ours. If that is null, we must not decode the bytes."""
    return [row for row in rows if not is_fault(row) and row["verdict"] != "flawed"]


def is_fault(row: Row) -> bool:
    """Whether LLVM prints an accumulation register in a flat atomic before they can stand there."""
    too_early = re.match("gfx(8|90[^a]|9-generic)", row["machine"])
    return bool(too_early and re.match(r"(flat|global)_atomic\w+ a", row["text"] or ""))


def must_assemble(row: Row) -> bool:
    """Whether LLVM assembles a text back, other than where it forgets that `ttmp` is scalar."""
    is_overlooked = re.match(r"v_pk_(fma|mul|add)_f32 .*ttmp", row["text"] or "")
    return row["verdict"] == "round_trip" and not (is_overlooked and "gfx125" in row["machine"])


def mnemonics_of(answers: Answers) -> dict[str, set[str]]:
    """Return those that each processor prints, without their suffixes. Of VOPD, it is the first."""
    census = by_machine(answers["census.jsonl"])
    printed = {cpu: {row["mnemonic"] for row in rows} for cpu, rows in census.items()}
    for it in answers["processors.jsonl"]:
        if " " not in it["machine"]:
            printed[it["machine"]] = printed[it["like"]] - {*it["missing"]} | {*it["extra"]}
    # LLVM prints these only with true16, which is not GFX12's default. The hardware has them.
    for cpu in (cpu for cpu in printed if cpu.startswith("gfx12")):
        printed[cpu] = printed[cpu] | {"v_mov_b16", "v_swap_b16"}
    return {cpu: {plain_mnemonics(each)[0] for each in names} for cpu, names in printed.items()}


def uses(instruction: Any) -> Row:
    """Return what the census says of an instruction that we have decoded."""

    def spelt(register: Any) -> str:
        file, first = register.file.name, register.first
        if file in _NUMBERED_FILES:
            return f"{file}[{first}:{first + register.size - 1}]"
        return str(register.name if file in ("sink", "special", "state") else file)

    return {
        "reads": sorted(set(map(spelt, instruction.reads))),
        "writes": sorted(set(map(spelt, instruction.writes))),
        "effects": sorted(effect.name.lower() for effect in instruction.effects),
    }
