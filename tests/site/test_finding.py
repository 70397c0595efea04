"""What the matrix and the search make of attributes, and of an imported target, in Chromium."""

from tests.importer.small_targets import import_target
from tests.site.support import cells, first_cells, move_to, site_of, wait_for_title
from tests.support import ROOT, needs_llvm

# One name has forms that need different features, as in an import of AArch64.
OVERLOADED = """
instruction_set:
  features: {simd: , wide: , future: }
  revisions: [{name: small, features: [simd]}, {name: big, features: [simd, wide]}]
  layouts:
    Wide: {bytes: 1, fields: {op: 7:0}}
    Plain: {bytes: 1, fields: {op: 7:0}}
    ALayoutWithAsLongANameAsTheClassesOfTableGenHave: {bytes: 1, fields: {op: 7:0}}
  instructions:
    - columns: [name, op, layout, syntax]
      rows:
        - [abs,  1, Wide,  z, {needs: wide}]
        - [abs,  2, Plain, v, {needs: simd}]
        - [add,  3, Wide,  z, {needs: wide}]
        - [add,  4, Plain, x]
        - [next, 5, Plain, x, {needs: future}]
        - [nop,  6, ALayoutWithAsLongANameAsTheClassesOfTableGenHave, x]
"""


def test_attributes_are_found_and_shown(visit, tmp_path):
    page = visit(site_of(ROOT / "tests/instructions/timed.yaml", tmp_path))
    for words, names in {
        "latency+3": ["mul"],
        "pipe=alu": ["add", "rot", "sub"],
        "p1": ["mul"],
        "slow": ["mul"],
        "undoes": ["sub"],
    }.items():
        move_to(page, f"q={words}", f"Results for “{words.replace('+', ' ')}”")
        found = page.locator(".found a:has(.summary) b").all_inner_texts()
        move_to(page, f"view=instructions&q={words}", "Instructions")
        assert (found, first_cells(page)) == (names, names), words
    for processor, shown in {"small": ["latency: 3"], "big": []}.items():
        page = visit(tmp_path / "index.html", f"view=instructions&q=latency:3&on={processor}")
        assert [row[-1].partition(" · ")[0] for row in cells(page)] == shown


def test_the_matrix_shows_the_doc_that_was_found(visit, tmp_path):
    site = site_of(ROOT / "tests/instructions/meant.yaml", tmp_path)
    page = visit(site, "view=instructions")
    page.get_by_label("Search").press_sequentially("ocp")
    doc = "On cow, doe: Converts an FP8 value in the OCP format to a float."
    assert page.locator(".under .doc").all_inner_texts() == [doc]


def test_a_cell_shows_the_form_that_most_processors_have(visit, tmp_path):
    (tmp_path / "set.yaml").write_text(OVERLOADED)
    page = visit(site_of(tmp_path / "set.yaml", tmp_path), "view=instructions")
    assert cells(page)[:3] == [
        ["abs", "simd", "0x02\nPlain", "0x02\nPlain"],
        ["add", "base", "0x04\nPlain", "0x04\nPlain"],
        ["next", "future", "·", "·"],
    ]
    assert page.locator(".grid .changed").count() == 0
    assert page.locator("[data-more='+1']").first.get_attribute("title") == "Plain 0x02\nWide 0x01"
    assert page.get_by_role("columnheader").last.bounding_box()["width"] < 130
    # A format that only other processors have is still understood.
    page.get_by_label("Filter small").fill("Wide")
    assert cells(page) == []


@needs_llvm
def test_an_imported_target(visit, tmp_path):
    page = visit(site_of(import_target("SystemZ", tmp_path).folder, tmp_path))
    assert page.locator(".families a").all_inner_texts() == [
        *("base 4", "base control flow 1", "base memory 1", "distinct-ops 1")
    ]
    page.get_by_role("link", name="distinct-ops").click()
    wait_for_title(page, "Instructions")
    [(name, _, old, new)] = cells(page)
    assert (name, old) == ("ark", "·")
    assert new.startswith("0xb9f8")
    page.get_by_role("gridcell").last.click()
    wait_for_title(page, "ark")
    assert page.get_by_label("Processor").input_value() == "z196"
    for words, name in {"store": "stg", "call": "brasl", "RR 0x1d": "dr"}.items():
        page.get_by_label("Search").fill(words)
        wait_for_title(page, f"Results for “{words}”")
        assert page.locator(".found a:has(.summary) b").all_inner_texts() == [name]
