"""The operands of each form: what decoding lists for them, and how a runtime describes and edits.

Describing is kept out of the programs that decode and print, so that those pay nothing for it.
"""

import re
import struct
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from itertools import chain, groupby

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.operands import Roles, traits_of
from tablegen.model.instructions.pieces import Cut, Cutting, Sort, TextPiece, has_words
from tablegen.plan.instructions.arrays import Array, Row, Shared
from tablegen.plan.instructions.banks import Banks
from tablegen.plan.instructions.listing import Lister
from tablegen.plan.instructions.parsing import Parsing
from tablegen.plan.instructions.printing import CONSTANTS, Printing
from tablegen.plan.instructions.shortening import Shortener

_FLOAT = re.compile(r"(?<![\w.])-?\d*\.\d+(e[-+]?\d+)?(?![\w.])")
_FIRST, _LAST = 0, -1
_Notes = tuple[Row, ...]


class NoteOp(IntEnum):
    """What a row of `notes` says."""

    END = 0
    PICK = 1
    PIECE = 2
    NAME = 3
    TYPE = 4
    APPLIES = 5
    FLOAT = 6
    DOUBLE = 7


class Operands:
    """The pieces of one set's forms. `numbers` has those of the enums `Mnemonic` and `Field`.

    Attributes:
        most_notes: The most that one list gives, and `most_applied` the most of `APPLIES`.
    """

    def __init__(
        self,
        roles: Roles,
        shared: Shared,
        printing: Printing,
        parsing: Parsing,
        banks: Banks,
        shortener: Shortener,
        numbers: Mapping[str, Mapping[str, int]],
    ) -> None:
        self._shared, self._printing, self._parsing = shared, printing, parsing
        self._banks, self._shortened = banks, shortener.shortened
        self._mnemonics, self._fields = numbers["Mnemonic"], numbers["Field"]
        self._notes = shared.array(
            "notes",
            "Lists of the pieces of a text, or of what holds for one, up to a 0.",
            "op at arg",
        )
        self._picks = shared.array(
            "picks", "The notes for each value of a field up to `last`.", "last notes"
        )
        self._pieces = shared.array(
            "text_pieces",
            "An operand, a modifier or a further operation, whose `name` is then its mnemonic. It "
            "reads the bits of `mask`, mainly `number`, which lie in the field before `field`.",
            "sort name program node mask field number notes",
        )
        self._masks = shared.array("piece_masks", "Bits of pieces, and the bits of doubles.")
        self.arrays: list[Array] = [self._notes, self._picks, self._pieces, self._masks]
        self._roles, self._trees = roles, s.Trees()
        self._outlines = self._roles.cutter.outlines
        self._listed = Lister(roles.cutter, self._trees).listed
        self._within, self._trimmed = cache(self._notes_within), cache(self._without_comma)
        self._parts, self._list = cache(self._parts_of), cache(self._new_list)
        self._made: dict[tuple[Cutting, int], _Notes] = {}
        # For each row that picks, the most notes and modifiers that it gives.
        self._longest: dict[Row, tuple[int, int]] = {}
        self.most_notes = self.most_applied = 1

    def listed(self, form: Form) -> s.Syntax:
        """Return a syntax that prints as the form's does, with one meaning for each operand."""
        return self._listed(self._roles.cutter.cut(form))

    def notes(self, form: Form) -> int:
        """Return the list of a form's pieces."""
        return self._list(self._pieces_of(self._roles.cutter.cut(form), form))

    def _without_comma(self, node: s.Syntax, end: int) -> s.Syntax:
        """Return `node` less any comma at one end of its text."""
        trees = self._trees
        if isinstance(node, s.Word):
            text = re.sub(r" *, *$" if end == _LAST else r"^ *, *", "", node.text)
            return trees.word(text, node.meaning)
        if isinstance(node, s.Series):
            items = list(node.items)
            order = range(len(items))[::-1] if end == _LAST else range(len(items))
            for at in order:
                texts, items[at] = self._outlines(items[at]), self._trimmed(items[at], end)
                if texts is None or has_words(texts):
                    break
            return trees.series(items)
        return trees.rebuilt(node, s.bits_of(node), lambda each: self._trimmed(each, end))

    def _parts_of(self, piece: TextPiece) -> tuple[s.Syntax, int, int, int, int]:
        """Return what a piece prints, its access, node, mask and notes, whatever its layout."""
        typed, printed = piece.node, self._listed(piece)
        if any("," in each for each in self._outlines(typed) or ()):
            typed, printed = (
                self._trimmed(self._trimmed(n, _FIRST), _LAST) for n in (typed, printed)
            )
        access = piece.around.access | (0 if piece.around.modifier else CONSTANTS)
        if piece.sort == Sort.MODIFIER:
            # The 16 of `offset:16` is its value. That of `swizzle(SWAP,16)` is only a part of it.
            inner = printed.item if isinstance(printed, s.Operand) else printed
            if self._roles.is_named_by_a_word(piece) and self._outlines(inner) is not None:
                printed, access = inner, access | CONSTANTS
        outer = self._trees.operand(printed, traits=s.Traits(signed=piece.around.traits.signed))
        mask = self._shared.split(typed.mask & s.CODE)[: self._shared.code_words]
        notes = (*self._stated(piece.around.traits), *self._within(typed))
        node = self._parsing.node(typed)
        return outer, access, node, self._masks.add_run(zip(mask)), self._list(notes)

    def _pieces_of(self, cutting: Cutting, form: Form) -> _Notes:
        if not isinstance(cutting, TextPiece | Cut):
            return ()
        if (key := (cutting, id(form.fields))) not in self._made:
            if isinstance(cutting, TextPiece):
                self._made[key] = ((NoteOp.PIECE, self._piece(cutting, form), 0),)
            else:
                below = {each: self._pieces_of(each, form) for each in dict.fromkeys(cutting.below)}
                self._made[key] = self._joined(cutting.node, [below[n] for n in cutting.below])
        return self._made[key]

    def _piece(self, piece: TextPiece, form: Form) -> int:
        main = self._roles.main_field(piece, form)
        field = self._fields[main] + 1 if main else 0
        if piece.sort == Sort.OPERATION:
            mnemonic = self._mnemonics[traits_of(piece).operation]
            return self._pieces.add(piece.sort, mnemonic, 0, 0, 0, field, 0, 0)
        name = self._shared.texts.add(self._roles.name(piece, form))
        # A flag that is always there is set.
        number = self._shared.number((), plus=1) if piece.sort == Sort.MODIFIER else 0
        if main:
            placed = form.fields[main]
            read = tuple(bit for bit in placed.bits if self._roles.shown(piece.node) >> bit & 1)
            if read and len(read) < len(placed.bits):
                number = self._shared.number(read)
            else:
                number = self._shared.number(placed.bits, placed.signed, placed.shift)
        printed, access, node, mask, notes = self._parts(piece)
        # Its text is that of bank 0, but with its bank it shares the tables of the whole text.
        program = self._printing.program(self._shortened(self._banks.marked(form, printed)), access)
        return self._pieces.add(piece.sort, name, program, node, mask, field, number, notes)

    def _stated(self, traits: s.Traits) -> Iterator[Row]:
        names = [(NoteOp.NAME, traits.name), (NoteOp.TYPE, traits.type)]
        for op, text in [*names, *((NoteOp.APPLIES, each) for each in traits.applies)]:
            if text:
                yield op, self._shared.texts.add(text), 0
        if traits.width:
            yield NoteOp.FLOAT, traits.width, traits.exponent

    def _notes_within(self, node: s.Syntax) -> _Notes:
        if isinstance(node, s.Word):
            if isinstance(node.meaning, int) and (found := _FLOAT.search(node.text)):
                bits = struct.unpack("<Q", struct.pack("<d", float(found[0])))
                return ((NoteOp.DOUBLE, self._masks.add(*bits), 0),)
            return ()
        own = self._stated(node.traits) if isinstance(node, s.Operand) else ()
        return (*own, *self._joined(node, list(map(self._within, s.shown_under(node)))))

    def _joined(self, node: s.Syntax, below: list[_Notes]) -> _Notes:
        """Return the notes of a node, given those of each node under it."""
        if not isinstance(node, s.Choice):
            return tuple(chain.from_iterable(below))
        if not any(below):
            return ()
        # Illegal bits are never described, so they go with their neighbours.
        cases = zip(node.ranges(), below, strict=True)
        legal = [(values.stop - 1, notes) for (values, to), notes in cases if to is not s.ILLEGAL]
        runs = [list(run)[-1] for _, run in groupby(legal, lambda case: case[1])]
        if len(runs) == 1:
            return runs[0][1]
        rows = [(last, self._list(notes)) for last, notes in runs]
        rows[-1] = (1 << len(node.bits)) - 1, rows[-1][1]
        pick = NoteOp.PICK, self._picks.add_run(rows), self._shared.field(node.bits)
        counts, applied = zip(*(self._sizes(notes) for _, notes in runs), strict=True)
        self._longest[pick] = max(counts), max(applied)
        return (pick,)

    def _sizes(self, notes: _Notes) -> tuple[int, int]:
        sizes = [self._longest.get(row, (1, row[0] == NoteOp.APPLIES)) for row in notes]
        return sum(count for count, _ in sizes), sum(applied for _, applied in sizes)

    def _new_list(self, notes: _Notes) -> int:
        count, applied = self._sizes(notes)
        self.most_notes = max(self.most_notes, count)
        self.most_applied = max(self.most_applied, applied)
        return self._notes.add_run([*notes, (NoteOp.END, 0, 0)])
