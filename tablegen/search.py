"""Finding tables, columns and rows from what a person types."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import translate
from typing import Any

from tablegen import model as m
from tablegen.errors import error, suggest
from tablegen.evaluate.converters import ANY_INTEGER, BOOLEAN
from tablegen.evaluate.values import Problem
from tablegen.text import spell

Test = Callable[[Any], bool]

_CONDITION = re.compile(r"\s*(\w+)\s*(==|!=|<=|>=|=|<|>)(.*)", re.DOTALL)
_NUMBER = re.compile(r"-?(0[xbo]\w+|[0-9]+)", re.IGNORECASE)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def in_any_case(typed: str, names: Collection[str]) -> list[str]:
    """Return the name that was typed or, failing that, those that differ from it only in case."""
    return [typed] if typed in names else [n for n in names if n.lower() == typed.lower()]


def choose(typed: str, names: Collection[str], what: str) -> str:
    """Return the one name that `typed` means."""
    found = in_any_case(typed.strip(), names)
    if len(found) > 1:
        raise error(f"'{typed}' could be the {what} {' or '.join(found)}")
    if not found:
        raise error(f"unknown {what} '{typed}'{suggest(typed, names, listing=40)}")
    return found[0]


def choose_table(typed: str, model: m.Model) -> m.Table:
    """Return the table that `typed` means."""
    left_out = {} if in_any_case(typed, model.tables) else model.left_out()
    for name in in_any_case(typed, left_out):
        setting = ", ".join(f"{p.name}={spell(p.value)}" for p in model.parameters.values())
        raise error(f"{name} does not exist with {setting or 'these definitions'}", left_out[name])
    return model.tables[choose(typed, model.tables, "table")]


@dataclass(frozen=True, slots=True)
class Found:
    """The rows that match, and remarks on names that no row could have had."""

    rows: Sequence[m.Row]
    remarks: Sequence[str]


def search(model: m.Model, table: m.Table, conditions: Iterable[str]) -> Found:
    """Return the rows of `table` for which every `FIELD=VALUE`, `FIELD>=VALUE` and so on holds."""
    reader = _Conditions(model)
    tests: list[tuple[int, Test]] = []
    wanted: dict[str, list[m.Value]] = {}
    for condition in conditions:
        parts = _CONDITION.fullmatch(condition)
        if not parts:
            raise error(f"expected FIELD=VALUE, not '{condition}'; quote '<' and '>' in a shell")
        position = table.columns.index(choose(parts[1], table.columns, "column"))
        field, symbol = table.fields[position], parts[2]
        try:
            test = reader.test(
                field.type, "=" if symbol in ("==", "!=") else symbol, parts[3].strip()
            )
        except Problem as problem:
            raise error(f"{condition}: {problem.args[0]}") from None
        tests.append((position, _negated(test) if symbol == "!=" else test))
        if position < (table.arguments or 0) and (values := reader.domain(field.type)):
            wanted[field.name] = list(filter(tests[-1][1], wanted.get(field.name, values)))
    rows = table.select(wanted)
    for position, test in tests:
        rows = [row for row in rows if test(row[position])]
    return Found(rows, reader.remarks)


def _negated(test: Test) -> Test:
    return lambda value: not test(value)


class _Conditions:
    def __init__(self, model: m.Model) -> None:
        self._model = model
        self.remarks: list[str] = []

    def _numbers(self, type_: m.Type) -> Mapping[str, int] | None:
        enum = type_.enum if isinstance(type_, m.EnumType | m.FlagsType | m.RefType) else None
        return self._model.enums[enum].members if enum else None

    def _names(self, type_: m.Type) -> Collection[str] | None:
        if isinstance(type_, m.RefType) and type_.enum is None:
            return self._model.classes[type_.of].records()
        return self._numbers(type_)

    def domain(self, type_: m.Type) -> Sequence[m.Value]:
        """Return every value of a type that has few, so that a function can skip the others."""
        if isinstance(type_, m.OptionalType):
            return [None, *inner] if (inner := self.domain(type_.item)) else []
        if isinstance(type_, m.BoolType):
            return [False, True]
        if isinstance(type_, m.IntType) and type_.width <= 12:
            return range(type_.lowest, type_.highest + 1)
        return [] if isinstance(type_, m.FlagsType) else list(self._names(type_) or ())

    def test(self, type_: m.Type, symbol: str, typed: str) -> Test:
        if isinstance(type_, m.OptionalType):
            if symbol == "=" and typed.lower() in ("null", "~", ""):
                return lambda value: value is None or value == typed
            present = self.test(type_.item, symbol, typed)
            return lambda value: value is not None and present(value)
        compare: Callable[[Any, Any], Any] = _ORDERS.get(symbol, operator.eq)
        if isinstance(type_, m.FlagsType) and (whole := self._whole_set(type_, typed)) is not None:
            numbers = self._model.enums[type_.enum].members
            return lambda names: compare(sum(map(numbers.__getitem__, names)), whole)
        if isinstance(type_, m.ListType | m.MapType | m.FlagsType):
            if symbol == "=" and typed in ("", "[]"):
                return operator.not_
            item = self.test(_item_of(type_), symbol, typed)
            return lambda values: any(map(item, values))
        if isinstance(type_, m.IntType):
            number = ANY_INTEGER.parse(typed)
            return lambda value: compare(value, number)
        if isinstance(type_, m.BoolType):
            truth = typed == "1" if typed in ("0", "1") else BOOLEAN.parse(typed)
            return lambda value: compare(value, truth)
        names = self._names(type_)
        if names is not None:
            return self._named(str(type_), names, self._numbers(type_), symbol, typed)
        if symbol == "=":
            return _glob(typed)
        return lambda value: compare(value.lower(), typed.lower())

    def _whole_set(self, type_: m.FlagsType, typed: str) -> int | None:
        """Return the number of the set that was typed, unless it is one flag to look for."""
        numbers = self._model.enums[type_.enum].members
        if found := in_any_case(typed, numbers):
            return None if numbers[found[0]] else 0
        return ANY_INTEGER.parse(typed) if _NUMBER.fullmatch(typed) else None

    def _named(
        self,
        owner: str,
        names: Collection[str],
        numbers: Mapping[str, int] | None,
        symbol: str,
        typed: str,
    ) -> Test:
        found = in_any_case(typed, names)
        compare = _ORDERS.get(symbol, operator.eq)
        is_number = not found and _NUMBER.fullmatch(typed)
        if numbers is not None and (is_number or symbol != "="):
            number = ANY_INTEGER.parse(typed) if is_number else numbers[choose(typed, names, owner)]
            return lambda value: compare(numbers[value], number)
        if symbol != "=":
            return lambda value: compare(value.lower(), typed.lower())
        found = found or list(filter(_glob(typed), names))
        if not found:
            self.remarks.append(f"{owner} has no '{typed}'{suggest(typed, names)}")
        return frozenset(found).__contains__


def _item_of(type_: m.ListType | m.MapType | m.FlagsType) -> m.Type:
    if isinstance(type_, m.FlagsType):
        return m.EnumType(type_.enum)
    return type_.item if isinstance(type_, m.ListType) else type_.key


def _glob(typed: str) -> Test:
    # Brackets are common in instruction text, so only `*` and `?` are wild.
    pattern = re.compile(translate(typed.replace("[", "[[]")), re.IGNORECASE)
    return lambda value: pattern.match(value) is not None
