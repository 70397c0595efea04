"""The matrix, the pages of instructions and the diagrams, in Chromium."""

import pytest

from tests.compare.support import TOY, edited, table_file
from tests.site.support import (
    CORES,
    PHONE,
    boxes,
    cells,
    first_cells,
    remarks,
    site_of,
    wait_for_title,
)
from tests.support import ATOMICS, ROOT


@pytest.fixture(scope="module")
def cores(tmp_path_factory):
    return site_of(CORES, tmp_path_factory.mktemp("cores"))


def headers(page):
    return [text.partition("\n")[0] for text in page.locator(".head button").all_inner_texts()]


def facts(form):
    return dict(zip(*(form.locator(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))


def test_the_matrix_of_an_instruction_set(visit, cores):
    page = visit(cores, "view=instructions")
    assert headers(page) == ["Instruction", "Family", "small", "big", "ancient"]
    assert cells(page)[-2:] == [
        ["mul", "Arithmetic", "·", "0x01\nPair", "?\nnot modelled"],
        ["xor\neor", "Arithmetic", "0x0f\nPair", "0x05\nPair", "?\nnot modelled"],
    ]
    assert page.locator(".grid .changed").all_inner_texts() == ["0x05\nPair"]
    for typed, names in {"15": ["xor"], ">=1 Branch": ["jump"], "·": ["mul"]}.items():
        page.get_by_label("Filter small").fill(typed)
        assert first_cells(page) == names
    page = visit(cores, "view=instructions&sort=-bigger")
    assert first_cells(page) == ["xor", "jump", "mul", "add"]


def test_a_processor_is_chosen_by_name(visit, cores):
    page = visit(cores, "view=instructions")
    page.get_by_label("Add a processor").press_sequentially("bigger")
    page.get_by_label("Drop bigger").wait_for()
    assert headers(page) == ["Instruction", "bigger", "Family"]
    assert cells(page)[-1] == ["eor\nxor", "0x05\nPair", "Arithmetic"]
    page.get_by_role("link", name="eor").click()
    wait_for_title(page, "xor")
    assert page.locator(".other-names").inner_text() == "also eor"
    assert page.get_by_label("Processor").input_value() == "bigger"
    page = visit(cores, "q=ancient")
    page.locator(".found a").first.click()
    wait_for_title(page, "Instructions")
    assert remarks(page) == "Other instructions are not modelled on ancient (only jumps)."


def test_the_names_stay_in_place(visit, cores):
    page = visit(cores, "view=instructions", PHONE)
    name = page.get_by_role("link", name="add")
    before = name.bounding_box()
    assert page.locator(".grid").evaluate("grid => (grid.scrollLeft = 999, grid.scrollLeft)") > 0
    assert name.bounding_box() == before


def test_the_page_of_an_instruction(visit, cores):
    page = visit(cores, "instruction=mul&on=big")
    form = page.locator(".form")
    assert form.locator(".syntax").inner_text() == "mul dst, src [sat]"
    assert facts(form) == {
        "Example": "mul r5, r6 06 15",
        "Needs": "mul",
        "Also writes": "flags",
    }
    assert cells(form, "tbody tr") == [
        ["dst", "read and written", "dst 11:8", "r0…r15"],
        ["src", "read", "src 4:0, literal 47:16", "r0…r15, 0…7, 0x0…0xffffffff"],
        ["sat", "modifier", "sat 7", "sat"],
    ]
    assert ("op = 1", 15, 12, "0001") in boxes(form)
    page.get_by_label("Processor").select_option("small")
    assert "small does not have it. With other features" in page.locator(".notice").inner_text()
    page.get_by_label("Processor").select_option("ancient")
    assert "not modelled on ancient (only jumps)" in page.locator(".notice").inner_text()


def test_former_names_and_aliases_lead_to_the_instruction(visit, cores):
    page = visit(cores, "instruction=EOR")
    assert cells(page, ".revisions tbody tr") == [
        ["small", "xor", "Pair 0x0f"],
        ["big bigger", "eor", "Pair 0x05"],
    ]
    assert "The assembler also takes xor." in page.locator("main").inner_text()
    page = visit(cores, "q=double")
    page.locator(".found a").first.click()
    wait_for_title(page, "add")
    assert cells(page, "h3 + .scrolling tbody tr") == [
        ["inc dst", "inc r5 11 05", "printed"],
        ["double dst", "double r5 05 05", "accepted"],
    ]


def test_bits_are_numbered_as_in_the_layout_in_any_byte_order(visit, tmp_path):
    source = tmp_path / "order.yaml"
    for order in ("byte_order: big", "parcel: 2, parcel_order: big"):
        source.write_text(f"""instruction_set: {{{order},
          layouts: {{L: {{bytes: 4, fixed: {{31:30: 2}}, fields: {{op: 29:20, imm: 19:0}}}}}},
          instructions: [{{name: go, layout: L, fixed: {{op: 0x31}}, syntax: "{{imm}}"}}]}}""")
        assert boxes(visit(site_of(source, tmp_path), "instruction=go")) == [
            ("", 31, 30, "10"),
            ("op = 0x31", 29, 20, "0000110001"),
            ("imm", 19, 0, ""),
        ]


def test_the_matrix_of_a_table(visit, toy):
    page = visit(toy, "view=instructions")
    assert headers(page) == ["Instruction", "small", "big"]
    assert [[text.partition("\n")[0] for text in row] for row in cells(page)] == [
        ["ADD", "0x01", "0x01"],
        ["LOAD", "0x02", "0x04"],
        ["MUL", "·", "0x06"],
        ["SKIP", "0x05", "·"],
        ["STORE", "0x03", "0x03"],
    ]


def test_the_page_of_a_table_s_instruction(visit, toy):
    page = visit(toy, "instruction=STORE")
    assert cells(page, ".revisions tbody tr") == [
        ["small", "store", "Short 0x03"],
        ["big", "put", "Long 0x03"],
    ]
    line = next(n for n, text in enumerate(TOY.read_text().splitlines(), 1) if "[STORE," in text)
    assert page.locator("h2 code").inner_text() == f"toy.yaml:{line}"
    assert len(cells(page.get_by_role("grid", name="Variants"))) == 2 + 5
    page.get_by_role("button", name="small").click()
    assert ("op = 3", 6, 2, "00011") in boxes(page.locator("[data-layout=Short]"))


def test_only_what_is_declared_is_an_instruction(visit, tmp_path):
    source = edited(
        tmp_path,
        *("    encoding: {name: Insn, layout: layout, fixed: fixed}\n", ""),
        *("    fields: [name, note]\n", "    fields: [name, note, unit]\n    group: unit\n"),
    )
    page = visit(site_of(source, tmp_path), "view=instructions")
    assert first_cells(page) == ["ADD", "LOAD", "MUL", "SKIP", "STORE"]
    page = visit(site_of(ATOMICS, tmp_path), "instruction=IMAGE_ATOMIC_ADD")
    assert page.locator("nav").get_by_text("Instructions").count() == 0
    assert page.locator("h1").inner_text() == "There is no “IMAGE_ATOMIC_ADD” here"


def test_instructions_without_encodings_say_so(visit, tmp_path):
    source = table_file(
        tmp_path / "t.yaml", {"op": "string"}, [["nop"]], order="declared", group="op"
    )
    page = visit(site_of(source, tmp_path), "view=instructions")
    assert "no opcodes or encodings" in page.locator(".lead").inner_text()
    page.get_by_role("link", name="nop").click()
    wait_for_title(page, "nop")
    assert "no opcodes or encodings" in page.locator(".lead").inner_text()


def test_a_diagram_puts_each_piece_over_its_bits(visit, toy):
    assert [box for box in boxes(visit(toy, "view=layouts&q=offset")) if box[0] or box[3]] == [
        ("offset[8]", 31, 31, ""),
        ("offset[7:1]", 20, 14, ""),
        ("reg", 12, 8, ""),
        ("op", 6, 2, ""),
        ("", 1, 0, "11"),
    ]


def test_an_example_starts_from_the_declared_values(visit, tmp_path):
    source = edited(tmp_path, "[add, 0]", "[add, 0, {example: {sat: 1, src: 5}}]", source=CORES)
    page = visit(site_of(source, tmp_path), "instruction=add")
    assert page.locator(".form .example").inner_text() == "add r6, r5 sat"


def test_attributes_are_those_of_the_chosen_processor(visit, tmp_path):
    site = site_of(ROOT / "tests/instructions/timed.yaml", tmp_path)
    for revision, latency, slow in [("small", "3", "true"), ("big", "2", "false")]:
        shown = facts(visit(site, f"instruction=mul&on={revision}").locator(".form").first)
        assert (shown["latency"], shown["slow"], shown["pipe"]) == (latency, slow, "MUL")
