"""An instruction set: every way in which bytes are an instruction, and the text for each."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple, TypeAlias

from tablegen.diagnostics import Span
from tablegen.model.enums import Enum
from tablegen.model.instructions.features import FeatureChoices, are_met, feature_choices
from tablegen.model.instructions.forms import Form, Rival
from tablegen.model.instructions.machines import ELF_FLAGS, Base, Feature, FeatureRules, Revision
from tablegen.model.instructions.programs import Dialect
from tablegen.model.instructions.registers import RegisterFile
from tablegen.model.instructions.syntax import CODE, FEATURES_AT, Bits, Syntax
from tablegen.model.layouts import Layout
from tablegen.model.tables import Field, Row

# By mnemonic, base and revision. The revision None stands for those without a row of their own.
AttributeRows: TypeAlias = Mapping[tuple[str, str, str | None], Row]
Docs: TypeAlias = Mapping[tuple[str, str, str | None], str]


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
        only_on: If there is a way to work out only some bases, returns the set with just their
            forms, rivals and attributes.
        rivals: Returns, for each form that may share a line, what the assembler must try as well.
        mnemonics: Returns the names of all instructions, sorted. It needs no form.
        exported: The built-in tables, by their `part`, to generate even if no module lists them.
        attributes: The typed facts that each instruction has. See `attributes_of`.
        enums: Those of the attributes' types that are generated in the set's own module.
        docs: Returns those that overrule the forms' own. See `doc_finder`.
        optional_commas: The parser takes a space for a comma, and a comma at the end.
        register_lists: It takes `[r0,r1]` for a range, and each of `synonyms` for its word.
        dialect: Returns what it adds to the language of whole programs.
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
    only_on: "Callable[..., InstructionSet] | None" = field(default=None, repr=False)
    rivals: Callable[[], Mapping[Form, Iterable[Rival]]] = field(default=dict, repr=False)
    elf_mask: int = ELF_FLAGS
    lengths: Mapping[str, Syntax] = field(default_factory=dict, repr=False)
    context: Mapping[str, Bits] = field(default_factory=dict)
    attributes: tuple[Field, ...] = ()
    attribute_rows: Callable[[], AttributeRows] = field(default=dict, repr=False)
    enums: Mapping[str, Enum] = field(default_factory=dict, repr=False)
    docs: Callable[[], Docs] = field(default=dict, repr=False)
    optional_commas: bool = False
    register_lists: bool = False
    synonyms: Mapping[str, str] = field(default_factory=dict)
    dialect: Callable[[], Dialect] = field(default=Dialect, repr=False)

    def attributes_of(self, name: str, base: str, revision: str | None) -> Row:
        """Return the values of an instruction's attributes."""
        if not self.attributes:
            return ()
        rows = self.attribute_rows()
        return rows.get((name, base, revision)) or rows[name, base, None]

    def own_docs(self) -> dict[tuple[str, str], str]:
        """Return the first doc among the forms of each mnemonic on each base, where one has any."""
        return {(f.name, f.base): f.doc for f in reversed(self.forms()) if f.doc and not f.of}

    def doc_finder(self) -> Callable[[str, str, str | None], str]:
        """Return a quick function that gives the doc of a mnemonic on a base and a revision."""
        own, given = self.own_docs(), self.docs()

        def find(name: str, base: str, revision: str | None) -> str:
            usual = given.get((name, base, None), own.get((name, base), ""))
            return given.get((name, base, revision), usual)

        return find

    def revisions_on(self, base: str) -> list[str | None]:
        """Return the revisions of a base or, if it has none, None."""
        return [*(each.name for each in self.revisions.values() if each.base == base)] or [None]

    def feature_rules(self) -> FeatureRules:
        return FeatureRules(self.features, self.bases)

    def feature_mask(self, names: Collection[str]) -> int:
        """Return the bits of some features, as they lie in a form's `mask`."""
        return _feature_mask(self.features, names)

    def revisions_finder(self) -> Callable[[Form], tuple[str, ...]]:
        """Return a quick function that gives the revisions that come with a form."""
        return revisions_finder(self.features, self.revisions.values())

    def narrowed(self, revisions: Iterable[str]) -> "InstructionSet":
        """Return what it has on the bases of some revisions, which is quicker to read."""
        bases = sorted({self.revisions[name].base for name in revisions if name in self.revisions})

        @cache
        def forms() -> Sequence[Form]:
            if self.only_on:
                return self.only_on(*bases).forms()
            return [form for form in self.forms() if form.base in bases]

        kept = {name: each for name, each in self.revisions.items() if each.base in bases}
        return replace(self, revisions=kept, forms=forms, rivals=dict)


def _feature_mask(features: Iterable[str], names: Collection[str]) -> int:
    return sum(1 << FEATURES_AT + at for at, name in enumerate(features) if name in names)


def revisions_finder(
    features: Collection[str], revisions: Iterable[Revision]
) -> Callable[[Form], tuple[str, ...]]:
    """Return `InstructionSet.revisions_finder` for a set that is still being read."""
    words = {each: _feature_mask(features, each.features) for each in revisions}

    @cache
    def find(base: str, mask: int, wanted: int, choices: FeatureChoices) -> tuple[str, ...]:
        return tuple(
            revision.name
            for revision, word in words.items()
            if revision.base == base and word & mask == wanted and are_met(choices, word)
        )

    return lambda f: find(f.base, f.mask & ~CODE, f.bits & ~CODE, feature_choices(f.syntax))
