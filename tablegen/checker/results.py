"""What a check found, as data."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from tablegen.tools.llvm_mc import LlvmMc

MNEMONIC = "the mnemonic"
_CRASHES_KEPT = 3


class Fault(Enum):
    """The kinds of difference, in the order of a report."""

    TEXT = "wrong text"
    LENGTH = "wrong length"
    ONLY_HERE = "decoded only here"
    ONLY_LLVM = "decoded only by llvm-mc"
    BYTES = "wrong bytes"
    REFUSED = "assembled only by llvm-mc"


class FaultGroup(NamedTuple):
    """What the differences of one group share. `operand` is empty if no one operand is to blame."""

    fault: Fault
    instruction: str
    operand: str


class Mismatch(NamedTuple):
    """Bytes in hex or a line, and both answers for it.

    Attributes:
        is_firm: False if llvm-mc contradicts itself here: it does not assemble its text back to
            these bytes, or does not print its bytes as this line.
    """

    asked: str
    ours: str
    theirs: str
    is_firm: bool = True


@dataclass(slots=True)
class CheckResult:
    """The counts of a check, and an example of each group of differences.

    Attributes:
        llvm: The program as it was run, with the processor that was chosen for it.
        groups: How many differences each has. Its example is a firm one, if it has any.
        forms: How many forms and aliases the machine has, and `form_words` the words made for them.
        legal: The random words that llvm-mc decodes, of which `exact` have its text and length.
        lines: Those given to both assemblers. For `unanswered` of them, llvm-mc refused the line
            or took a word of it for a symbol.
        crashes: How many words and lines crashed llvm-mc. `crashing` has the first few.
    """

    revision: str
    llvm: LlvmMc
    version: str
    groups: Counter[FaultGroup] = field(default_factory=Counter)
    examples: dict[FaultGroup, Mismatch] = field(default_factory=dict)
    forms: int = 0
    form_words: int = 0
    random_words: int = 0
    legal: int = 0
    exact: int = 0
    unread: int = 0
    not_modelled: int = 0
    lines: int = 0
    unanswered: int = 0
    crashes: int = 0
    crashing: list[str] = field(default_factory=list)

    def add(self, place: FaultGroup, mismatch: Mismatch) -> None:
        self.groups[place] += 1
        if place not in self.examples or mismatch.is_firm > self.examples[place].is_firm:
            self.examples[place] = mismatch

    def add_crash(self, asked: str) -> None:
        self.crashes += 1
        if len(self.crashing) < _CRASHES_KEPT:
            self.crashing.append(asked)
