"""Laws that hold for any two tables, tried on random ones with many repeated identities."""

import json
import random
from collections import Counter

import pytest

import tablegen
from tablegen import diff
from tests.compare.support import table_file

FIELDS = {"a": "u8", "b": "string", "c": "list<u8>", "d": "optional<bool>", "e": "map<u8, u8>"}


def random_row(rng):
    small = lambda: rng.randrange(3)  # noqa: E731
    return [small(), rng.choice("xyz"), [1] * small(), rng.choice([None, True]), {"1": small()}]


@pytest.fixture(params=range(60))
def sides(request, tmp_path):
    rng = random.Random(request.param)
    old = [random_row(rng) for _ in range(rng.randrange(25))]
    new = [row for row in old if rng.random() < 0.6]
    new += [random_row(rng) for _ in range(rng.randrange(12))]
    rng.shuffle(new)
    identities = [rng.sample(list(FIELDS), rng.randrange(4)) for _ in range(2)]
    if rng.random() < 0.7:
        identities[1] = identities[0]
    table = {"order": "declared", "group": rng.choice("ab")}
    paths = [
        table_file(tmp_path / f"{name}.yaml", FIELDS, rows, identity=identity, **table)
        for name, rows, identity in zip(("old", "new"), (old, new), identities, strict=True)
    ]
    return [tablegen.load(path) for path in paths], old, new


def rows_of(found):
    empty = {"added": [], "removed": [], "changed": []}
    return json.loads(found.render("json"))["tables"].get("T", empty)


def bag(items):
    return Counter(json.dumps(item, sort_keys=True) for item in items)


def test_the_laws(sides):
    (old, new), old_rows, new_rows = sides
    assert diff(old, old).to_dict() == {"tables": {}}

    found = diff(old, new)
    forward, backward = rows_of(found), rows_of(diff(new, old))
    assert bag(forward["added"]) == bag(backward["removed"])
    assert bag(forward["removed"]) == bag(backward["added"])
    assert bag(forward["changed"]) == bag(
        {**change, "fields": {name: pair[::-1] for name, pair in change["fields"].items()}}
        for change in backward["changed"]
    )

    rows = [dict(zip(FIELDS, row, strict=True)) for row in old_rows]
    for row in forward["removed"]:
        rows.remove(row)
    arrived = list(forward["added"])
    for change in forward["changed"]:
        before = change["identity"] | {name: pair[0] for name, pair in change["fields"].items()}
        row = next(row for row in rows if all(row[name] == before[name] for name in before))
        rows.remove(row)
        arrived.append(row | {name: pair[1] for name, pair in change["fields"].items()})
    assert bag(rows + arrived) == bag(dict(zip(FIELDS, row, strict=True)) for row in new_rows)

    if not found.tables:
        assert bool(found) == (old_rows != new_rows)
        return
    listed = Counter(line[:3] for line in found.render(full=True).splitlines())
    assert [listed["  +"], listed["  -"], listed["  ~"]] == list(map(len, forward.values()))
    summary = {line[:3] for line in found.render().splitlines()}
    assert [sign in summary for sign in ("  +", "  -", "  ~")] == list(map(bool, forward.values()))
