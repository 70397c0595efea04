"""A new release or hardware generation is data, and files written for the released names work."""

import re
import shutil

import pytest

import tablegen
from tablegen.model.instructions.tables import of_set
from tests.support import ROOT
from tests.support.generated import AMDGPU_TABLES

DEFINITIONS = ROOT / "definitions" / "amdgpu"
GFX13 = """
include: [amdgpu]
records:
  - {class: Processor, name: gfx1300, set: {generation: 13, since: 22}}
  - class: MIMGEncoding
    name: MIMGEncGfx13
    set: {since: 22, column: gfx13, suffix: _gfx13, nsa: true, min_addresses: 1}
  - class: ReturningAtomic
    name: IMAGE_ATOMIC_NAND
    set:
      opcode_columns: [gfx12, gfx13]
      opcode_row: [0x88, 0x89]
      spelled: {gfx13: [image_atomic_not_and]}
  - class: ImageSample
    name: IMAGE_SAMPLE_OLD
    set: {opcode_columns: [gfx11, gfx13], opcode_row: [0x70, ~]}
"""

# The manual's steps for "Adding a generation": a file, some of its text, and what to add there.
GFX13_STEPS = [
    ("isa/machines.yaml", "doc: GFX12.5.}\n", "    gfx13: gfx12\n"),
    (
        "isa/operations.yaml",
        "default: =gfx12}\n",
        "      gfx13: {type: optional<u16>, default: =gfx12}\n",
    ),
    (
        "processors/tablegen.yaml",
        "\nrecords:\n",
        "  - {class: Processor, name: gfx1300, set: {generation: 13}}\n",
    ),
]
GFX13_CHANGES = [
    (
        "isa/vector/bits.yaml",
        "\nrecords:\n",
        "  - class: VectorOperation\n    name: v_nand_b32\n"
        "    set: {family: Vector bits, signature: b32_b32_b32, gfx13: 0x3D}\n",
    ),
    ("isa/scalar/control.yaml", "0x03, 0x03, 0x03, 0x34, 0x34", ", {gfx13: null}"),
    ("isa/scalar/waits.yaml", "{renamed: {gfx12: s_wait_alu", ", gfx13: s_wait_dep"),
    # Rules make several instructions of each of these rows.
    ("isa/memory/accesses.yaml", "0x14, 0x14, 0x0C,  0x14, {", "gfx13: 0x7F, "),
    ("isa/memory/shared.yaml", "[mskor,          b,    0x0C,   {", "gfx13: null, "),
]


def load(text, folder):
    (folder / "mine.yaml").write_text(text, encoding="utf-8")
    return tablegen.load(folder / "mine.yaml")


def spellings(model, cpu):
    rows = model.tables["ImageOpcodes"].on(cpu)
    return {(mnemonic, opcode, alias) for _, mnemonic, opcode, _, alias in rows}


def test_no_rule_compares_the_release_with_a_number():
    """Only `when: =llvm >= N` does, which is the `since` of a table, column or member."""
    for file in DEFINITIONS.rglob("*.yaml"):
        text = re.sub(r"when: =llvm >= \d+(?=[}\n])|#.*", "", file.read_text(encoding="utf-8"))
        assert not re.findall(r"\bllvm *[<>=!]=? *\d.*|\d *[<>=!]=? *llvm\b.*", text), file


def test_a_new_release_starts_as_the_one_before(tmp_path):
    file = shutil.copytree(DEFINITIONS, tmp_path / "amdgpu") / "releases.yaml"
    last = max(tablegen.load("amdgpu").parameters["llvm"].values)
    text = file.read_text(encoding="utf-8").replace(f", {last}]", f", {last}, 99]")
    entry = f"    99:\n      <<: *llvm{last}\n\n  AMDGPU_RELEASE:"
    file.write_text(text.replace("  AMDGPU_RELEASE:", entry), encoding="utf-8")
    tables = ["MIMGBaseOpcodesTable", "Intrinsics", "AtomicOps", "CacheModelOf", "CacheSequence"]
    assert not tablegen.diff(file.parent, from_=f"llvm={last}", to="llvm=99", tables=tables)


def test_a_new_generation_states_only_what_it_changes(tmp_path):
    model = load(GFX13, tmp_path)
    old, new = spellings(model, "gfx1200"), spellings(model, "gfx1300")
    assert old - new == {("image_atomic_nand", 0x88, False), ("image_sample_old", 0x70, False)}
    assert new - old == {("image_atomic_not_and", 0x89, False), ("image_atomic_nand", 0x89, True)}

    old, new = (
        {row[1] for row in model.tables["MIMGInfoTable"].select({"MIMGEncoding": [encoding]})}
        for encoding in ("MIMGEncGfx12", "MIMGEncGfx13")
    )
    assert {"IMAGE_SAMPLE_nortn", "IMAGE_ATOMIC_ADD_NORTN", "IMAGE_ATOMIC_NAND_NORTN"} < new
    assert old ^ new == {"IMAGE_SAMPLE_OLD", "IMAGE_SAMPLE_OLD_nortn"}
    # Nobody has said how its caches work.
    assert not model.tables["CacheModelOf"].on("gfx1300")


def edited(folder, edits):
    copy = shutil.copytree(DEFINITIONS, folder / "amdgpu")
    for name, before, added in edits:
        text = (copy / name).read_text(encoding="utf-8")
        assert text.count(before) == 1, (name, before)
        (copy / name).write_text(text.replace(before, before + added), encoding="utf-8")
    return tablegen.load(copy)


def test_a_new_generation_of_the_instruction_set_takes_three_steps(tmp_path):
    model = edited(tmp_path, [*GFX13_STEPS, *GFX13_CHANGES])
    described = model.instruction_set().narrowed(["gfx1200", "gfx1300"])
    table = of_set(model.tables["Instructions"], described)
    old, new = ({row[:-1] for row in table.on(cpu)} for cpu in ("gfx1200", "gfx1300"))
    loads = {f"{space}_load_b32" for space in ("flat", "global", "scratch", "buffer")}
    masks = {f"ds_mskor_{ending}" for ending in ("b32", "b64", "rtn_b32", "rtn_b64")}
    assert {row[0] for row in old - new} == {"s_wakeup", "s_wait_alu", *loads, *masks}
    assert {row[0]: row[2] for row in new - old} == {
        "v_nand_b32": 0x3D,
        "s_wait_dep": 0x08,
        **dict.fromkeys(loads, 0x7F),
    }

    # The rest is written and encoded as before.
    changed = {row[0] for row in old ^ new}
    old, new = (
        [
            (form.mnemonic, form.mask, form.bits, form.syntax)
            for form in described.forms()
            if form.base == base and form.name not in changed
        ]
        for base in ("gfx12", "gfx13")
    )
    assert old == new != []


def test_a_base_without_a_processor_is_refused(tmp_path):
    with pytest.raises(tablegen.TablegenError, match="no processor has the base gfx13"):
        edited(tmp_path, GFX13_STEPS[:2]).instruction_set().forms()


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            "opcode_columns: [gfx11, gfx12], opcode_row: [0x88]",
            "one opcode for each of gfx11, gfx12",
        ),
        ("opcode_columns: [gfx9], opcode_row: [0x88]", "names gfx9, but the generations are gfx6,"),
    ],
)
def test_an_opcode_without_a_generation_is_refused(tmp_path, cells, message):
    row = f"{{class: ImageLoadStore, name: IMAGE_PEEK, set: {{{cells}}}}}"
    with pytest.raises(tablegen.TablegenError, match=message):
        load(f"{AMDGPU_TABLES.read_text('utf-8')}records: [{row}]", tmp_path).validate()


def test_records_and_rules_in_the_released_spelling(tmp_path):
    model = load(
        """
        include: [amdgpu]
        records:
          - class: ReturningAtomic
            name: IMAGE_ATOMIC_NAND
            set: {gfx10: 0x70, gfx12: 0x88, gfx12_mnemonic: image_atomic_not_and}
          - {class: Processor, name: gfx1299, set: {generation: 12, llvm19: false, llvm22: false}}
          - class: WmmaShape
            set: {kinds: [wmma], since: 22, gfx1250: true, accumulators: [f32], shape: 8x8x8,
                  inputs: [fp6]}
        functions:
          Old:
            args:
              op: {type: MIMGBaseOpcode, in: [IMAGE_ATOMIC_ADD_NORTN, IMAGE_ATOMIC_NAND_NORTN]}
            returns: string
            value: >-
              =f"{op.gfx12} {op.gfx12_mnemonic} {op.gfx12_aliases[0]} "
              + f"{MIMG_RELEASE.g16_gradients} {MIMG_RELEASES[9].g16_gradients}"
        """,
        tmp_path,
    )
    assert [text.split() for _, text in model.tables["Old"].rows] == [
        ["12", "image_atomic_add_uint", "image_atomic_add", "4", "6"],
        ["136", "image_atomic_not_and", "image_atomic_nand", "4", "6"],
    ]
    assert ("image_atomic_nand", 0x70, False) in spellings(model, "gfx1030")
    assert not any("nand" in mnemonic for mnemonic, *_ in spellings(model, "gfx1100"))
    assert not model.tables["CacheModelOf"].on("gfx1299")
    [row] = model.tables["Intrinsics"].select({"name": ["llvm.amdgcn.wmma.f32.8x8x8.fp6"]})
    assert row[3] == ("anyint", "match<1>", "i16", "match<0>", "i1", "i1")
