"""Judges `diff` by behaviour: it mutates random definitions, and questions both generated packages.

The answers come from the generated Python alone. What counts as lost is docs/diff.md's table.
"""

import copy
import importlib
import json
import random
import sys
from collections import Counter
from collections.abc import Mapping
from itertools import product

import tablegen
from tablegen import diff

NAMES = ["add", "sub", "mul", "ld", "st", "Ld", "nop"]
UNITS = ["ALU", "MEM", "FPU", "LSU"]
CORES = ["small", "big"]
KEYS = {"name": NAMES, "number": range(4), "unit": UNITS, "text": ["a", "A", "b"], "wide": [0, 1]}
CELLS = {
    "number": range(4),
    "unit": UNITS[:2],
    "text": KEYS["text"],
    "wide": [False, True],
    "sizes": [[], [1], [1, 2], [2, 1]],
    "latency": [None, 1, 2],
    "format": ["A", "B"],
    "code": range(16),
    "cores": [["small"], ["big"], CORES],
}
CONSTANTS = [["a", "b"], ["a, b"], ["a"], ["b", "a"]]


def random_record(rng, name):
    return {"name": name, **{field: rng.choice(values) for field, values in CELLS.items()}}


def random_index(rng):
    key = rng.sample(list(KEYS)[1:], rng.choice([1, 1, 2]))
    return {
        "key": key,
        "match": rng.choice(["first", "first", "all"]),
        "ignore_case": rng.random() < 0.3,
    }


def random_document(rng):
    rows = [random_record(rng, name) for name in rng.sample(NAMES, 4)]
    for row, code in zip(rows, rng.sample(range(16), 4), strict=True):
        row["code"] = code
    fields = {
        **dict.fromkeys(("number", "code"), "u8"),
        **dict.fromkeys(("text", "format"), "string"),
        "unit": "Unit",
        "wide": "bool",
        "sizes": "list<u8>",
        "latency": "optional<u8>",
        "cores": "list<Core>",
        "layout": {"type": "Layout", "value": "=format"},
        "fixed": {"type": "map<string, u8>", "value": "={'op': code}"},
    }
    table = {
        "of": "Op",
        "fields": [*KEYS, *rng.sample(["sizes", "latency", "format", "code", "cores"], 3)],
        "order": rng.choice(["declared", "name", "number"]),
        "indices": {"by_name": {"key": ["name"]}, "find": random_index(rng)},
        "revision": "cores",
        "encoding": {"name": "X", "layout": "layout", "fixed": "fixed"},
    }
    return {
        "package": "one",
        "enums": {"Unit": {"ALU": 0, "MEM": 1}, "Core": list(CORES)},
        "constants": {"C": {"type": "list<string>", "value": rng.choice(CONSTANTS)}},
        "layouts": {
            "A": {"bytes": 1, "fields": {"op": "3:0", "r": "5:4"}},
            "B": {"bytes": 2, "fields": {"op": "3:0", "r": "9:8"}},
        },
        "classes": {"Op": {"fields": fields}},
        "records": [{"class": "Op", "rows": rows}],
        "functions": {
            "cost": {"args": {"wide": "bool"}, "returns": "u8", "value": "=1 + int(wide)"}
        },
        "tables": {"T": table},
        "outputs": {
            "types": {"enums": ["Unit", "Core", "Layout"]},
            "ops": {"tables": ["T"]},
            "more": {"tables": ["cost"], "constants": ["C"]},
        },
    }


def mutate(rng, document):
    """Make one random edit, which need not be valid."""
    rows, table = document["records"][0]["rows"], document["tables"]["T"]
    units, cost, outputs = (
        document["enums"]["Unit"],
        document["functions"]["cost"],
        document["outputs"],
    )
    row, field, layout = (
        rng.choice(rows),
        rng.choice(list(CELLS)),
        document["layouts"][rng.choice("AB")],
    )
    free = rng.choice([name for name in NAMES if all(row["name"] != name for row in rows)])
    members = [*units.items(), (rng.choice(UNITS), rng.randrange(3))]
    named = {"returns": {"value": "u8"}, "value": {"value": cost["value"]}}
    edits = [
        *[lambda: row.update({field: rng.choice(CELLS[field])})] * 6,
        *[lambda: rows.insert(rng.randrange(3), random_record(rng, free))] * 4,
        lambda: rows.remove(row),
        lambda: row.update(name=free),
        lambda: row.update(format="AB"[row["format"] == "A"]),
        lambda: rng.shuffle(rows),
        lambda: table.update(order=rng.choice(["declared", "name", "number"])),
        lambda: table["indices"].update(find=random_index(rng)),
        lambda: table["indices"].update(other=table["indices"].pop("find", random_index(rng))),
        lambda: table["fields"].append(field),
        lambda: table["fields"].pop(),
        lambda: table["fields"].reverse(),
        lambda: table.update(row="Info"),
        lambda: table.update(doc="Nothing that a program sees."),
        lambda: document["enums"].update(Unit=dict(rng.sample(members, len(members)))),
        lambda: document["enums"]["Core"].reverse(),
        lambda: document["constants"]["C"].update(value=rng.choice(CONSTANTS)),
        lambda: layout["fields"].update({rng.choice("rs"): "7:6"}),
        lambda: layout.update(bytes=3),
        lambda: cost.update(named),
        lambda: cost.update(rng.choice([{"filter": "=wide"}, {"lookup": "price"}])),
        lambda: document.update(package="two"),
        lambda: outputs.update(moved={"tables": outputs["more"].pop("tables", [])}),
        lambda: outputs["ops"].update(constants=outputs["more"].pop("constants", [])),
        lambda: outputs["more"].update(enums=[outputs["types"]["enums"].pop(0)]),
    ]
    rng.choice(edits)()


def plain(value):
    if hasattr(value, "_asdict"):
        return {name: plain(cell) for name, cell in value._asdict().items()}
    if isinstance(value, Mapping):
        return {name: plain(cell) for name, cell in value.items()}
    if isinstance(value, tuple):
        return list(map(plain, value))
    return ("member", int(value)) if isinstance(value, int) and hasattr(value, "name") else value


def answers_of(document, folder):
    """Build `document`, and return what its package answers to each question."""
    folder.mkdir()
    (folder / "isa.yaml").write_text(json.dumps(document))
    tablegen.build(folder / "isa.yaml", folder, emit=["python", "json"])
    [package] = [path.name for path in (folder / "python").iterdir()]
    sys.path.insert(0, str(folder / "python"))
    try:
        files = sorted((folder / "python" / package).glob("[!_]*.py"))
        modules = {f.stem: importlib.import_module(f"{package}.{f.stem}") for f in files}
        names = {name: getattr(m, name) for m in modules.values() for name in vars(m)}
        answers = {
            ("name", package, module, name): True
            for module in modules
            for name in vars(modules[module])
            if not name.startswith("_")
        }
        return answers | dict(ask(names, document["tables"]["T"]["indices"]))
    finally:
        del sys.path[0]
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            del sys.modules[name]


def ask(names, indices):
    yield ("constant",), names["C"]
    for enum in ("Unit", "Core"):
        yield ("members", enum), list(names[enum].__members__)
        for name, member in names[enum].__members__.items():
            yield ("number", enum, name), int(member)
            yield ("name of", enum, int(member)), member.name
    for function, wide in product({"cost", "price"} & names.keys(), (False, True)):
        yield ("call", function, wide), plain(names[function](wide))
    yield ("rows",), list(map(plain, names["T"]))
    for name, index in indices.items():
        for key in product(*(KEYS[field] for field in index["key"])):
            typed = [
                names["Unit"].from_name(part) if field == "unit" else part
                for field, part in zip(index["key"], key, strict=True)
            ]
            if None not in typed:
                yield ("lookup", name, *key), plain(names[name](*typed))
    for row in names["T"]:
        yield ("encode", row.name), names["encode_x"](row, r=1)
    for core, code in product(CORES, range(16)):
        if found := names["decode_x"](names["Core"][core], bytes([0x90 | code, 2, 0])):
            yield ("decode", core, code), (found.row.name, found.size, found.fields["r"])


def keeps(old, new, keys):
    """Say whether a program that got the row or the rows `old` is content with `new`."""
    if isinstance(old, list):
        return isinstance(new, list) and all(any(keeps(a, b, keys) for b in new) for a in old)
    if not isinstance(new, dict) or [name for name in new if name in old] != list(old):
        return False
    for name, cell in old.items():
        if isinstance(cell, list):
            rest = iter(new[name])
            is_kept = all(item in rest for item in cell)
        else:
            is_free = isinstance(cell, str | bool) and name not in keys
            is_kept = is_free or cell is None or cell == new[name]
        if not is_kept:
            return False
    return True


def lost(old, new, keys):
    """Return the questions whose old answer is lost in a way that the manual calls breaking."""

    def is_kept(question, answer):
        if question[0] == "members" or answer is None or answer == []:
            return True
        if question[0] in ("lookup", "rows"):
            return keeps(answer, new.get(question), keys)
        return new.get(question) == answer

    return [question for question, answer in old.items() if not is_kept(question, answer)]


def test_the_verdict_follows_the_generated_code(tmp_path, seeds=range(15)):
    seen = Counter()
    for seed in seeds:
        rng = random.Random(seed)
        document, old = random_document(rng), tmp_path / f"{seed}"
        before = answers_of(document, old)
        keys = {
            name for index in document["tables"]["T"]["indices"].values() for name in index["key"]
        }
        sides = [tablegen.load(old / "isa.yaml"), old / "json" / "one.json"]
        for attempt in range(6):
            mutant, new = copy.deepcopy(document), tmp_path / f"{seed}-{attempt}"
            for _ in range(rng.choice([1, 1, 1, 2])):
                mutate(rng, mutant)
            try:
                after = answers_of(mutant, new)
            except tablegen.TablegenError:
                continue
            side, model = sides[attempt % 2], tablegen.load(new / "isa.yaml")
            gone, found = lost(before, after, keys), diff(side, model)
            breaks = bool(diff(side, model, breaking=True))
            assert breaks or not gone, (seed, attempt, gone, found.render())
            assert found or before == after, (seed, attempt)
            seen["broken" if gone else "same" if before == after else "grown", breaks] += 1
    assert seen["broken", True] >= 25
    # A gate that always failed would pass all of the above.
    assert seen["grown", False] + seen["same", False] >= 4 * (
        seen["grown", True] + seen["same", True]
    )
