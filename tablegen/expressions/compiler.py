"""Expressions, compiled to Python functions."""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from tablegen import limits
from tablegen.diagnostics import UnplacedError
from tablegen.expressions.globals import Globals
from tablegen.expressions.scopes import Scope
from tablegen.expressions.translator import Translator, UnknownNameError
from tablegen.expressions.trees import TOO_DEEP, parse, place_of
from tablegen.source.nodes import Scalar

_AT_ONCE = 1024
# Python may find longer source too deep, which must be known before it is needed.
_SURELY_SHALLOW = 400


class Expression:
    """A checked expression.

    Attributes:
        keys: Those of the local names that it uses.
        calls: The declared functions that it calls.
    """

    def __init__(self, node: Scalar, scope: Scope, globals_: Globals) -> None:
        self._node, self._scope, self._globals = node, scope, globals_
        try:
            self.tree = parse(node.text[1:])
            translator = Translator(node, scope, globals_, lambda key: f"env[{key!r}]")
            self._source = translator.translate(self.tree)
            if len(self._source) > _SURELY_SHALLOW:
                self.run  # noqa: B018
        except UnknownNameError as mistake:
            raise mistake.at(place_of(node, mistake.name)) from None
        except UnplacedError as mistake:
            raise mistake.at(node.where, *_comment_note(node)) from None
        self.keys, self.calls = tuple(translator.keys), frozenset(translator.calls)

    @cached_property
    def run(self) -> Callable[..., Any]:
        """Evaluates it in a mapping from keys to values, reading only those that it reaches."""
        return self._compile("env", self._source)

    def over(self, columns: Sequence[Sequence[Any]], is_integer: bool) -> Sequence[Any]:
        """Evaluate it at each point of `columns`, one for each of `keys`.

        This may fail where `run` would not, or less clearly.
        """
        if isinstance(self.tree, ast.Name):
            return columns[0]
        locals_ = {key: f"local{position}" for position, key in enumerate(self.keys)}
        translator = Translator(self._node, self._scope, self._globals, locals_.__getitem__)
        source = (translator.arithmetic if is_integer else translator.translate)(self.tree)
        results = map(self._compile(", ".join(locals_.values()), source), *columns)
        values: list[Any] = []
        for _ in range(0, len(columns[0]), _AT_ONCE):
            self._globals.budget.allow(_AT_ONCE * limits.WORK_OF_A_RECORD)
            values += islice(results, _AT_ONCE)
        return values

    def _compile(self, parameters: str, source: str) -> Callable[..., Any]:
        try:
            # Python warns of the likes of `1[0]`, which we report when it is evaluated.
            with warnings.catch_warnings(action="ignore"):
                code = compile(f"lambda {parameters}: {source}", "<expression>", "eval")
        except (SyntaxError, MemoryError):
            raise UnplacedError(TOO_DEEP) from None
        function: Callable[..., Any] = eval(code, self._globals.for_python)
        return function


def _comment_note(node: Scalar) -> list[str]:
    rest = "".join(node.file.lines[node.line - 1 : node.line])[node.column - 1 + len(node.text) :]
    cut = node.plain and rest.lstrip().startswith("#") and re.search("['\"]", rest)
    return ["YAML takes ' #' for a comment; put the whole expression in quotes"] if cut else []
