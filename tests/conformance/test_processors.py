"""The processors and their features, against llc and llvm-mc."""

import pytest

import tablegen
from measure.subjects.processors.features import as_measured
from tests.conformance.support import processor_features
from tests.support import reference
from tests.support.generated import AMDGPU_TABLES, generated

FEATURES = processor_features()


def test_every_feature_of_every_processor():
    rows = generated(AMDGPU_TABLES).rows("Processors")
    assert {row["name"]: as_measured(row) for row in rows} == FEATURES
    for release in (19, 22):
        known = {row["name"] for row in rows if row[f"llvm{release}"]}
        assert known == set(reference(f"processors/llvm{release}/features.json"))


def test_lookups():
    amdgpu = generated(AMDGPU_TABLES)
    keys = [(name,) for name in FEATURES]
    rows = amdgpu.lookup("getProcessorByName", keys)
    assert [row["cpu"] for row in rows] == list(FEATURES)
    assert amdgpu.lookup("getProcessor", keys) == rows
    assert amdgpu.lookup("getProcessorByName", [("gfx9",), ("gfx1300",), ("",)]) == [None] * 3
    assert amdgpu.lookup("getProcessor", [(len(FEATURES),)]) == [None]


@pytest.mark.parametrize("llvm", [9, 15, 19])
def test_processors_do_not_depend_on_the_release(llvm):
    rows = tablegen.load("amdgpu", {"llvm": llvm}).tables["Processors"].rows
    assert rows == generated(AMDGPU_TABLES).model.tables["Processors"].rows


def test_each_generation_names_one_of_its_processors():
    revisions = generated(AMDGPU_TABLES).model.revisions().items()
    generations = {name: FEATURES[cpu]["generation"] for name, cpu in revisions if name != cpu}
    assert generations == {f"gfx{number}": number for number in range(6, 13)}
