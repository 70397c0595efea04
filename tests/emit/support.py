"""Small definitions, loaded and rendered in memory."""

import textwrap

import pytest

import tablegen
from tablegen.diagnostics import TablegenError
from tablegen.emit import render


def write(folder, files):
    """Write each text, less its indentation, under its relative name."""
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")


def load(folder, text, parameters=None):
    """Load `text` as `defs.yaml`."""
    write(folder, {"defs.yaml": text})
    model = tablegen.load(folder / "defs.yaml", parameters or {})
    model.validate()
    return model


def rendered(folder, text, languages=(), **options):
    return render(load(folder, text), languages, **options)


def mistakes(folder, text, languages=(), **options):
    """Return what a failed rendering prints, with paths relative to `folder`."""
    model = load(folder, text)
    with pytest.raises(TablegenError) as caught:
        render(model, languages, **options)
    return str(caught.value).replace(f"{folder}/", "")
