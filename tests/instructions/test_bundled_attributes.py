"""A bundled set may gain attributes, and what users have stored keeps its meaning."""

from pathlib import Path

import pytest

import tablegen
from tablegen import paths
from tablegen.lines import cleared
from tests.support.instructions import built

MAIN = "instruction_set: {name: kit, include: [set.yaml]}\n"
SET = """
enums:
  Memory: {flags: [near, far]}
classes:
  Op: {fields: {op: u8, family: {type: string, default: ""}, memory: {type: Memory, default: []}}}
records:
  - class: Op
    columns: [name, op, family, memory]
    rows: [[ld, 1, Memory, [near, far]], [st, 2, Memory, '=[Memory.far]'], [add, 3, Sums, []]]
instruction_set:
  export: [Instructions]
  attributes:
    family: string
    memory: {type: Memory, default: []}
  layouts: {L: {bytes: 1, fields: {op: 7:0}}}
  instructions:
    - {for: {each: =Op}, from: =each, layout: L, fixed: {op: =each.op}}
"""
OWN_ENUM = "enums: {Memory: {members: {near: 9}}}\n"
MINE = "{name: mine, layout: L, fixed: {op: %s}}"


@pytest.fixture
def kit(tmp_path, monkeypatch):
    """Bundles the set, and returns a way to write a user's files."""
    (folder := tmp_path / "definitions/kit").mkdir(parents=True)
    (folder / "tablegen.yaml").write_text(MAIN)
    (folder / "set.yaml").write_text(SET)
    cleared.cleared()  # From the real folder.
    monkeypatch.setattr(paths, "DEFINITIONS", str(folder.parent))

    def write(outer="", part="", inner="constants: {}"):
        (tmp_path / "inner.yaml").write_text(inner)
        own = f"instruction_set: {{include: [inner.yaml], {part}}}"
        (tmp_path / "toy.yaml").write_text(f"include: [kit]\n{outer}\n{own}\n")
        return tmp_path / "toy.yaml"

    return write


def facts(source):
    table = tablegen.load(source, strict=True).tables["Instructions"]
    rows = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
    return {row["mnemonic"]: (row["opcode"], row["memory"]) for row in rows}


def test_the_enum_and_the_family_are_generated_with_the_set(kit, command):
    toy = built(source := kit())
    isa, tables = toy.isa, toy.python_module("isa_tables")
    [it] = toy.on().decode([b"\x01"])
    assert it.attributes == ("Memory", isa.Memory.near | isa.Memory.far)
    assert "Memory" in isa.__all__
    row = tables.get_instruction(isa.Revision.default, isa.Mnemonic.st)
    assert (row.memory, type(row.memory), row._fields.count("family")) == (2, isa.Memory, 1)
    body = """
      toy_Machine machine;
      toy_machine_init(&machine, toy_REVISION_default);
      const toy_Attributes *of = toy_attributes(&machine, toy_MNEMONIC_st);
      printf("%s %s %d", of->family, toy_Memory_name(of->memory),
             toy_getInstruction(toy_REVISION_default, toy_MNEMONIC_st)->memory == toy_MEMORY_far);
    """
    assert toy.run_c(body, "isa", "isa_tables") == "Memory far 1"
    found = command("query", source, "Instructions", "memory=near", "--columns", "mnemonic")
    assert found[1].split() == ["mnemonic", "ld"]
    line = command("disasm", source, "--hex", "--format", "jsonl", stdin="02\n")[1]
    assert '"attributes":{"family":"Memory","memory":["far"]}' in line
    assert command("explain", source, "add")[1].count("Sums") == 1


def test_the_enum_keeps_its_name_beside_a_users(kit):
    toy = built(kit(OWN_ENUM))
    isa, tables = toy.isa, toy.python_module("isa_tables")
    assert tables.get_instruction(isa.Revision.default, isa.Mnemonic.st).memory is isa.Memory.far
    assert toy.on().decode([b"\x02"])[0].attributes.memory is isa.Memory.far
    assert toy.python_module("toy").Memory.near == 9
    body = """printf("%d %d", near,
      toy_getInstruction(toy_REVISION_default, toy_MNEMONIC_st)->memory == toy_MEMORY_far);"""
    assert toy.run_c(body, "toy", "isa", "isa_tables") == "9 1"


def test_a_snapshot_keeps_the_enum(kit, command):
    source = kit()
    assert command("build", source, "--emit", "json")[0] == 0
    assert command("diff", "generated/json/toy.json", source)[0] == 0
    swapped = SET.replace("flags: [near, far]", "flags: [far, near]")
    Path(paths.DEFINITIONS, "kit/set.yaml").write_text(swapped)
    status, said, _ = command("diff", "generated/json/toy.json", source, "--breaking")
    assert status == 1 and "Memory" in said


@pytest.mark.parametrize(
    "files",
    [
        {"outer": OWN_ENUM, "part": f"instructions: [{MINE % '=Memory.near.value'}]"},
        {"inner": OWN_ENUM, "part": f"instructions: [{MINE % '=Memory.near.value'}]"},
        {"outer": "constants: {Memory: 9}", "part": f"instructions: [{MINE % '=Memory'}]"},
        *(
            {
                where: f"enums: {{Mine: {{members: {{{name}: 9}}}}}}",
                "part": f"instructions: [{MINE % f'={name}.value'}]",
            }
            for where in ("outer", "inner")
            for name in ("near", "Memory")
        ),
        {"part": "instructions: [{name: mine, layout: L, let: {memory: 9}, fixed: {op: =memory}}]"},
        {
            "part": "instructions: [{layout: L, fixed: {op: =memory}, columns: [name, memory],"
            " rows: [[mine, 9]]}]"
        },
        {
            "part": "layouts: {M: {bytes: 1, fields: {op: 3:0, memory: 7:4}}},"
            " instructions: [{layout: M, columns: [name, op], rows: [[mine, 9, {memory: 1}]]}]"
        },
        {
            "inner": "classes: {Mine: {extends: Op, fields: {memory: u8}}}\n"
            "records: [{class: Mine, columns: [name, op, memory], rows: [[mine, 9, 200]]}]"
        },
    ],
)
def test_a_users_names_keep_their_meaning(kit, command, files):
    found = facts(source := kit(**files))
    assert (found["mine"], found["st"]) == ((9, ()), (2, ("far",)))
    assert command("build", source, "--strict", "--emit", "c,python,json")[0] == 0


@pytest.mark.parametrize(
    "files",
    [
        {"part": f"instructions: [{(MINE % 9)[:-1]}, attributes: {{memory: [far]}}}}]"},
        {
            "part": "instructions: [{layout: L, columns: [name, op],"
            " rows: [[mine, 9, {memory: [far]}]]}]"
        },
        {
            "part": f"instructions: [{MINE % 9}],"
            " annotations: [{columns: [name, memory], rows: [[mine, [far]]]}]"
        },
        {"inner": "records: [{class: Op, columns: [name, op, memory], rows: [[mine, 9, [far]]]}]"},
    ],
)
def test_a_user_can_give_a_bundled_attribute(kit, files):
    assert facts(kit(**files))["mine"] == (9, ("far",))


@pytest.mark.parametrize(
    ("inner", "emit", "message"),
    [
        ("Machine", "python", "the enum Machine is generated in 'isa', which uses that name"),
        ("Machine", "c", "the enum Machine is generated in 'isa', which uses that name"),
        ("Field", "python", "the enum Field is generated in 'isa', which uses that name"),
        ("Max", "c", "the enum Max is generated in 'isa', which uses that name"),
    ],
)
def test_an_enum_cannot_take_a_name_of_the_interface(kit, command, inner, emit, message):
    part = f"attributes: {{mine: optional<{inner}>}}"
    source = kit(part=part, inner=f"enums: {{{inner}: [BYTES]}}")
    status, _, said = command("build", source, "--emit", emit)
    assert status and message in said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("family: string\n", "family: u8\n", "write 'family: string'"),
        ("layout: L,", "layout: L, attributes: {family: x},", "only an instruction's own key"),
    ],
)
def test_the_family_is_only_the_instructions_own(kit, old, new, message):
    Path(paths.DEFINITIONS, "kit/set.yaml").write_text(SET.replace(old, new))
    with pytest.raises(tablegen.TablegenError, match=message):
        facts(kit())
