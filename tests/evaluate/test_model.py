"""What declarations mean."""

import pytest
import yaml

import tablegen
from tests.support import ROOT

EVERYTHING = ROOT / "tests" / "format1" / "everything"


@pytest.fixture
def load(tmp_path):
    def load(text, **parameters):
        (tmp_path / "a.yaml").write_text(text)
        return tablegen.load(tmp_path / "a.yaml", parameters)

    return load


def test_rows_enums_and_revisions():
    model = tablegen.load(EVERYTHING)
    model.validate()
    ops = model.tables["Ops"]
    assert list(ops.rows) == [
        ("add", 1, "ALU", (), None),
        ("load", 2, "MEM", ("READ",), None),
        ("plus", 1, "ALU", (), "add"),
        ("swap", 3, "MEM", ("READ", "WRITE"), None),
    ]
    assert [row[0] for row in ops.on("small")] == ["add", "load", "plus"]
    assert [row[0] for row in model.tables["Variants"].rows] == ["load.16", "load.32", "swap.32"]
    assert dict(model.enums["OpCode"].members) == {"add": 1, "plus": 1, "load": 2, "swap": 3}
    assert model.revisions() == {"small": "small", "big": "big", "newest": "big"}
    assert list(model.tables) == ["Ops", "Variants", "Cost", "Layouts"]
    assert model.tables["Cost"].select({"core": ["small"], "op": ["load", "swap"]}) == [
        ("small", "load", 1, 2, False),
        ("small", "load", 2, 4, True),
    ]


def test_a_parameter_removes_records_and_members():
    model = tablegen.load(EVERYTHING, {"release": "0x1", "lanes": 8})
    assert list(model.classes["Op"].records()) == ["add", "plus", "load"]
    assert list(model.enums["Scope"].members) == ["core"]
    assert model.outputs()[0].constants[0].value == 32


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"relase": 1}, "unknown parameter 'relase'; did you mean 'release'?"),
        ({"release": 3}, "-D release=3: 3 is not one of 1, 2"),
        ({"lanes": "\udcff"}, "-D lanes=\udcff: this is not valid text"),
        ({"lanes": 256}, "-D lanes=256: 256 does not fit u8 (0 to 255)"),
    ],
)
def test_wrong_parameter(parameters, message):
    with pytest.raises(tablegen.TablegenError) as failure:
        tablegen.load(EVERYTHING, parameters)
    assert str(failure.value) == f"tablegen: error: {message}"


def test_a_parameter_without_a_type_is_like_its_default(load):
    text = """
parameters: {n: {default: 1}, tag: {default: x}, v: {values: [19.1, 19.10], default: 19.1}}
"""
    values = [p.value for p in load(text, n="0x10", tag="010", v="19.10").parameters.values()]
    assert values == [16, "010", "19.10"]
    with pytest.raises(tablegen.TablegenError, match="-D n=x: expected an integer"):
        load(text, n="x")


def test_forms_and_the_table_of_layouts():
    model = tablegen.load(EVERYTHING)
    forms = model.tables["Ops"].encoding.forms()
    assert [(form.mask, form.bits, form.slot) for form in forms[:3]] == [
        (0b111111, 0b000101, False),
        (0b111111, 0b001011, False),
        (0b111111, 0b000101, True),
    ]
    offset = model.layouts["Long"].fields[2]
    assert (offset.lowest, offset.highest, offset.place(-512)) == (-512, 510, 1 << 31)
    assert ("Long", "offset", "31, 15:8", True, 2, None, 4, False) in model.tables["Layouts"].rows


def test_each_enum_is_defined_by_one_module():
    ops, sizes, listing = tablegen.load(EVERYTHING).outputs()
    assert ops.enums == ("Scope", "Unit", "Access", "OpCode", "Layout", "Core")
    assert (sizes.enums, sizes.uses, listing.file) == ((), ("ops",), "doc/listing.txt")


def test_the_order_of_declarations_does_not_matter(tmp_path):
    document = yaml.load((EVERYTHING / "tablegen.yaml").read_bytes(), yaml.BaseLoader)
    document["include"] = [str(EVERYTHING / "cores.yaml")]
    del document["outputs"]
    for key in ("constants", "enums", "classes", "functions", "tables", "layouts"):
        document[key] = dict(reversed(document[key].items()))
    document["records"].reverse()
    (tmp_path / "a.yaml").write_text(yaml.dump(dict(reversed(document.items())), sort_keys=False))

    def contents(source):
        return {name: set(table.rows) for name, table in tablegen.load(source).tables.items()}

    assert contents(tmp_path / "a.yaml") == contents(EVERYTHING)


def test_text_sorts_as_in_llvm(load):
    # Folding is upward, so `az` precedes `a_`; the other columns break ties.
    model = load("""
classes: {R: {fields: {text: string, n: i8}}}
records: [{class: R, columns: [text, n], rows: [[a_, 0], [az, 0], [B, 1], [b, -1], [é, 0]]}]
tables: {T: {of: R, fields: [text, n]}}
""")
    assert list(model.tables["T"].rows) == [("az", 0), ("a_", 0), ("b", -1), ("B", 1), ("é", 0)]


def test_records_refer_to_each_other_and_read_only_what_they_need(load):
    model = load("""
classes:
  Node:
    fields:
      parent: optional<Node>
      depth: {type: u8, value: "=0 if parent is null else parent.depth + 1"}
      even: {type: bool, value: "=true if parent is null else not odd"}
      odd: {type: bool, value: "=not even if parent is null else parent.even"}
records: [{class: Node, columns: [name, parent], rows: [[a, b], [b, c], [c, ~]]}]
tables: {T: {of: Node, fields: [depth, even, odd]}}
""")
    assert list(model.tables["T"].rows) == [(0, True, False), (1, False, True), (2, True, False)]


def test_a_let_is_worked_out_only_where_it_is_needed(load):
    model = load("""
classes: {R: {fields: {v: u8}}}
expand:
  e:
    class: R
    for: {n: [0, 1, 2, 3], m: "=range(share if n > 2 else 1)"}
    let: {share: =6 // n}
    when: [=n != 1, =n == 0 or share > 1]
    set: {v: =share + m if n else 9}
tables: {T: {of: R, fields: [v], order: declared}}
""")
    assert list(model.tables["T"].rows) == [(9,), (3,), (2,), (3,)]


def test_points_that_end_alike_are_not_confused(load):
    model = load("""
classes: {R: {fields: {text: string}}}
expand:
  e:
    class: R
    for: {unread: [x, y], a: [1, true], b: '=[f"{a}"]'}
    set: {text: =unread + b}
tables: {T: {of: R, fields: [text], order: declared}}
""")
    assert list(model.tables["T"].rows) == [("x1",), ("xTrue",), ("y1",), ("yTrue",)]


def test_a_remembered_call_is_not_given_to_a_namesake(load):
    model = load("""
classes: {A: {fields: {n: u8}, when: =wanted(self)}, B: {fields: {n: u8}}}
records:
  - {class: A, columns: [name, n], rows: [[x, 0], [x, 1]]}
  - {class: B, name: x, set: {n: 2}}
functions:
  wanted: {args: [record], value: =record.n > 0}
  n_of: {args: [records], value: "=records[0].n"}
  Both: {args: {b: bool}, returns: u8, value: "=n_of([B.x] if b else [A.x])"}
""")
    assert list(model.tables["Both"].rows) == [(False, 1), (True, 2)]


def test_a_subclass_does_not_capture_a_name_of_its_parent(load):
    model = load("""
constants: {width: 32}
classes: {A: {fields: {bits: {type: u8, value: =width}}}, B: {extends: A, fields: {width: u8}}}
records: [{class: B, name: b, set: {width: 4}}]
tables: {T: {of: B}}
""")
    assert list(model.tables["T"].rows) == [("b", 32, 4)]


def test_the_lets_of_a_function_table(load):
    model = load("""
functions:
  f: {args: {n: bits<2>, b: bool}, returns: u8, let: {half: =n // 2}, value: =half + int(b)}
  g: {args: {n: bits<2>}, returns: u8, let: {share: =6 // n}, value: =share if n else 0}
""")
    assert [row[-1] for row in model.tables["f"].rows] == [0, 1, 0, 1, 1, 2, 1, 2]
    assert [row[-1] for row in model.tables["g"].rows] == [0, 6, 3, 2]


def test_two_records_share_a_name_in_different_releases(load):
    text = """
parameters: {release: {default: 1}}
classes: {R: {when: =since <= release < until, fields: {since: u8, until: u8}}}
records: [{class: R, columns: [name, since, until], rows: [[a, 1, 2], [a, 2, 9]]}]
tables: {T: {of: R}}
"""
    assert list(load(text).tables["T"].rows) == [("a", 1, 2)]
    assert list(load(text, release=5).tables["T"].rows) == [("a", 2, 9)]


def test_a_rule_for_another_setting_is_not_dead(load):
    text = """
parameters: {new: {default: false}, most: {default: 2}}
constants: {NEW: =new}
functions:
  f: {args: {a: bool}, returns: u8, rules: [{when: =NEW, value: 1}, {value: 2}]}
  g:
    args: {n: {type: u8, in: =range(most)}}
    returns: u8
    rules: [{when: =n > 5, value: 1}, {value: 2}]
"""
    load(text).validate()
    load(text, new=True).validate()
    assert list(load(text).tables["f"].rows) == [(False, 2), (True, 2)]
    assert list(load(text, new=True).tables["f"].rows) == [(False, 1), (True, 1)]


def test_reading_one_table_evaluates_nothing_else(load):
    model = load("""
classes: {Good: {}, Bad: {}}
records: [{class: Good, name: a}]
expand: {bad: {class: Bad, for: {n: =1 // 0}}}
functions: {f: {args: {n: bits<2>}, returns: u8, value: =6 // n}}
tables: {G: {of: Good}, B: {of: Bad}}
""")
    assert list(model.tables["G"].rows) == [("a",)]
    assert model.tables["f"].select({"n": [2]}) == [(2, 3)]
    with pytest.raises(tablegen.TablegenError) as failure:
        model.validate()
    assert len(failure.value.diagnostics) == 2
