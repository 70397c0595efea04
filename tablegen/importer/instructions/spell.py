"""Writes a target's instruction set as YAML, and remembers what each line stands for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import gcd
from typing import NamedTuple

from tablegen.grouping import grouped_by
from tablegen.importer.instructions.assembling import read_bits
from tablegen.importer.instructions.dags import listed
from tablegen.importer.instructions.effects import EffectReader
from tablegen.importer.instructions.formulas import bit_runs, conditions
from tablegen.importer.instructions.regions import TABLE_BITS
from tablegen.importer.instructions.registers import name_list
from tablegen.importer.instructions.rules import (
    UNREAD,
    LearntKind,
    LearntRule,
    Needs,
    TextPart,
    WordField,
)
from tablegen.importer.instructions.study import Study
from tablegen.importer.instructions.syntaxes import (
    OPCODE,
    SyntaxWriter,
    expressions,
    feature_tests,
    flow,
    identifier,
    renamed,
    tests_of,
)
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.importer.names import unused
from tablegen.importer.yaml_text import aligned, plain_text, scalar, wrapped

FOLDER = "instruction_set"
Source = Study | LearntKind | tuple[Study, LearntRule]


class SpeltLine(NamedTuple):
    """A line of YAML, and what is to blame if a build finds a mistake in it."""

    text: str
    sources: Sequence[Source] = ()


def _lines(
    texts: Iterable[str], sources: Sequence[Source] = (), indent: str = "  "
) -> list[SpeltLine]:
    return [SpeltLine(indent + text, sources) for text in texts]


def _needs(needs: Needs) -> str:
    return flow([scalar("|".join(clause)) for clause in needs])


def _opcode(study: Study) -> WordField:
    size, mask, _ = study.instruction.pattern
    return WordField(OPCODE, tuple(range(8 * size))).within(mask)


def _op(study: Study) -> str:
    field = _opcode(study)
    return f"0x{field.get(study.instruction.pattern.value):0{(len(field.bits) + 3) // 4}X}"


def mnemonic_of(study: Study) -> str:
    return study.instruction.stem or study.name.lower()


def _first_word(parts: Sequence[TextPart]) -> tuple[list[TextPart], list[TextPart]]:
    """Split the parts of a text at its first space."""
    for at, part in enumerate(parts):
        if isinstance(part, str) and " " in part:
            before, _, after = part.partition(" ")
            return [*parts[:at], before], [after, *parts[at + 1 :]]
    return list(parts), []


class SetWriter:
    """Writes the files of one instruction set."""

    def __init__(self, target: LlvmTarget) -> None:
        self._target, self._effects = target, EffectReader(target.records)
        self._studies = target.studies
        self._writer = SyntaxWriter(target, self._studies)
        self._layouts: dict[Study, str] = {}
        names: set[str] = set()
        # An alias finds its form by name, layout and opcode, so those must tell forms apart.
        alike = grouped_by(
            self._studies, lambda s: (mnemonic_of(s), s.instruction.pattern, self._format(s))
        )
        turns = {study: at for same in alike.values() for at, study in enumerate(same)}
        for (name, *_), studies in grouped_by(
            self._studies, lambda s: (*self._format(s), turns[s])
        ).items():
            name = name if name not in names else unused(f"{name}_v", {*names, f"{name}_v"})
            names.add(name)
            self._layouts |= dict.fromkeys(studies, name)

    def _format(self, study: Study) -> tuple[str, int, object]:
        """Return the last class that gives it an encoding, and where its bits lie."""
        instruction, classes = study.instruction, self._target.records.classes
        encoding = (
            n
            for n in instruction.record.ancestors[::-1]
            if n in classes and classes[n].find("Inst")
        )
        places = tuple((field.name, field.bits) for field in instruction.fields)
        return identifier(next(encoding, "Format")), instruction.pattern.size, places

    def files(self) -> dict[str, list[SpeltLine]]:
        formats = grouped_by(self._studies, self._layouts.__getitem__)
        # The instructions come first, since they add the registers that never print.
        instructions = [line for each in formats.values() for line in self._block(each)]
        sections = {
            "machines": self._machines(),
            "registers": self._section("registers", self._registers()),
            "layouts": self._bytes()
            + self._section("layouts", [x for e in formats.values() for x in self._layout(e)]),
            "operands": self._section("operands", self._operands()),
            "instructions": self._section("instructions", instructions),
            "aliases": self._section("aliases", self._aliases()),
        }
        head = [SpeltLine("instruction_set:"), SpeltLine("  replaceable: true")]
        files = {
            f"{FOLDER}/{name}.yaml": head + [each._replace(text=f"  {each.text}") for each in lines]
            for name, lines in sections.items()
            if lines
        }
        lists = [
            line
            for own, name in self._writer.lists.items()
            for line in wrapped(f"{name}: ", [*map(_listed_text, own)])
        ]
        return files | (
            {f"{FOLDER}/lists.yaml": self._section("constants", _lines(lists))} if lists else {}
        )

    def _section(self, key: str, lines: list[SpeltLine]) -> list[SpeltLine]:
        return [SpeltLine(f"{key}:"), *lines] if lines else []

    def _machines(self) -> list[SpeltLine]:
        machines, features, revisions = self._target.machines, [], []
        for name, doc in machines.docs.items():
            implies = [scalar(each) for each in machines.implies[name]]
            text = plain_text(" ".join(doc.split()))
            features += (
                [f"{scalar(name)}: {text}"]
                if not implies
                else [f"{scalar(name)}:", f"  doc: {text}", *wrapped("  implies: ", implies)]
            )
        for name, own in machines.processors.items():
            revisions += [f"- name: {scalar(name)}", *wrapped("  features: ", [*map(scalar, own)])]
        return self._section("features", _lines(features)) + self._section(
            "revisions", _lines(revisions)
        )

    def _bytes(self) -> list[SpeltLine]:
        target, sizes = self._target, (study.instruction.pattern.size for study in self._studies)
        lines = [
            f"byte_order: {'big' if target.order.big else 'little'}",
            f"parcel: {target.order.parcel or gcd(*sizes)}",
        ]
        lines += ["parcel_order: big"] if target.order.parcel else []
        lines += [f"comments: [{scalar(target.comment)}]"] if target.comment else []
        return _lines(lines, indent="")

    def _registers(self) -> list[SpeltLine]:
        lines, registers = [], self._writer.registers
        for name, own in registers.files.items():
            lists = list(name_list([each.text for each in own]))
            plain = not lists[1:] and not lists[0].startswith("[f")
            names = (
                wrapped("  names: ", [plain_text(each.text) for each in own])
                if plain
                else [f"  names: {scalar('=' + ' + '.join(lists))}"]
            )
            lines += [f"{scalar(name)}:", *names]
            others = {
                other: at for at, each in enumerate(own) if (other := registers.other_name(each))
            }
            stem = next(iter(others), "").removesuffix("0")
            if len(others) > 3 and all(other == f"{stem}{at}" for other, at in others.items()):
                lines.append(
                    f"""  other_names: "={{f'{stem}{{n}}': n for n in range({len(own)})}}\""""
                )
            elif others:
                lines.append(
                    f"  other_names: {{{', '.join(f'{scalar(o)}: {at}' for o, at in others.items())}}}"
                )
        return _lines(lines)

    def _operands(self) -> list[SpeltLine]:
        return [
            line
            for name, (lines, kinds) in sorted(self._writer.kinds.items())
            for line in _lines([f"{name}:", *(f"  {each}" for each in lines)], kinds)
        ]

    def _layout(self, studies: Sequence[Study]) -> list[SpeltLine]:
        study = studies[0]
        fields = [_opcode(study), *renamed(study.instruction.fields)]
        places = ", ".join(f"{field.name}: {flow(bit_runs(field.bits))}" for field in fields)
        return _lines(
            [
                f"{self._layouts[study]}: {{bytes: {study.instruction.pattern.size}, fields: {{{places}}}}}"
            ]
        )

    def _block(self, studies: Sequence[Study]) -> list[SpeltLine]:
        """Return the instructions of one layout. What all share is said once."""
        rows = [self._keys(study) for study in studies]
        shared = {
            key: value
            for key, value in rows[0].items()
            if all(row.get(key) == value for row in rows)
        }
        own = ["syntax"] if "syntax" not in shared else []
        head = [
            f"- layout: {self._layouts[studies[0]]}",
            *(f"  {key}: {value}" for key, value in shared.items()),
        ]
        head += [f"  columns: [{', '.join(['name', OPCODE, *own])}]", "  rows:"]
        cells = [
            [plain_text(mnemonic_of(s)), _op(s), *(row[key] for key in own)]
            for s, row in zip(studies, rows, strict=True)
        ]
        more = [
            {key: value for key, value in row.items() if key not in (*shared, *own)} for row in rows
        ]
        lines = _rows(
            cells,
            more,
            [
                " ".join(
                    [
                        s.name,
                        f"is never decoded: {s.left_out}"
                        if s.left_out
                        else s.problem and f"is unread: {s.problem}",
                    ]
                ).strip()
                for s in studies
            ],
        )
        return _lines(head, studies) + [
            SpeltLine(f"      {text}", [s]) for text, s in zip(lines, studies, strict=True)
        ]

    def _keys(self, study: Study) -> dict[str, str]:
        record, implicit = study.instruction.record, self._writer.registers.implicit
        keys = (
            self._text_keys(study) if study.rules else {"syntax": scalar(UNREAD), "parse": "false"}
        )
        effects = self._effects.of(record, self._target.lookalikes.get(study, ()))
        lists = {
            "special_case_of": sorted(
                {mnemonic_of(other) for other in study.beats if not other.left_out}
            ),
            "reads": implicit(listed(record, "Uses")),
            "writes": implicit(listed(record, "Defs")),
            "effects": effects,
        }
        keys |= {"needs": _needs(study.needs)} if study.needs else {}
        keys |= {key: flow([*map(plain_text, names)]) for key, names in lists.items() if names}
        if {"branch", "return"} & {*effects} and record.flag("isBarrier") != ("return" in effects):
            keys["falls_through"] = str(not record.flag("isBarrier")).lower()
        return keys | ({"slot": "true"} if study.left_out else {})

    def _text_keys(self, study: Study) -> dict[str, str]:
        fields, own = renamed(study.instruction.fields), study.rules[-1]
        word, rest = _first_word(own.parts or ())
        syntax, required = self._writer.syntax(fields, own, rest, True), []
        for rule in (rule for rule in study.rules if rule.parts is None):
            tests = [*tests_of(fields, rule), *feature_tests(rule.needs)]
            if (
                len(rule.limits) == 1
                and not rule.needs
                and rule.limits[0].mask.bit_count() <= TABLE_BITS
            ):
                opposite = conditions(
                    fields, rule.limits[0]._replace(inside=not rule.limits[0].inside)
                )
                negated = (
                    tests[0].replace(" == ", " != ")
                    if " == " in tests[0] and not tests[1:]
                    else f"not ({_all_of(tests)})"
                )
                required += min(opposite, [negated], key=lambda each: len("".join(each)))
            else:
                syntax += f"{{null if {_all_of(tests)} else ''}}"
        if own.target:
            field, scale, plus = own.target
            name = next(each.name for each in fields if each.bits == field.bits)
            syntax += f"{{target({name}{f', scale={scale}' if scale != 1 else ''}{f', plus={plus}' if plus else ''})}}"
        keys = {"syntax": plain_text(syntax)}
        if suffix := self._writer.syntax(fields, own, word[1:], False):
            keys["suffix"] = plain_text(suffix)
        keys |= {"require": expressions(required)} if required else {}
        if ignored := [
            f"{f.name}: {f.get(study.should_be)}" for f in fields if f.mask & ~read_bits(own)
        ]:
            keys["ignored"] = f"{{{', '.join(ignored)}}}"
        return keys | ({} if own.parse else {"parse": "false"})

    def _aliases(self) -> list[SpeltLine]:
        lines = []
        for study in self._studies:
            if not (rules := [rule for rule in study.rules[:-1] if rule.parts is not None]):
                continue
            fields, always = renamed(study.instruction.fields), all(rule.always for rule in rules)
            cells, more = [], []
            for rule in rules:
                word, rest = _first_word(rule.parts or ())
                syntax = self._writer.syntax(fields, rule, rest, False)
                cells.append(
                    [
                        plain_text(str(word[0])),
                        plain_text(syntax),
                        expressions(tests_of(fields, rule)),
                    ]
                )
                keys = {"needs": _needs(rule.needs)} if rule.needs else {}
                keys |= {"print": "always"} if rule.always and not always else {}
                more.append(
                    keys | ({} if rule.parse and _shows_all(study, rule) else {"parse": "false"})
                )
            head = [
                f"- of: {plain_text(mnemonic_of(study))}  # {study.name}",
                f"  layout: {self._layouts[study]}",
                f"  fixed: {{{OPCODE}: {_op(study)}}}",
                f"  print: {'always' if always else 'true'}",
                "  columns: [name, syntax, require]",
                "  rows:",
            ]
            lines += _lines(head, [study])
            rows = _rows(cells, more, [""] * len(cells))
            lines += [
                SpeltLine(f"      {text}", [(study, rule)])
                for text, rule in zip(rows, rules, strict=True)
            ]
        return lines


def _listed_text(text: str) -> str:
    """Spell a text of a constant, where a number in quotes would still be a number."""
    return scalar(f"={text!r}") if re.fullmatch(r"[-+]?\d\w*", text) else plain_text(text)


def _all_of(tests: Sequence[str]) -> str:
    return " and ".join(f"({test})" if " or " in test else test for test in tests) or "true"


def _shows_all(study: Study, alias: LearntRule) -> bool:
    """Say whether an alias's text tells all that the instruction's own text does."""
    return not read_bits(study.rules[-1]) & ~read_bits(alias)


def _rows(
    cells: Sequence[Sequence[str]], more: Sequence[dict[str, str]], notes: Sequence[str]
) -> Iterator[str]:
    maps = [", ".join(f"{key}: {value}" for key, value in keys.items()) for keys in more]
    columns = [[f"{cell}," for cell in column] for column in zip(*cells, strict=True)]
    rows = aligned([*columns, [each and f"{{{each}}}" for each in maps]])
    return aligned(
        [
            [f"- [{row.removesuffix(',')}]" for row in rows],
            [note and f" # {note}" for note in notes],
        ]
    )
