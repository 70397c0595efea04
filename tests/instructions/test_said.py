"""What a description says takes effect, or else gets a warning."""

from pathlib import Path

import pytest

import tablegen
from tests.support.instructions import ADDRESS, from_text

SET = """\
constants: {M: {k: x}}
instruction_set:
  features: {mul: Multiplication.}
  registers: {r: '=[f"r{n}" for n in range(16)]', acc: [hi, lo], vcc: {names: [a0, a1], range: vcc}}
  layouts:
    Pair: {bytes: 2, fields: {op: 15:8, a: 7:4, b: 3:0}}
    Signed: {extends: Pair, fields: {b: {bits: 3:0, signed: true}}}
    Long: {extends: Pair, bytes: 4, fields: {imm: 31:16}}
"""
GO = "name: go, layout: Pair, fixed: {op: 1}"


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    text = (
        SET
        + """\
  operands:
    Shift: {rules: [{when: =b == 0, syntax: ", none"}, ", {b}"], accept: [""]}
  instructions:
    - layout: Pair
      unshown: zero
      columns: [name, op, syntax]
      rows:
        - [ahead, 1, "{b}{target(b, scale=2, signed=false)}"]
        - [back, 2, "{b}{target(b, scale=2)}"]
        - [page, 3, "{b}{target(b, absolute=true, signed=false)}", {layout: Signed}]
        - [mult, 4, "", {writes: acc, reads: vcc}]
        - [bne, 5, "{',a ' if a[0] else ' '}{b}"]
        - [ret, 6, "{'{a}' if a else ''}{' x' if b[0] else ''}"]
        - [shl, 7, "{a}{Shift}"]
        - [mov, 8, "{a}, {b}"]
        - [li, 8, "{a}, {imm}", {layout: Long, b: 15, special_case_of: mov}]
        - [fused, 8, "{a}", {layout: Long, b: 14, imm: 0, special_case_of: mov}]
        - name: odd
          op: 9
          syntax: "{a}"
          require: >-
            =f"{M["k"]}{"\\n".join(["y"])}{a % 2:{1}}" == "xy1"
"""
    )
    return from_text(text, tmp_path_factory.mktemp("said")).on()


def decoded(machine, *codes):
    return machine.decode(list(map(bytes.fromhex, codes)))


def test_a_target_is_signed_as_it_says(machine):
    targets = [it.target for it in decoded(machine, "0901", "0902", "0903")]
    assert targets == [ADDRESS + 18, ADDRESS - 14, 9]


def test_the_name_of_a_file_stands_for_all_its_registers(machine):
    [it] = decoded(machine, "0004")
    assert [(each.name, each.first, each.size) for each in (*it.writes, *it.reads)] == [
        ("hi", 0, 1),
        ("lo", 1, 1),
        ("vcc", 0, 2),
    ]


def test_one_space_follows_the_mnemonic_if_anything_does(machine):
    texts = {"0105": "bne 1", "1105": "bne ,a 1", "0006": "ret", "0106": "ret x", "2106": "ret 2 x"}
    codes = list(map(bytes.fromhex, texts))
    assert machine.texts(codes) == list(texts.values())
    assert machine.assemble(list(texts.values())) == codes


def test_accept_beside_rules_holds_for_them_all(machine):
    assert machine.assemble(["shl 1", "shl 1, 2"]) == [b"\x10\x07", b"\x12\x07"]


def test_a_special_case_that_is_cut_short_is_unknown(machine):
    codes = list(map(bytes.fromhex, ["1f080500", "1f0805", "1f08", "1e080000", "1e08"]))
    # What makes `fused` a special case lies in the bytes that are missing, so `mov` is whole.
    found = [("li 1, 5", 4), None, None, ("fused 1", 4), ("mov 1, 14", 2)]
    assert machine.disassemble(codes) == found
    assert [it and it.size for it in machine.decode(codes)] == [4, None, None, 4, 2]
    assert [machine.python.length(code) for code in codes] == [4, None, None, 4, 2]
    assert machine.assemble(["mov 1, 14"]) == codes[-1:]


def test_require_takes_any_f_string(machine):
    assert machine.texts([b"\x30\x09", b"\x20\x09"]) == ["odd 3", None]


def loaded(folder, text):
    (folder / "in.yaml").write_text(SET + text)
    model = tablegen.load(folder / "in.yaml")
    model.validate()
    return model


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "instructions: [{layout: Pair, unshown: zero, columns: [name, op, need, efects],"
            " rows: [[add, 1, ~, ~], [mul, 2, mul, load]]}]",
            "nothing reads the column 'need' (did you mean 'needs'?)"
            " nothing reads the column 'efects' (did you mean 'effects'?)",
        ),
        (
            f"instructions: [{{{GO}, unshown: zero, let: {{needs: mul}}}}]",
            "nothing reads the 'let' 'needs' (write that beside 'let')",
        ),
        (
            "instructions: [{unshown: zero, columns: [name, op, layout, imm],"
            " rows: [[a, 1, Long, 1], [b, 2, Pair, 2], [c, 3, Pair, ~]]}]",
            "the layout of this row has no field 'imm' ()",
        ),
        (
            f'instructions: [{{{GO}, syntax: "{{a:w}}, {{signed(b + 1)}}"}}]',
            "':w' does nothing here: this is no register of a file ()"
            " signed() does nothing here: it takes a field or a slice of one ()",
        ),
        (
            "operands: {K: {args: [size], rules: [{when: =a == 1, syntax: ~, accept: x}, '{a}']}}\n"
            f'  instructions: [{{{GO}, syntax: "{{K(2)}}, {{b}}"}}]',
            "nothing reads the argument 'size' of K ()"
            " 'accept' does nothing where the bits are illegal ()",
        ),
        (
            'instructions: [{layout: Pair, syntax: \'="{a}, {b} {" + "unit}"\', when: =since,'
            " columns: [name, op, unit, since], rows: [[add, 1, alu, true]]}]",
            "",
        ),
    ],
)
def test_what_nothing_reads_gets_a_warning(tmp_path, text, found):
    warnings = loaded(tmp_path, f"  {text}\n").warnings()
    said = (f"{w.message} ({''.join(w.notes).rpartition('; ')[2]})" for w in warnings)
    assert " ".join(said) == found


def test_a_part_in_an_included_file_obeys_its_when(tmp_path):
    for name, when in (("on", "=WANTED"), ("off", "=not WANTED")):
        part = f"instruction_set: {{when: {when}, features: {{{name}: Said.}}}}"
        (tmp_path / f"{name}.yaml").write_text(part)
    (tmp_path / "wanted.yaml").write_text("constants: {WANTED: true}")
    model = loaded(tmp_path, "  include: [wanted.yaml, on.yaml, off.yaml]\n")
    assert list(model.instruction_set().features) == ["on", "mul"]


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("instructions", "more than 250,000 instructions and aliases, counted on each base"),
        ("aliases", "more than 250,000 instructions and aliases, counted on each base"),
        ("revisions", "more than 65,536 revisions"),
    ],
)
def test_a_block_of_too_many_is_refused_at_its_place(command, key, message):
    block = "    - {for: {n: =range(1000000)}, name: '=f\"i{n}\"'}\n"
    Path("in.yaml").write_text(f"{SET}  {key}:\n{block}{block}")
    status, _, errors = command("build", "in.yaml")
    assert (status, errors.count("error:")) == (2, 1)
    assert errors.startswith(f"in.yaml:10:7: error: {message}\n")


def test_a_spent_budget_ends_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(tablegen.limits, "COMBINATIONS", 20_000)
    rows = (f"{{{GO}, layout: Long, syntax: '{{imm[11:0] ^ {n}}}'}}" for n in (2, 3, 4))
    listed = ", ".join(row.replace("layout: Pair, ", "") for row in rows)
    with pytest.raises(tablegen.TablegenError) as failure:
        loaded(tmp_path, f"  instructions: [{listed}]\n")
    assert [d.message for d in failure.value.diagnostics] == [
        "more than 20,000 combinations to try"
    ]
