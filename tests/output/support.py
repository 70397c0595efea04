"""A small project, and ways to run commands and to read and write whole folders."""

import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from tablegen.cli import main

OUT = Path("out")
TOY = {
    "toy/tablegen.yaml": """\
include: [ops]
parameters: {slow: {type: u8, default: 3}}
outputs:
  cycles: {template: cycles.jinja, file: cycles.txt}
""",
    "toy/ops/tablegen.yaml": """\
include: [rows.yaml]
classes: {Toy: {fields: {cycles: u8}}}
tables: {Toys: {of: Toy, indices: {findToy: {key: [name]}}}}
""",
    "toy/ops/rows.yaml": """\
records:
  - {class: Toy, columns: [name, cycles], rows: [[add, 1], [mul, =slow]]}
""",
    "toy/cycles.jinja": """\
{% for row in tables.Toys.rows %}
{{ row.name }} {{ row.cycles }}
{% endfor %}
""",
}


def command(*arguments):
    """Run the command line in this process; return its status, output and messages."""
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as messages:
        status = main([str(argument) for argument in arguments])
    return status, output.getvalue(), messages.getvalue()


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


def times(*paths):
    """Return when each of `paths`, of which there must be some, was last written."""
    assert paths
    return {path: Path(path).stat().st_mtime_ns for path in paths}
