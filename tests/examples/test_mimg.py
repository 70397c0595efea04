"""The two disassemblers of image instructions, against llvm-mc."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from measure.subjects.processors.measure import LAYOUTS, REFERENCE_CPUS, assemble, read
from tests.support import ROOT, reference
from tests.support.generated import AMDGPU_TABLES, generated

SCRIPT = ROOT / "examples" / "mimg_disasm.py"
GROUPS = {g["cpus"][0]: g for g in reference("processors/images.json") if g["opcodes"]}
REFUSAL = "; cannot decode"
GATHER = "0502d6f0916f0618772f0000"
GATHER_TEXT = (
    "image_gather4_o v[111:112], [v145, v119, v47], s[24:31], s[24:27] "
    "dmask:0x2 dim:SQ_RSRC_IMG_2D d16"
)


def package():
    return Path(generated(AMDGPU_TABLES).module("encodings").__file__).parent


def run(script, *arguments, stdin, **environment):
    # Without site-packages, nothing but the standard library and the package can be imported.
    command = [sys.executable, "-S", script, *arguments]
    return subprocess.run(
        command, input=stdin, capture_output=True, env=os.environ | environment, check=False
    )


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    """A copy of the example beside freshly generated code, as the two stand in the repository."""
    root = tmp_path_factory.mktemp("mimg")
    shutil.copytree(package(), root / "generated" / "python" / "amdgpu")
    (root / "examples").mkdir()
    return shutil.copy(SCRIPT, root / "examples")


def disassemble(script, cpu, cases, *flags):
    lines = "".join(case["bytes"] + "\n" for case in cases)
    done = run(script, "--cpu", cpu, *flags, stdin=lines.encode())
    assert (done.returncode, done.stderr) == (0, b"")
    return zip(cases, done.stdout.decode().splitlines(), strict=True)


@pytest.mark.parametrize("cpu", REFERENCE_CPUS)
def test_the_text_of_every_case_is_printed(script, cpu):
    for case, line in disassemble(script, cpu, reference(f"encodings/{cpu}.jsonl"), "--all"):
        texts = line.split(" | ")
        assert case["asm"] in texts
        if "dim:" in case["asm"] and not re.search("_nortn|_V8_gfx1[01]", case["opcode"]):
            assert texts[0] == case["asm"]


def has_stray_address(code, text):
    """Whether a GFX12 instruction sets an address field that its text has no use for."""
    word = int.from_bytes(bytes.fromhex(code), "little")
    layout = "gfx12_vsample" if word >> 29 & 1 else "gfx12_vimage"
    used = len(re.findall(r" \[?v[\d\[]", text)) - 1
    fields = LAYOUTS[layout]["fields"]
    return any(read(word, fields.get(f"vaddr{slot}", [])) for slot in range(used, 5))


@pytest.mark.parametrize("cpu", [cpu for cpu, group in GROUPS.items() if group["disassembled"]])
def test_random_instructions_read_as_in_llvm(script, cpu):
    for case, text in disassemble(script, cpu, GROUPS[cpu]["disassembled"]):
        if text == case["asm"]:
            continue
        assert not case["exact"], (case, text)
        if text.startswith(REFUSAL):
            continue
        if case["asm"] is None:
            assert cpu.startswith("gfx12"), (case, text)
            assert has_stray_address(case["bytes"], text), (case, text)
        else:
            assert re.match("image_(sample|gather).*MSAA", text), (case, text)


@pytest.mark.skipif(not shutil.which("llvm-mc-22"), reason="needs llvm-mc-22")
@pytest.mark.parametrize("cpu", GROUPS)
def test_every_reading_assembles_to_the_bytes(script, cpu):
    lines = disassemble(script, cpu, GROUPS[cpu]["assembled"], "--all")
    pairs = [(text, case["bytes"]) for case, line in lines for text in line.split(" | ")]
    answers = assemble(22, cpu, [text for text, _ in pairs])
    assert [answer and answer[:2] for answer in answers] == pairs


def test_it_says_what_it_cannot_decode_and_goes_on(script):
    lines = [b"xyz", b"\xff", b"", b"000080bf", GATHER[:16].encode(), GATHER.encode() + b"00"]
    lines += [b"00012cf000000000", b"000f00f000fe0000", GATHER.upper().encode() + b"\r"]
    done = run(script, "--cpu", "gfx1100", stdin=b"\n".join(lines), PYTHONUTF8="1")
    unknown = "not one image instruction of gfx1100"
    assert (done.returncode, done.stderr) == (0, b"")
    printed = done.stdout.decode().splitlines()
    assert printed[0].startswith(f"{REFUSAL} 'xyz': non-hexadecimal")
    assert printed[1].startswith(f"{REFUSAL} '\\ufffd': non-hexadecimal")
    assert printed[2:] == [
        f"{REFUSAL} '': {unknown}",
        f"{REFUSAL} '000080bf': {unknown}",
        f"{REFUSAL} '{GATHER[:16]}': {unknown}",
        f"{REFUSAL} '{GATHER}00': {unknown}",
        f"{REFUSAL} '00012cf000000000': no variant of image_atomic_cmpswap has these sizes",
        f"{REFUSAL} '000f00f000fe0000': there is no register v257",
        GATHER_TEXT,
    ]


def test_a_processor_without_images_is_refused(script):
    done = run(script, "--cpu", "gfx1250", stdin=b"")
    assert done.returncode == 2
    assert b"invalid choice: 'gfx1250'" in done.stderr


def test_it_takes_the_package_from_the_path(script, tmp_path):
    alone, path = shutil.copy(script, tmp_path), Path(script).parents[1] / "generated" / "python"
    done = run(alone, "--cpu", "gfx1100", stdin=GATHER.encode(), PYTHONPATH=str(path))
    assert done.stdout.decode() == GATHER_TEXT + "\n"


def test_the_c_example():
    example = (ROOT / "examples" / "mimg_decode.c").read_text(encoding="utf-8")
    call = 'int main(void) { return example(2, (char *[]){"mimg_decode", "gfx1200"}); }\n'
    source = example.replace("int main(", "static int example(") + call
    cases = [c for c in reference("encodings/gfx1200.jsonl") if "_nortn" not in c["opcode"]]
    lines = [case["bytes"] for case in cases] + ["", "zz", "abc", cases[0]["bytes"][:-2]]
    printed = generated(AMDGPU_TABLES).run_c(source, "\n".join(lines)).splitlines()
    expected = []
    for case in cases:
        data, *address = re.findall(r"\bv\[?(\d+)", case["asm"])
        registers = f"data from {data}, address from {' '.join(address)}"
        expected.append(f"{case['opcode']}, 12 bytes, {registers}")
    assert printed == expected + ["cannot decode"] * 4
