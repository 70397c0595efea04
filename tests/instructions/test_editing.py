"""Changing one thing of an instruction, and being told why bytes or values are refused."""

import random
from pathlib import Path

import pytest

from tests.support.instructions import ADDRESS, Refusal, built


@pytest.fixture(scope="module")
def described():
    return built(Path(__file__).with_name("described.yaml"))


@pytest.fixture(scope="module")
def machine(described):
    return described.on()


def code_of(machine, line):
    return machine.python.assemble(line)


@pytest.mark.parametrize(
    ("line", "which", "text", "expected"),
    [
        ("fadd x1, x2", "dst", "x7", "fadd x7, x2"),
        ("fadd x1, x2", 1, "NEG( 0.5 )", "fadd x1, neg(0.5)"),
        ("fadd x1, neg(x2)", "src", "x3", "fadd x1, x3"),
        ("fadd x1, x2", "src", 0x1234, "fadd x1, 0x1234"),
        ("fadd x1, 0x1234", "src", "x2", "fadd x1, x2"),
        ("fadd x1, 0x1234", "dst", "x2", "fadd x2, 0x1234"),
        ("tied x1, x1, x2", 1, "x5", "tied x5, x5, x2"),
        ("twice x2, 0x5, x1", "src", "5", "twice 0x5, 0x5, x1"),
        ("load x1, [x2, #-4]", "imm", "#12", "load x1, [x2, #12]"),
        ("load x1, [x2, #-4]", "repeat", "repeat:3", "load x1, [x2, #-4] repeat:3"),
        ("load x1, [x2, #-4] repeat:3", "repeat", "", "load x1, [x2, #-4]"),
        ("round x1 repeat:1", "mode", "down", "round x1, down repeat:1"),
        ("round x1, up", 1, "", "round x1"),
        ("get x1, field(2, 3)", 1, "field(0, 1)", "get x1, field(0, 1)"),
        ("wait 0 stores(1)", "loads", "loads(2)", "wait 0 loads(2) stores(1)"),
        ("runs v[1:2] repeat:1", "dst", "v[4:5]", "runs v[4:5] repeat:1"),
        ("left x1, x2 :: right x3, x4", "src2", "x0", "left x1, x2 :: right x3, x0"),
    ],
)
def test_an_operand_is_replaced(machine, line, which, text, expected):
    assert machine.replace([(code_of(machine, line), which, text)]) == [code_of(machine, expected)]


def test_bits_that_the_text_does_not_show_are_kept(machine):
    # `round` ignores the bit `spare` and all of `imm`.
    assert machine.replace([(bytes.fromhex("9013cdab"), "dst", "x2")]) == [
        bytes.fromhex("a013cdab")
    ]
    assert machine.retarget([(bytes.fromhex("8f180100"), ADDRESS + 4)]) == [
        bytes.fromhex("8f180200")
    ]


def test_what_follows_in_memory_does_not_become_a_part_of_it(machine):
    code = code_of(machine, "fadd x1, x2") + b"\xff" * 4
    assert machine.replace([(code, "src", "0x12")]) == [code_of(machine, "fadd x1, 0x12")]


@pytest.mark.parametrize(
    ("line", "which", "text", "reason"),
    [
        ("fadd x1, x2", "dst", "x9", "expected a register such as x0 or x7, not 'x9'"),
        ("fadd x1, x2", "src", "", "expected a source, not the end of the line"),
        ("fadd x1, x2", "source", "x1", "it has no operand source"),
        ("fadd x1, x2", 2, "x1", "it has no operand 2"),
        ("twice 0x5, 0x5, x1", "literal", "6", "that would change src too"),
        ("runs v[1:2] repeat:1", "repeat", "repeat:2", "that would change dst too"),
        ("go 3", "imm", "0", "these operands are illegal"),
    ],
)
def test_a_refused_operand_says_why(machine, line, which, text, reason):
    assert machine.replace([(code_of(machine, line), which, text)]) == [Refusal(1, reason)]


def test_a_replacement_stays_within_its_operand(machine):
    [more] = machine.replace([(code_of(machine, "fadd x1, x2"), "dst", "x3, x4")])
    assert more == Refusal(3, "expected the end of the line, not ','")
    # The width is that of the modifier, which is another piece of the text.
    [wider] = machine.replace([(code_of(machine, "runs v[1:2] repeat:1"), "dst", "v[1:3]")])
    assert isinstance(wider, Refusal)


@pytest.mark.parametrize(
    ("line", "target", "expected"),
    [
        ("jal x1, 8", ADDRESS - 6, "jal x1, -3"),
        ("jal x0, 8", ADDRESS + 0xFFFE, "jal x0, 32767"),
        ("jal x0, 8", 2**32 - 2, "jal x0, -2049"),
        ("go 3", 400, "go 100"),
    ],
)
def test_a_branch_gets_another_target(machine, line, target, expected):
    assert machine.retarget([(code_of(machine, line), target)]) == [code_of(machine, expected)]


@pytest.mark.parametrize(
    ("line", "target", "reason"),
    [
        (
            "jal x1, 8",
            ADDRESS + 3,
            "the distance must be a multiple of 2 from -65536 to 65534, not 3",
        ),
        ("jal x1, 8", 1, "the distance must be a multiple of 2 from -65536 to 65534, not -4095"),
        ("jal x1, 8", 2**32, "an address has 32 bits"),
        ("go 3", 2**18, "the target must be a multiple of 4 from 0 to 262140, not 262144"),
        ("go 3", 0, "these values are illegal, or make another instruction"),
        ("ret", 0, "it has no target"),
        ("skip 1", 0, "no field holds its target; replace its operand"),
    ],
)
def test_a_refused_target_says_why(machine, line, target, reason):
    assert machine.retarget([(code_of(machine, line), target)]) == [Refusal(1, reason)]


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("fadd", {"dst": 1, "src": 0}, "1001"),
        ("fadd", {"dst": 1}, "src is not given"),
        ("fadd", {"src": 1}, "dst is not given"),
        ("fadd", {"dst": 1, "src": 15}, "literal is not given"),
        ("fadd", {"dst": 1, "src": 15, "literal": 0}, "1f0100000000"),
        ("round", {"dst": 1}, "10130000"),
        ("fadd", {"dst": 8, "src": 0}, "dst must be a number from 0 to 7, not 8"),
        ("fadd", {"dst": 1, "imm": 0}, "it has no field imm"),
        ("fadd", {"dst": 1, "src": 12}, "these values are illegal, or make another instruction"),
    ],
)
def test_a_forgotten_operand_is_an_error(machine, name, fields, expected):
    [found] = machine.encode_strictly([(name, fields)])
    assert (found.hex() if isinstance(found, bytes) else found.reason) == expected


def test_only_a_strict_encoding_asks_for_every_operand(described, machine):
    assert machine.python.encode(machine.isa.Mnemonic.fadd, {"dst": 1}).hex() == "1001"
    [found] = described.on("narrow").encode_strictly([("movw", {"dst": 0, "src": 0})])
    assert found.reason == "this machine has no such instruction"


@pytest.mark.parametrize(
    ("code", "failure"),
    [
        ("1201", None),
        ("", "TRUNCATED"),
        ("12", "TRUNCATED"),
        ("1f01", "TRUNCATED"),
        ("1f01000000", "TRUNCATED"),
        ("1010ff", "TRUNCATED"),
        ("00ee0000", "TRUNCATED"),
        ("00ee00000000", "UNKNOWN"),
        ("0077", "UNKNOWN"),
        ("1c01", "BAD_OPERAND"),
        ("00190000", "BAD_OPERAND"),
        ("73170000", "BAD_OPERAND"),
    ],
)
def test_a_failed_decode_says_why(machine, code, failure):
    assert machine.diagnose([bytes.fromhex(code)]) == [failure]


def test_an_instruction_that_the_machine_lacks_is_unknown(described):
    assert described.on("narrow").diagnose([bytes.fromhex("1205")]) == ["UNKNOWN"]


def test_each_start_of_an_instruction_is_truncated(machine):
    draw = random.Random(3)
    codes = [
        bytes([draw.getrandbits(8), draw.randrange(0x22)]) + draw.randbytes(4) for _ in range(500)
    ]
    starts = [it.data[:n] for it in filter(None, machine.decode(codes)) for n in range(it.size)]
    assert len(starts) > 500
    assert set(machine.diagnose(starts)) == {"TRUNCATED"}
