"""Lays out lines of code as a program that `asm` turns into the very same bytes."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from tablegen.lines.expressions import NAME
from tablegen.tools.code import Code, Function, ListedStretch, parts_of
from tablegen.tools.lines import Line
from tablegen.tools.programs.encoder import SetWords
from tablegen.tools.programs.spelling import Jump, Speller
from tablegen.tools.runnable import Runnable
from tablegen.tools.walker import Walked, Walker

_WORD = re.compile(NAME)
_DIRECTIVES = {2: ".2byte", 4: ".4byte", 8: ".8byte"}
_TEXT_WIDTH, _LONGEST_NAME = 47, 4096
# Sections that are further apart, such as those in ROM and in RAM, just follow each other.
_WIDEST_GAP = 1 << 20


class _SourceLine(NamedTuple):
    """An instruction or a directive. With a `jump`, its `target` may become a label."""

    address: int
    size: int
    text: str
    remark: str = ""
    jump: Jump | None = None
    target: int = 0


def program_of(code: Code | Function, aliases: bool = True) -> str:
    """Return what `disasm --format asm` prints for a code object or a function."""
    whole, functions = (code, []) if isinstance(code, Code) else (code._code, [code])
    listing = SourceListing(whole._reading.machines.loaded, aliases)
    return "".join(listing.of_code(whole, parts_of(whole, functions, listing.walker)))


class SourceListing:
    """The program of some code objects of one revision, each right after the one before it.

    A *run* is lines that keep their distances in the program. Only within one can a branch have a
    label, and only the first lies at its own addresses.
    """

    def __init__(self, loaded: Runnable, aliases: bool) -> None:
        self._loaded, self.walker = loaded, Walker(lambda found, _: None)
        self._speller = cache(lambda machine: Speller(self._isa, machine, self._words, aliases))
        self._machine: Any = None
        self._isa: Any
        self._words: SetWords
        self._runs, self._taken = 0, set[str]()

    def _comment(self, text: str) -> str:
        # A `#` that starts a line is a comment in any set.
        return f"{self._loaded.comment if self._loaded.comments else '#'} {text}\n"

    def of_code(self, code: Code, parts: Iterable[ListedStretch]) -> Iterator[str]:
        """Yield the lines for some parts of a code object."""
        if self._machine is None:
            self._isa = isa = self._loaded.isa_for(code.revision)
            self._machine, self._words = isa.Machine(isa.Revision[code.revision]), SetWords(isa)
            yield self._comment(f"Assemble this with --on {shlex.quote(code.revision)}.")
        if code.format:
            yield "\n" + self._comment(f"From {code.name}")
        run, names, end, last = list[_SourceLine](), dict[int, str](), 0, None
        for section, stretch, lines, machine in parts:
            gap = stretch.start - end
            if run and section is not last and 0 < gap <= _WIDEST_GAP:
                run.append(_SourceLine(end, gap, f".zero {gap}", f"up to {section.name}"))
            elif run and gap:
                yield from self._of_run(run, names)
                run, names = [], {}
            if stretch.label:
                names[stretch.start] = stretch.label
            run += self._change_to(machine, stretch.start)
            last, speller = section, self._speller(machine)
            for each in lines:
                if isinstance(each, Walked):
                    for address, (data, target_at, _) in zip(
                        each.addresses, each.kept, strict=True
                    ):
                        target = target_at(address) if target_at else 0
                        run.append(self._spelled(address, data, target, "", speller))
                else:
                    run.append(self._source_line(each, speller))
                end = run[-1].address + run[-1].size
        yield from self._of_run(run, names)

    def _change_to(self, machine: Any, address: int) -> list[_SourceLine]:
        if machine is self._machine:
            return []
        had, has, self._machine = self._machine.features, machine.features, machine
        changes = [f"-{each.name}" for each in sorted(had - has)]
        changes += [f"+{each.name}" for each in sorted(has - had)]
        return [_SourceLine(address, 0, f".features {', '.join(changes)}")] if changes else []

    def _source_line(self, line: Line, speller: Speller) -> _SourceLine:
        remark, size = " ".join(f"{r.type} {r}" for r in line.relocations), len(line.data)
        if not line.instruction:
            text = self._as_data(line.data) if line.kind == "unknown" else line.text()
            remark = f"<unknown> {remark}".strip() if line.kind == "unknown" else remark
            return _SourceLine(line.address, size, text, remark)
        return self._spelled(line.address, line.data, line.target or 0, remark, speller)

    def _spelled(
        self, address: int, data: bytes, target: int, relocations: str, speller: Speller
    ) -> _SourceLine:
        text, comes_back, jump = speller.spell(data)
        if not comes_back:
            remark = f"{text} {relocations}".strip()
            return _SourceLine(address, len(data), self._as_data(data), remark)
        # The target of one with a relocation is not what its bytes say.
        jump = None if relocations else jump
        return _SourceLine(address, len(data), text, relocations, jump, target)

    def _as_data(self, data: bytes) -> str:
        size, step = self._loaded.parcel, 1 if self._loaded.big_endian else -1
        size = size if size in _DIRECTIVES and not len(data) % size else 1
        numbers = (f"0x{data[at : at + size][::step].hex()}" for at in range(0, len(data), size))
        return f"{_DIRECTIVES.get(size, '.byte')} {', '.join(numbers)}"

    def _of_run(self, run: Sequence[_SourceLine], names: dict[int, str]) -> Iterator[str]:
        if not run:
            return
        is_placed, self._runs = not self._runs, self._runs + 1
        if is_placed and run[0].address:
            yield f"\t.address {run[0].address:#x}\n"
        run = [*run, _SourceLine(run[-1].address + run[-1].size, 0, "")]
        starts = {each.address for each in run}
        jumps = {
            each.address: each
            for each in run
            if each.jump and each.target in starts and (is_placed or each.jump.branch.is_relative)
        }
        labels = self._labels(run, names, {each.target for each in jumps.values()})
        # How much shorter the code before each line is while all branches are at their shortest.
        spare = (each.size - each.jump.branch.shortest if each.jump else 0 for each in run)
        slack = dict(zip((e.address for e in run), accumulate(spare, initial=0), strict=False))
        for each in run:
            address, text = each.address, each.text
            if address in names and labels.get(address) != names[address]:
                yield "\n" + self._comment(names[address])
            if address in starts and address in labels:
                yield "\n" * (labels[address] == names.get(address)) + f"{labels[address]}:\n"
            starts.discard(address)
            names.pop(address, None)
            if each.jump and address in jumps:
                (before, after), sized, branch = each.jump
                least = each.target - slack[each.target] - (address - slack[address])
                grows = branch.is_relative and len(branch.attempt(least)) == each.size
                is_sure = each.size == branch.shortest or grows
                text = before + labels[each.target] + (after if is_sure else sized)
            if each.remark and self._loaded.comments:
                yield f"\t{text:{_TEXT_WIDTH}} {self._comment(each.remark)}"
            elif text:
                yield f"\t{text}\n" + (f"\t{self._comment(each.remark)}" if each.remark else "")

    def _labels(
        self, run: Sequence[_SourceLine], names: dict[int, str], targets: Iterable[int]
    ) -> dict[int, str]:
        """Return a label for each target, and for each symbol whose name a program can have."""
        suffix = f"_{self._runs}" if self._runs > 1 else ""
        labels = {target: f".L{target:x}{suffix}" for target in targets}
        texts = {each.text for each in run} if names else ()
        words = {word for text in texts for word in _WORD.findall(text)}
        for address, name in names.items():
            is_free = name not in self._taken and name not in words and not self._words.has(name)
            if is_free and _WORD.fullmatch(name) and name[0] != "." and len(name) <= _LONGEST_NAME:
                labels[address] = name
                self._taken.add(name)
        return labels
