"""Register files: what each register, and each run of registers, is called."""

from collections.abc import Mapping
from functools import cache

from tablegen import limits
from tablegen.diagnostics import UnplacedError, error, suggest
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.evaluate.instructions.machines import feature_settings
from tablegen.evaluate.layouts import read_pieces
from tablegen.expressions.converters import ANY_INTEGER, STRING, ListOf, MapOf
from tablegen.model.instructions.machines import Feature
from tablegen.model.instructions.registers import RegisterFile, Slice
from tablegen.model.instructions.syntax import (
    FEATURES_AT,
    ILLEGAL,
    Register,
    Syntax,
    Trees,
    check_text,
)
from tablegen.source.nodes import MapNode, Scalar


class RegisterNames:
    """One file, and the syntax of its registers."""

    def __init__(
        self,
        name: Scalar,
        declaration: MapNode,
        evaluator: Evaluator,
        trees: Trees,
        features: Mapping[str, Feature],
    ):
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
        file = RegisterFile(name.text, tuple(names), others, name.where, doc, range_, bank)
        self.file, self._declaration = _with_parts(file, declaration, evaluator), declaration
        self._others: dict[int, list[str]] = {}
        for other, number in others.items():
            if not 0 <= number < len(names):
                message = f"'{other}' names register {number}, and {name.text} has {len(names)}"
                raise error(message, declaration["other_names"].where)
            self._others.setdefault(number, []).append(other)
        self._check_distinct()
        self.syntax = cache(self._syntax)
        self._needs: list[tuple[set[int], int, bool]] = []
        needs = declaration.map("needs")
        for text, key in needs.keys.items():
            [(feature, wanted)] = feature_settings([text], features, key.where)
            numbers = set(terms.value(needs, text, ListOf(ANY_INTEGER, evaluator.budget), ()))
            if beyond := numbers - set(range(len(names))):
                raise error(f"{name.text} has no register {min(beyond)}", needs[text].where)
            self._needs.append((numbers, FEATURES_AT + list(features).index(feature.name), wanted))

    def _check_distinct(self) -> None:
        numbers: dict[str, int] = {}
        named = [(name, number) for number, name in enumerate(self.file.names)]
        for name, number in [*named, *self.file.other_names.items()]:
            if (first := numbers.setdefault(name.lower(), number)) != number:
                message = f"registers {first} and {number} of {self.file.name} are both '{name}'"
                raise error(message, self.file.where)

    def check_whole(self, files: Mapping[str, "RegisterNames"]) -> None:
        """Refuse a `part_of` that names no file with room for these registers."""
        if not (file := self.file).part_of:
            return
        node = self._declaration.scalar("part_of")
        whole = look_up("register file", node, files).file
        if whole.part_of:
            raise error(f"{whole.name} is itself a part of {whole.part_of}; name that", node.where)
        if len(file.names) > (room := len(whole.names) * len(file.bits)):
            message = f"{file.name} has {len(file.names)} registers, and {whole.name} holds {room}"
            raise error(message, node.where)

    def _syntax(
        self, first: int | None, size: int | None, suffix: str, implicit: bool, is_any: bool
    ) -> Syntax:
        file = self.file
        register = None if first is None or size is None else file.register(first, size, suffix)
        if register is None:
            return ILLEGAL
        if implicit or is_any:
            tree: Syntax = self._trees.word("", register._replace(is_any=is_any))
        else:
            tree = self._spelled(register, suffix)
        for numbers, bit, wanted in self._needs:
            if not numbers.isdisjoint(range(register.first, register.first + register.size)):
                tree = self._trees.table((bit,), [ILLEGAL, tree] if wanted else [tree, ILLEGAL])
        return tree

    def _spelled(self, register: Register, suffix: str) -> Syntax:
        file, size = self.file, register.size
        others = self._others.get(register.first, []) if size == 1 else []
        if size == 1 and "{first}" in file.range and not suffix:
            others = [*others, file.run(register.first, 1)]
        word = self._trees.word(register.name, register)
        typed = (self._trees.word(check_text(other + suffix)) for other in others)
        return self._trees.spellings(word, [word, *typed])


def _with_parts(file: RegisterFile, declaration: MapNode, evaluator: Evaluator) -> RegisterFile:
    def read(node: Scalar) -> Slice:
        (high, low), *more = read_pieces([node], evaluator.terms())
        if more:
            raise error("a part of a register is one run of bits", node.where)
        return Slice(low, high - low + 1)

    keys, parts = declaration.keys, declaration.map("parts")
    bits = tuple(map(read, declaration.scalars("bits")))
    if ("part_of" in keys) != bool(bits):
        raise error("'part_of' and 'bits' go together", file.where)
    for key in ("parts", "range"):
        if bits and key in keys:
            raise error(f"a file that is part of another cannot have '{key}'", keys[key].where)
    if "clears" in keys and not (bits or parts.keys):
        raise error("'clears' needs 'parts' or 'part_of'", keys["clears"].where)
    return file._replace(
        parts=tuple((suffix, read(parts.scalar(suffix))) for suffix in parts.keys),
        part_of=declaration.text("part_of"),
        bits=bits,
        clears=declaration.flag("clears"),
    )


def find_registers(name: str, files: Mapping[str, RegisterNames]) -> list[Register]:
    """Return what `name` stands for: a register, or all or `any` of a file's."""
    for file in (each.file for each in files.values()):
        number = file.names.index(name) if name in file.names else file.other_names.get(name)
        if number is not None and (register := file.register(number, 1)):
            return [register]
    if name in files:
        return _all_of(files[name].file)
    if name.startswith("any "):
        if (wanted := name.removeprefix("any ").strip()) not in files:
            raise UnplacedError(f"there is no register file '{wanted}'{suggest(wanted, files)}")
        return [each._replace(is_any=True) for each in _all_of(files[wanted].file)]
    known = [each for file in files.values() for each in (file.file.name, *file.file.names)]
    raise UnplacedError(f"there is no register '{name}'{suggest(name, known)}")


def _all_of(file: RegisterFile) -> list[Register]:
    """Return the registers of a file, as one if they can be."""
    whole, numbers = file.register(0, len(file.names)), range(len(file.names))
    return [whole] if whole else list(filter(None, (file.register(n, 1) for n in numbers)))
