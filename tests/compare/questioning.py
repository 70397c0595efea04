"""Builds a version of an instruction set, and finds what another version answers otherwise.

The model only suggests bytes and lines to ask about. Every answer is the generated Python's.
"""

import random
from functools import cache, cached_property
from itertools import product

import tablegen
from tablegen.model.instructions import syntax as s
from tests.support.instructions import InstructionSet


class Version:
    """The definitions `text`. `most` limits the bytes, and the lines, that one form is asked."""

    def __init__(self, text, folder, most=1024):
        folder.mkdir()
        (folder / "cpu.yaml").write_text(text)
        self.model = tablegen.load(folder / "cpu.yaml")
        self.warnings = tablegen.build(self.model, folder, emit=["python"]).warnings
        self._set = self.model.instruction_set()
        self._forms = self._set.forms()
        self._folder, self._most, self._rng = folder, most, random.Random(0)
        self._answer = cache(lambda machine, ask, question: ask(machine, question))

    @cached_property
    def _machines(self):
        """Each revision as it comes, and with one feature added or dropped."""
        isa = InstructionSet(self._folder, self.model.name, self._set.module).isa
        machines = {}
        for revision in isa.Revision:
            plain = machines[revision.name,] = isa.Machine(revision)
            for feature, wanted in product(isa.Feature, (True, False)):
                changed = plain.changed(feature, wanted)
                is_plain = changed.features == plain.features
                machines[revision.name, feature.name, wanted] = plain if is_plain else changed
        return machines

    def _some(self, items):
        return items if len(items) <= self._most else self._rng.sample(items, self._most)

    def _codes(self, form):
        """Return its bytes with each value in the bits that it does not fix."""
        size = max(form.size, -(-(form.syntax.mask & s.CODE).bit_length() // 8))
        # A trailing word has its own fixed bits, which the form only presets.
        fields = s.mask_of(bit for field in form.fields.values() for bit in field.bits)
        open_bits = (fields | (1 << 8 * form.size) - 1) & ~form.mask
        free = tuple(bit for bit in range(8 * size) if open_bits >> bit & 1)
        values = range(1 << len(free))
        if 1 << len(free) > self._most:
            values = [self._rng.getrandbits(len(free)) for _ in range(self._most)]
        start = (form.bits | form.preset) & ~open_bits & (1 << 8 * size) - 1
        words = (start | s.deposit(value, free) for value in values)
        return [word.to_bytes(size, "little") for word in words]

    def _texts(self, node):
        if isinstance(node, s.Word):
            return [node.text]
        if isinstance(node, s.Number):
            last = (1 << len(node.bits)) - 1
            return [node.text(raw) for raw in sorted({*range(min(last, 16)), last // 2, last})]
        if isinstance(node, s.Choice | s.Spellings | s.Illegal):
            below = dict.fromkeys(s.children_of(node))
            return self._some(sorted({text for each in below for text in self._texts(each)}))
        texts = [""]
        for item in s.children_of(node):
            parts = list(product(texts, self._texts(item)))
            texts = self._some([start + end for start, end in parts])
        return texts

    def _lines(self, form):
        for name, text in product((form.name, *form.other_names), self._texts(form.syntax)):
            *start, one, other = ["", "", *text.split(" ")]
            yield from (name + text, name + form.suffix + text)
            if "," not in one:  # They may be modifiers.
                yield " ".join([name, *start, other, one])

    @cached_property
    def _questions(self):
        """All that it has an answer to."""
        codes = dict.fromkeys(code for f in self._forms if not f.of for code in self._codes(f))
        lines = dict.fromkeys(line for form in self._forms for line in self._lines(form))
        asked = [(features, None), *product([decoded], codes), *product([assembled], lines)]
        return [
            (name, ask, question)
            for name, machine in self._machines.items()
            for ask, question in asked
            if self._answer(machine, ask, question)
        ]

    def lost_in(self, new):
        """Return a question that `new` answers otherwise or not at all, if there is one."""
        for name, ask, question in self._questions:
            before = self._answer(self._machines[name], ask, question)
            after = name in new._machines and new._answer(new._machines[name], ask, question)
            if not (after and before <= after):
                return name, question, before - (after or set()), (after or set()) - before
        return None


def features(machine, _):
    return {feature.name for feature in machine.features}


def decoded(machine, code):
    """Return the facts about some bytes. A later version may know more."""
    if not (found := machine.decode(code)):
        return None
    return {
        (found.text(), found.text(aliases=False), found.mnemonic.name, found.layout.name),
        (found.size, found.target, *map(str, found.operands)),
        *found.fields.items(),
        *((side, r.name) for side in ("reads", "writes") for r in getattr(found, side)),
        *(effect.name for effect in type(found.effects) if effect in found.effects),
    }


def assembled(machine, line):
    try:
        return {machine.assemble(line)}
    except ValueError:
        return None
