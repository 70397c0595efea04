"""The page that `diff --format html` prints, in Chromium."""

import re

import pytest

from tablegen import diff
from tests.compare.support import AWKWARD_TEXTS, TOY, edited, table_file
from tests.site.support import CORES, boxes, cells, clipboard, downloaded, saved, tally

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


@pytest.fixture(scope="module")
def ported(tmp_path_factory):
    """Has each kind of change. Some names are part of others, which come before them."""
    folder = tmp_path_factory.mktemp("ported")
    fields = {"id": "u8", "mnemonic": "string", "opcode": "u8", "operands": "string"}
    rows = {
        "old": [
            [1, "read_b32_x", 1, "a"],
            [2, "load_word", 2, "a"],
            [3, "read", 3, "a, b"],
            [4, "gone", 4, "a"],
            [5, "same", 5, "a"],
        ],
        "new": [
            [1, "read_b32_x", 9, "a"],
            [2, "read_b32", 8, "a"],
            [3, "read", 3, "b, a"],
            [5, "same", 5, "a"],
            [6, "fresh", 6, "a"],
        ],
    }
    sides = (table_file(folder / f"{s}.yaml", fields, rows[s], identity=["id"]) for s in rows)
    return report_of(folder, *sides)


def ids(page):
    return [int(row[1]) for row in cells(page)]


def test_rows_are_picked_by_kind_of_change(visit, ported):
    page = visit(ported)
    page.locator(".counts td.changed a").click()
    assert ids(page) == [1, 2, 3]
    kinds = {
        "all": [6, 4, 1, 2, 3],
        "added": [6],
        "removed": [4],
        "changed": [1, 2, 3],
        "renamed": [2],
        "renumbered": [1, 2],
        "operands": [3],
    }
    buttons = page.get_by_role("group", name="Kind of change").get_by_role("button")
    assert buttons.all_inner_texts() == [f"{kind} {len(rows)}" for kind, rows in kinds.items()]
    for kind, rows in kinds.items():
        buttons.filter(has_text=kind).click()
        assert ids(page) == rows
    page = visit(ported, page.url.partition("#")[2])
    assert page.locator("[aria-pressed=true]").inner_text() == "operands 1"
    page.get_by_label("Filter opcode").fill("8|9")
    assert buttons.all_inner_texts() == [
        *("all 2", "changed 2", "renamed 1", "renumbered 2", "operands 0")
    ]
    assert ids(visit(ported, "table=T&f.±=changed")) == [1, 2, 3]
    assert ids(visit(ported, "table=T&f.±=renamed|added")) == [6, 2]


@pytest.mark.parametrize("name", ["load_word", "read_b32"])
def test_an_old_or_a_new_name_finds_its_row(visit, ported, name):
    assert ids(visit(ported, f"q={name}"))[0] == 2
    assert ids(visit(ported, f"table=T&f.mnemonic=={name}")) == [2]
    assert ids(visit(ported, f"table=T&f.mnemonic=!={name}")) == [6, 4, 1, 3]
    for row in (f"mnemonic:{name}", f"id:{name}", name):
        assert visit(ported, f"table=T&row={row}").locator("aside dd").first.inner_text() == "2"


def test_a_link_to_what_is_not_there_says_so(visit, ported):
    assert "no row “same”" in visit(ported, "table=T&row=same").locator(".remarks").inner_text()
    assert "no rows of a table “U”" in visit(ported, "table=U").locator("#lost").inner_text()


def test_old_and_new_are_exported_apart(visit, ported):
    page = visit(ported, "table=T")
    names = [f"{s} {name}" for name in ("mnemonic", "opcode", "operands") for s in ("old", "new")]
    expected = [
        ["change", "what changed", "id", *names],
        ["added", "", "6", "", "fresh", "", "6", "", "a"],
        ["removed", "", "4", "gone", "", "4", "", "a", ""],
        ["changed", "renumbered", "1", "read_b32_x", "read_b32_x", "1", "9", "a", "a"],
        ["changed", "renamed, renumbered", "2", "load_word", "read_b32", "2", "8", "a", "a"],
        ["changed", "operands", "3", "read", "read", "3", "3", "a, b", "b, a"],
    ]
    assert downloaded(page) == expected
    page.get_by_role("button", name="Copy").click()
    assert [line.split("\t") for line in clipboard(page).splitlines()] == expected


TWO_TABLES = """
classes: {{C: {{fields: {{n: u8}}}}, D: {{fields: {{n: u8}}}}}}
records:
  - {{class: C, columns: [name, n], rows: [[preload, {0}], [load_x, {0}]]}}
  - {{class: D, columns: [name, n], rows: [[load, {0}]]}}
tables:
  First: {{of: C, identity: [name], order: declared}}
  Second: {{of: D, identity: [name]}}
"""


def test_a_search_shows_its_best_matches_first(visit, tmp_path):
    sides = [saved(tmp_path, TWO_TABLES.format(n), f"{n}.yaml") for n in (1, 2)]
    page = visit(report_of(tmp_path, *sides))
    titles = page.locator("section:visible h2")
    page.get_by_label("Search").fill("load")
    assert [title.strip() for title in titles.all_inner_texts()] == ["Second", "First"]
    assert [row[1] for row in cells(page)] == ["load", "load_x", "preload"]
    rows, lines = (page.locator(f"{each}:visible").first for each in (".grid", ".lines li"))
    assert rows.bounding_box()["y"] < lines.bounding_box()["y"]
    page.get_by_label("Search").fill("")
    assert [title.strip() for title in titles.all_inner_texts()] == ["First", "Second"]
    assert page.locator("[data-sheet]").first.bounding_box()["y"] > lines.bounding_box()["y"]


def test_the_one_row_of_a_processor_is_opened_and_linked(visit, tmp_path):
    text = """
classes: {Cpu: {fields: {lanes: u8, cores: u8, cache: u8}}}
records:
  - {class: Cpu, columns: [name, lanes, cores, cache], rows: [[a, 1, 2, 3], [b, 1, 2, 4]]}
tables: {Processors: {of: Cpu, revision: name, identity: [name]}}
"""
    report = report_of(tmp_path, saved(tmp_path, text, "cpus.yaml"), from_="a", to="b")
    page = visit(report, "table=Processors")
    page.get_by_role("gridcell").first.click()
    page = visit(report, page.url.partition("#")[2])
    assert (tally(page), page.locator(".remarks").inner_text()) == ("1 row", "")
    assert page.locator("aside dt").all_inner_texts() == ["lanes", "cache", "cores"]


def test_the_summary_and_the_rows(visit, hardware):
    page = visit(hardware)
    assert cells(page, ".counts tbody tr")[0] == ["Instructions", "1", "1", "2"]
    page.get_by_label("Search").fill("put")
    assert cells(page.locator("[data-sheet][open]")) == [["renamed", "STORE", "store → put", "3"]]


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
    page.get_by_label("Search").fill("operation4")
    assert page.locator(".names:visible").inner_text().split("\n") == names[30:]
    assert "operation10" not in page.locator(".lines:visible").first.inner_text()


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
    assert "Every row that differs" in copied and copied.count("\nchanged\tsteps\t0x") == 204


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
