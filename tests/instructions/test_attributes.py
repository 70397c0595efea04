"""What people know about an instruction stands in its row, and reaches every output."""

import json
import shutil
from pathlib import Path

import pytest

import tablegen
from tests.support.instructions import built, from_text

TIMED = Path(__file__).with_name("timed.yaml")
# `huge` is like `big`. So is `vast`, whose own value counts though it is written first.
LATENCIES = {"small": 3, "big": 2, "huge": 2, "vast": 1}
SMALL = """
classes: {Op: {fields: {op: u8, cost: optional<u8>}}}
records: [{class: Op, columns: [name, op, cost], rows: [[add, 1, 7], [sub, 2, ~]]}]
instruction_set:
  attributes: {cost: {type: u8, default: 1}}
  layouts: {L: {bytes: 1, fields: {op: 7:0}}}
  instructions:
    - {for: {each: =Op}, from: =each, layout: L, fixed: {op: =each.op}}
"""


def edited(old, new):
    text = TIMED.read_text(encoding="utf-8")
    assert old in text
    Path("new.yaml").write_text(text.replace(old, new), encoding="utf-8")
    return "new.yaml"


def column(text, folder, name, revision="default", table="Instructions"):
    (folder / "mine.yaml").write_text(text, encoding="utf-8")
    table = tablegen.load(folder / "mine.yaml", strict=True).tables[table]
    return {row[0]: row[table.columns.index(name)] for row in table.on(revision)}


def test_a_decoded_instruction_has_them_in_python():
    toy = built(TIMED)
    found = {name: toy.on(name).decode([b"\x12\x02"])[0].attributes for name in LATENCIES}
    assert {name: each.latency for name, each in found.items()} == LATENCIES
    enums, isa = toy.python_module("toy"), toy.isa
    assert found["small"] == (3, enums.Pipe.MUL, True, enums.Port(3), None, ('a "b"',))
    assert not found["big"].slow
    assert toy.on("big").python.attributes(isa.Mnemonic.sub).undoes is isa.Mnemonic.add


def test_a_decoded_instruction_has_them_in_c():
    body = """
      const uint8_t code[] = {0x12, 0x02};
      toy_Machine machine;
      toy_Instruction it;
      toy_Form form;
      for (int at = 0; toy_machine_init(&machine, (toy_Revision)at); at++) {
        toy_decode(&machine, code, 2, 0, &it);
        toy_classify(&machine, code, 2, &form, NULL);
        printf("%d %d ", it.attributes->latency, form.attributes == it.attributes);
      }
      printf("%s %d %s", Pipe_name(it.attributes->pipe), it.attributes->ports == (P0 | P1),
             it.attributes->notes.items[0]);
      printf(" %s", toy_Mnemonic_name(toy_attributes(&machine, toy_MNEMONIC_sub)->undoes.value));
      printf(" %d", toy_attributes(&machine, (toy_Mnemonic)4) == NULL);
    """
    expected = "".join(f"{each} 1 " for each in LATENCIES.values()) + 'MUL 1 a "b" add 1'
    assert built(TIMED).run_c(body, "isa", "toy") == expected


def test_query_explain_and_json_lines_show_them(command):
    arguments = ["pipe=MUL", "latency>1", "--columns", "latency,revisions", "--format", "jsonl"]
    rows = map(json.loads, command("query", TIMED, "Instructions", *arguments)[1].splitlines())
    assert [tuple(row.values()) for row in rows] == [(3, ["small"]), (2, ["big", "huge"])]
    assert "3 on small; 2 on big, huge; 1 on vast" in command("explain", TIMED, "mul")[1]
    arguments = ["--on", "small", "--hex", "--format", "jsonl"]
    lines = command("disasm", TIMED, *arguments, stdin="1202\n1203\nffff\n")[1].splitlines()
    mul, sub, unknown = (json.loads(line)["attributes"] for line in lines)
    assert list(mul.values()) == [3, "MUL", True, ["P0", "P1"], None, ['a "b"']]
    assert (sub["undoes"], unknown) == ("add", {})


def test_a_template_reads_them(command):
    Path("list.jinja").write_text(
        "{% for row in tables.Instructions.rows if 'big' in row.revisions %}"
        "{{ enums.Mnemonic.members[row.mnemonic] }}={{ row.latency }} {% endfor %}"
    )
    output = "outputs: {list: {template: list.jinja, file: list.txt, tables: [Instructions]}}\n"
    assert command("build", edited("functions:", f"{output}functions:"), "--emit", "json")[0] == 0
    assert Path("generated/list.txt").read_text() == "0=1 1=2 3=1 2=1 "


@pytest.mark.parametrize(
    ("old", "new", "said", "breaks"),
    [
        ("latency: 3", "latency: 4", "mul  latency 3 → 4  (on small)", True),
        ("[[mul, 2]]", "[[mul, 1]]", "mul  latency 2 → 1  (on big, huge)", True),
        ("[sub, 3, ALU", "[sub, 3, MUL", "sub  pipe ALU → MUL", True),
        ("type: u8, default: 1", "type: u16, default: 1", "latency: u8 → u16", True),
        ("    slow: {type: bool, value: =latency > 2}\n", "", "- attribute slow", True),
        ("=latency > 2", "=latency > 3", "mul  slow true → false", False),
        ("    pipe: Pipe\n", "    pipe: Pipe\n    area: optional<u8>\n", "+ attribute area", False),
    ],
)
def test_a_change_reaches_the_diff_and_the_gate(command, old, new, said, breaks):
    assert command("build", TIMED, "--emit", "json")[0] == 0
    for before in (TIMED, "generated/json/toy.json"):
        assert command("diff", before, shutil.copy(TIMED, "same.yaml"))[0] == 0
        assert said in command("diff", before, edited(old, new))[1]
        assert command("diff", before, "new.yaml", "--breaking")[0] == breaks


def test_a_diff_between_revisions_shows_them(command):
    output = command("diff", TIMED, "--from", "small", "--to", "big")[1]
    assert "mul  latency 3 → 2; slow true → false" in output


def test_a_record_gives_them_and_null_leaves_the_default(tmp_path):
    assert column(SMALL, tmp_path, "cost") == {"add": 7, "sub": 1}
    notes = """  annotations:
    - {for: {each: =Mnemonic}, name: =each, attributes: {cost: 5}}
    - {name: sub, attributes: {cost: 6}}
    """
    assert column(SMALL + notes, tmp_path, "cost") == {"add": 5, "sub": 6}


def test_an_annotation_holds_on_a_like_revision_of_another_base(tmp_path):
    more = """  bases: {v1: , v2: v1}
  revisions: [{name: old, base: v1}, {name: new, like: old, base: v2}, {name: other, base: v2}]
  annotations: [{name: sub, revisions: old, attributes: {cost: 5}}]
    """
    costs = [column(SMALL + more, tmp_path, "cost", on)["sub"] for on in ("old", "new", "other")]
    assert costs == [5, 5, 1]


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ("op: {type: u8, default: 300}", "op: 300 does not fit u8"),
        ("x: {type: u8, value: =cost * 40}", r"(?s)x: 280 .*note: for add, defined at \S+:3:"),
        ("x: {type: u8, value: =y}, y: {type: u8, value: =x}", "'x' depends on itself: x -> y"),
    ],
)
def test_a_mistake_in_a_default_is_reported(tmp_path, declared, message):
    text = SMALL.replace("attributes: {", f"attributes: {{{declared}, ")
    with pytest.raises(tablegen.TablegenError, match=message):
        column(text, tmp_path, "cost")


def test_a_file_that_includes_a_bundled_set_gives_them(tmp_path):
    # The bundled blocks have a column `major`, and their records a field `operation`.
    text = """
    include: [riscv]
    instruction_set:
      attributes: {latency: {type: u8, default: 1}, major: optional<u8>, operation: optional<u8>}
      annotations:
        - {columns: [name, latency], rows: [[mul, 3], [fdiv.d, 20], [mulw, 2]]}
        - {revisions: rv64gc, name: mul, attributes: {latency: 4}}
    """
    for revision, mul in {"rv32gc": 3, "rv64gc": 4}.items():
        found = column(text, tmp_path, "latency", revision, "InstructionSet")
        assert [found[name] for name in ("mul", "fdiv.d", "add")] == [mul, 20, 1]
    with pytest.raises(tablegen.TablegenError, match=r":6:56: .*'fdvi.d'; did you mean 'fdiv.d'"):
        column(text.replace("fdiv.d", "fdvi.d"), tmp_path, "latency", table="InstructionSet")


def test_fields_and_attributes_may_have_any_name(tmp_path):
    toy = from_text(
        """
        instruction_set:
          attributes: {class: {type: u8, default: 2}, count: {type: u8, default: 3}}
          layouts: {L: {bytes: 1, fields: {op: 7:6, errno: 5:4, int: 3:2, _X: 1:0}}}
          instructions: [{name: i, layout: L, fixed: {op: 1, errno: 2, int: 3, _X: 1}}]
        """,
        tmp_path,
    )
    [it] = toy.on().decode([b"\x6d"])
    assert (it.attributes.class_, it.attributes.count) == (2, 3)
    body = """
      toy_Machine machine; toy_Form form; toy_Fields fields;
      toy_machine_init(&machine, toy_REVISION_default);
      toy_classify(&machine, (const uint8_t *)"m", 1, &form, &fields);
      printf("%d %d %d", (int)fields.errno_, (int)fields.int_, form.attributes->class_);
    """
    assert toy.run_c(body, "isa") == "2 3 2"
