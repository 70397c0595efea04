"""Values of every type come back unchanged from C, as they do from Python."""

import pytest

from tests.support import ATOMICS
from tests.support.c_side import C99, CXX17, SANITIZERS
from tests.support.generated import from_data, generated

AWKWARD = [
    'say "hi"',
    "back\\slash\\",
    "two\nlines\r\n",
    "*/ /* // ??/ ???= ??",
    "ends in a trigraph ??/",
    "{{ x }} {% y %} %s %d @",
    "'''\"\"\"",
    "é1 中文 😀 \u202e \u2028",
    "\x017\t\x7f",
    "",
]
LONG = ["x" * 4095, "?" * 4096, "é" * 2048, "short"]
NUMBERS = {
    "u8": [0, 255],
    "i8": [-128, 127],
    "bits<9>": [0, 511],
    "u32": [1 << 31, (1 << 32) - 1],
    "i32": [-(1 << 31), (1 << 31) - 1],
    "u64": [(1 << 53) + 1, 1 << 63, (1 << 64) - 1],
    "i64": [-(1 << 63), -(1 << 31) - 1, -1, (1 << 63) - 1],
}
COLUMNS = {
    **NUMBERS,
    "string": AWKWARD,
    "list<string>": [[], AWKWARD, LONG],
    "optional<string>": [None, "", "null", *LONG],
    "Access": [[], ["READ"], ["READ", "WRITE"]],
    "Far": [[], ["LOW", "HIGH"]],
    "Wide": ["SMALL", "HUGE"],
    "Deep": ["FLOOR", "CEILING"],
    "optional<bool>": [None, False, True],
    "optional<list<u8>>": [None, [], [1, 2]],
    "list<list<optional<Wide>>>": [[], [[]], [["HUGE", None], [], ["SMALL"]]],
    "list<u16>": [list(range(300))],
    "list<bool>": [[]],
    "map<string, list<i8>>": [{}, {"b": [-1], "a": []}],
    "map<Deep, Access>": [{"FLOOR": ["WRITE"]}],
    "optional<Nothing>": [None],
}
ENUMS = {
    "Access": {"flags": ["READ", "WRITE"]},
    "Far": {"flags": {"LOW": 1, "HIGH": 1 << 63}},
    "Wide": {"SMALL": 1, "JUST_OVER": 1 << 31, "HUGE": (1 << 64) - 1},
    "Deep": {"FLOOR": -(1 << 63), "CEILING": (1 << 63) - 1},
    "Narrow": {"LEAST": -(1 << 31), "MOST": (1 << 31) - 1},
    "Twice": {"members": {"one-as": 7, "again": 7, "2d": -1}, "doc": "\n".join(AWKWARD)},
    "Nothing": [],
}
CONSTANTS = {
    "LANES": {"type": "u8", "value": 3, "doc": "ends in a backslash \\"},
    "BIG": {"type": "u64", "value": 1 << 63},
    "GREETING": {"type": "string", "value": "a??/b"},
    "ESSAY": {"type": "string", "value": "y" * 5000},
    "SIZES": {"type": "list<u8>", "value": [1, 2, 4]},
    "MODE": {"type": "Access", "value": ["READ", "WRITE"]},
}


@pytest.fixture(scope="module", params=[(*C99, *SANITIZERS), (*CXX17, "-O2")], ids=["c", "c++"])
def cells(request, tmp_path_factory):
    document = {"enums": ENUMS, "constants": CONSTANTS, "classes": {}, "records": [], "tables": {}}
    for number, (type_, values) in enumerate(COLUMNS.items()):
        doc, name = AWKWARD[number % len(AWKWARD)], f"C{number}"
        document["classes"][name] = {"fields": {"cell": {"type": type_, "doc": doc}}}
        document["records"] += [{"class": name, "set": {"cell": value}} for value in values]
        table = {"of": name, "fields": ["cell"], "order": "declared", "doc": doc}
        document["tables"][f"T{number}"] = table
    document["classes"]["All"] = {"fields": {f"f{n}": type_ for n, type_ in enumerate(COLUMNS)}}
    document["tables"]["Empty"] = {
        "of": "All",
        "indices": {
            "in_empty": {"key": ["f0", "name"], "ignore_case": True},
            "all_in_empty": {"key": ["f0"], "match": "all"},
        },
    }
    document["outputs"] = {"toy": {"enums": list(ENUMS), "constants": list(CONSTANTS)}}
    return from_data(document, tmp_path_factory.mktemp("cells"), compiler=request.param)


@pytest.mark.parametrize("type_", COLUMNS)
def test_cells_come_back(cells, type_):
    rows = cells.rows(f"T{list(COLUMNS).index(type_)}")
    assert [row["cell"] for row in rows] == COLUMNS[type_]


def test_an_empty_table_has_no_row_of_zeros(cells):
    assert cells.rows("Empty") == []
    assert cells.lookup("in_empty", [(0, "")]) == [None]
    assert cells.lookup("all_in_empty", [(0,)]) == [[]]


@pytest.mark.parametrize("enum", ["Wide", "Deep", "Narrow", "Twice", "Nothing"])
def test_enums_go_from_name_to_number_and_back(cells, enum):
    members = dict(cells.model.enums[enum].members)
    assert cells.numbers(enum, [*members, "", "one_as"]) == [*members.values(), None, None]
    first = {number: name for name, number in reversed(members.items())}
    assert cells.names(enum, [*first, 0, (1 << 32) + 7]) == [*first.values(), None, None]


def test_constants_and_members_are_usable(cells):
    program = r"""
        #include "toy/toy.h"
        #include <stdio.h>
        int lanes[LANES];
        int main(void) {
          switch (BIG >> 63) { case SMALL: printf("%d %d ", (int)sizeof lanes, one_as + _2d); }
          printf("%s %d %d %d", GREETING, (int)strlen(ESSAY), SIZES.items[2], MODE);
          return 0;
        }
    """
    assert cells.run_c(program) == "12 6 a??/b 5000 4 3"


def test_rows_are_spelled_as_llvm_spells_them():
    lines = (generated(ATOMICS).c.folder / "atomics.inc").read_text().splitlines()
    start = lines.index("const MIMGInfo MIMGInfoTable[] = {")
    assert lines[start + 1] == (
        "  { IMAGE_ATOMIC_ADD_V1_V1_vi, IMAGE_ATOMIC_ADD, MIMGEncGfx8, 0x1, 0x1 }, // 0"
    )
    assert lines[start + 104].endswith(" }, // 103")
    assert lines[start + 105] == " };"


def test_one_long_text_does_not_pad_every_row(tmp_path):
    document = {
        "classes": {"Note": {"fields": {"text": "string"}}},
        "records": [{"class": "Note", "columns": ["text"], "rows": [["x" * 999], ["y"], ["z"]]}],
        "tables": {
            "Notes": {"of": "Note", "fields": ["text"], "indices": {"f": {"key": ["text"]}}}
        },
    }
    notes = from_data(document, tmp_path)
    assert notes.lookup("f", [("y",), ("x",)]) == [{"text": "y"}, None]
    assert "  const char *text;" in (notes.c.folder / "toy.inc").read_text()
