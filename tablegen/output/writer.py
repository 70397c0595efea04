"""The one writer of output files.

Everything is staged before anything is replaced, so a full disk changes nothing. While files are
being replaced, the manifest lists both the old and the new, so the run after a kill knows them all.
"""

import os
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from pathlib import Path, PurePosixPath

from tablegen.diagnostics import Mistakes, Span, error
from tablegen.output import disk, manifest
from tablegen.output.manifest import ManifestEntry


@dataclass(frozen=True, slots=True)
class Changes:
    """How an output folder differed from what belongs in it. False if it did not.

    Attributes:
        missing: Files that were not there.
        stale: Files that held something else.
        left_over: Files that an earlier run wrote, and this one does not.
    """

    missing: tuple[Path, ...] = ()
    stale: tuple[Path, ...] = ()
    left_over: tuple[Path, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.missing or self.stale or self.left_over)


def write_files(
    folder: str | os.PathLike[str],
    files: Mapping[str, str],
    *,
    owner: str | None,
    force: bool = False,
    inputs: Collection[str | int] = (),
    places: Mapping[str, Span | None] | None = None,
) -> Changes:
    """Make `folder` hold `files`, and no longer what else `owner` wrote there before.

    Files without an owner become the user's: no manifest lists them. Raises `TablegenError` if the
    system refuses or, unless `force` is set, if a file that is not the owner's is in the way.
    Not even `force` overwrites one of `inputs`. `places` says where some of the files are declared.
    """
    root = Path(folder)
    with disk.reporting("write to", root):
        _check_names(root, files, owner)
        if root.exists() and not root.is_dir():
            raise error(f"cannot write to '{root}': it is not a folder")
        root.mkdir(parents=True, exist_ok=True)
        with disk.locked(root):
            if (twins := case_twins(files)) and disk.ignores_case(root):
                first, second = twins[0]
                message = f"'{second}' and '{first}' are one file in '{root}', which ignores case"
                raise error(message, (places or {}).get(second), "rename one of the outputs")
            update = _Update(root, files, owner, inputs)
            update.check_obstacles(force, places or {})
            if changes := update.changes():
                update.apply()
            else:
                disk.sweep(root)
            return changes


def compare_files(
    folder: str | os.PathLike[str],
    files: Mapping[str, str],
    *,
    owner: str,
    inputs: Collection[str] = (),
) -> Changes:
    """Return what `write_files` would change."""
    root = Path(folder)
    with disk.reporting("read", root), disk.locked(root):
        _check_names(root, files, owner)
        return _Update(root, files, owner, inputs).changes()


def case_twins(names: Iterable[str]) -> list[tuple[str, str]]:
    """Return the pairs of names that Windows or macOS would take for one, the earlier first."""
    first: dict[str, str] = {}
    return [
        (twin, name) for name in names if (twin := first.setdefault(_folded(name), name)) != name
    ]


def would_replace(path: str, files: Iterable[str | int]) -> bool:
    """Say whether `replace_file(path)` would change one of `files`, by whatever name."""
    # Unlike the system, this sees through `new/..`, as `replace_file` will once it has made `new`.
    real = os.path.realpath(path)
    return os.path.isfile(real) and disk.identity(real) in (
        disk.identity(file, follow=True) for file in files
    )


def replace_file(path: str | os.PathLike[str], text: str) -> None:
    """Make the file that the user named hold `text`, whoever wrote it."""
    target, content = Path(path), _encode(text)
    with disk.reporting("write", target):
        if target.exists() and not target.is_file():
            target.write_bytes(content)  # A rename would destroy a pipe or a device.
        elif disk.content_of(target) != content:
            target = Path(os.path.realpath(target)) if target.is_symlink() else target
            target.parent.mkdir(parents=True, exist_ok=True)
            with disk.locked(target.parent), disk.staging_in(target.parent) as stage:
                put_in_place = stage(target, content)
                put_in_place()


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _with_lf(content: bytes) -> bytes:
    """Undo what Git's `core.autocrlf` does to a file that it checks out."""
    return content.replace(b"\r\n", b"\n")


def _is_inside(folder: Path, name: str) -> bool:
    parent = Path(os.path.realpath((folder / name).parent))
    return parent.is_relative_to(os.path.realpath(folder))


def _check_names(folder: Path, files: Mapping[str, str], owner: str | None) -> None:
    mistakes = Mistakes()
    if owner and not _is_inside(folder, manifest.name_of(owner)):
        mistakes.add(f"a link leads '{folder / manifest.FOLDER}' out of the output folder")
    for name in files:
        if not manifest.is_output_name(name):
            mistakes.add(f"{name!r} cannot be the name of a file in the output folder")
        elif not _is_inside(folder, name):
            mistakes.add(f"a link leads '{folder / name}' out of the output folder")
        for parent in map(str, PurePosixPath(name).parents):
            if parent in files:
                mistakes.add(f"the output '{parent}' is also the folder of '{name}'")
    mistakes.raise_any()


class _Update:
    """The difference between a locked folder and what one owner wants in it."""

    def __init__(
        self,
        folder: Path,
        files: Mapping[str, str],
        owner: str | None,
        inputs: Collection[str | int],
    ) -> None:
        self._folder, self._inputs = folder, inputs
        self._manifest = folder / manifest.name_of(owner) if owner else None
        manifests = manifest.read_all(folder)
        self._before = manifests.pop(owner, set()) if owner else set()
        self._own = {entry.name for entry in self._before}
        self._others = {e.name: other for other, entries in manifests.items() for e in entries}
        wanted = {name: _encode(files[name]) for name in sorted(files)}
        self._after = {ManifestEntry.of(name, content) for name, content in wanted.items()}
        self._listing = manifest.dumps(self._after)
        dropped = sorted(self._own - wanted.keys() - self._others.keys())
        self._to_remove = [n for n in dropped if self._is_as_written(n) and not self._is_input(n)]
        # Where case is ignored, a file whose name changes only in case goes with its old name.
        going = {(_folded(name), disk.identity(folder / name)) for name in self._to_remove}
        self._renamed = {
            n for n in wanted if going and (_folded(n), disk.identity(folder / n)) in going
        }
        self._to_write = {
            name: content
            for name, content in wanted.items()
            if name in self._renamed or not self._holds(name, content)
        }

    def _holds(self, name: str, content: bytes) -> bool:
        found = disk.content_of(self._folder / name)
        if found is None or found == content:
            return found is not None
        # If the manifest lists something else, it is a template that changed the ends of lines.
        converted = len(found) > len(content) and _with_lf(found) == _with_lf(content)
        return converted and (
            name not in self._own or ManifestEntry.of(name, content) in self._before
        )

    def _is_as_written(self, name: str) -> bool:
        """A left-over that someone has changed holds their work, and becomes theirs."""
        content = disk.content_of(self._folder / name) if _is_inside(self._folder, name) else None
        forms = () if content is None else (content, _with_lf(content))
        return any(ManifestEntry.of(name, form) in self._before for form in forms)

    @cached_property
    def _input_files(self) -> set[tuple[int, int] | None]:
        both = product(self._inputs, (False, True))
        return {disk.identity(path, follow=follow) for path, follow in both} - {None}

    def _is_input(self, name: str) -> bool:
        found = disk.identity(self._folder / name)
        return found is not None and found in self._input_files

    def changes(self) -> Changes:
        paths = [self._folder / name for name in self._to_write]
        # The manifest follows the files, so it is worth a mention only if it alone is wrong.
        alone = not paths and not self._to_remove
        if alone and self._manifest:
            found = disk.content_of(self._manifest)
            if found is None or _with_lf(found) != self._listing:
                paths.append(self._manifest)
        return Changes(
            missing=tuple(path for path in paths if not path.exists()),
            stale=tuple(path for path in paths if path.exists()),
            left_over=tuple(self._folder / name for name in self._to_remove),
        )

    def check_obstacles(self, force: bool, places: Mapping[str, Span | None]) -> None:
        """Raise if writing would destroy something that is not the owner's."""
        mistakes = Mistakes()
        for name in self._to_write:
            path = self._folder / name
            if path.is_dir() and not path.is_symlink():
                held = {file for file in path.rglob("*") if not file.is_dir()}
                if held - {self._folder / old for old in self._to_remove}:
                    mistakes.add(f"cannot write '{path}': it is a folder")
            elif self._is_input(name) and not self._is_as_written(name):
                message = f"'{path}' is an input of this build, so no output may replace it"
                mistakes.add(message, places.get(name), "choose another 'file', or output folder")
            elif force or name in self._renamed or not os.path.lexists(path):
                continue
            elif other := self._others.get(name):
                mistakes.add(f"'{path}' belongs to '{other}'; pass --force to overwrite it")
            elif name not in self._own:
                mistakes.add(f"'{path}' is in the way; move it, or pass --force to overwrite it")
        mistakes.raise_any()

    def apply(self) -> None:
        folder = self._folder
        with disk.staging_in(folder) as stage:
            # Removal goes first: an old name may be a new folder, or differ only in case.
            steps: list[disk.Step] = [
                *(partial(disk.remove, folder, name) for name in self._to_remove),
                *(stage(folder / name, data) for name, data in self._to_write.items()),
            ]
            if self._manifest:
                old_and_new = manifest.dumps(self._before | self._after)
                steps.insert(0, stage(self._manifest, old_and_new))
                steps.append(stage(self._manifest, self._listing))
            for step in steps:
                step()
