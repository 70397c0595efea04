"""What follows an instruction's name. A suffix with placeholders makes a form for each value."""

import re
from itertools import product
from typing import NamedTuple

from tablegen import limits
from tablegen.diagnostics import error
from tablegen.evaluate.instructions.blocks import Point
from tablegen.evaluate.instructions.formulas import Environment, Unknown
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.layouts import Arrangement
from tablegen.evaluate.instructions.syntaxes import FormSyntaxes
from tablegen.expressions.converters import STRING
from tablegen.model.instructions import syntax as s

_LONE_WORD = re.compile(r"\{(\w+)\}")


class Suffix(NamedTuple):
    """One text of a suffix, and the bits that give it.

    Attributes:
        others: What the parser takes in its place.
    """

    text: str
    others: tuple[str, ...] = ("",)
    is_parsed: bool = True
    mask: int = 0
    bits: int = 0

    def fixed(self, arranged: Arrangement) -> dict[str, int]:
        """Return the value of each field that it settles wholly."""
        fields = arranged.fields.items() if self.mask else ()
        return {
            name: Unknown(*field[:3]).value(s.extract(self.bits, field.bits))
            for name, field in fields
            if not s.mask_of(field.bits) & ~self.mask
        }


def has_placeholders(point: Point, vocabulary: Vocabulary) -> bool:
    """A word in braces that names nothing, such as `{sae}`, is just text."""
    text = point.value("suffix", STRING, "")
    if "{" not in text:
        return False
    known = (vocabulary.fields, vocabulary.kinds, point.row.names)
    names_something = any(word in names for word in _LONE_WORD.findall(text) for names in known)
    return names_something or "{" in _LONE_WORD.sub("", text)


def each_suffix(
    point: Point, syntaxes: FormSyntaxes, arranged: Arrangement, context: Environment
) -> list[Suffix]:
    """Return a suffix for each legal value of the bits that its placeholders read."""
    tree, where = syntaxes.suffix(point, arranged, context), point.place("suffix")
    if tree.mask >> 8 * arranged.size:
        raise error("a suffix cannot read a feature, or a word that is not always there", where)
    if len(bits := s.bits_in(tree.mask)) > limits.SUFFIX_BITS:
        raise error(f"this suffix reads {len(bits)} bits, and may read {limits.SUFFIX_BITS}", where)

    def texts(node: s.Syntax, word: int, as_typed: bool) -> list[str]:
        match node:
            case s.Illegal():
                return []
            case s.Word() if not isinstance(node.meaning, s.Register):
                return [node.text]
            case s.Number():
                return [node.text(s.extract(word, node.bits))]
            case s.Choice():
                return texts(node.pick(s.extract(word, node.bits)), word, as_typed)
            case s.Spellings() if as_typed:
                return [text for each in node.parsed for text in texts(each, word, as_typed)]
            case s.Series() | s.Operand() | s.Spellings():
                parts = (texts(each, word, as_typed) for each in s.shown_under(node))
                return list(map("".join, product(*parts)))
        raise error("a suffix is only text; put registers, targets and effects in 'syntax'", where)

    found = []
    for word in (s.deposit(value, bits) for value in range(1 << len(bits))):
        for text in texts(tree, word, False):
            typed = dict.fromkeys(texts(tree, word, True))
            others = tuple(each for each in typed if each != text)
            found.append(Suffix(text, others, text in typed, tree.mask, word))
    return found
