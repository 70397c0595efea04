"""Arithmetic in a placeholder. Python's own arithmetic says what each text must be."""

from contextlib import nullcontext

import pytest

from tablegen.diagnostics import TablegenError
from tests.support.instructions import Refusal, from_text

# A field is the low bits of `q`. Each line has its placeholder, and the same in Python.
LINES = [
    ("signed(h) * 4 + 8", 16, lambda x: signed(x, 16) * 4 + 8),
    ("-h", 16, lambda x: -x),
    ("h + 1:#x", 16, lambda x: x + 1),
    ("7 - 6 * signed(q[9:0]):+d", 10, lambda x: 7 - 6 * signed(x, 10)),
    ("~(h << 16)", 16, lambda x: ~(x << 16)),
    ("~(signed(h) << 48)", 16, lambda x: ~(signed(x, 16) << 48)),
    ("~signed(q)", 64, lambda x: ~signed(x, 64)),
    ("0xFFFFFFFFFFFFFFFF - q", 64, lambda x: 2**64 - 1 - x),
    ("q - (1 << 63):#x", 64, lambda x: x - 2**63),
    ("unsigned(signed(h) * 2, 64):#x", 16, lambda x: signed(x, 16) * 2 % 2**64),
    ("unsigned(signed(h) * 4, 32)", 16, lambda x: signed(x, 16) * 4 % 2**32),
    ("unsigned(q + 1, 64)", 64, lambda x: (x + 1) % 2**64),
    ("unsigned(-h, 16)", 16, lambda x: -x % 2**16),
    ("unsigned(signed(q[3:0]), 8)", 4, lambda x: signed(x, 4) % 256),
    ("signed(q[3:0]) // 1", 4, lambda x: signed(x, 4)),
    ("Scaled(h, 12)", 16, lambda x: x * 12 - 1),
]
SET = """
instruction_set:
  layouts:
    Long: {bytes: 9, fields: {op: 71:64, q: 63:0}}
    Short: {bytes: 9, fields: {op: 71:64, hw: 17:16, h: 15:0}}
  operands:
    Scaled: {fields: [n], args: [size], syntax: "{n * size - 1}"}
  instructions:
"""


def signed(value, bits):
    return value - (value >> bits - 1 << bits)


def described(*syntaxes):
    rows = (
        f"    - {{name: i{op}, layout: {'Long' if 'q' in text else 'Short'}, fixed: {{op: {op}}},"
        f' unshown: zero, syntax: "{text}"}}\n'
        for op, text in enumerate(syntaxes)
    )
    return SET + "".join(rows)


def code(op, value):
    return (op << 64 | value).to_bytes(9, "little")


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    moved = "{h << 16 * hw if h or not hw else null}"
    text = described(*(f"{{{placeholder}}}" for placeholder, _, _ in LINES), moved)
    return from_text(text, tmp_path_factory.mktemp("numbers")).on()


def test_lines_print_and_come_back(machine):
    codes, texts = [], []
    for op, (placeholder, bits, line) in enumerate(LINES):
        style = placeholder.rpartition(":")[2] if placeholder[-1] in "xd" else ""
        top = 1 << bits
        for raw in (0, 1, 11, top // 2 - 1, top // 2, top - 2, top - 1):
            codes.append(code(op, raw))
            texts.append(f"i{op} {line(raw):{style}}")
    for hw in range(4):
        codes.append(code(len(LINES), hw << 16 | 0x8001))
        texts.append(f"i{len(LINES)} {0x8001 << 16 * hw}")
    codes.append(code(len(LINES), 0))
    texts.append(f"i{len(LINES)} 0")
    assert machine.texts(codes) == texts
    assert machine.assemble(texts) == codes
    values = [it.operands[0].value % 2**64 for it in machine.decode(codes)]
    assert values == [int(text.split()[1], 0) % 2**64 for text in texts]


def test_unsigned_takes_the_negative_number_too(machine):
    lines = ["i9 -2", "i10 -0x20000", "i11 -1", "i12 -40000", "i13 -8"]
    raws = [(9, 0xFFFF), (10, 0x8000), (11, 2**64 - 2), (12, 40000), (13, 8)]
    assert machine.assemble(lines) == [code(*each) for each in raws]


def test_numbers_off_the_line_are_refused(machine):
    reasons = {
        "i0 10": "a multiple of 4 from -131064 to 131076",
        "i0 131080": "a multiple of 4 from -131064 to 131076",
        "i1 1": "a number from -65535 to 0",
        "i1 0xffffffffffffffff": "a number from -65535 to 0",
        "i2 0": "a number from 1 to 65536",
        "i3 +2": "a number from -3059 to 3079 in steps of 6",
        "i7 -1": f"a number from 0 to {2**64 - 1}",
        "i9 0x10000": "a multiple of 2 from -65536 to 65534",
        "i10 0x100000000": "a multiple of 4 from -131072 to 131068",
    }
    for (line, reason), found in zip(reasons.items(), machine.assemble(list(reasons)), strict=True):
        assert isinstance(found, Refusal), line
        assert found.reason.startswith(f"expected {reason}, not"), line


@pytest.mark.parametrize(
    ("syntax", "message"),
    [
        ("{q + 1}", "which 64 bits do not hold"),
        ("{q[31:16] * 128 + q[6:0]}", "has 128 pairs of a and b here, and may have 64"),
        ("{h * h}", "this reads 16 bits"),
        ("{h - h[0]}", "this reads 16 bits"),
        ("{unsigned(h * 2, 16)}", "too far to tell apart in 16 bits"),
        ("{unsigned(h, 65)}", "unsigned() keeps 1 to 64 bits, not 65"),
        ("{unsigned(h)}", "it is unsigned(value, bits)"),
        ("{signed(h + 1) * 2}", "signed() takes a field or a slice of one"),
    ],
)
def test_mistakes_have_a_place(tmp_path, syntax, message):
    with pytest.raises(TablegenError) as raised:
        from_text(described(syntax), tmp_path)
    assert "toy.yaml:9:" in str(raised.value)
    assert message in str(raised.value)


def test_a_function_named_unsigned_is_still_called(tmp_path):
    own = "functions: {unsigned: {args: [a, b], value: =a + b}}"
    isa = from_text(own + described("{unsigned(hw, 5)}"), tmp_path).isa
    assert isa.Machine(isa.Revision.default).disassemble(code(0, 2 << 16)) == ("i0 7", 9)


def test_an_optional_offset_needs_no_table(tmp_path):
    def size(name, syntax):
        folder = from_text(described(syntax), tmp_path / name).folder
        return (folder / "python/toy/_isa_data.py").stat().st_size

    optional = "[sp{', #{h[11:0] << 3}' if h[11:0] else ''}]"
    assert size("optional", optional) < size("plain", "[sp, #{h[11:0]}]") + 1000


@pytest.mark.parametrize(
    ("require", "is_refused"),
    [("h[3:0] not in [4, 8, 12]", False), ("h[3:0] != 4", True), ("hw == h[3:2]", False)],
)
def test_only_legal_bits_can_print_alike(tmp_path, require, is_refused):
    text = described("{hw}, {h[1:0] << 2 * h[3:2]}")
    text = text.replace("unshown", f"require: '={require}', unshown")
    with pytest.raises(TablegenError, match="print as '0'") if is_refused else nullcontext():
        from_text(text, tmp_path)
