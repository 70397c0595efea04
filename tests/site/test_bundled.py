"""The sites of the bundled instruction sets, against the generated Python and against LLVM."""

import json
import re
from collections import defaultdict
from functools import cache
from zlib import crc32

import pytest

from measure.llvm import LLVM
from measure.subjects.isa.corrections import ONLY_AMDS
from tests.site.listed import can_be, claims_in, false_claims, forms_with_pool, llvm_mc
from tests.site.support import boxes, cells, decoded_in, first_cells, move_to
from tests.support import needs_llvm, reference
from tests.support.instructions import bundled

STORED = {"amdgpu": "isa/real.jsonl", "riscv": "riscv_text/words.jsonl"}


def forms_in(page):
    """Return each form that is no alias, with the names of the revisions that it is `on`."""
    script = """async () => {
        const { pages, pool } = await unpacked("pages");
        const forms = pages.flatMap(page => page.forms).filter(form => !form.alias);
        return JSON.stringify(forms.map(form => ({ ...form, on: pool[form.on] })));
    }"""
    return json.loads(page.evaluate(script))


@pytest.mark.parametrize("name", STORED)
def test_the_decoder_and_the_examples_print_as_in_python(visit, site, name):
    page, codes = visit(site(name)), defaultdict(list)
    for case in reference(STORED[name])[::5]:
        codes[case["machine"]].append(bytes.fromhex(case["bytes"]))
    for machine, listed in codes.items():
        revision, *features = machine.replace(",", " ").split()
        python = bundled(name).on(revision, ",".join(features)).python
        expected = [python.disassemble(data) for data in listed]
        assert decoded_in(page, revision, features, listed) == expected
    machine = cache(lambda revision: bundled(name).on(revision).python)
    for form in forms_in(page):
        code = bytes.fromhex(form["bytes"])
        for revision in form["on"][:1]:
            found = machine(revision).disassemble(code, aliases=False)
            assert found == (form["example"], len(code))


ONLY_TRUE16 = re.compile("v_(mov|swap)_b16")


@needs_llvm
def test_llvm_gives_each_example_its_bytes_unless_the_page_says_not(visit, site):
    page = visit(site("amdgpu"), "instruction=v_nop&on=gfx900")
    assert "gives this text the VOP1 form" in page.locator(".form").nth(1).inner_text()
    assert "Note" not in page.locator(".form").first.inner_text()
    move_to(page, "instruction=v_ceil_f64&on=gfx900", "v_ceil_f64")
    assert "the assembler does not give these bytes" in page.locator(".form").last.inner_text()
    forms = forms_in(page)
    for cpu in ("gfx900", "gfx950", "gfx1100", "gfx1250"):
        first = {form["example"]: form for form in forms[::-1] if cpu in form["on"]}
        assert len(first) > 1800
        if cpu == "gfx1250":  # LLVM needs true16 for these, and tests/conformance gives it that.
            first = {text: form for text, form in first.items() if not ONLY_TRUE16.match(text)}
        amds = {text.split()[0] for cpus, text, _ in ONLY_AMDS if cpu in cpus}
        first = {text: form for text, form in first.items() if text.split()[0] not in amds}
        for text, answer in zip(first, LLVM.find("22").assemble(cpu, list(first)), strict=True):
            is_same = not isinstance(answer, str) and answer.code == first[text]["bytes"]
            assert is_same != first[text].get("onlyPrinted", False), (cpu, text, answer)


# What the hardware has and llvm-mc refuses, as a mnemonic, an operand and its text. Both are under
# "Differences from LLVM" in docs/amdgpu/instructions.md: instructions only AMD lists, and atomics.
LENIENT = re.compile(
    "|".join(
        [
            *(rf"{text.split()[0]} .*" for _, text, _ in ONLY_AMDS),
            r"global_atomic_\w+_f(16|32) vdst a\d+",
        ]
    )
)
# Beside a sample, all forms of these. Most have a value that LLVM prints and refuses.
NAMED = {
    "gfx803": "v_mac_f32 v_writelane_b32",
    "gfx900": "v_add_u16 v_ldexp_f16 v_readlane_b32",
    "gfx942": "s_buffer_load_dword",
    "gfx1030": "v_interp_p1lv_f16 v_pk_fmac_f16",
    "gfx1100": "v_add_f32 v_add_f64 v_fmac_f16",
    "gfx1200": "image_sample_d v_cndmask_b16 v_dot2_f32_bf16 v_fma_mix_f32 v_s_rcp_f32"
    " v_wmma_bf16_16x16x16_bf16",
    "gfx1250": "v_dual_fma_f64 v_fmaak_f64",
}


def amdgpu_takes(cpu):
    """From GFX12 on, LLVM takes a named half only with true16."""
    options = "-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}"

    def takes(lines):
        halves = filter(re.compile(r"\.[lh]|op_sel").search, lines if "gfx12" in cpu else ())
        return llvm_mc(*options)(lines) | llvm_mc(*options, "-mattr=+real-true16")(list(halves))

    return takes


def is_sampled(form, cpu, one_in):
    """Choose by name, so that a new instruction changes nothing for the others."""
    return crc32(f"{cpu} {form['name']} {form['format']}".encode()) % one_in == 0


@needs_llvm
def test_llvm_takes_each_value_that_an_amdgpu_page_lists(visit, site):
    forms, pool = forms_with_pool(visit(site("amdgpu")))
    for cpu, names in NAMED.items():
        there = [form for form in forms if cpu in pool[form["on"]]]
        for name in names.split():
            claims = claims_in([form for form in there if form["name"] == name], pool)
            assert len(claims) > 20
            assert false_claims(claims, amdgpu_takes(cpu)) == []
        claims = claims_in([form for form in there if is_sampled(form, cpu, 25)], pool)
        claims = [claim for claim in claims if not LENIENT.fullmatch(str(claim))]
        assert len(claims) > 3000
        assert sum(bool(claim.wrong) for claim in claims) > 20
        assert false_claims(claims, amdgpu_takes(cpu)) == []


@needs_llvm
@pytest.mark.parametrize("bits", [32, 64])
def test_llvm_takes_each_value_that_a_riscv_page_lists(visit, site, bits):
    forms, pool = forms_with_pool(visit(site("riscv")))
    by_features, cpu, count = defaultdict(list), f"rv{bits}gc", 0
    for form in forms:
        needs = [re.sub("^(?!-)", "+", need.split("|")[0]) for need in form.get("needs", ())]
        if cpu in pool[form["on"]]:
            by_features["+m,+a,+f,+d,+c"].append(form)
        elif cpu in pool[form["off"]] and is_sampled(form, cpu, 4):
            by_features[",".join(needs)].append(form)
    for features, alike in by_features.items():
        claims = claims_in(alike, pool)
        count += len(claims)
        assert false_claims(claims, llvm_mc(f"-triple=riscv{bits}", f"-mattr={features}")) == []
    assert count > 5000


def test_an_operand_lists_only_what_is_legal_in_its_form(visit, site):
    page = visit(site("amdgpu"), "instruction=v_add_f32&on=gfx1100")
    assert can_be(page.locator("[data-layout=VOP3_DPP16]"))["src1"] == "v0…v255, -x, -|x|, |x|"
    assert "s0…s105" in can_be(page.locator("[data-layout=VOP3]"))["src0"]
    assert page.locator(".meaning").inner_text().startswith("Adds")
    page.get_by_label("Processor").select_option("gfx1150")
    page.locator("[data-layout=VOP3_DPP16]").get_by_text("s0…s105").wait_for()
    move_to(page, "instruction=v_cndmask_b32&on=gfx900", "v_cndmask_b32")
    form = page.locator("[data-layout=VOP2]")
    assert "s0" not in can_be(form)["src0"]
    assert "constant bus carries one scalar register or literal: src0, vcc" in form.inner_text()
    move_to(page, "instruction=v_add_f64&on=gfx1100", "v_add_f64")
    page.locator(".operands").get_by_role("button", name=" more").first.click()
    double = can_be(page.locator(".form"))["src0"].split(", ")
    assert {"0x0…0xffffffff", "-reg", "|reg|", "-|reg|", "-|-16…64|", "neg(0.5)"} <= {*double}
    move_to(page, "instruction=s_buffer_load_dword&on=gfx942", "s_buffer_load_dword")
    listed = can_be(page.locator(".form"))
    assert listed["sbase"].startswith("s[0:3]…s[96:99] (aligned to 4)")
    assert "0x0…0xfffff" in listed["offset"]
    assert "-" not in listed["offset"]
    assert "counters\n[lgkmcnt]" in page.locator(".form dl").inner_text()


def test_the_page_of_an_image_instruction_has_each_dimension(visit, site):
    form = visit(site("amdgpu"), "instruction=image_sample_d&on=gfx1200").locator(".form")
    short, long = form.locator(".lines li").all_inner_texts()
    assert "[vaddr0, vaddr1, vaddr2]," in short
    assert "with dim:SQ_RSRC_IMG_1D\n" in short
    assert "[vaddr0, vaddr1, vaddr2, vaddr3]," in long
    listed = can_be(form)
    # Six gradients and three coordinates, of which the first three fields take one each.
    cube = "v[0:5]…v[250:255] (any alignment)\nwith dim:SQ_RSRC_IMG_3D; without a16\n"
    assert cube in listed["vaddr3"]
    assert listed["vdata"].endswith("(any alignment)\nwith dmask:0xf; with tfe; without d16")


def test_an_instruction_is_defined_at_its_own_row(visit, site):
    page = visit(site("amdgpu"))
    rows = {
        "v_add_f32": ("isa/vector/floats.yaml", "- [v_add_f32,"),
        "global_load_dword": ("isa/memory/accesses.yaml", "- [load_dword,"),
        "ds_max_rtn_f32": ("isa/memory/shared.yaml", "- [max,            f,"),
        "v_cmp_lt_f32": ("isa/vector/compares.yaml", "- [_f32,"),
    }
    for name, (file, row) in rows.items():
        move_to(page, f"instruction={name}", name)
        assert page.locator("h2 code").inner_text().startswith(f"{file}:")
        assert page.locator("h2 + pre").inner_text().startswith(row)
    page.get_by_text("Made from that row by the rule").click()
    assert page.locator("details pre").inner_text().startswith("compares:")


def test_amdgpu(visit, site):
    assert site("amdgpu").stat().st_size < 6_000_000
    page = visit(site("amdgpu"), "view=instructions&f.gfx1100=MIMG 27")
    assert first_cells(page) == ["image_sample"]
    assert page.locator(".head button").last.inner_text().startswith("gfx600")
    # On the way, this spells gfx10, which is another name of gfx1010.
    page.get_by_label("Add a processor").press_sequentially("gfx1032")
    assert page.locator(".chooser .chip").get_attribute("aria-label") == "Drop gfx1032"
    move_to(page, "instruction=IMAGE_SAMPLE&on=gfx1100", "image_sample")
    assert ("op = 0x1b", 25, 18, "00011011") in boxes(page.locator(".form").first)
    assert page.get_by_role("grid", name="MIMGInfoTable").count() == 1
    move_to(page, "instruction=v_dual_and_b32", "v_dual_and_b32")
    assert "only stands inside another instruction" in page.locator(".form").inner_text()
    move_to(page, "table=Intrinsics&row=name:llvm.amdgcn.sched.group.barrier", "Intrinsics")
    assert page.locator("aside").get_by_role("link", name="SchedGroupMask").count() == 1


def test_an_instruction_is_found_by_what_it_does(visit, site):
    found = first_cells(visit(site("amdgpu"), "view=instructions&q=convert+fp8"))
    assert found
    assert all(name.startswith("v_cvt") for name in found)


def test_riscv(visit, site):
    page = visit(site("riscv"), "view=instructions&q=0x33")
    assert "add" in first_cells(page)
    move_to(page, "table=CSRs&q=0x300", "CSRs")
    assert cells(page)[0][:2] == ["mstatus", "0x300"]
    move_to(page, "table=Instructions&q=0x33", "Instructions")
    assert "0x33" in cells(page)[0][-1]
    move_to(page, "instruction=lw", "lw")
    assert page.locator(".example").inner_text() == "lw a0, 16(a1)"
