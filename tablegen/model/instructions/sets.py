"""An instruction set: every way in which bytes are an instruction, and the text for each."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple, TypeAlias

from tablegen.diagnostics import Span
from tablegen.model.instructions.features import FeatureChoices, are_met, feature_choices
from tablegen.model.instructions.syntax import CODE, FEATURES_AT, Bits, Register, Syntax, check_text
from tablegen.model.layouts import Layout
from tablegen.model.tables import Field, Row
from tablegen.model.types import Value

EFFECTS = ("load", "store", "branch", "call", "return")
ELF_FLAGS = 0xFFFFFFFF
# Names, each with a tree that gives a number, or is illegal or empty where it gives none.
Numbers: TypeAlias = tuple[tuple[str, Syntax], ...]
# By mnemonic, base and revision. The revision None stands for those without a row of their own.
AttributeRows: TypeAlias = Mapping[tuple[str, str, str | None], Row]


class Base(NamedTuple):
    """What a caller cannot change about a revision: a generation, or a width of register.

    Attributes:
        only: If just some of its instructions are modelled, which.
    """

    name: str
    lineage: tuple[str, ...]
    only: str = ""
    doc: str = ""


class Feature(NamedTuple):
    """What a caller can add or drop. `implies` holds all that comes with it, however indirectly."""

    name: str
    implies: tuple[str, ...]
    where: Span | None = None
    doc: str = ""


class Revision(NamedTuple):
    """A processor or a profile: a base, and all its features.

    Attributes:
        elf_class: If given, ELF files of this class, 32 or 64, are for it.
        elf_flags: If given, so are those with these flags under the set's `elf_mask`.
        like: Those that it starts from, the farthest first.
    """

    name: str
    number: int
    base: str
    features: tuple[str, ...]
    where: Span | None = None
    elf_class: int | None = None
    elf_flags: int | None = None
    like: tuple[str, ...] = ()


class RegisterFile(NamedTuple):
    """Numbered registers.

    Attributes:
        other_names: The number of each further name.
        range: How several in a row are spelt, if they can be.
        bank: How many registers lie from one bank to the next, or 0 if it has no banks.
    """

    name: str
    names: tuple[str, ...]
    other_names: Mapping[str, int]
    where: Span | None = None
    doc: str = ""
    range: str = ""
    bank: int = 0

    def run(self, first: int, size: int) -> str:
        """Spell some registers as a range, even if there is just one."""
        return self.range.replace("{first}", str(first)).replace("{last}", str(first + size - 1))

    def register(self, first: int, size: int, suffix: str = "") -> Register | None:
        """Return `size` registers from `first` on, if the file has them and a name for them."""
        if not 0 <= first < first + size <= len(self.names) or (size > 1 and not self.range):
            return None
        name = self.run(first, size) if size > 1 else self.names[first]
        return Register(check_text(name + suffix), self.name, first, size)


class Rule(NamedTuple):
    """One rule of an operand kind as it is written, for people to read."""

    when: str
    syntax: str | None
    accept: tuple[str, ...]
    where: Span


class OperandKind(NamedTuple):
    """An operand kind as it is written. What it means is in the syntax of the forms that use it."""

    name: str
    fields: tuple[str, ...]
    args: tuple[str, ...]
    modifier: bool
    rules: tuple[Rule, ...]
    where: Span
    doc: str = ""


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
        size: Its bytes, less any trailing word that is there only when the syntax reads it.
        fields: Those of its layout, less those in trailing words that it never has.
        fixed: The fields that it sets.
        preset: The bits that the encoder sets, and the decoder ignores.
        needs: Features, each with whether it must be there or must not.
        syntax: All that follows the mnemonic.
        operands: The same as a few words for people, such as `rd:x:w, rs1:x, imm`.
        effects: All that it may have, and `sure_effects` those that do not depend on its operands.
        rank: Of forms that match the same bytes, the one of highest rank is meant.
        of: For an alias, the form that it spells.
        printed: For an alias, whether the printer prefers it.
        slot: It is only ever part of another form's syntax, and is listed but never decoded.
        format: What tables call its layout.
        example: The values that some fields have in an example.
        values: The columns, axes and `let`s from which it was made.
        sets: The values that it gives to fields of the context.
        banks: For some of its fields, the bank of the register that the field names.
    """

    base: str
    name: str
    suffix: str
    identity: str
    other_names: tuple[str, ...]
    family: str
    layout: Layout
    size: int
    fields: Mapping[str, Placed] = field(repr=False)
    fixed: Mapping[str, int]
    mask: int
    bits: int
    preset: int
    needs: Mapping[str, bool]
    syntax: Syntax = field(repr=False)
    operands: str
    reads: tuple[Register, ...]
    writes: tuple[Register, ...]
    effects: tuple[str, ...]
    sure_effects: tuple[str, ...]
    where: Span
    values: Callable[[], Mapping[str, Value]] = field(repr=False)
    rank: int = 0
    of: "Form | None" = None
    printed: bool = False
    slot: bool = False
    format: str = ""
    doc: str = ""
    example: Mapping[str, int] = field(default_factory=dict)
    sets: Numbers = field(default=(), repr=False)
    banks: Numbers = field(default=(), repr=False)

    @property
    def mnemonic(self) -> str:
        return self.name + self.suffix

    @property
    def opcode(self) -> int | None:
        """The value of its field `op` or `opcode`, if it fixes one."""
        return self.fixed.get("op", self.fixed.get("opcode"))

    def all_needs(self, features: Collection[str]) -> tuple[str, ...]:
        """Return what it needs of a set's `features`, as definitions write that."""
        choices = (
            [(list(features)[bit - FEATURES_AT], wanted) for bit, wanted in choice]
            for choice in feature_choices(self.syntax)
        )
        needs = (*([need] for need in self.needs.items()), *choices)
        return tuple(sorted("|".join(n if has else f"-{n}" for n, has in each) for each in needs))

    def is_on(self, revision: Revision) -> bool:
        """Say whether a revision has it, with the features that the revision comes with."""
        wanted = self.needs.items()
        return revision.base == self.base and all((f in revision.features) == w for f, w in wanted)


class Rival(NamedTuple):
    """A form that may read a line as other bytes, perhaps only with the opposite in `bit`."""

    form: Form
    bit: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class InstructionSet:
    """The whole description. Reading `forms` may raise `TablegenError`.

    Attributes:
        module: The name of the generated module.
        files: Those that were read for it alone, and `searched` the paths that were tried.
        comments: What starts a comment that runs to the end of a line.
        parcel: How many bytes a listing shows as one number.
        lengths: By base, a tree that gives the length of bytes that are no instruction. Where it
            gives none, that is a parcel.
        context: The bits of each field that one instruction leaves for the next.
        high_parcel_first: The first parcel of a word in memory is its most significant.
        elf_machine: The `e_machine` of its ELF files, if that is known.
        elf_mask: The bits of their `e_flags` that say which revision they are for.
        features: In the order of their bits.
        layouts: Returns those of a base, by name.
        forms: Returns every form and alias, base by base, in the order of their declarations.
        quick_forms: If there is a way to make only those of some bases, does that.
        rivals: Returns, for each form that may share a line, what the assembler must try as well.
        mnemonics: Returns the names of all instructions, sorted. It needs no form.
        exported: The built-in tables, by their `part`, to generate even if no module lists them.
        attributes: The typed facts that each instruction has. See `attributes_of`.
    """

    module: str
    files: tuple[str, ...]
    searched: tuple[str, ...]
    comments: tuple[str, ...]
    big_endian: bool
    parcel: int
    elf_machine: int | None
    bases: Mapping[str, Base]
    features: Mapping[str, Feature]
    revisions: Mapping[str, Revision]
    registers: Mapping[str, RegisterFile]
    operands: Mapping[str, OperandKind]
    layouts: Callable[[str], Mapping[str, Layout]] = field(repr=False)
    forms: Callable[[], Sequence[Form]] = field(repr=False)
    mnemonics: Callable[[], Sequence[str]] = field(repr=False)
    exported: tuple[str, ...] = ()
    where: Span | None = None
    doc: str = ""
    high_parcel_first: bool = False
    quick_forms: Callable[..., Sequence[Form]] | None = field(default=None, repr=False)
    rivals: Callable[[], Mapping[Form, Iterable[Rival]]] = field(default=dict, repr=False)
    elf_mask: int = ELF_FLAGS
    lengths: Mapping[str, Syntax] = field(default_factory=dict, repr=False)
    context: Mapping[str, Bits] = field(default_factory=dict)
    attributes: tuple[Field, ...] = ()
    attribute_rows: Callable[[], AttributeRows] = field(default=dict, repr=False)

    def attributes_of(self, name: str, base: str, revision: str | None) -> Row:
        """Return the values of an instruction's attributes."""
        if not self.attributes:
            return ()
        rows = self.attribute_rows()
        return rows.get((name, base, revision)) or rows[name, base, None]

    def attribute_choices(self, name: str, base: str, revision: str | None) -> list[Row]:
        """Return its attributes on a revision or, for None, those on any revision of the base."""
        on_base = (each.name for each in self.revisions.values() if each.base == base)
        names: list[str | None] = [revision] if revision else [*on_base]
        return list(dict.fromkeys(self.attributes_of(name, base, each) for each in names or [None]))

    def revisions_finder(self) -> Callable[[Form], tuple[str, ...]]:
        """Return a quick function that gives the revisions that come with a form."""
        bits = {name: 1 << FEATURES_AT + at for at, name in enumerate(self.features)}
        words = {
            each: sum(map(bits.__getitem__, each.features)) for each in self.revisions.values()
        }

        @cache
        def find(base: str, mask: int, wanted: int, choices: FeatureChoices) -> tuple[str, ...]:
            return tuple(
                revision.name
                for revision, word in words.items()
                if revision.base == base and word & mask == wanted and are_met(choices, word)
            )

        return lambda f: find(f.base, f.mask & ~CODE, f.bits & ~CODE, feature_choices(f.syntax))

    def narrowed(self, revisions: Iterable[str]) -> "InstructionSet":
        """Return what it has on the bases of some revisions, which is quicker to read."""
        bases = sorted({self.revisions[name].base for name in revisions if name in self.revisions})

        @cache
        def forms() -> Sequence[Form]:
            if self.quick_forms:
                return self.quick_forms(*bases)
            return [form for form in self.forms() if form.base in bases]

        kept = {name: each for name, each in self.revisions.items() if each.base in bases}
        return replace(self, revisions=kept, forms=forms, rivals=dict)
