"""Terms, which are values as they are written, compiled for the type that their place asks for.

In `set: {sizes: [1, =n * 2]}`, the list is a term, and so is each of its items. It gives `(1, 8)`
in the environment `{"n": 4}`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tablegen import limits
from tablegen.diagnostics import (
    Mistakes,
    RunawayError,
    TablegenError,
    UnplacedError,
    gather_each,
    with_notes,
)
from tablegen.expressions.compiler import Expression
from tablegen.expressions.converters import ANYTHING, CONDITION, Converter, Integer
from tablegen.expressions.globals import Globals
from tablegen.expressions.scopes import Scope, Site, TypedScope
from tablegen.expressions.values import FIELD_PREFIX, BareName, Map, Member, show
from tablegen.source.nodes import ListNode, MapNode, Node, Scalar

Environment = Mapping[str, Any]
EXPRESSION_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

_OUR_WORDS = {
    "NoneType": "null",
    "tuple": "list",
    "NamedList": "list",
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

        This is the fast way. If it raises one of `EXPRESSION_ERRORS`, `at` says what is wrong.
        """
        points = zip(*columns, strict=True)
        return [self.at(dict(zip(self.keys, point, strict=True))) for point in points]

    def _placed(self, cause: Exception) -> TablegenError:
        if isinstance(cause, MemoryError):
            cause.__traceback__ = None  # Its frames hold what filled the memory.
            cause = RunawayError("out of memory")
        mistake = cause if isinstance(cause, UnplacedError) else UnplacedError(_describe(cause))
        return (mistake.labelled(self._label) if self._label else mistake).at(self.node.where)


def _describe(cause: Exception) -> str:
    if isinstance(cause, RecursionError):
        return limits.TOO_LONG_A_CHAIN
    if isinstance(cause, ZeroDivisionError):
        return "division by zero"
    if isinstance(cause, AttributeError):
        message = f"{show(cause.obj)} has no field '{str(cause.name).removeprefix(FIELD_PREFIX)}'"
        if isinstance(cause.obj, Member):
            return f"{message}; a member has 'name' and 'value'"
        if isinstance(cause.obj, BareName):
            return f"{message}: several enums or classes have that name, or a 'when' left it out"
        if isinstance(cause.obj, str):
            return f"{message}: it is text; a list of records or members starts with '='"
        return message
    if isinstance(cause, ValueError):
        return str(cause)  # It may quote the user's own text.
    message = re.sub(r"^\S*(<lambda>|\b_\w+)\(\)", "the function", str(cause))
    return re.sub(rf"\b({'|'.join(_OUR_WORDS)})\b", lambda word: _OUR_WORDS[word[0]], message)


class Given(Term):
    """A value that Python works out, from the local names that have these `keys`."""

    def __init__(self, node: Node, at: Callable[[Environment], Any], *keys: str) -> None:
        super().__init__(node, ANYTHING, "")
        self._at, self.keys = at, keys

    def at(self, environment: Environment) -> Any:
        return self._at(environment)


class Literal(Term):
    """A scalar. It is read on first use, since it may name a record that is still being made."""

    node: Scalar
    _value: tuple[Any] | None = None

    def at(self, environment: Environment) -> Any:
        if self._value is None:
            try:
                self._value = (self._converter.read(self.node),)
            except UnplacedError as mistake:
                raise self._placed(mistake) from None
        return self._value[0]


class Computed(Term):
    """An expression."""

    def __init__(self, node: Scalar, converter: Converter, label: str, code: Expression) -> None:
        super().__init__(node, converter, label)
        self._code, self.keys, self.calls = code, code.keys, code.calls
        self._check = converter.check

    def at(self, environment: Environment) -> Any:
        try:
            return self._check(self._code.run(environment))
        except (*EXPRESSION_ERRORS, RecursionError, MemoryError) as cause:
            raise self._placed(cause) from None
        except TablegenError as failure:
            if not self.calls:
                raise
            raise with_notes(failure, [f"from {self.node.where}"]) from None

    def over(self, columns: Sequence[Sequence[Any]]) -> Sequence[Any]:
        is_integer = isinstance(self._converter, Integer)
        return self._converter.check_column(self._code.over(columns, is_integer))


class _Compound(Term):
    def __init__(self, node: Node, converter: Converter, label: str, parts: list[Term]) -> None:
        super().__init__(node, converter, label)
        self._parts = parts
        self.keys = tuple(dict.fromkeys(key for part in parts for key in part.keys))
        self.calls = frozenset().union(*(part.calls for part in parts))


class Collection(_Compound):
    """A written list or, if it has `names`, a mapping."""

    names: Iterable[Any] | None = None
    _constant: Any = None  # Or the budget would pay for a fixed list at each use.

    def at(self, environment: Environment) -> Any:
        if self._constant is not None:
            return self._constant
        values = tuple([part.at(environment) for part in self._parts])
        try:
            whole = values if self.names is None else Map(zip(self.names, values, strict=True))
            value = self._converter.check(whole)
        except UnplacedError as mistake:
            raise self._placed(mistake) from None
        if not self.keys:
            self._constant = value
        return value


class AllOf(_Compound):
    """Conditions, tested in order until one fails."""

    def at(self, environment: Environment) -> Any:
        return all(part.at(environment) for part in self._parts)


class TermCompiler:
    """Makes terms for the places that share one scope."""

    def __init__(self, globals_: Globals, scope: Scope) -> None:
        self._globals, self._scope = globals_, scope
        # A rule that no call matches is never read.
        self._may_go_unread = isinstance(scope, TypedScope) and bool(scope.origins.function)

    def term(self, node: Node, converter: Converter, label: str = "") -> Term:
        """Return the term for `node`. Messages about its value start with `label`."""
        if isinstance(node, Scalar):
            if not node.is_expression:
                if self._may_go_unread and type(converter) is not Converter:
                    self._globals.sites.append(Site(node, self._scope, converter))
                return Literal(node, converter, label)
            code = Expression(node, self._scope, self._globals)
            site = Site(node, self._scope, converter, code.tree, code.calls, code.keys)
            self._globals.sites.append(site)
            return Computed(node, converter, label, code)
        mistakes, parts, names = Mistakes(), [], dict[Any, None]()
        for key, child, inner in self._children(node, converter, label):
            if isinstance(node, MapNode):
                if key in names:
                    mistakes.add(f"the key {show(key)} is repeated", child.where)
                names[key] = None
            try:
                parts.append(self.term(child, inner, label))
            except TablegenError as failure:
                mistakes.keep(failure)
        mistakes.raise_any()
        collection = Collection(node, converter, label, parts)
        collection.names = names if isinstance(node, MapNode) else None
        return collection

    def _children(
        self, node: Node, converter: Converter, label: str
    ) -> list[tuple[Any, Node, Converter]]:
        place = node
        children: list[tuple[Any, Node, Converter]] = []
        try:
            if isinstance(node, ListNode):
                if len(node.items) > limits.LENGTH:
                    raise UnplacedError(f"a list longer than {limits.LENGTH:,}")
                item = converter.item()
                children = [(None, child, item) for child in node.items]
            elif isinstance(node, MapNode):
                for text, place in node.keys.items():
                    if node.keys[text].is_expression:
                        raise UnplacedError("a key cannot be an expression; write the map as one")
                    key, inner = converter.entry(place)
                    children.append((key, node[text], inner))
                place = node
                limits.check_hashes([key for key, _, _ in children])
        except UnplacedError as mistake:
            raise Term(place, converter, label)._placed(mistake) from None
        return children

    def value(
        self, declaration: MapNode, key: str, converter: Converter, default: Any = None
    ) -> Any:
        """Return the value under `key`, which uses no local name, or else `default`."""
        return self.term(declaration[key], converter, key).at({}) if key in declaration else default

    def conditions(self, declaration: MapNode, key: str = "when") -> list[Term]:
        """Return a term for each condition under `key`."""
        written = declaration.entries.get(key)
        if isinstance(written, ListNode) and not written.items and key != "assert":
            message = f"'{key}' is empty, so it always holds; give it a condition, or remove it"
            self._globals.warnings.add(message, declaration.keys[key].where)
        return gather_each(lambda node: self.term(node, CONDITION, key), declaration.items(key))

    def condition(self, declaration: MapNode, key: str = "when") -> Term | None:
        """Return one term for all the conditions under `key`, if there are any."""
        parts = self.conditions(declaration, key)
        if len(parts) > 1:
            return AllOf(declaration[key], CONDITION, key, parts)
        return parts[0] if parts else None
