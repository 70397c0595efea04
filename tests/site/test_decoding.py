"""The view that decodes pasted bytes, in Chromium."""

import random

import pytest

from tests.site.support import CORES, boxes, cells, decoded_in, site_of, wait_for_title
from tests.support import ROOT
from tests.support.instructions import built


@pytest.fixture(scope="module")
def cores(tmp_path_factory):
    return site_of(CORES, tmp_path_factory.mktemp("cores"))


def shown(page):
    return page.locator(".decoded").inner_text()


def test_each_field_s_value_is_on_the_diagram(visit, cores):
    page = visit(cores, "view=decode")
    page.get_by_label("Processor").select_option("big")
    page.get_by_role("textbox").fill("9f 53 78 56 34 12")
    page = visit(cores, page.url.partition("#")[2])
    assert shown(page) == "eor r3, 0x12345678 sat"
    assert [box for box in boxes(page) if box[0]] == [
        ("literal[15:0] (literal = 0x12345678)", 31, 16, "0101011001111000"),
        ("op = 5", 15, 12, "0101"),
        ("dst = 3", 11, 8, "0011"),
        ("sat", 7, 7, "1"),
        ("src = 0x1f", 4, 0, "11111"),
        ("literal[31:16] (literal = 0x12345678)", 47, 32, "0001001000110100"),
    ]
    assert cells(page, ".result > .scrolling tbody tr")[-1][2:] == ["305419896", "0x12345678"]
    assert cells(page, ".revisions tbody tr") == [
        ["small", "unknown"],
        ["big bigger", "eor r3, 0x12345678 sat"],
        ["ancient", "not modelled"],
    ]
    page.get_by_role("link", name="eor").click()
    wait_for_title(page, "xor")


@pytest.mark.parametrize(
    "pasted",
    [
        "06 15",
        "0615",
        "0x1506",
        "{0x6, 0x15}",
        "\t.text\n\tmul r5, r6   ; encoding: [0x06,0x15]",
        "0000000000001000 <f>:\n\tmul r5, r6   // 000000001000: 1506 <f+0x2>",
        "    1000: 1506         \tadd\tr5, r6",
    ],
)
def test_bytes_are_taken_as_tools_print_them(visit, cores, pasted):
    page = visit(cores, "view=decode&on=big")
    page.get_by_role("textbox").fill(pasted)
    assert (shown(page), page.locator(".grid").count()) == ("mul r5, r6", 0)


def test_what_cannot_be_decoded_says_why(visit, cores):
    page = visit(cores, "view=decode&on=small")
    messages = {
        "06 1g": "“1g” is not hexadecimal.",
        "615": "“615” has an odd number of digits.",
        "1f 03 78": "The bytes 1f 03 are no instruction of small, or stop too soon.",
        "06 15": "The bytes 06 15 are no instruction of small, or stop too soon.",
    }
    for typed, message in messages.items():
        page.get_by_role("textbox").fill(typed)
        assert page.locator(".notice").inner_text() == message
    page.locator("main").get_by_text("Features").click()
    page.get_by_label("mul").check()
    assert shown(page) == "mul r5, r6"
    page.get_by_label("Processor").select_option("ancient")
    assert "not modelled on ancient (only jumps)" in page.locator(".notice").inner_text()


def test_the_other_order_of_digits_is_offered(visit, cores):
    page = visit(cores, "view=decode&on=big&bytes=1506")
    assert shown(page) == "add r6, 5"
    page.get_by_role("button", name="Read them so").click()
    assert shown(page) == "mul r5, r6"


def test_several_instructions_are_listed(visit, cores):
    page = visit(cores, "view=decode&on=big&bytes=11 05 00 70 fe 3f")
    assert cells(page) == [
        ["0x0", "11 05", "inc r5"],
        ["0x2", "00 70", "unknown"],
        ["0x4", "fe 3f", "jump -4"],
    ]
    assert "Without aliases: add r5, 1" in page.locator(".result").inner_text()
    page.get_by_role("gridcell", name="jump").click()
    assert ("offset[12:1] (offset = -4)", 11, 0, "111111111110") in boxes(page)


@pytest.mark.parametrize("name", ["toy", "avr", "systemz"])
def test_random_bytes_print_as_in_python(visit, tmp_path, name):
    source = ROOT / f"tests/instructions/{name}.yaml"
    page, isa = visit(site_of(source, tmp_path)), built(source).isa
    draw = random.Random(1)
    codes = [draw.randbytes(draw.randint(1, 8)) for _ in range(4000)]
    for revision in isa.Revision:
        machine = isa.Machine(revision)
        expected = [machine.disassemble(data) for data in codes]
        assert any(expected)
        assert decoded_in(page, revision.name, [], codes) == expected


def test_unknown_bytes_are_skipped_as_in_python(visit, tmp_path):
    source, code = (
        ROOT / "tests/instructions/banked.yaml",
        bytes.fromhex("f1001012 e000 1012 f30010"),
    )
    page, isa = visit(site_of(source, tmp_path), "view=decode"), built(source).isa
    page.get_by_label("Processor").select_option("new")
    page.get_by_role("textbox").fill(code.hex(" "))
    expected = [each.data.hex(" ") for each in isa.Machine(isa.Revision.new).walk(code)]
    assert len(expected) == 4
    for data in expected:
        page.get_by_role("gridcell", name=data, exact=True).wait_for()


def test_lines_and_formats_print_as_in_python(visit, tmp_path):
    (source := tmp_path / "set.yaml").write_text(
        "instruction_set:\n  layouts: {L: {bytes: 2, fields: {n: 15:0}}}\n  instructions:\n"
        "    - {name: i, layout: L, syntax: '{3 - 5 * signed(n):+#08X}, {unsigned(-n, 32):o}'}"
    )
    page, values = visit(site_of(source, tmp_path), "view=decode"), [0, 1, -2, -0x8000]
    codes = [n.to_bytes(2, "little", signed=True) for n in values]
    texts = [f"i {3 - 5 * n:+#08X}, {-(n % 2**16) % 2**32:o}" for n in values]
    assert decoded_in(page, "default", [], codes) == [(text, 2) for text in texts]
