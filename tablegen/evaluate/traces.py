"""What a value is made of, as far as the text of an expression tells. `bases.py` asks.

`opcode + 1` is made of `opcode`; `table[opcode]`, `opcode > 3` and `len(opcodes)` are not.
"""

import ast
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

from tablegen import model as m
from tablegen.source.nodes import INTEGER

# A step into a list or a map is a position, a key, or one of these.
ANY_ITEM, KEYS = "[*]", "[keys]"
Step: TypeAlias = str | int


class Trace(NamedTuple):
    """A number in some base, or a record or a member of some type, and where it lies in a value.

    `{code: [0x10]}` has one trace, with the path `("code", 0)` and the end 16.
    """

    path: tuple[Step, ...]
    end: int | str


Traces: TypeAlias = frozenset[Trace]
Scope: TypeAlias = Mapping[str, Callable[[], Traces]]

NONE: Traces = frozenset()
_BASES = {"x": 16, "o": 8, "b": 2}
# Past these, a list is no row of cells, and a value that holds itself must end somewhere.
_MOST_POSITIONS, _DEEPEST = 32, 8


def join(parts: Iterable[Traces]) -> Traces:
    return NONE.union(*parts)


def inside(step: Step, traces: Traces) -> Traces:
    return frozenset(Trace((step, *path), end) for path, end in traces if len(path) < _DEEPEST)


def item_at(step: Step, traces: Traces) -> Traces:
    def leads_there(first: Step) -> bool:
        return first == step or (KEYS not in (first, step) and ANY_ITEM in (first, step))

    return frozenset(Trace(path[1:], end) for path, end in traces if path and leads_there(path[0]))


def sequence(items: Sequence[Traces]) -> Traces:
    if len(items) > _MOST_POSITIONS:
        return inside(ANY_ITEM, join(items))
    return join(inside(position, item) for position, item in enumerate(items))


def of_number(text: str) -> Traces:
    base = _BASES.get(text.lstrip("+-")[1:2].lower())
    return frozenset([Trace((), base)]) if base and INTEGER.fullmatch(text) else NONE


def of_name(name: str) -> Traces:
    return frozenset([Trace((), name)])


def of_type(type_: m.Type) -> Traces:
    """Return the records and members that a type can hold."""
    if isinstance(type_, m.OptionalType):
        return of_type(type_.item)
    if isinstance(type_, m.ListType | m.MapType):
        keys = inside(KEYS, of_type(type_.key)) if isinstance(type_, m.MapType) else NONE
        return keys | inside(ANY_ITEM, of_type(type_.item))
    return of_name(str(type_)) if isinstance(type_, m.RefType | m.EnumType | m.FlagsType) else NONE


class Names(Protocol):
    """The declarations that an expression can reach."""

    def global_name(self, name: str) -> Traces: ...
    def part(self, step: Step, traces: Traces) -> Traces: ...
    def number(self, traces: Traces) -> Traces: ...
    def is_function(self, name: str) -> bool: ...
    def call(self, name: str, given: Sequence[Traces], named: Mapping[str, Traces]) -> Traces: ...


class Expression:
    """The traces of one expression. One that does not parse has none; the compiler reports it."""

    def __init__(self, text: str, names: Names) -> None:
        self._source, self._names = f"({text}\n)".encode(errors="replace"), names

    def traces(self, scope: Scope) -> Traces:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self._source, mode="eval")
        except (SyntaxError, ValueError, MemoryError):
            return NONE
        return self._of(tree.body, scope)

    def _of(self, node: ast.expr, scope: Scope) -> Traces:
        of = partial(self._of, scope=scope)
        match node:
            case ast.Constant(value=int()):
                line = self._source.splitlines()[node.lineno - 1]
                return of_number(line[node.col_offset : node.end_col_offset].decode())
            case ast.Name(name):
                return scope[name]() if name in scope else self._names.global_name(name)
            case ast.Attribute(value, name):
                return self._names.part(name, of(value))
            case ast.Subscript(value, ast.Slice()):
                return inside(ANY_ITEM, item_at(ANY_ITEM, of(value)))
            case ast.Subscript(value, index):
                return self._names.part(_step(index), of(value))
            case ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Invert(), operand):
                return of(operand)
            case ast.BinOp(left, ast.RShift() | ast.LShift() | ast.FloorDiv() | ast.Mod(), _):
                return of(left)
            case ast.BinOp(left, _, right):
                joined = of(left) | of(right)
                items = inside(ANY_ITEM, item_at(ANY_ITEM, joined))  # Joined lists lose positions.
                return items | frozenset(trace for trace in joined if not trace.path)
            case ast.BoolOp(_, values):
                return join(map(of, values))
            case ast.IfExp(_, body, otherwise):
                return of(body) | of(otherwise)
            case ast.Starred(value):
                return item_at(ANY_ITEM, of(value))
            case ast.List(items) | ast.Tuple(items):
                if any(isinstance(item, ast.Starred) for item in items):
                    return inside(ANY_ITEM, join(map(of, items)))
                return sequence(list(map(of, items)))
            case ast.Dict(keys, values):
                return join(
                    inside(KEYS, of(key)) | inside(_step(key), of(value)) if key else of(value)
                    for key, value in zip(keys, values, strict=True)
                )
            case ast.ListComp(item, loops):
                return inside(ANY_ITEM, self._of(item, self._looping(loops, scope)))
            case ast.GeneratorExp(item, loops):
                return inside(ANY_ITEM, self._of(item, self._looping(loops, scope)))
            case ast.DictComp(key, value, loops):
                of = partial(self._of, scope=self._looping(loops, scope))
                return inside(KEYS, of(key)) | inside(ANY_ITEM, of(value))
            case ast.Call(ast.Attribute(value, method), arguments):
                return _method(method, of(value), arguments, list(map(of, arguments)))
            case ast.Call(ast.Name(name), arguments, keywords):
                given = list(map(of, arguments))
                if self._names.is_function(name):
                    return self._names.call(
                        name, given, {str(k.arg): of(k.value) for k in keywords}
                    )
                if name == "number":
                    return self._names.number(join(given))
                return _built_in(name, given) if given else NONE
        return NONE

    def _looping(self, loops: Sequence[ast.comprehension], outer: Scope) -> Scope:
        scope = dict(outer)

        def bind(target: ast.expr, traces: Traces) -> None:
            if isinstance(target, ast.Name):
                scope[target.id] = partial(frozenset, traces)
            elif isinstance(target, ast.Tuple | ast.List):
                for position, item in enumerate(target.elts):
                    bind(item, item_at(position, traces))

        for loop in loops:
            bind(loop.target, _looped_over(self._of(loop.iter, scope)))
        return scope


def _step(index: ast.expr) -> Step:
    match index:
        case ast.Constant(str(step) | int(step)):
            return step
    return ANY_ITEM


def _looped_over(traces: Traces) -> Traces:
    return item_at(KEYS, traces) or item_at(ANY_ITEM, traces)


def _method(
    name: str, of: Traces, arguments: Sequence[ast.expr], given: Sequence[Traces]
) -> Traces:
    keys, items = item_at(KEYS, of), item_at(ANY_ITEM, of)
    if name == "get" and arguments:
        return item_at(_step(arguments[0]), of) | join(given[1:])
    listed = {"keys": keys, "values": items, "items": sequence([keys, items])}
    return inside(ANY_ITEM, listed.get(name, NONE))


def _built_in(name: str, given: Sequence[Traces]) -> Traces:
    first, items = given[0], _looped_over(given[0])
    match name:
        case "abs" | "int" | "ceil_div":
            return first
        case "min" | "max" | "sum":
            return join(given) if len(given) > 1 and name != "sum" else items
        case "range":
            return inside(ANY_ITEM, join(given[:2]))
        case "list" | "reversed" | "sorted" | "unique":
            return inside(ANY_ITEM, items)
        case "enumerate":
            return inside(ANY_ITEM, sequence([join(given[1:]), items]))
        case "zip":
            return inside(ANY_ITEM, sequence(list(map(_looped_over, given))))
        case "dict":
            pairs = item_at(ANY_ITEM, first)
            return inside(KEYS, item_at(0, pairs)) | inside(ANY_ITEM, item_at(1, pairs))
    return NONE
