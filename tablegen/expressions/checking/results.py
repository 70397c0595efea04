"""The type of what each operator, built-in function and method gives."""

import ast
from collections.abc import Callable, Sequence

from tablegen.expressions.builtins import LIST_METHODS, MAP_METHODS, TEXT_METHODS
from tablegen.expressions.checking import cases
from tablegen.expressions.checking.cases import (
    BOOL,
    INT,
    LISTS,
    NAMED,
    NOTHING,
    NUMBERS,
    TEXT,
    TEXTS,
    UNKNOWN,
    Case,
    Type,
    items_of,
    list_of,
    union,
)

LOOPED = LISTS | {"text", "map"}
_A_LIST, _AN_INTEGER = (LOOPED, "a list"), (NUMBERS, "an integer")
# What the first argument must be.
NEEDS: dict[str, tuple[frozenset[str], str]] = {
    **dict.fromkeys(("abs", "bit_length", "ceil_div", "hex", "popcount", "range"), _AN_INTEGER),
    **dict.fromkeys(("all", "any", "dict", "enumerate", "list", "reversed"), _A_LIST),
    **dict.fromkeys(("sorted", "sum", "unique", "zip"), _A_LIST),
    "int": (NUMBERS | {"text"}, "a number or text"),
    "len": (LOOPED | NAMED, "a list"),
    "number": (NAMED | LISTS, "a member, a record or flags"),
    "str": (NUMBERS | TEXTS, "a number, text or a name"),
}
_FIXED = {
    **dict.fromkeys(("abs", "bit_length", "ceil_div", "int", "len", "number", "popcount"), INT),
    **dict.fromkeys(("all", "any", "bool"), BOOL),
    **dict.fromkeys(("hex", "str"), TEXT),
    "range": list_of(INT),
}
_OF_TEXT = {
    **dict.fromkeys(("count", "find"), INT),
    **dict.fromkeys(("endswith", "isdigit", "startswith"), BOOL),
    "split": list_of(TEXT),
}


def of_builtin(name: str, arguments: Sequence[Type], keyword: Type) -> Type:
    """Return the type of a call. `keyword` is that of its one named argument, if it has one."""
    if name in _FIXED or not arguments:
        return _FIXED.get(name, UNKNOWN)
    items = items_of(arguments[0])
    match name:
        case "list" | "reversed" | "sorted" | "unique":
            return list_of(items)
        case "max" | "min":
            return (items if len(arguments) == 1 else union(arguments)) | keyword
        case "enumerate":
            return list_of(cases.row_of([INT, items]))
        case "zip":
            return list_of(cases.row_of(list(map(items_of, arguments))))
        case "dict" if cases.sorts(arguments[0]) == {"list"}:
            return cases.map_of(cases.item_at(items, 0), cases.item_at(items, 1))
        case "dict" if cases.sorts(arguments[0]) == {"map"}:
            return arguments[0]
        case "sum" if cases.sorts(union([items, *arguments[1:]])) <= NUMBERS:
            return INT
        case "sum" if len(arguments) == 2 and cases.sorts(items | arguments[1]) <= LISTS:
            return list_of(items_of(items | arguments[1]))
    return UNKNOWN


def of_method(case: Case, name: str) -> Type | None:
    """Return the type of a method's result, but for the default of `get`; None if it lacks it."""
    if case.sort in TEXTS and name in TEXT_METHODS:
        return _OF_TEXT.get(name, TEXT)
    if case.sort in LISTS and name in LIST_METHODS:
        return INT
    if case.sort == "list" and case.family and name == "get":
        return case.items
    if case.sort == "map" and name in MAP_METHODS:
        if name == "items":
            return list_of(cases.row_of([case.keys, case.items]))
        return case.items if name == "get" else list_of(case.keys if name == "keys" else case.items)
    return UNKNOWN if case.sort == "unknown" else None


def of_operator(operator: ast.operator, left: Type, right: Type) -> Type | None:
    """Return the type of `left + right` or the like; None if no two cases allow it."""
    sides = [cases.sorts(left), cases.sorts(right)]
    if not all(sides):
        return NOTHING
    rule = _RULES.get(type(operator))
    if "unknown" in sides[0] | sides[1]:
        return UNKNOWN if rule else INT
    numbers = INT if all(side & NUMBERS for side in sides) else NOTHING
    return (numbers | (rule(left, right) if rule else NOTHING)) or None


def _only(type_: Type, sorts: frozenset[str] | set[str]) -> Type:
    return frozenset(case for case in type_ if case.sort in sorts)


def _added(left: Type, right: Type) -> Type:
    texts = TEXT if _only(left, TEXTS) and _only(right, TEXTS) else NOTHING
    lists = _only(left, LISTS), _only(right, LISTS)
    return texts | (list_of(items_of(union(lists))) if all(lists) else NOTHING)


def _multiplied(left: Type, right: Type) -> Type:
    repeated = union(a for a, b in ((left, right), (right, left)) if _only(b, NUMBERS))
    lists = _only(repeated, LISTS)
    texts = TEXT if _only(repeated, {"text"}) else NOTHING
    return texts | (list_of(items_of(lists)) if lists else NOTHING)


def _bitwise(left: Type, right: Type) -> Type:
    return BOOL if _only(left, {"bool"}) and _only(right, {"bool"}) else NOTHING


def _joined(left: Type, right: Type) -> Type:
    enums = {case.family for case in _only(left, {"member", "flags"})}
    result = union(cases.flags(enum) for enum in enums if enum and enum.flags)
    if not _only(right, TEXTS | LISTS):
        result = NOTHING
    if all(maps := (_only(left, {"map"}), _only(right, {"map"}))):
        both = union(maps)
        result |= cases.map_of(items_of(both), union(case.items for case in both))
    return result | _bitwise(left, right)


# Those that take more than integers.
_RULES: dict[type, Callable[[Type, Type], Type]] = {
    ast.Add: _added,
    ast.Mult: _multiplied,
    ast.BitXor: _bitwise,
    ast.BitOr: _joined,
    ast.BitAnd: _joined,
}
