"""The compilers and mypy catch a caller's slips, and the C fits into other programs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import tablegen
from tests.support.c_side import C99, CXX17, run
from tests.support.instructions import built

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def toy():
    return built(HERE / "toy.yaml")


CALLER = """\
from toy import isa

machine = isa.Machine(isa.Revision.big, add=[isa.Feature.mul])
for it in machine.walk(machine.assemble("halt")):
    if isinstance(it, isa.Instruction) and it.mnemonic == isa.Mnemonic.halt:
        total: int = it.fields["dst"] + sum(register.first for register in it.reads)
        machine.encode(it.mnemonic, {"dst": 1}, isa.Layout.Pair)
        it.fields["dest"]  # wrong
        it.mnemonic == isa.Layout.Pair  # wrong
    it.mnemonic  # wrong
isa.Machine("big")  # wrong
isa.Machine(isa.Feature.mul)  # wrong
isa.Machine(isa.Revision.huge)  # wrong
machine.has(isa.Layout.Pair)  # wrong
machine.encode(isa.Mnemonic.add, {"dest": 1})  # wrong
machine.decode(b"").size  # wrong
"""


def test_mypy_passes_the_module_and_finds_each_slip_of_a_caller(toy, tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    command = [sys.executable, "-m", "mypy", "--strict", "caller.py", toy.folder / "python" / "toy"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    wrong = {f"caller.py:{n}" for n, line in enumerate(CALLER.split("\n"), 1) if "wrong" in line}
    assert set(re.findall(r"^(\S+:\d+): error", done.stdout, re.MULTILINE)) == wrong, done.stdout


def test_a_wrong_revision_enum_or_field_raises(toy):
    isa, machine = toy.isa, toy.on("small").python
    for revision in ("big", 1, None, isa.Feature.wide):
        with pytest.raises(TypeError, match="expected a member of Revision"):
            isa.Machine(revision)
    with pytest.raises(KeyError):
        isa.Revision["huge"]
    with pytest.raises(TypeError, match="expected a member of Feature"):
        isa.Machine(isa.Revision.big, drop=["mul"])
    with pytest.raises(TypeError, match="expected a member of Mnemonic"):
        machine.has(isa.Layout.Pair)
    for name, fields, message in (
        ("add", {"dest": 1}, "there is no field 'dest'"),
        ("add", {"offset": 2}, "it has no field offset"),
        ("add", {"dst": 16}, "dst must be a number from 0 to 15, not 16"),
        ("mov", {"dst": 0, "src": 0}, "make another instruction"),
        ("mul", {}, "this machine has no such instruction"),
    ):
        with pytest.raises(ValueError, match=message):
            machine.encode(isa.Mnemonic[name], fields)


SLIPS = {
    "toy_machine_init(machine, toy_REVISION_big)": None,
    "toy_machine_init(machine, toy_FEATURE_mul)": "enum-conversion",
    "toy_has_instruction(machine, toy_LAYOUT_Pair)": "enum-conversion",
    "it->mnemonic == toy_LAYOUT_Pair": "enum-compare",
    "toy_field(it, toy_FIELD_dst, value)": None,
    "toy_field(it, toy_FIELD_dest, value)": "undeclared",
}


def test_the_c_compiler_finds_each_slip_of_a_caller(toy, tmp_path):
    given = "extern toy_Machine *machine; extern toy_Instruction *it; extern int64_t *value;"
    calls = [f"int f{at}(void) {{ return {slip}; }}" for at, slip in enumerate(SLIPS)]
    (tmp_path / "caller.c").write_text("\n".join(['#include "toy/isa.h"', given, *calls, ""]))
    command = [*C99, f"-I{toy.folder / 'c'}", "-c", "caller.c", "-o", "caller.o"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    errors = dict(re.findall(r"^caller.c:(\d+):\d+: error: (.*)", done.stderr, re.MULTILINE)[::-1])
    expected = {str(line): word for line, word in enumerate(SLIPS.values(), 3) if word}
    assert errors.keys() == expected.keys(), done.stderr
    assert all(word in errors[line] for line, word in expected.items()), done.stderr


BOTH = """\
#include <stdio.h>
#include "a/c/toy/isa.h"
#include "b/c/toy/isa.h"

int main() {
  const uint8_t code[] = {0x18, 0x12};
  char text[a_toy_MAX_TEXT + b_toy_MAX_TEXT];
  a_toy_Machine one;
  b_toy_Machine other;
  a_toy_machine_init(&one, a_toy_REVISION_big);
  b_toy_machine_init(&other, b_toy_REVISION_default);
  if (b_toy_machine_init(&other, (b_toy_Revision)1))
    return 1;
  if (b_toy_set_feature(&other, (b_toy_Feature)0, true))
    return 2;
  if (a_toy_disassemble(&one, code + 1, 1, true, text, sizeof text) == 0)
    puts("too short");
  if (b_toy_disassemble(&other, code, 2, true, text, sizeof text))
    puts(text);
}
"""


def test_two_sets_of_one_name_link_together_as_c_and_as_cxx(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for prefix, name in (("a", "toy"), ("b", "systemz")):
        Path("toy.yaml").write_text((HERE / f"{name}.yaml").read_text())
        tablegen.build("toy.yaml", prefix, emit=["c"], c_prefix=f"{prefix}_")
    Path("both.cpp").write_text(BOTH)
    run(*C99, "-fno-pie", "-c", "b/c/toy/isa.c", "-o", "b.o")
    run(*CXX17, "-no-pie", "both.cpp", "b.o", "-xc++", "a/c/toy/isa.c", "-o", "both")
    assert run("./both") == "too short\nlr %r1, %r2\n"
    # Nothing is allocated and nothing is kept, so threads can share it.
    symbols = [line.split()[-2:] for line in run("nm", "b.o").splitlines()]
    assert [name for kind, name in symbols if kind in "bBdDC" or "alloc" in name] == []
