"""A document as text with positions. What a scalar means is up to the place where it stands."""

import re
from collections.abc import Iterator
from typing import cast

from tablegen import limits
from tablegen.diagnostics import SourceFile, Span, UnplacedError

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
INTEGER = re.compile(
    r"[-+]?(0[xX](_?[0-9a-fA-F])+|0[bB](_?[01])+|0[oO](_?[0-7])+|0|[1-9](_?[0-9])*)"
)
_LEADING_ZERO = re.compile(r"[-+]?0[0-9_]*[0-9]")
_BASE_60 = re.compile(r"[-+]?[0-9]+(:[0-5]?[0-9])+")


def read_integer(text: str) -> int | None:
    """Return the number that `text` spells, refusing what YAML readers disagree on."""
    if INTEGER.fullmatch(text):
        # A spelling this long is too wide in any base, and Python refuses to read it.
        return limits.fitting(int(text[: 2 * limits.INTEGER_BITS + 3].rstrip("_"), 0))
    if _LEADING_ZERO.fullmatch(text):
        digits = text.lstrip("+-").replace("_", "").lstrip("0") or "0"
        raise UnplacedError(f"'{text}' could be decimal or octal; write {digits} or 0o{digits}")
    if _BASE_60.fullmatch(text):
        message = f"'{text}' is a number in base 60 to some YAML readers; write it in decimal"
        raise UnplacedError(message)
    return None


class Node:
    """Anything in a document."""

    __slots__ = ("column", "file", "line")
    kind = "value"

    def __init__(self, file: SourceFile, line: int, column: int) -> None:
        self.file, self.line, self.column = file, line, column

    @property
    def where(self) -> Span:
        return Span(self.file, self.line, self.column)

    @property
    def is_null(self) -> bool:
        return False


class Scalar(Node):
    """Some text. It is `plain` if it was neither quoted nor a block."""

    __slots__ = ("plain", "text")

    def __init__(self, file: SourceFile, line: int, column: int, text: str, plain: bool) -> None:
        self.file, self.line, self.column, self.text, self.plain = file, line, column, text, plain

    @property
    def is_null(self) -> bool:
        return self.plain and self.text in _NULLS

    @property
    def is_expression(self) -> bool:
        return self.text[:1] == "=" and self.text[1:2] != "="

    @property
    def literal(self) -> str:
        """The text, with an escaped `=` restored."""
        return self.text[1:] if self.text[:2] == "==" else self.text

    @property
    def truth(self) -> bool | None:
        """The text as a bool, if it is one."""
        return TRUTHS.get(self.text.lower())


class ListNode(Node):
    """A sequence."""

    __slots__ = ("items",)
    kind = "list"

    def __init__(self, file: SourceFile, line: int, column: int, items: list[Node]) -> None:
        self.file, self.line, self.column, self.items = file, line, column, items


class Blank(ListNode):
    """Nothing, where a list may stand. Unlike `[]`, it may have been left so by accident."""

    __slots__ = ()


class MapNode(Node):
    """A mapping. Its accessors rely on the grammar having checked the shape of each entry."""

    __slots__ = ("entries", "keys")
    kind = "mapping"

    def __init__(self, file: SourceFile, line: int, column: int) -> None:
        super().__init__(file, line, column)
        self.entries: dict[str, Node] = {}
        self.keys: dict[str, Scalar] = {}

    def put(self, key: Scalar, value: Node) -> None:
        self.keys[key.text] = key
        self.entries[key.text] = value

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def __getitem__(self, key: str) -> Node:
        return self.entries[key]

    def scalar(self, key: str) -> Scalar:
        return cast(Scalar, self.entries[key])

    def text(self, key: str, default: str = "") -> str:
        return self.scalar(key).text if key in self.entries else default

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self.scalar(key).truth) if key in self.entries else default

    def items(self, key: str) -> list[Node]:
        return cast(ListNode, self.entries[key]).items if key in self.entries else []

    def scalars(self, key: str) -> list[Scalar]:
        return cast(list[Scalar], self.items(key))

    def maps(self, key: str) -> "list[MapNode]":
        return cast(list[MapNode], self.items(key))

    def map(self, key: str) -> "MapNode":
        if key in self.entries:
            return cast(MapNode, self.entries[key])
        return MapNode(self.file, self.line, self.column)

    def declarations(self, key: str) -> "list[tuple[Scalar, MapNode]]":
        """Return the name and the body of each entry of the section `key`."""
        section = self.map(key)
        return [(name, section.map(text)) for text, name in section.keys.items()]

    @property
    def doc(self) -> str:
        return self.text("doc").strip()


def walk(node: Node) -> Iterator[Node]:
    """Yield `node` and every value within it, once for each place that it is in."""
    yield node
    if isinstance(node, MapNode | ListNode):
        for child in node.entries.values() if isinstance(node, MapNode) else node.items:
            yield from walk(child)


def listed(node: Node) -> list[Node]:
    """Return the items of a list, or else the node as the only one."""
    return node.items if isinstance(node, ListNode) else [node]
