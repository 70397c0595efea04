"""Chooses the revision and the features: from what was asked for, and from what a file says."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from tablegen.binary.abi import CompiledWith, IsaString, TargetId
from tablegen.binary.objects import CodeObject, abi_of
from tablegen.diagnostics import TablegenError, error, suggest
from tablegen.tools.runnable import Runnable


class Machines:
    """The machines of one instruction set.

    Args:
        on: A revision, a target ID such as `gfx942:xnack-`, or an ISA string such as `rv64gcv`.
        features: Settings such as `+a,-b`, which apply last and in order.

    Attributes:
        wanted: What `on` names.
    """

    def __init__(self, loaded: Runnable, on: str | None, features: Iterable[str]) -> None:
        self.loaded, self._abi = loaded, abi_of(loaded.elf_machine)
        self._features = loaded.features
        self._listed: frozenset[str] | None = None
        self.wanted = None if on is None else self._target(on)
        self._settings = feature_settings(features, self._features)
        self.machine = cache(self._machine)

    def _target(self, typed: str) -> TargetId:
        known = {**{name: name for name in self.loaded.revisions}, **self.loaded.aliases}
        if typed.lower() not in map(str.lower, known) and (isa := self._abi.isa_string(typed)):
            return TargetId(self._revision_of(isa, known))
        allowed = self._abi.SETTINGS
        name, *settings = typed.split(":") if allowed and typed not in known else [typed]
        for setting in settings:
            if setting[:-1] not in allowed or setting[-1:] not in "+-":
                example = f"each of {' and '.join(allowed)} takes a + or a - after it"
                raise error(f"unknown setting '{setting}' in '{typed}'", None, example)
        pairs = tuple((setting[:-1], setting[-1] == "+") for setting in settings)
        if len(dict(pairs)) < len(pairs):
            raise error(f"'{typed}' has a setting twice")
        return TargetId(_one_of(name, known, "revision"), pairs)

    def _revision_of(self, isa: IsaString, known: Mapping[str, str]) -> str:
        """Keep the features of an ISA string, and return the revision that is most like it."""
        features = {name: name for name in self._features}
        listed = {_one_of(name, features, "feature") for name in sorted(isa.extensions)}
        if isa.profile:
            name = _one_of(isa.profile, known, "revision")
            self._listed = frozenset(listed | self._features_of(name))
            return name
        self._listed = frozenset(listed)
        for name, (_, width, _) in self.loaded.revisions.items():
            if width == isa.width:
                return self._most_like(name, listed)
        raise error(f"no revision has the 'elf_class' {isa.width}")

    def given(self) -> str:
        """Return the revision for bytes that say nothing of their own."""
        revisions = list(self.loaded.revisions)
        if self.wanted is None and len(revisions) > 1:
            raise error("say which revision with --on", None, f"revisions: {', '.join(revisions)}")
        return self.wanted.processor if self.wanted else revisions[0]

    def asked_for(self) -> Any:
        """Return the machine for those bytes."""
        return self.machine(self.given(), CompiledWith())

    def plain(self, revision: str) -> Any:
        isa = self.loaded.isa_for(revision)
        return isa.Machine(isa.Revision[revision])

    def _members(self, revision: str) -> Any:
        return self.loaded.isa_for(revision).Feature.__members__

    def base_of(self, revision: str) -> str:
        return self.loaded.revisions[revision][0]

    def own(self, code: CodeObject) -> str | None:
        """Return the revision that a file is for, if the definitions have it."""
        elf, revisions = code.elf, self.loaded.revisions
        header = elf.width, elf.flags & self.loaded.elf_mask
        claims = {(width, flags): name for name, (_, width, flags) in revisions.items()}
        for claim in (header, (None, header[1]), (header[0], None)):
            if name := claims.get(claim):
                return self._nearest(name, code)
        # The header of an old file names no processor, and old definitions know none by its number.
        name = code.abi.target.processor
        return name if name in revisions and (not header[1] or revisions[name][2] is None) else None

    def _nearest(self, name: str, code: CodeObject) -> str:
        """Return the revision of the same base that is most like a file's list of extensions."""
        extensions = code.abi.features(name).extensions
        return name if extensions is None else self._most_like(name, extensions)

    def _most_like(self, name: str, extensions: Iterable[str]) -> str:
        has = {*extensions}
        with suppress(TablegenError):  # A linker may have joined some that exclude each other.
            has = {each.name for each in self._with_just(name, has).features}
        alike = (each for each in self.loaded.revisions if self.base_of(each) == self.base_of(name))
        return min(alike, key=lambda each: len(has ^ self._features_of(each)))

    def _with_just(self, revision: str, extensions: Iterable[str]) -> Any:
        settings = [(name, False) for name in self._features_of(revision)]
        settings += [(name, True) for name in sorted(extensions)]
        return with_settings(self.plain(revision), self._members(revision), settings)

    def _features_of(self, revision: str) -> set[str]:
        return {each.name for each in self.plain(revision).features}

    def lacked(self, code: CodeObject) -> str | None:
        """Name the processor of a file that has no `own` revision, if the file does name one."""
        name, revisions = code.abi.target.processor, self.loaded.revisions.values()
        if name and name not in self.loaded.revisions:
            return name
        flags = code.elf.flags & self.loaded.elf_mask
        if any(each[2] is not None for each in revisions):
            return f"the processor with the ELF flags {flags:#x}" if flags else None
        return f"a {code.elf.width}-bit processor" if any(each[1] for each in revisions) else None

    def unmodelled(self, extensions: Iterable[str]) -> set[str]:
        return {name for name in extensions if name not in self._features}

    def _machine(self, revision: str, features: CompiledWith) -> Any:
        """Return a revision with what a file says, and then with what was asked for."""
        listed = features.extensions if self._listed is None else self._listed
        machine, dropped = self.plain(revision), {name for name, on in self._settings if not on}
        if listed is not None:
            machine = self._with_just(revision, listed - dropped)
        said = [(name, False) for name in (*features.unused, *features.lacks)]
        said += [(name, True) for name in features.has]
        machine = with_settings(machine, self._members(revision), said)
        return with_settings(machine, self._members(revision), self._settings)

    def otherwise(self, revision: str, features: CompiledWith) -> Any:
        """Return the machine without what is only assumed of some code, or None if nothing is."""
        feature = self._members(revision).get(features.assumed)
        if feature is None or any(name == feature.name for name, _ in self._settings):
            return None
        machine = self.machine(revision, features)
        return machine.changed(feature, feature not in machine.features)


def with_settings(
    machine: Any, features: Mapping[str, Any], settings: Iterable[tuple[str, bool]]
) -> Any:
    """Return a machine with some features added or dropped. Those not modelled are skipped."""
    try:
        return machine.with_features((features[n], on) for n, on in settings if n in features)
    except ValueError as failure:
        raise error(str(failure)) from None


def feature_settings(lists: Iterable[str], features: Iterable[str]) -> list[tuple[str, bool]]:
    """Return each feature that texts such as `+a,-b` name, and whether it is wanted."""
    known = {name: name for name in features}
    return [
        (_one_of(re.sub(r"^[-+]", "", setting), known, "feature"), setting[0] != "-")
        for listed in lists
        for setting in listed.replace(",", " ").split()
    ]


def _one_of(typed: str, known: Mapping[str, str], noun: str) -> str:
    found = known.get(typed) or {name.lower(): known[name] for name in known}.get(typed.lower())
    if found is None:
        notes = [f"{noun}s: {', '.join(dict.fromkeys(known.values()))}"] if known else []
        raise error(f"unknown {noun} '{typed}'{suggest(typed, known, listing=0)}", None, *notes)
    return found
