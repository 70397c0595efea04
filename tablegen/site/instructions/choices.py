"""Sums up all that an operand can print, as `v0…v255`, `-16…64` and `offset:0…4095`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, product
from math import prod
from typing import NamedTuple

from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.site.instructions.texts import FEATURES

# Stands for the register or the number within `-x` or `sext(x)`.
_INNER = "x"
_MOST_COMBINED = 8
_MOST_ALIKE = 12
_MOST_LISTED = 48
_RANGE_ENDS = (r"\w+…", r"…\w+")
_NUMBERED = re.compile(r"(|.*[^\w.-])(-?\d+|0x[\da-f]+)([^\w.]*)")


class _TextRuns(NamedTuple):
    registers: tuple[s.Register, ...] = ()
    others: tuple[str, ...] = ()


@cache
def choices_of(node: s.Syntax, features: int) -> Sequence[str]:
    """Return what `node` prints and also parses on a machine. It has "" if that may be nothing."""
    registers, others = _texts(node, features)
    return [*_register_runs(registers), *_folded(dict.fromkeys(t.strip(", ") for t in others))]


@cache
def _texts(node: s.Syntax, features: int) -> _TextRuns:
    if isinstance(node, s.Word):
        if isinstance(node.meaning, s.Register) and node.text:
            return _TextRuns((node.meaning._replace(name=node.text.strip(", ")),))
        return _TextRuns((), (node.text,))
    if isinstance(node, s.Number):
        return _TextRuns((), (_range_of(node),))
    if isinstance(node, s.Spellings) and not node.parsed:
        return _TextRuns()
    below = _possible(node, features) if isinstance(node, s.Choice) else s.shown_under(node)
    parts = [_texts(child, features & child.mask) for child in below]
    if isinstance(node, s.Choice | s.Illegal):
        return _united(parts)
    return _chained(parts)


def _possible(node: s.Choice, features: int) -> Iterable[s.Syntax]:
    known, value = s.extract(FEATURES, node.bits), s.extract(features, node.bits)
    return dict.fromkeys(
        option
        for values, option in node.ranges()
        if not known or any(each & known == value for each in values)
    )


def _range_of(node: s.Number) -> str:
    values = node.values()
    steps = f" by {values.step}" if values.step > 1 else ""
    return f"{node.text(node.raw(values[0]))}…{node.text(node.raw(values[-1]))}{steps}"


def _united(parts: Sequence[_TextRuns]) -> _TextRuns:
    registers = dict.fromkeys(register for part in parts for register in part.registers)
    others = dict.fromkeys(text for part in parts for text in part.others)
    return _TextRuns(tuple(registers), tuple(others))


def _chained(parts: Sequence[_TextRuns]) -> _TextRuns:
    if _TextRuns() in parts:
        return _TextRuns()
    parts = [part for part in parts if part != _TextRuns((), ("",))]
    if len(parts) == 1:
        return parts[0]
    options = [[_INNER] if part.registers else _folded(part.others) for part in parts]
    if prod(map(len, options)) > _MOST_COMBINED:
        options = [[_alternatives(each)] for each in options]
    texts = ("".join(pieces) for pieces in product(*options))
    around = _TextRuns((), tuple(text for text in texts if not _is_bare(text)))
    return _united([*(part for part in parts if part.registers), around])


def _is_bare(text: str) -> bool:
    """Say whether nothing stands around the inner operand, but perhaps further operands."""
    return _INNER in text.strip(", ").split(", ") and not text.strip(", ").endswith(("]", ")"))


def _alternatives(texts: Sequence[str]) -> str:
    listed = " | ".join(filter(None, texts))
    return listed if len(texts) == 1 else f"[{listed}]" if "" in texts else f"{{{listed}}}"


def _register_runs(registers: Iterable[s.Register]) -> Iterator[str]:
    rising = sorted(registers, key=lambda register: (register.size, register.first))
    alike = grouped(((register.file, register.size), register.name) for register in rising)
    for names in sorted(alike.values(), key=len, reverse=True):
        is_run = len(names) > _MOST_ALIKE or (
            len(names) > 2 and len({re.sub(r"\d+", "", name) for name in names}) == 1
        )
        yield from [f"{names[0]}…{names[-1]}"] if is_run else names


def _folded(texts: Collection[str]) -> list[str]:
    """Return `texts` with runs of numbers as ranges, and long lists cut short."""
    families: defaultdict[tuple[str, str | None], list[str]] = defaultdict(list)
    ends = {re.sub(end, "", text) for text in texts if "…" in text for end in _RANGE_ENDS}
    for text in (text for text in texts if "…" in text or text not in ends):
        if found := _NUMBERED.fullmatch(text):
            families[found[1], found[3]].append(found[2])
        else:
            families[text, None] = []
    heads = defaultdict(list)
    for (before, after), numbers in families.items():
        for text in [before] if after is None else (before + run + after for run in _runs(numbers)):
            heads[text.partition(":[")[0]].append(text)
    listed = [
        text
        for alike in heads.values()
        for text in (alike if len(alike) <= 4 else [f"{alike[0]} and {len(alike) - 1} like it"])
    ]
    rest = len(listed) - _MOST_LISTED
    return [*listed[:_MOST_LISTED], f"and {rest} more"] if rest > 1 else listed


def _runs(numbers: Iterable[str]) -> Iterator[str]:
    def value(number: str) -> int:
        return int(number, 16 if number.startswith("0x") else 10)

    pairs = enumerate(sorted(numbers, key=value))
    for _, run in groupby(pairs, lambda pair: value(pair[1]) - pair[0]):
        texts = [text for _, text in run]
        yield from [f"{texts[0]}…{texts[-1]}"] if len(texts) > 2 else texts
