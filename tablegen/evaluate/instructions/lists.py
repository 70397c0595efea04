"""Lists: several items in one placeholder, as in `op_sel:[0,1,0]` and `{ra, s0-s3}`."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import Any

from tablegen import limits
from tablegen.diagnostics import UnplacedError
from tablegen.expressions.values import show
from tablegen.model.instructions import syntax as s

_NUMBERED = re.compile(r"(.*?)(\d{1,9})")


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
