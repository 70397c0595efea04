"""What an operand kind, or one of its rules, says of the operand beside its text."""

import re
from collections.abc import Callable
from typing import Any

from tablegen.diagnostics import Span, UnplacedError
from tablegen.evaluate.instructions.choices import Known, tabulate
from tablegen.evaluate.instructions.formulas import Environment, Formula
from tablegen.expressions.values import as_text, show
from tablegen.model.instructions.syntax import Number, Syntax, Traits, Trees, Word, shown_under
from tablegen.source.nodes import MapNode, Scalar

_NAMES = ("name", "type", "applies", "operation", "all_or_none")
_NAME = re.compile(r"[!-~]{1,100}")


class StatedTraits:
    """The traits in one declaration. `operations` gets each instruction that they name."""

    def __init__(
        self,
        declaration: MapNode,
        formula: Callable[[str, Scalar], Formula],
        operations: dict[str, Span],
    ) -> None:
        nodes = {key: declaration.scalar(key) for key in (*_NAMES, "signed") if key in declaration}
        nodes |= {
            key: declaration.map("float").scalar(key) for key in declaration.map("float").keys
        }
        self._formulas = {key: formula(_expression(key, node), node) for key, node in nodes.items()}
        self._operations = operations

    def around(self, trees: Trees, tree: Syntax, env: Environment, known: Known) -> Syntax:
        """Return `tree` with them."""
        if not self._formulas:
            return tree

        def marked(*values: Any) -> Syntax:
            traits = _traits(**dict(zip(self._formulas, values, strict=True)))
            if traits.operation and _has_operands(tree):
                raise UnplacedError("the text of an 'operation' cannot hold a register or a number")
            if traits.operation:
                self._operations[traits.operation] = self._formulas["operation"].node.where
            return trees.operand(tree, traits=traits)

        return tabulate(trees, list(self._formulas.values()), env, known, marked)


def _has_operands(node: Syntax) -> bool:
    if isinstance(node, Word):
        return isinstance(node.meaning, int) or bool(node.meaning and node.text)
    return isinstance(node, Number) or any(map(_has_operands, set(shown_under(node))))


def _expression(key: str, node: Scalar) -> str:
    if node.is_null:
        return "null"
    if node.is_expression:
        return node.text[1:]
    return repr(node.literal) if key in _NAMES else node.text


def _name(value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(text := as_text(value), str) or not _NAME.fullmatch(text):
        raise UnplacedError(f"expected a name or null, not {show(value)}")
    return str(text)


def _traits(
    applies: Any = None, signed: Any = False, bits: Any = None, exponent: Any = None, **names: Any
) -> Traits:
    if not isinstance(signed, bool):
        raise UnplacedError(f"'signed' is true or false, not {show(signed)}")
    if bits is None or exponent is None:
        bits = exponent = 0
    elif not (isinstance(bits, int) and isinstance(exponent, int)):
        raise UnplacedError(f"a float's bits are counted by integers, not {show((bits, exponent))}")
    elif not (2 <= exponent <= 11 and 2 <= bits - exponent <= 53):
        raise UnplacedError("a float has 2 to 11 bits of exponent, and 1 to 52 of fraction")
    name, type_, operation, group = (_name(names.get(key)) for key in _NAMES if key != "applies")
    modifiers = () if applies is None else (_name(applies),)
    return Traits(name, type_, modifiers, signed, int(bits), int(exponent), operation, group)
