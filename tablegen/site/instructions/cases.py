"""How the operands of a form depend on each other: as cases where those are few, or in words."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import product
from operator import or_
from typing import NamedTuple, TypeAlias, TypeVar

from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.operands import Roles
from tablegen.site.instructions.bit_sets import ALL, NONE, BitSet, BitSets
from tablegen.site.instructions.choices import Choices
from tablegen.site.instructions.lines import SyntaxLine
from tablegen.site.instructions.operands import FormOperand, Stand
from tablegen.site.instructions.runs import Texts

# Every setting of so many bits of other operands is tried.
_MOST_BITS = 9
_MOST_CASES = 16
# A case for each register that another operand can be says less than a sentence.
_MOST_BY_REGISTER = 3
_T = TypeVar("_T", bound=Hashable)
_Setting: TypeAlias = tuple[int, ...]


class Circumstance(NamedTuple):
    """That other operands have some texts, and if any `lines` are given, that it is one of them."""

    others: tuple[tuple[FormOperand, Texts], ...] = ()
    lines: tuple[int, ...] = ()


class OperandCase(NamedTuple):
    """What an operand can be in any of some circumstances or, without any, always."""

    texts: Texts
    when: Sequence[Circumstance] = ()


class _OwnBits(NamedTuple):
    """The bits that bear on an operand's text in one line, and those that belong to it."""

    shown: int
    own: int


class Dependencies:
    """Those of one form on one machine.

    A bit belongs to the operand with the fewest bits that shows it, and an operand depends only on
    those with fewer bits. So `dmask` decides how wide a register is, and not the other way around.

    Attributes:
        rules: Sentences for what the cases that were asked for do not say.
    """

    def __init__(
        self,
        form: Form,
        lines: Sequence[SyntaxLine],
        operands: Sequence[FormOperand],
        legal: BitSet,
        tools: "Tools",
    ) -> None:
        self._legal, self._sets, self._choices = legal, tools.sets, tools.choices
        self._operands, self._lines, self._registers = operands, lines, tools.roles.cutter.registers
        self.rules: list[str] = []
        shown = [dict[FormOperand, int]() for _ in lines]
        for operand in operands:
            # One of several fixed words is chosen by the bits around it.
            is_fixed = operand.stands[1:] and not any(e.piece.node.mask for e in operand.stands)
            for piece, _, numbers in operand.stands:
                mask = piece.around.bits if is_fixed else tools.roles.shown(piece.node)
                for masks in map(shown.__getitem__, numbers):
                    masks[operand] = masks.get(operand, 0) | mask
        self._shared = 0
        for masks, field in product(shown, form.fields.values()):
            if field.end > form.size:
                mask = s.mask_of(field.bits)
                sharing = [o.name for o in masks if masks[o] & mask & ~self._shared]
                if len(sharing) > 1:
                    self._shared |= mask
                    self.rules.append(f"{_listed(sharing)} cannot be different literals")
        self._bits = [dict(self._owned(masks)) for masks in shown]

    def _owned(self, shown: Mapping[FormOperand, int]) -> Iterator[tuple[FormOperand, _OwnBits]]:
        taken = self._shared
        for operand in sorted(shown, key=lambda each: (shown[each] & ~self._shared).bit_count()):
            yield operand, _OwnBits(shown[operand] & ~self._shared, shown[operand] & ~taken)
            taken |= shown[operand]

    def texts(self, stands: Iterable[Stand], words: BitSet = ALL) -> Texts:
        """Return all that some pieces can be in those of `words` that are legal."""
        sets, parts = self._sets, []
        for piece, there, _ in stands:
            near = sets.project(sets.both(there, self._legal), piece.node.mask | sets.masks[words])
            if its := sets.both(near, words):
                parts.append(self._choices.of(piece.node, its))
        return self._choices.united(tuple(parts))

    def of_line(self, number: int) -> list[Circumstance]:
        """Return what the modifiers and operations that every line has must be for one line."""
        sets, words = self._sets, self._lines[number].words
        everywhere = (o for o in self._operands if all(o in bits for bits in self._bits))
        masks = {o: self._bits[number][o].own & sets.masks[words] for o in everywhere}
        deciders = {
            o: mask for o, mask in masks.items() if mask and (o.is_modifier or o.is_operation)
        }
        if _union(deciders.values()).bit_count() > _MOST_BITS:
            return []
        near = sets.project(sets.both(words, self._legal), _union(deciders.values()))
        table = self._table(deciders, lambda setting: bool(sets.both(setting, near)))
        return self._circumstances(deciders, table).get(True, [])

    def of(self, operand: FormOperand, ruled: Collection[FormOperand]) -> list[OperandCase]:
        """Return what an operand can be, case by case. A rule ties it to those that are `ruled`."""
        if operand.follows:
            return self._cases(operand, {})
        lines = [number for number, bits in enumerate(self._bits) if operand in bits]
        found = grouped(pair for number in lines for pair in self._deciders(operand, number))
        deciders = {other: _union(found[other]) for other in self._operands if other in found}
        deciders = {other: mask for other, mask in deciders.items() if other not in ruled}
        cases = []
        if _union(deciders.values()).bit_count() <= _MOST_BITS:
            cases = self._cases(operand, deciders)
        pieces = (stand.piece for other in deciders for stand in other.stands)
        by_register = any(self._registers(piece.node) for piece in pieces)
        if deciders and not 0 < len(cases) <= (_MOST_BY_REGISTER if by_register else _MOST_CASES):
            self.rules += self._in_words(operand, deciders)
            return self._cases(operand, {})
        return cases

    def _deciders(self, operand: FormOperand, line: int) -> Iterator[tuple[FormOperand, int]]:
        """Yield the operands that it may depend on in a line, each with the bits that matter."""
        sets, (read, own) = self._sets, self._bits[line][operand]
        stands = [stand for stand in operand.stands if line in stand.lines]
        varying = [stand for stand in stands if stand.piece.node.mask]
        nodes = {stand.piece.node for stand in varying}
        if len(nodes) > 1 or (stands[1:] and self.texts(varying) != self.texts(stands)):
            read |= _union(sets.masks[stand.words] for stand in stands)
        is_tied = sets.are_tied(self._legal, own, ~own & ~self._shared)
        legal = sets.both(self._legal, self._lines[line].words) if is_tied else ALL
        for other, (_, its) in self._bits[line].items():
            if other is operand:
                break
            mask = its & read
            if is_tied and sets.are_tied(legal, own, its):
                mask |= its & sets.masks[sets.project(legal, own | its)]
            if mask:
                yield other, mask

    def _cases(
        self, operand: FormOperand, deciders: Mapping[FormOperand, int]
    ) -> list[OperandCase]:
        by_lines = operand.by_lines()
        if not deciders and len(by_lines) == 1:
            return [OperandCase(self.texts(operand.stands))]

        def answer(stands: Sequence[Stand], words: BitSet) -> Texts | None:
            texts = self.texts(stands, words)
            # The line of syntax says whether a modifier may be left out.
            return (self._choices.present(texts) if operand.is_modifier else None) or texts or None

        tables = {key: self._table(deciders, partial(answer, its)) for key, its in by_lines.items()}
        merged = {key: texts for table in tables.values() for key, texts in table.items()}
        if all(merged[key] == texts for table in tables.values() for key, texts in table.items()):
            tables = {(): merged}
        found = grouped(
            (texts, each._replace(lines=lines))
            for lines, table in tables.items()
            for texts, when in self._circumstances(deciders, table).items()
            for each in when or [Circumstance()]
        )
        return [OperandCase(texts, when if len(found) > 1 else ()) for texts, when in found.items()]

    def _table(
        self, deciders: Mapping[FormOperand, int], answer: Callable[[BitSet], _T | None]
    ) -> dict[_Setting, _T]:
        """Return the answer for each legal setting of the deciders' bits that has one."""
        sets, mask, table = self._sets, _union(deciders.values()), {}
        possible = sets.project(self._legal, mask)
        for setting in product(*map(_settings, deciders.values())):
            word = sum(setting)
            if sets.has(possible, word) and (found := answer(sets.pattern(mask, word))) is not None:
                table[setting] = found
        return table

    def _circumstances(
        self, deciders: Mapping[FormOperand, int], table: Mapping[_Setting, _T]
    ) -> dict[_T, list[Circumstance]]:
        """Return when each answer holds, in terms of only those deciders that matter."""
        axes = list(deciders.items())
        for at in reversed(range(len(axes))):
            fewer = {key[:at] + key[at + 1 :]: found for key, found in table.items()}
            if all(fewer[key[:at] + key[at + 1 :]] == found for key, found in table.items()):
                table = fewer
                del axes[at]
        every = [{key[at] for key in table} for at in range(len(axes))]

        def circumstance(box: Sequence[frozenset[int]]) -> Circumstance:
            others = []
            for (operand, mask), values, all_ in zip(axes, box, every, strict=True):
                if values != all_:
                    words = self._sets.either(*(self._sets.pattern(mask, v) for v in values))
                    others.append((operand, self.texts(operand.stands, words)))
            return Circumstance(tuple(others))

        return {
            found: list(map(circumstance, _boxes(keys))) if axes else []
            for found, keys in grouped((found, key) for key, found in table.items()).items()
        }

    def _in_words(self, operand: FormOperand, deciders: Iterable[FormOperand]) -> Iterator[str]:
        sets, rest = self._sets, []
        for other in deciders:
            line = next(bits for bits in self._bits if operand in bits and other in bits)
            own, its, equal = s.bits_in(line[operand].own), s.bits_in(line[other].own), NONE
            if 0 < len(its) == len(own) <= _MOST_BITS:
                pairs = zip(own, its, strict=True)
                equal = sets.both(*(sets.select(p, (0, 1, 3), (ALL, NONE, ALL)) for p in pairs))
            if (line[operand].shown & line[other].own).bit_count() > len(own):
                yield f"{operand.name} follows from {other.name}"
                return
            if equal and not sets.without(self._legal, equal):
                yield f"{other.name} and {operand.name} are the same"
            elif equal and not sets.both(self._legal, equal):
                yield f"{other.name} and {operand.name} differ"
            else:
                rest.append(other.name)
        if rest:
            yield f"what {operand.name} can be depends on {_listed(rest)}"


class Tools(NamedTuple):
    """What the forms of a set share."""

    sets: BitSets
    choices: Choices
    roles: Roles


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _settings(mask: int) -> list[int]:
    found = [0]
    for bit in s.bits_in(mask):
        found += [word | 1 << bit for word in found]
    return found


def _boxes(keys: Sequence[_Setting]) -> list[tuple[frozenset[int], ...]]:
    """Return a few products of sets that hold just these keys."""
    boxes = [tuple(frozenset([value]) for value in key) for key in keys]
    for at in reversed(range(len(keys[0]))):
        alike = grouped((box[:at] + box[at + 1 :], box[at]) for box in boxes)
        boxes = [(*rest[:at], sets[0].union(*sets), *rest[at:]) for rest, sets in alike.items()]
    return boxes


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
