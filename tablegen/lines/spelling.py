"""What may be typed for a mnemonic, a word or the options of a choice.

The parser compares *tidy* text: in lower case, with numbers in decimal, and with a space only
between two characters of a word.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple, TypeAlias

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form

IN_WORD = re.compile(r"[\w.]", re.ASCII)
BASED = re.compile(r"(?<![\w.])(0x[0-9a-f]{1,16}|0b[01]{1,64})(?![\w.])")
_POINTED = re.compile(r"(?<![\w.])([0-9]+)\.([0-9]+)(?![\w.])")
_SPARE_SPACE = re.compile(r"(?<![\w.]) | (?![\w.])")
_ENDS_APART = re.compile(r"[\w.] +$")
# The search for ambiguities and the plan ask the same questions, one after the other.
_remembered = lru_cache(maxsize=1 << 16)


class Takes(IntEnum):
    """Which of the syntaxes that the parser takes to count."""

    PRINTED = 0
    # And the empty ones, which make an operand optional.
    OPTIONAL = 1
    ALL = 2


class Spelling(NamedTuple):
    """Tidy text, which with `apart` cannot go on from the word before it."""

    text: str
    apart: bool


# What may be typed for a choice, each with the values that it stands for.
Menu: TypeAlias = Mapping[Spelling | s.Syntax, tuple[range, ...]]


def tidy(text: str) -> str:
    """Return `text` as the parser sees it."""
    spaced = _SPARE_SPACE.sub("", " ".join(text.lower().split()))
    decimal = BASED.sub(lambda number: str(int(number[0], 0)), spaced)
    return _POINTED.sub(lambda parts: f"{parts[1]}.{parts[2].rstrip('0') or 0}", decimal)


@_remembered
def parts_of(text: str) -> tuple[Spelling, ...]:
    """Return the spelling of a word's text, and an empty one after it if a space must follow."""
    own = Spelling(tidy(text), text.startswith(" "))
    return (own, Spelling("", True)) if _ENDS_APART.search(text) else (own,)


@_remembered
def menu_of(
    width: int, starts: tuple[int, ...], options: tuple[s.Syntax, ...], takes: Takes
) -> Menu:
    """Return the menu of a choice."""
    spans: defaultdict[Spelling | s.Syntax, list[range]] = defaultdict(list)
    for start, end, option in zip(starts, (*starts[1:], 1 << width), options, strict=True):
        for spelling in _spellings(option, takes):
            spans[spelling].append(range(start, end))
    return {spelling: tuple(values) for spelling, values in spans.items()}


@_remembered
def _spellings(node: s.Syntax, takes: Takes) -> Sequence[Spelling | s.Syntax]:
    """Return what may be typed for an option, as plain text where it is that."""
    if type(node) is s.Illegal:
        return []
    if type(node) is s.Effect:
        return [Spelling("", False)]
    if type(node) is s.Word and len(parts := parts_of(node.text)) == 1:
        return parts
    if type(node) is s.Spellings:
        usual = (node.printed, s.EMPTY) if takes is Takes.OPTIONAL else (node.printed,)
        taken = [each for each in node.parsed if each in usual or takes is Takes.ALL]
        return list(dict.fromkeys(each for below in taken for each in _spellings(below, takes)))
    if type(node) is s.Operand and not ((node.expected and node.mask) or node.traits.all_or_none):
        return _spellings(node.item, takes)
    return [node]


def runs_of(items: Iterable[s.Syntax]) -> Iterator[tuple[bool, tuple[s.Syntax, ...]]]:
    """Yield the items that the parser looks at, in runs: of modifiers, and of all else."""
    for are_modifiers, run in groupby(filter(_is_parsed, items), _is_modifier):
        yield are_modifiers, tuple(run)


_is_modifier = _remembered(s.is_modifier)


@_remembered
def _is_parsed(node: s.Syntax) -> bool:
    match node:
        case s.Word():
            return bool(node.text)
        case s.Series():
            return any(map(_is_parsed, node.items))
        case s.Operand():
            return bool(node.expected) or _is_parsed(node.item)
    return not isinstance(node, s.Target | s.Extent | s.Effect)


def is_in_full(typed: str, form: Form) -> bool:
    """Say whether a tidy name is the very mnemonic of a form."""
    return typed == parts_of(form.mnemonic)[0].text


def rank(typed: str, form: Form) -> tuple[bool, int]:
    """Return the key by which the forms of a name are tried: in full first, then the shortest."""
    return not is_in_full(typed, form), form.size


def are_tied(typed: str, one: Form, other: Form) -> bool:
    """Say whether no rule picks between two forms of a name, so that they must share no line."""
    if rank(typed, one) != rank(typed, other):
        return False
    # A name alone takes its suffixes in their order. Equal suffixes tie under their mnemonic.
    return one.name != other.name or is_in_full(typed, one)


def shorter_names(typed: str) -> Iterator[str]:
    """Yield what else the start of a name may be: `bne,a 1` may be `bne` with `,a 1`."""
    if typed.isidentifier():
        return
    for end in range(1, len(typed)):
        if not (IN_WORD.match(typed[end - 1]) and IN_WORD.match(typed[end])):
            yield typed[:end]


def forms_by_name(forms: Iterable[Form]) -> dict[str, list[Form]]:
    """Return the forms that each tidy name may stand for, in the order in which they are tried."""
    found: defaultdict[str, list[Form]] = defaultdict(list)
    for form in (form for form in forms if form.is_parsed):
        names, ends = (form.name, *form.other_names), (form.suffix, *form.other_suffixes)
        for typed in {parts_of(name + end.strip())[0].text for name in names for end in ends}:
            found[typed].append(form)
    return {typed: sorted(found[typed], key=partial(rank, typed)) for typed in sorted(found)}
