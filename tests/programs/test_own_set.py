"""Programs for a description of one's own. The bytes are worked out by hand from own.yaml."""

import re
from pathlib import Path

import pytest

import tablegen
from tests.programs.support import HERE

OWN = str(HERE / "own.yaml")
BYTES = {
    "a: idle\nb a\nb c\nidle\nc:": "0100 02fe 0201 0100",
    "b c\n.zero 256\nc:": "0300 0080" + " 0000" * 128,
    "a: .zero 254\nb a\nb a": "0000 " * 127 + "0280 0300 ff7e",
    "b c {4 bytes}\nc:": "0300 0000",
    "a: rjmp c\nc: rjmp a\nrjmp .+4": "0402 04fe 0404",
    "idle\nc: jmp c\njmp #c": "0100 0500 0001 0500 0001",
    "skip c\nc:": "06fd",
    "p = 8\nlda (p),y\nlda (p + 1) * 2,y\nlda p,y": "0808 0900 0012 0900 0008",
    "n = 2\nld [r1 + n * 2]\nld [r1 - n + 1]\nldi r2, (n)": "3104 31ff 1202",
    "mov:q 1; 1\nidle; idle": "0a01 0100 0100",
    ".byte 1\n.balign 4\n.word 0x1234\n.long CORES": "0100 0100 1234 0000 0004",
    "ldw r1, 5\nldw r2, 0x1234\nldw r3, c + 0x100\nc:": "1105 1234 2212 130a 2301",
    ".note_this 1\n.about\njunk\n.end_about\n.features +wide\nwiden": "0100",
}
REFUSED = {
    "a: vague a": "the description does not say where vague goes",
    "p = 256\nlda (p),y": "expected a number from 0 to 255",
    "ldw r1, 0x10000": "hi8 cannot reach 0x10000",
    "forever": "the description's macro 'forever' never ends",
    "widen": "unknown instruction 'widen'",
    "b c\n.zero 70000\nc:": "'c' is 4,464 bytes out of reach",
}


@pytest.mark.parametrize("text", BYTES)
def test_bytes(text):
    assert tablegen.assemble(OWN, text).data.hex(" ", 2) == BYTES[text]


@pytest.mark.parametrize("text", REFUSED)
def test_refused(text):
    with pytest.raises(tablegen.TablegenError, match=re.escape(REFUSED[text])):
        tablegen.assemble(OWN, text)


def extended(name, keys):
    Path(name).write_text(f"include: ['{OWN}']\ninstruction_set: {keys}")
    return name


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("{late_number: lit()}", "needs one '{}'"),
        ("{symbols: [{name: 9a, value: 1}]}", "a program cannot write the name '9a'"),
        ("{symbols: [{name: a}]}", "a symbol needs a 'value'"),
        ("{symbols: [{name: a, value: 1, revisions: x}]}", "unknown revision 'x'"),
        ("{operators: [{name: f, value: '1'}]}", "an operator needs 'args'"),
        ("{operators: [{name: f, args: x, value: x +}]}", "in 'x +': expected a number"),
        ("{operators: [{name: f, args: x, value: y}]}", "'y' is no number here"),
        ("{operators: [{name: f, args: 'x:list', value: x}]}", "only the second of two"),
        ("{macros: [{name: m, syntax: '{a:numbr}'}]}", "did you mean 'number'?"),
        ("{macros: [{name: m, syntax: '{a}, {a}'}]}", "a name of its own"),
        ("{macros: [{name: m, syntax: '{a}', lines: 'b {a + 1}'}]}", "'a' is no number here"),
        ("{macros: [{name: m, needs: narrow}]}", "unknown feature 'narrow'"),
    ],
)
def test_a_build_finds_a_mistake(keys, message):
    with pytest.raises(tablegen.TablegenError, match=re.escape(message)):
        tablegen.load(extended("in.yaml", keys)).validate()


def test_a_diff_shows_what_programs_gain_and_lose(command):
    extended("more.yaml", "{macros: [{name: rest, lines: idle}]}")
    assert command("build", "more.yaml", "--emit", "json", "-o", "out")[0] == 0
    [snapshot] = Path("out").rglob("*more*.json")
    assert command("diff", snapshot, "more.yaml")[0] == 0
    assert command("diff", OWN, snapshot, "--breaking")[0] == 0
    status, output, _ = command("diff", snapshot, OWN, "--breaking")
    assert (status, "macro rest" in output) == (1, True)
