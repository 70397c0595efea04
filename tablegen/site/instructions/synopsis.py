"""A form's syntax as a manual gives it: `vdst, src0 [clamp]`, and what each operand can be.

A syntax is a tree with a branch for every case. The synopsis follows that of an example.
"""

import re
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Placed
from tablegen.site.instructions.choices import choices_of
from tablegen.site.instructions.texts import FEATURES, printed
from tablegen.site.sheets import Data

_MOST_NAMES = 3

_is_modifier, _extract = cache(s.is_modifier), cache(s.extract)


class _ShownOperand(NamedTuple):
    """`node` holds all its cases, and `bits` chose the text in the example's."""

    node: s.Syntax
    bits: s.Bits
    access: int
    is_modifier: bool = False


class Synopsis:
    """The syntax of an example, which is a `word` with its features.

    Attributes:
        pieces: Its text, and the `Data` of each operand where that stands.
        fixed: Each register that it uses whatever its fields say, and how.
    """

    def __init__(self, root: s.Syntax, fields: Mapping[str, Placed], word: int) -> None:
        self._root, self._fields, self._word = root, fields, word
        self.fixed: list[tuple[str, int]] = []
        parts = self._parts(root, s.READ, self.fixed)
        self.pieces: list[str | Data] = []
        for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
            if is_text:
                self.pieces.append(re.sub(r" +", " ", "".join(map(str, run))).replace(" ]", "] "))
            else:
                self.pieces += (self._described(p) for p in run if isinstance(p, _ShownOperand))

    def _parts(
        self, node: s.Syntax, access: int, fixed: list[tuple[str, int]]
    ) -> list[str | _ShownOperand]:
        if isinstance(node, s.Word):
            if isinstance(node.meaning, s.Register):
                fixed.append((node.meaning.name, access))
            return [node.text]
        if isinstance(node, s.Number):
            return [_ShownOperand(node, node.bits, 0)]
        if isinstance(node, s.Operand):
            if node.modifier and node.mask & ~FEATURES and s.has_text(node):
                return [" ", _ShownOperand(node, (), 0, is_modifier=True)]
            access = node.access or access
        if not isinstance(node, s.Choice):
            return [p for child in s.shown_under(node) for p in self._parts(child, access, fixed)]
        option = node.pick(s.extract(self._word, node.bits))
        if not s.mask_of(node.bits) & ~FEATURES or not s.has_text(node):
            return self._parts(option, access, fixed)
        if not _is_modifier(node) and not printed(option, self._word).text:
            return self._left_out(node, access)
        chosen: list[tuple[str, int]] = []
        parts = self._parts(option, access, chosen)
        operands = [part for part in parts if isinstance(part, _ShownOperand)]
        if len(operands) > 1:
            fixed += chosen
            return parts
        if operands:
            return [p._replace(node=node) if isinstance(p, _ShownOperand) else p for p in parts]
        text = printed(option, self._word).text
        if text and not text.strip(", "):
            return [text]
        before = text[: -len(text.lstrip(", "))] if text else " "
        operand = _ShownOperand(node, node.bits, chosen[0][1] if chosen else 0, not text)
        return [before, operand, text[len(text.rstrip(", ")) :]]

    def _left_out(self, node: s.Choice, access: int) -> list[str | _ShownOperand]:
        """Return in brackets what `node` prints in another case than the example's."""
        example = self._word
        for values, option in node.ranges():
            self._word = example & ~s.mask_of(node.bits) | s.deposit(values.start, node.bits)
            if printed(option, self._word).text.strip():
                first, *parts = self._parts(node, access, [])
                self._word = example
                return [" [", *parts, "]"] if first == " " else ["[", first, *parts, "]"]
        self._word = example
        return []

    def _described(self, operand: _ShownOperand) -> Data:
        """Its `fields` say which bits of each field it reads."""
        choices = choices_of(operand.node, self._word & FEATURES & operand.node.mask)
        read = {name: _extract(operand.node.mask, f.bits) for name, f in self._fields.items()}
        fields = [name for name in read if read[name]]
        names = dict.fromkeys(_modifier_name(text) for text in choices if text)
        if operand.is_modifier and 0 < len(names) <= _MOST_NAMES and all(names):
            name = "|".join(names)
        else:
            name = self._field_name(operand.bits, operand.node.mask) or fields[0]
        may_lack = operand.is_modifier and "" in choices
        return {
            "name": name,
            "fields": {name: hex(read[name]) for name in fields},
            "access": operand.access,
            "optional": may_lack and not self._is_demanded(operand.node),
            "modifier": operand.is_modifier,
            "choices": list(filter(None, choices)),
        }

    def _is_demanded(self, modifier: s.Syntax) -> bool:
        """Say whether a condition elsewhere in the syntax keeps a modifier from being left out."""
        is_shown = bool(printed(modifier, self._word).text)
        return is_shown and s.refuses(self._root, modifier.mask, self._word & FEATURES)

    def _field_name(self, bits: s.Bits, read: int) -> str:
        """Name the field that has most of `bits`, with a slice if `read` has only a part of it."""
        shares = {name: len({*field.bits} & {*bits}) for name, field in self._fields.items()}
        name = max(shares, key=shares.__getitem__)
        field = self._fields[name]
        places = [at + field.shift for at, bit in enumerate(field.bits) if read >> bit & 1]
        if not shares[name] or len(places) == len(field.bits):
            return name if shares[name] else ""
        return f"{name}[{':'.join(map(str, dict.fromkeys([places[-1], places[0]])))}]"


def _modifier_name(text: str) -> str:
    """Return `offset:…` for `offset:0…4095`, or nothing if the text does not start with a word."""
    found = re.match(r"\W*([A-Za-z]\w*)([:(]?)", text)
    return found[1] + {"": "", ":": ":…", "(": "(…)"}[found[2]] if found else ""
