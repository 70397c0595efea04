"""Changes stored AMDGPU lines at random, and compares the assembler with llvm-mc on them.

    python -m tests.fuzz.amdgpu_against_llvm [COUNT [CPU...]]

`with_other_registers` breaks the rules that span operands, and `respelt` types a line as people do.
The tests run the same on fewer lines.
"""

import random
import re
import sys
from collections import Counter

from measure.folders import load_folder
from measure.llvm import LLVM
from measure.machine_code import Target
from measure.subjects.isa.measure import CPUS
from measure.subjects.isa.views import by_machine
from tests.support.instructions import bundled

_REGISTER = re.compile(r"(?<![\w.])([vsa])(?:(\d+)|\[(\d+):(\d+)\])(\.[lh])?(?![\w.])")
_OTHERS = {
    1: "vcc_lo vcc_hi m0 exec_lo null ttmp2 src_scc lds_direct 1 0x1234 0x4321",
    2: "vcc exec null ttmp[2:3] src_shared_base 1",
}
_FLOAT = re.compile(r"(?<![\w.])\d+\.\d+(?![\w.])")
_INTEGER = re.compile(r"(?<![\w.+-])(?:0x[0-9a-f]+|\d+)(?![\w.])")


def with_other_registers(text, draw):
    def other(found):
        file, size, half = found[1], int(found[4] or 0) - int(found[3] or 0) + 1, found[5] or ""
        if (luck := draw.random()) < 0.35:
            return found[0]
        if luck < 0.42 and size in _OTHERS:
            return draw.choice(_OTHERS[size].split())
        if luck < 0.6 and file != "a":
            file = "sv"[file == "s"]
        half = "" if file != "v" or draw.random() < 0.1 else half
        # Few numbers, so that operands often meet.
        first = draw.randrange(8) * (1 if size == 1 else draw.choice([2, 4]))
        return f"{file}{first}{half}" if size == 1 else f"{file}[{first}:{first + size - 1}]"

    return _REGISTER.sub(other, text)


def respelt(text, draw):
    def integer(found):
        value = int(found[0], 0)
        return draw.choice([found[0], found[0], f"+{value}", f"0{value:o}"])

    def number(found):
        value = float(found[0])
        return draw.choice([f"{value:e}", f"{value * (1 + 1e-11)!r}", f"{value:g}e0"])

    def register(found):
        first, last = int(found[2] or found[3]), int(found[2] or found[4])
        listed = ",".join(f"{found[1]}{n}" for n in range(first, last + 1))
        longer = "acc" + found[0][1:] if found[1] == "a" else found[0]
        return found[0] if found[5] else draw.choice([f"[{listed}]", longer, longer])

    ways = [
        lambda: _INTEGER.sub(integer, text),
        lambda: _FLOAT.sub(number, text),
        lambda: _REGISTER.sub(register, text),
        lambda: re.sub(r", (?![-|+])(?![^[(]*[])])", lambda _: draw.choice([" ", ", "]), text),
        lambda: re.sub(r"^((?:flat|global|scratch)_.*) offset:", r"\1 inst_offset:", text),
        lambda: f"{text},",
    ]
    for way in draw.sample(ways, 2):
        text = way()
    return text


def stored_lines(answers, cpu):
    rows = (by_machine(answers[f"{name}.jsonl"])[cpu] for name in ("census", "cases", "real"))
    return [row["text"] for listed in rows for row in listed if row["verdict"] == "round_trip"]


def llvms(cpu, lines):
    return Target(LLVM.find("22"), "amdgcn", b"", cpu=cpu).assemble(lines)


def verdicts(lines, found, expected):
    """Yield each line on which the two differ, with how."""
    for line, ours, theirs in zip(lines, found, expected, strict=True):
        if not isinstance(ours, bytes):
            yield from [("refused", f"{line}  // {ours.reason}")] if theirs else []
        elif ours != theirs:
            yield ("other bytes" if theirs else "taken"), line


def main(count="20000", *cpus):
    answers = load_folder("isa").read(22)
    for cpu in cpus or CPUS:
        draw, every = random.Random(), stored_lines(answers, cpu)
        vector = [line for line in every if line.startswith("v_")]
        for change, source in ((with_other_registers, vector), (respelt, every)):
            lines = [change(line, draw) for line in draw.choices(source, k=int(count))]
            expected = llvms(cpu, lines)
            differing = list(verdicts(lines, bundled("amdgpu").on(cpu).assemble(lines), expected))
            counts = dict(Counter(verdict for verdict, _ in differing))
            print(cpu, change.__name__, f"{sum(map(bool, expected))} legal:", counts)
            for verdict in counts:
                for line in [line for each, line in differing if each == verdict][:4]:
                    print(f"  {verdict}: {line}")


if __name__ == "__main__":
    main(*sys.argv[1:])
