"""One YAML file to nodes.

It is built from the C parser's events: PyYAML's composer is slower and overflows its stack on deep
nesting, and its constructors would guess types and let a repeated key win.
"""

import json
import re
from typing import Any, NamedTuple

import yaml

from tablegen import limits, paths
from tablegen.diagnostics import Mistakes, SourceFile, Span, TablegenError, error
from tablegen.source.nodes import ListNode, MapNode, Node, Scalar, listed

_TOO_DEEP = f"nested more than {limits.NESTING} deep"
_QUOTE_IT = "put the whole expression in single quotes: '=...'"
_UNQUOTED_EXPRESSION = r"(^|[:,\-] |[\[{,])\s*="
# Text pasted from a web page has these. YAML takes them for letters, so they matter where a space
# would be syntax: at either end of a scalar, or after a colon.
_BLANK = "[\u00a0\u2000-\u200b\u202f\u3000]"
_FALSE_SPACE = rf"(^\s*|^\s*-|:){_BLANK}|{_BLANK}$"
_ENDS = (yaml.SequenceEndEvent, yaml.MappingEndEvent)
_STRING = re.compile(r"\"[^\"]*\"|'[^']*'")


def read_file(path: str, named_at: Span | None = None) -> SourceFile:
    """Return the text of the file at `path`."""
    try:
        with open(path, "rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as failure:
        raise error(f"cannot read {path}: {failure.strerror}", named_at) from None
    if len(data) > limits.FILE_BYTES:
        raise error(f"{path} is larger than {limits.FILE_BYTES >> 20} MiB; split it", named_at)
    if data.startswith(paths.LFS_POINTER.encode()):
        raise error(f"cannot read {path}: {paths.LFS_ADVICE}", named_at)
    try:
        # JSON and YAML tell their encodings by the same rule.
        return SourceFile(path, data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as failure:
        shown = SourceFile(path, failure.object.decode(failure.encoding, "replace"))
        where = _span_after(shown, failure.object[: failure.start].decode(failure.encoding))
        raise error(f"this is not {failure.encoding} text; save the file as UTF-8", where) from None


def parse(file: SourceFile) -> Node:
    """Return the one document in `file`, with aliases and `<<` resolved."""
    # PyYAML's other parser reads a slightly different language, so it will not do instead.
    if not hasattr(yaml, "CBaseLoader"):
        raise error(
            "this PyYAML was built without libyaml, which tablegen needs",
            None,
            "install one of its wheels: pip install --force-reinstall --only-binary :all: PyYAML",
            "or install libyaml's headers (libyaml-dev on Debian), and then PyYAML again",
        )
    try:
        return _Builder(file).document()
    except yaml.MarkedYAMLError as failure:
        raise _explain(file, failure) from None
    except yaml.reader.ReaderError as failure:
        before = file.text.encode()[: failure.position].decode(errors="ignore")
        message = "control characters are not allowed; escape this one in double quotes"
        raise error(message, _span_after(file, before)) from None
    except UnicodeDecodeError:
        raise error("a tag holds an invalid escape", Span(file, 1)) from None


def _span_after(file: SourceFile, before: str) -> Span:
    lines = f"{before}.".splitlines()
    return Span(file, len(lines), len(lines[-1]))


def _explain(file: SourceFile, failure: Any) -> TablegenError:
    """Name the likely cause of a YAML error, which the parser words in its own terms."""
    mark, opened = failure.problem_mark, failure.context_mark
    where = Span(file, mark.line + 1, mark.column + 1)
    line = "".join(file.lines[mark.line : mark.line + 1])
    if "\t" in line[: len(line) - len(line.lstrip())]:
        where = Span(file, mark.line + 1, line.index("\t") + 1)
        return error("a tab in the indentation; YAML indents with spaces", where)
    if re.search(_FALSE_SPACE, line.partition("#")[0]):
        return _false_space(file, where.line)
    if line.startswith("```"):
        return error("this line is Markdown, not YAML; remove it", where)
    if "nesting depth" in failure.problem:
        return error(_TOO_DEEP, where)  # Some builds of the parser look further ahead than we do.
    notes = []
    if re.search(_UNQUOTED_EXPRESSION, line[: mark.column]):
        notes.append(f"YAML reads ': ', and commas and brackets inside {{}} or []; {_QUOTE_IT}")
    elif "mapping values are not allowed" in failure.problem:
        notes.append("check the indentation, and quote any text that holds ': '")
    elif opened and opened.line != mark.line:
        notes.append(f"{failure.context} that starts on line {opened.line + 1}")
    return error(f"invalid YAML: {failure.problem}", where, *notes)


def _false_space(file: SourceFile, line: int) -> TablegenError:
    """Return the error for the first such character on or after `line`."""
    found = enumerate(map(re.compile(_BLANK).search, file.lines[line - 1 :]), line)
    number, blank = next((n, blank) for n, blank in found if blank)
    message = (
        f"U+{ord(blank[0]):04X} looks like a space and is not one; retype it, or quote the text"
    )
    return error(message, Span(file, number, blank.start() + 1))


class _Anchored(NamedTuple):
    node: Node
    size: int
    height: int


class _Builder:
    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self._next: Any = yaml.CBaseLoader(file.text).get_event
        self._anchors: dict[str, _Anchored] = {}
        self._mistakes = Mistakes()
        self._size = 0
        self._deepest = 0

    def document(self) -> Node:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return MapNode(self._file, 1, 1)
        root = self._node(self._next(), 0, False)
        self._next()
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if not self._node(self._next(), 0, False).is_null:
                message = "a file holds one YAML document; remove this '---', or use 'include'"
                self._mistakes.add(message, self._span(event))
            self._next()
        self._mistakes.raise_any()
        return root

    def _span(self, event: Any) -> Span:
        return Span(self._file, event.start_mark.line + 1, event.start_mark.column + 1)

    def _count(self, event: Any, size: int, depth: int) -> None:
        self._size += size
        if self._size > limits.NODES:
            message = f"more than {limits.NODES:,} YAML nodes, counting what aliases repeat"
            raise error(message, self._span(event))
        if depth > self._deepest:
            self._deepest = depth
            if depth > limits.NESTING:
                raise error(_TOO_DEEP, self._span(event))

    def _node(self, event: Any, depth: int, in_flow: bool) -> Node:
        if event.anchor is None:
            return self._content(event, depth, in_flow)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                message = f"no anchor '&{event.anchor}' ends before this alias"
                raise error(message, self._span(event), "quote text that starts with '*'")
            target = self._anchors[event.anchor]
            self._count(event, target.size, depth + target.height)
            return target.node
        size, deepest, self._deepest = self._size, self._deepest, depth
        node = self._content(event, depth, in_flow)
        self._anchors[event.anchor] = _Anchored(node, self._size - size, self._deepest - depth)
        self._deepest = max(deepest, self._deepest)
        return node

    def _content(self, event: Any, depth: int, in_flow: bool) -> Node:
        line, column = event.start_mark.line + 1, event.start_mark.column + 1
        if event.tag is not None and not event.tag.startswith("tag:yaml.org,2002:"):
            message = f"'{event.tag}' is a YAML tag; quote text that starts with '!'"
            self._mistakes.add(message, self._span(event))
        if type(event) is yaml.ScalarEvent:
            self._count(event, 1, depth)
            return self._scalar(event, in_flow)
        self._count(event, 1, depth + 1)
        children: list[Node] = []
        while type(child := self._next()) not in _ENDS:
            # Nearly every node is a bare scalar, and it is no deeper than its parent was counted.
            if type(child) is yaml.ScalarEvent and child.anchor is child.tag is None:
                self._size += 1
                if self._size > limits.NODES:
                    self._count(child, 0, depth)
                children.append(self._scalar(child, event.flow_style))
            else:
                children.append(self._node(child, depth + 1, event.flow_style))
        if type(event) is yaml.SequenceStartEvent:
            return ListNode(self._file, line, column, children)
        if event.flow_style:
            self._check_paired(children)
        return self._mapping(MapNode(self._file, line, column), children)

    def _scalar(self, event: Any, in_flow: bool) -> Scalar:
        text, mark = event.value, event.start_mark
        plain = not event.style and event.tag != "tag:yaml.org,2002:str"
        scalar = Scalar(self._file, mark.line + 1, mark.column + 1, text, plain)
        if plain and not text.isascii() and re.search(_FALSE_SPACE, text):
            raise _false_space(self._file, scalar.line)
        if in_flow and plain and ("=" in text or "<" in text):
            self._check_whole(scalar)
        return scalar

    def _check_whole(self, scalar: Scalar) -> None:
        """Inside `{}` or `[]`, a comma ends an unquoted scalar even where it plainly goes on."""
        if scalar.is_expression and _is_cut_short(scalar.text):
            message = f"YAML split this expression at its comma; {_QUOTE_IT}"
            self._mistakes.add(message, scalar.where)
        elif "map<" in scalar.text and ">" not in scalar.text:
            self._mistakes.add("YAML split this type at its comma; put it in quotes", scalar.where)

    def _check_paired(self, children: list[Node]) -> None:
        """Inside `{}`, YAML takes text without a colon for a key whose value is null."""
        for key, value in zip(children[::2], children[1::2], strict=True):
            if isinstance(key, Scalar) and value.is_null and not self._mistakes:
                line = "".join(self._file.lines[key.line - 1 : key.line])
                after = line[key.column - 1 + len(key.text) :]
                if key.plain and not after.lstrip().startswith(":"):
                    hint = "a comma ends a value inside {}, so quote the value before it"
                    if ":" in key.text:
                        hint = "put a space after the colon"
                    self._mistakes.add(f"'{key.text}' is a key with no value; {hint}", key.where)

    def _mapping(self, mapping: MapNode, children: list[Node]) -> MapNode:
        seen: dict[str, Scalar] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                self._mistakes.add(f"a key cannot be a {key.kind}; quote it", key.where)
            elif key.text in seen:
                note = f"it is first given at {seen[key.text].where}"
                self._mistakes.add(f"the key '{key.text}' is repeated", key.where, note)
            else:
                seen[key.text] = key
                if key.plain and key.text == "<<":
                    self._merge(mapping, value)
                else:
                    mapping.put(key, value)
        return mapping

    def _merge(self, mapping: MapNode, merged: Node) -> None:
        for source in listed(merged):
            if not isinstance(source, MapNode):
                self._mistakes.add("'<<' takes a mapping, or a list of them", source.where)
                continue
            for text, key in source.keys.items():
                if text not in mapping:
                    mapping.put(key, source[text])


def _is_cut_short(expression: str) -> bool:
    bare = _STRING.sub("", expression)
    return bare.count("(") > bare.count(")") or '"' in bare or "'" in bare
