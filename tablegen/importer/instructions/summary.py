"""Says what an import understood, and what it did not."""

from collections.abc import Iterator, Sequence

from tablegen.grouping import grouped
from tablegen.importer.instructions.rules import LearntRule
from tablegen.importer.instructions.study import Study
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.model.instructions.forms import UNREAD
from tablegen.text import count

_MOST_NAMED = 8


def summary(target: LlvmTarget, asked: bool) -> Iterator[str]:
    """Yield its lines. `asked` says whether there was an llvm-mc."""
    studies, machines = target.studies, target.machines
    yield (
        f"{count(len(studies), 'instruction')}, {count(len(machines.docs), 'feature')}"
        f" and {count(len(machines.processors), 'processor')}"
    )
    if not asked:
        yield "All text is unread, and the byte order is a guess: give --llvm-mc and --triple."
        return
    gaps = grouped((gap, study.name) for study in studies for gap in _gaps(study))
    whole = len(studies) - len({name for names in gaps.values() for name in names})
    aliases = sum(rule.parts is not None for study in studies for rule in study.rules[:-1])
    noun = "alias" if aliases == 1 else "aliases"
    yield f"Understood: {count(whole, 'instruction')}, with {aliases:,} {noun}"
    for gap, names in sorted(gaps.items()):
        yield f"{gap}: {_some(names)}"


def _gaps(study: Study) -> Iterator[str]:
    if study.missed:
        yield "Not decoded everywhere that llvm-mc does"
    if study.left_out:
        yield f"Only in the tables, since {study.left_out}"
    elif not study.rules:
        yield f"Unread, since {study.problem}"
    else:
        if any(map(_is_unread, study.rules)):
            yield "Unread in some cases"
        for kind in dict.fromkeys(use.kind for use in study.uses()):
            if any(map(_is_unread, kind.rules)):
                partly = "partly " if kind.rules[1:] or kind.names else ""
                yield f"The operand {kind.name} is {partly}unread"


def _is_unread(rule: LearntRule) -> bool:
    return any(isinstance(part, str) and UNREAD in part for part in rule.parts or ())


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
