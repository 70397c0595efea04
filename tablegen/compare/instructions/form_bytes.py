"""Compares two versions of one form: which bytes are that form, and their text."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from tablegen.compare.declarations import compare_layouts
from tablegen.compare.instructions.conditions import Conditions, items_of
from tablegen.compare.instructions.decoding import Decoding
from tablegen.compare.instructions.differences import NONE, SIZE, Difference, witnessed
from tablegen.compare.instructions.sizes import Sizes
from tablegen.compare.instructions.syntax import TreeComparer
from tablegen.lines.spelling import runs_of
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form, Placed


class Outcome(NamedTuple):
    """What differs in a form. `fresh` are trees with every way to read a line that it gained."""

    differences: list[Difference]
    fresh: list[s.Syntax]


class _FieldChanges(NamedTuple):
    """What became of the fields of a layout.

    Attributes:
        unshown: Those that moved, though no layout's diff says so.
        widened: The bits that each of some fields gained at its top.
    """

    any_moved: bool
    unshown: list[str]
    widened: Mapping[str, int]


class BytesComparer:
    """Compares pairs of forms. Those with the same operands share the work."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions, self._trees = conditions, TreeComparer(conditions)
        self._witnessed, self._modifiers = cache(witnessed), cache(_modifiers_side_by_side)
        self._resized = cache(Sizes(conditions).can_differ)
        self._fields: dict[tuple[int, int], _FieldChanges] = {}

    def compare(self, old: Form, new: Form, sides: tuple[Decoding, Decoding]) -> Outcome:
        """Return what differs between two versions, each of which is on one of the `sides`."""
        if (key := (id(old.fields), id(new.fields))) not in self._fields:
            self._fields[key] = _compare_fields(old, new)
        found = list(_frame(old, new, fields := self._fields[key]))
        if fields.any_moved or s.ILLEGAL in (old.syntax, new.syntax):
            # Its bits and its tree differ too, and would only say the same less clearly.
            return Outcome(found, [])
        if lost := self._lost_bits(old, new, sides[0]):
            return Outcome(found if _refixed(old, new) else [*found, lost], [])
        differences, fresh = self._operands(old, new, sides)
        return Outcome(found + differences, fresh)

    def _lost_bits(self, old: Form, new: Form, side: Decoding) -> Difference | None:
        """Return how the form's bits changed, if it lost bytes or now encodes others."""
        conditions, patterns = self._conditions, (old, new)
        # What no text decides, the encoder writes as the form has it.
        unwritten = old.mask | ~old.syntax.mask
        unwritten &= (new.mask | ~new.syntax.mask) & ~(-1 << 8 * old.size)
        if ((old.bits | old.preset) ^ (new.bits | new.preset)) & unwritten:
            return Difference(True, "fixed bits", *map(pattern_of, patterns))
        if stricter := new.mask & ~old.mask & s.CODE:
            refused = conditions.negated(conditions.pattern(stricter, new.bits & stricter))
            if conditions.possible(side.bytes_of(old), refused):
                aspect = "fixed bits" if stricter & old.syntax.mask else "unused bits"
                return Difference(True, aspect, *map(pattern_of, patterns))
        return None

    def _operands(self, old: Form, new: Form, sides: tuple[Decoding, Decoding]) -> Outcome:
        conditions = self._conditions
        stricter, looser = new.mask & ~old.mask, old.mask & ~new.mask
        before = conditions.given(old.syntax, stricter & s.CODE, new.bits)
        after = conditions.given(new.syntax, looser, old.bits)
        found = self._trees.compare(before, after)
        if found is NONE and not looser and not self._parts(old, new):
            return Outcome([], [])
        as_before = conditions.pattern(looser, old.bits & looser)
        fresh = [
            conditions.joined([found.fresh, as_before]),
            conditions.joined([new.syntax, conditions.negated(as_before)]),
        ]
        read = old.syntax.mask | new.syntax.mask
        was, now = sides[0].bytes_of(old, read), sides[1].bytes_of(new, read)
        difference = self._witnessed(found, conditions, was, now)
        if difference and difference.aspect == SIZE and not self._resized(before, after, was):
            difference = self._witnessed(found, conditions, was, now, SIZE)
        if not (difference and difference.breaks) and self._parts(old, new):
            difference = Difference(True, "modifiers", None, None)
        elif not difference and looser & s.CODE:
            difference = Difference(False, "operand", None, None)
        return Outcome([difference] if difference else [], [f for f in fresh if f is not s.ILLEGAL])

    def _parts(self, old: Form, new: Form) -> bool:
        """Say whether something now stands between modifiers, which then keep their order."""
        return self._modifiers(new.syntax) < self._modifiers(old.syntax)


def _modifiers_side_by_side(tree: s.Syntax) -> int:
    return sum(len(run) - 1 for are_modifiers, run in runs_of(items_of(tree)) if are_modifiers)


def _compare_fields(old: Form, new: Form) -> _FieldChanges:
    differing = {name: field for name, field in old.fields.items() if new.fields.get(name) != field}
    widened = {
        name: s.mask_of(new.fields[name].bits[len(field.bits) :])
        for name, field in differing.items()
        if name in new.fields and _is_widened(field, new.fields[name])
    }
    shown = compare_layouts(old.layout, new.layout).fields
    moved = [name for name in differing if name not in widened]
    return _FieldChanges(bool(moved), [name for name in moved if name not in shown], widened)


def _is_widened(old: Placed, new: Placed) -> bool:
    return not old.signed and new._replace(bits=new.bits[: len(old.bits)]) == old


def _frame(old: Form, new: Form, fields: _FieldChanges) -> Iterator[Difference]:
    """Yield what differs in where the fields of a form lie, and in those that it fixes."""
    if old.layout.name != new.layout.name:
        yield Difference(True, "layout", old.layout.name, new.layout.name)
    elif fields.unshown:
        yield Difference(True, "place in memory", fields.unshown[0], None)
    if old.size != new.size:
        yield Difference(True, "bytes", str(old.size), str(new.size))
    for name, gained in fields.widened.items():
        if gained & (~old.mask | old.bits):  # Only leading zeros keep its value.
            widths = (str(len(form.fields[name].bits)) for form in (old, new))
            yield Difference(True, f"bits in {name}", *widths)
    for name in _refixed(old, new):
        aspect = "opcode" if name in ("op", "opcode") else f"fixed {name}"
        yield Difference(True, aspect, hex(old.fixed[name]), hex(new.fixed[name]))


def _refixed(old: Form, new: Form) -> list[str]:
    return [name for name, value in old.fixed.items() if new.fixed.get(name, value) != value]


def pattern_of(form: Form) -> str:
    """Spell the bits that a form fixes, or that its encoder sets."""
    return f"{(form.bits | form.preset) & s.CODE:#x} under {form.mask & s.CODE:#x}"
