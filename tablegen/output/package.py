"""One source rendered in memory, with the files that decided its text."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from tablegen import paths
from tablegen.emit import render
from tablegen.errors import error, suggest
from tablegen.model import Model
from tablegen.output.writer import Changes, compare_files, write_files

FORMATS = ("c", "python", "json")
DEFAULT_FORMATS = ("c", "python")
DEFAULT_FOLDER = "generated"


class Package(NamedTuple):
    """What a build puts in `folder` under the name `name`.

    Attributes:
        files: The text of each output, by its path in the folder.
        inputs: The definitions and templates that were read.
        searched: Files and folders whose coming or going would change which those are.
    """

    name: str
    folder: Path
    files: dict[str, str]
    inputs: tuple[str, ...]
    searched: tuple[str, ...]

    @property
    def outputs(self) -> tuple[Path, ...]:
        """The path of each output."""
        return tuple(self.folder / name for name in sorted(self.files))

    def compare(self) -> Changes:
        """Return what `write` would change."""
        return compare_files(self.folder, self.files, owner=self.name)

    def write(self, force: bool) -> Changes:
        """Bring the folder up to date."""
        return write_files(self.folder, self.files, owner=self.name, force=force)


def render_package(
    model: Model,
    folder: str | os.PathLike[str],
    emit: Collection[str],
    c_prefix: str,
    templates: Sequence[str],
) -> Package:
    """Validate `model` and render it in each format of `emit`. Writes nothing."""
    for name in emit:
        if name not in FORMATS:
            raise error(f"cannot emit '{name}'{suggest(name, FORMATS)}")
    if c_prefix and not (c_prefix.isascii() and c_prefix.isidentifier()):
        raise error(f"the C prefix {c_prefix!r} cannot start a C name")
    model.validate()
    rendered = render(model, emit, c_prefix=c_prefix, template_dirs=templates)
    files = dict(rendered.files)
    if "json" in emit:
        from tablegen.snapshot import dumps

        if (name := f"json/{model.name}.json") in files:
            where = next(output.where for output in model.outputs() if output.file == name)
            raise error(f"'{name}' is where the JSON snapshot goes", where)
        files[name] = dumps(model)
    inputs = tuple(dict.fromkeys([*model.files, *rendered.templates]))
    mains = (os.path.join(path, paths.MAIN_FILE) for path in model.searched)
    searched = (*model.searched, *mains, *templates, *rendered.absent)
    return Package(model.name, Path(folder), files, inputs, searched)
