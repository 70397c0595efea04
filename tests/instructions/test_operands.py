"""What a decoded instruction says of its operands, its registers and its control flow."""

import copy
import json
import math
import random
import struct
from pathlib import Path

import pytest

import tablegen
from tablegen.cli import main
from tests.support.instructions import built

SOURCE = Path(__file__).with_name("described.yaml")


@pytest.fixture(scope="module")
def machine():
    return built(SOURCE).on()


def one(machine, line):
    codes = machine.assemble([line])
    machine.decode(codes)
    return machine.pieces(codes)[0]


def names(registers):
    return " ".join(each.name for each in registers)


@pytest.mark.parametrize(
    ("line", "operands", "modifiers"),
    [
        ("fadd x1, neg(x2)", "dst=x1; src=neg(x2)", ""),
        ("iadd x1, -(x2)", "dst=x1; src=-(x2)", ""),
        ("fadd x1, carry", "dst=x1; src=carry", ""),
        ("twice 0x5, 0x5, x1", "src=0x5; literal=0x5; dst=x1", ""),
        ("movk x1, 0x10, 1", "dst=x1; amount=0x10; count=1", ""),
        ("load x1, [x2, #-4] repeat:2", "dst=x1; mode=x2; imm=#-4", "repeat=2"),
        ("store x1, -4(x2) now", "dst=x1; imm=-4; mode=x2", "now=1"),
        ("round x1", "dst=x1", ""),
        ("round x1, down repeat:1", "dst=x1; mode=down", "repeat=1"),
        ("get x1, field(2, 3)", "dst=x1; mode=field(2, 3)", ""),
        ("wait 7 stores(1)", "imm=7; stores=stores(1)", ""),
        ("sum x1, x2+x3", "dst=x1; mode=x2; count=x3", ""),
        ("ret", "", ""),
    ],
)
def test_operands_are_those_of_the_text(machine, line, operands, modifiers):
    it = one(machine, line)
    assert "; ".join(f"{each.role}={each.text}" for each in it.operands) == operands
    assert " ".join(f"{each.role}={each.value}" for each in it.modifiers) == modifiers


def test_an_operand_has_its_type_and_its_modifiers(machine):
    result, source = one(machine, "fadd x1, neg(x2)").operands
    assert (source.name, source.type, source.modifiers) == ("x2", "f32", ("neg",))
    assert (result.type, result.modifiers) == (None, ())
    assert one(machine, "fadd x1, x2").operands[1].modifiers == ()


def test_an_operand_or_a_modifier_is_found_by_its_role(machine):
    it = one(machine, "wait 7 loads(2)")
    assert (it.operand("loads").value, it.operand("stores")) == (2, None)
    assert one(machine, "round x1 repeat:3").operand("repeat").value == 3
    rounding = one(machine, "round x1, down").operand("mode")
    assert (type(rounding), rounding.value) == (machine.isa.Keyword, 2)


def test_where_an_operand_stands_does_not_count_in_comparisons(machine):
    isa, (_, first, second) = machine.isa, one(machine, "sum x1, x2+x2").operands
    assert first.role != second.role
    assert {first, second} == {isa.Register("x2", isa.RegisterFile.x, 2, 1, isa.Access.READ)}
    assert one(machine, "skip 3").operands == (isa.Constant(3),)
    assert copy.deepcopy(second).role == "count"


@pytest.mark.parametrize(
    ("line", "value", "as_float"),
    [
        ("fadd x1, 0.5", 0x3F000000, 0.5),
        ("fadd x1, 0xc0200000", 0xC0200000, -2.5),
        ("hadd x1, 0x3c00", 0x3C00, 1.0),
        ("fadd x1, 1", 1, None),
        ("iadd x1, 0xffffff00", -256, None),
        ("iadd x1, 0x7fffff00", 0x7FFFFF00, None),
        ("uadd x1, 0xffffff00", 0xFFFFFF00, None),
        ("movk x1, 0xfffd, 0", -3, None),
    ],
)
def test_a_constant_has_its_sign_and_knows_if_it_is_a_float(machine, line, value, as_float):
    constant = one(machine, line).operands[1]
    assert (constant.value, constant.as_float) == (value, as_float)


def test_a_narrow_number_has_its_sign_too(machine):
    assert [one(machine, f"movk x1, 0x0, {n}").operands[2].value for n in range(4)] == [
        0,
        1,
        -2,
        -1,
    ]


@pytest.mark.parametrize(("name", "code"), [("hadd", "e"), ("fadd", "f")])
def test_a_float_is_what_ieee_754_says(machine, name, code):
    draw, bits = random.Random(1), 8 * struct.calcsize(code)
    special = [struct.pack(f">{code}", each) for each in (0.0, -0.0, math.inf, -math.inf, math.nan)]
    values = [2, 3, *map(int.from_bytes, special), *(draw.getrandbits(bits) for _ in range(300))]
    found = machine.pieces(machine.assemble([f"{name} x0, {value:#x}" for value in values]))
    expected = [struct.unpack(f">{code}", value.to_bytes(bits // 8))[0] for value in values]
    assert [repr(it.operands[1].as_float) for it in found] == list(map(repr, expected))


def test_both_operations_of_a_bundle_are_visible(machine):
    it = one(machine, "left x1, x2 :: right x3, x4")
    found = [(each.mnemonic.name, names(each.operands)) for each in it.operations]
    assert found == [("left", "x1 x2"), ("right", "x3 x4")]
    plain = one(machine, "fadd x1, x2")
    assert plain.operations == ((plain.mnemonic, plain.operands),)


@pytest.mark.parametrize(
    ("line", "reads", "writes"),
    [
        ("fadd x1, carry", "x1 flags", "x1"),
        ("movw w1, w2", "w2", "w1 x1"),
        ("movs s5, d0", "d0 d2", "s5"),
        ("movh v1.h, v2.l", "v2.l v1", "v1.h"),
        ("index v1", "v[0:7]", "v1 v[0:7]"),
    ],
)
def test_what_is_kept_is_read_and_what_is_cleared_is_written(machine, line, reads, writes):
    it = one(machine, line)
    assert (names(it.reads), names(it.writes)) == (reads, writes)


def test_any_register_of_a_file_is_marked(machine):
    named, anywhere = one(machine, "index v1").writes
    assert [machine.isa.Access.ANY in each.access for each in (named, anywhere)] == [False, True]


def test_a_register_says_which_part_of_which_it_is(machine):
    high, low = one(machine, "movh v1.h, v1.l").operands
    assert (high.whole.name, high.bits, low.bits) == ("v1", range(16, 32), range(16))
    assert (high.whole.whole, high.whole.bits) == (high.whole, None)
    single, double = one(machine, "movs s3, d1").operands
    assert (single.whole.name, single.bits) == ("d1", range(32, 64))
    w0, w1 = one(machine, "movw w0, w1").operands
    x0, run = one(machine, "retz x0").operands[0], one(machine, "runs v[0:1] repeat:1").operands[0]
    assert all(
        a.overlaps(b) and b.overlaps(a) for a, b in [(w0, x0), (single, double), (high, run)]
    )
    assert not any(a.overlaps(b) for a, b in [(high, low), (w1, x0), (w0, w1), (run, x0)])


@pytest.mark.parametrize(
    ("line", "effects", "falls_through", "target"),
    [
        ("fadd x1, x2", "", True, None),
        ("go 3", "BRANCH", True, 12),
        ("skip -2", "BRANCH", False, 0xFFC),
        ("jal x0, 8", "BRANCH", False, 0x1010),
        ("jal x1, 8", "CALL", True, 0x1010),
        ("ret", "RETURN", False, None),
        ("retz x1", "RETURN", True, None),
        ("halt", "EXIT", False, None),
        ("sync", "TRAP BARRIER", True, None),
    ],
)
def test_control_flow(machine, line, effects, falls_through, target):
    it = one(machine, line)
    assert " ".join(each.name for each in it.effects) == effects
    assert (it.falls_through, it.target) == (falls_through, target)


def test_the_texts_of_the_pieces_stand_in_the_text_in_their_order(machine):
    draw = random.Random(2)
    codes = [
        bytes([draw.getrandbits(8), draw.randrange(0x22)]) + draw.randbytes(4) for _ in range(3000)
    ]
    found = list(filter(None, machine.pieces(codes)))
    assert len({it.mnemonic for it in found}) > 20
    for it in found:
        rest = it.text().partition(" ")[2]
        for operand in it.operands:
            assert operand.text
            assert operand.text in rest, it
            rest = rest.partition(operand.text)[2]


def test_json_has_it_all(machine, tmp_path, capsys):
    lines = ["fadd x1, neg(0x7f800000)", "movh v1.h, v2.l", "round x1, up repeat:2", "ret"]
    (tmp_path / "in.hex").write_text("\n".join(code.hex() for code in machine.assemble(lines)))
    arguments = ["--on", "default", "--hex", "--format", "jsonl"]
    assert main(["disasm", str(SOURCE), str(tmp_path / "in.hex"), *arguments]) == 0
    fadd, movh, rounded, ret = map(json.loads, capsys.readouterr().out.splitlines())
    assert fadd["operands"][1] == {
        "name": "src",
        "text": "neg(0x7f800000)",
        "access": "r",
        "kind": "constant",
        "type": "f32",
        "modifiers": ["neg"],
        "operation": 0,
        "value": 0x7F800000,
        "float": "inf",
    }
    assert movh["operands"][0] == {
        "name": "dst",
        "text": "v1.h",
        "access": "w",
        "kind": "register",
        "type": None,
        "modifiers": [],
        "operation": 0,
        "register": "v1.h",
        "file": "v",
        "first": 1,
        "size": 1,
        "bits": [31, 16],
    }
    assert [(each["kind"], each["access"]) for each in rounded["operands"]] == [
        ("register", "rw"),
        ("keyword", "r"),
    ]
    assert rounded["modifiers"] == [{"name": "repeat", "text": "repeat:2", "value": 2}]
    assert [each["falls_through"] for each in (rounded, ret)] == [True, False]
    assert ret["operations"] == ["ret"]


def test_a_snapshot_keeps_all_that_is_said(tmp_path):
    tablegen.build(tablegen.load(SOURCE), tmp_path, emit=["json"])
    [snapshot] = (tmp_path / "json").iterdir()
    assert not tablegen.diff(snapshot, SOURCE)


@pytest.mark.parametrize(
    ("old", "new", "breaks", "shown"),
    [
        ("name: amount", "name: value", True, "amount → value"),
        ('"{count}", signed: true', '"{count}", signed: true, type: i2', False, "none → i2"),
        ("signed: true, name", "name", True, "signed of"),
        ("31:0, clears: true", "31:0", True, "x 31:0, which clear the rest → x 31:0"),
        ("branch, falls_through: false", "branch", True, "falls_through"),
        ("writes: any v", "writes: v", True, "any of 8"),
    ],
)
def test_a_diff_tells_of_it(tmp_path, old, new, breaks, shown):
    (tmp_path / SOURCE.name).write_text(SOURCE.read_text().replace(old, new))
    sides = tablegen.load(SOURCE), tablegen.load(tmp_path / SOURCE.name)
    assert shown in tablegen.diff(*sides).render(full=True)
    assert bool(tablegen.diff(*sides, breaking=True)) == breaks


def test_the_tables_have_it():
    tables = tablegen.load(SOURCE).tables

    def row(table, name):
        rows = (dict(zip(tables[table].columns, r, strict=True)) for r in tables[table].rows)
        return next(each for each in rows if each["mnemonic"] == name)

    fadd = row("InstructionForms", "fadd")
    assert [fadd[key] for key in ("roles", "access", "types")] == [
        ("dst", "src"),
        ("rw", "r"),
        ("", "f32"),
    ]
    names = ("fadd", "skip", "jal", "ret", "retz")
    assert [row("Instructions", n)["falls_through"] for n in names] == [
        True,
        False,
        True,
        False,
        True,
    ]
