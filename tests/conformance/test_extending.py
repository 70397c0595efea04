"""A new release or hardware generation is data, and files written for the released names work."""

import re
import shutil

import pytest

import tablegen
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
