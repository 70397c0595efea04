"""Build-time choices, and what the caller set them to."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tablegen import model as m
from tablegen.errors import error, suggest
from tablegen.evaluate.converters import ANY_INTEGER, ANYTHING, BOOLEAN, STRING, Converter
from tablegen.evaluate.terms import Literal, each_of
from tablegen.evaluate.types import converter_of, read_type
from tablegen.evaluate.values import Problem, plain, show
from tablegen.syntax.nodes import MapNode, Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace


def check_defines(defines: Mapping[str, object], declared: Mapping[str, object]) -> None:
    """Refuse a setting for which there is no parameter."""
    for name in defines:
        if name not in declared:
            hint = suggest(name, declared) if declared else "; these definitions have none"
            raise error(f"unknown parameter '{name}'{hint}")


def read_parameter(
    name: Scalar, declaration: MapNode, defines: Mapping[str, object], namespace: Namespace
) -> tuple[m.Parameter, Any]:
    """Return a parameter, and its value as expressions see it."""
    converter = _converter(declaration, namespace)
    allowed: list[Any] = []

    def read(node: Scalar, defined: bool = False) -> Any:
        try:
            if node.is_expression and not defined:
                raise Problem("a parameter's value cannot be an expression")
            if re.search("[\ud800-\udfff]", node.text):
                raise Problem("this is not valid text")
            value = converter.read(node)
            if allowed and value not in allowed:
                raise Problem(f"{show(value)} is not one of {', '.join(map(show, allowed))}")
        except Problem as problem:
            if defined:
                raise error(f"-D {name.text}={node.text}: {problem.args[0]}") from None
            raise error(f"{name.text}: {problem.args[0]}", node.where) from None
        return allowed[allowed.index(value)] if allowed else value

    allowed += each_of(read, declaration.scalars("values"))
    value = default = read(declaration.scalar("default"))
    if name.text in defines:
        value = read(Scalar(name.file, name.line, name.column, str(defines[name.text]), True), True)
    values = plain(tuple(allowed))
    return m.Parameter(name.text, plain(value), plain(default), values, declaration.doc), value


def _converter(declaration: MapNode, namespace: Namespace) -> Converter:
    if "type" in declaration:
        return converter_of(read_type(declaration.scalar("type"), namespace), namespace)
    if declaration.scalars("values"):
        return ANYTHING
    default = Literal(declaration["default"], ANYTHING, "default").at({})
    if (
        isinstance(default, str)
        and (node := declaration.scalar("default")).plain
        and node.truth is not None
    ):
        message = f"'{default}' could be a bool or text; write {show(node.truth)}, or give a 'type'"
        raise error(message, node.where)
    if isinstance(default, int):
        return BOOLEAN if isinstance(default, bool) else ANY_INTEGER
    return STRING
