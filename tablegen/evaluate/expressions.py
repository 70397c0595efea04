"""Expressions, translated to Python source. Only the forms that have a method here get through."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tablegen import limits
from tablegen.errors import Span, error, suggest
from tablegen.evaluate.runtime import METHOD_NAMES, fitting
from tablegen.evaluate.values import FIELD_PREFIX, Problem
from tablegen.syntax.nodes import Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace

# From each local name to the key under which an environment holds its value.
Scope = Mapping[str, str]

_WORDS = {"true": "True", "false": "False", "null": "None"}
_OPERATORS: dict[type, str] = {
    ast.Add: "add({}, {})",
    ast.Sub: "fitting({} - {})",
    ast.Mult: "multiply({}, {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "modulo({}, {})",
    ast.Pow: "power({}, {})",
    ast.LShift: "shift({}, {})",
    ast.RShift: "({} >> {})",
    ast.BitAnd: "({} & {})",
    ast.BitOr: "({} | {})",
    ast.BitXor: "({} ^ {})",
}
_ARITHMETIC: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_SYMBOLS: dict[type, str] = {
    ast.Not: "not",
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Invert: "~",
    ast.And: "and",
    ast.Or: "or",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
}
_CHECKED: dict[type, str] = {
    ast.Eq: "equal({}, {})",
    ast.NotEq: "(not equal({}, {}))",
    ast.In: "contains({}, {})",
    ast.NotIn: "(not contains({}, {}))",
}
_KEYWORDS = {"max": "default", "min": "default", "sorted": "reverse", "enumerate": "start"}
_TOO_DEEP = f"an expression nested more than {limits.EXPRESSION_DEPTH} deep"


class Expression:
    """A checked expression.

    Attributes:
        keys: Those of the local names that it uses.
        calls: The declared functions that it calls.
        run: Evaluates it in a mapping from keys to values, reading only those that it reaches.
    """

    def __init__(self, node: Scalar, scope: Scope, namespace: Namespace) -> None:
        self._scope, self._namespace = scope, namespace
        try:
            self._tree = _parse(node.text[1:])
            translator = _Translator(scope, namespace, lambda key: f"env[{key!r}]")
            self.run = self._compile("env", translator.translate(self._tree))
        except _Undefined as problem:
            raise error(problem.args[0], _place_of(problem.args[1], node)) from None
        except Problem as problem:
            raise error(problem.args[0], node.where, *_comment_note(node)) from None
        self.keys, self.calls = tuple(translator.keys), frozenset(translator.calls)

    def over(self, columns: Sequence[Sequence[Any]], is_integer: bool) -> Sequence[Any]:
        """Evaluate it at each point of `columns`, one for each of `keys`.

        This may fail where `run` would not, or less clearly.
        """
        if isinstance(self._tree, ast.Name):
            return columns[0]
        locals_ = {key: f"local{position}" for position, key in enumerate(self.keys)}
        translator = _Translator(self._scope, self._namespace, locals_.__getitem__)
        source = (
            translator.arithmetic(self._tree) if is_integer else translator.translate(self._tree)
        )
        return list(map(self._compile(", ".join(locals_.values()), source), *columns))

    def _compile(self, parameters: str, source: str) -> Callable[..., Any]:
        try:
            # Python warns of the likes of `1[0]`, which we report when it is evaluated.
            with warnings.catch_warnings(action="ignore"):
                code = compile(f"lambda {parameters}: {source}", "<expression>", "eval")
        except (SyntaxError, MemoryError):
            raise Problem(_TOO_DEEP) from None
        function: Callable[..., Any] = eval(code, self._namespace.environment)
        return function


def _parse(text: str) -> ast.expr:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Problem(f"an expression of more than {limits.EXPRESSION_LENGTH:,} characters")
    if not text.strip():
        raise Problem("an empty expression; write '==' for the text '='")
    try:
        with warnings.catch_warnings(action="error"):
            return ast.parse(f"({text}\n)" if "\n" in text else text.strip(), mode="eval").body
    except (RecursionError, MemoryError):
        raise Problem(_TOO_DEEP) from None
    except (SyntaxError, ValueError) as failure:
        reason = failure.args[0]
        if "too many nested" in reason:
            raise Problem(_TOO_DEEP) from None
        if re.search(r"&&|\|\||!(?!=)|\?", text):
            reason += "; write 'and', 'or', 'not' and 'a if c else b', as in Python"
        raise Problem(f"invalid expression: {reason}") from None


def _is_plain_test(node: ast.Compare) -> bool:
    """Say whether the form of a comparison rules out what the runtime would check it for."""
    right = node.comparators[0]
    if isinstance(node.ops[0], ast.In | ast.NotIn):
        return isinstance(right, ast.List) and not any(type(e) is ast.Starred for e in right.elts)
    if isinstance(right, ast.Constant):
        return type(right.value) is not int or (
            isinstance(node.left, ast.BinOp) and isinstance(node.left.op, ast.Mod)
        )
    return False


def _place_of(name: str, node: Scalar) -> Span:
    """Return where `name` stands in the expression `node`, which may run over several lines."""
    word = re.compile(rf"(?<![\w.]){re.escape(name)}(?!\w)")
    lines = node.file.lines[node.line - 1 : node.line + len(node.text.split())]
    for offset, line in enumerate(lines):
        if found := word.search(line, 0 if offset else node.column):
            return Span(node.file, node.line + offset, found.start() + 1)
    return node.where


def _comment_note(node: Scalar) -> list[str]:
    rest = "".join(node.file.lines[node.line - 1 : node.line])[node.column - 1 + len(node.text) :]
    cut = node.plain and rest.lstrip().startswith("#") and re.search("['\"]", rest)
    return ["YAML takes ' #' for a comment; put the whole expression in quotes"] if cut else []


class _Undefined(Problem):
    """An unknown name, which is the second argument."""


class _Translator:
    def __init__(self, scope: Scope, namespace: Namespace, local: Callable[[str], str]) -> None:
        self.keys: dict[str, None] = {}
        self.calls: set[str] = set()
        self._scope, self._namespace, self._local = scope, namespace, local
        self._bound: dict[str, str] = {}
        self._variables = 0
        self._depth = 0

    def translate(self, node: ast.AST) -> str:
        method = getattr(self, f"_{type(node).__name__.lower()}", None)
        if method is None:
            raise Problem(f"'{ast.unparse(node)[:60]}' is not allowed in an expression")
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise Problem(_TOO_DEEP)
        source: str = method(node)
        self._depth -= 1
        return source

    def arithmetic(self, node: ast.expr, leaf: str = "{}") -> str:
        """Translate what must give an integer, without the guards that lists and text need."""
        if not (isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC):
            return leaf.format(self.translate(node))
        # A unary plus refuses anything but a number.
        left, right = (self.arithmetic(side, "+{}") for side in (node.left, node.right))
        return f"({left} {_ARITHMETIC[type(node.op)]} {right})"

    def _constant(self, node: ast.Constant) -> str:
        value = node.value
        if isinstance(value, int):
            return f"({fitting(value)!r})"
        if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
            raise Problem("a string holds half of a surrogate pair")
        if value is None or isinstance(value, str):
            return repr(value)
        raise Problem(f"{value!r} is not an integer, a string, a bool or null")

    def _name(self, node: ast.Name) -> str:
        name = node.id
        if name in self._bound:
            return self._bound[name]
        if name in self._scope:
            self.keys[self._scope[name]] = None
            return self._local(self._scope[name])
        if name in _WORDS:
            return _WORDS[name]
        if self._namespace.has_value(name):
            return f"values[{name!r}]"
        if name in self._namespace.callables():
            raise Problem(f"'{name}' is a function; call it: {name}(...)")
        known = [*self._bound, *self._scope, *self._namespace.value_names(), *_WORDS]
        raise _Undefined(f"'{name}' is not defined{suggest(name, known, listing=0)}", name)

    def _attribute(self, node: ast.Attribute) -> str:
        if node.attr.startswith("_"):
            raise Problem(f"'.{node.attr}' is not allowed: it starts with '_'")
        return f"{self.translate(node.value)}.{FIELD_PREFIX}{node.attr}"

    def _subscript(self, node: ast.Subscript) -> str:
        if not isinstance(node.slice, ast.Slice):
            return f"{self.translate(node.value)}[{self.translate(node.slice)}]"
        parts = (node.slice.lower, node.slice.upper, node.slice.step)
        bounds = ":".join(self.translate(part) if part else "" for part in parts)
        return f"{self.translate(node.value)}[{bounds}]"

    def _binop(self, node: ast.BinOp) -> str:
        if type(node.op) not in _OPERATORS:
            raise Problem("there is no '/' or '@'; divide with '//' or ceil_div()")
        return _OPERATORS[type(node.op)].format(*map(self.translate, (node.left, node.right)))

    def _unaryop(self, node: ast.UnaryOp) -> str:
        return f"({_SYMBOLS[type(node.op)]} {self.translate(node.operand)})"

    def _boolop(self, node: ast.BoolOp) -> str:
        return "(" + f" {_SYMBOLS[type(node.op)]} ".join(map(self.translate, node.values)) + ")"

    def _compare(self, node: ast.Compare) -> str:
        source = self.translate(node.left)
        if len(node.ops) == 1 and type(node.ops[0]) in _CHECKED and not _is_plain_test(node):
            return _CHECKED[type(node.ops[0])].format(source, self.translate(node.comparators[0]))
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self.translate(operand)
            if (
                isinstance(operator, ast.Is | ast.IsNot)
                and right.strip("()") not in _WORDS.values()
            ):
                raise Problem("'is' compares with null, true or false only; use '=='")
            source += f" {_SYMBOLS[type(operator)]} {right}"
        return f"({source})"

    def _ifexp(self, node: ast.IfExp) -> str:
        return "({} if {} else {})".format(
            *map(self.translate, (node.body, node.test, node.orelse))
        )

    def _list(self, node: ast.List | ast.Tuple) -> str:
        items = "".join(
            f"*each({self.translate(item.value)}), "
            if isinstance(item, ast.Starred)
            else f"{self.translate(item)}, "
            for item in node.elts
        )
        unpacks = any(isinstance(item, ast.Starred) for item in node.elts)
        return f"make_list([{items}])" if unpacks else f"({items})"

    _tuple = _list

    def _dict(self, node: ast.Dict) -> str:
        written = [key.value for key in node.keys if isinstance(key, ast.Constant)]
        if len(set(written)) < len(written):
            raise Problem("a key is repeated in this map")
        entries = ", ".join(
            f"{self.translate(key)}: {self.translate(value)}"
            if key
            else f"**{self.translate(value)}"
            for key, value in zip(node.keys, node.values, strict=True)
        )
        return f"make_map({{{entries}}})"

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        return f"make_list([{self._comprehension(node.generators, node.elt)}])"

    _generatorexp = _listcomp

    def _dictcomp(self, node: ast.DictComp) -> str:
        return f"make_map({{{self._comprehension(node.generators, node.key, node.value)}}})"

    def _comprehension(self, loops: Sequence[ast.comprehension], *results: ast.expr) -> str:
        outer, self._bound = self._bound, dict(self._bound)
        source = ""
        for loop in loops:
            items = self.translate(loop.iter)
            source += f" for {self._target(loop.target)} in each({items})"
            source += "".join(f" if {self.translate(test)}" for test in loop.ifs)
        source = ": ".join(map(self.translate, results)) + source
        self._bound = outer
        return source

    def _target(self, node: ast.expr) -> str:
        if isinstance(node, ast.Tuple | ast.List):
            return f"[{', '.join(map(self._target, node.elts))}]"
        if not isinstance(node, ast.Name):
            raise Problem(f"'{ast.unparse(node)[:60]}' cannot be the variable of a loop")
        self._variables += 1
        self._bound[node.id] = f"item{self._variables}"
        return self._bound[node.id]

    def _joinedstr(self, node: ast.JoinedStr) -> str:
        pattern, values = "", ""
        for part in node.values:
            if isinstance(part, ast.Constant):
                pattern += str(part.value).replace("%", "%%")
            else:
                pattern, values = f"{pattern}%s", f"{values}, {self.translate(part)}"
        return f"text({self._constant(ast.Constant(pattern))}{values})"

    def _formattedvalue(self, node: ast.FormattedValue) -> str:
        if node.conversion != -1:
            raise Problem("an f-string takes no '!r', '!s', '!a' or '='")
        value = self.translate(node.value)
        if node.format_spec is None:
            return value
        return f"formatted({value}, {self.translate(node.format_spec)})"

    def _call(self, node: ast.Call) -> str:
        arguments = [self.translate(argument) for argument in node.args]
        named = {keyword.arg or "**": self.translate(keyword.value) for keyword in node.keywords}
        if len(named) < len(node.keywords):
            raise Problem("an argument is given twice")
        if isinstance(node.func, ast.Attribute):
            name = node.func.attr
            if name not in METHOD_NAMES:
                raise Problem(f"there is no method '{name}'{suggest(name, METHOD_NAMES)}")
            if named:
                raise Problem(f"{name}() takes no named arguments")
            return f"method({self.translate(node.func.value)}, {name!r}, {', '.join(arguments)})"
        if not isinstance(node.func, ast.Name):
            raise Problem("only functions and methods can be called")
        name = node.func.id
        if name in self._namespace.functions:
            self.calls.add(name)
            ordered = _in_order(name, self._namespace.functions[name].arguments, arguments, named)
            return f"functions[{name!r}]({', '.join(ordered)})"
        if name not in self._namespace.callables():
            hint = suggest(name, self._namespace.callables())
            raise _Undefined(f"there is no function '{name}'{hint}", name)
        for keyword, value in named.items():
            if keyword != _KEYWORDS.get(name):
                raise Problem(f"{name}() takes no argument '{keyword}'")
            arguments.append(f"{keyword}={value}")
        return f"builtin_{name}({', '.join(arguments)})"


def _in_order(
    function: str, declared: Sequence[str], given: list[str], named: Mapping[str, str]
) -> list[str]:
    rest = declared[len(given) :]
    for name in named:
        if name not in declared:
            raise Problem(f"{function}() has no argument '{name}'{suggest(name, declared)}")
    if len(given) > len(declared) or set(named) != set(rest):
        raise Problem(f"wrong arguments: the function is {function}({', '.join(declared)})")
    return given + [named[name] for name in rest]
