"""Reads a snapshot back as a model. All of it is checked here, so that nothing fails later."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, get_args

from tablegen import limits
from tablegen.diagnostics import SourceFile, Span, error
from tablegen.model import Constant, Enum, Layout, Model, Output, Parameter, Value
from tablegen.model.hashes import check_table
from tablegen.model.instructions.enums import set_enum, set_enum_names
from tablegen.model.instructions.tables import instruction_tables
from tablegen.model.lazy import LazyMap
from tablegen.model.tables import Coverage, Encoding, Field, Index, Match, Row, StoredRows, Table
from tablegen.model.types import enums_in
from tablegen.snapshot.layouts import read_layout
from tablegen.snapshot.packaging import ModuleContents, Packaging, Snapshot
from tablegen.snapshot.rows import DiagramRows
from tablegen.snapshot.values import (
    VERSION,
    VERSION_KEY,
    exactly,
    integer,
    read_type,
    text_or_none,
    texts,
    value_reader,
    within,
)

_ADVICE = "`tablegen build --emit json` writes a snapshot"


def load(path: str) -> Model:
    """Return the model in the snapshot at `path`. Raises `TablegenError` if it is not one."""
    try:
        document = json.loads(Path(path).read_bytes())
    except OSError as failure:
        raise error(f"cannot read '{path}': {failure.strerror}") from None
    except json.JSONDecodeError as failure:
        where = Span(SourceFile(path, failure.doc), failure.lineno, failure.colno)
        raise error(f"this is not valid JSON: {failure.msg}", where, _ADVICE) from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or VERSION_KEY not in document:
        raise error(f"'{path}' is not a snapshot", None, _ADVICE)
    if document[VERSION_KEY] != VERSION:
        found = str(document[VERSION_KEY])[:20]
        raise error(f"'{path}' is a snapshot of version {found}; this tablegen reads {VERSION}")
    try:
        return _model(document, path)
    except (LookupError, TypeError, ValueError, RecursionError) as failure:
        reason = f"{failure} is missing" if isinstance(failure, KeyError) else failure
        raise error(f"the snapshot '{path}' is damaged: {reason}", None, _ADVICE) from None


def _model(data: Any, path: str) -> Model:
    name = exactly(str, data["name"])
    settings = {key: _untyped(value) for key, value in exactly(dict, data["parameters"]).items()}
    revisions = {key: exactly(str, to) for key, to in exactly(dict, data["revisions"]).items()}
    own = {enum.name: enum for enum in map(_enum, data["enums"])}
    instructions, enum_names, of_set = None, {}, {}
    if "instruction_set" in data:
        from tablegen.snapshot.instructions import sets  # Slow to import, and few have one.

        instructions = read = sets.read_set(data["instruction_set"], path)
        enum_names = set_enum_names(own) | exactly(dict, data.get("set_enums", {}))
        of_set = {n: cache(partial(set_enum, read, kind, n)) for kind, n in enum_names.items()}
        of_set |= {name: cache(partial(read.enums.__getitem__, name)) for name in read.enums}
    enums = LazyMap(lambda: {name: partial(own.__getitem__, name) for name in own}, lambda: of_set)
    layouts = {layout.name: layout for layout in map(read_layout, data["layouts"])}
    covered = (_covering(_table(item, layouts), item, enums) for item in data["tables"])
    tables = {table.name: table for table in covered}
    if instructions:
        built_in = instruction_tables(lambda: read, tables, enum_names)
        tables |= {name: get() for name, get in built_in.items()}
    radixes = {key: _radix(radix) for key, radix in exactly(dict, data.get("bases", {})).items()}
    exported = tuple(tables[table].name for table in exactly(list, data["exported"]))
    module = Output(name, exported, tuple(enums), tuple(map(_constant, data["constants"])))
    return Snapshot(
        name=name,
        source=Path(path).name,
        files=(path,),
        parameters={key: Parameter(key, value, value, (value,)) for key, value in settings.items()},
        enums=enums,
        classes={},
        tables=tables,
        layouts=layouts,
        outputs=lambda: (module,),
        revisions=lambda: revisions,
        validate=lambda: None,
        doc=exactly(str, data["doc"]),
        instruction_set=lambda: instructions,
        base_of=lambda name: radixes.get(name, 10),
        packaging=_packaging(data["packaging"]) if "packaging" in data else None,
    )


def _packaging(data: Any) -> Packaging:
    def digests(by_name: Any) -> dict[str, str]:
        return {name: exactly(str, digest) for name, digest in exactly(dict, by_name).items()}

    modules = {}
    for item in data["modules"]:
        names = texts(item["tables"]), texts(item["enums"]), texts(item["constants"])
        modules[exactly(str, item["name"])] = ModuleContents(*names, digests(item["helpers"]))
    return Packaging(exactly(bool, data["is_named"]), modules, digests(data["files"]))


def _covering(table: Table, data: Any, enums: Mapping[str, Enum]) -> Table:
    """Return `table` with its coverage. The first release recorded only its revisions' type."""
    names: Iterable[str] | None = None
    typed = [name for f in table.fields if f.name == table.revision for name in enums_in(f.type)]
    if "covers" in data:
        names = texts(data["covers"])
    elif enum := next(iter(typed), table.encoding and table.encoding.revision_enum):
        names = enums[enum].members
    coverage = Coverage(None if names is None else frozenset(names))
    return replace(table, coverage=lambda: coverage)


def _radix(data: Any) -> int:
    if exactly(int, data) not in (2, 8, 10, 16):
        raise ValueError(f"{data} is not a base")
    return int(data)


def _untyped(data: Any) -> Value:
    if isinstance(data, list):
        return tuple(map(_untyped, data))
    return data if data is None or isinstance(data, int) else exactly(str, data)


def _constant(data: Any) -> Constant:
    type_ = read_type(data["type"])
    return Constant(exactly(str, data["name"]), type_, value_reader(type_)(data["value"]))


def _enum(data: Any) -> Enum:
    members = {exactly(str, name): integer(number) for name, number in data["members"]}
    name, prefix, guard = (exactly(str, data[key]) for key in ("name", "prefix", "guard"))
    flags, by_name = (exactly(bool, data[key]) for key in ("flags", "by_name"))
    return Enum(name, members, flags, prefix, text_or_none(data["of"]), guard, by_name=by_name)


def _table(data: Any, layouts: Mapping[str, Layout]) -> Table:
    fields = tuple(map(_field, data["fields"]))
    by_name = {field.name: field for field in fields}
    table = Table(
        name=exactly(str, data["name"]),
        row_name=exactly(str, data["row"]),
        guard=exactly(str, data["guard"]),
        fields=fields,
        source=StoredRows(()),
        indices=tuple(_index(item, by_name) for item in data["indices"]),
        identity=tuple(by_name[name].name for name in data["identity"]),
        revision=text_or_none(data["revision"]),
        group=None if data["group"] is None else by_name[data["group"]].name,
        doc=exactly(str, data["doc"]),
    )
    if "function" in data:
        return _function(table, data["function"])
    rows = _rows(data["rows"], fields)
    check_table(table, lambda: rows)
    held_on: list[tuple[str, ...]] = [()] * len(rows)
    if table.revision:
        sets = [tuple(exactly(str, r) for r in names) for names in data["revisions"]["distinct"]]
        held_on = _unpooled(sets, data["revisions"], len(rows))
    encoding = _encoding(data["encoding"], layouts, len(rows)) if "encoding" in data else None
    radix = _radix(data["encoding"].get("base", 10)) if encoding else 10
    source = StoredRows(table.columns, lambda: rows, lambda: held_on)
    return replace(table, source=source, encoding=encoding, fixed_base=lambda: radix)


def _field(data: Any) -> Field:
    name, radix = exactly(str, data["name"]), _radix(data.get("base", 10))
    return Field(name, read_type(data["type"]), find_base=lambda: radix)


def _index(data: Any, fields: Mapping[str, Field]) -> Index:
    if data["match"] not in get_args(Match):
        raise ValueError("an index has an unknown `match`")
    key = tuple(fields[name] for name in data["key"])
    ignore_case = exactly(bool, data["ignore_case"])
    return Index(exactly(str, data["name"]), key, data["match"], ignore_case=ignore_case)


def _rows(data: Any, fields: Sequence[Field]) -> list[Row]:
    readers = [value_reader(field.type) for field in fields]
    if any(len(exactly(list, row)) != len(fields) for row in exactly(list, data)):
        raise ValueError(f"a row does not have {len(fields)} cells")
    return [tuple([read(cell) for read, cell in zip(readers, row, strict=True)]) for row in data]


def _unpooled(distinct: Sequence[Any], data: Any, rows: int) -> list[Any]:
    if len(data["of_row"]) != rows:
        raise ValueError(f"expected {rows} rows")
    return [distinct[within(range(len(distinct)), number)] for number in data["of_row"]]


def _encoding(data: Any, layouts: Mapping[str, Layout], rows: int) -> Encoding:
    from tablegen.model.instructions.forms import Form, plain_form  # Slow to import.

    def form(layout: Any, pairs: Any, alias: Any, rank: Any = 0) -> Form:
        fixed = {name: exactly(int, value) for name, value in pairs}
        made = plain_form("", layouts[layout], fixed, Span(SourceFile(""), 1))
        return replace(made, slot=exactly(bool, alias), rank=exactly(int, rank))

    forms = _unpooled([form(*each) for each in data["distinct"]], data, rows)
    return Encoding(exactly(str, data["name"]), text_or_none(data["revision_enum"]), lambda: forms)


def _function(table: Table, data: Any) -> Table:
    count = within(range(len(table.fields) + 1), len(data["levels"]))
    if table.revision not in (None, *table.columns):
        raise KeyError(table.revision)
    levels = list(map(_level, data["levels"], table.fields))
    results = _rows(data["results"], table.fields[count:])
    root = within(range(2), data["root"])
    source = DiagramRows(table.columns, table.revision, root, levels, results)
    within(range(limits.ROWS + 1), source.count())
    lookup, scalar = exactly(str, data["lookup"]), exactly(bool, data["scalar"])
    function = replace(table, source=source, arguments=count, lookup=lookup, scalar=scalar)
    check_table(function, source.rows)
    return function


def _level(data: Any, argument: Field) -> list[dict[Value, int]]:
    read = value_reader(argument.type)
    slots = [(read(value), integer(slot)) for value, slot in data["slots"]]
    limits.check_hashes([value for value, _ in slots])
    targets = range(1, limits.ROWS + 1)
    return [
        {value: within(targets, node[slot]) for value, slot in slots if slot in node}
        for node in ({integer(slot): to for slot, to in pairs} for pairs in data["nodes"])
    ]
