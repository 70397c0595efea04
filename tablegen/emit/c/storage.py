"""How values of each type are stored and spelled, and how they are passed as keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, assert_never

from tablegen import model as m
from tablegen.diagnostics import Span, error
from tablegen.emit.c import literals
from tablegen.emit.c.names import FileScope

# Text lies in its row, where it needs no relocation, unless that wastes this much on average.
_MOST_PADDING = 256
_POINTER_BYTES = 8


class Storage(NamedTuple):
    """A C type that holds some known values.

    Attributes:
        declarator: A declaration, with `@` for the name.
        zero: The initialiser of an absent value. It leaves out no member, so no compiler warns.
        size: Bytes, without padding.
        spell: Returns the initialiser of one of the values.
        format: A `%` format that does the same, if there is one. It saves a call for each cell.
    """

    declarator: str
    zero: str
    size: int
    spell: Callable[[Any], str]
    format: str | None = None

    def declare(self, name: str) -> str:
        """Return a declaration of `name`, without the semicolon."""
        return self.declarator.replace("@", name)

    def declare_const(self, name: str) -> str:
        """Return a declaration of a constant `name`."""
        if self.declarator.endswith("*@"):
            return self.declare(f"const {name}")
        return f"const {self.declare(name)}"


class StorageChooser:
    """Chooses storage for the values of one package, once its enums have their C names."""

    def __init__(
        self,
        enums: Mapping[str, m.Enum],
        members: Mapping[str, Mapping[str, str]],
        names: FileScope,
    ) -> None:
        self._enums, self._members, self._names = enums, members, names
        self._long_texts: dict[bytes, str] = {}

    def of(self, type_: m.Type, values: Sequence[Any], where: Span | None) -> Storage:
        """Return storage with room for each of `values`."""
        match type_:
            case m.BoolType():
                return Storage("bool @", "false", 1, ("false", "true").__getitem__)
            case m.IntType():
                storage = _integer(type_.lowest, type_.highest, literals.integer)
                return storage if type_.signed else storage._replace(format="0x%X")
            case m.EnumType(enum) | m.RefType(_, str(enum)):
                return _integer(*self._bounds(enum), self._members[enum].__getitem__)
            case m.FlagsType(enum):
                name_of = self._members[enum].__getitem__
                return _integer(*self._bounds(enum), lambda on: " | ".join(map(name_of, on)) or "0")
            case m.CodeType(m.StringType()):
                return Storage("const char *@", '""', _POINTER_BYTES, str)
            case m.CodeType(result):
                computed = self.of(result or m.IntType(64, signed=True), (), where)
                return Storage(computed.declarator, computed.zero, computed.size, str)
            case m.OptionalType(item):
                return _optional(self.of(item, [v for v in values if v is not None], where))
            case m.ListType(item):
                return _list(self.of(item, list(chain(*values)), where), values, iter)
            case m.MapType(key, item):
                keys = self.of(key, list(chain(*values)), where)
                items = self.of(item, [v for each in values for v in each.values()], where)
                return _list(_entry(keys, items), values, lambda each: each.items())
            case m.StringType() | m.RefType():
                return self._text(values, where)
            case _:
                assert_never(type_)

    def parameter_type(self, type_: m.Type) -> str | None:
        """Return a type that takes any key of `type_` without narrowing; None if it is no key."""
        match type_:
            case m.BoolType():
                return "bool "
            case m.IntType():
                return f"{literals.widest_type(type_.lowest)} "
            case m.EnumType(enum) | m.FlagsType(enum) | m.RefType(_, str(enum)):
                return f"{literals.widest_type(self._bounds(enum)[0])} "
            case m.StringType() | m.CodeType() | m.RefType():
                return "const char *"
            case m.ListType() | m.MapType() | m.OptionalType():
                return None
            case _:
                assert_never(type_)

    def take_long_texts(self) -> dict[str, str]:
        """Return the initialiser of each array that cells have named since the last call."""
        taken, self._long_texts = self._long_texts, {}
        return {name: literals.characters(text) for text, name in taken.items()}

    def _bounds(self, enum: str) -> tuple[int, int]:
        numbers = self._enums[enum].members.values()
        return min(numbers, default=0), max(numbers, default=0)

    def _text(self, texts: Sequence[str], where: Span | None) -> Storage:
        joined = "".join(texts).encode()
        if b"\0" in joined:
            culprit = next(text for text in texts if "\0" in text)
            raise error(f"{culprit[:60]!r} holds NUL, which would end the text in C", where)
        longest = max(map(len, texts if joined.isascii() else map(str.encode, texts)), default=0)
        if longest > literals.LONGEST_LITERAL:
            return Storage("const char *@", '""', _POINTER_BYTES, self._spell_text)
        format_ = '"%s"' if literals.is_plain(joined) else None
        spell = format_.__mod__ if format_ else self._spell_text
        if longest * len(texts) - len(joined) > _MOST_PADDING * len(texts):
            return Storage("const char *@", '""', _POINTER_BYTES, spell, format_)
        return Storage(f"char @[{longest + 1}]", '""', longest + 1, spell, format_)

    def _spell_text(self, text: str) -> str:
        encoded = text.encode()
        if len(encoded) <= literals.LONGEST_LITERAL:
            return literals.string(encoded)
        if encoded not in self._long_texts:
            self._long_texts[encoded] = self._names.private(f"{self._names.prefix}long_text")
        return self._long_texts[encoded]


def _integer(lowest: int, highest: int, spell: Callable[[Any], str]) -> Storage:
    type_name = literals.integer_type(lowest, highest)
    return Storage(f"{type_name} @", "0", literals.width_for(lowest, highest) // 8, spell)


def _optional(item: Storage) -> Storage:
    absent = f"{{ false, {item.zero} }}"
    return Storage(
        f"struct {{ bool present; {item.declare('value')}; }} @",
        absent,
        1 + item.size,
        lambda value: absent if value is None else f"{{ true, {item.spell(value)} }}",
    )


def _entry(key: Storage, item: Storage) -> Storage:
    return Storage(
        f"struct {{ {key.declare('key')}; {item.declare('value')}; }} @",
        f"{{ {key.zero}, {item.zero} }}",
        key.size + item.size,
        lambda pair: f"{{ {key.spell(pair[0])}, {item.spell(pair[1])} }}",
    )


def _list(item: Storage, lists: Sequence[Any], items_of: Callable[[Any], Iterable[Any]]) -> Storage:
    # C has no empty arrays, and no empty initialisers.
    room = max(1, max(map(len, lists), default=0))
    count = _integer(0, room, str)
    empty = f"{{ 0, {{ {item.zero} }} }}"

    def spell(value: Any) -> str:
        items = literals.braced(map(item.spell, items_of(value)))
        return f"{{ {len(value)}, {items} }}" if value else empty

    declarator = f"struct {{ {count.declare('count')}; {item.declare(f'items[{room}]')}; }} @"
    return Storage(declarator, empty, count.size + room * item.size, spell)
