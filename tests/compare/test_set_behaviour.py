"""Judges the diff of an instruction set by what its generated module does after a random edit."""

import random
import re
from collections import Counter

import tablegen
from tablegen import diff
from tests.compare.test_sets import BREAKING, HARMLESS, SET
from tests.support.instructions import InstructionSet

EDITS = [edit for edit, _ in (*HARMLESS.values(), *BREAKING.values())]
WORDS = ["one", "two", "mul", "extra", "true", "false", "rw", "w", "dst", "src", "hi", "lo"]
TYPED = ["plus r0, r3.lo", "add r1, #2", "add r1, 0x1234", "mov r0, 1", "inc sp", "mac r1, 3"]


def mutated(rng, text):
    """Return `text` after one of the listed edits, or with one number or word exchanged."""
    if rng.random() < 0.4:
        edit = rng.choice(EDITS)
        for old, new in zip(edit[::2], edit[1::2], strict=True):
            text = text.replace(old, new)
        return text
    found = rng.choice(list(re.finditer(rf"\d\b|\b({'|'.join(WORDS)})\b", text)))
    new = rng.choice(WORDS) if found[1] else str(rng.randrange(10))
    return text[: found.start()] + new + text[found.end() :]


def machines_of(text, folder):
    """Build `text`. Returns its model, and each machine with one feature added or none."""
    folder.mkdir()
    (folder / "cpu.yaml").write_text(text)
    model = tablegen.load(folder / "cpu.yaml")
    tablegen.build(model, folder, emit=["python"])
    isa = InstructionSet(folder, "cpu", model.instruction_set().module).isa
    return model, {
        (revision.name, str(feature)): isa.Machine(revision, add=[feature] * (feature is not None))
        for revision in isa.Revision
        for feature in (None, *isa.Feature)
    }


def decoded(machine, code):
    found = machine.decode(code)
    return found and (
        found.text(),
        found.text(aliases=False),
        found.mnemonic.name,
        found.layout.name,
        found.size,
    )


def used(machine, code):
    found = machine.decode(code)
    return found and {(side, r.name) for side in ("reads", "writes") for r in getattr(found, side)}


def assembled(machine, text):
    try:
        return machine.assemble(text)
    except ValueError:
        return None


def answers_of(machines, codes, texts):
    return {
        (name, ask, question): ask(machine, question)
        for name, machine in machines.items()
        for ask, questions in ((decoded, codes), (used, codes), (assembled, texts))
        for question in questions
    }


def test_the_verdict_follows_the_generated_module(tmp_path, seeds=range(40)):
    rng, source, seen = random.Random(0), SET.read_text(), Counter()
    old, machines = machines_of(source, tmp_path / "old")
    # Bytes as an assembler writes them, with unused bits clear.
    random_codes = [rng.randbytes(4) for _ in range(700)]
    printed = {
        found[1] for m in machines.values() for c in random_codes if (found := decoded(m, c))
    }
    texts = [*rng.sample(sorted(printed), 30), *TYPED, "mov r0, r0.lo", "mov_b16 r0, r0.lo"]
    codes = {assembled(machine, text) for machine in machines.values() for text in texts} - {None}
    before = answers_of(machines, codes, texts)
    for seed in seeds:
        try:
            new, machines = machines_of(mutated(random.Random(seed), source), tmp_path / str(seed))
        except tablegen.TablegenError:
            continue
        after = answers_of(machines, codes, texts)
        lost = [
            question
            for question, answer in before.items()
            if answer
            and not (
                answer <= (after.get(question) or set())
                if question[1] is used
                else answer == after.get(question)
            )
        ]
        breaks = bool(diff(old, new, breaking=True))
        assert breaks or not lost, (seed, lost[0])
        assert diff(old, new) or before == after, seed
        seen[bool(lost), breaks] += 1
    assert seen[True, True] >= 6 and seen[False, False] >= 3
