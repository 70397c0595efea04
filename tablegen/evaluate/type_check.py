"""Tells the check of types what the declarations say of each name, and runs it."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from tablegen.diagnostics import Diagnostic
from tablegen.evaluate.blocks import ListedRecords
from tablegen.evaluate.classes import SELF
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.families import ClassFamily, EnumFamily, ParameterFamily
from tablegen.expressions.checking import cases
from tablegen.expressions.checking.cases import Case, Family, Type, Written
from tablegen.expressions.checking.checker import Checker, DeclaredFunction, UntypedConstant
from tablegen.expressions.checking.expectations import declared_type
from tablegen.expressions.converters import ANYTHING
from tablegen.expressions.scopes import Site
from tablegen.source.nodes import MapNode


def check_types(declared: Declarations, compile_all: Callable[[], bool]) -> Sequence[Diagnostic]:
    """Return the findings in what has been compiled, in `declared` and the declarations within.

    `compile_all` compiles the rest, and says whether there was any.
    """
    outer = _DeclaredNames(declared, None)
    checker = Checker([outer, *(_DeclaredNames(inner, outer) for inner in declared.inner)])
    checker.run()
    if checker.trusts_calls and compile_all():
        return check_types(declared, lambda: False)
    return checker.found


class _DeclaredNames:
    def __init__(self, declared: Declarations, outer: "_DeclaredNames | None") -> None:
        self._declared, self._outer = declared, outer
        self.sites: Sequence[Site] = list(declared.evaluator.globals.sites)
        self.value, self.function = cache(self._value), cache(self._function)
        self.family: Callable[[str, str], Family] = cache(self._family)
        self._type_of = partial(declared_type, family=self.family)

    def _value(self, name: str) -> Type | UntypedConstant | None:
        declared = self._declared
        if name in declared.parameters:
            return self._parameter(name)
        if name in declared.constants:
            body = declared.document.map("constants").map(name)
            if "type" in body:
                return self._declared_in(body)
            return UntypedConstant(body["value"], self)
        if name in declared.records:
            return cases.whole(self.family("record", name))
        if name in declared.enums:
            return cases.whole(self.family("member", name))
        return self._outer.value(name) if self._outer else None

    def _declared_in(self, body: MapNode) -> Type:
        types = self._declared.evaluator.types
        return self._type_of(types.converter(types.read(body.scalar("type"))))

    def _parameter(self, name: str) -> Type:
        body = self._declared.document.map("parameters").map(name)
        listed = [ANYTHING.read(node) for node in body.scalars("values") if "type" not in body]
        value = self._declared.parameters[name]()[1]
        kinds = set(map(type, listed or [value]))
        if kinds == {str} and body.scalars("values"):
            return cases.one(Case("text", ParameterFamily(name, self._declared), declared=True))
        if "type" in body:
            return self._declared_in(body)
        simple = {int: Case("int"), bool: Case("bool"), str: Case("text")}
        if not kinds <= simple.keys():
            return cases.UNKNOWN
        return frozenset(simple[kind]._replace(declared=True) for kind in kinds)

    def bare(self, name: Written) -> Type:
        owners = self._declared.owners().get(name.text)
        if not owners:
            return self._outer.bare(name) if self._outer else cases.UNKNOWN
        families = {
            self.family("record", owner.of.name)
            if isinstance(owner, ListedRecords)
            else self.family("member", owner.name)
            for owner in owners
        }
        kinds = {family.kin if family.noun == "record" else family for family in families}
        return cases.union(map(cases.named, families)) if len(kinds) == 1 else cases.text(name)

    def _function(self, name: str) -> DeclaredFunction | None:
        function = self._declared.functions.get(name)
        if function is None:
            return self._outer.function(name) if self._outer else None
        declaration, types = function.declaration, self._declared.evaluator.types
        arguments, _, result = function.signature()
        return DeclaredFunction(
            self,
            function.origins,
            function.arguments,
            [self._type_of(types.converter(argument.type)) for argument in arguments],
            self._type_of(result) if "returns" in declaration else None,
            [rule["value"] for rule in function.written_rules],
        )

    def _family(self, noun: str, name: str) -> Family:
        own = self._declared.records if noun == "record" else self._declared.enums
        if name not in own and self._outer:
            return self._outer.family(noun, name)
        if noun == "record":
            return ClassFamily(name, self._declared, self._type_of)
        return EnumFamily(name, self._declared)

    def field(self, of: str, key: str) -> Type:
        if (attributes := self._declared.attributes) and of == attributes.name:
            field = attributes.fields().get(key[1:])
            return self._type_of(field.converter) if field else cases.UNKNOWN
        family = self.family("record", of)
        return cases.named(family) if key == SELF else family.fields().get(key[1:], cases.UNKNOWN)
