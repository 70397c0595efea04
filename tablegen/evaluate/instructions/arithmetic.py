"""A placeholder that prints a value: by arithmetic where it is a line, or else from a table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tablegen import limits
from tablegen.diagnostics import UnplacedError
from tablegen.evaluate.instructions.choices import Known, possible_values, tabulate_at
from tablegen.evaluate.instructions.formulas import Environment, Formula, Unknown, unknown_bits
from tablegen.expressions.values import show
from tablegen.model.instructions.styles import style_of
from tablegen.model.instructions.syntax import (
    ILLEGAL,
    Style,
    Syntax,
    Trees,
    check_text,
    children_of,
)

# A field with no more values than this is looked up, which is quicker.
_FEW_VALUES = 256
# The parser tries them in turn, and the search for ambiguities tries each pair.
_MOST_LINES = 64


class _NoLineError(Exception):
    """A table has to do. Its argument says why."""


def value_tree(
    trees: Trees, formulas: Sequence[Formula], style: Style, env: Environment, known: Known
) -> Syntax:
    """Return what prints the first formula. A second gives the `bits` of `unsigned()`."""
    inputs = [formula.inputs(env) for formula in formulas]
    # In a table, the parser would take `0x10` for the digits `16`.
    needs_line = style_of(style).is_bare and style_of(style).radix != 10
    if (at := _variable(formulas[0], inputs, known, style)) is not None:
        field = inputs[0][at]
        ends = [[*inputs[0][:at], x, *inputs[0][at + 1 :]] for x in (0, 1)]
        make = partial(_line, trees, style, field)
        try:
            return _few(
                tabulate_at(trees, [formulas[0], *formulas], ends + inputs[1:], known, make)
            )
        except _NoLineError as reason:
            if needs_line or possible_values(unknown_bits(inputs[0]), known) is None:
                raise UnplacedError(reason.args[0]) from None
    if needs_line and unknown_bits(inputs[0]):
        raise UnplacedError(f"':{style}' can print only a * field + b; ':#x' can print any number")
    return tabulate_at(trees, formulas, inputs, known, partial(_word, trees, style))


def _variable(
    formula: Formula, inputs: Sequence[list[Any]], known: Known, style: Style
) -> int | None:
    """Return the position of the widest input, if the formula is a line in it that is worth it."""
    fields = [at for at, value in enumerate(inputs[0]) if type(value) is Unknown]
    if not fields:
        return None
    at = max(fields, key=lambda at: len(inputs[0][at].bits))
    bits, every = inputs[0][at].bits, [value for each in inputs for value in each]
    if not formula.is_line_in(at) or set(bits) & set(unknown_bits(every[:at] + every[at + 1 :])):
        return None
    if len(unknown_bits(every)) > limits.TABLE_BITS or style_of(style).is_bare:
        return at
    return at if len(possible_values(bits, known) or ()) > _FEW_VALUES else None


def _line(trees: Trees, style: Style, field: Unknown, plus: Any, at_one: Any, *bits: Any) -> Syntax:
    if not (isinstance(plus, int) and isinstance(at_one, int)):
        raise _NoLineError(f"expected a number, not {show(at_one)}")
    if not (scale := at_one - plus << field.shift):
        return _word(trees, style, plus, *bits)
    wrap, shift = _width(*bits) if bits else 0, (scale & -scale).bit_length() - 1
    number = trees.number(field.bits, field.signed, shift, style, int(plus), scale >> shift, wrap)
    lowest, highest = number.values()[0], number.values()[-1]
    span = f"this goes from {lowest:#x} to {highest:#x}"
    if wrap and highest - lowest >> wrap:
        raise _NoLineError(f"{span}, which is too far to tell apart in {wrap} bits")
    if not wrap and (max(~lowest, highest) >> 63 if lowest < 0 else highest >> 64):
        raise _NoLineError(f"{span}, which 64 bits do not hold; use signed() or unsigned()")
    return number


def _few(lines: Syntax) -> Syntax:
    if (count := len(set(children_of(lines)) - {ILLEGAL})) > _MOST_LINES:
        raise _NoLineError(
            f"a * field + b has {count} pairs of a and b here, and may have {_MOST_LINES};"
            " if the fields are parts of one number, make them one field"
        )
    return lines


def _width(bits: Any) -> int:
    if type(bits) is not int or not 0 < bits <= 64:
        raise UnplacedError(f"unsigned() keeps 1 to 64 bits, not {show(bits)}")
    return bits


def _word(trees: Trees, style: Style, value: Any, *bits: Any) -> Syntax:
    if value is None:
        return ILLEGAL
    if not bits:
        if isinstance(value, str):
            return trees.word(check_text(str(value)))
        return trees.word(format(integer(value), style), int(value))
    if not isinstance(value, int):
        raise UnplacedError(f"unsigned() takes a number, not {show(value)}")
    modulus = 1 << _width(*bits)
    word = _word(trees, style, value % modulus)
    if not value % modulus or (value >= 0 and value % modulus < modulus // 2):
        return word
    return trees.spellings(word, [word, trees.word(format(value % modulus - modulus, style))])


def integer(value: Any) -> int:
    """Return `value` if it is an integer that an instruction can hold."""
    if not isinstance(value, int) or not -(1 << 63) <= value < 1 << 64:
        raise UnplacedError(f"expected text or an integer of 64 bits, not {show(value)}")
    return int(value)
