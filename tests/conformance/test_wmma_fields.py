"""A user's table may read the fields that the first release gave the WMMA intrinsics."""

import tablegen
from tests.support.generated import AMDGPU_TABLES

TRUTHS = ["sparse", "scaled", "integer", "float_input", "microscaled", "may_poison"]
OPERANDS = ["modifier", "a", "modifier", "b", "c_modifier", "c"]
OPERANDS += ["index", "scales", "half", "reuse", "clamp"]


def test_they_still_say_what_the_operands_are(tmp_path):
    columns = list(dict.fromkeys(["name", "operands", *TRUTHS, *OPERANDS]))
    (source := tmp_path / "mine.yaml").write_text(
        AMDGPU_TABLES.read_text("utf-8")
        + f"tables: {{Mine: {{of: WmmaIntrinsic, fields: {columns}}}}}"
    )
    truths = {}
    for cells in tablegen.load(source).tables["Mine"].rows:
        row = dict(zip(columns, cells, strict=True))
        parts = [[row[name]] if name in ("a", "b", "c") else row[name] for name in OPERANDS]
        assert tuple(type_ for part in parts for type_ in part) == row["operands"]
        truths[row["name"].removeprefix("amdgcn_")] = [name for name in TRUTHS if row[name]]
    assert truths["swmmac_i32_16x16x128_iu8"] == ["sparse", "integer"]
    assert truths["wmma_scale16_f32_32x16x128_f4"] == ["scaled", "microscaled"]
    assert truths["wmma_f32_16x16x4_f32"] == ["float_input", "may_poison"]
