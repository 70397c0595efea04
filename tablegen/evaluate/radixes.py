"""Guesses the radix in which to show numbers, from the text of the definitions.

Nothing is evaluated. An expression leads to what it names, by name alone: `op.code + 1` is
hexadecimal if the `code` of any class is.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from tablegen.diagnostics import TablegenError
from tablegen.evaluate.classes import Classes
from tablegen.model.types import IntType, Type, parts_of
from tablegen.source.nodes import ListNode, MapNode, Node, Scalar

_PREFIXES = {"0x": 16, "0o": 8, "0b": 2}
_DECIMAL = re.compile(r"-?[1-9][0-9_]+")  # A single digit suits any radix.
# Quoted text, a condition, a key and what is counted are no part of an expression's number.
_ASIDES = re.compile(
    r"""(?s)".*?"|'.*?'|\bif\b.*?\belse\b|(?<=[\w)\]])\[.*?]|\.get\([^,)]*|\b(len|popcount)\(.*?\)"""
)


class Radixes:
    """The text that is written under each key: a global `NAME`, `OWNER.NAME`, or any `.FIELD`.

    An owner is a function, or a class together with all its heirs.
    """

    def __init__(self, document: MapNode, classes: Classes) -> None:
        self._written: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for section in ("parameters", "constants", "enums", "functions"):
            for name, body in document.declarations(section):
                self._add(name.text, body, name.text)
                for local, node in _named_values(body):
                    self._add(name.text, node, f"{name.text}.{local}")
        bodies = [(of.name, of.declaration) for of in classes.values()]
        expansions = (body for _, body in document.declarations("expand"))
        bodies += [(body.text("class"), body) for body in (*document.maps("records"), *expansions)]
        for of, body in bodies:
            with suppress(TablegenError, KeyError):  # A query needs only its own class to be right.
                owner, fields = classes[of].lineage()[-1], classes[of].fields()
                for local, node in _named_values(body):
                    if local not in fields:
                        self._add(owner, node, f"{owner}.{local}")
                    elif holds_numbers(fields[local].field.type):
                        self._add(owner, node, f"{owner}.{local}", f".{local}")

    def _add(self, owner: str, node: Node, *keys: str) -> None:
        for key in keys:
            self._written[key] += [(owner, text) for text in _texts(node)]

    def of(self, start: str) -> int:
        """Return the largest radix that is written under a key, or under those that it leads to."""
        radixes, keys, seen = {0}, [start], {start}
        for key in keys:
            written = self._written.get(key, [])
            # One 0xffff among a hundred decimal sizes does not make them hexadecimal.
            if 2 * sum(1 for _, text in written if _DECIMAL.fullmatch(text)) > len(written):
                continue
            for owner, text in set(written):
                for word in re.findall(r"\.?\w+", _ASIDES.sub(" ", text)):
                    radixes.add(_PREFIXES.get(word[:2].lower(), 0))
                    if text.startswith("="):
                        named = {word, f"{owner}.{word}"}
                        keys += named - seen
                        seen |= named
        return max(radixes) or 10


def holds_numbers(type_: Type) -> bool:
    return any(isinstance(part, IntType) for part in parts_of(type_))


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield node.text
    elif isinstance(node, ListNode):
        for item in node.items:
            yield from _texts(item)
    elif isinstance(node, MapNode):
        for key in node.keys.keys() - {"args", "doc", "filter", "let", "returns", "type", "when"}:
            yield from _texts(node[key])


def _named_values(body: MapNode) -> Iterator[tuple[str, Node]]:
    """Yield the fields, cells, axes, `let`s, arguments and results that a declaration writes."""
    maps = [body.entries.get(k) for k in ("fields", "defaults", "set", "for", "let", "args")]
    maps += [rule.entries.get("value") for rule in (body, *body.maps("rules"))]
    columns = [column.text for column in body.scalars("columns")]
    for row in body.items("rows"):
        if isinstance(row, ListNode):
            yield from zip(columns, row.items, strict=False)
        maps += row.items[len(columns) :] if isinstance(row, ListNode) else [row]
    for each in maps:
        if isinstance(each, MapNode):
            yield from each.entries.items()
