"""Rules that span operands, in a description of one's own."""

import re
from itertools import product
from pathlib import Path

import pytest

import tablegen
from measure.llvm import LLVM
from measure.machine_code import Target
from tests.support import needs_llvm
from tests.support.instructions import Refusal, built

VECTORS = Path(__file__).with_name("vectors.yaml")


@needs_llvm
def test_riscv_vectors_are_refused_where_llvm_refuses_them():
    names, numbers = ["vadd", "vmseq", "vrgather", "vwadd"], [0, 2, 4]
    every = product(names, numbers, numbers, numbers, ["", ", v0.t"])
    lines = ["{}.vv v{}, v{}, v{}{}".format(*each) for each in every]
    expected = Target(LLVM.find("22"), "riscv64", b"", "+v").assemble(lines)
    found = built(VECTORS).on().assemble(lines)
    assert [each if isinstance(each, bytes) else None for each in found] == expected
    assert 50 < expected.count(None) < 150


def test_only_what_makes_bytes_from_text_checks_them():
    machine, code = built(VECTORS).on(), bytes.fromhex("57011132")
    assert machine.texts([code]) == ["vrgather.vv v2, v1, v2"]
    refusal = Refusal(1, "the result cannot be a source: v2, v2")
    assert machine.assemble(["vrgather.vv v2, v1, v2"]) == [refusal]
    mended, still = machine.replace([(code, "vs1", "v3"), (code, "vs2", "v3")])
    assert (machine.texts([mended]), still) == (["vrgather.vv v2, v1, v3"], refusal)


def extended(keys):
    Path("in.yaml").write_text(f"include: ['{VECTORS}']\ninstruction_set: {keys}")
    return "in.yaml"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("{restrictions: [{name: early, at_most: 1}]}", "a restriction needs a 'message'"),
        ("{restrictions: [{name: early, at_most: -1, message: m}]}", "'at_most' is from 0"),
        ("{restrictions: [{name: early, at_most: 1, modulo: 2, message: m}]}", "go with 'apart'"),
        ("{restrictions: [{name: early, apart: true, among: w, message: m}]}", "no register 'w'"),
        ("{restrictions: [{name: early, apart: true, of: vs3, message: m}]}", "operand 'vs3'"),
        ("{restrictions: [{name: early, apart: true, access: x, message: m}]}", "unknown access"),
        ("{restrictions: [{name: late, apart: true, message: m}]}", "no instruction obeys 'late'"),
        ("{operands: {K: {syntax: k, all_or_none: early}}}", "no restriction 'early' with"),
        ("{synonyms: {a b: c}}", "a synonym is one word"),
        (
            "{instructions: [{name: x, layout: OPV, unshown: zero, obeys: erly}]}",
            "unknown restriction 'erly'; did you mean 'early'?",
        ),
    ],
)
def test_a_build_finds_a_mistake(keys, message, command):
    with pytest.raises(tablegen.TablegenError, match=re.escape(message)):
        tablegen.build(tablegen.load(extended(keys), strict=True), "out")


def test_a_new_restriction_breaks_and_a_snapshot_keeps_it(command):
    extended("{restrictions: [{name: masked, only_if: =vd > 9, at_most: 2, message: m}]}")
    assert command("build", "in.yaml", "--emit", "json", "-o", "out")[0] == 0
    [snapshot] = Path("out/json").rglob("*.json")
    assert command("diff", snapshot, "in.yaml")[0] == 0
    status, output, _ = command("diff", VECTORS, snapshot, "--breaking")
    assert (status, "restriction masked" in output) == (1, True)
