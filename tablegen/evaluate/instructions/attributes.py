"""Attributes: typed facts about each instruction, from its row or from an annotation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tablegen import model as m
from tablegen.diagnostics import Mistakes, Span, TablegenError, error, gather_each, with_notes
from tablegen.evaluate.axes import PointEnvironment, in_order_of_need
from tablegen.evaluate.classes import NAME, SELF, ClassDefinition, field_key
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.evaluator import look_up
from tablegen.evaluate.instructions.blocks import BASE, Point
from tablegen.expressions.converters import Optional
from tablegen.expressions.terms import Term
from tablegen.expressions.values import plain, show
from tablegen.model.instructions.machines import Revision
from tablegen.model.instructions.sets import AttributeRows
from tablegen.model.instructions.tables import BUILT_IN_COLUMNS
from tablegen.model.types import enums_in
from tablegen.source.instruction_grammar import INSTRUCTION
from tablegen.source.nodes import MapNode, Scalar
from tablegen.source.sources import is_bundled

_TAKEN = {*BUILT_IN_COLUMNS, *INSTRUCTION.keys, BASE, "lineage"}


class _Fact(NamedTuple):
    """The value of one attribute, and the block that gave it."""

    value: Any
    where: Span
    block: object


# By mnemonic and base; then by revision, or None for all of the base; then by attribute.
_Facts = defaultdict[tuple[str, str], dict[str | None, dict[str, _Fact]]]


class Attributes:
    """The attributes of a set. They are declared, and get their defaults, as a class's fields."""

    def __init__(self, section: MapNode, declared: Declarations) -> None:
        evaluator = declared.evaluator
        self._declared, self._evaluator = section.map("attributes").keys, evaluator
        for name, key in self._declared.items():
            if name in _TAKEN:
                raise error(f"'{name}' already means something for an instruction", key.where)
        place = section.file, section.line, section.column
        body = MapNode(*place)
        body.entries["fields"] = section.map("attributes")
        self._class = ClassDefinition(Scalar(*place, "of attributes", True), body, evaluator, {})
        declared.attributes = self._class
        self.fields = tuple(self._class.fields()[name].field for name in self._declared)
        for field in self.fields:
            for enum in filter(declared.enums.__contains__, enums_in(field.type)):
                message = f"generated code needs the enum {enum}, which only the set can see"
                advice = "declare it in a file that the set does not include"
                raise error(message, field.where, advice)
        self._converters = {n: Optional(self._class.fields()[n].converter) for n in self._declared}

    def rows(
        self,
        instructions: Sequence[Point],
        annotations: Sequence[Point],
        revisions: Mapping[str, Revision],
    ) -> AttributeRows:
        """Return the values of every instruction."""
        is_set = any("attributes" in point.row.declaration for point in instructions)
        if not (self._declared or annotations or is_set):
            return {}
        facts: _Facts = defaultdict(lambda: {None: {}})
        places: dict[tuple[str, str], Span] = {}
        # A revision may be like one of another base.
        reaches = {(name, r.base) for r in revisions.values() for name in (*r.like, r.name)}

        def add_instruction(point: Point) -> None:
            places.setdefault(key := (point.env["name"], point.env[BASE]), point.where)
            self._add(point, facts[key][None], None)

        def add_annotation(point: Point) -> None:
            name, base = point.env["name"], point.env[BASE]
            point.check_instruction("name", name, names)
            for each in (listed := point.names("revisions")):
                point.check_known("revisions", "revision", each, revisions)
            wanted = [each for each in listed if (each, base) in reaches] if listed else [None]
            found = facts.get((name, base), {})
            used[point.row] = used.get(point.row, False) or bool(found and wanted)
            for revision in wanted:
                self._add(point, found.setdefault(revision, {}), point.row.block)

        gather_each(add_instruction, instructions)
        names, used = {name for name, _ in places}, dict[Any, bool]()
        gather_each(add_annotation, annotations)
        for row in (row for row, is_used in used.items() if not is_used):
            message = "this annotation has no effect: its revisions do not have the instruction"
            self._evaluator.warnings.add(message, row.node.where)
        gather_each(self._class.check_default, self._declared)
        terms = {name: term for name in self._declared if (term := self._class.fallback(name))}
        needs = {name: [key[1:] for key in term.keys] for name, term in terms.items()}
        in_order_of_need(needs, lambda name: terms[name].node.where)
        fallbacks = {field_key(name): term for name, term in terms.items()}
        rows, mistakes = {}, Mistakes()
        for (name, base), where in places.items():
            for revision, values in _by_revision(facts[name, base], base, revisions):
                with mistakes.gather():
                    rows[name, base, revision] = self._row(name, values, fallbacks, where)
        mistakes.raise_any()
        return rows

    def _add(self, point: Point, known: dict[str, _Fact], block: object) -> None:
        """Add what a point says. An annotation overrules all but its own `block`."""
        with point.blamed():
            for name, fact in self._said(point, block):
                other = known.get(name)
                if other and other.block is block and other.value != fact.value:
                    both = f"both {show(other.value)} and {show(fact.value)}"
                    message = f"'{name}' of {point.env['name']} is {both}"
                    raise error(message, fact.where, f"the other is at {other.where}")
                known[name] = fact

    def _said(self, point: Point, block: object) -> Iterator[tuple[str, _Fact]]:
        row, found = point.row, dict[str, _Fact]()
        for name, field in point.inherited.items():
            if self._is_meant(name, field.where):
                value = point.from_record(name, self._converters[name])
                found[name] = _Fact(value, point.record.where, block)
        written = row.declaration.map("attributes")
        gather_each(lambda key: look_up("attribute", key, self._declared), written.keys.values())
        columns = {n: c for n, c in row.columns.entries.items() if self._is_meant(n, c.where)}
        row.read.update(columns)
        for name, node in (written.entries | columns).items():
            term = row.block.term(node, self._converters[name], name, row.names)
            found[name] = _Fact(term.at(point.env), node.where, block)
        for name, fact in found.items():
            definition = self._class.fields()[name]
            if definition.derived:
                raise error(f"'{name}' is derived, so it cannot be set", fact.where)
            if fact.value is not None or isinstance(definition.field.type, m.OptionalType):
                yield name, fact

    def _is_meant(self, name: str, where: Span | None) -> bool:
        """Say whether a column or a field is an attribute. No bundled one is meant for a user's."""
        if name not in self._declared or where is None:
            return False
        return is_bundled(self._declared[name]) or not is_bundled(where)

    def _row(
        self, name: str, facts: Mapping[str, _Fact], fallbacks: Mapping[str, Term], where: Span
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


def _by_revision(
    given: Mapping[str | None, Mapping[str, _Fact]],
    base: str,
    revisions: Mapping[str, Revision],
) -> Iterator[tuple[str | None, Mapping[str, _Fact]]]:
    """Yield what holds on all of a base, and on each revision that has values of its own."""
    on_base = [revision for revision in revisions.values() if revision.base == base]
    special = [each for each in on_base if not given.keys().isdisjoint((*each.like, each.name))]
    if not special or len(special) < len(on_base):
        yield None, given[None]
    for each in special:
        layers = (given.get(name, {}) for name in (None, *each.like, each.name))
        yield each.name, {key: fact for layer in layers for key, fact in layer.items()}
