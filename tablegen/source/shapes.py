"""The pieces of which the grammar is made. Each checks a node, and describes itself to editors.

`check` also undoes shorthands, so that later stages meet one form of everything.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tablegen.diagnostics import Mistakes, suggest
from tablegen.source.nodes import Blank, ListNode, MapNode, Node, Scalar

Schema = dict[str, Any]
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
# An editor's YAML reader guesses types, so any of these may be our text.
_SCALARS = ["string", "number", "boolean", "null"]
_LIST = {"type": ["array", "null"]}


class Shape(ABC):
    """What may stand in one place of a file."""

    @abstractmethod
    def check(self, node: Node, what: str, mistakes: Mistakes) -> Node:
        """Return `node`, which messages call `what`, in its long form."""

    @abstractmethod
    def schema(self) -> Schema:
        """Return the JSON Schema of the same."""


def _mismatch(node: Node, what: str, expected: str, mistakes: Mistakes) -> Node:
    found = f"'{node.text}'" if isinstance(node, Scalar) else f"a {node.kind}"
    mistakes.add(f"{what} must be {expected}, not {found}", node.where)
    return node


class Anything(Shape):
    """A value, which is checked later against its type."""

    def check(self, node: Node, what: str, mistakes: Mistakes) -> Node:
        return node

    def schema(self) -> Schema:
        return {}


@dataclass(frozen=True)
class ScalarShape(Shape):
    """A scalar that `accepts` passes. Messages call it `noun`, or give the `rule` it broke."""

    noun: str
    accepts: Callable[[Scalar], object]
    described: Schema
    rule: str = ""

    def check(self, node: Node, what: str, mistakes: Mistakes) -> Node:
        if isinstance(node, Scalar) and self.accepts(node):
            return node
        broken = self.rule if isinstance(node, Scalar) else ""
        return _mismatch(node, what, broken or self.noun, mistakes)

    def schema(self) -> Schema:
        return self.described


VALUE = Anything()
TEXT = ScalarShape("text", lambda node: True, {"type": _SCALARS})
FLAG = ScalarShape(
    "true or false", lambda node: node.truth is not None, {"type": ["boolean", "string"]}
)
NAME = ScalarShape(
    "a name",
    lambda node: _IDENTIFIER.fullmatch(node.text),
    {"type": ["string", "boolean", "null"], "pattern": f"^{_IDENTIFIER.pattern}$"},
    rule="ASCII letters, digits and '_', with no digit first",
)


def one_of(*words: str) -> ScalarShape:
    return ScalarShape(
        f"one of {', '.join(words)}", lambda node: node.text in words, {"enum": [*words]}
    )


class ListShape(Shape):
    """A list. With `single`, a lone scalar is a list of one."""

    def __init__(self, item: Shape, *, single: bool = False) -> None:
        self._item, self._single = item, single

    def check(self, node: Node, what: str, mistakes: Mistakes) -> Node:
        if isinstance(node, ListNode):
            items = node.items
        elif node.is_null:
            return Blank(node.file, node.line, node.column, [])
        elif self._single and isinstance(node, Scalar):
            items = [node]
        else:
            return _mismatch(node, what, "a list", mistakes)
        checked = [self._item.check(item, f"an item of {what}", mistakes) for item in items]
        return ListNode(node.file, node.line, node.column, checked)

    def schema(self) -> Schema:
        item = self._item.schema()
        if not self._single:
            return {"type": ["array", "null"], "items": item}
        return {"type": ["array", *_SCALARS], "items": item, "if": _LIST, "else": item}


class MapShape(Shape):
    """A mapping whose keys the author chooses."""

    def __init__(self, item: Shape, key: Shape = NAME) -> None:
        self._item, self._key = item, key

    def check(self, node: Node, what: str, mistakes: Mistakes) -> Node:
        checked = MapNode(node.file, node.line, node.column)
        if not isinstance(node, MapNode):
            return checked if node.is_null else _mismatch(node, what, "a mapping", mistakes)
        for text, key in node.keys.items():
            self._key.check(key, f"a name in {what}", mistakes)
            checked.put(key, self._item.check(node[text], f"'{text}'", mistakes))
        return checked

    def schema(self) -> Schema:
        keys = {"propertyNames": NAME.schema()} if self._key is NAME else {}
        return {"type": ["object", "null"], "additionalProperties": self._item.schema(), **keys}


# Where a list of these may stand, so may one alone.
NAMES, TEXTS = ListShape(NAME, single=True), ListShape(TEXT, single=True)
VALUES = MapShape(VALUE)


class Either(Shape):
    """One shape for a mapping, and another for anything else."""

    def __init__(self, mapping: Shape, other: Shape) -> None:
        self._mapping, self._other = mapping, other

    def check(self, node: Node, what: str, mistakes: Mistakes) -> Node:
        shape = self._mapping if isinstance(node, MapNode) else self._other
        return shape.check(node, what, mistakes)

    def schema(self) -> Schema:
        mapping, other = self._mapping.schema(), self._other.schema()
        return {"if": {"type": "object"}, "then": mapping, "else": other}


class Struct(Shape):
    """A mapping with known keys.

    Args:
        required: Each is a key, or several joined by `|` of which exactly one must be there.
        short: The key for which a node stands when it is not a mapping.
        long: Tells the long form from a short form that is a mapping itself: a test, and a schema
            that tests the same.
    """

    def __init__(
        self,
        keys: Mapping[str, Shape],
        required: tuple[str, ...] = (),
        short: str | None = None,
        long: tuple[Callable[[MapNode], bool], Schema] | None = None,
    ) -> None:
        self.keys, self._required, self._short, self._long = keys, required, short, long

    def check(self, node: Node, what: str, mistakes: Mistakes) -> Node:
        checked = MapNode(node.file, node.line, node.column)
        is_long = isinstance(node, MapNode) and (not self._long or self._long[0](node))
        if self._short and not is_long:
            key = Scalar(node.file, node.line, node.column, self._short, True)
            checked.put(key, self.keys[self._short].check(node, what, mistakes))
            return checked
        if isinstance(node, MapNode):
            for text, key in node.keys.items():
                if text in self.keys:
                    checked.put(key, self.keys[text].check(node[text], f"'{text}'", mistakes))
                else:
                    hint = suggest(text, self.keys, listing=len(self.keys))
                    mistakes.add(f"unknown key '{text}' in {what}{hint}", key.where)
            if len(checked.keys) < len(node.keys):
                return checked  # The unknown key is probably the missing one.
        elif not node.is_null:
            return _mismatch(node, what, "a mapping", mistakes)
        for choices in (required.split("|") for required in self._required):
            given = [choice for choice in choices if choice in checked]
            if not given:
                mistakes.add(f"{what} needs {' or '.join(map(repr, choices))}", node.where)
            elif len(given) > 1:
                message = f"{what} cannot have both '{given[0]}' and '{given[1]}'"
                mistakes.add(message, checked.keys[given[1]].where)
        return checked

    def schema(self) -> Schema:
        long: Schema = {
            "type": "object" if self._required else ["object", "null"],
            "properties": {key: shape.schema() for key, shape in self.keys.items()},
            "additionalProperties": False,
        }
        if self._required:
            long["allOf"] = [
                {"oneOf": [{"required": [key]} for key in choices.split("|")]}
                for choices in self._required
            ]
        if not self._short:
            return long
        test = {"type": "object", **(self._long[1] if self._long else {})}
        return {"if": test, "then": long, "else": self.keys[self._short].schema()}
