"""Small definitions, and ways to vary them."""

import json
from pathlib import Path

import pytest

import tablegen
from tablegen import diff

TOY = Path(__file__).with_name("toy.yaml")

AWKWARD_TEXTS = [
    "</script><script>window.broken = 1</script>",
    '<img src=x onerror="window.broken = 1">',
    "<!-- {{ 1 + 1 }} &amp;",
    'a "quoted" \\ back\nline two \x1b[31m',
    "``` | *é* 漢 \u2028",
]


def edited(folder, *replacements, source=TOY, name="edited.yaml"):
    """Write `source` with each old text replaced by the new text that follows it."""
    text = source.read_text(encoding="utf-8")
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def table_file(path, fields, rows, **table):
    """Write definitions whose one table, T, has these rows."""
    document = {
        "classes": {"C": {"fields": fields}},
        "records": [{"class": "C", "columns": list(fields), "rows": rows}],
        "tables": {"T": {"of": "C", "fields": list(fields), **table}},
    }
    text = json.dumps(document, ensure_ascii=False).replace("\u2028", "\\u2028")
    path.write_text(text, encoding="utf-8")
    return path


def refusal(*arguments, **options):
    """Return the text of the error that `diff` raises."""
    with pytest.raises(tablegen.TablegenError) as caught:
        diff(*arguments, **options)
    return str(caught.value)
