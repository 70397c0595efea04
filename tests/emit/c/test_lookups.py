"""Every kind of key and every index method answers as a scan would, in both languages."""

import random
import re
from itertools import chain, product

import pytest

from tablegen.plan import hashing
from tests.support.generated import from_data, from_text

U64 = (1 << 64) - 1

# For each type, values that rows hold and values that none does.
KINDS = {
    "bool": ([False, True], []),
    "u8": ([0, 1, 255], [2, 256, 257, 1 << 32, U64]),
    "i64": ([-(1 << 63), -1, (1 << 63) - 1], [0, 1 - (1 << 63), 1 << 31]),
    "u64": ([1, 1 << 63, U64], [0, (1 << 63) + 1, U64 - 1]),
    "Sign": (["MINUS", "THREE", "SEVEN"], [0, 259, -257, (1 << 32) + 3]),
    "Op": (["ADD", "SUB"], ["UNUSED", 256, 1 << 32]),
    "Plain": (["p", "q"], ["P", "r"]),
    "string": (
        ["", "a", "a long name with three words"],
        ["A", "aa", "a long name with three word"],
    ),
}
SHAPES = [*product(KINDS), *product(KINDS, repeat=2)]


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    """One table with two columns of each type, and an index for each one- and two-field key."""
    generator = random.Random(1)
    fields = {f"{side}_{kind}": kind for side in "ab" for kind in KINDS}
    rows = [[generator.choice(KINDS[kind][0]) for kind in fields.values()] for _ in range(9)]
    indices = {
        "_".join((match, *shape)): {"key": key_of(shape), "match": match}
        for shape in SHAPES
        for match in ("first", "all")
    }
    document = {
        "enums": {"Sign": {"MINUS": -1, "THREE": 3, "SEVEN": 7}},
        "classes": {"Op": {"enum": "OpCode"}, "Plain": {"fields": {}}, "Pair": {"fields": fields}},
        "records": [
            {"class": "Op", "columns": ["name"], "rows": [["ADD"], ["SUB"], ["UNUSED"]]},
            {"class": "Plain", "columns": ["name"], "rows": [["p"], ["q"], ["r"]]},
            {"class": "Pair", "columns": list(fields), "rows": rows},
        ],
        "tables": {"Pairs": {"of": "Pair", "fields": list(fields), "indices": indices}},
    }
    return from_data(document, tmp_path_factory.mktemp("pairs"))


def key_of(shape):
    return [f"{side}_{kind}" for side, kind in zip("ab", shape, strict=False)]


@pytest.mark.parametrize("shape", SHAPES, ids="-".join)
def test_every_key_of_one_or_two_fields(pairs, shape):
    keys = list(product(*(chain(*KINDS[kind]) for kind in shape)))
    rows, columns = pairs.rows("Pairs"), key_of(shape)
    scanned = [[row for row in rows if tuple(row[c] for c in columns) == key] for key in keys]
    assert any(scanned)
    assert pairs.lookup("_".join(("all", *shape)), keys) == scanned
    firsts = [found[0] if found else None for found in scanned]
    assert pairs.lookup("_".join(("first", *shape)), keys) == firsts


def word_with(hash_):
    """Return the word to which the first multiplier gives `hash_`."""
    inverse = pow(hashing.FIRST_MULTIPLIER, -1, 1 << 64)
    folded = (hash_ * inverse & U64) ^ hashing.FIRST_MULTIPLIER
    return (folded ^ folded >> 32) * inverse & U64


# Two of their hashes agree in the bits that choose a bucket and a slot.
COLLIDING = [0, word_with(5), word_with(6)]

KEY_SETS = {
    "one": ("arithmetic", "u64", [U64]),
    "run": ("arithmetic", "u16", range(1000, 1300)),
    "top": ("arithmetic", "u64", range(U64 - 3, U64 + 1)),
    "bottom": ("arithmetic", "i64", range(-(1 << 63), 3 - (1 << 63))),
    "across_zero": ("arithmetic", "i8", range(-128, 128)),
    "gaps": ("direct index", "u32", range(7, 700, 3)),
    "fills_a_byte": ("direct index", "u16", [*range(255), 256]),
    "sparse": ("perfect hash", "u32", [n * n * n for n in range(1200)]),
    "powers": ("perfect hash", "u64", [1 << n for n in range(64)]),
    "top_bits": ("perfect hash", "u64", [n << 56 for n in range(256)]),
    "edges": ("perfect hash", "u64", [1, 5, 1 << 31, (1 << 53) + 1, 1 << 63, U64]),
    "colliding": ("perfect hash", "u64", COLLIDING),
}


@pytest.fixture(scope="module")
def methods(tmp_path_factory):
    document = {"classes": {}, "records": [], "tables": {}}
    for name, (_, type_, keys) in KEY_SETS.items():
        document["classes"][f"C_{name}"] = {"fields": {"key": type_}}
        document["records"] += [
            {"class": f"C_{name}", "columns": ["key"], "rows": [[k] for k in keys]}
        ]
        index = {f"find_{name}": {"key": ["key"]}}
        document["tables"][f"T_{name}"] = {"of": f"C_{name}", "fields": ["key"], "indices": index}
    return from_data(document, tmp_path_factory.mktemp("methods"))


@pytest.mark.parametrize("name", KEY_SETS)
def test_each_method_finds_its_keys_and_no_others(methods, name):
    method, type_, keys = KEY_SETS[name]
    passable = range(-(1 << 63), 1 << 63) if type_.startswith("i") else range(1 << 64)
    near = {key + step for key in keys for step in (-1, 0, 1, 256, 1 << 16, 1 << 32)}
    asked = [key for key in sorted({*near, 0, passable[0], passable[-1]}) if key in passable]
    expected = [{"key": key} if key in keys else None for key in asked]
    assert methods.lookup(f"find_{name}", [(key,) for key in asked]) == expected
    text = (methods.c.folder / "toy.inc").read_text()
    assert re.search(rf"\*find_{name}\(.*\) {{\n  // By (.*)\.", text)[1] == method


def test_keys_that_defeat_the_first_hash_get_another():
    assert hashing.perfect_hash([COLLIDING]).multiplier != hashing.FIRST_MULTIPLIER
    assert hashing.perfect_hash([COLLIDING[:2]]).multiplier == hashing.FIRST_MULTIPLIER


def test_equal_keys_cannot_be_placed():
    with pytest.raises(ValueError, match="not distinct"):
        hashing.perfect_hash([[b"a", b"a"]])


def test_the_top_bit_of_one_word_does_not_cancel_the_next():
    seconds = [0, 1 << 63, 1 << 31, 1 << 63 | 1 << 31]
    columns = list(zip(*product([0, 1 << 63], seconds), strict=True))
    assert set(hashing.perfect_hash(columns).slots) == set(range(8))


TEXTS = r"""
classes:
  Word: {fields: {text: string, length: {type: u8, value: =len(text)}}}
  Limit: {fields: {size: code, spare: optional<u8>, alias: optional<string>}}
records:
  - class: Word
    columns: [text]
    rows: [["a@"], ["a`"], ["a["], ["a{"], ["É"], ["é"], ["Az"], ["a_"], ["\u0161x"], ["\u0141x"]]
  - class: Limit
    columns: [name, size, spare, alias]
    rows:
      - [a, 1 << 2, null, null]
      - [b, 2 + 2,  0,    ""]
      - [c, 2 + 2,  null, x]
expand:
  lengths:
    class: Word
    for: {n: "=range(1, 27)", last: [q, r]}
    set: {text: '="abcdefghijklmnopqrstuvwxyz"[:n] + last'}
tables:
  Words:
    of: Word
    fields: [text, length]
    indices:
      exact: {key: [text]}
      folded: {key: [text], ignore_case: true}
      sized: {key: [text, length], ignore_case: true, match: all}
  Limits:
    of: Limit
    indices:
      by_name: {key: [name]}
      by_size: {key: [size], match: first}
      all_of_size: {key: [size], match: all}
      by_spare: {key: [spare]}
      by_alias: {key: [alias]}
"""


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    return from_text(TEXTS, tmp_path_factory.mktemp("texts"))


def test_only_ascii_letters_are_folded(texts):
    rows = texts.rows("Words")
    words = [row["text"] for row in rows]
    changed = [
        w[:i] + chr(ord(w[i]) ^ bit) + w[i + 1 :]
        for w in words
        for i in range(len(w))
        for bit in (1, 32)
    ]
    asked = [*words, *map(str.swapcase, words), *(word[:-1] for word in words), *changed]
    exact = {row["text"]: row for row in rows}
    folded = {row["text"].encode().lower(): row for row in rows}
    assert texts.lookup("exact", zip(asked)) == [exact.get(word) for word in asked]
    expected = [folded.get(word.encode().lower()) for word in asked]
    assert texts.lookup("folded", zip(asked)) == expected
    sized = texts.lookup("sized", [(word, len(word)) for word in asked])
    assert sized == [[row] if row else [] for row in expected]


def test_null_is_a_miss(texts):
    assert texts.lookup("exact", [(None,)]) == [None]


def names(rows):
    return [row and row["name"] for row in rows]


def test_code_is_found_by_its_text_and_holds_its_value(texts):
    assert names(texts.lookup("by_size", zip(["2 + 2", "1 << 2", "4"]))) == ["b", "a", None]
    assert names(texts.lookup("all_of_size", [("2 + 2",)])[0]) == ["b", "c"]
    assert [row["size"] for row in texts.c.rows(texts.model.tables["Limits"])] == [4, 4, 4]


def test_an_absent_key_is_not_zero(texts):
    assert names(texts.lookup("by_spare", zip([0, 1]))) == ["b", None]
    assert names(texts.lookup("by_alias", zip(["", "x", "y"]))) == ["b", "c", None]
