"""Fuzzes the assembler of whole programs with atheris.

    python -m tests.fuzz.fuzz_programs CORPUS_FOLDER -max_total_time=300 -rss_limit_mb=2048

Any exception is a fault, and so are bytes that do not come back from their listing. The tests run
the same check on seeded inputs.
"""

import contextlib
import re
import sys
import tempfile
from pathlib import Path

from tablegen.tools.code_file import CodeFile, text_file
from tablegen.tools.machines import Machines
from tablegen.tools.programs import Assembly
from tablegen.tools.source_listing import program_of
from tests.programs.support import HERE, loaded
from tests.programs.test_against_llvm import PROGRAMS
from tests.programs.test_mistakes import MISTAKES

SEEDS = [*PROGRAMS.values(), *(each[0] for each in MISTAKES), (HERE / "tile.s").read_text()]
_TOKEN = re.compile(r"[\w.$]+|\s+|.")
_TOKENS = sorted({token for seed in SEEDS for token in _TOKEN.findall(seed)})


def mutated(draw):
    """Return a seed with a few of its tokens changed."""
    tokens = _TOKEN.findall(draw.choice(SEEDS))
    for _ in range(draw.randint(1, 3)):
        at = draw.randrange(len(tokens) + 1)
        tokens[at : at + draw.randint(0, 2)] = draw.choices(_TOKENS, k=draw.randint(0, 2))
    return "".join(tokens).encode()


def check(data):
    """Assemble some text, and say whether it had no mistake."""
    name, on = ("amdgpu", "gfx942") if b"s_" in data else ("riscv", "rv64gc")
    machines, file = Machines(loaded(name), on, ()), text_file("in.s", b" " + data)
    assembly = Assembly(machines, file, 0, keeps_lines=True)
    assert all(found.where.line <= len(found.where.file.lines) for found in assembly.diagnostics)
    assert all(map(str, assembly.diagnostics))
    if assembly.failed:
        return False
    code = assembly.program().data
    assert sum(map(len, assembly.by_line())) == len(code)
    [listed] = CodeFile(machines, "in.bin", code[:400], raw=True)
    again = Assembly(machines, text_file("again.s", program_of(listed).encode()), None)
    assert again.program().data == code[:400]
    return True


def main(corpus, *options):
    import atheris

    corpus = Path(corpus).absolute()
    corpus.mkdir(exist_ok=True)
    for number, text in enumerate(SEEDS):
        Path(corpus, f"seed-{number}").write_text(text)
    atheris.instrument_all()
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=60", *options], check)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
