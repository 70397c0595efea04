"""Image instructions as bytes, against llvm-mc, in Python and in C."""

import random
from collections import defaultdict

import pytest

from tests.conformance.support import processor_features
from tests.support import reference
from tests.support.generated import AMDGPU_TABLES, generated

LAYOUTS = reference("encodings/layouts.json")
OPCODES = reference("encodings/opcodes.json")
GROUPS = reference("processors/images.json")
VARIANTS = {row["Opcode"]: row for row in reference("mimg/llvm22/MIMGInfoTable.jsonl")}
CASES = [
    {"cpu": cpu, **case}
    for cpu in OPCODES["image_load"]
    for case in reference(f"encodings/{cpu}.jsonl")
]
OTHER_CASES = [
    {"cpu": cpu, **case} for group in GROUPS for cpu in group["cpus"] for case in group["assembled"]
]

PRINT_READINGS = r"""
#include <stdio.h>
#include "amdgpu/encodings.h"

int main(void) {
  char cpu[32];
  uint8_t bytes[32];
  size_t size, length;
  while (scanf("%31s %zu", cpu, &size) == 2) {
    for (size_t i = 0; i < size; i++)
      if (scanf("%2hhx", &bytes[i]) != 1)
        return 1;
    ImageOperands operands;
    ImageReading reading;
    const ImageOpcodeInfo *row =
        decodeImage(getProcessorByName(cpu)->cpu, bytes, size, &operands, &length);
    for (size_t nth = 0; row && getImageReading(row, &operands, nth, &reading); nth++) {
      printf(" %s", MIMGOpcode_name(reading.variant->Opcode));
      for (size_t i = 0; i < reading.address.count; i++)
        printf(",%d+%d", reading.address.items[i].first, reading.address.items[i].count);
    }
    puts("");
  }
  return 0;
}
"""


@pytest.fixture(scope="module")
def amdgpu():
    return generated(AMDGPU_TABLES)


@pytest.fixture(scope="module")
def patterns(amdgpu):
    """Each row of ImageOpcodes and its pattern, by processor and mnemonic."""
    found = amdgpu.model.tables["ImageOpcodes"].encoding.forms()
    pairs = zip(amdgpu.rows("ImageOpcodes"), found, strict=True)
    return {(row["cpu"], row["mnemonic"]): (row, pattern) for row, pattern in pairs}


def inputs(cases):
    return [(case["cpu"], bytes.fromhex(case["bytes"])) for case in cases]


def variants_of(amdgpu, instructions):
    """The names of the variants that each can be. Both languages must agree, on addresses too."""
    module, readings = amdgpu.module("encodings"), []
    for cpu, data in instructions:
        found = module.decode_image(module.Processor[cpu], data)
        readings.append(module.image_readings(found) if found else [])
    lines = "".join(f"{cpu} {len(data)} {data.hex()}\n" for cpu, data in instructions)
    assert [line.split() for line in amdgpu.run_c(PRINT_READINGS, lines).splitlines()] == [
        [",".join([f"{v.Opcode}", *(f"{first}+{n}" for first, n in ranges)]) for v, ranges in each]
        for each in readings
    ]
    return [[reading.variant.Opcode.name for reading in each] for each in readings]


def test_layouts(amdgpu):
    def spelled(*pieces):
        ranges = (f"{p['hi']}:{p['lo']}" if p["hi"] > p["lo"] else f"{p['lo']}" for p in pieces)
        return ", ".join(ranges)

    expected = set()
    for name, layout in LAYOUTS.items():
        size, counter = layout["bytes"], layout["extra_dwords_field"]
        expected |= {(name, size, spelled(run), run["value"], False) for run in layout["fixed"]}
        for field, pieces in layout["fields"].items():
            expected.add((name, size, spelled(*reversed(pieces)), field, field == counter))
    found = set()
    for row in amdgpu.rows("Layouts"):
        held = row["field"] if row["fixed"] is None else row["fixed"]
        found.add(
            (
                row["layout"].removesuffix("_mimg"),
                row["bytes"],
                row["bits"],
                held,
                row["counts_words"],
            )
        )
    assert found == expected


def test_opcodes_and_absences(amdgpu):
    keys = [(cpu, mnemonic) for mnemonic, cpus in OPCODES.items() for cpu in cpus]
    found = [row and row["opcode"] for row in amdgpu.lookup("getImageOpcode", keys)]
    assert found == [OPCODES[mnemonic][cpu] for cpu, mnemonic in keys]


def test_opcodes_of_every_processor(amdgpu):
    found = {row["cpu"]: {} for row in amdgpu.rows("Processors")}
    for row in amdgpu.rows("ImageOpcodes"):
        found[row["cpu"]][row["mnemonic"]] = row["opcode"]
    # The processors that LLVM 22 dropped have no images.
    dropped = {cpu: {} for cpu, features in processor_features().items() if not features["images"]}
    assert found == dropped | {cpu: group["opcodes"] for group in GROUPS for cpu in group["cpus"]}


def test_gfx12_takes_a_ray_intersection_without_its_prefix(amdgpu):
    names = [f"{kind}_intersect_ray" for kind in ("bvh", "bvh64", "bvh8", "bvh_dual")]
    keys = [(cpu, name) for cpu in ("gfx1200", "gfx1201", "gfx12-generic") for name in names]
    real = amdgpu.lookup("getImageOpcode", [(cpu, f"image_{name}") for cpu, name in keys])
    assert amdgpu.lookup("getImageOpcode", keys) == [
        row | {"mnemonic": name, "opcode": OPCODES[name]["gfx1200"], "alias": True}
        for row, (_, name) in zip(real, keys, strict=True)
    ]
    assert not any(amdgpu.lookup("getImageOpcode", [("gfx1100", name) for name in names]))


def test_an_alias_encodes_and_decodes_to_the_printed_spelling(amdgpu):
    rows = [
        r for r in amdgpu.rows("ImageOpcodes") if r["alias"] and r["cpu"] in OPCODES["image_load"]
    ]
    codes = amdgpu.encode("Image", [(row, {}) for row in rows])
    decoded = amdgpu.decode(
        "Image", [(r["cpu"], code) for r, code in zip(rows, codes, strict=True)]
    )
    found = defaultdict(dict)
    for row, each in zip(rows, decoded, strict=True):
        found[row["cpu"]][row["mnemonic"]] = each.row["mnemonic"]
    assert found == reference("encodings/aliases.json")


def test_fields_encode_to_the_bytes(amdgpu, patterns):
    arguments = []
    for case in CASES:
        row, pattern = patterns[case["cpu"], case["asm"].split()[0]]
        arguments.append((row, {k: v for k, v in case["fields"].items() if k not in pattern.fixed}))
    assert amdgpu.encode("Image", arguments) == [data for _, data in inputs(CASES)]


def test_bytes_decode_to_the_fields(amdgpu, patterns):
    for case, found in zip(CASES, amdgpu.decode("Image", inputs(CASES)), strict=True):
        row, pattern = patterns[case["cpu"], case["asm"].split()[0]]
        assert (found.row, found.size) == (row, len(case["bytes"]) // 2)
        assert {**found.operands, **pattern.fixed} == case["fields"]
        assert pattern.layout.name.removesuffix("_mimg") == case["format"]


def is_told_by_its_bytes(case):
    """Whether no other variant is preferred for the same bytes, judging by the variant alone."""
    variant = VARIANTS[case["opcode"]]
    one_range = variant["MIMGEncoding"] in ("MIMGEncGfx10Default", "MIMGEncGfx11Default")
    padded = one_range and variant["VAddrDwords"] == 8 and "BVH" not in case["opcode"]
    return "dim:" in case["asm"] and "_nortn" not in case["opcode"] and not padded


def test_bytes_name_the_variant(amdgpu):
    cases = CASES + OTHER_CASES
    for case, names in zip(cases, variants_of(amdgpu, inputs(cases)), strict=True):
        assert case["opcode"] in names, case
        if "BVH" in case["opcode"] or is_told_by_its_bytes(case):
            assert names[0] == case["opcode"], case


def test_a_sample_reads_as_returning_nothing_only_with_a_dmask_that_llvm_takes(amdgpu, patterns):
    cases = reference("encodings/dmask_no_return.jsonl")
    cases = [case for case in cases if case["base"] == "IMAGE_SAMPLE_nortn"]
    row, _ = patterns["gfx1030", "image_sample"]
    codes = amdgpu.encode("Image", [(row, {"dmask": case["dmask"]}) for case in cases])
    readings = variants_of(amdgpu, [("gfx1030", code) for code in codes])
    assert ["_nortn" in names[-1] for names in readings] == [case["value"] for case in cases]


def test_sizes_of_each_instruction(amdgpu):
    """ImageSizes holds the address sizes of LLVM's variants, and every size that was assembled."""
    addresses = defaultdict(set)
    for variant in VARIANTS.values():
        addresses[variant["BaseOpcode"], variant["MIMGEncoding"]].add(variant["VAddrDwords"])
    table = amdgpu.model.tables["ImageSizes"]
    cpus = {case["cpu"] for case in OTHER_CASES}
    sizes = {(cpu, base): rest for cpu in cpus for base, *rest in table.on(cpu)}
    for case in CASES + OTHER_CASES:
        variant = VARIANTS[case["opcode"]]
        base, encoding = variant["BaseOpcode"].removesuffix("_nortn"), variant["MIMGEncoding"]
        data, address, nsa_address = sizes[case["cpu"], base]
        assert variant["VDataDwords"] in (0, *data), case
        plain, nsa = encoding.replace("NSA", "Default"), encoding.replace("Default", "NSA")
        separate = addresses[base, nsa] if nsa.endswith(("NSA", "Gfx12")) else set()
        assert (set(address), set(nsa_address)) == (addresses[base, plain] | separate, separate)
    assert sizes["gfx803", "IMAGE_GATHER4"][0] == (4, 5)
    assert sizes["gfx90a", "IMAGE_LOAD"][0] == (1, 2, 3, 4)


def random_instructions(patterns, rng, count):
    """Rows with random operands, each with the number of trailing words that it drew."""
    choices = [(row, pattern) for row, pattern in patterns.values() if not row["alias"]]
    for row, pattern in rng.choices(choices, k=count):
        layout = pattern.layout
        values = {field.name: rng.getrandbits(field.width) for field in layout.fields}
        bits = 8 * (layout.size + 4 * values.get("nsa", 0))
        present = [f.name for f in layout.fields if f.mask < 1 << bits]
        yield row, {name: values[name] for name in present if name not in pattern.fixed}


def test_random_operands_round_trip(amdgpu, patterns):
    cases = list(random_instructions(patterns, random.Random(1), 2000))
    codes = amdgpu.encode("Image", cases)
    whole = [(row["cpu"], code) for (row, _), code in zip(cases, codes, strict=True)]
    expected = [(*case, len(code)) for case, code in zip(cases, codes, strict=True)]
    assert amdgpu.decode("Image", whole) == expected
    assert amdgpu.decode("Image", [(cpu, code + b"\xff") for cpu, code in whole]) == expected
    assert not any(amdgpu.decode("Image", [(cpu, code[:-1]) for cpu, code in whole]))
    assert 0 < sum(map(bool, variants_of(amdgpu, whole))) < len(whole)


def test_arbitrary_bytes_are_a_miss_or_encode_back(amdgpu):
    rng, cpus = random.Random(2), [row["cpu"] for row in amdgpu.rows("Processors")]
    cases = [(rng.choice(cpus), rng.randbytes(rng.randrange(24))) for _ in range(500)]
    # Wholly random bytes seldom match, so most are real instructions with a few bytes replaced.
    for cpu, data in inputs(rng.sample(CASES, 3000)):
        noisy = bytes(rng.getrandbits(8) if rng.random() < 0.2 else byte for byte in data)
        cases.append((rng.choice([cpu, rng.choice(cpus)]), noisy[: rng.randrange(6, 30)]))
    decoded = zip(cases, amdgpu.decode("Image", cases), strict=True)
    hits = [(data, found) for (_, data), found in decoded if found]
    assert 500 < len(hits) < 2500
    codes = amdgpu.encode("Image", [(found.row, found.operands) for _, found in hits])
    assert codes == [data[: found.size] for data, found in hits]
    variants_of(amdgpu, cases)


@pytest.mark.parametrize(
    ("cpu", "mnemonic", "operands"),
    [
        ("gfx900", "image_load", {"vdata": 256}),
        ("gfx900", "image_load", {"ssamp": 1}),
        ("gfx600", "image_load", {"d16": 1}),
        ("gfx90a", "image_load", {"tfe": 1}),
        ("gfx1100", "image_atomic_add", {"d16": 1}),
        ("gfx1010", "image_sample", {"nsa": 1, "vaddr5": 1}),
    ],
)
def test_an_operand_without_a_place_is_refused(amdgpu, patterns, cpu, mnemonic, operands):
    assert amdgpu.encode("Image", [(patterns[cpu, mnemonic][0], operands)]) == [None]


def test_a_processor_without_images_decodes_nothing(amdgpu):
    cpus = next(group["cpus"] for group in GROUPS if not group["opcodes"])
    assert {"gfx942", "gfx1250"} <= set(cpus)
    cases = [(cpu, data) for cpu in cpus for _, data in inputs(CASES[::50])]
    assert not any(amdgpu.decode("Image", cases))
