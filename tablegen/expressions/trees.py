"""The text of an expression as a tree, and the place of each part of that tree in its file."""

import ast
import re
import warnings

from tablegen import limits
from tablegen.diagnostics import Span, UnplacedError
from tablegen.expressions import fstrings
from tablegen.source.nodes import Scalar

TOO_DEEP = f"an expression nested more than {limits.EXPRESSION_DEPTH} deep"


def parse(text: str) -> ast.expr:
    """Return the tree of what follows the `=`."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise UnplacedError(f"an expression of more than {limits.EXPRESSION_LENGTH:,} characters")
    if not text.strip():
        raise UnplacedError("an empty expression; write '==' for the text '='")
    try:
        with warnings.catch_warnings(action="error"):
            return fstrings.parse(_source(text))
    except (RecursionError, MemoryError):
        raise UnplacedError(TOO_DEEP) from None
    except (SyntaxError, ValueError) as failure:
        reason = failure.args[0]
        if "too many nested" in reason:
            raise UnplacedError(TOO_DEEP) from None
        if re.search(r"&&|\|\||!(?!=)|\?", text):
            reason += "; write 'and', 'or', 'not' and 'a if c else b', as in Python"
        raise UnplacedError(f"invalid expression: {reason}") from None


def _source(text: str) -> str:
    return f"({text}\n)" if "\n" in text else text.strip()


def place_of(node: Scalar, part: ast.expr) -> Span:
    """Return where the first word of `part` stands, or the name of a field that it reads.

    YAML may have quoted the expression `node` and folded its lines, so the word is found by count.
    """
    lines = [line.encode() for line in _source(node.text[1:]).split("\n")]
    line, column = part.lineno, part.col_offset
    if isinstance(part, ast.Attribute) and part.end_lineno and part.end_col_offset:
        line, column = part.end_lineno, part.end_col_offset - len(part.attr.encode())
    before = b"\n".join([*lines[: line - 1], b"".join(lines[line - 1 : line])[:column]])
    after = b"\n".join(lines)[len(before) :].decode(errors="replace")
    if not (first := re.search(r"\w+", after)):
        return node.where
    word = re.compile(rf"(?<!\w){re.escape(first[0])}(?!\w)")
    earlier = len(word.findall(before.decode(errors="replace")))
    written = node.file.lines[node.line - 1 : node.line + len(node.text.split())]
    for offset, text in enumerate(written):
        for found in word.finditer(text, 0 if offset else node.column):
            if (earlier := earlier - 1) < 0:
                return Span(node.file, node.line + offset, found.start() + 1)
    return node.where
