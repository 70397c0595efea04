"""The processors and their features, against llc and llvm-mc."""

import pytest

import tablegen
from tests.support import reference
from tests.support.generated import generated

FEATURES = reference("processors/features.json")


def address_operands(row):
    """How many operands the compiler gives a sample whose six addresses are not in order."""
    if not row["extended_images"]:
        return None
    slots = row["nsa_size"] - (row["generation"] >= 12)
    return min(6, slots) if slots >= 6 or row["partial_nsa"] else 1


def test_every_feature_of_every_processor():
    found = {}
    for row in generated("amdgpu").rows("Processors"):
        features = {**row, "operands_for_six_addresses": address_operands(row)}
        # The test of atomic instructions covers gfx10_3_insts.
        for unmeasured in ("name", "cpu", "nsa_size", "partial_nsa", "gfx10_3_insts"):
            del features[unmeasured]
        found[row["name"]] = features
    assert found == FEATURES


def test_lookups():
    amdgpu = generated("amdgpu")
    keys = [(name,) for name in FEATURES]
    rows = amdgpu.lookup("getProcessorByName", keys)
    assert [row["cpu"] for row in rows] == list(FEATURES)
    assert amdgpu.lookup("getProcessor", keys) == rows
    assert amdgpu.lookup("getProcessorByName", [("gfx9",), ("gfx1300",), ("",)]) == [None] * 3
    assert amdgpu.lookup("getProcessor", [(len(FEATURES),)]) == [None]


@pytest.mark.parametrize("llvm", [9, 15, 19])
def test_processors_do_not_depend_on_the_release(llvm):
    rows = tablegen.load("amdgpu", {"llvm": llvm}).tables["Processors"].rows
    assert rows == generated("amdgpu").model.tables["Processors"].rows


def test_each_generation_names_one_of_its_processors():
    revisions = generated("amdgpu").model.revisions().items()
    generations = {name: FEATURES[cpu]["generation"] for name, cpu in revisions if name != cpu}
    assert generations == {f"gfx{number}": number for number in range(6, 13)}
