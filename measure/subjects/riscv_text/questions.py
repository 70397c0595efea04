"""Machines, bytes and lines to ask about. Nothing here comes from the definitions."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator

from measure.llvm import LLVM
from measure.machine_code import Target

BITS = "+zba,+zbb,+zbs"
# A revision and the features that change it, with all that llvm-mc must then be given.
_CHANGES = {
    "": "m a",
    "+c": "m a c",
    "+f": "m a f",
    "+d": "m a f d",
    "-m,-a": "",
    "gc": "m a f d c",
    "gc -m": "a f d c",
    "gc -a": "m f d c",
    "gc -f": "m a c",
    "gc -d": "m a f c",
    "gc -c": "m a f d",
    "gc +zba": "m a f d c zba",
    "gc +zbb": "m a f d c zbb",
    "gc +zbs": "m a f d c zbs",
    f"gc {BITS}": "m a f d c zba zbb zbs",
}
MACHINES = {
    f"rv{width}{' ' * change.startswith(('+', '-'))}{change}": features
    for width in (32, 64)
    for change, features in _CHANGES.items()
}
FULLEST = (f"rv32gc {BITS}", f"rv64gc {BITS}")

_MAJOR_OPCODES = [opcode for opcode in range(3, 128, 4) if opcode & 0x1C != 0x1C]
_REGISTERS = (0, 0, 1, 2, 5, 8, 9, 15, 16, 31)
_NUMBERS = (0, 1, -1, 4, 16, 31, 32, -32, -33, 63, 64, 255, 256, 496, 512, 2047, 2048, -2049, 4096)


def target(llvm: LLVM, machine: str) -> Target:
    """Return the llvm-mc for a key of `MACHINES`."""
    features = ",".join(f"+{name}" for name in MACHINES[machine].split())
    return Target(llvm, f"riscv{machine[2:4]}", bytes.fromhex("b7adadde"), features)


def halfwords() -> list[bytes]:
    """Return every word of 16 bits, also those that announce a longer instruction."""
    return [word.to_bytes(2, "little") for word in range(1 << 16)]


def random_words(rng: random.Random, count: int) -> list[bytes]:
    """Return words whose low bits say that they are not compressed."""
    return [(rng.getrandbits(32) | 3).to_bytes(4, "little") for _ in range(count)]


def every_function() -> list[bytes]:
    """Return each opcode with each function code, and zero for `rd` and `rs1`."""
    # In these four opcodes, any value of the top twelve bits may mean something of its own.
    return [
        (opcode | funct3 << 12 | top << 20).to_bytes(4, "little")
        for opcode, funct3, top in itertools.product(_MAJOR_OPCODES, range(8), range(4096))
        if opcode in (0x0F, 0x13, 0x1B, 0x73) or top % 32 in (0, 1, 2, 3, 31)
    ]


def with_registers(code: bytes) -> list[bytes]:
    """Return one of `every_function` with the other registers that aliases look for."""
    word = int.from_bytes(code, "little")
    pairs = [(0, 1), (1, 0), (1, 2)]
    return [(word | rd << 7 | rs1 << 15).to_bytes(4, "little") for rd, rs1 in pairs]


def near(rng: random.Random, code: bytes) -> bytes:
    """Return an instruction with a bit flipped, or with some other registers."""
    word = int.from_bytes(code, "little")
    if rng.random() < 0.4:
        word ^= 1 << rng.randrange(2, 8 * len(code))
    else:
        for low in (7, 15, 20) if len(code) == 4 else (2, 7):
            if rng.random() < 0.6:
                word = word & ~(31 << low) | rng.choice(_REGISTERS) << low
    return word.to_bytes(len(code), "little")


def retyped(rng: random.Random, text: str) -> str:
    """Return a line with some other registers and numbers, which may be out of range."""
    mnemonic, _, operands = text.partition(" ")
    pool = rng.choices(["zero", "ra", "sp", "fp", "x9", "a5", "t6"], k=2)

    def other(found: re.Match[str]) -> str:
        if rng.random() < 0.25:
            return found[0]
        if found[0][-1].isdigit() and not found[0][0].isalpha():
            return format(rng.choice(_NUMBERS), rng.choice(["d", "#x"]))
        return rng.choice(["fs0", "f15", "ft0"] if found[0][0] == "f" else pool)

    pattern = r"-?\b(\d+|zero|ra|sp|gp|tp|f?[ast]\d+)\b"
    return f"{mnemonic} {re.sub(pattern, other, operands)}".strip()


def typed_only() -> Iterator[str]:
    """Yield ways of writing an instruction that llvm-mc takes, and never prints."""

    def each(mnemonics: str, *operands: str) -> Iterable[str]:
        return (" ".join(pair) for pair in itertools.product(mnemonics.split(), operands))

    yield from each("bgt ble bgtu bleu", "a0, a1, 8")
    yield from each("sgt sgtu", "a0, a1, a2")
    yield from each("fgt.s fge.s fgt.d fge.d", "a0, fa1, fa2")
    yield from each("add addw slt sltu xor or and", "a0, a0, 1", "a0, zero, 1", "a0, a1, 0")
    yield from each("sll srl sra sllw srlw sraw ror rorw bclr bext binv bset", "a0, a0, 1")
    yield from each("csrrw csrrs csrrc", "a0, mstatus, 1", "a0, 0x300, a1", "zero, cycle, zero")
    yield from each("csrw csrs csrc", "mstatus, 1", "cycle, zero", "cycleh, a0", "0xC80, a0")
    yield from each("jr jalr", "a0", "(a0)", "0(a0)", "a0, 0", "a0, 4")
    yield from each("jalr", "ra, a0", "zero, (a0)", "zero, a0, 0", "a1, a0, 4")
    yield from each("lw ld sw sd c.lw c.swsp", "a0, (a1)", "a0, (sp)")
    yield from each("fld fsw", "fa0, (a1)")
    yield from each("fcvt.d.s", "fa0, fa1, rne")
    yield from each("frsr fssr", "a0", "a0, a1")
    yield from ("lr.w a0, 0(a1)", "amoor.w.aq a0, a1, 0(a2)", "c.addi zero, 1", "move a0, a1")
    yield from ("fmv.x.s a0, fa0", "fmv.s.x fa0, a0", "scall", "sbreak", "ret # a comment")


def is_macro(machine: str, line: str) -> bool:
    """Say whether llvm-mc makes up instructions for a line, which is beyond an alias."""
    mnemonic, last = line.split()[0], line.split()[-1]
    if mnemonic == "li":
        return int(last, 0) not in range(-2048, 2048)
    feature = {"sext.b": "zbb", "sext.h": "zbb", "zext.h": "zbb", "zext.w": "zba"}.get(mnemonic)
    return feature is not None and feature not in MACHINES[machine].split()
