"""Runs the statements of a program, one after another."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from tablegen import progress
from tablegen.diagnostics import SourceFile, TablegenError, suggest
from tablegen.lines.expressions import NAME, Lexeme, LineError
from tablegen.model.instructions.programs import Dialect, Macro, OperatorRule
from tablegen.tools.machines import Machines, feature_settings, with_settings
from tablegen.tools.programs.conditions import CONDITIONALS, Conditionals
from tablegen.tools.programs.data import DataDirectives
from tablegen.tools.programs.encoder import SetWords
from tablegen.tools.programs.expansions import Expander, head_of
from tablegen.tools.programs.instructions import InstructionReader, Pending, operand_tokens
from tablegen.tools.programs.placement import Placement
from tablegen.tools.programs.sections import NotYetError
from tablegen.tools.programs.set_macros import IsWord, SetMacros
from tablegen.tools.programs.statements import (
    Argument,
    LimitError,
    ProgramLog,
    Splitter,
    Statement,
    counted,
    items_of,
    string_of,
)
from tablegen.tools.programs.values import HERE, Amount, Bound, Calculator, Symbols

# These only describe an object file, or a listing.
_PASSED_OVER = [
    ".globl",
    ".global",
    ".local",
    ".weak",
    ".weakref",
    ".extern",
    ".hidden",
    ".protected",
    ".internal",
    ".type",
    ".size",
    ".symver",
    ".file",
    ".loc",
    ".loc_*",
    ".line",
    ".stab?",
    ".ident",
    ".version",
    ".addrsig",
    ".addrsig_sym",
    ".cg_profile",
    ".cfi_*",
    ".attribute",
    ".gnu_attribute",
    ".func",
    ".endfunc",
    ".title",
    ".sbttl",
    ".list",
    ".nolist",
    ".psize",
    ".eject",
    ".print",
]
_LABEL = re.compile(r"([^\s:]+)\s*:\s*")
_REMEMBERED = 1 << 16


class _OnMachine(NamedTuple):
    """What depends on the features. `plain` has the bytes of lines that have no symbols."""

    reader: InstructionReader
    macros: SetMacros
    plain: dict[str, bytes]


def dialect_of(data: Sequence[Any], base: str) -> Dialect:
    """Undo `Dialect.as_data`, and keep what one base has."""
    *settings, macros, operators = data
    own = [each for each in map(Macro._make, macros) if each.base == base]
    rules = [each for each in map(OperatorRule._make, operators) if each.base == base]
    return Dialect(*settings)._replace(macros=tuple(own), operators=tuple(rules))


class Assembler:
    """Reads one program.

    Attributes:
        address: What `.address` has said, if anything.
    """

    def __init__(self, machines: Machines, file: SourceFile, keeps_lines: bool) -> None:
        loaded, revision = machines.loaded, machines.given()
        self._loaded, self._isa = loaded, loaded.isa_for(revision)
        self._words, self._line_count = SetWords(self._isa), len(file.lines)
        self._dialect = dialect = dialect_of(loaded.dialect, machines.base_of(revision))
        self._ends = {**dict.fromkeys(_PASSED_OVER, ""), **dialect.passed_over}
        self._end_of = cache(self._find_end)
        self._as_words: dict[str, Statement] = {}
        self.log, self.address = ProgramLog(), 0
        self.placement = Placement(lambda name: self._end_of(name) is not None, keeps_lines)
        self.symbols = Symbols(dialect.symbols.get(revision, {}), self.placement.here)
        self.calculator = calculator = Calculator(dialect.operators, self.symbols)
        self._machines: dict[frozenset[Any], _OnMachine] = {}
        self._on, self._pushed = self._machine(machines.asked_for()), list[_OnMachine]()
        self._conditionals = Conditionals(self.symbols, calculator)
        splitter = Splitter(loaded.comments, self._is_instruction, self.log)
        self.expander = Expander(file, splitter, self._conditionals, calculator, self.log)
        word = max(2, loaded.parcel)
        self.data = DataDirectives(self.placement, calculator, loaded.big_endian, word, self._nops)
        self._directives: Mapping[str, Callable[[Statement, Sequence[Argument]], None]] = {
            **self.placement.directives,
            **self.data.directives,
            **dict.fromkeys((".set", ".equ"), partial(self._set, False)),
            ".equiv": partial(self._set, True),
            **dict.fromkeys((".comm", ".lcomm"), self._common),
            **dict.fromkeys((".error", ".err"), self._error),
            ".warning": self._warning,
            ".incbin": self._include_bytes,
            ".features": self._features,
            ".address": self._address,
            ".reloc": self._relocation,
        }

    def _machine(self, machine: Any) -> _OnMachine:
        if (features := machine.features) not in self._machines:
            dialect, has = self._dialect, {feature.name for feature in features}
            reader = InstructionReader(self._loaded, machine, self._words, dialect, self.calculator)
            macros = (m for m in dialect.macros if all((n in has) == w for n, w in m.needs))
            self._machines[features] = _OnMachine(
                reader, SetMacros(macros, self.calculator, self._words.style), {}
            )
        return self._machines[features]

    def _nops(self) -> list[bytes]:
        """Code that ends on half a word has the short no-op, even if it turns that off for now."""
        return [nop for each in self._machines.values() for nop in each.reader.nops()]

    def _find_end(self, name: str) -> str | None:
        """If a directive is passed over, return the one that ends its block, or else nothing."""
        patterns = (each for each in self._ends if fnmatchcase(name, each))
        return self._ends.get(name, next(map(self._ends.get, patterns), None))

    def _is_instruction(self, text: str) -> bool:
        return bool(self._on.reader.encoder.attempt(text))

    def read(self) -> bool:
        """Run every statement. Say whether the end was reached within the limits."""
        statement: Statement | None = None

        def share() -> float:
            return statement.outermost.line / self._line_count if statement else 0

        with suppress(LimitError), progress.doing("assembling", share):
            for statement in self.expander:
                self._run_checked(statement)
            return True
        return False

    def _run_checked(self, statement: Statement, is_expanded: bool = False) -> None:
        try:
            if not self._conditionals.skips and (data := self._on.plain.get(statement.text)):
                self._add_code(data, statement)
                return
            head = head_of(statement.text)
            labels, word, start = head[1], head[2], head.end() - head.end(1)
            if labels and self._is_own_syntax(statement.text):
                labels, word, start = "", "", 0
            for label in _LABEL.finditer("" if self._conditionals.skips else labels):
                self._label(label[1], statement.rest(label.start()))
            statement = statement.rest(len(labels)) if labels else statement
            if word.lower() in CONDITIONALS:
                self._conditionals.run(word.lower(), statement, start, self.expander.outer)
            elif statement.text and not self._conditionals.skips:
                self._run(statement, word, start, is_expanded)
        except LineError as mistake:
            self.log.add(statement, mistake)
            if isinstance(mistake, LimitError):
                raise

    def _is_own_syntax(self, text: str) -> bool:
        """Say whether what looks like a label, a directive or `=` is a part of an instruction."""
        return self._words.has(re.split(r"[\s:=]", text)[0]) and self._is_instruction(text)

    def _run(self, statement: Statement, word: str, start: int, is_expanded: bool) -> None:
        text, name = statement.text, word.lower()
        if (
            text.startswith("=", start)
            and re.fullmatch(NAME, word)
            and not self._is_own_syntax(text)
        ):
            value = Argument(text[start + 1 :], start + 1)
            self._set(False, statement, [Argument(word, 0), value])
        elif not is_expanded and (macro := self.expander.macros.get(name)):
            self.expander.use(macro, statement, start)
        elif not name.startswith(".") or self._is_own_syntax(text):
            self._instruction(statement, name, is_expanded)
        elif is_expanded or not self._expand(statement, name):
            self._directive(statement, name, start)

    def _expand(self, statement: Statement, name: str, is_word: IsWord = None) -> bool:
        """Run the lines of one of the description's macros, if the statement is a use of one."""
        lines = self._on.macros.expand(statement.text, is_word) if name in self._on.macros else None
        for line in lines or ():
            self._run_checked(_standing_for(statement, line), is_expanded=True)
        return lines is not None

    def _usages(self, name: str) -> list[str]:
        usages = self._on.macros.usages(name) if name in self._on.macros else []
        return [f"as a macro it is {' or '.join(map(repr, usages))}"] if usages else []

    def _directive(self, statement: Statement, name: str, start: int) -> None:
        if run := self.expander.directives.get(name):
            run(statement, start)
            if name == ".macro":  # It may have the name of an instruction.
                for each in self._machines.values():
                    each.plain.clear()
        elif (end := self._end_of(name)) is not None:
            if end:
                self.expander.block((), [end])
        elif self.placement.section.is_passed_over and (
            name in self.data.directives or name not in self._directives
        ):
            return
        elif name in self._directives:
            self._directives[name](statement, items_of(statement.text, start))
        elif name in self._on.macros:
            raise LineError(f"'{name}' does not take this", start, *self._usages(name))
        else:
            known = [*self._directives, *self.expander.directives, *CONDITIONALS, *self._ends]
            raise LineError(f"unknown directive '{name[:80]}'{suggest(name, known, listing=0)}")

    def _instruction(self, statement: Statement, name: str, is_expanded: bool) -> None:
        (reader, macros, plain), text = self._on, statement.text
        tokens = operand_tokens(text)
        if reader.may_be_plain(tokens, self.symbols) and (data := reader.encoder.attempt(text)):
            if len(plain) >= _REMEMBERED:
                plain.clear()
            if not is_expanded:
                plain[text] = data
            self._add_words(data, statement, tokens)
            return
        pending = Pending(statement, tokens, reader, self.symbols)
        if data := pending.at_once():
            self._add_words(data, statement, tokens)
            return
        if name in macros and not is_expanded:
            # `r5` may be a label further down, but only if the line can mean nothing else.
            if not pending.takes_its_numbers() and (
                self._expand(statement, name, self._words.has)
                or (not pending.may_assemble() and self._expand(statement, name))
            ):
                return
            pending.notes = self._usages(name)
        self._check_section()
        self.placement.add_tail(pending)

    def _add_words(self, data: bytes, statement: Statement, tokens: Iterable[Lexeme]) -> None:
        """Add an instruction, and note the words that it has in another case of letters."""
        for kind, name, _ in tokens:
            if kind == "name" and not (name in self._words.exact or self.symbols.is_defined(name)):
                self._as_words.setdefault(name, statement)
        self._add_code(data, statement)

    def _check_section(self) -> None:
        if not (section := self.placement.section).is_code:
            note = "only code is written: go back to '.text', or give the section the flags \"ax\""
            raise LineError(f"this instruction is in the section '{section.name}'", 0, note)

    def _add_code(self, data: bytes, statement: Statement) -> None:
        self._check_section()
        self.placement.add(data, statement)

    def _define(
        self, name: str, value: Amount | Bound, statement: Statement, is_final: bool
    ) -> None:
        if name == HERE:
            raise LineError("'.' cannot be a label")
        if used := self._as_words.get(name):
            note = f"it is read as '{name.lower()}' at {used.where}; define it before that"
            raise LineError(f"'{name}' is already a word of an instruction", 0, note)
        self.symbols.define(name, value, statement, is_final)

    def _label(self, name: str, statement: Statement) -> None:
        try:
            self._define(name, self.placement.here(), statement, is_final=True)
        except LineError as mistake:
            self.log.add(statement, mistake)

    def _set(self, is_final: bool, statement: Statement, items: Sequence[Argument]) -> None:
        name, written = counted(items, 2, 2, "a name and its value")
        if not re.fullmatch(NAME, name.text):
            raise LineError(f"expected the name of a symbol, not '{name.text[:80]}'", name.at)
        if name.text == HERE:
            self._directives[".org"](statement, [written])
            return
        value: Amount | Bound
        value = bound = self.calculator.bind(written)
        with suppress(NotYetError):
            value = self.calculator.value(bound)
        self._define(name.text, value, statement, is_final)

    def _common(self, statement: Statement, items: Sequence[Argument]) -> None:
        name, size, _ = counted(items, 2, 3, "a name, a size and perhaps an alignment")
        self._directives[".pushsection"](statement, [Argument(".bss", 0)])
        try:
            self._define(name.text, self.placement.here(), statement, True)
            self._directives[".zero"](statement, [size])
        finally:
            self._directives[".popsection"](statement, [])

    def _error(self, statement: Statement, items: Sequence[Argument]) -> None:
        raise LineError(_message(items) or "the program stops itself here")

    def _warning(self, statement: Statement, items: Sequence[Argument]) -> None:
        self.log.add(statement, LineError(_message(items) or "the program warns here"), "warning")

    def _relocation(self, statement: Statement, items: Sequence[Argument]) -> None:
        raise LineError("'.reloc' needs a linker")

    def _include_bytes(self, statement: Statement, items: Sequence[Argument]) -> None:
        name, *limits = counted(items, 1, 3, "a file, and perhaps an offset and a count of bytes")
        _, data = self.expander.read(name, statement)
        skip, count = (self.calculator.constant(each) if each.text else None for each in limits)
        skip, end = skip or 0, len(data) if count is None else (skip or 0) + count
        if not 0 <= skip <= end <= len(data):
            raise LineError(f"the file has {len(data):,} bytes", limits[0].at)
        self.placement.add(data[skip:end], statement)

    def _features(self, statement: Statement, items: Sequence[Argument]) -> None:
        written = counted(items, 1, len(items), "+FEATURE, -FEATURE, push or pop")
        # Changes in a row are made at once, since only their result must be possible.
        for word, run in groupby(written, lambda item: item.text in ("push", "pop") and item):
            if not word:
                self._change(list(run))
            elif word.text == "push":
                self._pushed.append(self._on)
            elif self._pushed:
                self._on = self._pushed.pop()
            else:
                raise LineError("this 'pop' has no 'push'", word.at)

    def _change(self, items: Sequence[Argument]) -> None:
        machine, features = self._on.reader.encoder.machine, self._isa.Feature.__members__
        settings = []
        try:
            for item in items:
                settings += feature_settings([item.text], features)
            machine = with_settings(machine, features, settings)
        except TablegenError as failure:
            raise LineError(failure.diagnostics[0].message, item.at) from None
        self._on = self._machine(machine)

    def _address(self, statement: Statement, items: Sequence[Argument]) -> None:
        [item] = counted(items, 1, 1, "an address")
        if self.placement.output:
            raise LineError("'.address' must come before all code; '.org' skips ahead")
        self.address = self.calculator.constant(item) % (1 << 64)


def _standing_for(statement: Statement, line: str) -> Statement:
    """Return a line of a description's macro, at the place of the statement that uses it."""
    if line.split(None, 1)[1:] == statement.text.split(None, 1)[1:]:
        return statement._replace(
            text=line, column=statement.column + len(statement.text) - len(line)
        )
    # An `.error` is about the user's line, which is shown anyway.
    is_rewritten = statement.is_rewritten or not line.startswith(".error")
    return statement._replace(text=line, is_rewritten=is_rewritten)


def _message(items: Sequence[Argument]) -> str:
    [item] = counted(items, 0, 1, "a message in double quotes")
    text = string_of(item).decode(errors="replace") if item.text else ""
    return "".join(char if char.isprintable() else " " for char in text)
