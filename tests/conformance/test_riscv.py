"""The RISC-V definitions against llvm-mc, through the generated Python and C."""

import json
import random

import pytest

from measure.subjects.riscv.measure import is_measured
from measure.subjects.riscv_text.questions import FULLEST
from tests.conformance.riscv_support import machine
from tests.support import reference, run_tablegen
from tests.support.generated import generated

XLENS = ("rv32", "rv64")


@pytest.fixture(scope="module")
def riscv():
    return generated("riscv")


@pytest.fixture(scope="module")
def assembled():
    return reference("riscv/assembled.jsonl")


def measured(row):
    return is_measured(row["extension"], row["mnemonic"])


def encode(riscv, cases):
    rows = riscv.lookup("getInstruction", [(case["xlen"], case["mnemonic"]) for case in cases])
    operands = [case["operands"] for case in cases]
    return riscv.encode("Instruction", zip(rows, operands, strict=True))


def decode(riscv, cases):
    return riscv.decode("Instruction", [(c["xlen"], bytes.fromhex(c["bytes"])) for c in cases])


def test_the_instructions_are_those_of_llvm(riscv, assembled):
    ours = [(row["xlen"], row["mnemonic"]) for row in riscv.rows("Instructions") if measured(row)]
    assert sorted(ours) == sorted({(case["xlen"], case["mnemonic"]) for case in assembled})


def test_lookups_ignore_case_and_respect_the_width(riscv):
    keys = [("rv64", "AMOADD.D.aq"), ("rv32", "amoadd.d.aq"), ("rv64", "amoadd"), (0, "add")]
    found, *missed = riscv.lookup("getInstruction", keys)
    assert (found["mnemonic"], found["operation"]) == ("amoadd.d.aq", "amoadd.d")
    assert missed == [None, None, None]


def test_operands_encode_to_llvms_bytes_or_are_refused(riscv, assembled):
    found = [data and data.hex() for data in encode(riscv, assembled)]
    assert found == [case["bytes"] for case in assembled]


def test_llvms_bytes_decode_to_the_operands(riscv, assembled):
    cases = [case for case in assembled if case["bytes"]]
    found = [(x.row["xlen"], x.row["mnemonic"], x.operands, x.size) for x in decode(riscv, cases)]
    assert found == [(case["xlen"], case["mnemonic"], case["operands"], 4) for case in cases]


def test_a_flipped_bit_decodes_as_in_llvm(riscv):
    cases = reference("riscv/neighbours.jsonl")
    found = [
        each.row["mnemonic"] if each and measured(each.row) else None
        for each in decode(riscv, cases)
    ]
    assert found == [case["mnemonic"] for case in cases]


def test_an_instruction_that_is_cut_short_is_a_miss(riscv, assembled):
    words = {case["mnemonic"]: bytes.fromhex(case["bytes"]) for case in assembled if case["bytes"]}
    cases = [word[:size] for word in words.values() for size in range(4)]
    assert not any(riscv.decode("Instruction", [("rv64", data) for data in cases]))


@pytest.mark.parametrize("xlen", XLENS)
def test_the_table_decodes_all_that_the_disassembler_does(riscv, xlen):
    """That one is held to LLVM in test_riscv_text.py. Reserved operands are misses in both."""
    rng, ours = random.Random(3), machine(next(m for m in FULLEST if m.startswith(xlen))).python
    codes = [word.to_bytes(2, "little") for word in range(0x10000) if word % 4 != 3]
    codes = rng.sample(codes, 6000) + [bytes([low, 0]) for low in range(256)]
    for form in riscv.model.tables["Instructions"].encoding.forms() * 3:
        word = form.bits | rng.getrandbits(32) & ~form.mask
        codes.append((word ^ rng.getrandbits(1) << rng.randrange(32)).to_bytes(4, "little"))
    seen = set()
    for data, found in zip(
        codes, riscv.decode("Instruction", [(xlen, c) for c in codes]), strict=True
    ):
        it = ours.decode(data)
        assert bool(found) == bool(it), data.hex()
        # The table has always called these csrrw and ori.
        if found and not it.mnemonic.name.startswith(("unimp", "prefetch")):
            assert (found.row["mnemonic"], found.size) == (it.text(False).split()[0], it.size)
            assert found.row["fixed"] | found.operands == it.fields
            seen.add(found.row["extension"])
    assert len(seen) >= 48


def test_the_table_has_every_instruction_of_the_set(riscv):
    forms = (form for form in riscv.model.instruction_set().forms() if not form.of)
    rows = [(row["xlen"], row["mnemonic"]) for row in riscv.rows("Instructions")]
    assert sorted(rows) == sorted((form.base, form.mnemonic) for form in forms)
    assert "Custom" not in {row["extension"] for row in riscv.rows("Instructions")}


def test_random_operands_survive_a_round_trip(riscv):
    rng, cases = random.Random(1), []
    for row in [*filter(measured, riscv.rows("Instructions"))] * 20:
        fields = [
            f for f in riscv.model.layouts[row["layout"]].fields if f.name not in row["fixed"]
        ]
        cases.append(
            (row, {f.name: rng.randrange(f.lowest, f.highest + 1, f.scale) for f in fields})
        )
    encoded = zip(
        [row["xlen"] for row, _ in cases], riscv.encode("Instruction", cases), strict=True
    )
    assert [(each.row, each.operands) for each in riscv.decode("Instruction", encoded)] == cases


def test_arbitrary_bytes_are_a_miss_or_encode_to_themselves(riscv):
    rng = random.Random(2)
    cases = [(rng.choice(XLENS), rng.randbytes(rng.randrange(9))) for _ in range(30_000)]
    found = zip(cases, riscv.decode("Instruction", cases), strict=True)
    hits = [(data, each) for (_, data), each in found if each]
    assert len(hits) > 500
    again = riscv.encode("Instruction", [(each.row, each.operands) for _, each in hits])
    assert again == [data[: each.size] for data, each in hits]


def test_csrs_are_found_by_number_and_by_name(riscv):
    def without_family(rows):
        return [row and {k: v for k, v in row.items() if k != "family"} for row in rows]

    expected = reference("riscv/csrs.jsonl")
    by_number = {row["number"]: row for row in expected}
    numbers = [*range(4096), 0x1001, 0x10001, 2**32 + 1]
    found = riscv.lookup("getCSR", [(number,) for number in numbers])
    assert without_family(found) == [by_number.get(number) for number in numbers]
    names = [row["name"].upper() for row in expected] + ["", "hpmcounter2", "pmpaddr64"]
    found = riscv.lookup("getCSRByName", [(name,) for name in names])
    assert without_family(found) == [*expected, None, None, None]


def test_the_diff_of_the_widths_is_what_llvm_shows(assembled):
    run = run_tablegen("diff", "riscv", "--from=rv32", "--to=rv64", "--format=json")
    assert run.returncode == 1
    tables = json.loads(run.stdout)["tables"]
    longest_shift = {xlen: {} for xlen in XLENS}
    for case in assembled:
        if case["bytes"]:
            shift = case["operands"].get("shamt", 0)
            known = longest_shift[case["xlen"]]
            known[case["mnemonic"]] = max(known.get(case["mnemonic"], 0), shift)
    old, new = longest_shift.values()
    instructions = tables["Instructions"]
    added = {row["mnemonic"] for row in instructions["added"] if measured(row)}
    assert added == new.keys() - old.keys() - {"ld", "sd"}  # RV32 has those with Zilsd.
    changed = {row["identity"]["mnemonic"] for row in instructions["changed"]} & old.keys()
    assert changed == {mnemonic for mnemonic in old if old[mnemonic] != new[mnemonic]}
    gone = [row["name"] for row in reference("riscv/csrs.jsonl") if row["rv32_only"]]
    assert sorted(row["name"] for row in tables["CSRs"]["removed"]) == sorted(gone)
    assert not any(map(measured, instructions["removed"]))
    assert tables["CSRs"]["added"] == tables["CSRs"]["changed"] == []
