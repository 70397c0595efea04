"""Imports real TableGen, and compares with what `llvm-tblgen --gen-searchable-tables` gives.

The cases are LLVM's own records or need its headers, so they lie outside the project.
"""

import gzip
import json
import shutil
import subprocess

import pytest

import tablegen
from tablegen.emit import render
from tests.output.support import command
from tests.support import ROOT
from tests.support.generated import Generated

CASES = ROOT.parent / "shared" / "reference" / "searchable_tables"
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason=f"{CASES} is absent")


def imported(records, folder):
    assert command("import", records, "-o", folder)[0] == 0
    return tablegen.load(folder)


def import_source(source, folder):
    if not shutil.which("llvm-tblgen-22") or not shutil.which("llvm-config-22"):
        pytest.skip("llvm-tblgen-22 is not installed")
    includes = subprocess.check_output(["llvm-config-22", "--includedir"], text=True).strip()
    printing = ["llvm-tblgen-22", "--print-records", "-I", includes, source]
    subprocess.run([*printing, "-o", folder / "records.txt"], check=True)
    return imported(folder / "records.txt", folder / "toy")


def rows_of(table):
    return [
        [cell.removeprefix("Intrinsic::") if isinstance(cell, str) else cell for cell in row]
        for row in table["rows"]
    ]


def check_model(model, expected):
    assert model.tables.keys() == expected["tables"].keys()
    assert model.enums.keys() - {"Opcode", "Intrinsic"} == expected["enums"].keys()
    for name, enum in expected["enums"].items():
        assert list(map(list, model.enums[name].members.items())) == enum["members"]
    spellings = {"bit": "bool", "instruction": "Opcode", "intrinsic": "Intrinsic"}
    for name, table in expected["tables"].items():
        ours = model.tables[name]
        assert [(field.name, str(field.type)) for field in ours.fields] == [
            (field["name"], spellings.get(field["type"], field["type"].removeprefix("enum:")))
            for field in table["fields"]
        ]
        assert list(map(list, ours.rows)) == rows_of(table)
        keys = {index.name: [field.name for field in index.key] for index in ours.indices}
        assert all(keys[lookup] == f["key"] for lookup, f in table["functions"].items())


@pytest.mark.parametrize("number", range(1, 11))
def test_a_case(number, tmp_path):
    (case,) = CASES.glob(f"{number:02}_*")
    expected = json.loads((case / "expected.json").read_text())
    model = import_source(case / "input.td", tmp_path)
    check_model(model, expected)

    code = Generated(model, tmp_path)
    text = render(model, ["c"]).files["c/toy/toy.inc"]
    for name, enum in expected["enums"].items():
        names, numbers = zip(*enum["members"], strict=True)
        assert code.numbers(name, names) == list(numbers)
        assert f"#ifdef {enum['guard']}\n" in text
    for name, table in expected["tables"].items():
        assert [list(row.values()) for row in code.rows(name)] == table["rows"]
        assert "\n".join(table["row_lines"]) in text
        assert f"{table['cpp_type']} {name}[" in text
        assert all(f"#ifdef {guard}\n" in text for guard in table["guards"])
    for lookup in expected["lookups"]:
        rows = code.rows(lookup["table"])
        (found,) = code.lookup(lookup["function"], [tuple(lookup["key"])])
        if "rows" in lookup:
            assert found == [rows[position] for position in lookup["rows"]]
        else:
            assert found == (None if lookup["row"] is None else rows[lookup["row"]])
    for kind, order in expected.get("external_order", {}).items():
        assert (
            list(model.enums["Opcode" if kind == "instruction" else "Intrinsic"].members) == order
        )


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("targets")
    return {
        name: imported(CASES / "real" / name / "records.txt.gz", folder / name)
        for name in ("amdgpu", "riscv")
    }


@pytest.mark.parametrize("name", ["amdgpu", "riscv"])
def test_a_real_target(targets, name):
    expected = json.loads(
        gzip.decompress((CASES / "real" / name / "expected.json.gz").read_bytes())
    )
    check_model(targets[name], expected)
    targets[name].validate()
    assert f"c/{name}/{name}.inc" in render(targets[name], ["c", "python"]).files


def test_imported_amdgpu_equals_our_definitions(targets):
    theirs = targets["amdgpu"]
    status, output, _ = command("diff", theirs.files[0], "amdgpu", "-D", "llvm=19", "--format=json")
    shared = theirs.tables.keys() & tablegen.load("amdgpu", {"llvm": 19}).tables.keys()
    assert status == 1  # Each has tables that the other lacks.
    assert {"MIMGInfoTable", "ImageDimIntrinsicTable", "RsrcIntrinsics"} < shared
    for name in shared:
        changes = json.loads(output)["tables"].get(name, {})
        assert not any(changes.get(kind) for kind in ("added", "removed", "changed")), name
