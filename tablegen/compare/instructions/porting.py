"""Finds what happens to the operands of each instruction between two machines, as a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from tablegen.compare.findings import SUFFIX, VALUES, Change, NamedRow, TableComparison
from tablegen.compare.instructions.combinations import CombinationFinder
from tablegen.compare.instructions.conditions import Conditions
from tablegen.compare.instructions.value_changes import Cells, ValueChange, ValueComparer
from tablegen.compare.instructions.values import ValueFinder
from tablegen.grouping import grouped
from tablegen.model import Field, Table
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.syntax import CODE
from tablegen.model.tables import StoredRows
from tablegen.model.types import BoolType, IntType, ListType, OptionalType, StringType

_TEXT = OptionalType(StringType())
_FIELDS = (
    Field("value", _TEXT, doc="A word, some registers or some numbers; none for a whole operand."),
    Field("operand", StringType(), doc="Its name, `modifiers`, `suffix` or `together`."),
    Field("number", OptionalType(IntType(64)), doc="What its field holds; of a run, the first's."),
    Field("instructions", ListType(StringType()), doc="As the old side prints them."),
    Field("bits", _TEXT, doc="Where in a field a number lies."),
    Field("required", BoolType(), doc="A line cannot do without it."),
    Field("rule", _TEXT, doc="What the assembler demands of several operands together."),
    Field("refuses", BoolType(), doc="Some old lines no longer assemble."),
    Field("feature", _TEXT, doc="The feature, come (+) or gone (-), that causes the change."),
)


class SetOnMachine(NamedTuple):
    """An instruction set, and one of its revisions."""

    instructions: InstructionSet
    revision: str

    @property
    def base(self) -> str:
        return self.instructions.revisions[self.revision].base

    @property
    def features(self) -> frozenset[str]:
        return frozenset(self.instructions.revisions[self.revision].features)

    def having(self, features: tuple[str, ...]) -> "SetOnMachine":
        """Return the same with other features for the revision."""
        revision = self.instructions.revisions[self.revision]._replace(features=features)
        return self._replace(
            instructions=replace(self.instructions, revisions={self.revision: revision})
        )

    def forms(self) -> list[Form]:
        """Return its forms and aliases."""
        revisions_of = self.instructions.revisions_finder()
        return [form for form in self.instructions.forms() if self.revision in revisions_of(form)]


class Caused(NamedTuple):
    """A change, and the feature without whose coming or going it would not be."""

    change: ValueChange
    feature: str | None = None


class Porting:
    """The operands of the instructions that two machines both have."""

    def __init__(self, old: SetOnMachine, new: SetOnMachine) -> None:
        conditions = Conditions()
        self.finder, self._combinations = ValueFinder(conditions), CombinationFinder(conditions)
        self._comparer = ValueComparer(self.finder)
        self._tried: dict[tuple[object, ...], list[ValueChange]] = {}
        self._words = [side.instructions.feature_mask(side.features) for side in (old, new)]
        forms = [*map(self._typed_forms, (old, new), self._words)]
        if old.base == new.base:
            # A form that comes or goes with a feature is one change, and not one to each operand.
            shared = {*map(_encoding, forms[0])} & {*map(_encoding, forms[1])}
            forms = [[form for form in side if _encoding(form) in shared] for side in forms]
        self._old, self._new = (grouped((form.identity, form) for form in side) for side in forms)
        self._aliases = grouped((form.mnemonic, form) for form in new.forms() if form.of)
        self._switches = {
            f"{'+' if name in new.features else '-'}{name}": new.instructions.feature_mask([name])
            for name in sorted((old.features ^ new.features) & new.instructions.features.keys())
        }
        self.of = cache(self._changes_of)

    def _typed_forms(self, side: SetOnMachine, word: int) -> list[Form]:
        """Return the forms that the assembler takes a line for."""
        return [f for f in side.forms() if not f.of and self.finder.settled(f, word).is_parsed]

    def successors(self, identity: str, suffix: str) -> list[Form]:
        """Return the new forms that a line with this suffix may be."""
        forms = self._new.get(identity, [])
        same = [form for form in forms if form.suffix == suffix]
        return same or [form for form in forms if _takes_suffix(form, suffix)]

    def _changes_of(self, identity: str, suffix: str) -> Sequence[Caused]:
        """Return what differs for the old lines of one mnemonic."""
        olds = [form for form in self._old.get(identity, ()) if form.suffix == suffix]
        news = self.successors(identity, suffix)
        if not olds:
            return [Caused(ValueChange(SUFFIX, None, Cells(suffix)))] if news else []
        if not news:
            return [Caused(ValueChange(SUFFIX, Cells(suffix), None, True))]
        before = self.finder.taken(olds, self._words[0])
        changes = self._comparer.compare(before, self.finder.taken(news, self._words[1]))
        causes: dict[ValueChange, str] = {}
        for name, bit in self._switches.items():
            if changes and any(form.syntax.mask & bit for form in news):
                after = self.finder.taken(news, self._words[1] ^ bit)
                remaining = {*self._comparer.compare(before, after)}
                causes = {each: name for each in changes if each not in remaining} | causes
        return [Caused(change, causes.get(change)) for change in changes]

    def _together(self, identity: str, suffix: str) -> Iterator[Caused]:
        """Yield what becomes of old lines just for how their operands go together."""
        settled = self.finder.settled
        news = [settled(form, self._words[1]) for form in self.successors(identity, suffix)]
        olds = [form for form in self._old[identity] if form.suffix == suffix]
        changes = [each.change for each in self.of(identity, suffix)]
        for form in olds if news else ():
            old = settled(form, self._words[0])
            key = old.syntax, old.preset, *(each.syntax for each in news)
            is_same = any(each.syntax is old.syntax for each in news)
            # The name of a further operation may have changed, which its own row says.
            if not (key in self._tried or is_same or self.finder.has_operations(old)):
                doubted = {change.field for change in changes} | self.finder.tied_fields(news)
                doubted |= old.fields.keys() - news[0].fields.keys()
                aliases = [settled(f, self._words[1]) for f in self._aliases.get(form.mnemonic, ())]
                known = partial(self._known, form, changes)
                self._tried[key] = self._combinations.changes(
                    old, [*news, *aliases], doubted if len(news) <= len(olds) else None, known
                )
            yield from map(Caused, self._tried.get(key, ()))

    def _known(self, form: Form, changes: Sequence[ValueChange], word: int) -> list[ValueChange]:
        line = grouped(self.finder.in_text(form, word | self._words[0]))
        return [change for change in changes if change.bears_on(line)]

    def changes(self) -> Iterator[tuple[Caused, str]]:
        """Yield each change, with the old mnemonic that it is about."""
        for identity in filter(self._new.__contains__, self._old):
            olds = {form.suffix: form for form in self._old[identity]}
            for suffix, form in olds.items():
                found = dict.fromkeys(
                    [*self.of(identity, suffix), *self._together(identity, suffix)]
                )
                yield from ((each, form.mnemonic) for each in found)
            reached = {form.suffix for each in olds for form in self.successors(identity, each)}
            for suffix in dict.fromkeys(form.suffix for form in self._new[identity]):
                if suffix and suffix not in reached:
                    yield from ((each, form.name) for each in self.of(identity, suffix))


def _encoding(form: Form) -> tuple[str, str, int, int]:
    return form.identity, form.suffix, form.mask & CODE, form.bits & CODE


def _takes_suffix(form: Form, suffix: str) -> bool:
    return suffix in form.other_suffixes or form.name + suffix in form.other_names


def as_table(
    name: str, found: Mapping[Caused, NamedRow], more: Sequence[Field] = ()
) -> TableComparison:
    """Return some changes as rows. `found` has the cells for `instructions` and for `more`."""
    fields = (_FIELDS[0], *more, *_FIELDS[1:])
    added, removed, changed = list[NamedRow](), list[NamedRow](), []
    for (change, feature), cells in found.items():
        own = change.new or change.old or Cells(None)
        about = {"operand": change.operand, "refuses": change.refuses, "feature": feature}
        every = {**own._asdict(), **about, **cells}
        row = {each.name: every[each.name] for each in fields}
        if change.old and change.new:
            differing = change.old.differing(change.new)
            same = {each.name: row[each.name] for each in _FIELDS if each.name not in differing}
            changed.append(Change(same, differing, row))
        else:
            (added if change.new else removed).append(row)
    source = StoredRows([each.name for each in fields])
    table = Table(name, f"{name}Row", fields, source, identity=("value", "operand"), part=VALUES)
    return TableComparison(added, removed, changed, table, table, table.identity, frozenset(), ())
