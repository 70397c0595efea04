"""The site and the HTML report, in Chromium."""

import json

import pytest

import tablegen
from tablegen.compare import diff
from tablegen.site.browser import render_site
from tests.compare.support import AWKWARD_TEXTS, TOY, edited, table_file
from tests.support import ATOMICS

MANY = """
classes: {C: {fields: {n: u32, kind: string, wide: u64}}}
expand:
  all:
    class: C
    for: {n: =range(15000)}
    name: =f"row_{n}"
    set: {n: =n, kind: "=['even', 'odd'][n % 2]", wide: =2**64 - 1 - n}
tables: {Many: {of: C, order: [n]}}
"""


def saved(folder, text):
    (folder / "index.html").write_text(text, encoding="utf-8")
    return folder / "index.html"


def site_of(source, folder):
    return saved(folder, render_site(tablegen.load(source)))


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return site_of(TOY, tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    (folder / "many.yaml").write_text(MANY)
    return site_of(folder / "many.yaml", folder)


def cells(within, rows=".body [role=row]"):
    script = "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"
    return within.locator(rows).evaluate_all(script)


def tally(page):
    return page.get_by_role("status").inner_text()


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


def test_one_search_covers_every_table(visit, toy):
    page = visit(toy)
    page.get_by_label("Search").fill("put")
    assert page.locator("main h2").all_inner_texts() == ["Instructions 1 row"]
    assert cells(page, "tbody tr") == [["big", "STORE", "put", "3"]]
    page.get_by_label("Search").fill("flush")
    assert cells(page, "nav a:not(.empty)") == [["Fence", "1"]]
    page.get_by_label("Search").fill("nowhere")
    assert page.locator("h1").inner_text() == "No row has “nowhere”"


def test_a_function_unfolds_to_its_rows(visit, toy):
    rows = tablegen.load(TOY).tables["Fence"].rows
    expected = [[c, unit, json.dumps(strong), f"[{', '.join(s)}]"] for c, unit, strong, s in rows]
    assert sorted(cells(visit(toy, "table=Fence"))) == sorted(expected)


def test_rows_of_one_revision(visit, toy):
    page = visit(toy, "table=Variants&q=LOAD")
    page.get_by_label("Revision").select_option("small")
    assert [row[0] for row in cells(page)] == ["LOAD_V1_small", "LOAD_V2_small"]
    assert "on=small" in page.url


def test_a_filter_from_the_address_shows_among_the_choices(visit, toy):
    page = visit(toy, "table=Instructions&f.opcode=>=0x5")
    assert [row[3] for row in cells(page)] == ["5", "6"]
    assert page.get_by_label("Filter opcode").input_value() == ">=0x5"


def test_a_narrow_window(visit, toy, request):
    page = visit(toy, "table=Variants&row=0")
    size = page.viewport_size
    request.addfinalizer(lambda: page.set_viewport_size(size))
    page.set_viewport_size({"width": 400, "height": 700})
    assert page.locator("aside").bounding_box()["width"] == 400
    assert page.locator("aside dd").first.bounding_box()["height"] < 25
    page = visit(toy, "instruction=STORE")
    assert page.locator("svg").first.bounding_box()["width"] >= 760
    assert page.locator("main").evaluate("main => main.scrollWidth") == 400


def test_the_report_shows_a_change_of_spaces(visit, tmp_path):
    old, new = (
        table_file(tmp_path / name, {"n": "u8", "text": "string"}, [[1, text]], identity=["n"])
        for name, text in (("old.yaml", "a   b"), ("new.yaml", "a  b"))
    )
    page = visit(saved(tmp_path, diff(old, new).render("html")))
    page.get_by_text("Every row that differs").click()
    for shown in (".lines", ".body"):
        assert '"a   b" → "a  b"' in page.locator(shown).inner_text()


def test_the_matrix(visit, toy):
    page = visit(toy, "view=instructions")
    assert page.locator(".head button").all_inner_texts() == ["Instruction", "small", "big"]
    assert cells(page) == [
        ["ADD", "0x01", "0x01"],
        ["LOAD", "0x02", "0x04"],
        ["MUL", "·", "0x06"],
        ["SKIP", "0x05", "·"],
        ["STORE", "0x03", "0x03"],
    ]
    assert page.locator(".grid .changed").all_inner_texts() == ["0x04"]


def test_an_instruction_s_page(visit, toy):
    page = visit(toy, "view=instructions")
    page.get_by_role("link", name="STORE").click()
    page.get_by_role("heading", name="STORE").wait_for()
    assert cells(page, ".plain tbody tr") == [
        ["0x03", "store", "Short", "small"],
        ["0x03", "put", "Long", "big"],
    ]
    line = next(n for n, text in enumerate(TOY.read_text().splitlines(), 1) if "[STORE," in text)
    assert page.locator("h2 code").inner_text() == f"toy.yaml:{line}"
    assert page.locator("pre").inner_text().startswith("- [STORE, MEM")
    assert len(cells(page.get_by_role("grid", name="Variants"))) == 2 + 5
    assert page.locator("[data-layout=Short] [data-field=op] text").all_text_contents() == [
        "op",
        "3",
    ]
    page.go_back()
    page.get_by_role("heading", name="Instructions").wait_for()


def test_records_that_rows_refer_to_have_pages_without_any_declaration(visit, tmp_path):
    page = visit(site_of(ATOMICS, tmp_path), "instruction=IMAGE_ATOMIC_ADD")
    assert len(cells(page)) == 8


def test_a_diagram_puts_each_piece_over_its_bits(visit, toy):
    page = visit(toy, "view=layouts&q=offset")
    covered = page.locator("svg .box").evaluate_all("""boxes => boxes.map(box => {
        const { left, right } = box.querySelector("rect").getBoundingClientRect();
        const bits = [...box.parentNode.querySelectorAll(".ruler text")].filter(bit => {
            const place = bit.getBoundingClientRect();
            return left < place.left && place.right < right;
        });
        const label = [...box.querySelectorAll("text")].map(text => text.textContent).join("");
        return [label, +bits[0].textContent, +bits.at(-1).textContent];
    })""")
    assert [box for box in covered if box[0]] == [
        ["offs…[8]", 31, 31],
        ["offset[7:1]", 20, 14],
        ["reg", 12, 8],
        ["op", 6, 2],
        ["11", 1, 0],
    ]


def test_the_keyboard_reaches_a_row_and_its_instruction(visit, toy):
    page = visit(toy, "table=Variants")
    page.keyboard.press("/")
    page.keyboard.type("store big")
    for key in ("ArrowDown", "End", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert page.locator("aside dd").first.inner_text() == "STORE_V4_big"
    page.reload()
    assert page.locator("aside dd").first.inner_text() == "STORE_V4_big"
    for key in ("/", "ArrowDown", "Enter", "Escape"):
        page.keyboard.press(key)
    assert page.locator("aside").count() == 0
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("heading", name="STORE").wait_for()


def test_light_and_dark(visit, toy):
    page = visit(toy)

    def is_light():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) > 128

    assert is_light()
    page.emulate_media(color_scheme="dark")
    assert not is_light()
    page.get_by_label("Switch between light and dark").click()
    assert is_light()


@pytest.mark.parametrize(
    ("state", "title"),
    [
        ("table=Nope", "There is no “Nope” here"),
        ("instruction=__proto__", "There is no “__proto__” here"),
        ("table=Ops&sort=x&f.y=1&row=99&on=z&%", "Ops"),
    ],
)
def test_a_stale_address(visit, toy, state, title):
    assert visit(toy, state).locator("h1").inner_text() == title


def test_text_stays_text(visit, tmp_path):
    script, rows = AWKWARD_TEXTS[0], [[text] for text in AWKWARD_TEXTS]
    table = {"order": "declared", "group": "text", "doc": script}
    empty = table_file(tmp_path / "empty.yaml", {"text": "string"}, [], **table)
    source = table_file(tmp_path / "<b>.yaml", {"text": "string"}, rows, **table)

    assert tally(visit(site_of(empty, tmp_path), "table=T")) == "0 rows"
    page = visit(site_of(source, tmp_path), "table=T")
    assert (cells(page), page.locator(".lead").inner_text()) == (rows, script)
    page.locator(".body a").first.click()
    assert page.locator("article:not(.filling) h1").inner_text() == script
    assert page.evaluate("window.broken") is None

    page = visit(saved(tmp_path, diff(empty, source).render("html")))
    page.get_by_text("Every row that differs").click()
    assert [row[1:] for row in cells(page)] == rows
    assert page.locator("h1").inner_text().endswith("<b>.yaml")
    assert "<script>" in page.locator(".lines").inner_text()
    assert page.evaluate("window.broken") is None

    documented = edited(tmp_path, "    bytes: 2\n", f"    bytes: 2\n    doc: '{script}'\n")
    page = visit(site_of(documented, tmp_path), "view=layouts")
    assert script in page.locator("figcaption").first.inner_text()


def test_the_report(visit, tmp_path):
    page = visit(saved(tmp_path, diff(TOY, from_="small", to="big").render("html")))
    assert cells(page, ".counts tbody tr")[0] == ["Instructions", "1", "1", "2"]
    drawn = page.locator("svg")
    assert drawn.locator(".side").all_text_contents() == ["Short", "Long"]
    fields = "boxes => boxes.map(box => box.dataset.field)"
    assert {
        kind: drawn.locator(f".{kind}").evaluate_all(fields)
        for kind in ("added", "removed", "changed")
    } == {"added": ["offset", "offset"], "removed": ["sync"], "changed": ["reg", "reg"]}
    assert drawn.locator(".ribbon").count() == 1
    page.get_by_label("Search").fill("put")
    assert cells(page.locator("details[open]")) == [["changed", "STORE", "store → put", "3"]]


def test_riscv_s_registers_are_no_instructions_and_a_variant_leads_to_its_row(visit, tmp_path):
    page = visit(site_of("riscv", tmp_path), "view=instructions&q=addw")
    assert cells(page) == [["addw", "·", "opcode=0x3b funct3=0x0 funct7=0x0"]]
    page.get_by_label("Search").fill("cycle")
    assert cells(page) == []
    page = visit(tmp_path / "index.html", "instruction=addw")
    assert page.locator("pre").inner_text().startswith("- [add,")
