import shutil
import subprocess

import pytest

from tests.support import ROOT, run_tablegen


@pytest.mark.skipif(not shutil.which("rustc"), reason="needs rustc")
def test_the_rust_output_compiles_and_answers(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "rust_output", tmp_path / "rust output")
    built = run_tablegen("build", ".", "-o", "generated", cwd=folder)
    assert built.returncode == 0, built.stderr
    subprocess.run(["rustc", "-D", "warnings", "main.rs"], cwd=folder, check=True)
    answers = subprocess.check_output([folder / "main", "mul", "2", "3", "div"], text=True)
    assert answers.splitlines() == [
        'mul 0x10 Multiplier commutes=true: the "low" half of a * b',
        "sub 0x02 Alu commutes=false: a - b",
        "3: unknown",
        "div: unknown",
    ]

    codes = [
        "x0121",
        "x10f0ff",
        "x20f300ff",
        "x2013007f",
        "x0231",
        "x0230",
        "x20f300",
        "x0321",
        "x012",
    ]
    decoded = subprocess.check_output([folder / "main", *codes], text=True)
    assert decoded.splitlines() == [
        "add a=1 b=2 (2 bytes)",
        "mul a=0 b=15 (2 bytes)",
        "addi a=3 b=-2 (4 bytes)",
        "addi a=3 b=4066 (4 bytes)",
        "sub a=1 b=3 (2 bytes)",
        "neg b=3 (2 bytes)",
        *(f"{code}: unknown" for code in codes[6:]),
    ]
