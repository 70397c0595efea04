"""What is known of a value before it is worked out.

A *type* here is a set of *cases*, one of which the value is: that of `op if wide else null` holds
a record of `Op`, and null. It may hold more than can happen, and never less. So a use is a mistake
only if it suits no case, and `UNKNOWN` suits every use. The empty set is for what has no value,
such as an item of `[]`.
"""

import ast
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Protocol

from tablegen.source.nodes import Scalar

Sort = Literal["unknown", "null", "bool", "int", "text", "member", "record", "flags", "list", "map"]
Type = frozenset["Case"]

# Types can double with each constant, so a larger one forgets what it holds.
LARGEST = 10_000


class Family(Protocol):
    """An enum, a class, or the values that a parameter lists.

    Attributes:
        kin: The name that it shares with the enums and classes related to it, if that is known.
    """

    name: str
    noun: str
    kin: str
    flags: bool

    def has(self, name: str) -> bool:
        """Say whether some setting of the parameters may give it this name."""

    def names(self) -> Iterable[str]:
        """Return those to suggest."""

    def fields(self) -> Mapping[str, Type]:
        """Return those that one of its members or records may have."""


class Written(NamedTuple):
    """Text as it stands in `node`: the `part` of an expression, or all of a scalar."""

    text: str
    node: Scalar
    part: ast.expr | None = None


class Case(NamedTuple):
    """One thing that a value may be.

    Attributes:
        family: That of a member, a record or flags; of text that is one of its names; or of a
            list that is the whole enum or class.
        written: The text, if it is that and no other.
        keys, items: Those of a map or a list.
        parts: The type at each position or key, if these are all that there are.
        bounds: The lowest and the highest of a declared integer.
        declared: A declaration says so, and no edit of a constant or a call would change it.
    """

    sort: Sort
    family: Family | None = None
    written: Written | None = None
    keys: Type = frozenset()
    items: Type = frozenset()
    parts: tuple[tuple[int | str, Type], ...] | None = None
    bounds: tuple[int, int] | None = None
    declared: bool = False
    size: int = 1


NOTHING: Type = frozenset()
UNKNOWN, NULL, BOOL, INT, TEXT = (
    frozenset([Case(sort)]) for sort in ("unknown", "null", "bool", "int", "text")
)
NAMED = frozenset({"member", "record"})
TEXTS = NAMED | {"text"}
NUMBERS = frozenset({"int", "bool"})
LISTS = frozenset({"list", "flags"})
_WORDS = {"bool": "a bool", "int": "an integer", "list": "a list", "map": "a map"}


def one(case: Case) -> Type:
    return frozenset([case])


def union(types: Iterable[Type]) -> Type:
    return NOTHING.union(*types)


def text(written: Written) -> Type:
    return one(Case("text", written=written))


def named(family: Family) -> Type:
    """Return the type of a member or a record."""
    return one(Case("record" if family.noun == "record" else "member", family, declared=True))


def flags(family: Family) -> Type:
    return one(Case("flags", family, items=named(family), declared=True))


def whole(family: Family) -> Type:
    """Return the type of the name of an enum or a class."""
    return one(Case("list", family, items=named(family), declared=True))


def _holder(case: Case) -> Type:
    held = [case.keys, case.items, *(part for _, part in case.parts or ())]
    size = 1 + sum(inner.size for type_ in held for inner in type_)
    if size > LARGEST and case.parts:
        return _holder(case._replace(parts=None))
    if size > LARGEST:
        return one(Case(case.sort, keys=UNKNOWN, items=UNKNOWN))
    return one(case._replace(size=size))


def list_of(items: Type, declared: bool = False) -> Type:
    return _holder(Case("list", items=items, declared=declared))


def row_of(parts: list[Type]) -> Type:
    """Return the type of a list that has just these items."""
    return _holder(Case("list", items=union(parts), parts=tuple(enumerate(parts))))


def map_of(keys: Type, items: Type, declared: bool = False) -> Type:
    return _holder(Case("map", keys=keys, items=items, declared=declared))


def entries_of(entries: list[tuple[Type, Type]]) -> Type:
    """Return the type of a map that has just these keys and values."""
    texts = [only_text(key) for key, _ in entries]
    parts = tuple((t.text, item) for t, (_, item) in zip(texts, entries, strict=True) if t)
    keys, items = union(key for key, _ in entries), union(item for _, item in entries)
    return _holder(Case("map", keys=keys, items=items, parts=parts if all(texts) else None))


def fields_of(fields: Mapping[str, Type]) -> Type:
    """Return the type of a function's named results."""
    items, parts = union(fields.values()), tuple(fields.items())
    return _holder(Case("map", keys=TEXT, items=items, parts=parts, declared=True))


def only_text(type_: Type) -> Written | None:
    """Return the text that a value must be, if there is one."""
    return next(iter(type_)).written if len(type_) == 1 else None


def sorts(type_: Type) -> set[str]:
    """Return the sorts of its cases. Null is left out, since a test usually guards it."""
    return {case.sort for case in type_ if case.sort != "null"}


def is_never(type_: Type, wanted: Iterable[str]) -> bool:
    """Say whether a value is surely of none of the `wanted` sorts."""
    found = sorts(type_)
    return bool(found) and "unknown" not in found and found.isdisjoint(wanted)


def items_of(type_: Type) -> Type:
    """Return the type of what a loop over a value gives."""
    simple = {"unknown": UNKNOWN, "text": TEXT}
    return union(simple.get(c.sort) or (c.keys if c.sort == "map" else c.items) for c in type_)


def item_at(type_: Type, position: int) -> Type:
    """Return the type of one item of a list."""
    return union(
        case.parts[position][1]
        if case.sort == "list" and case.parts and -len(case.parts) <= position < len(case.parts)
        else items_of(one(case))
        for case in type_
    )


def describe(type_: Type) -> str:
    """Spell a type for a message."""

    def words(case: Case) -> str:
        if case.family and case.sort != "text":
            article = "a " if case.sort in NAMED else ""
            return f"{article}{case.sort.replace('list', 'all')} of {case.family.name}"
        return _WORDS.get(case.sort, case.sort)

    return " or ".join(sorted({words(case) for case in type_ if case.sort != "null"})) or "null"
