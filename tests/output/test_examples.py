"""Really builds each example of a build step, in a path with a space."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tablegen.version import VERSION
from tests.output.support import edit, times, write
from tests.support import ROOT

TWO_DEEP = Path("tables/ops/arithmetic.yaml")


@pytest.fixture
def example(in_tmp_path, tmp_path, monkeypatch):
    """Return a function that copies an example here, with this checkout as `tablegen`."""
    write({"tablegen": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m tablegen "$@"'}, tmp_path)
    (tmp_path / "tablegen").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    # These tests may themselves be run by Make, or by a Git hook.
    for name in [name for name in os.environ if name.startswith(("MAKE", "MFLAGS", "GIT_"))]:
        monkeypatch.delenv(name)

    def copy(name, *tools):
        for tool in tools:
            if not shutil.which(tool):
                pytest.skip(f"{tool} is not installed")
        shutil.copytree(ROOT / "examples" / name, ".", dirs_exist_ok=True)

    return copy


def run(*command, succeeds=True):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


def check_rebuilds(build, demo, folder):
    """Put a C example through edits. `build` returns whether it ran any step."""
    assert build()
    assert run(demo) == "mul: 3, div: -1\n"
    assert not build()

    before = times(demo, *Path(folder).rglob("toy.*"))
    TWO_DEEP.touch()
    build()
    assert times(*before) == before
    assert not build()

    edit(TWO_DEEP, "[mul, 3]", "[mul, 4]")
    assert build()
    assert run(demo) == "mul: 4, div: -1\n"

    edit("tables/cycles.h.jinja", "-1", "-2")
    assert build()
    assert run(demo) == "mul: 4, div: -2\n"

    TWO_DEEP.rename(TWO_DEEP.with_name("new name.yaml"))
    edit("tables/ops/tablegen.yaml", TWO_DEEP.name, "new name.yaml")
    assert build()
    assert not build()


def test_make(example):
    example("make", "make", "cc")
    check_rebuilds(
        lambda: "is up to date" not in (log := run("make")) or "tablegen" in log,
        "./demo",
        "generated",
    )

    Path("generated/c/toy/toy.h").unlink()
    run("make")
    assert Path("generated/c/toy/toy.h").exists()
    edit("tables/ops/new name.yaml", "[mul, 4]", "[mul, 400]")
    assert "does not fit" in run("make", succeeds=False)


@pytest.mark.parametrize(("generator", "tool"), [("Ninja", "ninja"), ("Unix Makefiles", "make")])
def test_cmake(example, generator, tool):
    example("cmake", "cmake", tool)
    run("cmake", "-G", generator, "-B", "my build")

    def build():
        log = run("cmake", "--build", "my build")
        return any(step in log for step in ("Generating", "Building", "Linking"))

    check_rebuilds(build, "my build/demo", "my build/toy.tablegen")

    edit("tables/tablegen.yaml", "package: toy", "package: renamed")
    edit("main.c", "toy/toy.h", "renamed/toy.h")
    assert build()
    assert run("my build/demo") == "mul: 4, div: -2\n"


def test_cmake_passes_its_options_to_a_cplusplus_project(example):
    example("cmake", "cmake", "ninja", "c++")
    edit("CMakeLists.txt", "demo C)", "demo CXX)")
    edit("CMakeLists.txt", "main.c", "main.cpp")
    edit("CMakeLists.txt", "C_PREFIX", 'DEFINES cycles=7 TEMPLATES "my templates" C_PREFIX')
    Path("main.c").rename("main.cpp")
    edit(TWO_DEEP, "records:", "parameters: {cycles: {type: u8, default: 3}}\nrecords:")
    edit(TWO_DEEP, "[mul, 3]", "[mul, =cycles]")
    edit("tables/cycles.h.jinja", "-1", '{% include "miss.jinja" %}')
    write({"my templates/miss.jinja": "-9"})
    run("cmake", "-G", "Ninja", "-B", "build")
    run("cmake", "--build", "build")
    assert run("build/demo") == "mul: 7, div: -9\n"


@pytest.mark.parametrize(
    ("generator", "tool", "folder"),
    [("Ninja", "ninja", "../build"), ("Unix Makefiles", "make", "build")],
)
def test_cmake_in_a_checkout_whose_name_is_a_pattern(example, monkeypatch, generator, tool, folder):
    for name in ("../my da1", "../my da[1]"):
        os.mkdir(name)
        monkeypatch.chdir(name)
        example("cmake", "cmake", tool)
    run("cmake", "-G", generator, "-B", folder)
    build = ("cmake", "--build", folder, "--target", "toy_generate")
    assert ["Generating" in run(*build) for _ in range(2)] == [True, False]
    edit(TWO_DEEP, "[mul, 3]", "[mul, 4]")
    assert ["Generating" in run(*build) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("wanted", "is_found"),
    [
        ("", True),
        ("0.0.1", True),
        ("0.1", True),
        (f"{VERSION} EXACT", True),
        (f"0.0.1...{VERSION}", True),
        ("999", False),
        ("0.0.1 EXACT", False),
        ("0.0.1...0.0.2", False),
        (f"0.0.1...<{VERSION}", False),
    ],
)
def test_cmake_finds_a_version(example, wanted, is_found):
    example("cmake", "cmake", "make")
    lines = [
        "cmake_minimum_required(VERSION 3.20)",
        "project(demo NONE)",
        f"find_package(tablegen {wanted} CONFIG REQUIRED)",
        'message("found ${tablegen_VERSION}.")',
    ]
    write({"CMakeLists.txt": "\n".join(lines)})
    log = run("cmake", "-B", "build", f"-Dtablegen_DIR={ROOT}/tablegen/cmake", succeeds=is_found)
    assert (f"found {VERSION}." if is_found else f"version: {VERSION}") in log


def test_meson(example):
    example("meson", "meson", "ninja", "cc")
    run("meson", "setup", "my build")
    check_rebuilds(
        lambda: "no work" not in run("ninja", "-C", "my build"), "my build/demo", "my build"
    )


def cycles_in(path, module):
    """Ask generated Python, where this project cannot be imported."""
    code = f"import sys; sys.path[:0] = [{path!r}]; from {module} import cycles_of as c"
    return run(sys.executable, "-ISB", "-c", f"{code}; print(c('mul'), c('div'))").split()


def test_wheel(example):
    pytest.importorskip("hatchling")
    example("wheel")

    def build():
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel")
        return cycles_in("dist/toy_isa-1.0-py3-none-any.whl", "toy_isa")

    assert build() == ["3", "-1"]
    before = times(*Path("build").rglob("*.py"))
    TWO_DEEP.touch()
    assert build() == ["3", "-1"]
    assert times(*before) == before
    edit(TWO_DEEP, "[mul, 3]", "[mul, 40]")
    edit("tables/cycles.py.jinja", "-1", "-2")
    assert build() == ["40", "-2"]


def test_an_editable_install(example):
    pytest.importorskip("hatchling")
    example("wheel")
    install = ("install", "--no-build-isolation", "--no-index", "--prefix", "prefix", "--editable")
    run(sys.executable, "-m", "pip", *install, ".")
    [site] = Path("prefix").rglob("site-packages")
    code = f"import site; site.addsitedir({str(site)!r}); import toy_isa"
    code += "; print(toy_isa.cycles_of('mul'))"
    assert run(sys.executable, "-ISB", "-c", code) == "3\n"

    edit(TWO_DEEP, "[mul, 3]", "[mul, 40]")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel")
    assert cycles_in("dist/toy_isa-1.0-py3-none-any.whl", "toy_isa") == ["40", "-1"]


def git(*arguments, succeeds=True):
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    return run("git", *who, *arguments, succeeds=succeeds)


@pytest.fixture
def repository(example):
    pytest.importorskip("pre_commit")
    example("pre-commit", "git")
    git("init")
    run("tablegen", "build")
    git("add", ".")


@pytest.mark.usefixtures("repository")
def test_pre_commit():
    run(sys.executable, "-m", "pre_commit", "install")
    before = times(*Path("generated").rglob("*.py"))
    TWO_DEEP.touch()
    git("commit", "-m", "Start")
    assert times(*before) == before

    edit(TWO_DEEP, "[mul, 3]", "[mul, 40]")
    edit("tables/cycles.py.jinja", "-1", "-2")
    assert "files were modified" in git("commit", "-am", "Slow down", succeeds=False)
    assert cycles_in("generated/python", "toy.toy") == ["40", "-2"]
    git("commit", "-am", "Slow down")

    # A new file stops the commit for as long as it is neither added nor ignored.
    edit("tables/tablegen.yaml", "outputs:", "outputs:\n  more: {}")
    git("add", "tables")
    run("tablegen", "build")
    assert "untracked: generated/python/toy/more.py" in git("commit", "-am", "More", succeeds=False)
    write({".gitignore": "more.py"})
    git("commit", "-am", "More")


@pytest.mark.usefixtures("repository")
def test_the_published_hook(tmp_path):
    hooks = str(tmp_path / "published")
    git("init", hooks)
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    git("-C", hooks, "add", ".")
    git("-C", hooks, "commit", "-m", "Publish")
    commit = git("-C", hooks, "rev-parse", "HEAD").strip()
    # The hook's own language would install the project, which needs the network.
    hook = "{id: tablegen, language: system, args: [--check]}"
    config = f"repos: [{{repo: '{hooks}', rev: '{commit}', hooks: [{hook}]}}]"
    write({".pre-commit-config.yaml": config})
    edit(TWO_DEEP, "[mul, 3]", "[mul, 4]")
    git("add", ".")
    log = run(sys.executable, "-m", "pre_commit", "run", succeeds=False)
    assert "stale: generated/python/toy/toy.py" in log
