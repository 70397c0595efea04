"""What `tablegen explain` says of the parts of an instruction set, and of layouts."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple, TypeAlias

from tablegen.diagnostics import Span
from tablegen.grouping import grouped
from tablegen.model import Layout, Model
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.operands import Roles, roles_in
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.tables import BUILT_IN_COLUMNS
from tablegen.query import in_any_case
from tablegen.text import printable, spell

# A mnemonic, a base, and one of its revisions if it has any.
_Place: TypeAlias = tuple[str, str, str | None]


class Topic(NamedTuple):
    """A heading, and under it pairs of a label and some text."""

    title: str
    where: Span | None
    facts: Sequence[tuple[str, str]]


def print_part(part: Topic) -> None:
    """Print one part, without the facts that are empty."""
    facts = [("defined at", str(part.where or "")), *part.facts]
    width = max(len(label) for label, text in facts if text)
    print(printable(part.title))
    for label, text in facts:
        lines = wrap(printable(text), 96 - width, break_long_words=False, break_on_hyphens=False)
        for number, line in enumerate(lines):
            print(f"  {'' if number else printable(label):{width}}  {line}")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names)


def _names_of(form: Form) -> tuple[str, ...]:
    own = form.name, form.mnemonic.strip(), *form.other_names
    return (*own, form.of.name) if form.of else (*own, form.identity)


def _instructions(instructions: InstructionSet, typed: str) -> Iterator[Topic]:
    """Yield each form and alias once for all the bases that have it alike."""
    meant = set(in_any_case(typed, {name for f in instructions.forms() for name in _names_of(f)}))
    revisions_of = instructions.revisions_finder()
    named = (form for form in instructions.forms() if not meant.isdisjoint(_names_of(form)))
    own_docs, doc_of = instructions.own_docs(), instructions.doc_finder()
    roles = roles_in(instructions)
    alike = grouped((_form(instructions, form, own_docs, roles), form) for form in named)
    for part, forms in alike.items():
        held = {name for form in forms for name in revisions_of(form)}
        revisions = [name for name in instructions.revisions if name in held]
        on = [("bases", _listed(dict.fromkeys(form.base for form in forms)))]
        on += [("revisions", _listed(revisions) or "none, until a feature is added or dropped")]
        places = _places(instructions, forms, held)
        docs = _docs({place: " ".join(doc_of(*place).split()) for place in places})
        facts = [*docs, *part.facts, *_attributes(instructions, places), *on]
        yield part._replace(facts=facts)


def _places(
    instructions: InstructionSet, forms: Sequence[Form], held: Collection[str]
) -> list[_Place]:
    """Return the mnemonic, the base and the name of each revision on which to show facts."""
    return list(
        dict.fromkeys(
            (form.name, form.base, revision)
            for form in forms
            if not form.of
            for revision in instructions.revisions_on(form.base)
            if revision in held or not held
        )
    )


def _by_text(texts: Mapping[_Place, str]) -> dict[str, str]:
    """Return the list of revisions that have each text."""
    on = grouped((text, revision or base) for (_, base, revision), text in texts.items())
    return {text: _listed(names) for text, names in on.items()}


def _docs(texts: Mapping[_Place, str]) -> list[tuple[str, str]]:
    """Return a line for each doc, with its revisions if there are several."""
    on = _by_text(texts)
    return [("doc", f"On {on[text]}: {text}" if len(on) > 1 else text) for text in on if text]


def _attributes(
    instructions: InstructionSet, places: Sequence[_Place]
) -> Iterator[tuple[str, str]]:
    """Yield the value of each attribute, with its revisions where it has several."""
    rows = {place: instructions.attributes_of(*place) for place in places}
    for at, field in enumerate(instructions.attributes):
        on = _by_text({place: spell(row[at]) for place, row in rows.items()})
        said = [f"{value} on {on[value]}" for value in on] if len(on) > 1 else on
        if field.name not in BUILT_IN_COLUMNS:
            yield field.name, "; ".join(said)


def _form(
    instructions: InstructionSet, form: Form, own_docs: Mapping[tuple[str, str], str], roles: Roles
) -> Topic:
    alias = "printed alias" if form.printed else "alias"
    kind = f"{alias} of {form.of.mnemonic.strip()}" if form.of else "instruction"
    called = f" ({form.format})" if form.format not in ("", form.layout.name) else ""
    is_its_own = form.of or form.doc != own_docs.get((form.name, form.base))
    facts = {
        "doc" if form.of else "this form": " ".join(form.doc.split()) if is_its_own else "",
        "family": "" if form.of else form.family,
        "identity": "" if form.of or form.identity == form.name else form.identity,
        "other names": _listed(form.other_names),
        "layout": f"{form.layout.name}{called}, {form.size} bytes, at {form.layout.where}",
        "fixed": " ".join(f"{name}={spell(value, 16)}" for name, value in form.fixed.items()),
        "operands": form.operands,
        "roles": "" if form.of else ", ".join(" ".join(each).strip() for each in roles.of(form)),
        "needs": _listed(form.all_needs(instructions.features)),
        "effects": _listed(form.effects),
        "falls through": "" if form.may_fall_through() else "never",
        "reads": _listed(register.name for register in form.reads),
        "writes": _listed(register.name for register in form.writes),
        "slot": "only inside another instruction" if form.slot else "",
    }
    return Topic(f"{form.mnemonic.strip()}: {kind}", form.where, tuple(facts.items()))


def _operands(instructions: InstructionSet, typed: str) -> Iterator[Topic]:
    for kind in map(instructions.operands.__getitem__, in_any_case(typed, instructions.operands)):
        facts = [
            ("doc", " ".join(kind.doc.split())),
            ("fields", _listed(kind.fields)),
            ("args", _listed(kind.args)),
        ]
        for rule in kind.rules:
            when = f"when {rule.when}: " if rule.when else ""
            taken = f"; also takes {_listed(map(repr, rule.accept))}" if rule.accept else ""
            syntax = "illegal" if rule.syntax is None else repr(rule.syntax)
            facts.append((f"line {rule.where.line}", f"{when}{syntax}{taken}"))
        noun = "modifier" if kind.modifier else "operand kind"
        yield Topic(f"{kind.name}: {noun}", kind.where, facts)


def _layout(layout: Layout) -> Topic:
    parts = [
        (bits, "fixed", f"{bits.spelling} = {value:#0{bits.width + 2}b}")
        for bits, value in layout.fixed
    ]
    parts += [(field, field.name, field.description) for field in layout.fields]
    parts.sort(key=lambda part: -part[0].mask)
    facts = [("doc", " ".join(layout.doc.split())), ("bytes", str(layout.size))]
    for bits, name, about in parts:
        facts.append((name, f"{about}  (at {bits.where})" if bits.where else about))
    return Topic(f"{layout.name}: layout", layout.where, tuple(facts))


def _layouts(instructions: InstructionSet, typed: str) -> Iterator[Topic]:
    on = {base: instructions.layouts(base) for base in instructions.bases}
    bases = grouped((_layout(on[b][name]), b) for b in on for name in in_any_case(typed, on[b]))
    return (p._replace(facts=[("bases", _listed(names)), *p.facts]) for p, names in bases.items())


def _features(instructions: InstructionSet, typed: str) -> Iterator[Topic]:
    for name in in_any_case(typed, instructions.features):
        feature, others = instructions.features[name], instructions.features.values()
        having = (each.name for each in instructions.revisions.values() if name in each.features)
        facts = {
            "doc": " ".join(feature.doc.split()),
            "implies": _listed(feature.implies),
            "implied by": _listed(other.name for other in others if name in other.implies),
            "drops": _listed(feature.drops),
            "excludes": _listed(" and ".join(group) for group in feature.excludes),
            "bases": _listed(feature.bases),
            "revisions": _listed(having),
        }
        yield Topic(f"{name}: feature", feature.where, list(facts.items()))


def _revisions(instructions: InstructionSet, typed: str) -> Iterator[Topic]:
    for name in in_any_case(typed, instructions.revisions):
        revision = instructions.revisions[name]
        base = instructions.bases[revision.base]
        facts = {
            "number": str(revision.number),
            "base": " extends ".join(reversed(base.lineage)),
            "modelled": base.only and f"only {base.only}",
            "features": _listed(revision.features),
        }
        yield Topic(f"{name}: revision", revision.where or instructions.where, list(facts.items()))


def _registers(instructions: InstructionSet, typed: str) -> Iterator[Topic]:
    for file in map(instructions.registers.__getitem__, in_any_case(typed, instructions.registers)):
        others = [f"{name} ({file.names[number]})" for name, number in file.other_names.items()]
        facts = {
            "doc": " ".join(file.doc.split()),
            "names": _listed(file.names),
            "other names": _listed(others),
        }
        yield Topic(f"{file.name}: register file", file.where, list(facts.items()))


KINDS: Mapping[str, Callable[[InstructionSet, str], Iterator[Topic]]] = {
    "instruction": _instructions,
    "operand": _operands,
    "layout": _layouts,
    "feature": _features,
    "revision": _revisions,
    "registers": _registers,
}


def parts_named(model: Model, typed: str, kinds: Collection[str]) -> list[Topic]:
    """Return what is called `typed` among some of the `KINDS`."""
    names = in_any_case(typed, model.layouts) if "layout" in kinds else []
    parts = [_layout(model.layouts[name]) for name in names]
    if instructions := model.instruction_set():
        for kind in kinds:
            meant = model.revisions().get(typed.lower(), typed) if kind == "revision" else typed
            parts += KINDS[kind](instructions, meant)
    return parts


def part_names(model: Model) -> Iterator[str]:
    """Yield every name that `parts_named` knows."""
    yield from model.layouts
    if found := model.instruction_set():
        yield from (*found.operands, *found.features, *found.revisions, *found.registers)
        yield from dict.fromkeys(name for f in found.forms() for name in (f.name, f.layout.name))
