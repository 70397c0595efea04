"""What a row or a record says of an instruction holds in its forms, its tables and its machines."""

import pytest

import tablegen
from tests.support.instructions import from_text

NEEDS = """
instruction_set:
  features: {a: , b: , c: }
  revisions:
    - for: {a: [0, 1], b: [0, 1], c: [0, 1]}
      name: =f"m{a}{b}{c}"
      features: '=["a" if a else null, "b" if b else null, "c" if c else null]'
  layouts: {L: {bytes: 1, fields: {op: 7:4, n: 3:0}}}
  instructions:
    - layout: L
      syntax: "{n}"
      columns: [name, op]
      rows:
        - [either,  0, {needs: a|b}]
        - [neither, 0, {needs: [-a, -b]}]
        - [mixed,   1, {needs: [c, a | -b]}]
        - [asked,   2, {require: =has_a or has_c}]
        - [shown,   3, {syntax: "{n if has_b else null}"}]
        - [partly,  4, {require: =has_a or n == 1}]
"""
RULES = {
    "either": lambda a, b, c: a or b,
    "neither": lambda a, b, c: not a and not b,
    "mixed": lambda a, b, c: c and (a or not b),
    "asked": lambda a, b, c: a or c,
    "shown": lambda a, b, c: b,
    "partly": lambda a, b, c: True,
}
RECORDS = """
classes:
  Op:
    fields:
      op: u8
      family: {type: string, default: plain}
      renamed: {type: "map<string, string>", default: {}}
      needs: {type: list<string>, default: []}
      reads: optional<string>
      writes: {type: list<string>, default: []}
      effects: {type: list<string>, default: []}
records:
  - class: Op
    columns: [name, op]
    rows:
      - [add, 1]
      - [ld, 2, {renamed: {v2: load}, needs: [f], reads: x, writes: [y],
                 effects: [load], family: memory}]
instruction_set:
  bases: {v1: , v2: v1, v3: v2}
  features: {f: }
  revisions: [{for: {b: [v1, v3]}, name: =b, base: =b, features: f}]
  registers: {r: [x, y, z]}
  layouts: {L: {bytes: 1, fields: {op: 7:0}}}
  instructions:
    - {for: {each: =Op}, from: =each, layout: L, fixed: {op: =each.op}, reads: z}
"""


def rows_of(folder, revision, *columns):
    table = tablegen.load(folder / "toy.yaml", strict=True).tables["Instructions"]
    rows = table.on(revision) if revision else table.rows
    return {row[0]: [row[table.columns.index(name)] for name in columns] for row in rows}


def test_tables_and_machines_agree_on_what_features_rule_out(tmp_path):
    toy = from_text(NEEDS, tmp_path)
    for bits in range(8):
        name = f"m{bits:03b}"
        expected = [bool(rule(*map(int, name[1:]))) for rule in RULES.values()]
        machine, listed = toy.on(name), rows_of(tmp_path, name)
        assert [mnemonic in listed for mnemonic in RULES] == expected == machine.has(RULES)
        found = machine.assemble([f"{mnemonic} 1" for mnemonic in RULES])
        assert [isinstance(each, bytes) for each in found] == expected
        codes = [each for each in found if isinstance(each, bytes)]
        assert [it.mnemonic.name for it in machine.decode(codes)] == list(listed)
    needs = [list(each) for [each] in rows_of(tmp_path, None, "needs").values()]
    assert needs == [["a|b"], ["-a", "-b"], ["a|-b", "c"], ["a|c"], ["b"], []]
    assert toy.on("m000").assemble(["either 1"]) == [(1, "'either' needs the feature +a or +b")]


def test_a_block_takes_the_common_keys_from_its_record(tmp_path):
    (tmp_path / "toy.yaml").write_text(RECORDS)
    columns = "identity", "family", "needs", "reads", "writes", "effects"
    said = ["ld", "memory", ("f",), ("x", "z"), ("y",), ("load",)]
    plain = ["add", "plain", (), ("z",), (), ()]
    assert rows_of(tmp_path, "v1", *columns) == {"add": plain, "ld": said}
    assert rows_of(tmp_path, "v3", *columns) == {"add": plain, "load": said}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{v2: load}", "{v22: load}", "17:9: error: renamed: unknown base 'v22'; did you mean"),
        ("needs: [f]", "needs: [f|g]", "17:9: error: unknown feature 'g'"),
        ("needs: [f]", "needs: [f|f, -f]", r"17:9: error: the other needs rule out all of 'f\|f'"),
        ("reads: x", "reads: w", "17:9: error: "),
        ("from: =each", "from: =each.op", "from: expected a record, not 1"),
    ],
)
def test_a_mistake_in_the_record_is_shown_there(tmp_path, old, new, message):
    with pytest.raises(tablegen.TablegenError, match=message):
        from_text(RECORDS.replace(old, new), tmp_path)


@pytest.mark.parametrize(
    ("type_", "written"),
    [("u8, string", "{2: load}"), ("string, u8", "{v2: 3}"), ("string, optional<u8>", "{v2: ~}")],
)
def test_renamed_maps_names_to_names(tmp_path, type_, written):
    text = RECORDS.replace("string, string", type_).replace("{v2: load}", written)
    with pytest.raises(tablegen.TablegenError, match="17:9: error: 'renamed' maps bases to names"):
        from_text(text, tmp_path)


def with_weak(folder, keys):
    (folder / "toy.yaml").write_text(f"""
    instruction_set:
      layouts: {{L: {{bytes: 1, fields: {{opcode: 7:0}}}}}}
      instructions: [{{name: w, layout: L, {keys}}}]
    """)
    model = tablegen.load(folder / "toy.yaml")
    model.validate()
    return [warning.message for warning in model.log.found()]


def test_the_warning_about_a_weak_instruction_has_its_suggestion(tmp_path):
    warnings = with_weak(tmp_path, "weak: true, fixed: {opcod: 1}")
    assert warnings == ["the layout L has no field 'opcod'; did you mean 'opcode'?"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("weak: maybe, fixed: {opcode: 1}", "weak: expected true or false"),
        (
            "weak: true, fixed: {opcode: '=len([0 for n in range(99) if range(999_999) == []])'}",
            "more than 20,000,000 combinations",
        ),
    ],
)
def test_weak_excuses_neither_itself_nor_a_limit(tmp_path, keys, message):
    with pytest.raises(tablegen.TablegenError, match=message):
        with_weak(tmp_path, keys)


def test_the_lets_of_an_operand_kind_are_like_any_others(tmp_path):
    text = """
    constants: {STEP: 3}
    instruction_set:
      layouts: {L: {bytes: 1, fields: {op: 7:4, n: 3:0}}}
      operands:
        K:
          let: {word: "=names[low]", low: "=n[0]", names: [even, '=f"odd{STEP}"'], STEP: =STEP + 1}
          syntax: "{word}, {n[3:1] * STEP}"
      instructions: [{name: i, layout: L, fixed: {op: 0}, syntax: "{K}"}]
    """
    # Until it is declared, the last does not hide the constant.
    assert from_text(text, tmp_path).on().texts([b"\x02", b"\x05"]) == ["i even, 4", "i odd3, 8"]
    (tmp_path / "toy.yaml").write_text(text.replace("{word}, ", "{low}, "))
    with pytest.raises(tablegen.TablegenError, match="nothing reads the 'let' 'word'"):
        tablegen.load(tmp_path / "toy.yaml", strict=True)


def test_a_diff_spells_each_sides_needs_with_its_own_features(tmp_path):
    sides = {"old": ("a: , b: , c: ", "a|b"), "new": ("z: , c: , a: , b: ", "a|b, c")}
    for side, (features, needs) in sides.items():
        (tmp_path / f"{side}.yaml").write_text(f"""
            package: toy
            instruction_set:
              features: {{{features}}}
              layouts: {{L: {{bytes: 1, fields: {{op: 7:0}}}}}}
              instructions: [{{name: i, layout: L, fixed: {{op: 1}}, needs: [{needs}]}}]
        """)
    found = tablegen.diff(tmp_path / "old.yaml", tmp_path / "new.yaml", breaking=True)
    assert "needs [a|b] → [a|b, c]" in found.render()
