"""A form's syntax as a manual gives it: `vdst, src0 [clamp]`, and what each operand can be.

The lists hold only what the assembler takes on one machine. templates/html/syntax.js shows them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from tablegen.compare.instructions.conditions import Conditions
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.operands import Roles
from tablegen.model.instructions.restrictions import Restriction
from tablegen.model.instructions.texts import FEATURES
from tablegen.site.instructions.bit_sets import NONE, BitSet, TooIntricateError
from tablegen.site.instructions.cases import Circumstance, Dependencies, Tools
from tablegen.site.instructions.choices import Choices
from tablegen.site.instructions.entries import Pool
from tablegen.site.instructions.legality import Legality
from tablegen.site.instructions.lines import Lines, Token
from tablegen.site.instructions.operands import FormOperand, operands_in
from tablegen.site.instructions.restrictions import Restricted
from tablegen.site.instructions.runs import BARE, Affixes, Texts, spelt, without_affixes
from tablegen.site.sheets import Data

_MOST_NAMES = 3
# So many entries that all cases of an operand have are listed only once.
_FEWEST_SHARED = 4
# A line has texts, the positions of operands, and lists of both that may be left out.
_ShownPiece: TypeAlias = str | int | list[str | int]

_extract = cache(s.extract)


class _FormOnMachine(NamedTuple):
    """What is left of a form's trees once its fixed bits and the features are put in."""

    syntax: s.Syntax
    restrictions: tuple[Restriction, ...]
    rivals: tuple[s.Syntax, ...]
    example: int


class Described(NamedTuple):
    """Where a form's syntax is in the pool.

    Attributes:
        fuller: If its example leaves out a register, the same syntax for only a line that does not.
    """

    number: int
    fuller: s.Syntax | None


class Synopses:
    """Describes the forms of one set, and puts what they share in a pool."""

    def __init__(self, roles: Roles, pool: Pool) -> None:
        self.roles, self.pool, self.legality = roles, pool, Legality()
        self.lines, self._conditions = Lines(self.legality, roles), Conditions()
        self.choices = {each: Choices(self.legality, is_typed=each) for each in (True, False)}
        self._fixed = cache(self._find_fixed)
        self._described: dict[object, Described] = {}

    def of(self, form: Form, example: int, rivals: Iterable[Form]) -> Described:
        """Describe a form's syntax.

        `example` is a word with its features. `rivals` are the special cases that win over it.
        """
        known = form.mask | FEATURES
        given = partial(self._conditions.given, mask=known, word=example)
        case = _FormOnMachine(
            given(form.syntax),
            tuple(rule._replace(only_if=given(rule.only_if)) for rule in form.restrictions),
            tuple(
                given(self._conditions.joined([self._conditions.pattern(r.mask, r.bits), r.syntax]))
                for r in rivals
                if r.size <= form.size and not (r.bits ^ example) & r.mask & known
            ),
            example & form.syntax.mask & ~known,
        )
        if (key := (case, form.syntax, id(form.fields))) not in self._described:
            self._described[key] = self._describe(form, case)
        return self._described[key]

    def _describe(self, form: Form, case: _FormOnMachine) -> Described:
        sets, conditions, fuller = self.legality.sets, self._conditions, None
        sets.renew()
        try:
            synopsis = _Synopsis(self, form, case)
            data = synopsis.data()
            if words := synopsis.fuller_line():
                fuller = conditions.joined([form.syntax, sets.condition(words, conditions.trees)])
        except TooIntricateError:
            none = self.pool.number([])
            data = {"lines": none, "operands": [], "rules": none}
        read = [name for name, f in form.fields.items() if _extract(form.syntax.mask, f.bits)]
        data |= {"fixed": self._fixed(case.syntax, s.READ), "read": read}
        return Described(self.pool.number(data), fuller)

    def _find_fixed(self, node: s.Syntax, access: int) -> list[tuple[str, int]]:
        """Return each register that a syntax uses whatever its fields say, and how."""
        if type(node) is s.Word and isinstance(node.meaning, s.Register):
            return [(node.meaning.name, access)]
        access = node.access or access if type(node) is s.Operand else access
        below = [self._fixed(n, access) for n in s.shown_under(node) if n is not s.ILLEGAL]
        if type(node) is s.Choice:
            return [use for use in below[0] if all(use in uses for uses in below)]
        return [use for uses in below for use in uses]


class _Synopsis:
    def __init__(self, shared: Synopses, form: Form, case: _FormOnMachine) -> None:
        self._shared, self._form, self._example = shared, form, case.example
        legality, sets = shared.legality, shared.legality.sets
        self._is_typed = bool(legality.typed(case.syntax))
        self._choices = shared.choices[self._is_typed]
        self._legal = legality.typed(case.syntax) or legality.printed(case.syntax)
        lines = (line for line in shared.lines.of(form, case.syntax) if self._words(line.words))
        self._lines = sorted(lines, key=lambda line: len(line.tokens))
        operands = operands_in(self._lines, sets)
        self._rules: list[str] = []
        self._spelt_alike: dict[FormOperand, list[FormOperand]] = {}
        self._narrow(case, operands)
        tools = Tools(sets, self._choices, shared.roles)
        self._dependencies = Dependencies(form, self._lines, operands, self._legal, tools)
        self._texts = {each: self._dependencies.texts(each.stands) for each in operands}
        self._affixes = {each: self._common_affixes(each) for each in operands}
        self._listed = [each for each in operands if self._is_listed(each)]

    def _narrow(self, case: _FormOnMachine, operands: Sequence[FormOperand]) -> None:
        """Drop the values that always break a restriction, or always make another instruction."""
        legality, sets = self._shared.legality, self._shared.legality.sets
        for rule in case.restrictions if self._is_typed else ():
            restricted = Restricted(rule, operands, self._legal, legality)
            if restricted.can_be_broken():
                self._rules.append(f"{rule.message}: {', '.join(restricted.names)}")
                self._legal = sets.without(self._legal, restricted.broken()) or self._legal
                if rule.relation == "all_or_none":
                    self._spelt_alike |= dict.fromkeys(restricted.operands, restricted.operands)
        own = sets.without(self._legal, sets.either(*map(legality.printed, case.rivals)))
        if own and own != self._legal:
            masks = (stand.piece.node.mask for operand in operands for stand in operand.stands)
            self._legal = sets.both(self._legal, *(sets.project(own, mask) for mask in masks))

    def data(self) -> Data:
        pool, listed = self._shared.pool, self._listed
        operands = [pool.number(self._described(operand)) for operand in listed]
        lines = []
        for number in range(len(self._lines)):
            when = self._dependencies.of_line(number) if len(self._lines) > 1 else ()
            lines.append({"pieces": self._pieces(number), "when": self._when(when)})
        rules = list(dict.fromkeys([*self._rules, *self._dependencies.rules]))
        data = {"lines": pool.number(lines), "operands": operands, "rules": pool.number(rules)}
        return data | ({} if self._is_typed else {"onlyPrinted": True})

    def fuller_line(self) -> BitSet:
        """Return a line with more registers than the example, unless that needs a modifier."""
        sets = self._shared.legality.sets
        if len(self._lines) == 1:
            return NONE
        shown = [list(filter(None, map(self._with_register, line.tokens))) for line in self._lines]
        fullest = max(range(len(shown)), key=lambda at: len(shown[at]))
        pairs = zip(self._lines, shown, strict=True)
        own = max(
            (len(its) for line, its in pairs if sets.has(line.words, self._example)), default=0
        )
        if own == len(shown[fullest]) or self._dependencies.of_line(fullest):
            return NONE
        return sets.both(self._lines[fullest].words, *shown[fullest])

    def _with_register(self, token: Token) -> BitSet:
        """Return the words in which a part of a line is a register."""
        legality, found = self._shared.legality, NONE
        for piece, words in () if isinstance(token, str) else token.pieces:
            registers = legality.uses(piece.node, s.READ) - {None}
            using = legality.sets.both(words, legality.using(piece.node, s.READ, registers))
            found = legality.sets.either(found, using)
        return found

    def _entries(self, operand: FormOperand) -> Sequence[str]:
        return spelt(self._texts[operand])

    def _is_listed(self, operand: FormOperand) -> bool:
        """Say whether it has a row. Otherwise it is fixed text."""
        entries = self._entries(operand)
        if not any(entries):
            return False
        is_open = any(self._shared.roles.shown(stand.piece.node) for stand in operand.stands)
        return is_open or len(entries) > 1

    def _common_affixes(self, operand: FormOperand) -> dict[int, Affixes]:
        """Return what stands around all its values in each line, such as `#`, if something does."""
        found: dict[int, Affixes] = {}
        for lines, stands in operand.by_lines().items():
            (around, cores), *more = self._dependencies.texts(stands) or [(BARE, frozenset([""]))]
            is_list = any(isinstance(core, str) and "," in core for core in cores)
            if more or is_list or operand.is_modifier or "" in cores:
                return {}
            found |= dict.fromkeys(lines, around)
        return found

    def _name(self, operand: FormOperand) -> str:
        names = dict.fromkeys(_modifier_name(text) for text in self._entries(operand) if text)
        is_apt = operand.is_modifier and 0 < len(names) <= _MOST_NAMES and all(names)
        return "|".join(names) if is_apt else operand.name

    def _is_optional(self, operand: FormOperand) -> bool:
        if "" in self._entries(operand) or not operand.is_modifier:
            return "" in self._entries(operand)
        ways = ((piece.node, self._words(words)) for piece, words, _ in operand.stands)
        return any(self._choices.may_be_left_out(*way) for way in ways)

    def _words(self, words: BitSet) -> BitSet:
        return self._shared.legality.sets.both(words, self._legal)

    def _pieces(self, line: int) -> list[_ShownPiece]:
        pieces: list[_ShownPiece] = [""]
        for part in self._parts(line):
            if isinstance(part, str) and isinstance(pieces[-1], str):
                pieces[-1] = re.sub(" +", " ", pieces[-1] + part)
            else:
                pieces.append(part)
        return [piece for piece in pieces if piece != ""]

    def _parts(self, line: int) -> Iterator[_ShownPiece]:
        operands = {operand.name: operand for operand in self._texts}
        for token in self._lines[line].tokens:
            if isinstance(token, str):
                yield token
                continue
            operand, lead, trail = operands[token.name], token.lead, token.trail
            if operand not in self._listed:
                yield from (lead + text + trail for text in self._entries(operand) if text)
                continue
            before, after = self._affixes[operand].get(line, BARE)
            at = self._listed.index(operand)
            if not self._is_optional(operand):
                yield from (lead + before, at, after + trail)
            elif lead == " ":
                yield lead
                yield [before, at, after + trail]
            else:
                yield [lead + before, at, after + trail]

    def _described(self, operand: FormOperand) -> Data:
        """Its `fields` say which bits of each field it reads."""
        mask = reduce(or_, (self._shared.roles.shown(each.piece.node) for each in operand.stands))
        read = {name: _extract(mask, field.bits) for name, field in self._form.fields.items()}
        cases = self._dependencies.of(operand, self._spelt_alike.get(operand, ()))
        lists = [self._shown_entries(operand, case.texts) for case in cases]
        always = [text for text in lists[0] if text and all(text in each for each in lists[1:])]
        if len(cases) == 1 or len(always) < _FEWEST_SHARED:
            always = []
        return {
            "name": self._name(operand),
            "fields": {name: hex(bits) for name, bits in read.items() if bits},
            "access": self._access(operand),
            "modifier": operand.is_modifier,
            "always": self._shared.pool.number(always),
            "cases": [
                self._values([e for e in entries if e not in always]) | {"when": self._when(when)}
                for entries, (_, when) in zip(lists, cases, strict=True)
            ],
        }

    def _shown_entries(self, operand: FormOperand, texts: Texts) -> Sequence[str]:
        """Return the entries of some of its texts, without the affixes that the lines show."""
        return spelt(without_affixes(texts, frozenset(self._affixes[operand].values())))

    def _values(self, entries: Sequence[str]) -> Data:
        choices = self._shared.pool.number(list(filter(None, entries)))
        return {"choices": choices} | ({"absent": True} if "" in entries else {})

    def _when(self, circumstances: Sequence[Circumstance]) -> list[Data]:
        def other(operand: FormOperand, texts: Texts) -> Data:
            values = self._values(self._shown_entries(operand, texts))
            return {"operand": self._listed.index(operand)} | values

        return [
            {"lines": lines, "others": [other(*each) for each in others if each[0] in self._listed]}
            for others, lines in circumstances
        ]

    def _access(self, operand: FormOperand) -> int:
        """Return what the example does with its register, or else what any instruction may do."""
        legality = self._shared.legality
        there = [each for each in operand.stands if legality.sets.has(each.words, self._example)]
        piece = (there or operand.stands)[0].piece
        for node in (_taken(piece.node, self._example), piece.node):
            if uses := list(filter(None, legality.uses(node, piece.around.access))):
                return reduce(or_, (access for _, access in uses))
        return 0


def _taken(node: s.Syntax, word: int) -> s.Syntax:
    """Return what is left of a tree after the choices at its top."""
    if type(node) is s.Choice:
        return _taken(node.pick(s.extract(word, node.bits)), word)
    if type(node) is s.Operand and not node.access:
        return _taken(node.item, word)
    return node


def _modifier_name(text: str) -> str:
    """Return `offset:…` for `offset:0…4095`, or nothing if the text does not start with a word."""
    found = re.match(r"\W*([A-Za-z]\w*)([:(]?)", text)
    return found[1] + {"": "", ":": ":…", "(": "(…)"}[found[2]] if found else ""
