"""The C half of `generated.py`: compiles a driver for a module, and questions it through a pipe."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cached_property
from itertools import count
from pathlib import Path

import pytest

from tablegen.model import BoolType, FlagsType, ListType, MapType, OptionalType
from tablegen.model.types import enum_of, is_text
from tests.support.c_driver import Driver, operands_of
from tests.support.python_side import hashable

WARNINGS = ("-Wall", "-Wextra", "-pedantic", "-Werror")
if "clang" in os.environ.get("CC", ""):
    # The tests' own programs end without a newline, and are `.c` files also when they are C++.
    WARNINGS += ("-Wno-newline-eof", "-Wno-deprecated")
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
if (
    not any("clang" in os.environ.get(name, "") for name in ("CC", "CXX"))
    and sys.platform == "linux"
):
    # The same checks, which GCC compiles in half the time. Undefined behaviour is then reported as
    # an illegal instruction, with its stack. CC=clang says what it was.
    SANITIZERS += ("-fsanitize-undefined-trap-on-error", "-fno-pie", "-no-pie")
    SANITIZERS += ("--param=asan-instrumentation-with-call-threshold=0",)
C99 = (os.environ.get("CC", "cc"), "-std=c99", *WARNINGS)
CXX17 = (os.environ.get("CXX", "c++"), "-std=c++17", *WARNINGS)


def run(*command, stdin=""):
    """Run a compiler or a program that must succeed, and return its output."""
    if command[0] == CXX17[0] and not shutil.which(CXX17[0]):
        pytest.skip("needs a C++ compiler")
    # Generated code allocates nothing, and the leak check needs ptrace, which containers forbid.
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0:handle_sigill=1"}
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=environment, check=False
    )
    assert done.returncode == 0, f"{command[0]} exits with {done.returncode}:\n{done.stderr[:4000]}"
    return done.stdout


class CSide:
    def __init__(self, model, folder, write, prefix, compiler):
        self._model, self._folder, self._write, self._prefix = model, folder, write, prefix
        self._compiler = compiler or (*C99, *SANITIZERS)
        self._programs, self._objects, self._drivers = {}, {}, {}
        self._serial = count()

    @cached_property
    def folder(self):
        """The folder of the modules' files."""
        self._write()
        return Path(self._folder, self._model.name)

    def run(self, source, stdin=""):
        if source not in self._programs:
            objects = [self._object(module) for module in self._included(source)]
            program = self._folder / f"program{next(self._serial)}"
            main = program.with_suffix(".c")
            main.write_text(source, encoding="utf-8")
            run(*self._compiler, "-I", self._folder, main, *objects, "-o", program)
            self._programs[source] = program
        return run(self._programs[source], stdin=stdin)

    def rows(self, table):
        (rows,) = self._ask("tables", table.name, ("rows", table.name), [()])
        return [self._plain_row(table.fields, row) for row in rows]

    def lookup(self, table, index, keys):
        cases = [self._tokens(index.key, key, optional=False) for key in keys]
        return self._ask("tables", table.name, ("lookup", index.name), cases)

    def call(self, table, cases):
        arguments, fields = table.fields[: table.arguments], table.fields[table.arguments :]
        cases = [self._tokens(arguments, case, optional=True) for case in cases]
        found = self._ask("tables", table.name, ("call", table.name), cases)
        return [row and self._plain_row(fields, row) for row in found]

    def names(self, enum, numbers):
        found = self._ask("enums", enum, ("name", enum), [[_number(n)] for n in numbers])
        return [name and bytes.fromhex(name).decode() for name in found]

    def numbers(self, enum, names):
        return self._ask("enums", enum, ("number", enum), [[_text(name)] for name in names])

    def decode(self, table, cases):
        enum, names = table.encoding.revision_enum, operands_of(table.encoding)
        cases = [
            [_number(self._number_of(enum, revision) if enum else 0), f"x{data.hex()}"]
            for revision, data in cases
        ]
        return [
            each and (each[0], {n: v for n, v in zip(names, each[2:], strict=True) if v}, each[1])
            for each in self._ask("tables", table.name, ("decode", table.name), cases)
        ]

    def encode(self, table, cases):
        names = operands_of(table.encoding)
        asked = [[str(row), *(_number(given.get(n, 0)) for n in names)] for row, given in cases]
        found = self._ask("tables", table.name, ("encode", table.name), asked)
        # A name that the struct lacks is refused by the compiler.
        return [
            bytes.fromhex(data) if data and set(given) <= set(names) else None
            for data, (_, given) in zip(found, cases, strict=True)
        ]

    def _ask(self, kind, owner, request, cases):
        output = next(o for o in self._model.outputs() if owner in getattr(o, kind) and not o.file)
        if output.name not in self._drivers:
            self._drivers[output.name] = Driver(self._model, output, self._prefix)
        driver = self._drivers[output.name]
        number = driver.requests.index(request)
        lines = "".join(f"{number} {' '.join(tokens)}\n" for tokens in cases)
        return json.loads(f"[{','.join(self.run(driver.source, lines).splitlines())}]")

    def _included(self, source):
        modules = {}
        for name in re.findall(r'#include "(?:[^"]*/)?([^"/]+)\.h"', source):
            header = self.folder / f"{name}.h"
            modules |= {name: None, **self._included(header.read_text(encoding="utf-8"))}
        return modules

    def _object(self, module):
        if module not in self._objects:
            target = self.folder.parent / f"{module}.o"
            run(*self._compiler, "-c", self.folder / f"{module}.c", "-o", target)
            self._objects[module] = target
        return self._objects[module]

    def _number_of(self, enum, value):
        members = self._model.enums[enum].members
        if isinstance(value, list | tuple):
            return sum({members[name] for name in value})
        return members[value] if isinstance(value, str) else value

    def _tokens(self, fields, values, *, optional):
        tokens = []
        for field, value in zip(fields, values, strict=True):
            type_ = field.type
            if isinstance(type_, OptionalType):
                type_ = type_.item
                if optional:
                    tokens.append(_number(value is not None))
                    # Whatever stands beside `false` must be ignored.
                    value = value if value is not None or is_text(type_) else 1
            if is_text(type_):
                tokens.append(_text(value))
            elif enum := getattr(type_, "enum", None):
                tokens.append(_number(self._number_of(enum, value)))
            else:
                tokens.append(_number(value))
        return tokens

    @cached_property
    def _names(self):
        """For each exported enum, the first name of each number."""
        exported = {name for output in self._model.outputs() for name in output.enums}
        members = {name: list(self._model.enums[name].members.items()) for name in exported}
        return {name: {n: member for member, n in pairs[::-1]} for name, pairs in members.items()}

    def _plain_row(self, fields, values):
        return {f.name: self._plain(f.type, value) for f, value in zip(fields, values, strict=True)}

    def _plain(self, type_, value):
        match type_:
            case OptionalType(item):
                return None if value is None else self._plain(item, value)
            case ListType(item):
                return [self._plain(item, each) for each in value]
            case MapType(key, item):
                return {hashable(self._plain(key, k)): self._plain(item, v) for k, v in value}
            case FlagsType(enum):
                bits = [1 << bit for bit in range(64) if value >> bit & 1]
                return [self._names[enum][bit] for bit in bits]
            case BoolType():
                return bool(value)
        if isinstance(value, str):
            return bytes.fromhex(value).decode()
        return self._names[enum][value] if (enum := enum_of(type_)) else value


def _number(value):
    assert -(1 << 63) <= value < 1 << 64, f"C cannot pass {value}"
    return str(value % (1 << 64))


def _text(value):
    return "null" if value is None else f"x{value.encode().hex()}"
