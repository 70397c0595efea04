"""Keys that share a hash are refused wherever a map or a set of them would take quadratic time."""

import json

import pytest

import tablegen
from tablegen import snapshot
from tablegen.expressions.values import Map, Numeral, fingerprint

STEP = 2**61 - 1
SHARED = "more than 256 keys share a hash"
# Three numbers of 64 bits, whose list has the same hash for every `n`.
PARTS = [f"(n >> {3 * place} & 7) * {STEP}" for place in range(3)]
LIST = f"[{', '.join(PARTS)}]"
FIELDS = "a: u64, b: u64, c: u64"
VALUES = ", ".join(map("{}: ={}".format, "abc", PARTS))


def constant(expression):
    keys = f"[n * {STEP} for n in range(COUNT)]"
    return f"constants:\n  KEYS: '={keys}'\n  A: |-\n    ={expression}"


def table(settings, fields=FIELDS, values=VALUES):
    return (
        f"classes: {{R: {{fields: {{{fields}}}}}}}\n"
        f"expand: {{e: {{class: R, for: {{n: =range(COUNT)}}, set: {{{values}}}}}}}\n"
        f"tables: {{T: {{of: R, {settings}}}}}"
    )


def function(arguments, returns, value):
    return f"functions: {{f: {{args: {{{arguments}}}, returns: {returns}, value: {value}}}}}"


EACH = "n: {type: u16, in: =range(COUNT)}"
CASES = {
    "written map": "constants: {A: {WRITTEN}}",
    "comprehension": constant("{key: 1 for key in KEYS}"),
    "dict": constant("dict(zip(KEYS, KEYS))"),
    "dict of maps": constant("dict([{key: 1, 'a': 2} for key in KEYS])"),
    "unpacking": constant("{**{k: 1 for k in KEYS[:99]}, **{k: 1 for k in KEYS[99:]}}"),
    "unique": constant("unique(KEYS * 3)"),
    "unique lists": constant(f"unique([{LIST} for n in range(COUNT)])"),
    "index": table("identity: [name], indices: {get: {key: [a, b, c], match: all}}"),
    "identity": table("identity: [a, b, c]"),
    "lists": table("", "v: list<u64>", f"v: '={LIST}'"),
    "lists in a map": table("", "v: 'map<u16, list<u64>>'", f"v: '={{n: {LIST}}}'"),
    "arguments": function(
        f"x: {{type: list<u64>, in: '=[{LIST} for n in range(COUNT)]'}}", "u8", "1"
    ),
    "results": function(EACH, f"{{{FIELDS}}}", f"{{{VALUES}}}"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_limit(name, tmp_path):
    def validate(count):
        written = ", ".join(f"{n * STEP}: 1" for n in range(count))
        text = CASES[name].replace("COUNT", str(count)).replace("WRITTEN", written)
        (tmp_path / "a.yaml").write_text(text)
        tablegen.load(tmp_path / "a.yaml").validate()

    validate(256)
    with pytest.raises(tablegen.TablegenError, match=rf"a.yaml:\d+:\d+: error: .*{SHARED}"):
        validate(257)


def test_remembered_calls_do_not_share_a_hash():
    assert len({hash(fingerprint([n * STEP])) for n in range(1000)}) == 1000
    assert fingerprint([STEP]) != fingerprint([hex(STEP)])


def test_looking_for_a_list_makes_no_set_of_its_numbers():
    class Counted(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            compared.append(other)
            return False

    compared, key = [], tuple(Counted(n * STEP) for n in range(100))
    assert Map({Numeral(1, "1"): 1, "a": 2}).get(key) is None and not compared


SNAPSHOT = (
    "enums: {E: [A]}\n"
    + table("fields: [a, b, c, m]", f"{FIELDS}, m: {{type: 'map<u64, u8>', default: {{}}}}")
    + "\n"
    + function(EACH, "u8", "1")
).replace("COUNT", "1")
WIDE = [[n * STEP, 1] for n in range(300)]
ROWS = [[*((n >> 3 * place & 7) * STEP for place in range(3)), []] for n in range(300)]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["enums", 0, "members"], [[f"M{n}", n] for n, _ in WIDE], "is out of range"),
        (["tables", 0, "rows"], [[n, 0, 0, []] for n, _ in WIDE], "is out of range"),
        (["tables", 0, "rows", 0, 3], WIDE, "is out of range"),
        (["tables", 0, "rows"], ROWS, SHARED),
        (["tables", 1, "function", "levels", 0, "slots"], WIDE, "is out of range"),
        (["tables", 1, "function", "levels", 0, "nodes", 1], WIDE, "is out of range"),
    ],
)
def test_a_snapshot_is_held_to_the_same(tmp_path, path, value, message):
    (tmp_path / "a.yaml").write_text(SNAPSHOT)
    place = document = json.loads(snapshot.dumps(tablegen.load(tmp_path / "a.yaml")))
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    (tmp_path / "a.json").write_text(json.dumps(document))
    with pytest.raises(tablegen.TablegenError, match=f"is damaged: .*{message}"):
        snapshot.load(str(tmp_path / "a.json"))
