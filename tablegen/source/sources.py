"""A main file and all that it includes, as one set of declarations."""

import os
from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse
from typing import NamedTuple, cast

from tablegen import limits, paths
from tablegen.diagnostics import Mistakes, Span, TablegenError, error, suggest, with_notes
from tablegen.source.giving_way import drop_replaced, give_way, give_way_in_sets, names_in
from tablegen.source.grammar import DOCUMENT
from tablegen.source.nodes import ListNode, MapNode, Node, Scalar
from tablegen.source.reader import parse, read_file
from tablegen.version import FORMAT, VERSION

_SET = "instruction_set"
_NOT_IN_A_SET = {"parameters", "tables", "outputs", "revision_aliases"}


class Sources(NamedTuple):
    """The files, the main one first, and a document that holds all their sections, merged.

    Each file's `instruction_set` is kept apart, since they need not all be about one set.
    """

    files: tuple[str, ...]
    searched: tuple[str, ...]
    document: MapNode
    instruction_sets: tuple[MapNode, ...]


def read_sources(source: str) -> Sources:
    """Read a file, a folder that holds a main file, or bundled definitions."""
    reader = _Includes()
    reader.read(source, None, None)
    reader.mistakes.raise_any()
    return reader.sources()


def read_instruction_set(
    parts: Sequence[MapNode], outer: Sources, bare_names: Iterable[str]
) -> tuple[Sources, Callable[[Callable[[MapNode], bool]], MapNode]]:
    """Return the files that the parts of an instruction set include, and a way to merge all parts.

    That takes a test of the `when` of the parts in those files, which may need their constants.
    `bare_names` are the members and the records that the `outer` files declare.
    """
    reader, every = _Includes(), dict[MapNode, tuple[MapNode, ...]]()
    reader.files |= {os.path.realpath(path): path for path in outer.files}

    def add(part: MapNode, to_test: tuple[MapNode, ...]) -> None:
        first = len(reader.documents)
        for name in part.scalars("include"):
            with reader.mistakes.gather():
                reader.read(name.text, name.file.path, name.where)
        for document in reader.documents[first:]:
            for key in _NOT_IN_A_SET & document.keys.keys():
                message = f"a file that an instruction set includes cannot have '{key}'"
                reader.mistakes.add(message, document.keys[key].where)
            if _SET in document:
                add(document.map(_SET), (*to_test, document.map(_SET)))
        every[part] = to_test

    def merge(holds: Callable[[MapNode], bool]) -> MapNode:
        kept = [part for part, to_test in every.items() if all(map(holds, to_test))]
        replaceable = [part for part in kept if part.flag("replaceable")]
        drop_replaced(replaceable, [p for p in kept if not (p in replaceable or is_bundled(p))])
        return _merge(kept, MapNode(parts[0].file, parts[0].line, parts[0].column), lambda _: True)

    for part in parts:
        add(part, ())
    reader.mistakes.raise_any()
    theirs = [outer.document, *(each for each in reader.documents if not is_bundled(each))]
    taken = {*bare_names, *(name for document in theirs for name in names_in(document))}
    give_way(bundled := list(filter(is_bundled, reader.documents)), taken)
    layouts = {name for document in theirs for name in document.map("layouts").keys}
    give_way_in_sets(bundled, list(filterfalse(is_bundled, every)), layouts)
    reader.documents.append(MapNode(parts[0].file, 1, 1))
    own = reader.sources()
    return own._replace(files=own.files[len(outer.files) :]), merge


def is_bundled(node: Node | Span) -> bool:
    """Say whether a node or a place is in the bundled definitions."""
    return os.path.abspath(node.file.path).startswith(os.path.join(paths.DEFINITIONS, ""))


def with_way_to_extend(failure: TablegenError, parts: Iterable[MapNode]) -> TablegenError:
    """Return a failure to add to bundled definitions, with a last note on the way that works."""
    names = [part.text("name") for part in parts if "name" in part and is_bundled(part)]
    if not names:
        return failure
    note = (
        f"to add an extension or an instruction to {' or '.join(dict.fromkeys(names))}, declare it"
        f" under '{_SET}'; see \"Several files\" in docs/instruction-sets.md"
    )
    *others, last = failure.args
    return TablegenError(*others, *with_notes(TablegenError(last), [note]).args)


def _find(source: str, path: str, named_at: Span | None) -> str:
    found = paths.main_file(source, path)
    if found is not None:
        return paths.shortest(found)
    if os.path.isdir(path):
        raise error(f"the folder '{source}' has no {paths.MAIN_FILE}", named_at)
    if "\\" in source:
        raise error(f"cannot find '{source}'; separate folders with '/'", named_at)
    near, name = os.path.split(path)
    known = paths.bundled()
    if os.path.isdir(near or ".") and os.access(near or ".", os.R_OK):
        known += sorted(os.listdir(near or "."))
    raise error(f"cannot find '{source}'{suggest(name, known, listing=0)}", named_at)


class _Includes:
    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.searched: list[str] = []
        self.documents: list[MapNode] = []
        self.mistakes = Mistakes()
        self._open: dict[str, str] = {}

    def sources(self) -> Sources:
        main = self.documents[-1]
        parts = tuple(document.map(_SET) for document in self.documents if _SET in document)
        try:
            merged = _merge(self.documents, MapNode(main.file, 1, 1), lambda d: d is main)
        except TablegenError as failure:
            enums = [(is_bundled(d), set(d.map("enums").keys)) for d in self.documents]
            is_ours = any(a & b for ours, a in enums if ours for also, b in enums if not also)
            raise with_way_to_extend(failure, parts if is_ours else ()) from None
        return Sources(tuple(self.files.values()), tuple(self.searched), merged, parts)

    def read(self, source: str, named_in: str | None, named_at: Span | None) -> None:
        if "\0" in source:
            raise error("a path cannot hold a NUL character", named_at)
        places = paths.beside(named_in, source) if named_in else (source,)
        self.searched += places
        path = _find(source, places[0], named_at)
        real = os.path.realpath(path)
        if real in self._open:
            cycle = [*list(self._open.values())[list(self._open).index(real) :], path]
            raise error(f"includes form a cycle: {' -> '.join(cycle)}", named_at)
        if real in self.files:
            return
        if len(self._open) > limits.NESTING:
            raise error(f"includes are nested more than {limits.NESTING} deep", named_at)
        self.files[real] = paths.absolute(path)
        document = _checked(parse(read_file(path, named_at)))
        self._open[real] = path
        for name in document.scalars("include"):
            with self.mistakes.gather():
                self.read(name.text, path, name.where)
        del self._open[real]
        self.documents.append(document)


def _checked(root: Node) -> MapNode:
    if isinstance(root, MapNode) and "tablegen_snapshot" in root:
        raise error("this is a snapshot, which only 'diff' reads; give its definitions", root.where)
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


def _merge(
    documents: list[MapNode], merged: MapNode, decides: Callable[[MapNode], bool]
) -> MapNode:
    """Join the lists and the mappings. A scalar is that of the last document that `decides`."""
    mistakes = Mistakes()
    for document in documents:
        for section, key in document.keys.items():
            body = document[section]
            if section == _SET:
                continue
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
            elif decides(document):
                merged.put(key, body)
    mistakes.raise_any()
    return merged
