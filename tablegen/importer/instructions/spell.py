"""Writes the files of a target's instruction set, and remembers what each line stands for."""

import re
from collections.abc import Iterable, Iterator
from math import gcd

from tablegen.grouping import grouped, grouped_by
from tablegen.importer.instructions.blocks import BlockWriter, SpeltLine, opcode_field
from tablegen.importer.instructions.formulas import bit_runs
from tablegen.importer.instructions.registers import name_list
from tablegen.importer.instructions.study import Study
from tablegen.importer.instructions.syntaxes import SyntaxWriter, identifier, renamed, variant
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.importer.yaml_text import flow, flow_map, plain_text, scalar, wrapped

_FOLDER = "instruction_set"


def _under(key: str, lines: Iterable[SpeltLine | str]) -> list[SpeltLine]:
    """Return a key with some lines indented under it, or nothing if there are none."""
    own = (SpeltLine(line) if isinstance(line, str) else line for line in lines)
    indented = [line._replace(text=f"  {line.text}") for line in own]
    return [SpeltLine(f"{key}:"), *indented] if indented else []


class SetWriter:
    """Writes one instruction set.

    Attributes:
        layouts: The name of each instruction's layout.
    """

    def __init__(self, target: LlvmTarget) -> None:
        self._target, self._syntaxes = target, SyntaxWriter(target)
        # An alias finds its form by name, layout and opcode, so those must tell forms apart.
        alike = grouped_by(
            target.studies, lambda s: (s.mnemonic, s.instruction.pattern, self._format(s))
        )
        formats = grouped(
            ((*format_, turn), study)
            for (*_, format_), studies in alike.items()
            for turn, study in enumerate(studies)
        )
        self._formats: dict[str, list[Study]] = {}
        for (name, *_), studies in formats.items():
            self._formats[variant(name, self._formats)] = studies
        self.layouts = {study: name for name, own in self._formats.items() for study in own}

    def _format(self, study: Study) -> tuple[str, int, object]:
        """Return the last class that gives it an encoding, and where its bits lie."""
        instruction, classes = study.instruction, self._target.records.classes
        ancestors = [classes[name] for name in instruction.record.ancestors if name in classes]
        name = next((each.name for each in reversed(ancestors) if each.find("Inst")), "Format")
        places = tuple((field.name, field.bits) for field in instruction.fields)
        return identifier(name), instruction.pattern.size, places

    def files(self) -> dict[str, list[SpeltLine]]:
        blocks, kinds = BlockWriter(self._target, self._syntaxes), self._syntaxes.kinds
        # The instructions come first, since they add the registers that never print.
        rows = [line for each in self._formats.items() for line in blocks.instructions(*each)]
        aliases = [
            line for study, name in self.layouts.items() for line in blocks.aliases(name, study)
        ]
        operands = (
            line
            for name, (lines, sources) in sorted(kinds.items())
            for line in _under(name, (SpeltLine(text, sources) for text in lines))
        )
        sections: dict[str, list[SpeltLine | str]] = {
            "machines": [
                *_under("features", self._features()),
                *_under("revisions", self._revisions()),
            ],
            "registers": [*_under("registers", self._registers())],
            "layouts": [*self._settings(), *_under("layouts", self._layouts())],
            "operands": [*_under("operands", operands)],
            "instructions": [*_under("instructions", rows)],
            "aliases": [*_under("aliases", aliases)],
        }
        files = {
            name: _under("instruction_set", ["replaceable: true", *lines])
            for name, lines in sections.items()
            if lines
        }
        files["lists"] = _under("constants", self._lists())
        return {f"{_FOLDER}/{name}.yaml": lines for name, lines in files.items() if lines}

    def _features(self) -> Iterator[str]:
        machines = self._target.machines
        for name, doc in machines.docs.items():
            text = plain_text(" ".join(doc.split()))
            if implies := [*map(scalar, machines.implies[name])]:
                yield from (f"{scalar(name)}:", f"  doc: {text}", *wrapped("  implies: ", implies))
            else:
                yield f"{scalar(name)}: {text}"

    def _revisions(self) -> Iterator[str]:
        for name, features in self._target.machines.processors.items():
            yield f"- name: {plain_text(name)}"
            yield from wrapped("  features: ", [*map(plain_text, features)])

    def _settings(self) -> Iterator[str]:
        target = self._target
        sizes = (study.instruction.pattern.size for study in target.studies)
        yield f"byte_order: {'big' if target.order.big else 'little'}"
        yield f"parcel: {target.order.parcel or gcd(*sizes)}"
        if target.order.parcel:
            yield "parcel_order: big"
        if target.comment:
            yield f"comments: [{scalar(target.comment)}]"

    def _registers(self) -> Iterator[str]:
        registers = self._syntaxes.registers
        for name, own in registers.files.items():
            yield f"{scalar(name)}:"
            lists = list(name_list([each.text for each in own]))
            if lists[1:] or lists[0].startswith("[f"):
                yield f"  names: {scalar('=' + ' + '.join(lists))}"
            else:
                yield from wrapped("  names: ", [plain_text(each.text) for each in own])
            others = {o: at for at, each in enumerate(own) if (o := registers.other_name(each))}
            stem = next(iter(others), "").removesuffix("0")
            if len(others) > 3 and all(other == f"{stem}{at}" for other, at in others.items()):
                rule = f"={{f'{stem}{{n}}': n for n in range({max(others.values()) + 1})}}"
                yield f"  other_names: {scalar(rule)}"
            elif others:
                yield f"  other_names: {flow_map({scalar(o): at for o, at in others.items()})}"

    def _layouts(self) -> Iterator[str]:
        for name, (study, *_) in self._formats.items():
            fields = [opcode_field(study), *renamed(study.instruction.fields)]
            places = flow_map({field.name: flow(bit_runs(field.bits)) for field in fields})
            yield f"{name}: {flow_map({'bytes': study.instruction.pattern.size, 'fields': places})}"

    def _lists(self) -> Iterator[str]:
        for texts, name in self._syntaxes.lists.items():
            # In a constant, a number in quotes would still be a number.
            cells = [
                scalar(f"={text!r}") if re.fullmatch(r"[-+]?\d\w*", text) else plain_text(text)
                for text in texts
            ]
            yield from wrapped(f"{name}: ", cells)
