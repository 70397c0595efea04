"""Finds the counters that an instruction raises, from the waits that llc puts after it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from measure.compare import Row
from measure.llvm import LLVM, expect

# With `failedISel`, llc does not verify the code. The disassembler's operands are not all as the
# compiler would have them, but the pass reads only their registers and a few bits.
_FUNCTION = """---
name: {name}
failedISel: true
machineFunctionInfo: {{isEntryFunction: true}}
body: |
  bb.0:
    {body}
...
"""


def _generation(cpu: str) -> int:
    return int(cpu.removeprefix("gfx")[:-2])


def _fence(generation: int) -> list[str]:
    """Return the waits of a fence, which the pass drops where nothing is outstanding."""
    if generation >= 12:
        return [f"S_WAIT_{it}CNT_soft 0" for it in ("LOAD", "STORE", "SAMPLE", "BVH", "DS", "KM")]
    if generation >= 10:
        return ["S_WAITCNT_soft 0", "S_WAITCNT_VSCNT_soft undef $sgpr_null, 0"]
    return ["S_WAITCNT_soft 0"]


def _line(instruction: Row) -> str:
    results = ", ".join(instruction["results"])
    operands = [
        *instruction["sources"],
        *(f"implicit-def {register}" for register in instruction["writes"]),
        *(f"implicit {register}" for register in instruction["reads"]),
    ]
    return f"{results}{' = ' if results else ''}{instruction['name']} {', '.join(operands)}"


def _overwriting(registers: Iterable[str]) -> list[str]:
    named = [each for each in registers if each.startswith("$") and each != "$noreg"]
    return ["V_NOP_e32 implicit $exec" + "".join(f", implicit-def {each}" for each in named)]


def _sequels(instruction: Row, cpu: str) -> Iterator[list[str]]:
    """Yield what may have to wait. Each is tried alone, as one wait can make another needless."""
    yield _fence(_generation(cpu))
    yield _overwriting([*instruction["results"], *instruction["sources"]])
    if cpu.startswith("gfx125"):
        yield ["S_WAIT_XCNT_soft 0"]


def _counters(line: str, generation: int) -> list[str]:
    """Return the counters that a wait is for."""
    opcode, *operands = line.lower().split()
    if opcode != "s_waitcnt":
        return re.findall(r"_([a-z]+cnt)", opcode.removeprefix("s_wait"))
    masks = {"vmcnt": 0xF, "expcnt": 0x70, "lgkmcnt": 0xF00}
    if generation == 11:
        masks = {"vmcnt": 0xFC00, "expcnt": 0x7, "lgkmcnt": 0x3F0}
    return [name for name, mask in masks.items() if not int(operands[0]) & mask]


def awaited(llvm: LLVM, cpu: str, instructions: Sequence[Row]) -> list[set[str]]:
    """Return the counters that llc waits for after each line of machine_ir.cpp."""
    generation = _generation(cpu)
    bodies = {
        f"f{number}_{way}": [_line(instruction), *sequel]
        for number, instruction in enumerate(instructions)
        for way, sequel in enumerate(_sequels(instruction, cpu))
    }
    module = "".join(
        _FUNCTION.format(name=name, body="\n    ".join(body)) for name, body in bodies.items()
    )
    options = ["-mtriple=amdgcn--", f"-mcpu={cpu}", "-x=mir", "-run-pass=si-insert-waitcnts"]
    output = llvm.run("llc", *options, "-simplify-mir", "-o", "-", stdin=module)
    functions = re.findall(r"^name: +f(\d+)_(.*?)^\.\.\.", output, re.DOTALL | re.MULTILINE)
    expect(len(functions) == len(bodies), f"llc lost functions on {cpu}")
    found: list[set[str]] = [set() for _ in instructions]
    for number, text in functions:
        for line in re.findall(r"^ +(S_WAIT.*)", text, re.MULTILINE):
            found[int(number)].update(_counters(line, generation))
    return found
