"""`check` finds each kind of mistake in a few RISC-V instructions, and none where there is none."""

import re

import pytest

from measure import bundled
from measure.__main__ import main as measure
from tablegen.checker import check
from tablegen.checker.results import Fault
from tablegen.checker.text import result_lines
from tablegen.cli import main
from tablegen.tools.llvm_mc import LlvmMc
from tests.support import needs_llvm

pytestmark = needs_llvm

RIGHT = """\
instruction_set:
  comments: ["#"]
  bases: {rv32: {only: a few instructions}}
  registers:
    x: [zero, ra, sp, gp, tp, t0, t1, t2, s0, s1, a0, a1, a2, a3, a4, a5, a6, a7,
        s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, t3, t4, t5, t6]
  layouts:
    R: {bytes: 4, fixed: {6:0: 0x33},
        fields: {f7: 31:25, rs2: 24:20, rs1: 19:15, f3: 14:12, rd: 11:7}}
    I: {bytes: 4, fixed: {6:0: 0x03}, fields: {imm: 31:20, rs1: 19:15, f3: 14:12, rd: 11:7}}
    U: {bytes: 4, fixed: {6:0: 0x17}, fields: {upper: 31:12, rd: 11:7}}
  instructions:
    - {name: auipc, layout: U, syntax: "{x(rd)}, {upper}"}
    - layout: R
      syntax: "{x(rd)}, {x(rs1)}, {x(rs2)}"
      columns: [name, f7, f3]
      rows: [[sll, 0, 1], [xor, 0, 4], [sltu, 0, 3], [or, 0, 6], [and, 0, 7], [sub, 32, 0]]
    - {name: lw, layout: I, fixed: {f3: 2}, syntax: "{x(rd)}, {signed(imm)}({x(rs1)})"}
  aliases:
    - {name: neg, of: sub, fixed: {rs1: 0}, syntax: "{x(rd)}, {x(rs2)}", print: true}
    - {name: snez, of: sltu, print: true, syntax: "{x(rd)}, {x(rs2)}", fixed: {rs1: 0}}
"""
CRASHING = """\
#!/bin/sh
input=$(cat)
case $input in *"0x33 0x95 0xf5 0x01"*) kill -KILL $$;; esac
printf '%s\\n' "$input" | llvm-mc-22 "$@"
"""
WHOLE = {"{only: a few instructions}": ""}
LAST = "  aliases:\n"


@pytest.fixture
def described(tmp_path):
    def write(edits):
        text = RIGHT
        for old, new in edits.items():
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "few.yaml").write_text(text)
        return str(tmp_path / "few.yaml")

    return write


@pytest.fixture
def run(described, capsys):
    def run(edits, *flags):
        usual = ["--llvm-mc=llvm-mc-22", "--triple=riscv32", "--words=0"]
        return main(["check", described(edits), *usual, *flags]), *capsys.readouterr()

    return run


def test_a_right_description_has_no_differences(run):
    status, out, err = run({}, "--words=2000", "--mattr", "-c,+m")
    assert (status, err) == (0, "")
    assert "riscv32, its default processor, -c,+m\n" in out
    assert " of 10 forms, 2,000 random words and " in out
    assert "Words that are not modelled: " in out
    assert out.endswith("No differences\n")


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"signed(imm)": "imm"}, [(Fault.TEXT, "lw", "imm")]),
        ({"[xor, 0, 4]": "[eor, 0, 4]"}, [(Fault.TEXT, "eor", "the mnemonic")]),
        (
            {'{x(rd)}, {x(rs2)}", print': '{x(rs2)}, {x(rd)}", print'},
            [(Fault.TEXT, "neg", "operand 1")],
        ),
        ({"[xor, 0, 4]": "[xor, 127, 4]"}, [(Fault.ONLY_HERE, "xor", "")]),
        (
            {"{f3: 2},": "{f3: 2}, require: =rs1 != 27,", **WHOLE},
            [(Fault.ONLY_LLVM, "lw", "rs1")],
        ),
        ({"I: {bytes: 4": "I: {bytes: 8"}, [(Fault.LENGTH, "lw", "")]),
        (
            {
                "  instructions:": "    Half: {bytes: 2, fixed: {15:0: 0x37}}\n  instructions:",
                LAST: f"    - {{name: lui, layout: Half}}\n{LAST}",
            },
            [(Fault.LENGTH, "lui", "")],
        ),
        # No bytes print as `sgtu`, so only the assemblers can tell that its sources are swapped.
        (
            {LAST: f"{LAST}    - {{name: sgtu, of: sltu}}\n"},
            [(Fault.BYTES, "sgtu", "rs2")],
        ),
        (
            {
                "{f3: 2},": "{f3: 2}, obeys: apart,",
                LAST: f"  restrictions: [{{name: apart, apart: true, message: no}}]\n{LAST}",
            },
            [(Fault.REFUSED, "lw", "the mnemonic")],
        ),
    ],
)
def test_a_mistake_is_found_in_its_place(described, edits, expected):
    result = check(described(edits), LlvmMc("llvm-mc-22", "riscv32"), words=0)
    assert list(result.groups) == expected


def test_a_mistake_that_many_instructions_share_has_one_heading(run):
    edits = {
        "{x(rs1)}, {x(rs2)}": "{x(rs1)}, {x(rs2 if rs2 != 31 else 0)}{'' if rs2 != 31 else '!'}"
    }
    status, out, _ = run(edits)
    assert status == 1
    assert re.match(r"wrong text, in rs2: \d+ in 6 instructions\n", out)
    assert out.count("such as") == 3
    assert "  also " in out
    assert re.search(
        r"such as 33c5f501\n +here: +xor a0, a1, zero!\n +llvm-mc: xor a0, a1, t6\n", out
    )
    assert run(edits, "--full")[1].count("such as") == 6


def test_the_seed_decides_the_output(run):
    outputs = [run(WHOLE, "--words=300", f"--seed={seed}") for seed in (1, 1, 2)]
    assert outputs[0] == outputs[1] != outputs[2]


def test_unread_text_is_no_difference_and_is_not_exact(described):
    llvm = LlvmMc("llvm-mc-22", "riscv32")
    right = check(described({}), llvm, words=1000)
    unread = check(described({"{upper}": "<unread> {upper}"}), llvm, words=1000)
    assert (right.unread, unread.groups) == (0, {})
    assert unread.unread > 0
    assert unread.exact < right.exact < right.legal == unread.legal


def test_no_aliases_holds_for_both_sides(run):
    unprinted = {", print: true": ""}
    assert run(unprinted)[0] == 1
    assert run(unprinted, "--no-aliases")[0] == run({}, "--no-aliases")[0] == 0


def test_features_choose_the_forms(run):
    edits = {"  registers:": "  features: {m: Multiply.}\n  registers:"}
    edits["[sub, 32, 0]"] = "[sub, 32, 0], [mul, 1, 0, {needs: m}]"
    assert " of 10 forms" in run(edits)[1]
    assert "decoded only here: " in run(edits, "--features", "+m")[1]
    assert run(edits, "--features", "+m", "--mattr", "+m")[0] == 0


def test_a_line_that_llvm_refuses_is_no_difference(run):
    status, out, _ = run({LAST: f"{LAST}    - {{name: eor, of: xor}}\n"})
    assert status == 0
    assert "Lines for which llvm-mc has no bytes: " in out


def test_bits_that_are_left_to_a_fixup_are_not_compared(tmp_path):
    (tmp_path / "few.yaml").write_text("""\
instruction_set:
  byte_order: big
  bases: {z: {only: one branch}}
  layouts: {RI: {bytes: 4, fixed: {31:16: 0xA7F4, 15: 0}, fields: {to: {bits: 14:0, scale: 2}}}}
  instructions: [{name: j, layout: RI, syntax: "{to}"}]
""")
    llvm = LlvmMc("llvm-mc-22", "s390x")
    assert any(llvm.assemble(["j 16"])[0].open)
    result = check(str(tmp_path / "few.yaml"), llvm, words=0)
    assert (result.groups, result.unanswered) == ({}, 0)
    assert result.lines > 5


def test_the_revision_is_the_processor_if_llvm_knows_it(run):
    edits = {"  registers:": "  revisions: [{name: rocket-rv32, base: rv32}]\n  registers:"}
    _, out, err = run(edits)
    assert err == "tablegen: using --mcpu rocket-rv32, the revision's name\n"
    assert "riscv32, rocket-rv32\n" in out
    assert run(edits, "--mcpu=generic-rv32")[2] == ""


def test_a_word_that_crashes_llvm_is_named_and_the_others_are_checked(run, tmp_path):
    program = tmp_path / "llvm-mc"
    program.write_text(CRASHING)
    program.chmod(0o755)
    status, out, _ = run({"signed(imm)": "imm"}, f"--llvm-mc={program}")
    assert status == 1
    assert "Crashed llvm-mc: 1, such as 3395f501\n" in out
    assert "wrong text, in imm: " in out


def test_llvms_own_crashes_are_told_from_those_of_a_word_that_is_cut_short(tmp_path):
    """The source 255 asks for a literal. LLVM dies if that is missing, as it always is in VOP3."""
    (tmp_path / "moves.yaml").write_text("""\
instruction_set:
  revisions: [{name: gfx900}]
  registers: {s: '=[f"s{n}" for n in range(102)]'}
  layouts:
    Short: {bytes: 4, fixed: {31:8: 0xBE8000}, fields: {src: 7:0}}
    Long: {bytes: 8, fixed: {63:40: 0, 31:0: 0xD1410000}, fields: {src: 39:32}}
  instructions:
    - {name: s_mov_b32, layout: Short, syntax: "s0, {s(src)}"}
    - {name: v_mov_b32_e64, layout: Long, syntax: "v0, {s(src)}"}
""")
    result = check(str(tmp_path / "moves.yaml"), LlvmMc("llvm-mc-22", "amdgcn"), words=0)
    assert result.crashing == ["000041d1ff000000"]
    assert {place.fault for place in result.groups} == {Fault.ONLY_LLVM}


def test_the_words_that_crash_llvm_are_found_in_turn():
    codes = [bytes.fromhex(f"000041d1{src}000000") for src in ("01", "ff", "02")]
    codes.append(bytes.fromhex("010041d1ff000000"))
    assert LlvmMc("llvm-mc-22", "amdgcn", "gfx900").crashing(codes) == {codes[1], codes[3]}


def test_a_word_that_llvm_does_not_assemble_back_is_told_apart(tmp_path):
    """Bits 20:16 of `ldar` should be ones. LLVM decodes any, and assembles only those."""
    (tmp_path / "ldar.yaml").write_text("""\
instruction_set:
  layouts: {Load: {bytes: 4, fixed: {31:21: 0x646, 15:0: 0xFC20}, fields: {ones: 20:16}}}
  instructions: [{name: ldar, layout: Load, syntax: "x0, [x1]{'' if ones == 31 else null}"}]
""")
    result = check(str(tmp_path / "ldar.yaml"), LlvmMc("llvm-mc-22", "aarch64"), words=0)
    heading = "decoded only by llvm-mc, where llvm-mc contradicts itself: 31 in 1 instruction"
    assert next(result_lines(result)) == heading


def test_the_measuring_command_runs_it(described, monkeypatch, capsys):
    machine = bundled.Checked(described({"signed(imm)": "imm"}), "rv32", "riscv32")
    monkeypatch.setattr(bundled, "MACHINES", [machine])
    assert measure(["22", "--only=check"]) == 1
    assert "\n    wrong text, in imm: " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--llvm-mc=no-such-llvm-mc", "cannot run 'no-such-llvm-mc': No such file"),
        ("--llvm-mc=true", "'true' is not llvm-mc"),
        ("--triple=riscv33", "unable to get target for 'riscv33'"),
        ("--mcpu=nosuch", "'nosuch' is not a recognized processor"),
        ("--mattr=+m,+zzz", "'+zzz' is not a recognized feature"),
        ("--on=rv33", "unknown revision 'rv33'"),
    ],
)
def test_a_mistake_in_the_command_is_an_error(run, flag, message):
    status, out, err = run({}, flag)
    assert (status, out) == (2, "")
    assert message in err
