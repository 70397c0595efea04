"""What real tools print, pasted into the view that decodes bytes, against `disasm --hex`."""

import json
import random
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from measure.llvm import run
from tablegen.tools.hex_text import HexReader
from tests.files import pastes
from tests.files.conftest import command, rows  # noqa: F401
from tests.files.pastes import MACHINES, PASTED
from tests.site.support import cells, site_of
from tests.support import ROOT

# The fixture `command` moves to an empty folder, where the tools write.
pytestmark = [*pastes.needs_all_tools, pytest.mark.usefixtures("command")]


@pytest.fixture
def decoder(visit, site, tmp_path):
    """Opens the view for a processor."""

    def opened(on, source="amdgpu", state=""):
        file = site_of(source, tmp_path) if isinstance(source, Path) else site(source)
        return visit(file, f"view=decode&on={on}&{state}")

    return opened


@pytest.fixture
def printed(rows):  # noqa: F811
    """Gives the cells that a listing should have, from what `disasm` prints."""

    def listed(source, on, *arguments, **expected):
        found = rows(source, "--on", on, "--address=0", *arguments, **expected)
        return [
            [hex(row["address"]), bytes.fromhex(row["bytes"]).hex(" "), row["text"], target(row)]
            for row in found
            if row["kind"] == "instruction"
        ]

    return listed


def target(row):
    return "" if row["target"] is None else hex(row["target"])


def listings(page, texts):
    """Return the same cells for each text. Pasting each would take ten times as long."""
    script = """async texts => {
        const decoder = new Decoder(await unpacked("decoder"));
        const { machine } = requestIn(currentState(), decoder);
        return JSON.stringify(texts.map(text => {
            const runs = hexRuns(text, decoder.plan, null).filter(run => !run.asWords);
            const { lines } = new Listing(decoder, machine, runs);
            return lines.filter(line => line.kind === "instruction").map(line => [
                hex(line.address), hexBytes(line.data), line.text,
                isGiven(line.target) ? hex(line.target) : "",
            ]);
        }));
    }"""
    return json.loads(page.evaluate(script, texts))


def paste(page, text):
    page.get_by_role("textbox").fill(text)
    return cells(page)


@pytest.mark.parametrize("on", MACHINES)
def test_each_tool_s_output_is_read_as_the_command_reads_it(decoder, printed, on):
    source, *_, tools = MACHINES[on]
    pastes.make_code(on)
    page, code = decoder(on, source), [row[:3] for row in printed(source, on, "text")]
    for tool in tools:
        shown = run(*tool)
        expected = printed(source, on, "--hex", stdin=shown)
        assert [row[:3] for row in expected] == code
        assert listings(page, [each(shown) for each in PASTED]) == [expected] * len(PASTED), tool
    for tool in (["xxd"], ["xxd", "-p", "-c", "5"], ["od", "-An", "-tx1"]):
        assert [row[:3] for row in paste(page, run(*tool, "text"))] == code, tool
        assert page.locator(".notice").count() == 0


def test_gnu_objdump_with_spaces_for_tabs_has_its_addresses_and_targets(decoder):
    pastes.make_code("rv64gc")
    shown = run("riscv64-linux-gnu-objdump", "-d", "--adjust-vma=0xffffffff80000000", "a.o")
    page, lines = decoder("rv64gc", "riscv"), re.findall(r"^(\w+):\t.*?\t(.*)", shown, re.M)
    found = paste(page, shown.expandtabs())
    assert [row[0] for row in found] == [f"0x{address}" for address, _ in lines]
    assert found[1][2] == "fadd.s fa0, fa1, fa2"
    assert found[4][3] == "0x" + re.fullmatch(r"beqz\ta0,(\w+) <f>", lines[4][1])[1]
    assert paste(page, shown.expandtabs().splitlines()[8]) == []
    assert page.locator(".decoded").inner_text() == "fadd.s fa0, fa1, fa2"


@pytest.mark.parametrize(
    ("on", "marked"),
    [
        ("gfx1250", ["0x14", "?? ?? a1 bf", "s_cbranch_scc0 f"]),
        ("rv64gc", ["0xc", "?? ??", "beqz a0, f"]),
    ],
)
def test_a_line_with_a_fixup_is_marked(decoder, printed, on, marked):
    source, shown = MACHINES[on][0], pastes.encodings(on)
    page = decoder(on, source)
    found = paste(page, shown)
    expected = printed(source, on, "--hex", stdin=shown, status=1, says="a fixup")
    assert [row[:3] for row in found if not row[-1]] == [row[:3] for row in expected]
    first, _ = (row for row in found if "fixup" in row[-1])
    assert first[:3] == marked
    assert page.locator(".notice").count() == 0


def test_single_lines_are_read_in_the_command_s_order(decoder, printed):
    page = decoder("gfx942")
    order = page.get_by_label("Runs of digits are")
    for line, given, text in pastes.LINES:
        order.select_option(given or "")
        paste(page, line)
        assert page.locator(".decoded").inner_text() == text
    for line, *readings in pastes.AMBIGUOUS:
        for given, reading in zip(("bytes", "words"), readings, strict=True):
            order.select_option("")
            paste(page, line)
            assert "the order is ambiguous" in page.locator(".notice").first.inner_text()
            assert page.locator(".decoded").count() == 0
            page.get_by_role("button", name=f"Read them as {given}").click()
            assert page.locator(".decoded").inner_text().startswith(reading)
    Path("text").write_bytes(pastes.SPARSE)
    dumps = [run(*tool, "text") for tool in pastes.WITH_STARS]
    assert listings(page, dumps) == [printed("amdgpu", "gfx942", "text")] * len(dumps)


def test_a_garbled_line_has_the_same_bytes_as_for_the_command(decoder):
    lines = pastes.garbled(3000)
    riscv = SimpleNamespace(parcel=2, big_endian=False, high_parcel_first=False)
    script = """async lines => {
        const reader = new HexReader(await unpacked("decoder"), "words");
        return JSON.stringify(lines.map(line => reader.read(line)).map(found => [
            found.kind, hexBytes(found.data), `${found.address ?? "None"}`, found.isRelocated,
        ]));
    }"""
    found = json.loads(decoder("rv64gc", "riscv").evaluate(script, lines))
    for line, own in zip(lines, found, strict=True):
        read = HexReader(riscv, "words").read(line)
        assert own == [read.kind, read.data.hex(" "), str(read.address), read.is_relocated], line
    assert len({kind for kind, *_ in found}) > 5


def test_wave64_stays_when_the_processor_changes(decoder):
    target = ("-triple=amdgcn", "-mcpu=gfx1031", "-mattr=+wavefrontsize64")
    text = "v_cmp_eq_u32_e32 vcc, v1, v2"
    page = decoder("gfx1030")
    paste(page, run("llvm-mc-22", *target, "-show-encoding", stdin=text))
    assert "vcc_lo" in page.locator(".decoded").inner_text()
    page.locator("main").get_by_text("Features").click()
    page.get_by_label("wavefrontsize64").check()
    page.get_by_label("Processor").select_option("gfx1031")
    assert page.locator(".decoded").inner_text() == text
    assert "vcc_lo" not in page.locator(".revisions").inner_text()
    page.get_by_role("button", name="gfx1032").click()
    assert page.locator(".decoded").inner_text() == text
    assert page.get_by_label("wavefrontsize64").is_checked()


def test_a_feature_that_the_processor_cannot_have_says_why(decoder, command):  # noqa: F811
    page = decoder("rv64", "riscv", "features=+zfinx&bytes=53f5c500")
    assert page.locator(".decoded").inner_text() == "fadd.s a0, a1, a2"
    page.get_by_label("Processor").select_option("rv64gc")
    said = page.locator(".notice").inner_text()
    why = re.fullmatch(r"rv64gc cannot have \+zfinx: (.*)\. Use its own features", said)[1]
    assert why in command("disasm", "riscv", "--on", "rv64gc", "--features=+zfinx", "--hex")[2]
    page.get_by_role("button", name="Use its own features").click()
    assert page.locator(".decoded").inner_text() == "fadd.s fa0, fa1, fa2"


@pytest.mark.parametrize(("name", "on", "mask"), [("avr", "", 0xFF), ("banked", "new", 0x77)])
def test_random_code_has_the_command_s_targets_and_contexts(decoder, printed, name, on, mask):
    source = ROOT / f"tests/instructions/{name}.yaml"
    page = decoder(on, source)
    on = page.get_by_label("Processor").input_value()
    Path("text").write_bytes(bytes(byte & mask for byte in random.Random(1).randbytes(4000)))
    dump = run("xxd", "-o", "0xff00", "text")
    expected = printed(source, on, "--hex", stdin=dump, status=1, says="no instruction")
    assert any(target or "/*" in text for *_, text, target in expected)
    assert listings(page, [dump]) == [expected]
