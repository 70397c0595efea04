"""Compares what two descriptions let people type beside instructions as they print."""

from collections.abc import Iterator

from tablegen.compare.declarations import declared
from tablegen.compare.findings import Declaration
from tablegen.grouping import grouped
from tablegen.model.instructions.sets import InstructionSet


def compare_dialects(old: InstructionSet, new: InstructionSet) -> Iterator[Declaration]:
    """Yield what differs. A macro that is written otherwise counts, even if it gives the same."""
    before, after = _parts(old, new), _parts(new, old)
    for name in before.keys() & after.keys():
        if before[name] != after[name] and not isinstance(before[name], str):
            after[name] = "other rules"
    shown = (
        {name: each if isinstance(each, str) else "rules" for name, each in side.items()}
        for side in (before, after)
    )
    return declared("instruction set", next(shown), next(shown))


def _parts(side: InstructionSet, other: InstructionSet) -> dict[str, object]:
    """Return each part by its name, as far as it is on bases and revisions that both sides have."""
    dialect = side.dialect()
    settings = {"nop": dialect.nop != "nop" and dialect.nop, "late_number": dialect.late_number}
    settings["relative_labels"] = dialect.relative_labels and "true"
    settings |= {
        name: getattr(side, name) and "true" for name in ("optional_commas", "register_lists")
    }
    rules: list[tuple[str, object]] = [
        *((f"macro {m.name}", m) for m in dialect.macros if m.base in other.bases),
        *((f"operator {o.name}", o) for o in dialect.operators if o.base in other.bases),
        *(
            (f"symbol {name}", (revision, value))
            for revision in sorted(dialect.symbols.keys() & other.revisions.keys())
            for name, value in dialect.symbols[revision].items()
        ),
    ]
    return {
        **{name: text for name, text in settings.items() if text},
        **{f"passed_over {name}": end or "alone" for name, end in dialect.passed_over.items()},
        **{f"synonym {typed}": meant for typed, meant in side.synonyms.items()},
        **grouped(rules),
    }
