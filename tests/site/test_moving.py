"""Getting about in the site: links, the history, the pointer and the keyboard."""

import re
from collections import Counter

import pytest

from tablegen import diff
from tests.compare.support import TOY, table_file
from tests.site.support import (
    CORES,
    PHONE,
    cells,
    first_cells,
    focused,
    remarks,
    site_of,
    tally,
    wait_for_title,
)


def scrolled(page):
    return page.locator(".grid").evaluate("grid => grid.scrollTop")


def open_row(page):
    return page.locator("aside dd").first.inner_text()


def go_back(page, to):
    page.go_back()
    page.wait_for_function("to => location.hash === to", arg=to)


def test_back_leads_to_the_view_before_where_it_was_scrolled(visit, many):
    page = visit(many, "table=Many")
    page.locator(".grid").evaluate("grid => grid.scrollTop = 26000")
    page.get_by_text("row_1005").click()
    for _ in range(40):
        page.keyboard.press("ArrowDown")
    assert open_row(page) == "row_1045"
    go_back(page, "#table=Many")
    assert (page.locator("aside").count(), scrolled(page)) == (0, 26000)

    page.get_by_label("Search").press_sequentially("row_77")
    assert tally(page) == "111 of 15,000 rows"
    go_back(page, "#table=Many")
    assert (page.get_by_label("Search").input_value(), scrolled(page)) == ("", 26000)

    page.locator(".brand").click()
    wait_for_title(page, "many")
    go_back(page, "#table=Many")
    page.get_by_text("row_1005").wait_for()
    page.reload()
    assert scrolled(page) == 26000


def test_back_from_a_search_stays_in_the_site(visit, toy):
    page = visit(toy, "instruction=STORE", {"width": 1300, "height": 400})
    page.locator("main").evaluate("main => main.scrollTop = 200")
    page.get_by_label("Search").press_sequentially("put")
    wait_for_title(page, "Results for “put”")
    page.go_back()
    wait_for_title(page, "STORE")
    assert page.locator("main").evaluate("main => main.scrollTop") == 200


def test_a_link_leads_to_the_same_row_of_another_build(visit, toy, tmp_path):
    page = visit(toy, "table=Variants")
    page.get_by_role("gridcell", name="STORE_V2_big").click()
    state, earlier = page.url.partition("#")[2], site_of(TOY, tmp_path, release=1)
    assert state == "table=Variants&row=op:STORE;dwords:2;variant:STORE_V2_big"
    assert open_row(visit(earlier, state)) == "STORE_V2_big"
    page = visit(earlier, "table=Ops&row=op:MUL")
    assert (page.locator("aside").count(), remarks(page)) == (0, "This build has no row “op:MUL”.")


def test_a_link_holds_a_row_filters_and_a_sort(visit, toy, tmp_path):
    assert open_row(visit(toy, "table=Ops&row=1")) == "LOAD"
    page = visit(toy, "table=Instructions&f.opcode=%3E%3D0x5&sort=-opcode")
    assert [row[3] for row in cells(page)] == ["6", "5"]
    assert first_cells(visit(toy, "view=instructions&f.small=·")) == ["MUL"]
    assert first_cells(visit(toy, "view=instructions&f.big=0x04")) == ["LOAD"]
    # A link may be from a build whose numbers were in another radix.
    rows = [[{"op": "0x33"}], [{"op": "0x13"}]]
    source = table_file(tmp_path / "t.yaml", {"fixed": "map<string, u8>"}, rows, order="declared")
    assert cells(visit(site_of(source, tmp_path), "table=T&f.fixed={op: 51}")) == [["{op: 0x33}"]]


@pytest.mark.parametrize(
    ("state", "title"),
    [
        ("table=Nope", "There is no “Nope” here"),
        ("instruction=__proto__", "There is no “__proto__” here"),
        ("view=constructor", "toy"),
        ("view=instructions&on=z", "Instructions"),
        ("instruction=ADD&on=z", "ADD"),
        ("table=Ops&sort=x&f.y=1&row=99&on=z&%", "Ops"),
    ],
)
def test_a_stale_address(visit, toy, state, title):
    assert visit(toy, state).locator("h1").inner_text() == title


def test_a_double_click_opens_what_it_started_on(visit, toy, many):
    page = visit(many, "table=Many")
    name = page.get_by_text("row_7", exact=True)
    before = name.bounding_box()
    name.dblclick()
    assert (open_row(page), name.first.bounding_box()) == ("row_7", before)
    page.keyboard.press("ArrowDown")
    assert open_row(page) == "row_8"
    # The second click would land on the page that the first one opened.
    page = visit(toy, "view=instructions")
    page.get_by_role("link", name="LOAD").dblclick(delay=150)
    wait_for_title(page, "LOAD")
    assert page.url.endswith("#instruction=LOAD")


def test_the_keyboard(visit, toy):
    page = visit(toy, "table=Variants")
    page.keyboard.press("Enter")
    assert open_row(page) == first_cells(page)[0]
    page.keyboard.press("/")
    page.keyboard.type("store big")
    for key in ("ArrowDown", "End", "Enter", "ArrowUp"):
        page.keyboard.press(key)
    assert open_row(page) == "STORE_V4_big"
    for key in ("/", "Escape"):
        page.keyboard.press(key)
    assert (page.locator("aside").count(), tally(page)) == (0, "5 of 22 rows")
    for key in ("Enter", "Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    wait_for_title(page, "STORE")


def test_few_keys_lead_from_the_top_to_the_grid(visit, toy):
    page = visit(toy, "table=Variants")
    page.get_by_role("button", name="Skip").press("Enter")
    assert page.evaluate("document.activeElement.role") == "grid"
    page.get_by_label("Search").focus()
    for key in ("Tab", "Tab", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    wait_for_title(page, "Instructions")
    assert page.evaluate("document.activeElement.role") == "grid"
    assert page.locator("nav a[tabindex='0']").count() == 1


def test_back_gives_the_focus_to_the_link_that_was_followed(visit, toy):
    page = visit(toy, "q=op")
    for _ in range(2):
        page.keyboard.press("Tab")
    link = page.locator(".found a").nth(2)
    page.keyboard.press("Enter")
    link.wait_for(state="detached")
    go_back(page, "#q=op")
    assert link.evaluate("link => link === document.activeElement")


def test_back_to_an_open_row_makes_that_the_active_one(visit, many):
    page = visit(many, "table=Many&row=3")
    page.get_by_text("row_7", exact=True).click()
    go_back(page, "#table=Many&row=3")
    page.keyboard.press("ArrowDown")
    assert open_row(page) == "row_4"


def test_the_chooser_of_processors_keeps_the_focus(visit, tmp_path):
    page = visit(site_of(CORES, tmp_path), "view=instructions")
    page.get_by_label("Add a processor").focus()
    for keys in ("small", "small", "big\n", "ancient"):
        page.keyboard.type(keys)
    assert page.url.endswith("on=small,big,ancient")
    assert focused(page) == "Add a processor"
    page.get_by_label("Drop big").press("Enter")
    assert page.url.endswith("on=small,ancient")
    assert focused(page) == "Add a processor"


def test_a_search_leaves_the_matrix_at_its_columns(visit, tmp_path):
    page = visit(site_of(CORES, tmp_path), "view=instructions", PHONE)
    page.locator(".grid").evaluate("grid => grid.scrollLeft = 90")
    page.get_by_label("Search").fill("mul")
    assert first_cells(page) == ["mul"]
    assert page.locator(".grid").evaluate("grid => grid.scrollLeft") == 90


@pytest.mark.parametrize("state", ["view=instructions&on=big,z", "table=Variants&on=z"])
def test_an_unknown_processor_gets_a_message(visit, toy, state):
    assert remarks(visit(toy, state)) == "There is no processor “z”."


def test_a_filter_on_a_phone_shows_beside_the_first_column(visit, toy):
    def is_in_sight(box):
        script = """box => {
            const { left, right, top } = box.getBoundingClientRect();
            return [left + 3, right - 3].every(x => document.elementFromPoint(x, top + 9) === box);
        }"""
        return box.evaluate(script)

    page = visit(toy, "table=Variants", PHONE)
    steps = 2 * page.get_by_role("columnheader").count() - 1
    page.locator(".head button").first.focus()
    for key in ["Tab"] * steps + ["Shift+Tab"] * steps:
        page.keyboard.press(key)
        assert is_in_sight(page.locator(":focus")), (key, focused(page))
    page = visit(toy, "table=Variants&f.dwords=2", PHONE)
    assert is_in_sight(page.get_by_label("Filter dwords"))


def test_no_script_replaces_a_function_of_another(toy):
    # The scripts of a page share one scope, in which a second function of a name is no error.
    for text in (toy.read_text(), diff(TOY, from_="small", to="big").render("html")):
        names = Counter(re.findall(r"^(?:async )?function\*? (\w+)", text, re.MULTILINE))
        assert set(names.values()) == {1}, names.most_common(1)


def test_light_and_dark(visit, toy):
    page = visit(toy)

    def is_light():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) > 128

    assert is_light()
    page.emulate_media(color_scheme="dark")
    assert not is_light()
    page.emulate_media(color_scheme="light")
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    assert not is_light()
