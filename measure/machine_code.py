"""Asks LLVM about the machine code of any target: its text, its bytes, and what it does."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from measure.llvm import LLVM, expect, rejected_lines

_INSTRUCTION = re.compile(r"^\s*(.*?)\s*\S+ encoding: \[(.*)\]", re.MULTILINE)


class Printed(NamedTuple):
    """An instruction's text, with single spaces, and its length."""

    text: str
    size: int


@dataclass(frozen=True)
class Target:
    """A triple with some features.

    Attributes:
        marker: An instruction that no question holds. It parts the answers from each other.
    """

    llvm: LLVM
    triple: str
    marker: bytes
    features: str = ""
    cpu: str = ""

    def _run(self, lines: Sequence[str], *options: str) -> tuple[str, str]:
        target = [f"-triple={self.triple}", f"-mattr={self.features}", "-show-encoding"]
        target += [f"-mcpu={self.cpu}"] if self.cpu else []
        done = self.llvm.attempt("llvm-mc", *target, *options, stdin="\n".join(lines) + "\n")
        expect(done.returncode in (0, 1), f"llvm-mc crashed:\n{done.stderr[-500:]}")
        return done.stdout, done.stderr

    def disassemble(self, codes: Sequence[bytes], *options: str) -> list[Printed | None]:
        """Return the instruction that each starts with, or None."""
        marker = _block(self.marker)
        lines = [marker, *(f"{_block(code)} {marker}" for code in codes)]
        output, _ = self._run(lines, "-disassemble", *options)
        first = _INSTRUCTION.search(output)
        assert first
        # An invalid instruction ends its block, so whatever is printed starts at the first byte.
        groups = output.split(first[0].strip())[1:-1]
        expect(len(groups) == len(codes), "llvm-mc lost lines, or a question holds the marker")
        return [
            found and Printed(" ".join(found[1].split()), found[2].count(",") + 1)
            for found in map(_INSTRUCTION.search, groups)
        ]

    def assemble(self, lines: Sequence[str]) -> list[bytes | None]:
        """Return the bytes of each line, or None if it is refused."""
        output, messages = self._run([f"line{at}: {line}" for at, line in enumerate(lines)])
        groups = re.split(r"^line\d+:", output, flags=re.M)[1:]
        # A line that only gets a warning is assembled.
        refused = rejected_lines(re.sub(r"^\S+ warning: .*", "", messages, flags=re.M))
        expect(len(groups) == len(lines), f"llvm-mc lost lines:\n{messages[-500:]}")
        return [None if at in refused else _bytes(group) for at, group in enumerate(groups)]

    def describe(self, codes: Sequence[bytes], address: int) -> list[dict[str, Any]]:
        """Return the `reads`, `writes`, `effects` and `target` of each, from its library."""
        source = Path(__file__).with_name("describe.cpp").read_text(encoding="utf-8")
        values = {"TRIPLE": self.triple, "FEATURES": self.features, "ADDRESS": address}
        defines = [f"#define {name} {json.dumps(value)}\n" for name, value in values.items()]
        listed = ",".join(f'"{code.hex()}"' for code in codes)
        libraries = self.llvm.run("llvm-config", "--libs").split()
        output = self.llvm.run_cpp(
            f"{''.join(defines)}#define CODES {listed}\n{source}", *libraries
        )
        return list(map(json.loads, output.splitlines()))


def _block(code: bytes) -> str:
    return f"[{' '.join(map(hex, code))}]"


def _bytes(output: str) -> bytes:
    listed = ",".join(found[2] for found in _INSTRUCTION.finditer(output))
    expect(re.fullmatch(r"(0x\w\w,?)+", listed), f"llvm-mc left bytes open:\n{output}")
    return bytes.fromhex(re.sub("0x|,", "", listed))
