"""A snapshot stands in for its definitions, and a damaged one is refused."""

import json
import random
from collections import Counter

import pytest

import tablegen
from tablegen import diff, snapshot
from tests.compare.support import AWKWARD_TEXTS, TOY, edited, refusal, table_file
from tests.support import ROOT, run_tablegen

ADVICE = "\n  note: `tablegen build --emit json` writes a snapshot"


def saved(model, folder):
    (folder / "saved.json").write_text(snapshot.dumps(model), encoding="utf-8")
    return str(folder / "saved.json")


def test_other_commands_say_that_it_is_a_snapshot(tmp_path):
    with pytest.raises(tablegen.TablegenError, match="this is a snapshot") as failure:
        tablegen.load(saved(tablegen.load(ROOT / "tests/instructions/toy.yaml"), tmp_path))
    assert len(failure.value.diagnostics) == 1


def test_tables_come_back(tmp_path):
    model = tablegen.load(TOY)
    again = snapshot.load(saved(model, tmp_path))
    assert list(again.tables) == list(model.tables)
    for name, table in model.tables.items():
        assert Counter(again.tables[name].rows) == Counter(table.rows)
        assert Counter(again.tables[name].on("big")) == Counter(table.on("big"))
        assert [f.type for f in again.tables[name].fields] == [f.type for f in table.fields]
    tables = [each.tables["Instructions"] for each in (model, again)]
    forms = [zip(t.encoding.forms(), t.source.revisions(), strict=True) for t in tables]
    facts = [[(form.mask, form.bits, on) for form, on in side] for side in forms]
    assert facts[0] == facts[1]


def test_text_and_numbers_come_back(tmp_path):
    fields = {
        "text": "string",
        "big": "u64",
        "low": "i64",
        "code": "code<u8>",
        "m": "map<i8, bool>",
    }
    rows = [[text, 2**64 - 1, -(2**63), "1 << 2", {"-1": True}] for text in AWKWARD_TEXTS]
    model = tablegen.load(table_file(tmp_path / "t.yaml", fields, rows, order="declared"))
    again = snapshot.load(saved(model, tmp_path)).tables["T"]
    assert again.rows == [
        (text, 2**64 - 1, -(2**63), "1 << 2", {-1: True}) for text in AWKWARD_TEXTS
    ]


def test_what_build_writes_serves_on_either_side_and_for_hardware(tmp_path):
    done = run_tablegen("build", TOY, "--emit", "json", "-D", "release=1", "-o", tmp_path)
    assert done.returncode == 0
    old = tmp_path / "json" / "toy.json"
    assert not diff(old, TOY, parameters={"release": 1})
    assert diff(old, TOY).to_dict() == diff(TOY, from_="release=1").to_dict()
    assert diff(TOY, old).to_dict() == diff(TOY, to="release=1").to_dict()
    hardware = {"from_": "first", "to": "big"}
    expected = diff(TOY, parameters={"release": 1}, **hardware)
    assert diff(old, **hardware).to_dict() == expected.to_dict()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'{"name": "left-pad"}', "tablegen: error: 'x.json' is not a snapshot" + ADVICE),
        (b"\xff\xff\xff", "tablegen: error: 'x.json' is not a snapshot" + ADVICE),
        (b"[" * 200_000, "tablegen: error: 'x.json' is not a snapshot" + ADVICE),
        (
            b'{"a": ',
            'x.json:1:7: error: this is not valid JSON: Expecting value\n    1 | {"a":\n'
            "      |       ^" + ADVICE,
        ),
        (
            b'{"tablegen_snapshot": 2}',
            "tablegen: error: 'x.json' is a snapshot of version 2; this tablegen reads 1",
        ),
        (
            b'{"tablegen_snapshot": 1}',
            "tablegen: error: the snapshot 'x.json' is damaged: 'name' is missing" + ADVICE,
        ),
        (None, "tablegen: error: cannot read 'x.json': No such file or directory"),
    ],
    ids=["foreign", "binary", "deep", "cut", "newer", "empty", "absent"],
)
def test_refusals(tmp_path, monkeypatch, content, expected):
    monkeypatch.chdir(tmp_path)
    if content is not None:
        (tmp_path / "x.json").write_bytes(content)
    assert refusal("x.json", TOY) == expected


def slots(node):
    """Yield every container in a document with each of its keys."""
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def test_any_damage_is_refused_or_compared(tmp_path):
    model, rng, path = tablegen.load(TOY), random.Random(5), tmp_path / "damaged.json"
    text, outcomes = snapshot.dumps(model), Counter()
    for _ in range(400):
        document = json.loads(text)
        node, key = rng.choice(list(slots(document)))
        if rng.random() < 0.2:
            del node[key]
        else:
            node[key] = rng.choice([None, True, -1, 0, 99, 1.5, "", "op", "\ud800", [], [[]], {}])
        path.write_text(json.dumps(document))
        try:
            for found in (diff(path, model), diff(path, from_="small", to="big")):
                found.render()
        except tablegen.TablegenError:
            outcomes["refused"] += 1
        else:
            outcomes["compared"] += 1
    assert outcomes["refused"] > outcomes["compared"] > 0


def test_one_that_the_first_release_wrote(tmp_path):
    """`released/toy.json` is what tablegen at commit 1ff18b8 made of `released/toy.yaml`."""
    old, source = (TOY.parents[1] / "snapshot/released" / f"toy.{e}" for e in ("json", "yaml"))
    for name, table in tablegen.load(source).tables.items():
        assert Counter(snapshot.load(str(old)).tables[name].rows) == Counter(table.rows)
    assert not diff(old, source) and not diff(source, old)
    hardware = {"from_": "first", "to": "big"}
    assert diff(old, **hardware).to_dict() == diff(source, **hardware).to_dict()

    # It recorded no modules, helpers, bases or coverage.
    (tmp_path / "h.jinja").write_text("")
    unrecorded = ("  toy: {", "  isa: {helpers: {c: h.jinja}, ", "big: 4", "big: 0x4")
    covering = ("revision: cores", "revision: cores\n    covers: =Core")
    assert not diff(old, edited(tmp_path, *unrecorded, *covering, source=source))
    for edit in (("package: toy", "package: isa"), ("big: 4", "big: 9")):
        assert diff(old, edited(tmp_path, *edit, source=source), breaking=True)
