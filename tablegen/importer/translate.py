"""Finds the enums, tables and indices among the records, as `--gen-searchable-tables` does."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import compress

from tablegen.evaluate.types import RESERVED
from tablegen.importer.columns import Columns, doubtful_code
from tablegen.importer.draft import Column, Draft, DraftClass, DraftEnum, DraftIndex, DraftTable
from tablegen.importer.enums import declared_enum, narrow
from tablegen.importer.names import settle_names, unused
from tablegen.importer.order import llvm_order, reordered
from tablegen.importer.records import CannotImport, LlvmRecord, Records
from tablegen.model import Match

_LEGACY = "SearchableTable"
_LEGACY_SETTINGS = ("SearchableFields", "EnumNameField", "EnumValueField")
_CPLUSPLUS = re.compile(r"::|^\s*\{")


def translate(records: Records) -> Draft:
    """Return what can be imported of `records`, with a warning for the rest."""
    return _TableImporter(records).run()


class _TableImporter:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._draft = Draft()
        self._enums: dict[str, DraftEnum] = {}
        self._tables: dict[str, tuple[DraftTable, DraftClass]] = {}
        self._columns = Columns(records, self._enums)

    def run(self) -> Draft:
        for record in self._records.derived_from("GenericEnum"):
            with self._importing("enum", record.name):
                self._generic_enum(record)
        for record in self._records.derived_from("GenericTable"):
            with self._importing("table", record.name):
                self._generic_table(record)
        for record in self._records.derived_from("SearchIndex"):
            with self._importing("index", record.name):
                self._search_index(record)
        self._legacy_tables()
        self._draft.enums = [*self._supplied_enums(), *self._enums.values()]
        self._warn_of_code()
        settle_names(self._draft)
        return self._draft

    @contextmanager
    def _importing(self, kind: str, name: str) -> Iterator[None]:
        try:
            yield
        except CannotImport as reason:
            self._draft.warnings.append(f"left out the {kind} {name}: {reason}")

    def _generic_enum(self, record: LlvmRecord) -> None:
        members = self._records.derived_from(record.text("FilterClass"))
        fields = record.optional_text("NameField"), record.optional_text("ValueField")
        self._add_enum(declared_enum(record.name, members, *fields))

    def _add_enum(self, enum: DraftEnum) -> None:
        _check_name(enum.name, RESERVED | self._enums.keys())
        self._enums[enum.name] = enum

    def _generic_table(self, record: LlvmRecord) -> None:
        of = record.text("FilterClass")
        row = record.optional_text("CppTypeName") or of
        table = DraftTable(record.name, row, record.names("Fields"))
        table.filter = record.optional_text("FilterClassField")
        types = {name: record.optional_text(f"TypeOf_{name}") for name in table.fields}
        class_ = self._class_for(table, of, types)
        if record.find("PrimaryKey"):
            name, key = record.text("PrimaryKeyName"), record.names("PrimaryKey")
            self._add_index(table, class_, name, key, record.flag("PrimaryKeyReturnRange"))
            table.has_primary_key = True
        self._add_table(table, class_)
        for field in record.fields:
            if field.name.startswith("TypeOf_") and field.name.removeprefix("TypeOf_") not in types:
                self._draft.warnings.append(f"{table.name}.{field.name} names no column")

    def _search_index(self, record: LlvmRecord) -> None:
        name = record.field("Table").value
        if name not in self._tables:
            raise CannotImport(f"its table, {name}, is not imported")
        self._add_index(*self._tables[name], record.name, record.names("Key"))

    def _legacy_tables(self) -> None:
        classes = self._records.classes
        for name, record in classes.items():
            # Like LLVM 22, this takes subclasses too, but no class that has several parents.
            parents = (classes[other] for other in record.ancestors if other in classes)
            inherited = {ancestor for parent in parents for ancestor in parent.ancestors}
            if _LEGACY not in record.ancestors or len(set(record.ancestors) - inherited) > 1:
                continue
            if record.find("EnumNameField"):
                with self._importing("enum", f"{name}Values"):
                    self._legacy_enum(record)
            with self._importing("table", f"{name}sList"):
                self._legacy_table(record)
        if _LEGACY not in classes and self._records.derived_from(_LEGACY):
            self._draft.warnings.append(f"left out each {_LEGACY}: the file lacks their classes")

    def _legacy_enum(self, record: LlvmRecord) -> None:
        name, members = record.name, self._records.derived_from(record.name)
        fields = record.text("EnumNameField"), record.optional_text("EnumValueField")
        self._add_enum(declared_enum(f"{name}Values", members, *fields, guard=name.upper()))

    def _legacy_table(self, record: LlvmRecord) -> None:
        name = record.name
        fields = tuple(field.name for field in record.fields if field.name not in _LEGACY_SETTINGS)
        table = DraftTable(f"{name}sList", name, fields, guard=name.upper())
        class_ = self._class_for(table, name, dict.fromkeys(fields, ""))
        for field in record.names("SearchableFields"):
            self._add_index(table, class_, f"lookup{name}By{field}", (field,))
        self._add_table(table, class_)
        if any(field.hoisted for field in record.fields):
            self._draft.warnings.append(
                f"check the order of the columns of {table.name}: the records do not say where"
                " one declared with 'field' belongs"
            )

    def _class_for(self, table: DraftTable, of: str, types: Mapping[str, str]) -> DraftClass:
        """Return the records of `table`, with those that its filter drops if they are complete."""
        records = self._records.derived_from(of)
        kept = [record for record in records if not table.filter or record.number(table.filter)]
        if not kept:
            raise CannotImport("it has no rows")
        columns = self._read(kept, types)
        if table.filter:
            with suppress(CannotImport):
                whole = self._read(records, {**types, table.filter: ""})
                same = all(whole[name].type == columns[name].type for name in columns)
                if same and whole[table.filter].type == "bool":
                    return DraftClass(of, records, whole, [])
            table.filter = ""
        return DraftClass(of, kept, columns, [])

    def _read(self, records: Sequence[LlvmRecord], types: Mapping[str, str]) -> dict[str, Column]:
        return {name: self._columns.read(records, name, types[name]) for name in types}

    def _add_table(self, table: DraftTable, new: DraftClass) -> None:
        """Add `table` to the class of other tables with the same records, else as a new one."""
        _check_name(table.name, self._tables)
        for position, name in enumerate(table.fields):
            _check_name(name, table.fields[:position])
        if order := llvm_order(table, new):
            if "declared" in table.fields:
                raise CannotImport("its column 'declared' keeps its rows from having LLVM's order")
            new, table.sorted = reordered(new, order), False
        class_ = next((known for known in self._draft.classes if _can_merge(known, new)), None)
        if class_ is None:
            self._draft.classes.append(class_ := replace(new, columns={}))
        class_.columns |= new.columns
        class_.tables.append(table)
        self._tables[table.name] = table, class_

    def _add_index(
        self,
        table: DraftTable,
        class_: DraftClass,
        name: str,
        key: tuple[str, ...],
        ranged: bool = False,
    ) -> None:
        _check_name(name)
        for field in key:
            if field not in table.fields:
                raise CannotImport(f"the key field {field} is no column of {table.name}")
        columns = [class_.columns[field] for field in key]
        keys = list(zip(*(column.compared for column in columns), strict=True))
        if table.filter:
            keys = list(compress(keys, class_.columns[table.filter].cells))
        match: Match = "all" if ranged else "one" if len(set(keys)) == len(keys) else "first"
        ignore_case = any(column.is_text for column in columns)
        table.indices.append(DraftIndex(name, key, match, ignore_case))

    def _supplied_enums(self) -> list[DraftEnum]:
        """Return the enums of instructions and of intrinsics, if columns hold any."""
        used: dict[DraftEnum, set[object]] = {}
        for class_ in self._draft.classes:
            for column in class_.columns.values():
                if isinstance(column.type, DraftEnum) and column.type not in self._enums.values():
                    used.setdefault(column.type, set()).update(column.cells)
        for enum, members in used.items():
            narrow(enum, self._records, members)
            enum.name = unused(enum.name, self._enums.keys() | self._tables.keys())
        return list(used)

    def _warn_of_code(self) -> None:
        for table, class_ in self._tables.values():
            for name in table.fields:
                column, subject = class_.columns[name], f"{table.name}.{name}"
                if column.type == "code" and any(_CPLUSPLUS.search(str(c)) for c in column.cells):
                    self._draft.warnings.append(
                        f"{subject} holds C++, so its C needs your own struct {table.row}"
                    )
                elif (cell := doubtful_code(column)) is not None:
                    c_type = "an int64_t" if column.type == "code" else "a const char *"
                    self._draft.warnings.append(
                        f"in C {subject} is {c_type}, which may not hold {cell.strip()[:40]!r};"
                        f" if it does not, declare your own struct {table.row}"
                    )


def _check_name(name: str, taken: Container[str] = ()) -> None:
    if not (name.isascii() and name.isidentifier()):
        raise CannotImport(f"{name!r} is not an identifier")
    if name in taken:
        raise CannotImport(f"the name {name} is taken")


def _can_merge(known: DraftClass, new: DraftClass) -> bool:
    shared = known.columns.keys() & new.columns.keys()
    agree = all(known.columns[name] == new.columns[name] for name in shared)
    return known.name == new.name and known.records == new.records and agree
