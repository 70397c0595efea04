"""`tablegen disasm` on large files: its time against `llvm-objdump`, and its memory."""

import random
import re
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.measure import (
    TABLEGEN,
    BenchmarkError,
    Result,
    alternately,
    need,
    seconds,
    skipping,
    usage,
)
from tablegen.binary.containers import ElfFinder

_OBJDUMP = "llvm-objdump-22"
_LIBC = Path("/usr/riscv64-linux-gnu/lib/libc.so.6")
_ROCRAND = Path("/usr/lib/x86_64-linux-gnu/librocrand.so.1")
_EM_AMDGPU = 224
_ROUNDS = 7
_RAW_MEBIBYTES = 30

# The address and the text of an instruction. Both sides list AMDGPU alike.
_AMDGPU = re.compile(r"^\t(?P<text>\w.*?) *// (?P<address>\w{12}):", re.MULTILINE)
# Of RISC-V only the mnemonics compare, since LLVM shows numbers and targets in another way.
_OUR_RISCV = re.compile(r"^\t(?P<text>\w\S*).*# (?P<address>\w{12}):", re.MULTILINE)
_LLVMS_RISCV = re.compile(r"^ *(?P<address>\w+): \w+ +\t(?P<text>\w\S*)", re.MULTILINE)


def measure(work: Path) -> Iterator[Result]:
    """List RISC-V's libc, the code objects of rocRAND, and raw code."""
    what = "`disasm riscv`, Debian's libc"
    with skipping(what):
        need(_OBJDUMP, _LIBC)
        yield _race(work, what, ["riscv", _LIBC], [_LIBC], _OUR_RISCV, _LLVMS_RISCV)
    what = "`disasm amdgpu`, Debian's rocRAND"
    with skipping(what):
        need(_OBJDUMP, _ROCRAND)
        yield _race(work, what, ["amdgpu", _ROCRAND], _unbundled(work, _ROCRAND), _AMDGPU, _AMDGPU)
    what = f"`disasm`, {_RAW_MEBIBYTES} MiB of distinct instructions: peak memory beyond the input"
    with skipping(what):
        need("time")
        pair = _memory(work, _RAW_MEBIBYTES), _memory(work, _RAW_MEBIBYTES // 10)
        yield Result(what, "a tenth of them", "MiB", [pair], 1.1)


def _unbundled(work: Path, library: Path) -> list[Path]:
    """Write each code object of a library to a file, which is how `llvm-objdump` takes them."""
    groups = ElfFinder(library.name, memoryview(library.read_bytes()), _EM_AMDGPU)
    files = list[Path]()
    for member in (member for group in groups for member in group):
        files.append(work / f"{len(files)}.co")
        files[-1].write_bytes(member.elf.data)
    return files


def _into(output: Path, *command: str | Path) -> tuple[str | Path, ...]:
    return "sh", "-c", 'exec "$@" > "$0"', output, *command


def _race(
    work: Path,
    what: str,
    arguments: Sequence[str | Path],
    objects: Sequence[Path],
    our_row: re.Pattern[str],
    their_row: re.Pattern[str],
) -> Result:
    ours, theirs = work / "ours.txt", {each: work / f"{each.name}.txt" for each in objects}

    def peer() -> float:
        # Given several files, it would read them all as the processor of the first.
        return sum(seconds(*_into(to, _OBJDUMP, "-d", each)) for each, to in theirs.items())

    command = _into(ours, *TABLEGEN, "disasm", *arguments)
    samples = alternately(lambda: seconds(*command), peer, _ROUNDS)
    _check_same(
        _instructions(our_row, ours),
        [each for file in theirs.values() for each in _instructions(their_row, file)],
    )
    return Result(what, "`llvm-objdump -d`", "s", samples, 2.5)


def _instructions(row: re.Pattern[str], listing: Path) -> list[tuple[int, str]]:
    rows = row.finditer(listing.read_text(encoding="utf-8"))
    return [(int(each["address"], 16), each["text"]) for each in rows]


def _check_same(ours: Sequence[tuple[int, str]], theirs: Sequence[tuple[int, str]]) -> None:
    """Raise unless two listings have the same texts at the same addresses."""
    for one, other in zip(ours, theirs, strict=False):
        if one != other:
            raise BenchmarkError(f"we list {one}, where {_OBJDUMP} lists {other}")
    if not ours or len(ours) != len(theirs):
        raise BenchmarkError(f"we list {len(ours):,} instructions, and {_OBJDUMP} {len(theirs):,}")


def _memory(work: Path, mebibytes: int) -> float:
    """Return the peak for `v_mov_b32` with random registers and literals, less the input's size."""
    draw, code = random.Random(0), work / "code.bin"
    with code.open("wb") as stream:
        for _ in range((mebibytes << 20) // 8):
            move, literal = 0x7E0002FF | draw.getrandbits(8) << 17, draw.getrandbits(32)
            stream.write(struct.pack("<2I", move, literal))
    command = *TABLEGEN, "disasm", "amdgpu", "--raw", "--on", "gfx942"
    return usage(work, *_into(work / "ours.txt", *command, code)).mebibytes - mebibytes
