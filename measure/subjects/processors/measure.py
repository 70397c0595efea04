"""The features and the image instructions of every gfx processor, from llvm-mc and llc."""

import json
import random
from collections.abc import Iterator, Sequence
from functools import partial

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, Assembled, expect, in_parallel, rejected_lines
from measure.subjects.encodings import measure as encodings
from measure.subjects.encodings.layouts import LAYOUTS, REFERENCE_CPUS, read, size_of, word_of
from measure.subjects.processors.features import as_measured, features

OLDEST = 19
AT_TOP = {"images.json": 22}
_ASSEMBLED_CASES = 200
_RANDOM_CASES = 500


def assemble(release: int, cpu: str, lines: Sequence[str]) -> list[Assembled | None]:
    """For tests: what the installed llvm-mc of a release makes of each line, if it takes it."""
    answers = LLVM.find(str(release)).assemble(cpu, lines)
    return [answer if isinstance(answer, Assembled) else None for answer in answers]


def _disassemble(llvm: LLVM, cpu: str, codes: Sequence[bytes]) -> list[str | None]:
    marker = "[0x00,0x00,0x80,0xbf]"  # s_nop, which keeps the answers apart
    lines = "".join(f"[{','.join(map(hex, code))}] {marker}\n" for code in codes)
    options = ("-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", "--disassemble")
    done = llvm.attempt("llvm-mc", *options, stdin=lines)
    bad, blocks = rejected_lines(done.stderr), done.stdout.split("s_nop 0\n")[:-1]
    if done.returncode < 0 and len(codes) > 1:
        # It crashed on one of them.
        half = len(codes) // 2
        return _disassemble(llvm, cpu, codes[:half]) + _disassemble(llvm, cpu, codes[half:])
    if done.returncode < 0:
        return [None]
    expect(len(blocks) == len(codes), f"llvm-mc lost instructions:\n{done.stderr[-500:]}")
    return [
        None if number in bad else " ".join(block.replace(".text", "").split())
        for number, block in enumerate(blocks)
    ]


def _random_instruction(rng: random.Random, cases: Sequence[Row]) -> bytes:
    """Return a case in which some fields are changed at random."""
    case = rng.choice(cases)
    layout, word = LAYOUTS[case["format"]], word_of(case["bytes"])
    for pieces in rng.sample(list(layout["fields"].values()), rng.randint(1, 4)):
        for piece in pieces:
            word ^= rng.getrandbits(piece["hi"] - piece["lo"] + 1) << piece["lo"]
    size = size_of(layout, {"nsa": read(word, layout["fields"].get("nsa", []))})
    return (word & (1 << 8 * size) - 1).to_bytes(size, "little")


def _disassembled(llvm: LLVM, cpu: str, cases: Sequence[Row]) -> list[Row]:
    rng = random.Random(0)
    codes = [_random_instruction(rng, cases) for _ in range(_RANDOM_CASES)]
    texts = _disassemble(llvm, cpu, codes)
    again = llvm.assemble(cpu, [text or "rejected" for text in texts])
    exact = [isinstance(back, Assembled) and back.code for back in again]
    return [
        {"bytes": code.hex(), "asm": text, "exact": back == code.hex()}
        for code, text, back in zip(codes, texts, exact, strict=True)
    ]


def _images(llvm: LLVM, cpu: str, generation: int) -> Row:
    """Assemble the text of every case in `encodings`, of whichever processor, for this one."""
    known = encodings.measure(llvm)
    cases = {name: [c for c in known[f"{name}.jsonl"] if c["bytes"]] for name in REFERENCE_CPUS}
    lines = [case["asm"] for own in cases.values() for case in own]
    for name, aliases in known["aliases.json"].items():
        for alias, printed in aliases.items():
            line = next(case["asm"] for case in cases[name] if case["asm"].split()[0] == printed)
            lines.append(line.replace(printed, alias))
    answers = zip(lines, llvm.assemble(cpu, lines), strict=True)
    accepted = [(line, answer) for line, answer in answers if isinstance(answer, Assembled)]
    # Within a generation, the opcode is in the same bits of every format. One that has no layouts
    # yet is read as the one before it.
    nearest = max(own for own in REFERENCE_CPUS.values() if own <= generation)
    similar = [c for name, own in REFERENCE_CPUS.items() if own == nearest for c in cases[name]]
    pieces = LAYOUTS[similar[0]["format"]]["fields"]["op"]
    opcodes = {line.split()[0]: read(word_of(answer.code), pieces) for line, answer in accepted}
    sample = random.Random(0).sample(accepted, min(len(accepted), _ASSEMBLED_CASES))
    return {
        "opcodes": dict(sorted(opcodes.items())),
        "assembled": [dict(zip(("asm", "bytes", "opcode"), a, strict=True)) for _, a in sample],
        # llvm-mc has no disassembler before GFX8.
        "disassembled": _disassembled(llvm, cpu, similar) if opcodes and generation > 7 else [],
    }


def measure(llvm: LLVM) -> Answers:
    cpus = llvm.processors()
    found = dict(zip(cpus, in_parallel(partial(features, llvm), cpus), strict=True))
    encodings.measure(llvm)  # Once, before the threads all ask for it.
    images = in_parallel(lambda cpu: _images(llvm, cpu, found[cpu]["generation"]), cpus)
    groups: dict[str, Row] = {}
    for cpu, answers in zip(cpus, images, strict=True):
        groups.setdefault(json.dumps(answers), {"cpus": [], **answers})["cpus"].append(cpu)
    return {"features.json": found, "images.json": list(groups.values())}


def known_processors(ours: Ours) -> set[str]:
    """Return the processors that our release knows, by the definitions."""
    processors, release = ours.model().classes["Processor"], max(ours.release, OLDEST)
    return {
        name
        for name in processors.records()
        for origin in processors.explain(name).fields
        if origin.field.name == "releases"
        and isinstance(origin.value, tuple)
        and release in origin.value
    }


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    cpus = known_processors(ours)
    own = [{"cpu": r["cpu"]} | as_measured(r) for r in ours.rows("Processors") if r["cpu"] in cpus]
    theirs = [{"cpu": cpu} | found for cpu, found in answers["features.json"].items()]
    yield Comparison("Processors", own, theirs, ["cpu"], "cpu", "amdgpu/processors/tablegen.yaml")

    # A processor that one side lacks has been reported.
    columns, cpus = ("cpu", "mnemonic", "opcode"), cpus & answers["features.json"].keys()
    own = [row for row in ours.rows("ImageOpcodes", columns) if row["cpu"] in cpus]
    theirs = [
        dict(zip(columns, (cpu, *spelling), strict=True))
        for group in answers["images.json"]
        for cpu in group["cpus"]
        if cpu in cpus
        for spelling in group["opcodes"].items()
    ]
    rule = "the rows of amdgpu/mimg/, and hardware_opcode in amdgpu/encodings/opcodes.yaml"
    yield Comparison("ImageOpcodes", own, theirs, columns[:2], "mnemonic", rule)
