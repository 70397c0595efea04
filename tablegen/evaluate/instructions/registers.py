"""Register files: what each register, and each run of registers, is called."""

from collections.abc import Mapping
from functools import cache

from tablegen import limits
from tablegen.diagnostics import UnplacedError, error, suggest
from tablegen.evaluate.evaluator import Evaluator
from tablegen.expressions.converters import ANY_INTEGER, STRING, ListOf, MapOf
from tablegen.model.instructions.registers import RegisterFile
from tablegen.model.instructions.syntax import ILLEGAL, Register, Syntax, Trees, check_text
from tablegen.source.nodes import MapNode, Scalar


class RegisterNames:
    """One file, and the syntax of its registers."""

    def __init__(self, name: Scalar, declaration: MapNode, evaluator: Evaluator, trees: Trees):
        terms, self._trees = evaluator.terms(), trees
        names = terms.term(declaration["names"], ListOf(STRING, evaluator.budget)).at({})
        if len(names) > limits.REGISTERS:
            raise error(f"a file has at most {limits.REGISTERS:,} registers", name.where)
        others = dict(terms.value(declaration, "other_names", MapOf(STRING, ANY_INTEGER), {}))
        bank = terms.value(declaration, "bank", ANY_INTEGER, 0)
        if "bank" in declaration and not 0 < bank < len(names):
            message = f"a bank has fewer registers than the {len(names)} of its file, not {bank}"
            raise error(message, declaration["bank"].where)
        doc, range_ = declaration.doc, declaration.text("range")
        self.file = RegisterFile(name.text, tuple(names), others, name.where, doc, range_, bank)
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

    def _syntax(self, first: int | None, size: int | None, suffix: str, implicit: bool) -> Syntax:
        file = self.file
        register = None if first is None or size is None else file.register(first, size, suffix)
        if register is None:
            return ILLEGAL
        if implicit:
            return self._trees.word("", register)
        others = self._others.get(register.first, []) if size == 1 else []
        if size == 1 and "{first}" in file.range and not suffix:
            others = [*others, file.run(register.first, 1)]
        word = self._trees.word(register.name, register)
        typed = (self._trees.word(check_text(other + suffix)) for other in others)
        return self._trees.spellings(word, [word, *typed])


def find_registers(name: str, files: Mapping[str, RegisterNames]) -> list[Register]:
    """Return what `name` stands for: a register, or all those of a file, as one if they can be."""
    for file in (each.file for each in files.values()):
        number = file.names.index(name) if name in file.names else file.other_names.get(name)
        if number is not None and (register := file.register(number, 1)):
            return [register]
    if name in files:
        file, count = files[name].file, len(files[name].file.names)
        whole = file.register(0, count)
        return [whole] if whole else list(filter(None, (file.register(n, 1) for n in range(count))))
    known = [each for file in files.values() for each in (file.file.name, *file.file.names)]
    raise UnplacedError(f"there is no register '{name}'{suggest(name, known)}")
