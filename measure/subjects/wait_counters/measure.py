"""The counters that llc waits for after each AMDGPU instruction."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers, load_folder
from measure.llvm import LLVM, Assembled, expect, in_parallel
from measure.subjects.isa import views
from measure.subjects.isa.census import plain_mnemonics
from measure.subjects.wait_counters.waits import awaited

OLDEST = 22
AT_TOP = {"*": 22}
# LLVM cannot disassemble for the first, so it is asked about the second's image instructions.
_OLD_CPU, _LIKE_OLD = "gfx600", "gfx803"
_IMAGES = ("MIMG", "VIMAGE", "VSAMPLE")
# llc leaves these to the programmer, but an instruction's description says that it raises them.
_DESCRIBED = {"$asynccnt": "asynccnt", "$tensorcnt": "tensorcnt"}
# Before GFX12, llc never waits for what only invalidates a cache or writes it back.
UNTRACKED = {
    *("buffer_wbinvl1", "buffer_wbinvl1_vol", "buffer_wbl2", "buffer_invl2", "buffer_inv"),
    *("buffer_gl0_inv", "buffer_gl1_inv"),
}
_RULE = "TRAFFIC_COUNTERS in amdgpu/isa/attributes.yaml, and each block's `counters`"


def _examples(census: Sequence[Row]) -> list[Row]:
    """Return every variant that can be measured, and only one of each vector ALU mnemonic."""
    examples = {}
    for row in views.binding(census):
        # What follows a call waits for the callee, and a wait cannot be told from those of llc.
        if "call" not in row["effects"] and not row["mnemonic"].startswith("s_wait"):
            is_alu = row["format"].startswith("VOP")
            examples[tuple(plain_mnemonics(row["text"])) if is_alu else row["bytes"]] = row
    return list(examples.values())


def _with_gds(llvm: LLVM, cpu: str, rows: Sequence[Row]) -> list[Row]:
    """Return the DS instructions again with `gds`, for which LLVM has no variants."""
    shared = [row for row in rows if row["format"] == "DS"]
    answers = llvm.assemble(cpu, [f"{row['text']} gds" for row in shared])
    pairs = zip(shared, answers, strict=True)
    return [row | {"bytes": it.code} for row, it in pairs if isinstance(it, Assembled)]


def _machine_ir(llvm: LLVM, rows: Sequence[Row]) -> list[Row]:
    parts = ("amdgpudisassembler", "amdgpudesc", "amdgpuinfo", "amdgpuutils")
    libraries = llvm.run("llvm-config", "--link-static", "--libs", *parts).split()
    source = Path(__file__).with_name("machine_ir.cpp").read_text(encoding="utf-8")
    listed = "\n".join(f"{row['machine']} {row['bytes']}" for row in rows)
    output = llvm.run_cpp(
        f"#define CODES {json.dumps(listed)}\n{source}",
        *libraries,
        *("-lpthread", "-ldl", "-lz", "-ltinfo"),
    )
    expect(len(output.splitlines()) == len(rows), "machine_ir.cpp lost instructions")
    return list(map(json.loads, output.splitlines()))


def _without_results(llvm: LLVM, cpu: str, rows: Sequence[Row]) -> Iterator[Row]:
    """Yield the image atomics and samples that return nothing, which no bytes decode to."""
    images = [row for row in rows if row["format"] in _IMAGES]
    texts = [re.sub(r" +[^,]+", " off", row["text"], count=1) for row in images]
    for row, without_data in zip(images, llvm.assemble(cpu, texts), strict=True):
        if isinstance(without_data, Assembled):
            name = without_data.variant
        elif row["effects"] == ["load", "store"]:
            name = re.sub(r"(_V\d+_V\d+)", r"_NORTN\1", row["ir"]["name"])
        else:
            continue
        yield row | {"ir": row["ir"] | {"name": name, "results": []}}


def _on_old_cpu(llvm: LLVM, rows: Sequence[Row]) -> list[Row]:
    images = [row for row in rows if row["format"] in _IMAGES]
    answers = llvm.assemble(_OLD_CPU, [row["text"] for row in images])
    return [row for row, it in zip(images, answers, strict=True) if isinstance(it, Assembled)]


def _counters(llvm: LLVM, cpu: str, rows: Sequence[Row]) -> dict[str, list[str]]:
    rows = [*rows, *_without_results(llvm, cpu, rows)]
    found = defaultdict[str, set[str]](set)
    for row, counters in zip(rows, awaited(llvm, cpu, [row["ir"] for row in rows]), strict=True):
        counters |= {_DESCRIBED[each] for each in row["ir"]["writes"] if each in _DESCRIBED}
        for mnemonic in plain_mnemonics(row["text"]):
            found[mnemonic] |= counters
    return {mnemonic: sorted(found[mnemonic]) for mnemonic in sorted(found)}


def measure(llvm: LLVM) -> Answers:
    rows = []
    for cpu, census in views.by_machine(load_folder("isa").read(22)["census.jsonl"]).items():
        rows += [*_examples(census), *_with_gds(llvm, cpu, views.binding(census))]
    asked = views.by_machine(
        row | {"ir": it} for row, it in zip(rows, _machine_ir(llvm, rows), strict=True)
    )
    asked[_OLD_CPU] = _on_old_cpu(llvm, asked[_LIKE_OLD])
    answers = in_parallel(lambda cpu: _counters(llvm, cpu, asked[cpu]), asked)
    return {"counters.json": dict(zip(asked, answers, strict=True))}


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    stated = {
        (cpu, row["mnemonic"]): sorted(row["counters"])
        for row in ours.rows("Instructions", ("mnemonic", "revisions", "counters"))
        for cpu in row["revisions"]
    }
    measured = {
        (cpu, mnemonic): counters
        for cpu, found in answers["counters.json"].items()
        for mnemonic, counters in found.items()
    }
    for table, untracked in (("counters", False), ("counters of cache instructions", True)):
        keys = [key for key in measured if (key[1] in UNTRACKED) == untracked]
        own, theirs = (
            [{"cpu": k[0], "mnemonic": k[1], "counters": side[k]} for k in keys if k in side]
            for side in (stated, measured)
        )
        excuse = "llc does not count them, although they are vector memory instructions."
        key = ("cpu", "mnemonic")
        yield Comparison(
            table, own, theirs, key, "mnemonic", _RULE, excuse=excuse if untracked else None
        )
