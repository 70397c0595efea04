"""The main paths through the site and the report, in Firefox."""

import shutil

import pytest

from tablegen import diff
from tests.compare.support import TOY
from tests.site.firefox import DOWN, ENTER, started
from tests.site.support import CORES, saved, site_of

ACTIVE = ":focus [aria-selected] > :first-child"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not installed")
    with started(program, tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture(scope="module")
def cores(tmp_path_factory):
    return site_of(CORES, tmp_path_factory.mktemp("cores"))


def test_from_the_matrix_to_an_instruction_and_back(firefox, cores):
    firefox.open(cores, "view=instructions")
    firefox.click("[aria-rowindex='4'] > :nth-child(4)")
    firefox.expect("h1", "mul")
    firefox.expect(".heading select", "big")
    firefox.expect(".form .example", "mul r5, r6")
    firefox.back()
    firefox.expect(ACTIVE, "mul")
    firefox.type(".chooser input", "small")
    firefox.type(".chooser:has(.chip) :focus", "bigger")
    firefox.expect(".head button", "Instruction", "small", "bigger", "Family")


def test_a_search(firefox, cores):
    firefox.open(cores)
    firefox.type("#search", "double")
    firefox.expect(".found b", "add")
    firefox.type("#search", DOWN)
    firefox.type(":focus", ENTER)
    firefox.expect("h1", "add")
    firefox.back()
    firefox.expect(":focus b", "add")


def test_a_filter_an_open_row_and_the_place_in_a_long_table(firefox, many):
    firefox.open(many, "table=Many")
    firefox.type("[aria-label='Filter n']", ">=14000")
    firefox.expect("[role=status]", "1,000 of 15,000 rows")
    firefox.evaluate("document.querySelector('.grid').scrollTop = 2600")
    firefox.click("[aria-rowindex='104'] > :nth-child(2)")
    firefox.expect("aside dd:first-of-type", "row_14102")
    firefox.back()
    firefox.expect("aside")
    assert firefox.evaluate("document.querySelector('.grid').scrollTop") == 2600


def test_decoding(firefox, cores):
    firefox.open(cores, "view=decode&on=big")
    firefox.type("textarea", "9f 53 78 56 34 12")
    firefox.expect(".decoded", "eor r3, 0x12345678 sat")


def test_the_search_of_a_report(firefox, tmp_path):
    firefox.open(saved(tmp_path, diff(TOY, from_="small", to="big").render("html")))
    firefox.type("#search", "put")
    firefox.expect("[data-sheet][open] .body [role=row] > :nth-child(2)", "STORE")
