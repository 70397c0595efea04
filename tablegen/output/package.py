"""One source rendered in memory, with the files that decided its text."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tablegen import paths, snapshot
from tablegen.diagnostics import Diagnostic, Span, TablegenError, error, suggest
from tablegen.emit import LANGUAGES, Rendered, render, render_set, set_back_ends
from tablegen.model import Model
from tablegen.output.beside import beside, has_another_core
from tablegen.output.manifest import name_of
from tablegen.output.writer import Changes, case_twins, compare_files, write_files

FORMATS = (*LANGUAGES, "json")
DEFAULT_FORMATS = ("c", "python")
DEFAULT_FOLDER = "generated"
FORMS_WORTH_A_CORE = 2_000


class Package(NamedTuple):
    """What a build puts in `folder` under the name `name`.

    Attributes:
        files: The text of each output, by its path in the folder.
        inputs: The definitions and templates that were read.
        searched: Files and folders whose coming or going would change which those are.
        places: Where each output is declared, if it is.
        kept: What no output may replace: the inputs, and the templates that were not needed.
    """

    name: str
    folder: Path
    files: dict[str, str]
    inputs: tuple[str, ...]
    searched: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]
    places: dict[str, Span | None]
    kept: tuple[str, ...]

    @property
    def outputs(self) -> tuple[Path, ...]:
        """The path of each output."""
        return tuple(self.folder / name for name in sorted(self.files))

    @property
    def written(self) -> tuple[Path, ...]:
        """The path of each output, and of their manifest."""
        return (*self.outputs, self.folder / name_of(self.name))

    def compare(self) -> Changes:
        """Return what `write` would change."""
        return compare_files(self.folder, self.files, owner=self.name, inputs=self.kept)

    def write(self, force: bool) -> Changes:
        """Bring the folder up to date."""
        return write_files(
            self.folder,
            self.files,
            owner=self.name,
            force=force,
            inputs=self.kept,
            places=self.places,
        )


def render_package(
    model: Model,
    folder: str | os.PathLike[str],
    emit: Collection[str],
    c_prefix: str,
    templates: Sequence[str],
    flat: bool = False,
    may_fork: bool = False,
) -> Package:
    """Validate `model` and render it in each format of `emit`. Writes nothing.

    With `may_fork`, a copy of this process may render the instruction set meanwhile.
    """
    for name in emit:
        if name not in FORMATS:
            raise error(f"cannot emit '{name}'{suggest(name, FORMATS)}")
    if c_prefix and not (c_prefix.isascii() and c_prefix.isidentifier()):
        raise error(f"the C prefix {c_prefix!r} cannot start a C name")
    with ExitStack() as running:
        ready: Callable[[], Rendered | None] = lambda: None  # noqa: E731
        if may_fork and _has_large_set(model) and set_back_ends(emit) and has_another_core():
            work = partial(render_set, model, emit, c_prefix, templates, flat)
            ready = running.enter_context(beside(partial(_unless_it_warns, model, work)))
        model.validate()
        rendered = render(
            model, emit, c_prefix=c_prefix, template_dirs=templates, flat=flat, ready=ready
        )
    files = dict(rendered.files)
    places = _places(model, files)
    if "json" in emit:
        if (name := f"{'' if flat else 'json/'}{model.name}.json") in files:
            raise error(f"'{name}' is where the JSON snapshot goes", places[name])
        files[name] = snapshot.dumps(model)
    twins: dict[Span | None, tuple[str, str]] = {}
    for first, second in case_twins(files):
        twins.setdefault(places.get(second) or places.get(first), (first, second))
    for where, (first, second) in twins.items():
        message = f"'{second}' and '{first}' would be one file on Windows or macOS"
        model.log.add(message, where, "rename one of the outputs")
    read, tried = traces_of(model)
    inputs = tuple(dict.fromkeys([*read, *rendered.templates]))
    searched = (*tried, *templates, *rendered.absent)
    model.log.raise_if_strict()  # Rendering may have added some.
    kept = (*inputs, *files_of(model))
    return Package(
        model.name, Path(folder), files, inputs, searched, model.warnings(), places, kept
    )


def _has_large_set(model: Model) -> bool:
    """Work out all that rendering a set needs, and say whether that takes long."""
    with suppress(TablegenError):  # `validate` reports it, with all the others.
        if found := model.instruction_set():
            found.rivals()
            return len(found.forms()) >= FORMS_WORTH_A_CORE
    return False


def _unless_it_warns(model: Model, work: Callable[[], Rendered]) -> Rendered | None:
    """A warning would be lost with the process that finds it."""
    before = model.log.count()
    rendered = work()
    return rendered if model.log.count() == before else None


def traces_of(model: Model) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the definition files, and the paths whose coming or going would change which."""
    read, tried = model.files, model.searched
    if instructions := model.instruction_set():
        read, tried = read + instructions.files, tried + instructions.searched
    return read, (*tried, *(os.path.join(path, paths.MAIN_FILE) for path in tried))


def files_of(model: Model) -> list[str]:
    """Return the definition files, and the templates that they name, whether needed or not."""
    named = (chain([output.template], *output.helpers.values()) for output in model.outputs())
    templates = (template.path for template in chain(*named) if template)
    return [*traces_of(model)[0], *templates]


def _places(model: Model, files: Iterable[str]) -> dict[str, Span | None]:
    own = {output.file: output.where for output in model.outputs() if output.file}
    modules = {output.name: output.where for output in model.outputs() if not output.file}
    return {name: own.get(name) or modules.get(PurePosixPath(name).stem) for name in files}
