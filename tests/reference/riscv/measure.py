"""Write this folder's expected values with llvm-mc 22."""

import gzip
import itertools
import json
import random
import re
import subprocess
from pathlib import Path

XLENS = {"rv32": 32, "rv64": 64}
SAMPLES = 12
# What llvm-mc decodes with no extension, though it is privileged, Zifencei or an alias.
FOREIGN = {"dret", "mnret", "mret", "sret", "wfi", "sfence.vma", "fence.i", "unimp"}
OFFSET = range(-2048, 2048)


def llvm_mc(xlen, lines, *options):
    """Return the text and word of each line that llvm-mc accepts."""
    command = ["llvm-mc-22", f"-triple=riscv{XLENS[xlen]}", "-mattr=+m,+a", "-show-encoding"]
    command += ["-M", "no-aliases", "-M", "numeric", *options]
    run = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    found = re.findall(r"^\s*(.*?)\s*# encoding: \[(.*)\]", run.stdout, re.M)
    return [(" ".join(text.split()), re.sub("0x|,", "", data)) for text, data in found]


def spell(word):
    return word.to_bytes(4, "little").hex()


def disassemble(xlen, words):
    """Return the text of each 4-byte instruction, or None."""
    lines = [re.sub("(..)", r"0x\1 ", word) for word in words]
    texts = {word: text for text, word in llvm_mc(xlen, lines, "-disassemble")}
    return [texts.get(word) for word in words]


def is_four_bytes(word):
    return word & 0b11 == 0b11 and word & 0b11100 != 0b11100


def mnemonics(xlen):
    """Find every mnemonic, by trying all opcodes and function codes with a few values of rs2."""
    fields = itertools.product(range(128), range(8), range(128), [0, 1, 19])
    words = [op | f3 << 12 | f7 << 25 | rs2 << 20 for op, f3, f7, rs2 in fields]
    texts = disassemble(xlen, [spell(word) for word in words if is_four_bytes(word)])
    return sorted({text.split()[0] for text in texts if text} - FOREIGN)


def syntax(xlen, mnemonic):
    """Return the operands as assembly writes them, and the values of those that are no register."""
    width = 32 if mnemonic.endswith("w") else XLENS[xlen]
    forms = [
        (r"ecall|ebreak|fence\.tso", "", {}),
        (r"fence", "{pred}, {succ}", {"pred": range(16), "succ": range(16)}),
        (r"lui|auipc", "x{rd}, {imm}", {"imm": range(1 << 20)}),
        (r"jal", "x{rd}, {imm}", {"imm": range(-1 << 20, 1 << 20, 2)}),
        (r"b.*", "x{rs1}, x{rs2}, {imm}", {"imm": range(-4096, 4096, 2)}),
        (r"jalr|l[bhwd]u?", "x{rd}, {imm}(x{rs1})", {"imm": OFFSET}),
        (r"s[bhwd]", "x{rs2}, {imm}(x{rs1})", {"imm": OFFSET}),
        (r"s[lr][la]iw?", "x{rd}, x{rs1}, {shamt}", {"shamt": range(width)}),
        (r"csrr.", "x{rd}, {csr}, x{rs1}", {"csr": range(4096)}),
        (r"csrr.i", "x{rd}, {csr}, {uimm}", {"csr": range(4096)}),
        (r".*i[uw]?", "x{rd}, x{rs1}, {imm}", {"imm": OFFSET}),
        (r"lr\..*", "x{rd}, (x{rs1})", {}),
        (r"(amo|sc\.).*", "x{rd}, x{rs2}, (x{rs1})", {}),
        (r".*", "x{rd}, x{rs1}, x{rs2}", {}),
    ]
    form, ranges = next(rest for pattern, *rest in forms if re.fullmatch(pattern, mnemonic))
    return form, {name: ranges.get(name, range(32)) for name in re.findall(r"{(\w+)}", form)}


def assembly(mnemonic, form, operands):
    if mnemonic == "fence":
        letters = {"i": 8, "o": 4, "r": 2, "w": 1}
        operands = {
            name: "".join(letter for letter, bit in letters.items() if value & bit) or "0"
            for name, value in operands.items()
        }
    return f"{mnemonic} {form.format_map(operands)}".strip()


def instructions(xlen, rng):
    """Assemble each mnemonic with its lowest, highest and random operands, and with bad ones."""
    good, bad = [], []
    for mnemonic in mnemonics(xlen):
        form, ranges = syntax(xlen, mnemonic)
        choices = [{name: values[end] for name, values in ranges.items()} for end in (0, -1)]
        choices += [{n: rng.choice(values) for n, values in ranges.items()} for _ in range(SAMPLES)]
        wrong = [
            choices[-1] | {name: value}
            for name, values in ranges.items()
            if name in ("imm", "shamt", "csr", "uimm")
            for value in sorted({values[0] - values.step, values[-1] + 1, values.stop})
        ]
        for rows, sets in ((good, choices if ranges else [{}]), (bad, wrong)):
            for operands in sets:
                text = assembly(mnemonic, form, operands)
                rows.append(
                    {"xlen": xlen, "mnemonic": mnemonic, "operands": operands, "text": text}
                )
    assert not llvm_mc(xlen, [row["text"] for row in bad])
    words = [word for _, word in llvm_mc(xlen, [row["text"] for row in good])]
    good = [row | {"bytes": word} for row, word in zip(good, words, strict=True)]
    return good + [row | {"bytes": None} for row in bad]


def neighbours(xlen, assembled):
    """Disassemble one sample of each mnemonic of either width, with each bit flipped in turn."""
    samples = {row["mnemonic"]: row["bytes"] for row in assembled if row["bytes"]}
    words = [int.from_bytes(bytes.fromhex(sample), "little") for sample in samples.values()]
    flipped = {word ^ 1 << bit for word in words for bit in range(32)}
    words = [spell(word) for word in sorted(flipped) if is_four_bytes(word)]
    for word, text in zip(words, disassemble(xlen, words), strict=True):
        yield {"xlen": xlen, "bytes": word, "mnemonic": text and text.split()[0]}


def csrs():
    """Disassemble a read of every CSR, and keep those that get a name."""
    words = [spell(number << 20 | 0x20F3) for number in range(4096)]
    names = [[text.split(", ")[1] for text in disassemble(xlen, words)] for xlen in XLENS]
    for number, (rv32, rv64) in enumerate(zip(*names, strict=True)):
        assert rv64 in (rv32, str(number))
        if rv32 != str(number):
            yield {"name": rv32, "number": number, "rv32_only": rv64 != rv32}


def write(name, rows):
    text = "".join(json.dumps(row) + "\n" for row in rows)
    Path(__file__).with_name(f"{name}.jsonl.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main():
    rng = random.Random(0)
    assembled = [row for xlen in XLENS for row in instructions(xlen, rng)]
    write("assembled", assembled)
    write("neighbours", [row for xlen in XLENS for row in neighbours(xlen, assembled)])
    write("csrs", csrs())


if __name__ == "__main__":
    main()
