"""`list()` in a syntax: items with separators, runs of registers, and padding."""

import pytest

from tests.support import run_tablegen
from tests.support.instructions import Refusal, from_text

LISTS = """
constants: {WORDS: [red, green, blue]}
functions:
  colours: {args: [bits], value: "=[WORDS[n] for n in range(3) if bits >> n & 1]"}
instruction_set:
  registers: {r: '=[*[f"r{n}" for n in range(6)], "sp", "lr"]'}
  layouts:
    Mask: {bytes: 2, fields: {op: 15:12, bits: 7:0}}
    Three: {bytes: 2, fields: {op: 15:12, count: 10:9, c: 8:6, b: 5:3, a: 2:0}}
  operands:
    Chosen:
      name: registers
      let: {numbers: "=[n for n in range(8) if bits >> n & 1]"}
      syntax: "{{{list([r(n) for n in numbers], run='-')}}}"
  instructions:
    - {name: pop, layout: Mask, fixed: {op: 1}, syntax: "{Chosen:w}"}
    - name: pick
      layout: Mask
      fixed: {op: 2}
      require: =bits < 8
      syntax: "[{list([bits[0], bits[1], bits[2]], between=',', padding=0, longest=4)}]"
    - name: paint
      layout: Mask
      fixed: {op: 3}
      require: =0 < bits < 8
      syntax: "{list(colours(bits[2:0]), between='|')}"
    - name: gather
      layout: Three
      fixed: {op: 4}
      ignored: {a: 0, b: 0, c: 0}
      syntax: "[{list([r(code) for code, n in zip([a, b, c], range(count))])}]"
"""


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    return from_text(LISTS, tmp_path_factory.mktemp("lists")).on()


def test_lists_print_and_assemble(machine):
    lines = {
        "pop {}": "0010",
        "pop {r0}": "0110",
        "pop {r0-r1, r3-r5, sp, lr}": "fb10",
        "pick [1,0,0]": "0120",
        "paint red|blue": "0530",
        "gather []": "0040",
        "gather [r1, lr]": "3944",
        "gather [r1, r2, r3]": "d146",
    }
    codes = list(map(bytes.fromhex, lines.values()))
    assert (machine.assemble(list(lines)), machine.texts(codes)) == (codes, list(lines))


def test_every_list_of_registers_comes_back_and_names_them_all(machine):
    codes = [bytes([bits, 0x10]) for bits in range(256)]
    assert machine.assemble(machine.texts(codes)) == codes
    for bits, it in enumerate(machine.decode(codes)):
        assert [each.first for each in it.writes] == [n for n in range(8) if bits >> n & 1]


def test_a_list_with_runs_is_one_operand(machine):
    [it] = machine.pieces([b"\x0e\x10"])
    assert [(each.role, each.text) for each in it.operands] == [("registers", "{r1-r3}")]
    assert machine.replace([(it.data, "registers", "{r0, lr}")]) == [b"\x81\x10"]


def test_padding_may_be_left_out_or_added(machine):
    same = ["pick [0,1]", "pick [0, 1, 0]", "pick [0,1,0,0]"]
    assert machine.assemble(same) == [b"\x02\x20"] * 3
    refused = machine.assemble(["pick []", "pick [0,1,0,1]", "pick [0,1,0,0,0]", "pick [2]"])
    assert {type(each) for each in refused} == {Refusal}


@pytest.mark.parametrize(("longest", "status"), [(2, 0), (1, 1)])
def test_a_list_in_place_of_its_spellings_breaks_only_if_it_takes_fewer(tmp_path, longest, status):
    def write(name, kind):
        (tmp_path / name).write_text(
            f"instruction_set:\n  operands: {{Bit: {kind}}}\n"
            "  layouts: {L: {bytes: 1, fields: {op: 7:1, b: 0}}}\n"
            "  instructions: [{name: i, layout: L, fixed: {op: 1}, syntax: '{Bit}'}]"
        )
        return tmp_path / name

    old = write("old.yaml", "{syntax: '[{str(b)}]', accept: ['[{str(b)}, 0]']}")
    digits = f"list([b], padding=0, longest={longest})"
    new = write("new.yaml", f"{{syntax: '[{{str(b)}}]', accept: ['[{{{digits}}}]']}}")
    assert run_tablegen("diff", old, new, "--breaking").returncode == status
