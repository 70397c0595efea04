"""Works out the shapes in a diagram of bit layouts: a strip for each word, high bits left."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from tablegen.compare.findings import LayoutDiff
from tablegen.model import Layout

_WORD = 32
_BIT_WIDTH = 34
_LETTER_WIDTH = 6.1
_MARGIN = 8
_STRIP_HEIGHT = 40
_RULER_HEIGHT = 18
_RIBBON_HEIGHT = 44
_WORD_GAP = 16


@dataclass(frozen=True, slots=True)
class Box:
    """A run of bits within one word.

    Attributes:
        kind: `field`, `fixed` or `unused`; in a comparison also `added`, `removed` or `changed`.
        lines: The label, broken to fit.
        title: The whole story, for a tooltip.
    """

    x: int
    width: int
    kind: str
    lines: tuple[str, ...]
    title: str
    field: str = ""
    hue: int | None = None


@dataclass(frozen=True, slots=True)
class Strip:
    """One word of one layout. `ruler` holds the place and the number of each bit, if it has one."""

    y: int
    label: str
    optional: bool
    boxes: tuple[Box, ...]
    ruler: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Drawing:
    """A diagram. `ribbons` are the SVG paths that lead from where a field was to where it is."""

    title: str
    width: int
    height: int
    left: int
    strips: tuple[Strip, ...]
    ribbons: tuple[str, ...] = ()
    strip_height: int = _STRIP_HEIGHT


def draw(layout: Layout, hues: Mapping[str, int]) -> Drawing:
    """Draw one layout, each field in its hue."""
    bits, pitch = min(_WORD, _length(layout)), _RULER_HEIGHT + _STRIP_HEIGHT + _WORD_GAP // 2
    strips = []
    for word in range(_words(layout)):
        strip = _strip(layout, word, bits, _RULER_HEIGHT + word * pitch)
        boxes = tuple(replace(box, hue=hues.get(box.field)) for box in strip.boxes)
        strips.append(replace(strip, boxes=boxes, label="optional" * strip.optional))
    return _drawing(f"The bits of {layout.name}", bits, strips, [])


def draw_together(change: LayoutDiff) -> Drawing:
    """Draw each word of the old layout over the same word of the new one."""
    sides = {"old": change.old, "new": change.new}
    named = change.old.name != change.new.name
    bits = min(_WORD, max(map(_length, sides.values())))
    kinds = {
        name: "added" if old is None else "removed" if new is None else "changed"
        for name, (old, new) in change.fields.items()
    }
    strips: list[Strip] = []
    ribbons: list[str] = []
    y = _RULER_HEIGHT
    for word in range(max(map(_words, sides.values()))):
        pair: list[Strip] = []
        for side, layout in sides.items():
            if word < _words(layout):
                strip = _strip(layout, word, bits, y + len(pair) * (_STRIP_HEIGHT + _RIBBON_HEIGHT))
                boxes = tuple(replace(b, kind=kinds.get(b.field, b.kind)) for b in strip.boxes)
                label, ruler = layout.name if named else side, () if pair else strip.ruler
                pair.append(replace(strip, boxes=boxes, label=label, ruler=ruler))
        if len(pair) == 2:
            ribbons += _ribbons(*pair)
        strips += pair
        y = pair[-1].y + _STRIP_HEIGHT + _WORD_GAP + _RULER_HEIGHT
    return _drawing(f"The bits of {change.old.name} and {change.new.name}", bits, strips, ribbons)


def _drawing(title: str, bits: int, strips: list[Strip], ribbons: list[str]) -> Drawing:
    left = _MARGIN + round(7 * max(len(strip.label) for strip in strips))
    width, height = left + bits * _BIT_WIDTH + _MARGIN, strips[-1].y + _STRIP_HEIGHT + _MARGIN
    return Drawing(title, width, height, left, tuple(strips), tuple(ribbons))


def _length(layout: Layout) -> int:
    """Return the number of bits, with the trailing words that hold a field."""
    base = 8 * layout.size
    beyond = max([base, *(high + 1 for field in layout.fields for high, _ in field.pieces)]) - base
    return base + -(-beyond // _WORD) * _WORD


def _words(layout: Layout) -> int:
    return -(-_length(layout) // _WORD)


def _strip(layout: Layout, word: int, bits: int, y: int) -> Strip:
    start = word * _WORD
    shown = range(min(start + _WORD, _length(layout)) - 1, start - 1, -1)

    def x_of(bit: int) -> int:
        return (bits - 1 - (bit - start)) * _BIT_WIDTH

    boxes = tuple(
        Box(x_of(high), width, kind, _fit(label, width), title, field)
        for high, low, kind, field, label, title in _runs(layout, shown)
        for width in [(high - low + 1) * _BIT_WIDTH]
    )
    ruler = tuple((x_of(bit) + _BIT_WIDTH // 2, bit) for bit in shown)
    return Strip(y, "", start >= 8 * layout.size, boxes, ruler)


def _runs(layout: Layout, shown: range) -> Iterator[tuple[int, int, str, str, str, str]]:
    """Yield the high and low bit, kind, field, label and title of each run of the bits `shown`."""
    owners = {}
    for field, value in [*((field, None) for field in layout.fields), *layout.fixed]:
        offset = field.scale.bit_length() - 1
        for high, low in field.pieces:
            # A bit's place in the instruction, less `shift`, is its place in the value.
            owners.update(dict.fromkeys(range(low, high + 1), (field, value, low - offset)))
            offset += high - low + 1
    for owner, run in groupby(shown, owners.get):
        high, *rest = run
        low = high - len(rest)
        if owner is None:
            yield high, low, "unused", "", "", f"unused: {_span(high, low)}"
            continue
        field, value, shift = owner
        if value is not None:
            digits = "".join(str(field.place(value) >> bit & 1) for bit in (high, *rest))
            yield high, low, "fixed", "", digits, f"fixed: {_span(high, low)} = {digits}"
            continue
        whole = high - low + 1 == field.width and field.scale == 1
        label = field.name if whole else f"{field.name}[{_span(high - shift, low - shift)}]"
        title = f"{label}: {_span(high, low)}{', signed' * field.signed}\n{field.doc}".strip()
        yield high, low, "field", field.name, label, title


def _span(high: int, low: int) -> str:
    return f"{high}:{low}" if high > low else str(low)


def _fit(label: str, width: int) -> tuple[str, ...]:
    """Break `label` into two lines at most, for a box `width` wide."""
    room = int(width / _LETTER_WIDTH)
    if len(label) <= room:
        return (label,) if label else ()
    cut = label.index("[") if "[" in label else room
    lines = label[:cut], label[cut:]
    return tuple(line if len(line) <= room else line[: room - 1] + "…" for line in lines)


def _ribbons(old: Strip, new: Strip) -> Iterator[str]:
    top, bottom = old.y + _STRIP_HEIGHT, new.y
    middle = (top + bottom) // 2
    # Of a field in several pieces, only the widest is followed.
    before, after = (
        {box.field: box for box in sorted(strip.boxes, key=lambda box: box.width)}
        for strip in (old, new)
    )
    for was in before.values():
        if was.kind == "changed" and (now := after.get(was.field)):
            a, b, c, d = was.x, now.x, now.x + now.width, was.x + was.width
            yield (
                f"M{a} {top}C{a} {middle} {b} {middle} {b} {bottom}"
                f"H{c}C{c} {middle} {d} {middle} {d} {top}Z"
            )
