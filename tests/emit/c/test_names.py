"""A name that C or its library has taken either works, or fails at its own line."""

# Messages are quoted whole.
# ruff: noqa: E501

import re
import textwrap
from pathlib import Path

import pytest

from tablegen import paths
from tablegen.emit import render
from tablegen.emit.c.names import parameter_names
from tests.emit.support import load, mistakes
from tests.support.c_side import C99, CXX17, run
from tests.support.generated import from_data, from_text

GNU_C = (C99[0], "-std=gnu17", *C99[2:])
HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdbool", "stddef", "stdint", "string"))
KEYWORDS = ["and", "class", "int", "new", "register", "restrict", "typeof", "volatile", "xor_eq"]


@pytest.fixture(scope="module")
def taken():
    """Every name that this system's headers and compilers mention, but for their private ones."""
    text = "".join(
        run(*compiler, "-x", language, "-E", "-P", "-dD", "-", stdin=HEADERS)
        for compiler, language in ((GNU_C, "c"), ((CXX17[0],), "c++"))
    )
    return sorted({*re.findall(r"\b[A-Za-z]\w*", text), *KEYWORDS, "main", "std"})


def check_compiles(toy):
    for compiler in (C99, GNU_C, CXX17):
        run(*compiler, "-fsyntax-only", toy.c.folder / "toy.c")


@pytest.mark.parametrize("first", [0, 1 << 40], ids=["enumerators", "macros"])
def test_taken_names_as_members(taken, tmp_path, first):
    names = [*taken, "count", "items", "present", "value"]
    document = {
        "enums": {"Taken": {name: first + number for number, name in enumerate(names)}},
        "classes": {"Row": {"fields": {"f0": "optional<list<Taken>>"}}},
        "records": [{"class": "Row", "set": {"f0": names}}],
        "tables": {"Rows": {"of": "Row", "fields": ["f0"]}},
    }
    toy = from_data(document, tmp_path)
    check_compiles(toy)
    assert toy.c.rows(toy.model.tables["Rows"]) == [{"f0": names}]


def test_taken_names_as_fields_keys_and_lookups(taken, tmp_path):
    names = [*taken, "abs", "log", "round", "printf"]
    document = {
        "classes": {"Row": {"fields": {"f0": "u8"}}},
        "records": [{"class": "Row", "name": "r", "set": {"f0": 1}}],
        "tables": {
            "Rows": {
                "of": "Row",
                "fields": [{"name": name, "from": "f0"} for name in names],
                "indices": {name: {"key": [name]} for name in names},
            }
        },
    }
    check_compiles(from_data(document, tmp_path))


def test_fields_named_like_what_a_lookup_uses(tmp_path):
    toy = from_text(
        """
        enums: {Kind: [A, B]}
        classes:
          Op: {fields: {Kind: Kind, Ops: string, Info: u8, strlen: u8}}
        records:
          - {class: Op, name: x, set: {Kind: B, Ops: o, Info: 1, strlen: 3}}
        tables:
          Ops: {of: Op, row: Info, indices: {find: {key: [Kind, Ops, Info, strlen]}}}
        """,
        tmp_path,
    )
    check_compiles(toy)
    assert toy.lookup("find", [("B", "o", 1, 3)])[0]["name"] == "x"


def test_no_parameter_takes_a_local_name_of_the_templates():
    text = "".join(path.read_text() for path in Path(paths.TEMPLATES, "c").glob("*.jinja"))
    for name in set(re.findall(r"\btg_\w+", text)):
        assert parameter_names([name], ()) != [name]


MISTAKES = {
    "one member in two enums": (
        """
        enums:
          Scope: [agent, system]
          Space: [global, system]
        """,
        """
        defs.yaml:3:19: error: Space's member 'system' would be 'system' in C, as would Scope's member 'system'
            3 |   Space: [global, system]
              |                   ^
          note: 'system' is defined at defs.yaml:2:18
          note: give Space a `prefix:`
        """,
    ),
    "members that differ only in punctuation": (
        """
        enums:
          Scope: [one-as, one_as]
        """,
        """
        defs.yaml:2:19: error: Scope's member 'one_as' would be 'one_as' in C, as would Scope's member 'one-as'
            2 |   Scope: [one-as, one_as]
              |                   ^
          note: 'one-as' is defined at defs.yaml:2:11
          note: rename one of them
        """,
    ),
    "a name of the compiler's": (
        """
        enums:
          Attribute: [__packed]
        """,
        """
        defs.yaml:2:15: error: Attribute's member '__packed' would be '__packed' in C, which is reserved
            2 |   Attribute: [__packed]
              |               ^
          note: give Attribute a `prefix:`
        """,
    ),
    "a table named as its row": (
        """
        classes: {Op: {}}
        tables:
          Ops: {of: Op, row: Ops}
        """,
        """
        defs.yaml:3:3: error: the table 'Ops' would be 'Ops' in C, as would the row type 'Ops'
            3 |   Ops: {of: Op, row: Ops}
              |   ^
          note: 'Ops' is defined at defs.yaml:3:3
          note: rename one of them
        """,
    ),
    "a field named as a macro": (
        """
        enums: {Mask: {top: 0x80000000}}
        classes: {Op: {fields: {top: Mask}}}
        tables: {Ops: {of: Op}}
        """,
        """
        defs.yaml:2:25: error: the field 'top' would be 'top' in C, as would Mask's member 'top'
            2 | classes: {Op: {fields: {top: Mask}}}
              |                         ^
          note: 'top' is defined at defs.yaml:1:16
          note: give Mask a `prefix:`
        """,
    ),
    "names of guards": (
        """
        enums: {Call: [GET_Ops_DECL, GET_ELEMENT_TYPE]}
        classes: {Op: {fields: {GET_Ops_IMPL: Call}}}
        tables: {Ops: {of: Op}}
        """,
        """
        defs.yaml:1:16: error: Call's member 'GET_Ops_DECL' would be 'GET_Ops_DECL' in C, as would the guard 'GET_Ops_DECL'
            1 | enums: {Call: [GET_Ops_DECL, GET_ELEMENT_TYPE]}
              |                ^
          note: give Call a `prefix:`
        defs.yaml:2:25: error: the field 'GET_Ops_IMPL' would be 'GET_Ops_IMPL' in C, as would the guard 'GET_Ops_IMPL'
            2 | classes: {Op: {fields: {GET_Ops_IMPL: Call}}}
              |                         ^
          note: rename one of them
        """,
    ),
    "one row for different fields": (
        """
        classes: {Op: {fields: {a: u8, b: u8}}}
        tables:
          First: {of: Op, row: Info, fields: [a]}
          Second: {of: Op, row: Info, fields: [b]}
        """,
        """
        defs.yaml:4:3: error: Second and First call their rows 'Info', but their fields differ
            4 |   Second: {of: Op, row: Info, fields: [b]}
              |   ^
          note: First is defined at defs.yaml:3:3
          note: give one of them another `row:`
        """,
    ),
    "NUL in text": (
        """
        classes: {Op: {fields: {text: string}}}
        records: [{class: Op, set: {text: "a\\0b"}}]
        tables: {Ops: {of: Op}}
        """,
        r"""
        defs.yaml:1:25: error: 'a\x00b' holds NUL, which would end the text in C
            1 | classes: {Op: {fields: {text: string}}}
              |                         ^
        """,
    ),
    "a list as an argument": (
        """
        functions:
          Size: {args: {xs: {type: list<u8>, in: [[1]]}}, returns: u8, value: =len(xs)}
        """,
        """
        defs.yaml:2:17: error: Size takes a list<u8>, which its lookup in C cannot
            2 |   Size: {args: {xs: {type: list<u8>, in: [[1]]}}, returns: u8, value: =len(xs)}
              |                 ^
          note: give it `export: false`
        """,
    ),
    "too much padding": (
        """
        classes: {Op: {fields: {xs: list<u64>}}}
        expand:
          ops: {class: Op, for: {n: =range(2000)}, set: {xs: "=[] if n else [0] * 70000"}}
        tables: {Ops: {of: Op, fields: [xs]}}
        """,
        """
        defs.yaml:4:10: error: Ops would take more than 1 GiB in C
            4 | tables: {Ops: {of: Op, fields: [xs]}}
              |          ^
          note: each of its 2,000 rows has room for the longest lists: 560,004 bytes
        """,
    ),
    "an operand that is signed and 64 bits wide": (
        """
        layouts:
          A: {bytes: 9, fixed: {0: 0}, fields: {imm: 71:8}}
          B: {bytes: 2, fixed: {0: 1}, fields: {imm: {bits: 15:8, signed: true}}}
        classes: {Op: {fields: {layout: Layout, fixed: {type: "map<string, u8>", default: {}}}}}
        records: [{class: Op, columns: [name, layout], rows: [[a, A], [b, B]]}]
        tables: {Ops: {of: Op, encoding: {name: Op, layout: layout, fixed: fixed}}}
        """,
        """
        defs.yaml:2:41: error: no integer of C holds every value of 'imm'
            2 |   A: {bytes: 9, fixed: {0: 0}, fields: {imm: 71:8}}
              |                                         ^
          note: a field of this name is signed
        """,
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_mistakes(name, tmp_path):
    text, expected = MISTAKES[name]
    assert mistakes(tmp_path, text, ["c"]) == textwrap.dedent(expected).strip("\n")


def test_a_prefix_must_start_a_name(tmp_path):
    assert mistakes(tmp_path, "enums: {E: [A]}", ["c"], c_prefix="2-") == (
        "tablegen: error: the C prefix '2-' cannot start a name in C"
    )


def library_warnings(folder, text, **options):
    model = load(folder, text)
    render(model, ["c"], **options)
    return [(found.where.line, found.message, found.notes[-1]) for found in model.warnings()]


def test_a_name_of_another_standard_header_gets_a_warning(tmp_path):
    text = """
        enums:
          Op: [add, div, EOF, assert, tm]
        classes: {C: {fields: {errno: u8, abs: u8}}}
        tables: {T: {of: C, row: FILE, indices: {mktime: {key: [errno]}}}}
    """
    end, other = "in C, a name of the standard library", "rename it, or build with --c-prefix"
    assert sorted(library_warnings(tmp_path, text)) == [
        (2, f"Op's member 'EOF' is 'EOF' {end}", "give Op a `prefix:`"),
        (2, f"Op's member 'div' is 'div' {end}", "give Op a `prefix:`"),
        (3, f"the field 'errno' is 'errno' {end}", "rename it"),
        (4, f"the index 'mktime' is 'mktime' {end}", other),
        (4, f"the row type 'FILE' is 'FILE' {end}", other),
    ]
    assert [line for line, *_ in library_warnings(tmp_path, text, c_prefix="my_")] == [3]


def test_without_a_warning_a_header_compiles_beside_the_standard_ones(tmp_path):
    names = "assert ctype errno float inttypes limits locale math signal stdio stdlib time wchar"
    headers = "".join(f"#include <{name}.h>\n" for name in names.split())
    text = run(*C99, "-x", "c", "-E", "-P", "-dD", "-", stdin=headers)
    words = set(re.findall(r"\b[A-Za-z]\w*\b(?<!_)", text))

    def with_members(members):
        toy = from_data({"enums": {"Taken": {"members": sorted(members)}}}, tmp_path)
        return toy, toy.c.folder / "toy.h"

    toy, _ = with_members(words)
    warned = {found.message.split("'")[2] for found in toy.model.warnings()}
    assert {"div", "EOF", "sqrt"} < warned < words
    _, header = with_members(words - warned)
    run(*C99, "-fsyntax-only", "-x", "c", "-", stdin=f'{headers}#include "{header}"\n')
