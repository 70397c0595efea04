"""Random operands. Each states its syntax for the engine, and its text in plain Python."""

from collections.abc import Callable
from dataclasses import dataclass, field

REGISTERS = {
    "r": {
        "names": '=[f"r{n}" for n in range(15)] + ["sp"]',
        "other_names": {"r15": 15},
        "range": "r[{first}:{last}]",
    },
    "flags": ["flags"],
}
KINDS = {
    "Source": {
        "fields": ["code"],
        "args": ["count"],
        "defaults": {"count": 1},
        "let": {"small": "=code - 16"},
        "expected": "a register or a number",
        "rules": [
            {"when": "=code < 16", "syntax": "{r(code[3:0], count)}"},
            {"when": "=small < 8", "syntax": "{small}"},
            {"when": "=code == 24", "syntax": "{constant(0x3F800000, '1.0')}"},
            {"when": "=code == 25", "syntax": None},
            {"when": "=code == 26", "syntax": "7", "parse": False},
            {
                "when": ["=code == 31", "=literal not in [*range(8), 0x3F800000]"],
                "syntax": "{literal:#x}",
                "accept": ["{signed(literal)}", "{float(literal, 8)}"],
            },
        ],
    },
    "Named": {
        "fields": ["value"],
        "rules": [
            {"when": "=value == 0", "syntax": "none", "accept": ["{value}"]},
            {"when": "=value in [1, 4097]", "syntax": "special({value[12]})"},
            "{value}",
        ],
    },
    "Flag": {
        "fields": ["bit"],
        "args": ["word"],
        "modifier": True,
        "syntax": "{' {word}' if bit else ''}",
    },
    "Setting": {
        "fields": ["value"],
        "args": ["word"],
        "modifier": True,
        "rules": [
            {"when": "=value == 0", "syntax": "", "accept": [" {word}:0"]},
            " {word}:{value}",
        ],
    },
}


@dataclass(frozen=True)
class Field:
    name: str
    width: int
    signed: bool = False
    scale: int = 1
    likely: tuple[int, ...] = ()

    def draw(self, rng):
        top = 1 << self.width - 1
        raw = rng.choice([*self.likely * 3, 0, 1, top, top - 1, -1, *[rng.getrandbits(64)] * 4])
        raw %= 2 * top
        return (raw - 2 * top * (self.signed and raw >= top)) * self.scale


@dataclass
class Operand:
    """`text` takes the fields' values with `base` and `features`, and gives None if illegal.

    Attributes:
        word: A field in a trailing word, which is there if the operand's first field is 1.
        reads_literal: Says whether these values need the trailing word `literal`.
        tidied: Gives the values that the assembler picks instead of these.
        is_later: Its field exists only on the bases after the first.
    """

    fields: list[Field]
    syntax: str
    text: Callable
    require: list[str] = field(default_factory=list)
    word: Field | None = None
    reads_literal: Callable = lambda values: False
    tidied: Callable = lambda values: {}
    is_later: bool = False


def registers(first, count=1):
    if first + count > 16:
        return None
    return f"r[{first}:{first + count - 1}]" if count > 1 else "sp" if first == 15 else f"r{first}"


def register(rng, a, b):
    start, count, access = rng.choice([0, 8]), rng.choice([1, 1, 2]), rng.choice(["r", "w", "rw"])
    return Operand(
        [Field(a, 3 if start else 4)],
        f"{{r({start} + {a}, {count}):{access}}}",
        lambda v: registers(start + v[a], count),
    )


def half_register(rng, a, b):
    return Operand(
        [Field(a, 4)],
        f"{{r({a}[3:1], suffix=['.l', '.h'][{a}[0]])}}"
        f"{{flags(0, implicit=true) if {a}[0] else ''}}",
        lambda v: f"r{v[a] >> 1}.{'lh'[v[a] & 1]}",
    )


def aligned(rng, a, b):
    return Operand(
        [Field(a, 4, likely=(2, 4)), Field(b, 1)],
        f"{{r({a}, 1 + {b})}}",
        lambda v: registers(v[a], 1 + v[b]) if v[a] % 2 == 0 and v[a] != 6 else None,
        [f"={a} % 2 == 0", f"={a} != 6"],
    )


def number(rng, a, b):
    width, style = rng.choice([1, 3, 7, 12, 13, 20, 32, 33, 64]), rng.choice(["d", "+d", "#x"])
    scale = rng.choice([1, 4]) if width < 64 else 1
    fields = [Field(a, width, rng.random() < 0.5, scale)]
    return Operand(fields, f"{{{a}:{style}}}", lambda v: format(v[a], style))


def moved_number(rng, a, b):
    width = rng.choice([4, 16])
    formula, value = rng.choice(
        [
            (f"{a} + 1", lambda n: n + 1),
            (f"{a} << 2", lambda n: n << 2),
            (f"signed({a})", lambda n: n - (n >> width - 1 << width)),
        ]
    )
    return Operand([Field(a, width)], f"#{{{formula}}}", lambda v: f"#{value(v[a])}")


def word(rng, a, b):
    words = rng.sample(["eq", "equ", "e", "Q2", "x.y", "a b", "{}", "<<", "@", None, None], 4)
    words[0] = words[0] or "lt"
    listed = repr(words).replace("{}", "\\x7b\\x7d")
    return Operand([Field(a, 2)], f"{{{listed}[{a}]}}", lambda v: words[v[a]])


def named(rng, a, b):
    names = {0: "none", 1: "special(0)", 4097: "special(1)"}
    fields = [Field(a, rng.choice([13, 24]), likely=(4097,))]
    return Operand(fields, f"{{Named({a})}}", lambda v: names.get(v[a], str(v[a])))


def source(rng, a, b):
    count = rng.choice([1, 2])

    def text(v):
        if v[a] == 31:
            return None if v["literal"] in (*range(8), 0x3F800000) else hex(v["literal"])
        others = {**{16 + n: str(n) for n in range(8)}, 24: "1.0", 26: "7"}
        return registers(v[a], count) if v[a] < 16 else others.get(v[a])

    return Operand(
        [Field(a, 5, likely=(31, 24, 26))],
        f"{{Source({a}, count={count})}}" if count > 1 else f"{{Source({a})}}",
        text,
        reads_literal=lambda v: v[a] == 31,
        tidied=lambda v: {a: 23} if v[a] == 26 else {},
    )


def address(rng, a, b):
    offset = f"{a}_offset"
    return Operand(
        [Field(a, 1), Field(b, 4)],
        f"[{{r({b})}}{{'{{{offset}:+d}}' if {a} else ''}}]{{effect('load')}}",
        lambda v: f"[{registers(v[b])}{format(v[offset], '+d') if v[a] else ''}]",
        word=Field(offset, rng.choice([6, 14, 30]), signed=True),
    )


def tied(rng, a, b):
    width = rng.choice([3, 8])
    return Operand(
        [Field(a, width, likely=(5, 5, 5)), Field(b, width, likely=(5, 5, 5))],
        f"{{{a}}}={{{a}:#x}}",
        lambda v: f"{v[a]}={v[a]:#x}" if v[a] == v[b] else None,
        [f"={a} == {b}"],
    )


def by_machine(rng, a, b):
    return Operand(
        [Field(a, 3)],
        f"{{r({a}, 2 if has_f0 else 1)}}{{'!' if since_b1 else ''}}",
        lambda v: registers(v[a], 1 + ("f0" in v["features"])) + "!" * (v["base"] != "b0"),
    )


def branch(rng, a, b):
    return Operand(
        [Field(a, rng.choice([8, 21]), True, 2)],
        f"${{{a}:+d}}{{target({a}, plus=2)}}",
        lambda v: f"${v[a]:+d}",
    )


def flag(rng, a, b):
    return Operand(
        [Field(a, 1)],
        f"{{Flag({a}, 'no{a}')}}",
        lambda v: f" no{a}" * v[a],
        is_later=rng.random() < 0.3,
    )


def setting(rng, a, b):
    return Operand(
        [Field(a, rng.choice([2, 13]))],
        f"{{Setting({a}, '{a}s')}}",
        lambda v: f" {a}s:{v[a]}" if v[a] else "",
    )


OPERANDS = [register, half_register, aligned, number, moved_number, word, named, source, source]
OPERANDS += [address, tied, by_machine, branch]
MODIFIERS = [flag, setting]
