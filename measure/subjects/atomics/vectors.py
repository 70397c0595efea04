"""Runs each operation on edge and random values with lli, and confirms it by constant folding."""

import random
import re
import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from measure.compare import Row
from measure.llvm import LLVM, expect
from measure.subjects.atomics.operations import type_of

_IR_TYPES = {"i8": "i8", "i32": "i32", "i64": "i64", "f32": "float", "f64": "double"}

Pairs = list[tuple[int, int]]


class Inputs(NamedTuple):
    """Values are bit patterns."""

    op: str
    type: str
    old: int
    operand: int

    @property
    def width(self) -> int:
        return int(self.type[1:])


def _bits(width: int, number: float) -> int:
    return int.from_bytes(struct.pack(">f" if width == 32 else ">d", number), "big")


def _integer_pairs(width: int, rng: random.Random) -> Pairs:
    sign, ones = 1 << width - 1, (1 << width) - 1
    small = [(0, 0), (0, 5), (5, 5), (4, 5), (6, 5)]
    large = [(sign, sign - 1), (sign - 1, 1), (ones, ones), (1, sign)]
    return [*small, *large, (rng.getrandbits(width), rng.getrandbits(width))]


def _float_pairs(width: int, rng: random.Random) -> Pairs:
    sign, fraction = 1 << width - 1, 23 if width == 32 else 52
    infinity, one = _bits(width, float("inf")), _bits(width, 1.0)
    nan, half_ulp = infinity | 1 << fraction - 1, _bits(width, 2.0 ** -(fraction + 1))
    zeros = [(0, sign), (sign, 0), (sign, sign)]
    nans = [(nan, one), (one | sign, nan | 0x123), (nan, nan)]
    huge = [(infinity, infinity | sign), (infinity, infinity), (infinity - 1, infinity - 1)]
    rounded = [(1, 1 | sign), (one, half_ulp), (one + 1, half_ulp), (1 << fraction, 1)]
    drawn = _bits(width, rng.uniform(-1e3, 1e3)), _bits(width, rng.uniform(-1e3, 1e3))
    return [*zeros, *nans, *huge, *rounded, drawn]


def _cases(ops: Iterable[str]) -> Iterator[Inputs]:
    for op in ops:
        for type_ in _IR_TYPES:
            is_float = type_.startswith("f")
            if op == "xchg" or is_float == (type_of(op) == "float"):
                pairs = _float_pairs if is_float else _integer_pairs
                rng = random.Random(f"{op} {type_}")
                yield from (Inputs(op, type_, *pair) for pair in pairs(int(type_[1:]), rng))


def defined_part(case: Inputs, new: int) -> str:
    """Say how much of a result the IR defines: its `bits`, or `any_nan` or `any_zero`."""
    if case.type.startswith("i") or case.op == "xchg":
        return "bits"
    sign = 1 << case.width - 1
    if new & sign - 1 > _bits(case.width, float("inf")):
        return "any_nan"
    unordered_zeros = case.op in ("fmax", "fmin") and {case.old, case.operand} == {0, sign}
    return "any_zero" if unordered_zeros and not new & sign - 1 else "bits"


def _function(number: int, case: Inputs) -> str:
    bits, type_ = f"i{case.width}", _IR_TYPES[case.type]
    return f"""
        define i64 @f{number}() {{
          %p = alloca {bits}, align 8
          store {bits} {case.old}, ptr %p
          %operand = bitcast {bits} {case.operand} to {type_}
          %old = atomicrmw {case.op} ptr %p, {type_} %operand seq_cst
          %new = load {bits}, ptr %p
          %wide = {"bitcast" if case.width == 64 else "zext"} {bits} %new to i64
          ret i64 %wide
        }}"""


def vectors(llvm: LLVM, ops: Iterable[str]) -> Iterator[Row]:
    """Yield each case with what it leaves in memory."""
    cases = list(_cases(ops))
    functions = "".join(_function(number, case) for number, case in enumerate(cases))
    calls = "".join(
        f"%r{number} = call i64 @f{number}()\n"
        f"call i32 (ptr, ...) @printf(ptr @format, i64 %r{number})\n"
        for number in range(len(cases))
    )
    main = f"""
        @format = constant [6 x i8] c"%llu\\0A\\00"
        declare i32 @printf(ptr, ...)
        define i32 @main() {{ {calls} ret i32 0 }}"""
    ran = map(int, llvm.run("lli", "-O0", stdin=functions + main).split())
    optimized = llvm.run("opt", "-S", "-passes=lower-atomic,sroa,instsimplify", stdin=functions)
    folded = (int(number) % 2**64 for number in re.findall(r"ret i64 (-?\d+)", optimized))
    for case, new, other in zip(cases, ran, folded, strict=True):
        part = defined_part(case, new)
        alike = new == other or "bits" != part == defined_part(case, other)
        expect(alike, f"for {case}, lli gives {new:#x} and opt {other:#x}")
        values = {"old": case.old, "operand": case.operand, "new": new}
        spelled = {name: f"0x{value:0{case.width // 4}x}" for name, value in values.items()}
        yield {"op": case.op, "type": case.type} | spelled | {"compare": part}
