"""Formulas: expressions that may read fields, whose values are not known until there are bytes.

A formula is never translated for the outputs. It is tried on every value of the bits that it
mentions, and the answers become a table. For a line `a * field + b`, two values are enough.
"""

import ast
import re
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, cast

from tablegen.diagnostics import TablegenError, UnplacedError, error, placed_at, with_notes
from tablegen.evaluate.axes import check_let_names, in_order_of_need
from tablegen.evaluate.evaluator import Evaluator
from tablegen.expressions import trees
from tablegen.expressions.converters import ANYTHING
from tablegen.expressions.scopes import Scope
from tablegen.expressions.values import Map, fingerprint, plain, show
from tablegen.model.instructions.syntax import CONTEXT_AT, FEATURES_AT, Bits, values_of
from tablegen.source.nodes import ListNode, MapNode, Node, Scalar

Environment = Mapping[str, Any]
# Functions make equal maps again and again, so those of up to this size are compared by content.
_SMALL_MAP = 16
# In combinations, of which each form has one allowance.
_COST_OF_A_VALUE = 30


class Unknown(NamedTuple):
    """A value that some bits of the instruction hold, shifted left by `shift`; or a feature."""

    bits: Bits
    signed: bool = False
    shift: int = 0

    def value(self, raw: int) -> int:
        if FEATURES_AT <= self.bits[0] < CONTEXT_AT:
            return bool(raw)
        sign = self.signed << len(self.bits) - 1
        return (raw ^ sign) - sign << self.shift

    def raw(self, value: int) -> int | None:
        """Return the bits that hold `value`, if any do."""
        raw = value >> self.shift & (1 << len(self.bits)) - 1
        return raw if self.value(raw) == value else None


class _NoBits:
    """Stands where a field has no bits."""


# A field in a trailing word that this form lacks. Whatever reads it is illegal.
ABSENT = _NoBits()
# A field of some other layout.
FOREIGN = _NoBits()


_OWN_KEYS = frozenset([str, bool, type(None), Unknown, _NoBits])


def key_of(values: Iterable[Any]) -> tuple[Any, ...]:
    """Return a key for a cache, which must keep the values too."""
    return tuple([v if type(v) in _OWN_KEYS else _key(v) for v in values])


def _key(value: Any) -> Any:
    if type(value) is Map and len(value) <= _SMALL_MAP:
        return (Map, *key_of(value), *key_of(value.values()))
    return fingerprint((value,))


def sliced(value: Any, places: Sequence[int]) -> Any:
    """Return the bits of a field or a number at `places`, the least significant first."""
    if type(value) is Unknown:
        held = [place - value.shift for place in places]
        zeros = next((at for at, place in enumerate(held) if place >= 0), len(held))
        if any(place < 0 for place in held[zeros:]):
            raise UnplacedError("the bits that a scale leaves out can only come last in a slice")
        if any(place >= len(value.bits) for place in held):
            raise UnplacedError(f"this field has no bit {max(places)}")
        bits = tuple(value.bits[place] for place in held[zeros:])
        return Unknown(bits, False, zeros) if bits else 0
    if isinstance(value, int):
        return sum((value >> place & 1) << at for at, place in enumerate(places))
    if isinstance(value, _NoBits):
        return value
    raise UnplacedError(f"expected a field or a number, not {show(value)}")


class Input(NamedTuple):
    """A local name that a formula mentions or, with `places`, some of its bits."""

    name: str
    places: tuple[int, ...] = ()
    signed: bool = False


def widened(names: Scope, more: Collection[str]) -> Scope:
    """Return a scope with more names. A set may have thousands, so they are not copied."""
    return ChainMap({name: name for name in more}, cast(Any, names)) if more else names


class FormulaScope(NamedTuple):
    """The local names of some formulas.

    Attributes:
        fields: Those that `name[7:0]` slices.
        lets: Expressions that stand in wherever their name is mentioned.
    """

    evaluator: Evaluator
    names: Scope
    fields: Collection[str]
    lets: Mapping[str, ast.expr]

    def parse(self, text: str, node: Scalar) -> ast.expr:
        """Return the tree of an expression that is written in `node`, with its `let`s in place."""
        with placed_at(node.where):
            tree = trees.parse(text)
        inlined: ast.expr = _Inliner(self.lets, tree).visit(tree)
        return inlined

    def with_lets(self, section: MapNode, arguments: Collection[str]) -> "FormulaScope":
        """Return the same with some `let`s, which are inlined so that they can hold fields."""
        check_let_names(section, arguments)
        names, globals_ = list(section.keys), self.evaluator.globals
        mentions, places = {}, {}
        for at, (name, node) in enumerate(section.entries.items()):
            places[name] = node if isinstance(node, Scalar) else section.keys[name]
            tree = self.parse(_as_expression(node), places[name])
            words = [word for word in ast.walk(tree) if isinstance(word, ast.Name)]
            looping = {word.id for word in words if isinstance(word.ctx, ast.Store)}
            # Until it is declared, a `let` does not hide a field or a global of its name.
            visible = (self.names, globals_.values, globals_.functions, globals_.bare_names())
            hidden = {later for later in names[at:] if any(later in each for each in visible)}
            mentions[name] = sorted({word.id for word in words} - looping - hidden)
        lets: dict[str, ast.expr] = {}
        for name in in_order_of_need(mentions, lambda name: places[name].where):
            scope = self._replace(lets={n: lets[n] for n in mentions[name] if n in lets})
            lets[name] = scope.parse(_as_expression(section[name]), places[name])
            Formula(lets[name], scope, places[name])
        return self._replace(lets=lets)


def _as_expression(node: Node) -> str:
    if isinstance(node, ListNode):
        return f"[{', '.join(f'({_as_expression(item)})' for item in node.items)}]"
    if isinstance(node, MapNode):
        pairs = (map(_as_expression, (key, node[text])) for text, key in node.keys.items())
        return "{" + ", ".join(f"{key}: ({value})" for key, value in pairs) + "}"
    assert isinstance(node, Scalar)
    with placed_at(node.where):
        return node.text[1:] if node.is_expression else repr(plain(ANYTHING.read(node)))


def _unparsed(tree: ast.expr) -> str:
    """Return the text of a tree. Python 3.11 cannot write all that may stand in an f-string."""
    if not any(isinstance(part, ast.JoinedStr) for part in ast.walk(tree)):
        return ast.unparse(tree)
    masker = _BraceMasker()
    text = ast.unparse(masker.visit(deepcopy(tree)))
    return re.sub(r"_in_braces_(\d+)", lambda name: f"({masker.texts[int(name[1])]})", text)


class _BraceMasker(ast.NodeTransformer):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        self.texts.append(_unparsed(node.value))
        node.value = ast.Name(f"_in_braces_{len(self.texts) - 1}")
        return self.generic_visit(node)


class _Inliner(ast.NodeTransformer):
    def __init__(self, lets: Mapping[str, ast.expr], tree: ast.expr) -> None:
        names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
        self._lets = lets
        self._loop_variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_let = node.id in self._lets and node.id not in self._loop_variables
        return deepcopy(self._lets[node.id]) if is_let else node


class _Slicer(ast.NodeTransformer):
    """Gives each slice of a field a name of its own, so that only those bits are tried.

    So it does for `signed(field)`, which needs the field's width and not just its value.
    """

    def __init__(self, scope: FormulaScope) -> None:
        self._scope, self._fields = scope, scope.fields
        self.slices: dict[str, Input] = {}

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(name)) if name in self._scope.evaluator.globals.functions:
                return node
            case ast.Call(ast.Name("signed"), [ast.Name(name)], []) if (
                name in self.slices or name in self._scope.names
            ):
                field = self.slices.get(name, Input(name))
                self.slices[f"{name}__signed"] = field._replace(signed=True)
                return ast.Name(f"{name}__signed")
            case ast.Call(ast.Name("signed")):
                raise UnplacedError("signed() takes a field or a slice of one")
            case ast.Call(ast.Name("unsigned"), [value, bits], []):
                return ast.BinOp(value, ast.Mod(), ast.BinOp(ast.Constant(1), ast.LShift(), bits))
            case ast.Call(ast.Name("unsigned")):
                raise UnplacedError("wrong arguments: it is unsigned(value, bits)")
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.value, ast.Name):
            return node
        whole = self.slices.get(node.value.id)
        if not whole and node.value.id not in self._fields:
            return node
        places = _places(node.slice)
        if len(set(places)) < len(places):
            raise UnplacedError("this slice takes a bit twice")
        found = Input(whole.name if whole else node.value.id, places)
        if whole and whole.places:
            if max(places) >= len(whole.places):
                raise UnplacedError(f"this field has no bit {max(places)}")
            found = Input(whole.name, tuple(whole.places[place] for place in places))
        name = f"{found.name}__{'_'.join(map(str, found.places))}"
        self.slices[name] = found
        return ast.Name(name)


def _places(node: ast.expr) -> tuple[int, ...]:
    match node:
        case ast.Constant(int(bit)) if bit < 64:
            return (bit,)
        case ast.Slice(ast.Constant(int(high)), ast.Constant(int(low)), None) if low <= high < 64:
            return tuple(range(low, high + 1))
        case ast.Tuple([_, *_] as parts):
            return tuple(place for part in reversed(parts) for place in _places(part))
    raise UnplacedError(
        "the bits of a field are written as in a layout: [3], [7:0] or [15:14, 3:0]"
    )


class Formula:
    """A compiled expression.

    Attributes:
        names: The local names that it mentions.
        is_name: It is just one of them, or a slice of one.
    """

    def __init__(self, tree: ast.expr, scope: FormulaScope, node: Scalar) -> None:
        self.node, self._budget = node, scope.evaluator.budget
        slicer = _Slicer(scope)
        if any(isinstance(part, ast.Subscript | ast.Call) for part in ast.walk(tree)):
            with placed_at(node.where):
                tree = slicer.visit(deepcopy(tree))
        local = widened(scope.names, slicer.slices)
        written = Scalar(node.file, node.line, node.column, f"= {_unparsed(tree)}", False)
        self._term = scope.evaluator.terms(local).term(written, ANYTHING)
        self._inputs = [slicer.slices.get(key, Input(key)) for key in self._term.keys]
        self.is_name = isinstance(tree, ast.Name) and tree.id in local
        self.names = frozenset(each.name for each in self._inputs)
        self._tree = tree
        self._results: dict[tuple[Any, ...], tuple[dict[Any, Any], list[Any]]] = {}
        self._columns: dict[tuple[Any, ...], tuple[list[Any], list[Any]]] = {}
        self._known: dict[tuple[Any, ...], tuple[Any, list[Any]]] = {}

    def inputs(self, env: Environment) -> list[Any]:
        """Return the value of each name that it mentions, known or not."""
        values = []
        for name, places, signed in self._inputs:
            if (value := env[name]) is FOREIGN:
                raise error(f"this instruction's layout has no field '{name}'", self.node.where)
            try:
                value = sliced(value, places) if places else value
            except UnplacedError as mistake:
                raise error(f"{name}: {mistake}", self.node.where) from None
            if signed and type(value) is Unknown:
                value = value._replace(signed=True)
            elif signed and places and type(value) is int:
                value -= value >> len(places) - 1 << len(places)
            values.append(value)
        return values

    def is_line_in(self, position: int) -> bool:
        """Say whether it is `a * x + b`, where only `x` depends on the input at `position`."""
        return _degree(self._tree, self._term.keys[position]) == 1

    def field(self, env: Environment) -> Any:
        """Return the field that it stands for if it is just that, even an absent one; else None."""
        value = self.inputs(env)[0] if self.is_name else None
        return value if type(value) is Unknown or value is ABSENT else None

    def over(self, inputs: list[Any], bits: Bits, values: Sequence[int]) -> list[Any]:
        """Return its result at some `values` of `bits`, which hold all that `inputs` leave open."""
        open_ = [at for at, value in enumerate(inputs) if type(value) is Unknown]
        if not open_:
            return [self.at(inputs)] * len(values)
        self.spend(len(values))
        asked = (key_of(inputs), bits, tuple(values))
        if asked in self._columns:
            return self._columns[asked][0]
        key = key_of([Unknown(()) if type(value) is Unknown else value for value in inputs])
        results = self._results.setdefault(key, ({}, inputs))[0]
        points = list(zip(*(_column(inputs[at], bits, values) for at in open_), strict=True))
        for point in dict.fromkeys(points):
            if point not in results:
                results[point] = self._at(inputs, dict(zip(open_, point, strict=True)))
        self._columns[asked] = (list(map(results.__getitem__, points)), inputs)
        return self._columns[asked][0]

    def at(self, inputs: list[Any]) -> Any:
        """Return its result for inputs that are all known."""
        if self.is_name:
            return inputs[0]
        if (key := key_of(inputs)) not in self._known:
            self._known[key] = (self._at(inputs, {}), inputs)
        return self._known[key][0]

    def spend(self, combinations: int) -> None:
        """Take from the allowance, and blame this formula if it runs out."""
        try:
            self._budget.spend(combinations)
        except UnplacedError as mistake:
            raise mistake.at(self.node.where) from None

    def _at(self, inputs: list[Any], tried: Mapping[int, int]) -> Any:
        env = {key: tried.get(at, inputs[at]) for at, key in enumerate(self._term.keys)}
        self.spend(_COST_OF_A_VALUE)
        try:
            return self._term.at(env)
        except TablegenError as failure:
            settings = ", ".join(f"{self._inputs[at].name}={tried[at]}" for at in tried)
            raise with_notes(failure, [f"with {settings}"] if tried else []) from None


def _degree(tree: ast.expr, name: str) -> int:
    """Return 0 for a tree that lacks `name`, 1 for a line in it, and more for any other."""
    match tree:
        case ast.Name():
            return int(tree.id == name)
        case ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Invert(), operand):
            return _degree(operand, name)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return max(_degree(left, name), _degree(right, name))
        case ast.BinOp(left, ast.Mult(), right):
            return _degree(left, name) + _degree(right, name)
        case ast.BinOp(left, ast.LShift(), right):
            return _degree(left, name) + 2 * _degree(right, name)
    return 2 * any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(tree))


def _column(unknown: Unknown, bits: Bits, values: Sequence[int]) -> list[int]:
    raws = projected(unknown.bits, bits, values)
    is_plain = not (unknown.signed or unknown.shift or unknown.bits[0] >= FEATURES_AT)
    return raws if is_plain else list(map(unknown.value, raws))


def projected(part: Bits, whole: Bits, values: Iterable[int]) -> list[int]:
    """Return the value of the bits `part` at some values of `whole`, which holds them."""
    if part == whole:
        return list(values)
    if len(whole) <= 16:
        return list(map(values_of(part, whole).__getitem__, values))
    places = list(map(whole.index, part))
    return [sliced(value, places) for value in values]


def unknown_bits(inputs: Iterable[Any]) -> Bits:
    """Return the bits that some inputs leave open, in the order of memory."""
    return tuple(sorted({bit for value in inputs if type(value) is Unknown for bit in value.bits}))
