"""The view that decodes pasted bytes, in Chromium."""

import random

import pytest

from tests.compare.support import edited
from tests.site.support import (
    CORES,
    boxes,
    cells,
    clipboard,
    decoded_in,
    downloaded,
    site_of,
    wait_for_title,
)
from tests.support import ROOT
from tests.support.command import command  # noqa: F401
from tests.support.instructions import built

DIGITS = "expected two hexadecimal digits for each byte"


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
        "06 1g": f"Line 1, column 4: {DIGITS}. It is left out: 06 1g",
        "615": f"Line 1, column 3: {DIGITS}. It is left out: 615",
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
    page.get_by_role("button", name="Read them as words").click()
    assert shown(page) == "mul r5, r6"


def test_several_instructions_are_listed(visit, cores):
    page = visit(cores, "view=decode&on=big&bytes=11 05 00 70 fe 3f")
    assert cells(page) == [
        ["0x0", "11 05", "inc r5", ""],
        ["0x2", "00 70", "unknown", ""],
        ["0x4", "fe 3f", "jump -4", "0x0"],
    ]
    assert "Without aliases: add r5, 1" in page.locator(".result").inner_text()
    page.get_by_role("gridcell", name="jump").click()
    assert ("offset[12:1] (offset = -4)", 11, 0, "111111111110") in boxes(page)


LISTING = """\
    8000: 0511          inc r5
    8002: 3002          jump 8006
    8004: 3ff0          jump 7fe4
    8006: 3ffd          jump 8000
"""


def test_a_listing_keeps_its_addresses_and_its_branches_can_be_followed(visit, cores):
    page = visit(cores, "view=decode&on=big")
    page.get_by_role("textbox").fill(LISTING)
    expected = [
        ["0x8000", "11 05", "inc r5", ""],
        ["0x8002", "02 30", "jump 4", "0x8006"],
        ["0x8004", "f0 3f", "jump -32", "0x7fe4"],
        ["0x8006", "fd 3f", "jump -6", "0x8000"],
    ]
    assert cells(page) == expected
    assert page.locator(".grid a").all_inner_texts() == ["0x8006", "0x8000"]
    page.get_by_role("gridcell", name="jump -32").click()
    assert "0x7fe4, where no line of this listing starts" in page.locator(".result").inner_text()
    page.get_by_role("link", name="0x8006").click()
    page.get_by_role("heading", name="jump -6").wait_for()
    page.locator(".result").get_by_role("link", name="0x8000").press("Enter")
    page.get_by_role("heading", name="inc r5").wait_for()
    page.go_back()
    page.get_by_role("heading", name="jump -6").wait_for()
    exported = [["address", "bytes", "text", "target"], *expected]
    assert downloaded(page) == exported
    page.get_by_role("button", name="Copy").click()
    assert [line.split("\t") for line in clipboard(page).splitlines()] == exported


def test_a_branch_stays_in_its_section(visit, cores):
    page = visit(cores, "view=decode&on=big")
    page.get_by_role("textbox").fill("0: 0511 a\n2: 3fff b\n\n0: 0611 c\n2: 3fff d")
    for at, text in ((1, "inc r6"), (0, "inc r5")):
        page.locator(".grid a").nth(at).click()
        page.get_by_role("heading", name=text).wait_for()


def test_a_line_that_cannot_be_read_takes_no_other_with_it(visit, cores):
    page = visit(cores, "view=decode&on=big")
    page.get_by_role("textbox").fill(f"$ objdump -d <b>.o\n{LISTING}")
    assert len(cells(page)) == 4
    message = f"Line 1, column 1: {DIGITS}. It is left out: $ objdump -d <b>.o"
    assert page.locator(".notice").inner_text() == message


def test_a_mnemonic_that_looks_like_a_byte_is_none(visit, command, tmp_path):  # noqa: F811
    source = edited(tmp_path, "name: jump", "name: ba", source=CORES)
    page, line = visit(site_of(source, tmp_path), "view=decode&on=big"), "8: fe 3f ba 0x4"
    page.get_by_role("textbox").fill(line)
    assert shown(page) == "ba -4"
    assert command("disasm", source, "--on", "big", "--hex", stdin=line) == (0, "ba -4\n", "")


def test_a_link_to_an_unknown_processor_or_feature_says_so(visit, cores):
    page = visit(cores, "view=decode&on=small&features=+mul,+div&bytes=0615")
    assert shown(page) == "mul r5, r6"
    assert "There is no feature “div”" in page.locator(".notice").first.inner_text()
    page = visit(cores, "view=decode&on=huge&bytes=0615")
    message = "There is no processor “huge” to decode for, so this is for small."
    assert page.locator(".notice").first.inner_text() == message
    page.get_by_label("Processor").select_option("big")
    assert "huge" not in page.locator("main").inner_text()


def test_a_feature_that_is_set_back_is_no_longer_a_change(visit, cores):
    page = visit(cores, "view=decode&on=small&bytes=0615")
    page.locator("main").get_by_text("Features").click()
    page.get_by_label("mul").focus()
    for _ in range(2):
        page.keyboard.press("Space")
    page.get_by_label("Processor").select_option("big")
    assert shown(page) == "mul r5, r6"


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
