"""A syntax whose text would not lead back to its bytes is refused, and one like it is taken."""

from pathlib import Path

import pytest

SET = """\
instruction_set:
  registers: {r: '=[f"r{n}" for n in range(16)]'}
  layouts: {L: {bytes: 2, fields: {op: 15:8, a: 7:4, b: 3:0}}}
  operands: {Far: "{target(b)}"}
  instructions:
    - {name: go, layout: L, fixed: {op: 1}, syntax: "%s"}
"""
SILENT = "print alike", "target() prints nothing"
RUN_TOGETHER = ("a number runs into the digits before it",)


@pytest.mark.parametrize(
    ("syntax", "words"),
    [
        ("{a}{target(b)}", ("b=0 and b=1", *SILENT)),
        ("{a}{Far}", ("b=0 and b=1", *SILENT)),
        ("{a}, {b[1:0]}{target(b)}", ("b=0 and b=4", *SILENT)),
        ("{a}{b}", RUN_TOGETHER),
        ("{r(a):w}{b:#x}", RUN_TOGETHER),
        ("{a}{target(a)}{b}", RUN_TOGETHER),
        ("{a}, 0x{b}", ("write '{n:#x}'",)),
        ("{r[a]}, {b}", ("'r' is a register file; write {r(field)}",)),
        ("{r}, {b}", ("'r' is a register file",)),
        ("{r(a, 2)}, {b}", ("can never be reached", "without 'range'")),
    ],
)
def test_a_slip_is_refused(command, syntax, words):
    Path("in.yaml").write_text(SET % syntax)
    status, _, errors = command("build", "in.yaml")
    assert (status, errors[:10]) == (2, "in.yaml:6:")
    assert [word for word in words if word not in errors] == []


@pytest.mark.parametrize(
    ("syntax", "text"),
    [("{Far}{a}, {b}", "go 1, 12"), ("{r(a)}{b:+d}", "go r1+12"), ("v{a}.{b}", "go v1.12")],
)
def test_what_is_near_a_slip_comes_back(command, syntax, text):
    Path("in.yaml").write_text(SET % syntax)
    assert command("disasm", "in.yaml", "--hex", stdin="1c01") == (0, f"{text}\n", "")
    assert command("asm", "in.yaml", "--hex", stdin=text) == (0, "1c01\n", "")
