"""The family, the memories and the wait counters of AMDGPU's instructions."""

from functools import cache

import pytest

import tablegen
from measure.folders import load_folder
from measure.llvm import LLVM
from measure.subjects.isa import views
from measure.subjects.isa.measure import CPUS
from measure.subjects.wait_counters.measure import UNTRACKED
from measure.subjects.wait_counters.waits import awaited
from tablegen.model.instructions.tables import of_set
from tests.support import needs_llvm, reference
from tests.support.instructions import bundled

MINE = """
records:
  - class: FlatOperation
    name: my_atomic
    set: {access: atomic, dwords: 1, space: flat, gfx10: 0x7E}
  - {class: ShareOperation, name: my_read, set: {signature: load, dwords: 1, gfx10: 0xF0}}
  - class: ScalarOperation
    name: my_and
    set: {signature: b32_b32, family: Scalar bits, gfx10: 0x7E}
instruction_set:
  instructions:
    - {name: my_own, when: =base == "gfx10", layout: SMEM, fixed: {op: 0xF0}, unshown: zero}
"""


@cache
def measured():
    return load_folder("wait_counters").read(22)["counters.json"]


@cache
def machine(cpu):
    return bundled("amdgpu").on(cpu).python


def attributes(cpu, mnemonic):
    return machine(cpu).attributes(bundled("amdgpu").isa.Mnemonic[mnemonic])


def names(flags):
    return sorted(flag.name for flag in flags)


@pytest.mark.parametrize("cpu", ["gfx600", *CPUS])
def test_the_counters_are_those_that_llc_waits_for(cpu):
    expected = {
        name: ["vmcnt"] if name in UNTRACKED else it for name, it in measured()[cpu].items()
    }
    assert sum(map(bool, expected.values())) > 80
    assert {name: names(attributes(cpu, name).counters) for name in expected} == expected


@needs_llvm
def test_llc_still_waits_for_the_stored_counters():
    store = {"name": "FLAT_STORE_DWORD", "results": [], "writes": []}
    store |= {"sources": ["$vgpr0_vgpr1", "$vgpr2", "0", "0"], "reads": ["$exec", "$flat_scr"]}
    for cpu, mnemonic in [("gfx900", "flat_store_dword"), ("gfx1250", "flat_store_b32")]:
        assert awaited(LLVM.find("22"), cpu, [store]) == [set(measured()[cpu][mnemonic])]


def test_every_bundled_instruction_has_every_attribute():
    isa = bundled("amdgpu").isa
    for cpu in ["gfx600", *CPUS]:
        found = {it.name: machine(cpu).attributes(it) for it in isa.Mnemonic}
        assert [name for name, it in found.items() if it and (None in it or not it.family)] == []


def test_what_llvm_calls_an_access_touches_a_memory():
    accesses = {
        (row["machine"], row["mnemonic"])
        for row in views.binding(reference("isa/census.jsonl"))
        if {"load", "store"} & {*row["effects"]} and not row["format"].startswith("SOP")
    }
    assert len(accesses) > 5000
    assert [access for access in accesses if not attributes(*access).memory] == []


@pytest.mark.parametrize(
    ("cpu", "mnemonic", "family", "memory"),
    [
        ("gfx942", "flat_load_dword", "Flat memory", "GLOBAL LDS SCRATCH"),
        ("gfx942", "global_load_dword", "Flat memory", "GLOBAL"),
        ("gfx90a", "global_load_dword", "Flat memory", "GLOBAL LDS"),  # With `lds`.
        ("gfx90a", "global_load_dwordx2", "Flat memory", "GLOBAL"),
        ("gfx942", "scratch_load_lds_dword", "Flat memory", "LDS SCRATCH"),
        ("gfx1250", "global_load_async_to_lds_b32", "Flat memory", "GLOBAL LDS"),
        ("gfx1250", "tensor_load_to_lds", "Tensor", "GLOBAL LDS"),
        ("gfx900", "buffer_store_dword", "Buffer", "GLOBAL SCRATCH"),
        ("gfx1100", "buffer_load_b32", "Buffer", "GLOBAL"),
        ("gfx950", "buffer_load_dwordx4", "Buffer", "GLOBAL LDS"),
        ("gfx1100", "ds_load_b32", "Data share", "GDS LDS"),  # With `gds`.
        ("gfx1200", "ds_load_b32", "Data share", "LDS"),
        ("gfx942", "ds_read_b32", "Data share", "LDS"),
        ("gfx942", "ds_gws_barrier", "Data share", "GDS"),
        ("gfx1100", "ds_bvh_stack_rtn_b32", "Data share", "LDS"),
        ("gfx1100", "ds_bpermute_b32", "Data share", ""),
        ("gfx900", "s_load_dword", "Scalar memory", "GLOBAL"),
        ("gfx900", "s_scratch_load_dword", "Scalar memory", "SCRATCH"),
        ("gfx900", "s_memtime", "Scalar memory", ""),
        ("gfx900", "image_sample", "Image", "GLOBAL"),
        ("gfx900", "image_get_resinfo", "Image", ""),
        ("gfx900", "exp", "Graphics", "EXPORT"),
        ("gfx1100", "lds_param_load", "Graphics", "LDS"),
        ("gfx900", "v_interp_p1_f32", "Interpolation", "LDS"),
        ("gfx1100", "v_interp_p2_f32", "Interpolation", ""),
        ("gfx1100", "v_add_f32", "Vector float", ""),
    ],
)
def test_the_family_and_the_memories(cpu, mnemonic, family, memory):
    found = attributes(cpu, mnemonic)
    assert (found.family, names(found.memory)) == (family, memory.split())


def test_an_added_row_has_its_familys_values_and_a_block_of_its_own_has_none(tmp_path):
    (tmp_path / "rows.yaml").write_text(MINE)
    (tmp_path / "mine.yaml").write_text(
        "include: [amdgpu]\ninstruction_set: {include: [rows.yaml]}"
    )
    model = tablegen.load(tmp_path / "mine.yaml")
    table = of_set(model.tables["Instructions"], model.instruction_set().narrowed(["gfx1030"]))
    rows = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
    found = {row["mnemonic"]: (row["memory"], row["counters"]) for row in rows}
    assert found["my_atomic"] == found["flat_atomic_add"] != found["global_atomic_add"]
    assert found["my_read"] == found["ds_read_b32"]
    assert found["my_and"] == ((), ())
    assert found["my_own"] == (None, None)
