"""A syntax as it is written: text, with a placeholder in braces for each thing that varies."""

import ast
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from tablegen.diagnostics import UnplacedError, placed_at, suggest
from tablegen.evaluate.instructions.arithmetic import integer, value_tree
from tablegen.evaluate.instructions.choices import (
    Condition,
    Known,
    conditions_in,
    first_match,
    read_conditions,
    tabulate,
)
from tablegen.evaluate.instructions.formulas import (
    ABSENT,
    Environment,
    Formula,
    FormulaScope,
    Unknown,
    widened,
)
from tablegen.evaluate.instructions.lists import ListLoop, list_syntax
from tablegen.evaluate.instructions.registers import RegisterNames
from tablegen.expressions.values import as_text, show
from tablegen.model.instructions.forms import EFFECTS
from tablegen.model.instructions.styles import STYLE, style_of
from tablegen.model.instructions.syntax import (
    ACCESSES,
    EMPTY,
    ILLEGAL,
    Style,
    Syntax,
    Trees,
    Word,
    check_text,
    shown_under,
)
from tablegen.source.nodes import Scalar

_USUAL_STYLES = ("d", "+d", "#x", "04x", "X", "o", "b")
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|.""", re.DOTALL)
# The parameters of each built-in, with their defaults. Those without one must be given.
_Parameters = Mapping[str, str | None]
_REGISTER: _Parameters = {
    "first": None,
    "count": "1",
    "suffix": "''",
    "implicit": "false",
    "any": "false",
}
BUILT_INS: Mapping[str, _Parameters] = {
    "constant": {"value": None, "text": None},
    "effect": {"name": None},
    "signed": {"field": None},
    "float": {"field": None, "exponent": None, "exact": "false", "bits": "null"},
    "target": {
        "field": None,
        "scale": "1",
        "plus": "0",
        "absolute": "false",
        "signed": "null",
        "address_bits": "64",
        "align": "1",
    },
}
# A set may have a kind, a file or a function of this name, which is then meant.
_UNSIGNED: _Parameters = {"value": None, "bits": None}
# `list` is a function of expressions too, so a set may have a kind or a file of that name.
_LIST: _Parameters = {
    "items": None,
    "between": "', '",
    "run": "null",
    "padding": "null",
    "longest": "null",
}


class Place(NamedTuple):
    """Where a syntax is used.

    Attributes:
        env: The value of every local name.
        context: Those that an operand kind sees too: the layout's fields, base and features.
    """

    env: Environment
    context: Environment


Builder = Callable[[Place, Known], Syntax]


class Kind(Protocol):
    """What a placeholder needs of an operand kind."""

    def parameters(self) -> _Parameters: ...

    def syntax(self, values: Sequence[Any], context: Environment) -> Syntax: ...


class SyntaxCompiler:
    """Compiles the syntaxes that share a scope.

    Attributes:
        names: The local names that those compiled so far mention, and `kinds` the operand kinds.
    """

    def __init__(
        self,
        trees: Trees,
        scope: FormulaScope,
        kinds: Mapping[str, Kind],
        files: Mapping[str, RegisterNames],
    ) -> None:
        self._trees, self._scope, self._kinds, self._files = trees, scope, kinds, files
        self.names: set[str] = set()
        self.kinds: set[str] = set()

    def compile(self, text: str, node: Scalar) -> Builder:
        """Return what makes the tree of `text`, which is written in `node`."""
        with placed_at(node.where):
            parts = [
                self._placeholder(self._scope.parse(part, node), spec, node)
                if spec is not None
                else _fixed(self._trees.word(check_text(part)))
                for part, spec in _split(text)
            ]

        def build(place: Place, known: Known) -> Syntax:
            try:
                return self._trees.series(part(place, known) for part in parts)
            except UnplacedError as mistake:
                raise mistake.at(node.where) from None

        return build

    def formula(self, tree: ast.expr, node: Scalar) -> Formula:
        formula = Formula(tree, self._scope, node)
        self.names |= formula.names
        return formula

    def conditions(self, nodes: Iterable[Scalar]) -> list[Condition]:
        conditions = read_conditions(nodes, self._scope)
        self.names.update(*(condition.formula.names for condition in conditions))
        return conditions

    def _placeholder(self, tree: ast.expr, spec: str, node: Scalar) -> Builder:
        if spec in ACCESSES:
            inner = self._placeholder(tree, "", node)
            if not self._may_name_registers(tree):
                self._warn(f"':{spec}' does nothing here: this is no register of a file", node)
            return lambda place, known: self._trees.operand(inner(place, known), ACCESSES[spec])
        if not STYLE.fullmatch(style := spec or "d"):
            hint = suggest(spec, [*_USUAL_STYLES, *ACCESSES])
            raise UnplacedError(f"unknown format ':{spec}'{hint}")
        style_of(style)
        match tree:
            case ast.IfExp():
                return self._conditional(tree, spec, node)
            case ast.Name(name) if name in self._kinds and name not in self._scope.names:
                return self._placeholder(ast.Call(tree, [], []), spec, node)
            case ast.Call(ast.Name(name)) if name in (*self._kinds, *self._files, *BUILT_INS):
                if spec and name != "signed":
                    raise UnplacedError(f"':{spec}' is for a number, and {name}() is none")
                return self._call(name, tree, style, node)
            case ast.Call(ast.Name("list")) if not spec:
                return self._list(tree, node)
            case ast.Call(ast.Name("unsigned")) if "unsigned" not in self._functions():
                given = [self.formula(each, node) for each in _bind("unsigned", _UNSIGNED, tree)]
                return lambda place, known: value_tree(self._trees, given, style, place.env, known)
            case ast.Call(ast.Name(name)) if name not in self._functions():
                known = [*self._kinds, *self._files, *BUILT_INS, *self._functions()]
                raise UnplacedError(f"there is no operand kind '{name}'{suggest(name, known)}")
            case ast.Name(name) | ast.Subscript(ast.Name(name)) if self._is_only_a_file(name):
                raise UnplacedError(f"'{name}' is a register file; write {{{name}(field)}}")
        return partial(self._value, self.formula(tree, node), style, False)

    def _warn(self, message: str, node: Scalar) -> None:
        self._scope.evaluator.warnings.add(message, node.where)

    def _may_name_registers(self, tree: ast.expr) -> bool:
        names = {part.id for part in ast.walk(tree) if isinstance(part, ast.Name)}
        return isinstance(tree, ast.IfExp) or not names.isdisjoint([*self._files, *self._kinds])

    def _is_only_a_file(self, name: str) -> bool:
        globals_ = self._scope.evaluator.globals
        return name in self._files and not (
            name in self._scope.names or name in globals_.values or name in globals_.bare_names()
        )

    def _functions(self) -> list[str]:
        globals_ = self._scope.evaluator.globals
        return [*globals_.functions, *globals_.builtins.functions]

    def _conditional(self, tree: ast.IfExp, spec: str, node: Scalar) -> Builder:
        conditions = conditions_in(tree.test, self._scope, node)
        self.names.update(*(condition.formula.names for condition in conditions))
        yes, no = (
            self.compile(branch.value, node)
            if isinstance(branch, ast.Constant) and isinstance(branch.value, str)
            else self._placeholder(branch, spec, node)
            for branch in (tree.body, tree.orelse)
        )

        def build(place: Place, known: Known) -> Syntax:
            rules = [(conditions, partial(yes, place)), ([], partial(no, place))]
            return first_match(self._trees, rules, place.env, known)

        return build

    def _call(self, name: str, call: ast.Call, style: Style, node: Scalar) -> Builder:
        kind = self._kinds.get(name)
        parameters = kind.parameters() if kind else BUILT_INS.get(name, _REGISTER)
        given = [self.formula(tree, node) for tree in _bind(name, parameters, call)]
        if kind:
            self.kinds.add(name)
            return partial(self._with_fields, node, given, kind.syntax)
        if name == "signed":
            if not given[0].is_name:
                self._warn("signed() does nothing here: it takes a field or a slice of one", node)
            return partial(self._value, given[0], style, True)
        if name in ("float", "target"):
            make = _fraction if name == "float" else _target
            return partial(self._with_fields, node, given, lambda args, _: make(self._trees, *args))
        if name in self._files:
            return partial(self._register, self._files[name], given)
        plain = self._effect if name == "effect" else self._constant
        return lambda place, known: tabulate(self._trees, given, place.env, known, plain)

    def _list(self, call: ast.Call, node: Scalar) -> Builder:
        written, *others = _bind("list", _LIST, call)
        options = [self.formula(tree, node) for tree in others]

        def joined(place: Place, known: Known, items: Sequence[Syntax]) -> Syntax:
            make = partial(list_syntax, self._trees, items)
            return tabulate(self._trees, options, place.env, known, make)

        if isinstance(written, ast.List):
            items = [self._placeholder(each, "", node) for each in written.elts]
            return lambda place, known: joined(place, known, [i(place, known) for i in items])
        loop = ListLoop(written, partial(self.formula, node=node))
        inner = self._with_names(loop.names)
        item = inner._placeholder(loop.item, "", node)
        self.names |= inner.names - {*loop.names}
        self.kinds |= inner.kinds

        def build(place: Place, known: Known) -> Syntax:
            def with_results(*results: Any) -> Syntax:
                if None in results:
                    return ILLEGAL
                places = (place._replace(env=env) for env in loop.rounds(results, place.env))
                return joined(place, known, [item(each, known) for each in places])

            return tabulate(self._trees, loop.computed, place.env, known, with_results)

        return build

    def _with_names(self, names: Collection[str]) -> "SyntaxCompiler":
        """Return a compiler with further local names, which hide `let`s."""
        lets = {name: tree for name, tree in self._scope.lets.items() if name not in names}
        scope = self._scope._replace(names=widened(self._scope.names, names), lets=lets)
        return SyntaxCompiler(self._trees, scope, self._kinds, self._files)

    def _register(
        self, file: RegisterNames, given: Sequence[Formula], place: Place, known: Known
    ) -> Syntax:
        tree = tabulate(self._trees, given, place.env, known, partial(_register, file))
        return self._trees.operand(tree, expected=_expected(tree))

    def _with_fields(
        self,
        node: Scalar,
        given: Sequence[Formula],
        make: Callable[[Sequence[Any], Environment], Syntax],
        place: Place,
        known: Known,
    ) -> Syntax:
        """Pass each argument that is just a field as that field, and try the others' values."""
        fields = [formula.field(place.env) for formula in given]
        computed = [formula for formula, field in zip(given, fields, strict=True) if field is None]

        def with_results(*results: Any) -> Syntax:
            rest = iter(results)
            try:
                return make([next(rest) if f is None else f for f in fields], place.context)
            except UnplacedError as mistake:
                raise mistake.at(node.where) from None

        return tabulate(self._trees, computed, place.env, known, with_results)

    def _value(
        self, formula: Formula, style: Style, signed: bool, place: Place, known: Known
    ) -> Syntax:
        field = formula.field(place.env)
        if type(field) is Unknown:
            return self._trees.number(field.bits, field.signed or signed, field.shift, style)
        return value_tree(self._trees, [formula], style, place.env, known)

    def _effect(self, name: Any) -> Syntax:
        if name is not None and name not in EFFECTS:
            raise UnplacedError(f"unknown effect {show(name)}{suggest(str(name), EFFECTS)}")
        return EMPTY if name is None else self._trees.effect(str(name))

    def _constant(self, value: Any, text: Any) -> Syntax:
        if value is None or text is None:
            return ILLEGAL
        if not isinstance(text := as_text(text), str):
            raise UnplacedError(f"expected text, not {show(text)}")
        word = self._trees.word(check_text(str(text)), integer(value))
        return self._trees.spellings(word, [word, self._trees.word(str(int(value)))])


def _fixed(tree: Syntax) -> Builder:
    return lambda place, known: tree


def _register(
    file: RegisterNames, first: Any, count: Any, suffix: Any, implicit: Any, is_any: Any
) -> Syntax:
    if not all(isinstance(number, int | None) for number in (first, count)):
        raise UnplacedError(f"{file.file.name}() takes numbers, not {show((first, count))}")
    return file.syntax(first, count, str(suffix), bool(implicit), bool(is_any))


def _expected(tree: Syntax) -> str:
    """Say which registers a tree takes, by naming the first and the last."""
    names = list(_texts_in(tree))
    if len(set(names)) < 2:
        return "".join(names[:1])
    return f"a register such as {names[0]} or {names[-1]}"


def _texts_in(tree: Syntax) -> Iterator[str]:
    if type(tree) is Word and tree.text:
        yield tree.text
    for below in shown_under(tree):
        yield from _texts_in(below)


def _fraction(trees: Trees, field: Any, exponent: Any, exact: Any, bits: Any) -> Syntax:
    is_field = type(field) is Unknown
    if not is_field and (bits is None or type(field) is not int):
        return ILLEGAL
    if bits is not None and (is_field or type(bits) is not int or not 0 < bits <= 64):
        raise UnplacedError("'bits' is the width of a float that is given as a number, up to 64")
    width: int = len(field.bits) if is_field else bits or 0
    if type(exponent) is not int or not 2 <= exponent <= min(11, width - 2):
        raise UnplacedError(f"a float of {width} bits cannot have this exponent")
    if width - exponent > 53:
        raise UnplacedError("a float has at most 52 bits of fraction")
    if is_field:
        return trees.fraction(field.bits, exponent, bool(exact), 0, 0)
    if field >> width:
        raise UnplacedError(f"{field:#x} is no float of {width} bits")
    return trees.fraction((), exponent, bool(exact), width, field)


def _target(
    trees: Trees,
    field: Any,
    scale: Any,
    plus: Any,
    absolute: Any,
    signed: Any,
    address_bits: Any,
    align: Any,
) -> Syntax:
    if field is ABSENT or field is None:
        return ILLEGAL
    if type(field) not in (Unknown, int):
        raise UnplacedError(f"target() takes a field or a number, not {show(field)}")
    if type(scale) is not int or not 0 < scale < 1 << 32 or scale & scale - 1:
        raise UnplacedError(f"a scale is a power of two, not {show(scale)}")
    if type(plus) is not int or abs(plus) >> 31:
        raise UnplacedError(f"'plus' is an integer of 32 bits, not {show(plus)}")
    if type(address_bits) is not int or not 0 < address_bits <= 64:
        raise UnplacedError(f"an address has 1 to 64 bits, not {show(address_bits)}")
    if type(align) is not int or not 0 < align < 1 << address_bits or align & align - 1:
        raise UnplacedError(f"'align' is a power of two that fits an address, not {show(align)}")
    if align > 1 and absolute:
        raise UnplacedError("'align' rounds the instruction's address, which 'absolute' leaves out")
    lead, plus = (plus, 0) if align > 1 else (0, plus)
    origin = address_bits, align, lead
    if type(field) is int:
        if (offset := field * scale + plus).bit_length() > 62:
            raise UnplacedError(f"a target that is a number has at most 62 bits, not {offset:#x}")
        return trees.target((), 0, offset, bool(absolute), False, *origin)
    shift = field.shift + scale.bit_length() - 1
    is_signed = (field.signed or not absolute) if signed is None else signed
    if len(field.bits) + shift > 64:
        raise UnplacedError("this target is wider than 64 bits")
    return trees.target(field.bits, shift, plus, bool(absolute), bool(is_signed), *origin)


def _bind(name: str, parameters: _Parameters, call: ast.Call) -> list[ast.expr]:
    """Return the arguments of a call, in the order of the parameters."""
    given = dict(zip(parameters, call.args, strict=False))
    given |= {keyword.arg or "**": keyword.value for keyword in call.keywords}
    required = {parameter for parameter, default in parameters.items() if default is None}
    is_surplus = len(given) < len(call.args) + len(call.keywords)
    if is_surplus or not required <= set(given) <= set(parameters):
        raise UnplacedError(f"wrong arguments: it is {name}({', '.join(parameters)})")
    return [
        given.get(parameter) or ast.parse(default or "", mode="eval").body
        for parameter, default in parameters.items()
    ]


def _split(text: str) -> Iterator[tuple[str, str | None]]:
    """Yield each run of text with None, and each placeholder's expression with its format."""
    at = 0
    while brace := re.compile(r"\{\{|\}\}|[{}]").search(text, at):
        yield text[at : brace.start()] + brace[0][1:], None
        at = brace.end()
        if brace[0] == "}":
            raise UnplacedError("this '}' closes nothing; write '}}' for the character")
        if brace[0] == "{":
            end, colon = _end_of_placeholder(text, at)
            if not text[at : colon or end].strip():
                raise UnplacedError("this placeholder is empty; write '{{}}' for the braces")
            yield text[at : colon or end], text[colon + 1 : end].strip() if colon else ""
            at = end + 1
    yield text[at:], None


def _end_of_placeholder(text: str, start: int) -> tuple[int, int]:
    """Return the position of the closing brace, and of the colon before a format or else 0."""
    depth = colon = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] == "}" and not depth:
            return token.start(), colon
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == ":" and not depth:
            colon = token.start()
    raise UnplacedError("a '{' is never closed; write '{{' for the character")
