"""`--breaking` passes what old consumers would not notice, and stops the rest."""

import pytest

import tablegen
from tablegen import diff
from tests.compare.support import TOY, edited, table_file

MUL = "      - [MUL,   ALU, {big: 6}, {since: 2}]\n"

HARMLESS = {
    "an instruction that shifts numbers": (MUL, MUL + "      - [ABS, ALU, {big: 7}]\n"),
    "a member": ("MEM: 1}", "MEM: 1, FPU: 2}", "unit == ALU", "unit != MEM"),
    "a column": ("[variant, op, dwords]", "[variant, op, dwords, name]"),
    "a lookup": ("{getOp: {key: [op]}}", "{getOp: {key: [op]}, by: {key: [unit], match: all}}"),
    "a layout that shifts numbers": ("layouts:\n", "layouts:\n  A: {bytes: 1, fields: {x: 0}}\n"),
    "a revision gained": ("cores: [=core]", "cores: [big, =core]"),
    "a bit field": ("sync: 11", "sync: 11, wide: 12"),
    "a flag": ("{access: [READ]}", "{access: [READ, WRITE]}"),
    "a value where there was none": ("{since: 2}", "{since: 2, note: New.}"),
    "other words": ("Adds.", "Sums."),
    "rows in another order": ("[name, note]", "[name, note]\n    order: declared"),
    "a second name after the first": ("{ALU: 0, MEM: 1}", "{ALU: 0, MEM: 1, LSU: 1}"),
    "members in another order": ("{ALU: 0, MEM: 1}", "{MEM: 1, ALU: 0}"),
    "a module": ("outputs:\n", "outputs:\n  more: {}\n"),
}

BREAKING = {
    "a row removed": ((MUL, ""), "- MUL"),
    "an opcode renumbered": (("big: 4", "big: 9"), "opcode 4 → 9"),
    "a key renamed": (("'put'", "'set'"), "mnemonic put → set"),
    "a value removed": ((", {note: Adds.}", ""), "note Adds. → null"),
    "a flag removed": (("{access: [READ]}", "{}"), "access [READ] → []"),
    "a member renumbered": (("MEM: 1", "MEM: 2"), "MEM 1 → 2"),
    "members reordered": (("Core: [small, big]", "Core: [big, small]"), "small 0 → 1"),
    "a column retyped": (("dwords: u8", "dwords: u16"), "column dwords: u8 → u16"),
    "a column removed": (("codes, note]", "codes]"), "column note"),
    "columns reordered": (("[name, note]", "[note, name]"), "name, note → note, name"),
    "a table removed": (("  Notes:", "  Remarks:"), "- table Notes"),
    "a lookup renamed": (("getOp:", "findOp:"), "lookup getOp"),
    "a lookup's key": (("key: [core, mnemonic]", "key: [mnemonic, core]"), "→ (mnemonic, core)"),
    "a constant": (("value: 32", "value: 64"), "constant LANES: u8 32 → u8 64"),
    "a bit field moved": (("sync: 11", "sync: 12"), "sync 11 → 12"),
    "fixed bits": (("0b01", "0b10"), "fixed 1:0=0b01 → 1:0=0b10"),
    "a free field fixed": (('"op": opcode', '"op": opcode, "reg": 3'), "fixed.reg null → 3"),
    "a revision lost": (("cores: [=core]", "cores: [big]"), "revisions [small] → [big]"),
    "a row type renamed": (("  Ops:\n", "  Ops:\n    row: O\n"), "Ops: row OpsRow → row O"),
    "a guard": (("  Ops:\n", "  Ops:\n    guard: G\n"), "→ row OpsRow with guard G"),
    "a table withheld": (("  Notes:\n", "  Notes:\n    export: false\n"), "→ not exported"),
    "a prefix": (("WRITE]\n", "WRITE]\n    prefix: A_\n"), "flags → flags with prefix A_"),
    "the package": (("package: toy", "package: isa"), "package name: toy → isa"),
    "the package's name left out": (("package: toy", ""), "package name: toy → edited"),
    "a module renamed": (("  toy: {", "  isa: {"), "table Ops: in module toy → in module isa"),
    "a table moved": (
        (
            "Variants, Fence], constants: [LANES]}",
            "Variants], constants: [LANES]}\n  f: {tables: Fence}",
        ),
        "table Fence: in module toy → in module f",
    ),
    "a constant moved": (
        (", constants: [LANES]}", "}\n  c: {constants: LANES}"),
        "constant LANES: in module toy → in module c",
    ),
    "an enum moved": (
        ("outputs:\n", "outputs:\n  e: {enums: Unit}\n"),
        "enum Unit: in module toy → in module e",
    ),
    "a second name before the first": (
        ("{ALU: 0, MEM: 1}", "{ALU: 0, LSU: 1, MEM: 1}"),
        "name of number 1: MEM → LSU",
    ),
    "a decoder without its revision": (
        ("    revision: core\n    identity: [op]", "    filter: =core == big\n    identity: [op]"),
        "encoder and decoder by Core → encoder and decoder",
    ),
    "a step removed": (("[wait, flush]", "[flush]"), "steps [wait, flush] → [flush]"),
}


@pytest.mark.parametrize("edit", HARMLESS.values(), ids=HARMLESS)
def test_harmless(tmp_path, edit):
    new = edited(tmp_path, *edit)
    assert diff(TOY, new)
    found = diff(TOY, new, breaking=True)
    assert not found
    assert found.render().endswith("\nNo breaking changes.\n")


@pytest.mark.parametrize(("edit", "reported"), BREAKING.values(), ids=BREAKING)
def test_breaking(tmp_path, edit, reported):
    found = diff(TOY, edited(tmp_path, *edit), breaking=True)
    assert found
    assert reported in found.render()
    assert "\n  +" not in found.render()


def changed(folder, text, old, new, **options):
    """Return the diff that replacing `old` by `new` makes in the definitions `text`."""
    (folder / "old.yaml").write_text(text)
    return diff(
        folder / "old.yaml", edited(folder, old, new, source=folder / "old.yaml"), **options
    )


FUNCTION = "functions: {F: {args: {u: bool}, returns: u8, value: 1}}"
CONSTANT = "constants: {C: {type: '%s', value: %s}}\noutputs: {m: {constants: [C]}}"
REFERENCES = """
classes: {Op: {}, Use: {fields: {ops: 'TYPE'}}}
tables: {T: {of: Use}}
"""
ENCODED = """
layouts: {A: {bytes: 1, fields: {op: 3:0}}, B: {bytes: 2, fields: {op: 3:0}}}
classes:
  I: {fields: {format: TYPE, layout: {type: Layout, value: =format}, fixed: 'map<string, u8>'}}
records: [{class: I, name: add, set: {format: A, fixed: {op: 0x1}}}]
tables: {T: {of: I, fields: [name, format], encoding: {name: X, layout: layout, fixed: fixed}}}
"""


@pytest.mark.parametrize(
    ("text", "old", "new", "reported"),
    [
        (FUNCTION, "u8, value: 1", "{value: u8}, value: {value: 1}", "one value → a function"),
        (
            CONSTANT % ("list<string>", '["a, b"]'),
            '"a, b"',
            "a, b",
            '["a, b"] → list<string> [a, b]',
        ),
        (
            CONSTANT % ("map<string, string>", '{"a: b": c}'),
            '"a: b": c',
            'a: "b: c"',
            '{a: "b: c"}',
        ),
        (CONSTANT % ("u8", "0x10"), "0x10", "0x11", "constant C: u8 0x10 → u8 0x11"),
        ("enums: {E: {A: 0x10}}", "0x10", "0x11", "A 0x10 → 0x11"),
        (REFERENCES.replace("TYPE", "Op"), "Op: {}", "Op: {enum: Op}", "ops: string → Op"),
        (REFERENCES.replace("TYPE", "list<Op>"), "Op: {}", "Op: {enum: E}", "→ list<E>"),
        (ENCODED.replace("TYPE", "string"), "format: A", "format: B", "layout A → B"),
        (ENCODED.replace("TYPE", "optional<string>"), "format: A", "format: B", "layout A → B"),
        (ENCODED.replace("TYPE", "Layout"), "op: 0x1", "op: 0xc", "0x1 → 0xc"),
        ("enums: {E: [A]}\noutputs: {m: {enums: E}}", "enums: E}", "}", "m → not exported"),
    ],
)
def test_what_only_the_generated_code_shows(tmp_path, text, old, new, reported):
    assert reported in " ".join(changed(tmp_path, text, old, new, breaking=True).render().split())


def test_code_that_c_holds_as_a_number_breaks(tmp_path):
    for type_, breaks in {"code": True, "code<u8>": True, "code<string>": False}.items():
        sides = [
            table_file(tmp_path / f"{n}.yaml", {"k": "u8", "c": type_}, [[1, f"{n}"]], identity="k")
            for n in (1, 2)
        ]
        assert bool(diff(*sides, breaking=True)) == breaks


@pytest.mark.parametrize(
    ("type_", "old_key", "new_key", "options", "is_taken"),
    [
        ("u8", 1, 1, {}, True),
        ("u8", 1, 2, {}, False),
        ("string", "a", "A", {"ignore_case": True}, True),
        ("string", "a", "A", {}, False),
        ("Reg", "s0", "fp", {}, True),
        ("optional<u8>", None, None, {}, False),
    ],
)
def test_a_row_that_takes_the_first_match(tmp_path, type_, old_key, new_key, options, is_taken):
    def side(name, *rows):
        index = {"get": {"key": ["key"], "match": "first", **options}}
        fields = {"text": "string", "key": type_}
        path = table_file(tmp_path / name, fields, rows, order="declared", indices=index)
        path.write_text(path.read_text()[:-1] + ', "enums": {"Reg": {"s0": 8, "fp": 8}}}')
        return path

    kept, other = ["kept", old_key], ["other", new_key]
    old = side("old.yaml", kept)
    assert not diff(old, side("after.yaml", kept, other), breaking=True)
    found = diff(old, side("before.yaml", other, kept), breaking=True).to_dict()
    expected = {
        "lookup": "get",
        "key": {"key": old_key},
        "old": {"text": "kept", "key": old_key},
        "new": {"text": "other", "key": new_key},
    }
    assert found == {"tables": {}} | ({"lookups": {"T": [expected]}} if is_taken else {})


def test_helpers_and_files(tmp_path):
    (tmp_path / "a.jinja").write_text("one\n")
    (tmp_path / "crlf.jinja").write_bytes(b"one\r\n")
    (tmp_path / "b.jinja").write_text("two\n")
    text = "outputs: {m: {helpers: {c: a.jinja}}, f: {template: a.jinja, file: f.txt}}"
    assert not changed(tmp_path, text, "a.jinja", "crlf.jinja")
    said = changed(tmp_path, text, "a.jinja", "b.jinja").render()
    assert "helpers m (c): another template" in said and "file f.txt: another template" in said
    assert not changed(tmp_path, text, "a.jinja", "b.jinja", breaking=True)
    assert "- file f.txt" in changed(tmp_path, text, "f.txt", "g.txt", breaking=True).render()
    assert "- helpers m (c)" in changed(tmp_path, text, "c: a.jinja", "", breaking=True).render()


def test_a_snapshot_knows_its_package_and_modules(tmp_path):
    [old] = tablegen.build(TOY, tmp_path, emit=["json"]).outputs
    for name in ("the package", "the package's name left out", "a table moved", "an enum moved"):
        edit, reported = BREAKING[name]
        assert reported in diff(old, edited(tmp_path, *edit), breaking=True).render()
    moved = edited(tmp_path, *BREAKING["a table moved"][0])
    assert diff(old, moved, tables=["Fence"], breaking=True)
    assert not diff(old, moved, tables=["Ops"])
