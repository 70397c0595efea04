"""Syntax as programs that print an instruction or list its operands.

A program is a flat list of steps. Nearly every step looks some bits up in a table and copies the
text that it finds, so a runtime does the same work for each and has little to mispredict.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple, assert_never

from tablegen.lines.expressions import wrapped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import EFFECTS, GOES_ON, STOPS
from tablegen.plan.instructions.arrays import Piece, Shared

# Tables are cut into pages, since those of different operands are the same but for a few.
PAGE_BITS = 4
# With `READ` and `WRITE`, what a step lists as an operand.
CONSTANTS = 4
# In an access, that its numbers have a sign.
_SIGNED = 8
# The meaning of an operand that is neither a register nor a number. No constant is so large.
KEYWORD = 1 << 64
# From this bit on, an access holds the program that gives the bank of its registers.
BANK_AT = 4
# In the `kind` of an entry, that its register has no text.
_IMPLICIT = 16
# In the `access` of a meaning, that it is `is_any`, or that it is `KEYWORD`.
_ANY, _IS_KEYWORD = 4, 8
_REGISTERS = s.READ | s.WRITE
_WIDEST_TABLE = 12
# A choice takes in those under it while its table stays this small.
_WIDEST_MERGED = 10
# A number of no more bits is looked up like any other text.
_WIDEST_NUMBER = 8
# As many as a test for one value has.
_FEW_RANGES = 3
_NUMBER_ROOM = len("-18446744073709551615")


class StepOp(IntEnum):
    """What a step does once it has written its own text."""

    END = 0
    TABLE = 1
    RANGES = 2
    NUMBER = 3
    RELATIVE = 4
    ABSOLUTE = 5
    EFFECT = 6
    FAIL = 7


class Needs(NamedTuple):
    """The most text, operands, implicit registers and nested programs that a program takes."""

    text: int = 0
    operands: int = 0
    implicit: int = 0
    depth: int = 0


def effect_bits(names: Iterable[str]) -> int:
    """Return the number that a runtime has for some effects."""
    return sum(1 << (*EFFECTS, STOPS, GOES_ON).index(name) for name in names)


class Printing:
    """The programs of one instruction set. `registers` are those that have a meaning so far."""

    def __init__(self, shared: Shared, files: Sequence[str]) -> None:
        self._shared, self._files = shared, files
        self._programs = shared.array(
            "programs", "The steps of each program, up to one that ends it."
        )
        self._steps = shared.array(
            "steps",
            "Text to write, then what `op` says. A table's index is in two pieces. `bank` is "
            "a program that gives the bank of a register.",
            "op text size access extent at low mask width low2 mask2 bank",
        )
        self._tables = shared.array("tables", "For each table, where its pages start.")
        self._pages = shared.array("pages", "The entries of each page.")
        self._ranges = shared.array(
            "ranges", "The entry for each value up to `last`.", "last entry"
        )
        self._entries = shared.array(
            "entries",
            "Text to write, the operand that it stands for, and a program to run after it.",
            "text size kind meaning program",
        )
        self.meanings = shared.array(
            "meanings",
            "Registers, and constants, which have no `size`.",
            "value name size file access",
        )
        tables = [self._tables, self._pages, self._ranges, self._entries]
        self.arrays = [self._programs, self._steps, *tables, self.meanings]
        self._trees, self.registers = s.Trees(), set[s.Register]()
        self.program = cache(self._program)
        self.needs = cache(self._needs)
        self._entry, self._page = cache(self._new_entry), cache(self._new_page)
        self._step = cache(self._new_step)
        self._lookup, self._flat = cache(self._new_lookup), cache(self._flatten)
        # Most pages hold this entry, so it goes first, where nothing can move it.
        self._entry(s.ILLEGAL, s.READ)

    def meaning(self, meaning: s.Register | int) -> int:
        """Return the position of a register or a constant."""
        if meaning == KEYWORD:
            return self.meanings.add(0, 0, 0, 0, _IS_KEYWORD)
        if isinstance(meaning, int):
            return self.meanings.add(wrapped(meaning), 0, 0, 0, 0)
        self.registers.add(meaning)
        name, file = self._shared.texts.add(meaning.name), self._files.index(meaning.file)
        access = _ANY if meaning.is_any else 0
        return self.meanings.add(meaning.first, name, meaning.size, file, access)

    def _program(self, node: s.Syntax, access: int = s.READ | CONSTANTS) -> int:
        steps, text, extent = [], "", 0
        for item, its_access in _items(node, access):
            if type(item) is s.Extent:
                extent = max(extent, item.size)
            elif type(item) is s.Word and item.meaning is None:
                text += item.text
            else:
                steps.append(self._step(item, its_access, text, extent))
                text, extent = "", 0
        steps.append(self._step(None, 0, text, extent))
        return self._programs.add_run(zip(steps))

    def _new_step(self, node: s.Syntax | None, access: int, text: str, extent: int) -> int:
        shared, pieces = self._shared, list[Piece]()
        match node:
            case None:
                op, at = StepOp.END, 0
            case s.Number() if self._fits(tuple(sorted(node.bits)), _WIDEST_NUMBER):
                op, at, pieces = self._lookup(self._tabulated(node, access), access)
            case s.Number():
                op, at = StepOp.NUMBER, shared.shown_number(node)
            case s.Target():
                op = StepOp.ABSOLUTE if node.absolute else StepOp.RELATIVE
                at = shared.number(
                    node.bits,
                    node.signed,
                    node.shift,
                    plus=node.plus,
                    wrap=node.address_bits,
                    lead=node.lead,
                    align=node.align,
                )
            case s.Effect():
                op, at = StepOp.EFFECT, effect_bits([node.name])
            case s.Choice() | s.Word():
                op, at, pieces = self._lookup(node, access)
            case _:
                op, at, access = StepOp.FAIL, 0, 0
        first, second = [*pieces, Piece(0, 0), Piece(0, 0)][:2]
        index = (first.low, _ones(first.width), first.width, second.low, _ones(second.width))
        bank, access = divmod(access, 1 << BANK_AT)
        bank = self._programs.sections.position(bank)
        row = (op, shared.texts.add(text), len(text), access, extent, at, *index, bank)
        return self._steps.add(*row)

    def _tabulated(self, number: s.Number, access: int) -> s.Choice:
        raws = range(1 << len(number.bits))
        meant = replace(number, signed=True, wrap=0) if access & _SIGNED else number
        words = tuple(self._trees.word(number.text(raw), meant.value(raw)) for raw in raws)
        return s.Choice(number.mask, number.bits, tuple(raws), words)

    def _new_lookup(self, node: s.Choice | s.Word, access: int) -> tuple[StepOp, int, list[Piece]]:
        bits = tuple(sorted(s.bits_of(node)))
        if isinstance(node, s.Choice):
            if _is_comparison(node) or not self._fits(bits, _WIDEST_TABLE):
                ranges = [(at.stop - 1, self._entry(to, access)) for at, to in node.ranges()]
                # The first row says where the value is, and how many rows follow.
                head = (self._shared.field(node.bits), len(ranges))
                return StepOp.RANGES, self._ranges.add_run([head, *ranges]), []
            bits = self._widened(bits, node, access)
            # With the wider piece in the low bits of the index, more pages are alike.
            first = self._shared.pieces_of(bits)[0].width
            bits = bits[first:] + bits[:first] if 2 * first < len(bits) else bits
        nodes, size = self._flat(node, bits, access), 1 << PAGE_BITS
        pages = (self._page(nodes[at : at + size], access) for at in range(0, len(nodes), size))
        return StepOp.TABLE, self._tables.add_run(zip(pages)), self._shared.pieces_of(bits)

    def _fits(self, bits: s.Bits, widest: int) -> bool:
        return len(bits) <= widest and len(self._shared.pieces_of(bits)) <= 2

    def _widened(self, bits: s.Bits, choice: s.Choice, access: int) -> s.Bits:
        """Return `bits` with those of the choices under `choice`, as far as one table has room."""
        for option in dict.fromkeys(choice.options):
            if option.mask and type(below := _bare(option, access)) is s.Choice:
                both = tuple(sorted({*bits, *below.bits}))
                if both == bits or (self._fits(both, _WIDEST_MERGED) and not _is_comparison(below)):
                    bits = self._widened(both, below, access)
        return bits

    def _flatten(self, node: s.Syntax, bits: s.Bits, access: int) -> tuple[s.Syntax, ...]:
        """Return what is left of `node` for each value of `bits`."""
        node = _bare(node, access)
        if type(node) is not s.Choice or not set(node.bits) <= set(bits):
            return (node,) * (1 << len(bits))
        return tuple(node.through(bits, lambda option: self._flat(option, bits, access)))

    def _new_page(self, nodes: tuple[s.Syntax, ...], access: int) -> int:
        return self._pages.add_run((self._entry(node, access),) for node in nodes)

    def _new_entry(self, node: s.Syntax, access: int) -> int:
        node = _bare(node, access)
        if type(node) is not s.Word:
            return self._entries.add(0, 0, 0, 0, self.program(node, access))
        self._shared.outline.pass_by(f"entry {node.text}")
        kind = meaning = 0
        if isinstance(node.meaning, int):
            kind, meaning = CONSTANTS, self.meaning(node.meaning)
        elif node.meaning:
            kind, meaning = _REGISTERS | (0 if node.text else _IMPLICIT), self.meaning(node.meaning)
        return self._entries.add(
            self._shared.texts.add(node.text), len(node.text), kind, meaning, 0
        )

    def _needs(self, node: s.Syntax) -> Needs:
        match node:
            case s.Word(text="", meaning=s.Register()):
                return Needs(implicit=1)
            case s.Word():
                return Needs(len(node.text), node.meaning is not None)
            case s.Number():
                return Needs(max(_NUMBER_ROOM, len(format(1 - (1 << 64), node.style))), 1)
            case s.Series():
                text, operands, implicit, depth = zip(*map(self.needs, node.items), strict=True)
                return Needs(sum(text), sum(operands), sum(implicit), max(depth))
            case s.Choice():
                most = Needs(*map(max, zip(*set(map(self.needs, node.options)), strict=True)))
                return most._replace(depth=most.depth + 1)
            case s.Spellings():
                return self.needs(node.printed)
            case s.Operand():
                return self.needs(node.item)
            case s.Illegal() | s.Fraction() | s.Target() | s.Extent() | s.Effect():
                return Needs()
        assert_never(node)


def _is_comparison(choice: s.Choice) -> bool:
    """Say whether a choice is a test such as `offset == 0`, which is not worth a table."""
    return len(choice.bits) > _WIDEST_NUMBER and len(choice.starts) <= _FEW_RANGES


def _ones(width: int) -> int:
    return (1 << width) - 1


def _access_under(operand: s.Operand, access: int) -> int:
    constants = access & CONSTANTS
    if operand.modifier:  # With a name, it is an operand that may be typed out of order.
        constants = CONSTANTS if operand.traits.name else 0
    constants |= _SIGNED if operand.traits.signed else access & _SIGNED
    bank = operand.access >> BANK_AT or access >> BANK_AT
    return (operand.access & _REGISTERS or access & _REGISTERS) | constants | bank << BANK_AT


def _bare(node: s.Syntax, access: int) -> s.Syntax:
    """Return `node` without the layers that mean nothing to the printer."""
    while True:
        if type(node) is s.Spellings:
            node = node.printed
        elif type(node) is s.Operand and _access_under(node, access) == access:
            node = node.item
        else:
            return node


def _items(node: s.Syntax, access: int) -> Iterator[tuple[s.Syntax, int]]:
    """Yield the nodes that are printed one after another, each with its access."""
    node = _bare(node, access)
    if type(node) is s.Operand:
        yield from _items(node.item, _access_under(node, access))
    elif type(node) is s.Series:
        for item in node.items:
            yield from _items(item, access)
    else:
        yield node, access
