"""Constants, and parameters, which are constants that the caller may set."""

import re
from collections.abc import Mapping
from typing import Any

from tablegen import model as m
from tablegen.diagnostics import UnplacedError, error, gather_each, suggest
from tablegen.evaluate.evaluator import Evaluator
from tablegen.expressions.converters import ANY_INTEGER, ANYTHING, BOOLEAN, STRING, Converter
from tablegen.expressions.terms import Literal
from tablegen.expressions.values import plain, show
from tablegen.source.nodes import MapNode, Scalar


def read_constant(name: Scalar, body: MapNode, evaluator: Evaluator) -> tuple[m.Type | None, Any]:
    """Return the type of a constant, if it declares one, and its value."""
    type_ = evaluator.types.read(body.scalar("type")) if "type" in body else None
    converter = evaluator.types.converter(type_) if type_ else ANYTHING
    value = evaluator.terms().term(body["value"], converter, name.text).at({})
    if type_:  # An output may export it.
        evaluator.budget.check_size(value)
    evaluator.budget.keep(value)
    return type_, value


def check_defines(defines: Mapping[str, object], declared: Mapping[str, object]) -> None:
    """Refuse a setting for which there is no parameter."""
    for name in defines:
        if name not in declared:
            hint = suggest(name, declared) if declared else "; these definitions have none"
            raise error(f"unknown parameter '{name}'{hint}")


def read_parameter(
    name: Scalar, declaration: MapNode, evaluator: Evaluator, defines: Mapping[str, object]
) -> tuple[m.Parameter, Any]:
    """Return a parameter, and its value as expressions see it."""
    converter = _converter(declaration, evaluator)
    allowed: list[Any] = []

    def read(node: Scalar, defined: bool = False) -> Any:
        try:
            if node.is_expression and not defined:
                raise UnplacedError("a parameter's value cannot be an expression")
            if re.search("[\ud800-\udfff]", node.text):
                raise UnplacedError("this is not valid text")
            value = converter.read(node)
            if allowed and value not in allowed:
                raise UnplacedError(f"{show(value)} is not one of {', '.join(map(show, allowed))}")
        except UnplacedError as mistake:
            if defined:
                raise error(f"-D {name.text}={node.text}: {mistake}") from None
            raise error(f"{name.text}: {mistake}", node.where) from None
        return allowed[allowed.index(value)] if allowed else value

    allowed += gather_each(read, declaration.scalars("values"))
    value = default = read(declaration.scalar("default"))
    if name.text in defines:
        value = read(Scalar(name.file, name.line, name.column, str(defines[name.text]), True), True)
    values = plain(tuple(allowed))
    return m.Parameter(name.text, plain(value), plain(default), values, declaration.doc), value


def _converter(declaration: MapNode, evaluator: Evaluator) -> Converter:
    if "type" in declaration:
        return evaluator.types.converter(evaluator.types.read(declaration.scalar("type")))
    if declaration.scalars("values"):
        return ANYTHING
    node = declaration.scalar("default")
    default = Literal(node, ANYTHING, "default").at({})
    if isinstance(default, str) and node.plain and node.truth is not None:
        message = f"'{default}' could be a bool or text; write {show(node.truth)}, or give a 'type'"
        raise error(message, node.where)
    if isinstance(default, int):
        return BOOLEAN if isinstance(default, bool) else ANY_INTEGER
    return STRING
