"""Classes: their fields, their ancestors and all their records."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from tablegen import limits
from tablegen.errors import MOST_SHOWN, Mistakes, Span, TablegenError, error, suggest
from tablegen.evaluate.batches import NAME, SELF, Batch, field_key
from tablegen.evaluate.converters import STRING, Converter
from tablegen.evaluate.terms import Literal, Term, Terms, each_of
from tablegen.evaluate.types import converter_of, read_type
from tablegen.evaluate.values import Names, Problem, Record, plain
from tablegen.model import Class, Explanation, Field, OptionalType, Origin, StringType
from tablegen.syntax.nodes import MapNode, Node, Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.enums import EnumDefinition
    from tablegen.evaluate.namespace import Namespace


class FieldDefinition(NamedTuple):
    """A field, and what a record that does not set it gets: its `default` or its `value`."""

    field: Field
    converter: Converter
    fallback: Node | None = None
    derived: bool = False


class ClassDefinition:
    """A class. Each attribute that is called is worked out once."""

    def __init__(self, name: Scalar, declaration: MapNode, namespace: Namespace) -> None:
        self.name, self.where = name.text, name.where
        self._declaration, self._namespace = declaration, namespace
        once = partial(namespace.work.once, f"the class {self.name}", self.where)
        self.lineage = once(self._lineage)
        self.fields = once(self._fields)
        self.conditions = once(self._conditions)
        self.batches = once(self._batches)
        self.records = once(self._records)
        self.model = once(self._model)
        self.fallback: Callable[[str], Term | None] = cache(self._fallback)

    @property
    def parent(self) -> ClassDefinition | None:
        if "extends" not in self._declaration:
            return None
        return self._namespace.class_named(self._declaration.scalar("extends"))

    def _lineage(self) -> tuple[str, ...]:
        """Return its own name, then its ancestors'."""
        return (self.name, *(self.parent.lineage() if self.parent else ()))

    def enum(self) -> EnumDefinition | None:
        """Return the enum that numbers its records: its own, or its nearest ancestor's."""
        for name in self.lineage():
            declaration = self._namespace.classes[name]._declaration
            if "enum" in declaration:
                return self._namespace.enums[declaration.map("enum").text("name")]
        return None

    def _fields(self) -> dict[str, FieldDefinition]:
        self.lineage()
        name = FieldDefinition(Field("name", StringType(), self.where), STRING)
        fields = dict(self.parent.fields()) if self.parent else {"name": name}
        declared = self._declaration.declarations("fields")
        fields |= each_of(lambda entry: self._field(entry[0], entry[1], fields), declared)
        defaults = self._declaration.map("defaults")
        for text, key in defaults.keys.items():
            inherited = self.field_named(key, fields)
            if inherited.derived or text == "name":
                raise error(f"'{text}' cannot have a default", key.where)
            fields[text] = inherited._replace(fallback=defaults[text])
        return fields

    def _field(
        self, name: Scalar, declaration: MapNode, inherited: dict[str, FieldDefinition]
    ) -> tuple[str, FieldDefinition]:
        type_ = read_type(declaration.scalar("type"), self._namespace)
        fallback = declaration.entries.get("value") or declaration.entries.get("default")
        if name.text == "self" or (name.text == "name" and (fallback or type_ != StringType())):
            raise error(f"'{name.text}' is built in; give this field another name", name.where)
        if name.text in inherited and name.text != "name":
            message = f"'{name.text}' is inherited; change its default under 'defaults'"
            raise error(
                message, name.where, f"it is declared at {inherited[name.text].field.where}"
            )
        if "value" in declaration and "default" in declaration:
            raise error("a field has a 'default' or a 'value', not both", name.where)
        if fallback is None and isinstance(type_, OptionalType):
            fallback = Scalar(name.file, name.line, name.column, "", True)
        field = Field(name.text, type_, name.where, declaration.doc)
        converter = converter_of(type_, self._namespace)
        return name.text, FieldDefinition(field, converter, fallback, "value" in declaration)

    def field_named(
        self, name: Scalar, fields: dict[str, FieldDefinition] | None = None
    ) -> FieldDefinition:
        """Return the field that `name` refers to."""
        fields = fields or self.fields()
        if name.text not in fields:
            message = f"{self.name} has no field '{name.text}'{suggest(name.text, fields)}"
            raise error(message, name.where)
        return fields[name.text]

    def required(self) -> list[str]:
        """Return the fields that every record must set."""
        names = [name for name, field in self.fields().items() if field.fallback is None]
        return names if self.enum() else names[1:]

    def scope(self, field: str = "") -> dict[str, str]:
        """Return the local names of an expression that gives `field`."""
        scope = {name: field_key(name) for name in self.fields()} | {"self": SELF}
        # LLVM names many a field after its type, which the field's own value must still reach.
        if field and self._namespace.is_declared(field):
            del scope[field]
        return scope

    def _fallback(self, name: str) -> Term | None:
        field = self.fields()[name]
        if field.fallback is None:
            return None
        # It means what it does where it is written, whatever fields a subclass adds.
        if self.parent and self.parent.fields().get(name) is field:
            return self.parent.fallback(name)
        return Terms(self._namespace, self.scope(name)).term(field.fallback, field.converter, name)

    def _conditions(self) -> tuple[Term | None, ...]:
        own = Terms(self._namespace, self.scope()).condition(self._declaration)
        return (*(self.parent.conditions() if self.parent else ()), own)

    def _batches(self) -> list[Batch]:
        blocks = self._namespace.blocks_of(self.name)
        batches: list[Batch] = each_of(lambda block: block.batch(), blocks)
        if sum(batch.size for batch in batches) > limits.ROWS:
            raise Problem(f"more than {limits.ROWS:,} records")
        names = list(chain.from_iterable(each_of(lambda batch: batch.column(NAME), batches)))
        distinct = set(names)
        if len(distinct) < len(names) or "" in distinct:
            raise self._misnamed(batches, names)
        return batches

    def _misnamed(self, batches: Sequence[Batch], names: Sequence[str]) -> TablegenError:
        mistakes, first = Mistakes(), dict[str, tuple[Batch, int]]()
        reported: set[Node] = set()
        for name, (batch, position) in zip(names, places(batches), strict=True):
            earlier, at = first.setdefault(name, (batch, position))
            node = batch.node(position)
            if (name and (earlier, at) == (batch, position)) or node in reported:
                continue
            reported.add(node)
            notes = batch.notes(position)[:1]
            if name:
                notes += [
                    f"it is first defined at {earlier.node(at).where}",
                    *earlier.notes(at)[:1],
                ]
            message = f"the record {name} is defined twice" if name else "a record's name is empty"
            mistakes.add(message, node.where, *notes)
            if len(mistakes) > MOST_SHOWN:
                break
        return mistakes.error() or TablegenError()

    def column(self, key: str) -> list[Any]:
        """Return a column over all its records."""
        return list(chain.from_iterable(each_of(lambda batch: batch.column(key), self.batches())))

    def _records(self) -> Names:
        return Names(self.column(SELF), self.name, "record")

    def where_is(self, name: str) -> Span:
        """Return the place that defines a record."""
        record: Record = self.records().by_name[name]
        return record.where

    def validate(self) -> None:
        """Raise the mistakes in the class itself, even in parts that no record uses."""

        def check(name: str) -> None:
            if isinstance(term := self.fallback(name), Literal):
                term.at({})

        Mistakes().run([*(partial(check, n) for n in self.fields()), self.conditions, self.batches])

    def _model(self) -> Class:
        enum = self.enum()
        return Class(
            self.name,
            parent=self.parent.name if self.parent else None,
            enum=enum.name if enum else None,
            fields=tuple(field.field for field in self.fields().values()),
            records=lambda: self.column(NAME),
            where_is=self.where_is,
            explain=self._explain,
            where=self.where,
            doc=self._declaration.doc,
        )

    def _explain(self, name: str) -> Explanation:
        record = self.records().by_name[name]
        batch, position = record.batch, record.position
        origins = []
        for field_name, field in list(batch.of.fields().items())[1:]:
            value = plain(batch.field(field_name, position))
            node = batch.term(field_key(field_name), position).node
            how = "derived" if field.derived else "default" if node is field.fallback else "set"
            text = (
                node.text[1:].strip() if isinstance(node, Scalar) and node.is_expression else None
            )
            origins.append(Origin(field.field, value, how, node.where, text))
        where = batch.node(position).where
        if batch.expansion is None:
            return Explanation(name, batch.of.name, where, tuple(origins))
        expansion, axes = batch.expansion
        steps = []
        for key in (*axes.names, *axes.lets):
            try:
                steps.append((key, plain(batch.cell(key, position))))
            except TablegenError:
                continue  # A `let` need not make sense at a point that does not use it.
        return Explanation(name, batch.of.name, where, tuple(origins), expansion, tuple(steps))


def places(batches: Sequence[Batch]) -> Iterator[tuple[Batch, int]]:
    """Yield the batch and the position of each record, in the order of a column."""
    return ((batch, position) for batch in batches for position in range(batch.size))
