"""Small records, printed as `llvm-tblgen` would print them."""

from pathlib import Path

import tablegen
from tests.output.support import command

CLASSES = "------------- Classes -----------------\n"
DEFS = "------------- Defs -----------------\n"


def record(name, ancestors, *fields, kind="def"):
    return f"{kind} {name} {{\t// {ancestors}\n" + "".join(f"  {f};\n" for f in fields) + "}\n"


def bits(name, value, width=8):
    return f"bits<{width}> {name} = {{ {', '.join(f'{value:0{width}b}')} }}"


def names(field, text):
    return f"list<string> {field} = {text.split()}".replace("'", '"')


def table(name, fields, *more, of="Op", key=""):
    if key:
        more += (names("PrimaryKey", key), f'string PrimaryKeyName = "find{name}"')
    return record(
        name, "GenericTable", f'string FilterClass = "{of}"', names("Fields", fields), *more
    )


def index(name, of, key):
    return record(name, "SearchIndex", f"GenericTable Table = {of}", names("Key", key))


def enum(name, *more, of="Op"):
    return record(name, "GenericEnum", f'string FilterClass = "{of}"', *more)


def run_import(*defs, classes=""):
    """Import into `toy`, and return the model and the warnings."""
    Path("records").write_text(CLASSES + classes + DEFS + "".join(defs), errors="surrogateescape")
    status, _, messages = command("import", "records", "-o", "toy")
    assert status == 0, messages
    model = tablegen.load("toy")
    model.validate()
    return model, [line.removeprefix("tablegen: warning: ") for line in messages.splitlines()]


SMALL = (
    record("op10", "Op", 'string Name = "Mul"', bits("Code", 0x2A), "bit Shown = 1"),
    record("op9", "Op", 'string Name = "mul"', bits("Code", 3), "bit Shown = 1"),
    record("nop", "Op", 'string Name = "no"', bits("Code", 3), "bit Shown = 0"),
    enum("Codes", 'string ValueField = "Code"'),
    table("Ops", "Name Code", 'string FilterClassField = "Shown"', key="Code"),
    index("byName", "Ops", "Name"),
)
SMALL_TEXT = CLASSES + DEFS + "".join(SMALL)
