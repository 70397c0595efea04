"""The Python half of `generated.py`. A row that is found is reported by its position."""

import importlib
import importlib.util
import sys
from functools import cached_property
from itertools import count

from tablegen.emit.python.names import lookup_name, public_name
from tablegen.model import FlagsType, ListType, MapType, OptionalType
from tablegen.model.types import bare, enum_of

_serial = count()


class PythonSide:
    def __init__(self, model, folder, write):
        self._model, self._folder, self._write = model, folder, write

    @cached_property
    def _package(self):
        """Import the package under a name of its own, so that several builds can be loaded."""
        self._write()
        name, main = f"generated_{next(_serial)}", self._folder / self._model.name / "__init__.py"
        spec = importlib.util.spec_from_file_location(name, main)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
        return name

    def module(self, name):
        return importlib.import_module(f"{self._package}.{public_name(name)}")

    def rows(self, table):
        return [self._plain_row(table.fields, row) for row in self._table(table)]

    def lookup(self, table, index, keys):
        function, positions = self._function(table, index.name), self._positions(table)
        convert = self._converter(index.key)
        found = [function(*convert(key)) for key in keys]
        if index.match == "all":
            return [[positions[id(row)] for row in rows] for rows in found]
        return [None if row is None else positions[id(row)] for row in found]

    def call(self, table, cases):
        function = self._function(table, table.lookup or table.name)
        convert = self._converter(table.fields[: table.arguments])
        fields = table.fields[table.arguments :]
        return [
            None if found is None else self._plain_row(fields, [found] if table.scalar else found)
            for found in (function(*convert(case)) for case in cases)
        ]

    def names(self, enum, numbers):
        members = map(self._enum(enum).from_number, numbers)
        return [None if member is None else member.name for member in members]

    def numbers(self, enum, names):
        members = map(self._enum(enum).from_name, names)
        return [None if member is None else int(member) for member in members]

    def decode(self, table, cases):
        function = self._function(table, f"decode{table.encoding.name}")
        enum = table.encoding.revision_enum and self._enum(table.encoding.revision_enum)
        positions = self._positions(table)
        found = [
            function(_member(enum, revision), data) if enum else function(data)
            for revision, data in cases
        ]
        return [each and (positions[id(each.row)], each.fields, each.size) for each in found]

    def encode(self, table, cases):
        function, rows = self._function(table, f"encode{table.encoding.name}"), self._table(table)

        def encode(position, operands):
            try:
                return function(rows[position], **operands)
            except ValueError:
                return None

        return [encode(*case) for case in cases]

    @cached_property
    def _homes(self):
        modules = [output for output in self._model.outputs() if not output.template]
        return {
            (kind, name): output.name
            for output in modules
            for kind, names in (("table", output.tables), ("enum", output.enums))
            for name in names
        }

    def _table(self, table):
        return getattr(self.module(self._homes["table", table.name]), public_name(table.name))

    def _enum(self, name):
        return getattr(self.module(self._homes["enum", name]), public_name(name))

    def _function(self, table, name):
        return getattr(self.module(self._homes["table", table.name]), lookup_name(name))

    def _positions(self, table):
        return {id(row): position for position, row in enumerate(self._table(table))}

    def _converter(self, fields):
        """Return the function that turns plain values into arguments."""
        types = [bare(f.type) for f in fields]
        names = [t.enum if isinstance(t, FlagsType) else enum_of(t) for t in types]
        enums = [name and self._enum(name) for name in names]
        return lambda values: [
            value if enum is None else _member(enum, value)
            for enum, value in zip(enums, values, strict=True)
        ]

    def _plain_row(self, fields, values):
        return {f.name: _plain(f.type, value) for f, value in zip(fields, values, strict=True)}


def _member(enum, value):
    if isinstance(value, list | tuple):
        return enum.from_names(value)
    return enum[value] if isinstance(value, str) else value


def _plain(type_, value):
    match type_:
        case OptionalType(item):
            return None if value is None else _plain(item, value)
        case ListType(item):
            return [_plain(item, each) for each in value]
        case MapType(key, item):
            return {hashable(_plain(key, k)): _plain(item, v) for k, v in value.items()}
        case FlagsType():
            return list(value.names)
    return value.name if enum_of(type_) else value


def hashable(key):
    """Return a plain value as the key of a map: a set of flags becomes a tuple."""
    return tuple(key) if isinstance(key, list) else key
