"""Lists: several items in one placeholder, as in `op_sel:[0,1,0]` and `{ra, s0-s3}`."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any, TypeGuard

from tablegen import limits
from tablegen.diagnostics import UnplacedError, error
from tablegen.evaluate.instructions.formulas import Environment, Formula, unknown_bits
from tablegen.expressions.values import show
from tablegen.model.instructions import syntax as s

_NUMBERED = re.compile(r"(.*?)(\d{1,9})")


class ListLoop:
    """The `for` of a list. An expression without one is a list of values, which are its items.

    Attributes:
        item: The placeholder that it repeats, in which its `names` may stand.
        computed: What it runs over, but for lists in brackets, whose cells may be fields.
    """

    def __init__(self, written: ast.expr, formula: Callable[[ast.expr], Formula]) -> None:
        self.item: ast.expr = ast.Name("item")
        self.names, columns = ["item"], [written]
        if isinstance(written, ast.ListComp):
            self.item, (self.names, columns) = written.elt, _loop_of(written)
        self._cells = [list(map(formula, c.elts)) if _has_cells(c) else None for c in columns]
        self.computed = [formula(column) for column in columns if not _has_cells(column)]

    def rounds(self, results: Sequence[Any], env: Environment) -> Iterator[Environment]:
        """Yield `env` with the names of each item, given the results of `computed`."""
        rest = map(_listed, results)
        columns = [next(rest) if cells is None else cells for cells in self._cells]
        for row in zip(*columns, strict=False):
            values = (_value(cell, env) if isinstance(cell, Formula) else cell for cell in row)
            yield {**env, **dict(zip(self.names, values, strict=True))}


def _loop_of(written: ast.ListComp) -> tuple[list[str], list[ast.expr]]:
    """Return the names of a `for`, and what each runs over."""
    match written.generators:
        case [ast.comprehension(ast.Name(name), column, [])]:
            return [name], [column]
        case [ast.comprehension(ast.Tuple(targets), ast.Call(ast.Name("zip"), columns, []), [])]:
            names = [each.id for each in targets if isinstance(each, ast.Name)]
            if len(names) == len(targets) == len(columns):
                return names, columns
    raise UnplacedError("in list(), write [ITEM for a in A], or [ITEM for a, b in zip(A, B)]")


def _has_cells(column: ast.expr) -> TypeGuard[ast.List]:
    return isinstance(column, ast.List) and not any(type(e) is ast.Starred for e in column.elts)


def _listed(value: Any) -> Sequence[Any]:
    if not isinstance(value, tuple) or len(value) > limits.SYNTAX_NODES:
        raise UnplacedError(f"expected a list of at most {limits.SYNTAX_NODES}, not {show(value)}")
    return value


def _value(cell: Formula, env: Environment) -> Any:
    if (field := cell.field(env)) is not None:
        return field
    if unknown_bits(inputs := cell.inputs(env)):
        message = "a list's 'for' runs over fields or plain values, not over formulas"
        raise error(message, cell.node.where)
    return cell.at(inputs)


def list_syntax(
    trees: s.Trees, items: Sequence[s.Syntax], between: Any, run: Any, padding: Any, longest: Any
) -> s.Syntax:
    """Return the tree of some items, with the other arguments of `list()`."""
    if not isinstance(between, str) or not isinstance(run, str | None):
        raise UnplacedError(f"'between' and 'run' are text, not {show((between, run))}")
    if not isinstance(longest, int | None) or (longest or 0) > limits.SYNTAX_NODES:
        raise UnplacedError(f"'longest' is at most {limits.SYNTAX_NODES}, not {show(longest)}")
    if longest is not None and padding is None:
        raise UnplacedError("'longest' needs a 'padding'")
    if run is not None and padding is not None:
        raise UnplacedError("a list has a 'run' or a 'padding', and not both")
    separator = trees.word(s.check_text(str(between)))
    if run is None and padding is None:
        return trees.series([*chain.from_iterable((separator, item) for item in items)][1:])
    bits = s.bits_in(s.mask_of(bit for item in items for bit in s.bits_in(item.mask)))
    if len(bits) > limits.TABLE_BITS:
        most = f"at most {limits.TABLE_BITS} bits, and these read {len(bits)}"
        raise UnplacedError(f"with 'run' or 'padding', the items of a list read {most}")

    def option(value: int) -> s.Syntax:
        words = [word for item in items for word in _words(item, s.deposit(value, bits))]
        if None in words:
            return s.ILLEGAL
        texts = [word.text for word in words if word and word.text]
        spellings = [texts] if run is None else [list(_runs(texts, run))]
        if padding is not None:
            spellings += _padded(texts, str(padding), longest or 0)
        shown = [trees.word(s.check_text(between.join(each))) for each in spellings]
        registers = (w.meaning for w in words if w and isinstance(w.meaning, s.Register))
        unshown = (trees.word("", register) for register in registers)
        return trees.series([trees.spellings(shown[0], shown), *unshown])

    return trees.table(bits, list(map(option, range(1 << len(bits)))))


def _words(node: s.Syntax, word: int) -> list[s.Word | None]:
    """Return what an item prints for some bits. None stands for illegal ones."""
    match node:
        case s.Word():
            return [node]
        case s.Illegal():
            return [None]
        case s.Number():
            return [s.Word(0, node.text(s.extract(word, node.bits)), None)]
        case s.Choice():
            return _words(node.pick(s.extract(word, node.bits)), word)
        case s.Spellings() | s.Operand():
            return _words(s.shown_under(node)[0], word)
    raise UnplacedError("with 'run' or 'padding', each item of a list is one word")


def _runs(texts: Sequence[str], mark: str) -> Iterator[str]:
    """Yield the texts, with each run such as s0, s1, s2 as its two ends around `mark`."""

    def run_of(entry: tuple[int, str]) -> tuple[str, int]:
        at, text = entry
        found = _NUMBERED.fullmatch(text)
        return (found[1], int(found[2]) - at) if found else (text, at)

    for _, entries in groupby(enumerate(texts), run_of):
        first, *rest = (text for _, text in entries)
        yield mark.join([first, *rest[-1:]])


def _padded(texts: list[str], padding: str, longest: int) -> Iterator[list[str]]:
    """Yield the lists that differ from `texts` just in how much padding they end with."""
    full = texts + [padding] * (longest - len(texts))
    for length in range(1, len(full) + 1):
        if {*full[length:]} <= {padding}:
            yield full[:length]
