"""C identifiers for the names of the definitions, and the errors of those that can have none."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count
from typing import NamedTuple

from tablegen.diagnostics import Mistakes, Span, Warnings
from tablegen.emit.c import reserved
from tablegen.emit.names import told_apart
from tablegen.model import Enum

_NOT_ALLOWED = re.compile(r"\W|^(?=\d)|^$", re.ASCII)
# The compiler's own names, and the local variables of the templates.
_NOT_YOURS = re.compile(
    r"_[_A-Z]|tg_(\d+(_sizes?|_found)?|a|at|b|bytes|capacity|count|form|hash|i|keys|length|name"
    r"|(bits|mask)\d*|low|width|node|nth|odd|operands|order|pilots|revision|row|size|slot|slots|starts|text|value|values"
    r"|word|words)$"
)


class _NameKind(NamedTuple):
    """What some names are, how to find the place of each, and how to free one that is taken."""

    what: str
    where_is: Callable[[str], Span | None]
    fix: str = ""
    is_member: bool = False


def identifier(text: str, taken: Collection[str] = ()) -> str:
    """Return `text` as an identifier that is not one of `taken`."""
    text = _NOT_ALLOWED.sub("_", text)
    return f"{text}_" if text in taken else text


def member_words(enum: Enum) -> dict[str, str]:
    """Return what follows the prefix for each member. A manual's mnemonics cannot be renamed."""
    if enum.of_set:
        return told_apart(enum.members, lambda name: re.sub(r"\W", "_", name, flags=re.ASCII))
    return {name: name for name in enum.members}


def parameter_names(names: Iterable[str], avoid: Collection[str]) -> list[str]:
    """Return distinct names for parameters. Callers never see these, so they cannot be wrong."""
    chosen: list[str] = []
    for name in map(identifier, names):
        if name.startswith(("GET_", "TABLEGEN_")):  # It could be a guard.
            name = f"the_{name}"
        taken = reserved.AT_FILE_SCOPE, reserved.LIBRARY_MACROS, avoid, chosen
        while _NOT_YOURS.match(name) or any(name in each for each in taken):
            name = f"the_{name}"
        chosen.append(name)
    return chosen


def member_names(names: Iterable[str]) -> list[str]:
    """Return distinct members of a struct for names that need not be fit for C."""
    chosen: dict[str, None] = {}
    for name in (
        f"the_{name}" if _NOT_YOURS.match(name) else name for name in map(identifier, names)
    ):
        while name in reserved.EVERYWHERE or name in reserved.LIBRARY_MACROS or name in chosen:
            name += "_"
        chosen[name] = None
    return list(chosen)


class FileScope:
    """The file scope of one package. It keeps mistakes and goes on, so that a run finds all."""

    def __init__(self, prefix: str, mistakes: Mistakes) -> None:
        self.prefix = prefix
        # By its name in C, each thing's kind and its name in the definitions.
        self._owners: dict[str, tuple[_NameKind, str]] = {}
        self.macros: dict[str, tuple[_NameKind, str]] = {}
        self._fields: dict[str, tuple[_NameKind, str]] = {}
        self._mistakes = mistakes
        self._serial = count(1)

    def declare(self, what: str, text: str, where: Span | None, suffix: str = "") -> str:
        """Return the name of a type, a constant, or something that goes with `text`."""
        name = identifier(self.prefix + text + suffix, reserved.AT_FILE_SCOPE)
        return self._claim(self._owners, name, _NameKind(what, lambda _: where), text)

    def export(self, what: str, text: str, where: Span | None) -> str:
        """Return the name of a function or an array that the linker sees."""
        name = identifier(self.prefix + text, reserved.WHEN_LINKED)
        return self._claim(self._owners, name, _NameKind(what, lambda _: where), text)

    def private(self, stem: str) -> str:
        """Return a name for a `static` function or array, which gives way to those declared."""
        name = f"tg_{stem}"
        while name in self._owners or _NOT_YOURS.match(name):
            name = f"tg_{stem}_v{next(self._serial)}"
        return self._claim(self._owners, name, _NameKind("the generated", lambda _: None), name)

    def members(self, enum: Enum, *, as_macros: bool) -> dict[str, str]:
        """Return the name of each member."""
        kind = _NameKind(
            f"{enum.name}'s member", enum.where_is, f"give {enum.name} a `prefix:`", True
        )
        before = self.prefix + enum.prefix
        taken = reserved.AS_A_MACRO if as_macros else reserved.AT_FILE_SCOPE
        names = {
            member: self._claim(self._owners, identifier(before + word, taken), kind, member)
            for member, word in member_words(enum).items()
        }
        if as_macros:
            self.macros |= {name: (kind, member) for member, name in names.items()}
        return names

    def fields(self, places: Mapping[str, Span | None]) -> list[str]:
        """Return the names of the members of one struct."""
        owners, kind = dict(self.macros), _NameKind("the field", places.get)
        names = [self._claim(owners, identifier(t, reserved.EVERYWHERE), kind, t) for t in places]
        self._fields |= {name: (kind, text) for name, text in zip(names, places, strict=True)}
        return names

    def check_guards(self, guards: Iterable[str]) -> None:
        """Report each name that one of these macros would replace. Call it last."""
        taken = {guard: (_NameKind("the guard", lambda _: None), guard) for guard in guards}
        for owners in (self._owners, self._fields):
            for name in filter(owners.__contains__, taken):
                self._claim(taken, name, *owners[name])

    def warn_of_the_library(self, log: Warnings) -> None:
        """Warn of each name that keeps a header from compiling beside a standard one."""
        owners, fields = self._owners, self._fields
        declared = (
            owners.keys() & reserved.LIBRARY_MACROS | owners.keys() & reserved.LIBRARY_DECLARATIONS
        )
        others = owners.keys() & reserved.LIBRARY_TAGS_AND_CALLS
        declared |= {name for name in others if not owners[name][0].is_member}
        clashes = [
            (name, *owners[name], "rename it, or build with --c-prefix") for name in declared
        ]
        clashes += [(n, *fields[n], "rename it") for n in fields.keys() & reserved.LIBRARY_MACROS]
        for name, kind, text, fix in sorted(clashes, key=lambda clash: clash[0]):
            message = f"{kind.what} '{text}' is '{name}' in C, a name of the standard library"
            note = "the header will not compile beside the one that has it"
            log.add(message, kind.where_is(text), note, kind.fix or fix)

    def _claim(
        self, owners: dict[str, tuple[_NameKind, str]], name: str, kind: _NameKind, text: str
    ) -> str:
        if name in owners:
            other, its_text = owners[name]
            reason = f"as would {other.what} '{its_text}'"
            place = other.where_is(its_text)
            notes = [f"'{its_text}' is defined at {place}"] if place else []
            notes.append((other is not kind and (kind.fix or other.fix)) or "rename one of them")
        elif _NOT_YOURS.match(name):
            reason, notes = "which is reserved", [kind.fix or "rename it"]
        else:
            owners[name] = (kind, text)
            return name
        message = f"{kind.what} '{text}' would be '{name}' in C, {reason}"
        self._mistakes.add(message, kind.where_is(text), *notes)
        return name
