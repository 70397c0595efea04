"""What the writer replaces, removes and leaves alone."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tablegen.diagnostics import TablegenError
from tablegen.output.writer import Changes, compare_files, replace_file, write_files
from tests.output.support import OUT, outputs, tree, write

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def refusal(files, **options):
    before = tree(".")
    with pytest.raises(TablegenError) as failure:
        write_files(OUT, files, **{"owner": "ops"} | options)
    assert tree(".") == before
    return str(failure.value).removeprefix("tablegen: error: ")


def test_only_what_changed_is_written():
    write_files(OUT, {"same": "1", "c/edited": "2", "c/old/gone": "3"}, owner="ops")
    untouched = (OUT / "same").stat()
    files = {"same": "1", "c/edited": "é\n", "new": "4"}
    expected = Changes((OUT / "new",), (OUT / "c/edited",), (OUT / "c/old/gone",))
    before = tree(OUT)
    assert compare_files(OUT, files, owner="ops") == expected
    assert tree(OUT) == before

    assert write_files(OUT, files, owner="ops") == expected
    assert outputs(OUT) == files
    assert not (OUT / "c/old").exists()
    assert (OUT / "same").stat().st_ctime_ns == untouched.st_ctime_ns
    assert not write_files(OUT, files, owner="ops")


def test_the_manifest_is_portable():
    write_files(OUT, {"b c/é": "", "a": "abc"}, owner="ops")
    assert tree(OUT)[".tablegen/ops.sha256"] == (
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  a\n"
        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  b c/é\n"
    )


def test_a_lost_manifest_is_reported_and_restored():
    write_files(OUT, {"a": "1"}, owner="ops")
    before, manifest = tree(OUT), OUT / ".tablegen/ops.sha256"
    manifest.unlink()
    assert write_files(OUT, {"a": "1"}, owner="ops") == Changes(missing=(manifest,))
    assert tree(OUT) == before


def test_both_sides_of_a_merge_conflict_count():
    manifest, sides = OUT / ".tablegen/ops.sha256", []
    for name in ("ours", "theirs"):
        write_files(OUT, {name: "1"}, owner="ops")
        sides.append(manifest.read_text())
        manifest.unlink()
    manifest.write_text("<<<<<<< HEAD\n{}=======\n{}>>>>>>> x\n".format(*sides), newline="\r\n")
    write_files(OUT, {"new": "1"}, owner="ops")
    assert outputs(OUT) == {"new": "1"}


def test_packages_share_a_folder():
    write_files(OUT, {"c/a": "1"}, owner="first")
    write_files(OUT, {"c/b": "2"}, owner="ops")
    assert outputs(OUT) == {"c/a": "1", "c/b": "2"}
    assert refusal({"c/a": "3"}) == "'out/c/a' belongs to 'first'; pass --force to overwrite it"


@pytest.mark.parametrize("owner", ["ops", None])
def test_a_foreign_file_is_overwritten_only_by_force(owner):
    write_files(OUT, {"notes": "mine", "other": "mine too"}, owner=None)
    assert refusal({"a": "1", "notes": "2"}, owner=owner) == (
        "'out/notes' is in the way; move it, or pass --force to overwrite it"
    )
    write_files(OUT, {"notes": "2"}, owner=owner, force=True)
    assert outputs(OUT) == {"notes": "2", "other": "mine too"}


def test_an_edited_output_is_restored_but_an_edited_left_over_is_kept():
    write_files(OUT, {"kept": "1", "dropped": "2"}, owner="ops")
    for name in ("kept", "dropped"):
        (OUT / name).write_text("edited")
    write_files(OUT, {"kept": "1"}, owner="ops")
    assert outputs(OUT) == {"kept": "1", "dropped": "edited"}
    assert "in the way" in refusal({"dropped": "2"})


def test_a_file_becomes_a_folder_and_back():
    for files in ({"a": "1"}, {"a/b": "2"}, {"a": "3"}):
        write_files(OUT, files, owner="ops")
        assert outputs(OUT) == files


def test_a_folder_with_files_is_never_replaced():
    write({"a/mine": ""}, OUT)
    assert refusal({"a": "1"}, force=True) == "cannot write 'out/a': it is a folder"


def test_the_output_folder_is_a_file():
    OUT.write_text("mine")
    assert refusal({"a": "1"}) == "cannot write to 'out': it is not a folder"


@pytest.mark.parametrize("name", ["../a", "/a", "a/../../b", "", "a\nb", "..\\a", ".tablegen/a"])
def test_a_name_stays_in_the_folder(name):
    assert refusal({name: "1"}) == f"{name!r} cannot be the name of a file in the output folder"


def test_an_output_is_not_the_folder_of_another():
    assert refusal({"c": "1", "c/a": "2"}) == "the output 'c' is also the folder of 'c/a'"


def test_links_are_not_followed_out_of_the_folder():
    write_files(OUT, {"c/a": "1"}, owner="ops")
    (OUT / "c").rename("elsewhere")
    (OUT / "c").symlink_to("../elsewhere")
    (OUT / "b").symlink_to("../elsewhere/a")
    assert refusal({"c/a": "2"}) == "a link leads 'out/c/a' out of the output folder"
    write_files(OUT, {"b": "2"}, owner="ops", force=True)
    assert tree("elsewhere") == {"a": "1"}


def test_a_manifest_cannot_have_a_file_outside_removed():
    write_files(OUT, {"a": "1"}, owner="ops")
    manifest = OUT / ".tablegen/ops.sha256"
    manifest.write_text(manifest.read_text().replace("  a", "  ../a"))
    Path("a").write_text("1")
    write_files(OUT, {}, owner="ops")
    assert Path("a").exists()


def test_python_sees_a_change_of_the_same_size_within_a_second():
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": str(OUT)}
    for value in (1, 2):
        write_files(OUT, {"ops.py": f"print({value})"}, owner="ops")
        command = [sys.executable, "-S", "-c", "import ops"]
        assert int(subprocess.check_output(command, env=environment)) == value


def test_a_named_file_is_replaced_through_its_link():
    replace_file("deep/a", "1")
    Path("link").symlink_to("deep/a")
    replace_file("link", "2")
    assert tree("deep") == {"a": "2"}


def test_a_named_pipe_is_written_to():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    replace_file("pipe", "text")
    assert os.read(reader, 10) == b"text"
    os.close(reader)
