"""RISC-V as text: what llvm-mc prints and assembles, and what LLVM says each instruction does."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, in_parallel
from measure.subjects.riscv_text import questions
from measure.subjects.riscv_text.extensions import extensions
from measure.subjects.riscv_text.questions import FULLEST, MACHINES

OLDEST = 22
AT_TOP = {"*": 22}
ADDRESS = 0x1000
_RULE = "riscv/isa"
# Those that `described` gives.
_EFFECTS = ("load", "store", "branch", "call", "return")
# LLVM's tables lack their lists of registers or their jumps, or say that a prefetch stores.
_UNDESCRIBED = ("cm.push", "cm.pop", "cm.j", "prefetch.")


def printed(llvm: LLVM, machine: str, codes: Sequence[bytes]) -> list[Row]:
    """Disassemble each, with and without aliases. Those that LLVM gets wrong are left out."""
    target = questions.target(llvm, machine)
    codes = [code for code in codes if not questions.is_misread(machine, code)]
    both = in_parallel(lambda mode: target.disassemble(codes, *mode), [[], ["-M=no-aliases"]])
    return [
        {
            "machine": machine,
            "bytes": code.hex(),
            "text": short and short.text,
            "plain": plain and plain.text,
        }
        for code, short, plain in zip(codes, *both, strict=True)
    ]


def assembled(llvm: LLVM, machine: str, lines: Iterable[str]) -> list[Row]:
    """Assemble each line once. A macro counts as refused."""
    distinct = list(dict.fromkeys(lines))
    codes = questions.target(llvm, machine).assemble(distinct)
    return [
        {
            "machine": machine,
            "text": line,
            "bytes": code.hex() if code and not questions.is_macro(machine, line) else None,
        }
        for line, code in zip(distinct, codes, strict=True)
    ]


def texts_of(rows: Iterable[Row]) -> list[str]:
    """Return all that was printed."""
    return [text for row in rows for text in (row["text"], row["plain"]) if text]


def swept(llvm: LLVM, machine: str) -> list[Row]:
    """Disassemble every halfword and every function code, and the latter with other registers."""
    rows = printed(llvm, machine, questions.every_function())
    known = (bytes.fromhex(row["bytes"]) for row in rows if row["text"])
    varied = [other for code in known for other in questions.with_registers(code)]
    return rows + printed(llvm, machine, questions.halfwords() + varied)


def examples(llvm: LLVM, rng: random.Random) -> list[list[bytes]]:
    """Find two examples of each way in which each instruction prints, on either width."""
    shapes: defaultdict[tuple[object, ...], list[str]] = defaultdict(list)
    for row in (row for machine in FULLEST for row in swept(llvm, machine)):
        if text := row["text"]:
            names = (row["plain"].split()[0], text.split()[0])
            shapes[*names, text.count(","), "(" in text].append(row["bytes"])
    return [list(map(bytes.fromhex, [same[0], rng.choice(same)])) for same in shapes.values()]


def described(llvm: LLVM, machine: str, words: Iterable[Row]) -> list[Row]:
    """Say what each instruction does."""
    known = [row for row in words if row["text"] and not row["plain"].startswith(_UNDESCRIBED)]
    codes = [bytes.fromhex(row["bytes"]) for row in known]
    return [
        {key: row[key] for key in ("machine", "bytes", "plain")}
        | about
        # The second half of the pair that starts at `zero` prints as 0.
        | {key: sorted(set(about[key]) - {"0"}) for key in ("reads", "writes")}
        # LLVM's library neither wraps at 32 bits, nor clears the lowest bit as `jalr` does.
        | {"target": about["target"] and about["target"] & 2 ** questions.width_of(machine) - 2}
        for row, about in zip(
            known, questions.target(llvm, machine).describe(codes, ADDRESS), strict=True
        )
    ]


def measure(llvm: LLVM) -> Answers:
    rng = random.Random(0)
    found = examples(llvm, rng)
    seeds = list(dict.fromkeys(code for pair in found for code in pair))
    seeds += [bytes.fromhex("e700d0ff")]  # A call of an address below zero.
    answers: Answers = {"words.jsonl": [], "lines.jsonl": [], "uses.jsonl": []}
    answers["extensions.json"] = extensions(llvm)
    for machine in MACHINES:
        codes, typed = [pair[-1] for pair in found], list(questions.typed_only())
        if machine in FULLEST:
            codes = list(dict.fromkeys(seeds + [questions.near(rng, code) for code in seeds]))
        words = printed(llvm, machine, codes)
        lines = rng.sample(texts_of(words) + typed, 60)
        if machine in FULLEST:
            lines = texts_of(words[: len(seeds)]) + typed
            lines += [questions.retyped(rng, line) for line in lines]
            answers["uses.jsonl"] += described(llvm, machine, words)
        answers["words.jsonl"] += words
        answers["lines.jsonl"] += assembled(llvm, machine, lines)
    # Rows that are alike compress better side by side.
    answers["words.jsonl"].sort(key=lambda row: row["bytes"])
    return answers


def uses(instruction: Any, theirs: Row) -> Row:
    """Return what a decoded instruction does, in the terms of `described`.

    LLVM lists too few CSRs and vector registers, so of those it is enough to have all of `theirs`.
    """

    def names(key: str) -> list[str]:
        registers = getattr(instruction, key)
        return sorted(
            {r.name for r in registers if r.file.name in ("x", "f") or r.name in theirs[key]}
        )

    return {
        "reads": names("reads"),
        "writes": names("writes"),
        "effects": [
            name for effect in instruction.effects if (name := effect.name.lower()) in _EFFECTS
        ],
        "target": instruction.target,
    }


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    isa, machines = ours.module("isa", "riscv"), {}
    for name in MACHINES:
        revision, _, changes = name.partition(" ")
        machines[name] = isa.Machine(isa.Revision[revision])
        for change in filter(None, changes.split(",")):
            machines[name] = machines[name].changed(isa.Feature[change[1:]], change[0] == "+")

    def word(case: Row) -> Row:
        found = machines[case["machine"]].decode(bytes.fromhex(case["bytes"]))
        return case | {"text": found and found.text(), "plain": found and found.text(False)}

    def line(case: Row) -> Row:
        try:
            return case | {"bytes": machines[case["machine"]].assemble(case["text"]).hex()}
        except isa.AssemblyError:
            return case | {"bytes": None}

    def use(case: Row) -> Row:
        found = machines[case["machine"]].decode(bytes.fromhex(case["bytes"]), 0, ADDRESS)
        return case | (uses(found, case) if found else {"plain": None})

    for name, own, key, shown in (
        ("words", word, "bytes", "plain"),
        ("lines", line, "text", "text"),
        ("uses", use, "bytes", "plain"),
    ):
        cases = answers[f"{name}.jsonl"]
        yield Comparison(name, list(map(own, cases)), cases, ["machine", key], shown, _RULE)
