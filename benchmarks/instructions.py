"""The generated disassembler and assembler, against LLVM's and Capstone's, on real instructions."""

import gzip
import importlib.util
import json
import math
import random
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.llvm import llvm_config
from benchmarks.measure import (
    ROOT,
    TABLEGEN,
    BenchmarkError,
    MissingError,
    Result,
    alternately,
    need,
    run,
    seconds,
    skipping,
)

REAL_CODE = ROOT / "tests/reference/isa/real.jsonl.gz"
_RISCV_LIBC = Path("/usr/riscv64-linux-gnu/lib/libc.so.6")
_AARCH64_LIBC = Path("/usr/aarch64-linux-gnu/lib/libc.so.6")
_AARCH64_CPU = "neoverse-v2"
_GENERATED = ROOT / "generated"
# Far more than a branch predictor can learn by heart.
_COUNT = 200_000
_ROUNDS = 3
# A round of one of our sides and one peer is quick, so there can be more.
_PAIRED_ROUNDS = 9
_LLVM = "`LLVMDisasmInstruction`"
_IN_PYTHON = """
import sys, time
sys.path.insert(0, sys.argv[1])
from amdgpu import isa
disassemble = isa.Machine(isa.Revision[sys.argv[2]]).disassemble
code = open(sys.argv[3], "rb").read()
start, at, count = time.process_time(), 0, 0
while at < len(code):
    at, count = at + disassemble(code, at)[1], count + 1
print((time.process_time() - start) / count * 1e9)
"""


class _Race:
    """The program that times each side, for one machine."""

    def __init__(self, program: Path, revision: str, llvm_target: Sequence[str]) -> None:
        self._program, self._revision, self._target = program, revision, llvm_target
        self.code = program.with_name("code")

    def answers(self, side: str, lines: Sequence[str]) -> list[str]:
        listed = self._program.with_name("lines")
        listed.write_text("".join(f"{line}\n" for line in lines), encoding="ascii")
        printed = run(self._program, f"{side}-print", self._revision, listed, *self._target)
        return [" ".join(line.split()) for line in printed.splitlines()]

    def draw(self, codes: Sequence[str], peers: Sequence[str]) -> None:
        """Write a shuffled run of the instructions that the peers know, once the answers agree."""
        theirs = {peer: self.answers(peer, codes) for peer in peers}
        known = [n for n in range(len(codes)) if all(a[n] != "0" for a in theirs.values())]
        if len(known) < 0.95 * len(codes):
            raise BenchmarkError(f"the peers know only {len(known)} of {len(codes)} instructions")
        for side in ("text", "decode", "classify", "length"):
            ours = self.answers(side, codes)
            for peer, n in ((peer, n) for peer in peers for n in known):
                # Only LLVM's text is meant to be ours. Of the others, the lengths are.
                words = None if (side, peer) == ("text", "llvm") else 1
                if ours[n].split()[:words] != theirs[peer][n].split()[:words]:
                    raise BenchmarkError(f"{codes[n]}: '{ours[n]}', but {peer} '{theirs[peer][n]}'")
        drawn = random.Random(0).choices(known, k=_COUNT)
        self.code.write_bytes(bytes.fromhex("".join(codes[n] for n in drawn)))

    def nanoseconds(self, side: str, file: Path | None = None) -> float:
        return float(run(self._program, side, self._revision, file or self.code, *self._target))

    def samples(self, side: str, peer: str) -> list[tuple[float, float]]:
        ours, theirs = partial(self.nanoseconds, side), partial(self.nanoseconds, peer)
        return alternately(ours, theirs, _PAIRED_ROUNDS)

    def result(self, measure: str, side: str, target: float) -> Result:
        """Return the line for one of our sides beside LLVM's."""
        return Result(measure, _LLVM, "ns", self.samples(side, "llvm"), target)


def _program(work: Path, module: Path, *more: str | Path) -> Path:
    package = module.name
    stem, program = module / "isa", work / f"race-{package}"
    defines = [f'-DHEADER="{stem}.h"', f"-DISA(name)={package}_##name"]
    llvm = [*shlex.split(llvm_config("--ldflags", "--libs")), f"-I{llvm_config('--includedir')}"]
    sources = [f"{ROOT}/benchmarks/instruction_race.c", f"{stem}.c"]
    run("cc", "-O2", *defines, *sources, "-o", program, *llvm, *more)
    return program


def amdgpu(work: Path, real_code: Path) -> Iterator[Result]:
    """Race on each processor of which `real_code` has instructions."""
    program, by_cpu = _program(work, _GENERATED / "c/amdgpu"), defaultdict[str, list[str]](list)
    for row in map(json.loads, gzip.decompress(real_code.read_bytes()).splitlines()):
        by_cpu[row["machine"]].append(row["bytes"])
    for cpu, codes in by_cpu.items():
        race = _Race(program, cpu, ["amdgcn", cpu, ""])
        race.draw(codes, ["llvm"])
        printed = (answer.partition(" ")[2] for answer in race.answers("llvm", codes))
        texts = {code: text for code, text in zip(codes, printed, strict=True) if text}
        sides = ("llvm", "text", "decode", "length")
        rounds = [{side: race.nanoseconds(side) for side in sides} for _ in range(_ROUNDS)]
        for side, what, target in (
            ("text", "bytes to text", 0.1),
            ("decode", "bytes to an instruction", math.inf),
            ("length", "lengths only", math.inf),
        ):
            samples = [(each[side], each["llvm"]) for each in rounds]
            yield Result(f"C, {what}, {cpu}", _LLVM, "ns", samples, target)
        with skipping(f"{cpu}'s assembler"):
            yield _assemble(work, race, cpu, texts)
        if cpu == "gfx942":
            python = partial(run, sys.executable, "-c", _IN_PYTHON, _GENERATED / "python", cpu)
            samples = [(float(python(race.code)), race.nanoseconds("llvm")) for _ in range(_ROUNDS)]
            yield Result(f"Python, bytes to text, {cpu}", _LLVM, "ns", samples, 10)


def _assemble(work: Path, race: _Race, cpu: str, texts: dict[str, str]) -> Result:
    source, empty, made = work / "code.s", work / "empty.s", work / "code.o"
    ours = race.answers("assemble", list(texts.values()))
    # Some texts stand for other bytes too, and zero padding reads as an illegal instruction.
    back = [
        code for code, again in zip(texts, ours, strict=True) if code == again and int(code, 16)
    ]
    drawn = random.Random(0).choices(back, k=_COUNT // 4)
    source.write_text("".join(f"{texts[code]}\n" for code in drawn), encoding="ascii")
    empty.touch()
    llvm = ["llvm-mc-22", "-triple=amdgcn", f"-mcpu={cpu}", "-filetype=obj", "-o", str(made)]
    run(*llvm, source)
    if len(back) < 0.95 * len(texts) or bytes.fromhex("".join(drawn)) not in made.read_bytes():
        raise BenchmarkError(f"llvm-mc and we assemble {cpu}'s instructions differently")
    samples = alternately(
        partial(race.nanoseconds, "assemble", source),
        lambda: (seconds(*llvm, source) - seconds(*llvm, empty)) / len(drawn) * 1e9,
        _ROUNDS,
    )
    return Result(f"C, text to bytes, {cpu}", "`llvm-mc`, less its start-up", "ns", samples, 0.2)


def riscv(work: Path) -> Iterator[Result]:
    """Race on the instructions of Debian's libc."""
    need(_RISCV_LIBC)
    capstone = []
    with skipping("Capstone"):
        capstone = _capstone_flags(work)
    program = _program(work, _GENERATED / "c/riscv", *capstone)
    race = _Race(program, "rv64gc", ["riscv64", "", "+m,+a,+f,+d,+c"])
    listing = run(
        *TABLEGEN, "disasm", "riscv", _RISCV_LIBC, "--on", "rv64gc", "--format", "jsonl", allowed=1
    )
    codes = [line.split('"bytes":"')[1].partition('"')[0] for line in listing.splitlines()]
    race.draw(codes, ["llvm", "capstone"] if capstone else ["llvm"])
    what = "C, RISC-V's libc to"
    yield race.result(f"{what} mnemonic and all fields", "classify", 0.08)
    yield race.result(f"{what} text", "text", 0.2)
    if capstone:
        samples = race.samples("text", "capstone")
        yield Result(f"{what} text, beside Capstone", "`cs_disasm_iter`", "ns", samples, math.inf)


def _capstone_flags(work: Path) -> list[str]:
    """Return what links the library in Capstone's Python package."""
    spec = importlib.util.find_spec("capstone")
    if not (spec and spec.origin):
        raise MissingError("it needs 'pip install capstone'")
    home = Path(spec.origin).parent
    (work / "libcapstone.so.5").symlink_to(home / "lib/libcapstone.so")
    return ["-DCAPSTONE", f"-I{home}/include", f"{home}/lib/libcapstone.so", f"-Wl,-rpath,{work}"]


def aarch64(work: Path, definitions: Path | None) -> Iterator[Result]:
    """Race an import of LLVM's AArch64 on the instructions of Debian's libc."""
    if not definitions:
        raise MissingError("there is no --aarch64")
    need(definitions, _AARCH64_LIBC, "llvm-objcopy-22")
    run(*TABLEGEN, "build", definitions, "-o", work / "built", "--emit", "c")
    [module] = (work / "built/c").iterdir()
    race = _Race(_program(work, module), _AARCH64_CPU, ["aarch64", _AARCH64_CPU, ""])
    text = work / "text"
    run("llvm-objcopy-22", "-O", "binary", "--only-section=.text", _AARCH64_LIBC, text)
    race.draw(text.read_bytes().hex(" ", 4).split(), ["llvm"])
    yield race.result("C, imported AArch64's libc to text", "text", 0.15)
