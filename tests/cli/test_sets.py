"""`query` and `explain` on an instruction set."""

import json
import re

import pytest

import tablegen
from tablegen.cli import main
from tests.compare.support import TOY
from tests.compare.test_sets import SET

TABLES = [
    "Instructions",
    "InstructionForms",
    "InstructionAliases",
    "InstructionLayouts",
    "OperandKinds",
    "Registers",
    "Features",
    "Revisions",
]


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture
def rows(run):
    def rows(table, conditions, columns):
        _, out, _ = run(
            "query", SET, table, *conditions.split(), "--columns", columns, "--format", "jsonl"
        )
        return [list(json.loads(line).values()) for line in out.splitlines()]

    return rows


def test_a_row_is_stored_once_for_its_revisions(rows):
    assert rows("Instructions", "", "mnemonic,opcode,revisions") == [
        ["add", 1, ["small", "medium", "big"]],
        ["sub", 2, ["small", "medium"]],
        ["sub", 9, ["big"]],
        ["mul", 3, ["medium", "big"]],
        ["mac", 4, []],
        ["neg", 5, ["small", "medium"]],
        ["mov", 6, ["tiny", "small", "medium"]],
        ["mov_b16", 6, ["big"]],
    ]


@pytest.mark.parametrize(
    ("table", "conditions", "columns", "expected"),
    [
        (
            "Instructions",
            "revision=latest mnemonic=ADD",
            "format,family,forms,operands,writes",
            [["Short", "Arithmetic", ["Short", "Long"], "r, source", ["flags"]]],
        ),
        ("Instructions", "needs=extra", "mnemonic", [["mac"]]),
        (
            "InstructionForms",
            "revisions=big mnemonic=add",
            "suffix,layout,opcode,bytes",
            [["", "Short", 1, 2], [".l", "Long", 8, 4]],
        ),
        (
            "InstructionAliases",
            "revisions=big layout=Short",
            "mnemonic,of,opcode",
            [["inc", "add", 1]],
        ),
        (
            "InstructionLayouts",
            "layout=Short field=dst",
            "bits,revisions",
            [["9:8", ["tiny", "small", "medium"]], ["11:10", ["big"]]],
        ),
        ("OperandKinds", "name=Half", "fields,rules", [[["bit"], ["{WORDS[bit]}"]]]),
        ("Registers", "other_names=r3", "file,number,name", [["r", 3, "sp"]]),
        ("Features", "revision=big", "name", [["mul"]]),
        ("Revisions", "only!=null", "name,base,only", [["tiny", "zero", "moves"]]),
    ],
)
def test_each_table(rows, table, conditions, columns, expected):
    assert rows(table, conditions, columns) == expected


def test_a_revision_that_is_partly_modelled_or_unknown(run):
    asked = ("query", SET, "Instructions", "--columns", "mnemonic")
    said = "tablegen: Instructions is not modelled on tiny (only moves)\n"
    assert run(*asked, "revision=tiny") == (0, "mnemonic\nmov\n", said)
    assert run(*asked, "revision=tiny", "mnemonic=add") == (1, "", said)
    assert "Revision has no 'smal'; did you mean 'small'?" in run(*asked, "revision=smal")[2]


def test_the_built_in_tables_are_listed_last(run):
    status, out, _ = run("query", SET, "--columns", "table")
    assert (status, out.split()[-8:]) == (0, TABLES)


def test_other_tables_do_not_read_the_set(run, tmp_path):
    (source := tmp_path / "main.yaml").write_text(
        f"include: ['{TOY}']\ninstruction_set: {{include: missing.yaml}}"
    )
    assert run("query", source, "Instructions", "core=small", "op=ADD")[0] == 0
    assert run("explain", source, "ADD")[0] == 0
    assert "cannot find 'missing.yaml'" in run("query", source, "InstructionSet")[2]


def test_the_names_of_users_tables_win(tmp_path):
    (source := tmp_path / "main.yaml").write_text(
        f"include: ['{SET}']\nclasses: {{C: {{}}}}\n"
        "tables: {REGISTERS: {of: C}, Instructions: {of: C}, InstructionSet: {of: C}}"
    )
    model = tablegen.load(source)
    names = {table.part: name for name, table in model.tables.items()}
    assert (names["registers"], names["instructions"]) == (
        "InstructionSetRegisters",
        "InstructionSet_",
    )
    assert model.exported_tables() == {"REGISTERS", "Instructions", "InstructionSet"}
    assert not tablegen.diff(SET, source).tables


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (
            "ADD",
            [
                "add: instruction defined at SET:43:11",
                "add.l: instruction",
                "op=0x8",
                "inc: printed alias of add",
            ],
        ),
        ("plus", ["add: instruction"]),
        ("mov", ["mov: instruction", "mov_b16: instruction", "revisions tiny, small, medium"]),
        ("instruction.mul", ["needs mul"]),
        ("mac", ["revisions none, until a feature is added"]),
        ("Source", ["Source: operand kind defined at SET:28:5", "line 32 when code < 4:"]),
        (
            "Short",
            ["Short: layout defined at SET:25:5 bases zero, one", "dst 11:10 (at SET:23:30)"],
        ),
        (
            "feature.mul",
            ["mul: feature defined at SET:9:5 doc Multiplication. revisions medium, big"],
        ),
        (
            "latest",
            ["big: revision defined at SET:15:7 number 3 base two extends one extends zero"],
        ),
        ("tiny", ["modelled only moves"]),
        ("r", ["r: register file", "r3 (sp)"]),
    ],
)
def test_explain(run, name, said):
    status, out, _ = run("explain", SET, name)
    text = " ".join(out.split())
    assert status == 0
    for words in said:
        assert words in re.sub(r"\S*set\.yaml", "SET", text)
    assert (": feature" in out) == (name == "feature.mul")


def test_explain_suggests_a_name(run):
    assert run("explain", SET, "Sorce") == (
        1,
        "",
        "tablegen: no record 'Sorce'; did you mean 'Source'?\n",
    )
