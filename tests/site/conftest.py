import shutil

import pytest


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="package")
def tab(browser):
    return browser.new_page(viewport={"width": 1300, "height": 800})


@pytest.fixture
def visit(tab):
    """Opens a file. The test fails if the page raises, logs or asks for anything else."""
    complaints, opened = [], set()

    def requested(request):
        if request.url.partition("#")[0] not in opened:
            complaints.append(request.url)

    def complained(problem):
        complaints.append(str(problem))

    def open_(path, state=""):
        opened.add(path.as_uri())
        tab.goto("about:blank")
        tab.goto(f"{path.as_uri()}#{state}")
        return tab

    listeners = {"request": requested, "pageerror": complained, "console": complained}
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.emulate_media(color_scheme="light")
    yield open_
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert complaints == []
