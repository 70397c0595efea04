"""After an edit to a large set, `disasm` and `asm` build only the base that they need."""

import random
import shutil
from pathlib import Path

import pytest

import tablegen
from tablegen.tools import compiling
from tablegen.tools.runnable import runnable
from tests.support import ROOT
from tests.support.command import command  # noqa: F401

SET = """\
instruction_set:
  bases: {v1: , v2: v1}
  revisions: [{name: old, base: v1}, {name: new, base: v2}]
  layouts:
    Two: {bytes: 2, fields: {op: 7:0, imm: 15:8}}
  instructions:
    - {name: add, layout: Two, fixed: {op: 1}, syntax: "{imm}"}
    - {name: mul, when: =since_v2, layout: Two, fixed: {op: 2}, syntax: "{imm}", suffix: .w}
"""
CLASH = '    - {name: sub, when: =since_v2, layout: Two, fixed: {op: 1}, syntax: "{imm}"}\n'


@pytest.fixture(autouse=True)
def _every_set_is_large(monkeypatch, tmp_path):
    monkeypatch.setattr(compiling, "LARGE", 0)
    monkeypatch.setenv("TABLEGEN_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def run(command):  # noqa: F811
    def run(text, name, *flags, stdin):
        if text:
            Path("set.yaml").write_text(text)
        return command(name, "set.yaml", *flags, stdin=stdin)

    return run


@pytest.mark.parametrize(
    ("name", "flags", "stdin", "expected"),
    [
        ("asm", ["--hex"], "add 5", "0105"),
        ("disasm", ["--hex", "--bytes"], "01 05", "add 5"),
        ("disasm", [], b"\1\5", "add 5"),
        ("disasm", ["--format=jsonl"], b"\1\5", "add 5"),
        ("disasm", ["--format=asm"], b"\1\5", "add 5"),
    ],
)
def test_a_mistake_on_another_base_waits_for_that_base(run, name, flags, stdin, expected):
    status, output, errors = run(SET + CLASH, name, "--on=old", *flags, stdin=stdin)
    assert (status, errors) == (0, "")
    assert expected in output
    for more in (["--on=new"], ["--on=old", "--strict"]):
        status, _, errors = run(None, name, *more, *flags, stdin=stdin)
        assert (status, errors.count("error:")) == (2, 1)
        assert "set.yaml:9:" in errors


def test_a_small_set_is_checked_in_full(run, monkeypatch):
    monkeypatch.setattr(compiling, "LARGE", 6)
    assert run(SET + CLASH, "asm", "--on=old", stdin="add 5")[0] == 2


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("  aliases: [{name: inc, of: ad, fixed: {imm: 1}}]", "there is no instruction 'ad'"),
        ("  aliases: [{name: inc, fixed: {imm: 1}}]", "an alias needs 'of'"),
        (
            "    - {name: sub, layout: Two, fixed: {op: 3, imm: 0}, special_case_of: ad}",
            "there is no instruction 'ad'",
        ),
    ],
)
def test_a_misspelt_name_is_found_all_the_same(run, more, message):
    status, _, errors = run(SET + more, "asm", "--on=old", stdin="add 5")
    assert status == 2
    assert message in errors


@pytest.mark.parametrize("large", [0, 100])
def test_an_instruction_of_another_base_is_not_called_unknown(run, monkeypatch, large):
    monkeypatch.setattr(compiling, "LARGE", large)
    errors = run(SET, "asm", "--on=old", stdin="mul 1\nMUL.w 1\ndiv 1\nadd.w 1")[2]
    assert [line.partition("error: ")[2] for line in errors.splitlines() if "error" in line] == [
        "'mul' is not on this revision",
        "'MUL.w' is not on this revision",
        "unknown instruction 'div'",
        "unknown instruction 'add.w'",
    ]


def test_each_base_is_kept_until_the_next_edit(run, monkeypatch):
    Path("set.yaml").write_text(SET)
    # A file that has only just been written may change again unseen, so it is not remembered.
    monkeypatch.setattr("tablegen.output.shortcut_note._settled_at", lambda _: 0)
    built, code = [], compiling.SetCompiler.code
    monkeypatch.setattr(compiling.SetCompiler, "code", lambda *a: built.append(a[1]) or code(*a))
    for on in ("old", "new", "old", "new"):
        assert run(None, "asm", "--on", on, "--hex", stdin="add 5") == (0, "0105\n", "")
    edited = SET.replace("op: 1", "op: 17")
    assert run(edited, "asm", "--on=old", "--hex", stdin="add 5") == (0, "1105\n", "")
    assert built == ["v1", "v2", "v1"]


def test_the_library_gives_one_module_for_all_bases(tmp_path):
    (tmp_path / "set.yaml").write_text(SET)
    file = tablegen.read_code(tmp_path / "set.yaml", b"\1\5", on="old")
    [[line]] = (list(code.lines()) for code in file)
    assert line.instruction.mnemonic is file.isa.Mnemonic.add


def answers(isa, revision, codes):
    machine, found = isa.Machine(isa.Revision[revision]), []
    for it in filter(None, map(machine.decode, codes)):
        try:
            again = machine.assemble(str(it))
        except isa.AssemblyError as refusal:
            again = refusal.reason
        registers = [each.name for each in (*it.reads, *it.writes)]
        found.append((it.data, str(it), again, registers, it.fields, repr(it.attributes)))
    return found


def test_one_base_of_amdgpu_answers_as_all_of_it(tmp_path):
    shutil.copytree(ROOT / "definitions/amdgpu", tmp_path / "copy")
    part = runnable(str(tmp_path / "copy"), {}).isa_for("gfx942")
    assert not part.Machine(part.Revision.gfx1100).has(part.Mnemonic.s_endpgm)
    rng = random.Random(0)
    codes = [rng.randbytes(rng.choice([4, 8])).ljust(16, b"\0") for _ in range(2000)]
    expected = answers(runnable("amdgpu", {}).isa, "gfx942", codes)
    assert len(expected) > 500
    assert answers(part, "gfx942", codes) == expected
