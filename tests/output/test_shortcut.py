"""An unchanged build is skipped, and nothing else ever is."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tablegen.output import shortcut, shortcut_note
from tablegen.output.package import Package
from tablegen.output.shortcut import nothing_to_do
from tests.output.support import OUT, TOY, command, edit, outputs, tree, write
from tests.support import ROOT

BUILD = ["build", "toy", "-o", "out", "--emit", "python", "--templates", "mine", "--depfile", "d"]


@pytest.fixture(autouse=True)
def cache(in_tmp_path, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEGEN_CACHE_DIR", str(tmp_path / "cache"))
    write(TOY | {"mine/python/unrelated": ""})
    return tmp_path / "cache"


def settle():
    """Let the files' clock tick: a build does not vouch for inputs as new as itself."""
    time.sleep(0.02)


def build(argv=BUILD):
    settle()
    assert command(*argv) == (0, "", "")
    assert nothing_to_do(argv)


def edit_unseen(path, old, new):
    """Edit a file and keep its size and its time."""
    before = os.stat(path)
    edit(path, old, new)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert os.stat(path).st_size == before.st_size


CHANGES = {
    "main file": lambda: edit_unseen("toy/tablegen.yaml", "3", "4"),
    "include": lambda: edit_unseen("toy/ops/rows.yaml", "add", "sub"),
    "deleted include": lambda: os.remove("toy/ops/rows.yaml"),
    "template": lambda: edit_unseen("toy/cycles.jinja", "}} {{", "}}-{{"),
    "new override": lambda: write({"mine/python/module.py.jinja": ""}),
    "deleted override folder": lambda: shutil.rmtree("mine"),
    "edited output": lambda: edit_unseen("out/cycles.txt", "3", "4"),
    "deleted output": lambda: os.remove("out/python/toy/toy.py"),
    "deleted manifest": lambda: shutil.rmtree("out/.tablegen"),
    "deleted depfile": lambda: os.remove("d"),
    "another build": lambda: command(*BUILD, "-D", "slow=4"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_noticed(change):
    build()
    CHANGES[change]()
    assert not nothing_to_do(BUILD)


@pytest.mark.parametrize("change", ["main file", "template", "edited output"])
def test_a_change_is_noticed_where_ctime_is_the_time_of_creation(change, monkeypatch):
    def stat(path):
        found = os.stat(path)
        names = ("st_mode", "st_ino", "st_size", "st_mtime_ns")
        return SimpleNamespace(st_ctime_ns=1, **{name: getattr(found, name) for name in names})

    windows = SimpleNamespace(**vars(sys) | {"platform": "win32"})
    monkeypatch.setattr(shortcut, "os", SimpleNamespace(**vars(os) | {"stat": stat}))
    monkeypatch.setattr(shortcut, "sys", windows)
    monkeypatch.setattr(shortcut_note, "sys", windows)
    build()
    CHANGES[change]()
    assert not nothing_to_do(BUILD)


def test_unrelated_files_do_not_matter():
    build()
    write({"toy/notes.txt": "", "out/main.o": "", "main.c": ""})
    assert nothing_to_do(BUILD)


def test_the_note_is_for_one_command_in_one_folder(monkeypatch):
    build()
    assert not nothing_to_do([*BUILD, "-D", "slow=4"])
    shutil.copytree(".", "../copy")
    monkeypatch.chdir("../copy")
    assert not nothing_to_do(BUILD)


def test_new_settings_are_noticed(monkeypatch):
    monkeypatch.chdir("toy")
    build(["build", "--emit="])
    write({"pyproject.toml": "tool.tablegen.sources = ['.']"})
    assert not nothing_to_do(["build", "--emit="])


@pytest.mark.parametrize(
    ("source", "shadow"), [("riscv", "riscv/tablegen.yaml"), ("toy/a.yaml", "toy/riscv")]
)
def test_a_file_that_hides_bundled_definitions_is_noticed(source, shadow):
    write({"toy/a.yaml": "include: [riscv]"})
    build(argv := ["build", source, "--emit="])
    write({shadow: ""})
    assert not nothing_to_do(argv)


@pytest.mark.parametrize("includes", ["[ops, link]", "[ops, ../toy/link]", "[ops, a.yaml, link]"])
def test_a_link_that_is_pointed_elsewhere_is_noticed(includes):
    write({"toy/a.yaml": "enums: {A: [a]}", "toy/b.yaml": "enums: {B: [b]}"})
    edit("toy/tablegen.yaml", "[ops]", includes)
    os.symlink("a.yaml", "toy/link")
    build()
    os.remove("toy/link")
    os.symlink("b.yaml", "toy/link")
    assert not nothing_to_do(BUILD)


@pytest.mark.parametrize("change", ["include", "deleted include", "new override", "edited output"])
def test_a_change_during_the_build_is_noticed(change, monkeypatch):
    original = Package.write

    def write_and_change(package, force):
        original(package, force)
        CHANGES[change]()

    monkeypatch.setattr(Package, "write", write_and_change)
    settle()
    assert command(*BUILD)[0] == 0
    assert not nothing_to_do(BUILD)


def test_whole_second_file_times_take_two_seconds_to_settle():
    assert shortcut_note._settled_at({"a": (1, 1, 0, 5 * 10**9), "b": None}) == 7 * 10**9


@pytest.mark.parametrize("damage", [b"", b"N", b"\xa9\x02NN", b"text"])
def test_a_damaged_note_is_ignored(cache, damage):
    build()
    next(cache.rglob("build-*")).write_bytes(damage)
    assert not nothing_to_do(BUILD)
    build()


def test_a_build_needs_no_cache_and_leaves_nothing_of_the_machine(cache):
    build()
    expected = tree(OUT)
    assert not any(os.getcwd() in text or str(ROOT) in text for text in expected.values())
    shutil.rmtree(OUT)
    shutil.rmtree(cache)
    cache.write_text("not a folder")
    assert command(*BUILD) == (0, "", "")
    assert tree(OUT) == expected


def test_the_whole_process_loads_next_to_nothing_until_the_tool_changes():
    for folder in ("tablegen", "templates", "definitions/riscv"):
        shutil.copytree(ROOT / folder, Path("tool", folder))
    script = (
        "import importlib, sys, typing; known = set(sys.modules); from tablegen.cli import main; "
        "assert not main(); print(*sorted(set(sys.modules) - known))"
    )

    def loaded():
        settle()
        env = {**os.environ, "PYTHONPATH": "tool"}
        names = subprocess.check_output([sys.executable, "-c", script, *BUILD], env=env, text=True)
        return {name for name in names.split() if not name.startswith("tablegen")}

    assert "yaml" in loaded()
    assert loaded() <= {"zlib"}
    edit("tool/tablegen/version.py", 'VERSION = "', 'VERSION = "1')
    assert "yaml" in loaded()
    write({"tool/templates/python/module.py.jinja": "changed"})
    assert "yaml" in loaded()
    assert outputs(OUT)["python/toy/toy.py"].startswith("changed")
