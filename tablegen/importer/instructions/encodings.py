"""What the records say of each instruction: its bits, its operands and the shape of its text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablegen.importer.instructions.dags import Dag, dag
from tablegen.importer.instructions.rules import SWEPT_BITS, WordField
from tablegen.importer.records import LlvmRecord, Records

SPARE = "spare"
_WIDEST_FIELD = 64
_VARIABLE = re.compile(r"(\w+)(?:\{(\d+)\})?")
_OPERAND = re.compile(r"\$\{(\w+)(?::\w+)?\}|\$(\w+)")
_VARIANTS = re.compile(r"(?<![$\\])\{((?:\\.|\$\{[^}]*\}|[^}\\])*)\}")
_TIE = re.compile(r"\$([\w.]+)\s*=\s*\$([\w.]+)")
_NOT_DECODED = ("isPseudo", "isCodeGenOnly", "isAsmParserOnly")


class AsmOperand(NamedTuple):
    """A place in the text for one operand, or for several with nothing between them."""

    type: str
    fields: tuple[WordField, ...]


class BitPattern(NamedTuple):
    """The words of `size` bytes that have `value` in the bits of `mask`."""

    size: int
    mask: int
    value: int


@dataclass(frozen=True, eq=False)
class LlvmInstruction:
    """An instruction with an encoding.

    Attributes:
        fields: All bits that are not fixed. Those that no operand has are the field `spare`.
        should_be: What the record has in the bits that a decoder does not check.
        text: Its `AsmString`.
        slots: The field of each operand that an `InstAlias` gives, if it has one.
        labels: The fields that the records call relative to the instruction's address.
    """

    record: LlvmRecord
    pattern: BitPattern
    fields: tuple[WordField, ...]
    should_be: int
    text: tuple[str | AsmOperand, ...]
    slots: tuple[tuple[WordField | None, ...], ...]
    labels: int

    @property
    def free(self) -> int:
        """The bits that are not fixed."""
        return sum(field.mask for field in self.fields)

    @property
    def decoded(self) -> bool:
        """False for what only the compiler or the assembler makes."""
        return not any(map(self.record.flag, _NOT_DECODED))

    @property
    def stem(self) -> str:
        """Its mnemonic, up to any operand in it. Empty if its text starts with no mnemonic."""
        first = self.text[0] if self.text else ""
        word = first.partition(" ")[0] if isinstance(first, str) else ""
        return word if re.fullmatch(r"[A-Za-z_.][!-~]*", word) else ""


class EncodingReader:
    """Reads the instructions of one target."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._reversed = any(
            each.flag("isLittleEndianEncoding") for each in records.derived_from("InstrInfo")
        )
        self._families: dict[str, str | None] = {}

    def instructions(self) -> Iterator[LlvmInstruction]:
        for record in self._records.derived_from("Instruction"):
            inst, size = record.find("Inst"), record.find("Size")
            if inst and size and inst.type.startswith("bits<") and record.number("Size") > 0:
                cells = self._cells(record, "Inst")
                if len(cells) >= 8 * record.number("Size") and {"0", "1"} & {*cells}:
                    yield self._instruction(record, cells[: 8 * record.number("Size")])

    def _cells(self, record: LlvmRecord, name: str) -> list[str]:
        """Return a field's bits as printed, the least significant first."""
        found = record.find(name)
        cells = found.value[2:-2].split(", ") if found else []
        if self._reversed:
            return cells[: 8 * record.number("Size")]
        return cells[::-1]

    def _instruction(self, record: LlvmRecord, cells: Sequence[str]) -> LlvmInstruction:
        soft = {at for at, cell in enumerate(self._cells(record, "SoftFail")) if cell == "1"}
        ones = sum(1 << at for at, cell in enumerate(cells) if cell == "1")
        mask = sum(1 << at for at, cell in enumerate(cells) if cell in "01" and at not in soft)
        fields = _variables(cells, mask)
        outs, ins = (dag(record, name).args for name in ("OutOperandList", "InOperandList"))
        ties = _TIE.findall(record.optional_text("Constraints"))
        tied = {name for pair in ties for name in pair}
        operands, labels = {}, 0
        slots: list[tuple[WordField | None, ...]] = []
        for operand in (*outs, *ins):
            own: list[WordField | None] = []
            if pieces := self._pieces(operand, fields):
                fields = {name: f for name, f in fields.items() if name != operand.name} | pieces
                operands[operand.name] = AsmOperand(operand.head, (*pieces.values(),))
                slots.append((None,))
                continue
            for type_, name, path in self._parts(operand):
                if found := fields.get(name):
                    access = "rw" if {name, path} & tied else "w" if operand in outs else ""
                    found = fields[name] = replace(found, family=self._family(type_), access=access)
                    labels |= found.mask if self._is_label(type_) else 0
                    operands[name] = AsmOperand(type_, (found,))
                own.append(found)
            operands[operand.name] = AsmOperand(operand.head, tuple(filter(None, own)))
            # An alias names only one of two tied operands.
            if any(own) or operand.name not in tied:
                slots.append(tuple(own))
        text = _text(record.optional_text("AsmString"), operands)
        pattern = BitPattern(len(cells) // 8, mask, ones & mask)
        return LlvmInstruction(
            record, pattern, (*fields.values(),), ones & ~mask, text, (*slots,), labels
        )

    def _pieces(self, operand: Dag, fields: Mapping[str, WordField]) -> dict[str, WordField]:
        """Split a wide variable of several parts, such as a base and an offset, by its runs."""
        whole = fields.get(operand.name)
        parts = dag(self._records.defs.get(operand.head), "MIOperandInfo").args
        if not whole or len(parts) < 2 or len(whole.bits) <= SWEPT_BITS or len(whole.runs) < 2:
            return {}
        runs = (whole.bits[at : at + ones.bit_length()] for _, at, ones in whole.runs)
        pieces = (WordField(f"{whole.name}_{at}", bits) for at, bits in enumerate(runs))
        return {piece.name: piece for piece in pieces}

    def _parts(self, operand: Dag) -> list[tuple[str, str, str]]:
        """Return the type and the name of each part of an operand, and what a tie calls it."""
        declared = dag(self._records.defs.get(operand.head), "MIOperandInfo").args
        if not operand.args or len(declared) != len(operand.args):
            return [(operand.head, operand.name, operand.name)]
        return [
            (part.head, given.name, f"{operand.name}.{part.name}")
            for part, given in zip(declared, operand.args, strict=True)
        ]

    def _is_label(self, type_: str) -> bool:
        record = self._records.defs.get(type_)
        if record is None:
            return False
        return (
            "PCREL" in record.optional_text("OperandType") or dag(record, "Type").head == "OtherVT"
        )

    def _family(self, name: str) -> str | None:
        if name not in self._families:
            self._families[name] = None  # An operand can list itself as its part.
            self._families[name] = self._find_family(name)
        return self._families[name]

    def _find_family(self, name: str) -> str | None:
        """Return the letters before the number of the first register of a type, class or set."""
        record = self._records.defs.get(name)
        if record is None:
            return None
        if "Register" in record.ancestors:
            numbered = re.fullmatch(r"(\D+)\d+", record.optional_text("AsmName").lower())
            return numbered[1] if numbered else ""
        members = dag(record, "MemberList") if record.find("MemberList") else dag(record, "SubRegs")
        if record.find("RegClass"):
            members = dag(record, "RegClass")
        elif len((parts := dag(record, "MIOperandInfo")).args) == 1:
            members = parts
        found = []
        for member in members.walk():
            if member.head == "sequence":
                member = Dag(member.args[0].head.strip('"').replace("%u", member.args[1].head))
            found.append(self._family(member.head))
        if "PointerLikeRegClass" in record.ancestors:
            found.append("*")
        return next(filter(None, found), "" if "" in found else None)


def _variables(cells: Sequence[str], fixed: int) -> dict[str, WordField]:
    """Return the fields. A variable that the word holds twice is two, and so is a very wide one."""
    places: dict[str, dict[int, int]] = {}
    for at, cell in enumerate(cells):
        if not fixed >> at & 1:
            variable = _VARIABLE.fullmatch(cell) if cell not in "01" else None
            name, index = (variable[1], int(variable[2] or 0)) if variable else (SPARE, at)
            while index in places.setdefault(name, {}) or len(places[name]) == _WIDEST_FIELD:
                name += "_"
            places[name][index] = at
    fields = [WordField(name, tuple(at[i] for i in sorted(at))) for name, at in places.items()]
    return {each.name: each for each in sorted(fields, key=lambda each: -each.mask)}


def _text(asm: str, operands: dict[str, AsmOperand]) -> tuple[str | AsmOperand, ...]:
    """Split an `AsmString`, in the first of its variants."""
    asm = " ".join(_VARIANTS.sub(lambda found: found[1].split("|")[0], asm).split())
    parts: list[str | AsmOperand] = []
    for at, piece in enumerate(_OPERAND.sub(r"\n\1\2\n", asm).split("\n")):
        if at % 2 == 0:
            parts += [re.sub(r"\\(.)", r"\1", piece)] if piece else []
            continue
        operand = operands.get(piece, AsmOperand(piece, ()))
        if parts and isinstance(before := parts[-1], AsmOperand):
            fields = tuple(dict.fromkeys(before.fields + operand.fields))
            parts[-1] = AsmOperand(f"{before.type}_{operand.type}", fields)
        else:
            parts.append(operand)
    return tuple(parts)


def alias_patterns(
    records: Records, by_name: dict[str, LlvmInstruction]
) -> dict[str, list[BitPattern]]:
    """Return, for each instruction, the bits that each of its printed aliases fixes."""
    patterns: dict[str, list[BitPattern]] = {}
    for alias in records.derived_from("InstAlias"):
        result = dag(alias, "ResultInst")
        if not (instruction := by_name.get(result.head)) or not alias.flag("EmitPriority"):
            continue
        slots = [own[0] for own in instruction.slots]
        if len(slots) != len(result.args):
            slots = [slot for own in instruction.slots for slot in own]
        size, mask, word = instruction.pattern
        for slot, arg in zip(slots, result.args, strict=False):
            if slot and (value := _constant(records, arg)) is not None:
                mask, word = mask | slot.mask, slot.put(value, word)
        patterns.setdefault(result.head, []).append(BitPattern(size, mask, word))
    return patterns


def _constant(records: Records, arg: Dag) -> int | None:
    if re.fullmatch(r"-?\d+", arg.head):
        return int(arg.head)
    if re.fullmatch(r"\{[01, ]+\}", arg.head):
        return int(re.sub(r"\D", "", arg.head), 2)
    register = records.defs.get(arg.head)
    return register.number("HWEncoding") if register and register.find("HWEncoding") else None
