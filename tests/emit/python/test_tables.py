import json
import pickle
import random
from collections.abc import Mapping, Sequence

import pytest

from tests.emit.python.support import build, imported


def names(rows):
    return [row.name for row in rows]


def test_every_type_of_cell(isa, base):
    unit, core = base.Unit, base.Core
    add, load, store = isa.Ops
    assert store._asdict() == {
        "name": "STORE",
        "op": isa.Opcode.STORE,
        "Unit": unit.MEM,
        "count": 0,
        "index": 2**64 - 1,
        "class_": True,
        "int": 7,
        "tuple": ((unit.ALU, unit.MEM), ()),
        "access": base.Access.WRITE | base.Access.TOP,
        "costs": {core.big: {2: True, 1: False}, core.small: {}},
        "plain": "P",
        "formula": "a + b",
        "text": "",
    }
    assert [type(cell) for cell in store[1:6]] == [isa.Opcode, unit, int, int, bool]
    assert (store.tuple[0][1].name, store.access.names) == ("MEM", ("WRITE", "TOP"))
    assert [key.name for key in store.costs] == ["big", "small"]
    assert (add.count, add.int, add.plain, add.class_) == (-(2**63), None, None, False)
    assert (load.count, load.int) == (2**53 + 1, 0)


def test_constants(isa, base):
    assert (isa.LIMIT, isa.GREETING) == (2**64 - 1, "é'\"\n")
    both, absent, neither = isa.SHAPES[base.Unit.ALU]
    assert (both.names, absent, neither.names) == (("READ", "WRITE"), None, ())


def test_a_row_is_an_immutable_named_tuple(isa):
    row = isa.Ops[2]
    for name in ("count", "other"):
        with pytest.raises(AttributeError):
            setattr(row, name, 1)
    assert isinstance(row.costs, Mapping)
    with pytest.raises(TypeError):
        row.costs[0] = {}
    assert {row, pickle.loads(pickle.dumps(row)), isa.OpInfo(**row._asdict())} == {row}
    assert row._replace(count=1).count == 1
    assert repr(isa.EmptyRow(op=1, text="a")) == "EmptyRow(op=1, text='a')"


def test_a_table_is_a_sequence(isa):
    assert isinstance(isa.Ops, Sequence)
    assert names(isa.Ops) == names(reversed(isa.Ops))[::-1] == ["ADD", "LOAD", "STORE"]
    assert (len(isa.Ops), isa.Ops[-1].name, names(isa.Ops[:1])) == (3, "STORE", ["ADD"])
    assert list(isa.SameRow) == [isa.Ops[2]]
    assert (list(isa.Empty), isa.nowhere(isa.Opcode.ADD, "")) == ([], None)


def test_lookups(isa, base):
    add, load, store = isa.Ops
    mem, lowest = base.Unit.MEM, base.Unit.LOWEST
    assert isa.get_op(isa.Opcode.ADD) is isa.get_op(op=0) is add
    assert isa.get_op_by_unit_and_count(mem, count=2**53 + 1) is load
    assert isa.get_op_by_unit_and_count(mem, 2**53) is None
    assert (isa.first_on(mem), isa.first_on(lowest)) == (load, None)
    assert (isa.all_on(mem), isa.all_on(lowest)) == ((load, store), ())
    assert [isa.by_int(key) for key in (0, 7, 7 + 256, None)] == [load, store, None, None]


def test_a_name_or_a_member_of_another_enum_is_a_miss(isa, base):
    assert isa.Opcode.LOAD.value == base.Unit.MEM.value == base.Core.big.value
    assert [isa.get_op(base.Core.big), isa.get_op("LOAD")] == [None, None]
    assert isa.get_op_by_unit_and_count(base.Core.big, 0) is None
    assert isa.cost(base.Core.big, None, 1, False) is None


def test_only_ascii_letters_are_folded(isa):
    add, load, _ = isa.Ops
    assert [isa.by_text(text) for text in ("STRAßE", "KELVIN")] == [add, load]
    assert [isa.by_text(text) for text in ("STRASSE", "STRAẞE", "\u212aelvin")] == [None] * 3
    assert isa.by_class_and_text(False, "Kelvin") == (load,)
    assert isa.by_class_and_text(True, "Kelvin") == ()


def test_functions(isa, base):
    for op in isa.Opcode:
        for core in (None, *base.Core):
            for lanes in (0, 1, 64):
                waits = () if core is None else (f"on {core}",)
                exists = lanes == 1 or (lanes == 64 and op.name != "ADD")
                expected = (lanes * (op + 1), waits) if exists else None
                assert isa.cost(op, core, lanes, global_=True) == expected
    assert isa.cost(isa.Opcode.LOAD, None, 64, False).cycles == 128
    assert [isa.is_word(suffix) for suffix in ("w", "b", "", "x")] == [True, False, None, None]
    assert isa.never(True, False) is None
    assert isa.home(base.Access(0)) is base.Unit.ALU
    assert isa.home(base.Access.READ | base.Access.TOP) is base.Unit.MEM


PIECES = [
    '"',
    "'",
    '"""',
    "\\",
    "\n",
    "\r",
    "\t",
    " ",
    "\0",
    "\x7f",
    "\u2028",
    "é",
    "😀",
    "{{",
    "a",
]


def test_text_stays_text(tmp_path):
    rng = random.Random(0)
    texts = ["", "null", "*/", "??/", "\\u0041", "plain", *PIECES]
    texts += ["".join(rng.choices(PIECES, k=4)) for _ in range(40)]
    # One column for each text, since whether cells are quoted depends on their whole column.
    fields = {f"f{n}": {"type": "string", "default": t, "doc": t} for n, t in enumerate(texts)}
    source = {
        "enums": {f"E{n}": {"members": ["A"], "doc": text} for n, text in enumerate(texts)},
        "classes": {"C": {"fields": fields}},
        "records": [{"class": "C", "name": "r"}],
        "tables": {"T": {"of": "C"}},
    }
    escaped = json.dumps(source).replace(json.dumps("😀")[1:-1], "😀")
    module = imported(build(tmp_path, escaped))
    assert list(module.T) == [("r", *texts)]
    for n, text in enumerate(texts):
        # From 3.13 on, the compiler expands a docstring's tabs and strips its indentation.
        if text.strip() == text and not {"\t", "\n", "\r"} & set(text):
            assert (getattr(module, f"E{n}").__doc__ or "") == text


def test_a_long_table_keeps_one_row_to_a_line(tmp_path):
    text = """
        classes:
          C: {fields: {n: u32, half: list<u32>}}
        expand:
          all: {class: C, for: {n: =range(5000)}, name: '=f"R{n}"', set: {n: =n, half: [=n // 2]}}
        tables:
          T: {of: C, order: [n]}
    """
    package = build(tmp_path, text)
    assert list(imported(package).T) == [(f"R{n}", n, (n // 2,)) for n in range(5000)]
    assert "\nR8\t8\t[4]\nR9\t9\t[4]\n" in (package / "defs.py").read_text()
