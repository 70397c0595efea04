"""What image instructions are read to be, against llvm-mc's text."""

import re
import shutil

import pytest

from measure.subjects.processors.measure import LAYOUTS, REFERENCE_CPUS, assemble, read
from tests.support import reference
from tests.support.generated import AMDGPU_TABLES, generated
from tests.support.instructions import bundled

GROUPS = {g["cpus"][0]: g for g in reference("processors/images.json") if g["opcodes"]}
RANDOM = {cpu: group["disassembled"] for cpu, group in GROUPS.items() if group["disassembled"]}


def registers(file, first, count):
    return f"{file}{first}" if count == 1 else f"{file}[{first}:{first + count - 1}]"


def readings_of(cpu, case):
    """The text of a case, with the data and the address of each of its readings put in."""
    module = generated(AMDGPU_TABLES).module("encodings")
    found = module.decode_image(module.Processor[cpu], bytes.fromhex(case["bytes"]))
    mnemonic, rest = re.fullmatch(r"(\S+) .*?, ((?:s|ttmp)\[.*)", case["asm"]).groups()
    file, texts = "a" if found.fields.get("acc") else "v", []
    for variant, ranges in module.image_readings(found):
        is_misaligned = cpu == "gfx90a" and any(first % 2 and n > 1 for first, n in ranges)
        if is_misaligned or any(first + count > 256 for first, count in ranges):
            continue
        dwords = variant.VDataDwords
        data = registers(file, found.fields["vdata"], dwords) if dwords else "off"
        address = ", ".join(registers("v", *each) for each in ranges)
        texts.append(f"{mnemonic} {data}, {f'[{address}]' if ranges[1:] else address}, {rest}")
    return texts


def printed(cpu, cases):
    """What the instruction set prints, spaced as the reference is."""
    texts = bundled("amdgpu").on(cpu).texts([bytes.fromhex(case["bytes"]) for case in cases])
    return [text and " ".join(text.split()) for text in texts]


@pytest.mark.parametrize("cpu", REFERENCE_CPUS)
def test_the_text_of_every_case_is_a_reading(cpu):
    cases = reference(f"encodings/{cpu}.jsonl")
    for case, text in zip(cases, printed(cpu, cases), strict=True):
        texts = readings_of(cpu, case)
        assert case["asm"] in texts
        if "dim:" in case["asm"] and not re.search("_nortn|_V8_gfx1[01]", case["opcode"]):
            assert texts[0] == text == case["asm"]


@pytest.mark.parametrize("cpu", RANDOM)
def test_the_first_reading_is_the_one_that_llvm_prints(cpu):
    cases = [case for case in RANDOM[cpu] if case["exact"]]
    assert [readings_of(cpu, case)[0] for case in cases] == [case["asm"] for case in cases]


@pytest.mark.skipif(not shutil.which("llvm-mc-22"), reason="needs llvm-mc-22")
@pytest.mark.parametrize("cpu", GROUPS)
def test_every_reading_assembles_to_the_bytes(cpu):
    cases = GROUPS[cpu]["assembled"]
    pairs = [(text, case["bytes"]) for case in cases for text in readings_of(cpu, case)]
    answers = assemble(22, cpu, [text for text, _ in pairs])
    assert len(pairs) >= len(cases)
    assert [answer and answer[:2] for answer in answers] == pairs


def test_the_cache_policy_is_spelled_as_in_llvm():
    module, mimg = map(generated(AMDGPU_TABLES).module, ("encodings", "mimg"))
    cpu, policies = "gfx12-generic", set()
    for case in (case for case in RANDOM[cpu] if case["exact"]):
        found = module.decode_image(module.Processor[cpu], bytes.fromhex(case["bytes"]))
        op = mimg.get_mimg_base_opcode_info(found.row.base)
        th, scope = found.fields.get("th", 0), found.fields.get("scope", 0)  # Rays have neither.
        policy = module.image_cache_policy(op.Store, op.Atomic, th, scope)
        assert list(policy) == re.findall(r"\b(?:th|scope):\S+", case["asm"]), case
        policies.add(policy)
    assert len(policies) > 10


def has_stray_address(code, text):
    """Whether a GFX12 instruction sets an address field that its text has no use for."""
    word = int.from_bytes(bytes.fromhex(code), "little")
    layout = "gfx12_vsample" if word >> 29 & 1 else "gfx12_vimage"
    used = len(re.findall(r" \[?v[\d\[]", text)) - 1
    fields = LAYOUTS[layout]["fields"]
    return any(read(word, fields.get(f"vaddr{slot}", [])) for slot in range(used, 5))


@pytest.mark.parametrize("cpu", RANDOM)
def test_random_instructions_are_printed_as_in_llvm(cpu):
    for case, text in zip(RANDOM[cpu], printed(cpu, RANDOM[cpu]), strict=True):
        if text and case["asm"] is None:
            assert cpu.startswith("gfx12") and has_stray_address(case["bytes"], text), case
        elif text or case["exact"]:
            assert text == case["asm"], case
