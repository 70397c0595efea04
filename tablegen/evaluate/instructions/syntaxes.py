"""The whole syntax of a form: its text, its constraints, and the trailing words that it reads."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tablegen import limits
from tablegen.diagnostics import error
from tablegen.evaluate.instructions.blocks import Point
from tablegen.evaluate.instructions.choices import Condition, Outcome, first_match, read_conditions
from tablegen.evaluate.instructions.formulas import Environment, key_of
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.layouts import Arrangement, ReadWord
from tablegen.evaluate.instructions.placeholders import Builder, Place
from tablegen.evaluate.instructions.spacing import Spacing
from tablegen.expressions.converters import STRING
from tablegen.model.instructions import syntax as s
from tablegen.source.nodes import MapNode, Scalar


class _CompiledSyntax(NamedTuple):
    build: Builder
    required: Sequence[tuple[Sequence[Condition], str]]
    local: tuple[str, ...]
    context: tuple[str, ...]


class FormSyntaxes:
    """Makes the tree of each form. Forms that agree on all that their syntax mentions share one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._trees = vocabulary, vocabulary.trees
        self._compiled, self._presence = cache(self._compile), cache(self._read_presence)
        self._made: dict[tuple[Any, ...], tuple[s.Syntax, object]] = {}
        self._extended, self.legality = cache(self._extend), cache(self._legality)
        self._spacing, self._size = Spacing(vocabulary.trees), cache(self._size_of)

    def _compile(
        self, text: str, node: Scalar, required: tuple[Scalar, ...], local: frozenset[str]
    ) -> _CompiledSyntax:
        compiler = self._vocabulary.compiler(self._vocabulary.scope(local))
        build, constraints = compiler.compile(text, node), []
        for each in required:
            spelled = ascii(" ".join(each.text[1:].split()))[1:-1][:100]
            constraints.append((compiler.conditions([each]), f"operands with {spelled}"))
        context = self._vocabulary.context_of(compiler.names - local, compiler.kinds)
        return _CompiledSyntax(build, constraints, tuple(sorted(compiler.names & local)), context)

    def _of(self, point: Point, text: str, arranged: Arrangement) -> _CompiledSyntax:
        required = (*point.row.declaration.scalars("require"),)
        return self._compiled(text, _node(point, "syntax"), required, _local(point, arranged))

    def suffix(self, point: Point, arranged: Arrangement, context: Environment) -> s.Syntax:
        """Return the tree of a suffix that has placeholders."""
        text, node = str(point.value("suffix", STRING)), _node(point, "suffix")
        compiled = self._compiled(text, node, (), _local(point, arranged))
        point.row.read.update(compiled.local)
        env = {name: context[name] for name in compiled.context}
        env |= {name: point.env[name] for name in compiled.local}
        return compiled.build(Place(env, context), ())

    def mentions(self, point: Point, text: str, arranged: Arrangement) -> Sequence[str]:
        """Return the part of the context that some syntax of a point and its `require` may read."""
        return self._of(point, text, arranged).context

    def tree(
        self, point: Point, text: str, arranged: Arrangement, context: Environment
    ) -> s.Syntax:
        """Return all that follows the mnemonic. `text` is the point's syntax as it is written."""
        compiled, node = self._of(point, text, arranged), _node(point, "syntax")
        point.row.read.update(compiled.local)
        local = [point.env[name] for name in compiled.local]
        read = key_of([*local, *map(context.__getitem__, compiled.context)])
        key = (id(compiled), id(arranged), read)
        if key not in self._made:
            env = {name: context[name] for name in compiled.context}
            env |= zip(compiled.local, local, strict=True)
            tree = self._build(compiled, Place(env, context), arranged.read_words, arranged.size)
            if self._size(tree) > limits.SYNTAX_NODES:
                raise error(f"this syntax has more than {limits.SYNTAX_NODES} parts", node.where)
            if tree.mask >> s.CONTEXT_AT:
                raise error("only 'sets_context' and 'banks' can read the context", node.where)
            self._made[key] = (tree, local)
        return self._made[key][0]

    def _build(
        self, compiled: _CompiledSyntax, place: Place, words: tuple[ReadWord, ...], size: int
    ) -> s.Syntax:
        trees, text = self._trees, compiled.build(place, ())
        # Constraints go first, so that the parser blames the operand that breaks one.
        parts: list[s.Syntax] = [self._spacing.before(text)]
        for conditions, expected in compiled.required:
            test = first_match(trees, [(conditions, lambda _: s.EMPTY)], place.env)
            parts.append(trees.operand(test, expected=expected))
        return self._extended(trees.series([*parts, text]), words, size)

    def _read_presence(self, when: MapNode) -> list[Condition]:
        return read_conditions(when.scalars("when"), self._vocabulary.scope(frozenset()))

    def presence(self, arranged: Arrangement, context: Mapping[str, Any]) -> s.Syntax:
        """Return the tree that is legal just where the words are as `arranged` has them."""
        outcomes: dict[bool, Outcome] = {False: lambda _: s.ILLEGAL, True: lambda _: s.EMPTY}
        tests = []
        for when, there in arranged.conditions:
            rules = [(self._presence(when), outcomes[there]), ([], outcomes[not there])]
            tests.append(first_match(self._trees, rules, context))
        return self._trees.series(tests)

    def _extend(self, node: s.Syntax, words: tuple[ReadWord, ...], size: int) -> s.Syntax:
        """Return `node` with an `Extent` before whatever reads beyond `size` bytes."""
        if not (node.mask & s.CODE) >> 8 * size:
            return node
        bits = s.bits_of(node)
        top = max((bit for bit in bits if bit < s.FEATURES_AT), default=0)
        if top < 8 * size:
            return self._trees.rebuilt(node, bits, lambda n: self._extended(n, words, size))
        word = min(word for word in words if top < 8 * word.end)
        needing: list[list[s.Syntax]] = [[s.EMPTY, s.ILLEGAL], [s.ILLEGAL, s.EMPTY]]  # A 0, or a 1.
        fixed = s.bits_in(word.mask)
        tests = [self._trees.table((bit,), needing[word.bits >> bit & 1]) for bit in fixed]
        rest = self._extended(node, words, word.end)
        return self._trees.series([self._trees.extent(word.end), *tests, rest])

    def _legality(self, node: s.Syntax) -> s.Syntax:
        """Return a tree without text that is illegal, and long, just where `node` is."""
        match node:
            case s.Spellings():
                return self.legality(node.printed)
            case s.Operand():
                return self._trees.operand(self.legality(node.item), expected=node.expected)
            case s.Word() | s.Number() | s.Fraction() | s.Target() | s.Effect():
                return s.EMPTY
        return self._trees.rebuilt(node, s.bits_of(node), self.legality)

    def _size_of(self, node: s.Syntax) -> int:
        """Return the most nodes that one line can pass through."""
        sizes = map(self._size, s.children_of(node) if node.mask else ())
        return 1 + (sum(sizes) if type(node) is s.Series else max(sizes, default=0))


def _local(point: Point, arranged: Arrangement) -> frozenset[str]:
    """Return its local names, less the columns that fix a field."""
    names, columns = point.row.names, point.row.columns.keys
    return names - arranged.names.intersection(columns) if columns else names


def _node(point: Point, key: str) -> Scalar:
    """Return what to blame for the text under a key, even if the point lacks that key."""
    entries = point.row.declaration.entries
    node = entries.get(key) or entries.get("name") or entries["from"]
    assert isinstance(node, Scalar)
    return node


def written_syntax(point: Point) -> str:
    """Return the text of a point's syntax, with its placeholders still in it."""
    node = point.row.declaration.entries.get("syntax")
    return "" if node is None or node.is_null else str(point.value("syntax", STRING))
