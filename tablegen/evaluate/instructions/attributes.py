"""Attributes: typed facts about each instruction, from its row or from an annotation."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from tablegen import model as m
from tablegen.diagnostics import Mistakes, Span, TablegenError, error, gather_each, with_notes
from tablegen.evaluate.axes import PointEnvironment, in_order_of_need
from tablegen.evaluate.classes import NAME, SELF, ClassDefinition, field_key
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.evaluator import look_up
from tablegen.evaluate.instructions.annotations import Annotations, Fact, add_facts
from tablegen.evaluate.instructions.blocks import BASE, YIELDING_KEYS, Block, Point, Row
from tablegen.evaluate.instructions.unread import warn_of_unread_names
from tablegen.expressions.converters import STRING, Optional
from tablegen.expressions.terms import Term
from tablegen.expressions.values import plain
from tablegen.model.instructions.sets import AttributeRows
from tablegen.model.instructions.tables import BUILT_IN_COLUMNS
from tablegen.model.types import enums_in
from tablegen.source.giving_way import names_in_attributes, written_name
from tablegen.source.instruction_grammar import INSTRUCTION
from tablegen.source.nodes import MapNode, Scalar
from tablegen.source.sources import Sources, is_bundled

# The one key of an instruction that a set may declare as an attribute too.
_FAMILY = "family"
# What a default may read beside `name`: the `needs` of the instruction's first form.
_NEEDS = "needs"
_TAKEN = {*BUILT_IN_COLUMNS, *INSTRUCTION.keys, BASE, "lineage"} - {_FAMILY, *YIELDING_KEYS}


class Attributes:
    """The attributes of a set. They are declared, and get their defaults, as a class's fields.

    Attributes:
        settable: The names of those that a row or an annotation may give.
        enums: Those of their types that only the set can see, and so generates.
    """

    def __init__(self, section: MapNode, declared: Declarations) -> None:
        evaluator = declared.evaluator
        self._declared = section.map("attributes").keys
        for name, key in self._declared.items():
            if name in _TAKEN:
                raise error(f"'{name}' already means something for an instruction", key.where)
        place = section.file, section.line, section.column
        body = MapNode(*place)
        body.entries["fields"] = fields = MapNode(*place)
        for key, declaration in section.declarations("attributes"):
            fields.put(key, declaration)
        fields.put(Scalar(*place, _NEEDS, True), needs := MapNode(*place))
        needs.put(Scalar(*place, "type", True), Scalar(*place, "list<string>", True))
        self._class = ClassDefinition(Scalar(*place, "of attributes", True), body, evaluator, {})
        declared.attributes = self._class
        self.fields = tuple(self._class.fields()[name].field for name in self._declared)
        self.settable = {name: key for name, key in self._declared.items() if name != _FAMILY}
        family = self._class.fields().get(_FAMILY)
        if family and (family.fallback or family.field.type != m.StringType()):
            message = "this attribute is each instruction's own 'family'; write 'family: string'"
            raise error(message, family.field.where)
        names = (enum for field in self.fields for enum in enums_in(field.type))
        self.enums = {name: _own_enum(name, declared) for name in names if name in declared.enums}
        self._converters = {n: Optional(self._class.fields()[n].converter) for n in self.settable}
        self._is_bundled = {name: is_bundled(key) for name, key in self.settable.items()}
        self._fields_meant: dict[object, list[str]] = {}

    def rows(
        self, instructions: Sequence[Point], annotations: Annotations, bases: Collection[str]
    ) -> AttributeRows:
        """Return the values of every instruction on some bases."""
        is_set = any("attributes" in point.row.declaration for point in instructions)
        entries = annotations.of_attributes()
        if not (self._declared or entries or is_set):
            return {}
        facts = defaultdict[tuple[str, str], dict[str | None, dict[str, Fact]]](lambda: {None: {}})
        places: dict[tuple[str, str], Span] = {}

        def add_instruction(point: Point) -> None:
            # An annotation may name an instruction of any base, so each has its facts.
            known = facts[key := (point.env["name"], point.env[BASE])][None]
            if point.env[BASE] not in bases:
                return
            if key not in places:
                places[key] = point.where
            with point.blamed():
                add_facts(known, self._said(point, None), key[0])
                known.setdefault(_NEEDS, Fact(point.names(_NEEDS), places[key], None))
                if _FAMILY in self._declared and not (_FAMILY in known and known[_FAMILY].value):
                    known[_FAMILY] = Fact(point.value(_FAMILY, STRING, ""), places[key], None)

        gather_each(add_instruction, instructions)
        points = annotations.add_to(facts, entries, lambda at: self._said(at, at.row.block))
        gather_each(self._class.check_default, self._declared)
        terms = {name: term for name in self._declared if (term := self._class.fallback(name))}
        needs = {name: [key[1:] for key in term.keys] for name, term in terms.items()}
        in_order_of_need(needs, lambda name: terms[name].node.where)
        fallbacks = {field_key(name): term for name, term in terms.items()}
        rows, mistakes = {}, Mistakes()
        for (name, base), where in places.items():
            for revision, values in annotations.by_revision(facts[name, base], base):
                with mistakes.gather():
                    rows[name, base, revision] = self._row(name, values, fallbacks, where)
        mistakes.raise_any()
        warn_of_unread_names(points)
        return rows

    def _said(self, point: Point, annotation: Block | None) -> dict[str, Fact]:
        row, found = point.row, dict[str, Fact]()
        for name in self._fields_of(point):
            value = point.from_record(name, self._converters[name])
            found[name] = Fact(value, point.record.where, annotation)
        written = row.declaration.map("attributes")
        for key in written.keys.values():
            if key.text == _FAMILY:
                raise error("only an instruction's own key 'family' gives its family", key.where)
        gather_each(lambda key: look_up("attribute", key, self.settable), written.keys.values())
        columns = {
            name: row.columns[name]
            for name in row.columns.keys
            if name in self.settable and self._is_column_meant(row, name, annotation)
        }
        row.read.update(columns)
        for name, node in (written.entries | columns).items():
            term = row.block.term(node, self._converters[name], name, row.names)
            found[name] = Fact(term.at(point.env), node.where, annotation)
        for name, fact in list(found.items()):
            definition = self._class.fields()[name]
            if definition.derived:
                raise error(f"'{name}' is derived, so it cannot be set", fact.where)
            if fact.value is None and not isinstance(definition.field.type, m.OptionalType):
                del found[name]
        return found

    def _fields_of(self, point: Point) -> list[str]:
        """Return the fields of the record under `from` that are attributes.

        A user's field is never meant for a bundled attribute, nor the reverse: either may be
        newer than the other, and share its name by chance.
        """
        if not point.record:
            return []
        if (key := point.record.source) not in self._fields_meant:
            places = {n: f.where for n, f in point.inherited.items() if n in self.settable}
            meant = (n for n, at in places.items() if at and is_bundled(at) == self._is_bundled[n])
            self._fields_meant[key] = list(meant)
        return self._fields_meant[key]

    def _is_column_meant(self, row: Row, name: str, annotation: Block | None) -> bool:
        """Say whether a column that is named after an attribute is that attribute."""
        if is_bundled(row.columns[name]) == self._is_bundled[name]:
            return True
        # A user's annotation, or a key in a row's last cell, can mean nothing else.
        block = row.block
        is_own = name in block.fields or row.columns.keys[name] in block.declaration.items(
            "columns"
        )
        return self._is_bundled[name] and (annotation is not None or not is_own)

    def _row(
        self, name: str, facts: Mapping[str, Fact], fallbacks: Mapping[str, Term], where: Span
    ) -> m.Row:
        env = PointEnvironment({field_key(key): fact.value for key, fact in facts.items()})
        env[NAME], env[SELF], env.lets = name, name, fallbacks
        for field in self.fields:
            if field.name not in facts and field_key(field.name) not in fallbacks:
                note = f"give it a value, or give the attribute at {field.where} a 'default'"
                raise error(f"{name} has no value for the attribute '{field.name}'", where, note)
        try:
            return tuple(plain(env[field_key(field.name)]) for field in self.fields)
        except TablegenError as failure:
            raise with_notes(failure, [f"for {name}, defined at {where}"]) from None


def bundled_enums(included: Sources) -> set[str]:
    """Return the enums of bundled attributes. Their members must not hide a user's bare names."""
    typed = names_in_attributes(filter(is_bundled, included.instruction_sets))
    enums = included.document.map("enums").keys
    return {name for name, key in enums.items() if name in typed and is_bundled(key)}


def _own_enum(name: str, declared: Declarations) -> Callable[[], m.Enum]:
    """Return a getter of an enum that the set's files declare, as a part of the set's module."""
    enum = declared.enums[name]
    if declared.outer and name in declared.outer.evaluator.types.named:
        message = f"the enum {name} is generated, and a type outside the set has that name too"
        raise error(message, enum.where, "rename one of them")
    own = written_name(name) if is_bundled(enum.where) else name
    return enum.once(lambda: replace(enum.model(), prefix="", guard=name, of=None, of_set=own))
