"""The examples in the README and the docs do what they say.

Each page runs in a scratch folder of its own. A `console` block holds commands and their output,
in which a line `...` stands for any lines. A `pycon` block is a doctest. A block marked
`file=NAME` is saved. Every `yaml` block of the two language references must be valid definitions.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout

import pytest

import tablegen
from tablegen.cli import main
from tests.support import ROOT
from tests.support.models import commands_share_models

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# These need no shell, and a process of their own would evaluate most of AMDGPU again.
SLOW = re.compile(r"tablegen (diff|query) amdgpu ([\w ,./=-]|'[^']*')+")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def run_here(command, folder):
    output = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with chdir(folder), commands_share_models(), redirect_stdout(output), redirect_stderr(output):
        main(shlex.split(command)[1:])
    return output.buffer.getvalue().decode()


def run(command, folder):
    if SLOW.fullmatch(command):
        return run_here(command, folder)
    tools = folder.parent / "bin"
    env = {
        **os.environ,
        "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": f"{ROOT}{os.pathsep}{folder / 'generated' / 'python'}",
    }
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    output = subprocess.run(["bash", "-c", command], cwd=folder, env=env, check=False, **options)
    return output.stdout.replace(f"{ROOT}/", "")


def check_console(text, folder):
    _, *parts = re.split(r"^\$ ((?:.*[\\|]\n)*.*)\n", text, flags=re.MULTILINE)
    assert parts
    for command, expected in zip(parts[::2], parts[1::2], strict=True):
        lines = expected.splitlines()
        pattern = "".join(r"(.*\n)*?" if ln == "..." else re.escape(f"{ln}\n") for ln in lines)
        output = run(command, folder)
        assert re.fullmatch(pattern, output), f"$ {command}\n{output}\nexpected:\n{expected}"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bin").mkdir()
    for name, arguments in {"python": "", "python3": "", "tablegen": "-m tablegen"}.items():
        script = tmp_path / "bin" / name
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"\n')
        script.chmod(0o755)
    for name in ("definitions", "examples", "generated", "tests/reference/isa/objects"):
        shutil.copytree(ROOT / name, tmp_path / "page" / name)
    return tmp_path / "page"


@each_page
def test_examples(page, folder):
    session = ""
    for language, file, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text, encoding="utf-8")
        elif language == "console":
            check_console(text, folder)
        elif language == "pycon":
            # A block goes on from the page's earlier ones.
            session += f"{text}\n"
            (folder / "session.txt").write_text(session, encoding="utf-8")
            assert run("python -m doctest -o ELLIPSIS session.txt", folder) == ""
        elif language == "yaml" and page.name in ("language.md", "instruction-sets.md"):
            (folder / "block.yaml").write_text(text, encoding="utf-8")
            tablegen.load(folder / "block.yaml").validate()


@each_page
def test_links(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
