"""Holds the generated RISC-V, in both languages, to rows like those of reference/riscv_text."""

from collections import defaultdict

from tests.support.instructions import Refusal, bundled


def machine(name):
    return bundled("riscv").on(*name.split())


def by_machine(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row["machine"]].append(row)
    return [(machine(name), own) for name, own in groups.items()]


def _compare(rows, key, found):
    wrong = [(row, own) for row, own in zip(rows, found, strict=True) if row[key] != own]
    assert not wrong, f"{len(wrong)} of {len(rows)} differ in '{key}': {wrong[:5]}"


def check_words(words):
    for ours, rows in by_machine(words):
        codes = [bytes.fromhex(row["bytes"]) for row in rows]
        _compare(rows, "text", ours.texts(codes))
        _compare(rows, "plain", ours.texts(codes, aliases=False))


def check_lines(lines):
    for ours, rows in by_machine(lines):
        found = ours.assemble([row["text"] for row in rows])
        _compare(rows, "bytes", [None if type(f) is Refusal else f.hex() for f in found])
