"""Each warning and error of the importer."""

import gzip
from pathlib import Path

import pytest

import tablegen
from tests.importer.support import (
    CLASSES,
    DEFS,
    SMALL_TEXT,
    bits,
    enum,
    index,
    names,
    record,
    run_import,
    table,
)
from tests.output.support import command, tree
from tests.support.generated import Generated

ROWS = [
    record(
        name,
        "Op",
        *[bits("N", number), bits("Wide", 1, 72), "bits<2> Part = { ?, 1 }", "string Unset = ?"],
        *["int Int = 1", "list<int> List = [1]", "Op Self = a", "Other Stray = Base"],
        *['string Same = "x"', 'string Latin = "\udce9"', "code Cpp = [{ {A::B} }]"],
    )
    for number, name in enumerate("ab")
]
WARNINGS = {
    "left out the table T: a column cannot be bits<72>, as Wide is": table("T", "Wide"),
    "left out the table T: a column cannot be int, as Int is": table("T", "Int"),
    "left out the table T: a column cannot be list<int>, as List is": table("T", "List"),
    "left out the table T: a.Part is not a number with every bit set": table("T", "Part"),
    "left out the table T: a has no value for Unset": table("T", "Unset"),
    "left out the table T: a.Latin is not UTF-8": table("T", "Latin"),
    "left out the table T: it has no rows": table("T", "N", of="None"),
    "left out the table T: T.Fields is not a list of field names": table("T", ""),
    "left out the table T: T.Fields names a field twice": table("T", "N N"),
    "left out the table T: the key field Int is no column of T": table("T", "N", key="Int"),
    "left out the table a\\x1b: 'a\\x1b' is not an identifier": table("a\x1b", "N"),
    "left out the table T: Self holds records, and no TypeOf_Self names their enum": table(
        "T", "Self"
    ),
    "left out the table T: TypeOf_Self names 'F', which is no imported enum": table(
        "T", "Self", 'string TypeOf_Self = "F"'
    ),
    "left out the table T: a.Stray is not a member of E": enum("E")
    + table("T", "Stray", 'string TypeOf_Stray = "E"'),
    "left out the index i: its table, T, is not imported": index("i", "T", "N"),
    "left out the enum E: 2 members are called 'x'": enum("E", 'string NameField = "Same"'),
    "left out the enum E: a.N is not text": enum("E", 'string NameField = "N"'),
    "left out the enum list: the name list is taken": enum("list"),
    "left out the enum E: a member's name is empty, or over 1000 characters": (
        record("c", "C", 'string S = ""') + enum("E", 'string NameField = "S"', of="C")
    ),
    "left out the table T: '1x' is not an identifier": (
        record("c", "C", "bit 1x = 1") + table("T", "1x", of="C")
    ),
    "left out the table T: c.N is not a number with every bit set": (
        record("c", "C", "bits<1> N = { 1, 1 }") + table("T", "N", of="C")
    ),
    "left out the enum E: it has no members": enum("E", of="None"),
    "left out the enum E: its values do not fit 64 bits": record("c", "C", bits("V", 1 << 64, 65))
    + enum("E", 'string ValueField = "V"', of="C"),
    "left out each SearchableTable: the file lacks their classes": record("c", "SearchableTable"),
    "T.TypeOf_M names no column": table("T", "N", 'string TypeOf_M = "code"'),
    "T.Cpp holds C++, so its C needs your own struct R": table(
        "T", "Cpp", 'string CppTypeName = "R"'
    ),
    "a row of T is a TRow, since Op names something else too": table("T", "Same"),
    "a row of T is a TRow, since a::R is not an identifier": table(
        "T", "N", 'string CppTypeName = "a::R"'
    ),
    "the lookup of T by N is findTByN, since findT names something else too": table(
        "T", "N", key="N"
    )
    + index("findT", "T", "N"),
    "in C the members of F start with F_, since a names something else too": enum("E") + enum("F"),
}


@pytest.mark.parametrize("warning", WARNINGS)
def test_what_is_not_carried_over_is_named(warning):
    model, warnings = run_import(*ROWS, table("Base", "N"), WARNINGS[warning])
    assert warnings == [warning]
    assert f"# Note: {warning}\n" in tree("toy")["tablegen.yaml"]
    assert list(model.tables["Base"].rows) == [(0,), (1,)]
    assert ("T" in model.tables) <= ("left out" not in warning)
    tablegen.build(model, "out")


def test_a_legacy_class_that_repeats_a_field():
    fields = names("SearchableFields", "N"), bits("N", 1), bits("N", 1)
    classes = "class SearchableTable {\n}\n" + record(
        "Op", "SearchableTable", *fields, kind="class"
    )
    _, warnings = run_import(*ROWS, table("Base", "N"), classes=classes)
    assert warnings == ["left out the table OpsList: the name N is taken"]


START = CLASSES + DEFS
MISTAKES = [
    (
        'include "a.td"\n',
        "records:1:1: error: this is not the output of llvm-tblgen --print-records\n"
        "  note: make it with: llvm-tblgen --print-records -I INCLUDES FILE.td -o RECORDS",
    ),
    (
        '{"!instanceof":{' + "a" * 1_000_001,
        "records:1:1: error: this is JSON, as from --dump-json; give llvm-tblgen --print-records"
        " instead\n"
        "  note: make it with: llvm-tblgen --print-records -I INCLUDES FILE.td -o RECORDS",
    ),
    (CLASSES + "a" * 1_000_001, "records:2:1: error: a line is longer than 1,000,000 characters"),
    (CLASSES, "records:1:1: error: the file ends before its defs"),
    (CLASSES + "def A {\n", "records:2:1: error: expected a class"),
    (START + "warning: a\n", "records:3:1: error: expected a def"),
    (START + "def A\n", "records:3:1: error: expected '{' after the name of a def"),
    (
        START.encode() + b"def \xff {\n}\n",
        "records:3:1: error: this name is empty, or is not UTF-8",
    ),
    (START + "def A {\nbit\n", "records:4:1: error: expected a field or '}'"),
    (START + "def A {\n  bit B = 1;\n", "records:3:1: error: the file ends before this is closed"),
    (
        START + "def A {\n  code C = [{;\n}\n",
        "records:4:1: error: the file ends before this is closed",
    ),
    (START + "def A {\n}\n" * 2, "records:5:1: error: 'A' is defined twice"),
    (
        START + table("T", "N"),
        "tablegen: error: 'records' has no enum, table or instruction to import\n"
        "  note: left out the table T: it has no rows",
    ),
    (
        gzip.compress(SMALL_TEXT.encode())[:-20],
        "tablegen: error: cannot read 'records': Compressed file ended before the end-of-stream"
        " marker was reached",
    ),
    (None, "tablegen: error: cannot read 'records': No such file or directory"),
]


@pytest.mark.parametrize(("data", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_mistakes(data, message):
    if data:
        Path("records").write_bytes(data if isinstance(data, bytes) else data.encode())
    assert command("import", "records", "-o", "toy") == (2, "", f"{message}\n")
    assert not Path("toy").exists()


def import_code(*cells):
    rows = [record(f"r{n}", "Op", bits("N", n), f"code C = [{{{c}}}]") for n, c in enumerate(cells)]
    return run_import(*rows, table("T", "N C"))


@pytest.mark.parametrize(
    "cells",
    [
        *[
            ["1", c]
            for c in ("2.25", "1e3", "1.f", ".5", "0x1p3", "&f", "SCALE", "f(1)", "~0ULL", "")
        ],
        ["-1", "0xFFFFFFFFFFFFFFFF"],
        ["1", "18446744073709551616"],
        ['"a"', "12"],
        ['"a"', 'L"a"'],
    ],
    ids=str,
)
def test_code_that_its_column_may_not_hold(cells):
    [warning] = import_code(*cells)[1]
    assert warning.startswith("in C T.C is ")
    assert f"may not hold {cells[1]!r}; if it does not, declare your own struct Op" in warning


@pytest.mark.parametrize(
    "values",
    [
        {
            "-3": -3,
            " (1 << 4) | 0x3 ": 19,
            "true": 1,
            "'a'": 97,
            "010": 8,
            "4u": 4,
            "1LL << 40": 2**40,
        },
        {"0xFFFFFFFFFFFFFFFF": 2**64 - 1, "7ull": 7},
        {'"a" "b"': "ab", '"\\""': '"'},
    ],
    ids=["signed", "unsigned", "text"],
)
def test_code_that_keeps_its_value(values, tmp_path):
    model, warnings = import_code(*values)
    rows = Generated(model, tmp_path).c.rows(model.tables["T"])
    assert (warnings, [row["C"] for row in rows]) == ([], list(values.values()))
