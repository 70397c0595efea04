"""Which bytes each old form had, and which of them another form now decodes or prints."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from tablegen.compare.instructions.conditions import Conditions
from tablegen.compare.instructions.differences import Difference, Found
from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form


class Decoding:
    """The forms of one side on one base. `implied` pairs the bit of a feature with one it adds."""

    def __init__(
        self, conditions: Conditions, forms: Iterable[Form], implied: Collection[tuple[int, int]]
    ) -> None:
        self._conditions, self._implied = conditions, implied
        self.forms = [form for form in forms if not form.slot and form.syntax is not s.ILLEGAL]
        self.special = [form for form in self.forms if form.rank and not form.of]
        self.printed = grouped((form.of, form) for form in self.forms if form.of and form.printed)
        self._machines = cache(self._real_machines)

    def bytes_of(self, form: Form, asked: int = -1) -> s.Syntax:
        """Return the condition that bytes are `form`, and no special case of it.

        Its fixed bits are left out where nothing reads them and they are not among `asked`, so
        that forms with the same operands share the condition.
        """
        conditions = self._conditions
        parts = [conditions.legality(form.syntax)]
        for other in self.special:
            if other.rank > form.rank and not form.slot and other.agrees_with(form):
                parts.append(conditions.negated(self._matches(other, ~form.mask)))
        read = conditions.joined(parts).mask | asked
        own = (read | ~s.CODE) & form.mask
        parts += conditions.pattern(own, form.bits & own), self._machines((read | own) & ~s.CODE)
        return conditions.joined(parts)

    def reads_all(self, form: Form, other: Form) -> bool:
        """Say whether `form` is sure to read every line that `other` does, less the mnemonic."""
        if form.syntax is not other.syntax:
            return False
        refused = self._conditions.negated(self.bytes_of(form, asked=0))
        return not self._conditions.possible(self.bytes_of(other, asked=0), refused)

    def printed_as(self, alias: Form) -> s.Syntax:
        """Return the condition that bytes of its instruction are printed as `alias`."""
        rivals = self.printed.get(alias.of or alias, [])
        if alias not in rivals:
            return s.ILLEGAL
        passed = map(self._conditions.negated, map(self._matches, rivals[: rivals.index(alias)]))
        return self._conditions.joined([self._matches(alias), *passed])

    def _matches(self, form: Form, asked: int = -1) -> s.Syntax:
        conditions, mask = self._conditions, form.mask & asked
        pattern = conditions.pattern(mask, form.bits & mask)
        return conditions.joined([pattern, conditions.legality(form.syntax)])

    def _real_machines(self, features: int) -> s.Syntax:
        """Return the condition that none of some features comes without one that it implies."""
        conditions = self._conditions
        return conditions.joined(
            conditions.negated(conditions.pattern(1 << has | 1 << lacks, 1 << has))
            for has, lacks in self._implied
            if features >> has & features >> lacks & 1
        )


def taken_over(
    conditions: Conditions,
    old: Decoding,
    new: Decoding,
    earlier: Mapping[Form, Form],
    grown: Collection[Form],
) -> Iterator[Found]:
    """Yield the forms whose bytes are now decoded or printed as another.

    `earlier` gives the old version of a new form. Those that have `grown` take more bytes.
    """
    real = [(earlier[form], form) for form in new.forms if form in earlier and not form.of]
    is_reranked = any(before.rank != after.rank for before, after in real)
    for winner in _by_name(new.special):
        if not (is_reranked or winner in grown):
            continue
        for before, loser in real:
            won_before = winner not in grown and earlier[winner].rank > before.rank
            if loser.rank >= winner.rank or won_before or not before.agrees_with(winner):
                continue
            if conditions.possible(old.bytes_of(before), new.bytes_of(winner)):
                yield before.name, Difference(True, "special case", None, winner.mnemonic)
    for before, after in real:
        aliases = new.printed.get(after, [])
        kept = [earlier.get(alias) for alias in aliases if alias not in grown]
        if len(kept) == len(aliases) and kept == old.printed.get(before, []):
            continue
        for alias in _by_name(aliases):
            was_so = old.printed_as(earlier[alias]) if alias in earlier else s.ILLEGAL
            now_so = conditions.joined([new.printed_as(alias), conditions.negated(was_so)])
            if conditions.possible(old.bytes_of(before), now_so):
                yield before.name, Difference(True, "printed alias", None, alias.mnemonic)


def _by_name(forms: Iterable[Form]) -> list[Form]:
    return sorted(forms, key=lambda form: form.mnemonic)
