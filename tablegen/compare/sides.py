"""Loads the two sides that sources, revisions and parameter settings ask for."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from tablegen import snapshot
from tablegen.compare.comparing import Side
from tablegen.compare.git import checked_out
from tablegen.diagnostics import Watch, error, suggest
from tablegen.evaluate import load
from tablegen.model import Model, Value
from tablegen.query import in_any_case
from tablegen.text import spell

Source: TypeAlias = str | os.PathLike[str] | Model


@contextmanager
def loaded_sides(
    old: Source,
    new: Source | None,
    from_: str | None,
    to: str | None,
    git: str | None,
    parameters: Mapping[str, Value],
) -> Iterator[tuple[Side, Side]]:
    """Yield the sides that the arguments of `diff` name. A commit's files last for the block."""
    if new is not None and git is not None:
        raise error("--git compares one source with its past, and two were given")
    if (new, from_, to, git) == (None, None, None, None):
        raise error("nothing to compare with: give a second source, --from and --to, or --git")
    before, after = _request(old, from_), _request(old if new is None else new, to)
    loader = SideLoader(parameters)
    if git is None:
        yield loader.sides(before, after)
        return

    def load_past(main: str) -> Model:
        with Watch():  # Nobody can mend a past commit, so its warnings are not shown.
            return loader.model(Request(main, main, from_), after)

    with checked_out(loader.model(after, after), git, load_past) as past:
        yield loader.sides(Request(past, f"{before.name} at {git}", from_), after)


@dataclass(frozen=True, slots=True)
class Request:
    """One side: its source, what to call that, and a hardware revision or `NAME=VALUE`."""

    source: str | Model
    name: str
    revision: str | None

    @property
    def hardware(self) -> str | None:
        """The hardware revision, if that is what `revision` is."""
        return None if self.revision is None or "=" in self.revision else self.revision

    @property
    def setting(self) -> dict[str, str]:
        """The parameter that `revision` sets, if any."""
        name, sets, value = (self.revision or "").partition("=")
        return {name: value} if sets else {}


def _request(source: Source, revision: str | None) -> Request:
    """Return the request for `source`, under the name that it was given by."""
    if isinstance(source, Model):
        return Request(source, source.name, revision)
    return Request(os.fspath(source), os.fspath(source), revision)


class SideLoader:
    """Loads sources under the parameters that apply to both sides, each setting only once."""

    def __init__(self, parameters: Mapping[str, Value]) -> None:
        self._parameters = parameters
        self._open = cache(_open)

    def model(self, side: Request, other: Request) -> Model:
        """Load `side`. Of two sources, each takes those of the parameters that it declares."""
        shared = self._parameters
        if shared and side.source != other.source:
            own = _settable(side.source)
            known = [*own, *_settable(other.source)]
            for name in shared:
                if name not in known:
                    hint = suggest(name, known)
                    raise error(f"neither side can set the parameter '{name}'{hint}")
            shared = {name: value for name, value in shared.items() if name in own}
        return self._open(side.source, tuple({**shared, **side.setting}.items()))

    def sides(self, old: Request, new: Request) -> tuple[Side, Side]:
        """Load both sides, and label each by what sets it apart."""
        if (old.hardware is None) != (new.hardware is None):
            raise error(
                f"'{old.hardware or new.hardware}' needs a hardware revision on the other side",
                None,
                "give two hardware revisions, or settings of a parameter as NAME=VALUE",
            )
        before, after = self.model(old, new), self.model(new, old)
        first = _side(old, before, after, named=True)
        return first, _side(new, after, before, named=old.name != new.name)


def _settable(source: str | Model) -> list[str]:
    if _has_fixed_parameters(source):
        return []
    with Watch():
        return list(_open(source, ()).parameters)


def _has_fixed_parameters(source: str | Model) -> bool:
    return isinstance(source, Model) or source.lower().endswith(".json")


def _open(source: str | Model, settings: tuple[tuple[str, Value], ...]) -> Model:
    if isinstance(source, str) and not _has_fixed_parameters(source):
        return load(source, dict(settings))
    model = source if isinstance(source, Model) else snapshot.load(source)
    for name, value in settings:
        parameter = model.parameters.get(name)
        if parameter is None or spell(parameter.value) not in (value, spell(value)):
            reason = "a snapshot or a loaded model keeps the parameters that it was made with"
            raise error(f"cannot set {name}={value} in '{model.source}'", None, reason)
    return model


def _side(side: Request, model: Model, other: Model, *, named: bool) -> Side:
    words = [side.name] if named else []
    words += (
        f"{name}={spell(parameter.value)}"
        for name, parameter in model.parameters.items()
        if name in side.setting or other.parameters.get(name, parameter).value != parameter.value
    )
    revision = None
    if side.hardware is not None:
        revision = _revision(model, side.hardware, side.name)
        is_alias = revision.lower() != side.hardware.lower()
        words.append(f"{side.hardware} ({revision})" if is_alias else revision)
    return Side(model, revision, " ".join(words) or side.name)


def _revision(model: Model, name: str, source: str) -> str:
    known = model.revisions()
    if len(found := in_any_case(name, known)) == 1:
        return known[found[0]]
    revisions = [key for key, revision in known.items() if key == revision]
    aliases = [f"{key} ({revision})" for key, revision in known.items() if key != revision]
    settings = [
        f"{parameter.name}={spell(value)}"
        for parameter in model.parameters.values()
        for value in parameter.values or [parameter.value]
    ]
    lists = {"revisions": revisions, "other names": aliases, "parameter settings": settings}
    notes = [f"{kind}: {', '.join(names)}" for kind, names in lists.items() if names]
    hint = suggest(name, known, listing=0) if known else f": '{source}' has none"
    raise error(f"unknown hardware revision '{name}'{hint}", None, *notes)
