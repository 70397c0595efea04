"""How llvm-mc encodes image instructions and judges their dmasks, and which loads llc merges."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, Assembled, expect
from measure.subjects.encodings.cases import Data, Drawer
from measure.subjects.encodings.layouts import LAYOUTS, REFERENCE_CPUS, pack, read, word_of
from measure.subjects.encodings.merges import merges
from measure.subjects.mimg import measure as mimg

OLDEST = 19
AT_TOP = {"*": 22}
_VERDICTS = 168
_HAS_EVERY_SAMPLE = "gfx1030"
_DMASK_ERROR = "image data size does not match|invalid (atomic image|image_gather) dmask"


class Survey(NamedTuple):
    """A processor's base opcodes and their mnemonics, each spelling's `op`, and its aliases."""

    instructions: list[tuple[Row, str]]
    opcodes: dict[str, int]
    aliases: dict[str, str]


def _spellings(base: Row) -> list[str]:
    """Return names that the assembler might take. It cannot be asked for a list of its aliases."""
    name = re.sub("_nortn$|_a16$|_X$", "", base["BaseOpcode"]).lower()
    names = [name, name.removeprefix("image_")]
    if base["Atomic"]:
        stem = re.sub("^[suf](?=m[ia])|_flt$", "", name.removeprefix("image_atomic_"))
        types = ("int", "uint", "flt", "num_flt")
        names += [f"image_atomic_f{stem}", *(f"image_atomic_{stem}_{type_}" for type_ in types)]
    return list(dict.fromkeys(names))


def _survey(llvm: LLVM, drawer: Drawer, cpu: str) -> Survey:
    tries = [
        (base, mnemonic, drawer.case(cpu, base, drawer.data(cpu, base), plain=True))
        for base in drawer.bases
        for mnemonic in _spellings(base) * 4  # A processor may lack some sizes.
        if not base["BVH"] or REFERENCE_CPUS[cpu] >= 10
    ]
    answers = llvm.assemble(cpu, [f"{mnemonic} {case.operands}" for _, mnemonic, case in tries])
    instructions, opcodes, aliases = {}, {}, {}
    for (base, mnemonic, case), answer in zip(tries, answers, strict=True):
        if isinstance(answer, Assembled):
            opcodes[mnemonic] = read(word_of(answer.code), LAYOUTS[case.format]["fields"]["op"])
            if (printed := answer.text.split()[0]) != mnemonic:
                aliases[mnemonic] = printed
            elif re.match(rf"{base['BaseOpcode']}(_NORTN)?_(V\d|n?sa|gfx)", answer.variant):
                instructions[base["BaseOpcode"]] = base, mnemonic
    return Survey(list(instructions.values()), opcodes, aliases)


def _encodings(llvm: LLVM, drawer: Drawer, cpu: str, survey: Survey) -> list[Row]:
    """Assemble each instruction twice, and then more at random, the many samples least often."""
    count = 400 if cpu == "gfx90a" else 500 if REFERENCE_CPUS[cpu] < 10 else 800
    weights = [4 if b["BVH"] else 1 if b["Sampler"] else 2 for b, _ in survey.instructions]
    picks = survey.instructions * 2
    picks += drawer.rng.choices(survey.instructions, weights, k=count - len(picks))
    picks.sort(key=lambda pick: pick[0]["BaseOpcode"])
    cases = [(mnemonic, drawer.case(cpu, base, drawer.data(cpu, base))) for base, mnemonic in picks]
    lines = [f"{mnemonic} {case.operands}" for mnemonic, case in cases]
    rows = []
    for (mnemonic, case), line, answer in zip(cases, lines, llvm.assemble(cpu, lines), strict=True):
        fields = case.fields | {"op": survey.opcodes[mnemonic]}
        text, code, variant = answer if isinstance(answer, Assembled) else (line, None, None)
        row = {"asm": text, "bytes": code, "opcode": variant}
        rows.append(row | {"format": case.format, "fields": fields})
    return rows


def _verdicts(llvm: LLVM, drawer: Drawer, cpu: str, survey: Survey) -> list[Row]:
    """Assemble instructions of which every other one has a wrong dmask or size of data."""
    kinds = defaultdict(list)
    for base, mnemonic in survey.instructions:
        if not base["BVH"] and not (base["Sampler"] and base["NoReturn"]):
            flags = ("AtomicX2", "Atomic", "Gather4", "Sampler", "Store")
            kinds[next(filter(base.get, flags), "")].append((base, mnemonic))
    weights = [1 if kind == "AtomicX2" else 3 for kind in kinds]
    rows: dict[tuple[object, ...], Row] = {}
    while len(rows) < _VERDICTS:
        [kind] = drawer.rng.choices(list(kinds), weights)
        base, mnemonic = drawer.rng.choice(kinds[kind])
        data = drawer.data(cpu, base, legal=len(rows) % 2 == 0)
        asm = f"{mnemonic} {drawer.case(cpu, base, data, plain=True).operands}"
        row = {"cpu": cpu, "asm": asm, "mnemonic": mnemonic, "dmask": data.dmask, "tfe": data.tfe}
        rows[mnemonic, *data] = row | {"d16": data.d16, "vdata_dwords": data.dwords}
    answers = llvm.assemble(cpu, [row["asm"] for row in rows.values()])
    for row, answer in zip(rows.values(), answers, strict=True):
        error = answer if isinstance(answer, str) else None
        row |= {"accepted": error is None, "error": error}
    # What is rejected for another reason says nothing about dmasks.
    judged = [
        row for row in rows.values() if row["accepted"] or re.match(_DMASK_ERROR, row["error"])
    ]
    expect(len(judged) > _VERDICTS * 0.9, "llvm-mc has other messages for a wrong dmask now")
    return judged


def _no_return_verdicts(llvm: LLVM, drawer: Drawer, cpu: str, survey: Survey) -> list[Row]:
    """Try every dmask on each sample that returns nothing."""
    rows, lines = [], []
    for base, mnemonic in survey.instructions:
        for dmask in range(16 * (base["Sampler"] and base["NoReturn"])):
            case = drawer.case(cpu, base, Data(dmask, False, False, 0), plain=True)
            rows.append({"base": base["BaseOpcode"], "dmask": dmask})
            lines.append(f"{mnemonic} {case.operands}")
    answers = zip(rows, llvm.assemble(cpu, lines), strict=True)
    return [row | {"value": isinstance(answer, Assembled)} for row, answer in answers]


@cache
def measure(llvm: LLVM) -> Answers:
    answers: Answers = {"layouts.json": LAYOUTS, "dmask_verdicts.jsonl": []}
    surveys = {}
    for cpu in REFERENCE_CPUS:
        drawer = Drawer(mimg.measure(llvm), random.Random(cpu))
        surveys[cpu] = survey = _survey(llvm, drawer, cpu)
        expect(survey.instructions, f"llvm-mc takes no image instruction for {cpu}")
        answers[f"{cpu}.jsonl"] = _encodings(llvm, drawer, cpu, survey)
        answers["dmask_verdicts.jsonl"] += _verdicts(llvm, drawer, cpu, survey)
        if cpu == _HAS_EVERY_SAMPLE:
            answers["dmask_no_return.jsonl"] = _no_return_verdicts(llvm, drawer, cpu, survey)
    mnemonics = sorted({mnemonic for survey in surveys.values() for mnemonic in survey.opcodes})
    return answers | {
        "opcodes.json": {m: {c: s.opcodes.get(m) for c, s in surveys.items()} for m in mnemonics},
        "aliases.json": {cpu: survey.aliases for cpu, survey in surveys.items() if survey.aliases},
        "dmask_merge.jsonl": merges(llvm),
    }


def _decoding(answers: Answers, ours: Ours) -> Comparison:
    """Our decoder is given the bytes that each case's fields pack to."""
    module, own, theirs = ours.module("encodings"), [], []
    for cpu in REFERENCE_CPUS:
        for number, case in enumerate(answers[f"{cpu}.jsonl"]):
            mnemonic, fields = case["asm"].split()[0], case["fields"]
            code = pack(LAYOUTS[case["format"]], fields)
            row = {"cpu": cpu, "case": number, "instruction": mnemonic}
            found = module.decode_image(module.Processor[cpu], bytes.fromhex(code))
            # Bytes that no variant can stand for are rejected here too.
            if readings := found and module.image_readings(found):
                variants = [reading.variant.Opcode.name for reading in readings]
                variant = case["opcode"] if case["opcode"] in variants else variants
                cells = {"mnemonic": found.row.mnemonic, "variant": variant}
                own.append(row | cells | {"fields": fields | found.fields, "as_packed": True})
            if case["bytes"]:
                cells = {"mnemonic": mnemonic, "variant": case["opcode"], "fields": fields}
                theirs.append(row | cells | {"as_packed": case["bytes"] == code})
    rule = "amdgpu/encodings/layouts.yaml and operands.yaml"
    return Comparison("decodeImage", own, theirs, ["cpu", "case"], "instruction", rule)


def _dmasks(answers: Answers, ours: Ours) -> Comparison:
    bases = {(row["cpu"], row["mnemonic"]): row["base"] for row in ours.rows("ImageOpcodes")}
    gathers = {row["BaseOpcode"]: row["Gather4"] for row in ours.rows("MIMGBaseOpcodesTable")}
    sizes, legal = (
        {tuple(row.values())[:-1]: row["value"] for row in ours.rows(function)}
        for function in ("ImageDataDwords", "DMaskIsLegal")
    )
    own, theirs = [], answers["dmask_verdicts.jsonl"]
    for case in theirs:
        if base := bases.get((case["cpu"], case["mnemonic"])):
            size = sizes.get((case["cpu"], gathers[base], case["dmask"], case["tfe"], case["d16"]))
            accepted = size == case["vdata_dwords"] and legal[base, case["dmask"]]
            own.append(case | {"accepted": accepted})
    key = ("cpu", "mnemonic", "dmask", "tfe", "d16", "vdata_dwords")
    return Comparison("dmasks", own, theirs, key, "mnemonic", "amdgpu/encodings/dmask.yaml")


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    """The opcodes are compared in `processors`, which has those of every processor."""
    if "ImageOpcodes" in ours.model().tables:
        yield _decoding(answers, ours)
        yield _dmasks(answers, ours)
    theirs = answers["dmask_no_return.jsonl"]
    samples = {row["base"] for row in theirs}
    own = [row for row in ours.rows("DMaskIsLegal") if row["base"] in samples]
    rule = "DMaskIsLegal in amdgpu/encodings/dmask.yaml"
    yield Comparison("DMaskIsLegal", own, theirs, ["base", "dmask"], "base", rule)
    names = {"first": "a", "second": "b"}
    merged = [{names.get(k, k): v for k, v in row.items()} for row in answers["dmask_merge.jsonl"]]
    rule = "DMaskMerge in amdgpu/encodings/dmask.yaml"
    yield Comparison("DMaskMerge", ours.rows("DMaskMerge"), merged, ["a", "b"], "a", rule)
