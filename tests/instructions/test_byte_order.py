"""Big-endian instructions, and ones made of 16-bit parcels, against llvm-mc."""

import random
from pathlib import Path

import pytest

from measure.llvm import LLVM
from measure.machine_code import Target
from tests.support import needs_llvm
from tests.support.instructions import built

pytestmark = needs_llvm

# The triple, its features, a marker, and a line for each instruction.
SETS = {
    "systemz": (
        ("s390x", "", "c0e9deadbeef"),
        [
            "lr %r1, %r2",
            "ar %r3, %r4",
            "ahi %r5, -2",
            "lgfi %r6, 305419896",
            "srag %r1, %r2, -70000(%r3)",
        ],
    ),
    "avr": (
        ("avr", "+avr6", "9895"),
        ["sub r1, r18", "ldi r20, 171", "lds r3, 4660", "sts 4660, r19", "call 2380236"],
    ),
}


@pytest.mark.parametrize("name", SETS)
def test_text_and_bytes_are_llvms(name):
    (triple, features, marker), lines = SETS[name]
    theirs = Target(LLVM.find("22"), triple, bytes.fromhex(marker), features)
    ours, rng = built(Path(__file__).with_name(f"{name}.yaml")).on(), random.Random(1)
    codes = theirs.assemble(lines)
    assert (ours.assemble(lines), ours.texts(codes)) == (codes, lines)

    def changed(code):
        flips = rng.getrandbits(8 * len(code)) & rng.getrandbits(8 * len(code))
        return (int.from_bytes(code) ^ flips).to_bytes(len(code))

    near = [changed(code) for code in codes * 2000]
    known = {code: text for code, text in zip(near, ours.texts(near), strict=True) if text}
    assert {text.split()[0] for text in known.values()} == {line.split()[0] for line in lines}
    assert [found.text for found in theirs.disassemble(list(known))] == list(known.values())
    assert ours.assemble(list(known.values())) == list(known)
    assert all(ours.decode(list(known)))
