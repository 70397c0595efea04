"""Random instruction sets give the bytes and the text of a plain model, in Python and in C.

python -m tests.instructions.test_random_sets 100 200    # tries these seeds instead
"""

import re
import sys
import tempfile
from pathlib import Path

import pytest

from tests.instructions.mutations import mutated_bytes, mutated_text
from tests.instructions.random_sets import RandomSet
from tests.support.instructions import Refusal, from_text


def retyped(rng, text):
    """Return the same instruction in another case, spacing and base."""
    text = re.sub(r"(?<![\w.])\d+(?![\w.])", lambda n: rng.choice([hex, bin, str])(int(n[0])), text)
    text = re.sub(
        r", |[\[\]:]", lambda mark: rng.choice(["{}", " {}\t"]).format(mark[0].strip()), text
    )
    return rng.choice([str.upper, str.lower])(text) + rng.choice(["", " ", "; x", " /* y */"])


def check_against_the_model(machine, samples, rng):
    codes = [sample.data for sample in samples]
    assert machine.texts(codes) == [sample.text for sample in samples]
    assert machine.texts(codes, aliases=False) == [sample.plain for sample in samples]
    legal = [sample for sample in samples if sample.text]
    assert len(samples) / 10 < len(legal) < len(samples)
    for sample, found in zip(legal, machine.decode([s.data for s in legal]), strict=True):
        assert found.fields.items() - sample.fields.items() == {("op", sample.data[0])}
    lines = {line: s.tidy for s in legal for line in (s.text, s.plain, retyped(rng, s.text))}
    assert dict(zip(lines, machine.assemble(list(lines)), strict=True)) == lines
    return legal


def check_damaged_input(machine, legal, rng):
    """Whatever is taken, as bytes or as text, must come back from its text."""
    texts = [sample.text for sample in legal]
    lines = [mutated_text(rng, text, texts) for text in texts * 3]
    # C counts columns in bytes, and Python in characters.
    found = machine.assemble([line for line in lines if line.isascii() or "/*" not in line])
    taken = [code for code in found if code and type(code) is not Refusal]
    assert None not in machine.texts(taken)
    decoded = machine.decode([mutated_bytes(rng, sample.data) for sample in legal] + taken)
    printed = [it.text() for it in decoded if it]
    assert machine.texts(machine.assemble(printed)) == printed


def check_pieces(machine, codes, rng):
    """An operand's own text changes nothing. Both languages agree on another's, and on a miss."""
    found = [it for it in machine.pieces(codes) if it]
    own = [(it.data, at, each.text) for it in found for at, each in enumerate(it.operands)]
    pairs = zip(own, machine.replace(own), strict=True)
    assert [edit for edit, made in pairs if isinstance(made, bytes) and made != edit[0]] == []
    machine.replace([(data, at, rng.choice(own)[2]) for data, at, _ in own])
    machine.retarget([(it.data, rng.randrange(0x2000)) for it in found])
    machine.diagnose([code[: rng.randrange(9)] + rng.randbytes(rng.randrange(3)) for code in codes])


@pytest.mark.parametrize("seed", range(3))
def test_a_random_set(seed, tmp_path):
    model = RandomSet(seed)
    built = from_text(model.definitions(), tmp_path)
    for revision in model.revisions:
        machine, samples = built.on(revision), model.samples(revision, 300)
        legal = check_against_the_model(machine, samples, model.rng)
        check_damaged_input(machine, legal, model.rng)
        check_pieces(machine, [sample.data for sample in legal[:40]], model.rng)


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        print(seed, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            test_a_random_set(seed, Path(folder))
