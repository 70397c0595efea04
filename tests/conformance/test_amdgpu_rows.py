"""What a row of AMDGPU's instruction set says holds, in every family, whatever it is called."""

import pytest
import yaml

import tablegen
from tablegen.model.instructions.tables import of_set
from tests.support import ROOT

DEFINITIONS = ROOT / "definitions" / "amdgpu"
# These only stand above families, or hold what a rule makes of another family's rows.
NO_FAMILIES = {"MemoryOperation", "ImageAtomic", "NoReturnAtomic", "NoReturnSample"}
# A processor of each base that the rows are on. The others of those bases lack the feature.
REVISIONS = {"gfx940": "gfx950", "gfx10": "gfx1013", "gfx1250": "gfx1250"}
KEYS = {"needs": ["tried"], "reads": ["tba"], "writes": ["tma"], "effects": ["call"]}
ATOMIC = {"access": "atomic", "dwords": 1}
DUAL = {"signature": "dual_b32", "vopd": "none"}
MATRIX = {"result": 8, "first": 8, "second": 8}
DS_ENDINGS = ["u32", "u64", "rtn_u32", "rtn_u64", "src2_u32", "src2_u64"]
SPACES = ["flat", "global", "buffer", "s", "s_buffer"]

# A class, a name, a base, an opcode, other fields, and any mnemonics that rules make of it. Each
# name holds `old`, and is renamed to hold `new`.
ROWS = [
    ("ScalarOperation", "s_old", "gfx10", 0x7E, {"signature": "b32_b32", "family": "x"}),
    ("VectorOperation", "v_old", "gfx10", 0x7E, {"signature": "b32_b32", "family": "x"}),
    ("VectorWithoutOperands", "v_old_nop", "gfx10", 0x7D, {}),
    ("Interpolation", "v_interp_old", "gfx10", 0x3F0, {"signature": "x", "long": "{v(vdst)}"}),
    ("RegisterInterpolation", "v_interp_old_f32", "gfx1250", 0x1F, {}),
    ("PackedOperation", "v_pk_old", "gfx10", 0x7E, {"signature": "pk2_b16", "family": "x"}),
    ("Dual", "v_dual_old_x", "gfx1250", 0x30, {**DUAL, "vopd3": "X"}),
    ("Dual", "v_dual_old_y", "gfx1250", 0x31, {**DUAL, "vopd3": "Y"}),
    ("Mfma", "v_mfma_old", "gfx940", 0x2F, {"result": 4, "source": 0}, "v_mfma_scale_old"),
    ("MfmaHelper", "v_accvgpr_old", "gfx940", 0x34, {"syntax": "{v(vdst)}"}),
    (
        *("Wmma", "v_wmma_old", "gfx1250", 0xF0, {**MATRIX, "data": "bytes", "scaled": True}),
        *("v_wmma_scale_old", "v_wmma_scale16_old"),
    ),
    ("WmmaScale", "v_ld_old", "gfx1250", 0xF1, {"type": "b32", "word": "x", "format": "X"}),
    ("ScalarMemoryOperation", "s_load_old", "gfx10", 0xF0, {"access": "load", "dwords": 1}),
    ("ShareOperation", "ds_old", "gfx10", 0xF0, {"signature": "load", "dwords": 1}),
    ("FlatOperation", "global_old", "gfx10", 0x7E, {**ATOMIC, "space": "global"}),
    ("BufferOperation", "buffer_old", "gfx10", 0x7E, ATOMIC),
    (
        *("CommonOperation", "atomic_old", "gfx10", 0x7D),
        {**ATOMIC, "gfx8": 0x7D, "spaces": ["flat", "global"]},
        *(f"{space}_atomic_old" for space in SPACES),
    ),
    (
        *("ShareAtomic", "old", "gfx10", 0x96),
        {"operation": "old", "type": "u", "opcode": 0x17, "bases": []},
        *(f"ds_old_{ending}" for ending in DS_ENDINGS),
    ),
    ("TensorTransfer", "tensor_old", "gfx1250", 0xC6, {"hint": "load"}),
    ("Export", "exp_old", "gfx1250", 0, {}),
    ("DirectLoad", "lds_old", "gfx1250", 2, {"attribute": False}),
    ("ImageLoadStore", "image_load_old", "gfx10", 0x70, {}),
    ("ReturningAtomic", "image_atomic_old", "gfx10", 0x71, {}),
    ("ImageSampling", "image_sampling_old", "gfx10", 0x72, {}),
    ("ImageSample", "image_sample_old", "gfx10", 0x73, {}),
    ("ImageGather", "image_gather_old", "gfx10", 0x74, {}),
    ("ImageRay", "image_ray_old", "gfx10", 0x75, {"data_sizes": [4], "address_groups": [1, 3]}),
]
# Their rows are only the stems of mnemonics.
STEMS = {"CommonOperation", "ShareAtomic"}

# Each has a name that suggests a fact which is not its row's, and a twin with a plain name.
MISLEADING = [
    ("PackedOperation", "v_pk_absdiff_rev", {"signature": "pk2_b16", "family": "x"}, 0x1D),
    ("VectorOperation", "v_cmp_class", {"signature": "mask_f32_f32", "family": "x"}, 0x00),
    ("Mfma", "v_smfmac_x", {"result": 4, "source": 2, "sparse": False}, 0x13),
    ("Mfma", "v_mfma_f64_x", {"result": 4, "source": 2, "type": "b32"}, 0x15),
    ("ScalarMemoryOperation", "s_load_buffer_scratch", {"access": "load", "dwords": 1}, 0xF0),
    ("BufferOperation", "tbuffer_x", {**ATOMIC, "typed": False}, 0x70),
    ("FlatOperation", "scratch_x", {**ATOMIC, "space": "global"}, 0x70),
]
# As the manual had them before signatures stated their types, and flat instructions their format.
RELEASED = """
- {class: VectorSignature, name: f64_f32_b32+mine, set: {modifiers: [clamp]}}
- {class: VectorOperation, name: v_my, set: {signature: f64_f32_b32+mine, family: x, gfx10: 0x3F1}}
- {class: FlatOperation, name: scratch_atomic_add, set: {access: atomic, dwords: 1, gfx10: 0x32}}
- {class: ScalarMemoryOperation, name: s_buffer_mine, set: {access: load, dwords: 1, gfx10: 0xF4}}
- {class: Mfma, name: v_smfmac_mine, set: {result: 4, source: 2, gfx940: 0x17}}
"""


def documents():
    files = [*DEFINITIONS.glob("isa/**/*.yaml"), *DEFINITIONS.glob("mimg/*.yaml")]
    return [yaml.load(file.read_text(encoding="utf-8"), yaml.CBaseLoader) for file in files]


def record(family, name, fields):
    return {"class": family, "name": name, "set": fields}


def twins():
    for at, (family, name, fields, opcode) in enumerate(MISLEADING):
        for twin, each in enumerate((name, f"plain{at}")):
            yield record(family, each, fields | {"gfx940": opcode + twin})


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    """The set with all these rows, on a few bases, and the rows of its table `Instructions`."""
    images, others = [], [*twins(), *yaml.safe_load(RELEASED)]
    for family, name, base, opcode, fields, *_ in ROWS:
        row = {**fields, **KEYS, base: opcode, "renamed": {base: name.replace("old", "new")}}
        (images if name.startswith("image") else others).append(record(family, name, row))
    folder = tmp_path_factory.mktemp("rows")
    features = {"tried": {"revisions": list(REVISIONS.values())}}
    own = {"include": ["rows.yaml"], "features": features}
    mine = {"include": ["amdgpu"], "records": images, "instruction_set": own}
    for file, document in {"mine.yaml": mine, "rows.yaml": {"records": others}}.items():
        (folder / file).write_text(yaml.safe_dump(document), encoding="utf-8")
    model = tablegen.load(folder / "mine.yaml")
    described = model.instruction_set().narrowed(REVISIONS.values())
    table = of_set(model.tables["Instructions"], described)
    return described, [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def test_every_family_is_tried():
    parents = {
        name: body.get("extends")
        for document in documents()
        for name, body in document.get("classes", {}).items()
    }

    def is_family(name):
        parent = parents.get(name)
        return parent in ("Operation", "MIMGBaseOpcode") or (parent and is_family(parent))

    assert set(filter(is_family, parents)) - NO_FAMILIES == {family for family, *_ in ROWS}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[1])
def test_the_keys_of_a_row_hold(added, row):
    (described, table), (family, name, base, _, _, *made) = added, row
    for old in made if family in STEMS else [name, *made]:
        mnemonic = old.replace("old", "new")
        [found] = [each for each in table if each["mnemonic"] == mnemonic]
        assert found["identity"] == old
        for key, [value] in KEYS.items():
            assert value in found[key], (mnemonic, key)
        assert REVISIONS[base] in found["revisions"]
        assert all("tried" in described.revisions[on].features for on in found["revisions"])


def test_the_keys_of_a_second_half_hold_for_each_pair(added):
    forms = [form for form in added[0].forms() if form.name == "v_dual_add_f64"]
    plain, paired = forms
    assert (paired.fixed["op_y"], paired.needs, paired.effects) == (
        0x31,
        {"tried": True},
        ("call",),
    )
    assert [register.name for register in (*paired.reads, *paired.writes)][-2:] == ["tba", "tma"]
    assert (plain.needs, plain.writes, plain.effects) == ({}, (), ())


@pytest.mark.parametrize("at", range(len(MISLEADING)), ids=[row[1] for row in MISLEADING])
def test_a_name_gives_no_facts(added, at):
    def facts(name):
        forms = [form for form in added[0].forms() if form.name == name]
        return [(f.layout.name, f.syntax, f.reads, f.writes, f.fixed | {"op": 0}) for f in forms]

    assert facts(MISLEADING[at][1]) == facts(f"plain{at}") != []


def test_no_bundled_row_leaves_a_fact_to_its_name():
    facts = {"VectorSignature": "types", "FlatOperation": "space"}
    blocks = [
        block
        for document in documents()
        for block in (*document.get("records", ()), *document.get("expand", {}).values())
        if block["class"] in facts
    ]
    assert {block["class"] for block in blocks} == facts.keys()
    for block in blocks:
        assert facts[block["class"]] in (*block.get("columns", ()), *block.get("set", ())), block


def test_rows_in_the_released_spelling(added):
    rows = {row["mnemonic"]: row for row in added[1]}
    assert rows["v_my"]["operands"] == "f64, f32, b32"
    assert rows["scratch_atomic_add"]["format"] == "SCRATCH"
    assert rows["s_buffer_mine"]["operands"] == rows["s_buffer_load_dword"]["operands"]
    assert rows["v_smfmac_mine"]["operands"] == rows["v_smfmac_f32_16x16x32_f16"]["operands"]
    assert rows["v_smfmac_mine"]["operands"] != rows["v_smfmac_x"]["operands"]
