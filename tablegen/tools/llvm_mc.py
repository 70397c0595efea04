"""Asks an `llvm-mc` program for the text of bytes and the bytes of text, many at a time.

It runs as another process, since the disassemblers of some targets crash on some words.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from tablegen.diagnostics import TablegenError, error
from tablegen.text import printable

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")

_MOST_AT_ONCE = 100_000
_SEARCHED_AT_ONCE = 1_000
_SECONDS = 300
# An instruction's text is followed by a comment mark and then by these. Lines of just a comment
# start with spaces.
_RECORD = re.compile(r"\n(?!  )(.*) <MCInst #\d+ (\w+)")
_ENCODING = re.compile(r"(?m)^(?!  )(.*) encoding: \[(.*)\]")
_INVALID = re.compile(r"^<stdin>:(\d+):(\d+): warning: invalid instruction", re.MULTILINE)
_REFUSED = re.compile(r"^<stdin>:(\d+):\d+: error", re.MULTILINE)
_UNKNOWN = re.compile(r"^'.*' is not a recognized \w+ for this target", re.MULTILINE)
# Its length keeps the next instruction aligned.
_MARK = "<- tablegen's ->"


class LlvmCrashed(TablegenError):
    """The program died, or gave up, on what it was asked."""


class LlvmText(NamedTuple):
    """An instruction as LLVM decodes it: its TableGen def, text with single spaces, and length."""

    record: str
    text: str
    size: int


class LlvmBytes(NamedTuple):
    """A line as LLVM encodes it. The bits that are set in `open` are left to a fixup, and are 0."""

    data: bytes
    open: bytes

    def fits(self, data: bytes) -> bool:
        """Say whether `data` is the same, but for the open bits."""
        return len(data) == len(self.data) and all(
            byte & ~mask == own for byte, mask, own in zip(data, self.open, self.data, strict=True)
        )


@dataclass(frozen=True, slots=True)
class LlvmMc:
    """The program, with the machine that it is to be. `features` is written as for `-mattr`."""

    program: str
    triple: str
    cpu: str = ""
    features: str = ""
    aliases: bool = True

    def unknown_names(self) -> list[str]:
        """Return its complaints about the processor and the features, which it would ignore.

        Raises `TablegenError` if it does not run, or cannot disassemble for this machine.
        """
        return list(dict.fromkeys(_UNKNOWN.findall(self._run([], "-disassemble").stderr)))

    def complaints(self) -> list[str]:
        """Return the same, also if it then gives up, as some targets do."""
        return list(dict.fromkeys(_UNKNOWN.findall(self._attempt([], "-disassemble").stderr)))

    def knows_processor(self, name: str) -> bool:
        """Say whether it has a processor of this name for the triple."""
        try:
            return not replace(self, cpu=name, features="").unknown_names()
        except LlvmCrashed as failure:
            # Some targets give up without a processor. Any other failure is for the next run.
            return not re.search("not a recognized processor|unable to get target", str(failure))

    def version(self) -> str:
        """Return its release, such as `19.1.7`. Raises `TablegenError` if it names none."""
        if found := re.search(r"LLVM version (\S+)", self._run([], "--version").stdout):
            return found[1]
        raise error(f"'{self.program}' is not llvm-mc: its --version names no LLVM")

    def opcodes(self, codes: Sequence[bytes]) -> tuple[str, dict[str, int]]:
        """Return what starts a comment, and the number of each def that some bytes decode as."""
        output = self._run(list(map(_block, codes)), "-disassemble", "--show-inst").stdout
        found = re.findall(r" (\S+) <MCInst #(\d+) (\w+)", output)
        return found[0][0] if found else "", {name: int(number) for _, number, name in found}

    def disassemble(self, codes: Sequence[bytes]) -> list[LlvmText | None]:
        """Return the instruction that each starts with, or None."""
        batches = (codes[at : at + _MOST_AT_ONCE] for at in range(0, len(codes), _MOST_AT_ONCE))
        return [answer for batch in batches for answer in self._disassemble(batch)]

    def crashing(self, codes: Sequence[bytes]) -> set[bytes]:
        """Return those that are seen to crash the disassembler, at the cost of one run for each.

        Where many do, that is far quicker than `surviving`, which still has to find any others.
        """
        found, at = set(), 0
        while some := codes[at : at + _SEARCHED_AT_ONCE]:
            # A crash loses the output but not the messages, so a mistake marks each code's turn.
            done = self._attempt([f"?\n{_block(code)}" for code in some], "-disassemble")
            reached = len(_REFUSED.findall(done.stderr))
            if reached and done.returncode not in (0, 1):
                some = some[:reached]
                found.add(some[-1])
            at += len(some)
        return found

    def _disassemble(self, codes: Sequence[bytes]) -> list[LlvmText | None]:
        lines = list(map(_block, codes))
        done = self._run(lines, "-disassemble", "--show-inst")
        # Invalid bytes end their block. The column of the warning tells how many came before.
        valid = list(map(len, codes))
        for line, column in _INVALID.findall(done.stderr):
            valid[int(line) - 1] = int(column) // len("0x00 ")
        records: list[tuple[str, str]] = _RECORD.findall(f"\n{done.stdout}")
        if len(records) == len(valid) - valid.count(0):
            found = iter(records)
            return [_text(*next(found), size) if size else None for size in valid]
        # Some block holds several instructions, so their lengths must tell where the next starts.
        printed = _ENCODING.findall(self._run(lines, "-disassemble", "--show-encoding").stdout)
        if len(printed) != len(records):
            raise self._failure("did not give the length of each instruction")
        each = (
            _text(text, record, listed.count(",") + 1)
            for (text, record), (_, listed) in zip(records, printed, strict=True)
        )
        return [self._first(each, size) for size in valid]

    def _first(self, instructions: Iterator[LlvmText], size: int) -> LlvmText | None:
        """Take the instructions of the next `size` bytes, and return the first."""
        first = None
        while size > 0 and (found := next(instructions, None)):
            first, size = first or found, size - found.size
        if size:
            raise self._failure("encodes an instruction in another length than it decoded")
        return first

    def assemble(self, lines: Sequence[str]) -> list[LlvmBytes | None]:
        """Return the bytes of each line, or None if it is refused."""
        done = self._run([f"line{at}: {line}" for at, line in enumerate(lines)], "--show-encoding")
        groups = re.split(r"^line\d+:", done.stdout, flags=re.MULTILINE)[1:]
        if len(groups) != len(lines):
            raise self._failure("lost some of the lines that it was to assemble", done.stderr)
        # It can print bytes for a line that it refuses.
        refused = _refused(done.stderr)
        return [None if at in refused else _bytes(group) for at, group in enumerate(groups)]

    def assemble_with_label(self, lines: Sequence[str], label: str) -> list[bytes | None]:
        """Return the bytes of each line in an object file. In a line, `label` is its address."""
        numbered = [
            f'line{at}: {line.replace(label, f"line{at}")}\n.ascii "{_MARK}"'
            for at, line in enumerate(lines)
        ]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "lines.o")
            options = "-filetype=obj", f"-o={path}"
            done = self._run([f'.ascii "{_MARK}"', *numbered], *options)
            if refused := {(line - 1) // 2 for line in _refused(done.stderr)}:
                kept = [line for at, line in enumerate(lines) if at not in refused]
                found = iter(self.assemble_with_label(kept, label) if kept != lines else ())
                return [None if at in refused else next(found, None) for at in range(len(lines))]
            if done.returncode or not path.exists():
                raise self._failure("wrote no object file", done.stderr)
            return list(path.read_bytes().split(_MARK.encode())[1:-1])

    def _run(self, lines: Sequence[str], *options: str) -> subprocess.CompletedProcess[str]:
        done = self._attempt(lines, *options)
        if done.returncode not in (0, 1) or (done.returncode and "<stdin>:" not in done.stderr):
            raise self._failure("failed" if done.returncode == 1 else "crashed", done.stderr)
        return done

    def _attempt(self, lines: Sequence[str], *options: str) -> subprocess.CompletedProcess[str]:
        command = [self.program, f"-triple={self.triple}", *options]
        command += [f"-mcpu={self.cpu}"] if self.cpu else []
        command += [f"-mattr={self.features}"] if self.features else []
        command += [] if self.aliases else ["-M", "no-aliases"]
        # Files, since it writes each warning in many small pieces, and a pipe wakes us for each.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
            try:
                status = subprocess.run(
                    command,
                    input="".join(f"{line}\n" for line in lines).encode(),
                    stdout=output,
                    stderr=messages,
                    timeout=_SECONDS,
                    # Naming the frames of a crash takes seconds.
                    env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
                    check=False,
                ).returncode
            except OSError as failure:
                raise error(f"cannot run '{self.program}': {failure.strerror}") from None
            except subprocess.TimeoutExpired:
                raise error(f"'{self.program}' gave no answer in {_SECONDS} seconds") from None
            output.seek(0)
            messages.seek(0)
            stdout, stderr = (file.read().decode(errors="replace") for file in (output, messages))
        return subprocess.CompletedProcess(command, status, stdout, stderr)

    def _failure(self, what: str, messages: str = "") -> LlvmCrashed:
        said = re.findall(r"^(?!<stdin>|[\[ ]|PLEASE|Stack|\d).+", messages, re.MULTILINE)
        notes = [printable(line[:200]) for line in said[:1]]
        machine = " ".join(filter(None, [self.triple, self.cpu]))
        return LlvmCrashed(*error(f"'{self.program}' {what} for {machine}", None, *notes).args)


def surviving(
    ask: Callable[[Sequence[_Question]], list[_Answer]], questions: Sequence[_Question], most: int
) -> tuple[dict[int, _Answer], list[int]]:
    """Ask, and find by halving the questions that crash the program.

    Returns the answers by the places of their questions, and the places of those that crash. More
    than `most` of those raise `LlvmCrashed`.
    """
    answers: dict[int, _Answer] = {}
    crashing: list[int] = []
    runs = [range(len(questions))]
    while runs:
        run = runs.pop()
        try:
            answers.update(zip(run, ask(questions[run.start : run.stop]), strict=True))
        except LlvmCrashed:
            if len(run) > 1:
                runs += [run[len(run) // 2 :], run[: len(run) // 2]]
            elif len(crashing) < most:
                crashing += run
            else:
                raise
    return answers, crashing


def _block(code: bytes) -> str:
    return f"[0x{code.hex(' ').replace(' ', ' 0x')}]"


def _text(text: str, record: str, size: int) -> LlvmText:
    return LlvmText(record, " ".join(text.split()[:-1]), size)


def _refused(messages: str) -> set[int]:
    return {int(line) - 1 for line in _REFUSED.findall(messages)}


def _bytes(output: str) -> LlvmBytes | None:
    """Read cells such as `0x1f`, `A` and `0b010010AA`, where a letter stands for a fixup."""
    data, open_ = bytearray(), bytearray()
    for _, listed in _ENCODING.findall(output):
        for cell in listed.split(","):
            if cell.startswith("0x"):
                bits = f"{int(cell[2:4], 16):08b}"
            else:
                bits = cell[2:] if cell.startswith("0b") else "A" * 8
            data.append(int(re.sub("[A-Z]", "0", bits), 2))
            open_.append(int(re.sub("[A-Z]", "1", bits.replace("1", "0")), 2))
    return LlvmBytes(bytes(data), bytes(open_)) if data else None
