"""Compares syntax trees: does the new one print and take all that the old one did?

It walks both trees together. Where their shapes differ too much for that, it answers that
something is lost, so it errs only by being too strict.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cache, partial
from typing import NamedTuple

from tablegen.errors import UnplacedError
from tablegen.model import syntax as s

# Choices are compared value by value up to this many bits.
_MOST_BITS = 14
_ACCESS = {
    0: "as around it",
    s.READ: "read",
    s.WRITE: "written",
    s.READ | s.WRITE: "read and written",
}


class Difference(NamedTuple):
    """One example of how two trees differ. `old` or `new` is None where a side has nothing."""

    breaks: bool
    aspect: str
    old: str | None
    new: str | None


def _worst(found: Iterable[Difference | None]) -> Difference | None:
    harmless = None
    for difference in found:
        if difference and difference.breaks:
            return difference
        # More legal bits come first, since they may be taken from another form.
        if difference and (not harmless or harmless.aspect != "operand" == difference.aspect):
            harmless = difference
    return harmless


def example(node: s.Syntax) -> str:
    """Return some text that `node` can print, with `N` for a number."""
    if isinstance(node, s.Word):
        return node.text
    if isinstance(node, s.Number | s.Fraction):
        return "0xN" if isinstance(node, s.Number) and node.style == "#x" else "N"
    if isinstance(node, s.Choice):
        return next(filter(None, map(example, node.options)), "")
    return (
        example(node.printed)
        if isinstance(node, s.Spellings)
        else "".join(map(example, s.children_of(node)))
    )


def _shown(node: s.Syntax) -> str | None:
    return example(node).strip(", ") or None


def _is_guard(node: s.Syntax) -> bool:
    """Say whether `node` only tells which bits are legal."""
    if isinstance(node, s.Choice | s.Operand | s.Series):
        return all(map(_is_guard, s.children_of(node)))
    return node is s.EMPTY or node is s.ILLEGAL


def guards_of(node: s.Syntax) -> list[s.Syntax]:
    """Return the parts of a tree that only tell which bits are legal."""
    items = node.items if isinstance(node, s.Series) else (node,)
    return [item for item in items if item is not s.EMPTY and _is_guard(item)]


class TreeComparer:
    """Compares trees, and makes the trees that it takes to do so."""

    def __init__(self) -> None:
        self._trees, self._given = s.Trees(), cache(self._make)
        self._known: dict[tuple[s.Syntax, s.Syntax], Difference | None] = {}
        self._of_options = cache(lambda old, new: _worst(map(self.compare, old, new)))

    def given(self, node: s.Syntax, mask: int, word: int) -> s.Syntax:
        """Return what is left of a tree if the bits in `mask` are those of `word`."""
        mask &= node.mask
        try:
            return self._given(node, mask, word & mask) if mask else node
        except UnplacedError:  # Its texts would join into one that is longer than a node may hold.
            return node

    def _make(self, node: s.Syntax, mask: int, word: int) -> s.Syntax:
        given = partial(self.given, mask=mask, word=word)
        if isinstance(node, s.Choice) and s.mask_of(node.bits) & mask:
            free = tuple(bit for bit in node.bits if not mask >> bit & 1)
            if len(free) <= _MOST_BITS:
                values = [s.extract(word, node.bits)]
                for bit in free:
                    values += [value | 1 << node.bits.index(bit) for value in values]
                return self._trees.table(free, [given(node.pick(value)) for value in values])
        return self._trees.rebuilt(node, s.bits_of(node), given)

    def renumberer(self, bits: Mapping[int, int]) -> Callable[[s.Syntax], s.Syntax]:
        """Return a function that gives a tree with some of its bits moved."""
        moved = s.mask_of(bit for bit, to in bits.items() if bit != to)

        @cache
        def renumbered(node: s.Syntax) -> s.Syntax:
            if not node.mask & moved:
                return node
            own = tuple(bits.get(bit, bit) for bit in s.bits_of(node))
            return self._trees.rebuilt(node, own, renumbered)

        return renumbered

    def compare(self, old: s.Syntax, new: s.Syntax) -> Difference | None:
        """Return a difference that breaks a consumer, or else any, or else None."""
        try:
            return self._known[old, new]
        except KeyError:
            found = self._known[old, new] = self._compare(old, new)
            return found

    def _compare(self, old: s.Syntax, new: s.Syntax) -> Difference | None:
        if old is s.ILLEGAL:
            return None if new is s.ILLEGAL else Difference(False, "operand", None, _shown(new))
        if new is s.ILLEGAL:
            return Difference(True, "operand", _shown(old), None)
        kinds = type(old), type(new)
        if s.Choice in kinds and (kinds[0] is kinds[1] or s.Operand not in kinds):
            return _worst(self._choices(old, new))
        if s.Operand in kinds:
            return _worst(self._operands(old, new))
        if s.Spellings in kinds:
            return _worst(self._spellings(old, new))
        if s.Series in kinds:
            return _worst(self._series(old, new))
        return self._leaves(old, new)

    def _choices(self, old: s.Syntax, new: s.Syntax) -> Iterator[Difference | None]:
        if isinstance(old, s.Choice) and isinstance(new, s.Choice) and old.bits == new.bits:
            if old.starts == new.starts:
                yield self._of_options(old.options, new.options)
            else:
                starts = sorted({*old.starts, *new.starts})
                yield from (self.compare(old.pick(value), new.pick(value)) for value in starts)
            return
        choice = min((n for n in (old, new) if isinstance(n, s.Choice)), key=lambda n: len(n.bits))
        if len(choice.bits) <= _MOST_BITS:
            mask = s.mask_of(choice.bits)
            for word in (s.deposit(value, choice.bits) for value in range(1 << len(choice.bits))):
                sides = (
                    choice.pick(s.extract(word, choice.bits)) if n is choice else n
                    for n in (old, new)
                )
                yield self.compare(*(self.given(side, mask, word) for side in sides))
        else:
            for option in choice.options:
                yield self.compare(option, new) if choice is old else self.compare(old, option)

    def _operands(self, old: s.Syntax, new: s.Syntax) -> Iterator[Difference | None]:
        a, b = (
            n if isinstance(n, s.Operand) else s.Operand(0, n, 0, False, "") for n in (old, new)
        )
        yield self.compare(a.item, b.item)
        if a.access != b.access:
            yield Difference(
                True, f"access of {_shown(b)}", _ACCESS.get(a.access), _ACCESS.get(b.access)
            )
        if a.modifier != b.modifier:
            words = ("a modifier" if each.modifier else "an operand" for each in (a, b))
            yield Difference(True, f"kind of {_shown(b)}", *words)
        if a.expected != b.expected:
            yield Difference(False, "expected", a.expected or None, b.expected or None)

    def _spellings(self, old: s.Syntax, new: s.Syntax) -> Iterator[Difference | None]:
        a, b = (n if isinstance(n, s.Spellings) else s.Spellings(0, n, (n,)) for n in (old, new))
        yield self.compare(a.printed, b.printed)
        if len(a.parsed) == len(b.parsed) and not self._of_options(a.parsed, b.parsed):
            return
        kept: list[int] = []
        for taken in a.parsed:
            found = [self.compare(taken, other) for other in b.parsed]
            fitting = [at for at, each in enumerate(found) if not (each and each.breaks)]
            if not fitting:
                yield Difference(True, "spelling", _shown(taken) or "nothing", None)
                return
            kept.append(fitting[0])
            yield found[fitting[0]]
        for at, other in enumerate(b.parsed):
            if at not in kept:
                yield Difference(False, "spelling", None, _shown(other) or "nothing")
        if kept != sorted(kept):  # The first that fits gives the bytes.
            yield Difference(True, "first spelling", _shown(a.parsed[0]), _shown(b.parsed[0]))

    def _series(self, old: s.Syntax, new: s.Syntax) -> Iterator[Difference | None]:
        items = [node.items if isinstance(node, s.Series) else (node,) for node in (old, new)]
        before, after = ([item for item in side if not _is_guard(item)] for side in items)
        if len(before) != len(after):
            yield Difference(True, "text", *_texts(example(old), example(new)))
            return
        yield from map(self.compare, before, after)
        yield from self._guards(guards_of(old), guards_of(new))

    def _guards(self, old: Sequence[s.Syntax], new: Sequence[s.Syntax]) -> Iterator[Difference]:
        for guard in new:
            found = [self.compare(other, guard) for other in old]
            if all(each and each.breaks for each in found):
                yield Difference(True, "operand", None, None)
        for guard in old:
            found = [self.compare(guard, other) for other in new]
            if all(found):
                kept = (each for each in found if each and not each.breaks)
                yield next(kept, Difference(False, "operand", None, None))

    def _leaves(self, old: s.Syntax, new: s.Syntax) -> Difference | None:
        if isinstance(old, s.Word) and isinstance(new, s.Word) and old.text != new.text:
            return Difference(True, "text", *_texts(old.text, new.text))
        if type(old) is not type(new):
            return Difference(
                True, "text", *(_shown(n) or type(n).__name__.lower() for n in (old, new))
            )
        for field in fields(old)[1:]:
            a, b = getattr(old, field.name), getattr(new, field.name)
            if a != b:
                what = _shown(new) if isinstance(new, s.Word) else f"a {type(new).__name__.lower()}"
                return Difference(
                    True, f"{field.name} of {what or 'an operand'}", _plain(a), _plain(b)
                )
        return None


def _plain(value: object) -> str | None:
    if isinstance(value, s.Register):
        return f"{value.size} of {value.file} from {value.first} ({value.name})"
    return None if value is None else str(value).lower()


def _texts(old: str, new: str) -> tuple[str, str]:
    """Return two texts without the punctuation around both, which depends on where they stand."""
    bare = old.strip(", "), new.strip(", ")
    return (old, new) if bare[0] == bare[1] else bare
