"""Renames the enum of a bundled attribute when a user's files have taken its name.

A bundled set may gain an attribute at any time, and stored definitions must keep their meaning.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from tablegen.source.nodes import MapNode, Scalar, listed, walk

_SECTIONS = ("enums", "classes", "constants", "functions", "parameters", "tables")
_PREFIX = "InstructionSet"
_QUOTED = r""""[^"]*"|'[^']*'"""


def names_in_attributes(parts: Iterable[MapNode]) -> set[str]:
    """Return the words in the types of the attributes that some parts of a set declare."""
    types = (body.text("type") for part in parts for _, body in part.declarations("attributes"))
    return set(re.findall(r"\w+", " ".join(types)))


def names_in(document: MapNode) -> Iterator[str]:
    """Yield what a file declares, with the members of its enums."""
    for section in _SECTIONS:
        yield from document.map(section).keys
    yield from (body.map("enum").text("name") for _, body in document.declarations("classes"))
    for _, body in document.declarations("enums"):
        members = body["flags" if "flags" in body else "members"]
        names = members.keys.values() if isinstance(members, MapNode) else listed(members)
        yield from (name.text for name in names if isinstance(name, Scalar))


def give_way(bundled: Sequence[MapNode], taken: Collection[str]) -> None:
    """Rename each enum of an attribute that is `taken`, throughout the `bundled` files."""
    typed = names_in_attributes(document.map("instruction_set") for document in bundled)
    for enums in (document.map("enums") for document in bundled):
        for old in [name for name in enums.keys if name in typed and name in taken]:
            new = _PREFIX + old
            while new in taken:
                new += "_"
            key = enums.keys.pop(old)
            enums.put(Scalar(key.file, key.line, key.column, new, True), enums.entries.pop(old))
            for document in bundled:
                _rename(document, old, new)


def written_name(enum: str) -> str:
    """Return the name that a bundled enum had before it gave way, if it did."""
    return enum.removeprefix(_PREFIX).rstrip("_")


def _rename(document: MapNode, old: str, new: str) -> None:
    pattern = re.compile(rf"({_QUOTED})|(?<![\w.]){old}\b")
    for scalar in _naming_scalars(document):
        scalar.text = pattern.sub(lambda found: found[1] or new, scalar.text)


def _naming_scalars(document: MapNode) -> Iterator[Scalar]:
    """Yield the expressions and the types."""
    for node in walk(document):
        if isinstance(node, Scalar) and node.is_expression:
            yield node
        elif isinstance(node, MapNode):
            types = (node.entries.get(key) for key in ("type", "returns"))
            yield from (each for each in types if isinstance(each, Scalar))
