"""The C example that decodes image instructions, against llvm-mc."""

import re

from tests.support import ROOT, reference
from tests.support.generated import AMDGPU_TABLES, generated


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
