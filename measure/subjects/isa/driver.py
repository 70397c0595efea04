"""LLVM's AMDGPU disassembler and assembler in this process, through driver.cpp.

An instruction is held as a word: its bytes as one little-endian integer. LLVM keeps the `depctr`
defaults of the first processor that it prints for, so a process should open only one.
"""

import ctypes
import json
import os
import re
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from measure.compare import Row
from measure.llvm import LLVM, run

WINDOW = 24
_MOST_FOUND = 256


class Verdict(IntEnum):
    """What LLVM makes of some bytes, from worst to best."""

    UNKNOWN = 0
    FLAWED = 1  # It prints them with a comment that finds fault.
    PRINTED = 2  # It does not assemble their text, or has not been asked to.
    OTHER_BYTES = 3
    ROUND_TRIP = 4


class Operand(NamedTuple):
    """`type` and `register_class` are LLVM's numbers. The latter is negative if it has none."""

    type: int
    register_class: int
    is_result: bool
    register: str
    number: int


class Description(NamedTuple):
    operands: list[Operand]
    implicit_reads: list[str]
    implicit_writes: list[str]
    effects: list[str]


class _Reply(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int) for name in ("verdict", "size", "opcode", "assembled_size")),
        ("assembled", ctypes.c_ubyte * WINDOW),
        ("text", ctypes.c_char * 512),
        ("message", ctypes.c_char * 256),
    )


def build(llvm: LLVM, folder: Path) -> Path:
    """Compile the driver, and return its library."""
    library, source = folder / "driver.so", Path(__file__).with_suffix(".cpp")
    flags = llvm.run("llvm-config", "--cxxflags", "--ldflags", "--libs", "--system-libs").split()
    flags.append(f"-Wl,-rpath,{llvm.prefix / 'lib'}")
    run(os.environ.get("CXX", "c++"), "-O1", "-shared", "-fPIC", source, "-o", library, *flags)
    return library


def word_of(code: str | bytes) -> int:
    """Return some bytes, perhaps in hex, as a word."""
    return int.from_bytes(bytes.fromhex(code) if isinstance(code, str) else code, "little")


class Machine:
    """A processor and perhaps a feature, named like `gfx1100 +wavefrontsize64`.

    Its properties are those of the word last decoded.
    """

    def __init__(self, library: Path, name: str) -> None:
        self.name, (self.cpu, _, features) = name, name.partition(" ")
        self._library = api = ctypes.CDLL(str(library))
        api.isa_open.restype = ctypes.c_void_p
        api.isa_name.restype = api.isa_mnemonic.restype = api.isa_describe.restype = ctypes.c_char_p
        self._handle = ctypes.c_void_p(api.isa_open(self.cpu.encode(), features.encode()))
        self._result, self._data = _Reply(), b""
        self._both = self._handle, ctypes.byref(self._result)

    @property
    def verdict(self) -> Verdict:
        return Verdict(self._result.verdict)

    @property
    def opcode(self) -> int:
        """LLVM's own number for the instruction."""
        return int(self._result.opcode)

    @property
    def code(self) -> bytes:
        return self._data[: self._result.size]

    @property
    def text(self) -> str:
        return str(self._result.text.decode(errors="replace"))

    @property
    def assembled(self) -> bytes:
        """The bytes of the text last assembled."""
        return bytes(self._result.assembled[: self._result.assembled_size])

    @property
    def message(self) -> str:
        """Why the text last assembled was refused."""
        return str(self._result.message.decode(errors="replace"))

    def decode(self, word: int) -> Verdict:
        """Disassemble a word. The verdict is at best `PRINTED`."""
        self._data = word.to_bytes(WINDOW, "little")
        self._library.isa_decode(*self._both, self._data)
        return self.verdict

    def reassemble(self) -> Verdict:
        """Assemble the text just decoded, and give the full verdict."""
        self._library.isa_reassemble(*self._both, self._data)
        return self.verdict

    def check(self, word: int) -> Verdict:
        return self.decode(word) and self.reassemble()

    def row(self, code: bytes) -> Row:
        """Return all that is stored of some bytes."""
        verdict = self.check(word_of(code))
        row = {"machine": self.name, "bytes": code.hex(), "text": self.text or None}
        return row | {"verdict": verdict.name.lower()}

    def assemble(self, text: str) -> bytes | None:
        return self.assembled if self._library.isa_assemble(*self._both, text.encode()) else None

    def describe(self) -> Description:
        operands, *rest = json.loads(self._library.isa_describe(self._handle))
        return Description([Operand(*each) for each in operands], *rest)

    def name_of(self, opcode: int) -> str:
        return str(self._library.isa_name(self._handle, opcode).decode())

    def mnemonics(self) -> dict[int, str]:
        """Return the mnemonic of each opcode that some processor can encode."""
        opcodes = range(self._library.isa_opcodes(self._handle))
        texts = {opcode: self._library.isa_mnemonic(self._handle, opcode) for opcode in opcodes}
        return {n: re.split(r"\W", text.decode().strip())[0] for n, text in texts.items() if text}

    def encode_plainly(self, opcode: int, last: int) -> int | None:
        """Return a word of an opcode whose last operand is `last`, and whose others are lowest."""
        done = self._library.isa_encode_plainly(*self._both, opcode, last)
        return word_of(self.assembled) if done else None

    def sweep(
        self,
        start: int,
        usual: Sequence[tuple[int, int]],
        rare: Sequence[tuple[int, int]],
        tries: tuple[int, int],
    ) -> list[int]:
        """Fill some runs of bits at random, and return the best word of each opcode.

        `tries` says how often if nothing decodes, and how often if something does.
        """
        numbers = [number for piece in (*usual, *rare) for number in piece]
        pieces = (ctypes.c_int * len(numbers))(*numbers), len(numbers) // 2, len(usual)
        found = ctypes.create_string_buffer(WINDOW * _MOST_FOUND)
        data = start.to_bytes(WINDOW, "little")
        count = self._library.isa_sweep(self._handle, data, *pieces, *tries, found, _MOST_FOUND)
        return [word_of(found.raw[at * WINDOW : (at + 1) * WINDOW]) for at in range(count)]
