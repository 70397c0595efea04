"""The instructions of an instruction set."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from tablegen.grouping import grouped
from tablegen.model import Row
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.features import are_met, feature_choices
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.operands import roles_in
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.tables import BUILT_IN_COLUMNS
from tablegen.model.instructions.texts import FEATURES, printed
from tablegen.site.instructions.entries import Instruction, Pool, ShownForm, spell_opcode
from tablegen.site.instructions.examples import Examples
from tablegen.site.instructions.synopsis import Synopses
from tablegen.site.shapes import FormShape, pattern_of
from tablegen.site.sheets import Data
from tablegen.text import spell


def set_instructions(described: InstructionSet, pool: Pool) -> dict[str, Instruction]:
    """Return the instructions by identity: family by family, and then in the order of names."""
    found: dict[str, Instruction] = {}
    for form in described.forms():
        if not form.of and form.identity not in found:
            row = form.own_row()
            found[form.identity] = Instruction(row or form.where, form.family, row and form.where)
    families = {name: at for at, name in enumerate(dict.fromkeys(i.family for i in found.values()))}
    describer = _Describer(described, pool)
    for form in sorted(described.forms(), key=lambda form: (form.of is not None, form.size)):
        instruction = found[form.identity]
        instruction.forms += describer.spellings(form)
        names, ends = (form.name, *form.other_names), ("", form.suffix, *form.other_suffixes)
        instruction.typed |= dict.fromkeys(name + end.strip() for name in names for end in ends)
    return dict(sorted(found.items(), key=lambda item: (families[item[1].family], item[0])))


class _Describer:
    def __init__(self, described: InstructionSet, pool: Pool) -> None:
        self._set, self._pool, self._examples = described, pool, Examples(described.registers)
        self._machines = grouped(
            (revision.base, (name, described.feature_mask(revision.features)))
            for name, revision in described.revisions.items()
        )
        self._special = grouped((f.base, f) for f in described.forms() if f.rank and not f.of)
        self._shapes: dict[int, tuple[FormShape, int]] = {}
        self._synopses = Synopses(roles_in(described), pool)
        self._printed, self._revisions_of = cache(printed), described.revisions_finder()
        self._own_docs = described.own_docs()

    def spellings(self, form: Form) -> Iterator[ShownForm]:
        """Yield the form once for each way in which the features of its revisions have it print."""
        needed = form.mask & FEATURES
        held, choices = self._revisions_of(form), feature_choices(form.syntax)
        alike: defaultdict[tuple[int, Row], tuple[list[str], list[str]]]
        alike = defaultdict(lambda: ([], []))
        for name, features in self._machines.get(form.base, ()):
            for choice in choices:  # It is shown as it would be with the first that will do.
                if not are_met((choice,), features):
                    features ^= 1 << choice[0][0]
            values = () if form.of else self._set.attributes_of(form.name, form.base, name)
            has, lacks = alike[features & form.syntax.mask & ~needed, values]
            (has if name in held else lacks).append(name)
        for (features, values), (has, lacks) in alike.items():
            details = self._details(form, features)
            pairs = zip((field.name for field in self._set.attributes), values, strict=False)
            if shown := [(n, spell(value)) for n, value in pairs if n not in BUILT_IN_COLUMNS]:
                details["attributes"] = shown
            format_, opcode = form.format or form.layout.name, spell_opcode(form.opcode)
            yield ShownForm(form.name, format_, opcode, has, bool(form.of), details, lacks)

    def _details(self, form: Form, features: int) -> Data:
        if id(form.fields) not in self._shapes:
            shape = FormShape(form, self._set)
            self._shapes[id(form.fields)] = shape, self._pool.number(shape.data)
        shape, number = self._shapes[id(form.fields)]
        details: Data = {
            "suffix": form.suffix,
            "otherNames": form.other_names,
            # The instruction's doc heads its page.
            "doc": (form.of or form.doc != self._own_docs.get((form.name, form.base))) and form.doc,
            # Unless one is declared, it is the syntax as it is written.
            "signature": "{" not in form.operands and form.operands,
            "needs": form.all_needs(self._set.features),
            "reads": [register.name for register in form.reads],
            "writes": [register.name for register in form.writes],
            "effects": form.effects,
            "printed": form.printed,
            "slot": form.slot,
        }
        details = {key: value for key, value in details.items() if value}
        details |= {"shape": number} | pattern_of(shape.drawn(form.mask), shape.drawn(form.bits))
        return details | next(self._described_examples(form, features), {})

    def _described_examples(self, form: Form, features: int) -> Iterator[Data]:
        """Yield a form's syntax with each example. That of a slot is a whole instruction."""
        for whole in self._holders(form) if form.slot else [form]:
            mask, bits = form.mask | whole.mask, form.bits | whole.bits
            for name, value in form.example.items():
                places, _, shift, _ = form.fields[name]
                bits |= s.deposit(value >> shift, places) & ~mask
                mask |= s.mask_of(places)
            for word in self._words(whole, whole.syntax, mask, bits | features):
                synopsis, fuller = self._synopses.of(form, word, self._rivals(form))
                if fuller and whole is form:
                    word = next(self._words(form, fuller, mask, bits | features), word)
                text, extent, is_parsed = self._printed(whole.syntax, word & whole.syntax.mask)
                size = max(whole.size, extent)
                yield {
                    "syntax": synopsis,
                    "example": whole.mnemonic + text,
                    "bytes": (word % (1 << 8 * size)).to_bytes(size, "little").hex(),
                } | ({} if is_parsed else {"onlyPrinted": True})

    def _words(self, form: Form, syntax: s.Syntax, mask: int, bits: int) -> Iterator[int]:
        words = (word | form.preset for word in self._examples.of(syntax, mask | FEATURES, bits))
        return (word for word in words if self._is_meant(form, word))

    def _holders(self, slot: Form) -> Iterator[Form]:
        wholes = (f for f in self._set.forms() if f.base == slot.base and not (f.slot or f.of))
        return (form for form in wholes if form.agrees_with(slot))

    def _is_meant(self, form: Form, word: int) -> bool:
        """Say whether no special case of the form takes these bytes."""
        rivals = self._rivals(form)
        return all(word & r.mask != r.bits or s.refuses(r.syntax, -1, word) for r in rivals)

    def _rivals(self, form: Form) -> Iterator[Form]:
        return (r for r in self._special.get(form.base, ()) if r.rank > (form.of or form).rank)
