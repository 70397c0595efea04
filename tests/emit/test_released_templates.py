"""A user's copy of a released template, under `--templates`, still gives code that answers rightly.

`tests/format1/templates` holds those templates as they were released. Never edit them.
"""

import shutil

import pytest

import tablegen
from tablegen.emit import render
from tests.emit.c import test_encodings as encodings
from tests.support import ROOT
from tests.support.generated import Generated, from_text, generated

RELEASED = ROOT / "tests" / "format1" / "templates"
EVERYTHING = ROOT / "tests" / "format1" / "everything"


def copy_of(name, folder):
    (folder / name).parent.mkdir(parents=True)
    shutil.copy(RELEASED / name, folder / name)
    return [str(folder)]


@pytest.mark.parametrize("name", [None, "c/encoding.jinja", "python/_codec.py"])
def test_encoders_and_decoders(tmp_path, name):
    folders = copy_of(name, tmp_path / "copy") if name else [str(RELEASED)]
    toy = from_text(encodings.LAYOUTS, tmp_path, template_dirs=folders)
    encodings.test_known_bytes(toy)
    encodings.test_any_bytes_decode_alike_and_encode_back(toy)
    encodings.test_tables_without_fixed_bits_or_rows(toy)
    assert encodings.encode(toy, "single", second=1) is None


def test_every_kind_of_table(tmp_path):
    today = generated(EVERYTHING)
    copied = Generated(today.model, tmp_path, template_dirs=[str(RELEASED)])
    listed = {name for output in today.model.outputs() for name in output.tables}
    tables = [t for t in today.model.tables.values() if t.name in listed and not t.arguments]
    assert tables
    for table in tables:
        assert copied.rows(table.name) == today.rows(table.name)


def test_the_copies_are_what_is_read():
    model = tablegen.load(str(EVERYTHING))
    read = render(model, ["c", "python"], template_dirs=[str(RELEASED)]).templates
    assert {str(path) for path in RELEASED.glob("*/*.*")} <= set(read)
