"""Syntax trees in a snapshot: a list of nodes, each after those under it.

A node is its kind, then its attributes in the order of `kinds`. An attribute that is a tuple is
the position of a list, which many nodes share. In a list, `[first, count]` is a run of numbers.
A feature's bit is written as -1, -2 and so on, and the context's follow those of the most features.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cache, reduce
from itertools import groupby, pairwise
from operator import or_
from typing import Any, get_args

from tablegen import limits
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.styles import STYLE
from tablegen.snapshot.values import exactly, texts, within

_KINDS = {kind.__name__: kind for kind in get_args(s.Syntax)}
_NODE, _NODES = ("item", "printed"), ("items", "options", "parsed")
_LONGEST_RUN, _DEEPEST = 1 << 16, 150


class TreeWriter:
    """Numbers nodes, and keeps what is to be written of them."""

    def __init__(self) -> None:
        self._nodes: list[tuple[object, ...]] = []
        self._lists: dict[tuple[int, ...], int] = {}
        self._numbers: dict[s.Syntax, int] = {}
        self._kinds: dict[type, tuple[int, tuple[str, ...]]] = {}
        self._of_nodes = cache(lambda nodes: self._list(map(self.number, nodes)))
        self.bits: Callable[[s.Bits], int] = cache(
            lambda bits: self._list(b if b < s.FEATURES_AT else s.FEATURES_AT - 1 - b for b in bits)
        )

    def _list(self, numbers: Iterable[int]) -> int:
        return self._lists.setdefault(tuple(numbers), len(self._lists))

    def number(self, node: s.Syntax) -> int:
        """Return the position of a node."""
        if (number := self._numbers.get(node)) is None:
            if type(node) not in self._kinds:
                names = tuple(field.name for field in fields(node) if field.name != "mask")
                self._kinds[type(node)] = len(self._kinds), names
            kind, names = self._kinds[type(node)]
            self._nodes.append((kind, *(self._written(n, getattr(node, n)) for n in names)))
            number = self._numbers[node] = len(self._nodes) - 1
        return number

    def _written(self, name: str, value: Any) -> object:
        if name in _NODES:
            return self._of_nodes(value)
        if name in _NODE:
            return self.number(value)
        if name == "bits":
            return self.bits(value)
        if name == "traits":
            return {key: each for key, each in value._asdict().items() if each} or None
        if isinstance(value, s.Register):
            return value[:] if value.is_any else value[:4]
        return self._list(value) if name == "starts" else value

    def data(self) -> dict[str, object]:
        """Return all that was numbered."""
        return {
            "kinds": [(kind.__name__, *names) for kind, (_, names) in self._kinds.items()],
            "lists": [tuple(_runs(numbers)) for numbers in self._lists],
            "nodes": self._nodes,
        }


def _runs(numbers: Sequence[int]) -> Iterator[int | tuple[int, int]]:
    for _, group in groupby(enumerate(numbers), lambda item: item[1] - item[0]):
        run = [number for _, number in group]
        yield from [(run[0], len(run))] if len(run) > 2 else run


class TreeReader:
    """Undoes `TreeWriter`. Raises `ValueError`, `TypeError` or `LookupError` for damage."""

    def __init__(self, data: Any, features: int) -> None:
        self._lists, self._features = exactly(list, data["lists"]), features
        self._nodes: list[s.Syntax] = []
        self._depths: dict[s.Syntax, int] = {}
        self._list = cache(self._read_list)
        self._of_nodes = cache(lambda at: tuple(map(self.node, self._list(at))))
        self._below = cache(self._mask_and_depth)
        self.bits: Callable[[int], s.Bits] = cache(lambda at: tuple(map(self._bit, self._list(at))))
        kinds = [(_KINDS[name], names) for name, *names in data["kinds"]]
        types = {kind: {field.name: field.type for field in fields(kind)} for kind, _ in kinds}
        for number, *values in data["nodes"]:
            kind, names = kinds[within(range(len(kinds)), number)]
            written = zip(names, values, strict=True)
            self._add(kind(0, **{n: self._read(n, types[kind][n], v) for n, v in written}))

    def node(self, number: Any) -> s.Syntax:
        """Return the node at a position."""
        return self._nodes[within(range(len(self._nodes)), number)]

    def _read_list(self, at: Any) -> tuple[int, ...]:
        numbers: list[int] = []
        for item in exactly(list, self._lists[within(range(len(self._lists)), at)]):
            first, count = item if isinstance(item, list) else (item, 1)
            numbers += range(exactly(int, first), first + within(range(_LONGEST_RUN), count))
        return tuple(numbers)

    def _bit(self, bit: int) -> int:
        if not 0 <= s.FEATURES_AT - 1 - bit - s.CONTEXT_AT < limits.CONTEXT_BITS:
            within(range(-self._features, s.FEATURES_AT), bit)
        return bit if bit >= 0 else s.FEATURES_AT - 1 - bit

    def _read(self, name: str, type_: object, value: Any) -> object:
        if name in _NODES:
            return self._of_nodes(value)
        if name in _NODE:
            return self.node(value)
        if name in ("bits", "starts"):
            return self.bits(value) if name == "bits" else self._list(value)
        if name == "traits":
            return _read_traits(value) if value else s.NO_TRAITS
        if name == "meaning" and value is not None:
            return read_register(value) if isinstance(value, list) else exactly(int, value)
        if name == "style" and not STYLE.fullmatch(exactly(str, value)):
            raise ValueError(f"{value[:40]} is no format of a number")
        # The rest are truth values, text and numbers. Some of those were given as each other.
        if name != "meaning" and not isinstance(value, int if type_ in (int, bool) else str):
            raise ValueError(f"{str(value)[:40]} cannot be a node's {name}")
        return value

    def _mask_and_depth(self, nodes: Sequence[s.Syntax]) -> tuple[int, int]:
        mask = reduce(or_, {node.mask for node in nodes}, 0)
        return mask, max(map(self._depths.__getitem__, nodes), default=0)

    def _add(self, node: s.Syntax) -> None:
        if isinstance(node, s.Choice):
            bounds = (*node.starts, 1 << len(node.bits))
            is_rising = all(low < high for low, high in pairwise(bounds))
            if bounds[0] or not is_rising or len(node.starts) != len(node.options):
                raise ValueError("a choice does not have one option for each value")
        if isinstance(node, s.Number) and not node.bits:
            raise ValueError("a number has no bits")
        mask, depth = self._below(s.children_of(node))
        object.__setattr__(node, "mask", mask | s.mask_of(s.bits_of(node)))
        if isinstance(node, s.Illegal):
            node = s.ILLEGAL
        elif isinstance(node, s.Word) and (node.text, node.meaning) == ("", None):
            node = s.EMPTY
        self._depths[node] = within(range(_DEEPEST), depth + 1)
        self._nodes.append(node)


def _read_traits(data: Any) -> s.Traits:
    def read(key: str, value: Any) -> Any:
        return texts(value) if key == "applies" else exactly(type(defaults[key]), value)

    defaults = s.NO_TRAITS._asdict()
    return s.Traits(**{key: read(key, value) for key, value in exactly(dict, data).items()})


def read_register(data: Any) -> s.Register:
    """Return a register that was written as the tuple that it is."""
    types = (str, str, int, int, bool)[: max(4, len(data))]
    values: list[Any] = [exactly(of, value) for of, value in zip(types, data, strict=True)]
    return s.Register(*values)
