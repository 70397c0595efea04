"""Finding things, and getting to them, in the sites of the bundled instruction sets."""

import pytest

from measure.llvm import LLVM
from tests.site.support import (
    cells,
    downloaded,
    first_cells,
    focused,
    matrix_cell,
    move_to,
    remarks,
    wait_for_title,
)
from tests.support import needs_llvm
from tests.support.models import amdgpu


def processor_of(page, name):
    wait_for_title(page, name)
    return page.get_by_label("Processor").input_value()


def test_a_click_opens_the_form_of_the_processor_that_was_clicked(visit, site):
    page = visit(site("amdgpu"), "instruction=v_fma_f32&on=gfx900")
    assert processor_of(page, "v_fma_f32") == "gfx900"
    for state, column in [("", "gfx1100"), ("&on=gfx900,gfx1030", "gfx1030")]:
        move_to(page, f"view=instructions&q=v_fma_f32{state}", "Instructions")
        matrix_cell(page, "v_fma_f32", column).click()
        assert processor_of(page, "v_fma_f32") == column
    for state, title, processor in [
        ("table=Instructions&on=gfx1100", "Instructions", "gfx1100"),
        ("table=InstructionForms&f.revisions=gfx1201", "InstructionForms", "gfx1201"),
        ("view=instructions&f.gfx942=VOP3", "Instructions", "gfx942"),
    ]:
        move_to(page, f"{state}&q=v_fma_f32", title)
        page.locator(".body").get_by_role("link", name="v_fma_f32", exact=True).first.click()
        assert processor_of(page, "v_fma_f32") == processor
    move_to(page, "table=ImageOpcodes&f.cpu=gfx1010&f.mnemonic==image_sample", "ImageOpcodes")
    page.locator(".body a").first.click()
    assert processor_of(page, "image_sample") == "gfx1010"


@needs_llvm
def test_any_form_is_found_by_its_format_and_opcode(visit, site):
    for cpu, name in [("gfx1100", "v_add_f32"), ("gfx900", "v_subrev_f32")]:
        [answer] = LLVM.find("22").assemble(cpu, [f"{name}_e64 v0, v1, v2"])
        assert int.from_bytes(bytes.fromhex(answer.code), "little") >> 16 & 0x3FF == 0x103
    page = visit(site("amdgpu"), "view=instructions")
    page.get_by_label("Filter gfx1100").fill("VOP3 0x103")
    assert first_cells(page) == ["v_add_f32"]
    assert matrix_cell(page, "v_add_f32", "gfx1100").inner_text() == "0x103\nVOP3"
    assert matrix_cell(page, "v_add_f32", "gfx900").inner_text().endswith("\nVOP3")
    assert "0x103" in downloaded(page)[1]
    page.get_by_label("Filter gfx1100").fill("0x3 VOP2")
    assert matrix_cell(page, "v_add_f32", "gfx1100").inner_text() == "0x03\nVOP2"
    page.get_by_label("Filter gfx1100").fill("")
    page.get_by_label("Search").fill("vop3 259")
    assert first_cells(page) == ["v_add_f32", "v_subrev_f32"]
    # It has this opcode, and this format, but in two forms.
    page.get_by_label("Search").fill("VOP3 0x03")
    assert "v_add_f32" not in first_cells(page)
    move_to(page, "q=VOP3+0x103", "Results for “VOP3 0x103”")
    assert page.locator(".found b").all_inner_texts() == ["v_add_f32", "v_subrev_f32"]
    assert "VOP3 0x103 on gfx1010" in page.locator(".found a").first.inner_text()
    page.locator(".found a").first.click()
    assert processor_of(page, "v_add_f32") == "gfx1010"


@needs_llvm
def test_any_name_that_the_assembler_takes_is_found(visit, site):
    lines = {
        "v_add_f32_e64 v0, v1, v2": "v_add_f32",
        "v_ffbh_u32_e64_dpp v0, v1 row_shl:1": "v_ffbh_u32",
        "v_max_f64_e32 v[0:1], v[2:3], v[4:5]": "v_max_f64",
    }
    assert not any(isinstance(a, str) for a in LLVM.find("22").assemble("gfx1200", list(lines)))
    page = visit(site("amdgpu"))
    for line, name in lines.items():
        typed = line.split()[0]
        move_to(page, f"q={typed}", f"Results for “{typed}”")
        assert page.locator(".found b").first.inner_text() == name
        move_to(page, f"view=instructions&q={typed}", "Instructions")
        assert first_cells(page)[0] == name
        move_to(page, f"instruction={typed}", name)
    move_to(page, "view=instructions&q=v_add_f32_e64", "Instructions")
    assert matrix_cell(page, "v_add_f32", "gfx1100").inner_text() == "0x103\nVOP3"
    move_to(page, "table=Instructions&q=v_add_f32_e64", "Instructions")
    assert set(first_cells(page)) == {"v_add_f32"}
    move_to(page, "table=InstructionForms&q=v_add_f32_e64", "InstructionForms")
    assert {tuple(row[:2]) for row in cells(page)} == {("v_add_f32", "_e64")}


def test_a_word_may_name_the_table(visit, site):
    page = visit(site("riscv"), "view=instructions&q=csr+0x300")
    assert remarks(page).startswith("CSRs (1 row)")
    move_to(page, "q=csr+0x300", "Results for “csr 0x300”")
    page.keyboard.press("Enter")
    wait_for_title(page, "CSRs")
    assert page.locator("aside dd").all_inner_texts()[:2] == ["mstatus", "0x300"]


@pytest.mark.parametrize("member", ["IMAGE_SAMPLE", "IMAGE_ATOMIC_SUB"])
def test_used_in_counts_the_rows_that_hold_the_member(visit, site, member):
    expected = {}
    for table in amdgpu().tables.values():
        for at, field in enumerate(table.fields):
            if "MIMGBaseOpcode" in str(field.type):
                held = (row[at] if isinstance(row[at], tuple) else [row[at]] for row in table.rows)
                if number := sum(member in each for each in held):
                    expected[f"{table.name}.{field.name}"] = number
    page = visit(site("amdgpu"), f"enum=MIMGBaseOpcode&row=name:{member}")
    uses = [line.split() for line in page.locator("aside p:has(small)").all_inner_texts()]
    assert {name: int(number.replace(",", "")) for name, number, _ in uses} == expected
    page.locator("aside").get_by_role("link", name="ImageBaseOpcodes.value").click()
    wait_for_title(page, "ImageBaseOpcodes")
    lists = [row[-1].strip("[]").split(", ") for row in cells(page)]
    assert len(lists) == expected["ImageBaseOpcodes.value"]
    assert all(member in each for each in lists)


@pytest.mark.parametrize("name", ["amdgpu", "riscv"])
def test_the_list_has_no_name_twice(visit, site, name):
    names = visit(site(name)).locator("nav a span").all_inner_texts()
    assert names[0] == "Instructions"
    assert len(set(names)) == len(names)


def test_back_to_the_matrix_keeps_the_row_and_the_focus(visit, site):
    page = visit(site("amdgpu"), "view=instructions")
    for key in ["PageDown"] * 5 + ["ArrowUp"]:
        page.keyboard.press(key)
    active = page.locator("[aria-selected] a")
    name, place = active.inner_text(), active.bounding_box()
    page.keyboard.press("Enter")
    wait_for_title(page, name)
    page.go_back()
    wait_for_title(page, "Instructions")
    assert (focused(page), active.inner_text()) == ("Instructions", name)
    assert active.bounding_box() == place


def test_the_search_shows_what_an_instruction_does_and_its_attributes(visit, site):
    page = visit(site("amdgpu"), "view=instructions&on=gfx1200&q=counters:kmcnt+load+b32")
    assert "s_load_b32" in first_cells(page)
    assert all("kmcnt" in row[-1] and "Loads" in row[-1] for row in cells(page)[:2])
