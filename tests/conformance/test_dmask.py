"""The dmask rules, against the verdicts of llvm-mc and the merges of llc."""

import re

import pytest

from tests.conformance.support import processor_features
from tests.support import reference
from tests.support.generated import AMDGPU_TABLES, generated

BASES = {row["BaseOpcode"]: row for row in reference("mimg/llvm22/MIMGBaseOpcodesTable.jsonl")}
VARIANTS = {row["Opcode"]: row for row in reference("mimg/llvm22/MIMGInfoTable.jsonl")}
every_release = pytest.mark.parametrize("llvm", [19, 22])


@every_release
def test_every_verdict_and_its_reason(llvm):
    amdgpu, cases = generated(AMDGPU_TABLES, llvm=llvm), reference("encodings/dmask_verdicts.jsonl")
    rows = generated(AMDGPU_TABLES).lookup(
        "getImageOpcode", [(c["cpu"], c["mnemonic"]) for c in cases]
    )
    pairs = [(case, row["base"]) for case, row in zip(cases, rows, strict=True)]
    sizes = amdgpu.call(
        "ImageDataDwords",
        [(c["cpu"], bool(BASES[b]["Gather4"]), c["dmask"], c["tfe"], c["d16"]) for c, b in pairs],
    )
    legal = amdgpu.call("DMaskIsLegal", [(base, case["dmask"]) for case, base in pairs])
    for case, size, allowed in zip(cases, sizes, legal, strict=True):
        fits = size == case["vdata_dwords"]
        assert (fits and allowed) == case["accepted"], case
        assert fits != ("data size" in (case["error"] or "")), case


@every_release
def test_every_dmask_of_a_sample_that_returns_nothing(llvm):
    cases = reference("encodings/dmask_no_return.jsonl")
    assert len(cases) == 16 * sum(base.endswith("_nortn") for base in BASES)
    keys = [(case["base"], case["dmask"]) for case in cases]
    assert generated(AMDGPU_TABLES, llvm=llvm).call("DMaskIsLegal", keys) == [
        c["value"] for c in cases
    ]


def test_data_size_on_every_processor():
    arguments, expected = [], []
    for group in reference("processors/images.json"):
        for case in group["assembled"]:
            variant, words = VARIANTS[case["opcode"]], case["asm"].split()
            base = BASES[variant["BaseOpcode"]]
            if variant["VDataDwords"] and not base["BVH"]:
                dmask = int("".join(re.findall(r"dmask:(\w+)", case["asm"])) or "0", 0)
                fields = (bool(base["Gather4"]), dmask, "tfe" in words, "d16" in words)
                arguments += [(cpu, *fields) for cpu in group["cpus"]]
                expected += [variant["VDataDwords"]] * len(group["cpus"])
    assert generated(AMDGPU_TABLES).call("ImageDataDwords", arguments) == expected


def test_what_a_processor_lacks_is_a_miss():
    features = processor_features()
    for feature, modifiers in {"images": (0, 0), "tfe": (1, 0), "d16": (0, 1)}.items():
        arguments = [(cpu, False, 1, *map(bool, modifiers)) for cpu in features]
        sizes = generated(AMDGPU_TABLES).call("ImageDataDwords", arguments)
        assert [size is not None for size in sizes] == [f[feature] for f in features.values()]


@every_release
def test_every_merge(llvm):
    amdgpu, cases = generated(AMDGPU_TABLES, llvm=llvm), reference("encodings/dmask_merge.jsonl")
    found = amdgpu.call("DMaskMerge", [(c["first"], c["second"]) for c in cases])
    fields = ("merged", "dmask", "first_dwords", "second_dwords")
    assert found == [{name: case[name] for name in fields} for case in cases]


def test_masks_out_of_range_are_misses():
    amdgpu = generated(AMDGPU_TABLES)
    assert amdgpu.call("DMaskMerge", [(0, 1), (1, 0), (1, 16)]) == [None] * 3
    assert amdgpu.call("DMaskIsLegal", [("IMAGE_LOAD", 17)]) == [None]
    assert amdgpu.call("ImageDataDwords", [("gfx900", False, 17, False, False)]) == [None]
