"""Compares the rules beside the syntax: a file's header, unknown bytes, context, restrictions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from tablegen.compare.declarations import declared
from tablegen.compare.findings import Declaration
from tablegen.compare.instructions.conditions import Conditions
from tablegen.compare.instructions.features import FeatureAlignment
from tablegen.model.instructions.forms import Numbers
from tablegen.model.instructions.registers import RegisterFile
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.syntax import CONTEXT_AT, Syntax
from tablegen.snapshot.instructions.syntax import TreeWriter

# For each thing that has a rule, its trees on each base or form.
_Rules = Mapping[str, Mapping[object, Numbers]]


def compare_walks(old: InstructionSet, new: InstructionSet) -> Iterator[Declaration]:
    """Yield what differs. A rule that is written otherwise counts, even if it gives the same."""
    shared = [name for name in new.revisions if name in old.revisions]
    yield from declared("instruction set", _settings(old, shared), _settings(new, shared))
    for name in filter(old.registers.__contains__, new.registers):
        was, now = (side.registers[name].bank for side in (old, new))
        if was and was != now:
            yield Declaration("register file", name, f"banks of {was}", f"banks of {now}")
        old_parts, parts = (_parts(side.registers[name]) for side in (old, new))
        if old_parts != parts:
            sides = old_parts or "whole", parts or "whole"
            yield Declaration("register file", name, *sides, harmless=not old_parts)
    renumbered = FeatureAlignment(Conditions(), old, new).renumbered_tree
    was_spelled = cache(lambda was: _spelled((name, renumbered(tree)) for name, tree in was))
    is_spelled = cache(_spelled)
    names = {each.name for side in (old, new) for f in side.forms() for each in f.restrictions}
    before, after = _rules(old, sorted(names)), _rules(new, sorted(names))
    for name in filter(before.__contains__, after):
        pairs = [(before[name][on], now) for on, now in after[name].items() if on in before[name]]
        if any(was_spelled(was) != is_spelled(now) for was, now in pairs):
            had, has = (any(each) for each in zip(*pairs, strict=True))
            rules = "a rule" if had else "none", ("another" if had else "a rule") if has else "none"
            is_lifted = name.startswith("restriction ") and not has
            yield Declaration("instruction set", name, *rules, harmless=is_lifted)


def _parts(file: RegisterFile) -> str:
    """Say where the registers of a file lie."""
    named = [*file.parts, *((file.part_of, bits) for bits in file.bits)]
    parts = ", ".join(f"{name} {low + width - 1}:{low}" for name, (low, width) in named)
    return f"{parts}, which clear the rest" if file.clears else parts


def _settings(side: InstructionSet, revisions: Iterable[str]) -> dict[str, str]:
    settings = {}
    for name, bits in side.context.items():
        settings[f"context {name}"] = f"bits {bits[-1] - CONTEXT_AT}:{bits[0] - CONTEXT_AT}"
    for revision in map(side.revisions.__getitem__, revisions):
        if revision.elf_class is not None:
            settings[f"elf_class of {revision.name}"] = str(revision.elf_class)
        if revision.elf_flags is not None:
            settings[f"elf_flags of {revision.name}"] = hex(revision.elf_flags)
    return settings


def _rules(side: InstructionSet, restrictions: Iterable[str]) -> _Rules:
    rules: defaultdict[str, dict[object, Numbers]] = defaultdict(dict)
    for base in side.bases:
        rules["lengths"][base] = (("", side.lengths[base]),) if base in side.lengths else ()
    for form in (form for form in side.forms() if not form.of):
        on = form.base, form.mnemonic, form.layout.name
        rules[f"sets_context of {form.name}"][on] = form.sets
        rules[f"banks of {form.layout.name}"][on] = form.banks
        for name in restrictions:
            own = (each for each in form.restrictions if each.name == name)
            rules[f"restriction {name}"][on] = tuple((repr(r[2:-1]), r.only_if) for r in own)
    return rules


def _spelled(numbers: Iterable[tuple[str, Syntax]]) -> object:
    """Return some trees as plain data."""
    writer = TreeWriter()
    in_order = sorted(numbers, key=lambda each: each[0])
    return [(name, writer.number(tree)) for name, tree in in_order], writer.data()
