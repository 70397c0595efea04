"""`--git REF`, where what that commit read is kept somewhere else: in a submodule, or in LFS."""

import hashlib
import shutil

import pytest

from tablegen import diff
from tests.compare.support import TOY, refusal
from tests.compare.test_git import commit, git, opcode_changes, pytestmark, renumber  # noqa: F401
from tests.compare.test_git_clones import follow_the_advice


@pytest.fixture
def outer(tmp_path, monkeypatch):
    """A repository whose definitions come from the submodule `inner`."""
    for name in ("origin", "outer"):
        (tmp_path / name).mkdir()
    shutil.copy(TOY, tmp_path / "origin")
    commit(tmp_path / "origin")
    monkeypatch.chdir(outer := tmp_path / "outer")
    git(outer, "init", "-q", "-b", "main")
    git(outer, "submodule", "-q", "add", (tmp_path / "origin").as_uri(), "inner")
    (outer / "tablegen.yaml").write_text("include: [inner/toy.yaml]\n")
    commit(outer)
    return outer


@pytest.mark.parametrize("folder", ["inner", "own"])
def test_a_submodule_that_has_since_been_dropped(outer, folder):
    git(outer, "rm", "-q", "inner")
    (outer / folder).mkdir(exist_ok=True)
    renumber(outer / folder)
    (outer / "tablegen.yaml").write_text(f"include: [{folder}/toy.yaml]\n")
    assert opcode_changes(outer) == [{"opcode": (4, 9)}]
    shutil.rmtree(outer / ".git" / "modules")
    assert "note: 'HEAD' has the submodule 'inner' at commit" in refusal(outer, git="HEAD")


def test_a_shallow_submodule_and_a_shallow_clone(outer, tmp_path):
    renumber(tmp_path / "origin")
    commit(tmp_path / "origin")
    git(outer / "inner", "pull", "-q")
    commit(outer)
    git(tmp_path, "clone", "-q", "--recursive", "--shallow-submodules", outer.as_uri(), "clone")
    assert "it is shallow, or was never fetched" in refusal(tmp_path / "clone", git="HEAD~")
    follow_the_advice(tmp_path / "clone", "HEAD~")
    assert diff(tmp_path / "clone", git="HEAD~").tables["Instructions"].changed
    git(tmp_path, "clone", "-q", "--recursive", "--depth=1", outer.as_uri(), "short")
    assert refusal(tmp_path / "short", git="HEAD~").endswith(" fetch --unshallow'")


def test_a_submodule_under_a_hook_s_variables(outer, monkeypatch):
    renumber(outer / "inner")
    monkeypatch.setenv("GIT_DIR", str(outer / ".git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(outer))
    assert opcode_changes(outer) == opcode_changes("inner/toy.yaml") == [{"opcode": (4, 9)}]


def test_a_file_in_git_lfs(tmp_path):
    name = hashlib.sha256(content := TOY.read_bytes()).hexdigest()
    pointer = (
        f"version https://git-lfs.github.com/spec/v1\noid sha256:{name}\nsize {len(content)}\n"
    )
    (tmp_path / "toy.yaml").write_text(pointer)
    commit(tmp_path)
    renumber(tmp_path)
    assert "HEAD:toy.yaml: it is only a Git LFS pointer" in refusal(
        tmp_path / "toy.yaml", git="HEAD"
    )
    stored = tmp_path / ".git" / "lfs" / "objects" / name[:2] / name[2:4] / name
    stored.parent.mkdir(parents=True)
    stored.write_bytes(content)
    assert opcode_changes(tmp_path / "toy.yaml") == [{"opcode": (4, 9)}]
