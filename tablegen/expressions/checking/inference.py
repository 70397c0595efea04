"""The type of each part of one expression, from those of the names in it."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from tablegen.diagnostics import lacks, suggest
from tablegen.expressions.checking import cases, results
from tablegen.expressions.checking.cases import (
    BOOL,
    INT,
    LISTS,
    NAMED,
    NOTHING,
    NULL,
    NUMBERS,
    TEXT,
    TEXTS,
    UNKNOWN,
    Case,
    Type,
    Written,
    describe,
    items_of,
    sorts,
    union,
)
from tablegen.expressions.checking.findings import Judge, written_parts

_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


class ArgumentTypes(Protocol):
    """A function's arguments, and the declared types of those that have one."""

    arguments: Sequence[str]
    declared: Sequence[Type]


class Surroundings(NamedTuple):
    """What the names in an expression stand for: the types of values, and declared functions."""

    value: Callable[[Written], Type]
    function: Callable[[str], ArgumentTypes | None]
    call: Callable[[Any, Sequence[Type]], Type]  # Gives the type of a function's result.


class Inference:
    """Works out types from the leaves up, and has `findings` judge each use on the way.

    Attributes:
        types: That of each part that it has seen.
    """

    def __init__(self, around: Surroundings, findings: Judge) -> None:
        self._around, self._findings = around, findings
        self._bound: dict[str, Type] = {}
        self.types: dict[ast.expr, Type] = {}
        self.arguments: list[tuple[ast.expr, Type]] = []  # Each with its declared type.

    def infer(self, node: ast.expr) -> Type:
        method = getattr(self, f"_{type(node).__name__.lower()}", None)
        found = self.types[node] = method(node) if method else UNKNOWN
        return found

    def _written(self, text: str, node: ast.expr) -> Written:
        return Written(text, self._findings.node, node)

    def _constant(self, node: ast.Constant) -> Type:
        if isinstance(node.value, str):
            return cases.text(self._written(node.value, node))
        return NULL if node.value is None else BOOL if isinstance(node.value, bool) else INT

    def _name(self, node: ast.Name) -> Type:
        if node.id in self._bound:
            return self._bound[node.id]
        return self._around.value(self._written(node.id, node))

    def _attribute(self, node: ast.Attribute) -> Type:
        return self._field(self.infer(node.value), self._written(node.attr, node))

    def _field(self, owner: Type, name: Written) -> Type:
        found = [_field_of(case, name.text) for case in owner if case.sort != "null"]
        if self._findings.wanted:
            self._findings.names(_keys_of(owner), cases.text(name), [name.part])
            if found and all(type_ is None for type_ in found):
                self._lacks_field(owner, name)
                return UNKNOWN
        return union(filter(None, found))

    def _lacks_field(self, owner: Type, name: Written) -> None:
        known = sorted({field for case in owner for field in _field_names(case)})
        if sorts(owner) == {"map"} and not all(c.declared for c in owner if c.sort == "map"):
            # A key that a constant lacks today may be tested for, so only a slip counts.
            is_tested = self._findings.node.text.count(name.text) > 1
            if not is_tested and suggest(name.text, known, listing=0):
                self._findings.warn(lacks("the map", "key", name.text, known), name.part)
        else:
            self._findings.warn(lacks(describe(owner), "field", name.text, known), name.part)

    def _subscript(self, node: ast.Subscript) -> Type:
        owner = self.infer(node.value)
        self._findings.need(owner, results.LOOPED | NAMED, "'[]' needs a list or a map", node)
        if isinstance(node.slice, ast.Slice):
            for bound in filter(None, (node.slice.lower, node.slice.upper, node.slice.step)):
                self._findings.need(self.infer(bound), NUMBERS, "a slice needs integers", bound)
            return union(_slice_of(case) for case in owner)
        key = self.infer(node.slice)
        name = cases.only_text(key)
        if name and name.part is node.slice and not sorts(owner) & {"member", "text"}:
            return self._field(owner, name)
        if sorts(owner) == {"map"}:
            self._findings.compare(key, items_of(owner), node, [node.slice, node.value])
        elif sorts(owner) <= LISTS and not any(case.family for case in owner):
            self._findings.need(key, NUMBERS, "a position in a list is an integer", node.slice)
        match node.slice:
            case ast.Constant(int(position)):
                pass
            case ast.UnaryOp(ast.USub(), ast.Constant(int(back))):
                position = -back
            case _:
                return union(_item_of(case, key) for case in owner)
        rows = frozenset(case for case in owner if case.sort == "list")
        return cases.item_at(rows, position) | union(_item_of(case, key) for case in owner - rows)

    def _binop(self, node: ast.BinOp) -> Type:
        left, right = self.infer(node.left), self.infer(node.right)
        result = results.of_operator(node.op, left, right)
        if result is None:
            symbol = ast.unparse(ast.BinOp(ast.Name(""), node.op, ast.Name(""))).strip()
            hint = "; use number()" if sorts(left | right) & (NAMED | {"flags"}) else ""
            message = f"'{symbol}' cannot join {describe(left)} and {describe(right)}{hint}"
            self._findings.warn(message, node)
            return UNKNOWN
        if sorts(result) == {"flags"}:
            self._findings.names(result, _flat(right), list(written_parts(node.right)))
        return result

    def _unaryop(self, node: ast.UnaryOp) -> Type:
        operand = self.infer(node.operand)
        if isinstance(node.op, ast.Not):
            return BOOL
        self._findings.need(operand, NUMBERS, "a sign or '~' needs an integer", node)
        return INT

    def _boolop(self, node: ast.BoolOp) -> Type:
        return union(map(self.infer, node.values))

    def _ifexp(self, node: ast.IfExp) -> Type:
        self.infer(node.test)
        return self.infer(node.body) | self.infer(node.orelse)

    def _compare(self, node: ast.Compare) -> Type:
        if not self._findings.wanted:
            return BOOL
        left = node.left
        self.infer(left)
        for operator, right in zip(node.ops, node.comparators, strict=True):
            self.infer(right)
            if isinstance(operator, ast.Eq | ast.NotEq):
                self._equal(left, right, node)
            elif isinstance(operator, ast.In | ast.NotIn):
                self._search(left, right, node)
            elif isinstance(operator, _ORDERS):
                self._order(left, right, node)
            left = right
        return BOOL

    def _equal(self, left: ast.expr, right: ast.expr, node: ast.expr) -> None:
        one, other = self.types[left], self.types[right]
        if "flags" in sorts(one | other):
            one, other = _flat(one), _flat(other)
        self._findings.compare(one, other, node, [left, right])

    def _search(self, item: ast.expr, holder: ast.expr, node: ast.expr) -> None:
        """Judge `item in holder`, or a method that looks for it there."""
        sought, type_ = self.types[item], self.types[holder]
        self._findings.need(type_, results.LOOPED | NAMED, "'in' needs a list", holder)
        if not sorts(type_) <= LISTS | {"map"}:
            return
        if any(case.family for case in type_):
            if all(case.family and case.family.flags for case in type_ if case.sort != "null"):
                sought = _flat(sought)
            # This is how to ask whether there is such a name, so only one written here is judged.
            if any(case.sort == "list" for case in type_) and not any(written_parts(item)):
                sought = frozenset(case._replace(written=None) for case in sought)
        self._findings.compare(sought, items_of(type_), node, [item, holder])

    def _order(self, left: ast.expr, right: ast.expr, node: ast.expr) -> None:
        one, other = self.types[left], self.types[right]
        for ordered, beside, part in ((one, other, right), (other, one, left)):
            if self._findings.numbers(ordered, beside, node):
                return
            if sorts(ordered) == {"member"}:
                self._findings.names(ordered, beside, list(written_parts(part)))
        if {"flags"} in (sorts(one), sorts(other)):
            self._findings.warn("sets of flags have no order; use 'in', or number()", node)
        elif any(
            cases.is_never(a, NUMBERS) and sorts(b) == {"int"}
            for a, b in ((one, other), (other, one))
        ):
            self._findings.warn(f"cannot order {describe(one)} and {describe(other)}", node)

    def _each(self, node: ast.expr) -> Type:
        looped = self.infer(node)
        self._findings.need(looped, results.LOOPED, "expected a list", node)
        return items_of(looped)

    def _list(self, node: ast.List | ast.Tuple) -> Type:
        parts = [
            self._each(item.value) if isinstance(item, ast.Starred) else self.infer(item)
            for item in node.elts
        ]
        unpacks = any(isinstance(item, ast.Starred) for item in node.elts)
        return cases.list_of(union(parts)) if unpacks else cases.row_of(parts)

    _tuple = _list

    def _dict(self, node: ast.Dict) -> Type:
        entries = []
        for key, value in zip(node.keys, map(self.infer, node.values), strict=True):
            if key:
                entries.append((self.infer(key), value))
            else:
                values = union(_item_of(case, UNKNOWN) for case in value)
                entries.append((items_of(value) | UNKNOWN, values))
        return cases.entries_of(entries)

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp | ast.DictComp) -> Type:
        outer, self._bound = self._bound, dict(self._bound)
        for loop in node.generators:
            self._bind(loop.target, self._each(loop.iter))
            for test in loop.ifs:
                self.infer(test)
        if isinstance(node, ast.DictComp):
            result = cases.map_of(self.infer(node.key), self.infer(node.value))
        else:
            result = cases.list_of(self.infer(node.elt))
        self._bound = outer
        return result

    _generatorexp = _dictcomp = _listcomp

    def _bind(self, target: ast.expr, type_: Type) -> None:
        if isinstance(target, ast.Name):
            self._bound[target.id] = type_
        elif isinstance(target, ast.Tuple | ast.List):
            for position, inner in enumerate(target.elts):
                self._bind(inner, cases.item_at(type_, position))

    def _joinedstr(self, node: ast.JoinedStr) -> Type:
        for part in node.values if self._findings.wanted else ():
            if isinstance(part, ast.FormattedValue):
                shown = self.infer(part.value)
                self._findings.need(shown, NUMBERS | TEXTS, "expected text or a number", part.value)
                if part.format_spec:
                    self.infer(part.format_spec)
        return TEXT

    def _call(self, node: ast.Call) -> Type:
        arguments = list(map(self.infer, node.args))
        named = {keyword.arg: keyword.value for keyword in node.keywords}
        keywords = union(map(self.infer, named.values()))
        if isinstance(node.func, ast.Attribute):
            return self._method(node, node.func)
        if not isinstance(node.func, ast.Name):
            return UNKNOWN
        name = node.func.id
        if function := self._around.function(name):
            rest = function.arguments[len(arguments) :]
            if len(arguments) > len(function.arguments) or set(rest) != set(named):
                return UNKNOWN
            parts = [*node.args, *(named[argument] for argument in rest)]
            self.arguments += zip(parts, function.declared, strict=False)
            return self._around.call(function, [self.types[part] for part in parts])
        if name in results.NEEDS and arguments:
            wanted, words = results.NEEDS[name]
            self._findings.need(arguments[0], wanted, f"{name}() needs {words}", node)
        return results.of_builtin(name, arguments, keywords)

    def _method(self, node: ast.Call, method: ast.Attribute) -> Type:
        owner, name = self.infer(method.value), method.attr
        found = [results.of_method(case, name) for case in owner if case.sort != "null"]
        if found and all(type_ is None for type_ in found):
            self._findings.warn(f"{describe(owner)} has no method '{name}'", method)
            return UNKNOWN
        if name in ("count", "index", "get") and node.args and self._findings.wanted:
            sought = node.args[0]
            # Another class's record is a fine name to find one by.
            by_name = (
                name == "get" and sorts(self.types[sought]) <= NAMED and "list" in sorts(owner)
            )
            if not by_name:
                self._search(sought, method.value, node)
        if name == "get":
            found.append(self.types[node.args[1]] if len(node.args) > 1 else NULL)
        return union(filter(None, found))


def _field_of(case: Case, name: str) -> Type | None:
    """Return the type of `x.name`, or None if this case has no such field."""
    if case.sort in NAMED and case.family:
        return case.family.fields().get(name)
    if case.sort == "map":
        return case.items if case.parts is None else dict(case.parts).get(name)
    if case.sort == "list" and case.family:
        return case.items
    # A name that several enums have is taken for text.
    return UNKNOWN if case.sort == "unknown" or (case.written and name == "name") else None


def _field_names(case: Case) -> list[str]:
    if case.sort in NAMED and case.family:
        return list(case.family.fields())
    return [str(key) for key, _ in case.parts or ()] if case.sort == "map" else []


def _keys_of(owner: Type) -> Type:
    """Return what a name must be to find something in a map, an enum or a class."""
    return union(
        case.keys if case.sort == "map" else case.items if case.sort == "list" else UNKNOWN
        for case in owner
        if case.sort != "null"
    )


def _item_of(case: Case, key: Type) -> Type:
    if case.sort in ("unknown", "record"):
        return UNKNOWN
    if case.sort == "map" and case.parts and all(other.written for other in key):
        wanted = {other.written.text for other in key if other.written}
        return union(item for name, item in case.parts if name in wanted)
    return TEXT if case.sort in TEXTS else case.items


def _slice_of(case: Case) -> Type:
    if case.sort in LISTS:
        return cases.list_of(case.items)
    return TEXT if case.sort in TEXTS else UNKNOWN if case.sort == "unknown" else NOTHING


def _flat(type_: Type) -> Type:
    """Return the type of the flags that a value stands for, alone or in a list."""
    return union(case.items if case.sort in LISTS else cases.one(case) for case in type_)
