"""Blocks: declarations that stand for many, through `rows`, axes and `let`s."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple, cast

from tablegen import limits
from tablegen.diagnostics import (
    Mistakes,
    RunawayError,
    Span,
    TablegenError,
    UnplacedError,
    error,
    gather_each,
    placed_at,
    suggest,
    unknown,
    with_notes,
)
from tablegen.evaluate.axes import Axes, PointEnvironment, point_notes
from tablegen.evaluate.blocks import split_row, wrong_length
from tablegen.evaluate.evaluator import Evaluator
from tablegen.expressions.converters import (
    ANYTHING,
    BOOLEAN,
    CONDITION,
    STRING,
    Converter,
    ListOf,
    MapOf,
)
from tablegen.expressions.terms import Environment, Given, Term
from tablegen.expressions.values import Record, as_text, plain, show
from tablegen.model import Field, Value
from tablegen.model.instructions.machines import Base
from tablegen.source.nodes import ListNode, MapNode, Node, Scalar, listed
from tablegen.source.shapes import Struct

BASE = "base"
# Where a row and its block both give one of these, both count. Otherwise the row's does.
_ADDED_UP = ("when", "require", "needs")
_ROW_KEYS = ("columns", "rows", "for", "let")
# These are keys of a block alone. In a row they are ordinary names.
_BLOCK_KEYS = ("from", "attributes", "weak")
# These are ordinary names too wherever a column, a `let`, a field or an attribute is called so.
YIELDING_KEYS = ("parse",)
# The keys that a field of the record under `from` gives. A list adds to the block's own.
_INHERITED = ("suffix", "layout", "family", "doc")
_INHERITED_LISTS = ("needs", "reads", "writes", "effects", "other_names", "obeys")
_RECORD = "@from"
_FIELD_VALUES = MapOf(STRING, ANYTHING)


def base_names(base: Base, bases: Iterable[str]) -> dict[str, Any]:
    """Return the local names that say which base this is, and which it descends from."""
    since = {f"since_{other}": other in base.lineage for other in bases}
    return {BASE: base.name, "lineage": base.lineage, **since}


class _AnyRecord(Converter):
    expected = "a record"

    def check(self, value: Any) -> Record:
        if not isinstance(value, Record):
            raise self.wrong(value)
        return value

    def read(self, scalar: Scalar) -> Record:
        return self.check(scalar.text)


_A_RECORD = _AnyRecord()


def _is_text(value: Any) -> bool:
    return isinstance(as_text(value), str)


def _latest_name(bases: Collection[str], env: Environment) -> str:
    """Return what the record under `from` is called on this base."""
    record = env[_RECORD]
    renamed = record["renamed"] if "renamed" in record.source.fields() else None
    renamed = renamed or {}
    if not isinstance(renamed, dict) or not all(map(_is_text, [*renamed, *renamed.values()])):
        raise error(f"'renamed' maps bases to names, and this is {show(renamed)}", record.where)
    for base in (base for base in renamed if base not in bases):
        raise error(f"renamed: unknown base '{base}'{suggest(base, bases)}", record.where)
    return str([record, *(renamed[base] for base in env["lineage"] if base in renamed)][-1])


class Row:
    """A block with the cells of one of its rows put in place, or a block that has no rows.

    Attributes:
        fixed: The values of fields, from `fixed`.
        columns: Its cells that set no key and no `let`. One may be named after a field.
        computed: Each `fixed` that is one expression for a whole map. `fixed` overrides them.
        names: The local names: axes, `let`s, `name` and the other columns.
        read: Those that have fixed a field, or that a syntax has mentioned.
    """

    def __init__(self, block: "Block", node: Node, cells: MapNode) -> None:
        self.node, self.block, declaration = node, block, block.declaration
        self.declaration = MapNode(node.file, node.line, node.column)
        self.fixed = MapNode(node.file, node.line, node.column)
        self.computed: list[Node] = []
        self.columns = MapNode(node.file, node.line, node.column)
        lets = dict(declaration.map("let").entries)
        for source in (declaration, cells):
            for text, key in source.keys.items():
                is_key = text in (block.shape.keys if source is declaration else block.row_keys)
                if text == "fixed" and isinstance(source[text], Scalar):
                    self.computed += [] if source[text].is_null else [source[text]]
                elif text == "fixed":
                    for name, written in source.map(text).keys.items():
                        self.fixed.put(written, source.map(text)[name])
                elif text in _ADDED_UP and text in self.declaration:
                    both = [*listed(self.declaration[text]), *listed(source[text])]
                    self.declaration.put(key, ListNode(key.file, key.line, key.column, both))
                elif is_key:
                    self.declaration.put(key, source[text])
                else:
                    if text not in lets:
                        self.columns.put(key, source[text])
                    lets[text] = source[text]
        self._lets, self._axes = lets, declaration.map("for")
        given = next(iter(block.bases.values()), ())
        self.own_names = [*self._axes.keys, *lets]
        self.names = frozenset({"name", *given, *self.own_names})
        for name, place in (*self._axes.entries.items(), *lets.items()):
            if name in ("name", *given) or (name in lets and name in self._axes):
                raise error(f"'{name}' already means something here", place.where)
        self._terms: dict[Node, Term] = {}
        self.read: set[str] = set()

    def term(self, node: Node, converter: Converter = ANYTHING, label: str = "") -> Term:
        if node not in self._terms:
            self._terms[node] = self.block.term(node, converter, label, self.names)
        return self._terms[node]

    def points(self, bases: Collection[str]) -> "list[Point]":
        """Return its points on some bases, each base's first."""
        block, node, evaluator = self.block, self.node, self.block.evaluator
        axes: dict[str, Term] = {}
        lets = {name: self.term(value, ANYTHING, name) for name, value in self._lets.items()}
        if "from" in self.declaration:
            lets[_RECORD] = self.term(self.declaration["from"], _A_RECORD, "from")
            lets["name"] = Given(node, partial(_latest_name, block.bases), _RECORD, "lineage")
        if "name" in self.declaration:
            lets["name"] = self.term(self.declaration["name"], STRING, "name")
        elif "name" not in lets:
            raise error(f"{block.noun} needs a 'name'", node.where)
        if block.bases:
            axes[BASE] = Given(node, lambda _: tuple(bases))
            for name in next(iter(block.bases.values())).keys() - {BASE}:
                lets[name] = Given(node, partial(block.on_base, name), BASE)
        any_list = ListOf(ANYTHING, evaluator.budget)
        for name, axis in self._axes.entries.items():
            axes[name] = block.term(axis, any_list, name, self.names - {name})
        conditions = [self.term(each, CONDITION, "when") for each in self.declaration.items("when")]
        grid = Axes(f"making {block.noun}", axes, lets, conditions, evaluator.budget)
        with placed_at(node.where), evaluator.budget.renewed():
            points = grid.points()
            block.allowance.spend(len(points))
        return [Point(self, grid, grid.environment(point)) for point in points]


class Setting(NamedTuple):
    """A field's value, with where the field is named and where the value is written."""

    value: Any
    key: Node
    node: Node


class Point:
    """One of the things that a block declares.

    Attributes:
        record: The one under `from`, if any, and `inherited` its fields.
    """

    def __init__(self, row: Row, axes: Axes, env: PointEnvironment) -> None:
        self.row, self.env, self._axes = row, env, axes
        self._entries = row.declaration.entries
        self.record: Any = None
        if "from" in self._entries:
            with self.blamed():
                self.record = env[_RECORD]
        self.inherited: Mapping[str, Field] = self.record.source.fields() if self.record else {}

    def value(self, key: str, converter: Converter = ANYTHING, default: Any = None) -> Any:
        """Return the value under a key of the declaration."""
        if (node := self._entries.get(key)) is not None:
            return self.row.term(node, converter, key).at(self.env)
        if key in _INHERITED and key in self.inherited and self.record[key] is not None:
            return self.from_record(key, converter)
        return default

    def from_record(self, name: str, converter: Converter) -> Any:
        """Return a field of the record under `from`."""
        try:
            return converter.check(self.record[name])
        except UnplacedError as mistake:
            raise mistake.labelled(name).at(self.record.where) from None

    @property
    def identity(self) -> str:
        """What it is called on every base."""
        default = self.env["name"] if "name" in self._entries else self.record
        return str(self.value("identity", STRING, default))

    @property
    def is_weak(self) -> bool:
        """Whether it gives way to another instruction, and to its own mistakes."""
        return bool(self.value("weak", BOOLEAN, False))

    @property
    def left_out(self) -> list[str]:
        """The notes for a weak one that gives way."""
        places = self.record.origins() if self.record else []
        return [*places, f"so the disassembler and the assembler leave {self.env['name']} out"]

    def names(self, key: str) -> tuple[str, ...]:
        """Return the names under `key`: one, or a list, in which a list or null may stand too."""
        inherited = self.record[key] if key in self.inherited and key in _INHERITED_LISTS else None
        if key not in self._entries and not inherited:
            return ()
        found: dict[str, None] = {}
        self._add_names((inherited, self.value(key)), key, found)
        return tuple(found)

    def _add_names(self, values: Iterable[Any], key: str, found: dict[str, None]) -> None:
        for value in values:
            if isinstance(value, tuple):
                self._add_names(value, key, found)
            elif value is None:
                continue
            elif _is_text(value):
                found[str(value)] = None
            else:
                raise error(f"{key}: expected a name, not {show(value)}", self.place(key))

    def check_known(self, key: str, noun: str, name: str, known: Collection[str]) -> None:
        """Refuse a name under `key` that is not among those `known`."""
        if name not in known:
            raise error(unknown(f"unknown {noun} '{name}'", name, known), self.place(key))

    def check_instruction(self, key: str, name: str, known: Collection[str]) -> None:
        if name not in known:
            message = unknown(f"there is no instruction '{name}'", name, known, listing=0)
            raise error(message, self.place(key))

    def settings(self, key: str, fields: Collection[str]) -> dict[str, Setting]:
        """Return what `fixed` or `ignored` gives to each field, of a layout that has `fields`."""
        row, found = self.row, dict[str, Setting]()
        for node in row.computed if key == "fixed" else ():
            values = row.term(node, _FIELD_VALUES, key).at(self.env)
            found |= {name: Setting(value, node, node) for name, value in values.items()}
        written = row.fixed if key == "fixed" else row.declaration.map(key)
        for name, node in written.entries.items():
            found[name] = Setting(row.term(node, label=name).at(self.env), written.keys[name], node)
        for name, node in row.columns.entries.items() if key == "fixed" else ():
            if name in fields:
                row.read.add(name)
                found[name] = Setting(self.env[name], row.columns.keys[name], node)
        return found

    def place(self, key: str) -> Span:
        is_inherited = key in _INHERITED_LISTS and key in self.inherited and self.record[key]
        if self.record and (is_inherited or key not in self._entries):
            return cast(Span, self.record.where)
        return self._entries.get(key, self.row.node).where

    @property
    def where(self) -> Span:
        """Where it is written: its row or, if it stands for a record, that record."""
        if self.record:
            return cast(Span, self.record.where)
        values = (self.env[name] for name in self._axes.names)
        record = next((value for value in values if isinstance(value, Record)), None)
        return record.where if record and "rows" not in self._entries else self.row.node.where

    def own_row(self) -> Span | None:
        """Return the row from which it is made, if `where` is a rule that makes many.

        Of several rows, such as an operation's and a width's, the longest name within its own wins.
        """
        name, values = self.identity.lower(), (self.env[axis] for axis in self._axes.names)
        records = [self.record] if self.record else [v for v in values if isinstance(v, Record)]
        if not self.record and "rows" in self._entries:
            records = [record for record in records if str(record).lower() == name]
        kin = (each for record in records for each in (record, *record.ancestry()))
        written = [each for each in kin if not each.source.point(each.position)]
        if len(written) > 1:
            written = [each for each in written if str(each).lower() in name]
        found = max(written, key=lambda record: len(str(record)), default=None)
        return found.where if found and found.where != self.where else None

    def values(self) -> dict[str, Value]:
        """Return its columns, axes and `let`s."""
        values = {}
        for name in self.row.own_names:
            with Mistakes().gather():  # A `let` need not make sense where it is not used.
                values[name] = plain(self.env[name])
        return values

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Say under each mistake of the block which point this is."""
        try:
            with self._axes.budget.renewed():
                yield
        except TablegenError as failure:
            names = [name for name in self._axes.names if name != BASE or self.env[BASE]]
            notes = point_notes(self._axes.doing, names, map(self.env.__getitem__, names))
            if not names:
                notes = notes[1:]
            if "rows" in self._entries:
                notes.append(f"for the row at {self.row.node.where}")
            raise with_notes(failure, notes) from None


class Allowance:
    """How many things the blocks under one key may still make. Each takes long to work out."""

    def __init__(self, most: int, what: str) -> None:
        self._left, self._message = most, f"more than {most:,} {what}"

    def spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise RunawayError(self._message)


@dataclass(eq=False)
class Block:
    """One entry of `instructions`, `aliases` or `revisions`.

    Attributes:
        shape: That of the entry. A column that is named after one of its keys sets that key.
        fields: Those of every layout, which a row may set.
        attributes: The names of the set's, which a row may set too.
        bases: The `base_names` of each base; none if it is not about a base.
    """

    noun: str
    declaration: MapNode
    shape: Struct
    evaluator: Evaluator
    allowance: Allowance
    fields: Collection[str] = ()
    bases: Mapping[str, Environment] = field(default_factory=dict)
    attributes: Collection[str] = ()

    def __post_init__(self) -> None:
        columns = [column.text for column in self.declaration.scalars("columns")]
        named = (columns, self.declaration.map("let").keys, self.fields, self.attributes)
        taken = [key for key in YIELDING_KEYS if any(key in names for names in named)]
        self.row_keys = [key for key in self.shape.keys if key not in (*_BLOCK_KEYS, *taken)]
        self.term = cache(self._term)

    def _term(self, node: Node, converter: Converter, label: str, names: frozenset[str]) -> Term:
        return self.evaluator.terms({name: name for name in names}).term(node, converter, label)

    def on_base(self, name: str, env: Environment) -> Any:
        return self.bases[env[BASE]][name]

    def points(self, bases: Collection[str] = ()) -> list[Point]:
        declaration = self.declaration
        if "rows" not in declaration:
            if "columns" in declaration:
                raise error("'columns' needs 'rows'", declaration.keys["columns"].where)
            return Row(self, declaration, MapNode(declaration.file, 1, 1)).points(bases)
        written = declaration.items("rows")
        rows = gather_each(lambda node: Row(self, node, self._cells(node)), written)
        return list(chain.from_iterable(gather_each(partial(Row.points, bases=bases), rows)))

    def _cells(self, row: Node) -> MapNode:
        """Return a row's values by name, with those that set a key checked as that key is."""
        columns = self.declaration.scalars("columns")
        items, extra = ([], row) if isinstance(row, MapNode) else split_row(row, columns)
        if extra is not row and len(items) != len(columns):
            raise wrong_length(row, (column.text for column in columns))
        written = list(zip(columns, items, strict=False))
        if extra:
            written += ((key, extra[text]) for text, key in extra.keys.items())
        found, mistakes = MapNode(row.file, row.line, row.column), Mistakes()
        names = (*self.fields, *self.attributes, *self.declaration.map("let").keys)
        for position, (key, value) in enumerate(written):
            if key.text in found or key.text in _ROW_KEYS:
                twice = " twice" if key.text in found else ""
                mistakes.add(f"a row cannot set '{key.text}'{twice}", key.where)
            elif key.text in self.row_keys:
                value = self.shape.keys[key.text].check(value, f"'{key.text}'", mistakes)
            elif position >= len(items) and key.text not in names:
                hint = suggest(key.text, [*self.row_keys, *names], listing=0)
                what = "key, field, attribute" if self.attributes else "key, field"
                mistakes.add(f"'{key.text}' is no {what} or 'let' of this block{hint}", key.where)
            found.put(key, value)
        mistakes.raise_any()
        return found


def points_under(
    section: MapNode,
    key: str,
    noun: str,
    shape: Struct,
    evaluator: Evaluator,
    bases: Mapping[str, Environment],
) -> list[Point]:
    """Return the points of all blocks under a key, whose rows set no fields or attributes."""
    allowance = Allowance(limits.FORMS, key)
    blocks = (Block(noun, m, shape, evaluator, allowance, bases=bases) for m in section.maps(key))
    return list(chain.from_iterable(gather_each(lambda block: block.points(bases), blocks)))
