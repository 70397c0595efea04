"""Compares the forms of two versions of an instruction set, as its generated module shows them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from tablegen.compare.declarations import compare_layouts
from tablegen.compare.matching import pair_up
from tablegen.compare.syntax import Difference, TreeComparer, guards_of
from tablegen.evaluate.instructions.losses import excludes
from tablegen.model import syntax as s
from tablegen.model.instruction_tables import needs_of
from tablegen.model.instructions import Form, InstructionSet, Revision
from tablegen.model.layouts import agree
from tablegen.text import spell

# The name of an instruction or an alias, and something that happened to it.
_Found: TypeAlias = tuple[str, Difference]


class Paired(NamedTuple):
    """Forms that are the same one on both sides, in the new side's order, and the rest."""

    pairs: list[tuple[Form, Form]]
    removed: list[Form]
    added: list[Form]


def pair_forms(old: Sequence[Form], new: Sequence[Form], keys: Sequence[str]) -> Paired:
    """Pair forms that share the first of the attributes `keys`, then those that share the next."""
    traits = [[_traits(form) for form in side] for side in (old, new)]
    partners: dict[int, int] = {}
    left, right = list(range(len(old))), list(range(len(new)))
    for key in keys:
        groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (forms, positions) in enumerate(((old, left), (new, right))):
            for at in positions:
                # An alias has the identity of what it spells, and only its name is its own.
                form = forms[at]
                groups[not form.of, form.name if form.of else getattr(form, key)][side].append(at)
        for olds, news in filter(all, groups.values()):
            partners |= {j: i for i, j in pair_up(traits[0], traits[1], olds, news)}
        taken = set(partners.values())
        left, right = [i for i in left if i not in taken], [j for j in right if j not in partners]
    pairs = [(old[partners[j]], new[j]) for j in sorted(partners)]
    return Paired(pairs, [old[i] for i in left], [new[j] for j in right])


def _traits(form: Form) -> tuple[int | str | tuple[str, ...] | None, ...]:
    of = form.of.identity if form.of else None
    bits = form.mask & s.CODE, form.bits & s.CODE
    return form.suffix, form.layout.name, form.size, *bits, needs_of(form), form.operands, of


class FormComparer:
    """Compares forms of the sets `old` and `new`."""

    def __init__(self, old: InstructionSet, new: InstructionSet) -> None:
        self._old_bits, self._new_bits = (
            {name: s.FEATURES_AT + bit for bit, name in enumerate(side.features)}
            for side in (old, new)
        )
        # A feature that is gone gets a bit that no new tree reads.
        renumbered = {
            bit: self._new_bits.get(name, 2 * bit) for name, bit in self._old_bits.items()
        }
        self._trees = TreeComparer()
        self._renumbered = self._trees.renumberer(renumbered)
        self._arranged: dict[tuple[int, int], tuple[int, bool, Difference | None]] = {}

    def compare(
        self, paired: Paired, old: Sequence[Form], revisions: Sequence[tuple[Revision, Revision]]
    ) -> Iterator[_Found]:
        """Yield what differs among the forms of one base. `revisions` are those that have it."""
        # No old program can ask for a new feature, so it is as its revisions have it.
        settled = {
            name: has[0]
            for name in self._new_bits.keys() - self._old_bits.keys()
            if len(has := list({name in after.features for _, after in revisions})) == 1
        }
        mask = s.mask_of(map(self._new_bits.__getitem__, settled))
        word = s.mask_of(self._new_bits[name] for name, has in settled.items() if has)
        grown = set(paired.added)
        for before, after in paired.pairs:
            yield from ((before.name, each) for each in _labels(before, after))
            found = [
                *self._needs(before, after, revisions),
                *self._bytes(before, after, mask, word),
            ]
            yield from ((before.name, each) for each in found)
            gains = any(not each.breaks and each.aspect in ("needs", "operand") for each in found)
            if gains and not (after.of in grown and self._only_follows(before, after)):
                grown.add(after)
        yield from _presence(paired)
        reachable = {form for form in grown if not (form.bits ^ word) & form.mask & mask}
        yield from _taken_over(paired.pairs, reachable)
        yield from _reordered(paired.pairs, old)

    def _only_follows(self, old: Form, new: Form) -> bool:
        """Say whether an alias asks no less than before of its instruction's bytes."""
        own = [
            (form.mask & ~of.mask & s.CODE, form.needs.keys() - of.needs.keys(), form.operands)
            for form, of in ((old, old.of or old), (new, new.of or new))
        ]
        # Its first guard is the legality of the instruction.
        before, after = guards_of(self._renumbered(old.syntax))[1:], guards_of(new.syntax)[1:]
        is_alike = own[0] == own[1] and len(before) == len(after)
        return is_alike and not any(map(self._trees.compare, before, after))

    def _needs(
        self, old: Form, new: Form, revisions: Sequence[tuple[Revision, Revision]]
    ) -> Iterator[Difference]:
        if old.needs != new.needs:
            more = dict(new.needs.items() - old.needs.items())
            # If no revision came with it, a caller may have added its feature to any.
            users = [b for a, b in revisions if old.is_on(a)] or [b for _, b in revisions]
            is_lost = any((f in b.features) != wanted for f, wanted in more.items() for b in users)
            breaks = is_lost or not more.keys().isdisjoint(self._old_bits)
            yield Difference(breaks, "needs", spell(needs_of(old)), spell(needs_of(new)))

    def _fields(self, old: Form, new: Form) -> tuple[int, bool, Difference | None]:
        """Return the bits of the old fields, whether any moved, and what no layout's diff shows."""
        if (key := (id(old.fields), id(new.fields))) not in self._arranged:
            moved = [name for name, field in old.fields.items() if new.fields.get(name) != field]
            shown = compare_layouts(old.layout, new.layout).fields
            unshown = [name for name in moved if name not in shown]
            found = Difference(True, "place in memory", unshown[0], None) if unshown else None
            mask = s.mask_of(bit for field in old.fields.values() for bit in field.bits)
            self._arranged[key] = mask, bool(moved), found
        return self._arranged[key]

    def _bytes(self, old: Form, new: Form, features: int, word: int) -> Iterator[Difference]:
        """Yield what differs in which bytes are the form, and in their text."""
        in_fields, has_moved, unshown = self._fields(old, new)
        if old.layout.name != new.layout.name:
            yield Difference(True, "layout", old.layout.name, new.layout.name)
        elif unshown:
            yield unshown
        if old.size != new.size:
            yield Difference(True, "bytes", str(old.size), str(new.size))
        refixed = [name for name, value in old.fixed.items() if new.fixed.get(name, value) != value]
        for name in refixed:
            aspect = "opcode" if name in ("op", "opcode") else f"fixed {name}"
            yield Difference(True, aspect, hex(old.fixed[name]), hex(new.fixed[name]))
        if has_moved:
            return  # Its bits and its tree differ too, and would only say the same less clearly.
        # Bits that the old form neither tested nor showed count as its encoder wrote them.
        free = (old.syntax.mask | in_fields) & ~old.mask & s.CODE
        was, now = (old.bits | old.preset) & s.CODE, (new.bits | new.preset) & s.CODE
        if new.mask & free or (was ^ now) & ~new.syntax.mask or (was ^ now) & new.mask:
            if not refixed:
                before, after = (_pattern(form) for form in (old, new))
                yield Difference(True, "fixed bits", before, after)
            return
        unread = new.syntax.mask & ~old.syntax.mask & ~free & s.CODE | old.mask & ~new.mask & s.CODE
        tree = self._trees.given(new.syntax, unread | features, was | word)
        found = self._trees.compare(self._renumbered(old.syntax), tree)
        if not found and (tree is not new.syntax or (old.mask ^ new.mask) & s.CODE):
            is_stricter = new.mask & ~old.mask & s.CODE
            found = Difference(False, "unused bits" if is_stricter else "operand", None, None)
        yield from filter(None, [found])

    def switched(self, forms: Sequence[Form], old: Revision, new: Revision) -> Iterator[_Found]:
        """Yield what the features that a revision gained or lost do to the text of old forms."""
        if changed := ({*old.features} ^ {*new.features}) & self._old_bits.keys():
            mask = s.mask_of(self._old_bits.values())
            was, now = (
                s.mask_of(bit for name, bit in self._old_bits.items() if name in side.features)
                for side in (old, new)
            )
            for form in forms:
                if form.is_on(old) and not changed.isdisjoint(form.needs):
                    yield form.name, Difference(True, "form", _called(form), None)
                elif form.is_on(old) and form.syntax.mask & (was ^ now):
                    trees = (self._trees.given(form.syntax, mask, word) for word in (was, now))
                    if found := self._trees.compare(*trees):
                        yield form.name, found


def _pattern(form: Form) -> str:
    return f"{(form.bits | form.preset) & s.CODE:#x} under {form.mask & s.CODE:#x}"


def _called(form: Form) -> str:
    return f"{form.suffix.strip()} {form.layout.name}".strip()


def _names_of(registers: Sequence[s.Register]) -> tuple[str, ...]:
    return tuple(register.name for register in registers)


def _labels(old: Form, new: Form) -> Iterator[Difference]:
    """Yield what differs in what a form is called, and in what it is said to do."""
    for aspect, name in (("mnemonic", "name"), ("suffix",) * 2, ("printed",) * 2, ("slot",) * 2):
        if (before := getattr(old, name)) != (after := getattr(new, name)):
            yield Difference(True, aspect, spell(before), spell(after))
    if old.of and new.of:
        return
    for aspect in ("family", "format", "operands", "identity"):
        # By default these repeat another attribute, which has told.
        is_implied = (aspect, getattr(new, aspect)) in (
            ("format", new.layout.name),
            ("identity", new.name),
        )
        if (before := getattr(old, aspect)) != (after := getattr(new, aspect)) and not is_implied:
            yield Difference(False, aspect, spell(before), spell(after))
    for aspect in ("other_names", "sure_effects", "reads", "writes"):
        if (before := getattr(old, aspect)) != (after := getattr(new, aspect)):
            listed = (_names_of(v) if aspect in ("reads", "writes") else v for v in (before, after))
            yield Difference(
                not {*before} <= {*after}, aspect.removeprefix("sure_"), *map(spell, listed)
            )


def _presence(paired: Paired) -> Iterator[_Found]:
    """Yield each form that came or went or, if all of one name did, that instruction or alias."""
    kept = {(not form.of, form.name) for pair in paired.pairs for form in pair}
    for is_gone, forms in ((True, paired.removed), (False, paired.added)):
        for form in forms:
            is_whole = (not form.of, form.name) not in kept
            what = ("alias" if form.of else "instruction") if is_whole else "form"
            text = what if is_whole else _called(form)
            yield form.name, Difference(is_gone, what, *((text, None) if is_gone else (None, text)))


def _taken_over(pairs: Sequence[tuple[Form, Form]], grown: set[Form]) -> Iterator[_Found]:
    """Yield the forms whose bytes are now decoded or printed as another."""
    earlier = {new: old for old, new in pairs}
    real = [new for new in earlier if not (new.of or new.slot)]
    disjoint: Callable[..., bool] = cache(excludes)
    special = (form for form in (*earlier, *grown) if form.rank and not (form.of or form.slot))
    for winner in sorted(set(special), key=lambda form: form.mnemonic):
        for loser in real:
            if loser.rank >= winner.rank or not agree(loser, winner):
                continue
            old, code = earlier[loser], winner.mask & s.CODE
            if winner not in grown and (winner not in earlier or earlier[winner].rank >= old.rank):
                continue
            had_them = not (old.bits ^ winner.bits) & old.mask & code and not s.refuses(
                old.syntax, code, winner.bits
            )
            mask = (winner.mask | loser.mask) & (winner.syntax.mask | loser.syntax.mask)
            if had_them and not disjoint(
                winner.syntax, loser.syntax, mask, (winner.bits | loser.bits) & mask
            ):
                yield old.name, Difference(True, "special case", None, winner.mnemonic)
    for alias in sorted(grown, key=lambda form: form.mnemonic):
        if alias.printed and alias.of in earlier:
            yield earlier[alias.of].name, Difference(True, "printed alias", None, alias.mnemonic)


def _reordered(pairs: Sequence[tuple[Form, Form]], old: Sequence[Form]) -> Iterator[_Found]:
    """Yield changes in which form the parser tries first, and which alias the printer does."""
    place = {form: position for position, form in enumerate(old)}
    rivals: defaultdict[Hashable, list[Form]] = defaultdict(list)
    for before, after in pairs:
        for name in (after.name, *after.other_names):
            rivals[name, after.size].append(before)
        if after.printed:
            rivals[after.of].append(before)
    for forms in rivals.values():
        for first, second in pairwise(forms):
            if place[first] > place[second]:
                called = (f"{form.name} {_called(form)}" for form in (second, first))
                yield first.name, Difference(True, "first form", *called)
                break
