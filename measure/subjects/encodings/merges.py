"""Which pairs of dmasks llc's load/store optimizer merges into one image load."""

import re
from itertools import product, starmap

from measure.compare import Row
from measure.llvm import LLVM, checked, expect, find

_PASS = "si-load-store-opt"
_LOAD = re.compile(r"(%\d+):\w+ = IMAGE_LOAD_\w+ .*:sgpr_256, (\d+),")


def _load(result: str, dmask: int) -> tuple[str, str]:
    """Return the type of a load, and the call."""
    lanes = dmask.bit_count()
    type_, suffix = ("float", "f32") if lanes == 1 else (f"<{lanes} x float>", f"v{lanes}f32")
    operands = f"i32 {dmask}, i32 %s, i32 %t, <8 x i32> %image, i32 0, i32 0"
    return type_, f"{result} = call {type_} @llvm.amdgcn.image.load.2d.{suffix}.i32({operands})"


def _function(first: int, second: int) -> str:
    (a, load_a), (b, load_b) = _load("%a", first), _load("%b", second)
    pair = f"{{{a}, {b}}}"
    return f"""
        define amdgpu_ps {pair} @f{first}_{second}(<8 x i32> inreg %image, i32 %s, i32 %t) {{
          {load_a}
          {load_b}
          %half = insertvalue {pair} poison, {a} %a, 0
          %both = insertvalue {pair} %half, {b} %b, 1
          ret {pair} %both
        }}"""


def _row(first: int, second: int, old: str, new: str) -> Row:
    before, after = _LOAD.findall(old), _LOAD.findall(new)
    # Of two equal loads, one is gone before the pass.
    as_written = [int(dmask) for _, dmask in before] == list(dict.fromkeys((first, second)))
    expect(as_written, f"the loads with the dmasks {first} and {second} changed before {_PASS}")
    row: Row = {"first": first, "second": second, "merged": len(after) < len(before)}
    if not row["merged"]:
        return row | dict.fromkeys(("dmask", "first_dwords", "second_dwords"))

    def dwords(register: str) -> list[int]:
        copy = rf"{register}:\w+ = COPY (?:killed )?{after[0][0]}\.(\w+)"
        return list(map(int, re.findall(r"\d", find(copy, new, "the parts of a merged load"))))

    parts = {"first_dwords": dwords(before[0][0]), "second_dwords": dwords(before[1][0])}
    return row | {"dmask": int(after[0][1])} | parts


def merges(llvm: LLVM) -> list[Row]:
    """Compile each pair of loads alone, and read the machine code before and after the pass."""
    pairs = list(product(range(1, 16), range(1, 16)))
    options = ["-mtriple=amdgcn-amd-amdpal", "-mcpu=gfx1010", "-O2", "-verify-machineinstrs"]
    options += [f"-print-before={_PASS}", f"-print-after={_PASS}"]
    done = checked(llvm.attempt("llc", *options, stdin="".join(starmap(_function, pairs))))
    dumps = done.stderr.split("# Machine code for function ")[1:]
    expect(len(dumps) == 2 * len(pairs), f"llc printed no machine code around {_PASS}")
    return [
        _row(*pair, old, new) for pair, old, new in zip(pairs, dumps[::2], dumps[1::2], strict=True)
    ]
