"""Differences that no column shows: bit patterns, revisions and what the outputs promise."""

import pytest

import tablegen
from tablegen import diff
from tests.compare.support import edited

SOURCE = """
enums: {Core: [a, b, c]}
layouts: {L: {bytes: 1, fields: {op: 3:0, glc: 4}}}
classes:
  I:
    fields:
      text: string
      cores: list<Core>
      op: u8
      cycles: u8
      glc: {type: bool, default: false}
      layout: {type: Layout, default: L}
      fixed: {type: "map<string, u8>", value: "={'op': op, 'glc': int(glc)}"}
  Unit: {enum: {name: UnitId, value: id}, fields: {id: u8}}
records:
  - class: I
    columns: [text, cores, op, cycles]
    rows:
      - [add, [b], 2, 1]
      - [add, [c], 3, 1]
      - [mul, [b, c], 4, 4]
  - {class: Unit, columns: [name, id], rows: [[MEM, 0], [VEC, 1]]}
tables:
  T:
    of: I
    fields: [text, cycles, glc]
    identity: [text]
    order: declared
    revision: cores
    encoding: {name: E, layout: layout, fixed: fixed}
"""


@pytest.fixture(params=["definitions", "snapshot"])
def after(request, tmp_path):
    """Returns the diff that some edits make, from the definitions and from their snapshot."""
    source = old = tmp_path / "old.yaml"
    source.write_text(SOURCE)
    if request.param == "snapshot":
        [old] = tablegen.build(source, tmp_path, emit=["json"]).outputs
    return lambda *edits, **options: diff(old, edited(tmp_path, *edits, source=source), **options)


def encodings(found):
    return [change["fields"] for change in found.to_dict()["encodings"]["T"]]


@pytest.mark.parametrize("tables", [(), ["T"]])
def test_the_order_of_a_layouts_fields_differs_and_does_not_break(after, tables):
    swap = "{op: 3:0, glc: 4}", "{glc: 4, op: 3:0}"
    found = after(*swap, tables=tables)
    assert "L  order of fields: op before glc → glc before op" in found.render()
    assert not after(*swap, tables=tables, breaking=True)


def test_bits_that_follow_a_truth_value_break(after):
    assert encodings(after("4, 4]", "4, 4, {glc: true}]", breaking=True)) == [{"fixed.glc": [0, 1]}]


def test_a_column_that_changes_alike_by_chance_hides_nothing(after):
    assert encodings(after("4, 4]", "5, 5]")) == [{"fixed.op": [4, 5]}]


def test_rows_that_only_their_bits_tell_apart_keep_their_partners(after):
    assert after(
        "    rows:\n", "    rows:\n      - [add, [a], 1, 1]\n", breaking=True
    ).to_dict() == {"tables": {}}


SPECIAL = """
layouts: {CR: {bytes: 1, fields: {op: 7:4, rs: 3:0}}}
classes:
  I: {fields: {layout: {type: Layout, default: CR}, fixed: "map<string, u8>", within: optional<I>}}
records:
  - class: I
    columns: [name, fixed, within]
    rows:
      - [mv, {op: 8}, ~]
      - [jr, {op: 8, rs: 0}, mv]
tables:
  T:
    of: I
    fields: [name]
    encoding: {name: E, layout: layout, fixed: fixed, special_case_of: within}
"""


def test_a_special_case_takes_bytes_from_an_old_row(tmp_path):
    (new := tmp_path / "new.yaml").write_text(SPECIAL)
    old = edited(tmp_path, "      - [jr, {op: 8, rs: 0}, mv]\n", "", source=new)
    assert (
        "decodeE(0x80)  finds another row: name=mv → name=jr"
        in diff(old, new, breaking=True).render()
    )
    [snapshot] = tablegen.build(new, tmp_path, emit=["json"]).outputs
    assert not diff(snapshot, new) and not diff(new, snapshot)
    more = edited(
        tmp_path,
        "    rows:\n",
        "    rows:\n      - [j, {op: 9}, ~]\n      - [ret, {op: 9, rs: 1}, j]\n",
        source=new,
    )
    assert not diff(snapshot, more, breaking=True)


def test_revisions_are_a_set(after):
    assert not after("[b, c], 4", "[c, b], 4")
    found = after("[b, c], 4", "[c], 4")
    assert encodings(found) == [{"revisions": [["b", "c"], ["c"]]}]
    assert "Revisions in T" in found.render()


def test_given_numbers_are_promised_even_in_name_order(after):
    found = after("[MEM, 0], [VEC, 1]", "[ALU, 0], [MEM, 1], [VEC, 2]", breaking=True)
    assert found.to_dict()["enums"]["UnitId"]["renumbered"] == {"MEM": [0, 1], "VEC": [1, 2]}


def test_a_snapshot_knows_what_is_exported(tmp_path):
    (source := tmp_path / "shown.yaml").write_text(SOURCE)
    withheld = edited(tmp_path, "of: I", "of: I\n    export: false", source=source)
    [snapshot] = tablegen.build(withheld, tmp_path, emit=["json"]).outputs
    assert not diff(snapshot, withheld)
    assert "table T: not exported → row TRow" in diff(snapshot, source).render()
    assert not diff(snapshot, source, breaking=True)
