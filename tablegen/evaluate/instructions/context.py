"""The context: fields that one instruction sets, and that choose the register banks of the next."""

from collections.abc import Collection, Mapping

from tablegen import limits
from tablegen.diagnostics import error
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.evaluate.instructions.blocks import Point
from tablegen.evaluate.instructions.formulas import Environment, Unknown
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.layouts import Arrangement
from tablegen.evaluate.instructions.numbers import PointNumbers
from tablegen.evaluate.instructions.placeholders import Place
from tablegen.expressions.converters import ANY_INTEGER
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Numbers
from tablegen.source.nodes import MapNode, Scalar


def read_context(
    section: MapNode, evaluator: Evaluator, taken: Collection[str]
) -> dict[str, s.Bits]:
    """Return the bits of each field of the context."""
    fields, start = {}, s.CONTEXT_AT
    for name, body in section.declarations("context"):
        if name.text in taken:
            raise error(f"'{name.text}' already means something in a syntax", name.where)
        width = evaluator.terms().value(body, "width", ANY_INTEGER)
        if not 0 < width <= s.CONTEXT_AT + limits.CONTEXT_BITS - start:
            most = f"all have {limits.CONTEXT_BITS} at most"
            raise error(
                f"a field of the context has 1 bit or more, and {most}", body["width"].where
            )
        fields[name.text], start = tuple(range(start, start + width)), start + width
    return fields


class Carried:
    """Works out what forms do to the context, and what it does to them.

    Attributes:
        fields: Those of the context, as an expression sees them.
    """

    def __init__(self, vocabulary: Vocabulary, context: Mapping[str, s.Bits]) -> None:
        self.fields = {name: Unknown(bits) for name, bits in context.items()}
        self._has_banks = any(names.file.bank for names in vocabulary.files.values())
        self._numbers = PointNumbers(vocabulary)
        self._banks: dict[int, Numbers] = {}

    def sets(self, point: Point, context: Environment) -> Numbers:
        """Return the value that a form gives to each field that it may change."""
        written, found = point.row.declaration.map("sets_context"), []
        for name, key in written.keys.items():
            allowed = range(1 << len(look_up("field of the context", key, self.fields).bits))
            tree = self._numbers.tree(written.scalar(name), point, context, allowed, f"'{name}'")
            found.append((name, tree))
        return tuple((name, tree) for name, tree in found if tree is not s.ILLEGAL)

    def banks(self, arranged: Arrangement, context: Environment) -> Numbers:
        """Return the bank of each field of a layout that has one."""
        if id(arranged) not in self._banks:
            trees = ((name, self._bank(node, context)) for name, node in arranged.banks.items())
            self._banks[id(arranged)] = tuple(pair for pair in trees if pair[1] is not s.ILLEGAL)
        return self._banks[id(arranged)]

    def _bank(self, node: Scalar, context: Environment) -> s.Syntax:
        if not self._has_banks:
            raise error("no register file has a 'bank', which says how large one is", node.where)
        term = self._numbers.term(node, ())
        tree = term.tree(Place(context, context), range(limits.BANKS), "a bank")
        # The runtimes look for a bank only once an instruction has set the context.
        if not _starts_at_zero(tree):
            raise error("while all of the context is 0, a bank must be 0", node.where)
        return tree


def _starts_at_zero(node: s.Syntax) -> bool:
    code = s.mask_of(at for at, bit in enumerate(s.bits_of(node)) if bit < s.CONTEXT_AT)
    if type(node) is s.Choice:
        reached = (to for values, to in node.ranges() if any(not v & ~code for v in values))
        return all(map(_starts_at_zero, reached))
    if type(node) is s.Number:
        return not code and not node.plus
    below = s.shown_under(node)
    return all(map(_starts_at_zero, below)) if below else not any(s.numbers_in(node))
