"""Turns a valid model into the text of the generated files. Nothing here writes to disk.

Each language has a back end: a folder here, with a function `render` that is a `BackEnd`.
"""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import NamedTuple, Protocol

from tablegen import progress
from tablegen.diagnostics import Mistakes
from tablegen.emit.templates import Templates
from tablegen.model import Model

LANGUAGES = ("c", "python")


class BackEnd(Protocol):
    """Writes the modules of a model in one language."""

    def __call__(self, model: Model, templates: Templates, prefix: str) -> dict[str, str]:
        """Return the text of each file, by its path in the package's folder.

        `prefix` goes before each global name, in a language that has no namespaces. Raises
        `TablegenError` for what the language cannot hold.
        """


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
    flat: bool = False,
) -> Rendered:
    """Render the modules in each of `languages`, and the user's own files.

    A template in one of `template_dirs` replaces the bundled one of the same relative name.
    With `flat`, the modules of all languages go in the output folder itself.
    Raises `TablegenError` with the mistakes of every language.
    """
    templates = Templates(model, template_dirs)
    files: dict[str, str] = {}
    mistakes = Mistakes()
    for language in (each for each in LANGUAGES if each in languages):
        back_end: BackEnd = import_module(f"tablegen.emit.{language}").render
        with mistakes.gather(), progress.doing(f"writing the {language.capitalize()}"):
            for name, text in back_end(model, templates, c_prefix).items():
                files[name if flat else f"{language}/{model.name}/{name}"] = text
    for output in model.outputs():
        if output.template and output.file:
            if output.file in files:
                mistakes.add(f"another output already writes '{output.file}'", output.where)
            with mistakes.gather():
                files[output.file] = templates.own_file(output, output.template)
    mistakes.raise_any()
    return Rendered(files, templates.read, templates.absent)
