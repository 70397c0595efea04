"""Spells the values of operands for a report: `v128…v255`, `offset:0…4095`, `simm16[15:10]`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from tablegen.grouping import grouped
from tablegen.model.instructions.syntax import Register, bits_in

_SIGNS = {"|": "|x|", **{sign: f"{sign}x" for sign in "-!~^*"}}
_CLOSERS = {"(": ")", "[": "]"}
_LARGEST_DECIMAL = 1 << 16


def word_text(word: str) -> str:
    """Spell a word without the sign that leads on to its value."""
    return _SIGNS.get(word) or word.rstrip(":([")


def register_runs(registers: Mapping[str, Register]) -> Iterator[list[str]]:
    """Cut names into runs of three or more that are written alike and evenly spaced, or singles."""
    shapes = (((r.file, r.size, re.sub(r"\d+", "", name)), name) for name, r in registers.items())
    for names in grouped(shapes).values():
        names.sort(key=lambda name: registers[name].first)
        steps = [registers[b].first - registers[a].first for a, b in pairwise(names)]
        start = 0
        while start < len(names):
            end = start + 1
            while end < len(names) and steps[end - 1] == steps[start]:
                end += 1
            end = end if end - start > 2 else start + 1
            yield names[start:end]
            start = end


def run_text(run: Sequence[str], registers: Mapping[str, Register]) -> str:
    """Spell one word, or a run of registers. If that leaves some out, the second shows its step."""
    if len(run) == 1:
        return word_text(run[0])
    is_spaced = registers[run[1]].first - registers[run[0]].first > 1
    return f"{', '.join(run[: 1 + is_spaced])}…{run[-1]}"


def numbers_text(lead: str, numbers: Iterable[range]) -> str:
    """Spell some numbers where they stand in the text, as `op_sel:[_,0…1]`."""
    closers = "".join(_CLOSERS.get(sign, "") for sign in reversed(lead))
    return f"{lead}{'|'.join(map(_range_text, joined(numbers)))}{closers}"


def joined(numbers: Iterable[range]) -> list[range]:
    """Return the same numbers in order, with runs that meet made one."""
    runs: list[range] = []
    for each in sorted(numbers, key=lambda run: (run[0], -run[-1])):
        last = runs[-1] if runs else each
        step = last.step if last[1:] else each.step
        is_in_step = not any((number - last[0]) % step for number in each[:2])
        if runs and is_in_step and each[0] <= last[-1] + step:
            runs[-1] = range(last[0], max(last[-1], each[-1]) + 1, step)
        else:
            runs.append(each)
    return runs


def _range_text(run: range) -> str:
    ends = (f"{n:#x}" if abs(n) >= _LARGEST_DECIMAL else str(n) for n in (run[0], run[-1]))
    return "…".join(dict.fromkeys(ends)) + (f" by {run.step}" if run[1:] and run.step > 1 else "")


def bits_text(name: str, mask: int) -> str:
    """Spell some bits of a field, the highest first."""
    runs = ([bit for _, bit in run] for _, run in groupby(enumerate(bits_in(mask)[::-1]), sum))
    spelled = (":".join(map(str, dict.fromkeys([run[0], run[-1]]))) for run in runs)
    return f"{name}[{', '.join(spelled)}]"
