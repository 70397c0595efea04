"""Random instruction sets that are ambiguous on purpose, and small enough to try every word of."""

import json
import random
import re

# Of a field of three bits. Several can print alike, alone or beside another.
OPERANDS = [
    *["{r(F)}"] * 5,
    *["{F}"] * 3,
    "{F:#x}",
    "{signed(F)}",
    "-{F}",
    "{F + 4}",
    "{F * 10}",
    "#{F}",
    "r{F}",
    "({r(F)})",
    "{f(F)}",
    "{Source(F)}",
    "{Stolen(F)}",
    "{NAMES[F]}{'+' if F > 3 else ''}",
    "{'{r(F)}' if F else 'zero'}",
    "{'{r(F)}' if m else 'off'}",
    "{'{r(F)}' if m else '{F}'}",
    "{F[2:1]}.{F[0] * 9 + 1}",
]
# Each brings whatever comes before it.
OPTIONAL = [
    "{', {r(F)}' if F else ''}",
    "{', {F}' if F else ''}",
    "{' {F}' if F else ''}",
    "{Setting(F, 'x')}",
    "{Setting(F, 'y')}",
    "{Defaulted(F)}",
    ".{F}",
]
FLAGS = [
    "{Flag(m, 'x')}",
    "{Flag(m, 'sat')}",
    "{Flag(m, 'r1')}",
    "{', r1' if m else ''}",
    "{'!' if m else ''}",
    "{'0' if m else ''}",
    "{Wide}",
]
KINDS = {
    "Source": {
        "fields": ["code"],
        "rules": [{"when": "=code < 4", "syntax": "{r(code[1:0])}"}, "{code - 4}"],
    },
    "Stolen": {
        "fields": ["code"],
        "rules": [{"when": "=code == 1", "syntax": "acc", "accept": ["r6"]}, "{r(code)}"],
    },
    "Defaulted": {"fields": ["code"], "syntax": ", {code}", "accept": [""]},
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
        "syntax": "{' {word}:{value}' if value else ''}",
    },
    "Wide": {"rules": [{"when": "=m and has_wide", "syntax": " w"}, "{' v' if m else ''}"]},
}
OPCODES = 4


def _syntax(rng, fields):
    parts = []
    for field in rng.sample(fields, len(fields)):
        if field == "m":
            parts.append(rng.choice(FLAGS))
        elif rng.random() < 0.3:
            parts.append(rng.choice(OPTIONAL))
        else:
            parts.append(", " + rng.choice(OPERANDS))
        parts[-1] = re.sub(r"(?<![A-Z])F\b", field, parts[-1])
    # A digit after a hexadecimal number gets a warning, but the assembler cannot see the seam.
    return rng.choice(["r0", "go"]) + "".join(parts).replace(":#x}{'0'", "}{'0'")


def definitions(seed):
    """Return a set whose words are the bytes `a b m`, of 3, 3 and 1 bits, and an opcode."""
    rng, instructions, aliases = random.Random(seed), [], []
    syntax = _syntax(rng, ["a", "b", "m"])
    for op in range(OPCODES):
        if rng.random() < 0.5:
            syntax = _syntax(rng, ["a", "b", "m"])
        else:  # A copied row, whose operands were swapped.
            swaps = {"(a": "(b", "(b": "(a", "{a": "{b", "{b": "{a"}
            syntax = "".join(
                swaps.get(syntax[at - 1 : at + 1], " " + char)[1] for at, char in enumerate(syntax)
            )
        each = {"name": rng.choice(["mov", "add", f"op{op}"]), "layout": "L", "syntax": syntax}
        each |= {"fixed": {"op": op}, "identity": f"i{op}"}
        each |= rng.choice([{}, {}, {"suffix": "s"}, {"other_names": "mov"}, {"needs": "wide"}])
        each |= rng.choice([{}, {}, {}, {"require": "=a != b"}, {"require": f"=a % 4 == {op}"}])
        instructions.append(each)
    if rng.random() < 0.5:
        alias = {"name": rng.choice(["mov", "add"]), "of": rng.choice(instructions)["name"]}
        alias |= {"fixed": {"b": rng.randrange(8)}, "syntax": _syntax(rng, ["a", "m"])}
        aliases.append(alias | {"print": rng.random() < 0.7})
    section = {
        "features": {"wide": "Wide."},
        "revisions": [{"name": "narrow"}, {"name": "wide", "features": ["wide"]}],
        "registers": {
            "r": {"names": [f"r{n}" for n in range(8)], "other_names": {"zero": 0}},
            "f": ["f0", "f1", "f2", "f3", "f4", "f5", "f6", "r7"],
        },
        "layouts": {
            "L": {
                "bytes": 2,
                "fixed": {7: 0},
                "fields": {"op": "15:8", "m": 6, "b": "5:3", "a": "2:0"},
            }
        },
        "operands": KINDS,
        "instructions": instructions,
        "aliases": aliases,
    }
    constants = {"NAMES": ["eq", "eq", "ne", "lt", "eq", "ne", "lt", "gt"]}
    return json.dumps({"constants": constants, "instruction_set": section}, indent=1)
