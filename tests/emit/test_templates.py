import json
import os

import pytest

import tablegen
from tablegen import paths
from tablegen.emit import render
from tablegen.emit.banner import banner
from tests.emit.support import mistakes, rendered, write

OPS = """
    parameters:
      release: {values: [1, 2], default: 2}
    constants:
      WIDTH: {type: u8, value: 32}
    enums:
      Unit: {members: {ALU: 1, items: 4}, doc: Where it runs.}
      Access: {flags: [READ, WRITE]}
    classes:
      Op:
        fields:
          unit: Unit
          access: Access
          values: {type: "map<string, u8>", doc: Its values.}
          note: optional<string>
    records:
      - {class: Op, name: A, set: {unit: ALU, access: [READ], values: {x: 1}, note: '{{ "é" }}'}}
      - {class: Op, name: B, set: {unit: items, access: [], values: {}}}
    tables:
      Ops: {of: Op, doc: All., indices: {byUnit: {key: [unit], match: all}}}
    outputs:
      mine: {template: t.jinja, file: sub/out.txt, tables: [Ops], constants: [WIDTH], doc: Mine.}
"""
MODULE = """
    enums: {E: [A]}
    outputs:
      m: {enums: [E], helpers: {python: [one.jinja, sub/two.jinja]}}
"""


def text_of(folder, template):
    write(folder, {"t.jinja": template})
    return rendered(folder, OPS).files["sub/out.txt"]


def test_a_template_is_given_what_the_docs_list(tmp_path):
    names = ["package", "output", "parameters", "constants", "tables", "enums"]
    given = text_of(tmp_path, "{{ [" + ", ".join(names) + "] | quote }}")
    package, output, parameters, constants, tables, enums = json.loads(given)
    assert (package, parameters, constants) == ("defs", {"release": 2}, {"WIDTH": 32})
    assert sorted(output.pop("enums")) == ["Access", "Unit"]
    assert output == {"name": "mine", "doc": "Mine.", "tables": ["Ops"]}
    assert enums["Unit"] == {
        "name": "Unit",
        "doc": "Where it runs.",
        "flags": False,
        "members": {"ALU": 1, "items": 4},
    }
    assert tables["Ops"].pop("fields")[3] == {
        "name": "values",
        "type": "map<string, u8>",
        "doc": "Its values.",
    }
    assert tables["Ops"] == {
        "name": "Ops",
        "doc": "All.",
        "row_name": "OpsRow",
        "indices": [
            {"name": "byUnit", "doc": "", "key": ["unit"], "match": "all", "ignore_case": False}
        ],
        "rows": [
            {"name": "A", "unit": "ALU", "access": ["READ"], "values": {"x": 1}}
            | {"note": '{{ "é" }}'},
            {"name": "B", "unit": "items", "access": [], "values": {}, "note": None},
        ],
    }


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ tables.Ops.rows[0].values.x }} {{ enums.Unit.members.items }}", "1 4"),
        ("{{ parameters.items() | list }} {{ parameters.get('x', 0) }}", "[('release', 2)] 0"),
        ("{{ 'Ops' in tables }} {{ tables.Other is defined }}", "True False"),
        ("{{ tables.Ops.rows | map(attribute='name') | join }}", "AB"),
        ("{{ 'getMIMGG16Info' | snake_case }}", "get_mimgg16_info"),
        ("\ufeffline\r\n", "line\n"),
    ],
)
def test_ways_to_read_the_variables(tmp_path, template, expected):
    assert text_of(tmp_path, template) == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{{ tabels }}", "in a template: 'tabels' is undefined"),
        ("{{ tables.Opz }}", "in a template: there is no table 'Opz'; did you mean 'Ops'?"),
        (
            "{{ tables.Ops.rows[0].uint | quote }}",
            "in a template: there is no field 'uint'; did you mean 'unit'?",
        ),
        ("{{ 1 + }}", "in a template: unexpected 'end of print statement'"),
        ("{{ 1 | shout }}", "in a template: No filter named 'shout'."),
        ("{{ 1 + 'a' }}", "in a template: unsupported operand type(s) for +: 'int' and 'str'"),
        (
            "{% include 'gone.jinja' %}",
            "cannot read the template 'gone.jinja': No such file or directory",
        ),
        (
            "{% include 't.jinja' %}",
            "in a template: it includes, extends or calls itself without end",
        ),
    ],
)
def test_a_mistake_names_its_file_and_line(tmp_path, line, message):
    write(tmp_path, {"t.jinja": f"first\n  {line}\nlast\n"})
    assert (
        mistakes(tmp_path, OPS) == f"t.jinja:2:3: error: {message}\n    2 |   {line}\n      |   ^"
    )


@pytest.mark.parametrize("line", ["{{ nothing }}", "{% if %}"])
def test_a_mistake_in_an_included_template_is_reported_there(tmp_path, line):
    write(tmp_path, {"t.jinja": "{% include 'sub/in.jinja' %}", "sub/in.jinja": f"1\n2\n{line}\n"})
    assert mistakes(tmp_path, OPS).startswith("sub/in.jinja:3:1: error: in a template: ")


def test_a_template_that_is_not_utf8_is_reported_where_it_is_named(tmp_path):
    (tmp_path / "t.jinja").write_bytes(b"\xe9")
    assert mistakes(tmp_path, OPS).splitlines()[0] == (
        "defs.yaml:21:20: error: cannot read the template 't.jinja': it is not UTF-8"
    )


def test_a_file_of_ones_own_cannot_replace_a_module(tmp_path):
    write(tmp_path, {"t.jinja": ""})
    text = """
        enums: {E: [A]}
        outputs:
          mine: {template: t.jinja, file: python/defs/defs.py}
    """
    assert mistakes(tmp_path, text, ["python"]).splitlines()[0] == (
        "defs.yaml:3:3: error: another output already writes 'python/defs/defs.py'"
    )


def test_helpers_end_the_module_and_every_template_is_recorded(tmp_path):
    files = {
        "one.jinja": "ONE = {{ enums.E.members.A }}",
        "sub/two.jinja": "{% include 'part.jinja' %}",
        "sub/part.jinja": "TWO = 2\n\n",
    }
    write(tmp_path, files)
    result = rendered(tmp_path, MODULE, ["python"])
    assert result.files["python/defs/m.py"].endswith("\n\n\nONE = 0\n\n\nTWO = 2\n")
    read = {os.path.abspath(path) for path in result.templates}
    assert {str(tmp_path / name) for name in files} < read
    assert os.path.join(paths.TEMPLATES, "python/module.py.jinja") in read


def test_an_override_can_extend_the_bundled_template(tmp_path):
    name = "python/module.py.jinja"
    override = '{% extends "!NAME" %}{% block footer %}# {{ banner[0] }}{% endblock %}'
    write(tmp_path, {f"b/{name}": override.replace("NAME", name), f"c/{name}": "", "a/other": ""})
    plain = rendered(tmp_path, "enums: {E: [A]}", ["python"])
    folders = [str(tmp_path / folder) for folder in "abc"]
    result = rendered(tmp_path, "enums: {E: [A]}", ["python"], template_dirs=folders)
    module = "python/defs/defs.py"
    assert result.files[module] == plain.files[module] + "# Generated by tablegen. Do not edit."
    assert str(tmp_path / "b" / name) in result.templates
    assert str(tmp_path / "a" / name) in result.absent


def test_a_missing_template_folder_is_an_error(tmp_path):
    assert mistakes(tmp_path, "enums: {E: [A]}", template_dirs=[str(tmp_path / "gone")]) == (
        "tablegen: error: the template folder 'gone' does not exist"
    )


def test_the_banner_does_not_depend_on_the_working_directory(tmp_path, monkeypatch):
    main = """
        include: [../shared/é.yaml]
        parameters:
          fast: {type: bool, default: true}
          encoding: {type: string, default: "a b\\nc"}
    """
    write(tmp_path, {"my defs/main.yaml": main, "shared/é.yaml": "enums: {E: [A]}"})
    for folder, source in [(".", "my defs/main.yaml"), ("my defs", "main.yaml")]:
        monkeypatch.chdir(tmp_path / folder)
        model = tablegen.load(source, {})
        assert banner(model) == [
            "Generated by tablegen. Do not edit.",
            "Change the definitions of the package main, and build it again.",
            "Parameters: fast=true 'encoding=a b\\nc'",
            "Sources: main.yaml, ../shared/é.yaml",
        ]
    compile(render(model, ["python"]).files["python/main/main.py"].encode(), "main.py", "exec")


def test_the_banner_names_bundled_sources_from_the_bundle(tmp_path):
    write(tmp_path, {"defs.yaml": "include: [amdgpu]"})
    lines = banner(tablegen.load(tmp_path / "defs.yaml", {}))
    assert lines[3].startswith("Sources: defs.yaml, amdgpu/tablegen.yaml")
