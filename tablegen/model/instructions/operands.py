"""What the pieces of a form's text are called, and what it does with them."""

import re
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.pieces import Cut, Cutter, Cutting, Sort, TextPiece
from tablegen.model.instructions.sets import InstructionSet

_WORD = re.compile(r"[A-Za-z_][\w.]*")
_mask_of = lru_cache(maxsize=1 << 12)(s.mask_of)


class Role(NamedTuple):
    """An operand that a form may have. `access` is all that it may do: `r`, `w` or `rw`."""

    name: str
    access: str
    type: str


class Roles:
    """Names the pieces of forms, each once."""

    def __init__(self) -> None:
        self.cutter = Cutter()
        self._first_words, self._use = cache(self._first_words_of), cache(self._use_of)
        self._pieces = cache(self._pieces_in)
        self.shown, self._bare = cache(self._shown_bits), cache(self._bare_text)
        self._roles: dict[tuple[s.Syntax, int], tuple[Role, ...]] = {}

    def of(self, form: Form) -> tuple[Role, ...]:
        """Return the operands that a form may have, in the order of its text."""
        if (key := (form.syntax, id(form.fields))) not in self._roles:
            uses: dict[str, tuple[int, str]] = {}
            for piece in self._pieces(self.cutter.cut(form)):
                if piece.sort == Sort.OPERAND:
                    access, type_ = self._use(piece.node, piece.around.access)
                    type_, name = piece.around.traits.type or type_, self.name(piece, form)
                    before, known = uses.get(name, (0, ""))
                    uses[name] = before | access, known or type_
            roles = (
                Role(n, s.ACCESS_NAMES[access or s.READ], of) for n, (access, of) in uses.items()
            )
            self._roles[key] = tuple(roles)
        return self._roles[key]

    def _pieces_in(self, cutting: Cutting) -> tuple[TextPiece, ...]:
        if isinstance(cutting, Cut):
            below = map(self._pieces, dict.fromkeys(cutting.below))
            return tuple(dict.fromkeys(piece for pieces in below for piece in pieces))
        return (cutting,) if isinstance(cutting, TextPiece) else ()

    def _use_of(self, node: s.Syntax, access: int) -> tuple[int, str]:
        """Return all that may be done to the registers in `node`, and the first type in it."""
        if type(node) is s.Word:
            return access if node.text and isinstance(node.meaning, s.Register) else 0, ""
        found, type_ = 0, ""
        if type(node) is s.Operand:
            access, type_ = node.access or access, node.traits.type
        for child in dict.fromkeys(s.shown_under(node)):
            its_access, its_type = self._use(child, access)
            found, type_ = found | its_access, type_ or its_type
        return found, type_

    def name(self, piece: TextPiece, form: Form) -> str:
        """Return its stated name, or a modifier's word, or its main field's, or else its text's."""
        if stated := traits_of(piece).name:
            return stated
        field = self.main_field(piece, form)
        if field and piece.sort == Sort.OPERAND:
            return field
        words = self._first_words(piece.node)
        if len(words) == 1:
            return min(words)
        register = self.cutter.registers(piece.node)
        return field or (register.file if register else min(words, default="constant"))

    def main_field(self, piece: TextPiece, form: Form) -> str | None:
        """Return the field that has most to say in a piece. A literal has only if no other has."""
        if (named := traits_of(piece).name) in form.fields:
            return named
        mask = self.shown(piece.node) & s.CODE or piece.around.bits
        words = self._first_words(piece.node) if piece.sort == Sort.MODIFIER else ()
        counts = {
            name: (name in words, field.end <= form.size, count)
            for name, field in form.fields.items()
            if (count := (_mask_of(field.bits) & mask).bit_count())
        }
        return max(counts, key=counts.__getitem__, default=None)

    def _shown_bits(self, node: s.Syntax) -> int:
        """Return the bits that bear on a text. Others only choose an access or an effect."""
        if isinstance(node, s.Word | s.Number) or not node.mask:
            return node.mask if type(node) is s.Number else 0
        below = set(s.shown_under(node)) - {s.ILLEGAL}
        own = s.mask_of(node.bits) if type(node) is s.Choice else 0
        if len(set(map(self._bare, below))) < 2:
            own = 0
        return reduce(or_, map(self.shown, below), own)

    def _bare_text(self, node: s.Syntax) -> object:
        """Return what is equal for nodes that differ in nothing that is printed."""
        if isinstance(node, s.Word):
            return node if node.text or isinstance(node.meaning, int) else None
        if not s.has_text(node):
            return None
        if isinstance(node, s.Operand | s.Spellings):
            return self._bare(s.shown_under(node)[0])
        if isinstance(node, s.Series):
            parts = tuple(filter(None, map(self._bare, node.items)))
            return parts[0] if len(parts) == 1 else parts
        return node

    def is_named_by_a_word(self, piece: TextPiece) -> bool:
        """Say whether all texts of a modifier start with the same word, or it has a stated name."""
        return len(self._first_words(piece.node)) == 1 or bool(traits_of(piece).name)

    def _first_words_of(self, node: s.Syntax) -> frozenset[str]:
        if type(node) is s.Word:
            return frozenset(_WORD.findall(node.text)[:1])
        below = map(self._first_words, dict.fromkeys(s.shown_under(node)))
        if type(node) is s.Series:
            return next(filter(None, below), frozenset())
        return frozenset[str]().union(*below)


@lru_cache(maxsize=1)
def roles_in(instructions: InstructionSet) -> Roles:
    """Return what names the pieces of a set. Its tables and its plan share the work."""
    return Roles()


def traits_of(piece: TextPiece) -> s.Traits:
    """Return those that hold for a piece whatever its bits are."""
    node, traits = piece.node, piece.around.traits
    while isinstance(node, s.Operand | s.Spellings | s.Series):
        traits = traits.over(node.traits) if isinstance(node, s.Operand) else traits
        # An operand that may be left out takes its comma along.
        below = [n for n in s.shown_under(node) if type(n) is not s.Word or n.text.strip(", ")]
        if len(below) != 1:
            break
        node = below[0]
    return traits
