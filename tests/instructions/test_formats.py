"""Formats of numbers. Python's own `format` says what each text must be."""

import pytest

from tablegen.diagnostics import TablegenError
from tests.support import run_tablegen
from tests.support.instructions import Refusal, from_text

STYLES = ["#06x", "04x", "x", "X", "02X", "03d", "o", "b", "#b", "+#X", "+05d", "064b"]
SET = """
instruction_set:
  layouts:
    Long: {bytes: 9, fields: {op: 71:64, n: 63:0}}
  instructions:
"""


def described(*syntaxes):
    rows = (
        f"    - {{name: i{op}, layout: Long, fixed: {{op: {op}}}, unshown: zero,"
        f' syntax: "{text}"}}\n'
        for op, text in enumerate(syntaxes)
    )
    return SET + "".join(rows)


def code(op, value):
    return (op << 64 | value % 2**64).to_bytes(9, "little")


def op_of(style):
    return STYLES.index(style)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("formats")


@pytest.fixture(scope="module")
def machine(folder):
    syntaxes = [f"{{signed(n):{style}}}" for style in STYLES]
    return from_text(described(*syntaxes, "${n[7:0] + 1:02X}h, {n[15:8]:o}"), folder).on()


def test_each_format_prints_and_comes_back(machine):
    values = [0, 1, 8, 0xB1, 0xB10, 0x1E5, 0xFACE, -1, -0xB1, 2**63 - 1, -(2**63)]
    cases = [(op, value) for op in range(len(STYLES)) for value in values]
    codes = [code(op, value) for op, value in cases] + [code(len(STYLES), 0x0F0A)]
    texts = [f"i{op} {value:{STYLES[op]}}" for op, value in cases] + [f"i{len(STYLES)} $0Bh, 17"]
    assert machine.texts(codes) == texts
    assert machine.assemble(texts) == codes


def test_bare_digits_are_read_in_their_radix_unless_a_prefix_says_otherwise(machine):
    cases = [
        *(("x", "10", 16), ("x", "0ff", 255), ("x", "0x10", 16), ("x", "0b1", 0xB1)),
        *(("04x", "F", 15), ("03d", "010", 10), ("o", "0b11", 3), ("o", "-0x10", -16)),
    ]
    lines = [f"i{op_of(style)} {text}" for style, text, _ in cases]
    assert machine.assemble(lines) == [code(op_of(style), value) for style, _, value in cases]


def test_other_digits_are_refused(machine):
    cases = [
        ("o", "8"),
        ("b", "07"),
        ("b", "017"),
        ("x", "1.50"),
        ("x", "g"),
        ("x", ""),
        ("x", "-"),
    ]
    cases += [("02X", "012"), ("03d", "0010"), ("x", "1" + "0" * 16), ("x", "0x"), ("x", "1 1")]
    found = machine.assemble([f"i{op_of(style)} {text}" for style, text in cases])
    assert {type(each) for each in found} == {Refusal}


@pytest.mark.usefixtures("machine")
def test_a_program_gives_bare_digits_the_value_of_an_expression(folder):
    op = op_of("x")
    (folder / "p.s").write_text(
        f"i{op} ff\ni{op} 1f\ni{op} 0a\ni{op} 10\ni{op} 8+8\ni{op} end\nend:"
    )
    result = run_tablegen("asm", folder / "toy.yaml", folder / "p.s", "-o", folder / "p.bin")
    assert (result.returncode, result.stderr) == (0, "")
    expected = [code(op, value) for value in (255, 31, 10, 16, 16, 54)]
    assert (folder / "p.bin").read_bytes() == b"".join(expected)


@pytest.mark.parametrize(
    ("syntax", "message"),
    [
        ("{n:#o}", "unknown format ':#o'"),
        ("{n:4x}", "unknown format ':4x'"),
        ("{n:017x}", "pad to at most 16"),
        ("0x{n:x}", "write '{n:#x}'"),
        ("{n[3:0] ^ 1:x}", "':x' can print only a * field + b"),
    ],
)
def test_mistakes_have_a_place(tmp_path, syntax, message):
    with pytest.raises(TablegenError) as raised:
        from_text(described(syntax), tmp_path)
    assert "toy.yaml:6:" in str(raised.value)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("syntax", "message"),
    [
        ("{n[7:0]:x}b", "can be printed side by side"),
        ("{'add' if n[16] else '{n[15:0]:x}'}", "'i0 add' can mean both"),
    ],
)
def test_letters_that_may_be_digits_get_a_warning(tmp_path, syntax, message):
    (tmp_path / "set.yaml").write_text(described(syntax))
    assert message in run_tablegen("build", tmp_path / "set.yaml", "-o", tmp_path / "out").stderr
