"""The intrinsics against LLVM's, in the model and through the generated Python and C."""

import json

import pytest

import tablegen
from tests.conformance.support import releases_of
from tests.support import reference, run_tablegen
from tests.support.generated import AMDGPU_TABLES, generated

RELEASES = releases_of("intrinsics")
every_release = pytest.mark.parametrize("llvm", RELEASES)
measured_releases = pytest.mark.parametrize("llvm", releases_of("intrinsic_names"))

LOOKUP_PROGRAM = r"""
#include <stdio.h>
#include <stdlib.h>
#include "amdgpu/intrinsics.h"

int main(void) {
  char line[256];
  while (fgets(line, sizeof line, stdin)) {
    /* A copy of the exact size lets the sanitizer see a read past its end. */
    size_t length = strcspn(line, "\n");
    char *name = (char *)memcpy(calloc(length + 1, 1), line, length);
    const IntrinsicInfo *row = lookupIntrinsic(name);
    puts(row ? row->name : "");
    free(name);
  }
  return lookupIntrinsic(NULL) != NULL;
}
"""


def expected_intrinsics(llvm):
    return reference(f"intrinsics/llvm{llvm}/Intrinsics.jsonl")


def look_up_ir_names(llvm, names):
    built = generated(AMDGPU_TABLES, llvm=llvm)
    rows = map(built.module("intrinsics").lookup_intrinsic, names)
    from_python = [row and row.name for row in rows]
    lines = built.run_c(LOOKUP_PROGRAM, stdin="".join(f"{name}\n" for name in names))
    assert [line or None for line in lines.splitlines()] == from_python
    return dict(zip(names, from_python, strict=True))


@every_release
def test_query_prints_every_intrinsic_in_order(llvm):
    done = run_tablegen("query", "amdgpu", "Intrinsics", "-D", f"llvm={llvm}", "--format", "jsonl")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert rows == expected_intrinsics(llvm)


@every_release
def test_generated_table_has_every_intrinsic_in_order(llvm):
    rows = generated(AMDGPU_TABLES, llvm=llvm).rows("Intrinsics")
    assert rows == expected_intrinsics(llvm)


@every_release
@pytest.mark.parametrize(
    ("index", "column"), [("getIntrinsicByName", "name"), ("getIntrinsicByBuiltin", "builtin")]
)
def test_lookup_by_text_misses_other_releases_and_near_names(llvm, index, column):
    expected = {row[column]: row for row in expected_intrinsics(llvm)}
    known = {row[column] for release in RELEASES for row in expected_intrinsics(release)} - {None}
    keys = [key for text in sorted(known) for key in (text, text[:-1], text.upper(), f"{text}.f32")]
    keys += ["", "__builtin_amdgcn_rcp"]
    rows = generated(AMDGPU_TABLES, llvm=llvm).lookup(index, [(key,) for key in keys])
    assert rows == [expected.get(key) for key in keys]


@every_release
def test_lookup_by_enum(llvm):
    expected = expected_intrinsics(llvm)
    keys = [(row["Intr"],) for row in expected] + [(len(expected),), (2**16,), (2**32,)]
    rows = generated(AMDGPU_TABLES, llvm=llvm).lookup("getIntrinsicInfo", keys)
    assert rows == [*expected, None, None, None]


@measured_releases
def test_ir_names_resolve_as_in_llvm(llvm):
    expected = reference(f"intrinsic_names/llvm{llvm}/names.json")
    assert look_up_ir_names(llvm, list(expected)) == expected


@every_release
def test_only_an_overloaded_intrinsic_takes_a_suffix(llvm):
    expected = dict.fromkeys(["", ".", "llvm", "llvm.", "amdgcn.rcp.f32", "llvm.sqrt.f32", "é.é"])
    for row in expected_intrinsics(llvm):
        expected[row["name"]] = row["name"]
        expected[row["name"] + ".v4f32.f32"] = row["name"] if row["overloaded"] else None
    assert look_up_ir_names(llvm, list(expected)) == expected


@measured_releases
@pytest.mark.parametrize(
    ("table", "index"),
    [
        ("ImageDimIntrinsicTable", "getImageDimIntrinsicInfo"),
        ("RsrcIntrinsics", "lookupRsrcIntrinsic"),
    ],
)
def test_operand_tables_and_their_lookup_of_every_intrinsic(llvm, table, index):
    built = generated(AMDGPU_TABLES, llvm=llvm)
    expected = reference(f"intrinsics/llvm{llvm}/{table}.jsonl")
    assert [list(row.items()) for row in built.rows(table)] == [
        list(row.items()) for row in expected
    ]

    by_intrinsic = {row["Intr"]: row for row in expected}
    keys = [row["Intr"] for row in expected_intrinsics(llvm)]
    keys += [len(keys), 2**16 + 500]
    assert built.lookup(index, [(key,) for key in keys]) == list(map(by_intrinsic.get, keys))


@measured_releases
def test_every_base_opcode_and_dimension_gives_its_intrinsic_or_a_miss(llvm):
    rows = reference(f"intrinsics/llvm{llvm}/ImageDimIntrinsicTable.jsonl")
    expected = {(row["BaseOpcode"], row["Dim"]): row for row in rows}
    bases = [row["BaseOpcode"] for row in reference(f"mimg/llvm{llvm}/MIMGBaseOpcodesTable.jsonl")]
    dims = [row["Dim"] for row in reference(f"mimg/llvm{llvm}/MIMGDimInfoTable.jsonl")]
    keys = [(base, dim) for base in [*bases, len(bases), 256] for dim in [*dims, len(dims), 256]]
    found = generated(AMDGPU_TABLES, llvm=llvm).lookup("getImageDimIntrinsicByBaseOpcode", keys)
    assert found == [expected.get(key) for key in keys]


@every_release
def test_scheduling_mask_goes_from_numbers_to_names_and_back(llvm):
    bits = reference(f"intrinsics/llvm{llvm}/SchedGroupMask.json")
    mask = generated(AMDGPU_TABLES, llvm=llvm).module("intrinsics").SchedGroupMask
    assert {name: int(member) for name, member in mask.__members__.items()} == bits

    every_class = sum(bits.values())
    for number in range(every_class + 1):
        names = tuple(name for name, bit in bits.items() if bit & number)
        assert mask(number).names == names
        assert mask.from_names(names) == number
    assert mask.from_number(every_class + 1) is None
    assert mask.from_names(["LDS"]) is None


@every_release
def test_scheduling_mask_in_c(llvm):
    bits = reference(f"intrinsics/llvm{llvm}/SchedGroupMask.json")
    prints = "".join(f'printf("%d\\n", SCHED_{name});' for name in bits)
    program = f'#include <stdio.h>\n#include "amdgpu/intrinsics.h"\nint main(void) {{ {prints} }}\n'
    printed = generated(AMDGPU_TABLES, llvm=llvm).run_c(program)
    assert list(map(int, printed.split())) == list(bits.values())


@pytest.mark.parametrize(("llvm", "expected"), [(9, set()), (15, {"Intrinsics"})])
def test_a_table_exists_only_for_releases_that_it_was_compared_with(llvm, expected):
    tables = tablegen.load("amdgpu", {"llvm": llvm}).tables
    assert {"Intrinsics", "ImageDimIntrinsicTable", "RsrcIntrinsics"} & set(tables) == expected


def test_a_name_that_would_defeat_the_search_is_refused(tmp_path):
    source = tmp_path / "more.yaml"
    source.write_text(
        "include: [amdgpu]\n"
        "records:\n"
        "  - {class: Intrinsic, name: amdgcn_Zero, set: {results: [], operands: [], effects: []}}\n"
    )
    with pytest.raises(tablegen.TablegenError, match="puts an intrinsic out of order"):
        tablegen.load(source, {"llvm": 15}).validate()
