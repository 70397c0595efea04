"""A file as people save or type it gives what the clean one gives."""

import re

import pytest

import tablegen
from tests.support import ATOMICS, reference

CLEAN = ATOMICS.read_text()
COLUMNS = ("Opcode", "BaseOpcode", "MIMGEncoding", "VDataDwords", "VAddrDwords")
EXCERPT = [tuple(map(row.get, COLUMNS)) for row in reference("mimg/gfx8_atomics_excerpt.jsonl")]
ANCHORED = """\
    set:
      <<: [&sizes {VAddrDwords: =addr, VDataDwords: 0}, *sizes]
"""


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


SAVED = {
    "clean": CLEAN.encode(),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 from Windows": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "no last newline": CLEAN.rstrip().encode(),
}
TYPED = {
    "comments": changed("enums:", "# Größe, 原子操作, атомарные 🎉\nenums:  # עברית"),
    "document markers": f"%YAML 1.2\n---\n{CLEAN}...\n",
    "trailing marker": f"{CLEAN}---\n",
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "quoted numbers": re.sub(r"(0x\w+|(?<=[\[ ])[12](?=[,\]\n]))", r'"\1"', CLEAN),
    "other spellings": changed("0x10", "0b1_0000").replace("0x1a", "0X1A").replace("0x12", "1_8"),
    "True": changed("pair: true", "pair: True").replace("default: false", "default: FALSE"),
    "yes and no": changed("pair: true", "pair: yes").replace("default: false", "default: no"),
    "empty sections": f"{CLEAN}\nconstants:\nchecks: {{}}\ninclude: []\noutputs: ~\n",
    "anchors": changed("      VAddrDwords: =addr\n", "").replace("    set:\n", ANCHORED),
    "no format": changed("format: 1", ""),
}


def assert_is_the_example(source):
    model = tablegen.load(source)
    model.validate()
    assert list(model.tables["MIMGInfoTable"].rows) == EXCERPT
    values = {
        o.field.name: o.value for o in model.classes["Atomic"].explain("IMAGE_ATOMIC_ADD").fields
    }
    assert values == {"opcode": 0x12, "pair": False}


@pytest.mark.parametrize("name", [*SAVED, *TYPED])
def test_same_result(name, tmp_path):
    path = tmp_path / "my définitions" / "my atomics.yaml"
    path.parent.mkdir()
    path.write_bytes(SAVED.get(name) or TYPED[name].encode())
    assert_is_the_example(path)


def test_a_file_included_twice_and_through_links_is_read_once(tmp_path):
    real = tmp_path / "real"
    real.mkdir()
    (real / "atomics.yaml").write_text(CLEAN)
    (real / "both.yaml").write_text("include: atomics.yaml")
    (tmp_path / "link.yaml").symlink_to(real / "both.yaml")
    (tmp_path / "folder").symlink_to(real)
    main = tmp_path / "tablegen.yaml"
    main.write_text("include: [link.yaml, real/atomics.yaml, folder/../real/both.yaml]")
    assert_is_the_example(tmp_path)
    assert len(tablegen.load(tmp_path).files) == 3


def test_words_that_yaml_would_convert_stay_text(tmp_path):
    words = ["NO", "Off", "null", "true", "19.10", "010", "1:30", "1e3", "2026-01-01"]
    (tmp_path / "a.yaml").write_text(f"""
enums: {{Word: [{", ".join(words)}]}}
classes: {{Row: {{fields: {{word: Word, text: string}}}}}}
records:
  - class: Row
    columns: [name, word, text]
    rows: [{", ".join(f"[{w}, {w}, {w}]" for w in words)}]
tables: {{T: {{of: Row, order: declared}}}}
""")
    assert list(tablegen.load(tmp_path / "a.yaml").tables["T"].rows) == [(w, w, w) for w in words]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"doc: a\n# caf\xe9\n", "2:6: error: this is not utf-8 text; save the file as UTF-8"),
        ("doc: é\nx: \x01".encode(), "2:4: error: control characters are not allowed; escape"),
    ],
)
def test_bytes_that_are_not_text(data, message, tmp_path):
    (tmp_path / "a.yaml").write_bytes(data)
    with pytest.raises(tablegen.TablegenError, match=message):
        tablegen.load(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    ("file", "package"),
    [("my isa-2.yaml", "my_isa_2"), ("2d.yml", "tables_2d"), ("class.yaml", "tables_class")],
)
def test_any_file_name_gives_a_usable_package(file, package, tmp_path):
    (tmp_path / file).write_text("")
    assert tablegen.load(tmp_path / file).name == package
