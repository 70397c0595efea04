"""Reads and writes whole folders."""

from pathlib import Path

OUT = Path("out")


def tree(folder):
    """Return the text of every file under `folder`, by its relative path."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in files}


def outputs(folder):
    """Return `tree(folder)` without the writer's own files."""
    return {name: text for name, text in tree(folder).items() if not name.startswith(".tablegen")}


def write(files, folder="."):
    """Create `files` under `folder`."""
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def edit(path, old, new):
    """Replace `old`, which must be there, in a file."""
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")
