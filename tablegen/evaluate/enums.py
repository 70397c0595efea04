"""Enums: written out, computed, or numbering the records of a class."""

from __future__ import annotations

from functools import cache, partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from tablegen.errors import Span, error
from tablegen.evaluate.batches import NAME, field_key
from tablegen.evaluate.converters import ANY_INTEGER, ANYTHING, STRING, ListOf, MapOf
from tablegen.evaluate.terms import Terms, each_of
from tablegen.evaluate.values import Member, Names, Problem
from tablegen.model import Enum, IntType
from tablegen.syntax.nodes import ListNode, MapNode, Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.classes import ClassDefinition
    from tablegen.evaluate.namespace import Namespace


class EnumDefinition:
    """An enum. Each attribute that is called is worked out once."""

    flags = by_name = False
    of: str | None = None

    def __init__(self, name: Scalar, declaration: MapNode, namespace: Namespace) -> None:
        self.name, self.where, self.declaration = name.text, name.where, declaration
        self._namespace = namespace
        once = partial(namespace.work.once, f"the enum {self.name}", self.where)
        self.numbers = once(self._checked_numbers)
        self.members = once(self._members)
        self.model = once(self._model)
        self._places = cache(self.written_names)

    def _numbers(self) -> dict[str, int]:
        raise NotImplementedError

    def written_names(self) -> dict[str, Span]:
        """Return the members that are known without evaluating anything, with their places."""
        return {}

    def where_is(self, member: str) -> Span | None:
        return self._places().get(member, self.where)

    def _checked_numbers(self) -> dict[str, int]:
        numbers = self._numbers()
        if numbers and min(numbers.values()) < 0 and max(numbers.values()) >= 1 << 63:
            raise Problem("its values fit neither i64 nor u64")
        if "" in numbers:
            raise error("a member's name is empty", self.where_is(""))
        return numbers

    def _members(self) -> Names:
        members = Names(map(Member, self.numbers()), self.name, "member")
        members.flags = self.flags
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

    def __init__(self, name: Scalar, declaration: MapNode, namespace: Namespace) -> None:
        super().__init__(name, declaration, namespace)
        self.flags = "flags" in declaration
        self._body = declaration["flags" if self.flags else "members"]

    def written_names(self) -> dict[str, Span]:
        if isinstance(self._body, MapNode):
            return {text: key.where for text, key in self._body.keys.items()}
        items = self._body.items if isinstance(self._body, ListNode) else []
        return {n.literal: n.where for n in items if isinstance(n, Scalar) and not n.is_expression}

    def is_computed(self) -> bool:
        return isinstance(self._body, Scalar) and self._body.is_expression

    def _numbers(self) -> dict[str, int]:
        numbers = self._read()
        if self.flags:
            seen: dict[int, str] = {}
            for name, number in numbers.items():
                if not 0 <= number < 1 << 64 or number & number - 1:
                    message = f"the flag {name} is {number}, which is not one of 64 bits"
                    raise error(message, self.where_is(name))
                if seen.setdefault(number, name) != name:
                    raise error(
                        f"the flags {seen[number]} and {name} are equal", self.where_is(name)
                    )
        return numbers

    def _read(self) -> dict[str, int]:
        body, terms = self._body, Terms(self._namespace)
        if isinstance(body, MapNode):
            kept = [name for name in body.keys if self._namespace.holds(body.map(name))]
            values = each_of(
                lambda n: terms.term(body.map(n)["value"], ANY_INTEGER, n).at({}), kept
            )
            return dict(zip(kept, values, strict=True))
        names = ListOf(STRING, self._namespace.work)
        value: Any = terms.term(body, ANYTHING if self.is_computed() else names).at({})
        if isinstance(value, dict):
            return MapOf(STRING, ANY_INTEGER).one(value)
        numbers: dict[str, int] = {}
        for position, name in enumerate(names.one(value)):
            if name in numbers:
                raise error(f"the member {name} is repeated", self.where_is(name))
            numbers[name] = 1 << position if self.flags else position
        return numbers


class ClassEnum(EnumDefinition):
    """The enum that numbers the records of a class."""

    def __init__(self, owner: ClassDefinition, declaration: MapNode, namespace: Namespace) -> None:
        super().__init__(declaration.scalar("name"), declaration, namespace)
        self._owner, self.of, self.by_name = owner, owner.name, "value" not in declaration

    def where_is(self, member: str) -> Span | None:
        return self._owner.where_is(member)

    def _numbers(self) -> dict[str, int]:
        names = self._owner.column(NAME)
        if self.by_name:
            # Code points sort as their UTF-8 bytes do.
            return dict(zip(sorted(names), range(len(names)), strict=True))
        name = self.declaration.scalar("value")
        type_ = self._owner.field_named(name).field.type
        if not isinstance(type_, IntType):
            raise error(f"an enum's value must be an integer, and this is {type_}", name.where)
        values = self._owner.column(field_key(name.text))
        return {name: value for value, name in sorted(zip(values, names, strict=True))}


class LayoutEnum(EnumDefinition):
    """The built-in enum of the layouts, in name order."""

    by_name = True

    def __init__(self, name: Scalar, namespace: Namespace) -> None:
        declaration = MapNode(name.file, name.line, name.column)
        declaration.entries["prefix"] = Scalar(name.file, name.line, name.column, "LAYOUT_", True)
        super().__init__(name, declaration, namespace)

    def written_names(self) -> dict[str, Span]:
        return {n.text: n.where for n, _ in self._namespace.document.declarations("layouts")}

    def _numbers(self) -> dict[str, int]:
        names = sorted(self._namespace.present_layouts())
        return {name: number for number, name in enumerate(names)}
