"""The form: the one model of an instruction, whether a set or a table's `encoding` states it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from tablegen.diagnostics import Span
from tablegen.model.instructions.features import feature_choices
from tablegen.model.instructions.machines import Need
from tablegen.model.instructions.restrictions import Restriction
from tablegen.model.instructions.syntax import (
    EMPTY,
    FEATURES_AT,
    ILLEGAL,
    Bits,
    Choice,
    Effect,
    Register,
    Spellings,
    Syntax,
    shown_under,
)
from tablegen.model.layouts import WORD_BYTES, Layout, fixed_size, mask_and_bits
from tablegen.model.types import Value

# Stands in a text for what a description does not know how to print.
UNREAD = "<unread>"
# With this among its effects, an instruction may have any of the others too.
UNSTATED = "unstated"
EFFECTS = ("load", "store", "branch", "call", "return", "exit", "trap", "barrier", UNSTATED)
# What `falls_through` says is carried as two more effects. Without them, only `ENDS` stop.
STOPS, GOES_ON = "no fall-through", "fall-through"
ENDS = frozenset(["return", "exit"])
# Names, each with a tree that gives a number, or is illegal or empty where it gives none.
Numbers: TypeAlias = tuple[tuple[str, Syntax], ...]


class Placed(NamedTuple):
    """Where a field lies in memory. Its value is that of its bits, shifted left by `shift`.

    Attributes:
        end: How long an instruction must be to have the field.
    """

    bits: Bits
    signed: bool
    shift: int
    end: int


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """One encoding of one instruction on one base, or an alias of such an encoding.

    Bytes are this form if `word & mask == bits`, and `syntax` is not illegal for them. Both take in
    the bits of the features that it needs.

    Attributes:
        name: The instruction's name, or the alias's. With `suffix` it is the printed mnemonic.
        identity: What the instruction is called on every base, whatever its name there.
        other_names: Further names that the parser takes, with and without the suffix.
        other_suffixes: What the parser takes in place of `suffix`; usually that is nothing at all.
        size: Its bytes, less any trailing word that is there only when the syntax reads it.
        fields: Those of its layout, less those in trailing words that it never has.
        fixed: The fields that it sets.
        preset: The bits that the encoder sets, and the decoder ignores.
        needs: Features, each with whether it must be there or must not.
        syntax: All that follows the mnemonic.
        operands: The same as a few words for people, such as `rd:x:w, rs1:x, imm`.
        effects: All that it may have. `sure_effects` are those that do not depend on its operands,
            and may include `STOPS` or `GOES_ON`.
        rank: Of forms that match the same bytes, the one of highest rank is meant.
        of: For an alias, the form that it spells.
        printed: For an alias, whether the printer prefers it; with `always`, even without aliases.
        slot: It is listed but never decoded: a part of another form's syntax, or a table's alias.
        format: What tables call its layout.
        example: The values that some fields have in an example.
        values: The columns, axes and `let`s from which it was made.
        own_row: Returns its instruction's own row, if `where` is a rule that makes many from rows.
        sets: The values that it gives to fields of the context.
        banks: For some of its fields, the bank of the register that the field names.
    """

    name: str
    layout: Layout
    size: int
    fields: Mapping[str, Placed] = field(repr=False)
    fixed: Mapping[str, int]
    mask: int
    bits: int
    where: Span
    base: str = ""
    suffix: str = ""
    identity: str = ""
    other_names: tuple[str, ...] = ()
    other_suffixes: tuple[str, ...] = ("",)
    family: str = ""
    preset: int = 0
    needs: Mapping[str, bool] = field(default_factory=dict)
    syntax: Syntax = field(default=EMPTY, repr=False)
    operands: str = ""
    reads: tuple[Register, ...] = ()
    writes: tuple[Register, ...] = ()
    effects: tuple[str, ...] = ()
    sure_effects: tuple[str, ...] = ()
    values: Callable[[], Mapping[str, Value]] = field(default=dict, repr=False)
    own_row: Callable[[], Span | None] = field(default=lambda: None, repr=False)
    rank: int = 0
    of: "Form | None" = None
    printed: bool = False
    always: bool = False
    slot: bool = False
    format: str = ""
    doc: str = ""
    example: Mapping[str, int] = field(default_factory=dict)
    sets: Numbers = field(default=(), repr=False)
    banks: Numbers = field(default=(), repr=False)
    restrictions: tuple[Restriction, ...] = field(default=(), repr=False)

    @property
    def mnemonic(self) -> str:
        return self.name + self.suffix

    @property
    def opcode(self) -> int | None:
        """The value of its field `op` or `opcode`, if it fixes one."""
        return self.fixed.get("op", self.fixed.get("opcode"))

    @property
    def is_parsed(self) -> bool:
        """Whether the assembler takes any line for it."""
        return _can_be_typed(self.syntax)

    def may_fall_through(self) -> bool:
        """Say whether, for some operands, the next instruction may run after it."""
        if STOPS in self.sure_effects or GOES_ON in self.sure_effects:
            return GOES_ON in self.sure_effects
        if ENDS.isdisjoint(self.effects):
            return True
        cases = _effect_sets(self.syntax)
        return any(
            GOES_ON in each or not {*each, *self.sure_effects} & {STOPS, *ENDS} for each in cases
        )

    def all_needs(self, features: Collection[str]) -> tuple[str, ...]:
        """Return what it needs of a set's `features`, as definitions write that."""
        needs = self.each_need(features)
        return tuple(sorted("|".join(n if has else f"-{n}" for n, has in each) for each in needs))

    def each_need(self, features: Collection[str]) -> list[Need]:
        """Return the same as data."""
        choices = (
            [(list(features)[bit - FEATURES_AT], wanted) for bit, wanted in choice]
            for choice in feature_choices(self.syntax)
        )
        return [*([need] for need in self.needs.items()), *choices]

    def agrees_with(self, other: "Form") -> bool:
        """Say whether two forms are alike in every bit that both fix."""
        return not (self.bits ^ other.bits) & self.mask & other.mask


@lru_cache(maxsize=1 << 16)
def _can_be_typed(node: Syntax) -> bool:
    if isinstance(node, Choice | Spellings):
        return any(map(_can_be_typed, node.options if isinstance(node, Choice) else node.parsed))
    return node is not ILLEGAL and all(map(_can_be_typed, shown_under(node)))


def _effect_sets(node: Syntax) -> set[frozenset[str]]:
    """Return each set of effects that a tree can give at once."""
    if isinstance(node, Effect):
        return {frozenset([node.name])}
    below = [_effect_sets(child) for child in set(shown_under(node)) if child is not ILLEGAL]
    if isinstance(node, Choice):
        return set[frozenset[str]]().union(*below)
    return {frozenset[str]().union(*each) for each in product(*below)}


def plain_form(name: str, layout: Layout, fixed: Mapping[str, int], where: Span) -> Form:
    """Return the form of a table's row, which has no text."""
    fields = placed_fields(layout)
    return Form(name, layout, layout.size, fields, fixed, *mask_and_bits(layout, fixed), where)


@lru_cache(maxsize=1 << 12)
def placed_fields(layout: Layout) -> Mapping[str, Placed]:
    """Return where the fields of an ordinary layout lie."""
    fields = {}
    for each in layout.fields:
        bits = tuple(bit for high, low in each.pieces for bit in range(low, high + 1))
        beyond = max(0, fixed_size(each.mask) - layout.size)
        end = layout.size + -(-beyond // WORD_BYTES) * WORD_BYTES
        fields[each.name] = Placed(bits, each.signed, each.scale.bit_length() - 1, end)
    return fields


class Rival(NamedTuple):
    """A form that may read a line as other bytes, perhaps only with the opposite in `bit`."""

    form: Form
    bit: int | None = None
