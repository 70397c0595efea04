"""Of the rows that match some bytes, the declared special case is decoded, in both languages."""

import random

import pytest

import tablegen
from tests.support import ROOT
from tests.support.generated import from_data, from_text, generated


@pytest.fixture(scope="module")
def compressed():
    return generated(ROOT / "tests" / "format1" / "special_cases")


def names(code, encoding, cases):
    return [found and found.row["name"] for found in code.decode(encoding, cases)]


def test_the_narrower_wins(compressed):
    # What llvm-mc 22 prints for these with -mattr=+c -M no-aliases.
    expected = {"2e85": "c.mv", "0285": "c.jr", "2e95": "c.add", "0295": "c.jalr"}
    expected |= {"0290": "c.ebreak"}
    cases = [(None, bytes.fromhex(data)) for data in expected]
    assert names(compressed, "Insn", cases) == list(expected.values())
    assert names(compressed, "Fewer", cases[3:]) == ["c.add", "c.ebreak"]


def test_a_special_case_that_is_cut_short_is_not_the_general_one(compressed):
    cases = [(None, bytes.fromhex(data)) for data in ("7e950000", "7e9500", "7e95")]
    assert names(compressed, "Insn", cases) == ["long", None, None]
    # Only its later bytes say that this one is special.
    cases = [(None, bytes.fromhex(data)) for data in ("06850700", "06850800", "0685")]
    assert names(compressed, "Insn", cases) == ["longest", "c.mv", "c.mv"]


def test_templates_get_special_cases_first(compressed, tmp_path):
    tablegen.build(compressed.model, tmp_path, emit=[])
    *special, last = (tmp_path / "plan.txt").read_text().splitlines()
    assert sorted(special) == ["1 2/2 c.ebreak", "1 2/2 c.jr", "1 2/4 long", "1 4/4 longest"]
    assert last == "0 2/2 c.mv c.add"


FLAGS = """
enums:
  Ext: {flags: [I, C, Zcmp, Zcd, Hints]}
layouts:
  A: {bytes: 1, fields: {op: 7:4, x: 3:0}}
classes:
  Insn:
    fields:
      layout: {type: Layout, default: A}
      fixed: "map<string, u8>"
      needs: Ext
      sets: {type: list<Ext>, value: "=[needs]"}
      within: list<Insn>
records:
  - class: Insn
    columns: [name, fixed, needs, within]
    rows:
      - [both,  {op: 1},       [C, Zcmp], []]
      - [plain, {op: 2},       [C],       []]
      - [push,  {op: 3},       [Zcmp],    []]
      - [store, {op: 3},       [Zcd],     []]
      - [hint,  {op: 2, x: 1}, [Hints],   [plain]]
tables:
  T:
    of: Insn
    fields: [name]
    revision: needs
    encoding: {name: Set, layout: layout, fixed: fixed, special_case_of: within}
  U:
    of: Insn
    fields: [name]
    revision: sets
    encoding: {name: Sets, layout: layout, fixed: fixed, special_case_of: within}
"""


def test_several_flags_decode_the_instructions_of_each(tmp_path):
    code = from_text(FLAGS, tmp_path)
    i, c, zcmp, zcd, hints = (1 << bit for bit in range(5))
    expected = {
        c: ["both", "plain", "plain", None],
        i | c: ["both", "plain", "plain", None],
        c | zcmp: ["both", "plain", "plain", "push"],
        c | zcd | hints: ["both", "plain", "hint", "store"],
        zcmp | zcd: ["both", None, None, None],
        0: [None] * 4,
        c | 32: [None] * 4,
    }
    cases = [(flags, bytes([byte])) for flags in expected for byte in (0x10, 0x20, 0x21, 0x30)]
    for encoding in ("Set", "Sets"):
        assert names(code, encoding, cases) == [n for row in expected.values() for n in row]


def random_set(rng, count):
    """Return the fields' bits by layout, and rows of a layout, fixed fields and revisions."""
    layouts = {}
    for number in range(count):
        size = rng.choice([1, 2, 3, 10])
        bits = rng.sample(range(8), 8) + rng.sample(range(8, 8 * size), min(6, 8 * size - 8))
        layouts[f"L{number}"] = size, {f"f{at}": bits[at::5] for at in range(5)}
    rows = []
    for _ in range(60):
        layout = rng.choice(list(layouts))
        fields = layouts[layout][1]
        fixed = {f: rng.getrandbits(len(fields[f])) for f in rng.sample(list(fields), 4)}
        rows.append((layout, fixed, rng.sample("abc", rng.randint(1, 3))))
    return layouts, rows


def value_of(bits, word):
    return int("".join(str(word >> bit & 1) for bit in bits), 2)


def bits_of(layouts, layout, fixed):
    fields = layouts[layout][1]
    return {b: fixed[f] >> at & 1 for f in fixed for at, b in enumerate(fields[f][::-1])}


def document_of(layouts, rows):
    """Each row is a special case of the later ones that it overlaps, so the first match wins."""
    fixed_bits = [bits_of(layouts, layout, fixed) for layout, fixed, _ in rows]
    records = []
    for n, (layout, fixed, cores) in enumerate(rows):
        later = range(n + 1, len(rows))
        within = [
            m for m in later if all(fixed_bits[m].get(b, v) == v for b, v in fixed_bits[n].items())
        ]
        records.append([f"i{n}", layout, fixed, [*cores, f"own{n}"], [f"i{m}" for m in within]])
    fields = {"layout": "Layout", "fixed": "map<string, u8>", "cores": "list<Core>"}
    encoding = {"name": "I", "layout": "layout", "fixed": "fixed", "special_case_of": "within"}
    return {
        "enums": {"Core": [*"abc", *(f"own{n}" for n in range(len(rows)))]},
        "layouts": {name: {"bytes": size, "fields": f} for name, (size, f) in layouts.items()},
        "classes": {"I": {"fields": fields | {"within": "list<I>"}}},
        "records": [{"class": "I", "columns": ["name", *fields, "within"], "rows": records}],
        "tables": {"T": {"of": "I", "fields": "name", "revision": "cores", "encoding": encoding}},
    }


@pytest.mark.parametrize("count", [3, 90], ids=["one switch", "several switches"])
def test_random_overlaps_decode_as_a_plain_search_does(tmp_path, count):
    rng = random.Random(count)
    layouts, rows = random_set(rng, count)
    code = from_data(document_of(layouts, rows), tmp_path)

    def search(core, data):
        word = int.from_bytes(data, "little")
        for n, (layout, fixed, cores) in enumerate(rows):
            size, fields = layouts[layout]
            values = {name: value_of(bits, word) for name, bits in fields.items()}
            seen = all(bit < 8 * len(data) for name in fixed for bit in fields[name])
            if core in cores and seen and fixed.items() <= values.items():
                free = {name: values[name] for name in values.keys() - fixed}
                return ({"name": f"i{n}"}, free, size) if size <= len(data) else None
        return None

    def near_a_row():
        word = rng.getrandbits(88)
        for bit, value in bits_of(layouts, *rng.choice(rows)[:2]).items():
            word = word & ~(1 << bit) | value << bit
        return word.to_bytes(11, "little")[: rng.choice([1, 2, 3, 11, 11])]

    cases = [(rng.choice("abc"), near_a_row()) for _ in range(1000)]
    found = code.decode("I", cases)
    assert found == [search(*case) for case in cases]
    hits = [(core, each) for (core, _), each in zip(cases, found, strict=True) if each]
    assert len(hits) > 100
    for (_, each), data in zip(hits, code.encode("I", [hit[:2] for _, hit in hits]), strict=True):
        layout, fixed, _ = rows[int(each.row["name"][1:])]
        word = int.from_bytes(data, "little")
        values = {name: value_of(bits, word) for name, bits in layouts[layout][1].items()}
        assert values == fixed | each.operands
