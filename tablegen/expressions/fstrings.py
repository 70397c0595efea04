"""Lets Python 3.11 read the f-strings of later versions, such as `f"{M["k"]}"`.

Each expression in braces is swapped for a name, parsed by itself, and put back in the tree.
"""

import ast
import re
import sys

_OPENING = re.compile(r"""([bBfFrRuU]{0,2})('''|\"\"\"|'|")""")
_TOKEN = re.compile(r"[=!<>]=|#.*|\w+|[\s\S]")
_END_OF_EXPRESSION = re.compile(r"[:}]|!(?!=)|=\s*(?:[:}]|!(?!=))")
_CONVERSION = re.compile(r"(=\s*)?(?:(!\w*)\s*)?")


def parse(source: str) -> ast.expr:
    """Return the tree of an expression, or raise `SyntaxError`."""
    try:
        return ast.parse(source, mode="eval").body
    except SyntaxError:
        if sys.version_info >= (3, 12) or not re.search("[fF][rR]?['\"]", source):
            raise
    masker = _Masker(source)
    tree = ast.parse(masker.code(in_braces=False), mode="eval").body
    for string in [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]:
        for part in string.values:
            if isinstance(part, ast.FormattedValue) and isinstance(part.value, ast.Name):
                part.value = parse(f"({masker.fields[part.value.id]}\n)")
                for inner in ast.walk(part.value):
                    ast.copy_location(inner, string)
            elif isinstance(part, ast.Constant) and isinstance(part.value, str):
                # `{x=}` has put the name in the text too.
                part.value = re.sub(r"_tg\d+_+(?==)", lambda n: masker.fields[n[0]], part.value)
    return tree


class _Masker:
    def __init__(self, source: str) -> None:
        self._source, self._at = source, 0
        self.fields: dict[str, str] = {}

    def _take(self, count: int) -> str:
        if self._at >= len(self._source) and count:
            raise SyntaxError("unterminated string")
        self._at += count
        return self._source[self._at - count : self._at]

    def _sees(self, *texts: str) -> bool:
        return self._source.startswith(texts, self._at)

    def code(self, in_braces: bool) -> str:
        """Read to the end of the source or, in braces, to that of their expression."""
        masked, depth = "", 0
        while token := _TOKEN.match(self._source, self._at):
            if in_braces and not depth and _END_OF_EXPRESSION.match(self._source, self._at):
                break
            if opening := _OPENING.match(self._source, self._at):
                masked += self._take(len(opening[0]))
                masked += self._text(opening[2], opening[1].lower()) + self._take(len(opening[2]))
            else:
                depth += (token[0] in "([{") - (token[0] in ")]}")
                masked += self._take(len(token[0]))
        return masked

    def _text(self, end: str, prefix: str) -> str:
        """Read the inside of a string, or the format of a field, which `}` ends."""
        masked = ""
        while not self._sees(end):
            if self._sees("\\N{") and "r" not in prefix:
                masked += self._take(3)
            elif self._sees("\\\\", "\\'", '\\"') or (self._sees("{{") and end != "}"):
                masked += self._take(2)
            elif self._sees("{") and "f" in prefix:
                masked += self._take(1) + self._field(prefix) + self._take(1)
            else:
                masked += self._take(1)
        return masked

    def _field(self, prefix: str) -> str:
        start = self._at
        self.code(in_braces=True)
        text = self._source[start : self._at]
        if not text.strip():
            raise SyntaxError("f-string: empty expression not allowed")
        # Of the same length if it can be, so that what follows keeps its place.
        name = f"_tg{len(self.fields)}_".ljust(len(text.encode()), "_")
        self.fields[name] = text
        conversion = _CONVERSION.match(self._source, self._at)
        assert conversion
        self._at = conversion.end()
        return name + "".join(conversion.groups("")) + self._text("}", prefix)
