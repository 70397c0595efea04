"""Puts the same words and lines to a machine and to llvm-mc, and counts where they differ."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from tablegen.checker.asking import Oracle
from tablegen.checker.blame import differing_operand, operand_at
from tablegen.checker.results import CheckResult, Fault, FaultGroup, Mismatch
from tablegen.checker.samples import Sample
from tablegen.model.instructions.forms import UNREAD
from tablegen.tools.llvm_mc import LlvmBytes, LlvmText
from tablegen.tools.runnable import Runnable

# Our text of a word, and its length.
_Text: TypeAlias = tuple[str, int]

_NOTHING = "no instruction"
# Parsing is slow, and most random words are the few instructions with the widest operands.
_RANDOM_LINES = 200


class Referee:
    """Compares batches of samples, and adds what it finds to a result."""

    def __init__(self, loaded: Runnable, machine: Any, result: CheckResult) -> None:
        self._machine, self._result = machine, result
        self._llvm = Oracle(result.llvm, loaded.parcel)
        self._parcel = loaded.parcel
        self._refusal = loaded.isa_for(result.revision).AssemblyError
        self._is_partial = machine.only is not None
        self._random_lines = Counter[str]()

    def compare(self, samples: Sequence[Sample]) -> None:
        """Compare the text of each sample, and then the bytes of the texts that are right."""
        result, lines = self._result, dict[str, bytes]()
        differing: list[tuple[Sample, _Text | None, LlvmText | None]] = []
        texts = {sample.code: self._text(sample.code) for sample in samples}
        known = {code: ours[1] for code, ours in texts.items() if ours}
        guessed = {c: self._machine.length(c) or self._parcel for c in texts if c not in known}
        answers = self._llvm.first_instructions(known, guessed)
        for sample in samples:
            if sample.code not in answers:
                result.add_crash(sample.code.hex())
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
                lines |= dict.fromkeys(self._lines_of(sample, ours[0]), sample.code[: ours[1]])
        llvms_own = (theirs.text for _, _, theirs in differing if theirs)
        assembled = self._llvm.assembled([*lines, *llvms_own])
        for sample, ours, theirs in differing:
            self._add_word(sample, ours, theirs, theirs and assembled.get(theirs.text))
        self._compare_lines(lines, assembled)

    def _lines_of(self, sample: Sample, text: str) -> list[str]:
        """Return what to assemble for a word that both sides print as `text`."""
        if sample.form is None:
            self._random_lines[name := text.partition(" ")[0]] += 1
            return [text] if self._random_lines[name] <= _RANDOM_LINES else []
        own = sample.own_line()
        return [text, _spaced(own)] if own and UNREAD not in own else [text]

    def _text(self, code: bytes) -> _Text | None:
        found = self._machine.disassemble(code, 0, self._result.llvm.aliases)
        return (_spaced(found[0]), found[1]) if found else None

    def _add_word(
        self,
        sample: Sample,
        ours: _Text | None,
        theirs: LlvmText | None,
        back: LlvmBytes | None,
    ) -> None:
        """Add a word that is decoded otherwise. LLVM assembles its own text to `back`."""
        text, size = ours or (_NOTHING, 0)
        their_text, their_size = (theirs.text, theirs.size) if theirs else (_NOTHING, 0)
        code = sample.code.ljust(their_size, b"\0")[: max(size, their_size)]
        name = (text if ours else their_text).partition(" ")[0]
        if size == their_size:
            operand = differing_operand(self._machine.decode(sample.code), text, their_text)
            place = FaultGroup(Fault.TEXT, name, operand)
        else:
            fault = Fault.ONLY_HERE if ours else Fault.ONLY_LLVM
            if ours and theirs:
                fault = Fault.LENGTH
                text, their_text = f"{text} ({size} bytes)", f"{their_text} ({their_size} bytes)"
            place = FaultGroup(fault, name, "")
            # A form's example comes first. If that differs too, the varied field is not to blame.
            if place not in self._result.groups:
                place = FaultGroup(fault, name, sample.field)
        is_firm = theirs is None or (back is not None and back.fits(code[:their_size]))
        self._result.add(place, Mismatch(code.hex(), text, their_text, is_firm))

    def _compare_lines(
        self, lines: Mapping[str, bytes], assembled: Mapping[str, LlvmBytes | None]
    ) -> None:
        """Compare the bytes of lines, each of which is a text of the given bytes."""
        self._result.lines += len(lines)
        differing = []
        for line, code in lines.items():
            if line not in assembled:
                self._result.add_crash(line)
                continue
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
            differing.append(
                (FaultGroup(fault, line.partition(" ")[0], operand), line, said, theirs)
            )
        again = self._llvm.disassembled(theirs.data for *_, theirs in differing)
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
