"""The cache gives back only what this user put there, and stays within its bounds."""

import os
from pathlib import Path

import pytest

from tablegen import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEGEN_CACHE_DIR", str(tmp_path))
    return tmp_path


def files_in(folder):
    return list(filter(Path.is_file, folder.rglob("*")))


def test_no_change_to_an_entry_goes_unseen(folder):
    cache.write("kind", "key", {"a": (1, "text")})
    assert cache.read("kind", "key") == {"a": (1, "text")}
    [path] = files_in(folder)
    whole = path.read_bytes()
    for at, byte in enumerate(whole):
        for damaged in (whole[:at], whole[:at] + bytes([byte ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert cache.read("kind", "key") is None


def test_an_entry_does_not_answer_for_another_key(folder):
    for key in "ab":
        cache.write("kind", key, key)
    first, second = files_in(folder)
    second.write_bytes(first.read_bytes())
    assert [cache.read("kind", key) for key in "ab"] in (["a", None], [None, "b"])


@pytest.mark.parametrize("mode", [0o020, 0o002])
@pytest.mark.parametrize("opened", ["file", "folder"])
def test_what_others_may_write_is_not_read_until_it_is_written_again(folder, opened, mode):
    cache.write("kind", "key", 1)
    [path] = files_in(folder)
    (path if opened == "file" else path.parent).chmod(0o700 | mode)
    assert cache.read("kind", "key") is None
    cache.write("kind", "key", 2)
    assert cache.read("kind", "key") == 2


def test_a_folder_of_another_user_is_neither_read_nor_written(folder, monkeypatch):
    cache.write("kind", "key", 1)
    [own] = folder.iterdir()
    before = [path.read_bytes() for path in files_in(folder)]
    monkeypatch.setattr(cache, "_USER", os.geteuid() + 1)
    own.rename(folder / f"tablegen-{os.geteuid() + 1}")
    assert cache.read("kind", "key") is None
    cache.write("kind", "key", 2)
    assert [path.read_bytes() for path in files_in(folder)] == before


@pytest.mark.parametrize("mode", [0o755, 0o775, 0o1777])
def test_an_open_folder_holds_a_private_one_and_keeps_its_mode(folder, mode):
    folder.chmod(mode)
    cache.write("kind", "key", 1)
    assert cache.read("kind", "key") == 1
    assert [path.stat().st_mode & 0o7777 for path in (folder, *folder.iterdir())] == [mode, 0o700]


@pytest.mark.parametrize(("bound", "most"), [("MOST_ENTRIES", 3), ("MOST_BYTES", 35_000)])
def test_what_was_used_longest_ago_goes_first(folder, monkeypatch, bound, most):
    monkeypatch.setattr(cache, bound, most)
    (folder / "mine").write_text("not the cache's")
    os.utime(folder / "mine", (0, 0))
    for age, kind in enumerate("abc", 1):
        cache.write(kind, "key", bytes(10_000))
        os.utime(*folder.rglob(f"{kind}-*"), (age, age))
    assert cache.read("a", "key")
    cache.write("d", "key", bytes(10_000))
    assert [kind for kind in "abcd" if cache.read(kind, "key")] == ["a", "c", "d"]
    assert (folder / "mine").exists()
