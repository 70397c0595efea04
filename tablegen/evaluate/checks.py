"""Assertions over records."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablegen.errors import MOST_SHOWN, Mistakes, TablegenError, error, with_notes
from tablegen.evaluate.axes import local_scope, point_notes, read_axes, steps_at
from tablegen.evaluate.converters import STRING
from tablegen.evaluate.terms import Terms
from tablegen.evaluate.work import Settled
from tablegen.syntax.nodes import MapNode, Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace


def run_check(name: Scalar, declaration: MapNode, namespace: Namespace) -> None:
    """Raise an error for each point at which the check fails, unless it says the same."""
    axes = read_axes(f"checking '{name.text}'", declaration, namespace)
    terms = Terms(namespace, local_scope(declaration))
    assertions = terms.conditions(declaration, "assert")
    if not assertions:
        raise error("'assert' is empty", declaration.keys["assert"].where)
    message = terms.term(declaration["message"], STRING) if "message" in declaration else None
    mistakes = Mistakes()
    for point in axes.points():
        steps = steps_at(axes.names, point, axes.lets)
        try:
            for assertion in assertions:
                if not assertion.at(steps):
                    text = message.at(steps) if message else f"the check '{name.text}' fails"
                    raise error(text, assertion.node.where)
        except Settled:
            raise
        except TablegenError as failure:
            mistakes.keep(with_notes(failure, point_notes(axes.doing, axes.names, point)))
            if len(mistakes) > MOST_SHOWN:
                break
    mistakes.raise_any()
