"""Enums: written out, computed, or numbering the records of a class."""

from collections.abc import Iterable
from functools import cache
from types import MappingProxyType

from tablegen.diagnostics import Span, UnplacedError, error, gather_each
from tablegen.evaluate.classes import NAME, field_key
from tablegen.evaluate.evaluator import Definition, Evaluator
from tablegen.evaluate.layouts import Layouts
from tablegen.evaluate.records import ClassRecords
from tablegen.evaluate.set_values import ReadSet
from tablegen.expressions.converters import ANY_INTEGER, ANYTHING, STRING, ListOf, MapOf
from tablegen.expressions.values import Member, NamedList
from tablegen.model import Enum, EnumType, FlagsType, IntType
from tablegen.model.instructions.enums import set_enum
from tablegen.model.layouts import LAYOUT_ENUM
from tablegen.source.nodes import ListNode, MapNode, Scalar


class EnumDefinition(Definition):
    """What all enums share. Each kind has its own `_numbers`."""

    flags = by_name = False
    of: str | None = None

    def __init__(self, name: Scalar, declaration: MapNode, evaluator: Evaluator) -> None:
        super().__init__("enum", name, declaration, evaluator)
        self.numbers = self.once(self._checked_numbers)
        self.members = self.once(self._members)
        self.model = self.once(self._model)
        self._places = cache(self.written_names)

    def _numbers(self) -> dict[str, int]:
        raise NotImplementedError

    def kin(self) -> str:
        """Return the name that it shares with the enums and classes that are related to it."""
        return self.name

    def type(self) -> EnumType | FlagsType:
        self.require()
        return FlagsType(self.name) if self.flags else EnumType(self.name)

    def as_value(self) -> NamedList:
        """Return what its name stands for in an expression."""
        self.require()
        return self.members()

    def is_written(self) -> bool:
        """Say whether `written_names` has every member, under every setting."""
        return self.of is None

    def written_names(self) -> dict[str, Span]:
        """Return the members that are known without evaluating anything, with their places."""
        return {}

    def where_is(self, member: str) -> Span | None:
        return self._places().get(member, self.where)

    def _checked_numbers(self) -> dict[str, int]:
        numbers = self._numbers()
        if numbers and min(numbers.values()) < 0 and max(numbers.values()) >= 1 << 63:
            raise UnplacedError("its values fit neither i64 nor u64")
        if "" in numbers:
            raise error("a member's name is empty", self.where_is(""))
        return numbers

    def _members(self) -> NamedList:
        members = NamedList(map(Member, self.numbers()), self.name, "member")
        members.flags, members.kin = self.flags, self.kin()
        for member, (name, number) in zip(members, self.numbers().items(), strict=True):
            member.f_name, member.f_value, member.enum = name, number, members
        return members

    def _model(self) -> Enum:
        return Enum(
            self.name,
            MappingProxyType(self.numbers()),
            flags=self.flags,
            prefix=self.declaration.text("prefix"),
            of=self.of,
            by_name=self.by_name,
            guard=self.declaration.text("guard", self.name),
            where=self.where,
            doc=self.declaration.doc,
            where_is=self.where_is,
        )


class WrittenEnum(EnumDefinition):
    """An enum under `enums`."""

    def __init__(self, name: Scalar, declaration: MapNode, evaluator: Evaluator) -> None:
        super().__init__(name, declaration, evaluator)
        self.flags = "flags" in declaration
        self._body = declaration["flags" if self.flags else "members"]

    def kin(self) -> str:
        # Names that are computed may well be those of some class's records.
        return self.name if self.is_written() else ""

    def is_written(self) -> bool:
        if isinstance(self._body, ListNode):
            return len(self.written_names()) == len(self._body.items)
        return isinstance(self._body, MapNode)

    def written_names(self) -> dict[str, Span]:
        if isinstance(self._body, MapNode):
            return {text: key.where for text, key in self._body.keys.items()}
        items = self._body.items if isinstance(self._body, ListNode) else []
        return {n.literal: n.where for n in items if isinstance(n, Scalar) and not n.is_expression}

    def _numbers(self) -> dict[str, int]:
        numbers = self._read()
        if self.flags:
            seen: dict[int, str] = {}
            for name, number in numbers.items():
                if not 0 <= number < 1 << 64 or number & number - 1:
                    message = f"the flag {name} is {number}, which is not one of 64 bits"
                    raise error(message, self.where_is(name))
                if seen.setdefault(number, name) != name:
                    message = f"the flags {seen[number]} and {name} are equal"
                    raise error(message, self.where_is(name))
        return numbers

    def _read(self) -> dict[str, int]:
        body, terms = self._body, self.evaluator.terms()
        if isinstance(body, MapNode):
            kept = {n: body.map(n)["value"] for n in body.keys if self.evaluator.holds(body.map(n))}
            values = gather_each(lambda n: terms.term(kept[n], ANY_INTEGER, n).at({}), kept)
            return dict(zip(kept, values, strict=True))
        names = ListOf(STRING, self.evaluator.budget)
        is_computed = isinstance(body, Scalar) and body.is_expression
        value = terms.term(body, ANYTHING if is_computed else names).at({})
        if isinstance(value, dict):
            return dict(MapOf(STRING, ANY_INTEGER).check(value))
        numbers: dict[str, int] = {}
        for position, name in enumerate(names.check(value)):
            if name in numbers:
                raise error(f"the member {name} is repeated", self.where_is(name))
            numbers[name] = 1 << position if self.flags else position
        return numbers


class ClassEnum(EnumDefinition):
    """The enum that numbers the records of a class."""

    def __init__(self, owner: ClassRecords) -> None:
        declaration = owner.of.declaration.map("enum")
        super().__init__(declaration.scalar("name"), declaration, owner.of.evaluator)
        self._owner, self.of, self.by_name = owner, owner.of.name, "value" not in declaration

    def where_is(self, member: str) -> Span | None:
        return self._owner.where_is(member)

    def kin(self) -> str:
        return self._owner.of.lineage()[-1]

    def _numbers(self) -> dict[str, int]:
        names = self._owner.column(NAME)
        if self.by_name:
            # Code points sort as their UTF-8 bytes do.
            return dict(zip(sorted(names), range(len(names)), strict=True))
        name = self.declaration.scalar("value")
        type_ = self._owner.of.field_named(name).field.type
        if not isinstance(type_, IntType):
            raise error(f"an enum's value must be an integer, and this is {type_}", name.where)
        values = self._owner.column(field_key(name.text))
        return {name: value for value, name in sorted(zip(values, names, strict=True))}


class LayoutEnum(EnumDefinition):
    """The built-in enum of the layouts, in name order."""

    by_name = True

    def __init__(self, layouts: Layouts, evaluator: Evaluator) -> None:
        place = layouts.where.file, layouts.where.line, layouts.where.column
        declaration = MapNode(*place)
        declaration.entries["prefix"] = Scalar(*place, "LAYOUT_", True)
        super().__init__(Scalar(*place, LAYOUT_ENUM, True), declaration, evaluator)
        self._layouts = layouts

    def written_names(self) -> dict[str, Span]:
        return {name.text: name.where for name, _ in self._layouts.section}

    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(sorted(self._layouts.existing))}


class SetEnum(EnumDefinition):
    """`Mnemonic`, `Revision` or `Feature`. The instruction set is read only for their members."""

    def __init__(self, kind: str, name: Scalar, evaluator: Evaluator, read: ReadSet) -> None:
        super().__init__(name, MapNode(name.file, name.line, name.column), evaluator)
        self._kind, self._read = kind, read

    def _model(self) -> Enum:
        if (instructions := self._read()) is None:
            raise UnplacedError("it needs an instruction set, and there is none under this setting")
        return set_enum(instructions, self._kind, self.name)

    def _numbers(self) -> dict[str, int]:
        return dict(self.model().members)

    def written_names(self) -> dict[str, Span]:
        return dict.fromkeys(self.numbers(), self.where)


def read_enums(
    document: MapNode, evaluator: Evaluator, classes: Iterable[ClassRecords], layouts: Layouts
) -> list[EnumDefinition]:
    return [
        *([LayoutEnum(layouts, evaluator)] if layouts.declared else []),
        *(WrittenEnum(name, body, evaluator) for name, body in document.declarations("enums")),
        *(ClassEnum(owner) for owner in classes if "enum" in owner.of.declaration),
    ]
