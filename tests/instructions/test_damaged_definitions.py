"""Definitions with a slip in them give a message with a position, or else code that runs.

python -m tests.instructions.test_damaged_definitions 100 200    # tries these seeds instead
"""

import contextlib
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pytest

import tablegen
from tests.instructions.mutations import mutated_text
from tests.support import ROOT
from tests.support.instructions import from_text

HERE = Path(__file__).parent
GOOD = [HERE / "toy.yaml", HERE / "systemz.yaml", ROOT / "examples" / "msp430" / "tablegen.yaml"]
GOOD += [ROOT / "tests" / "format1" / "instruction_set" / "tablegen.yaml"]
ODD = ["~", "0", "1", "-1", "63", "64", "4096", str(2**64), "true", "''", "null", "[]", "{}", "é"]
ODD += ["=null", "=[]", "=1 << 99", "=name", "=base", "x", "r", "op", "name", "target", "' '"]
_VALUE = re.compile(r"(?<=: )[^,{}\[\]\n\"']+|\"[^\"\n]*\"")


def damaged(rng, text, donors):
    lines = text.splitlines()
    at, how = rng.choice([n for n, line in enumerate(lines) if line.strip()]), rng.random()
    if how < 0.15:
        lines[at : at + 1] = lines[at : at + 1] * rng.choice([0, 2])
    elif how < 0.35:
        lines[at] = mutated_text(rng, lines[at], [line for line in lines if line], ODD)
    else:
        # A whole word or a whole value, which most often leaves the YAML well-formed.
        pattern = _VALUE if how < 0.65 else re.compile(r"\w+")
        old = rng.choice(list(pattern.finditer(text)))
        new = rng.choice(
            ODD if rng.random() < 0.4 else pattern.findall(rng.choice([text, *donors]))
        )
        return text[: old.start()] + new + text[old.end() :]
    return "\n".join(lines)


def run(isa, rng):
    for machine in map(isa.Machine, isa.Revision):
        for it in machine.walk(rng.randbytes(200)):
            if type(it) is isa.Instruction:
                assert machine.length(it.data) == it.size
                assert {*it.reads, *it.writes} >= {o for o in it.operands[:1] if len(o) > 1}
                # The text may be ambiguous now, so only a refusal or some bytes are promised.
                with contextlib.suppress(isa.AssemblyError):
                    machine.assemble(it.text())


def outcome(text, folder, rng):
    try:
        run(from_text(text, folder).isa, rng)
    except tablegen.TablegenError as failure:
        assert re.match(r"\S+\.yaml:\d+:\d+: error: ", str(failure))
        return "refused"
    return "built"


@pytest.mark.parametrize("seed", [0])
def test_a_slip_is_a_message_or_harmless(seed, tmp_path):
    rng, outcomes = random.Random(seed), Counter()
    donors = [re.sub(r" *include:.*\n|(?m:^ *#.*\n)", "", path.read_text()) for path in GOOD]
    for number in range(120):
        text = damaged(rng, rng.choices(donors, [4, 1, 1, 3])[0], donors)
        if "instruction_set:" in text:
            print(tmp_path / str(number))
            outcomes[outcome(text, tmp_path / str(number), rng)] += 1
    assert outcomes["refused"] > 40 and outcomes["built"] > 5


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        test_a_slip_is_a_message_or_harmless(seed, Path(tempfile.mkdtemp()))
