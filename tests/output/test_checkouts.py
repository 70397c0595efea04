"""A build in the checkouts, sandboxes and systems that people really have."""

import os
import shutil
import sys
from pathlib import Path

import pytest
import yaml

import tablegen
from tablegen import paths
from tablegen.output import disk
from tests.output.support import OUT, TOY, command, edit, outputs, tree, write
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("in_tmp_path")
BUILD = ("build", "toy", "-o", OUT)


def refusal(*arguments):
    before = tree(".")
    status, _, messages = command(*arguments)
    assert (status, tree(".")) == (2, before)
    return messages


@pytest.mark.parametrize("force", [(), ("--force",)])
@pytest.mark.parametrize(
    "victim",
    ["tablegen.yaml", "ops/rows.yaml", "cycles.jinja", "unused.jinja", "../pyproject.toml"],
)
def test_no_output_replaces_an_input(victim, force):
    write(TOY | {"toy/unused.jinja": "", "pyproject.toml": "tool.tablegen.sources = ['toy']"})
    edit("toy/tablegen.yaml", "outputs:", "outputs:\n  toy: {helpers: {c: unused.jinja}}")
    victim = os.path.normpath(f"toy/{victim}")
    edit("toy/tablegen.yaml", "cycles.txt", victim)
    assert refusal("build", "-o", ".", "--emit=", *force).startswith(
        f"toy/tablegen.yaml:5:3: error: '{victim}' is an input of this build, so no output may"
    )


def test_no_output_replaces_an_input_by_another_name_or_of_another_source():
    project = "tool.tablegen.sources = ['toy', 'a']"
    write(TOY | {"real.yaml": "enums: {Mine: [A]}", "pyproject.toml": project})
    Path("a").symlink_to("real.yaml")
    Path("here").symlink_to(".")
    edit("toy/tablegen.yaml", "cycles.txt", "real.yaml")
    assert "'here/real.yaml' is an input" in refusal("build", "-o", "here", "--force")


def test_a_dropped_output_stays_if_it_has_become_an_input():
    main = "outputs: {more: {template: more.jinja, file: more.yaml}}"
    write({"main.yaml": main, "more.jinja": "enums: {E: [A]}"})
    tablegen.build("main.yaml", ".", emit=[])
    write({"main.yaml": "include: [more.yaml]"})
    assert not tablegen.build("main.yaml", ".", emit=[]).left_over
    assert Path("more.yaml").exists()


def test_the_manifest_stays_in_the_output_folder():
    write(TOY | {"elsewhere/toy.sha256": "mine", "out/keep": ""})
    (OUT / ".tablegen").symlink_to("../elsewhere")
    assert "a link leads 'out/.tablegen' out of the output folder" in refusal(*BUILD, "--force")


def test_a_checkout_with_crlf_is_up_to_date():
    write(TOY)
    command(*BUILD)
    for path in filter(Path.is_file, Path().rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    before = tree(OUT)
    assert command(*BUILD, "--check") == command(*BUILD) == (0, "", "")
    assert tree(OUT) == before
    assert command(*BUILD, "--emit", "c", "-D", "slow=4")[0] == 0
    assert not (OUT / "python").exists()
    assert outputs(OUT)["cycles.txt"] == "add 1\nmul 4\n"


def test_a_template_still_decides_how_its_lines_end():
    write(TOY)
    for end in ("\r\n", "\n", "\r\n"):
        write({"toy/cycles.jinja": f"a{{{{ {end!r} }}}}"})
        tablegen.build("toy", OUT, emit=[])
        assert outputs(OUT) == {"cycles.txt": f"a{end}"}


LINKED = TOY | {
    "toy/cycles.jinja": '{{ banner | join("\\n") }}{% include "../shared/end.jinja" %}',
    "toy/ops/tablegen.yaml": TOY["toy/ops/tablegen.yaml"].replace("rows", "../../shared/rows"),
    "shared/rows.yaml": TOY["toy/ops/rows.yaml"],
    "shared/end.jinja": "End",
}


def built(folder, source="toy"):
    tablegen.build(Path(folder, source), Path(folder, "out"))
    return tree(Path(folder, "out"))


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(Path(target).absolute())


def test_links_give_the_bytes_that_files_do(monkeypatch):
    write(LINKED, "plain")
    expected = built("plain")
    for number, name in enumerate(LINKED):
        link(f"mirror/{name}", f"plain/{name}")
        write({f"store/{number}/blob": LINKED[name]})
        link(f"sandbox/{name}", f"store/{number}/blob")
    link("folders/toy", "plain/toy")
    link("main only/toy/tablegen.yaml", "plain/toy/tablegen.yaml")
    for name in ("toy/tablegen.yaml", "toy/cycles.jinja", "shared/end.jinja"):
        write({name: LINKED[name]}, "one include")
    link("one include/toy/ops/tablegen.yaml", "plain/toy/ops/tablegen.yaml")
    for folder in ("mirror", "sandbox", "folders", "main only", "one include"):
        assert built(folder) == expected, folder
    monkeypatch.chdir("store")
    assert built("../sandbox") == expected


def test_what_lies_beside_a_link_s_target_still_wins():
    write({"real/main.yaml": "include: [e.yaml]", "real/e.yaml": "enums: {Real: [A]}"})
    write({"e.yaml": "enums: {Other: [A]}"})
    link("main.yaml", "real/main.yaml")
    assert list(tablegen.load("main.yaml").enums) == ["Real"]


def test_the_bytes_do_not_depend_on_whether_the_definitions_are_the_bundled_ones():
    shutil.copytree(Path(paths.DEFINITIONS, "riscv"), "riscv")
    tablegen.build("riscv", OUT, emit=["python"])
    expected = tree(ROOT / "generated" / "python" / "riscv")
    assert tree(OUT / "python" / "riscv") == {n: t for n, t in expected.items() if "/" not in n}


def test_a_flat_layout_has_the_same_files():
    write(TOY | {"pyproject.toml": "tool.tablegen = {sources = ['toy'], flat = true}"})
    everything = ("--emit", "c,python,json")
    assert command(*BUILD, *everything) == command("build", *everything) == (0, "", "")
    assert outputs("generated") == {Path(name).name: text for name, text in outputs(OUT).items()}
    assert command(*BUILD, *everything, "--flat")[0] == 0
    assert tree(OUT) == tree("generated")
    edit("toy/tablegen.yaml", "cycles.txt", "toy.h")
    assert "another output already writes 'toy.h'" in refusal(*BUILD, "--flat")


@pytest.mark.parametrize(
    ("outputs_", "names"),
    [
        ("Ops: {}\n  ops: {}", "'c/toy/ops.inc' and 'c/toy/Ops.inc'"),
        ("a: {template: t, file: É}\n  b: {template: t, file: e\u0301}", "'e\u0301' and 'É'"),
    ],
)
def test_outputs_that_differ_only_in_case(monkeypatch, outputs_, names):
    write({"toy/tablegen.yaml": f"outputs:\n  {outputs_}", "toy/t": ""})
    monkeypatch.setattr(disk, "ignores_case", lambda folder: True)
    assert f"yaml:3:3: error: {names} are one file in 'out', which ignores case" in refusal(*BUILD)
    monkeypatch.setattr(disk, "ignores_case", lambda folder: False)
    status, _, messages = command(*BUILD)
    assert (status, messages.count("warning")) == (0, 1)
    assert f"yaml:3:3: warning: {names} would be one file on Windows or macOS" in messages


def test_a_folder_is_asked_whether_it_ignores_case():
    write({"probe": ""})
    assert disk.ignores_case(Path()) == Path("PROBE").exists()
    assert os.listdir() == ["probe"]


def test_csv_rows_end_alike_where_text_is_translated(monkeypatch):
    write(TOY)
    with open("rows.csv", "w", newline="\r\n") as windows:
        monkeypatch.setattr(sys, "stdout", windows)
        assert tablegen.cli.main(["query", "toy", "Toys", "--format", "csv"]) == 0
    assert Path("rows.csv").read_bytes() == b"name,cycles\r\nadd,1\r\nmul,3\r\n"


def test_a_pyyaml_without_libyaml_says_what_to_install(monkeypatch):
    write(TOY)
    monkeypatch.delattr(yaml, "CBaseLoader")
    assert "without libyaml, which tablegen needs\n  note: install" in refusal(*BUILD)


@pytest.mark.parametrize("name", ["toy/ops/rows.yaml", "toy/cycles.jinja"])
def test_a_pointer_of_git_lfs_is_named(name):
    write(
        TOY | {name: f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 1\n"}
    )
    assert "it is only a Git LFS pointer; 'git lfs pull'" in refusal(*BUILD)
