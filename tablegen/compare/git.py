"""Gives the definitions as a commit had them, in a scratch folder."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tablegen import paths
from tablegen.compare.checkouts import Checkout, checkout_of, unplaced
from tablegen.diagnostics import Diagnostic, SourceFile, TablegenError, error
from tablegen.git import run_git
from tablegen.model import Model

_USUAL_SUFFIXES = {".yaml", ".yml", ".jinja", ".j2"}
_SYMLINK, _SUBMODULE = "120000", "160000"
_LFS_ID = re.compile(rb"^oid sha256:([0-9a-f]{64})$", re.MULTILINE)


@contextmanager
def checked_out(model: Model, ref: str, load: Callable[[str], Model]) -> Iterator[str]:
    """Yield the main file of `model`, as it was at `ref`, once `load` has read it.

    Mistakes that the block finds in the files of that commit are placed at `REF:path`.
    """
    files = [*_definitions(model), *_templates(model)]
    named = [Path(path).parent.resolve() / Path(path).name for path in files]
    current = list(dict.fromkeys([*named, *(path.resolve() for path in named)]))
    checkout = checkout_of(current[0].parent, f"'{files[0]}' is not under git")
    root, tree = checkout.root, checkout.tree_of(ref)
    with tempfile.TemporaryDirectory(prefix="tablegen-") as scratch:
        copy = _Copy(checkout, ref, scratch, current)
        main = copy.mirrored(current[0])

        def read() -> Model:
            if not main.is_file():
                name = current[0].relative_to(root).as_posix()
                raise error(f"'{name}' does not exist at '{ref}'")
            return load(str(main))

        try:
            copy.unpack(tree)
            try:
                past = read()
                _definitions(past)
                past.outputs()
            except TablegenError:
                # The commit may have read a submodule that the definitions have since left.
                if not copy.unpack_the_rest():
                    raise
                past = read()
            _check_is_past(past, root, scratch, ref)
            yield str(main)
        except TablegenError as failure:
            old = f"{copy.mirrored(root)}{os.sep}"
            found = (replace(d, notes=(*d.notes, *copy.lacking)) for d in failure.diagnostics)
            raise TablegenError(*(_moved(d, old, f"{ref}:") for d in found)) from None


def _check_is_past(model: Model, root: Path, scratch: str, ref: str) -> None:
    """Refuse definitions that reached into the work tree, which would compare it with itself."""
    expected = Path(scratch).resolve(), Path(paths.DEFINITIONS).resolve()
    for path in (Path(file).resolve() for file in _definitions(model)):
        if path.is_relative_to(root) and not any(map(path.is_relative_to, expected)):
            name = path.relative_to(root).as_posix()
            raise error(f"cannot read '{name}' at '{ref}': it is included by an absolute path")


def _definitions(model: Model) -> list[str]:
    instructions = model.instruction_set()
    return [*model.files, *(instructions.files if instructions else ())]


def _templates(model: Model) -> Iterator[str]:
    for output in model.outputs():
        for template in (output.template, *chain(*output.helpers.values())):
            if template:
                yield template.path


class _Repository(NamedTuple):
    """Where a repository's files belong, the folder that holds its history, and a tree in it."""

    folder: Path
    store: Path
    tree: str

    def git(self, *arguments: str, given: str = "") -> bytes:
        """Run a command on the history alone: the work tree of a dropped submodule is gone."""
        where = (f"--git-dir={self.store}", f"--work-tree={self.store}")
        return run_git(self.store, unplaced(), *where, *arguments, given=given)

    def has_tree(self) -> bool:
        found = self.git("cat-file", "--batch-check", given=f"{self.tree}\n")
        return not found.endswith(b" missing\n")

    def fetched(self, content: bytes) -> bytes:
        """Return what a Git LFS pointer stands for, if that is at hand; else `content`."""
        if content.startswith(paths.LFS_POINTER.encode()) and (found := _LFS_ID.search(content)):
            common = os.fsdecode(self.git("rev-parse", "--git-common-dir")).rstrip("\n")
            name = found[1].decode()
            file = self.store / common / "lfs" / "objects" / name[:2] / name[2:4] / name
            return file.read_bytes() if file.is_file() else content
        return content


class _Copy:
    """The files of a commit that could be definitions: a repository may be huge.

    Attributes:
        lacking: A note for each submodule that was wanted and could not be read.
    """

    def __init__(self, top: Checkout, ref: str, scratch: str, current: Collection[Path]) -> None:
        self._root, self._store = top
        self._ref, self._scratch, self._current = ref, scratch, current
        self._suffixes = _USUAL_SUFFIXES | {path.suffix for path in current}
        self._passed_over: list[tuple[_Repository, Path, str]] = []
        self.lacking: list[str] = []

    def mirrored(self, path: Path) -> Path:
        """Absolute paths are mirrored, so that an include can climb as far as it does now."""
        return Path(self._scratch, *path.parts[1:])

    def unpack(self, tree: str) -> None:
        """Write the files of `tree`, and of the submodules that hold some of today's files."""
        with self._reporting():
            self._extract(_Repository(self._root, self._store, tree))
            for path in self._current:
                if not path.is_relative_to(self._root):
                    self.mirrored(path).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, self.mirrored(path))

    def unpack_the_rest(self) -> bool:
        """Write the files of the other submodules, and say whether there were any."""
        any_left = bool(self._passed_over)
        with self._reporting():
            while self._passed_over:
                self._extract_submodule(*self._passed_over.pop())
        return any_left

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as failure:
            message = f"cannot unpack '{self._ref}' in '{self._scratch}': {failure.strerror}"
            raise error(message) from None

    def _extract(self, repository: _Repository) -> None:
        wanted = []
        listing = repository.git("ls-tree", "-r", "-z", "--full-tree", repository.tree)
        for entry in listing.split(b"\0")[:-1]:
            facts, _, spelled = entry.partition(b"\t")
            mode, _, name = facts.decode().split()
            path = repository.folder / PurePosixPath(os.fsdecode(spelled))
            if mode != _SUBMODULE:
                if mode == _SYMLINK or path.suffix in self._suffixes:
                    wanted.append((mode == _SYMLINK, self.mirrored(path), name))
            elif any(file.is_relative_to(path) for file in self._current):
                self._extract_submodule(repository, path, name)
            else:
                self._passed_over.append((repository, path, name))
        wanted.sort()  # Links come last, so that nothing is written through one.
        names = "".join(f"{name}\n" for *_, name in wanted)
        contents = BytesIO(repository.git("cat-file", "--batch=%(objectsize)", given=names))
        for is_link, file, name in wanted:
            size = contents.readline().strip()
            if not size.isdigit():
                raise error(f"git cannot read the object {name} in '{repository.folder}'")
            content = contents.read(int(size) + 1)[:-1]
            file.parent.mkdir(parents=True, exist_ok=True)
            if is_link:
                target = Path(os.fsdecode(content))
                inside = target.is_relative_to(repository.folder)
                file.symlink_to(self.mirrored(target) if inside else target)
            else:
                file.write_bytes(repository.fetched(content))

    def _extract_submodule(self, parent: _Repository, folder: Path, commit: str) -> None:
        # Git keeps a submodule's history under `modules`, also after it is moved or dropped.
        stores = list(_stores_in(parent.store / "modules"))
        own = checkout_of(folder, "git failed") if (folder / ".git").exists() else None
        for store in [own.store, *stores] if own else stores:
            repository = _Repository(folder, store, commit)
            if repository.has_tree():
                return self._extract(repository)
        name = folder.relative_to(self._root).as_posix()
        self.lacking.append(
            f"'{self._ref}' has the submodule '{name}' at commit {commit[:12]}, which is not here:"
            " it is shallow, or was never fetched"
        )
        if own:
            self.lacking += own.advice(commit)
        return None


def _stores_in(folder: Path) -> Iterator[Path]:
    if (folder / "HEAD").is_file():
        yield folder
    elif folder.is_dir():
        for inner in sorted(folder.iterdir()):
            yield from _stores_in(inner)


def _moved(diagnostic: Diagnostic, old: str, new: str) -> Diagnostic:
    where = diagnostic.where
    if where:
        where = replace(where, file=SourceFile(where.file.path.replace(old, new), where.file.text))
    notes = tuple(note.replace(old, new) for note in diagnostic.notes)
    return Diagnostic(diagnostic.message.replace(old, new), where, notes)
