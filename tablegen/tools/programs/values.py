"""Symbols, and the values of expressions: numbers of 64 bits, and addresses."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial, reduce
from typing import NamedTuple, TypeAlias

from tablegen import limits
from tablegen.grouping import grouped
from tablegen.lines import expressions
from tablegen.lines.expressions import ARGUMENT, WIDTH, LineError, Step, names_in, wrapped
from tablegen.model.instructions.programs import LIST, NUMBER, OperatorRule, split_parameter
from tablegen.tools.programs.sections import Address, NotYetError, Tail
from tablegen.tools.programs.statements import Argument, Statement

Amount: TypeAlias = int | Address
HERE = "."
NEEDS_A_LINKER = "a symbol of another file needs a linker"
_ONES = (1 << 64) - 1
_MOST_CALLS = 100_000


class ProgramSymbol:
    """One definition of a name. Setting the name again makes another."""

    __slots__ = ("is_label", "statement", "value")

    def __init__(self, value: "Amount | Bound | None" = None) -> None:
        self.value, self.is_label = value, False
        self.statement: Statement | None = None


class Bound(NamedTuple):
    """An expression, with what its names meant at its line, and its place in its statement."""

    steps: Sequence[Step]
    symbols: Mapping[str, ProgramSymbol]
    at: int = 0


class OperatorTail(Tail):
    """An instruction that may have an operator such as `%pcrel_hi` in it."""

    __slots__ = ()

    def expressions(self) -> Iterable[Bound]:
        raise NotImplementedError


class Symbols:
    """The symbols of a program, as far as it has been read. `here` gives the value of `.`."""

    def __init__(self, given: Mapping[str, int], here: Callable[[], Address]) -> None:
        self.named = {name: ProgramSymbol(value) for name, value in given.items()}
        self._here = here

    def get(self, name: str) -> ProgramSymbol:
        """Return what a name means now. One that is not defined yet gets its first definition."""
        if name == HERE:
            return ProgramSymbol(self._here())
        return self.named.get(name) or self.named.setdefault(name, ProgramSymbol())

    def is_defined(self, name: str) -> bool:
        return name == HERE or (name in self.named and self.named[name].value is not None)

    def defined(self) -> list[str]:
        return [name for name in self.named if self.is_defined(name) and not name[0].isdigit()]

    def define(
        self, name: str, value: Amount | Bound, statement: Statement, is_final: bool
    ) -> None:
        """Give a name a value. With `is_final`, as for a label, it must be its only one."""
        if name[0].isdigit():
            number = name.lstrip("0") or "0"
            symbol = self.named[f"{number}b"] = self.named.pop(f"{number}f", ProgramSymbol())
        elif (symbol := self.get(name)).value is not None:
            if is_final or symbol.is_label:
                notes = [f"it is defined at {symbol.statement.where}"] if symbol.statement else []
                raise LineError(f"'{name}' is already defined", 0, *notes)
            symbol = self.named[name] = ProgramSymbol()
        symbol.value, symbol.statement, symbol.is_label = value, statement, is_final


def number_of(value: Amount, at: int = 0) -> int:
    """Return a number, or an address as one. `at` is where its expression starts."""
    try:
        return value if isinstance(value, int) else value.number()
    except LineError as mistake:
        raise mistake.moved(at) from None


def _divided(left: int, right: int) -> int:
    if not right:
        raise LineError("division by zero")
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _count(places: int) -> int:
    if not 0 <= places < 64:
        raise LineError(f"a shift is by 0 to 63 bits, not {places}")
    return places


_PREFIX: Mapping[str, Callable[[int], int]] = {
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}
# A comparison that holds is -1, as in GNU as.
_INFIX: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided,
    "%": lambda a, b: a - b * _divided(a, b),
    "<<": lambda a, b: a << _count(b),
    ">>": lambda a, b: (a & _ONES) >> _count(b),
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "!": lambda a, b: a | ~b,
    "==": lambda a, b: -(a == b),
    "!=": lambda a, b: -(a != b),
    "<>": lambda a, b: -(a != b),
    "<": lambda a, b: -(a < b),
    "<=": lambda a, b: -(a <= b),
    ">": lambda a, b: -(a > b),
    ">=": lambda a, b: -(a >= b),
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
}
_OF_DISTANCES = frozenset(["-", "==", "!=", "<>", "<", "<=", ">", ">="])


def _combined(sign: str, left: Amount, right: Amount) -> Amount:
    if isinstance(left, Address):
        if isinstance(right, int) and sign in ("+", "-"):
            return Address(left.fragment, wrapped(_INFIX[sign](left.offset, right)))
        if isinstance(right, Address) and sign in _OF_DISTANCES:
            if left.fragment is right.fragment:
                left, right = left.offset, right.offset
            elif left.fragment.section is right.fragment.section:
                left, right = left.position(), right.position()
    elif isinstance(right, Address) and sign == "+":
        return _combined(sign, right, left)
    return wrapped(_INFIX[sign](number_of(left), number_of(right)))


class Calculator:
    """Works out expressions, with the operators of one base."""

    def __init__(self, rules: Iterable[OperatorRule], symbols: Symbols) -> None:
        self._rules, self._symbols = grouped((rule.name, rule) for rule in rules), symbols
        self.operators = frozenset([*self._rules, WIDTH, ARGUMENT])
        self.parse = lru_cache(1 << 14)(partial(expressions.parse, operators=self.operators))
        # Those of one expression, in which a symbol or an operator may stand many times.
        self._known: dict[ProgramSymbol, Amount] = {}
        self._calls = 0
        # The description's macros ask the same of a number many times.
        self._call_anywhere = lru_cache(1 << 10)(self._call)

    def bind(self, item: Argument) -> Bound:
        """Return an expression with the present meanings of its names."""
        try:
            steps = self.parse(item.text)
        except LineError as mistake:
            raise mistake.moved(item.at) from None
        names = [HERE, *names_in(steps)] if "(" in item.text else names_in(steps)
        return Bound(steps, {name: self._symbols.get(name) for name in names}, item.at)

    def value(self, bound: Bound) -> Amount:
        self._known, self._calls = {}, 0
        return self._run(bound, 0)

    def number(self, bound: Bound) -> int:
        """Return the value of an expression, with an address as a number."""
        return number_of(self.value(bound), bound.at)

    def constant(self, item: Argument) -> int:
        """Return a number that is needed before the next line can be read."""
        try:
            return self.number(self.bind(item))
        except NotYetError as mistake:
            note = "this value is needed at once, so it cannot wait for later lines or for sizes"
            raise LineError(mistake.reason, mistake.at, note) from None

    def is_late(self, bound: Bound) -> bool:
        """Say whether an expression has labels, `%` operators or what is not defined yet."""
        calls = (text for action, text, _, _ in bound.steps if action == "call")
        if any(name.startswith("%") or self._reads_here(name) for name in calls):
            return True
        named = (bound.symbols[name] for name in names_in(bound.steps))
        return not all(isinstance(symbol.value, int) for symbol in named)

    def of_numbers(self, text: str, numbers: Mapping[str, int]) -> int:
        """Return the value of an expression of the description."""
        symbols = {name: ProgramSymbol(value) for name, value in numbers.items()}
        return self.number(Bound(self.parse(text), symbols))

    def _run(self, bound: Bound, depth: int) -> Amount:
        stack: list[Amount] = []
        for action, text, number, at in bound.steps:
            try:
                if action == "number":
                    stack.append(number)
                elif action == "name":
                    stack.append(self._named(text, bound.symbols.get(text), depth))
                elif action == "infix":
                    right = stack.pop()
                    stack[-1] = _combined(text, stack[-1], right)
                elif action == "call":
                    here = bound.symbols.get(HERE)
                    call = self._call if here else self._call_anywhere
                    stack[-number:] = [call(text, tuple(stack[-number:]), here, depth + 1)]
                elif text != "+":
                    stack[-1] = wrapped(_PREFIX[text](number_of(stack[-1])))
            except LineError as mistake:
                raise type(mistake)(mistake.reason, bound.at + at, *mistake.notes) from None
        return stack[0]

    def _named(self, name: str, symbol: ProgramSymbol | None, depth: int) -> Amount:
        if symbol is None or symbol.value is None:
            raise undefined(name)
        if not isinstance(symbol.value, Bound):
            return symbol.value
        if depth > limits.EXPANSIONS:
            most = f"through more than {limits.EXPANSIONS} symbols that come later"
            raise LineError(f"'{name}' is defined by itself, or {most}")
        if symbol not in self._known:
            try:
                self._known[symbol] = self._run(symbol.value, depth + 1)
            except LineError as mistake:
                where = symbol.statement and symbol.statement.where
                notes = mistake.notes if depth else (*mistake.notes, f"'{name}' is set at {where}")
                raise type(mistake)(mistake.reason, 0, *notes) from None
        return self._known[symbol]

    def _call(
        self, name: str, args: Sequence[Amount], here: ProgramSymbol | None, depth: int
    ) -> Amount:
        self._calls += 1
        if depth > limits.EXPANSIONS or self._calls > _MOST_CALLS:
            raise LineError(f"the operator {name} never ends")
        if name == WIDTH and len(args) == 1:
            return (number_of(args[0]) & _ONES).bit_length()
        if name == ARGUMENT and len(args) == 1:
            return self._argument_at(args[0], depth)
        rules = self._rules.get(name, [])
        if len(args) != 2 and any(rule.args[-1].endswith(LIST) for rule in rules):
            return reduce(lambda a, b: self._call(name, [a, b], here, depth), args)
        if not (rules := [rule for rule in rules if len(rule.args) == len(args)]):
            raise LineError(f"{name} does not take {len(args)} arguments")
        for rule in rules:
            symbols = {HERE: here} if here else {}
            if self._fits(rule, args, symbols, depth):
                if rule.value is None:
                    raise LineError(f"{name} needs a linker")
                return self._run(Bound(self.parse(rule.value), symbols), depth)
        raise LineError(f"{name} cannot reach {', '.join(hex(number_of(each)) for each in args)}")

    def _fits(
        self,
        rule: OperatorRule,
        args: Sequence[Amount],
        symbols: dict[str, ProgramSymbol],
        depth: int,
    ) -> bool:
        for (name, takes), value in zip(map(split_parameter, rule.args), args, strict=True):
            if takes == NUMBER and isinstance(value, Address):
                return False
            symbols[name] = ProgramSymbol(value)
        return all(self._run(Bound(self.parse(each), symbols), depth) for each in rule.require)

    def _argument_at(self, place: Amount, depth: int) -> Amount:
        """Return the argument of the operator that measures from the instruction at `place`."""
        tail = None if isinstance(place, int) else place.fragment.section.tail_at(place.position())
        if isinstance(tail, OperatorTail):
            for steps, symbols, _ in tail.expressions():
                action, name, count, _ = steps[-1]
                if action == "call" and count == 1 and self._reads_here(name):
                    return self._run(Bound(steps[:-1], symbols), depth)
        known = " or ".join(filter(self._reads_here, self._rules)) or "an operator"
        raise LineError(f"this needs the address of an instruction with {known}")

    def _reads_here(self, name: str) -> bool:
        values = (rule.value for rule in self._rules.get(name, ()) if rule.value)
        return any(HERE in names_in(self.parse(value)) for value in values)


def undefined(name: str, at: int = 0, hint: str = "") -> NotYetError:
    """Return the mistake of using a name that has no value."""
    if name[0].isdigit():
        side = "after" if name[-1] == "f" else "before"
        return NotYetError(f"there is no label '{name[:-1]}' {side} this line", at)
    return NotYetError(f"'{name[:80]}' is not defined{hint}", at, NEEDS_A_LINKER)
