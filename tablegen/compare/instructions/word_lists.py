"""Compares what may be typed for small trees of plain words, however each cuts its text."""

from itertools import combinations, product

from tablegen.model.instructions import syntax as s

_MOST_BITS, _MOST_TEXTS = 6, 64


class _NotJustWordsError(Exception):
    """A tree has a number or a modifier, or too many texts to list."""


def take_the_same(one: s.Syntax, other: s.Syntax) -> bool:
    """Say whether two trees are sure to take the same texts for each value of their bits."""
    bits = s.bits_in(one.mask | other.mask)
    if len(bits) > _MOST_BITS:
        return False
    words = [s.deposit(value, bits) for value in range(1 << len(bits))]
    try:
        ones, others = ([_texts(tree, word) for word in words] for tree in (one, other))
    except _NotJustWordsError:
        return False
    # Where two values share a text, the order of the spellings decides which it means.
    pairs = combinations(zip(words, ones, strict=True), 2)
    shared = (a & b for (first, a), (second, b) in pairs if not (first ^ second) >> s.FEATURES_AT)
    return ones == others and all(texts <= {""} for texts in shared)


def _texts(node: s.Syntax, word: int) -> set[str]:
    match node:
        case s.Illegal():
            return set()
        case s.Word():
            return {node.text.lower()}
        case s.Choice():
            return _texts(node.pick(s.extract(word, node.bits)), word)
        case s.Spellings():
            return {text for each in node.parsed for text in _texts(each, word)}
        case s.Operand() if not node.modifier:
            return _texts(node.item, word)
        case s.Series():
            texts = {""}
            for item in node.items:
                texts = set(map("".join, product(texts, _texts(item, word))))
                if len(texts) > _MOST_TEXTS:
                    raise _NotJustWordsError
            return texts
    raise _NotJustWordsError
