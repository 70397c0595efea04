"""C identifiers for the names of the definitions, and the errors of those that can have none."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import TypeAlias

from tablegen.emit.c import reserved
from tablegen.errors import Mistakes, Span
from tablegen.model import Enum

_NOT_ALLOWED = re.compile(r"\W|^(?=\d)|^$", re.ASCII)
# The compiler's own names, and the local variables of the templates.
_NOT_YOURS = re.compile(
    r"_[_A-Z]|tg_(\d+(_size)?|a|at|b|bytes|capacity|count|hash|i|keys|length|name|node|nth"
    r"|odd|operands|order|pilots|revision|row|size|slot|slots|starts|text|value|values|word|words)$"
)

# What a name is, its spelling in the definitions, and how to find its place from that.
_Owner: TypeAlias = tuple[str, str, Callable[[str], Span | None]]


def identifier(text: str, taken: Collection[str] = ()) -> str:
    """Return `text` as an identifier that is not one of `taken`."""
    if not (text.isidentifier() and text.isascii()):
        text = _NOT_ALLOWED.sub("_", text)
    return f"{text}_" if text in taken else text


def parameter_names(names: Iterable[str], avoid: Collection[str]) -> list[str]:
    """Return distinct names for parameters. Callers never see these, so they cannot be wrong."""
    chosen: list[str] = []
    for name in map(identifier, names):
        while _NOT_YOURS.match(name) or name in reserved.AT_FILE_SCOPE or name in (*avoid, *chosen):
            name = f"the_{name}"
        chosen.append(name)
    return chosen


class Namespace:
    """The file scope of one package. It keeps mistakes and goes on, so that a run finds all."""

    def __init__(self, prefix: str, mistakes: Mistakes) -> None:
        self.prefix = prefix
        self.macros: dict[str, _Owner] = {}
        self._owners: dict[str, _Owner] = {}
        self._mistakes = mistakes

    def declare(self, what: str, text: str, where: Span | None, suffix: str = "") -> str:
        """Return the name of a type, a constant, or something that only our own code uses."""
        name = identifier(self.prefix + text + suffix, reserved.AT_FILE_SCOPE)
        return self._claim(self._owners, name, (what, text, lambda _: where))

    def export(self, what: str, text: str, where: Span | None) -> str:
        """Return the name of a function or an array that the linker sees."""
        name = identifier(self.prefix + text, reserved.WHEN_LINKED)
        return self._claim(self._owners, name, (what, text, lambda _: where))

    def private(self, stem: str) -> str:
        """Return a name for a `static` function or array, which gives way to those declared."""
        name = f"tg_{stem}"
        while name in self._owners or _NOT_YOURS.match(name):
            name += "0"
        return self._claim(self._owners, name, ("the generated", name, lambda _: None))

    def members(self, enum: Enum, *, as_macros: bool) -> dict[str, str]:
        """Return the name of each member."""
        what, before = f"{enum.name}'s member", self.prefix + enum.prefix
        taken = reserved.AS_A_MACRO if as_macros else reserved.AT_FILE_SCOPE
        fix = f"give {enum.name} a `prefix:`"
        names = {}
        for member in enum.members:
            name = identifier(before + member, taken)
            names[member] = self._claim(self._owners, name, (what, member, enum.where_is), fix)
        if as_macros:
            self.macros |= {name: self._owners[name] for name in names.values()}
        return names

    def fields(self, fields: Iterable[tuple[str, Span | None]]) -> list[str]:
        """Return the names of the members of one struct."""
        owners, places = dict(self.macros), dict(fields)
        return [
            self._claim(
                owners, identifier(text, reserved.EVERYWHERE), ("the field", text, places.get)
            )
            for text in places
        ]

    def _claim(
        self, owners: dict[str, _Owner], name: str, owner: _Owner, fix: str = "rename it"
    ) -> str:
        first = owners.setdefault(name, owner)
        if first is owner and not _NOT_YOURS.match(name):
            return name
        what, text, where_is = owner
        message, notes = f"{what} '{text}' would be '{name}' in C", []
        if first is owner:
            message += ", which is reserved"
        else:
            other, its_text, its_place = first
            message += f", as would {other} '{its_text}'"
            if place := its_place(its_text):
                notes.append(f"'{its_text}' is defined at {place}")
            if other == what:
                fix = "rename one of them"
        self._mistakes.add(message, where_is(text), *notes, fix)
        return name
