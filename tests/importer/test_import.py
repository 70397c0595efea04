"""What the importer makes of small records."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest

import tablegen
from tests.importer.support import (
    SMALL,
    SMALL_TEXT,
    bits,
    enum,
    index,
    names,
    record,
    run_import,
    table,
)
from tests.output.support import command, edit, tree
from tests.support import ROOT
from tests.support.generated import Generated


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


def test_a_pipe_is_read():
    arguments = [sys.executable, "-m", "tablegen", "import", "-", "-o", Path("toy").absolute()]
    subprocess.run(arguments, input=SMALL_TEXT.encode(), cwd=ROOT, check=True)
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
