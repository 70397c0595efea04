"""The docs of instructions on their pages and in the search, in Chromium."""

import pytest

from tests.site.support import first_cells, site_of
from tests.support import ROOT


@pytest.fixture(scope="module")
def meant(tmp_path_factory):
    return site_of(ROOT / "tests/instructions/meant.yaml", tmp_path_factory.mktemp("meant"))


def test_a_page_says_what_its_instruction_does(visit, meant):
    assert visit(meant, "instruction=cvt8").locator(".meaning").all_inner_texts() == [
        "Converts an FP8 value to a float. On ant bee",
        "Converts an FP8 value in the OCP format to a float. On cow doe",
    ]
    page = visit(meant, "instruction=sub")
    assert page.locator(".meaning").all_inner_texts() == ["Takes away."]
    assert page.locator(".form .lead").all_inner_texts() == ["Takes a constant away."]


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("convert+fp8", ["cvt8"]),
        ("ocp+convert", ["cvt8"]),
        ("float+cvt", ["cvt16", "cvt8"]),
        ("convert+away", []),
    ],
)
def test_the_search_finds_the_words_of_a_doc_in_any_order(visit, meant, words, names):
    assert visit(meant, f"q={words}").locator(".found b").all_inner_texts() == names
    for chosen in ("", "&on=doe"):
        assert first_cells(visit(meant, f"view=instructions&q={words}{chosen}")) == names


def test_a_name_comes_before_a_doc(visit, meant):
    found = visit(meant, "q=l&all=1").locator(".found b").all_inner_texts()
    assert found.index("idle") < found.index("cvt8")
