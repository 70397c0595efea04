"""The C encoder and decoder agree with Python's, and with bytes worked out here."""

import random

import pytest

from tests.support.c_side import C99, CXX17, SANITIZERS
from tests.support.generated import from_text

LAYOUTS = """
enums:
  Core: [small, big, bare]
layouts:
  Short:
    bytes: 2
    fixed: {1:0: 1}
    fields: {op: 4:2, reg: 7:5, offset: {bits: [8, 15:12, 11:9], signed: true, scale: 2}}
  Long:
    bytes: 19
    fixed: {1:0: 2}
    fields:
      op: [69:60, 151]
      reg: 11:4
      whole: 139:76
      offset: {bits: 59:12, scale: 4}
  Signed:
    bytes: 9
    fixed: {1:0: 0}
    fields: {int: {bits: 71:8, signed: true}}
  Trailing:
    bytes: 4
    fixed: {1:0: 3}
    extra_words: words
    fields: {op: 7:2, words: 10:8, first: 39:32, second: {bits: 95:88, signed: true}}
  Bare: {bytes: 1, fields: {any: 7:0}}
classes:
  Insn:
    fields:
      layout: Layout
      fixed: {type: "map<string, u16>", default: {}}
      cores: {type: list<Core>, default: [small, big]}
      alias: {type: bool, default: false}
records:
  - class: Insn
    columns: [name, layout, fixed]
    rows:
      - [jump,   Short,    {op: 1}]
      - [loop,   Short,    {op: 1, reg: 7}, {alias: true}]
      - [old,    Short,    {op: 2}, {cores: [small]}]
      - [new,    Short,    {op: 2, reg: 0}, {cores: [big]}]
      - [long,   Long,     {op: 0x7FF}]
      - [longer, Long,     {op: 0x123}]
      - [signed, Signed,   {}]
      - [gather, Trailing, {op: 9}]
      - [single, Trailing, {op: 8, words: 1}]
      - [byte,   Bare,     {}, {cores: []}]
tables:
  Insns:
    of: Insn
    fields: [name]
    revision: cores
    encoding: {name: Insn, layout: layout, fixed: fixed, alias: alias}
  Bytes: {of: Insn, filter: =name == "byte", encoding: {name: Byte, layout: layout, fixed: fixed}}
  Nones: {of: Insn, filter: =false, encoding: {name: Nothing, layout: layout, fixed: fixed}}
"""


@pytest.fixture(scope="module", params=[(*C99, *SANITIZERS), (*CXX17, "-O2")], ids=["c", "c++"])
def toy(request, tmp_path_factory):
    return from_text(LAYOUTS, tmp_path_factory.mktemp("layouts"), compiler=request.param)


def encode(toy, name, **operands):
    (data,) = toy.encode("Insn", [({"name": name}, operands)])
    return data and data.hex()


def test_known_bytes(toy):
    assert encode(toy, "jump", reg=5, offset=-256) == "a501"
    assert encode(toy, "loop", offset=2) == "e502"
    assert encode(toy, "signed", int=-(1 << 63)) == "00" * 8 + "80"
    assert encode(toy, "gather", words=2, first=1, second=-1) == "2702000001000000000000ff"
    assert encode(toy, "gather", words=7) == "2707" + "00" * 30
    long = 2 | 0x3FF << 60 | 1 << 151 | ((1 << 64) - 1) << 76
    assert encode(toy, "long", whole=(1 << 64) - 1) == long.to_bytes(19, "little").hex()


@pytest.mark.parametrize(
    ("name", "operands"),
    [
        ("jump", {"reg": 8}),
        ("jump", {"reg": 1 << 32}),
        ("jump", {"offset": 256}),
        ("jump", {"offset": -258}),
        ("jump", {"offset": 3}),
        ("jump", {"whole": 1}),
        ("loop", {"reg": 1}),
        ("long", {"offset": -4}),
        ("long", {"offset": 1 << 50}),
        ("gather", {"words": 1, "second": 1}),
        ("single", {"second": 1}),
    ],
)
def test_what_does_not_fit_is_refused(toy, name, operands):
    assert encode(toy, name, **operands) is None


def test_the_revision_decides_and_aliases_are_not_decoded(toy):
    cases = [(core, b"\x09\x00") for core in ("small", "big", "bare", 256)] + [("big", b"\xe5\x02")]
    names = [found and found.row["name"] for found in toy.decode("Insn", cases)]
    assert names == ["old", "new", None, None, "jump"]


def test_any_bytes_decode_alike_and_encode_back(toy):
    generator = random.Random(4)
    starts = [bytes.fromhex(encode(toy, row["name"])) for row in toy.rows("Insns")]
    cases = []
    for _ in range(3000):
        start = generator.choice(starts).ljust(40, b"\0")
        noise = [byte ^ generator.getrandbits(8) * (generator.random() < 0.3) for byte in start]
        cases.append((generator.choice(["small", "big"]), bytes(noise[: generator.randrange(41)])))
    hits = [(core, x) for (core, _), x in zip(cases, toy.decode("Insn", cases), strict=True) if x]
    assert len({found.row["name"] for _, found in hits}) == 8

    encoded = toy.encode("Insn", [(found.row, found.operands) for _, found in hits])
    whole = [(core, data) for (core, _), data in zip(hits, encoded, strict=True)]
    assert toy.decode("Insn", whole) == [found for _, found in hits]
    assert not any(toy.decode("Insn", [(core, data[:-1]) for core, data in whole]))


def test_tables_without_fixed_bits_or_rows(toy):
    empty, found = toy.decode("Byte", [(None, b""), (None, b"\x07\x08")])
    assert (empty, found.operands, found.size) == (None, {"any": 7}, 1)
    assert toy.decode("Nothing", [(None, b"\0\0\0\0")]) == [None]


def test_only_the_rows_of_the_table_are_encoded(toy):
    program = r"""
        #include <stdio.h>
        #include "toy/toy.h"

        int main(void) {
          uint8_t bytes[32];
          const InsnsRow copy = Insns[0], *rows[] = { Insns, &copy, Insns + Insns_count, NULL };
          for (size_t i = 0; i < 4; i++)
            printf("%d ", (int)encodeInsn(rows[i], NULL, bytes, sizeof bytes));
          return (int)encodeNothing(Nones, NULL, bytes, sizeof bytes);
        }
    """
    assert toy.rows("Insns")[0]["name"] == "byte"
    assert toy.run_c(program) == "1 0 0 0 "
