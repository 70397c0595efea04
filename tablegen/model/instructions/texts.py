"""What a syntax prints."""

from typing import NamedTuple, assert_never

from tablegen.model.instructions import syntax as s

# The bits of a word that are a machine's features.
FEATURES = ~s.CODE


class Printed(NamedTuple):
    """A text, the least size that it asks for, and whether the parser takes it."""

    text: str
    size: int = 0
    is_parsed: bool = True


def printed(node: s.Syntax, word: int) -> Printed:
    """Return what the syntax of a legal instruction prints."""
    match node:
        case s.Word():
            return Printed(node.text)
        case s.Number():
            return Printed(node.text(s.extract(word, node.bits)))
        case s.Extent():
            return Printed("", node.size)
        case s.Series():
            texts, sizes, parsed = zip(*(printed(item, word) for item in node.items), strict=True)
            return Printed("".join(texts), max(sizes), all(parsed))
        case s.Choice():
            return printed(node.pick(s.extract(word, node.bits)), word)
        case s.Spellings():
            found = printed(node.printed, word)
            return found if node.parsed else found._replace(is_parsed=False)
        case s.Operand():
            return printed(node.item, word)
        case s.Illegal() | s.Fraction() | s.Target() | s.Effect():
            return Printed("")
    assert_never(node)
