"""The importer on small records, printed here as `llvm-tblgen` would print them."""

import gzip
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

import tablegen
from tests.output.support import command, edit, tree
from tests.support import ROOT
from tests.support.generated import Generated

CLASSES = "------------- Classes -----------------\n"
DEFS = "------------- Defs -----------------\n"


@pytest.fixture(autouse=True)
def _in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(name, ancestors, *fields, kind="def"):
    return f"{kind} {name} {{\t// {ancestors}\n" + "".join(f"  {f};\n" for f in fields) + "}\n"


def bits(name, value, width=8):
    return f"bits<{width}> {name} = {{ {', '.join(f'{value:0{width}b}')} }}"


def names(field, text):
    return f"list<string> {field} = {text.split()}".replace("'", '"')


def table(name, fields, *more, of="Op", key=""):
    if key:
        more += (names("PrimaryKey", key), f'string PrimaryKeyName = "find{name}"')
    return record(
        name, "GenericTable", f'string FilterClass = "{of}"', names("Fields", fields), *more
    )


def index(name, of, key):
    return record(name, "SearchIndex", f"GenericTable Table = {of}", names("Key", key))


def enum(name, *more, of="Op"):
    return record(name, "GenericEnum", f'string FilterClass = "{of}"', *more)


def run_import(*defs, classes=""):
    """Import into `toy`, and return the model and the warnings."""
    Path("records").write_text(CLASSES + classes + DEFS + "".join(defs), errors="surrogateescape")
    status, _, messages = command("import", "records", "-o", "toy")
    assert status == 0, messages
    model = tablegen.load("toy")
    model.validate()
    return model, [line.removeprefix("tablegen: warning: ") for line in messages.splitlines()]


SMALL = (
    record("op10", "Op", 'string Name = "Mul"', bits("Code", 0x2A), "bit Shown = 1"),
    record("op9", "Op", 'string Name = "mul"', bits("Code", 3), "bit Shown = 1"),
    record("nop", "Op", 'string Name = "no"', bits("Code", 3), "bit Shown = 0"),
    enum("Codes", 'string ValueField = "Code"'),
    table("Ops", "Name Code", 'string FilterClassField = "Shown"', key="Code"),
    index("byName", "Ops", "Name"),
)
SMALL_TEXT = CLASSES + DEFS + "".join(SMALL)


def test_the_definitions_are_readable():
    assert run_import(*SMALL)[1] == []
    assert tree("toy") == {
        "tablegen.yaml": """\
# Imported from the records that llvm-tblgen printed.
format: 1
package: toy

enums:
  Codes:
    members:
      nop:  0x03
      op9:  0x03
      op10: 0x2A

classes:
  Op:
    fields:
      Name: string
      Code: bits<8>
      Shown: bool

tables:
  Ops:
    of: Op
    row: Op
    filter: =Shown
    fields: [Name, Code]
    indices:
      findOps: {key: [Code]}
      byName: {key: [Name], match: first, ignore_case: true}

records:
  - class: Op
    columns: [name, Name, Code, Shown]
    rows:
      - [nop,  "no", 0x03, false]
      - [op9,  mul,  0x03, true]
      - [op10, Mul,  0x2A, true]
"""
    }


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(SMALL_TEXT.encode()),
        SMALL_TEXT.replace("\n", "\r\n").encode("utf-16"),
        SMALL_TEXT.encode("utf-8-sig"),
        SMALL_TEXT.encode()[:-1],
        SMALL_TEXT.replace("}\n", f"  list<int> Huge = {'1' * 1_100_000};\n}}\n", 1).encode(),
    ],
    ids=["gzip", "utf-16", "mark", "no last newline", "huge line"],
)
def test_other_forms_of_the_file_give_the_same(data):
    run_import(*SMALL)
    Path("other").write_bytes(data)
    assert command("import", "other", "-o", "again/toy") == (0, "", "")
    assert tree("again/toy") == tree("toy")


def test_a_pipe_is_read_with_progress_on_a_terminal():
    ours, terminal = pty.openpty()
    arguments = [sys.executable, "-m", "tablegen", "import", "-", "-o", Path("toy").absolute()]
    subprocess.run(arguments, input=SMALL_TEXT.encode(), stderr=terminal, cwd=ROOT, check=True)
    os.close(terminal)
    assert os.read(ours, 100) == b"\r\x1b[Kreading records: 0 MiB\r\x1b[K"
    os.close(ours)
    assert len(tablegen.load("toy").tables["Ops"].rows) == 2


def test_edits_are_overwritten_only_by_force():
    run_import(*SMALL)
    before = tree("toy")
    edit("toy/tablegen.yaml", "Mul", "Div")
    assert command("import", "records", "-o", "toy")[0] == 2
    assert "Div" in tree("toy")["tablegen.yaml"]
    assert command("import", "records", "-o", "toy", "--force")[0] == 0
    assert tree("toy") == before


def test_long_definitions_have_a_file_for_each_part():
    rows = [record(f"op{n}", "Op OP", bits("Code", n, 16)) for n in range(200)]
    model, _ = run_import(*rows, enum("E"), table("A", "Code"), table("B", "Code", of="OP"))
    assert tree("toy").keys() == {
        "tablegen.yaml",
        "enums/e.yaml",
        "tables/op.yaml",
        "tables/op2.yaml",
    }
    assert list(model.tables["B"].rows) == [(n,) for n in range(200)]


TEXTS = [
    *["", " ", "=1 + 1", "==", "null", "~", "010", "<<", "*a", "a, b", "a: b #c", "{{ x }}", "*/"],
    *['"', "\\", "\\n", "a\tb", "é\u2028\x85\x7f\U0001f600", "[{", "}]", ";\n", 'a";\nb'],
    "a;\n}\ndef X {\n",
]


def test_text_stays_text(tmp_path):
    rows = [record(f"r{n}", "Op", bits("N", n), f'string S = "{t}"') for n, t in enumerate(TEXTS)]
    model, _ = run_import(*rows, table("T", "N S"))
    assert [row["S"] for row in Generated(model, tmp_path).rows("T")] == TEXTS


@pytest.mark.parametrize("settings", [(), ('string ValueField = "N"',)])
def test_names_of_members_stay_text(settings):
    texts = [text for text in TEXTS if text]
    rows = [
        record(f"r{n}", "Op", bits("N", n + 1), f'string S = "{text}"', f"Op Self = r{n}")
        for n, text in enumerate(texts)
    ]
    labels = enum("E", 'string NameField = "S"', *settings)
    model, _ = run_import(*rows, labels, table("T", "N Self", 'string TypeOf_Self = "E"'))
    assert [member for _, member in model.tables["T"].rows] == texts


def test_code_spans_lines_and_mixes_with_strings():
    code = " f();\n}\ndef X {\n  int y = 1;\n"
    model, _ = run_import(
        record("a", "Op", f"code C = [{{{code}}}]", 'string M = "x"', 'dag D = (f "\n}\n")'),
        record("b", "Op", "code C = [{}]", "code M = [{NULL}]"),
        table("T", "M C"),
    )
    assert list(model.tables["T"].rows) == [('"x"', code), ("NULL", "")]
    assert [str(field.type) for field in model.tables["T"].fields] == ["code<string>", "code"]


def test_fields_may_have_any_name():
    fields = ["name", "self", "class", "_x", "no", "field_name"]
    values = [bits(name, number) for number, name in enumerate(fields)]
    declared = table("T", " ".join(fields), 'string FilterClassField = "in"', key="name")
    model, _ = run_import(record("a", "Op", *values, "bit in = 1"), declared)
    assert model.tables["T"].columns == tuple(fields)
    assert list(model.tables["T"].rows) == [tuple(range(len(fields)))]


def test_keys_that_llvm_misses_are_found(tmp_path):
    wide = [1, 5, 1 << 63, (1 << 64) - 1]
    columns = zip(wide, [7, -1, 3, 8], ["PHI", "ADD", "COPY", "G_ADD"], strict=True)
    rows = [
        record(name, "Instruction Op", bits("W", w, 64), f"int V = {v}", f"Op I = {name}")
        + record(f"m{name}", "Member", f"int V = {v}")
        for w, v, name in columns
    ]
    signed = [record(f"s{n}", "Row", f"Member M = m{n}") for n in ("PHI", "ADD", "COPY")]
    model, _ = run_import(
        *rows,
        *signed,
        enum("E", 'string ValueField = "V"', of="Member"),
        table("T", "W I", key="W"),
        index("byInstruction", "T", "I"),
        table("S", "M", 'string TypeOf_M = "E"', of="Row", key="M"),
    )
    code = Generated(model, tmp_path)
    assert code.lookup("findT", [(key,) for key in [*wide, 2]]) == [*code.rows("T"), None]
    assert code.lookup("byInstruction", [("PHI",)]) == [{"W": 1, "I": "PHI"}]
    assert code.lookup("findS", [(-1,), (3,), (7,), (259,)]) == [*code.rows("S"), None]


def test_instructions_and_intrinsics_are_in_llvm_order():
    def intrinsic(name, prefix, spelled=""):
        fields = f'string LLVMName = "{spelled}"', f'string TargetPrefix = "{prefix}"'
        return record(f"int_{name}", "Intrinsic", *fields)

    def instruction(name, pseudo, namespace="Toy"):
        fields = f'string Namespace = "{namespace}"', f"bit isPseudo = {pseudo}"
        return record(name, "Instruction", *fields)

    model, _ = run_import(
        *[intrinsic(name, "toy") for name in ("toy_aB", "toy_a_b")],
        *[intrinsic("toy_z", "toy", "llvm.toy.0"), intrinsic("z", ""), intrinsic("x86_a", "x86")],
        *[instruction("V2", 0), instruction("V10", 0), instruction("Z", 1)],
        instruction("PHI", 1, "TargetOpcode"),
        record("a", "Op", "Intrinsic I = int_z", "Instruction Opcode = V2"),
        record("b", "Op", "Intrinsic I = int_toy_z", "Instruction Opcode = V2"),
        table("T", "I Opcode"),
    )
    assert list(model.enums["Intrinsic"].members) == ["z", "toy_z", "toy_a_b", "toy_aB"]
    assert list(model.enums["Opcode"].members) == ["Z", "V10", "V2"]


def test_records_that_a_filter_drops_may_be_incomplete():
    model, _ = run_import(
        record("a", "Op", bits("N", 1), "bit Keep = 1"),
        record("b", "Op", "bits<8> N = { ?, ?, ?, ?, ?, ?, ?, ? }", "bit Keep = 0"),
        table("T", "N", 'string FilterClassField = "Keep"'),
    )
    assert list(model.tables["T"].rows) == [(1,)]


def test_legacy_classes_and_their_subclasses():
    fields = "field bit Odd = 1", names("SearchableFields", "Name"), 'string EnumNameField = "Name"'
    fields += ('string Name = "wake"',)
    classes = record('Message<string Message:n = "\n">', "SearchableTable", *fields, kind="class")
    classes += "class SearchableTable {\n}\n"
    classes += record("Urgent", "SearchableTable Message", *fields[1:], kind="class")
    classes += record("Mixed", "SearchableTable Other", *fields, kind="class")
    model, warnings = run_import(
        record("m", "SearchableTable Message Urgent", *fields), classes=classes
    )
    assert {name: t.guard for name, t in model.tables.items()} == {
        "MessagesList": "MESSAGE",
        "UrgentsList": "URGENT",
    }
    assert warnings == [
        "check the order of the columns of MessagesList: the records do not say where one"
        " declared with 'field' belongs",
        "in C the members of UrgentValues start with UrgentValues_, since wake names something"
        " else too",
    ]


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


START = CLASSES + DEFS
MISTAKES = [
    (
        'include "a.td"\n',
        "records:1:1: error: this is not the output of llvm-tblgen --print-records\n"
        "  note: make it with: llvm-tblgen --print-records -I INCLUDES FILE.td -o RECORDS",
    ),
    ("a" * 1_000_001, "records:1:1: error: a line is longer than 1,000,000 characters"),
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
        "tablegen: error: 'records' has no enum or table to import\n"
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
