"""The same declarations under other settings of their parameters."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import TypeVar

from tablegen import model as m
from tablegen.diagnostics import TablegenError, Warnings
from tablegen.evaluate.declarations import Declarations
from tablegen.expressions.values import Member, plain

T = TypeVar("T")
_MOST_SETTINGS = 64


def under_each_setting(
    declared: Declarations, read: Callable[[Declarations], T]
) -> Iterator[T | None]:
    """Yield what `read` gives under each setting that makes a difference to it and has no mistake.

    Only the parameters that it reaches are varied. If they cannot all be tried, the last is None.
    """
    root = declared.outer or declared
    varied: dict[str, tuple[m.Value, ...]] = {}
    pending: list[dict[str, m.Value]] = [{}]
    for _ in range(_MOST_SETTINGS):
        afresh = Declarations(root.document, {**root.defines, **pending.pop()}, None, Warnings())
        other = Declarations(declared.document, {}, afresh) if declared.outer else afresh
        with suppress(TablegenError):
            yield read(other)
        reached = afresh.evaluator.globals.reached.keys() | other.evaluator.globals.reached.keys()
        if new := [name for name in root.parameters if name in reached and name not in varied]:
            varied |= {name: _choices(root, name) for name in new}
            if not all(varied.values()):
                break
            settings = product(*varied.values())
            pending = [dict(zip(varied, s, strict=True)) for s in islice(settings, _MOST_SETTINGS)]
        if not pending:
            return
    yield None


def _choices(declared: Declarations, name: str) -> tuple[m.Value, ...]:
    """Return the values that a parameter can have, or none if they cannot be listed."""
    parameter, value = declared.parameters[name]()
    if parameter.values:
        return parameter.values
    if isinstance(value, Member):
        return tuple(plain(value.enum))
    return (False, True) if isinstance(value, bool) else ()
