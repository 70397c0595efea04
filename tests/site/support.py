"""Makes pages, and reads what they show."""

import csv
import io
import json

import tablegen
from tablegen.site.browser import render_site
from tests.support import ROOT

CORES = ROOT / "tests/site/cores.yaml"
DESKTOP = {"width": 1300, "height": 800}
PHONE = {"width": 375, "height": 553}


def saved(folder, text, name="index.html"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def site_of(source, folder, name="index.html", **parameters):
    return saved(folder, render_site(tablegen.load(source, parameters)), name)


def cells(within, rows=".body [role=row]"):
    """Return the text of each cell. A note is on a line of its own."""
    script = "rows => rows.map(row => [...row.children].map(cell => cell.innerText))"
    return within.locator(rows).evaluate_all(script)


def first_cells(within):
    return [row[0].partition("\n")[0] for row in cells(within)]


def tally(page):
    return page.get_by_role("status").inner_text()


def remarks(page):
    return page.locator(".remarks").inner_text()


def wait_for_title(page, title):
    page.get_by_role("heading", level=1, name=title, exact=True).wait_for()


def move_to(page, state, title):
    """Follow a link, which is quicker than opening a large page again."""
    page.evaluate("state => location.hash = state", state)
    wait_for_title(page, title)


def focused(page):
    """Return the label of what has the focus, or else its first line."""
    script = "each => each.ariaLabel ?? each.innerText.split('\\n')[0]"
    return page.locator(":focus").evaluate(script)


def matrix_cell(page, name, column):
    """Return the cell in an instruction's row, under a header."""
    headers = [text.partition("\n")[0] for text in page.locator(".head button").all_inner_texts()]
    row = page.get_by_role("row").filter(has=page.get_by_role("link", name=name, exact=True))
    return row.get_by_role("gridcell").nth(headers.index(column))


def downloaded(within, page=None):
    """Return the rows of the file that the button CSV gives."""
    with (page or within).expect_download() as download:
        within.get_by_role("button", name="CSV").click()
    text = download.value.path().read_bytes().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


def clipboard(page):
    """Return what a paste gives."""
    box = page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
    box.focus()
    page.keyboard.press("Control+v")
    return box.evaluate("box => (box.remove(), box.value)")


def boxes(within):
    """Return each box of a diagram: its label, the numbers above its ends, and its digits."""
    script = """boxes => boxes.map(box => {
        const { left, right } = box.getBoundingClientRect();
        const bits = [...box.closest(".strip").querySelectorAll(".ruler i")].filter(bit => {
            const place = bit.getBoundingClientRect();
            return left < place.left + place.width / 2 && place.left + place.width / 2 < right;
        });
        const digits = box.querySelector(".digits")?.textContent ?? "";
        return [box.firstChild.textContent, +bits[0].textContent, +bits.at(-1).textContent, digits];
    })"""
    return [tuple(box) for box in within.locator(".strip .box").evaluate_all(script)]


def decoded_in(page, revision, features, codes):
    """Return the text and the size that a site's decoder gives each, or None."""
    script = """async ([revision, features, codes]) => {
        const decoder = new Decoder(await unpacked("decoder"));
        const reference = await unpacked("pages");
        const machine = decoder.machine(revision, features);
        return JSON.stringify(codes.split(" ").map(code => {
            const bytes = bytesOfDigits(code);
            const found = decoder.print(machine, bytes);
            if (!found) return null;
            const { mnemonic, size } = decoder.print(machine, bytes, false);
            const drawn = formOfBytes(mnemonic, bytes.slice(0, size), revision, reference);
            return drawn ? [found.text, found.size] : ["no form to draw"];
        }));
    }"""
    answers = page.evaluate(script, [revision, features, " ".join(map(bytes.hex, codes))])
    return [answer and tuple(answer) for answer in json.loads(answers)]
