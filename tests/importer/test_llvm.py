"""Imports TableGen's records, and compares with what `llvm-tblgen --gen-searchable-tables` gives.

`python -m measure --source` does the same with LLVM's own AMDGPU and RISC-V targets.
"""

import json
import random
import re

import pytest

import tablegen
from measure.llvm import LLVM
from measure.subjects.searchable_tables.measure import CASES
from tablegen.emit import render
from tests.output.support import command
from tests.support import needs_llvm, reference
from tests.support.generated import Generated

NAMES = sorted(file.stem for file in CASES.glob("*.td"))


def imported(records, folder):
    (folder / "records.txt").write_text(records, encoding="utf-8")
    assert command("import", folder / "records.txt", "-o", folder / "toy")[0] == 0
    return tablegen.load(folder / "toy")


def check_model(model, expected):
    assert model.tables.keys() == expected["tables"].keys()
    assert model.enums.keys() - {"Opcode"} == expected["enums"].keys()
    for name, enum in expected["enums"].items():
        assert list(map(list, model.enums[name].members.items())) == enum["members"]
    if expected["instructions"]:
        assert list(model.enums["Opcode"].members) == expected["instructions"]
    spellings = {"bit": "bool", "instruction": "Opcode"}
    for name, table in expected["tables"].items():
        ours = model.tables[name]
        assert [(field.name, str(field.type)) for field in ours.fields] == [
            (field, spellings.get(type_, type_.removeprefix("enum:")))
            for field, type_ in table["fields"].items()
        ]
        assert list(map(list, ours.rows)) == table["rows"]
        keys = {index.name: [field.name for field in index.key] for index in ours.indices}
        assert keys == table["functions"]


@pytest.mark.parametrize("case", NAMES)
def test_a_case(case, tmp_path):
    expected = reference(f"searchable_tables/llvm22/{case}.json")
    model = imported(expected["records"], tmp_path)
    check_model(model, expected)

    code = Generated(model, tmp_path)
    text = render(model, ["c"]).files["c/toy/toy.inc"]
    for name, enum in expected["enums"].items():
        names, numbers = zip(*enum["members"], strict=True)
        assert code.numbers(name, names) == list(numbers)
        assert f"#ifdef {enum['guard']}\n" in text
    for name, table in expected["tables"].items():
        rows = code.rows(name)
        assert [list(row.values()) for row in rows] == table["rows"]
        assert "\n".join(table["row_lines"]) in text
        assert f"{table['cpp_type']} {name}[" in text
        assert all(f"#ifdef {guard}\n" in text for guard in table["guards"])
        for function in table["functions"]:
            calls = [call for call in expected["lookups"] if call["function"] == function]
            assert calls
            assert code.lookup(function, [tuple(call["key"]) for call in calls]) == [
                rows_at(rows, call["found"]) for call in calls
            ]


def rows_at(rows, found):
    if isinstance(found, list):
        return [rows[position] for position in found]
    return None if found is None else rows[found]


@needs_llvm
@pytest.mark.parametrize("case", NAMES)
def test_a_case_among_the_records_of_llvms_headers(case, tmp_path):
    """The stored records are the case's own; llvm-tblgen also prints all that it includes."""
    llvm = LLVM.find("22")
    records = llvm.run(
        "llvm-tblgen", "--print-records", "-I", llvm.prefix / "include", CASES / f"{case}.td"
    )
    check_model(imported(records, tmp_path), reference(f"searchable_tables/llvm22/{case}.json"))


def tblgen(action, source):
    llvm = LLVM.find("22")
    source = f'include "llvm/TableGen/SearchableTable.td"\n{source}'
    return llvm.run("llvm-tblgen", action, "-I", llvm.prefix / "include", stdin=source)


@needs_llvm
def test_rows_of_any_text_are_in_llvms_order(tmp_path):
    rng = random.Random(0)

    def text():
        return "".join(rng.choices('aAb !"#_~\\\t', k=rng.randrange(4)))

    def string():
        return json.dumps(text())

    def code():
        return f"[{{{text()}}}]"

    source = """class R<int i, int k, string s, string c, string m, bit f> {
        bits<8> Id = i; bits<2> Key = k; string S = s; string C = c; string M = m; bit Shown = f;
    }"""
    for n in range(200):
        cells = n, n % 3, string(), code(), rng.choice([string, code])(), rng.randrange(2)
        source += f"def r{n} : R<{', '.join(map(str, cells))}>;\n"
    settings = ["", 'string FilterClassField = "Shown";', 'string TypeOf_S = "code";']
    settings.append('let PrimaryKey = ["Key"]; let PrimaryKeyName = "find" # NAME;')
    for n, (column, more) in enumerate((c, more) for c in "SCM" for more in settings):
        fields = f'let Fields = ["{column}", "Key", "Id"]; let CppTypeName = "Row{n}";'
        more = more.replace("NAME", f'"{n}"')
        source += f'def T{n} : GenericTable {{ let FilterClass = "R"; {fields} {more} }}\n'

    model = imported(tblgen("--print-records", source), tmp_path)
    theirs = tblgen("--gen-searchable-tables", source)
    assert len(model.tables) == 12
    for name, table in model.tables.items():
        rows = re.search(rf" {name}\[\] = {{\n(.*?)^ }};", theirs, re.DOTALL | re.MULTILINE)[1]
        ids = [int(digits, 16) for digits in re.findall(r"(0x\w+) }, //", rows)]
        assert [row[-1] for row in table.rows] == ids, name


@needs_llvm
def test_code_and_strings_of_many_lines_in_any_value(tmp_path):
    lines = ["f(MI);", "  unsigned Size = 4;", "x[0];", "}", "if (a) {", 'g("");', "def X {", '5";']
    code = "[{" + "\n".join(lines) + "\n}]"
    string = json.dumps("\n".join(lines[:5]) + "\n")
    values = [
        *(f"dag D{n} = (apply {text}, {text}:$a);" for n, text in enumerate([code, string])),
        *(f"list<string> L{n} = [{text}, {text}];" for n, text in enumerate([code, string])),
        f"list<dag> Nested = [(apply (apply {code}))];",
        'dag Unpaired = (apply "[{", "5\\"", [{"}]);',
        "list<bits<2>> Bits = [ {0, 1}, ?];",
    ]
    source = f"""
        def apply;
        class Rule<string a = {code}, string b = {string}> {{
          string Joined = !strconcat(a, {code}, b, {string}, a);
          {" ".join(values)}
          bits<8> Last = 7;
        }}
        def rule : Rule<"a", "b"> {{ let Joined = ""; }}
        def T : GenericTable {{ let FilterClass = "Rule"; let Fields = ["Last"]; }}
    """
    assert list(imported(tblgen("--print-records", source), tmp_path).tables["T"].rows) == [(7,)]
