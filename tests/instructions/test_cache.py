"""`disasm` and `asm` keep their build in the cache, which never changes an answer."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support import run_tablegen

MAIN = """
parameters: {high: {default: 0}}
instruction_set:
  include: [rows.yaml]
  layouts: {Byte: {bytes: 1, fields: {op: 7:0}}}
"""
ROWS = "instruction_set: {instructions: [{name: nop, layout: Byte, fixed: {op: =high + 1}}]}"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLEGEN_CACHE_DIR", str(tmp_path / "cache"))
    for name, text in (("main.yaml", MAIN), ("rows.yaml", ROWS)):
        Path(name).write_text(text)
        os.utime(name, (1e9, 1e9))  # A file that was only just written is never trusted.
    return tmp_path / "cache"


def nop(*options, env=None):
    done = run_tablegen("asm", "main.yaml", "--hex", *options, input="nop", env=env)
    assert done.returncode == 0, done.stderr
    return done


def test_a_second_run_reads_no_definitions_and_no_elf_library():
    imports = [nop(env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr for _ in range(2)]
    assert [(" yaml\n" in each, "elftools" in each) for each in imports] == [
        (True, False),
        (False, False),
    ]


def test_an_edit_or_a_parameter_is_seen(command):
    def assembled(*options):
        return command("asm", "main.yaml", "--hex", *options, stdin="nop")[:2]

    assert assembled() == (0, "01\n")
    assert [assembled("-D", "high=16"), assembled()] == [(0, "11\n"), (0, "01\n")]
    # Within one second, and at one size, so that Python's own cache cannot tell them apart.
    for digit in "234":
        Path("rows.yaml").write_text(ROWS.replace("1", digit))
        assert assembled() == (0, f"0{digit}\n")
    Path("rows.yaml").write_text(ROWS.replace("Byte", "Word"))
    assert assembled() == (2, "")


def test_a_damaged_cache_is_built_again(command, cache):
    for damage in (Path.unlink, lambda path: path.write_text("(")):
        for pattern in ("_isa_data.py", "about.json"):
            assert command("asm", "main.yaml", "--hex", stdin="nop") == (0, "01\n", "")
            damage(*cache.rglob(pattern))
    assert command("asm", "main.yaml", "--hex", stdin="nop") == (0, "01\n", "")


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file, which stops even root")
    done = nop()
    assert (done.stdout, done.stderr, sorted(os.listdir())) == (
        "01\n",
        "",
        ["cache", "main.yaml", "rows.yaml"],
    )


def test_runs_at_once_all_answer():
    with ThreadPoolExecutor(4) as pool:
        assert [done.stdout for done in pool.map(lambda _: nop(), range(4))] == ["01\n"] * 4
