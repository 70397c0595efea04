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
