import copy
import random

import pytest

JUMP, HALT, SMALL_MOVE, BIG_MOVE, SEND, POST = range(6)


@pytest.mark.parametrize(
    ("row", "fields", "text"),
    [
        (JUMP, {"class": 3, "offset": 60}, "31f0"),
        (JUMP, {"class": 0, "offset": -64}, "0101"),
        (BIG_MOVE, {"class": 0, "offset": -4}, "09f1"),
        (SEND, {"words": 0}, "02000000"),
        (SEND, {"words": 1, "row": 0xAB}, "12000000 ab000000"),
        (SEND, {"words": 3, "row": 0, "second": 2**32 - 1}, "32000000 00000000 ffffffff 00000000"),
        (POST, {"row": 1}, "16000000 01000000"),
    ],
)
def test_fields_and_bytes_go_both_ways(isa, base, row, fields, text):
    data, row = bytes.fromhex(text), isa.Insns[row]
    assert isa.encode_insn(row, **fields) == data
    for buffer in (b"\xff" + data, bytearray(b"\xff" + data + b"\xff" * 9)):
        found = isa.decode_insn(base.Core.big, memoryview(buffer), 1)
        assert found.row is row
        assert found[1:] == (isa.Layout["Short" if len(data) == 2 else "Long"], len(data), fields)
    for size in range(len(data)):
        assert isa.decode_insn(base.Core.big, data[:size]) is None


def test_each_revision_has_its_own_instructions(isa, base):
    small, big = isa.Insns[SMALL_MOVE], isa.Insns[BIG_MOVE]
    assert small == big
    assert (isa.encode_insn(small), isa.encode_insn(big)) == (b"\x05\0", b"\x09\0")
    assert isa.decode_insn(base.Core.small, b"\x05\0").row is small
    for revision in (base.Core.big, base.Core.none, base.Unit.ALU, 99):
        assert isa.decode_insn(revision, b"\x05\0") is None


def test_a_table_without_revisions(isa):
    assert isa.decode_long_insn(b"\x02\0\0\0").row.mnemonic == "send"
    assert isa.decode_long_insn(b"\x01\0\0\0") is None


def test_an_alias_is_encoded_and_never_decoded(isa, base):
    found = isa.decode_insn(base.Core.big, isa.encode_insn(isa.Insns[HALT]))
    assert (found.row.mnemonic, found.fields) == ("jump", {"class": 15, "offset": 0})


@pytest.mark.parametrize(
    ("row", "fields", "message"),
    [
        (JUMP, {"class": 16}, "class=16 does not fit; the field holds 0 to 15"),
        (JUMP, {"class": -1}, "class=-1 does not fit; the field holds 0 to 15"),
        (JUMP, {"offset": 64}, "offset=64 does not fit; the field holds -64 to 60"),
        (JUMP, {"offset": -68}, "offset=-68 does not fit; the field holds -64 to 60"),
        (JUMP, {"offset": -2}, "offset=-2 is not a multiple of 4"),
        (JUMP, {"words": 0}, "words is no operand of this instruction, which has class, offset"),
        (JUMP, {"op": 1}, "op is no operand of this instruction, which has class, offset"),
        (SEND, {"words": 1, "second": 0}, "second lies beyond the 8 bytes of this instruction"),
    ],
)
def test_what_cannot_be_encoded(isa, row, fields, message):
    with pytest.raises(ValueError) as caught:
        isa.encode_insn(isa.Insns[row], **fields)
    assert str(caught.value) == message


def test_a_copy_of_a_row_is_encoded_if_it_names_one_instruction(isa):
    assert isa.encode_insn(copy.copy(isa.Insns[JUMP])) == b"\x01\0"
    for row in (copy.copy(isa.Insns[BIG_MOVE]), isa.Ops[0], None):
        with pytest.raises(ValueError, match="is not one of the table's rows"):
            isa.encode_insn(row)


def test_an_offset_outside_the_data(isa, base):
    assert isa.decode_insn(base.Core.big, b"\x01\0", 9) is None
    with pytest.raises(ValueError, match="the offset -2 is negative"):
        isa.decode_insn(base.Core.big, b"\x01\0", -2)


def test_arbitrary_bytes_are_a_miss_or_encode_back(isa, base):
    rng, hits = random.Random(0), 0
    for _ in range(2000):
        data = rng.randbytes(rng.randrange(18))
        if found := isa.decode_insn(base.Core.big, data):
            hits += 1
            again = isa.encode_insn(found.row, **found.fields)
            assert len(again) == found.size <= len(data)
            assert isa.decode_insn(base.Core.big, again) == found
    assert hits > 200


def test_an_operand_named_as_a_keyword_takes_an_underscore(isa):
    assert isa.encode_insn(isa.Insns[JUMP], class_=3, offset=60).hex() == "31f0"
    with pytest.raises(ValueError, match="class_ and class are the same operand"):
        isa.encode_insn(isa.Insns[JUMP], class_=3, **{"class": 3})
    with pytest.raises(ValueError, match="offset_ is no operand"):
        isa.encode_insn(isa.Insns[JUMP], offset_=4)
