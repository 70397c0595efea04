"""`--git REF` in clones that lack the commit, and where variables say what the repository is."""

import os
import re
import shutil
import subprocess

import pytest

from tablegen import diff
from tests.compare.support import refusal
from tests.compare.test_git import commit, git, pytestmark  # noqa: F401

SOURCE = "isa/cpu.yaml"


def write(folder, number):
    (folder / "isa").mkdir(exist_ok=True)
    records = f"records: [{{class: C, columns: [name, n], rows: [[a, {number}]]}}]"
    (folder / SOURCE).write_text(
        f"classes: {{C: {{fields: {{n: u8}}}}}}\n{records}\ntables: {{T: {{of: C}}}}\n"
    )


def number_at(source, ref):
    [change] = diff(source, git=ref).tables["T"].changed
    return change.fields["n"][0]


def follow_the_advice(source, ref):
    [command] = re.findall(r"try '(git .*)'$", refusal(source, git=ref))
    allowing = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_ALLOW_PROTOCOL": "file"}
    subprocess.run(command, shell=True, check=True, env=os.environ | allowing)


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    """Commits 1 to 3 are `main`. `topic` adds 4 and 5 to 2. A tag has 6, and a pull request 7."""
    folder = tmp_path_factory.mktemp("upstream")

    def add(*numbers):
        for number in numbers:
            write(folder, number)
            commit(folder)

    add(1, 2, 3)
    git(folder, "checkout", "-qb", "topic", "main~")
    add(4, 5)
    git(folder, "checkout", "-q", "--detach", "main")
    add(6)
    git(folder, "tag", "-am", "Release", "v1")
    add(7)
    git(folder, "update-ref", "refs/pull/1/head", "HEAD")
    git(folder, "checkout", "-q", "main")
    return folder


@pytest.fixture
def clone(upstream, tmp_path, monkeypatch):
    def clone(*options):
        git(tmp_path, "clone", "-q", "--branch=topic", *options, upstream.as_uri(), "a clone")
        monkeypatch.chdir(tmp_path / "a clone")
        return tmp_path / "a clone"

    return clone


@pytest.mark.parametrize(
    ("option", "ref", "number"),
    [
        ("--depth=1", "origin/main", 3),
        ("--depth=1", "main~2", 1),
        ("--depth=1", "origin/HEAD", 3),
        ("--depth=1", "v1", 6),
        ("--depth=1", "HEAD~2", 2),
        ("--depth=1", "refs/pull/1/head", 7),
        ("--depth=1", "{pull}", 7),
        ("--depth=1", "{main:.10}", 3),
        ("--depth=1", "origin/main...HEAD", 2),
        ("--depth=1 --no-single-branch", "origin/main...", 2),
        ("--depth=1 --origin=up", "up/main", 3),
        ("--single-branch", "origin/main", 3),
        ("--single-branch", "v1", 6),
    ],
)
def test_the_advice_works(upstream, clone, option, ref, number):
    clone(*option.split())
    refs = upstream / ".git" / "refs"
    hashes = {"pull": refs / "pull" / "1" / "head", "main": refs / "heads" / "main"}
    ref = ref.format(**{name: file.read_text().strip() for name, file in hashes.items()})
    follow_the_advice(SOURCE, ref)
    assert number_at(SOURCE, ref) == number


def test_the_advice_works_from_another_folder(clone, tmp_path, monkeypatch):
    source = clone("--depth=1") / SOURCE
    monkeypatch.chdir(tmp_path)
    follow_the_advice(source, "origin/main")
    assert number_at(source, "origin/main") == 3


def test_no_advice_that_cannot_help(clone):
    folder = clone("--depth=1")
    assert refusal(SOURCE, git="main..topic").endswith("A...B for the one at which two parted")
    git(folder, "remote", "remove", "origin")
    assert refusal(SOURCE, git="HEAD~").endswith("has no remote to fetch the rest from")


@pytest.mark.parametrize(
    ("store", "variables"),
    [
        (".git", {"GIT_DIR": ".git", "GIT_WORK_TREE": "."}),
        (".git", {"GIT_WORK_TREE": "."}),
        ("../history", {"GIT_DIR": "../history"}),
        ("../history", {"GIT_DIR": "../history", "GIT_WORK_TREE": "."}),
    ],
)
def test_definitions_in_a_subfolder_under_git_s_variables(clone, monkeypatch, store, variables):
    shutil.move(clone() / ".git", store)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert number_at(SOURCE, "HEAD~") == 4
