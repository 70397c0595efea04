"""Writes learnt rules in the language: as syntaxes, conditions and operand kinds."""

import keyword
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from tablegen.evaluate.instructions.machines import has_name
from tablegen.evaluate.instructions.placeholders import BUILT_INS
from tablegen.grouping import grouped
from tablegen.importer.instructions.atoms import number_format
from tablegen.importer.instructions.formulas import (
    conditions,
    index_of,
    line_of,
    looked_up,
    numbers_of,
)
from tablegen.importer.instructions.registers import RegisterFiles
from tablegen.importer.instructions.rules import (
    Atom,
    KindUse,
    LearntKind,
    LearntRule,
    Listed,
    Needs,
    Scaled,
    TextPart,
    WordField,
    read_bits,
)
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.importer.names import unused
from tablegen.importer.yaml_text import flow, plain_text, scalar
from tablegen.model.instructions.forms import UNREAD

OPCODE = "op"
# What an expression or a row would take for something else.
_RESERVED = {
    *keyword.kwlist,
    *BUILT_INS,
    *(OPCODE, "name", "base", "lineage", "range", "null", "true", "false"),
    *("syntax", "layout", "suffix", "needs", "parse", "reads", "writes", "effects", "ignored"),
}
_NAMES_WIDTH = 90
_LONGEST_INLINE = 16


def identifier(name: str) -> str:
    name = re.sub(r"\W", "_", name).lstrip("_") or "x"
    return f"{name}_" if name in _RESERVED else name if name[0].isalpha() else f"x{name}"


def renamed(fields: Iterable[WordField]) -> list[WordField]:
    """Return fields with names that expressions can use."""
    found: dict[str, WordField] = {}
    for field in fields:
        name = unused(identifier(field.name), found)
        found[name] = replace(field, name=name)
    return list(found.values())


def variant(name: str, taken: Container[str]) -> str:
    """Return `name`, or `name_v2` and so on if that is taken."""
    return next(each for n in count(1) if (each := f"{name}_v{n}" if n > 1 else name) not in taken)


def feature_tests(needs: Needs) -> list[str]:
    def test(name: str) -> str:
        has = has_name(name.lstrip("-"))
        return f"not {has}" if name[0] == "-" else has

    return [" or ".join(map(test, clause)) for clause in needs]


def tests_of(fields: Sequence[WordField], rule: LearntRule) -> list[str]:
    return [each for limit in rule.limits for each in conditions(fields, limit)]


def expressions(tests: Iterable[str]) -> str:
    return flow([scalar(f"={test}") for test in tests])


class SyntaxWriter:
    """Spells the rules of some instructions, and names the kinds and registers that they use.

    Attributes:
        kinds: By name, the lines that declare each kind, and the learnt kinds that they stand for.
        lists: The name of each long list of texts.
    """

    def __init__(self, target: LlvmTarget) -> None:
        studies = target.studies
        used = dict.fromkeys(
            use.kind for study in studies for rule in study.rules for use in rule.uses()
        )
        rules = [(s.instruction.fields, rule) for s in studies for rule in s.rules]
        rules += [(kind.fields, rule) for kind in used for rule in kind.rules]
        self._taken = {"value", *_RESERVED}
        self._taken |= {field.name for s in studies for field in renamed(s.instruction.fields)}
        self.registers = RegisterFiles(target, rules, {*self._taken, *(k.name for k in used)})
        self.kinds: dict[str, tuple[list[str], list[LearntKind]]] = {}
        self.lists: dict[tuple[str, ...], str] = {}
        self._names: dict[LearntKind, str] = {}
        names: dict[tuple[str, ...], str] = {}
        for kind in used:
            lines = list(self._kind(kind))
            if (key := (kind.name, *lines)) not in names:
                name = identifier(kind.name)
                name = f"{name}_op" if name in self._taken else name
                names[key] = variant(name, self.kinds)
                self.kinds[names[key]] = lines, []
            self._names[kind] = names[key]
            self.kinds[names[key]][1].append(kind)

    def syntax(
        self, fields: Sequence[WordField], rule: LearntRule, parts: Iterable[TextPart], marks: bool
    ) -> str:
        """Return some parts of a rule. With `marks`, a register says if it is written."""
        text, marked = "", 0 if marks else -1
        for part in parts:
            if isinstance(part, str):
                text += part.replace("{", "{{").replace("}", "}}")
                continue
            mask = part.packed.mask if isinstance(part, KindUse) else part.mask
            registers = [f for f in fields if f.mask & mask and f.family is not None]
            inner, is_register = (
                self._use(fields, part)
                if isinstance(part, KindUse)
                else self._atom(fields, rule, part)
            )
            # A tied operand prints twice, and is written once.
            if is_register and len(registers) == 1 and registers[0].access and mask & ~marked:
                inner += f":{registers[0].access}"
                marked |= mask if isinstance(part, KindUse) else 0
            text += f"{{{inner}}}"
        return text

    def _use(self, fields: Sequence[WordField], use: KindUse) -> tuple[str, bool]:
        names = {field.bits: field.name for field in fields}
        read = _read_fields(use.kind)
        given = [
            names[f.bits] for f, own in zip(use.fields, use.kind.fields, strict=True) if own in read
        ]
        prints = any(
            self.registers.printed(use.kind.fields, rule, atom)
            for rule in use.kind.rules
            for atom in rule.parts or ()
            if isinstance(atom, Scaled | Listed)
        )
        return f"{self._names[use.kind]}({', '.join(given)})", prints

    def _atom(self, fields: Sequence[WordField], rule: LearntRule, atom: Atom) -> tuple[str, bool]:
        if printed := self.registers.printed(fields, rule, atom):
            places = {word: self.registers.places[each] for word, each in printed.items()}
            numbers = {word: number for word, (_, number) in places.items()}
            return (
                f"{next(iter(places.values()))[0]}({numbers_of(fields, atom.mask, numbers)})",
                True,
            )
        if isinstance(atom, Scaled):
            return line_of(fields, atom) + ("" if atom.format == "d" else f":{atom.format}"), False
        format_ = number_format([*atom.texts.values()])
        try:
            numbers = {word: int(text, 0) for word, text in atom.texts.items()}
        except ValueError:
            numbers = {}
        if numbers and all(format(numbers[w], format_) == text for w, text in atom.texts.items()):
            formula = numbers_of(fields, atom.mask, numbers)
            return formula + ("" if format_ == "d" else f":{format_}"), False
        if len(atom.texts) > _LONGEST_INLINE:
            index, source = index_of(fields, atom.mask)
            texts = tuple(
                atom.texts.get(source.put(value), "") for value in range(1 << len(source.bits))
            )
            return f"{self.lists.setdefault(texts, f'TEXTS_{len(self.lists) + 1}')}[{index}]", False
        return looked_up(
            fields, atom.mask, {word: repr(text) for word, text in atom.texts.items()}
        ), False

    def _kind(self, kind: LearntKind) -> Iterator[str]:
        fields = (
            renamed(kind.fields)
            if kind.fields[1:]
            else [replace(f, name="value") for f in kind.fields]
        )
        read = _read_fields(kind)
        yield f"doc: {scalar(_how_tried(kind))}"
        given = (f.name for f, own in zip(fields, kind.fields, strict=True) if own in read)
        yield f"fields: [{', '.join(given)}]"
        rules = list(_named_rules(kind))
        for rule in kind.rules:
            syntax = (
                "null"
                if rule.parts is None
                else plain_text(self.syntax(fields, rule, rule.parts, True))
            )
            tests = [*tests_of(fields, rule), *feature_tests(rule.needs)]
            keys = [f"when: {expressions(tests)}"] if tests else []
            keys += [
                f"syntax: {syntax}",
                *([] if rule.parse or rule.parts is None else ["parse: false"]),
            ]
            if keys[1:] or rules or kind.rules[1:]:
                rules.append(f"- {{{', '.join(keys)}}}")
            else:
                yield keys[0]
        yield from ["rules:", *(f"  {line}" for line in rules)] if rules else ()


def _read_fields(kind: LearntKind) -> list[WordField]:
    """Return the fields that a kind is given. One that is unread gets all, for the user's own."""
    mask = 0
    for rule in kind.rules:
        mask |= -1 if rule.parts == [UNREAD] else read_bits(rule)
        for limit in rule.limits:
            mask |= limit.mask
    return [field for field in kind.fields if field.mask & mask or kind.names]


def _named_rules(kind: LearntKind) -> Iterator[str]:
    named = grouped(((rule.needs, rule.parse), (value, rule)) for value, rule in kind.names.items())
    for (needs, parse), rules in sorted(named.items()):
        start = [f"when: {expressions(feature_tests(needs))}"] if needs else []
        start += [] if parse else ["parse: false"]
        style = "d" if max(kind.names) < 256 else "#x"
        cells = [f"{v:{style}}: {plain_text(rule.text(v, frozenset()) or '')}" for v, rule in rules]
        step = max(1, _NAMES_WIDTH // (max(map(len, cells)) + 2))
        lines = [", ".join(cells[at : at + step]) for at in range(0, len(cells), step)]
        body = ("names: {" + ",\n        ".join(lines) + "}").split("\n")
        yield from (f"{'  ' if at else '- '}{line}" for at, line in enumerate([*start, *body]))


def _how_tried(kind: LearntKind) -> str:
    every = 1 << sum(len(field.bits) for field in kind.fields)
    tried = (
        "Every value was tried"
        if len(kind.seen) == every
        else f"{len(kind.seen):,} of {every:,} values were tried"
    )
    return (
        f"{tried}{', and some are unread' if any(r.parts == [UNREAD] for r in kind.rules) else ''}."
    )
