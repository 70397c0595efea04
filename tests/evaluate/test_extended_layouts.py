import tablegen

LAYOUTS = """
layouts:
  Opcode: {fixed: {1:0: 3}, fields: {op: 7:2}}
  Registers: {bytes: 2, fields: {a: 11:8, b: 15:12}}
  Pair: {extends: [Opcode, Registers]}
  Shift: {extends: Pair, fixed: {0: 0}, fields: {amount: 13:12, a: ~}}
  Moved: {extends: Pair, bytes: 4, fields: {a: 19:16, more: 31, word: 63:32}, extra_words: more}
  Longer: {extends: Moved, fields: {c: 8}}
  Counted: {extends: Moved, fields: {more: ~, word: ~}}
"""


def test_a_layout_starts_from_those_that_it_extends(tmp_path):
    (tmp_path / "isa.yaml").write_text(LAYOUTS)
    model = tablegen.load(tmp_path / "isa.yaml")
    model.validate()
    found = {
        name: (
            layout.size,
            {field.name: field.spelling for field in layout.fields},
            {bits.spelling: value for bits, value in layout.fixed},
            layout.extra_words,
        )
        for name, layout in model.layouts.items()
    }
    moved = {"op": "7:2", "b": "15:12", "a": "19:16"}
    assert found == {
        "Registers": (2, {"a": "11:8", "b": "15:12"}, {}, None),
        "Pair": (2, {"op": "7:2", "a": "11:8", "b": "15:12"}, {"1:0": 3}, None),
        "Shift": (2, {"op": "7:2", "amount": "13:12"}, {"0": 0}, None),
        "Moved": (4, moved | {"more": "31", "word": "63:32"}, {"1:0": 3}, "more"),
        "Longer": (4, moved | {"more": "31", "word": "63:32", "c": "8"}, {"1:0": 3}, "more"),
        "Counted": (4, moved, {"1:0": 3}, None),
    }
    assert list(model.enums["Layout"].members) == sorted(found)
