"""RISC-V's extensions and profiles against LLVM's: what each brings, implies and excludes."""

import json
import random
import re

import pytest

from measure.llvm import LLVM, in_parallel
from measure.subjects.riscv_text import questions
from measure.subjects.riscv_text.measure import assembled, printed, texts_of
from tablegen import TablegenError
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable
from tests.conformance.riscv_support import check_lines, check_words, machine
from tests.support import ROOT, needs_llvm, reference, run_tablegen
from tests.support.instructions import Refusal, bundled


@pytest.fixture(scope="module")
def llvms():
    return reference("riscv_text/extensions.json")


def features_on(on, changes=""):
    asked = Machines(runnable("riscv", {}), on, [changes]).asked_for()
    return {feature.name for feature in asked.features}


def test_the_features_are_llvms_and_imply_the_same(llvms):
    assert set(bundled("riscv").isa.Feature.__members__) == llvms["extensions"].keys()
    for name, about in llvms["extensions"].items():
        assert features_on("rv32i", f"+{name}") == {name, *about["implies"]}


def test_a_profile_has_just_llvms_features(llvms):
    assert {name: sorted(features_on(name)) for name in questions.PROFILES} == llvms["profiles"]


def test_both_languages_refuse_the_features_that_llvm_refuses(llvms):
    cases = [
        ("rv32", names.split(","), is_taken) for names, is_taken in llvms["combinations"].items()
    ]
    cases += [("rv64", [n], "rv64" in about["bases"]) for n, about in llvms["extensions"].items()]
    isa, body = bundled("riscv").isa, ["riscv_Machine m;"]
    for base, names, is_taken in cases:
        if is_taken:
            isa.Machine(isa.Revision[base], add=[isa.Feature[name] for name in names])
        else:
            with pytest.raises(ValueError, match=r"excludes '|cannot have the feature"):
                isa.Machine(isa.Revision[base], add=[isa.Feature[name] for name in names])
        adds = " && ".join(f"riscv_set_feature(&m, {int(isa.Feature[n])}, true)" for n in names)
        body.append(f"riscv_machine_init(&m, {int(isa.Revision[base])}); putchar('0' + ({adds}));")
    expected = "".join(str(int(is_taken)) for _, _, is_taken in cases)
    assert {*expected} == {"0", "1"}
    assert bundled("riscv").run_c("\n".join(body), "isa") == expected


@pytest.mark.parametrize(
    ("on", "changes", "message"),
    [
        ("rv64gc", "+zfinx", "the feature 'zfinx' excludes 'f'"),
        ("rv64gc", "+zdinx", r"the feature 'zfinx' excludes 'f' \(from \+zdinx\)"),
        ("rv32gc_zcmp", "", "the feature 'zcmp' excludes 'c' together with 'd'"),
        ("rv64i_zilsd", "", "rv64 cannot have the feature 'zilsd'"),
        ("rv64gc_zbaa", "", "unknown feature 'zbaa'; did you mean 'zba'"),
        ("rva24u64_zbc", "", "unknown revision 'rva24u64'"),
        ("rv128i", "", "unknown revision 'rv128i'"),
    ],
)
def test_a_machine_that_cannot_be_is_refused_by_name(on, changes, message):
    with pytest.raises(TablegenError, match=message):
        features_on(on, changes)


@pytest.mark.parametrize(
    ("on", "changes", "same"),
    [
        ("rv64gcv_zba", "", ("rv64", "+d,+c,+v,+zba,+zifencei")),
        ("RV32IMAC", "", ("rv32", "+c")),
        ("rv32i2p1_m2p0_zicsr2p0_zve32x1p0", "", ("rv32", "-a,+zve32x")),
        ("rv32e", "+c", ("rv32", "-m,-a,+e,+c")),
        ("rva22u64_v_zicond", "", ("rva22u64", "+v,+zicond")),
        # Only the result must be possible, and what is named stays when its whole is dropped.
        ("rv64gc", "+zfinx,-f", ("rv64gc", "-f,+zfinx")),
        ("rv64gc", "+zcmp,-c", ("rv64gc", "-c,+zcmp")),
        ("rv64", "+zmmul,-m,-a", ("rv64i_zmmul", "")),
        ("rv64gcv", "-v,-c,-m,-a,-f,-zicsr,-zifencei", ("rv64i", "")),
    ],
)
def test_two_ways_to_ask_for_one_machine(on, changes, same):
    assert features_on(on, changes) == features_on(*same)


def test_an_isa_string_is_a_machine_on_the_command_line():
    run = run_tablegen("asm", "riscv", "--on=rv64gcv_zba", "--hex", input="vadd.vv v1, v2, v3\n")
    assert (run.stdout, run.stderr) == ("d7802102\n", "")


@needs_llvm
def test_each_feature_alone_brings_what_it_does_in_llvm(llvms):
    """With an example of each instruction, but for those that differ only in a number."""
    known = (row for row in reference("riscv_text/words.jsonl") if row["text"])
    alike = r"(?<=seg)\d|(?<=mop\.)\S*|\.aq|\.?rl\b"
    shapes = {(re.sub(alike, "", row["text"].split()[0]), len(row["bytes"])): row for row in known}
    codes = [bytes.fromhex(row["bytes"]) for row in shapes.values()]
    llvm, rng = LLVM.find("22"), random.Random(0)
    # A machine that LLVM reads as it does a bare one is asked about a sample.
    names = questions.each_alone(llvms["extensions"])
    answers = in_parallel(lambda name: printed(llvm, name, codes), names)
    seen = set()
    for name, words in zip(names, answers, strict=True):
        if (key := (name[:4], *texts_of(words))) in seen:
            ours = machine(name).python
            assert [bool(ours.classify(code)) for code in codes] == [bool(w["text"]) for w in words]
        else:
            seen.add(key)
            check_words(words)
            check_lines(assembled(llvm, name, rng.sample(texts_of(words), 100)))
    assert len(seen) > 90


def test_where_llvms_disassembler_contradicts_its_assembler_the_assembler_holds():
    # These bytes are what llvm-mc 22 assembles with -mattr=+zdinx,+zhinx, and then cannot read.
    lines = {
        "fcvt.d.h a0, a2": bytes.fromhex("53052642"),
        "fcvt.h.d a0, a2": bytes.fromhex("53751644"),
    }
    ours = machine("rv32 +zdinx,+zhinx")
    assert (ours.assemble(list(lines)), ours.texts(list(lines.values()))) == (
        list(lines.values()),
        list(lines),
    )
    # And it prints these on E, as `cm.mvsa01 s3, s0` and `fmin.d zero, a6, zero`.
    assert machine("rv32 +e,+zcmp,+zdinx").texts([b"\xa2\xad", b"\x53\x00\x08\x2a"]) == [None] * 2


def test_the_assembler_says_which_registers_overlap():
    lines = ["vadd.vv v0, v2, v3, v0.t", "vwadd.vv v2, v2, v3", "vrgather.vv v3, v2, v3"]
    assert machine("rva23u64").assemble(lines) == [
        Refusal(1, "the result cannot be v0 where that is the mask: v0, v0"),
        Refusal(1, "the result cannot overlap this source: v2, v2"),
        Refusal(1, "the result cannot overlap this source: v3, v3"),
    ]


def test_each_instruction_has_a_doc_and_an_extension_that_brings_it():
    isa, rows = bundled("riscv").isa, bundled("riscv").python_module("isa_tables").InstructionSet
    assert [row.mnemonic for row in rows if not re.fullmatch(r"[A-Z][^$#{}]{8,}\.", row.doc)] == []
    always = {"I", "Zicsr", "Zifencei", "Privileged"}
    for row in rows:
        extension = row.extension.name
        if extension in always:
            assert row.needs == ()
        else:
            brought = features_on("rv32i", f"+{extension.lower()}")
            assert not brought.isdisjoint("|".join(row.needs).split("|")), row.mnemonic
    ours = isa.Machine(isa.Revision.rva23u64)
    expected = {"mul": "M", "c.addi": "C", "vle8.v": "V", "vror.vi": "Zvkb", "flh": "Zfhmin"}
    assert {n: ours.attributes(isa.Mnemonic[n]).extension.name for n in expected} == expected


def test_the_diff_of_two_profiles_is_what_llvm_adds_by_extension():
    def known_on(profile):
        words = (row for row in reference("riscv_text/words.jsonl") if row["machine"] == profile)
        return {
            re.sub(r"\.(aq|rl)+$", "", row["plain"].split()[0]) for row in words if row["plain"]
        }

    asked = "diff", "riscv", "--from=rva22u64", "--to=rva23u64"
    found = json.loads(run_tablegen(*asked, "--format=json").stdout)["tables"]["InstructionSet"]
    assert {row["mnemonic"] for row in found["added"]} == known_on("rva23u64") - known_on(
        "rva22u64"
    )
    assert found["removed"] == found["changed"] == []
    text = run_tablegen(*asked).stdout
    listed = dict.fromkeys(re.findall(r"^  \+ ([A-Z]\w*)\b.* new ", text, re.M))
    assert " ".join(listed) == "V Zawrs Zcb Zcmop Zfa Zicond Zimop Zvbb Zvkb"
    assert re.search(r"\+ Zicond +new czero.eqz, czero.nez\n", text)


def test_the_definitions_stay_short():
    files = (ROOT / "definitions/riscv").rglob("*.yaml")
    assert sum(each.read_text().count("\n") for each in files) < 3000
