"""Puts the same words and lines to a machine and to llvm-mc, and counts where they differ."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from tablegen.checker.blame import differing_operand, operand_at
from tablegen.checker.results import CheckResult, Fault, Mismatch, Place
from tablegen.checker.samples import Sample
from tablegen.tools.llvm_mc import LlvmBytes, LlvmText, surviving
from tablegen.tools.runnable import Runnable

_Question = TypeVar("_Question", bytes, str)
_Answer = TypeVar("_Answer")

UNREAD = "<unread>"
_NOTHING = "no instruction"
# In one batch. With more, something is wrong with the program, and halving would take hours.
_MOST_CRASHES = 1_000
_CRASHES_KEPT = 5
# LLVM's instruction may be longer than any that is described.
_LONGEST = 16


class Referee:
    """Compares batches of samples, and adds what it finds to a result."""

    def __init__(self, loaded: Runnable, machine: Any, result: CheckResult) -> None:
        self._machine, self._result, self._llvm = machine, result, result.llvm
        self._parcel, self._refusal = loaded.parcel, loaded.isa.AssemblyError
        self._is_partial = machine.only is not None

    def compare(self, samples: Sequence[Sample]) -> None:
        """Compare the text of each sample, and then the bytes of the texts that are right."""
        result, lines = self._result, dict[str, bytes]()
        differing: list[tuple[Sample, tuple[str, int] | None, LlvmText | None]] = []
        texts = {sample.code: self._text(sample.code) for sample in samples}
        answers = self._disassembled({code: own and own[1] for code, own in texts.items()})
        for sample in samples:
            if sample.code not in answers:
                continue
            ours, theirs = texts[sample.code], answers[sample.code]
            is_same = ours == (theirs and (theirs.text, theirs.size))
            if theirs and not sample.form:
                result.legal += 1
                result.exact += is_same
            if ours and UNREAD in ours[0]:
                result.unread += 1
            elif theirs and not ours and self._is_partial:
                result.not_modelled += 1
            elif not is_same:
                differing.append((sample, ours, theirs))
            elif ours:
                for line in filter(None, (ours[0], sample.own_line())):
                    if UNREAD not in line:
                        lines.setdefault(_spaced(line), sample.code[: ours[1]])
        llvms_own = (theirs.text for _, _, theirs in differing if theirs)
        assembled = self._asked(self._llvm.assemble, [*lines, *llvms_own])
        for sample, ours, theirs in differing:
            self._add_word(sample, ours, theirs, theirs and assembled.get(theirs.text))
        self._compare_lines({line: lines[line] for line in lines if line in assembled}, assembled)

    def _text(self, code: bytes) -> tuple[str, int] | None:
        found = self._machine.disassemble(code, 0, self._llvm.aliases)
        return (_spaced(found[0]), found[1]) if found else None

    def _disassembled(self, sizes: Mapping[bytes, int | None]) -> dict[bytes, LlvmText | None]:
        """Return LLVM's answer for each word that does not crash it, given our length of it.

        It gets no more bytes than it needs: what follows an instruction could crash it too, and
        of several instructions in a row it tells the lengths only by encoding them again.
        """
        answers: dict[bytes, LlvmText | None] = {}
        waiting = {code: size or self._parcel for code, size in sizes.items()}
        while waiting:
            starts = {code: code[:size].ljust(size, b"\0") for code, size in waiting.items()}
            found, waiting = self._asked(self._llvm.disassemble, starts.values()), {}
            for code, start in starts.items():
                if start not in found:
                    continue
                longest = max(len(code), _LONGEST) if sizes[code] else len(code)
                if found[start] or len(start) >= longest:
                    answers[code] = found[start]
                else:
                    waiting[code] = len(start) + self._parcel
        return answers

    def _asked(
        self, ask: Callable[[Sequence[_Question]], list[_Answer]], questions: Iterable[_Question]
    ) -> dict[_Question, _Answer]:
        """Return the answer to each question but those that crash llvm-mc, which are noted."""
        distinct = list(dict.fromkeys(questions))
        answers, crashing = surviving(ask, distinct, _MOST_CRASHES) if distinct else ({}, [])
        self._result.crashes += len(crashing)
        for at in crashing[: _CRASHES_KEPT - len(self._result.crashing)]:
            question = distinct[at]
            self._result.crashing.append(question if isinstance(question, str) else question.hex())
        return {distinct[at]: answer for at, answer in answers.items()}

    def _add_word(
        self,
        sample: Sample,
        ours: tuple[str, int] | None,
        theirs: LlvmText | None,
        back: LlvmBytes | None,
    ) -> None:
        """Add a word that is decoded otherwise. LLVM assembles its own text to `back`."""
        text, size = ours or (_NOTHING, 0)
        their_text, their_size = (theirs.text, theirs.size) if theirs else (_NOTHING, 0)
        code = sample.code.ljust(their_size, b"\0")[: max(size, their_size)]
        name = (text if ours else their_text).partition(" ")[0]
        if size == their_size:
            operand = differing_operand(self._machine.decode(code), text, their_text)
            place = Place(Fault.TEXT, name, operand)
        else:
            fault = Fault.ONLY_HERE if ours else Fault.ONLY_LLVM
            if ours and theirs:
                fault = Fault.LENGTH
                text, their_text = f"{text} ({size} bytes)", f"{their_text} ({their_size} bytes)"
            place = Place(fault, name, "")
            # A form's example comes first. If that differs too, the varied field is not to blame.
            if place not in self._result.groups:
                place = Place(fault, name, sample.field)
        is_firm = theirs is None or (back is not None and back.fits(code[:their_size]))
        self._result.add(place, Mismatch(code.hex(), text, their_text, is_firm))

    def _compare_lines(
        self, lines: Mapping[str, bytes], assembled: Mapping[str, LlvmBytes | None]
    ) -> None:
        """Compare the bytes of lines, each of which is a text of the given bytes."""
        self._result.lines += len(lines)
        differing = []
        for line, code in lines.items():
            theirs = assembled[line]
            # A name that LLVM does not know is a symbol to it, which may need another encoding.
            if theirs is None or (any(theirs.open) and len(theirs.data) != len(code)):
                self._result.unanswered += 1
                continue
            try:
                ours = self._machine.assemble(line)
                if theirs.fits(ours):
                    continue
                fault, said = Fault.BYTES, ours.hex()
                operand = self._differing_field(ours, theirs)
            except self._refusal as refusal:
                fault, said = Fault.REFUSED, refusal.reason
                operand = operand_at(self._machine.decode(code), line, refusal.column - 1)
            differing.append((Place(fault, line.partition(" ")[0], operand), line, said, theirs))
        again = self._asked(self._llvm.disassemble, (theirs.data for *_, theirs in differing))
        for place, line, said, theirs in differing:
            back = again.get(theirs.data)
            # It never prints some spellings, and cannot print what is left to a fixup.
            is_printed = self._text(lines[line]) == (line, len(lines[line]))
            is_firm = not is_printed or any(theirs.open) or (back is not None and back.text == line)
            self._result.add(place, Mismatch(line, said, theirs.data.hex(), is_firm))

    def _differing_field(self, ours: bytes, theirs: LlvmBytes) -> str:
        """Name the first field in which two encodings of one layout differ."""
        if len(ours) != len(theirs.data):
            return ""
        filled = bytes(b | a & open_ for a, b, open_ in zip(ours, *theirs, strict=True))
        own, other = self._machine.classify(ours), self._machine.classify(filled)
        if not own or not other or own.layout != other.layout:
            return ""
        return next((name for name, v in own.fields.items() if other.fields.get(name) != v), "")


def _spaced(text: str) -> str:
    return " ".join(text.split())
