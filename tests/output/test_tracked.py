"""`--check-tracked` asks the repository that holds each output."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.output.support import TOY, command, write

FILES = ["cycles.txt", ".tablegen/toy.sha256"]


def git(*arguments):
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    subprocess.run(["git", *who, *arguments], check=True, capture_output=True)


@pytest.fixture(autouse=True)
def _repositories(in_tmp_path, monkeypatch):
    """A repository with the submodule `sub`, which has the submodule `deep`."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    write(TOY | {"sub/deep/file": ""})
    for folder in ("sub/deep", "sub", "."):
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
            git("-C", folder, *arguments)


def untracked(folder):
    status, output, messages = command("build", "toy", "--emit=", "-o", folder, "--check-tracked")
    assert (status, messages) == (int(bool(output)), "")
    return [line.removeprefix(f"untracked: {folder}/") for line in output.splitlines()]


@pytest.mark.parametrize("in_hook", [False, True])
@pytest.mark.parametrize("repository", [".", "sub", "sub/deep"])
def test_an_output_must_be_added_or_ignored_where_it_lies(repository, in_hook, monkeypatch):
    def found():
        with monkeypatch.context() as hook:
            if in_hook:
                hook.setenv("GIT_DIR", os.path.abspath(".git"))
                hook.setenv("GIT_INDEX_FILE", os.path.abspath(".git/index"))
            return untracked(Path(repository, ":out[1]"))

    assert found() == FILES
    git("-C", repository, "--literal-pathspecs", "add", ":out[1]/.tablegen")
    assert found() == ["cycles.txt"]
    write({".gitignore": "*.txt"}, repository)
    assert found() == []


def test_what_the_outer_repository_ignores_does_not_count_in_a_submodule():
    write({".gitignore": "*.txt\nsub"})
    assert untracked("sub/out") == FILES


def test_a_submodule_that_is_not_checked_out_tracks_nothing():
    shutil.rmtree("sub")
    assert untracked("sub/out") == FILES


def test_a_repository_in_an_ignored_folder_is_ignored():
    git("init", "build/clone")
    assert untracked("build/clone/out") == FILES
    write({".gitignore": "build/"})
    assert untracked("build/clone/out") == []
