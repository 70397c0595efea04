"""RISC-V instructions as llvm-mc assembles and disassembles them, and the names of the CSRs."""

import itertools
import random
import re
from collections.abc import Iterator, Sequence

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, expect

OLDEST = 19
AT_TOP = {"*": 22}
XLENS = {"rv32": 32, "rv64": 64}
SAMPLES = 12
# What llvm-mc decodes with no extension, though it is privileged, Zifencei or an alias.
FOREIGN = {"dret", "mnret", "mret", "sret", "wfi", "sfence.vma", "fence.i", "unimp"}
OFFSET = range(-2048, 2048)
# The extensions of which this folder has every instruction. riscv_text has the others.
MEASURED = ("I", "M", "A", "Zicsr")


def is_measured(extension: str, mnemonic: str) -> bool:
    return extension in MEASURED and mnemonic not in FOREIGN


def llvm_mc(llvm: LLVM, xlen: str, lines: Sequence[str], *options: str) -> list[tuple[str, str]]:
    """Return the text and word of each line that llvm-mc accepts."""
    target = [f"-triple=riscv{XLENS[xlen]}", "-mattr=+m,+a", "-M", "no-aliases", "-M", "numeric"]
    done = llvm.attempt("llvm-mc", *target, "-show-encoding", *options, stdin="\n".join(lines))
    expect(done.returncode in (0, 1), f"llvm-mc crashed:\n{done.stderr[-500:]}")
    found = re.findall(r"^\s*(.*?)\s*# encoding: \[(.*)\]", done.stdout, re.MULTILINE)
    return [(" ".join(text.split()), re.sub("0x|,", "", data)) for text, data in found]


def spell(word: int) -> str:
    return word.to_bytes(4, "little").hex()


def disassemble(llvm: LLVM, xlen: str, words: Sequence[str]) -> list[str | None]:
    """Return the text of each 4-byte instruction, or None."""
    lines = [re.sub("(..)", r"0x\1 ", word) for word in words]
    texts = {word: text for text, word in llvm_mc(llvm, xlen, lines, "-disassemble")}
    return [texts.get(word) for word in words]


def is_four_bytes(word: int) -> bool:
    return word & 0b11 == 0b11 and word & 0b11100 != 0b11100


def mnemonics(llvm: LLVM, xlen: str) -> list[str]:
    """Find every mnemonic, by trying all opcodes and function codes with a few values of rs2."""
    fields = itertools.product(range(128), range(8), range(128), [0, 1, 19])
    words = [op | f3 << 12 | f7 << 25 | rs2 << 20 for op, f3, f7, rs2 in fields]
    texts = disassemble(llvm, xlen, [spell(word) for word in words if is_four_bytes(word)])
    return sorted({text.split()[0] for text in texts if text} - FOREIGN)


def syntax(xlen: str, mnemonic: str) -> tuple[str, dict[str, range]]:
    """Return the operands as assembly writes them, and the values of those that are no register."""
    width = 32 if mnemonic.endswith("w") else XLENS[xlen]
    forms: list[tuple[str, str, dict[str, range]]] = [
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
    _, form, ranges = next(each for each in forms if re.fullmatch(each[0], mnemonic))
    return form, {name: ranges.get(name, range(32)) for name in re.findall(r"{(\w+)}", form)}


def assembly(mnemonic: str, form: str, operands: Row) -> str:
    if mnemonic == "fence":
        letters = {"i": 8, "o": 4, "r": 2, "w": 1}
        operands = {
            name: "".join(letter for letter, bit in letters.items() if value & bit) or "0"
            for name, value in operands.items()
        }
    return f"{mnemonic} {form.format_map(operands)}".strip()


def instructions(llvm: LLVM, xlen: str, rng: random.Random) -> list[Row]:
    """Assemble each mnemonic with its lowest, highest and random operands, and with bad ones."""
    good: list[Row] = []
    bad: list[Row] = []
    for mnemonic in mnemonics(llvm, xlen):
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
    taken = llvm_mc(llvm, xlen, [row["text"] for row in bad])
    expect(not taken, f"llvm-mc takes operands that are out of range: {taken[:3]}")
    words = [word for _, word in llvm_mc(llvm, xlen, [row["text"] for row in good])]
    expect(len(words) == len(good), f"llvm-mc refuses an instruction of {xlen}: see `syntax`")
    good = [row | {"bytes": word} for row, word in zip(good, words, strict=True)]
    return good + [row | {"bytes": None} for row in bad]


def neighbours(llvm: LLVM, xlen: str, assembled: Sequence[Row]) -> Iterator[Row]:
    """Disassemble one sample of each mnemonic of either width, with each bit flipped in turn."""
    samples = {row["mnemonic"]: row["bytes"] for row in assembled if row["bytes"]}
    words = [int.from_bytes(bytes.fromhex(sample), "little") for sample in samples.values()]
    flipped = {word ^ 1 << bit for word in words for bit in range(32)}
    codes = [spell(word) for word in sorted(flipped) if is_four_bytes(word)]
    for code, text in zip(codes, disassemble(llvm, xlen, codes), strict=True):
        yield {"xlen": xlen, "bytes": code, "mnemonic": text and text.split()[0]}


def csrs(llvm: LLVM) -> Iterator[Row]:
    """Disassemble a read of every CSR, and keep those that get a name."""
    words = [spell(number << 20 | 0x20F3) for number in range(4096)]
    names = [
        [str(text).split(", ")[1] for text in disassemble(llvm, xlen, words)] for xlen in XLENS
    ]
    for number, (rv32, rv64) in enumerate(zip(*names, strict=True)):
        expect(rv64 in (rv32, str(number)), f"CSR {number} is {rv32} on rv32, but {rv64} on rv64")
        if rv32 != str(number):
            yield {"name": rv32, "number": number, "rv32_only": rv64 != rv32}


def measure(llvm: LLVM) -> Answers:
    rng = random.Random(0)
    assembled = [row for xlen in XLENS for row in instructions(llvm, xlen, rng)]
    return {
        "assembled.jsonl": assembled,
        "neighbours.jsonl": [row for xlen in XLENS for row in neighbours(llvm, xlen, assembled)],
        "csrs.jsonl": list(csrs(llvm)),
    }


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    module, rule = ours.module("instructions", "riscv"), "riscv/instructions.yaml and layouts.yaml"

    def encoded(case: Row) -> Row:
        row = module.get_instruction(module.Xlen[case["xlen"]], case["mnemonic"])
        try:
            code = row and module.encode_instruction(row, **case["operands"]).hex()
        except ValueError:
            code = None
        return case | {"bytes": code}

    def decoded(case: Row) -> Row:
        found = module.decode_instruction(module.Xlen[case["xlen"]], bytes.fromhex(case["bytes"]))
        # The table's decoder has every extension at once, and llvm-mc was given only these.
        counts = found and is_measured(found.row.extension.name, found.row.mnemonic)
        return case | {"mnemonic": found.row.mnemonic if counts else None}

    # The same operands may be drawn twice.
    cases = list({(row["xlen"], row["text"]): row for row in answers["assembled.jsonl"]}.values())
    own = list(map(encoded, cases))
    yield Comparison("encodeInstruction", own, cases, ["xlen", "text"], "mnemonic", rule)
    cases = answers["neighbours.jsonl"]
    own = list(map(decoded, cases))
    yield Comparison("decodeInstruction", own, cases, ["xlen", "bytes"], "mnemonic", rule)
    cases = answers["csrs.jsonl"]
    own = ours.rows("CSRs", cases[0], "riscv")
    yield Comparison("CSRs", own, cases, ["number"], "name", "riscv/csrs.yaml")
