"""Renames what a bundled set declares when a user's files have taken its name.

A bundled set may gain a name at any time, and stored definitions must keep their meaning. What a
`replaceable` file declares is dropped instead, since there the user means to correct it.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product

from tablegen.source.nodes import ListNode, MapNode, Scalar, listed, walk

_SECTIONS = ("enums", "classes", "constants", "functions", "parameters", "tables")
_OF_A_SET = ("registers", "layouts", "operands")
_SET, _PREFIX = "instruction_set", "InstructionSet"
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
    typed = names_in_attributes(document.map(_SET) for document in bundled)
    for enums in (document.map("enums") for document in bundled):
        for old in [name for name in enums.keys if name in typed and name in taken]:
            new = _rename_key(enums, old, taken)
            for document in bundled:
                _rename(_naming_scalars(document), rf"({_QUOTED})|(?<![\w.]){old}\b", new)


def give_way_in_sets(
    documents: Sequence[MapNode], theirs: Sequence[MapNode], layouts: Collection[str]
) -> None:
    """Do the same for register files, layouts and operand kinds, given the user's parts of the set.

    A feature that both declare becomes one. `layouts` are the user's top-level ones.
    """
    bundled = [document.map(_SET) for document in documents]
    taken = {name for part in theirs for key in _OF_A_SET for name in part.map(key).keys}
    for part, key in product(bundled, _OF_A_SET):
        names = {*taken, *layouts} if key == "layouts" else taken
        for old in [name for name in part.map(key).keys if name in names]:
            new = _rename_key(part.map(key), old, names)
            # A file's name, such as `v`, may be a word of other texts too.
            follows = r"(?=\()" if key == "registers" else r"\b"
            for each in documents:
                _rename(_scalars_but_docs(each), rf"()(?<![\w.]){old}{follows}", new)
    for ours, their in product(*([p.map("features") for p in side] for side in (bundled, theirs))):
        for name in ours.keys.keys() & their.keys.keys():
            _merge_feature(ours.map(name), their.map(name))
            ours.keys[name] = their.keys.pop(name)
            del their.entries[name]


def drop_replaced(replaceable: Sequence[MapNode], theirs: Sequence[MapNode]) -> None:
    """Drop the register files, layouts and operand kinds that the user's parts declare again."""
    for part, their, key in product(replaceable, theirs, _OF_A_SET):
        section = part.map(key)
        for name in section.keys.keys() & their.map(key).keys.keys():
            del section.keys[name], section.entries[name]


def _merge_feature(bundled: MapNode, theirs: MapNode) -> None:
    for text, key in theirs.keys.items():
        value = theirs[text]
        if isinstance(value, ListNode):
            value = ListNode(
                value.file, value.line, value.column, bundled.items(text) + value.items
            )
        bundled.put(key, value)


def _rename_key(section: MapNode, old: str, taken: Collection[str]) -> str:
    new = _PREFIX + old
    while new in taken:
        new += "_"
    key = section.keys.pop(old)
    section.put(Scalar(key.file, key.line, key.column, new, True), section.entries.pop(old))
    return new


def written_name(enum: str) -> str:
    """Return the name that a bundled enum had before it gave way, if it did."""
    return enum.removeprefix(_PREFIX).rstrip("_")


def _rename(scalars: Iterable[Scalar], pattern: str, new: str) -> None:
    """Replace each match, unless the pattern's one group took part in it."""
    compiled = re.compile(pattern)
    for scalar in scalars:
        scalar.text = compiled.sub(lambda found: found[1] or new, scalar.text)


def _scalars_but_docs(part: MapNode) -> Iterator[Scalar]:
    docs = {node.entries.get("doc") for node in walk(part) if isinstance(node, MapNode)}
    return (node for node in walk(part) if isinstance(node, Scalar) and node not in docs)


def _naming_scalars(document: MapNode) -> Iterator[Scalar]:
    """Yield the expressions and the types."""
    for node in walk(document):
        if isinstance(node, Scalar) and node.is_expression:
            yield node
        elif isinstance(node, MapNode):
            types = (node.entries.get(key) for key in ("type", "returns"))
            yield from (each for each in types if isinstance(each, Scalar))
