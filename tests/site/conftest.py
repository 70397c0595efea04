import shutil
from functools import cache

import pytest

from tablegen.site.browser import render_site
from tests.compare.support import TOY
from tests.site.support import DESKTOP, saved, site_of
from tests.support.models import evaluated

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


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    # The headless shell, without a graphics process, takes half the time.
    programs = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    program = next(filter(None, programs), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="package")
def tab(browser):
    page = browser.new_page()
    page.set_default_timeout(60_000)
    return page


@pytest.fixture(scope="package")
def toy(tmp_path_factory):
    return site_of(TOY, tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="package")
def many(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    (folder / "many.yaml").write_text(MANY)
    return site_of(folder / "many.yaml", folder)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Gives the page of a bundled set. A file that asks belongs in `TOGETHER`, to share it."""

    @cache
    def built(name):
        return saved(tmp_path_factory.mktemp(name), render_site(evaluated(name).model))

    return built


@pytest.fixture
def visit(tab):
    """Opens a file. The test fails if the page raises, logs or asks for anything else."""
    complaints, opened = [], set()

    def requested(request):
        if request.url.partition("#")[0] not in opened:
            complaints.append(request.url)

    def complained(problem):
        complaints.append(str(problem))

    def open_(path, state="", size=DESKTOP):
        opened.add(path.as_uri())
        tab.goto("about:blank")
        tab.set_viewport_size(size)
        tab.goto(f"{path.as_uri()}#{state}")
        tab.locator("h1").wait_for()
        return tab

    listeners = {"request": requested, "pageerror": complained, "console": complained}
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.emulate_media(color_scheme="light", media="screen")
    yield open_
    tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert complaints == []
