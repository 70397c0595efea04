"""The declarations under `instruction_set`, to the model of an instruction set.

Its included files are read only when something needs it, so a small table does not pay for them.
What they declare is seen by the instruction set alone, and hides what the other files declare.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from operator import call
from string import punctuation

from tablegen import limits
from tablegen.diagnostics import error, gather_all, gather_each
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.evaluator import look_up
from tablegen.evaluate.instructions.ambiguities import find_rivalries
from tablegen.evaluate.instructions.annotations import Annotations
from tablegen.evaluate.instructions.attributes import Attributes, bundled_enums
from tablegen.evaluate.instructions.blocks import BASE, Allowance, Block, Point, base_names
from tablegen.evaluate.instructions.context import read_context
from tablegen.evaluate.instructions.forms import Declared, FormMaker
from tablegen.evaluate.instructions.giving_way import Precedence
from tablegen.evaluate.instructions.kinds import KindDefinition, Vocabulary
from tablegen.evaluate.instructions.layouts import InstructionLayouts
from tablegen.evaluate.instructions.lengths import read_lengths
from tablegen.evaluate.instructions.machines import (
    has_name,
    read_bases,
    read_elf_mask,
    read_features,
    read_revisions,
)
from tablegen.evaluate.instructions.placeholders import BUILT_INS
from tablegen.evaluate.instructions.programs import DialectReader
from tablegen.evaluate.instructions.ranks import check_printed_aliases, check_twins, ranked
from tablegen.evaluate.instructions.registers import RegisterNames
from tablegen.evaluate.instructions.restrictions import RestrictionReader
from tablegen.evaluate.instructions.unread import warn_of_unread_lets, warn_of_unread_names
from tablegen.evaluate.validation import validation_steps
from tablegen.expressions.converters import ANY_INTEGER
from tablegen.model.instructions.forms import Form, Rival
from tablegen.model.instructions.machines import FeatureRules
from tablegen.model.instructions.operands import roles_in
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.syntax import Trees
from tablegen.model.instructions.tables import PART_NAMES
from tablegen.model.lazy import LazyMap
from tablegen.source.instruction_grammar import ALIAS, INSTRUCTION
from tablegen.source.nodes import MapNode
from tablegen.source.shapes import Struct
from tablegen.source.sources import Sources, read_instruction_set

_COMMENTS = (";", "//")


def read(
    parts: Sequence[MapNode], sources: Sources, outer: Declarations, taken: set[str]
) -> InstructionSet:
    """Return the instruction set of these parts. `taken` holds the names of the other modules."""
    own, merge = read_instruction_set(parts, sources, outer.owners())
    inner = Declarations(own.document, {}, outer, quiet=bundled_enums(own))
    section = merge(inner.evaluator.holds)
    evaluator, trees = inner.evaluator, Trees()
    bases, features = gather_all(partial(read_bases, section), partial(read_features, section))
    ordinary = {**outer.layouts.own, **inner.layouts.own}
    on_bases = {name: base_names(base, bases) for name, base in bases.items()}
    given = {*next(iter(on_bases.values())), *map(has_name, features)}
    own_names = evaluator.globals.values.keys() - outer.evaluator.globals.values.keys()
    own_names |= evaluator.globals.bare_names().keys() - outer.evaluator.globals.bare_names().keys()
    reserved = {*given, *own_names, *section.map("operands").keys}
    layouts = InstructionLayouts(section, evaluator, ordinary, bases, reserved)
    registers = section.declarations("registers")
    named = gather_each(lambda entry: RegisterNames(*entry, evaluator, trees, features), registers)
    files = {names.file.name: names for names in named}
    gather_each(lambda names: names.check_whole(files), named)
    kinds: dict[str, KindDefinition] = {}
    context = read_context(section, evaluator, given | layouts.fields)
    fields = frozenset([*layouts.fields, *context])
    in_context = {name: name for name in sorted(given | fields)}
    vocabulary = Vocabulary(evaluator, trees, fields, in_context, files, kinds)
    for name, body in section.declarations("operands"):
        kinds[name.text] = KindDefinition(name, body, vocabulary)
    _check_names(section, given, layouts)

    once = partial(evaluator.once, "the instruction set", section.where)
    aliases = sources.document.map("revision_aliases").keys
    revisions = read_revisions(section, evaluator, bases, features, aliases)
    module, comments = _module(section, taken), _comments(section)
    attributes = Attributes(section, inner)
    annotations = Annotations(section, evaluator, on_bases, revisions, attributes.settable)
    restrictions = RestrictionReader(section, vocabulary, on_bases)
    maker = FormMaker(vocabulary, layouts, on_bases, features, comments, context, restrictions)
    rules, every_part = FeatureRules(features, bases), (*parts, *own.instruction_sets)
    precedence = Precedence(section, features, rules, revisions.values(), every_part)

    @once
    def all_points() -> tuple[Sequence[Point], Sequence[Point]]:
        """Return those of the instructions, and those of the aliases."""
        allowance = Allowance(limits.FORMS, "instructions and aliases, counted on each base")
        found = gather_all(
            partial(points, "instructions", "an instruction", INSTRUCTION, allowance),
            partial(points, "aliases", "an alias", ALIAS, allowance),
        )
        return precedence.kept(*found)

    def points(key: str, noun: str, shape: Struct, allowance: Allowance) -> list[Point]:
        own_fields = layouts.fields if "layout" in shape.keys else ()
        settable = attributes.settable if "attributes" in shape.keys else ()
        blocks = [
            Block(noun, block, shape, evaluator, allowance, own_fields, on_bases, settable)
            for block in section.maps(key)
        ]
        return list(chain.from_iterable(gather_each(partial(Block.points, bases=bases), blocks)))

    attribute_rows = once(lambda: attributes.rows(all_points()[0], annotations, bases))

    def made(wanted: Collection[str]) -> list[Declared]:
        is_whole = len(wanted) == len(bases)
        of_forms, of_aliases = ([p for p in each if p.env[BASE] in wanted] for each in all_points())
        real = ranked(maker.forms(of_forms), precedence, evaluator, is_whole)
        aliases = maker.aliases(of_aliases, real, precedence.spells, is_whole)
        kept = [each for each in (*real, *aliases) if not each.is_replaced]
        check_printed_aliases(kept, precedence)
        check_twins(kept)
        return kept

    whole = once(partial(made, bases))
    dialect = once(DialectReader(section, evaluator, on_bases, features, revisions).read)

    @once
    def declared() -> list[Declared]:
        gather_each(call, [*validation_steps(inner), *(kind.body for kind in kinds.values())])
        gather_all(whole, attribute_rows, dialect)
        warn_of_unread_names(chain(*all_points(), restrictions.points()))
        warn_of_unread_lets((kind.declaration for kind in kinds.values()), evaluator.warnings)
        mnemonics = {each.form.name for each in whole() if not each.form.of}
        gather_each(lambda kind: kind.check_use(mnemonics), kinds.values())
        return whole()

    def only_on(*names: str) -> InstructionSet:
        @once
        def own() -> list[Declared]:
            found = made(names)
            known = {*instructions.mnemonics(), *(each.form.mnemonic.strip() for each in found)}
            if not known.issuperset(_names_referred_to(*all_points(), names)):
                whole()  # Only all bases together can tell whether that is a mistake.
            return found

        def rivals() -> Mapping[Form, Iterable[Rival]]:
            return find_rivalries(part, own(), maker.losses, evaluator.warnings).rivals

        forms = cache(lambda: [each.form for each in own()])
        rows = once(lambda: attributes.rows(all_points()[0], annotations, names))
        part = replace(instructions, forms=forms, rivals=once(rivals), attribute_rows=rows)
        return part

    def rivals() -> Mapping[Form, Iterable[Rival]]:
        restrictions.check_use(
            (each.form for each in declared() if not each.form.of), roles_in(instructions)
        )
        return find_rivalries(instructions, declared(), maker.losses, evaluator.warnings).rivals

    instructions = InstructionSet(
        module=module,
        files=own.files,
        searched=own.searched,
        comments=comments,
        big_endian=layouts.big_endian,
        parcel=layouts.parcel,
        elf_machine=evaluator.terms().value(section, "elf_machine", ANY_INTEGER),
        bases=bases,
        features=features,
        revisions=revisions,
        elf_mask=read_elf_mask(section, evaluator, revisions.values()),
        lengths=read_lengths(section, vocabulary, layouts, on_bases),
        context=context,
        registers={name: names.file for name, names in files.items()},
        operands={name: kind.model() for name, kind in kinds.items()},
        layouts=layouts.on,
        forms=cache(lambda: [each.form for each in declared()]),
        mnemonics=once(lambda: sorted({point.env["name"] for point in all_points()[0]})),
        exported=tuple(look_up("built-in table", n, PART_NAMES) for n in section.scalars("export")),
        rivals=once(rivals),
        only_on=cache(only_on),
        where=section.where,
        doc=section.doc,
        high_parcel_first=layouts.high_parcel_first,
        attributes=attributes.fields,
        attribute_rows=attribute_rows,
        enums=LazyMap(lambda: attributes.enums),
        docs=once(lambda: annotations.docs(lambda: all_points()[0])),
        optional_commas=section.flag("optional_commas"),
        register_lists=section.flag("register_lists"),
        synonyms=_synonyms(section),
        dialect=dialect,
    )
    return instructions


def _names_referred_to(
    instructions: Iterable[Point], aliases: Iterable[Point], bases: Collection[str]
) -> Iterator[str]:
    for point in (each for each in instructions if each.env[BASE] in bases):
        yield from point.names("special_case_of")
    for point in (each for each in aliases if each.env[BASE] in bases):
        yield from point.names("of") or [""]


def _check_names(section: MapNode, given: set[str], layouts: InstructionLayouts) -> None:
    """Refuse a name that would mean two things in a syntax."""
    for name in list(section.map("registers").keys.values())[limits.REGISTER_FILES :]:
        raise error(f"there can be at most {limits.REGISTER_FILES} register files", name.where)
    taken = dict.fromkeys(BUILT_INS, "built in")
    for key, what in (("registers", "a register file"), ("operands", "an operand kind")):
        for text, name in section.map(key).keys.items():
            if text in taken:
                raise error(f"'{text}' is already {taken[text]}", name.where)
            taken[text] = what
    if both := given & layouts.fields:
        raise error(f"a field cannot be called '{min(both)}'", layouts.places.get(min(both)))


def _module(section: MapNode, taken: set[str]) -> str:
    if "module" not in section:
        # Definitions that include the bundled ones may well have a module `isa` of their own.
        return next(name for name in ("isa", "instruction_set", "isa2") if name not in taken)
    if (name := section.text("module")).lower() in taken:
        raise error(f"there is a module '{name}' already", section["module"].where)
    return name


def _comments(section: MapNode) -> tuple[str, ...]:
    for mark in section.scalars("comments"):
        if not mark.text or not set(mark.text) <= set(punctuation) - set("._"):
            raise error(f"a comment starts with punctuation, not '{mark.text}'", mark.where)
    marks = tuple(mark.text for mark in section.scalars("comments"))
    return marks if "comments" in section else _COMMENTS


def _synonyms(section: MapNode) -> dict[str, str]:
    written = section.map("synonyms")
    for word in (*written.keys.values(), *map(written.scalar, written.keys)):
        if not re.fullmatch(r"[\w.]{1,100}", word.text, re.ASCII):
            raise error(f"a synonym is one word, not {word.text[:60]!a}", word.where)
    return {typed.lower(): written.text(typed).lower() for typed in written.keys}
