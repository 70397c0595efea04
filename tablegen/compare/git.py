"""Gives the definitions as a commit had them, in a scratch folder. Git is only asked to read."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from itertools import chain
from pathlib import Path, PurePosixPath

from tablegen import paths
from tablegen.errors import Diagnostic, SourceFile, TablegenError, error
from tablegen.model import Model

_USUAL_SUFFIXES = {".yaml", ".yml", ".jinja", ".j2"}
_SYMLINK, _SUBMODULE = "120000", "160000"


@contextmanager
def checked_out(model: Model, ref: str, load: Callable[[str], Model]) -> Iterator[str]:
    """Yield the main file of `model`, as it was at `ref`, once `load` has read it.

    Mistakes that the block finds in the files of that commit are placed at `REF:path`.
    """
    files = [*model.files, *_templates(model)]
    current = [Path(path).parent.resolve() / Path(path).name for path in files]
    folder = current[0].parent
    top = _git(folder, "rev-parse", "--show-toplevel", failing=f"'{files[0]}' is not under git")
    root = Path(os.fsdecode(top).rstrip("\n"))
    verify = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{tree}}")
    tree = _git(root, *verify, failing=f"git knows no commit '{ref}'").decode().strip()
    with tempfile.TemporaryDirectory(prefix="tablegen-") as scratch:
        # Absolute paths are mirrored, so that an include can climb as far as it does now.
        def mirrored(path: Path) -> Path:
            return Path(scratch, *path.parts[1:])

        try:
            _extract(root, tree, mirrored, current)
            for path in current:
                if not path.is_relative_to(root):
                    mirrored(path).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, mirrored(path))
        except OSError as failure:
            raise error(f"cannot unpack '{ref}' in '{scratch}': {failure.strerror}") from None
        if not mirrored(current[0]).is_file():
            raise error(f"'{current[0].relative_to(root).as_posix()}' does not exist at '{ref}'")
        try:
            main = str(mirrored(current[0]))
            _check_is_past(load(main), root, scratch, ref)
            yield main
        except TablegenError as failure:
            copy = f"{mirrored(root)}{os.sep}"
            raise TablegenError(
                *(_moved(d, copy, f"{ref}:") for d in failure.diagnostics)
            ) from None


def _check_is_past(model: Model, root: Path, scratch: str, ref: str) -> None:
    """Refuse definitions that reached into the work tree, which would compare it with itself."""
    expected = Path(scratch).resolve(), Path(paths.DEFINITIONS).resolve()
    for path in (Path(file).resolve() for file in model.files):
        if path.is_relative_to(root) and not any(map(path.is_relative_to, expected)):
            name = path.relative_to(root).as_posix()
            raise error(f"cannot read '{name}' at '{ref}': it is included by an absolute path")


def _templates(model: Model) -> Iterator[str]:
    for output in model.outputs():
        for template in (output.template, *chain(*output.helpers.values())):
            if template:
                yield template.path


def _extract(
    repository: Path, tree: str, mirrored: Callable[[Path], Path], current: Collection[Path]
) -> None:
    """Write the files of `tree` that could be definitions: a repository may be huge."""
    suffixes = _USUAL_SUFFIXES | {path.suffix for path in current}
    wanted = []
    for entry in _git(repository, "ls-tree", "-r", "-z", tree).split(b"\0")[:-1]:
        facts, _, spelled = entry.partition(b"\t")
        mode, _, name = facts.decode().split()
        path = PurePosixPath(os.fsdecode(spelled))
        if mode == _SUBMODULE:
            if any(file.is_relative_to(repository / path) for file in current):
                _extract(repository / path, name, mirrored, current)
        elif mode == _SYMLINK or path.suffix in suffixes:
            wanted.append((mode == _SYMLINK, mirrored(repository / path), name))
    wanted.sort()  # Links come last, so that nothing is written through one.
    names = "".join(f"{name}\n" for *_, name in wanted)
    contents = BytesIO(_git(repository, "cat-file", "--batch=%(objectsize)", given=names))
    for is_link, file, name in wanted:
        size = contents.readline().strip()
        if not size.isdigit():
            raise error(f"git cannot read the object {name} in '{repository}'")
        content = contents.read(int(size) + 1)[:-1]
        file.parent.mkdir(parents=True, exist_ok=True)
        if is_link:
            target = Path(os.fsdecode(content))
            file.symlink_to(mirrored(target) if target.is_relative_to(repository) else target)
        else:
            file.write_bytes(content)


def _git(folder: Path, *arguments: str, given: str = "", failing: str = "git failed") -> bytes:
    environment = dict(os.environ)
    if "GIT_WORK_TREE" not in environment:
        # A hook's GIT_DIR would make git take `folder` for the top of the work tree.
        environment.pop("GIT_DIR", None)
    try:
        command = ["git", "-C", str(folder), *arguments]
        done = subprocess.run(command, input=given.encode(), capture_output=True, env=environment)
    except OSError as failure:
        raise error(f"cannot run git: {failure.strerror}") from None
    if done.returncode:
        raise error(failing, None, *done.stderr.decode(errors="replace").splitlines()[:1])
    return done.stdout


def _moved(diagnostic: Diagnostic, old: str, new: str) -> Diagnostic:
    where = diagnostic.where
    if where:
        where = replace(where, file=SourceFile(where.file.path.replace(old, new), where.file.text))
    notes = tuple(note.replace(old, new) for note in diagnostic.notes)
    return Diagnostic(diagnostic.message.replace(old, new), where, notes)
