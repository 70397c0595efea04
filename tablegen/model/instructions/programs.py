"""What a description adds to GNU as's language, for whole programs."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

# In a macro's syntax, a name and perhaps what it takes. In its lines, a name or an expression.
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
NUMBER, ADDRESS, LIST = "number", "address", "list"


class Macro(NamedTuple):
    """One way to write several lines as one. Its expressions are in the assembler's language.

    Attributes:
        values: Names for numbers, each with its expression.
        needs: Features, each with whether it must be there or must not.
    """

    name: str
    base: str
    syntax: str
    lines: tuple[str, ...]
    values: tuple[tuple[str, str], ...] = ()
    require: tuple[str, ...] = ()
    needs: tuple[tuple[str, bool], ...] = ()


class OperatorRule(NamedTuple):
    """One rule of an operator such as `%hi`. Without a `value`, it needs a linker."""

    name: str
    base: str
    args: tuple[str, ...]
    value: str | None
    require: tuple[str, ...] = ()


class Dialect(NamedTuple):
    """All of it.

    Attributes:
        nop: The line that pads code.
        late_number: How to spell a number that is not known when its line is read, around `{}`.
        relative_labels: A label that is a whole operand, and no target, stands for its distance
            from the word that holds it.
        passed_over: Patterns of directives, each with the one that ends its block, if it has one.
        symbols: By revision, those that have a value from the start.
    """

    nop: str = "nop"
    late_number: str = ""
    relative_labels: bool = False
    passed_over: Mapping[str, str] = MappingProxyType({})
    symbols: Mapping[str, Mapping[str, int]] = MappingProxyType({})
    macros: tuple[Macro, ...] = ()
    operators: tuple[OperatorRule, ...] = ()

    def as_data(self) -> list[object]:
        """Return it as plain lists and maps."""
        rules = [list(map(tuple, self.macros)), list(map(tuple, self.operators))]
        symbols = {revision: dict(each) for revision, each in self.symbols.items()}
        settings = self.nop, self.late_number, self.relative_labels
        return [*settings, dict(self.passed_over), symbols, *rules]


def parameters_in(syntax: str) -> list[tuple[str, str]]:
    """Return each name in a macro's syntax, with what it takes."""
    return [split_parameter(each) for each in PLACEHOLDER.findall(syntax)]


def split_parameter(written: str) -> tuple[str, str]:
    """Return the two parts of `value:number`."""
    name, _, takes = written.partition(":")
    return name.strip(), takes.strip()
