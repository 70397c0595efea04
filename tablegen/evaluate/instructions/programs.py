"""The keys for whole programs, such as `nop`, `operators` and `macros`."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from tablegen.diagnostics import error, gather_all, gather_each, suggest
from tablegen.evaluate.evaluator import Evaluator
from tablegen.evaluate.instructions.blocks import BASE, Point, points_under
from tablegen.evaluate.instructions.machines import feature_settings
from tablegen.evaluate.instructions.unread import warn_of_unread_names
from tablegen.expressions.converters import ANY_INTEGER, STRING, Optional
from tablegen.expressions.terms import Environment
from tablegen.lines import expressions
from tablegen.model.instructions import programs as m
from tablegen.model.instructions.machines import Feature, Revision
from tablegen.source.instruction_grammar import MACRO, OPERATOR, SYMBOL
from tablegen.source.nodes import MapNode

_T = TypeVar("_T")
_TEXT_OR_NULL = Optional(STRING)


class DialectReader:
    """Reads them. `bases` has the `base_names` of each base."""

    def __init__(
        self,
        section: MapNode,
        evaluator: Evaluator,
        bases: Mapping[str, Environment],
        features: Mapping[str, Feature],
        revisions: Mapping[str, Revision],
    ) -> None:
        self._section, self._evaluator, self._bases = section, evaluator, bases
        self._features, self._revisions = features, revisions
        self._operators = {expressions.WIDTH, expressions.ARGUMENT}

    def read(self) -> m.Dialect:
        section, evaluator, bases = self._section, self._evaluator, self._bases
        symbols, operators, macros = gather_all(
            lambda: points_under(section, "symbols", "a symbol", SYMBOL, evaluator, {}),
            lambda: points_under(section, "operators", "an operator", OPERATOR, evaluator, bases),
            lambda: points_under(section, "macros", "a macro", MACRO, evaluator, bases),
        )
        self._operators.update(point.env["name"] for point in operators)
        late, ends = section.text("late_number"), section.map("passed_over")
        if late and late.count("{}") != 1:
            message = "'late_number' needs one '{}', where the number goes"
            raise error(message, section["late_number"].where)
        values: dict[str, dict[str, int]] = {}
        made = gather_all(
            lambda: _each(lambda point: self._symbol(point, values), symbols),
            lambda: _each(self._macro, macros),
            lambda: _each(self._operator, operators),
        )
        warn_of_unread_names([*symbols, *operators, *macros])
        passed = {
            name.lower(): "" if end.is_null else ends.text(name).lower()
            for name, end in ends.entries.items()
        }
        nop, is_relative = section.text("nop") or "nop", section.flag("relative_labels")
        return m.Dialect(nop, late, is_relative, passed, values, *made[1:])

    def _symbol(self, point: Point, values: dict[str, dict[str, int]]) -> None:
        name, value = _name(point, expressions.NAME), point.value("value", ANY_INTEGER)
        if value is None:
            raise error("a symbol needs a 'value'", point.where)
        for revision in point.names("revisions") or self._revisions:
            point.check_known("revisions", "revision", revision, self._revisions)
            values.setdefault(str(revision), {})[name] = expressions.wrapped(int(value))

    def _operator(self, point: Point) -> m.OperatorRule:
        args = tuple(_texts(point, "args"))
        if not args:
            raise error("an operator needs 'args'", point.where)
        names = _parameters(point, "args", list(map(m.split_parameter, args)), (m.NUMBER, m.LIST))
        if any(arg.endswith(m.LIST) for arg in args) and (len(args) != 2 or m.LIST in args[0]):
            raise error("only the second of two arguments can be a list", point.place("args"))
        value = point.value("value", _TEXT_OR_NULL)
        value = value and self._checked(point, "value", _filled(point, value), [*names, "."])
        require = [self._checked(point, "if", t, [*names, "."]) for t in _texts(point, "if")]
        name = _name(point, f"%?{expressions.NAME}")
        return m.OperatorRule(name, str(point.env[BASE]), args, value, tuple(require))

    def _macro(self, point: Point) -> m.Macro:
        syntax = _filled(point, point.value("syntax", _TEXT_OR_NULL) or "")
        parameters = m.parameters_in(syntax)
        names = _parameters(point, "syntax", parameters, (m.NUMBER, m.ADDRESS, m.LIST))
        numbers, values = [name for name, takes in parameters if takes == m.NUMBER], []
        for name, node in point.row.declaration.map("with").entries.items():
            text = _filled(point, str(point.row.term(node, STRING, name).at(point.env)))
            values.append((name, self._checked(point, "with", text, numbers)))
            numbers.append(name)
        require = [self._checked(point, "if", text, numbers) for text in _texts(point, "if")]
        lines = _texts(point, "lines")
        for inner in (each for line in lines for each in m.PLACEHOLDER.findall(line)):
            if inner not in names:
                self._checked(point, "lines", inner, numbers)
        settings = feature_settings(point.names("needs"), self._features, point.place("needs"))
        needs = tuple((str(feature.name), wanted) for feature, wanted in settings)
        name, base = _name(point, expressions.NAME).lower(), str(point.env[BASE])
        return m.Macro(name, base, syntax, tuple(lines), tuple(values), tuple(require), needs)

    def _checked(self, point: Point, key: str, text: str, names: Collection[str]) -> str:
        """Return an expression of the assembler, if it is one that reads only `names`."""
        try:
            steps = expressions.parse(text, self._operators)
        except expressions.LineError as mistake:
            raise error(f"in '{text[:100]}': {mistake.reason}", point.place(key)) from None
        for name in (name for name in expressions.names_in(steps) if name not in names):
            raise error(f"'{name}' is no number here{suggest(name, names)}", point.place(key))
        return text


def _each(make: Callable[[Point], _T], points: list[Point]) -> tuple[_T, ...]:
    def blamed(point: Point) -> _T:
        with point.blamed():
            return make(point)

    return tuple(gather_each(blamed, points))


def _name(point: Point, pattern: str) -> str:
    if not re.fullmatch(pattern, name := str(point.env["name"])):
        raise error(f"a program cannot write the name {name!a}", point.place("name"))
    return name


def _parameters(
    point: Point, key: str, parameters: list[tuple[str, str]], allowed: Collection[str]
) -> list[str]:
    names = [name for name, _ in parameters]
    for name, takes in parameters:
        if not name.isidentifier() or names.count(name) > 1:
            raise error(f"each parameter needs a name of its own, not '{name}'", point.place(key))
        if takes and takes not in allowed:
            raise error(f"unknown ':{takes}'{suggest(takes, allowed)}", point.place(key))
    return names


def _texts(point: Point, key: str) -> list[str]:
    terms = (point.row.term(n, _TEXT_OR_NULL, key) for n in point.row.declaration.items(key))
    return [_filled(point, text) for term in terms if (text := term.at(point.env))]


def _filled(point: Point, text: str) -> str:
    """Return `text` with the value of each of the block's own names that stands in braces."""

    def value_of(found: re.Match[str]) -> str:
        return str(point.env[found[1]]) if found[1] in point.row.names else found[0]

    return m.PLACEHOLDER.sub(value_of, str(text))
