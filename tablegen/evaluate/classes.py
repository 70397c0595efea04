"""Classes: their ancestors, their fields, and what a field is if a record does not set it."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from tablegen.diagnostics import error, gather_each, lacks
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.expressions.converters import STRING, Converter
from tablegen.expressions.scopes import Origins, TypedScope
from tablegen.expressions.terms import Literal, Term
from tablegen.model import Field, OptionalType, RefType, StringType
from tablegen.source.nodes import MapNode, Node, Scalar
from tablegen.source.sources import is_bundled

# A record's values are held under keys: this one for the record itself, and one for each field.
SELF = "@self"


def field_key(field: str) -> str:
    """Return the key of a field's column, which must differ from that of an axis of its name."""
    return f".{field}"


NAME = field_key("name")


class FieldDefinition(NamedTuple):
    """A field, and what a record that does not set it gets: its `default` or its `value`."""

    field: Field
    converter: Converter
    fallback: Node | None = None
    derived: bool = False


class ClassDefinition:
    """A class, without its records. `classes` holds all of them, so that it can find its parent."""

    def __init__(
        self, name: Scalar, declaration: MapNode, evaluator: Evaluator, classes: "Classes"
    ) -> None:
        self.name, self.where, self.declaration = name.text, name.where, declaration
        self.evaluator, self._classes = evaluator, classes
        once = partial(evaluator.once, f"the class {self.name}", self.where)
        self._origins = Origins({}, of=self.name)
        self.lineage = once(self._lineage)
        self.fields = once(self._fields)
        self.model_fields = cache(lambda: {n: each.field for n, each in self.fields().items()})
        self.conditions = once(self._conditions)
        self.fallback: Callable[[str], Term | None] = cache(self._fallback)

    @property
    def parent(self) -> "ClassDefinition | None":
        if "extends" not in self.declaration:
            return None
        return look_up("class", self.declaration.scalar("extends"), self._classes)

    def _lineage(self) -> tuple[str, ...]:
        """Return its own name, then its ancestors'."""
        return (self.name, *(self.parent.lineage() if self.parent else ()))

    def enum(self) -> str | None:
        """Return the enum that numbers its records: its own, or its nearest ancestor's."""
        for name in self.lineage():
            if "enum" in (declaration := self._classes[name].declaration):
                return declaration.map("enum").text("name")
        return None

    def type(self) -> RefType:
        return RefType(self.name, self.enum())

    def _fields(self) -> dict[str, FieldDefinition]:
        self.lineage()
        name = FieldDefinition(Field("name", StringType(), self.where), STRING)
        fields = dict(self.parent.fields()) if self.parent else {"name": name}
        declared = self.declaration.declarations("fields")
        fields |= gather_each(lambda entry: self._field(entry[0], entry[1], fields), declared)
        defaults = self.declaration.map("defaults")
        for text, key in defaults.keys.items():
            inherited = self.field_named(key, fields)
            if inherited.derived or text == "name":
                raise error(f"'{text}' cannot have a default", key.where)
            fields[text] = inherited._replace(fallback=defaults[text])
        return fields

    def _field(
        self, name: Scalar, declaration: MapNode, inherited: dict[str, FieldDefinition]
    ) -> tuple[str, FieldDefinition]:
        type_ = self.evaluator.types.read(declaration.scalar("type"))
        fallback = declaration.entries.get("value") or declaration.entries.get("default")
        if name.text == "self" or (name.text == "name" and (fallback or type_ != StringType())):
            raise error(f"'{name.text}' is built in; give this field another name", name.where)
        other = inherited.get(name.text)
        # A later release may give a bundled class a field that a user's subclass has already.
        is_newer = other and other.fallback and is_bundled(other.fallback) and not is_bundled(name)
        if other and name.text != "name" and not is_newer:
            message = f"'{name.text}' is inherited; change its default under 'defaults'"
            note = f"it is declared at {inherited[name.text].field.where}"
            raise error(message, name.where, note)
        if "value" in declaration and "default" in declaration:
            raise error("a field has a 'default' or a 'value', not both", name.where)
        if fallback is None and isinstance(type_, OptionalType):
            fallback = Scalar(name.file, name.line, name.column, "", True)
        field = Field(name.text, type_, name.where, declaration.doc)
        converter = self.evaluator.types.converter(type_)
        return name.text, FieldDefinition(field, converter, fallback, "value" in declaration)

    def field_named(
        self, name: Scalar, fields: dict[str, FieldDefinition] | None = None
    ) -> FieldDefinition:
        """Return the field that `name` refers to."""
        fields = fields or self.fields()
        if name.text not in fields:
            raise error(lacks(self.name, "field", name.text, fields), name.where)
        return fields[name.text]

    def required(self) -> list[str]:
        """Return the fields that every record must set."""
        names = [name for name, field in self.fields().items() if field.fallback is None]
        return names if self.enum() else names[1:]

    def scope(self, field: str = "") -> TypedScope:
        """Return the local names of an expression that gives `field`."""
        scope = {name: field_key(name) for name in self.fields()} | {"self": SELF}
        # LLVM names many a field after its type, which the field's own value must still reach.
        if field and field in self.evaluator.globals.values:
            del scope[field]
        return TypedScope(self._origins, scope)

    def _fallback(self, name: str) -> Term | None:
        field = self.fields()[name]
        if field.fallback is None:
            return None
        # It means what it does where it is written, whatever fields a subclass adds.
        if self.parent and self.parent.fields().get(name) is field:
            return self.parent.fallback(name)
        return self.evaluator.terms(self.scope(name)).term(field.fallback, field.converter, name)

    def check_default(self, name: str) -> None:
        """Raise the mistake in the default of a field, even if no record takes it."""
        if isinstance(term := self.fallback(name), Literal):
            term.at({})

    def _conditions(self) -> tuple[Term | None, ...]:
        own = self.evaluator.terms(self.scope()).condition(self.declaration)
        return (*(self.parent.conditions() if self.parent else ()), own)


Classes = Mapping[str, ClassDefinition]


def read_classes(document: MapNode, evaluator: Evaluator) -> Classes:
    classes: dict[str, ClassDefinition] = {}
    for name, body in document.declarations("classes"):
        classes[name.text] = ClassDefinition(name, body, evaluator, classes)
    return classes
