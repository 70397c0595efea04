"""The MIMG tables and lookups against LLVM's, for each release and in both languages."""

import itertools
import random
import re

import pytest

from tests.conformance.support import releases_of
from tests.support import reference
from tests.support.generated import AMDGPU_TABLES, generated

KEY = ("BaseOpcode", "MIMGEncoding", "VDataDwords", "VAddrDwords")
MAPPINGS = {"LZ": 9, "MIP": 9, "Bias": 15, "Offset": 15, "G16": 15}
# Each would be a valid key if it were cut down to 8, 16 or 32 bits.
TOO_WIDE = (1 << 8, 1 << 16, 1 << 32)


@pytest.fixture(scope="module", params=releases_of("mimg"), ids="llvm{}".format)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def code(release):
    return generated(AMDGPU_TABLES, llvm=release)


@pytest.fixture(scope="module")
def variants(release):
    return llvm_rows(release, "MIMGInfoTable")


@pytest.fixture(scope="module")
def by_key(variants):
    """LLVM's lookup returns the first of the rows that share a key."""
    return {tuple(row[field] for field in KEY): row for row in reversed(variants)}


def llvm_rows(release, table):
    return reference(f"mimg/llvm{release}/{table}.jsonl")


def llvm_enums(release):
    """Our variants are numbered from 0, and LLVM's from wherever its other instructions end."""
    numbers = reference(f"mimg/llvm{release}/opcode_numbers.json")
    first = min(numbers.values())
    opcodes = {name: number - first for name, number in numbers.items()}
    return reference(f"mimg/llvm{release}/enums.json") | {"MIMGOpcode": opcodes}


def test_a_release_has_the_tables_of_llvm_and_no_others(code, release):
    mappings = [f"MIMG{kind}MappingTable" for kind, since in MAPPINGS.items() if since <= release]
    tables = ["MIMGInfoTable", "MIMGBaseOpcodesTable", "MIMGDimInfoTable", *mappings]
    module = next(output for output in code.model.outputs() if output.name == "mimg")
    assert set(module.tables) == {*tables, *["getAddrSizeMIMGOp"] * (release >= 15)}
    for table in tables:
        expected = llvm_rows(release, table)
        assert list(code.model.tables[table].columns) == list(expected[0]), table
        assert code.rows(table) == expected, table


def test_enums_give_each_number_by_name_and_each_name_by_number(code, release):
    for enum, members in llvm_enums(release).items():
        assert code.numbers(enum, members) == list(members.values()), enum
        assert code.names(enum, members.values()) == list(members), enum
        assert code.names(enum, [len(members), 1 << 16, 1 << 32]) == [None] * 3, enum
        name = next(iter(members))
        assert code.numbers(enum, ["", name + "?", name[1:]]) == [None] * 3, enum


def test_variant_by_opcode(code, variants):
    assert code.lookup("getMIMGInfo", [(row["Opcode"],) for row in variants]) == variants
    assert code.lookup("getMIMGInfo", [(len(variants),), (1 << 16,), (1 << 32,)]) == [None] * 3


def test_variant_by_every_key_and_by_the_keys_around_them(code, release, by_key):
    enums, rng = llvm_enums(release), random.Random(release)
    axes = list(enums["MIMGBaseOpcode"]), list(enums["MIMGEncoding"]), range(12), range(18)
    keys = [*by_key, *(tuple(map(rng.choice, axes)) for _ in range(3000))]
    assert code.lookup("getMIMGOpcodeHelper", keys) == [by_key.get(key) for key in keys]


def test_a_key_too_wide_for_its_field_is_a_miss(code, release):
    enums = llvm_enums(release)
    key = (enums["MIMGBaseOpcode"]["IMAGE_LOAD"], enums["MIMGEncoding"]["MIMGEncGfx6"], 1, 1)
    wide = [
        (*key[:position], key[position] + excess, *key[position + 1 :])
        for position, excess in itertools.product(range(4), TOO_WIDE)
    ]
    found, *misses = code.lookup("getMIMGOpcodeHelper", [key, *wide])
    assert found["Opcode"] == "IMAGE_LOAD_V1_V1"
    assert misses == [None] * len(wide)


def test_base_opcodes_and_mappings_by_every_base_opcode(code, release):
    bases = list(llvm_enums(release)["MIMGBaseOpcode"])
    keys = [*bases, len(bases), *TOO_WIDE]
    lookups = {"getMIMGBaseOpcodeInfo": "MIMGBaseOpcodesTable"} | {
        f"getMIMG{kind}MappingInfo": f"MIMG{kind}MappingTable"
        for kind, since in MAPPINGS.items()
        if since <= release
    }
    for lookup, table in lookups.items():
        rows = {next(iter(row.values())): row for row in llvm_rows(release, table)}
        assert code.lookup(lookup, [(key,) for key in keys]) == list(map(rows.get, keys)), lookup


@pytest.mark.parametrize(
    ("lookup", "field", "misses"),
    [
        ("getMIMGDimInfo", "Dim", [8, *TOO_WIDE]),
        ("getMIMGDimInfoByEncoding", "Encoding", [8, *TOO_WIDE]),
        ("getMIMGDimInfoByAsmSuffix", "AsmSuffix", ["", "2", "4D", "2D_", "2D_ARRAY_MSAA"]),
    ],
)
def test_dimensions(code, release, lookup, field, misses):
    rows = llvm_rows(release, "MIMGDimInfoTable")
    keys = [row[field] for row in rows] + misses
    assert code.lookup(lookup, [(key,) for key in keys]) == rows + [None] * len(misses)


def test_the_assembler_suffix_ignores_case(code, release):
    rows = llvm_rows(release, "MIMGDimInfoTable")
    keys = [(row["AsmSuffix"].lower(),) for row in rows]
    assert code.lookup("getMIMGDimInfoByAsmSuffix", keys) == rows


@pytest.mark.parametrize("llvm", releases_of("mimg")[1:])
def test_address_sizes(llvm):
    expected = {
        (row["BaseOpcode"], dim, a16, g16): sizes[a16 + 2 * g16]
        for row in llvm_rows(llvm, "addr_sizes")
        for dim, sizes in row["AddrWords"].items()
        for a16, g16 in itertools.product([False, True], repeat=2)
    }
    for number in TOO_WIDE:
        expected |= {(number, 0, False, False): None, (0, number, False, False): None}
    found = generated(AMDGPU_TABLES, llvm=llvm).call("getAddrSizeMIMGOp", expected)
    assert found == list(expected.values())


# For each variant, and one past the last: its base opcode, its own key put through getMIMGOpcode
# as it is and with an address that nothing has, and getMaskedMIMGOp for each size.
DATA_SIZES = (0, 1, 2, 3, 4, 5, 10, 257)
HELPERS_IN_C = r"""
#include <stdio.h>
#include "amdgpu/mimg.h"

int main(void) {
  const unsigned sizes[] = {0, 1, 2, 3, 4, 5, 10, 257};
  for (uint64_t opcode = 0; opcode <= MIMGInfoTable_count; opcode++) {
    const MIMGInfo *row = getMIMGInfo(opcode);
    const MIMGBaseOpcodeInfo *base = getMIMGBaseOpcode(opcode);
    printf("%d", base ? (int)base->BaseOpcode : -1);
    for (unsigned more = 0; row && more <= 256; more += 256)
      printf(" %d", getMIMGOpcode(row->BaseOpcode, row->MIMGEncoding, row->VDataDwords,
                                  row->VAddrDwords + more));
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
      printf(" %d", getMaskedMIMGOp(opcode, sizes[i]));
    putchar('\n');
  }
  return 0;
}
"""


def helpers_in_python(mimg):
    for opcode in [*mimg.MIMGOpcode, len(mimg.MIMGOpcode)]:
        row, base = mimg.get_mimg_info(opcode), mimg.get_mimg_base_opcode(opcode)
        answers = [base and base.BaseOpcode]
        if row:
            answers += [mimg.get_mimg_opcode(*row[1:4], row[4] + more) for more in (0, 256)]
        answers += [mimg.get_masked_mimg_op(opcode, size) for size in DATA_SIZES]
        yield [-1 if answer is None else int(answer) for answer in answers]


def test_helpers(code, release, variants, by_key):
    enums = llvm_enums(release)
    numbers = {key: enums["MIMGOpcode"][row["Opcode"]] for key, row in by_key.items()}
    expected = []
    for row in sorted(variants, key=lambda row: enums["MIMGOpcode"][row["Opcode"]]):
        base, encoding, _, address = key = tuple(row[field] for field in KEY)
        masked = [numbers.get((base, encoding, size, address), -1) for size in DATA_SIZES]
        expected.append([enums["MIMGBaseOpcode"][base], numbers[key], -1, *masked])
    expected.append([-1] * (1 + len(DATA_SIZES)))
    assert list(helpers_in_python(code.module("mimg"))) == expected
    lines = code.run_c(HELPERS_IN_C).splitlines()
    assert [list(map(int, line.split())) for line in lines] == expected


def test_llvm_9_spells_the_gfx8_atomics_as_llvm_did():
    code = generated(AMDGPU_TABLES, llvm=9)
    code.rows("MIMGDimInfoTable")  # Writes the C.
    text = (code.folder / "c" / "amdgpu" / "mimg.inc").read_text(encoding="utf-8")
    spelling = (
        "  {{ {Opcode}, {BaseOpcode}, {MIMGEncoding}, {VDataDwords:#x}, {VAddrDwords:#x} }},"
        " // {index}"
    )
    expected = [spelling.format_map(row) for row in reference("mimg/gfx8_atomics_excerpt.jsonl")]
    assert len(expected) == 104
    assert re.findall(r"^  \{ \w+_vi, .*", text, re.MULTILINE) == expected


@pytest.fixture(scope="module")
def base_opcodes():
    ops = generated(AMDGPU_TABLES, llvm=22).model.classes["MIMGBaseOpcode"]
    return [{f.field.name: f.value for f in ops.explain(name).fields} for name in ops.records()]


@pytest.mark.parametrize(
    ("cpu", "column"),
    [
        ("gfx600", "gfx6"),
        ("gfx700", "gfx6"),
        ("gfx900", "gfx8"),
        ("gfx1030", "gfx10"),
        ("gfx1100", "gfx11"),
        ("gfx1200", "gfx12"),
    ],
)
def test_hardware_opcodes_are_those_of_llvm_mc(base_opcodes, cpu, column):
    """Each of these processors has every instruction of its column."""
    found = set()
    for op in base_opcodes:
        spellings = [op["mnemonic"]]
        if column == "gfx12":
            spellings = [op["gfx12_mnemonic"], *op["gfx12_aliases"]]
        found |= {(spelling, op[column]) for spelling in spellings if op[column] is not None}
    opcodes = reference("encodings/opcodes.json")
    assert found == {(name, on[cpu]) for name, on in opcodes.items() if on[cpu] is not None}
