"""A tree, translated to Python source. Only the forms that have a method here get through."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, pairwise

from tablegen import limits
from tablegen.diagnostics import UnplacedError, lacks, suggest, unknown
from tablegen.expressions.budget import ENTRY, NEW_ITEM
from tablegen.expressions.builtins import METHOD_NAMES
from tablegen.expressions.globals import Globals
from tablegen.expressions.scopes import Scope
from tablegen.expressions.trees import TOO_DEEP, place_of
from tablegen.expressions.values import FIELD_PREFIX
from tablegen.limits import fitting
from tablegen.source.nodes import Scalar

WORDS = {"true": "True", "false": "False", "null": "None"}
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
    ast.Eq: "equal({}, {}, {})",
    ast.NotEq: "(not equal({}, {}, {}))",
    ast.In: "contains({}, {}, {})",
    ast.NotIn: "(not contains({}, {}, {}))",
}
KEYWORDS = {"max": "default", "min": "default", "sorted": "reverse", "enumerate": "start"}
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Is, ast.IsNot)
_FEW_VALUES = 16
# A turn of a loop counts as a combination, which pays for so many parts of its body.
_FREE_PARTS = 32


class UnknownNameError(UnplacedError):
    """A name that means nothing. `name` is its part of the tree."""

    def __init__(self, message: str, name: ast.Name) -> None:
        super().__init__(message)
        self.name = name


class Translator:
    """Translates the expression `written`. `local` spells the value of a key."""

    def __init__(
        self, written: Scalar, scope: Scope, globals_: Globals, local: Callable[[str], str]
    ) -> None:
        self._written = written
        self.keys: dict[str, None] = {}
        self.calls: set[str] = set()
        self._scope, self._globals, self._local = scope, globals_, local
        self._bound: dict[str, str] = {}
        self._variables = self._depth = self._parts = 0

    def translate(self, node: ast.AST) -> str:
        method = getattr(self, f"_{type(node).__name__.lower()}", None)
        if method is None:
            raise UnplacedError(f"'{ast.unparse(node)[:60]}' is not allowed in an expression")
        self._depth += 1
        self._parts += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise UnplacedError(TOO_DEEP)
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

    def _place(self, node: ast.expr) -> int:
        """Return the number by which a warning about a value finds `node`."""
        places = self._globals.builtins.comparisons.places
        places.append(partial(place_of, self._written, node))
        return len(places) - 1

    def _read(self, node: ast.expr) -> str:
        """Translate a value that is hashed."""
        return self.translate(node) if _is_literal(node) else f"read({self.translate(node)})"

    def _searched(self, node: ast.expr) -> str:
        """Translate a list that is only looped over or searched."""
        source = self.translate(node)
        match node:
            case ast.Call(ast.Name("range")) if "range" not in self._globals.functions:
                return source.replace("builtin_range", "numbers", 1)
        return source

    def _constant(self, node: ast.Constant) -> str:
        value = node.value
        if isinstance(value, int):
            return f"({fitting(value)!r})"
        if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
            raise UnplacedError("a string holds half of a surrogate pair")
        if value is None or isinstance(value, str):
            return repr(value)
        raise UnplacedError(f"{value!r} is not an integer, a string, a bool or null")

    def _name(self, node: ast.Name) -> str:
        name = node.id
        if name in self._bound:
            return self._bound[name]
        if name in self._scope:
            self.keys[self._scope[name]] = None
            return self._local(self._scope[name])
        if name in WORDS:
            return WORDS[name]
        if name in self._globals.values or name in self._globals.bare_names():
            return f"values[{name!r}]"
        if name in self._globals.functions or name in self._globals.builtins.functions:
            raise UnplacedError(f"'{name}' is a function; call it: {name}(...)")
        values = self._globals.values, self._globals.bare_names()
        known = chain(list(self._bound), self._scope, *values, WORDS)
        raise UnknownNameError(unknown(f"'{name}' is not defined", name, known, listing=0), node)

    def _attribute(self, node: ast.Attribute) -> str:
        if node.attr.startswith("_"):
            raise UnplacedError(f"'.{node.attr}' is not allowed: it starts with '_'")
        return f"{self.translate(node.value)}.{FIELD_PREFIX}{node.attr}"

    def _subscript(self, node: ast.Subscript) -> str:
        if not isinstance(node.slice, ast.Slice):
            return f"{self.translate(node.value)}[{self._read(node.slice)}]"
        parts = (node.slice.lower, node.slice.upper, node.slice.step)
        bounds = ":".join(self.translate(part) if part else "" for part in parts)
        return f"made({self.translate(node.value)}[{bounds}])"

    def _binop(self, node: ast.BinOp) -> str:
        if type(node.op) not in _OPERATORS:
            raise UnplacedError("there is no '/' or '@'; divide with '//' or ceil_div()")
        sides = [self.translate(node.left), self.translate(node.right)]
        if isinstance(node.op, ast.BitOr | ast.BitAnd) and not _has_number(node):
            sides = [f"joined({side})" for side in sides]
        return _OPERATORS[type(node.op)].format(*sides)

    def _unaryop(self, node: ast.UnaryOp) -> str:
        return f"({_SYMBOLS[type(node.op)]} {self.translate(node.operand)})"

    def _boolop(self, node: ast.BoolOp) -> str:
        return "(" + f" {_SYMBOLS[type(node.op)]} ".join(map(self.translate, node.values)) + ")"

    def _compare(self, node: ast.Compare) -> str:
        operands, symbols = [node.left, *node.comparators], [_SYMBOLS[type(o)] for o in node.ops]
        sources = list(map(self.translate, operands[:-1]))
        sources.append((self._searched if "in" in symbols[-1] else self.translate)(operands[-1]))
        for symbol, right in zip(symbols, sources[1:], strict=True):
            if symbol in ("is", "is not") and right.strip("()") not in WORDS.values():
                raise UnplacedError("'is' compares with null, true or false only; use '=='")
        if all(isinstance(operator, _ORDERS) for operator in node.ops):
            for at, pair in enumerate(pairwise(operands)):
                if "is" not in symbols[at] and not any(map(_is_literal, pair)):
                    sources[at] = f"read({sources[at]}, True)"
        elif len(symbols) > 1:
            pairs = zip(symbols, sources[1:], strict=True)
            links = "".join(f", ({symbol!r}, lambda: {right})" for symbol, right in pairs)
            return f"chain({sources[0]}, {self._place(node)}{links})"
        elif not _is_with_text(node):
            return _CHECKED[type(node.ops[0])].format(*sources, self._place(node))
        return f"({sources[0]}{''.join(map(' {} {}'.format, symbols, sources[1:]))})"

    def _ifexp(self, node: ast.IfExp) -> str:
        body, test, otherwise = map(self.translate, (node.body, node.test, node.orelse))
        return f"({body} if {test} else {otherwise})"

    def _list(self, node: ast.List | ast.Tuple) -> str:
        items = "".join(
            f"*each({self.translate(item.value)}), "
            if isinstance(item, ast.Starred)
            else f"{self.translate(item)}, "
            for item in node.elts
        )
        unpacks = any(isinstance(item, ast.Starred) for item in node.elts)
        return f"make_list([{items}], 1)" if unpacks else f"({items})"

    _tuple = _list

    def _dict(self, node: ast.Dict) -> str:
        pairs = [
            (key and self.translate(key), self.translate(value))
            for key, value in zip(node.keys, node.values, strict=True)
        ]
        written = [self._identity(key) for key in node.keys if key]
        if len(set(written)) < len(written):
            raise UnplacedError("a key is repeated in this map")
        if all(isinstance(key, ast.Constant) for key in node.keys):
            return f"Map({{{', '.join(f'{key}: {value}' for key, value in pairs)}}})"
        entries = (f"({key}, {value})" if key else f"({value},)" for key, value in pairs)
        return f"written_map({', '.join(entries)})"

    def _identity(self, key: ast.expr) -> object:
        """Return what two keys share if they are equal, whatever the values of the names."""
        match key:
            case ast.Constant(value):
                return value
            case ast.Name(name) if not any(
                name in names for names in (self._bound, self._scope, self._globals.values, WORDS)
            ):
                return name  # A member or a record equals its name.
        return (ast.dump(key),)

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        return f"make_list({self._comprehension(node.generators, node.elt)}, {NEW_ITEM})"

    _generatorexp = _listcomp

    def _dictcomp(self, node: ast.DictComp) -> str:
        pairs = self._comprehension(node.generators, node.key, node.value)
        return f"make_map({pairs}, {self._place(node.key)})"

    def _comprehension(self, loops: Sequence[ast.comprehension], *results: ast.expr) -> str:
        outer, self._bound = self._bound, dict(self._bound)
        clauses = []
        for loop in loops:
            items, start = self._searched(loop.iter), self._parts
            target = self._target(loop.target)
            tests = "".join(f" if {self.translate(test)}" for test in loop.ifs)
            clauses.append((target, items, tests, self._parts - start))
        start = self._parts
        source = f"({', '.join(map(self.translate, results))})"
        self._bound = outer
        for at, (target, items, tests, parts) in enumerate(clauses, 1):
            is_last = at == len(clauses)
            work = 2 * max(parts + is_last * (self._parts - start) - _FREE_PARTS, 0)
            source += f" for {target} in each({items}, {work}){tests}"
        if size := sum(map(_size_of_displays, results)):
            source += f" if not work({size})"
        # Only nested loops can give more items than a list may have.
        return f"until_too_long({source})" if len(loops) > 1 else f"[{source}]"

    def _target(self, node: ast.expr) -> str:
        if isinstance(node, ast.Tuple | ast.List):
            return f"[{', '.join(map(self._target, node.elts))}]"
        if not isinstance(node, ast.Name):
            raise UnplacedError(f"'{ast.unparse(node)[:60]}' cannot be the variable of a loop")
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
        function = "long_text" if len(node.values) > _FEW_VALUES else "text"
        return f"{function}({self._constant(ast.Constant(pattern))}{values})"

    def _formattedvalue(self, node: ast.FormattedValue) -> str:
        if node.conversion != -1:
            raise UnplacedError("an f-string takes no '!r', '!s', '!a' or '='")
        value = self.translate(node.value)
        if node.format_spec is None:
            return value
        return f"formatted({value}, {self.translate(node.format_spec)})"

    def _call(self, node: ast.Call) -> str:
        arguments = [self.translate(argument) for argument in node.args]
        named = {keyword.arg or "**": self.translate(keyword.value) for keyword in node.keywords}
        if len(named) < len(node.keywords):
            raise UnplacedError("an argument is given twice")
        if isinstance(node.func, ast.Attribute):
            name = node.func.attr
            if name not in METHOD_NAMES:
                raise UnplacedError(f"there is no method '{name}'{suggest(name, METHOD_NAMES)}")
            if named:
                raise UnplacedError(f"{name}() takes no named arguments")
            return f"method({self.translate(node.func.value)}, {name!r}, {', '.join(arguments)})"
        if not isinstance(node.func, ast.Name):
            raise UnplacedError("only functions and methods can be called")
        name = node.func.id
        if name in self._globals.functions:
            self.calls.add(name)
            ordered = _in_order(name, self._globals.functions[name].arguments, arguments, named)
            return f"functions[{name!r}]({', '.join(ordered)})"
        if name not in self._globals.builtins.functions:
            known = chain(self._globals.functions, self._globals.builtins.functions)
            message = unknown(f"there is no function '{name}'", name, known)
            raise UnknownNameError(message, node.func)
        for keyword, value in named.items():
            if keyword != KEYWORDS.get(name):
                raise UnplacedError(f"{name}() takes no argument '{keyword}'")
            arguments.append(f"{keyword}={value}")
        if name == "dict":
            arguments.append(f"place={self._place(node)}")
        return f"builtin_{name}({', '.join(arguments)})"


def _is_literal(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def _has_number(node: ast.expr) -> bool:
    """Say whether `node` can only give a number, or fail at once."""
    if isinstance(node, ast.BinOp):
        if isinstance(node.op, ast.BitOr | ast.BitAnd):
            return _has_number(node.left) or _has_number(node.right)
        return not isinstance(node.op, ast.Add | ast.Mult)
    return isinstance(node, ast.UnaryOp) or (
        isinstance(node, ast.Constant) and isinstance(node.value, int)
    )


def _is_with_text(node: ast.Compare) -> bool:
    """Say whether an `==` or an `in` is with written text, which needs no guard."""

    def is_text(node: ast.expr) -> bool:
        return isinstance(node, ast.Constant) and isinstance(node.value, str)

    right = node.comparators[0]
    if isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return is_text(node.left) or is_text(right)
    return isinstance(right, ast.List | ast.Tuple) and all(map(is_text, right.elts))


def _size_of_displays(node: ast.expr) -> int:
    """Return the work of the lists and maps that `node` writes out, which no call pays for."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return NEW_ITEM + len(items) + sum(map(_size_of_displays, items))
        case ast.Dict(_, values):
            return ENTRY * (len(values) + 2) + sum(map(_size_of_displays, values))
        case ast.IfExp(_, body, otherwise):
            return max(_size_of_displays(body), _size_of_displays(otherwise))
    return 0


def _in_order(
    function: str, declared: Sequence[str], given: list[str], named: Mapping[str, str]
) -> list[str]:
    rest = declared[len(given) :]
    for name in named:
        if name not in declared:
            raise UnplacedError(lacks(f"{function}()", "argument", name, declared))
    if len(given) > len(declared) or set(named) != set(rest):
        raise UnplacedError(f"wrong arguments: the function is {function}({', '.join(declared)})")
    return given + [named[name] for name in rest]
