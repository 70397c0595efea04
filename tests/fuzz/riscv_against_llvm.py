"""Compares RISC-V with llvm-mc at length, in both languages. It is not part of the tests.

    python -m tests.fuzz.riscv_against_llvm /usr/riscv64-linux-gnu/lib/*.so*

The files are ELF files of RV64GC, such as those of Debian's libc6-riscv64-cross. Each word is
printed with and without aliases, and each text is assembled. It stops at the first difference.
"""

import random
import sys

import tablegen
from measure.llvm import LLVM
from measure.subjects.riscv_text import questions
from measure.subjects.riscv_text.measure import assembled, printed, swept, texts_of
from tests.conformance.riscv_support import check_lines, check_words
from tests.support import reference


def code_in(path):
    """Yield the bytes of each instruction, known or not."""
    lines = (line for code in tablegen.read_code("riscv", path) for line in code.lines())
    yield from (line.data for line in lines if line.kind in ("instruction", "unknown"))


def check(llvm, machine, what, words, rng):
    check_words(words)
    texts = list(dict.fromkeys(texts_of(words)))
    typed = [*rng.sample(texts, len(texts) // 10), *list(questions.typed_only()) * 10]
    retyped = [questions.retyped(rng, text) for text in typed]
    # Any number may be typed in hex here, and so `5e-0x1` is 0.5, which llvm-mc refuses.
    retyped = [line for line in retyped if "e-0x" not in line]
    if "e" in questions.features_of(machine):
        # E has no `t6`, so llvm-mc takes `lw a0, (t6)` for a load from a symbol of that name.
        retyped = [line for line in retyped if not line.endswith("(t6)")]
    lines = assembled(llvm, machine, texts + retyped)
    check_lines(lines)
    misses, refused = (
        sum(not r[k] for r in rows) for rows, k in ((words, "text"), (lines, "bytes"))
    )
    counts = f"{len(words):,} words ({misses:,} misses), {len(lines):,} lines ({refused:,} refused)"
    print(f"{machine}, {what}: {counts}", flush=True)


def examples():
    known = {row["bytes"] for row in reference("riscv_text/words.jsonl") if row["text"]}
    return list(map(bytes.fromhex, sorted(known)))


def sweep(llvm, rng):
    seeds = examples()
    for machine in questions.MACHINES:
        is_main = machine in ("rv32gc", "rv64gc", *questions.PROFILES, *questions.FULLEST)
        codes = questions.random_words(rng, 200_000 if is_main else 10_000)
        codes += [questions.near(rng, seed) for seed in seeds * (3 if is_main else 0)]
        words = printed(llvm, machine, codes + seeds)
        words += swept(llvm, machine) if is_main else printed(llvm, machine, questions.halfwords())
        check(llvm, machine, "sweep", words, rng)


def each_alone(llvm, rng):
    """Machines that print alike are assembled on only once."""
    codes, seen = [*examples(), *questions.halfwords(), *questions.random_words(rng, 5_000)], set()
    for machine in questions.each_alone(reference("riscv_text/extensions.json")["extensions"]):
        words = printed(llvm, machine, codes)
        if (key := hash((machine[:4], *texts_of(words)))) in seen:
            check_words(words)
            print(f"{machine}, alone: {len(words):,} words", flush=True)
        else:
            seen.add(key)
            check(llvm, machine, "alone", words, rng)


def main(paths):
    llvm, rng = LLVM.find("22"), random.Random(0)
    code = [each for path in paths for each in code_in(path)]
    print(f"{len(code):,} instructions in {len(paths)} files")
    check(llvm, "rv64gc", "the files", printed(llvm, "rv64gc", sorted(set(code))), rng)
    sweep(llvm, rng)
    each_alone(llvm, rng)


if __name__ == "__main__":
    main(sys.argv[1:])
