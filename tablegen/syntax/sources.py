"""A main file and all that it includes, as one set of declarations."""

import os
from typing import NamedTuple, cast

from tablegen import limits, paths
from tablegen.errors import Mistakes, Span, error, suggest
from tablegen.syntax.grammar import DOCUMENT
from tablegen.syntax.nodes import ListNode, MapNode, Node, Scalar
from tablegen.syntax.reader import parse, read_file
from tablegen.version import FORMAT, VERSION


class Sources(NamedTuple):
    """The files, the main one first, and a document that holds all their sections, merged."""

    files: tuple[str, ...]
    searched: tuple[str, ...]
    document: MapNode


def read_sources(source: str) -> Sources:
    """Read a file, a folder that holds a main file, or bundled definitions."""
    reader = _Includes()
    reader.read(source, "", None)
    reader.mistakes.raise_any()
    return Sources(tuple(reader.files.values()), tuple(reader.searched), _merge(reader.documents))


def folder_of(path: str) -> str:
    """Return the folder to which the paths in a file are relative: that of a link's target."""
    return os.path.dirname(os.path.realpath(path) if os.path.islink(path) else path)


def _find(source: str, folder: str, named_at: Span | None) -> str:
    if "\0" in source:
        raise error("a path cannot hold a NUL character", named_at)
    found = paths.main_file(source, folder)
    if found is not None:
        return _shortest(found)
    path = os.path.join(folder, source)
    if os.path.isdir(path):
        raise error(f"the folder '{source}' has no {paths.MAIN_FILE}", named_at)
    if "\\" in source:
        raise error(f"cannot find '{source}'; separate folders with '/'", named_at)
    near, name = os.path.split(path)
    known = paths.bundled()
    if os.path.isdir(near or ".") and os.access(near or ".", os.R_OK):
        known += sorted(os.listdir(near or "."))
    raise error(f"cannot find '{source}'{suggest(name, known, listing=0)}", named_at)


def _shortest(path: str) -> str:
    """Spell a path for messages: without `..`, and from the working folder if it is below that."""
    short = os.path.normpath(path).removeprefix(os.path.join(os.getcwd(), ""))
    return short if os.path.realpath(short) == os.path.realpath(path) else path


class _Includes:
    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.searched: list[str] = []
        self.documents: list[MapNode] = []
        self.mistakes = Mistakes()
        self._open: dict[str, str] = {}

    def read(self, source: str, folder: str, named_at: Span | None) -> None:
        self.searched.append(os.path.join(folder, source))
        path = _find(source, folder, named_at)
        real = os.path.realpath(path)
        if real in self._open:
            cycle = [*list(self._open.values())[list(self._open).index(real) :], path]
            raise error(f"includes form a cycle: {' -> '.join(cycle)}", named_at)
        if real in self.files:
            return
        if len(self._open) > limits.NESTING:
            raise error(f"includes are nested more than {limits.NESTING} deep", named_at)
        self.files[real] = os.path.abspath(path) if ".." not in path.split(os.sep) else real
        document = _checked(parse(read_file(path, named_at)))
        self._open[real] = path
        for name in document.scalars("include"):
            with self.mistakes.gather():
                self.read(name.text, folder_of(path), name.where)
        del self._open[real]
        self.documents.append(document)


def _checked(root: Node) -> MapNode:
    # A newer format may have any shape, so its version is looked at first.
    version = root.entries.get("format") if isinstance(root, MapNode) else None
    if isinstance(version, Scalar) and version.text not in (str(FORMAT), f"{FORMAT}.0"):
        message = f"this file is in format '{version.text}', and tablegen {VERSION} reads {FORMAT}"
        newer = version.text.isdecimal() and version.text.lstrip("0") not in ("", str(FORMAT))
        raise error(message + ("; upgrade tablegen" if newer else ""), version.where)
    mistakes = Mistakes()
    document = DOCUMENT.check(root, "the file", mistakes)
    mistakes.raise_any()
    return cast(MapNode, document)


def _merge(documents: list[MapNode]) -> MapNode:
    main = documents[-1]
    merged = MapNode(main.file, 1, 1)
    mistakes = Mistakes()
    for document in documents:
        for section, key in document.keys.items():
            body = document[section]
            if isinstance(body, ListNode):
                items = merged.items(section) + body.items
                merged.put(key, ListNode(body.file, body.line, body.column, items))
            elif isinstance(body, MapNode):
                known = merged.map(section)
                merged.put(key, known)
                for text, name in body.keys.items():
                    if text in known:
                        note = f"it is first declared at {known.keys[text].where}"
                        mistakes.add(f"'{text}' is already in '{section}'", name.where, note)
                    known.put(name, body[text])
            elif document is main:
                merged.put(key, body)
    mistakes.raise_any()
    return merged
