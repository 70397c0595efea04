"""examples/msp430 against llvm-mc, through the generated Python and C."""

import random

import pytest

from measure.llvm import LLVM
from measure.machine_code import Target
from tests.support import ROOT, needs_llvm
from tests.support.instructions import ADDRESS, built


@pytest.fixture(scope="module")
def ours():
    return built(ROOT / "examples" / "msp430").on()


@pytest.fixture(scope="module")
def theirs():
    return Target(LLVM.find("22"), "msp430", bytes.fromhex("b2f0adde3412"))


def llvm_departs(word):
    """Say whether LLVM 22 lacks what the chip does with a first word, or misreads it."""
    is_single, mode = word >> 10 == 0b000100, word >> 4 & 3
    source = word & 15 if is_single else word >> 8 & 15
    is_constant = source == 3 or (source == 2 and mode > 1)
    in_memory = mode and not is_constant and (source, mode) != (0, 3)
    if word >> 6 == 0x48:  # It crashes on some `push` from memory, and has none.
        return in_memory or (source, mode) == (3, 0)
    if word >> 6 == 0x49:  # `push.b` takes only a register.
        return mode or source == 3
    if word >> 7 == 0x25:  # `call` has no generated constants.
        return is_constant or (source, mode) == (0, 2)
    if is_single:  # It reads the constants 2, 4, 8 and -1 as addresses.
        return (is_constant and mode > 1) or (source, mode) == (0, 2)
    copies_and_steps = word >> 12 == 4 and word & 0x80 and mode == 3 and in_memory
    return word >> 14 and (copies_and_steps or (source, mode) == (0, 2))


@pytest.fixture(scope="module")
def codes():
    rng, words = random.Random(1), (word for word in range(1 << 16) if not llvm_departs(word))
    # llvm-mc goes on to decode what an instruction leaves over, so that must be no `push`.
    return [w.to_bytes(2, "little") + rng.randbytes(4).replace(b"\x12", b"\0") for w in words]


@needs_llvm
def test_every_first_word_prints_as_in_llvm(ours, theirs, codes):
    assert len(codes) > 64_000
    found = zip(codes, ours.disassemble(codes), theirs.disassemble(codes), strict=True)
    assert [each for each in found if each[1] != each[2]][:5] == []


TYPED = ["rla r5", "rla -2(r5)", "rlc.b &0x202", "mov.w #-2, sp", "clr.w 65534(r4)", "br #4"]


@needs_llvm
def test_texts_assemble_to_llvms_bytes(ours, theirs, codes):
    rng = random.Random(2)
    some = [code for code in codes if code[1] >> 2 == 4] + rng.sample(codes, 3000)
    texts = [
        found[0] for aliases in (True, False) for found in ours.disassemble(some, aliases) if found
    ]
    # llvm-mc reads the N of a jump's `$+N` as words, though it prints bytes.
    lines = [text for text in texts if "$" not in text] + TYPED
    assert ours.assemble(lines) == theirs.assemble(lines)
    jumps = [text for text in texts if "$" in text]
    assert [found.text for found in theirs.disassemble(ours.assemble(jumps))] == jumps


# The bytes are worked out from the user's guide's formats.
BEYOND_LLVM = {
    "mov @r5+, 2(r6)": "b6450200",
    "pop &512": "b2410002",
    "add @r0, r5": "2550",
    "push 2(r5)": "15120200",
    "push @r5+": "3512",
    "push.b #4": "6212",
    "call #2": "a312",
}


def test_it_has_what_llvm_lacks(ours):
    codes = list(map(bytes.fromhex, BEYOND_LLVM.values()))
    assert (ours.texts(codes), ours.assemble(list(BEYOND_LLVM))) == (list(BEYOND_LLVM), codes)
    assert ours.texts([bytes.fromhex("2210"), bytes.fromhex("30100100")]) == [None, None]


USES = {
    "mov r4, r5": ("r4", "r5", "", None),
    "addc @r4+, 2(r5)": ("r4 r5 r2", "r4 r2", "load store", None),
    "cmp #9, &512": ("", "r2", "load", None),
    "mov #1, 0(r5)": ("r5", "", "store", None),
    "rra 8": ("r0", "r2", "load store", None),
    "push r4": ("r4 r1", "r1", "store", None),
    "call #0xC000": ("r1", "r1", "store call", 0xC000),
    "br #0xC000": ("", "r0", "branch", 0xC000),
    "add r5, pc": ("r5 r0", "r0 r2", "branch", None),
    "ret": ("r1", "r1 r0", "load return", None),
    "jnz $-4": ("r2", "", "branch", ADDRESS - 4),
}


def test_what_an_instruction_does_follows_its_addressing_modes(ours):
    def uses(it):
        effects = [effect.name.lower() for effect in it.effects]
        return (*(" ".join(map(str, each)) for each in (it.reads, it.writes, effects)), it.target)

    found = ours.decode(ours.assemble(list(USES)))
    assert dict(zip(USES, map(uses, found), strict=True)) == USES


def test_a_write_to_the_program_counter_does_not_fall_through(ours):
    lines = {"jmp $+4": False, "jne $+4": True, "br r5": False, "ret": False, "call r5": True}
    lines |= {"mov r5, r6": True, "cmp r5, pc": True, "add #2, pc": False, "reti": False}
    found = ours.decode(ours.assemble(list(lines)))
    assert [it.falls_through for it in found] == list(lines.values())


def test_an_operand_is_named_after_what_it_shows(ours):
    found = ours.pieces(ours.assemble(["mov r5, r6", "mov &512, r5"]))
    assert [[each.role for each in it.operands] for it in found] == [
        ["src", "dst"],
        ["src_word", "dst"],
    ]
