"""The page that `diff --format html` prints, in Chromium."""

import re

import pytest

from tablegen import diff
from tests.compare.support import AWKWARD_TEXTS, TOY, edited, table_file
from tests.site.support import CORES, boxes, cells, clipboard, downloaded, saved

STEPS = [f"step_{n}" for n in range(30)]


def report_of(folder, *sides, **options):
    return saved(folder, diff(*sides, **options).render("html"))


@pytest.fixture(scope="module")
def hardware(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hardware")
    source = edited(
        folder,
        *("    bytes: 4\n", "    bytes: 8\n"),
        *("reg: 12:8,", "reg: 12:8, sync: 40,"),
        *("sync: 11}", "sync: 11, hint: 13:12}"),
    )
    return report_of(folder, source, from_="small", to="big")


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    """Each of 204 rows has another change at the end of a long list."""
    folder, fields = tmp_path_factory.mktemp("long"), {"n": "u8", "steps": "list<string>"}
    sides = [
        table_file(
            folder / f"{side}.yaml",
            fields,
            [[hex(n), [*STEPS, f"{side}_{n}"]] for n in range(204)],
            identity=["n"],
        )
        for side in ("old", "new")
    ]
    return report_of(folder, *sides)


def test_the_summary_and_the_rows(visit, hardware):
    page = visit(hardware)
    assert cells(page, ".counts tbody tr")[0] == ["Instructions", "1", "1", "2"]
    page.get_by_label("Search").fill("put")
    assert cells(page.locator("[data-sheet][open]")) == [["changed", "STORE", "store → put", "3"]]


def test_the_drawing(visit, hardware):
    page = visit(hardware)
    assert page.locator(".legend span").all_inner_texts()[:5] == [
        "new field",
        "lost field",
        "moved or resized",
        "moved to another word",
        "fixed bits that changed",
    ]
    before, after = (
        [box for box in boxes(page.locator(side)) if box[0] or box[3]]
        for side in (".before", ".after")
    )
    assert before[:3] == [("hint", 13, 12, ""), ("sync to 40", 11, 11, ""), ("reg", 10, 7, "")]
    assert after[-2:] == [("", 1, 0, "11"), ("sync from 11", 40, 40, "")]
    fields = "boxes => boxes.map(box => box.dataset.field)"
    assert {
        kind: page.locator(f".bits .{kind}").evaluate_all(fields)
        for kind in ("added", "removed", "changed", "far")
    } == {"added": ["offset"] * 2, "removed": ["hint"], "changed": ["reg"] * 2, "far": ["sync"] * 2}
    assert page.locator(".refixed .differs").all_inner_texts() == ["0", "1"]
    assert page.locator(".bits path").count() == 1
    assert "3 instructions went to Long: ADD, LOAD, STORE" in page.locator("main").inner_text()


def test_the_drawing_on_a_phone(visit, hardware):
    page = visit(hardware, size={"width": 390, "height": 700})
    script = """numbers => numbers.map(n => [
        parseFloat(getComputedStyle(n).fontSize), n.scrollWidth - n.clientWidth,
        n.getBoundingClientRect().right,
    ])"""
    numbers = page.locator(".ruler i").evaluate_all(script)
    assert len(numbers) == 16 + 64
    assert all(size >= 10 and not cut and right <= 390 for size, cut, right in numbers)
    assert page.locator("main").evaluate("main => main.scrollWidth") == 390


def test_the_search_finds_fields_and_numbers(visit, hardware, long):
    page = visit(hardware, "q=hint")
    assert page.locator("section:visible h2").all_inner_texts() == [
        "Layout Short → Long 3 instructions"
    ]
    assert page.locator(".lines li:visible div").all_inner_texts() == ["hint 13:12 "]
    assert page.evaluate("CSS.highlights.get('found').size") == 2
    for typed in ("0x1b", "27"):
        assert cells(visit(long, f"q={typed}"))[0][1] == "0x1b"


def test_the_address_opens_at_the_search_and_the_row(visit, long):
    page = visit(long)
    page.get_by_label("Search").fill("changed")
    page.get_by_label("Filter n").fill(">=0x80")
    page.get_by_role("gridcell", name="0x83").click()
    page = visit(long, page.url.partition("#")[2])
    assert page.get_by_label("Search").input_value() == "changed"
    assert page.get_by_role("status").inner_text() == "76 of 204 rows"
    assert page.locator("aside dd").first.inner_text() == "0x83"
    assert 0 < page.locator("aside").bounding_box()["y"] < 400


def test_a_link_to_a_section(visit, hardware):
    page = visit(hardware, "s3", {"width": 1300, "height": 300})
    assert 40 < page.locator("#s3").bounding_box()["y"] < 80


def test_more_lines_unfold(visit, tmp_path):
    fields = {"n": "u8", **{f"c{n}": "u8" for n in range(20)}}
    old, new = (
        table_file(tmp_path / f"{type_}.yaml", dict.fromkeys(fields, type_), [], identity=["n"])
        for type_ in ("u8", "u16")
    )
    page = visit(report_of(tmp_path, old, new))
    assert page.locator(".lines i:visible").count() == 12
    page.get_by_text("… 9 more").click()
    assert page.locator(".lines i:visible").count() == 21
    page = visit(tmp_path / "index.html", "q=c19")
    assert page.locator(".lines i:visible").count() == 1


def test_a_long_list_of_instructions_unfolds(visit, tmp_path):
    names, first = [f"operation{n}" for n in range(10, 50)], "  instructions:\n"
    more = """\
    - for: {n: "=range(10, 50)"}
      when: =base == "two"
      name: =f"operation{n}"
      family: More
      layout: Branch
      fixed: {op: 7, offset: =2 * n}
      syntax: ""
"""
    source = edited(tmp_path, first, first + more, source=CORES)
    page = visit(report_of(tmp_path, source, from_="small", to="big"))
    line = page.locator(".lines li", has_text="All 40 names")
    assert line.locator("strong").inner_text() == "new"
    assert len(line.inner_text()) < 250
    line.get_by_text("All 40 names").click()
    assert line.locator(".names").inner_text().split("\n") == names


def test_a_long_cell_shows_the_part_that_changed(visit, long):
    page = visit(long, "table=T&row=n:5")
    row = page.locator("[aria-selected]")
    assert (row.locator("del").inner_text(), row.locator("ins").inner_text()) == ("old_5", "new_5")
    assert row.inner_text().endswith("old_5 → new_5]")
    edge = page.locator(".grid").bounding_box()
    assert row.locator("ins").bounding_box()["x"] < edge["x"] + edge["width"] - 40
    assert page.locator("aside dd div").all_inner_texts() == [
        f"was [{', '.join(STEPS)}, old_5]",
        f"now [{', '.join(STEPS)}, new_5]",
    ]


def test_every_row_is_printed_copied_and_downloaded(visit, long):
    page = visit(long)
    page.evaluate("""addEventListener("beforeprint", () => {
        window.printed = document.querySelectorAll("[open] .printed tbody tr").length;
    })""")
    page.emulate_media(media="null")
    pages = len(re.findall(rb"/Type /Page\b", page.pdf()))
    assert page.evaluate("window.printed") == 204 and pages > 4
    assert page.locator(".printed, [open]").count() == 0
    page.get_by_text("Every row that differs").click()
    assert len(downloaded(page)) == 205
    page.locator("h1").click()
    page.keyboard.press("Control+a")
    page.keyboard.press("Control+c")
    copied = clipboard(page)
    assert "Every row that differs" in copied and copied.count("\nchanged\t0x") == 204


def test_the_scope_is_stated(visit, tmp_path):
    page = visit(report_of(tmp_path, TOY, from_="small", to="big", tables=["Fence"]))
    assert page.locator(".lead").inner_text() == "Scope: only the table Fence."


def test_a_change_of_spaces_shows(visit, tmp_path):
    old, new = (
        table_file(tmp_path / name, {"n": "u8", "text": "string"}, [[1, text]], identity=["n"])
        for name, text in (("old.yaml", "a   b"), ("new.yaml", "a  b"))
    )
    page = visit(report_of(tmp_path, old, new), "table=T")
    for shown in (".lines", ".body"):
        assert '"a   b" → "a  b"' in page.locator(shown).inner_text()


def test_text_stays_text(visit, tmp_path):
    rows = [[text] for text in AWKWARD_TEXTS]
    empty = table_file(tmp_path / "empty.yaml", {"text": "string"}, [], order="declared")
    source = table_file(tmp_path / "<b>.yaml", {"text": "string"}, rows, order="declared")
    page = visit(report_of(tmp_path, empty, source), "table=T")
    assert [row[1:] for row in cells(page)] == rows
    assert page.locator("h1").inner_text().endswith("<b>.yaml")
    assert "<script>" in page.locator(".lines").inner_text()
    assert page.evaluate("window.broken") is None
