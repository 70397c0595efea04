"""Asks Git where a work tree keeps its history, and which commit a name stands for."""

import os
import re
import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablegen.diagnostics import TablegenError, error
from tablegen.git import run_git

# A hook sets these for its own folder. In any other, they would mislead git.
_PLACING = ("GIT_DIR", "GIT_WORK_TREE")
_HASH = re.compile(r"[0-9a-fA-F]{40}|[0-9a-fA-F]{64}")


def unplaced() -> dict[str, str]:
    """Return the environment without the variables that name a repository."""
    return {name: value for name, value in os.environ.items() if name not in _PLACING}


class Checkout(NamedTuple):
    """The top of a work tree, and the folder that holds its history."""

    root: Path
    store: Path

    def _answer(self, *arguments: str) -> str:
        """Return what a command prints at the top, or nothing if it fails."""
        where = f"--git-dir={self.store}", f"--work-tree={self.root}"
        with suppress(TablegenError):
            return os.fsdecode(run_git(self.root, unplaced(), *where, *arguments)).strip()
        return ""

    def tree_of(self, ref: str) -> str:
        """Return the id of the tree at `ref`. `A...B` is the commit at which those two parted."""
        if "..." not in ref:
            return self._object(ref, "tree")
        ends = [end or "HEAD" for end in ref.split("...", 1)]
        if not (base := self._answer("merge-base", *(self._object(e, "commit") for e in ends))):
            message = f"'{ends[0]}' and '{ends[1]}' have no commit in common"
            raise error(message, None, *self.advice("HEAD"))
        return self._object(base, "tree")

    def _object(self, ref: str, kind: str) -> str:
        verify = ("rev-parse", "--verify", "--quiet", "--end-of-options")
        found = self._answer(*verify, ref)
        if not found and (remote := self._remote_of(ref)):
            # A clone has no `main` of its own until someone checks it out.
            found = self._answer(*verify, f"refs/remotes/{remote}/{ref}")
        if ".." in ref and not found.isalnum():
            note = "give one commit, or A...B for the one at which two parted"
            raise error(f"'{ref}' is a range of commits", None, note)
        # A full hash is taken on trust until something is asked of it.
        if not (found.isalnum() and (found := self._answer(*verify, f"{found}^{{{kind}}}"))):
            raise error(f"git knows no commit '{ref}'", None, *self.advice(ref))
        return found

    def _remote_of(self, ref: str) -> str | None:
        """Return the remote that `ref` names, or else the one to fetch from."""
        remotes, start = self._answer("remote").splitlines(), f"{_short(_start_of(ref))}/"
        named = [remote for remote in remotes if start.startswith(f"{remote}/")]
        return next((remote for remote in (*named, "origin", *remotes) if remote in remotes), None)

    def advice(self, ref: str) -> list[str]:
        """Return a note on how to get `ref`, if this clone has only a part of its remote."""
        is_shallow = self._answer("rev-parse", "--is-shallow-repository") == "true"
        if not (remote := self._remote_of(ref)):
            note = "this clone is shallow, and has no remote to fetch the rest from"
            return [note] if is_shallow else []
        branches = f"refs/heads/*:refs/remotes/{remote}/*"
        if is_shallow:
            lack = "this clone is shallow"
        elif branches not in self._answer("config", "--get-all", f"remote.{remote}.fetch"):
            lack = f"this clone has only some branches of {remote}"
        else:
            return []
        words = ["git", *self._from_here(), "fetch"]
        if is_shallow:
            words.append("--unshallow")
        if _start_of(ref) not in ("", "@", "HEAD"):
            # Only the remote knows whether a name is a branch or a tag, or where a hash lies.
            words += ["--tags", remote, f"+{branches}", *_beside_branches(_start_of(ref), remote)]
        elif not is_shallow:
            return []
        elif remote != "origin":
            words.append(remote)
        return [f"{lack}; try '{' '.join(map(_quoted, words))}'"]

    def _from_here(self) -> list[str]:
        """Return the options that lead git from the user's folder to this work tree."""
        with suppress(TablegenError):
            if _found_from(Path(), _placing()).store == self.store:
                return []
        return ["-C", str(self.root), *(["--git-dir=.git", "--work-tree=."] if _placing() else [])]


def checkout_of(folder: Path, failing: str) -> Checkout:
    """Return the work tree that holds `folder`, or raise the error `failing`."""
    named, placing = None, _placing()
    with suppress(TablegenError):
        if placing and folder.is_relative_to((there := _found_from(Path(), placing)).root):
            named = there
    try:
        found = _found_from(folder, {}, failing)
    except TablegenError:
        if not named:
            raise
        return named
    # With GIT_DIR alone, git takes any folder for the top. A submodule has its own history.
    if named and "GIT_WORK_TREE" in placing and named.root not in found.root.parents:
        return named
    return found


def _placing() -> dict[str, str]:
    return {name: os.environ[name] for name in _PLACING if name in os.environ}


def _found_from(folder: Path, placing: Mapping[str, str], failing: str = "git failed") -> Checkout:
    answers = (
        run_git(folder, {**unplaced(), **placing}, "rev-parse", question, failing=failing)
        for question in ("--show-toplevel", "--absolute-git-dir")
    )
    return Checkout(*(Path(os.fsdecode(answer).rstrip("\n")) for answer in answers))


def _start_of(ref: str) -> str:
    """Return the name that `main~2` or `v1^{}` starts from."""
    return re.split(r"[~^:]|@\{", ref)[0]


def _short(name: str) -> str:
    return name.removeprefix("refs/").removeprefix("remotes/")


def _beside_branches(name: str, remote: str) -> list[str]:
    """Return what to fetch for a name that may be on no branch and no tag."""
    if _HASH.fullmatch(name):
        return [name]
    if _short(name) in (remote, f"{remote}/HEAD"):
        return [f"+HEAD:refs/remotes/{remote}/HEAD"]
    is_own = name.startswith("refs/") and not name.startswith(("refs/remotes/", "refs/tags/"))
    return [f"{name}:{name}"] if is_own else []


def _quoted(word: str) -> str:
    """Quote for a shell. Double quotes will mostly do, and the note has single ones around it."""
    if (quoted := shlex.quote(word)) == word or re.search(r'["$`\\!]', word):
        return quoted
    return f'"{word}"'
