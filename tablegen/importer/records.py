"""TableGen's records, with their values as `llvm-tblgen` printed them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_UNSET = "?"
_INTEGER = re.compile(r"-?[0-9]{1,20}")
_BITS = re.compile(r"\{ [01](?:, [01])* \}")
_NAMES = re.compile(r'\[(?:"\w+"(?:, "\w+")*)?\]', re.ASCII)
UNDECODED = re.compile("[\ud800-\udfff]")


class CannotImport(Exception):
    """Why one enum, table or index is left out. The others are still imported."""


class PrintedField(NamedTuple):
    """One `TYPE NAME = VALUE;`. One declared with `field` is `hoisted`: printed before the rest."""

    type: str
    name: str
    value: str
    hoisted: bool


@dataclass(frozen=True, slots=True, eq=False)
class LlvmRecord:
    """A class or a def. Its readers raise `CannotImport` for a field that is not as asked."""

    name: str
    ancestors: tuple[str, ...]
    fields: tuple[PrintedField, ...]

    def find(self, name: str) -> PrintedField | None:
        """Return the field `name` if there is one and it is set."""
        found = next((field for field in self.fields if field.name == name), None)
        return found if found and found.value != _UNSET else None

    def field(self, name: str) -> PrintedField:
        """Return the field `name`."""
        if found := self.find(name):
            return found
        raise CannotImport(f"{self.name} has no value for {name}")

    def text(self, name: str) -> str:
        """Return a `string` or `code` field."""
        value = self.field(name).value
        if UNDECODED.search(value):
            raise CannotImport(f"{self.name}.{name} is not UTF-8")
        for start, end in (('"', '"'), ("[{", "}]")):
            if value.startswith(start) and value.endswith(end):
                return value[len(start) : -len(end)]
        raise CannotImport(f"{self.name}.{name} is not text")

    def optional_text(self, name: str) -> str:
        """Return a `string` field, which is empty if it is absent or unset."""
        return self.text(name) if self.find(name) else ""

    def number(self, name: str) -> int:
        """Return a `bit`, `bits` or `int` field."""
        type_, _, value, _ = self.field(name)
        if type_ in ("bit", "int") and _INTEGER.fullmatch(value):
            return int(value)
        if _BITS.fullmatch(value) and type_ == f"bits<{value.count(',') + 1}>":
            return int(value[2::3], 2)
        raise CannotImport(f"{self.name}.{name} is not a number with every bit set")

    def flag(self, name: str) -> bool:
        """Return a `bit` field, which is false if it is absent or unset."""
        return bool(self.find(name) and self.number(name))

    def names(self, name: str) -> tuple[str, ...]:
        """Return a `list<string>` field that names other fields."""
        value = self.field(name).value
        names = tuple(value.split('"')[1::2])
        if not _NAMES.fullmatch(value) or not names:
            raise CannotImport(f"{self.name}.{name} is not a list of field names")
        if len(set(names)) < len(names):
            raise CannotImport(f"{self.name}.{name} names a field twice")
        return names


@dataclass(slots=True)
class Records:
    """Everything that one run of `llvm-tblgen` printed."""

    classes: dict[str, LlvmRecord] = field(default_factory=dict)
    defs: dict[str, LlvmRecord] = field(default_factory=dict)
    _derived: dict[str, list[LlvmRecord]] = field(default_factory=lambda: defaultdict(list))

    def add_def(self, record: LlvmRecord) -> None:
        """Add a def, whose name is new."""
        self.defs[record.name] = record
        for ancestor in record.ancestors:
            self._derived[ancestor].append(record)

    def count(self, class_name: str) -> int:
        """Return how many defs a class has."""
        return len(self._derived.get(class_name, ()))

    def derived_from(self, class_name: str) -> Sequence[LlvmRecord]:
        """Return the defs of a class in TableGen's order, which reads digits as numbers."""
        return sorted(self._derived.get(class_name, ()), key=_natural_order)


def _natural_order(record: LlvmRecord) -> str:
    # A longer run of digits is the greater, leading zeros or not.
    return re.sub(r"[0-9]+", lambda run: f"{len(run[0]):09}{run[0]}", record.name)
