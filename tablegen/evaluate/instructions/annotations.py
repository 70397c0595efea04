"""Annotations: blocks that state facts about instructions, and which of several facts holds."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from tablegen import limits
from tablegen.diagnostics import Span, error, gather_each
from tablegen.evaluate.evaluator import Evaluator
from tablegen.evaluate.instructions.blocks import BASE, Allowance, Block, Point, Row
from tablegen.evaluate.instructions.unread import warn_of_unread_names
from tablegen.expressions.converters import STRING, Optional
from tablegen.expressions.terms import Environment
from tablegen.expressions.values import show
from tablegen.grouping import grouped
from tablegen.model.instructions.machines import Revision
from tablegen.model.instructions.sets import Docs
from tablegen.source.instruction_grammar import ANNOTATION
from tablegen.source.nodes import MapNode, Scalar, listed, walk

_DOC = "doc"
_TEXT_OR_NULL = Optional(STRING)


class Fact(NamedTuple):
    """The value of an attribute or of the doc, and the annotation that gave it, if one did."""

    value: Any
    where: Span
    block: Block | None


# By revision, or None for all of a base; then by the name of the fact.
_Layers: TypeAlias = dict[str | None, dict[str, Fact]]
# Those of each mnemonic on each base that has it.
Facts: TypeAlias = Mapping[tuple[str, str], _Layers]


def add_facts(known: dict[str, Fact], said: Mapping[str, Fact], instruction: str) -> None:
    """Add what one point says. An annotation overrules all but its own block."""
    for name, fact in said.items():
        other = known.get(name)
        if other and other.block is fact.block and other.value != fact.value:
            message = (
                f"'{name}' of {instruction} is both {show(other.value)} and {show(fact.value)}"
            )
            raise error(message, fact.where, f"the other is at {other.where}")
        known[name] = fact


class Annotations:
    """The entries of `annotations`. One that gives only docs is worked out only for the docs."""

    def __init__(
        self,
        section: MapNode,
        evaluator: Evaluator,
        bases: Mapping[str, Environment],
        revisions: Mapping[str, Revision],
        attributes: Collection[str],
    ) -> None:
        self._entries, self._evaluator = section.maps("annotations"), evaluator
        self._bases, self._revisions, self._attributes = bases, revisions, attributes
        self._on_base = grouped((each.base, each) for each in revisions.values())
        self._allowance = Allowance(limits.FORMS, "annotations, counted on each base")
        self._points = cache(self._points_of)

    def of_attributes(self) -> list[MapNode]:
        """Return the entries that do not just give docs."""
        return [entry for entry in self._entries if not self._gives_only_docs(entry)]

    def _gives_only_docs(self, entry: MapNode) -> bool:
        keys = _keys_in(entry)
        return _DOC in keys and keys.isdisjoint(("attributes", *self._attributes))

    def _points_of(self, entry: MapNode) -> list[Point]:
        # An entry that never asks for the base says the same on each, so once is enough.
        bases = self._bases if _mentions(entry, next(iter(self._bases.values()))) else {}
        shared = "an annotation", entry, ANNOTATION, self._evaluator, self._allowance
        return Block(*shared, bases=bases, attributes=self._attributes).points(bases)

    def add_to(
        self, facts: Facts, entries: Iterable[MapNode], said: Callable[[Point], Mapping[str, Fact]]
    ) -> list[Point]:
        """Add what is `said` at each point of some entries, and return those points."""
        points = list(chain.from_iterable(gather_each(self._points, entries)))
        names, used = {name for name, _ in facts}, defaultdict[Row, bool](bool)
        # A revision may be like one of another base.
        reaches = {(n, r.base) for r in self._revisions.values() for n in (*r.like, r.name)}

        def add(point: Point) -> None:
            name = point.env["name"]
            point.check_instruction("name", name, names)
            for each in (revisions := point.names("revisions")):
                point.check_known("revisions", "revision", each, self._revisions)
            layers = [
                facts[name, base].setdefault(revision, {})
                for base in ([point.env[BASE]] if point.row.block.bases else self._bases)
                for revision in revisions or [None]
                if (name, base) in facts and (revision is None or (revision, base) in reaches)
            ]
            used[point.row] |= bool(layers)
            with point.blamed():
                found = said(point)
                for layer in layers:
                    add_facts(layer, found, name)

        gather_each(add, points)
        for row in (row for row, is_used in used.items() if not is_used):
            message = "this annotation has no effect: its revisions do not have the instruction"
            self._evaluator.warnings.add(message, row.node.where)
        return points

    def by_revision(
        self, layers: _Layers, base: str
    ) -> Iterator[tuple[str | None, Mapping[str, Fact]]]:
        """Yield what holds on all of a base, and on each revision that has facts of its own."""
        on_base = self._on_base.get(base, ()) if len(layers) > 1 else ()
        special = [
            each for each in on_base if not layers.keys().isdisjoint((*each.like, each.name))
        ]
        if not special or len(special) < len(on_base):
            yield None, layers[None]
        for each in special:
            found = (layers.get(name, {}) for name in (None, *each.like, each.name))
            yield each.name, {key: fact for layer in found for key, fact in layer.items()}

    def docs(self, instructions: Callable[[], Sequence[Point]]) -> Docs:
        """Return the docs that annotations give."""
        if not (entries := [entry for entry in self._entries if _DOC in _keys_in(entry)]):
            return {}
        facts: Facts = {(each.env["name"], each.env[BASE]): {None: {}} for each in instructions()}
        self.add_to(facts, entries, _doc_at)
        only_docs = filter(self._gives_only_docs, entries)
        warn_of_unread_names(chain.from_iterable(map(self._points, only_docs)))
        return {
            (name, base, revision): found[_DOC].value
            for (name, base), layers in facts.items()
            for revision, found in self.by_revision(layers, base)
            if found
        }


def _doc_at(point: Point) -> dict[str, Fact]:
    if (doc := point.value(_DOC, _TEXT_OR_NULL)) is None:
        return {}
    return {_DOC: Fact(doc.strip(), point.row.declaration[_DOC].where, point.row.block)}


def _keys_in(entry: MapNode) -> set[str]:
    """Return the keys and the columns of an entry, and the keys of the maps in its rows."""
    cells = (cell for row in entry.items("rows") for cell in listed(row))
    in_rows = (key for cell in cells if isinstance(cell, MapNode) for key in cell.keys)
    return {*entry.keys, *(column.text for column in entry.scalars("columns")), *in_rows}


def _mentions(entry: MapNode, names: Collection[str]) -> bool:
    is_named = partial(re.search, rf"(?<![\w.])({'|'.join(map(re.escape, names))})\b")
    scalars = (each for each in walk(entry) if isinstance(each, Scalar))
    return any(is_named(each.text) for each in scalars if each.is_expression)
