"""Terms: a written value, with any expressions in it, ready to be evaluated as one type."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tablegen import limits
from tablegen.errors import Mistakes, TablegenError, error, with_notes
from tablegen.evaluate.converters import CONDITION, Converter, Integer
from tablegen.evaluate.expressions import Expression, Scope
from tablegen.evaluate.values import FIELD_PREFIX, BareName, Map, Member, Problem, show
from tablegen.evaluate.work import TOO_DEEP, Settled
from tablegen.syntax.nodes import ListNode, MapNode, Node, Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace

Environment = Mapping[str, Any]
FAULTS = (Problem, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

_OUR_WORDS = {
    "NoneType": "null",
    "tuple": "list",
    "Names": "list",
    "FlagSet": "flags",
    "str": "text",
    "Map": "map",
    "Member": "member",
    "BareName": "name",
    "Record": "record",
    "Numeral": "int",
}


class Term:
    """A value that may depend on local names.

    Attributes:
        keys: Those of the local names that it mentions.
        calls: The functions that it calls.
    """

    keys: tuple[str, ...] = ()
    calls: frozenset[str] = frozenset()

    def __init__(self, node: Node, converter: Converter, label: str) -> None:
        self.node, self._converter, self._label = node, converter, label

    def at(self, environment: Environment) -> Any:
        """Return its value, or raise `TablegenError` with its position."""
        raise NotImplementedError

    def over(self, columns: Sequence[Sequence[Any]]) -> Sequence[Any]:
        """Return its value at each point of `columns`, one for each of `keys`.

        This is the fast way, and may raise any of `FAULTS`. `at` then says what is wrong.
        """
        points = zip(*columns, strict=True)
        return [self.at(dict(zip(self.keys, point, strict=True))) for point in points]

    def _fault(self, fault: Exception) -> TablegenError:
        message = _describe(fault)
        return error(f"{self._label}: {message}" if self._label else message, self.node.where)

    def _mention(self, parts: Sequence[Term]) -> None:
        self.keys = tuple(dict.fromkeys(key for part in parts for key in part.keys))
        self.calls = frozenset().union(*(part.calls for part in parts))


def _describe(fault: Exception) -> str:
    if isinstance(fault, Problem):
        return str(fault.args[0])
    if isinstance(fault, RecursionError):
        return TOO_DEEP
    if isinstance(fault, ZeroDivisionError):
        return "division by zero"
    if isinstance(fault, AttributeError):
        message = f"{show(fault.obj)} has no field '{str(fault.name).removeprefix(FIELD_PREFIX)}'"
        if isinstance(fault.obj, Member):
            return f"{message}; a member has 'name' and 'value'"
        if isinstance(fault.obj, BareName):
            return f"{message}: several enums or classes have that name, or a 'when' left it out"
        if isinstance(fault.obj, str):
            return f"{message}: it is text; a list of records or members starts with '='"
        return message
    if isinstance(fault, ValueError):
        return str(fault)  # It may quote the user's own text.
    message = re.sub(r"^\S*(<lambda>|\b_\w+)\(\)", "the function", str(fault))
    return re.sub(rf"\b({'|'.join(_OUR_WORDS)})\b", lambda word: _OUR_WORDS[word[0]], message)


class Literal(Term):
    """A scalar. It is read on first use, since it may name a record that is still being made."""

    node: Scalar
    _value: tuple[Any] | None = None

    def at(self, environment: Environment) -> Any:
        if self._value is None:
            try:
                self._value = (self._converter.read(self.node),)
            except Problem as problem:
                raise self._fault(problem) from None
        return self._value[0]


class Computed(Term):
    """An expression."""

    def __init__(self, node: Scalar, converter: Converter, label: str, code: Expression) -> None:
        super().__init__(node, converter, label)
        self._code, self.keys, self.calls = code, code.keys, code.calls
        self._run, self._check = code.run, converter.one

    def at(self, environment: Environment) -> Any:
        try:
            return self._check(self._run(environment))
        except (*FAULTS, RecursionError) as fault:
            raise self._fault(fault) from None
        except Settled:
            raise
        except TablegenError as failure:
            if not self.calls:
                raise
            raise with_notes(failure, [f"from {self.node.where}"]) from None

    def over(self, columns: Sequence[Sequence[Any]]) -> Sequence[Any]:
        return self._converter.many(self._code.over(columns, isinstance(self._converter, Integer)))


class Collection(Term):
    """A written list or, if it has `names`, a mapping."""

    def __init__(
        self, node: Node, converter: Converter, label: str, parts: list[Term], names: Any = None
    ) -> None:
        super().__init__(node, converter, label)
        self._mention(parts)
        self._parts, self._names = parts, names
        self._constant: Any = None

    def at(self, environment: Environment) -> Any:
        if self._constant is not None:
            return self._constant
        values = tuple([part.at(environment) for part in self._parts])
        try:
            whole = values if self._names is None else Map(zip(self._names, values, strict=True))
            value = self._converter.one(whole)
        except Problem as problem:
            raise self._fault(problem) from None
        if not self.keys:
            self._constant = value
        return value


class AllOf(Term):
    """Conditions, tested in order until one fails."""

    def __init__(self, node: Node, parts: list[Term]) -> None:
        super().__init__(node, CONDITION, "")
        self._mention(parts)
        self._parts = parts

    def at(self, environment: Environment) -> Any:
        for part in self._parts:  # noqa: SIM110 (a generator costs more than the conditions do)
            if not part.at(environment):
                return False
        return True


class Terms:
    """Makes terms for the places that share one scope."""

    def __init__(self, namespace: Namespace, scope: Scope | None = None) -> None:
        self._namespace, self._scope = namespace, scope or {}
        self._compiled: dict[str, Expression] = {}

    def term(self, node: Node, converter: Converter, label: str = "") -> Term:
        """Return the term for `node`. Messages about its value start with `label`."""
        if isinstance(node, Scalar):
            if not node.is_expression:
                return Literal(node, converter, label)
            if node.text not in self._compiled:
                self._compiled[node.text] = Expression(node, self._scope, self._namespace)
            return Computed(node, converter, label, self._compiled[node.text])
        mistakes = Mistakes()
        parts: list[Term] = []
        names: dict[Any, None] | None = {} if isinstance(node, MapNode) else None
        for key, child, inner in self._children(node, converter, label):
            if names is not None:
                if key in names:
                    mistakes.add(f"the key {show(key)} is repeated", child.where)
                names[key] = None
            try:
                parts.append(self.term(child, inner, label))
            except TablegenError as failure:
                mistakes.keep(failure)
        mistakes.raise_any()
        return Collection(node, converter, label, parts, names)

    def _children(
        self, node: Node, converter: Converter, label: str
    ) -> list[tuple[Any, Node, Converter]]:
        place = node
        children: list[tuple[Any, Node, Converter]] = []
        try:
            if isinstance(node, ListNode):
                if len(node.items) > limits.LENGTH:
                    raise Problem(f"a list longer than {limits.LENGTH:,}")
                item = converter.item()
                children = [(None, child, item) for child in node.items]
            elif isinstance(node, MapNode):
                for text, place in node.keys.items():
                    if node.keys[text].is_expression:
                        raise Problem("a key cannot be an expression; write the map as one")
                    key, inner = converter.entry(place)
                    children.append((key, node[text], inner))
        except Problem as problem:
            raise Term(place, converter, label)._fault(problem) from None
        return children

    def conditions(self, declaration: MapNode, key: str = "when") -> list[Term]:
        """Return a term for each condition under `key`."""
        return each_of(lambda node: self.term(node, CONDITION, key), declaration.items(key))

    def condition(self, declaration: MapNode, key: str = "when") -> Term | None:
        """Return one term for all the conditions under `key`, if there are any."""
        parts = self.conditions(declaration, key)
        return AllOf(declaration[key], parts) if len(parts) > 1 else next(iter(parts), None)


def each_of(make: Callable[[Any], Any], items: Any) -> list[Any]:
    """Return `make` of each item, or raise the mistakes of all of them."""
    mistakes, made = Mistakes(), []
    for item in items:
        try:
            made.append(make(item))
        except TablegenError as failure:
            mistakes.keep(failure)
    mistakes.raise_any()
    return made
