"""Local names, and what the check of types needs to know of them."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tablegen.expressions.converters import Converter
from tablegen.source.nodes import Node, Scalar

# From each local name to the key under which an environment holds its value.
Scope = Mapping[str, str]


@dataclass(eq=False)
class Origins:
    """Where the values of some local names come from. Any other's type is not known.

    Attributes:
        names: The scope of the axes and the `let`s themselves.
        axes, lets: What is written for each.
        of: The class whose fields are in scope.
        function: The function whose arguments are.
    """

    names: Scope
    axes: Mapping[str, Node] = field(default_factory=dict)
    lets: Mapping[str, Node] = field(default_factory=dict)
    of: str = ""
    function: str = ""


class TypedScope(dict[str, str]):
    """A scope whose names have types, as far as their `origins` tell."""

    def __init__(self, origins: Origins, names: Scope | None = None) -> None:
        super().__init__(origins.names if names is None else names)
        self.origins = origins

    def without(self, name: str) -> "TypedScope":
        """Return the scope of an axis or a field, which may be named after the global it uses."""
        return TypedScope(self.origins, {n: key for n, key in self.items() if n != name})


class Site(NamedTuple):
    """An expression that was compiled, or a literal that may never be read, to be checked later."""

    node: Scalar
    scope: Scope
    converter: Converter
    tree: ast.expr | None = None
    calls: frozenset[str] = frozenset()
    keys: tuple[str, ...] = ()
