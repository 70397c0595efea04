"""How two syntax trees differ, and for which bits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from tablegen.compare.instructions.conditions import Conditions
from tablegen.model.instructions import syntax as s

# The aspect of a trailing word that one tree reads at some place, and the other not there.
SIZE = "bytes with its trailing word"


class Weight(IntEnum):
    """How much a difference matters. Of two in one form, a report tells the weightier."""

    NONE = 0
    HARMLESS = 1
    MORE_LEGAL = 2
    BREAKING = 3
    OTHER_TEXT = 4


class Difference(NamedTuple):
    """One example of how two forms differ. `old` or `new` is None where a side has nothing."""

    breaks: bool
    aspect: str
    old: str | None
    new: str | None

    @property
    def weight(self) -> Weight:
        if self.breaks:
            return Weight.OTHER_TEXT if self.aspect == "text" else Weight.BREAKING
        return Weight.MORE_LEGAL if self.aspect == "operand" else Weight.HARMLESS


# The name of an instruction or an alias, and something that happened to it.
Found: TypeAlias = tuple[str, Difference]


class Split(NamedTuple):
    """What differs for each range of values of some bits."""

    bits: s.Bits
    cases: "Sequence[tuple[range, Differences]]"


@dataclass(frozen=True, slots=True, eq=False)
class Differences:
    """All that may differ between two trees. The rest of a form can still rule those bits out.

    Attributes:
        weight: That of the weightiest.
        fresh: The part of the new tree with every way to read a line that the old tree lacked.
        whole: A clearer example than a piece of text that differs.
    """

    weight: Weight = Weight.NONE
    parts: "Sequence[Difference | Split | Differences]" = ()
    fresh: s.Syntax = s.ILLEGAL
    whole: Difference | None = None


NONE = Differences()


def gathered(
    parts: Iterable[Difference | Differences],
    fresh: s.Syntax = s.ILLEGAL,
    whole: Difference | None = None,
) -> Differences:
    """Return `parts` as one."""
    kept = [part for part in parts if part is not NONE]
    if not kept and fresh is s.ILLEGAL:
        return NONE
    return Differences(max((part.weight for part in kept), default=Weight.NONE), kept, fresh, whole)


def witnessed(
    found: Differences, conditions: Conditions, old: s.Syntax, new: s.Syntax, ignored: str = ""
) -> Difference | None:
    """Return a difference that some bytes show. `old` and `new` are conditions on each side's."""

    def under(
        part: Difference | Split | Differences, least: Weight, where: tuple[s.Syntax, ...]
    ) -> Iterator[Difference]:
        if isinstance(part, Split):
            for values, case in part.cases:
                if case.weight >= least:
                    narrower = *where, conditions.within(part.bits, values)
                    if conditions.possible(*narrower):
                        yield from under(case, least, narrower)
        elif isinstance(part, Difference):
            is_wanted = part.weight >= least and part.breaks == (least == Weight.BREAKING)
            if is_wanted and part.aspect != ignored:
                yield part
        elif part.weight >= least:
            for each in (each for inner in part.parts for each in under(inner, least, where)):
                yield part.whole if part.whole and each.aspect == "text" else each

    for least, side in ((Weight.BREAKING, old), (Weight.MORE_LEGAL, new), (Weight.HARMLESS, new)):
        if conditions.possible(side) and (first := next(under(found, least, (side,)), None)):
            return first
    return None
