"""Random definitions give the rows and answers of a plain model, in Python and in compiled C."""

import random
from itertools import product

import pytest

from tests.support.c_side import C99, CXX17, SANITIZERS
from tests.support.generated import from_data

COLOURS = {"RED": -5, "green": 0, "BLUE": 1 << 40}
OPS = ["LOAD_V10", "LOAD_V2", "add"]
POOLS = {
    "bool": [False, True],
    "bits<3>": range(8),
    "u16": [0, 1, 2, 255, 256, 65535],
    "i32": [-(1 << 31), -2, -1, 0, 9, (1 << 31) - 1],
    "u64": [0, 3, (1 << 53) + 1, 1 << 63, (1 << 64) - 1],
    "string": ["", "az", "a_", "B", 'q"\\', "é", "eight by", "more than eight", "more than nine"],
    "Colour": list(COLOURS),
    "Op": OPS,
}
POOLS |= {f"optional<{name}>": [None, *POOLS[name]] for name in ("u16", "string", "Colour")}
TABLES = 12


def rank(type_, value):
    """Return what a value sorts by."""
    if value is None:
        return ()
    if "Colour" in type_:
        return (COLOURS[value],)
    return (value.encode().upper() if "string" in type_ else value,)


class RandomTable:
    """An expansion over two or three axes, of which each field is a function, and its indices."""

    def __init__(self, name, generator):
        self.name, self._random = name, generator
        self.types = {
            f"f{n}": generator.choice(list(POOLS)) for n in range(generator.randint(1, 5))
        }
        self._pools = {f: self._some(POOLS[type_]) for f, type_ in self.types.items()}
        self._weights = {f: [generator.randrange(4) for _ in "xyz"] for f in self.types}
        self._sizes = [generator.randint(1, 5), generator.randint(1, 4), generator.randint(1, 3)]
        self._dropped = generator.randint(2, 5)
        self.indices = {
            f"find_{name.lower()}_{n}": {
                "key": self._some(self.types)[:3],
                "match": generator.choice(["first", "all"]),
            }
            for n in range(generator.randint(1, 3))
        }
        self.rows = self._model()
        for index in self.indices.values():
            if any("string" in self.types[f] for f in index["key"]) and generator.random() < 0.5:
                index["ignore_case"] = True
            keys = [tuple(row[f] for f in index["key"]) for row in self.rows]
            if len(set(keys)) == len(keys):
                index["match"] = "one"

    def _some(self, values):
        return self._random.sample(list(values), self._random.randint(1, len(values)))

    def _model(self):
        rows = []
        for x in range(self._sizes[0]):
            for y, z in product(range(x + self._sizes[1]), range(self._sizes[2])):
                if (x + y * z + 1) % self._dropped:
                    at = {f: a * x + b * y + c * z for f, (a, b, c) in self._weights.items()}
                    rows.append({f: pool[at[f] % len(pool)] for f, pool in self._pools.items()})
        order = [*next(iter(self.indices.values()))["key"], *self.types]
        return sorted(rows, key=lambda row: [rank(self.types[f], row[f]) for f in order])

    def add_to(self, document):
        fields = list(self.types.items())
        parent, child = f"Parent{self.name}", f"Child{self.name}"
        document["classes"][parent] = {"fields": dict(fields[:1])}
        document["classes"][child] = {"extends": parent, "fields": dict(fields[1:])}
        document["expand"][self.name] = {
            "class": child,
            "for": {
                "x": f"=range({self._sizes[0]})",
                "y": f"=range(x + {self._sizes[1]})",
                "z": list(range(self._sizes[2])),
            },
            "when": f"=(x + y * z + 1) % {self._dropped} != 0",
            "name": '=f"r{x}_{y}_{z}"',
            "set": {
                f: f"={self._pools[f]!r}[({a} * x + {b} * y + {c} * z) % {len(self._pools[f])}]"
                for f, (a, b, c) in self._weights.items()
            },
        }
        table = {"of": child, "fields": list(self.types), "indices": self.indices}
        document["tables"][self.name] = table

    def keys(self, index):
        """Return every key of the pools, some of which rows have, in both cases."""
        pools = [[v for v in POOLS[self.types[f]] if v is not None] for f in index["key"]]
        for pool, field in zip(pools, index["key"], strict=True):
            if "string" in self.types[field]:
                pool += [text.swapcase() for text in pool]
        return list(product(*pools))

    def answer(self, index, key):
        def same(field, ours, asked):
            if index.get("ignore_case") and ours is not None:
                return rank(self.types[field], ours) == rank(self.types[field], asked)
            return ours == asked

        pairs = list(zip(index["key"], key, strict=True))
        rows = [row for row in self.rows if all(same(f, row[f], asked) for f, asked in pairs)]
        return rows if index["match"] == "all" else next(iter(rows), None)


@pytest.mark.parametrize("seed", range(4))
def test_random_definitions(seed, tmp_path):
    generator = random.Random(seed)
    tables = [RandomTable(f"T{number}", generator) for number in range(TABLES)]
    document = {
        "enums": {"Colour": COLOURS},
        "classes": {"Op": {"enum": "OpCode"}},
        "records": [{"class": "Op", "name": name} for name in generator.sample(OPS, len(OPS))],
        "expand": {},
        "tables": {},
    }
    for table in tables:
        table.add_to(document)
    compiler = (*CXX17, "-O2") if seed % 4 == 3 else (*C99, *SANITIZERS)
    toy = from_data(document, tmp_path, compiler=compiler)
    for table in tables:
        assert toy.rows(table.name) == table.rows
        for name, index in table.indices.items():
            keys = table.keys(index)
            assert toy.lookup(name, keys) == [table.answer(index, key) for key in keys]
