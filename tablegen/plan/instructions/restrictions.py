"""Restrictions as rows, which the parser checks on the bytes that it has found."""

from collections.abc import Iterable, Sequence
from functools import cache

from tablegen import limits
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.restrictions import Restriction
from tablegen.plan.instructions.arrays import Row, Shared
from tablegen.plan.instructions.printing import Printing

# Registers are apart modulo this just if they do not overlap.
_BEYOND_ANY_FILE = 2 * limits.REGISTERS


def tallies(forms: Iterable[Form], features: int) -> dict[str, s.Bits]:
    """Return two bits above the features for each `all_or_none`.

    The parser sets the first when it meets an operand as that prints, and the second when it meets
    another spelling.
    """
    every = (each for form in forms for each in form.restrictions)
    names = sorted({each.name for each in every if each.relation == "all_or_none"})
    first = s.FEATURES_AT + features
    return {name: (first + 2 * at, first + 2 * at + 1) for at, name in enumerate(names)}


class RestrictionRows:
    """Those of one set."""

    def __init__(
        self, shared: Shared, printing: Printing, files: Sequence[str], bits: dict[str, s.Bits]
    ) -> None:
        self._shared, self._printing, self._files, self._tallies = shared, printing, files, bits
        self._rows = shared.array(
            "restrictions",
            "Where the program `gate` gives 1, some operands are at `most` so many, or are apart "
            "`modulo` a number, or the field `tally` is not all ones. Up to a `message` of 0.",
            "message gate most modulo or_same tally roles access among trailing implicit",
        )
        self._lists = shared.array("restricted", "Lists of names or of meanings, each ended by 0.")
        self._among = shared.array(
            "register_spans", "Registers of a file, up to a `size` of 0.", "file first size"
        )
        self.arrays = [self._rows, self._lists, self._among]
        self.of = cache(self._list)

    def _list(self, restrictions: tuple[Restriction, ...]) -> int:
        end = (0,) * len(self._rows.columns)
        return self._rows.add_run([*map(self._row, restrictions), end])

    def _row(self, each: Restriction) -> Row:
        text, printing = self._shared.texts.add, self._printing
        spans = [(self._files.index(r.file), r.first, r.size) for r in each.among if r.size]
        return (
            text(each.message),
            0 if each.only_if is s.EMPTY else printing.program(each.only_if),
            each.number if each.relation == "at_most" else 0,
            (each.number or _BEYOND_ANY_FILE) if each.relation == "apart" else 0,
            +each.or_same,
            self._shared.field(self._tallies[each.name]) if each.relation == "all_or_none" else 0,
            self._lists.add_list(map(text, each.of)),
            each.access,
            self._among.add_run([*spans, (0, 0, 0)]),
            +each.trailing,
            self._lists.add_list(map(printing.meaning, each.implicit)),
        )
