"""How declared names are spelled in Python, and which of them cannot be."""

import keyword
import re
from collections import Counter
from collections.abc import Iterable

from tablegen.diagnostics import Mistakes, Span
from tablegen.emit.names import snake_case, told_apart
from tablegen.model import Enum

# Built-ins that a generated module mentions, and so must not hide.
_BUILT_INS = frozenset(
    {"bool", "bytearray", "bytes", "dict", "globals", "int", "memoryview", "str", "tuple"}
)
# What an enum or its members already have. Listed, since `dir(int)` grows with Python's version.
_ENUM_ATTRIBUTES = frozenset(
    {"as_integer_ratio", "bit_count", "bit_length", "conjugate", "denominator", "from_bytes"}
    | {"imag", "is_integer", "numerator", "real", "to_bytes", "mro", "name", "names", "value"}
    | {"from_name", "from_names", "from_number", "_members", "_bits_of"}
)
# What the generated package imports, directly or not. A package of the same name would hide it.
_STANDARD_MODULES = frozenset(
    {"abc", "collections", "contextlib", "copyreg", "enum", "functools", "gc", "itertools", "json"}
    | {"keyword", "operator", "os", "re", "reprlib", "sys", "types", "typing", "warnings"}
)
_PUBLIC = re.compile(r"[A-Za-z]\w*", re.ASCII)
_ILLEGAL = re.compile(r"\W", re.ASCII)


def field_name(name: str) -> str:
    """Spell a field or a module."""
    return f"{name}_" if keyword.iskeyword(name) else name


def public_name(name: str) -> str:
    """Spell a table, row, enum or constant."""
    return f"{name}_" if name in _BUILT_INS else field_name(name)


def lookup_name(name: str) -> str:
    """Spell a lookup or a function."""
    return public_name(snake_case(name))


def argument_names(names: Iterable[str]) -> list[str]:
    """Spell the arguments of one lookup, each differently."""
    spelled: list[str] = []
    for name in names:
        # A leading `_` is kept for what the lookup's body mentions.
        argument = field_name(_ILLEGAL.sub("_", snake_case(name)))
        argument = argument if argument[:1].isalpha() else f"arg{argument}"
        while argument in spelled:
            argument += "_"
        spelled.append(argument)
    return spelled


def member_attributes(enum: Enum) -> dict[str, str]:
    """Map attributes to the members that they find. A member may be left without one."""
    spelled = {name: _attribute(name) for name in enum.members}
    if enum.of_set:
        spelled = told_apart(enum.members, _attribute)
    claims = Counter(spelled.values())
    return {
        attribute: name
        for name, attribute in spelled.items()
        if (attribute == name or claims[attribute] == 1) and not attribute.startswith("__")
    }


def _attribute(name: str) -> str:
    name = _ILLEGAL.sub("_", name)
    name = name if name.isidentifier() else f"_{name}"
    return f"{name}_" if name in _ENUM_ATTRIBUTES else field_name(name)


def check_package(name: str, where: Span | None, mistakes: Mistakes) -> None:
    """Refuse a package that could not be imported."""
    if name in _STANDARD_MODULES or keyword.iskeyword(name) or not name.isidentifier():
        mistakes.add(
            f"'{name}' cannot be the name of a Python package",
            where,
            "give the main file another with 'package: NAME'",
        )


class Namespace:
    """One Python namespace, which reports the names that are illegal or taken."""

    def __init__(self, mistakes: Mistakes) -> None:
        self._mistakes = mistakes
        self._taken: dict[str, tuple[str, Span | None]] = {}

    def claim(self, spelling: str, what: str, where: Span | None) -> str:
        """Return `spelling`, now the name of `what` (`table 'Ops'`)."""
        if not _PUBLIC.fullmatch(spelling):
            self._mistakes.add(
                f"{what} cannot be named in Python",
                where,
                "start with an ASCII letter, and go on with letters, digits and '_'",
            )
        elif spelling in self._taken:
            other, other_where = self._taken[spelling]
            notes = [f"{other} is defined at {other_where}"] if other_where else []
            self._mistakes.add(f"{what} and {other} are both '{spelling}' in Python", where, *notes)
        else:
            self._taken[spelling] = (what, where)
        return spelling
