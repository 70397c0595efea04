"""What an imported instruction set decodes, prints and knows. Text and bytes are llvm-mc's."""

import random
from dataclasses import replace
from functools import cache

import pytest
import yaml

from tablegen.checker import check
from tablegen.checker.results import Fault
from tests.importer.small_targets import llvm_mc
from tests.support import needs_llvm
from tests.support.instructions import ADDRESS, built

pytestmark = needs_llvm

# Some lines of each instruction in the records, and a processor that has them all.
LINES = {
    "RISCV": [
        *("sub a0, a1, t6", "neg a0, a1", "xor ra, sp, gp", "mul s11, zero, t0"),
        *("lw t0, -2048(a1)", "lw t0, 2047(zero)", "bltu a0, a1, -4096", "bltu a0, a1, 4094"),
        *("c.jal -2048", "c.jal 2046"),
    ],
    "SystemZ": [
        *("ar %r1, %r15", "dr %r14, %r3", "ark %r1, %r2, %r3", "ipm %r4", "svc 255"),
        *("stg %r1, -524288(%r2,%r3)", "stg %r1, 8(%r3)", "stg %r1, 8(%r2,0)", "stg %r0, 8"),
        "brasl %r14, .-0x12344",
    ],
    "ARM": ["clz r0, r1", "clzeq r12, lr", "clzle sp, r9", "ldmib r1, {r0, r2, r12}"],
}
PROCESSORS = {"RISCV": "sifive-e31", "SystemZ": "z196", "ARM": "cortex-a8"}


@cache
def codes(name):
    found = llvm_mc(name, PROCESSORS[name]).assemble_with_label(LINES[name], "HERE")
    return dict(zip(LINES[name], found, strict=True))


@pytest.fixture
def machine(imported):
    def on(name, cpu=None):
        return built(imported(name).folder).on(cpu or PROCESSORS[name])

    return on


@pytest.fixture
def decoded(machine):
    def decode(line):
        (name,) = (name for name, own in LINES.items() if line in own)
        return machine(name).python.decode(codes(name)[line], 0, ADDRESS)

    return decode


@pytest.fixture
def written(imported):
    def read(name, part):
        text = (imported(name).folder / "instruction_set" / f"{part}.yaml").read_text()
        # The plain loader would take the bits 24:20 for a number in base 60.
        return yaml.load(text, yaml.BaseLoader)["instruction_set"][part]

    return read


def text_and_size(machine, code):
    found = machine.python.disassemble(code)
    return found and (" ".join(found[0].split()), found[1])


@pytest.mark.parametrize(("name", "cpu"), PROCESSORS.items())
def test_every_form_has_llvms_text_and_bytes(imported, name, cpu):
    result = check(str(imported(name).folder), llvm_mc(name, cpu), cpu, words=0)
    differences = {
        place: example
        for place, example in result.examples.items()
        # LLVM's assembler chooses compressed instructions, which these records lack.
        if not (cpu == "sifive-e31" and place.fault is Fault.BYTES and len(example.theirs) == 4)
    }
    assert differences == {}
    assert result.lines > 100
    assert bool(result.unread) == (name == "ARM")


@pytest.mark.parametrize(
    ("name", "cpu", "lacked"),
    [
        ("RISCV", "sifive-e31", set()),
        ("RISCV", "generic-rv32", {"mul", "c.jal"}),
        ("SystemZ", "z196", set()),
        ("SystemZ", "z10", {"ark"}),
    ],
)
def test_each_processor_decodes_what_llvm_does(machine, name, cpu, lacked):
    own = codes(name)
    answers = dict(zip(own, llvm_mc(name, cpu).disassemble([*own.values()]), strict=True))
    assert {line.split()[0] for line, answer in answers.items() if not answer} == lacked
    assert {line: text_and_size(machine(name, cpu), code) for line, code in own.items()} == {
        line: answer and (answer.text, answer.size) for line, answer in answers.items()
    }


def test_a_feature_is_switched_by_llvms_name(imported):
    with_feature = built(imported("SystemZ").folder).on("z10", "+distinct-ops")
    line = "ark %r1, %r2, %r3"
    assert text_and_size(with_feature, codes("SystemZ")[line]) == (line, 4)


def test_a_pair_starts_at_an_even_register(machine):
    words = [bytes([0x1D, first << 4 | 3]) for first in range(16)]
    theirs = [each and (each.text, 2) for each in llvm_mc("SystemZ", "z196").disassemble(words)]
    assert theirs[1::2] == [None] * 8
    assert [text_and_size(machine("SystemZ"), word) for word in words] == theirs


def test_a_condition_is_part_of_the_mnemonic(machine):
    word = codes("ARM")["clz r0, r1"]
    words = [word[:3] + bytes([condition << 4 | word[3] & 15]) for condition in range(15)]
    theirs = [each.text for each in llvm_mc("ARM", "cortex-a8").disassemble(words)]
    assert len({text.split()[0] for text in theirs}) == 15
    assert [text_and_size(machine("ARM"), word)[0] for word in words] == theirs
    assert list(map(machine("ARM").assemble_in_python, theirs)) == words


def test_aliases_can_be_turned_off(machine):
    words = [codes("RISCV")[line] for line in ("neg a0, a1", "c.jal 2046")]
    llvm = llvm_mc("RISCV", "sifive-e31")
    plain = [each.text for each in replace(llvm, aliases=False).disassemble(words)]
    assert [text.split()[0] for text in plain] == ["sub", "c.jal"]
    assert [machine("RISCV").python.disassemble(word, 0, False)[0] for word in words] == plain


def test_an_unread_operand_leaves_the_bytes_and_the_rest_of_the_text(machine, decoded):
    line = "ldmib r1, {r0, r2, r12}"
    it = decoded(line)
    assert str(it) == "ldmib r1, <unread>"
    assert machine("ARM").python.encode(it.mnemonic, it.fields, it.layout) == codes("ARM")[line]


@pytest.mark.parametrize(
    ("line", "reads", "writes"),
    [
        ("xor ra, sp, gp", "sp gp", "ra"),
        ("lw t0, -2048(a1)", "a1", "t0"),
        ("c.jal 2046", "", "ra"),
        ("ar %r1, %r15", "%r1 %r15", "%r1 cc"),
        ("ipm %r4", "cc", "%r4"),
        ("stg %r1, -524288(%r2,%r3)", "%r1 %r2 %r3", ""),
        ("stg %r0, 8", "%r0", ""),
    ],
)
def test_registers_that_are_named_tied_or_implicit(decoded, line, reads, writes):
    it = decoded(line)
    assert {each.name for each in it.reads} == set(reads.split())
    assert {each.name for each in it.writes} == set(writes.split())


@pytest.mark.parametrize(
    ("line", "effects", "distance"),
    [
        ("xor ra, sp, gp", "", None),
        ("lw t0, -2048(a1)", "load", None),
        ("stg %r0, 8", "store", None),
        ("svc 255", "unstated", None),
        ("bltu a0, a1, -4096", "branch", -4096),
        ("bltu a0, a1, 4094", "branch", 4094),
        ("c.jal -2048", "call", -2048),
        ("brasl %r14, .-0x12344", "call", -0x12344),
    ],
)
def test_effects_and_targets(decoded, line, effects, distance):
    it = decoded(line)
    assert [each.name.lower() for each in it.effects] == effects.split()
    assert it.target == (distance and (ADDRESS + distance) % 2**64)


def test_c_answers_as_python_does(machine):
    """The methods of this machine fail unless both languages agree."""
    both, rng = machine("SystemZ"), random.Random(0)
    legal = [*codes("SystemZ").values()]
    varied = [code[:1] + rng.randbytes(len(code) - 1) for code in legal * 20]
    texts = both.texts(legal + varied)
    assert None in texts
    assert both.assemble(texts[: len(legal)]) == legal
    assert all(both.decode(legal))


def test_layouts_and_kinds_have_tablegens_names_and_rows_are_grouped(written):
    assert {"TypeR", "TypeI", "TypeB"} <= written("RISCV", "layouts").keys()
    assert {"Integer", "Signed12", "Distance13"} <= written("RISCV", "operands").keys()
    (block,) = (each for each in written("RISCV", "instructions") if each["layout"] == "TypeR")
    assert [row[0] for row in block["rows"]] == ["mul", "sub", "xor"]


def test_a_kind_says_whether_every_value_was_tried(written):
    docs = {name: kind["doc"] for name, kind in written("SystemZ", "operands").items()}
    assert docs["EvenOdd"] == "Every value was tried."
    assert docs["Halfwords"].endswith(f" of {2**32:,} values were tried.")
    assert "unread" in written("ARM", "operands")["RegisterList"]["doc"]


def test_the_summary_counts_instructions_and_names_what_is_unread(imported):
    assert imported("RISCV").summary.startswith("6 instructions, 4 features and 2 processors\n")
    assert "unread" not in imported("RISCV").summary.lower()
    (gap,) = (line for line in imported("ARM").summary.splitlines() if "unread" in line)
    assert "RegisterList" in gap
    assert gap.endswith(": LDMIB")
