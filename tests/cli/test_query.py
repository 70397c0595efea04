import csv
import io
import json
import subprocess
import sys

import pytest

from tablegen.cli import main
from tests.support import ATOMICS, ROOT, reference

TOY = ROOT / "tests" / "format1" / "everything"


@pytest.fixture
def query(capsys):
    def query(*arguments):
        return main(["query", *map(str, arguments)]), *capsys.readouterr()

    return query


def test_jsonl_is_the_table(query):
    status, out, _ = query(ATOMICS, "MIMGInfoTable", "--format", "jsonl")
    expected = reference("mimg/gfx8_atomics_excerpt.jsonl")
    assert status == 0
    assert [json.loads(line) for line in out.splitlines()] == [
        {key: value for key, value in row.items() if key != "index"} for row in expected
    ]


def test_without_a_table_it_lists_them(query):
    assert query(TOY, "--columns", "table") == (0, "table\nOps\nVariants\nCost\nLayouts\n", "")


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (["MNEMONIC=ADD"], "add"),
        (["opcode=0x3"], "swap"),
        (["opcode>1", "opcode<=2"], "load"),
        (["opcode!=1"], "load swap"),
        (["mnemonic=*a?"], "load swap"),
        (["mnemonic>=p"], "plus swap"),
        (["unit=m*"], "load swap"),
        (["unit=4"], "load swap"),
        (["unit<mem"], "add plus"),
        (["access=write"], "swap"),
        (["access!=write"], "add load plus"),
        (["access=[]"], "add plus"),
        (["access=3"], "swap"),
        (["mnemonic = add"], "add"),
        (["instead=null", "unit==ALU"], "add"),
        (["instead=ADD"], "plus"),
    ],
)
def test_conditions(conditions, expected, query):
    status, out, _ = query(TOY, "ops", "--columns", "Mnemonic", *conditions)
    assert (status, out.split()[1:]) == (0, expected.split())


def test_a_function_is_a_table(query):
    _, out, _ = query(TOY, "cost", "core=small", "op>add", "split=true", "--format=jsonl")
    assert json.loads(out) == {
        "core": "small",
        "op": "load",
        "words": 2,
        "cycles": 4,
        "split": True,
    }


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["Ops", "opcode=9"], 1, "no row of Ops matches"),
        (["Ops", "unit=MEN"], 1, "Unit has no 'MEN'; did you mean 'MEM'?"),
        (["Opz"], 2, "error: unknown table 'Opz'; did you mean 'Ops'?"),
        (["Ops", "opcod=1"], 2, "error: unknown column 'opcod'; did you mean 'opcode'?"),
        (["Ops", "opcode=x"], 2, "error: opcode=x: expected an integer, not 'x'"),
        (["Cost", "split="], 2, "error: split=: expected true or false, not ''"),
        (["Ops", "add"], 2, "error: expected FIELD=VALUE, not 'add'; quote '<' and '>' in a shell"),
    ],
)
def test_negative_answers_and_errors(arguments, status, message, query):
    assert query(TOY, *arguments) == (status, "", f"tablegen: {message}\n")


def test_a_table_of_another_setting_shows_its_condition(query, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.yaml").write_text(
        "parameters: {llvm: {default: 9}}\nclasses: {R: {}}\n"
        "tables: {New: {of: R, when: =llvm > 9}}"
    )
    status, _, message = query("a.yaml", "new")
    assert status == 2
    assert message.startswith("a.yaml:3:29: error: New does not exist with llvm=9\n")


def test_a_name_that_only_its_case_would_tell(query, tmp_path):
    (tmp_path / "a.yaml").write_text("classes: {R: {}}\ntables: {Ab: {of: R}, aB: {of: R}}")
    message = "tablegen: error: 'ab' could be the table Ab or aB\n"
    assert query(tmp_path / "a.yaml", "ab") == (2, "", message)


def test_text_stays_text(query, tmp_path):
    texts = ["=1+1", "+x", "-x", "@x", " =x", "\t=x", 'a,"b"\r\nc', "é\x1b[0m"]
    rows = [[f"={text}" if text[0] == "=" else text, -1] for text in texts]
    (tmp_path / "a.yaml").write_text(f"""
classes: {{R: {{fields: {{text: string, n: i8}}}}}}
records: [{{class: R, columns: [text, n], rows: {json.dumps(rows)}}}]
tables: {{T: {{of: R, fields: [text, n], order: declared}}}}
""")
    jsonl, sheet, table = (
        query(tmp_path / "a.yaml", "T", "--format", form)[1] for form in ("jsonl", "csv", "table")
    )
    assert [json.loads(line)["text"] for line in jsonl.splitlines()] == texts
    cells = [f"'{text}" for text in texts[:6]] + texts[6:]
    assert list(csv.reader(io.StringIO(sheet, newline="")))[1:] == [[c, "-1"] for c in cells]
    assert len(table.splitlines()) == 1 + len(texts) and "\x1b" not in table


def test_it_stops_quietly_when_its_pipe_closes():
    command = [sys.executable, "-m", "tablegen", "query", "amdgpu", "MIMGInfoTable"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.readline().startswith(b"Opcode")
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_a_full_disk_is_an_error():
    command = [sys.executable, "-m", "tablegen", "query", ATOMICS]
    with open("/dev/full", "w") as full:
        run = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, check=False)
    assert (run.returncode, run.stderr) == (2, b"tablegen: error: No space left on device\n")


SHARED = """
enums: {Reg: {s0: 8, fp: 8, s1: 9}}
classes:
  Op: {enum: {name: OpCode, value: code}, fields: {code: u8}}
  Use: {fields: {reg: Reg, maybe: optional<Reg>, regs: list<Reg>, by: "map<Reg, u8>", op: Op}}
records:
  - {class: Op, columns: [name, code], rows: [[mov, 0x1b], [copy, 0x1b], [add, 0x1c]]}
  - class: Use
    columns: [name, reg, maybe, regs, by, op]
    rows: [[frame, s0, s0, [s0], {s0: 1}, mov], [other, s1, s1, [s1], {s1: 1}, add]]
tables: {Uses: {of: Use}, Ops: {of: Op}}
"""


@pytest.mark.parametrize(
    "condition", ["reg=fp", "reg=F*", "maybe=fp", "regs=fp", "by=fp", "op=copy"]
)
def test_members_that_share_a_number_are_one(query, tmp_path, condition):
    (source := tmp_path / "isa.yaml").write_text(SHARED)
    assert query(source, "Uses", condition, "--columns", "name") == (0, "name\nframe\n", "")
    negated = condition.replace("=", "!=")
    assert query(source, "Uses", negated, "--columns", "name") == (0, "name\nother\n", "")


def test_numbers_are_as_written_only_for_a_person(query, tmp_path, monkeypatch):
    (source := tmp_path / "isa.yaml").write_text(SHARED)
    asked = (source, "Ops", "name=mov", "--columns", "code")
    assert query(*asked)[1] == "code\n27\n"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert query(*asked)[1] == "code\n0x1b\n"
    assert query(*asked, "--format", "csv")[1] == "code\r\n27\r\n"
    assert query(*asked, "--format", "jsonl")[1] == '{"code":27}\n'
