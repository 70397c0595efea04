"""Register files: what each register, and each run of registers, is called."""

from collections.abc import Mapping
from functools import cache

from tablegen import limits
from tablegen.errors import UnplacedError, error, suggest
from tablegen.evaluate.evaluator import Evaluator
from tablegen.expressions.converters import ANY_INTEGER, STRING, ListOf, MapOf
from tablegen.model.instructions import RegisterFile
from tablegen.model.syntax import ILLEGAL, Register, Syntax, Trees, check_text
from tablegen.syntax.nodes import MapNode, Scalar


class RegisterNames:
    """One file, and the syntax of its registers."""

    def __init__(self, name: Scalar, declaration: MapNode, evaluator: Evaluator, trees: Trees):
        terms, self._trees = evaluator.terms(), trees
        names = terms.term(declaration["names"], ListOf(STRING, evaluator.budget)).at({})
        if len(names) > limits.REGISTERS:
            raise error(f"a file has at most {limits.REGISTERS:,} registers", name.where)
        others: Mapping[str, int] = {}
        if "other_names" in declaration:
            others = terms.term(declaration["other_names"], MapOf(STRING, ANY_INTEGER)).at({})
        self.file = RegisterFile(name.text, tuple(names), dict(others), name.where, declaration.doc)
        self._range = declaration.text("range")
        self._others: dict[int, list[str]] = {}
        for other, number in others.items():
            if not 0 <= number < len(names):
                message = f"'{other}' names register {number}, and {name.text} has {len(names)}"
                raise error(message, declaration["other_names"].where)
            self._others.setdefault(number, []).append(other)
        self._check_distinct()
        self.syntax = cache(self._syntax)

    def _check_distinct(self) -> None:
        numbers: dict[str, int] = {}
        named = [(name, number) for number, name in enumerate(self.file.names)]
        for name, number in [*named, *self.file.other_names.items()]:
            if (first := numbers.setdefault(name.lower(), number)) != number:
                message = f"registers {first} and {number} of {self.file.name} are both '{name}'"
                raise error(message, self.file.where)

    def _run(self, first: int, size: int) -> str:
        return self._range.replace("{first}", str(first)).replace("{last}", str(first + size - 1))

    def register(self, first: int, size: int, suffix: str = "") -> Register | None:
        """Return `size` registers from `first` on, if the file has them and a name for them."""
        if not 0 <= first < first + size <= len(self.file.names) or (size > 1 and not self._range):
            return None
        name = self._run(first, size) if size > 1 else self.file.names[first]
        return Register(check_text(name + suffix), self.file.name, first, size)

    def _syntax(self, first: int | None, size: int | None, suffix: str, implicit: bool) -> Syntax:
        register = None if first is None or size is None else self.register(first, size, suffix)
        if register is None:
            return ILLEGAL
        if implicit:
            return self._trees.word("", register)
        others = self._others.get(register.first, []) if size == 1 else []
        if size == 1 and "{first}" in self._range and not suffix:
            others = [*others, self._run(register.first, 1)]
        word = self._trees.word(register.name, register)
        typed = (self._trees.word(check_text(other + suffix)) for other in others)
        return self._trees.spellings(word, [word, *typed])


def find_registers(name: str, files: Mapping[str, RegisterNames]) -> list[Register]:
    """Return what `name` stands for: a register, or all those of a file, as one if they can be."""
    for file in files.values():
        names = file.file.names
        number = names.index(name) if name in names else file.file.other_names.get(name)
        if number is not None and (register := file.register(number, 1)):
            return [register]
    if name in files:
        file, count = files[name], len(files[name].file.names)
        whole = file.register(0, count)
        return [whole] if whole else list(filter(None, (file.register(n, 1) for n in range(count))))
    known = [each for file in files.values() for each in (file.file.name, *file.file.names)]
    raise UnplacedError(f"there is no register '{name}'{suggest(name, known)}")
