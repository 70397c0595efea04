"""Warnings reach the user from every command and every run, and `strict` makes them fail."""

import os
import subprocess
import sys

import pytest

import tablegen
from tablegen.cli import main
from tablegen.output import package
from tests.support import ROOT, run_tablegen

BLANK = """\
classes: {Op: {fields: {hidden: bool}}}
records: [{class: Op, name: secret, set: {hidden: true}, when: }]
tables: {T: {of: Op}}
"""
MESSAGE = "'when' is empty, so it always holds; give it a condition, or remove it"
COMMANDS = [
    "build in.yaml",
    "query in.yaml T",
    "explain in.yaml secret",
    "diff in.yaml ./in.yaml",
    "docs in.yaml -o site",
]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.yaml").write_text(BLANK)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_prints_a_warning_once(command, capsys):
    assert main(command.split()) == 0
    printed = capsys.readouterr()
    assert printed.err.splitlines()[0] == f"in.yaml:2:58: warning: {MESSAGE}"
    assert printed.err.count("warning") == 1 and "warning" not in printed.out


@pytest.mark.parametrize("command", COMMANDS)
def test_strict_fails_before_anything_is_written(command, capsys):
    assert main([*command.split(), "--strict"]) == 2
    printed = capsys.readouterr()
    assert printed.err.splitlines()[0] == f"in.yaml:2:58: error: {MESSAGE}"
    assert (printed.out, os.listdir()) == ("", ["in.yaml"])


def test_an_unchanged_build_warns_again():
    for _ in range(3):
        done = run_tablegen("build", "in.yaml", "--emit", "json")
        assert done.returncode == 0 and MESSAGE in done.stderr
    assert run_tablegen("build", "in.yaml", "--emit", "json", "--strict").returncode == 2


def test_strict_is_a_setting_of_the_project(tmp_path, capsys):
    for strict, status in (("false", 0), ("true", 2), ("1", 2)):
        settings = f'[tool.tablegen]\nsources = ["in.yaml"]\nemit = ["json"]\nstrict = {strict}\n'
        (tmp_path / "pyproject.toml").write_text(settings)
        assert main(["build"]) == status
        assert (MESSAGE if strict != "1" else "must be true or false") in capsys.readouterr().err


def test_the_librarys_build_returns_warnings_or_fails_on_them():
    for source in ("in.yaml", tablegen.load("in.yaml")):
        with pytest.raises(tablegen.TablegenError, match=MESSAGE):
            tablegen.build(source, strict=True)
    assert os.listdir() == ["in.yaml"]
    assert [found.message for found in tablegen.build("in.yaml").warnings] == [MESSAGE]


def test_the_library_keeps_warnings_and_prints_none(capsys):
    model = tablegen.load("in.yaml")
    model.validate()
    assert [(w.severity, w.where.line, w.message) for w in model.warnings()] == [
        ("warning", 2, MESSAGE)
    ]
    with pytest.raises(tablegen.TablegenError) as failure:
        tablegen.load("in.yaml", strict=True)
    assert [(d.severity, d.message) for d in failure.value.diagnostics] == [("error", MESSAGE)]
    assert capsys.readouterr() == ("", "")


def test_a_warning_of_a_later_stage_counts_too(tmp_path, monkeypatch, capsys):
    def render(model, *rest, real=package.render, **options):
        model.log.add("late", model.tables["T"].where)
        return real(model, *rest, **options)

    (tmp_path / "in.yaml").write_text(BLANK.replace(", when: ", ""))
    monkeypatch.setattr(package, "render", render)
    assert (main(["build", "in.yaml", "--strict"]), os.listdir()) == (2, ["in.yaml"])
    assert capsys.readouterr().err.startswith("in.yaml:3:10: error: late\n")
    assert main(["build", "in.yaml"]) == 0
    assert capsys.readouterr().err.startswith("in.yaml:3:10: warning: late\n")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("tables: {T: {of: Op, filter: }}", "filter"),
        ("tables: {T: {of: Op, filter: []}}", "filter"),
        ("tables: {T: {of: Op, when: ~}}", "when"),
        ("tables: {T: {of: Op, order: }}", "order"),
        ("tables: {T: {of: Op, identity: }}", "identity"),
        ("tables: {T: {of: Op, identity: [], order: []}}", None),
        ("functions: {f: {args: [x], filter: , value: 1}}", "filter"),
        ("functions: {f: {args: {x: {type: u8, in: }}, returns: u8, value: 1}}", "in"),
        ("expand: {e: {class: Op, for: {n: }}}", "n"),
        ("expand: {e: {class: Op, for: {n: []}}}\nrecords:\ntables:", None),
        ("parameters: {p: {values: , default: 1}}", "values"),
    ],
)
def test_a_key_that_was_left_blank(text, key, tmp_path):
    (tmp_path / "in.yaml").write_text(f"classes: {{Op: {{}}}}\n{text}")
    model = tablegen.load("in.yaml")
    model.validate()
    found = [(w.where.line, w.message.partition(",")[0]) for w in model.warnings()]
    assert found == ([(2, f"'{key}' is empty")] if key else [])


@pytest.mark.parametrize(
    "text",
    ["", "# Soon.\n", "\ufeff\n", "---\n", "{}", "package: tables_in\ntables:", "include: b.yaml"],
)
def test_definitions_that_declare_nothing_leave_the_outputs_alone(text, tmp_path, capsys):
    assert main(["build", "in.yaml", "--emit", "json"]) == 0
    built = (output := tmp_path / "generated/json/tables_in.json").read_bytes()
    capsys.readouterr()
    (tmp_path / "in.yaml").write_text(text, encoding="utf-8")
    (tmp_path / "b.yaml").write_text("")
    assert main(["build", "in.yaml", "--emit", "json"]) == 2
    assert capsys.readouterr().err.startswith(
        "in.yaml:1:1: error: these definitions declare nothing"
    )
    assert output.read_bytes() == built


def closing(descriptor, command):
    return subprocess.run(
        [sys.executable, "-m", "tablegen", *command.split()],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        preexec_fn=lambda: os.close(descriptor),
    )


@pytest.mark.parametrize("command", [*COMMANDS[1:], "schema", "--version", "build --help"])
def test_a_closed_standard_output_is_an_error_with_a_message(command):
    done = closing(1, command)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert done.stderr.endswith("tablegen: error: standard input or output is closed\n")


def test_a_build_needs_no_standard_output():
    assert closing(1, "build in.yaml --emit json").returncode == 0
    assert os.listdir("generated/json") == ["tables_in.json"]


def test_warnings_stay_out_of_the_rows_when_standard_error_is_closed():
    done = closing(2, "query in.yaml T --format csv")
    assert (done.returncode, done.stdout) == (0, "name,hidden\nsecret,true\n")
