"""`--git REF`, on repositories that the tests make."""

import os
import shutil
import subprocess

import pytest

from tablegen import diff
from tests.compare.support import TOY, edited, refusal

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(folder, *arguments):
    settings = ("user.name=test", "user.email=test@example.invalid", "protocol.file.allow=always")
    options = [word for setting in settings for word in ("-c", setting)]
    env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *options, *arguments], cwd=folder, env=env, check=True)


def commit(folder):
    git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Change")


def renumber(folder):
    edited(folder, "big: 4", "big: 9", name="toy.yaml")


def opcode_changes(source):
    return [c.fields for c in diff(source, git="HEAD").tables["Instructions"].changed]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """The source is `isa é`, which includes a file from a folder beside it."""
    root = tmp_path / "a repository"
    for folder in ("isa é", "common"):
        (root / folder).mkdir(parents=True)
    shutil.copy(TOY, root / "common")
    (root / "common" / "notes.txt").write_text("{{ banner }}")
    (root / "isa é" / "tablegen.yaml").write_text(
        "include: [../common/toy.yaml]\n"
        "outputs: {notes: {template: ../common/notes.txt, file: notes.txt}}\n"
    )
    commit(root)
    monkeypatch.chdir(root)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    return root


def test_an_include_outside_the_folder_and_nothing_touched(repository):
    def state():
        return {path: path.stat().st_mtime_ns for path in repository.rglob("*")}

    assert not diff("isa é", git="main")
    renumber(repository / "common")
    before = state()
    assert opcode_changes("isa é") == [{"opcode": (4, 9)}]
    assert diff("isa é", git="main").render().startswith("isa é at main → isa é\n")
    assert state() == before


def test_a_file_that_has_since_gone(repository):
    (repository / "common" / "toy.yaml").rename(repository / "isa é" / "moved.yaml")
    edited(
        repository / "isa é", "../common/toy", "moved", source=repository / "isa é/tablegen.yaml"
    )
    (repository / "isa é" / "edited.yaml").replace(repository / "isa é" / "tablegen.yaml")
    assert not diff("isa é", git="HEAD")


def test_a_link_and_a_hook_s_environment(repository, monkeypatch):
    (repository / "common").rename(repository / "real")
    (repository / "common").symlink_to("real")
    commit(repository)
    renumber(repository / "real")
    monkeypatch.setenv("GIT_DIR", str(repository / ".git"))
    assert opcode_changes("isa é") == [{"opcode": (4, 9)}]


def test_an_absolute_link_leads_into_the_commit(repository):
    (repository / "link.yaml").symlink_to(repository / "common" / "toy.yaml")
    commit(repository)
    renumber(repository / "common")
    assert opcode_changes("link.yaml") == [{"opcode": (4, 9)}]


def test_an_absolute_include_is_not_compared_with_itself(repository):
    (repository / "own.yaml").write_text(f"include: ['{repository}/common/toy.yaml']\n")
    commit(repository)
    assert refusal("own.yaml", git="HEAD") == (
        "tablegen: error: cannot read 'common/toy.yaml' at 'HEAD':"
        " it is included by an absolute path"
    )


def test_a_submodule_is_read_at_its_recorded_commit(repository, tmp_path):
    outer = tmp_path / "outer"
    outer.mkdir()
    git(outer, "init", "-q", "-b", "main")
    git(outer, "submodule", "-q", "add", str(repository), "inner")
    (outer / "tablegen.yaml").write_text("include: [inner/common/toy.yaml]\n")
    commit(outer)
    renumber(outer / "inner" / "common")
    assert opcode_changes(outer) == [{"opcode": (4, 9)}]


def test_a_file_outside_the_repository_is_taken_as_it_is(repository, tmp_path):
    shutil.copy(TOY, tmp_path)
    (repository / "own.yaml").write_text("include: [../toy.yaml]\n")
    commit(repository)
    assert not diff("own.yaml", git="HEAD")


def test_a_mistake_in_the_commit_is_placed_there(repository):
    edited(repository / "common", "big: 4", "big: 400", name="toy.yaml")
    commit(repository)
    renumber(repository / "common")
    assert refusal("isa é", git="HEAD").startswith("HEAD:common/toy.yaml:")


def test_refusals(repository, tmp_path, monkeypatch):
    shutil.copy(TOY, "new.yaml")
    outside = shutil.copy(TOY, tmp_path)
    assert refusal("isa é", git="nope") == "tablegen: error: git knows no commit 'nope'"
    assert refusal("isa é", git="--all") == "tablegen: error: git knows no commit '--all'"
    assert refusal("new.yaml", git="HEAD") == "tablegen: error: 'new.yaml' does not exist at 'HEAD'"
    assert refusal(outside, git="HEAD").startswith(f"tablegen: error: '{outside}' is not under git")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusal("isa é", git="HEAD") == (
        "tablegen: error: cannot run git: No such file or directory"
    )


def test_the_files_of_an_instruction_set(repository):
    shutil.copy(TOY.with_name("set.yaml"), repository / "common" / "set.isa")
    inner = edited(
        repository / "common",
        "package: cpu\nrevision_aliases: {latest: big}\n",
        "",
        source=repository / "common" / "set.isa",
        name="set.isa",
    )
    (repository / "main.yaml").write_text("instruction_set: {include: common/set.isa}")
    commit(repository)
    assert not diff("main.yaml", git="HEAD")
    inner.write_text(inner.read_text().replace("[lo, hi]", "[lo, high]"))
    assert "'hi' → 'high'" in diff("main.yaml", git="HEAD", breaking=True).render()

    (repository / "main.yaml").write_text(f"instruction_set: {{include: '{inner}'}}")
    commit(repository)
    assert "included by an absolute path" in refusal("main.yaml", git="HEAD")
