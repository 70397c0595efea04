"""Gathers the names that operands print into register files."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from tablegen.grouping import grouped
from tablegen.importer.instructions.rules import (
    Atom,
    LearntRule,
    Listed,
    Scaled,
    WordField,
    subsets,
    within,
)
from tablegen.importer.instructions.target import LlvmTarget, names_of
from tablegen.importer.names import unused
from tablegen.limits import TABLE_BITS

_NUMBERED = re.compile(r"(\D*)(0|[1-9]\d*)")


class PrintedRegister(NamedTuple):
    """A register's text. If that is a bare number, its `family` tells it from others."""

    text: str
    family: str = ""


class RegisterFiles:
    """Registers that one operand can print are in one file.

    Attributes:
        files: The registers of each file, by its name.
    """

    def __init__(
        self,
        target: LlvmTarget,
        rules: Sequence[tuple[Sequence[WordField], LearntRule]],
        taken: Container[str],
    ) -> None:
        self._target, self._taken = target, taken
        families = Counter(
            f.family for fields, _ in rules for f in fields if f.family not in (None, "", "*")
        )
        self._usual = max(families, key=families.__getitem__, default=None) or "r"
        tables = {
            tuple(found.values()): None
            for fields, rule in rules
            for atom in rule.parts or ()
            if isinstance(atom, Scaled | Listed) and (found := self.printed(fields, rule, atom))
        }
        self.files: dict[str, list[PrintedRegister]] = {}
        self.places: dict[PrintedRegister, tuple[str, int]] = {}
        self._by_name = {(r.family + r.text).lstrip("%$"): r for table in tables for r in table}
        every = target.records.derived_from("Register")
        spellings = map(names_of, every)
        self._first_names = grouped((name, names[0]) for names in spellings for name in names)
        for registers in _united(sorted(tables, key=len, reverse=True)):
            self._add(_in_order(registers))

    def printed(
        self, fields: Sequence[WordField], rule: LearntRule, atom: Atom
    ) -> dict[int, PrintedRegister]:
        """Return the register that an atom prints for each of its words, if it prints registers."""
        read = [field for field in fields if field.mask & atom.mask]
        if atom.mask.bit_count() > TABLE_BITS or (
            isinstance(atom, Scaled) and read[0].family is None
        ):
            return {}
        limits = [limit for limit in rule.limits if not limit.mask & ~atom.mask]
        words = atom.texts if isinstance(atom, Listed) else subsets(atom.mask)
        texts = {word: atom.text(word) for word in sorted(words) if within(limits, word)}
        if all(text.isdigit() for text in texts.values()):
            if len(read) > 1 or (family := read[0].family) is None:
                return {}
            family = self._usual if family == "*" else family or "bit"
            return {word: PrintedRegister(text, family) for word, text in texts.items()}
        if all(text.lstrip("%$") in self._target.register_names for text in texts.values()):
            return {word: PrintedRegister(text) for word, text in texts.items()}
        return {}

    def _add(self, registers: list[PrintedRegister]) -> None:
        stems = Counter(
            re.sub(r"[\W\d]", "", self.other_name(each) or each.text) for each in registers
        )
        name = stems.most_common(1)[0][0] or "registers"
        name = unused(f"{name}_reg" if name in self._taken else name, self.files)
        self.files[name] = registers
        self.places |= {register: (name, at) for at, register in enumerate(registers)}

    def other_name(self, register: PrintedRegister) -> str:
        """Return the name that the records give a register first, if it prints otherwise."""
        if register.family:
            return register.family + register.text
        bare = register.text.lstrip("%$")
        first = set(self._first_names.get(bare, ()))
        if len(first) != 1 or (name := first.pop()) in self._by_name or not name:
            return ""
        return register.text.removesuffix(bare) + name

    def implicit(self, records: Iterable[str]) -> list[str]:
        """Return what `reads` and `writes` call registers. One that never prints gets a file."""
        return list(dict.fromkeys(map(self._implicit, records)))

    def _implicit(self, name: str) -> str:
        record = self._target.records.defs.get(name)
        spellings = [
            each for each in (names_of(record) if record else []) if re.search("[a-z]", each)
        ]
        for spelling in (*spellings, name.lower()):
            if register := self._by_name.get(spelling):
                return register.family + register.text
        self._by_name[name.lower()] = PrintedRegister(name.lower())
        self._add([self._by_name[name.lower()]])
        return name.lower()


def _united(tables: Iterable[Sequence[PrintedRegister]]) -> list[list[PrintedRegister]]:
    files: list[dict[PrintedRegister, None]] = []
    for table in tables:
        met = [file for file in files if not file.keys().isdisjoint(table)]
        if not met:
            files.append(dict.fromkeys(table))
            continue
        for other in met[1:]:
            met[0] |= other
            files.remove(other)
        met[0] |= dict.fromkeys(table)
    return [list(file) for file in files]


def _in_order(registers: list[PrintedRegister]) -> list[PrintedRegister]:
    """If most are one word with a number, put those first and in order."""
    found = {each: match for each in registers if (match := _NUMBERED.fullmatch(each.text))}
    for stem, count in Counter(match[1] for match in found.values()).most_common(1):
        if 2 * count > len(registers):
            numbers = {each: int(match[2]) for each, match in found.items() if match[1] == stem}
            return sorted(registers, key=lambda each: numbers.get(each, 1 << 32))
    return registers


def name_list(names: Sequence[str]) -> Iterator[str]:
    """Yield lists that add up to `names`, with each run that counts up as a comprehension."""
    at, plain = 0, list[str]()
    while at < len(names):
        found, count = _NUMBERED.fullmatch(names[at]), 0
        while found and names[at + count : at + count + 1] == [
            f"{found[1]}{int(found[2]) + count}"
        ]:
            count += 1
        if found and count > 3:
            yield from [repr(plain)] if plain else []
            first = int(found[2])
            ends = f"{first}, {first + count}" if first else count
            yield f"[f'{found[1]}{{n}}' for n in range({ends})]"
            at, plain = at + count, []
        else:
            at, plain = at + 1, [*plain, names[at]]
    yield from [repr(plain)] if plain else []
