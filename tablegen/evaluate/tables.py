"""Tables: the records of a class as ordered rows, with their indices checked."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, compress
from typing import TYPE_CHECKING, Any, cast

from tablegen import model as m
from tablegen.diagnostics import Mistakes, error, gather_all, gather_each, suggest
from tablegen.evaluate.classes import NAME, SELF, ClassDefinition, field_key
from tablegen.evaluate.encodings import check_encoding, revision_enum
from tablegen.evaluate.evaluator import Definition, Evaluator, look_up
from tablegen.evaluate.layouts import Layouts
from tablegen.evaluate.ordering import row_order
from tablegen.evaluate.records import ClassRecords
from tablegen.evaluate.revisions import check_coverage, read_coverage, revision_name
from tablegen.evaluate.set_values import ReadSet
from tablegen.evaluate.types import KEY_TYPES, plain_column
from tablegen.expressions.values import show
from tablegen.model.hashes import check_table
from tablegen.model.tables import matching
from tablegen.model.types import bare, fold, is_text
from tablegen.source.nodes import MapNode, Scalar

if TYPE_CHECKING:
    from tablegen.model.instructions.forms import Form

_REPEATS_SHOWN = 3


class TableDefinition(Definition):
    """A table, and the source of its rows."""

    def __init__(
        self,
        name: Scalar,
        declaration: MapNode,
        evaluator: Evaluator,
        records: Mapping[str, ClassRecords],
        layouts: Layouts,
        base_of: Callable[[str, m.Field], int],
        read_set: ReadSet,
    ) -> None:
        super().__init__("table", name, declaration, evaluator)
        self._all_records, self._layouts, self._base_of = records, layouts, base_of
        self._read_set = read_set
        self._columns = self.once(self._read_columns)
        self.table = self.once(self._table)
        self._kept = self.once(self._filter)
        self._sorted = self.once(self._sort)
        self.revisions = self.once(self._revisions)

    @property
    def of(self) -> ClassDefinition:
        return self._records.of

    @property
    def _records(self) -> ClassRecords:
        return look_up("class", self.declaration.scalar("of"), self._all_records)

    def is_exported(self) -> bool:
        return self.declaration.flag("export", True)

    def _read_columns(self) -> dict[str, tuple[m.Field, str]]:
        """Return each column, and the field of the class that fills it."""
        if "fields" not in self.declaration:
            return {name: (field.field, name) for name, field in self.of.fields().items()}
        columns: dict[str, tuple[m.Field, str]] = {}

        def add(entry: MapNode) -> None:
            name = entry.scalar("name")
            field = self.of.field_named(entry.scalar("from") if "from" in entry else name).field
            if name.text in columns:
                raise error(f"the column '{name.text}' is repeated", name.where)
            where = name.where if "from" in entry or name.text == "name" else field.where
            column = replace(field, name=name.text, where=where, doc=entry.doc or field.doc)
            columns[name.text] = (column, field.name)

        self.of.fields()
        gather_each(add, filter(self.evaluator.holds, self.declaration.maps("fields")))
        if not columns:
            raise error(f"the table {self.name} has no columns", self.where)
        return columns

    def _column(self, name: Scalar) -> m.Field:
        if name.text not in self._columns():
            hint = suggest(name.text, self._columns())
            if any(entry.text("name") == name.text for entry in self.declaration.maps("fields")):
                hint = ": its 'when' leaves it out"
            elif name.text in self.of.fields():
                hint = "; add it to the table's 'fields'"
            raise error(f"{self.name} has no column '{name.text}'{hint}", name.where)
        return self._columns()[name.text][0]

    def _named_columns(self, declaration: MapNode, key: str) -> tuple[m.Field, ...]:
        names = declaration.scalars(key)
        for position, name in enumerate(names):
            if name.text in (earlier.text for earlier in names[:position]):
                raise error(f"'{name.text}' is repeated in '{key}'", name.where)
        return tuple(gather_each(self._column, names))

    def _index(self, name: Scalar, body: MapNode) -> m.Index:
        key = self._named_columns(body, "key")
        if not key:
            raise error(f"the key of {name.text} is empty", name.where)
        for field, node in zip(key, body.scalars("key"), strict=True):
            if not isinstance(bare(field.type), KEY_TYPES):
                raise error(f"'{field.name}' is {field.type}, which cannot be a key", node.where)
        match = cast(m.Match, body.text("match", "one"))
        return m.Index(name.text, key, match, name.where, body.flag("ignore_case"), body.doc)

    def revision_field(self) -> m.Field | None:
        """Return the field of the class that holds a row's revisions."""
        if revision_name(self.declaration) is None:
            return None
        name = self.declaration.scalar("revision")
        if name.text in self._columns():
            field = self.of.fields()[self._columns()[name.text][1]].field
        else:
            field = self.of.field_named(name).field
        item = field.type.item if isinstance(field.type, m.ListType) else field.type
        if not isinstance(item, m.StringType | m.EnumType | m.FlagsType | m.RefType):
            raise error(f"a revision is a name or a list of names, not {field.type}", name.where)
        return field

    def _identity(self, indices: Sequence[m.Index]) -> tuple[str, ...]:
        if "identity" in self.declaration:
            names = [field.name for field in self._named_columns(self.declaration, "identity")]
        elif indices:
            # An optional key leaves rows out, so it cannot tell them apart.
            whole = [i for i in indices if all(bare(field.type) is field.type for field in i.key)]
            index = next((i for i in whole if i.match == "one"), indices[0])
            names = [field.name for field in index.key]
        else:
            names = ["name"] if "name" in self._columns() else list(self._columns())
        return tuple(name for name in names if name != self.declaration.text("revision"))

    def _with_base(self, column: m.Field, field: str) -> m.Field:
        find = partial(self._base_of, self.of.name, self.of.fields()[field].field)
        return replace(column, find_base=cache(find))

    def _table(self) -> m.Table:
        declaration = self.declaration
        fields = tuple(self._with_base(*column) for column in self._columns().values())
        written = self.evaluator.existing(declaration, "indices")
        indices = tuple(gather_each(lambda entry: self._index(*entry), written))
        revision = self.revision_field()
        identity = self._identity(indices)
        group = self._column(declaration.scalar("group")) if "group" in declaration else None
        return m.Table(
            self.name,
            row_name=declaration.text("row", f"{self.name}Row"),
            fields=fields,
            source=self,
            indices=indices,
            of=self.of.name,
            identity=identity,
            revision=revision_name(declaration),
            group=group.name if group else None,
            guard=declaration.text("guard", self.name),
            encoding=self._encoding() if "encoding" in declaration else None,
            where=self.where,
            doc=declaration.doc,
            coverage=self.once(lambda: read_coverage(declaration, revision, self.evaluator)),
            fixed_base=cache(self._fixed_base),
        )

    def _fixed_base(self) -> int:
        field = self.of.fields().get(self.declaration.map("encoding").text("fixed"))
        return self._base_of(self.of.name, field.field) if field else 10

    def _encoding(self) -> m.Encoding:
        declaration, evaluator = self.declaration, self.evaluator
        check_encoding(declaration.map("encoding"), self.of, self._layouts)
        enum, name = None, declaration.map("encoding").scalar("name")
        if revision := self.revision_field():
            enum = revision_enum(revision, declaration["revision"].where, evaluator.types)
        forms = evaluator.once(f"the encoding {name.text}", name.where, self._forms)
        return m.Encoding(name.text, enum, forms, name.where)

    def _forms(self) -> "list[Form]":
        from tablegen.evaluate.instructions.encodings import lower  # Slow to import.

        encoding, layouts = self.declaration.map("encoding"), self._layouts.existing
        return lower(self.table(), encoding, self.values, layouts, self._read_set, self.evaluator)

    def _filter(self) -> list[bool] | None:
        condition = self.evaluator.terms(self.of.scope()).condition(self.declaration, "filter")
        if condition is None:
            return None
        return [kept for batch in self._records.batches() for kept in batch.compute(condition)]

    def _unsorted(self, key: str) -> list[Any]:
        values, kept = self._records.column(key), self._kept()
        return values if kept is None else list(compress(values, kept))

    def _plain(self, field: str) -> list[Any]:
        return plain_column(self.of.fields()[field].field.type, self._unsorted(field_key(field)))

    def _sort(self) -> tuple[tuple[m.Row, ...], Sequence[int]]:
        """Return the rows, and the position of each among the unsorted records."""
        table, written = self.table(), self.declaration.scalars("order")
        columns = gather_each(self._plain, [field for _, field in self._columns().values()])
        rows = list(zip(*columns, strict=True))
        check_table(table, lambda: rows)
        order: Sequence[int] = range(len(rows))
        if [name.text for name in written] != ["declared"] or "declared" in self._columns():
            first = self._named_columns(self.declaration, "order")
            if "order" not in self.declaration and table.indices:
                first = table.indices[0].key
            positions = [table.fields.index(field) for field in first]
            order = row_order(table.fields, columns, positions, self.evaluator.types)
        by_name = dict(zip(table.columns, columns, strict=True))
        unique = [index for index in table.indices if index.match == "one"]
        gather_each(lambda index: self._check_unique(index, by_name), unique)
        return tuple(map(rows.__getitem__, order)), order

    def _check_unique(self, index: m.Index, columns: Mapping[str, Sequence[Any]]) -> None:
        parts = [columns[field.name] for field in index.key]
        for n, field in enumerate(index.key):
            if index.ignore_case and is_text(bare(field.type)):
                parts[n] = [text and fold(text) for text in parts[n]]
            elif numbers := self.evaluator.types.shared_numbers(field.type):
                parts[n] = list(map(numbers.get, parts[n]))
        if len(set(parts[0] if len(parts) == 1 else zip(*parts, strict=True))) == len(parts[0]):
            return
        first: dict[tuple[Any, ...], int] = {}
        mistakes, records, blamed = Mistakes(), self._unsorted(SELF), set()
        for position, key in enumerate(zip(*parts, strict=True)):
            earlier = first.setdefault(key, position)
            record, other = records[position], records[earlier]
            if earlier == position or None in key or record.where in blamed:
                continue
            blamed.add(record.where)
            values = ", ".join(
                f"{field.name}={show(record[self._columns()[field.name][1]])}"
                for field in index.key
            )
            mistakes.add(
                f"{record} and {other} have the same key in {index.name}: {values}",
                record.where,
                *record.notes()[:1],
                f"{other} is defined at {other.where}",
                f"if that is meant, give the index at {index.where} 'match: first' or 'match: all'",
            )
            if len(mistakes) == _REPEATS_SHOWN:
                break
        mistakes.raise_any()

    def values(self, key: str) -> list[Any]:
        """Return a column of the class, as expressions see it, in the order of the rows."""
        return list(map(self._unsorted(key).__getitem__, self._sorted()[1]))

    def rows(self) -> Sequence[m.Row]:
        return self._sorted()[0]

    def select(self, wanted: Mapping[str, Collection[m.Value]]) -> Sequence[m.Row]:
        return matching(self.rows(), self.table().columns, wanted)

    def records(self) -> Sequence[str]:
        return self.values(NAME)

    def _revisions(self) -> Sequence[tuple[str, ...]]:
        field = self.revision_field()
        if field is None:
            return [()] * len(self.rows())
        values = map(self._plain(field.name).__getitem__, self._sorted()[1])
        if isinstance(field.type, m.ListType) and isinstance(field.type.item, m.FlagsType):
            return [tuple(chain(*sets)) for sets in values]
        return [value if isinstance(value, tuple) else (value,) for value in values]

    def validate(self) -> None:
        gather_all(self._kept, self.rows)
        check_coverage(self.table(), self.declaration, self.revisions)
        if encoding := self.table().encoding:
            encoding.forms()
