"""`tablegen build`, `tablegen init` and the library's `build`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tablegen
from tablegen import paths
from tablegen.output.project import package_name
from tests.output.support import OUT, TOY, command, edit, outputs, times, tree, write
from tests.support import ROOT
from tests.support.generated import Generated

pytestmark = pytest.mark.usefixtures("in_tmp_path")

OTHER = {"other.yaml": "enums: {Unit: [ALU]}"}


def test_the_defaults_are_c_and_python_in_generated():
    write(TOY)
    assert command("build", "toy") == (0, "", "")
    assert {"c/toy/toy.inc", "python/toy/toy.py", "cycles.txt"} < outputs("generated").keys()
    assert not Path("generated/json").exists()


def test_a_narrower_build_removes_what_it_no_longer_writes():
    write(TOY)
    command("build", "toy", "-o", OUT, "--emit", "python,json")
    assert json.loads((OUT / "json/toy.json").read_text())
    command("build", "toy", "-o", OUT, "--emit", "json", "-D", "slow=9")
    assert outputs(OUT).keys() == {"json/toy.json", "cycles.txt"}
    assert outputs(OUT)["cycles.txt"] == "add 1\nmul 9\n"


def test_check_names_each_difference_and_writes_nothing(tmp_path, monkeypatch):
    write(TOY)
    check = ("build", "toy", "-o", OUT, "--emit", "json", "--check", "--depfile", "toy.d")
    assert command(*check) == (1, "missing: out/cycles.txt\nmissing: out/json/toy.json\n", "")
    assert not OUT.exists()
    command(*check[:6])
    write({"foreign": ""}, OUT)
    monkeypatch.setenv("TABLEGEN_CACHE_DIR", str(tmp_path / "cache"))
    assert command(*check) == (0, "", "")

    edit("toy/tablegen.yaml", "cycles.txt", "new.txt")
    edit("toy/ops/rows.yaml", "add", "sub")
    before = tree(tmp_path)
    report = "missing: out/new.txt\nstale: out/json/toy.json\nleft over: out/cycles.txt\n"
    assert command(*check) == (1, report, "")
    assert tree(tmp_path) == before


@pytest.mark.parametrize("broken", ["toy/ops/rows.yaml", "toy/cycles.jinja"])
def test_a_mistake_in_one_source_writes_none(broken):
    write(TOY | OTHER | {"pyproject.toml": '[tool.tablegen]\nsources = ["other.yaml", "toy"]'})
    write({broken: "{{ nothing"})
    status, _, message = command("build")
    assert status == 2 and broken in message
    assert not Path("generated").exists()


def test_force_overwrites_a_foreign_file():
    write(TOY | {"out/cycles.txt": "mine"})
    assert command("build", "toy", "-o", OUT)[0] == 2
    assert tree(OUT) == {"cycles.txt": "mine"}
    assert command("build", "toy", "-o", OUT, "--force")[0] == 0
    assert tree(OUT)["cycles.txt"] == "add 1\nmul 3\n"


def test_settings_of_a_project():
    settings = """
        [tool.tablegen]
        sources = ["toy", {source = "other.yaml", emit = ["c"], c-prefix = "x_"}]
        output = "out"
        emit = ["json"]
    """
    write(TOY | OTHER | {"pyproject.toml": settings})
    assert command("build", "-D", "slow=7") == (0, "", "")
    assert "x_ALU" in outputs(OUT)["c/other/other.inc"]
    assert outputs(OUT)["cycles.txt"] == "add 1\nmul 7\n"
    assert command("build", "-D", "fast=7")[2] == (
        "tablegen: error: no source has the parameter 'fast'; expected one of: slow\n"
    )

    edit("pyproject.toml", '"toy"', '{source = "toy", parameters = {slow = 8}}')
    command("build", "-o", "flag", "--emit", "json")
    assert outputs("flag").keys() == {"json/toy.json", "json/other.json", "cycles.txt"}
    assert outputs("flag")["cycles.txt"] == "add 1\nmul 8\n"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("1", "it must be a table"),
        ("{}", "'sources' is missing or empty"),
        ("{source = []}", "unknown key 'source'; did you mean 'sources'?"),
        ("{sources = 'a'}", "'sources' must be a list of strings and tables"),
        ("{sources = [{output = 'a'}]}", "'source' is missing or empty"),
        ("{sources = ['a'], emit = [1]}", "'emit' must be a list of strings"),
        ("{sources = ['a'], output = 1}", "'output' must be a string"),
        ('{sources = ["\\u0000"]}', "'sources' holds a null character"),
    ],
)
def test_mistakes_in_settings(settings, message):
    write({"pyproject.toml": f"tool.tablegen = {settings}"})
    expected = f"tablegen: error: in [tool.tablegen] of pyproject.toml: {message}\n"
    assert command("build") == (2, "", expected)


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        (
            {},
            [],
            "nothing to build: found no tablegen.yaml, and no [tool.tablegen] in pyproject.toml\n"
            "  note: name a source, as in 'tablegen build amdgpu', or start one with"
            " 'tablegen init DIR'",
        ),
        (
            {"pyproject.toml": "a = ?"},
            [],
            "cannot read pyproject.toml: Invalid value (at line 1, column 5)",
        ),
        ({"pyproject.toml/a": ""}, [], "cannot read pyproject.toml: Is a directory"),
        (
            {"pyproject.toml": "tool.tablegen.sources = ['toy', './toy']"},
            [],
            "two sources build the package 'toy' in 'generated'",
        ),
        ({}, ["toy", "--emit", "pyton"], "cannot emit 'pyton'; did you mean 'python'?"),
        ({}, ["toy", "--c-prefix", "2d"], "the C prefix '2d' cannot start a C name"),
        (
            {},
            ["toy", "--depfile", "toy/cycles.jinja"],
            "the depfile 'toy/cycles.jinja' is also an input or an output",
        ),
        ({}, ["toy", "--depfile-target", "a"], "--depfile-target needs --depfile"),
        (
            {},
            ["toy", "--depfile", "d", "--depfile-target", "a\tb"],
            "a depfile cannot name 'a\\tb', which holds a tab or a line break",
        ),
    ],
)
def test_other_mistakes(files, arguments, message):
    write(TOY | files)
    assert command("build", *arguments) == (2, "", f"tablegen: error: {message}\n")
    assert not Path("generated").exists()


def test_a_file_cannot_take_the_place_of_the_snapshot():
    write(TOY)
    edit("toy/tablegen.yaml", "cycles.txt", "json/toy.json")
    first_line = command("build", "toy", "--emit", "json")[2].splitlines()[0]
    assert (
        first_line
        == "toy/tablegen.yaml:4:3: error: 'json/toy.json' is where the JSON snapshot goes"
    )


def test_the_depfile_lists_every_input():
    write(TOY | {"pyproject.toml": "tool.tablegen.sources = ['toy']"})
    command("build", "--emit", "python", "--depfile", "deep/toy.d")
    targets, *inputs = Path("deep/toy.d").read_text().split("\n\n")[0].split(" \\\n  ")
    assert set(targets[:-1].split()) == {f"generated/{name}" for name in outputs("generated")}
    bundled = Path(paths.TEMPLATES, "python/module.py.jinja")
    expected = {Path(path).absolute() for path in [*TOY, "pyproject.toml", bundled]}
    assert expected <= {Path(path.replace("\\ ", " ")) for path in inputs}


RULES = {
    "make": "out/cycles.txt: ; {} && touch $@\n-include toy.d\n",
    "ninja": "rule t\n command = {}\n depfile = toy.d\n restat = 1\nbuild out/cycles.txt: t\n",
}


@pytest.mark.parametrize("folder", [".", "a=b", "R&D's <a|b>; *?", "da[1]"])
@pytest.mark.parametrize("tool", RULES)
def test_make_and_ninja_read_awkward_names_in_the_depfile(tool, folder, monkeypatch):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("MAKEFLAGS", raising=False)
    Path(folder).mkdir(exist_ok=True)
    monkeypatch.chdir(folder)
    awkward = Path("toy/ops/a b#c$d:e%f(é).yaml")
    step = f"'{sys.executable}' -m tablegen build toy -o out --emit= --depfile toy.d"
    write(TOY | {"rules": RULES[tool].format(step)})
    Path("toy/ops/rows.yaml").rename(awkward)
    edit("toy/ops/tablegen.yaml", "rows.yaml", f"'{awkward.name}'")
    shutil.copytree(".", "../da1")  # What `da[1]` matches as a pattern.

    def ran():
        return "-m tablegen" in subprocess.check_output([tool, "-f", "rules"], text=True)

    assert ran() and not ran()
    edit(awkward, "add", "adc")
    assert ran() and not ran()
    assert outputs(OUT) == {"cycles.txt": "adc 1\nmul 3\n"}


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_follows_an_input_whose_own_name_would_stop_it():
    write(TOY | {"Makefile": "out/cycles.txt: ; @echo stale\n-include toy.d\n"})
    Path("toy/ops/rows.yaml").rename("toy/ops/a;b|c.yaml")
    edit("toy/ops/tablegen.yaml", "rows.yaml", "a;b|c.yaml")
    command("build", "toy", "-o", OUT, "--emit=", "--depfile", "toy.d")
    assert b"stale" not in subprocess.check_output(["make"])
    os.utime("toy/ops/a;b|c.yaml", (2**31, 2**31))
    assert b"stale" in subprocess.check_output(["make"])


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_follows_an_input_whose_relative_path_is_a_pattern():
    write(TOY, "da[1]")
    write({"Makefile": "out/cycles.txt: ; @echo stale\n-include toy.d\n"})
    command("build", "da[1]/toy", "-o", OUT, "--emit=", "--depfile", "toy.d")
    shutil.copytree("da[1]", "da1")
    assert b"stale" not in subprocess.check_output(["make"])
    os.utime("da[1]/toy/ops/rows.yaml", (2**31, 2**31))
    assert b"stale" in subprocess.check_output(["make"])


def test_the_library():
    write(TOY)
    checked = tablegen.build(Path("toy"), OUT, emit=["json"], check=True)
    assert checked.changed and not OUT.exists()
    assert checked.missing == checked.outputs == (OUT / "cycles.txt", OUT / "json/toy.json")
    assert {path.resolve() for path in checked.inputs} == {Path(name).resolve() for name in TOY}
    assert tablegen.build("toy", OUT, emit=["json"]) == checked
    assert not tablegen.build(tablegen.load("toy"), OUT, emit=["json"]).changed
    result = tablegen.build("toy", OUT, {"slow": 5}, emit=[])
    assert (result.stale, result.left_over) == ((OUT / "cycles.txt",), (OUT / "json/toy.json",))
    with pytest.raises(ValueError, match="already has its parameters"):
        tablegen.build(tablegen.load("toy"), OUT, {"slow": 5})


def test_init_writes_a_project_that_builds(monkeypatch, tmp_path):
    assert "cd 'My ISA'\n" in command("init", "My ISA")[1]
    monkeypatch.chdir("My ISA")
    assert command("build") == (0, "", "")
    assert Path("generated/python/my_isa/my_isa.py").exists()
    found = Generated(tablegen.load("."), tmp_path).lookup("findByMnemonic", [("LOAD.16",)])
    assert found == [
        {"opcode": "LOAD_16", "mnemonic": "load.16", "encoding": 0x1002, "unit": "MEMORY"}
    ]

    edit("instructions.yaml", "SUB", "NEG")
    before = times("instructions.yaml")
    assert command("init", ".")[0] == 2
    assert times(*before) == before


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("a/Toy-2/", "toy_2"),
        ("6502", "isa_6502"),
        ("class", "isa_class"),
        ("json", "isa_json"),
        ("é", "isa"),
    ],
)
def test_a_new_package_has_a_legal_name(folder, name):
    assert package_name(folder) == name
