"""Should-be bits. The words and texts of `smulh` and `madd` are those of llvm-mc 19 for AArch64."""

import pytest

import tablegen
from tests.support.instructions import from_text

SET = """
instruction_set:
  registers: {x: '=[f"x{n}" for n in range(31)]'}
  layouts:
    Four: {bytes: 4, fixed: {15: 0}, fields: {op: 31:21, rm: 20:16, ra: 14:10, rn: 9:5, rd: 4:0}}
    Three: {extends: Four, should_be: {14:10: 0b11111}}
    Again: {extends: Three, fields: {ra: 14:10}}
  instructions:
    - {name: smulh, layout: Three, fixed: {op: 0x4DA}, syntax: "{x(rd)}, {x(rn)}, {x(rm)}"}
    - {name: madd, layout: Again, fixed: {op: 0x4D8}, syntax: "{x(rd)}, {x(rn)}, {x(rm)}, {x(ra)}"}
"""


def test_the_encoder_writes_them_and_the_decoder_takes_any(tmp_path):
    machine = from_text(SET, tmp_path).on()
    codes = list(map(bytes.fromhex, ["417c439b", "4110039b", "4110439b"]))
    lines = ["smulh x1, x2, x3", "madd x1, x2, x3, x4"]
    assert machine.texts(codes) == [*lines, lines[0]]
    assert machine.assemble(lines) == codes[:2]
    assert machine.encode_strictly([("smulh", {"rd": 1, "rn": 2, "rm": 3})]) == codes[:1]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("should_be: {14:10: 32}", "32 does not fit bits 14:10"),
        ("should_be: {32: 1}", "32"),
        ("should_be: {15: 1}, fixed: {15: 1}", "under both 'fixed' and 'should_be'"),
        ("should_be: {14:10: 1}, fields: {n: 12}", "overlap|share|both"),
    ],
)
def test_mistakes(keys, message, tmp_path):
    with pytest.raises(tablegen.TablegenError, match=message):
        from_text(SET.replace("should_be: {14:10: 0b11111}", keys), tmp_path)
