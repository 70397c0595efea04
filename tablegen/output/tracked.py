"""Asks Git which outputs a commit would leave out."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from tablegen.git import run_git
from tablegen.grouping import grouped


def untracked(files: Collection[Path]) -> list[Path]:
    """Return those of `files` in this work tree that Git neither tracks nor ignores."""
    environment = dict(os.environ)
    if "GIT_WORK_TREE" not in environment:
        # A hook's GIT_DIR would make git take the working folder for the top of the work tree.
        environment.pop("GIT_DIR", None)
    failing = "this folder is not under git"
    top = run_git(Path(), environment, "rev-parse", "--show-toplevel", failing=failing)
    root = Path(os.fsdecode(top).rstrip("\n"))
    real = {path.parent.resolve() / path.name: path for path in files if os.path.lexists(path)}
    inside = [path for path in real if path.is_relative_to(root)]
    found = set(_Git(root, environment).left_out(inside))
    return [real[path] for path in inside if path in found]


class _Git:
    def __init__(self, root: Path, environment: dict[str, str]) -> None:
        self._root, self._environment = root, environment

    def left_out(self, files: Iterable[Path]) -> Iterator[Path]:
        """Yield the untracked ones. A submodule answers for the files in it."""
        entries = grouped((self._entry_of(file), file) for file in files)
        tracked, ignored = self._tracked(entries), self._ignored(entries)
        for entry, held in entries.items():
            if held == [entry]:
                if entry not in tracked and entry not in ignored:
                    yield entry
            elif entry in tracked or entry not in ignored:
                yield from self._submodule(entry).left_out(held)

    def _entry_of(self, file: Path) -> Path:
        """Return what stands for `file` in this repository: itself, or a submodule."""
        folders = (self._root / name for name in file.relative_to(self._root).parents[-2::-1])
        return next((folder for folder in folders if (folder / ".git").exists()), file)

    def _submodule(self, folder: Path) -> "_Git":
        # In a hook, these name the outer repository and its index.
        outer = self._run("rev-parse", "--local-env-vars").split()
        return _Git(folder, {name: v for name, v in self._environment.items() if name not in outer})

    def _tracked(self, paths: Iterable[Path]) -> set[Path]:
        # Git refuses a path that lies in a submodule which is not checked out.
        tops = {path.relative_to(self._root).parts[0] for path in paths}
        names = self._run("--literal-pathspecs", "ls-files", "-z", "--", *tops) if tops else ""
        return {self._root / name for name in names.split("\0")[:-1]}

    def _ignored(self, paths: Iterable[Path]) -> set[Path]:
        given = "".join(f"{path}\0" for path in paths)
        names = self._run("check-ignore", "--no-index", "-z", "--stdin", given=given, fine=(0, 1))
        return set(map(Path, names.split("\0")[:-1]))

    def _run(self, *arguments: str, given: str = "", fine: Collection[int] = (0,)) -> str:
        printed = run_git(self._root, self._environment, *arguments, given=given, fine=fine)
        return os.fsdecode(printed)
