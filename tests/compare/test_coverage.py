"""What a table does not model is said to be so, and a report states what limited it."""

import json

import pytest

import tablegen
from tablegen import diff
from tablegen.cli import main
from tests.compare.support import TOY, edited

SOURCE = """
enums: {Core: [a, b, c], Other: [z]}
classes:
  Op: {fields: {cores: list<Core>, code: u8}}
  Far: {fields: {core: Other}}
records:
  - {class: Op, columns: [name, cores, code], rows: [[add, [a], 1], [sub, [a], 2]]}
functions:
  F: {args: {core: {type: Core, in: [a]}}, returns: u8, value: 1, revision: core, covers: [a, b]}
tables:
  T: {of: Op, fields: [name, code], revision: cores, covers: [a, b]}
  U: {of: Far, revision: core}
"""
MORE = ("[sub, [a], 2]", "[sub, [a, c], 2], [mul, [c], 3]", "cores, covers: [a, b]", "cores")


@pytest.fixture
def source(tmp_path):
    (tmp_path / "isa.yaml").write_text(SOURCE)
    return tmp_path / "isa.yaml"


@pytest.fixture(params=["definitions", "snapshot"])
def side(request, source, tmp_path):
    if request.param == "snapshot":
        return tablegen.build(source, tmp_path, emit=["json"]).outputs[0]
    return source


def test_a_covered_revision_without_rows_has_lost_them(side):
    found = diff(side, from_="a", to="b", tables=["T", "F"])
    assert [len(table.removed) for table in found.tables.values()] == [2, 1]
    assert "modelled" not in found.render()


@pytest.mark.parametrize("revision", ["c", "z"])
def test_any_other_is_not_modelled(side, revision):
    found = diff(side, from_="a", to=revision, tables=["T", "F"])
    assert not found
    assert found.to_dict() == {
        "tables": {},
        "not_modelled": [
            {"table": name, "revision": revision, "side": "new", "only": None} for name in "TF"
        ],
    }
    for form in ("text", "markdown", "html"):
        assert f"T, F: not modelled on {revision}." in found.render(form)
    assert found.render().endswith("\nNo differences in what is modelled.\n")


@pytest.mark.parametrize("columns", ["[name, code]", "[name, code, cores]"])
def test_between_versions_coverage_is_one_change(source, tmp_path, columns):
    old = edited(tmp_path, "[name, code]", columns, source=source, name="old.yaml")
    new = edited(tmp_path, *MORE, source=old)
    gained = {"kind": "coverage", "name": "c", "old": None, "new": "modelled", "table": "T"}
    assert diff(old, new).to_dict() == {"tables": {}, "declarations": [gained]}
    assert not diff(old, new, breaking=True)
    assert (
        "- T  coverage of c  (not modelled on the new side)"
        in diff(new, old, breaking=True).render()
    )
    assert diff(new, old, from_="c", to="c", breaking=True)


def test_declaring_coverage_changes_nothing(side, source, tmp_path):
    assert not diff(side, edited(tmp_path, ", covers: [a, b]", "", source=source))


@pytest.mark.parametrize(
    ("condition", "rows", "said"),
    [
        ("cores=a", 2, ""),
        ("revision=A", 2, ""),
        ("cores=b", 0, "no row of T matches"),
        ("cores=c", 0, "T is not modelled on c"),
        ("cores=z", 0, "T is not modelled on z"),
        ("cores=*", 2, "T is not modelled on c"),
        ("cores!=c", 2, ""),
    ],
)
def test_query(source, capsys, condition, rows, said):
    status = main(["query", str(source), "T", condition, "--format", "jsonl"])
    out, err = capsys.readouterr()
    assert (status, len(out.splitlines())) == (int(not rows), rows)
    assert err == (said and f"tablegen: {said}\n")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "cores, covers: [a, b]",
            "cores, covers: [b]",
            "T has rows for a, which it does not cover",
        ),
        ("core, covers: [a, b]", "core, covers: [b]", "F has rows for a, which it does not cover"),
        ("cores, covers: [a, b]", "cores, covers: [a, d]", "'d'"),
        ("revision: cores, ", "", "'covers' needs 'revision'"),
        ("revision: core, ", "", "'covers' needs 'revision'"),
    ],
)
def test_mistakes(source, tmp_path, old, new, message):
    with pytest.raises(tablegen.TablegenError, match=rf"edited.yaml:\d+:\d+: error: .*{message}"):
        tablegen.load(edited(tmp_path, old, new, source=source)).validate()


def test_every_format_states_the_scope():
    options = {"from_": "small", "to": "big", "parameters": {"release": 1}}
    found = diff(TOY, tables=["fence"], breaking=True, **options)
    for form in ("text", "markdown", "html"):
        assert "Scope: only the table Fence; release=1; only breaking changes." in found.render(
            form
        )
    assert json.loads(found.render("json"))["scope"] == {
        "tables": ["Fence"],
        "parameters": {"release": 1},
        "left_out": [],
        "breaking": True,
    }
    assert "Scope: release=1, without Notes." in diff(TOY, **options).render()
    assert "scope" not in diff(TOY, from_="small", to="big").render("json")


@pytest.mark.parametrize(
    ("declaration", "column"),
    [
        ("tables: {V: {of: Op}}", "cores"),
        ("tables: {V: {of: Far}}", "core"),
        ("tables: {V: {of: Far, revision: null}}", None),
        ("tables: {V: {of: Op, fields: [code]}}", None),
        ("functions: {V: {args: {on: Core}, returns: u8, value: 1}}", "on"),
        ("functions: {V: {args: {on: Core}, returns: u8, value: 1, revision: null}}", None),
        ("functions: {V: {args: {on: bool}, returns: Core, value: a}}", None),
    ],
)
def test_a_table_that_a_hardware_diff_would_skip(source, declaration, column):
    (main := source.with_name("main.yaml")).write_text(f"include: isa.yaml\n{declaration}")
    model = tablegen.load(main)
    model.validate()
    expected = [f"V has hardware revisions in '{column}', but no 'revision'"] * bool(column)
    assert [warning.message for warning in model.warnings()] == expected
    assert model.tables["V"].revision is None
