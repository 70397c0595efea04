"""What the tests share."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT / "tests" / "reference"
ATOMICS = ROOT / "tests" / "format1" / "atomics.yaml"

needs_llvm = pytest.mark.skipif(not shutil.which("llvm-config-22"), reason="needs LLVM 22")


def reference(name):
    """Read `tests/reference/<name>.gz`: a list for `.jsonl`, the document for `.json`."""
    text = gzip.decompress((REFERENCE / f"{name}.gz").read_bytes()).decode()
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in text.splitlines()]
    return json.loads(text)


def run_tablegen(*arguments, env=None, **options):
    """Run the command line of this checkout in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "tablegen", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        capture_output=True,
        encoding="utf-8",
        check=False,
        **options,
    )
