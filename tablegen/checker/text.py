"""Lays out the result of a check."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tablegen.checker.results import CheckResult, Fault, FaultGroup
from tablegen.grouping import grouped
from tablegen.text import count, printable

# Of the instructions that differ in the same operand, so many get an example, and so many a name.
_SHOWN, _NAMED = 3, 6
_LOOSE = ", where llvm-mc contradicts itself"


def result_lines(result: CheckResult, full: bool = False) -> Iterator[str]:
    """Yield the groups of differences, and then the summary."""
    return map(printable, [*difference_lines(result, full), *summary_lines(result)])


def difference_lines(result: CheckResult, full: bool) -> Iterator[str]:
    """Yield the groups, with those that share a kind and an operand under one heading."""

    def heading_of(place: FaultGroup) -> tuple[bool, Fault, str]:
        is_loose = not result.examples[place].is_firm
        return is_loose, place.fault, "" if is_loose and not full else place.operand

    alike = grouped((heading_of(place), place) for place, _ in result.groups.most_common())
    totals = {key: sum(result.groups[place] for place in places) for key, places in alike.items()}
    for key in sorted(alike, key=lambda key: (key[0], list(Fault).index(key[1]), -totals[key])):
        (is_loose, fault, operand), places = key, alike[key]
        heading = f"{fault.value}{f', in {operand}' if operand else ''}{_LOOSE if is_loose else ''}"
        named = grouped((place.instruction, place) for place in places)
        yield f"{heading}: {totals[key]:,} in {count(len(named), 'instruction')}"
        yield from _instructions(result, named, len(named) if full else _SHOWN)
        yield ""


def _instructions(
    result: CheckResult, named: Mapping[str, Sequence[FaultGroup]], shown: int
) -> Iterator[str]:
    counts = Counter({name: sum(result.groups[p] for p in named[name]) for name in named})
    ranked = [(f"{name} ({number:,})", named[name][0]) for name, number in counts.most_common()]
    for label, place in ranked[:shown]:
        example = result.examples[place]
        yield f"  {label}, such as {example.asked}"
        yield f"    here:    {example.ours}"
        yield f"    llvm-mc: {example.theirs}"
    if others := [label for label, _ in ranked[shown:]]:
        more = f" and {len(others) - _NAMED:,} more" if len(others) > _NAMED else ""
        yield f"  also {', '.join(others[:_NAMED])}{more}"


def summary_lines(result: CheckResult) -> Iterator[str]:
    """Yield what was compared, and the counts."""
    llvm = result.llvm
    machine = [llvm.triple, llvm.cpu or "its default processor", llvm.features]
    yield f"{result.revision} against llvm-mc {result.version}: {', '.join(filter(None, machine))}"
    yield (
        f"Compared {count(result.form_words, 'word')} of {count(result.forms, 'form')},"
        f" {count(result.random_words, 'random word')} and {count(result.lines, 'line')}"
    )
    apart = {
        "Unread words": result.unread,
        "Words that are not modelled": result.not_modelled,
        "Lines for which llvm-mc has no bytes": result.unanswered,
    }
    yield from (f"{what}: {number:,}" for what, number in apart.items() if number)
    if result.crashes:
        yield f"Crashed llvm-mc: {result.crashes:,}, such as {'; '.join(result.crashing)}"
    if result.legal:
        # Rounded down, so that 100.00% means all.
        share = result.exact * 10_000 // result.legal / 100
        of = f"{result.exact:,} of {result.legal:,}"
        yield f"Legal random words with exactly llvm-mc's text: {share:.2f}% ({of})"
    faults = Counter[Fault]()
    for place, number in result.groups.items():
        faults[place.fault] += number
    listed = ", ".join(f"{faults[fault]:,} {fault.value}" for fault in Fault if faults[fault])
    yield f"{count(faults.total(), 'difference')}: {listed}" if faults else "No differences"
