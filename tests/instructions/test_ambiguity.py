"""A line with two meanings gets a warning and is refused, unless the description says which."""

import pytest

import tablegen
from tablegen import limits
from tests.support.instructions import InstructionSet, Refusal

AMBIGUOUS = Refusal(1, "the line is ambiguous: the definitions give it two meanings")
SET = """\
constants: {NAMES: [eq, eq, ne, lt]}
instruction_set:
  features: {big: Big., huge: {implies: big}}
  comments: ["--"]
  registers: {r: '=[f"r{n}" for n in range(16)]'}
  layouts:
    Pair:
      {bytes: 2, fields: {op: 15:8, a: 7:4, b: 3:0}, trailing: [{bytes: 2, fields: {word: 15:0}}]}
    Long: {bytes: 4, fields: {op: 15:8, a: 7:4, b: 31:16}}
  operands:
    Stolen:
      rules: [{when: =b == 8, syntax: st, accept: [sp]}, {when: =b == 9, syntax: sp}, "{r(b)}"]
    Twice: {rules: [{when: =b == 15, syntax: r0, parse: false}, "{r(b)}"]}
    Either: {rules: [{when: =b == 0, syntax: "{word}"}, "{b}"]}
    Offset: {fields: [n], syntax: ", {n}", accept: [""]}
  instructions:
"""
FIRST_LINE = SET.count("\n") + 1


def build(folder, *rows):
    """Return the machine and the warnings of some instructions, whose opcodes count from 1."""
    text = SET + "".join(
        f"    - {{layout: Pair, fixed: {{op: {op}}}, {row}}}\n".replace(
            "layout: Pair, " * ("layout" in row), ""
        )
        for op, row in enumerate(rows, 1)
    )
    (folder / "toy.yaml").write_text(text)
    model = tablegen.load(folder / "toy.yaml")
    tablegen.build(model, folder)
    return InstructionSet(folder, "toy").on(), model.warnings()


def assembled(machine, lines):
    found = machine.assemble(list(lines))
    return {line: f.hex() if type(f) is bytes else f for line, f in zip(lines, found, strict=True)}


def test_ambiguous_lines_are_reported_and_refused_and_others_assemble(tmp_path):
    machine, warnings = build(
        tmp_path,
        'name: mov, syntax: "{r(a)}, {r(b)}"',
        'name: mov, syntax: "{r(b)}, {r(a)}", require: =a > 7',
        "name: wait, syntax: \"r0{', {r(a)}' if a else ''}{', {r(b)}' if b else ''}\"",
        'name: push, syntax: "{a}, {Stolen}"',
        "name: set, syntax: \"{NAMES[b[1:0]]}{'+' if b[1:0] > 2 else ''} {a}, {b[3:2]}\"",
        "name: load, syntax: \"{a}, {'{r(b)}' if a else 'off'}\"",
        "name: tens, syntax: \"{b}, {a[3:1]}{'1' if a[0] else ''}\"",
        'name: br, syntax: ",a {a}, {b}"',
        'name: "br,a", syntax: "{a}, {b}", require: =a == 0',
        'name: one, other_names: both, syntax: "{a}, {b}"',
        'name: two, other_names: both, syntax: "{a}, {b}"',
        'name: ld, syntax: "r0{Offset(a)}{Offset(b)}"',
    )
    lines = {
        "mov r1, r2": "1201",
        "mov r1, r9": AMBIGUOUS,
        "wait r0": "0003",
        "wait r0, r1, r2": "1203",
        "WAIT r0,r1": AMBIGUOUS,
        "push 1, st": "1804",
        "push 1, sp": AMBIGUOUS,
        "set ne 1, 0": "1205",
        "set eq 1, 0": AMBIGUOUS,
        "load 1, r2": "1206",
        "load 0, off": AMBIGUOUS,
        "br,a 1, 2": "1208",
        "br,a 0, 2": AMBIGUOUS,
        "two 1, 2": "120b",
        "both 1, 2": AMBIGUOUS,
        "ld r0": "000c",
        "ld r0, 1": AMBIGUOUS,
        "tens 0, 11": "3007",
    }
    assert assembled(machine, lines) == lines
    assert [w.where.line - FIRST_LINE + 1 for w in warnings] == [2, 3, 4, 5, 6, 7, 9, 11, 12]
    assert str(warnings[0]).splitlines()[::3] == [
        f"{warnings[0].where}: warning: 'mov r0, r8' can mean both mov (80 02) and mov (08 01)",
        f"  note: the other is defined at {warnings[0].where.file.path}:{FIRST_LINE}:7",
    ]
    assert warnings[1].message == "'wait r0, r1' can mean both a=0, b=1 and a=1, b=0"
    with pytest.raises(tablegen.TablegenError, match="can mean both"):
        tablegen.load(tmp_path / "toy.yaml", strict=True)


def test_what_the_description_settles_is_no_ambiguity(tmp_path):
    machine, warnings = build(
        tmp_path,
        'name: add, suffix: s, syntax: "{r(a)}, {r(b)}"',
        'name: add, syntax: "{r(a)}, {r(b)}"',
        'name: sub, suffix: .w, syntax: "{r(a)}, {r(b)}"',
        'name: sub, suffix: .d, syntax: "{r(a)}, {r(b)}"',
        'name: li, layout: Long, syntax: "{r(a)}, {b}"',
        'name: li, syntax: "{r(a)}, {b}"',
        'name: mov, syntax: "{r(a)}, {Twice}"',
        'name: put, syntax: "{r(a)}, {Either}"',
        'name: ld, syntax: "{a}{Offset(b)}"',
        "name: st, syntax: \"{a}, {'{r(b)}' if a else 'off'}\", ignored: {b: 7}",
        'name: mul, syntax: "{a}, {b}", needs: huge',
        'name: mul, syntax: "{b}, {a}", needs: -big',
        'name: setb, syntax: "{a}.{b}"',
        'name: setc, syntax: "{a}.{b[2:0]}", unshown: zero',
        'name: sel, syntax: "{a}.{b + 1}"',
    )
    lines = {
        "add r1, r2": "1202",
        "adds r1, r2": "1201",
        "sub r1, r2": "1203",
        "li r1, 2": "1206",
        "li r1, 16": "10051000",
        "mov r1, r0": "1007",
        "put r1, 2": "1208",
        "put r1, 0": "10080000",
        "ld 1": "1009",
        "st 0, off": "070a",
        "mul 1, 2": "210c",
        "setb 3.1": "310d",
        "setb 3.10": "3a0d",
        "setc 3.10": Refusal(6, "expected a number, not '3.10'"),
        "sel 3.10": "390f",
    }
    assert (assembled(machine, lines), warnings) == (lines, ())


def test_another_name_loses_to_the_mnemonic_and_says_so(tmp_path):
    machine, [warning] = build(
        tmp_path,
        'name: inc, other_names: add, syntax: "{r(a)}, {r(b)}"',
        'name: add, syntax: "{r(a)}, {r(b)}"',
    )
    assert machine.python.assemble("add r1, r2").hex() == "1202"
    assert warning.message == "'add r0, r0' can mean both inc (00 01) and add (00 02)"
    assert (warning.where.line, warning.notes[0][-5:]) == (FIRST_LINE, f":{FIRST_LINE + 1}:7")


@pytest.mark.parametrize(
    ("syntax", "message"),
    [
        ("{a}-{signed(b)}", "'-' and '-8' can be printed side by side, and then start a comment"),
        ("{a}x{b}", "'0x' and '0' can be printed side by side, and then read as another number"),
        ("{a:#x}.{b}", "'0x0' and '.' can be printed side by side"),
        ("{a}, {float(b, 2)}", "float() prints nothing, so it belongs under 'accept'"),
    ],
)
def test_pieces_that_run_together(tmp_path, syntax, message):
    _, warnings = build(tmp_path, f'name: go, syntax: "{syntax}"')
    assert [warning for warning in warnings if warning.message.startswith(message)], warnings


@pytest.mark.parametrize("limit", ["STEPS", "STEPS_OF_A_COMPARISON", "FORMS_COMPARED"])
def test_beyond_a_limit_of_the_search_the_assembler_still_refuses(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    machine, _ = build(
        tmp_path,
        'name: mov, syntax: "{r(a)}, {r(b)}"',
        'name: mov, syntax: "{r(b)}, {r(a)}", require: =a > 7',
        'name: push, syntax: "{a}, {Stolen}"',
    )
    found = [
        machine.assemble_in_python(line) for line in ("mov r1, r2", "mov r1, r9", "push 1, sp")
    ]
    assert found == [b"\x12\x01", AMBIGUOUS, AMBIGUOUS]
