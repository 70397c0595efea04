"""The site's tables, enums and search, in Chromium."""

import json

import pytest

import tablegen
from tests.compare.support import AWKWARD_TEXTS, TOY, edited, table_file
from tests.site.support import (
    PHONE,
    cells,
    clipboard,
    downloaded,
    first_cells,
    remarks,
    site_of,
    tally,
    wait_for_title,
)

NUMBERS = """
enums:
  Mask: {doc: The first operand of `load`., flags: {NEAR: 1, FAR: 16}}
classes: {C: {fields: {code: optional<u16>, parts: "map<string, u8>"}}}
records:
  - class: C
    columns: [name, code, parts]
    rows:
      - [reload,    0x0F,  {op: 0x33}]
      - [load_wide, 0x300, {op: 0x03}]
      - [load,      0x27,  {op: 0x03}]
      - [store,     0x1B,  {op: 0x23}]
      - [halt,      null,  {}]
      - [nop,       0x01,  {op: 0x13}]
tables: {T: {of: C, order: declared, identity: [name]}}
"""


@pytest.fixture(scope="module")
def numbers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("numbers")
    (folder / "numbers.yaml").write_text(NUMBERS)
    return site_of(folder / "numbers.yaml", folder)


def test_only_the_rows_in_sight_are_drawn(visit, many):
    page = visit(many, "table=Many")
    assert tally(page) == "15,000 rows"
    assert cells(page)[0] == ["row_0", "0", "even", str(2**64 - 1)]
    page.locator(".grid").evaluate("grid => grid.scrollTop = grid.scrollHeight")
    last = page.get_by_text("row_14999")
    assert page.locator(".grid").bounding_box()["y"] < last.bounding_box()["y"] < 800
    page.locator(".grid").evaluate("grid => grid.scrollTop -= 500")
    last.wait_for(state="detached")
    numbers = [int(row[1]) for row in cells(page)]
    assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    assert 20 < len(numbers) < 60


def test_search_filters_and_order_live_in_the_address(visit, many):
    page = visit(many, "table=Many")
    page.get_by_label("Search").fill("ROW_12 7")
    page.get_by_label("Filter kind").select_option("odd")
    page.get_by_label("Filter n", exact=True).fill("<0x500")
    page.get_by_role("button", name="wide").click()
    texts = {n: f"{n} {2**64 - 1 - n}" for n in range(1, 0x500, 2) if str(n).startswith("12")}
    expected = [str(n) for n, text in reversed(texts.items()) if "7" in text]
    for _ in range(2):
        assert tally(page) == f"{len(expected)} of 15,000 rows"
        assert [row[1] for row in cells(page)][:20] == expected[:20]
        assert page.get_by_label("Filter kind").input_value() == "odd"
        page.reload()


def test_numbers_are_shown_as_written_and_found_in_any_base(visit, numbers):
    page = visit(numbers, "table=T")
    filters = {
        "27": ["store"],
        "0x27": ["load"],
        "0b1111": ["reload"],
        ">= 0x27": ["load_wide", "load"],
        "2..27": ["reload", "store"],
        ">1 <27": ["reload"],
        "1|768": ["load_wide", "nop"],
        "!=1": ["reload", "load_wide", "load", "store"],
        "null": ["halt"],
    }
    for typed, names in filters.items():
        page.get_by_label("Filter code").fill(typed)
        assert (typed, first_cells(page)) == (typed, names)
    page.get_by_label("Filter code").fill("")
    for order in (["0x1", "0xf", "0x1b", "0x27", "0x300"], ["0x300", "0x27", "0x1b", "0xf", "0x1"]):
        page.get_by_role("button", name="code").click()
        assert [row[1] for row in cells(page)] == [*order, "null"]
    searches = {"0x300": ["load_wide"], "768": ["load_wide"], "0x33": ["reload"], "27": ["store"]}
    for typed, names in searches.items():
        page.get_by_label("Search").fill(typed)
        assert (typed, first_cells(page)) == (typed, names)


def test_a_filter_matches_exactly_or_says_what_is_wrong(visit, many):
    page = visit(many, "table=Many&f.name=row_1499")
    assert tally(page) == "11 of 15,000 rows"
    page.get_by_role("button", name="Only row_1499").click()
    assert (first_cells(page), remarks(page)) == (["row_1499"], "")
    box = page.get_by_label("Filter name")
    assert box.input_value() == "=row_1499"
    for typed, number in {"row_1*000": 6, "=row_1|=ROW_2": 2, "!=row_1": 14_999}.items():
        box.fill(typed)
        assert tally(page) == f"{number:,} of 15,000 rows"
    box.fill("^row_1$")
    assert "Nothing in name matches “^row_1$”" in remarks(page)
    box.fill("")
    page.get_by_label("Filter n", exact=True).fill("=>5")
    assert "“=>5” on n is not understood" in remarks(page)
    assert page.get_by_label("Filter n", exact=True).get_attribute("aria-invalid") == "true"
    assert tally(page) == "15,000 rows"


def test_names_are_found_and_open_on_a_click(visit, toy):
    page = visit(toy)
    page.get_by_label("Search").fill("op")
    found = [row[:2] for row in cells(page, ".found a")]
    assert found[0] == ["op", "column"]
    assert found.index(["Ops", "table"]) < found.index(["getOp", "lookup"])
    for typed, title in (
        ("getinstruction", "Instructions"),
        ("Access", "Access"),
        ("dwords", "Variants"),
    ):
        page = visit(toy, f"q={typed}")
        page.locator(".found a").first.click()
        wait_for_title(page, title)
    assert page.locator(".meant button").inner_text() == "dwords"
    page.get_by_label("Search").fill("getOp")
    page.locator(".remarks").get_by_role("link", name="getOp", exact=True).click()
    wait_for_title(page, "Ops")


def test_rows_are_found_whole_words_first_and_open_on_a_click(visit, numbers):
    page = visit(numbers, "q=load")
    assert [row[0] for row in cells(page, "tbody tr")] == ["load", "load_wide", "reload"]
    assert cells(page, "nav a:not(.empty)") == [["T", "3"]]
    page.get_by_text("0x300").click()
    assert page.locator("aside h2").first.inner_text() == "load_wide"
    assert visit(numbers, "q=nowhere").locator("h1").inner_text() == "Nothing has “nowhere”"


def test_a_row_leads_to_the_enums_that_explain_it(visit, toy, numbers):
    page = visit(numbers, "table=T&row=name:load")
    page.locator("aside").get_by_role("link", name="Mask").click()
    wait_for_title(page, "Mask")
    assert cells(page) == [["NEAR", "0x1"], ["FAR", "0x10"]]
    assert "Mask" not in visit(numbers, "table=T&row=name:store").locator("aside").inner_text()

    page = visit(toy, "table=Ops&row=op:STORE")
    page.locator("aside dd").get_by_role("link", name="MEM").click()
    wait_for_title(page, "Unit")
    page.locator("aside").get_by_role("link", name="Ops.unit").click()
    wait_for_title(page, "Ops")
    assert first_cells(page) == ["LOAD", "STORE"]


def test_a_function_unfolds_to_its_rows_which_say_where_it_is_defined(visit, toy):
    rows = tablegen.load(TOY).tables["Fence"].rows
    expected = [[c, unit, json.dumps(strong), f"[{', '.join(s)}]"] for c, unit, strong, s in rows]
    page = visit(toy, "table=Fence")
    assert sorted(cells(page)) == sorted(expected)
    page.get_by_role("gridcell", name="[wait, flush]").click()
    line = TOY.read_text().splitlines().index("  Fence:") + 1
    assert page.locator("aside h2 code").inner_text() == f"toy.yaml:{line}"
    assert page.locator("aside pre").inner_text().endswith("- {value: {steps: [wait]}}")


def test_rows_of_one_revision(visit, toy):
    page = visit(toy, "table=Variants&q=LOAD")
    page.get_by_label("Processor").select_option("small")
    assert first_cells(page) == ["LOAD_V1_small", "LOAD_V2_small"]
    assert "on=small" in page.url


@pytest.mark.parametrize("state", ["on=big", "f.core=big", "q=big"])
def test_a_revision_that_is_not_covered_is_not_modelled(visit, tmp_path, state):
    source = edited(
        tmp_path,
        *("args: {core: Core,", "args: {core: {type: Core, in: [small]},"),
        *("strong and core == big", "strong"),
        *("    revision: core\n    rules:", "    revision: core\n    covers: [small]\n    rules:"),
    )
    page = visit(site_of(source, tmp_path), f"table=Fence&{state}")
    assert tally(page) == "not modelled"
    assert page.locator(".none").inner_text() == "Fence is not modelled on big."


def test_every_filtered_row_is_copied_and_downloaded(visit, many):
    page = visit(many, "table=Many&f.n=<408&f.kind=odd")
    rows = [[f"row_{n}", str(n), "odd", str(2**64 - 1 - n)] for n in range(1, 408, 2)]
    expected = [["name", "n", "kind", "wide"], *rows]

    def copied():
        return [line.split("\t") for line in clipboard(page).splitlines()]

    page.keyboard.press("Control+a")
    page.keyboard.press("Control+c")
    assert copied() == expected
    page.get_by_text("row_3", exact=True).hover()
    page.mouse.down()
    page.get_by_text(str(2**64 - 8)).hover()
    page.mouse.up()
    page.keyboard.press("Control+c")
    assert copied() == rows[1:4]
    page.get_by_role("button", name="Copy").click()
    assert copied() == expected
    assert downloaded(page) == expected


def test_a_spreadsheet_gets_no_formula(visit, tmp_path):
    formulas, plain = ["+1+2", "-A1", "@SUM(A1)", " =1", "\t=1"], ["-5", "a,b", *AWKWARD_TEXTS]
    rows = [[text] for text in [*formulas, *plain]]
    source = table_file(tmp_path / "t.yaml", {"text": "string"}, rows, order="declared")
    texts = [text for (text,) in downloaded(visit(site_of(source, tmp_path), "table=T"))]
    assert texts == ["text", *(f"'{text}" for text in formulas), *plain]


def test_text_stays_text(visit, tmp_path):
    script, rows = AWKWARD_TEXTS[0], [[text] for text in AWKWARD_TEXTS]
    table = {"order": "declared", "group": "text", "doc": script}
    empty = table_file(tmp_path / "empty.yaml", {"text": "string"}, [], **table)
    source = table_file(tmp_path / "<b>.yaml", {"text": "string"}, rows, **table)

    assert tally(visit(site_of(empty, tmp_path), "table=T")) == "0 rows"
    page = visit(site_of(source, tmp_path), "table=T")
    assert (cells(page), page.locator(".lead").inner_text()) == (rows, script)
    page.keyboard.press("Enter")
    for text in AWKWARD_TEXTS:
        # The row must also be found again from its address.
        page.evaluate("arrive()")
        assert page.locator("aside dd").text_content() == text
        page.keyboard.press("ArrowDown")
    page.locator(".body a").first.click()
    wait_for_title(page, script)
    assert page.evaluate("window.broken") is None

    documented = edited(tmp_path, "    bytes: 2\n", f"    bytes: 2\n    doc: '{script}'\n")
    page = visit(site_of(documented, tmp_path), "view=layouts")
    assert script in page.locator("figcaption").first.inner_text()


def test_a_phone_has_room_for_rows(visit, tmp_path):
    wordy = edited(tmp_path, "  Variants:\n", f"  Variants:\n    doc: {'Many words. ' * 80}\n")
    page = visit(site_of(wordy, tmp_path), "table=Variants", PHONE)
    grid = page.locator(".grid").bounding_box()
    assert grid["height"] > 330 and grid["y"] + grid["height"] <= PHONE["height"]
    page.keyboard.press("Enter")
    assert page.locator("aside").bounding_box()["width"] == PHONE["width"]
    page.get_by_label("Close").click()
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("link", name="Fence").click()
    wait_for_title(page, "Fence")
    assert not page.locator("nav").is_visible()
