"""The library's `build`."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tablegen.diagnostics import Diagnostic
from tablegen.evaluate import load
from tablegen.model import Model, Value
from tablegen.output.package import DEFAULT_FOLDER, DEFAULT_FORMATS, render_package


@dataclass(frozen=True, slots=True)
class BuildResult:
    """The files of a build, and how it found the output folder.

    Attributes:
        inputs: The definitions and templates that were read.
        outputs: Every generated file, changed or not.
        missing: Files that were not there.
        stale: Files that held something else.
        left_over: Files that an earlier build wrote, and this one does not.
        warnings: What is probably a mistake in the definitions.
    """

    inputs: tuple[Path, ...]
    outputs: tuple[Path, ...]
    missing: tuple[Path, ...]
    stale: tuple[Path, ...]
    left_over: tuple[Path, ...]
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def changed(self) -> bool:
        """Whether the build changed the folder or, with `check`, would have."""
        return bool(self.missing or self.stale or self.left_over)


def build(
    source: str | os.PathLike[str] | Model,
    output: str | os.PathLike[str] = DEFAULT_FOLDER,
    parameters: Mapping[str, Value] | None = None,
    *,
    emit: Collection[str] = DEFAULT_FORMATS,
    c_prefix: str = "",
    templates: Sequence[str | os.PathLike[str]] = (),
    check: bool = False,
    force: bool = False,
    strict: bool = False,
    flat: bool = False,
) -> BuildResult:
    """Generate `source` into the folder `output`, as `tablegen build` does.

    Args:
        source: A file, a folder, the name of bundled definitions, or a loaded model.
        parameters: What `-D` sets. A loaded model has its own.
        emit: Any of `c`, `python` and `json`.
        c_prefix: Goes before every generated C name.
        templates: Folders whose templates replace the bundled ones of the same name.
        check: Only compare; write nothing.
        force: Overwrite files that an earlier build did not write.
        strict: Take a warning for an error, and write nothing.
        flat: Put the generated files in `output` itself, with no folders for language and package.

    Raises:
        TablegenError: For a mistake in the definitions or templates, or a file that cannot be
            written.
    """
    if isinstance(source, Model) and parameters:
        raise ValueError("a loaded model already has its parameters")
    model = source if isinstance(source, Model) else load(source, parameters or {})
    package = render_package(model, output, emit, c_prefix, [os.fspath(t) for t in templates], flat)
    if strict:
        model.log.raise_any()
    changes = package.compare() if check else package.write(force)
    inputs = tuple(map(Path, package.inputs))
    return BuildResult(
        inputs, package.outputs, changes.missing, changes.stale, changes.left_over, package.warnings
    )
