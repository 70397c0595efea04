"""The image instructions of the instruction set, which it takes from the MIMG definitions."""

import pytest

import tablegen
from measure.subjects.processors.measure import REFERENCE_CPUS
from tests.support import reference
from tests.support.instructions import Refusal, bundled

ADDED = """
include: [amdgpu]
records:
  - {class: Processor, name: gfx1299, set: {generation: 12}}
  - {class: ReturningAtomic, name: IMAGE_ATOMIC_NAND, set: {gfx10: 0x70, gfx12: 0x88}}
  - class: ImageRay
    name: IMAGE_LONG_RAY
    set: {gfx10: 0x71, gfx12: 0x71, data_sizes: [4], address_groups: [2, 2, 3, 3, 3, 1]}
  - {class: ImageLoadStore, name: IMAGE_WIDE, set: {gfx10: 0x72, data_sizes: [8]}}
  - {class: ImageLoadStore, name: IMAGE_FAR, set: {gfx8: 0x73, gfx10: 0x73, address_sizes: [6]}}
"""


@pytest.mark.parametrize("cpu", REFERENCE_CPUS)
def test_every_variant_assembles_as_in_llvm(cpu):
    """These have each width of address, and GFX6 and GFX7, which LLVM cannot disassemble."""
    cases, machine = reference(f"encodings/{cpu}.jsonl"), bundled("amdgpu").on(cpu)
    codes = [bytes.fromhex(case["bytes"]) for case in cases]
    typed, printed = [case["asm"] for case in cases], machine.texts(codes)
    lines = list(dict.fromkeys(typed + printed))  # Many are printed as they were typed.
    assembled = dict(zip(lines, machine.assemble(lines), strict=True))
    assert [assembled[line] for line in typed] == codes
    assert [assembled[line] for line in printed] == codes


def test_gfx7_says_that_the_rest_is_not_modelled():
    [refusal] = bundled("amdgpu").on("gfx700").assemble(["ds_read_b32 v0, v1"])
    assert isinstance(refusal, Refusal)
    assert "only image instructions" in refusal.reason


def test_a_ray_that_is_transformed_is_written_too():
    machine = bundled("amdgpu").on("gfx1200")
    # image_bvh8_intersect_ray v[0:9], [v[16:17], v[18:19], v[20:22], v[24:26], v28], s[8:11]
    [ray] = machine.decode([bytes.fromhex("1040e0d30010001c10121418")])
    assert [register.name for register in ray.writes] == ["v[0:9]", "v[20:22]", "v[24:26]"]


def test_added_records_join_wherever_the_format_can_hold_them(tmp_path):
    (tmp_path / "mine.yaml").write_text(ADDED, encoding="utf-8")
    described = tablegen.load(tmp_path / "mine.yaml").instruction_set()
    forms = described.narrowed(["gfx803", "gfx90a", "gfx1030", "gfx1200"]).forms()
    names = {"image_atomic_nand", "image_long_ray", "image_wide", "image_far"}
    assert {(form.name, form.base) for form in forms if form.name in names} == {
        ("image_atomic_nand", "gfx10"),
        ("image_atomic_nand", "gfx12"),
        ("image_long_ray", "gfx10"),
        ("image_far", "gfx8"),
        ("image_far", "gfx90a"),
    }
