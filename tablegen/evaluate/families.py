"""Enums, classes and parameters as the check of types sees them: under any setting at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from tablegen.diagnostics import TablegenError
from tablegen.evaluate.blocks import ListedRecords
from tablegen.evaluate.classes import NAME
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.settings import under_each_setting
from tablegen.expressions.checking import cases
from tablegen.expressions.checking.cases import Case, Type
from tablegen.expressions.converters import Converter


class _DeclaredFamily:
    """Names are worked out only as far as it takes to find the one that is asked for."""

    noun, flags, kin = "member", False, ""

    def __init__(self, name: str, declared: Declarations) -> None:
        self.name, self._declared = name, declared
        self._names: dict[str, None] = {}
        self._is_open = False
        self._more = self._each_list()

    def _written(self) -> tuple[Iterable[str], bool]:
        """Return the names that are written out, and whether there can be no others."""
        raise NotImplementedError

    def _computed(self, declared: Declarations) -> Iterable[str]:
        raise NotImplementedError

    def _each_list(self) -> Iterator[Iterable[str] | None]:
        try:
            written, is_all = self._written()
            yield written
            if not is_all:
                yield self._computed(self._declared)
                if (self._declared.outer or self._declared).parameters:
                    yield from under_each_setting(self._declared, self._computed)
        except TablegenError:
            yield None

    def has(self, name: str) -> bool:
        while name not in self._names and not self._is_open:
            names = next(self._more, self)
            if isinstance(names, _DeclaredFamily):
                return False
            self._is_open = names is None
            self._names |= dict.fromkeys(names or ())
        return True

    def names(self) -> Iterable[str]:
        return self._names

    def fields(self) -> Mapping[str, Type]:
        return {"name": cases.one(Case("text", self, declared=True)), "value": cases.INT}


class ParameterFamily(_DeclaredFamily):
    """The texts that a parameter lists as its `values`."""

    noun = "value"

    def _written(self) -> tuple[Iterable[str], bool]:
        return map(str, self._declared.parameters[self.name]()[0].values), True


class EnumFamily(_DeclaredFamily):
    """The members of an enum, and so the records of its class if it has one."""

    def __init__(self, name: str, declared: Declarations) -> None:
        super().__init__(name, declared)
        self._enum = declared.enums.get(name) or declared.set_enums[name]
        self.flags, self.kin = self._enum.flags, self._enum.kin()

    def _written(self) -> tuple[Iterable[str], bool]:
        if self._enum.of:
            return _listed_records(self._enum.of, self._declared)
        return self._enum.written_names(), self._enum.is_written()

    def _computed(self, declared: Declarations) -> Iterable[str]:
        enum = declared.enums[self.name]
        return enum.numbers() if enum.exists() else ()


class ClassFamily(_DeclaredFamily):
    """The records of a class and of its subclasses."""

    noun = "record"

    def __init__(
        self, name: str, declared: Declarations, type_of: Callable[[Converter], Type]
    ) -> None:
        super().__init__(name, declared)
        self.kin, self._type_of = declared.records[name].of.lineage()[-1], type_of

    def _written(self) -> tuple[Iterable[str], bool]:
        return _listed_records(self.name, self._declared)

    def _computed(self, declared: Declarations) -> Iterable[str]:
        return declared.records[self.name].column(NAME)

    def fields(self) -> Mapping[str, Type]:
        return self._fields

    @cached_property
    def _fields(self) -> dict[str, Type]:
        types: dict[str, Type] = {}
        for records in self._declared.records.values():
            if self.name in records.of.lineage():
                for name, field in records.of.fields().items():
                    types[name] = types.get(name, cases.NOTHING) | self._type_of(field.converter)
        return types | {"name": super().fields()["name"]}


def _listed_records(of: str, declared: Declarations) -> tuple[list[str], bool]:
    blocks = [block for block in declared.blocks if of in block.of.lineage()]
    listed = [block for block in blocks if isinstance(block, ListedRecords)]
    names = [name for block in listed for name in block.literal_names()]
    return names, len(listed) == len(blocks) and len(names) == sum(block.size for block in listed)
