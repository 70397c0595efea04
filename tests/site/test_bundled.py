"""The sites of the bundled instruction sets, against the generated Python and against LLVM."""

import json
import re
from collections import defaultdict
from functools import cache

import pytest

from measure.llvm import LLVM
from measure.subjects.isa.corrections import ONLY_AMDS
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
