"""Build-time choices, and what the caller set them to."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tablegen import model as m
from tablegen.errors import error, suggest
from tablegen.evaluate.converters import ANYTHING
from tablegen.evaluate.terms import each_of
from tablegen.evaluate.types import converter_of, read_type
from tablegen.evaluate.values import Numeral, Problem, plain, show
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
    converter = ANYTHING
    if "type" in declaration:
        converter = converter_of(read_type(declaration.scalar("type"), namespace), namespace)
    allowed: list[Any] = []

    def read(node: Scalar, defined: bool = False) -> Any:
        try:
            value = converter.read(node)
            if allowed and value not in allowed:
                options = ", ".join(map(show, allowed))
                raise Problem(f"{show(value)} is not one of {options}")
        except Problem as problem:
            if defined:
                raise error(f"-D {name.text}={node.text}: {problem.args[0]}") from None
            raise error(f"{name.text}: {problem.args[0]}", node.where) from None
        return allowed[allowed.index(value)] if allowed else value

    allowed += each_of(read, declaration.scalars("values"))
    value = default = read(declaration.scalar("default"))
    if name.text in defines:
        value = read(Scalar(name.file, name.line, name.column, str(defines[name.text]), True), True)
        if converter is ANYTHING and _kind(value) is not _kind(default) and not allowed:
            if _kind(default) is not str:
                message = f"expected a value like its default, {show(default)}"
                raise error(f"-D {name.text}={defines[name.text]}: {message}")
            value = str(defines[name.text])
    values = plain(tuple(allowed))
    return m.Parameter(name.text, plain(value), plain(default), values, declaration.doc), value


def _kind(value: object) -> type:
    return int if isinstance(value, Numeral) else type(value)
