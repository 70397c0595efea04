"""Turns a valid model into the text of the generated files. Nothing here writes to disk."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tablegen.errors import Mistakes
from tablegen.model import Model


class Rendered(NamedTuple):
    """The result of rendering.

    Attributes:
        files: The text of each file, by its path in the output folder.
        templates: Every template file read.
        absent: Every path where a template was looked for, and there was none.
    """

    files: dict[str, str]
    templates: tuple[str, ...]
    absent: tuple[str, ...]


def render(
    model: Model,
    languages: Collection[str],
    *,
    c_prefix: str = "",
    template_dirs: Sequence[str] = (),
) -> Rendered:
    """Render the modules in each of `languages` (`c`, `python`), and the user's own files.

    A template in one of `template_dirs` replaces the bundled one of the same relative name.
    Raises `TablegenError` with the mistakes of every language.
    """
    # Jinja and the backends are slow to import, so each waits until it is needed.
    from tablegen.emit.templates import Templates

    templates = Templates(model, template_dirs)
    files: dict[str, str] = {}
    mistakes = Mistakes()
    if "c" in languages:
        from tablegen.emit.c import render_c

        with mistakes.gather():
            files |= render_c(model, templates, c_prefix)
    if "python" in languages:
        from tablegen.emit.python import render_python

        with mistakes.gather():
            files |= render_python(model, templates)
    for output in model.outputs():
        if output.template and output.file:
            if output.file in files:
                mistakes.add(f"another output already writes '{output.file}'", output.where)
            with mistakes.gather():
                files[output.file] = templates.own_file(output, output.template)
    mistakes.raise_any()
    return Rendered(files, templates.read, templates.absent)
