"""The generated disassembler and assembler, against LLVM's and Capstone's, on real instructions."""

import gzip
import importlib.util
import json
import random
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.llvm import llvm_config
from benchmarks.measure import ROOT, TABLEGEN, BenchmarkError, Result, alternately, run, seconds

REAL_CODE = ROOT / "tests/reference/isa/real.jsonl.gz"
_LIBC = Path("/usr/riscv64-linux-gnu/lib/libc.so.6")
_GENERATED = ROOT / "generated"
# Far more than a branch predictor can learn by heart.
_COUNT = 200_000
_ROUNDS = 3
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
        for side in ("text", "decode", "length"):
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


def _program(work: Path, package: str, *more: str | Path) -> Path:
    stem, program = _GENERATED / "c" / package / "isa", work / f"race-{package}"
    defines = [f'-DHEADER="{stem}.h"', f"-DISA(name)={package}_##name"]
    llvm = [*shlex.split(llvm_config("--ldflags", "--libs")), f"-I{llvm_config('--includedir')}"]
    sources = [f"{ROOT}/benchmarks/instruction_race.c", f"{stem}.c"]
    run("cc", "-O2", *defines, *sources, "-o", program, *llvm, *more)
    return program


def amdgpu(work: Path, real_code: Path) -> Iterator[Result]:
    """Race on each processor of which `real_code` has instructions."""
    program, by_cpu = _program(work, "amdgpu"), defaultdict[str, list[str]](list)
    for row in map(json.loads, gzip.decompress(real_code.read_bytes()).splitlines()):
        by_cpu[row["machine"]].append(row["bytes"])
    for cpu, codes in by_cpu.items():
        race = _Race(program, cpu, ["amdgcn", cpu, ""])
        race.draw(codes, ["llvm"])
        printed = (answer.partition(" ")[2] for answer in race.answers("llvm", codes))
        texts = {code: text for code, text in zip(codes, printed, strict=True) if text}
        sides = ("llvm", "text", "decode", "length")
        rounds = [{side: race.nanoseconds(side) for side in sides} for _ in range(_ROUNDS)]
        for side, what, times in (
            ("text", "bytes to text", 10),
            ("decode", "bytes to an instruction", 30),
            ("length", "lengths only", 100),
        ):
            samples = [(each[side], each["llvm"]) for each in rounds]
            yield Result(f"C, {what}, {cpu}", _LLVM, "ns", samples, 1 / times)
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
    return Result(f"C, text to bytes, {cpu}", "`llvm-mc`, less its start-up", "ns", samples, 1 / 10)


def riscv(work: Path) -> Iterator[Result]:
    """Race on the instructions of Debian's libc."""
    spec = importlib.util.find_spec("capstone")
    if not (spec and spec.origin and _LIBC.is_file()):
        raise BenchmarkError("this needs libc6-riscv64-cross, and 'pip install capstone'")
    home = Path(spec.origin).parent
    link = ["-DCAPSTONE", f"-I{home}/include", f"{home}/lib/libcapstone.so", f"-Wl,-rpath,{work}"]
    (work / "libcapstone.so.5").symlink_to(home / "lib/libcapstone.so")
    race = _Race(_program(work, "riscv", *link), "rv64gc", ["riscv64", "", "+m,+a,+f,+d,+c"])
    listing = run(
        *TABLEGEN, "disasm", "riscv", _LIBC, "--on", "rv64gc", "--format", "jsonl", allowed=1
    )
    codes = [line.split('"bytes":"')[1].partition('"')[0] for line in listing.splitlines()]
    race.draw(codes, ["llvm", "capstone"])
    samples = alternately(
        partial(race.nanoseconds, "text"),
        lambda: min(race.nanoseconds("llvm"), race.nanoseconds("capstone")),
        _ROUNDS,
    )
    yield Result(
        "C, RISC-V's libc to text", "the faster of LLVM and Capstone", "ns", samples, 1 / 5
    )
