"""The table in which expressions look up every name that is not a local one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tablegen.diagnostics import Warnings
from tablegen.expressions.budget import Budget
from tablegen.expressions.builtins import Builtins
from tablegen.expressions.scopes import Site

Getter = Callable[[], Any]


class GlobalFunction(NamedTuple):
    """The names of a function's arguments, and a getter of what takes them in that order."""

    arguments: Sequence[str]
    get: Getter


class Globals:
    """The built-ins, and the names that its owner adds. A getter runs when its name is reached.

    Attributes:
        bare_names: Returns more values, which those in `values` hide. Listing them is slow, so it
            is called only for a name that is found nowhere else.
        sites: What has been compiled, for the check of types.
        reached: The values that expressions have read so far.
        for_python: The globals of compiled expressions.
    """

    def __init__(self, budget: Budget, warnings: Warnings) -> None:
        self.builtins, self.warnings = Builtins(budget, warnings), warnings
        self.budget = budget
        self.sites: list[Site] = []
        self.values: dict[str, Getter] = {}
        self.functions: dict[str, GlobalFunction] = {}
        self.bare_names: Callable[[], Mapping[str, Getter]] = dict
        self.reached = _Reached(lambda name: self.values.get(name) or self.bare_names()[name])
        functions = _Reached(lambda name: self.functions[name].get)
        self.for_python = dict(self.builtins.for_python, values=self.reached, functions=functions)


class _Reached(dict[str, Any]):
    def __init__(self, getter_of: Callable[[str], Getter]) -> None:
        self._getter_of = getter_of

    def __missing__(self, name: str) -> Any:
        value = self[name] = self._getter_of(name)()
        return value
