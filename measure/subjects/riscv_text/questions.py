"""Machines, bytes and lines to ask about. Nothing here comes from the definitions."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from measure.llvm import LLVM
from measure.machine_code import Target

BITS = "+zba,+zbb,+zbs"
PROFILES = ("rva20u64", "rva22u64", "rva23u64")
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
# No machine has everything. Of each width, one has floats in `f`, and one has them in `x`.
_SHARED = "m a b zicond zimop zihintntl zihintpause zicbom zicbop zicboz zcb zcmop"
_WITH_FLOATS = (
    f"{_SHARED} c q zfh zfa v zvfh zvfbfwma zvbb zvbc zvkng zvksg zk zks zbc zabha zacas zalasr"
    " zawrs h svinval smrnmi ssctr"
)
_WITHOUT_FLOATS = f"{_SHARED} zdinx zhinx zce"
_FULLEST = {
    "rv32": (f"{_WITH_FLOATS} zilsd", f"{_WITHOUT_FLOATS} zclsd"),
    "rv64": (_WITH_FLOATS, _WITHOUT_FLOATS),
}


def with_only(base: str, features: Iterable[str]) -> str:
    """Return the machine that has just some features, and what they imply."""
    return f"{base} " + ",".join(["-m", "-a", *(f"+{name}" for name in features)])


FULLEST = tuple(with_only(base, each.split()) for base in _FULLEST for each in _FULLEST[base])
_CHANGED = {
    f"rv{width}{' ' * change.startswith(('+', '-'))}{change}": features
    for width in (32, 64)
    for change, features in _CHANGES.items()
}
MACHINES = (*_CHANGED, *PROFILES, *FULLEST, with_only("rv32", ["e", "m", "zce", "zfinx"]))

_MAJOR_OPCODES = [opcode for opcode in range(3, 128, 4) if opcode & 0x1C != 0x1C]
# In these, any value of the top twelve bits may mean something of its own.
_BY_ALL_TWELVE = (0x07, 0x0F, 0x13, 0x1B, 0x27, 0x53, 0x73)
_REGISTERS = (0, 0, 1, 2, 5, 8, 9, 15, 16, 31)
_NUMBERS = (0, 1, -1, 4, 16, 31, 32, -32, -33, 63, 64, 255, 256, 496, 512, 2047, 2048, -2049, 4096)
_FLOATS = ("0.5", "5e-1", "1.000", "1", "16", "6.5536e4", "1.52587890625e-05", "0.3", "INF", "2.")
_SAVED = (
    "x1",
    "x1, x8-x9",
    "x1, x8-x9, x18",
    "x1, x8-x9, x18-x27",
    "ra, s0-s10",
    "ra, s1",
    "s0",
    "ra,s0 - s4",
    "ra, fp",
)
_VECTOR_TYPES = (
    "e8",
    "e16, m2",
    "e32, ta",
    "e64, mf2, tu, ma",
    "e8, m1, tu",
    "e128, m1, ta, ma",
    "e8, ma, ta",
    "0xd1",
    "2048",
    "m1",
)


def target(llvm: LLVM, machine: str) -> Target:
    """Return the llvm-mc for one of `MACHINES`, or for a machine of `with_only`."""
    features = ",".join(f"+{name}" for name in features_of(machine))
    return Target(llvm, f"riscv{width_of(machine)}", bytes.fromhex("b7a7adde"), features)


def features_of(machine: str) -> list[str]:
    """Return those that llvm-mc must be given."""
    if machine in PROFILES:
        return [machine]
    return _CHANGED[machine].split() if machine in _CHANGED else re.findall(r"\+(\w+)", machine)


def width_of(machine: str) -> int:
    return 64 if machine in PROFILES else int(machine[2:4])


def each_alone(extensions: Mapping[str, Any]) -> list[str]:
    """Return a machine for each extension, on each width that LLVM lets have it."""
    return [with_only(base, [name]) for name in extensions for base in extensions[name]["bases"]]


def halfwords() -> list[bytes]:
    """Return every word of 16 bits, also those that announce a longer instruction."""
    return [word.to_bytes(2, "little") for word in range(1 << 16)]


def random_words(rng: random.Random, count: int) -> list[bytes]:
    """Return words whose low bits say that they are not compressed."""
    return [(rng.getrandbits(32) | 3).to_bytes(4, "little") for _ in range(count)]


def every_function() -> list[bytes]:
    """Return each opcode with each function code, and zero for `rd` and `rs1`."""
    words = [
        opcode | funct3 << 12 | top << 20
        for opcode, funct3, top in itertools.product(_MAJOR_OPCODES, range(8), range(4096))
        if opcode in _BY_ALL_TWELVE or top % 32 in (0, 1, 2, 3, 31)
    ]
    # Vector operations on one source are told apart by the field of the other.
    words += [
        opcode | 8 << 7 | funct3 << 12 | vs1 << 15 | vs2 << 20 | top << 25
        for opcode, funct3, vs1, top in itertools.product((0x57, 0x77), *map(range, (8, 32, 128)))
        for vs2 in (0, 8, 16)
        if vs2 != 8 or vs1 == 8
    ]
    return [word.to_bytes(4, "little") for word in words]


def with_registers(code: bytes) -> list[bytes]:
    """Return one of `every_function` with the other registers that aliases look for."""
    word = int.from_bytes(code, "little")
    pairs = [(0, 1), (1, 0), (1, 2), (2, 4)]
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
        pools = {"f": ["fs0", "f15", "ft0"], "v": ["v0", "v1", "v2", "v8"]}
        return rng.choice(pools.get(found[0][0], pool))

    pattern = r"-?(?<![.\w])(\d+|zero|ra|sp|gp|tp|f?[ast]\d+|v\d+)(?![.\w])"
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
    yield from each("fgt.h fge.h fgt.q fge.q fgtq.s fgeq.d fgtq.h fgeq.q", "a0, fa1, fa2")
    yield from each("fgt.s fge.d fgt.h", "a0, a2, a4")
    yield from each("fcvt.s.h fcvt.d.h fcvt.q.s fcvt.s.bf16", "fa0, fa1", "fa0, fa1, rne")
    yield from each("fcvtmod.w.d", "a0, fa1", "a0, fa1, rne")
    yield from each("fli.s fli.d fli.h", *(f"fa0, {each}" for each in _FLOATS))
    yield from each("cbo.zero cbo.clean prefetch.r", "0(a0)", "(a0)", "4(a0)")
    yield from each("hlv.w hsv.b lw.aq sb.rl", "a0, 0(a1)")
    yield from each("lbu lh sb c.lhu", "a0, (a1)")
    yield from each("pack packw", "a0, a0, zero", "a0, a1, zero")
    yield from ("mul a0, a1, a0", "andi a0, a0, 255", "xori a0, a0, -1", "add.uw a0, a0, zero")
    yield from ("fence w, 0", "add zero, zero, sp", "c.add zero, sp", "ori zero, a0, 33")
    yield from each("cm.pop", *(f"{{{each}}}, 64" for each in _SAVED))
    yield from (
        "cm.push {ra}, 16",
        "cm.mvsa01 s1, s1",
        "cm.mva01s s1, s1",
        "cm.jt 32",
        "cm.jalt 31",
    )
    yield from each("vmsgt.vv vmsgtu.vv vmsge.vv vmsgeu.vv vmfgt.vv vmfge.vv", "v1, v2, v3, v0.t")
    compared = (f"v1, v2, {number}" for number in (-16, -15, 0, 1, 16, 17))
    yield from each("vmslt.vi vmsltu.vi vmsge.vi vmsgeu.vi", *compared, "v0, v2, 0, v0.t")
    yield from each("vle1.v vse1.v vle8.v vl1r.v", "v1, (a0)", "v1, 0(a0)")
    yield from each("vmandnot.mm vmornot.mm vfredsum.vs vfwredsum.vs", "v1, v2, v3")
    yield from ("vpopc.m a0, v1", "vneg.v v0, v1, v0.t", "vwcvt.x.x.v v2, v2")
    yield from each("vsetvli", *(f"a0, a1, {each}" for each in _VECTOR_TYPES))


def is_misread(machine: str, code: bytes) -> bool:
    """Say whether LLVM's disassembler disagrees with its own assembler, and with the manual."""
    word, features = int.from_bytes(code, "little"), features_of(machine)
    if "e" in features:  # It prints `cm.mvsa01` and `cm.mva01s` with s2 to s7, which E lacks.
        return word & 0xFC23 == 0xAC22 and word & 0x0318 != 0
    # On RV32 it misses `fcvt.d.h` and `fcvt.h.d` in integer registers.
    is_conversion = word & 0xFFF0007F in (0x42200053, 0x44100053)
    return is_conversion and width_of(machine) == 32 and {"zdinx", "zhinx"} <= {*features}


def is_macro(machine: str, line: str) -> bool:
    """Say whether llvm-mc makes up instructions for a line, which is beyond an alias."""
    mnemonic, last = line.split()[0], line.split()[-1]
    if mnemonic == "li":
        return int(last, 0) not in range(-2048, 2048)
    if mnemonic in ("vmsge.vx", "vmsgeu.vx"):
        return True
    feature = {"sext.b": "zbb", "sext.h": "zbb", "zext.h": "zbb", "zext.w": "zba"}.get(mnemonic)
    whole = {feature, "b", "rva22u64", "rva23u64"}
    if mnemonic == "zext.h":
        whole |= {"zbkb", "zk", "zkn", "zks"}
    return feature is not None and whole.isdisjoint(features_of(machine))
