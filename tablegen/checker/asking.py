"""Gets llvm-mc's answers for words and lines, though some may crash it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from tablegen.tools.llvm_mc import LlvmBytes, LlvmCrashed, LlvmMc, LlvmText, surviving

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")

# In one batch. With more, something is wrong with the program, and halving would take hours.
_MOST_CRASHES = 1_000
# LLVM's instruction may be longer than any that is described.
_LONGEST = 16


class Oracle:
    """Each method returns the answers by their questions, without those that crash the program."""

    def __init__(self, llvm: LlvmMc, parcel: int) -> None:
        self._llvm, self._parcel = llvm, parcel

    def assembled(self, lines: Iterable[str]) -> dict[str, LlvmBytes | None]:
        return _answers(self._llvm.assemble, list(dict.fromkeys(lines)))

    def disassembled(self, codes: Iterable[bytes]) -> dict[bytes, LlvmText | None]:
        distinct = list(dict.fromkeys(codes))
        try:
            return dict(zip(distinct, self._llvm.disassemble(distinct), strict=True))
        except LlvmCrashed:
            crashing = self._llvm.crashing(distinct)
            return _answers(self._llvm.disassemble, [c for c in distinct if c not in crashing])

    def first_instructions(
        self, known: Mapping[bytes, int], guessed: Mapping[bytes, int]
    ) -> dict[bytes, LlvmText | None]:
        """Return what each word starts with, given the length that we know or guess it to have.

        LLVM gets that many bytes, and more only while it finds no instruction in them. Of several
        in a row, it tells the lengths only by encoding them again, which often fails.
        """
        answers: dict[bytes, LlvmText | None] = {}
        sizes = {**known, **guessed}
        while sizes:
            blocks, waiting = {}, {}
            for code, size in sizes.items():
                is_sure = size == known.get(code) or size >= len(code)
                blocks[code] = code[:size].ljust(size, b"\0") + (b"" if is_sure else self._stop)
            found = self.disassembled(blocks.values())
            for code, size in sizes.items():
                block, longest = blocks[code], len(code)
                if block not in found:
                    if len(block) == size < longest:
                        waiting[code] = size + self._parcel
                    continue
                theirs = found[block]
                is_short = theirs is None or theirs.size > size
                if is_short and size < (max(longest, _LONGEST) if code in known else longest):
                    waiting[code] = size + self._parcel
                else:
                    answers[code] = theirs
            sizes = waiting
        return answers

    @cached_property
    def _stop(self) -> bytes:
        """Bytes that are no instruction. Without them, one that is cut short can crash LLVM."""
        tried = self.disassembled([b"\xff" * _LONGEST, bytes(_LONGEST)])
        return next((code for code, found in tried.items() if found is None), b"")


def _answers(
    ask: Callable[[Sequence[_Question]], list[_Answer]], questions: Sequence[_Question]
) -> dict[_Question, _Answer]:
    answers = surviving(ask, questions, _MOST_CRASHES)[0] if questions else {}
    return {questions[at]: answer for at, answer in answers.items()}
