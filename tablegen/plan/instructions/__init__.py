"""An instruction set as arrays of numbers, which one small runtime in each language works from.

docs/architecture.md says how a runtime uses them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from tablegen.grouping import grouped
from tablegen.lines.spelling import Spelling, forms_by_name
from tablegen.model import Row
from tablegen.model.instructions.enums import SET_ENUMS, set_enum
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.machines import Revision
from tablegen.model.instructions.operands import roles_in
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.syntax import CODE, CONTEXT_AT, ILLEGAL, READ, WRITE
from tablegen.plan.instructions.arrays import WORD, Array, Shared, Texts
from tablegen.plan.instructions.banks import Banks
from tablegen.plan.instructions.features import FeaturePlanner
from tablegen.plan.instructions.lengths import Lengths
from tablegen.plan.instructions.operands import Operands
from tablegen.plan.instructions.parsing import Parsing
from tablegen.plan.instructions.printing import PAGE_BITS, Needs, Printing, effect_bits
from tablegen.plan.instructions.registers import parts_array
from tablegen.plan.instructions.restrictions import RestrictionRows, tallies
from tablegen.plan.instructions.sections import Outline, digest
from tablegen.plan.instructions.shortcuts import Classified, Shortcuts
from tablegen.plan.instructions.shortening import Shortener
from tablegen.plan.instructions.strides import STRIDES, stride
from tablegen.plan.instructions.trees import NODES, Candidate, Leaf, Tree, lay_out, tree_of

_LOW_BITS = (1 << 32) - 1


class InstructionPlan(NamedTuple):
    """All that a back end spells.

    Attributes:
        enums: The members of each enum of the interface, with their numbers.
        sizes: Named numbers, such as the room that a runtime must set aside.
        texts: The one string that positions of text refer to.
        shortcuts: More arrays, which only make classifying quicker. A runtime may do without.
        readers: For each `reader` of the array `layouts`, a form that has those fields.
        attribute_rows: The distinct values of all attributes.
    """

    enums: Mapping[str, Mapping[str, int]]
    sizes: Mapping[str, int]
    texts: Texts
    arrays: Sequence[Array]
    shortcuts: Sequence[Array]
    readers: Sequence[Form]
    attribute_rows: Sequence[Row]


@cache
def instruction_plan(instructions: InstructionSet) -> InstructionPlan:
    """Return the plan of a valid instruction set."""
    return _Planner(instructions).plan()


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


class _Planner:
    def __init__(self, instructions: InstructionSet) -> None:
        self._set = instructions
        self._forms = forms = [form for form in instructions.forms() if not form.slot]
        placed = {id(form.fields): form.fields for form in forms}.values()
        ends = (field.end for fields in placed for field in fields.values())
        self._longest = max([1, *(form.size for form in forms), *ends])
        self._context_bits = sum(map(len, instructions.context.values()))
        code_words = -(-8 * self._longest // WORD)
        bits = self._tallies = tallies(forms, features := len(instructions.features))
        outline = Outline(max(Counter(form.base for form in forms).values(), default=0))
        shared = Shared(code_words, features + 2 * len(bits), self._context_bits, outline)
        self._shared = shared
        self._printing = Printing(shared, list(instructions.registers))
        self._banks = Banks(self._printing, instructions.registers, shared)
        self._parsing = Parsing(shared, bits)
        self._restrictions = RestrictionRows(
            shared, self._printing, [*instructions.registers], bits
        )
        self._by_mnemonic = shared.array(
            "mnemonics", "For each instruction, the list of its forms. Then 0.", numbered=True
        )
        # A mnemonic's number is a position too, since a new one moves all that follow it.
        self._mnemonics: dict[str, int] = {}
        for name in instructions.mnemonics():
            shared.outline.pass_by(f"mnemonic {name}")
            self._mnemonics[name] = self._by_mnemonic.append("", 0)
        self._by_mnemonic.append("", 0)
        self._layout_names = _numbered(sorted({form.layout.name for form in forms}))
        self._field_names = _numbered(sorted({name for fields in placed for name in fields}))
        numbers = {"Mnemonic": self._mnemonics, "Field": self._field_names}
        roles, self._shortener = roles_in(instructions), Shortener()
        self._operands = Operands(
            roles, shared, self._printing, self._parsing, self._banks, self._shortener, numbers
        )

        self._masks = shared.array("masks", "Instructions and features, as runs of `WORDS` words.")
        # The row of no form has its mask and its bits here, so all bytes match it.
        self._masks.rows *= 2 * shared.words
        self._layouts = shared.array(
            "layouts", "A layout's fields on some base.", "name fields field_count reader"
        )
        self._fields = shared.array(
            "fields", "A field, and the length that it takes to have it.", "name number end"
        )
        self._implicit = shared.array(
            "implicit", "Registers that no text shows, up to an `access` of 0.", "meaning access"
        )
        self._shapes = shared.array(
            "shapes",
            "What forms with the same operands have. If they are `plain`, all bytes that match are "
            "legal and `size` long. The program `gate` fails where their features rule them out. "
            "`flow` has the bits of their effects from the ninth on.",
            "size node layout sets plain gate notes flow",
        )
        self._by_base = shared.array(
            "by_base", "A form's shape on each base, or 0 where it is not."
        )
        self._rows = shared.array(
            "forms",
            "A form: `mask` leads to its mask, its bits above `bits`, and its preset bits.",
            "bits mask shapes text size mnemonic effects implicit alias_of rivals",
        )
        self._sets = shared.array(
            "sets",
            "Bits of the context, and the program that gives their new value, up to a 0.",
            "low width program",
        )
        self._rivals = shared.array(
            "rivals",
            "Forms that may read a line as other bytes, up to a 0. Unless `flipped` is 0, they are "
            "tried with the opposite in the bit below it.",
            "form flipped",
        )
        self._form_lists = shared.array("form_lists", "Lists of forms, each ended by 0.")
        self._layout_numbers: dict[tuple[str, int], int] = {}
        self._readers: dict[tuple[int, int], tuple[int, Form]] = {}
        self._attribute_rows: dict[Row, int] = {}
        self._shortcuts, self._strides = Shortcuts(shared), Array(*STRIDES, numbered=True)
        self._numbers: dict[Form, int] = {}
        self._narrower_row = cache(self._add_narrower_row)
        # What a tree knows of each form, and the form's program.
        self._candidates: dict[Form, Candidate] = {}
        self._programs: dict[Form, int] = {}
        self._features = FeaturePlanner(
            instructions, shared.texts, self._mask, self._printing.program
        )

    def plan(self) -> InstructionPlan:
        instructions, shared, files = self._set, self._shared, self._set.registers
        self._add_forms([form for form in self._forms if not form.of])
        self._add_forms([form for form in self._forms if form.of])
        self._add_rivals()
        self._list_by_mnemonic()
        names = self._names()
        shared.outline.enter("the rest")
        syntaxes = {form.syntax for form in self._forms}
        numbers = {tree for form in self._forms for _, tree in (*form.sets, *form.banks)}
        numbers.update(self._features.tests())
        numbers.update(each.only_if for form in self._forms for each in form.restrictions)
        listed = {self._operands.listed(form) for form in self._forms if not form.of}
        every = map(
            self._printing.needs, [*syntaxes, *listed, *numbers, *instructions.lengths.values()]
        )
        needs = Needs(*map(max, zip(Needs(), *every, strict=True)))
        comments = Array("comments", "The texts that start a comment, and then 0.", numbered=True)
        comments.rows += zip([*map(shared.texts.add, instructions.comments), 0])
        synonyms = Array("synonyms", "Words that the parser takes for others.", "typed meant")
        synonyms.rows += (tuple(map(shared.texts.add, w)) for w in instructions.synonyms.items())
        arrays = [
            *self._machines(),
            *self._trees(),
            *(self._rows, self._by_mnemonic, self._by_base, self._shapes, self._masks),
            *(self._layouts, self._fields, self._implicit, self._rivals, self._sets),
            *self._banks.arrays(),
            parts := parts_array(self._printing.registers | self._banks.moved, files, shared),
            *self._printing.arrays,
            *self._parsing.arrays,
            *self._operands.arrays,
            *self._restrictions.arrays,
            self._parsing.name_slots(names),
            *(shared.numbers, shared.styles, shared.pieces, self._form_lists, comments, synonyms),
        ]
        implicit = max((len(form.reads) + len(form.writes) for form in self._forms), default=0)
        registers = needs.operands + needs.implicit + implicit
        text = needs.text + needs.operands * self._banks.longest_remark
        sizes = {
            "MAX_BYTES": self._longest,
            "MAX_TEXT": text + max((len(f.mnemonic) for f in self._forms), default=0) + 1,
            "MAX_OPERANDS": max(1, needs.operands),
            "MAX_IMPLICIT": max(1, needs.implicit),
            # A write to a part brings the whole register with it.
            "MAX_REGISTERS": max(1, 2 * registers if parts.rows[1:] else registers),
            "MAX_MODIFIERS": self._operands.most_applied,
            "NOTES": self._operands.most_notes,
            "PARTS": len(parts.rows),
            "MAX_FIELDS": max([1, *(len(form.fields) for form in self._forms)]),
            "PARCEL": instructions.parcel,
            "CODE_WORDS": shared.code_words,
            "WORDS": shared.words,
            "CONTEXT_BITS": self._context_bits,
            "PAGE_BITS": PAGE_BITS,
            "DEPTH": needs.depth + 1,
            "CHOICES": max(map(self._parsing.length, syntaxes), default=1),
            "NAMES": int(min(names.values(), default=0)),
            "NAME_COUNT": len(names),
            "TALLIES_AT": WORD * shared.code_words + len(instructions.features),
            "TALLY_BITS": 2 * len(self._tallies),
            "PRINTS_PLUS": +self._parsing.has_plus,
            "BARE_NUMBERS": +any(row[-1] for row in shared.styles.rows),
            "OPTIONAL_COMMAS": +instructions.optional_commas,
            "SYNONYM_COUNT": len(instructions.synonyms),
            "LISTED_MEANINGS": len(self._printing.meanings.rows) * instructions.register_lists,
        }
        enums = {
            **{kind: set_enum(instructions, kind, kind).members for kind in SET_ENUMS},
            "Layout": self._layout_names,
            "Field": self._field_names,
            "RegisterFile": _numbered(instructions.registers),
        }
        readers = [form for _, form in self._readers.values()]
        shortcuts, attributes = [self._strides, *self._shortcuts.arrays], [*self._attribute_rows]
        return InstructionPlan(enums, sizes, shared.texts, arrays, shortcuts, readers, attributes)

    def _mask(self, *masks: int) -> int:
        return self._masks.add_run((word,) for mask in masks for word in self._shared.split(mask))

    def _layout(self, form: Form) -> int:
        key = (form.layout.name, id(form.fields))
        if key not in self._layout_numbers:
            fields = [
                (self._field_names[name], self._shared.number(bits, signed, shift), end)
                for name, (bits, signed, shift, end) in form.fields.items()
            ]
            name, first = self._layout_names[form.layout.name], self._fields.add_run(fields)
            reader, _ = self._readers.setdefault((first, form.size), (len(self._readers), form))
            self._layout_numbers[key] = self._layouts.add(name, first, len(fields), reader)
        return self._layout_numbers[key]

    def _classified(self, form: Form) -> Classified:
        name, _, _, reader = self._layouts.rows[self._layout(form)]
        return Classified(reader, form.size, name)

    def _add_forms(self, forms: Sequence[Form]) -> None:
        """Give one row to the forms that differ only in their base and their syntax."""
        alike: defaultdict[tuple[object, ...], dict[str, Form]] = defaultdict(dict)
        for form in forms:
            key: tuple[object, ...] = (
                *(form.name, form.suffix, form.other_names, form.mask, form.bits, form.preset),
                *(form.reads, form.writes, form.sure_effects, form.of and self._numbers[form.of]),
            )
            while form.base in alike[key]:
                key += (None,)
            alike[key][form.base] = form
        # Shared rows lie with the first form that needs them. In this order, a new instruction is
        # unlikely to be that form for rows that many use, wherever it is written.
        for on in sorted(alike.values(), key=lambda on: digest(next(iter(on.values())).name)):
            form = next(iter(on.values()))
            self._shared.outline.enter(f"{'alias' if form.of else 'form'} {form.name}")
            number = self._rows.append(form.mnemonic.strip(), *self._row(form, on))
            self._numbers |= dict.fromkeys(on.values(), number)
            # Aliases come after all other forms, and are never classified.
            if not form.of:
                results = set(map(self._classified, on.values()))
                self._shortcuts.add(results, (each.syntax for each in on.values()))
            for each in on.values():
                if each.printed or not each.of:
                    self._add_program(each, number)

    def _add_program(self, form: Form, number: int) -> None:
        tree = self._banks.marked(form, form.syntax if form.of else self._operands.listed(form))
        if form.of:
            # Most words are not the alias, and a mask says so far sooner than a program that fails.
            mask, bits, tree = self._shortener.narrowed(form.mask, form.bits, form.size, tree)
        else:
            mask, bits, tree = form.mask, form.bits, self._shortener.shortened(tree)
        if mask != form.mask:
            number = self._narrower_row(number, mask, bits)
        self._candidates[form] = Candidate(mask & CODE, bits & CODE, number)
        self._programs[form] = self._printing.program(tree)

    def _add_narrower_row(self, number: int, mask: int, bits: int) -> int:
        """The parser keeps the wider row, so that it can say which operand is wrong."""
        label, rest = f"{self._rows.labels[number]} as printed", self._rows.rows[number][2:]
        return self._rows.append(label, *self._pattern(mask, bits, 0), *rest)

    def _pattern(self, mask: int, bits: int, preset: int) -> tuple[int, int]:
        return bits & _LOW_BITS, self._mask(mask, bits & ~_LOW_BITS, preset)

    def _row(self, form: Form, on: Mapping[str, Form]) -> tuple[int, ...]:
        printing, real = self._printing, form.of or form
        shape = [self._shape(on[base]) if base in on else 0 for base in self._set.bases]
        implicit = [(printing.meaning(register), READ) for register in form.reads]
        implicit += [(printing.meaning(register), WRITE) for register in form.writes]
        return (
            *self._pattern(form.mask, form.bits, form.preset),
            self._by_base.add_run(zip(shape)),
            self._shared.texts.add(form.mnemonic),
            len(form.mnemonic),
            self._mnemonics[real.name],
            effect_bits(form.sure_effects) % 256,
            self._implicit.add_run([*implicit, (0, 0)]),
            self._numbers[form.of] if form.of else 0,
            0,
        )

    def _shape(self, form: Form) -> int:
        context, program = self._set.context, self._printing.program
        rows = [(context[n][0] - CONTEXT_AT, len(context[n]), program(to)) for n, to in form.sets]
        sets = self._sets.add_run([*rows, (0, 0, 0)])
        tree, layout = form.syntax, self._layout(form)
        checks = int(self._shortcuts.is_plain(tree)), self._features.gate(tree)
        flow = effect_bits(form.sure_effects) >> 8  # In `forms`, it would make each row longer.
        node = self._parsing.root(tree, 0 if form.of else self._restrictions.of(form.restrictions))
        notes = 0 if form.of else self._operands.notes(form)
        return self._shapes.add(form.size, node, layout, sets, *checks, notes, flow)

    def _add_rivals(self) -> None:
        rivals: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
        for form, found in self._set.rivals().items():
            rows = ((self._numbers[rival], 0 if bit is None else bit + 1) for rival, bit in found)
            rivals[self._numbers[form]].update(rows)
        for number in sorted(rivals):
            at = self._rivals.add_run([*sorted(rivals[number]), (0, 0)])
            self._rows.rows[number] = (*self._rows.rows[number][:-1], at)

    def _machines(self) -> list[Array]:
        revisions = Array(
            "revisions",
            "A revision's base, its features, and where it starts in `attributes`.",
            "number base features attributes",
            numbered=True,
        )
        attributes = Array("attributes", "For each mnemonic, its row of attributes from 1, or 0.")
        for name, revision in self._set.revisions.items():
            base = list(self._set.bases).index(revision.base)
            mask = self._mask(self._set.feature_mask(revision.features))
            at = attributes.add_run(zip(self._attributes_on(revision)))
            revisions.append(name, revision.number, base, mask, at)
        return [revisions, attributes, *self._features.arrays()]

    def _attributes_on(self, revision: Revision) -> Iterator[int]:
        rows, every = self._attribute_rows, self._set.attribute_rows()
        for name in self._mnemonics if self._set.attributes else ():
            usual = every.get((name, revision.base, None))
            row = every.get((name, revision.base, revision.name), usual)
            yield rows.setdefault(row, len(rows) + 1) if row else 0

    def _trees(self) -> list[Array]:
        bases = Array(
            "bases",
            "The roots of a base's trees, and how far down `lengths` its forms usually are. If not "
            "all is modelled, `only` says what is. The program `unknown` measures a miss. "
            "`bare_tree` has just the aliases that are always printed.",
            "tree bare_tree alias_tree only lengths length_steps unknown",
            numbered=True,
        )
        nodes = self._shared.array(*NODES)
        leaves = self._shared.array(
            "leaves", "The forms to try in turn, each before its program, up to a 0."
        )
        order = {form: position for position, form in enumerate(self._forms)}

        def leaf(base: str, programs: Mapping[int, int], found: Leaf) -> int:
            # In the form's shape, the program would be three more dependent loads away.
            numbers = [candidate.number for candidate in found.candidates]
            if numbers:
                self._shared.outline.pass_by(f"{base} {self._rows.labels[numbers[0]]}")
            return leaves.add_list(each for form in numbers for each in (form, programs[form]))

        def tree(forms: Iterable[Form]) -> Tree:
            # An alias goes just before the form that it spells.
            ranked = sorted(forms, key=lambda f: (-(f.of or f).rank, order[f.of or f], not f.of))
            return tree_of([self._candidates[form] for form in ranked])

        lengths = Lengths(self._shared, self._longest)
        for name, base in self._set.bases.items():
            forms = [form for form in self._forms if form.base == name]
            real, printed = [f for f in forms if not f.of], [f for f in forms if f.printed]
            programs = {self._candidates[f].number: self._programs[f] for f in real + printed}
            self._shared.outline.enter(f"base {name}")
            plain, on_base = tree(real), partial(leaf, name, programs)
            roots = [nodes.add(*lay_out(plain, nodes, on_base))]
            self._strides.append(name, *stride(plain, roots[0], nodes))
            for aliases in ([f for f in printed if f.always], printed):
                root = lay_out(tree([*real, *aliases]), nodes, on_base) if aliases else None
                roots.append(nodes.add(*root) if root else roots[0])
            self._shared.outline.enter(f"lengths {name}")
            # Where most instructions are not modelled, their bytes must not be given a length.
            measure = 0 if base.only else lengths.root(plain, {self._numbers[f]: f for f in real})
            steps = lengths.usual_steps(measure, real)
            unknown = self._printing.program(self._set.lengths.get(name, ILLEGAL))
            bases.append(name, *roots, self._shared.texts.add(base.only), measure, steps, unknown)
        return [bases, nodes, leaves, *lengths.arrays]

    def _list(self, name: str, forms: Iterable[Form]) -> int:
        self._shared.outline.pass_by(f"list {name}")
        return self._form_lists.add_list(dict.fromkeys(map(self._numbers.__getitem__, forms)))

    def _list_by_mnemonic(self) -> None:
        forms = grouped((form.name, form) for form in self._forms if not form.of)
        for name, at in self._mnemonics.items():
            listed = self._list(name, sorted(forms.get(name, ()), key=lambda form: form.size))
            self._by_mnemonic.rows[at] = (listed,)

    def _names(self) -> dict[str, int]:
        """Add a word for each way of typing a mnemonic. Its `test` is a list of forms."""
        return self._parsing.add_names(
            (Spelling(typed, False), self._list(f"as typed {typed}", forms))
            for typed, forms in forms_by_name(self._forms).items()
        )
