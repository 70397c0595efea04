"""Lines up two series of syntax, which may cut the same text into other pieces."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from tablegen.compare.instructions.conditions import Conditions, items_of
from tablegen.model.instructions import syntax as s

# A piece of the old tree, and the piece of the new one that stands for it.
Pair: TypeAlias = tuple[s.Syntax, s.Syntax]

_FIRST, _LAST = 0, -1


@lru_cache(maxsize=1 << 16)
def is_mute(node: s.Syntax) -> bool:
    """Say whether `node` has no text and no operand, so that it could stand anywhere."""
    if isinstance(node, s.Word | s.Number | s.Fraction):
        return node is s.EMPTY or is_implicit(node)
    return all(map(is_mute, s.children_of(node)))


def is_implicit(node: s.Syntax) -> bool:
    """Say whether `node` is a register without text."""
    return type(node) is s.Word and not node.text and isinstance(node.meaning, s.Register)


@lru_cache(maxsize=1 << 16)
def has_registers(node: s.Syntax) -> bool:
    """Say whether an access on `node` means anything."""
    if isinstance(node, s.Word):
        return isinstance(node.meaning, s.Register)
    return any(map(has_registers, s.shown_under(node)))


def clashing_ends(old: s.Syntax, new: s.Syntax) -> Pair | None:
    """Return the words at one end of two series, if no bits can give them the same text."""
    for end, fits in ((_FIRST, str.startswith), (_LAST, str.endswith)):
        a, b = ((items_of(node) or [node])[end] for node in (old, new))
        texts = [node.text if type(node) is s.Word else "" for node in (a, b)]
        if not (fits(texts[0], texts[1]) or fits(texts[1], texts[0])):
            return a, b
    return None


class Aligner:
    """Pairs the pieces of series. `alike` says whether two pieces print the same text."""

    def __init__(self, conditions: Conditions, alike: Callable[[s.Syntax, s.Syntax], bool]) -> None:
        self._joined, self._trees = conditions.joined, conditions.trees
        self._alike = alike

    def pairs(self, old: s.Syntax, new: s.Syntax) -> list[Pair] | None:
        """Return smaller pairs that make up both trees, or None if there is no place to cut."""
        sides = items_of(old), items_of(new)
        olds, news = ([item for item in side if not is_mute(item)] for side in sides)
        mute = _mute_pairs(*(list(filter(is_mute, side)) for side in sides))
        first = self._peeled(olds, news, _FIRST)
        last = self._peeled(olds, news, _LAST)
        middle = [(self._joined(olds), self._joined(news))] if olds or news else []
        if len(olds) == len(news) and all(map(_keeps_its_place, olds, news)):
            middle = list(zip(olds, news, strict=True))
        pairs = [*first, *middle, *reversed(last), *mute]
        return pairs if len(pairs) > 1 else None

    def _peeled(self, olds: list[s.Syntax], news: list[s.Syntax], end: int) -> list[Pair]:
        """Take off one end of both lists for as long as they can be paired there."""
        pairs: list[Pair] = []
        while olds and news:
            old, new = olds[end], news[end]
            if isinstance(old, s.Word) and isinstance(new, s.Word):
                pairs.append(self._peel_words(olds, news, end, old, new))
            elif self._alike(old, new):
                pairs.append((olds.pop(end), news.pop(end)))
            elif self._alike(s.EMPTY, new):
                pairs.append((s.EMPTY, news.pop(end)))
            else:
                break
        return pairs

    def _peel_words(
        self, olds: list[s.Syntax], news: list[s.Syntax], end: int, old: s.Word, new: s.Word
    ) -> Pair:
        """Take off two words or, if the longer has the shorter at that end, just so much."""
        short, long = sorted((old, new), key=lambda word: len(word.text))
        rest = (long.text.removesuffix if end else long.text.removeprefix)(short.text)
        is_cut = rest != long.text and short.meaning in (None, long.meaning)
        if not is_cut or not rest or len(olds if short is old else news) == 1:
            return olds.pop(end), news.pop(end)
        shorter, longer = (olds, news) if short is old else (news, olds)
        longer[end] = self._trees.word(rest, long.meaning if short.meaning is None else None)
        shorter.pop(end)
        return short, short

    def opened(self, old: s.Syntax, new: s.Syntax) -> Pair | None:
        """Return the trees, one with all that follows its first piece moved into that piece."""
        if (inside := self._opened(old)) is not None:
            return inside, new
        return None if (inside := self._opened(new)) is None else (old, inside)

    def _opened(self, node: s.Syntax) -> s.Syntax | None:
        if type(node) is not s.Series:
            return None
        first, *rest = node.items
        is_label = type(first) is s.Operand and not (first.access or first.modifier)
        if not (is_label or isinstance(first, s.Choice | s.Spellings)):
            return None
        return self._trees.rebuilt(first, s.bits_of(first), lambda n: self._joined([n, *rest]))


def _keeps_its_place(old: s.Syntax, new: s.Syntax) -> bool:
    """Say whether two pieces are the same fixed text, or are neither fixed."""
    texts = [node.text if type(node) is s.Word else None for node in (old, new)]
    return texts[0] == texts[1]


def _mute_pairs(olds: Sequence[s.Syntax], news: list[s.Syntax]) -> list[Pair]:
    """Pair each piece with one on the same bits. A poor match only leaves more to rule out."""
    pairs: list[Pair] = []
    for old in olds:
        near = [n for n in news if n.mask & old.mask or (type(n) is type(old) and not old.mask)]
        new = min(near, key=lambda n: (n.mask != old.mask, type(n) is not type(old)), default=None)
        pairs.append((old, news.pop(news.index(new)) if new else s.EMPTY))
    return pairs + [(s.EMPTY, new) for new in news]
