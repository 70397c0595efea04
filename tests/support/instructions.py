"""Runs a generated instruction set: asks Python and C alike, and fails unless they agree."""

import atexit
import importlib
import importlib.util
import itertools
import math
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

import tablegen
from tests.support import ROOT
from tests.support.c_side import SANITIZERS, WARNINGS

ADDRESS = 0x1000
_DRIVER = Path(__file__).with_name("instruction_driver.c")
_SERIAL = itertools.count()


class Refusal(NamedTuple):
    column: int
    reason: str


def _scratch():
    folder = tempfile.mkdtemp(prefix="tablegen-test-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


@cache
def bundled(name):
    """Return a bundled set as it is committed, which tests/test_generated.py keeps up to date."""
    return InstructionSet(ROOT / "generated", name)


@cache
def built(source):
    """Return the instruction set of some definitions, built once per process."""
    model, folder = tablegen.load(source), _scratch()
    tablegen.build(model, folder)
    return InstructionSet(folder, model.name, model.instruction_set().module)


def from_text(text, folder):
    """Return the instruction set of the definitions `text`, as the package `toy`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "toy.yaml").write_text(text, encoding="utf-8")
    return built.__wrapped__(folder / "toy.yaml")


class InstructionSet:
    """The outputs of a package in `folder`. `isa` is the Python module."""

    def __init__(self, folder, package, module="isa"):
        self.folder, self.package, self.module = folder, package, module

    @cached_property
    def _imported_as(self):
        name, init = f"isa_{next(_SERIAL)}", self.folder / "python" / self.package / "__init__.py"
        spec = importlib.util.spec_from_file_location(name, init)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        return name

    @cached_property
    def isa(self):
        return self.python_module(self.module)

    def python_module(self, name):
        """Return a module of the generated package."""
        return importlib.import_module(f"{self._imported_as}.{name}")

    def run_c(self, body, *modules):
        """Return what the body of a `main` prints. It is compiled with some of the modules."""
        folder, stems = _scratch(), [self.folder / "c" / self.package / name for name in modules]
        includes = "".join(f'#include "{stem}.h"\n' for stem in stems)
        (folder / "main.c").write_text(f"#include <stdio.h>\n{includes}int main(void) {{{body}}}\n")
        sources = [folder / "main.c", *(f"{stem}.c" for stem in stems)]
        compiler = [os.environ.get("CC", "cc"), "-std=c99", *WARNINGS]
        subprocess.run([*compiler, *sources, "-o", folder / "main"], check=True)
        return subprocess.run([folder / "main"], check=True, text=True, capture_output=True).stdout

    @cached_property
    def program(self):
        program, stem = _scratch() / "driver", self.folder / "c" / self.package / self.module
        defines = [f'-DHEADER="{stem}.h"', f"-DISA(name)={self.package}_##name"]
        compiler = [os.environ.get("CC", "cc"), "-std=c99", *WARNINGS, *SANITIZERS]
        subprocess.run([*compiler, *defines, _DRIVER, f"{stem}.c", "-o", program], check=True)
        return program

    def on(self, revision="default", features=""):
        """Return a machine. `features` is spelt as on the command line."""
        return Machine(self, revision, [each for each in features.split(",") if each])


class Machine:
    """Each method takes a list and gives a list. `python` is the generated Python's own machine."""

    def __init__(self, instructions, revision, features):
        self._set, self._choice = instructions, " ".join([f"m{revision}", *features])
        self.isa = isa = instructions.isa
        self.python = isa.Machine(isa.Revision[revision])
        for setting in features:
            self.python = self.python.changed(isa.Feature[setting[1:]], setting[0] == "+")

    def _agree(self, command, inputs, expected):
        questions = "".join(f"{command}{data.hex()}\n" for data in inputs)
        done = subprocess.run(
            [self._set.program],
            input=f"{self._choice}\n{questions}",
            text=True,
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr
        answers = zip(inputs, expected, done.stdout.split("\n")[1:-1], strict=True)
        differing = [each for each in answers if each[1] != each[2]]
        assert not differing, f"(question, Python, C): {differing[:5]}"

    def disassemble(self, codes, aliases=True):
        """Return the text and the size of the instruction that each starts with, or None."""
        found = [self.python.disassemble(data, 0, aliases) for data in codes]
        self._agree("np"[aliases], codes, [f"{f[1]} {f[0]}" if f else "" for f in found])
        return found

    def texts(self, codes, aliases=True):
        """Return the text of each that is exactly one instruction, or else None."""
        pairs = zip(codes, self.disassemble(codes, aliases), strict=True)
        return [found[0] if found and found[1] == len(data) else None for data, found in pairs]

    def assemble(self, lines):
        """Return the bytes of each line, or a `Refusal`."""
        calls = [partial(self.python.assemble, line) for line in lines]
        return self._edited("a", [line.encode() for line in lines], calls)

    def decode(self, codes):
        """Return Python's instruction at `ADDRESS` for each, or None.

        C must agree on all of it, on its length, and on what its fields encode to. In each
        language, classifying must give the same.
        """
        found = [self.python.decode(data, 0, ADDRESS) for data in codes]
        self._agree("d", codes, list(map(self._describe, codes, found)))
        return found

    def diagnose(self, codes):
        """Return the name of the `Failure` of each, or None."""
        found = list(map(self.python.diagnose, codes))
        self._agree("f", codes, [str(each.value if each else 0) for each in found])
        return [each and each.name for each in found]

    def replace(self, edits):
        """Return the bytes, or a `Refusal`, for each `(bytes, role or position, text)`."""
        questions = [_sized(data) + f"{which}\0{text}\0".encode() for data, which, text in edits]
        calls = [partial(self._decoded(data).replace, which, text) for data, which, text in edits]
        return self._edited("r", questions, calls)

    def retarget(self, edits):
        """The same for each `(bytes, target)`, where the bytes are at `ADDRESS`."""
        questions = [_sized(data) + target.to_bytes(8) for data, target in edits]
        calls = [partial(self._decoded(data).retarget, target) for data, target in edits]
        return self._edited("t", questions, calls)

    def encode_strictly(self, cases):
        """The same for each `(mnemonic, fields)`."""
        questions, calls = [], []
        for name, fields in cases:
            values = (f"{field} {value}" for field, value in fields.items())
            questions.append(" ".join([name, *values]).encode() + b"\0")
            calls.append(partial(self.python.encode, self.isa.Mnemonic[name], fields, strict=True))
        return self._edited("e", questions, calls)

    def _decoded(self, data):
        return self.python.decode(data, 0, ADDRESS)

    def _edited(self, command, questions, calls):
        found = list(map(self._attempt, calls))
        expected = [f.hex() if isinstance(f, bytes) else f"{f.column}: {f.reason}" for f in found]
        self._agree(command, questions, expected)
        return found

    def assemble_in_python(self, line):
        return self._attempt(partial(self.python.assemble, line))

    def _attempt(self, call):
        try:
            return call()
        except self.isa.AssemblyError as refusal:
            return Refusal(refusal.column, refusal.reason)
        except ValueError as refusal:
            return Refusal(1, re.sub(r"^cannot encode \S+: ", "", str(refusal)))

    def pieces(self, codes):
        """Return Python's instruction for each. C must agree on all that describes its operands."""
        found = list(map(self._decoded, codes))
        self._agree("o", codes, [_pieces(it) if it else "" for it in found])
        return found

    def has(self, names):
        """Say for each mnemonic whether the machine has it."""
        mnemonics = [self.isa.Mnemonic[name] for name in names]
        found = list(map(self.python.has, mnemonics))
        self._agree("h", [each.to_bytes(2) for each in mnemonics], [str(int(f)) for f in found])
        return found

    def walk(self, codes):
        """Return Python's walk of each from `ADDRESS` on. C must agree on the text and operands."""
        found = [list(self.python.walk(data, ADDRESS)) for data in codes]
        self._agree("w", codes, ["".join(map(self._step, each)) for each in found])
        return found

    def _step(self, it):
        if isinstance(it, self.isa.Unknown):
            return f";{it.address} {len(it.data)} "
        parts = ("".join(map(_operand, listed)) for listed in (it.operands, it.reads, it.writes))
        return " |".join([f";{it.address} {it.size} {it}", *parts])

    def _describe(self, data, it):
        length = self.python.length(data) or 0
        form = it and (it.mnemonic, it.layout, it.size, it.fields, it.attributes)
        assert self.python.classify(data) == form, data.hex()
        if it is None:
            return str(length)
        assert length == it.size, it
        again = self.python.encode(it.mnemonic, it.fields, it.layout)
        target = "" if it.target is None else it.target
        parts = [f"{length} {it.size} {it.mnemonic} {it.layout} {it.effects.value}"]
        parts[0] += f" {int(it.falls_through)} {target}"
        parts += ["".join(map(_operand, listed)) for listed in (it.operands, it.reads, it.writes)]
        parts += ["".join(f" {name}={value % 2**64:x}" for name, value in it.fields.items())]
        return " |".join([*parts, f" {again.hex()}", f" {it}"])


def _sized(data):
    return bytes([len(data)]) + data


def _operand(it):
    if type(it).__name__ != "Register":
        return f" {it.value}" if isinstance(it, tuple) else " keyword"
    part = (
        f"<{it.whole},{it.whole.file},{it.whole.first},{it.bits[0]},{len(it.bits)}>"
        if it.bits
        else ""
    )
    return f" {it.name}={it.file},{it.first},{it.size},{it.access.value}{part}"


def _pieces(it):
    def piece(each, operation=""):
        number = getattr(each, "as_float", None)
        bits = (
            ""
            if number is None
            else "nan"
            if math.isnan(number)
            else struct.pack(">d", number).hex()
        )
        value = "" if type(each).__name__ == "Register" else each.value % 2**64
        about = [each.role, each.text, each.type or "", " ".join(each.modifiers), value, bits]
        return ";".join(map(str, [*about, operation])) + "|"

    operations = list(enumerate(it.operations))
    parts = [piece(each, at) for at, operation in operations for each in operation.operands]
    parts += map(piece, it.modifiers)
    registers = [each for each in (*it.operands, *it.reads) if type(each).__name__ == "Register"]
    parts += (str(int(each.overlaps(registers[0]))) for each in registers)
    return "".join([*parts, *(f" {each.mnemonic}" for _, each in operations)])
