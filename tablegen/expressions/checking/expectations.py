"""The types that declarations ask for, and whether each branch of an expression gives them."""

import ast
from collections.abc import Callable, Mapping

from tablegen.diagnostics import UnplacedError, lacks
from tablegen.expressions import converters
from tablegen.expressions.checking import cases
from tablegen.expressions.checking.cases import (
    LISTS,
    NAMED,
    TEXTS,
    Case,
    Family,
    Type,
    Written,
    describe,
)
from tablegen.expressions.checking.findings import Judge
from tablegen.source.nodes import Scalar

_ACCEPTED = {**dict.fromkeys(TEXTS, TEXTS), "flags": TEXTS | LISTS, "list": LISTS}


def declared_type(converter: converters.Converter, family: Callable[[str, str], Family]) -> Type:
    """Return the type of what `converter` passes. `family` finds one by its noun and its name."""
    match converter:
        case converters.Integer():
            bounds = converter.lowest, converter.highest
            return cases.one(Case("int", bounds=bounds, declared=True))
        case converters.Boolean():
            return cases.one(Case("bool", declared=True))
        case converters.String():
            return cases.one(Case("text", declared=True))
        case converters.OneOf():
            return cases.named(family(converter.noun, converter.owner))
        case converters.Flags():
            return cases.flags(family("member", converter.member.owner))
        case converters.Optional():
            return declared_type(converter.inner, family) | cases.NULL
        case converters.ListOf():
            return cases.list_of(declared_type(converter.inner, family), declared=True)
        case converters.MapOf():
            key, item = (declared_type(part, family) for part in (converter.key, converter.inner))
            return cases.map_of(key, item, declared=True)
        case converters.ResultFields():
            fields = converter.fields.items()
            return cases.fields_of({name: declared_type(field, family) for name, field in fields})
    return cases.UNKNOWN


class Expectation:
    """Judges the parts of one expression, whose `types` are known, as values of declared types."""

    def __init__(self, types: Mapping[ast.expr, Type], findings: Judge) -> None:
        self._types, self._findings = types, findings

    def check(self, part: ast.expr, wanted: Type) -> None:
        case = next((case for case in wanted if case.sort != "null"), None)
        if case is None or case.sort == "unknown":
            return
        match part:
            case ast.IfExp(_, body, otherwise):
                self.check(body, wanted)
                self.check(otherwise, wanted)
            case ast.BoolOp(_, values):
                self.check(values[-1], wanted)
            case ast.List(items) | ast.Tuple(items) if case.sort in LISTS:
                for item in items:
                    if not isinstance(item, ast.Starred):
                        self.check(item, case.items)
            case ast.ListComp(item) | ast.GeneratorExp(item) if case.sort in LISTS:
                self.check(item, case.items)
            case ast.Dict(keys, values) if case.sort == "map":
                for key, value in zip(keys, values, strict=True):
                    if key:
                        self._entry(key, value, case)
            case ast.DictComp(key, value) if case.sort == "map":
                self._entry(key, value, case)
            case ast.Constant(int(number)) if case.bounds and not isinstance(number, bool):
                self._fits(number, case.bounds, part)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))) if case.bounds:
                self._fits(-number, case.bounds, part)
            case _:
                self.value(self._types[part], wanted, part)

    def _fits(self, number: int, bounds: tuple[int, int], part: ast.expr) -> None:
        if not bounds[0] <= number <= bounds[1]:
            self._findings.warn(f"{number} does not fit {bounds[0]} to {bounds[1]}", part)

    def literal(self, node: Scalar, converter: converters.Converter, wanted: Type) -> None:
        """Judge a scalar that is no expression."""
        if cases.sorts(wanted) & (NAMED | {"flags"}):
            if not node.is_null:
                self._findings.names(wanted, cases.text(Written(node.literal, node)), [None])
            return
        try:
            converter.read(node)
        except UnplacedError as mistake:
            self._findings.warn(str(mistake), None)

    def _entry(self, key: ast.expr, value: ast.expr, wanted: Case) -> None:
        name, fields = cases.only_text(self._types[key]), dict(wanted.parts or ())
        if not fields:
            self.check(key, wanted.keys)
            self.check(value, wanted.items)
        elif name and name.text in fields:
            self.check(value, fields[name.text])
        elif name:
            self._findings.warn(lacks("the result", "field", name.text, map(str, fields)), key)

    def value(self, given: Type, wanted: Type, part: ast.expr) -> None:
        """Judge a value of the type `given`, which `part` gives."""
        for case in wanted - cases.NULL:
            if case.sort == "unknown":
                return
            is_null = isinstance(part, ast.Name) and part.id == "null" and not given <= wanted
            if is_null or cases.is_never(given, _ACCEPTED.get(case.sort, [case.sort])):
                self._findings.warn(f"expected {describe(wanted)}, not {describe(given)}", part)
            elif case.sort in LISTS and cases.sorts(given) <= LISTS:
                self.value(cases.items_of(given), case.items, part)
            elif case.family and len(given) == 1:  # Of several, a test may let the right through.
                self._findings.names(wanted, given, [part])
