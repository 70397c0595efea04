"""Aliases that are always printed, and instructions whose effects are not all known."""

import pytest

import tablegen
from tablegen import snapshot
from tests.support import run_tablegen
from tests.support.instructions import from_text

SET = """
instruction_set:
  registers: {r: '=[f"r{n}" for n in range(16)]'}
  layouts:
    Pair: {bytes: 2, fields: {op: 15:8, a: 7:4, b: 3:0}}
  instructions:
    - {name: or, layout: Pair, fixed: {op: 1}, syntax: "{r(a):rw}, {r(b)}"}
    - {name: ld, layout: Pair, fixed: {op: 2}, syntax: "{a}, {b}", effects: [load, unstated]}
    - name: sys
      layout: Pair
      fixed: {op: 3}
      syntax: "{a}, {b}{effect('unstated' if a else null)}"
    - {name: b, layout: Pair, fixed: {op: 4, a: 0, b: 0}, effects: unstated, falls_through: 0}
  aliases:
    - {name: nop, of: or, fixed: {a: 0, b: 0}, syntax: "", print: true}
    - {name: test, of: or, require: =a == b, syntax: "{r(a)}", print: always}
"""


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    return from_text(SET, tmp_path_factory.mktemp("facts")).on()


def compared(tmp_path, old, new):
    """Return what `diff --breaking` says of a snapshot of one text, and another text."""
    for name, text in (("old.yaml", old), ("new.yaml", new)):
        (tmp_path / name).write_text(text)
    (tmp_path / "old.json").write_text(snapshot.dumps(tablegen.load(tmp_path / "old.yaml")))
    return run_tablegen("diff", tmp_path / "old.json", tmp_path / "new.yaml", "--breaking")


def test_an_alias_may_be_printed_without_aliases(machine):
    codes = [b"\x00\x01", b"\x33\x01", b"\x34\x01"]
    assert machine.texts(codes) == ["nop", "test r3", "or r3, r4"]
    assert machine.texts(codes, aliases=False) == ["test r0", "test r3", "or r3, r4"]
    assert [len(it.operands) for it in machine.decode(codes)] == [2, 2, 2]
    assert machine.replace([(codes[1], "b", "r4")]) == [codes[2]]


def test_a_snapshot_knows_which_aliases_are_always_printed(tmp_path):
    assert compared(tmp_path, SET, SET).returncode == 0
    changed = compared(tmp_path, SET, SET.replace("always", "true"))
    assert changed.returncode == 1
    assert "always" in changed.stdout


def test_effects_say_that_they_are_not_all_stated(machine):
    found = machine.decode([b"\x00\x02", b"\x00\x03", b"\x10\x03", b"\x00\x04"])
    names = [[effect.name for effect in it.effects] for it in found]
    assert names == [["LOAD", "UNSTATED"], [], ["UNSTATED"], ["UNSTATED"]]
    assert [it.falls_through for it in found] == [True, True, True, False]


def test_stating_the_rest_of_the_effects_breaks_nothing(tmp_path):
    assert compared(tmp_path, SET, SET.replace("[load, unstated]", "load")).returncode == 0


def test_a_label_is_refused_where_it_may_be_a_target(tmp_path):
    (tmp_path / "set.yaml").write_text(SET)
    (tmp_path / "p.s").write_text("sys 0, end\nld 0, end\nend:")
    errors = run_tablegen("asm", tmp_path / "set.yaml", tmp_path / "p.s", "--hex").stderr
    assert errors.count("error:") == 1
    assert "p.s:2:7: error: the description does not say whether ld goes to this label" in errors
