"""What an instruction set runs on: bases, features, and revisions made of both."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

from tablegen.diagnostics import Span

ELF_FLAGS = 0xFFFFFFFF
# With so many ways left to meet some needs, the rest are taken to be met too.
_MOST_MACHINES = 256
# A machine meets it if it has, or lacks, any one of these features as they say.
Need: TypeAlias = Collection[tuple[str, bool]]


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
    """What a caller can add or drop.

    Attributes:
        implies: All that comes with it, however indirectly.
        drops: Those of them that also go when it is dropped.
        excludes: Groups of features. No machine has it together with all of one group.
        bases: If only some bases can have it, which.
    """

    name: str
    implies: tuple[str, ...]
    where: Span | None = None
    doc: str = ""
    drops: tuple[str, ...] = ()
    excludes: tuple[tuple[str, ...], ...] = ()
    bases: tuple[str, ...] = ()


class Exclusion(NamedTuple):
    """Features that no machine of a base has all at once."""

    base: str
    features: tuple[str, ...]

    @property
    def message(self) -> str:
        first, *others = (f"'{name}'" for name in self.features)
        if not others:
            return f"{self.base} cannot have the feature {first}"
        return f"the feature {first} excludes {' together with '.join(others)}"


class FeatureRules:
    """Which features go together in a set."""

    def __init__(self, features: Mapping[str, Feature], bases: Mapping[str, Base]) -> None:
        self._features, self._bases = features, bases

    def added(self, names: Iterable[str]) -> set[str]:
        """Return some features, and all that come with them."""
        return {each for name in names for each in (name, *self._features[name].implies)}

    def dropped(self, name: str) -> set[str]:
        """Return a feature, and all that go with it."""
        gone = {name, *self._features[name].drops}
        return gone | {f.name for f in self._features.values() if not gone.isdisjoint(f.implies)}

    @cached_property
    def exclusions(self) -> list[Exclusion]:
        found = []
        for base, feature in product(self._bases.values(), self._features.values()):
            if feature.bases and {*base.lineage}.isdisjoint(feature.bases):
                found.append(Exclusion(base.name, (feature.name,)))
            else:
                found += (Exclusion(base.name, (feature.name, *g)) for g in feature.excludes)
        return found

    def broken(self, base: str, has: set[str]) -> list[Exclusion]:
        """Return the reasons why no machine of a base has some features."""
        return [each for each in self.exclusions if each.base == base and has >= {*each.features}]

    def fullest(self, base: str) -> set[str]:
        """Return every feature, but for each that cannot be had with those before it."""
        has: set[str] = set()
        for name in self._features:
            if not self.broken(base, more := has | self.added([name])):
                has = more
        return has

    def can_meet(self, base: str, needs: Iterable[Need]) -> bool:
        """Say whether some machine of a base meets all needs."""
        machines = {(frozenset[str](), frozenset[str]())}
        for need in needs:
            tried = (
                (has | self.added([name]), lacks) if wanted else (has, lacks | {name})
                for (has, lacks), (name, wanted) in product(machines, need)
            )
            machines = {
                (has, lacks)
                for has, lacks in tried
                if has.isdisjoint(lacks) and not self.broken(base, set(has))
            }
            if len(machines) > _MOST_MACHINES:
                return True
        return bool(machines)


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
