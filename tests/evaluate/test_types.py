"""What the check of types finds in branches that are never taken, and what it leaves alone."""

import random
import re
import shutil

import pytest

import tablegen
from tablegen.cli import main
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.type_check import check_types
from tablegen.evaluate.validation import validation_steps
from tablegen.expressions.converters import ANYTHING
from tablegen.source.nodes import Scalar
from tablegen.source.sources import read_sources
from tests.support import ROOT

PRELUDE = """\
parameters:
  v: {values: [1, 2], default: 1}
  mode: {values: [fast, small], default: fast}
  lanes: {default: 4}
enums:
  Unit: {ALU: 0, MEM: 1, FPU: {value: 2, when: =v == 2}}
  Port: [ALU2, MEM]
  Access: {flags: {NONE: 0, READ: 1, WRITE: 2}}
  Copied: {members: "=[op.name for op in Op]"}
constants:
  SLIP: [add, stroe]
  MIXED: [add, something_else]
  PAIRS: [[add, add.w], [store, store.w]]
  SETTINGS: {1: {wide: true}, 2: {wide: false, extra: 1}}
  COST: {type: "map<Unit, u8>", value: {ALU: 1}}
  NUMBERS: [0, 1]
  WIDTH: 4
classes:
  Op:
    enum: OpCode
    fields: {code: u8, unit: Unit, acc: Access, note: string, pair: optional<Op>}
  Store: {extends: Op, fields: {bytes: u8}}
  Macro: {}
  Variant: {}
  Lane: {}
records:
  - {class: Op, name: add, set: {code: 1, unit: ALU, acc: [], note: x}}
  - {class: Op, name: later, when: =v == 2, set: {code: 2, unit: ALU, acc: [], note: x}}
  - {class: Store, name: store, set: {code: 3, unit: MEM, acc: WRITE, note: x, bytes: 4}}
  - {class: Macro, name: '="ad" + "d"'}
expand:
  variants: {class: Variant, for: {n: "=range(v + 1)"}, name: '=f"V{n}"'}
  each_lane: {class: Lane, for: {n: =range(lanes)}, name: '=f"L{n}"'}
functions:
  same: {args: [x], value: =x}
  partner: {args: [x], value: =x.pair or x}
  Cost: {args: {u: Unit}, returns: {cycles: u8}, value: {cycles: 1}}
"""
UNTAKEN = """\
checks:
  c:
    for: {op: =Op, macro: =Macro, variant: =Variant, lane: =Lane, word: [add, none]}
    let: {unit: =op.unit}
    message: =str(unit)
    assert: |-
      =true or bool(%s)
"""
LINE = (PRELUDE + UNTAKEN).count("\n")
NUMBER = "a member of Unit cannot be compared with a number; use number()"
STROE = "Op has no record 'stroe'; did you mean 'store'?"
MEN = "Unit has no member 'MEN'; did you mean 'MEM'?"
WRIT = "Access has no member 'WRIT'; did you mean 'WRITE'?"
COED = "a record of Op has no field 'coed'; did you mean 'code'?"
MACRO = "are unrelated, so this compares only names; if that is meant, write '.name'"
# What is said of a search that works, and can find nothing.
USELESS = "has no (record|member)|never equals|are unrelated|compared with a number"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def loaded(text, **parameters):
    with open("a.yaml", "w", encoding="utf-8") as stream:
        stream.write(text)
    return tablegen.load("a.yaml", parameters)


def warnings(text, **parameters):
    model = loaded(text, **parameters)
    model.validate()
    return model.warnings()


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        *(
            (expression, STROE)
            for expression in [
                "op == 'stroe'",
                "'stroe' != op",
                "op.name == 'stroe'",
                "op.pair == 'stroe'",
                "op in ['add', 'stroe']",
                "op.name not in ('stroe', word)",
                "op == ('add' if v == 1 else 'stroe')",
                "'add' == op == 'stroe'",
                "[op, 1] == ['stroe', 1]",
                "'stroe' in Op",
                "'stroe' in [op, op.pair]",
                "Op.stroe",
                "Op['stroe']",
                "Op.get('stroe')",
                "Op.index('stroe')",
                "['stroe'].count(op)",
                "{'add': 1, 'stroe': 2}.get(op)",
                "{'add': 1, 'stroe': 2}[op]",
                "{o: 1 for o in Op}.get('stroe')",
                "[o for o in sorted(Op)[1:] if o == 'stroe']",
                "[o for n, o in enumerate(Op) if o == 'stroe']",
                "[o for u, o in zip(Unit, Op) if o == 'stroe']",
                "[o for k, o in dict(zip(Unit, Op)).items() if o == 'stroe']",
                "max(Op) == 'stroe'",
                "same(op) == 'stroe'",
                "partner(op) == 'stroe'",
                "(op if v == 1 else 'none') == 'stroe'",
            ]
        ),
        *(
            (expression, MEN)
            for expression in [
                "unit == 'MEN'",
                "unit < 'MEN'",
                "Unit.MEN",
                "COST.get('MEN')",
                "COST.MEN",
                "'MEN' in COST",
                "Cost('MEN')",
                "Cost(u='ALU' if v == 1 else 'MEN')",
            ]
        ),
        *(
            (expression, WRIT)
            for expression in ["'WRIT' in op.acc", "op.acc == ['READ', 'WRIT']", "op.acc | 'WRIT'"]
        ),
        *(
            (expression, COED)
            for expression in ["op.coed", "op['coed']", "op.pair.coed", "add.coed", "f'{op.coed}'"]
        ),
        ("variant == 'V9'", "Variant has no record 'V9'; expected one of: V0, V1, V2"),
        ("mode == 'fsat'", "mode has no value 'fsat'; did you mean 'fast'?"),
        ("Cost(unit).cycle", "a map has no field 'cycle'; did you mean 'cycles'?"),
        ("SETTINGS[v].wdie", "the map has no key 'wdie'; did you mean 'wide'?"),
        ("unit.code", "a member of Unit has no field 'code'; expected one of: name, value"),
        ("op.code.size", "an integer has no field 'size'"),
        ("op.code.upper()", "an integer has no method 'upper'"),
        ("op == macro", f"Op and Macro {MACRO}"),
        ("macro in [op]", f"Macro and Op {MACRO}"),
        ("macro in Op", f"Macro and Op {MACRO}"),
        ("unit == Port.MEM", f"Unit and Port {MACRO}"),
        ("op in [0, 1]", "a record of Op cannot be compared with a number; use number()"),
        ("op.code == '1'", "an integer never equals text"),
        ("op.note in NUMBERS", "text never equals an integer"),
        ("op.acc <= READ | WRITE", "sets of flags have no order; use 'in', or number()"),
        ("op.note < 1", "cannot order text and an integer"),
        ("unit + 1", "'+' cannot join a member of Unit and an integer; use number()"),
        ("op.note << 1", "'<<' cannot join text and an integer"),
        ("range(unit)", "range() needs an integer, not a member of Unit"),
        ("[x for x in op]", "expected a list, not a record of Op"),
        ("Cost(op.code)", "expected a member of Unit, not an integer"),
    ],
)
def test_a_warning(expression, message):
    found = warnings(PRELUDE + UNTAKEN % expression)
    assert [(w.where.line, w.message) for w in found] == [(LINE, message)]


@pytest.mark.parametrize(
    "expression",
    [
        "op == 'later' or unit == 'FPU' or variant == 'V2'",  # Under another setting.
        "lane == 'L63'",  # Under a setting that cannot be listed.
        "op.bytes if op in Store else 0",
        "op == store or op == OpCode.add or op == Copied.add or op in Store",
        "unit == MEM",  # Two enums have that name.
        "op.name == macro.name or macro.name in Op or Op.get(macro) or Op[macro]",
        "op.note == 'anything' or str(op) == 'anything' or op.lower() == 'anything'",
        "word == 'other' or word in Op or Op.get(word) or op == word",
        "op in MIXED",
        "[op == name for name, text in PAIRS]",
        "(op if v == 1 else 'none') == 'none'",
        "(op if v == 1 else op.note) == 'anything'",
        "(op if v == 1 else macro) == 'add'",
        "(unit if v == 1 else 0) == 0",
        "same(1) == 1 and same(op) == 'add' and same(macro) == macro",
        "SETTINGS[v].extra or SETTINGS[v].get('wdie') or SETTINGS[v].unheard_of",
        "SETTINGS[v].wider if 'wider' in SETTINGS[v] else 0",
        "WIDTH == 'auto' or v == 3 or mode == 'small'",
        "op.acc == READ or op.acc == [] or READ | WRITE in op.acc or op.acc in [READ, [WRITE]]",
        "number(unit) in [0, 1] or unit.value == 0 or Unit[0] == unit",
        "op.pair == null or op.code == true or 'd' in op or op[0] == 'x' or op < 'b'",
    ],
)
@pytest.mark.parametrize("v", [1, 2])
def test_no_finding(expression, v):
    assert warnings(PRELUDE + UNTAKEN % expression, v=v) == ()


MEETS_A_NUMBER = [
    "unit == 0",
    "0 != unit",
    "unit in [0, 1]",
    "unit not in NUMBERS",
    "unit in range(2)",
    "0 in Unit",
    "0 in [unit]",
    "NUMBERS.count(unit)",
    "NUMBERS.index(unit)",
    "Unit.count(0)",
    "Unit.get(0)",
    "{0: 1}.get(unit)",
    "{0: 1}[unit]",
    "unit in {0: 1}",
    "COST.get(0)",
    "0 in COST",
    "unit == unit == 0",
    "[1, unit] == [1, 0]",
    "{unit: 1} == {0: 1}",
]


@pytest.mark.parametrize("expression", [*MEETS_A_NUMBER, "unit in [ALU, 1]", "unit < 1"])
def test_a_member_that_meets_a_number_is_an_error_in_any_branch(expression):
    with pytest.raises(tablegen.TablegenError) as failure:
        warnings(PRELUDE + UNTAKEN % expression)
    assert [(d.where.line, d.message) for d in failure.value.diagnostics] == [(LINE, NUMBER)]


@pytest.mark.parametrize("expression", MEETS_A_NUMBER)
def test_it_is_an_error_too_where_only_the_values_show_it(expression):
    text = UNTAKEN.replace("true or ", "").replace("=op.unit", '\'=op["un" + "it"]\'')
    with pytest.raises(tablegen.TablegenError, match=r"ALU is a name, and never equals 0; use num"):
        warnings(PRELUDE + text % expression)


def test_records_of_unrelated_classes_are_found_where_only_the_values_show_it():
    text = "  eq: {args: [a, b], value: =a == b}\n" + UNTAKEN.replace("true or ", "")
    found = warnings(PRELUDE + text % "eq(op, op) and eq(Op.add, macro)")
    assert [w.message for w in found] == [f"Op and Macro {MACRO}"]


def test_a_slip_in_a_constant_is_shown_where_it_is_written():
    (found,) = warnings(PRELUDE + UNTAKEN % "op in SLIP")
    assert (str(found.where), found.message) == ("a.yaml:11:15", STROE)
    assert found.notes == (f"it is used at a.yaml:{LINE - 1}:13",)


@pytest.mark.parametrize(
    ("type_", "value", "message"),
    [
        ("Unit", "='MEN'", MEN),
        ("list<Unit>", "=['ALU', 'MEN']", MEN),
        ("list<Unit>", "=['MEN' for n in NUMBERS]", MEN),
        ("Access", "=[READ, 'WRIT']", WRIT),
        ("'map<Unit, Op>'", "={ALU: 'stroe'}", STROE),
        ("Unit", "MEN", MEN),
        ("u8", "=256 if v == 1 else 0", "256 does not fit 0 to 255"),
        ("u8", "256", "256 does not fit u8 (0 to 255)"),
        ("u8", "=x.note", "expected an integer, not text"),
        ("u8", "=null", "expected an integer, not null"),
        ("bool", "=true and x.code", "expected a bool, not an integer"),
        ("{a: u8}", "={'b': 1}", "the result has no field 'b'; expected one of: a"),
    ],
)
def test_a_rule_that_no_call_reaches_is_checked_against_the_result(type_, value, message):
    text = f"""\
  f:
    args: {{x: Op, n: u64}}
    returns: {type_}
    value: |-
      {value}
"""
    assert [w.message for w in warnings(PRELUDE + text)] == [message]


@pytest.mark.parametrize(
    "text",
    [
        "classes: {C: {fields: {op: Op, b: {type: bool, value: =op == 'stroe'}}}}",
        "classes: {C: {fields: {op: Op}, when: =op == 'stroe'}}",
        "tables: {T: {of: Op, filter: =name == 'stroe'}}",
        "tables: {T: {of: Op, filter: =self == 'stroe', when: =v == 2}}",
        "constants: {A: =Op.add, B: =A == 'stroe'}",
        "expand: {e: {class: Macro, for: {a: =Op, b: ['=a.pair']}, when: =b == 'stroe'}}",
        "functions: {f: {args: [o], value: =o == 'stroe'}}\nconstants: {A: =f(add)}",
        "functions: {f: {args: [o], value: =g(o)}, g: {args: [p], let: {q: =p},"
        " value: =q == 'stroe'}}\nconstants: {A: '=[f(o) for o in Op]'}",
        "functions: {f: {args: {o: Op}, when: =v == 2, value: =o == 'stroe'}}",
    ],
)
def test_types_reach_every_kind_of_declaration(text):
    with open("b.yaml", "w", encoding="utf-8") as stream:
        stream.write(PRELUDE)
    assert [w.message for w in warnings(f"include: b.yaml\n{text}")] == [STROE]


def test_a_function_is_judged_by_all_its_calls_even_if_a_query_reaches_one(capsys):
    text = """\
  is_v1: {args: [x], value: =x == "V1"}
tables:
  A: {of: Op, filter: =not is_v1(self)}
"""
    loaded(f"{PRELUDE}{text}  B: {{of: Variant, filter: =is_v1(self), when: =v == 2}}")
    assert (main(["query", "a.yaml", "A"]), capsys.readouterr().err) == (0, "")
    loaded(PRELUDE + text)
    assert main(["query", "a.yaml", "A"]) == 0
    assert "warning: Op has no record 'V1'" in capsys.readouterr().err


def test_a_mistake_in_a_branch_that_is_taken_is_reported_once(capsys):
    loaded(PRELUDE + UNTAKEN.replace("true or ", "") % "op.coed")
    assert main(["build", "a.yaml"]) == 2
    assert "warning" not in capsys.readouterr().err


def test_the_files_of_an_instruction_set_are_checked_too(tmp_path):
    shutil.copytree(ROOT / "tests" / "format1" / "instruction_set", tmp_path / "set")
    (tmp_path / "inner.yaml").write_text(
        "classes: {Own: {}}\n"
        "expand: {own: {class: Own, for: {n: =range(v)}, name: '=f\"own{n}\"'}}\n"
        'constants: {A: \'=[o == "own1" or o == "own2" for o in Own]\', B: =is_it(Op.add)}\n'
    )
    text = "  is_it: {args: [o], value: =o == 'stroe'}\n"
    found = warnings(f"{PRELUDE}{text}include: set\ninstruction_set: {{include: inner.yaml}}\n")
    assert [(w.where.file.path, w.message.partition(";")[0]) for w in found] == [
        ("a.yaml", "Op has no record 'stroe'"),
        ("inner.yaml", "Own has no record 'own2'"),
    ]


def test_a_slip_in_the_bundled_atomics_is_found(tmp_path):
    shutil.copytree(ROOT / "definitions" / "amdgpu", tmp_path / "amdgpu")
    path = tmp_path / "amdgpu" / "atomics" / "instructions.yaml"
    path.write_text(path.read_text().replace('op == "usub_sat"', 'op == "usub_stat"'))
    # Without the instruction set, which takes far longer.
    declared = Declarations(read_sources("./amdgpu").document, {})
    for step in validation_steps(declared):
        step()
    (found,) = tablegen.TablegenError(*check_types(declared, lambda: False)).diagnostics
    assert found.message == "AtomicOp has no record 'usub_stat'; did you mean 'usub_sat'?"
    assert found.where.file.lines[found.where.line - 1][found.where.column - 2 :] == '"usub_stat"'


def test_what_works_is_never_said_to_be_of_a_wrong_type():
    """Random expressions without branches: if one gives a value, no warning says that it cannot."""
    rng = random.Random(1)
    loaded(PRELUDE)
    document = read_sources("a.yaml").document
    leaves = "add store Op Unit ALU READ WRITE COST PAIRS NUMBERS SETTINGS 1 0 'a' true add.acc"
    forms = """{0}+{1} {0}*{1} {0}|{1} {0}&{1} {0}^{1} {0}-{1} -{0} {0}[{1}] {0}[1:] {0}[0] {0}[-1]
        [{0},{1}] [*{0}] {{{0}:{1}}} {{**{0}}} {0}.name {0}.code {0}.unit {0}.value {0}.get({1})
        {0}.items() {0}.keys() {0}.values() {0}.upper() {0}.split() len({0}) max({0}) min({0},{1})
        sum({0}) sum({0},{1}) zip({0},{1}) dict({0}) enumerate({0}) sorted({0}) number({0}) str({0})
        int({0}) same({0}) partner({0}) Cost({0}) list({0}) abs({0})""".split()  # noqa: SIM905
    pool, worked = leaves.split(), 0
    for _ in range(800):
        expression = f"({rng.choice(forms).format(*rng.choices(pool, k=2))})"
        declared = Declarations(document, {})
        node = Scalar(document.file, 1, 1, f"={expression}", False)
        try:
            declared.evaluator.terms().term(node, ANYTHING).at({})
        except tablegen.TablegenError:
            continue
        pool.append(expression)
        worked += 1
        found = [d.message for d in check_types(declared, lambda: False)]
        assert [m for m in found if not re.search(USELESS, m)] == [], expression
    assert worked > 120
