"""Forms and aliases, from the points of the blocks that declare them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from tablegen import progress
from tablegen.diagnostics import MOST_SHOWN, Mistakes, TablegenError, UnplacedError, error
from tablegen.diagnostics.messages import Runaway
from tablegen.evaluate.instructions.blocks import BASE, Point
from tablegen.evaluate.instructions.context import Carried
from tablegen.evaluate.instructions.effects import EffectFinder
from tablegen.evaluate.instructions.formulas import ABSENT, FOREIGN, Environment, Unknown
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.layouts import Arrangement, InstructionLayouts, check_value
from tablegen.evaluate.instructions.losses import LossFinder
from tablegen.evaluate.instructions.machines import feature_settings, has_name
from tablegen.evaluate.instructions.pins import pinned
from tablegen.evaluate.instructions.registers import find_registers
from tablegen.evaluate.instructions.restrictions import RestrictionReader
from tablegen.evaluate.instructions.suffixes import Suffix, each_suffix, has_placeholders
from tablegen.evaluate.instructions.syntaxes import FormSyntaxes, written_syntax
from tablegen.expressions.converters import BOOLEAN, STRING, Converter
from tablegen.expressions.values import Member, show
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.features import any_of
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.machines import Feature
from tablegen.source.nodes import Scalar

_WHAT_IS_ILLEGAL = (
    "bytes are illegal if they break 'require', match no rule, or give a register beyond its file"
    " or several of a file without 'range'"
)
_ALWAYS = "always"


class _WhenPrinted(Converter):
    expected = f"true, false or {_ALWAYS}"

    def check(self, value: Any) -> Any:
        if value != _ALWAYS and not isinstance(value, bool):
            raise self.wrong(value)
        return value

    def read(self, scalar: Scalar) -> Any:
        return self.check(scalar.text if scalar.truth is None else scalar.truth)


_PRINT = _WhenPrinted()


class Declared(NamedTuple):
    """A form, with the point that made it and the arrangement of its layout.

    Attributes:
        is_replaced: A user's forms take all its bytes. It stays only until its aliases are made.
    """

    form: Form
    point: Point
    arranged: Arrangement
    ignored: int
    is_replaced: bool = False


class FormMaker:
    """Makes the forms of one instruction set. `bases` has the `base_names` of each base."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        layouts: InstructionLayouts,
        bases: Mapping[str, Environment],
        features: Mapping[str, Feature],
        comments: Sequence[str],
        context: Mapping[str, s.Bits],
        restrictions: RestrictionReader,
    ) -> None:
        self._vocabulary, self._layouts, self._bases = vocabulary, layouts, bases
        self._features, self._restrictions = features, restrictions
        self._feature_bits = {name: s.FEATURES_AT + bit for bit, name in enumerate(features)}
        self._syntaxes, self.losses = FormSyntaxes(vocabulary), LossFinder(comments)
        self._carried = Carried(vocabulary, context)
        self._contexts: dict[tuple[int, str], dict[str, Any]] = {}
        self._named = cache(lambda name: find_registers(name, vocabulary.files))
        self._effects = EffectFinder(vocabulary)
        self._mask_of, self._deposit = cache(s.mask_of), cache(s.deposit)

    def forms(self, points: Sequence[Point]) -> list[Declared]:
        """Return the forms of the points of `instructions`."""
        made, mistakes = [], Mistakes()
        with progress.going_through("working out the instructions", points) as each:
            for point in each:
                with mistakes.gather():
                    made += self._forms_unless_weak(point)
                if len(mistakes) > MOST_SHOWN:
                    break
        mistakes.raise_any()
        return made

    def _forms_unless_weak(self, point: Point) -> list[Declared]:
        is_weak = point.is_weak
        try:
            return self._forms_of(point)
        except TablegenError as failure:
            if not is_weak or isinstance(failure.args[0], Runaway):
                raise
            warn = self._vocabulary.evaluator.warnings.add
            warn(failure.diagnostics[0].message, point.where, *point.left_out)
            return []

    def _forms_of(self, point: Point) -> list[Declared]:
        with point.blamed():
            found = [
                declared
                for arranged in self._arrangements(point)
                for suffix in self._suffixes(point, arranged, {})
                if (declared := self._form(point, arranged, suffix))
            ]
            if not found:
                message = f"{point.env['name']} can never be reached: no bytes are legal for it"
                raise error(message, point.where, _WHAT_IS_ILLEGAL)
        return found

    def _arrangements(self, point: Point) -> list[Arrangement]:
        if (name := point.value("layout", STRING)) is None:
            raise error("an instruction needs a 'layout'", point.where)
        point.check_known("layout", "layout", name, self._layouts.names)
        return self._layouts.arrangements(name, point.env[BASE])

    def _suffixes(
        self, point: Point, arranged: Arrangement, inherited: Mapping[str, int]
    ) -> list[Suffix]:
        if not has_placeholders(point, self._vocabulary):
            return [Suffix(point.value("suffix", STRING, ""))]
        fixed = {**inherited, **(self._field_values(point, "fixed", arranged) or {})}
        context = self._context(arranged, point.env[BASE], fixed, {})
        return each_suffix(point, self._syntaxes, arranged, context)

    def _context(
        self, arranged: Arrangement, base: str, fixed: Mapping[str, int], needs: Mapping[str, bool]
    ) -> dict[str, Any]:
        """Return what a syntax sees of the layout, the base and the features."""
        if (key := (id(arranged), base)) not in self._contexts:
            # A field of another layout does not hide a constant, which may be older than it.
            globals_ = self._vocabulary.evaluator.globals
            hidden = self._layouts.fields & globals_.values.keys()
            self._contexts[key] = {
                **dict.fromkeys(self._layouts.fields, FOREIGN),
                **{name: globals_.reached[name] for name in hidden},
                **dict.fromkeys(arranged.foreign, 0),
                **dict.fromkeys(arranged.absent, ABSENT),
                **{name: Unknown(*field[:3]) for name, field in arranged.fields.items()},
                **self._bases[base],
                **{has_name(name): Unknown((bit,)) for name, bit in self._feature_bits.items()},
                **self._carried.fields,
            }
        if not fixed and not needs:
            return self._contexts[key]
        return {**self._contexts[key], **fixed, **{has_name(f): w for f, w in needs.items()}}

    def _field_values(self, point: Point, key: str, arranged: Arrangement) -> dict[str, int] | None:
        """Return the values that are given to fields, or None if this arrangement lacks one."""
        values = {}
        for name, (given, named, node) in point.settings(key, arranged.names).items():
            value = given.f_value if isinstance(given, Member) else given
            if value is None or (value == 0 and name in arranged.foreign):
                continue
            if name in arranged.absent:
                return None
            try:
                check_value(name, value, arranged.layout.name, arranged.fields, arranged.size)
            except UnplacedError as mistake:
                raise mistake.at((node if name in arranged.fields else named).where) from None
            values[name] = int(value)
        return values

    def _bits(self, values: Mapping[str, int], arranged: Arrangement) -> tuple[int, int]:
        mask = bits = 0
        for name, value in values.items():
            field = arranged.fields[name]
            mask |= self._mask_of(field.bits)
            bits |= self._deposit(value >> field.shift, field.bits)
        return mask, bits

    def _needs(self, point: Point, inherited: Mapping[str, bool]) -> dict[str, bool]:
        needs, where = dict(inherited), point.place("needs")
        single = [name for name in point.names("needs") if not self._is_choice(name)]
        for feature, wanted in feature_settings(single, self._features, where):
            if needs.setdefault(feature.name, wanted) != wanted:
                raise error(f"no machine both has and lacks '{feature.name}'", where)
        for name in (name for name, wanted in needs.items() if wanted):
            for implied in self._features[name].implies:
                if not needs.get(implied, True):
                    raise error(f"no machine has '{name}' and lacks '{implied}'", where)
        return needs

    def _is_choice(self, need: str) -> bool:
        return "|" in need and need.lstrip("+-") not in self._features

    def _with_choices(self, point: Point, needs: Mapping[str, bool], tree: s.Syntax) -> s.Syntax:
        """Return `tree`, made illegal on a machine that meets no part of a need such as `a|b`."""
        trees = self._vocabulary.trees
        for need in filter(self._is_choice, point.names("needs")):
            names = [name.strip() for name in need.split("|")]
            settings = feature_settings(names, self._features, point.place("needs"))
            if all(needs.get(f.name, wanted) != wanted for f, wanted in settings):
                raise error(f"the other needs rule out all of '{need}'", point.place("needs"))
            test = any_of(trees, [(self._feature_bits[f.name], wanted) for f, wanted in settings])
            tree = trees.series([test, tree])
        return tree

    def _never_parsed(self, tree: s.Syntax) -> s.Syntax:
        """Return `tree` after a part that prints nothing, and for which nothing can be typed."""
        trees = self._vocabulary.trees
        return trees.series([trees.spellings(s.EMPTY, []), tree])

    def _needed_bits(self, needs: Mapping[str, bool]) -> tuple[int, int]:
        bits = {1 << self._feature_bits[name]: wanted for name, wanted in needs.items()}
        return sum(bits), sum(bit for bit, wanted in bits.items() if wanted)

    def _registers(self, point: Point, key: str) -> tuple[s.Register, ...]:
        try:
            return tuple([each for name in point.names(key) for each in self._named(name)])
        except UnplacedError as mistake:
            raise mistake.at(point.place(key)) from None

    def _form(self, point: Point, arranged: Arrangement, suffix: Suffix) -> Declared | None:
        base = point.env[BASE]
        fixed = self._field_values(point, "fixed", arranged)
        ignored = self._field_values(point, "ignored", arranged)
        if fixed is None or ignored is None:
            return None
        needs, fixed = self._needs(point, {}), fixed | suffix.fixed(arranged)
        context, text = self._context(arranged, base, fixed, needs), written_syntax(point)
        tree = shown = self._syntaxes.tree(point, text, arranged, context)
        if arranged.conditions:
            tree = self._vocabulary.trees.series([self._syntaxes.presence(arranged, context), tree])
        tree = self._with_choices(point, needs, tree)
        if self.losses.is_never_legal(tree) or s.refuses(tree, suffix.mask, suffix.bits):
            return None
        (mask, bits), (needed, present) = self._bits(fixed, arranged), self._needed_bits(needs)
        mask, bits = mask | suffix.mask, bits | suffix.bits
        ignored_mask, preset = self._bits(ignored, arranged)
        unshown = arranged.field_bits & ~(mask | ignored_mask | tree.mask)
        unread = point.value("unshown")
        if unread not in (None, "zero", "ignored"):
            raise error(f"'unshown' is zero or ignored, not {show(unread)}", point.place("unshown"))
        name = _name(point, suffix)
        if point.value("parse", BOOLEAN, True) and suffix.is_parsed:
            if unshown and not unread:
                raise _never_shown(point, arranged, unshown)
            self.losses.check(shown, tree.mask & ~shown.mask | suffix.mask, arranged, point)
            self.losses.check_comments(name + suffix.text, tree, point)
        else:
            tree = self._never_parsed(tree)
        effects = self._effects.of(point, context, tree)
        reads, writes = self._registers(point, "reads"), self._registers(point, "writes")
        # What may be written may also be kept.
        reads += tuple(each for each in writes if each.is_any and each not in reads)
        trailing_bits = sum({word.bits for word in arranged.read_words})
        preset &= ~mask & ~self.losses.always_shown(tree)
        form = Form(
            base=base,
            name=name,
            suffix=suffix.text,
            other_suffixes=suffix.others,
            identity=point.identity,
            other_names=_other_names(point),
            family=point.value("family", STRING, ""),
            layout=arranged.layout,
            size=arranged.size,
            fields=arranged.fields,
            fixed=fixed,
            mask=arranged.mask | mask | needed | (unshown if unread == "zero" else 0),
            bits=arranged.bits | bits | present,
            preset=preset | arranged.preset | trailing_bits,
            needs=needs,
            syntax=effects.tree,
            operands=point.value("signature", STRING, text),
            reads=reads,
            writes=writes,
            effects=effects.possible,
            sure_effects=effects.sure,
            where=point.where,
            values=point.values,
            own_row=point.own_row,
            format=point.value("format", STRING, arranged.layout.name),
            slot=point.value("slot", BOOLEAN, False),
            doc=point.value("doc", STRING, "").strip(),
            example=self._field_values(point, "example", arranged) or {},
            sets=self._carried.sets(point, context),
            banks=self._carried.banks(arranged, self._context(arranged, base, {}, {})),
            restrictions=self._restrictions.of(point, context, reads),
        )
        return Declared(form, point, arranged, ignored_mask | unshown)

    def aliases(
        self,
        points: Sequence[Point],
        forms: Sequence[Declared],
        spells: Callable[[Point, Declared], bool],
        is_whole: bool,
    ) -> list[Declared]:
        """Return the aliases of some points. `is_whole` says that no base is left out."""
        by_name: defaultdict[tuple[str, str], list[Declared]] = defaultdict(list)
        for declared in forms:
            for name in {declared.form.name, declared.form.mnemonic.strip()}:
                by_name[declared.form.base, name].append(declared)
        known = {name for _, name in by_name}
        made, mistakes, tried = [], Mistakes(), dict[Any, bool]()
        misfits = defaultdict[tuple[Any, str], list[TablegenError]](list)
        # By row and instruction, the first point that no form fits, or None once any form does.
        unfitted: dict[tuple[Any, str], Point | None] = {}
        for point in points:
            with mistakes.gather(), point.blamed():
                for name in point.names("of") or [""]:
                    if is_whole and not name:
                        raise error("an alias needs 'of'", point.place("of"))
                    if is_whole:
                        point.check_instruction("of", name, known)
                    named = by_name.get((point.env[BASE], name), [])
                    named = [each for each in named if spells(point, each)]
                    found = list(self._aliases(point, named, misfits[point.row, name]))
                    if found or misfits[point.row, name]:
                        unfitted.setdefault((point.row, name), point)
                    if found:
                        unfitted[point.row, name] = None
                    tried[point.row] = tried.get(point.row, False) or bool(found)
                    made += found
            if len(mistakes) > MOST_SHOWN:
                break
        for key, first in unfitted.items():
            if is_whole and first:
                with mistakes.gather(), first.blamed():
                    raise misfits[key][0]
        mistakes.raise_any()
        for row, is_used in tried.items():
            if is_whole and not is_used:
                message = "this alias can never be reached: no bytes are legal for it"
                raise error(message, row.node.where)
        return made

    def _aliases(
        self, point: Point, originals: Sequence[Declared], misfits: list[TablegenError]
    ) -> Iterator[Declared]:
        """Yield the alias of each form that fits. `misfits` gets why others lack its fields."""
        layout = point.value("layout", STRING)
        for original in (each for each in originals if layout in (None, each.form.layout.name)):
            try:
                suffixes = self._suffixes(point, original.arranged, original.form.fixed)
                yield from filter(None, [self._alias(point, original, each) for each in suffixes])
            except TablegenError as failure:
                if not self._lacks_fields(point, original):
                    raise
                misfits.append(failure)

    def _lacks_fields(self, point: Point, original: Declared) -> bool:
        """Say whether a form cannot hold what an alias fixes, or lacks a field that it reads."""
        form, arranged = original.form, original.arranged
        try:
            self._field_values(point, "fixed", arranged)
        except TablegenError:
            return True
        context = self._context(arranged, form.base, {}, {})
        text = written_syntax(point)
        if has_placeholders(point, self._vocabulary):
            text += point.value("suffix", STRING)
        read = self._syntaxes.mentions(point, text, arranged)
        return any(context[name] is FOREIGN for name in read)

    def _alias(self, point: Point, original: Declared, suffix: Suffix) -> Declared | None:
        trees, name = self._vocabulary.trees, _name(point, suffix)
        form, arranged, ignored = original.form, original.arranged, original.ignored
        own = self._field_values(point, "fixed", arranged)
        if own is None:
            return None
        own |= suffix.fixed(arranged)
        mask, bits = self._bits(own, arranged)
        mask, bits = mask | suffix.mask, bits | suffix.bits
        if (bits ^ form.bits) & mask & form.mask or s.refuses(form.syntax, mask, bits):
            return None
        needs, fixed = self._needs(point, form.needs), {**form.fixed, **own}
        needed, present = self._needed_bits(needs)
        context = self._context(arranged, form.base, fixed, needs)
        text = written_syntax(point)
        tree = self._syntaxes.tree(point, text, arranged, context)
        tree = self._with_choices(point, needs, tree)
        if "syntax" not in point.row.declaration:
            text, tree = form.operands, trees.series([tree, form.syntax])
        legality = self._syntaxes.legality(form.syntax)
        whole = trees.series([legality, tree])
        if self.losses.is_never_legal(whole) or s.refuses(tree, suffix.mask, suffix.bits):
            return None
        printed = point.value("print", _PRINT, False)
        if (
            point.value("parse", BOOLEAN, original.point.value("parse", BOOLEAN, True))
            and suffix.is_parsed
        ):
            shown = self.losses.always_shown(tree)
            settled = mask | pinned(whole, form.mask | mask | shown)
            if unshown := arranged.field_bits & ~(form.mask | settled | ignored | tree.mask):
                raise _never_shown(point, arranged, unshown)
            if printed:
                self.losses.check(tree, settled, arranged, point)
            self.losses.check_comments(name + suffix.text, tree, point)
        else:
            tree = self._never_parsed(tree)
        alias = replace(
            form,
            name=name,
            suffix=suffix.text,
            other_suffixes=suffix.others,
            other_names=_other_names(point),
            fixed=fixed,
            mask=form.mask | mask | needed,
            bits=form.bits | bits | present,
            needs=needs,
            syntax=trees.series([legality, tree]),
            operands=text,
            where=point.where,
            values=point.values,
            of=form,
            printed=bool(printed),
            always=printed == _ALWAYS,
            doc=point.value("doc", STRING, "").strip(),
        )
        return original._replace(form=alias, point=point)


def _checked(name: str, point: Point, key: str) -> str:
    if not (name.isascii() and name.isprintable()) or " " in name or not 0 < len(name) <= 100:
        message = f"a mnemonic is 1 to 100 printable ASCII characters with no space, not {name!a}"
        raise error(message, point.place(key))
    return name


def _other_names(point: Point) -> tuple[str, ...]:
    return tuple(_checked(other, point, "other_names") for other in point.names("other_names"))


def _name(point: Point, suffix: Suffix) -> str:
    name = _checked(point.env["name"], point, "name")
    for text in (suffix.text, *suffix.others):
        _checked(name + text.rstrip(" "), point, "suffix")
    return name


def _never_shown(point: Point, arranged: Arrangement, unshown: int) -> TablegenError:
    names = [f"'{n}'" for n, field in arranged.fields.items() if s.mask_of(field.bits) & unshown]
    return error(
        f"the syntax does not show all of {', '.join(names)} in {arranged.layout.name}",
        point.place("syntax"),
        "show it, give it a value under 'fixed' or 'ignored', or set 'unshown'",
    )
