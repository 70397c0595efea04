"""Fuzzes the loader or the expression compiler. It needs atheris, and is not part of the tests.

    python tests/fuzz/fuzz_definitions.py loader CORPUS_FOLDER -max_total_time=300
    python tests/fuzz/fuzz_definitions.py expressions CORPUS_FOLDER -max_total_time=300

Anything but a `TablegenError` is a bug, whose input belongs in tests/evaluate/diagnostics/.
"""

import contextlib
import json
import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS.parent))
with atheris.instrument_imports(include=["tablegen"]):
    from tablegen import TablegenError, limits, load

limits.COMBINATIONS = limits.ROWS = limits.LENGTH = 20_000
CASES = "".join(path.read_text() for path in sorted(TESTS.glob("evaluate/diagnostics/*.txt")))
DOCUMENTS = re.findall(r"^=== .*?\n(.*?)^--- ", CASES, re.MULTILINE | re.DOTALL)
DOCUMENTS += [re.sub(r"include:.*", "", p.read_text()) for p in TESTS.glob("format1/**/*.yaml")]
EXPRESSIONS = re.findall(r'\("(.*?)", "', (TESTS / "evaluate/test_expressions.py").read_text())
EXPRESSIONS += re.findall(r": =(.*)", CASES)
TEMPLATE = """
enums: {Size: {SMALL: 1, LARGE: 8}, Access: {flags: [R, W, X]}}
constants: {M: {a: 1, b: [2, 3]}, QUOTED: ["0x10", "2"], ANY: %s}
functions: {minus: {args: [a, b], value: =a - b}}
classes: {Op: {enum: Ops, fields: {count: "optional<map<string, list<u8>>>", n: u8}}}
expand: {e: {class: Op, for: {x: [1, a]}, name: =f"op{x}", set: {n: %s, count: %s}}}
"""
TOKEN = re.compile(r"\w+|\s+|.")


def splice(seeds):
    """Return a mutator that swaps whole words, which gets past the parser more often than bytes."""
    words = TOKEN.findall(" ".join(seeds))

    def mutate(data, most, seed):
        rng = random.Random(seed)
        if rng.random() < 0.2:
            return atheris.Mutate(data, most)
        text = rng.choice(seeds) if rng.random() < 0.05 else data.decode(errors="ignore")
        tokens = TOKEN.findall(text) or [""]
        at = rng.randrange(len(tokens))
        donors = tokens if rng.random() < 0.6 else words
        start = rng.randrange(len(donors))
        length = rng.choice([1, 1, 1, 0, 2, 5])
        tokens[at : at + rng.choice([length, 0, 1])] = donors[start : start + length]
        return "".join(tokens).encode()[:most]

    return mutate


def main():
    target = sys.argv.pop(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.yaml")

        def run(data):
            if target == "expressions":
                quoted = json.dumps("=" + data.decode(errors="ignore"), ensure_ascii=False)
                data = (TEMPLATE % (quoted, quoted, quoted)).encode()
            path.write_bytes(data)
            try:
                model = load(path)
                with contextlib.suppress(TablegenError):
                    for of in model.classes.values():
                        [of.explain(name) for name in of.records()[:2]]
                model.validate()
                [(table.rows, table.source.revisions()) for table in model.tables.values()]
            except TablegenError as failure:
                assert str(failure).encode()

        mutator = splice(EXPRESSIONS if target == "expressions" else DOCUMENTS)
        atheris.Setup(sys.argv, run, custom_mutator=mutator)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
