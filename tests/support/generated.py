"""Runs generated code: puts the same question to the Python and to the C, and compares the answers.

Values are plain, as `tablegen query --format jsonl` prints them: a row is a dict, an enum member is
its name, and a list or a set of flags is a list. A key may give a member by name or by number.
"""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

import tablegen
from tablegen.emit import render
from tablegen.model import CodeType
from tablegen.model.types import parts_of
from tests.support.c_side import CSide
from tests.support.python_side import PythonSide

AMDGPU_TABLES = Path(__file__).with_name("amdgpu_tables.yaml")


class Decoded(NamedTuple):
    """An instruction, its operands and its length in bytes."""

    row: dict
    operands: dict
    size: int


_loaded = cache(lambda source, **defines: tablegen.load(str(source), defines))


def generated(source, **defines):
    """Return the generated code of a path or of bundled definitions, built once per process."""
    defaults = _loaded(source).parameters
    return _generated(source, **{n: v for n, v in defines.items() if v != defaults[n].value})


@cache
def _generated(source, **defines):
    folder = tempfile.mkdtemp(prefix="tablegen-test-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Generated(_loaded(source, **defines), Path(folder))


def from_text(text, folder, **options):
    """Return the generated code of the definitions `text`, as the package `toy`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "toy.yaml").write_text(text, encoding="utf-8")
    return Generated(tablegen.load(str(folder / "toy.yaml")), folder, **options)


def from_data(document, folder, **options):
    """The same, for definitions given as dicts and lists."""
    return from_text(yaml.safe_dump(document, sort_keys=False), folder, **options)


class Generated:
    """The outputs of `model`, in `folder`. Each method fails unless both languages agree.

    `python` and `c` answer for one language alone. Each renders its files when first asked.
    """

    def __init__(self, model, folder, *, c_prefix="", compiler=None, template_dirs=()):
        model.validate()
        self.model, self.folder, self._template_dirs = model, folder, template_dirs
        self.python = PythonSide(model, folder / "python", lambda: self._write("python", ""))
        self.c = CSide(model, folder / "c", lambda: self._write("c", c_prefix), c_prefix, compiler)
        self._rows = {}

    def module(self, name):
        """Return a module of the Python package."""
        return self.python.module(name)

    def run_c(self, source, stdin=""):
        """Compile a program with the modules that it includes, run it and return its output."""
        return self.c.run(source, stdin)

    def rows(self, table):
        """Return every row. C holds the value of a `code` cell, so that is not compared."""
        if table not in self._rows:
            found = self.model.tables[table]
            in_python = self.python.rows(found)
            _agree(range(len(in_python)), in_python, self.c.rows(found), _computed(found.fields))
            self._rows[table] = in_python
        return self._rows[table]

    def lookup(self, name, keys):
        """Return for each key a row or None; with `match: all`, a list of rows."""
        tables = self.model.tables.values()
        table, index = next((t, i) for t in tables for i in t.indices if i.name == name)
        keys, rows = list(keys), self.rows(table.name)
        found = _agree(keys, *(s.lookup(table, index, keys) for s in (self.python, self.c)))
        if index.match == "all":
            return [[rows[position] for position in positions] for positions in found]
        return [None if position is None else rows[position] for position in found]

    def call(self, name, cases):
        """Return for each tuple of arguments the function's value or fields, or None."""
        function, cases = self.model.tables[name], list(cases)
        answers = (side.call(function, cases) for side in (self.python, self.c))
        found = _agree(cases, *answers, _computed(function.fields[function.arguments :]))
        return [result and result["value"] for result in found] if function.scalar else found

    def names(self, enum, numbers):
        """Return for each number the name of its first member, or None."""
        numbers = list(numbers)
        return _agree(numbers, *(side.names(enum, numbers) for side in (self.python, self.c)))

    def numbers(self, enum, names):
        """Return for each name the number of its member, or None."""
        names = list(names)
        return _agree(names, *(side.numbers(enum, names) for side in (self.python, self.c)))

    def decode(self, name, cases):
        """Return for each revision (or None) and bytes a `Decoded`, or None."""
        table, cases = self._encoded(name), list(cases)
        found, rows = self.python.decode(table, cases), self.rows(table.name)
        # C cannot tell an operand that is 0 from one that is not there.
        nonzero = [x and (x[0], {k: v for k, v in x[1].items() if v}, x[2]) for x in found]
        _agree(cases, nonzero, self.c.decode(table, cases))
        return [each and Decoded(rows[each[0]], *each[1:]) for each in found]

    def encode(self, name, cases):
        """Return for each row (or its position) and operands the bytes, or None if refused."""
        table = self._encoded(name)
        rows = self.rows(table.name)
        # Rows that this object returned are found at once, even where two are equal.
        known = {id(row): position for position, row in enumerate(rows)}

        def position_of(row):
            if isinstance(row, int):
                return row
            return known[id(row)] if id(row) in known else rows.index(row)

        cases = [(position_of(row), operands) for row, operands in cases]
        return _agree(cases, *(side.encode(table, cases) for side in (self.python, self.c)))

    def _encoded(self, name):
        tables = self.model.tables.values()
        return next(table for table in tables if table.encoding and table.encoding.name == name)

    def _write(self, language, c_prefix):
        options = {"c_prefix": c_prefix, "template_dirs": self._template_dirs}
        for name, text in render(self.model, [language], **options).files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")


def _computed(fields):
    return [f.name for f in fields if any(isinstance(t, CodeType) for t in parts_of(f.type))]


def _agree(cases, in_python, in_c, ignored=()):
    assert len(in_python) == len(in_c), f"Python gives {len(in_python)} answers, C {len(in_c)}"
    for case, ours, theirs in zip(cases, in_python, in_c, strict=True):
        if ignored and ours and theirs:
            theirs = theirs | {name: ours[name] for name in ignored}
        assert ours == theirs, f"for {case!r}, Python gives {ours!r} and C gives {theirs!r}"
    return in_python
