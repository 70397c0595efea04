"""Fuzzes the generated C of an instruction set with libFuzzer, under ASan and UBSan.

    CC=clang python -m tests.fuzz.fuzz_instructions riscv CORPUS_FOLDER -max_total_time=300

A number instead of the definitions stands for the random set with that seed. The tests run the same
checks on some seeded inputs, with any compiler.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.instructions.random_sets import RandomSet
from tests.support.c_side import SANITIZERS, WARNINGS
from tests.support.instructions import built, from_text


def compile_fuzzer(instructions, program, *options):
    stem = instructions.folder / "c" / instructions.package / instructions.module
    numbers = ",".join(str(int(revision)) for revision in instructions.isa.Revision)
    defines = [f'-DHEADER="{stem}.h"', f"-DISA(name)={instructions.package}_##name"]
    compiler = [os.environ.get("CC", "cc"), "-std=c99", *WARNINGS, *SANITIZERS, *options]
    files = [Path(__file__).with_suffix(".c"), f"{stem}.c"]
    subprocess.run(
        [*compiler, *defines, f"-DREVISIONS={numbers}", *files, "-o", program], check=True
    )


def seeds(isa, rng, tries):
    """Yield the first bytes of an input, with the code and the text of an instruction."""
    machines = [isa.Machine(revision) for revision in isa.Revision]
    for _ in range(tries):
        at = rng.randrange(len(machines))
        # Few bits set, so that reserved ones are often zero.
        data = bytes(
            rng.getrandbits(8) & rng.choice([0, 0x11, 0xFF, 0xFF]) for _ in range(isa.MAX_BYTES)
        )
        if found := machines[at].decode(data):
            yield bytes([at, rng.choice([255, rng.randrange(16)]), rng.randrange(24)]), found


def main(source, corpus, *options):
    with tempfile.TemporaryDirectory() as scratch:
        if source.isdecimal():
            instructions = from_text(RandomSet(int(source), 200).definitions(), Path(scratch))
        else:
            instructions = built(source)
        Path(corpus).mkdir(exist_ok=True)
        for start, found in seeds(instructions.isa, random.Random(0), 200_000):
            name = f"{int(found.mnemonic)}-{found.size}"
            Path(corpus, f"{name}-code").write_bytes(start + found.data)
            Path(corpus, f"{name}-text").write_bytes(start + found.text().encode())
        compile_fuzzer(instructions, Path(scratch, "fuzzer"), "-fsanitize=fuzzer", "-g", "-O1")
        command = [Path(scratch, "fuzzer"), corpus, "-max_len=1200", "-timeout=10", *options]
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
