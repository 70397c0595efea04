"""The docs of the bundled instructions use the words that people search for, and real operands."""

import re

import pytest

from tests.support.instructions import bundled


def tables(name):
    return bundled(name).python_module("isa_tables")


# A search matches substrings, so "multiply" does not find "Multiplies".
@pytest.mark.parametrize(
    ("name", "words", "mnemonics"),
    [
        ("amdgpu", "multiply", r"[sv]_(pk_|dual_)?(mul|ma[dc]|fma|ldexp)|v_(s?w|s?mf)m+a"),
        ("amdgpu", "divide", r"v_div_"),
        (
            "amdgpu",
            "copy",
            r"[sv]_(pk_|dual_|accvgpr_)?c?mov(_|rel)|.*async_(to|from)|tensor_.*lds",
        ),
        ("amdgpu", "compare", r".*cmp"),
        ("amdgpu", "square root", r".*_(sqrt|rsq)_"),
        ("amdgpu", "shift", r".*_(lshl|lshr|ashr|alignb)"),
        ("amdgpu", "barrier", r".*barrier"),
        ("amdgpu", "wait", r"s_wait|.*sleep"),
        ("amdgpu", "convert fp8", r"v_cvt.*fp8"),
        ("riscv", "multiply", r"f?mul|fn?m(add|sub)"),
        ("riscv", "divide", r"f?div|rem"),
        ("riscv", "copy", r"(f|c_)mv|fsgnj"),
        ("riscv", "compare", r"slt|f(eq|lt|le)_|(c_)?b(eq|ne|lt|ge)"),
        ("riscv", "square root", r"fsqrt"),
        ("riscv", "shift", r"(c_)?s(ll|rl|ra)|sh\dadd"),
        ("riscv", "barrier", r"fence"),
        ("riscv", "wait", r"wfi"),
        ("riscv", "convert", r"fcvt"),
    ],
)
def test_a_plain_word_finds_its_instructions(name, words, mnemonics):
    table = tables(name).Instructions if name == "amdgpu" else tables(name).InstructionSet
    rows = [row for row in table if re.match(mnemonics, row.mnemonic.name)]
    missed = {row.mnemonic.name for row in rows for w in words.split() if w not in row.doc.lower()}
    assert rows and not missed


def test_an_operand_in_a_doc_is_one_that_the_instruction_has():
    roles = {}
    for form in tables("amdgpu").InstructionForms:
        # A doc leaves out the register file, as in `vdst`, and the slot, as in `src0x`.
        plain = (re.sub(r"^[sv](?=src|dst|data)|[xy]$|64$", "", role) for role in form.roles)
        roles.setdefault(form.mnemonic, set()).update(plain)
    operand = re.compile(r"\b(?:src\d|dst|data\d|addr|s?imm(?:16)?|K)\b|(?<== )data\b")
    strangers = {
        (row.mnemonic.name, word)
        for row in tables("amdgpu").Instructions
        for word in operand.findall(row.doc)
        if word not in roles[row.mnemonic]
    }
    assert not strangers


@pytest.mark.parametrize("name", ["amdgpu", "riscv"])
def test_every_instruction_has_a_doc(name):
    rows = tables(name).get_instructions
    found = [row for revision in bundled(name).isa.Revision for row in rows(revision)]
    assert found
    assert {row.mnemonic.name for row in found if not row.doc.endswith(".")} == set()


def test_the_same_bytes_say_what_else_they_mean():
    isa, get = bundled("amdgpu").isa, tables("amdgpu").get_instruction
    docs = [get(isa.Revision[cpu], isa.Mnemonic.v_cvt_f32_fp8).doc for cpu in ("gfx942", "gfx950")]
    assert [("FNUZ" in doc, "OCP" in doc) for doc in docs] == [(True, False), (False, True)]
