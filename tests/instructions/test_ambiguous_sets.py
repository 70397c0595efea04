"""In a set that is ambiguous on purpose, no printed line assembles to other bytes.

python -m tests.instructions.test_ambiguous_sets 100 200    # tries these seeds instead, in Python
"""

import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import tablegen
from tests.instructions.ambiguous_sets import OPCODES, definitions
from tests.support.instructions import InstructionSet, Refusal

CODES = [bytes([low, op]) for op in range(OPCODES) for low in range(128)]


def judge(seed, folder, in_c=False):
    """Check one set, and return what kind it turned out to be."""
    (folder / "toy.yaml").write_text(definitions(seed))
    model = tablegen.load(folder / "toy.yaml")
    try:
        tablegen.build(model, folder / str(seed), emit=["python", "c"][: 1 + in_c])
    except tablegen.TablegenError:
        return "refused"
    warnings, built = model.warnings(), InstructionSet(folder / str(seed), "toy")
    # A line that is ambiguous on some machine, unless the very mnemonic settles it.
    examples = {
        found[1]
        for warning in warnings
        if "refuses" in str(warning) and (found := re.match("'(.*)' can mean", warning.message))
    }
    shown_to_be_so, is_any_refused = set(), False
    for machine in map(built.on, ["narrow", "wide"]):
        printing = defaultdict(set)
        for code in CODES:
            for aliases in (False, True):
                if found := machine.python.disassemble(code, 0, aliases):
                    printing[found[0]].add(code)
        lines = [*printing, *examples - printing.keys()]
        results = machine.assemble(lines) if in_c else map(machine.assemble_in_python, lines)
        for line, result in zip(lines, results, strict=True):
            if type(result) is Refusal and "ambiguous" in result.reason:
                shown_to_be_so.add(line)
            if line in printing:
                assert type(result) is Refusal or {result} == printing[line], (seed, line)
                assert type(result) is not Refusal or warnings, (seed, line, result)
                is_any_refused |= type(result) is Refusal
    # Where pieces run together, a line may be refused before it gets as far as its second meaning.
    assert examples <= shown_to_be_so or any("side by side" in w.message for w in warnings), seed
    return "ambiguous" if is_any_refused else "warned" if warnings else "clear"


def test_random_sets(tmp_path):
    kinds = {seed: judge(seed, tmp_path) for seed in range(30)}
    counts = Counter(kinds.values())
    assert counts["ambiguous"] >= 10 and counts["clear"] >= 3, counts
    for seed in [seed for seed, kind in kinds.items() if kind == "ambiguous"][:2]:
        judge(seed, tmp_path, in_c=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(Counter(judge(seed, Path(scratch)) for seed in range(*map(int, sys.argv[1:]))))
