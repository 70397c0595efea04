"""Instructions whose operands are expressions, and labels among them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from tablegen.diagnostics import suggest
from tablegen.lines.expressions import Lexeme, LineError, lexemes, names_in
from tablegen.model.instructions.programs import Dialect
from tablegen.tools.programs.branches import BranchForms, NumberSlot, find_branch
from tablegen.tools.programs.encoder import LineEncoder, SetWords, marks_at
from tablegen.tools.programs.operands import Hole, filled, place_before, readings
from tablegen.tools.programs.sections import Address, NotYetError
from tablegen.tools.programs.statements import Statement
from tablegen.tools.programs.values import (
    HERE,
    Bound,
    Calculator,
    OperatorTail,
    ProgramSymbol,
    Symbols,
    number_of,
    undefined,
)
from tablegen.tools.runnable import Runnable

# A suffix may be joined to it by punctuation, as in `bne,a`. No expression starts there.
_MNEMONIC = re.compile(r"\S[\w.$]*")
_RELOCATION = re.compile(r"(?<=[\w.$])(@\w+)+")
_OPERATOR = re.compile(r"%\w+(?=\s*\()")
_MACRO_NEEDS_IT = "a macro of this name may take it, if its value is known at this line"
_PLAIN_NUMBERS = (0, 1, 16)
# Each of these is tried as a branch's target.
_MOST_LABELS = 4
_MOST_SUGGESTED_FROM = 10_000
_REMEMBERED = 1 << 14


@lru_cache(_REMEMBERED)
def operand_tokens(text: str) -> Sequence[Lexeme]:
    """Return the tokens between the mnemonic and any marks."""
    mnemonic = _MNEMONIC.match(text)
    return lexemes(text[: marks_at(text)], mnemonic.end() if mnemonic else 0)


class InstructionReader:
    """Assembles the instructions of a program for one machine."""

    def __init__(
        self,
        loaded: Runnable,
        machine: Any,
        words: SetWords,
        dialect: Dialect,
        calculator: Calculator,
    ) -> None:
        self.encoder = LineEncoder(loaded.isa_for(machine.revision.name), machine)
        self.words = words
        self.parcel = loaded.parcel
        self.dialect, self.calculator = dialect, calculator
        find = partial(find_branch, self.encoder, marks=words.marks)
        self.branch = lru_cache(_REMEMBERED)(find)
        self.readings = lru_cache(_REMEMBERED)(self._readings)

    def _readings(self, text: str, symbols: frozenset[str]) -> Sequence[Sequence[Hole]]:
        tokens, operators = operand_tokens(text), self.calculator.operators
        return list(readings(tokens, operators, symbols, self.words.exact))

    def may_be_plain(self, tokens: Iterable[Lexeme], symbols: Symbols) -> bool:
        """Say whether each name may be the instruction set's own word."""
        exact, has = self.words.exact, self.words.has
        return all(
            name in exact or (has(name) and not symbols.is_defined(name))
            for kind, name, _ in tokens
            if kind == "name"
        )

    def nops(self) -> list[bytes]:
        """Return the no-op in each of its sizes."""
        return list(self.encoder.encodings(self.dialect.nop))


class Pending(OperatorTail):
    """An instruction with symbols or expressions.

    Attributes:
        notes: What to add to a refusal.
    """

    __slots__ = (
        "_branch",
        "_data",
        "_holes",
        "_late",
        "_reader",
        "_symbols",
        "_table",
        "_values",
        "notes",
    )

    def __init__(
        self,
        statement: Statement,
        tokens: Sequence[Lexeme],
        reader: InstructionReader,
        table: Symbols,
    ) -> None:
        super().__init__(statement)
        names = [each.text for each in tokens if each.kind == "name"]
        names += [HERE] if "(" in statement.text else []
        self._symbols: Mapping[str, ProgramSymbol] = {name: table.get(name) for name in names}
        self._late = tuple(n for n, each in self._symbols.items() if each.value is None)
        self._reader, self._table, self._data = reader, table, b""
        self.notes: Sequence[str] = ()
        # The reading that has assembled, and the values that it then had.
        self._holes: Sequence[Hole] | None = None
        self._values: object = None
        self._branch: BranchForms | None = None

    def at_once(self) -> bytes:
        """Return its bytes if they depend on no label and on no later line, or else none."""
        if all(map(self._reader.words.has, self._late)):
            try:
                self._search(None)
            except LineError:
                self._holes = None
        return self._data

    def takes_its_numbers(self) -> bool:
        """Say whether its expressions are numbers already, such as distances, and it takes them."""
        return any(map(self._takes_own_numbers, self._readings()))

    def _takes_own_numbers(self, holes: Sequence[Hole]) -> bool:
        calculator = self._reader.calculator
        try:
            values = [calculator.value(Bound(hole.steps, self._symbols)) for hole in holes]
        except LineError:
            return False
        pairs, style = zip(holes, values, strict=True), self._reader.words.style
        numbers = [hole.spelled(value, style) for hole, value in pairs if isinstance(value, int)]
        is_whole, attempt = len(numbers) == len(holes), self._reader.encoder.attempt
        return is_whole and bool(attempt(filled(self.statement.text, holes, numbers)))

    def may_assemble(self) -> bool:
        """Say whether it is an instruction if some of its names turn out to be symbols."""
        return any(map(self._takes_numbers, self._readings(self._symbols)))

    def expressions(self) -> Iterable[Bound]:
        every = self._readings() if self._holes is None else [self._holes]
        return (Bound(hole.steps, self._symbols) for holes in every for hole in holes)

    def content(self) -> bytes:
        return self._data

    def settle(self, address: int, round_: int, is_hurried: bool) -> None:
        try:
            if self._holes is None:
                self._search(address, round_)
            else:
                if is_hurried and self._branch:
                    self.size, self._values = self._branch.longest, None
                self._encode(self._holes, address, round_)
            self.mistake = None
        except LineError as mistake:
            self._values, self.mistake = None, mistake.with_traceback(None)

    def _readings(self, more: Iterable[str] = ()) -> Sequence[Sequence[Hole]]:
        names = (name for name, each in self._symbols.items() if each.value is not None)
        return self._reader.readings(self.statement.text, frozenset([*names, *more]))

    def _search(self, address: int | None, round_: int = 0) -> None:
        """Take the first reading that assembles. There is no `address` while lines are read."""
        mistakes = []
        for holes in self._readings():
            try:
                self._encode(holes, address, round_)
            except LineError as mistake:
                if address is None and isinstance(mistake, NotYetError):
                    raise
                # If only a value is wrong, another reading would be another instruction.
                if holes and self._is_well_formed(holes):
                    self._holes = holes
                    raise
                mistakes.append(mistake.with_traceback(None))
            else:
                self._holes = holes
                return
        furthest = max(mistakes, key=lambda mistake: mistake.at)
        raise furthest if address is None else self._explained(furthest)

    def _is_well_formed(self, holes: Sequence[Hole]) -> bool:
        """Say whether the text assembles with some numbers in its holes."""
        text, reader = self.statement.text, self._reader
        for number in _PLAIN_NUMBERS:
            numbers = [hole.spelled(number, reader.words.style) for hole in holes]
            if reader.encoder.attempt(filled(text, holes, numbers)):
                return True
        slots = (self._slot(holes, numbers, at) for at in range(len(holes))[-_MOST_LABELS:])
        return any(reader.branch(slot) for slot in slots if slot.is_an_operand)

    def _explained(self, mistake: LineError) -> LineError:
        """Return a better reason than the assembler of one line has, if there is one."""
        text, reader = self.statement.text, self._reader
        if self.notes and mistake.reason.startswith("unknown instruction"):
            return LineError(f"'{text.split()[0]}' does not take these operands", 0, *self.notes)
        if not mistake.at:
            return LineError(mistake.reason, 0, *mistake.notes, *self.notes)
        if found := _RELOCATION.search(text):
            return LineError(f"'{found[0][:40]}' needs a linker", found.start())
        for found in _OPERATOR.finditer(text):
            if found[0] not in reader.calculator.operators and found.end() >= mistake.at:
                hint = suggest(found[0], reader.calculator.operators, listing=0)
                return LineError(f"unknown operator '{found[0][:40]}'{hint}", found.start())
        operators = reader.calculator.operators
        names = (
            each
            for each in operand_tokens(text)
            if each.kind == "name"
            and operators.isdisjoint([each.text, text[each.at - 1 : each.end]])
        )
        unset = [each for each in names if self._symbols[each.text].value is None]
        unknown = [each for each in unset if not reader.words.has(each.text)]
        unknown = unknown or [each for each in unset if each.at == mistake.at]
        is_a_register = unknown and reader.words.resembles(unknown[0].text)
        if (
            unknown
            and not is_a_register
            and any(map(self._takes_numbers, self._readings(each.text for each in unknown)))
        ):
            _, name, at = unknown[0]
            known = self._table.defined() if len(self._table.named) < _MOST_SUGGESTED_FROM else []
            return undefined(name, at, suggest(name, known, listing=0))
        return LineError(mistake.reason, mistake.at, *mistake.notes, *self.notes)

    def _takes_numbers(self, holes: Sequence[Hole]) -> bool:
        return bool(holes) and self._is_well_formed(holes)

    def _slot(self, holes: Sequence[Hole], numbers: Sequence[str], at: int) -> NumberSlot:
        text = filled(self.statement.text, holes, [*numbers[:at], "\n", *numbers[at + 1 :]])
        return NumberSlot(*text.split("\n"))

    def _is_late(self, hole: Hole) -> bool:
        is_late = self._reader.calculator.is_late(Bound(hole.steps, self._symbols))
        return is_late or any(name in self._late for name in names_in(hole.steps))

    def _encode(self, holes: Sequence[Hole], address: int | None, round_: int) -> None:
        if address is None and any(map(self._is_late, holes)):
            raise NotYetError("it depends on labels")
        reader, address = self._reader, address or 0
        values = [reader.calculator.value(Bound(hole.steps, self._symbols)) for hole in holes]
        numbers = [number_of(value, hole.start) for value, hole in zip(values, holes, strict=True)]
        places = [at for at, value in enumerate(values) if isinstance(value, Address)]
        if self._branch:
            seen = None if holes[1:] else [self._branch.key(address, numbers[0])]
        else:
            seen = [*numbers, address * (reader.dialect.relative_labels and bool(places))]
        if seen and seen == self._values:
            return
        style = reader.words.style
        spelled = [hole.spelled(number, style) for hole, number in zip(holes, numbers, strict=True)]
        slots = {at: self._slot(holes, spelled, at) for at in places[:_MOST_LABELS]}
        for at, slot in slots.items():
            if branch := reader.branch(slot):
                self._branch = branch
                self._aim(branch, branch.key(address, numbers[at]), holes[at], round_)
                return
        whole = [at for at, slot in slots.items() if slot.is_an_operand]
        if reader.dialect.relative_labels:
            for at in whole:
                distance = numbers[at] - address - self._offset_of(holes, spelled, at)
                spelled[at] = format(distance, style)
        data = self._with_numbers(holes, spelled)
        for at in whole:
            self._check_target(data, holes[at].start)
        self._data, self.size, self._values = data, len(data), seen

    def _offset_of(self, holes: Sequence[Hole], numbers: Sequence[str], at: int) -> int:
        """Return where the parcel that holds one of its numbers starts."""
        one, other = (
            self._with_numbers(holes, [*numbers[:at], probe, *numbers[at + 1 :]])
            for probe in ("256", "257")
        )
        differing = [
            place for place, byte in enumerate(one) if other[place : place + 1] != bytes([byte])
        ]
        if len(differing) != 1:
            raise LineError(
                "no single word holds this label, so it has no distance", holes[at].start
            )
        return differing[0] - differing[0] % self._reader.parcel

    def _aim(self, branch: BranchForms, key: int, hole: Hole, round_: int) -> None:
        if not round_:
            self.size = branch.shortest
        elif data := branch.attempt(key, self.size):
            self._data, self.size, self._values = data, len(data), [key]
        else:
            raise branch.miss(key, self.statement.text[hole.start : hole.end][:80], hole.start)

    def _with_numbers(self, holes: Sequence[Hole], numbers: Sequence[str]) -> bytes:
        """As in GNU as, a late number gets an encoding that has room for any other."""
        text, encoder = self.statement.text, self._reader.encoder
        late = list(map(self._is_late, holes))
        line, spelling = filled(text, holes, numbers), self._reader.dialect.late_number
        data = b""
        if any(late) and spelling:
            roomy = (
                spelling.replace("{}", n) if is_ else n
                for n, is_ in zip(numbers, late, strict=True)
            )
            data = encoder.attempt(filled(text, holes, roomy), self.size)
        elif any(late):
            data = max(encoder.encodings(line), key=len, default=b"")
        try:
            return data or encoder.attempt(line, self.size) or encoder.encode(line)
        except LineError as mistake:
            at = place_before(mistake.at, text, holes, numbers)
            notes = [_MACRO_NEEDS_IT] if self.notes and any(late) else []
            raise LineError(mistake.reason, at, *notes) from None

    def _check_target(self, data: bytes, at: int) -> None:
        """Refuse a label in a branch that does not say how its number gives an address."""
        encoder = self._reader.encoder
        found, effect = encoder.machine.decode(data), encoder.isa.Effect
        jumps = found.effects & (effect.BRANCH | effect.CALL) and effect.LOAD not in found.effects
        if jumps and found.target is None:
            note = "give it a target() in its syntax, so that a label can stand there"
            raise LineError(f"the description does not say where {found.mnemonic} goes", at, note)
        if effect.UNSTATED in found.effects and found.target is None:
            note = "give it a target() in its syntax, or take 'unstated' out of its effects"
            message = f"the description does not say whether {found.mnemonic} goes to this label"
            raise LineError(message, at, note)
