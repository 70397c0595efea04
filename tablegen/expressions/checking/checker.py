"""Follows types from one declaration to another: through constants, `let`s, axes and calls."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from tablegen.diagnostics import Diagnostic, TablegenError, UnplacedError
from tablegen.expressions.checking import cases
from tablegen.expressions.checking.cases import NULL, UNKNOWN, Family, Type, Written
from tablegen.expressions.checking.expectations import Expectation, declared_type
from tablegen.expressions.checking.findings import Judge
from tablegen.expressions.checking.inference import Inference, Surroundings
from tablegen.expressions.converters import ANYTHING
from tablegen.expressions.scopes import Origins, Scope, Site, TypedScope
from tablegen.expressions.trees import parse
from tablegen.source.nodes import ListNode, MapNode, Node, Scalar

_K = TypeVar("_K")
_WORDS = {"true": cases.BOOL, "false": cases.BOOL, "null": NULL}
_SIMPLE = {int: cases.INT, bool: cases.BOOL, type(None): NULL}
# A function's result is worked out for so many kinds of call, and then for any arguments.
_MOST_CALLS = 8
# What has a mistake of its own is reported by whatever works it out.
_FAILURES = (TablegenError, UnplacedError, RecursionError)


class UntypedConstant(NamedTuple):
    """A constant without a declared type: what is written for it, and where it is declared."""

    node: Node
    names: "Names"


@dataclass(eq=False)
class DeclaredFunction:
    """A declared function. `declared` is empty, and `result` None, if they are not declared."""

    names: "Names"
    origins: Origins
    arguments: Sequence[str]
    declared: Sequence[Type]
    result: Type | None
    values: Sequence[Node]


class Names(Protocol):
    """The global names of one set of declarations, and the expressions compiled in it."""

    sites: Sequence[Site]

    def value(self, name: str) -> Type | UntypedConstant | None:
        """Return what a parameter, a constant, an enum or a class stands for."""

    def bare(self, name: Written) -> Type:
        """Return the type of the name of a member or a record."""

    def function(self, name: str) -> DeclaredFunction | None: ...

    def family(self, noun: str, name: str) -> Family: ...

    def field(self, of: str, key: str) -> Type:
        """Return the type of what a record of a class holds under a key of its scope."""


class _Frame(NamedTuple):
    """The types of one declaration's local names. Only a frame that `reports` has findings."""

    names: Names
    origins: Origins | None
    reports: bool
    known: dict[str, Type]


class Checker:
    """Checks each expression that has been compiled so far, once.

    An argument without a declared type has those of all that is passed to it, so a function is
    checked after its callers.

    Attributes:
        trusts_calls: A finding rests on such arguments, so it holds only if no call is unseen.
    """

    def __init__(self, every: Iterable[Names]) -> None:
        self.found: list[Diagnostic] = []
        self.trusts_calls = False
        self._sites = [(names, site) for names in every for site in names.sites]
        self._trees = {site.node: site.tree for _, site in self._sites if site.tree}
        self._unchecked = set(range(len(self._sites)))
        self._callers: dict[DeclaredFunction | None, list[int]] = defaultdict(list)
        for number, (names, site) in enumerate(self._sites):
            for name in site.calls:
                with suppress(*_FAILURES):
                    self._callers[names.function(name)].append(number)
        self._passed: dict[DeclaredFunction, list[Sequence[Type]]] = defaultdict(list)
        self._results: dict[DeclaredFunction, dict[tuple[Type, ...], Type]] = defaultdict(dict)
        self._frames: dict[Origins, _Frame] = {}
        self._constants: dict[UntypedConstant, Type] = {}

    def run(self) -> None:
        for number in range(len(self._sites)):
            self._check(number)

    def _check(self, number: int) -> None:
        if number not in self._unchecked:
            return
        self._unchecked.remove(number)
        names, site = self._sites[number]
        try:
            frame = self._frame(names, site.scope)
            before, wanted = len(self.found), declared_type(site.converter, names.family)
            findings = Judge(site.node, self.found)
            if site.tree is None:
                Expectation({}, findings).literal(site.node, site.converter, wanted)
                return
            inference = Inference(self._around(frame, site.scope), findings)
            inference.infer(site.tree)
            expectation = Expectation(inference.types, findings)
            for part, type_ in [(site.tree, wanted), *inference.arguments]:
                expectation.check(part, type_)
            if len(self.found) > before and frame.origins and frame.origins.function:
                self.trusts_calls = True
        except _FAILURES:
            for called in site.calls:
                with suppress(*_FAILURES):
                    if function := names.function(called):
                        self._passed[function].append([UNKNOWN] * len(function.arguments))

    def _frame(self, names: Names, scope: Scope) -> _Frame:
        if not isinstance(scope, TypedScope):
            return _Frame(names, None, True, {})
        origins = scope.origins
        if origins not in self._frames:
            function = names.function(origins.function) if origins.function else None
            arguments = self._arguments(function) if function else {}
            self._frames.setdefault(origins, _Frame(names, origins, True, arguments))
        return self._frames[origins]

    def _arguments(self, function: DeclaredFunction) -> dict[str, Type]:
        types = function.declared
        if not types:
            for caller in self._callers[function]:
                self._check(caller)
            passed = self._passed[function]
            positions = range(len(function.arguments))
            types = [cases.union(call[n] for call in passed) for n in positions]
        return dict(zip(function.arguments, types, strict=True))

    def _call(self, frame: _Frame, function: DeclaredFunction, arguments: Sequence[Type]) -> Type:
        if frame.reports:
            self._passed[function].append(arguments)
        if function.result is not None:
            return function.result | NULL
        results, given = self._results[function], tuple(function.declared or arguments)
        if given not in results and len(results) >= _MOST_CALLS:
            given = (UNKNOWN,) * len(given)
        if given not in results:
            results[given] = UNKNOWN  # For a function that calls itself.
            known = dict(zip(function.arguments, given, strict=True))
            inner = _Frame(function.names, function.origins, False, known)
            scope = function.origins.names
            results[given] = cases.union(self._infer(v, inner, scope) for v in function.values)
        return results[given] | NULL

    def _value(self, frame: _Frame, scope: Scope, name: Written) -> Type:
        if name.text in scope:
            return self._local(scope[name.text], frame)
        if name.text in _WORDS:
            return _WORDS[name.text]
        found = frame.names.value(name.text)
        if not isinstance(found, UntypedConstant):
            return frame.names.bare(name) if found is None else found
        outside = _Frame(found.names, None, False, {})
        return _once(self._constants, found, lambda: self._infer(found.node, outside, {}))

    def _local(self, key: str, frame: _Frame) -> Type:
        def infer(origins: Origins) -> Type:
            quiet = frame._replace(reports=False)
            if key in origins.lets:
                return self._infer(origins.lets[key], quiet, origins.names)
            if key in origins.axes:
                scope = TypedScope(origins).without(key)
                return cases.items_of(self._infer(origins.axes[key], quiet, scope))
            return frame.names.field(origins.of, key) if origins.of else UNKNOWN

        if key in frame.known or not (origins := frame.origins):
            return frame.known.get(key, UNKNOWN)
        return _once(frame.known, key, lambda: infer(origins))

    def _infer(self, node: Node, frame: _Frame, scope: Scope) -> Type:
        """Return the type of what is written in a place that declares none."""
        if isinstance(node, ListNode):
            if len(node.items) > cases.LARGEST:
                return cases.list_of(UNKNOWN)
            return cases.row_of([self._infer(item, frame, scope) for item in node.items])
        if isinstance(node, MapNode):
            keys = (cases.TEXT if key.is_null else _literal(key) for key in node.keys.values())
            values = (self._infer(value, frame, scope) for value in node.entries.values())
            return cases.entries_of(list(zip(keys, values, strict=True)))
        assert isinstance(node, Scalar)
        if not node.is_expression:
            return _literal(node)
        if node not in self._trees:
            self._trees[node] = parse(node.text[1:])
        return Inference(self._around(frame, scope), Judge(node, None)).infer(self._trees[node])

    def _around(self, frame: _Frame, scope: Scope) -> Surroundings:
        value, call = partial(self._value, frame, scope), partial(self._call, frame)
        return Surroundings(value, frame.names.function, call)


def _once(known: dict[_K, Type], key: _K, infer: Callable[[], Type]) -> Type:
    if key not in known:
        known[key] = UNKNOWN  # It stays so for what needs itself, or has a mistake.
        known[key] = infer()
    return known[key]


def _literal(node: Scalar) -> Type:
    value = ANYTHING.read(node)
    if type(value) is str:
        return cases.text(Written(value, node))
    return _SIMPLE.get(type(value), UNKNOWN)  # A quoted number is both text and a number.
