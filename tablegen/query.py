"""Finding tables, columns and rows from what a person types."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import translate
from operator import eq, ge, gt, le, lt, not_
from typing import Any, assert_never

from tablegen import model as m
from tablegen.diagnostics import TablegenError, UnplacedError, error, suggest
from tablegen.source.nodes import TRUTHS, read_integer
from tablegen.text import not_modelled, spell

Test = Callable[[Any], bool]

_CONDITION = re.compile(r"\s*(\w+)\s*(==|!=|<=|>=|=|<|>)(.*)", re.DOTALL)
_NUMBER = re.compile(r"-?(0[xbo]\w+|[0-9]+)", re.IGNORECASE)
_COMPARE: dict[str, Callable[..., Any]] = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}
_TRUTHS = {**TRUTHS, "0": False, "1": True}
_LOWEST, _HIGHEST = -(1 << 63), (1 << 64) - 1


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
class Matches:
    """The rows that match, and remarks on names that no row could have had."""

    rows: Sequence[m.Row]
    remarks: Sequence[str]


def search(model: m.Model, table: m.Table, conditions: Iterable[str]) -> Matches:
    """Return the rows of `table` for which every `FIELD=VALUE`, `FIELD>=VALUE` and so on holds."""
    reader = _ConditionReader(model)
    tests: list[tuple[int, Test]] = []
    wanted: dict[str, list[m.Value]] = {}
    fields = (*table.fields, *_unlisted_revision(model, table))
    names = [field.name for field in fields]
    for condition in conditions:
        parts = _CONDITION.fullmatch(condition)
        if not parts:
            raise error(f"expected FIELD=VALUE, not '{condition}'; quote '<' and '>' in a shell")
        position = names.index(_column(parts[1], table, names))
        field, symbol = fields[position], "=" if parts[2] in ("==", "!=") else parts[2]
        is_argument, typed = position < (table.arguments or 0), parts[3].strip()
        try:
            if field.name == table.revision and symbol == "=":
                test = reader.revision(table, field.type, typed, is_asked_for=parts[2] != "!=")
            else:
                test = reader.test(field.type, symbol, typed, by_number=not is_argument)
        except UnplacedError as mistake:
            raise error(f"{condition}: {mistake}") from None
        tests.append((position, _negated(test) if parts[2] == "!=" else test))
        if is_argument and (values := reader.domain(field.type)):
            wanted[field.name] = list(filter(tests[-1][1], wanted.get(field.name, values)))
    if table.revision and not reader.remarks and table.coverage() == (frozenset(), {}):
        reader.remarks.append(f"{table.name} is not modelled on any revision")
    rows, width = table.select(wanted), len(table.fields)
    if extended := any(position == width for position, _ in tests):
        rows = [(*row, held) for row, held in zip(rows, table.source.revisions(), strict=True)]
    for position, test in tests:
        rows = [row for row in rows if test(row[position])]
    return Matches([row[:width] for row in rows] if extended else rows, reader.remarks)


def _unlisted_revision(model: m.Model, table: m.Table) -> list[m.Field]:
    """Return a table's revisions as one more column, if they are none yet."""
    if table.revision is None or table.revision in table.columns:
        return []
    declared = model.classes[table.of].fields if table.of else ()
    type_ = next((f.type for f in declared if f.name == table.revision), m.StringType())
    type_ = m.EnumType(type_.enum) if isinstance(type_, m.FlagsType) else type_
    return [m.Field(table.revision, type_ if isinstance(type_, m.ListType) else m.ListType(type_))]


def _column(typed: str, table: m.Table, names: Sequence[str]) -> str:
    if table.revision and not in_any_case(typed, table.columns) and typed.lower() == "revision":
        return table.revision
    return choose(typed, table.columns if in_any_case(typed, table.columns) else names, "column")


def _negated(test: Test) -> Test:
    return lambda value: not test(value)


def _integer(typed: str) -> int:
    number = read_integer(typed)
    if number is None:
        raise UnplacedError(f"expected an integer, not {typed!r}")
    if not _LOWEST <= number <= _HIGHEST:
        raise UnplacedError(f"{typed} does not fit 64 bits ({_LOWEST} to {_HIGHEST})")
    return number


def _truth(typed: str) -> bool:
    if typed.lower() not in _TRUTHS:
        raise UnplacedError(f"expected true or false, not {typed!r}")
    return _TRUTHS[typed.lower()]


class _ConditionReader:
    def __init__(self, model: m.Model) -> None:
        self._model = model
        self.remarks: list[str] = []

    def _names(self, type_: m.EnumType | m.RefType) -> Collection[str]:
        if type_.enum:
            return self._model.enums[type_.enum].members
        return self._model.classes[str(type_)].records()

    def domain(self, type_: m.Type) -> Sequence[m.Value]:
        """Return every value of a type that has few, so that a function can skip the others."""
        match type_:
            case m.OptionalType(item):
                return [None, *inner] if (inner := self.domain(item)) else []
            case m.BoolType():
                return [False, True]
            case m.IntType():
                return range(type_.lowest, type_.highest + 1) if type_.width <= 12 else []
            case m.EnumType() | m.RefType():
                return list(self._names(type_))
            case m.StringType() | m.CodeType() | m.FlagsType() | m.ListType() | m.MapType():
                return []
        assert_never(type_)

    def revision(self, table: m.Table, type_: m.Type, typed: str, *, is_asked_for: bool) -> Test:
        """Return the test of a table's revision, and remark on those that it does not model."""
        coverage, item = table.coverage(), type_.item if isinstance(type_, m.ListType) else type_
        own: Collection[str]
        if isinstance(item, m.EnumType | m.RefType):
            own = self._names(item)
        else:
            held = coverage.whole or {name for row in table.source.revisions() for name in row}
            own = sorted({*held, *coverage.partly})
        asked = in_any_case(typed, own) or list(filter(_text("=", typed), own))
        if not asked and (known := self._other_revision(typed)):
            typed, asked = known, [known]
        if is_asked_for:
            gaps = (name for name in asked if not table.covers(name))
            self.remarks += (f"{table.name} is {not_modelled(table, name)}" for name in gaps)
        if asked and asked[0] not in own:
            return lambda _: False
        if not asked and isinstance(item, m.StringType) and typed not in ("", "[]"):
            self.remarks.append(f"{table.name} has no revision '{typed}'{suggest(typed, own)}")
        return self.test(type_, "=", typed, by_number=table.arguments is None)

    def _other_revision(self, typed: str) -> str | None:
        """Return what an alias stands for, or a revision that only other tables have."""
        with suppress(TablegenError):  # A query does not report mistakes elsewhere.
            known = self._model.revisions()
            return next((known[name] for name in in_any_case(typed, known)), None)
        return None

    def test(self, type_: m.Type, symbol: str, typed: str, *, by_number: bool = True) -> Test:
        """Return the test of a cell. With `by_number`, members that share a number are equal."""
        compare = _COMPARE[symbol]
        match type_:
            case m.OptionalType(item):
                if symbol == "=" and typed.lower() in ("null", "~", ""):
                    return lambda value: value is None or value == typed
                present = self.test(item, symbol, typed, by_number=by_number)
                return lambda value: value is not None and present(value)
            case m.FlagsType(enum):
                numbers = self._model.enums[enum].members
                if (whole := _whole_set(numbers, typed)) is None:
                    return self._any_item(m.EnumType(enum), symbol, typed)
                return lambda names: compare(sum(map(numbers.__getitem__, names)), whole)
            case m.ListType(item) | m.MapType(item, _):
                return self._any_item(item, symbol, typed)
            case m.IntType() | m.BoolType():
                number = _integer(typed) if isinstance(type_, m.IntType) else _truth(typed)
                return lambda value: compare(value, number)
            case m.EnumType() | m.RefType():
                return self._named(type_, symbol, typed, by_number)
            case m.StringType() | m.CodeType():
                return _text(symbol, typed)
        assert_never(type_)

    def _any_item(self, item: m.Type, symbol: str, typed: str) -> Test:
        if symbol == "=" and typed in ("", "[]"):
            return not_
        test = self.test(item, symbol, typed)
        return lambda values: any(map(test, values))

    def _named(
        self, type_: m.EnumType | m.RefType, symbol: str, typed: str, by_number: bool
    ) -> Test:
        names = self._names(type_)
        found = in_any_case(typed, names)
        is_number = not found and _NUMBER.fullmatch(typed)
        if type_.enum and (is_number or symbol != "="):
            numbers = self._model.enums[type_.enum].members
            number = _integer(typed) if is_number else numbers[choose(typed, names, str(type_))]
            return lambda value: _COMPARE[symbol](numbers[value], number)
        if symbol != "=":
            return _text(symbol, typed)
        found = found or list(filter(_text(symbol, typed), names))
        if not found:
            self.remarks.append(f"{type_} has no '{typed}'{suggest(typed, names)}")
        if type_.enum and by_number:
            # The generated code cannot tell them apart, so a lookup finds the row by either name.
            numbers = self._model.enums[type_.enum].members
            meant = {numbers[name] for name in found}
            found = [name for name in names if numbers[name] in meant]
        return frozenset(found).__contains__


def _whole_set(numbers: Mapping[str, int], typed: str) -> int | None:
    """Return the number of the set of flags that was typed, unless it is one flag to look for."""
    if found := in_any_case(typed, numbers):
        return None if numbers[found[0]] else 0
    return _integer(typed) if _NUMBER.fullmatch(typed) else None


def _text(symbol: str, typed: str) -> Test:
    if symbol != "=":
        return lambda value: _COMPARE[symbol](value.lower(), typed.lower())
    # Brackets are common in instruction text, so only `*` and `?` are wild.
    pattern = re.compile(translate(typed.replace("[", "[[]")), re.IGNORECASE)
    return lambda value: pattern.match(value) is not None
