"""Turns a valid model into the text of the generated files. Nothing here writes to disk.

Each language has a back end: a folder here, with a function `render` that is a `BackEnd`. Its
module `instructions` has `render_instructions`, which does the same for an instruction set.
"""

from collections.abc import Callable, Collection, Sequence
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
    ready: Callable[[], Rendered | None] = lambda: None,
) -> Rendered:
    """Render the modules in each of `languages`, and the user's own files.

    A template in one of `template_dirs` replaces the bundled one of the same relative name.
    With `flat`, the modules of all languages go in the output folder itself.
    `ready` may give the result of `render_set`, if another process has worked that out.
    Raises `TablegenError` with the mistakes of every language.
    """
    templates, of_set = Templates(model, template_dirs), Rendered({}, (), ())
    files: dict[str, str] = {}
    mistakes = Mistakes()
    for language in (each for each in LANGUAGES if each in languages):
        back_end: BackEnd = import_module(f"tablegen.emit.{language}").render
        with mistakes.gather(), progress.doing(f"writing the {language.capitalize()}"):
            files |= _placed(back_end(model, templates, c_prefix), model, language, flat)
    if not mistakes and model.instruction_set():
        with mistakes.gather(), progress.doing("writing the instruction set"):
            of_set = ready() or render_set(model, languages, c_prefix, template_dirs, flat)
    files |= of_set.files
    for output in model.outputs():
        if output.template and output.file:
            if output.file in files:
                mistakes.add(f"another output already writes '{output.file}'", output.where)
            with mistakes.gather():
                files[output.file] = templates.own_file(output, output.template)
    mistakes.raise_any()
    return Rendered(files, templates.read + of_set.templates, templates.absent + of_set.absent)


def render_set(
    model: Model, languages: Collection[str], c_prefix: str, folders: Sequence[str], flat: bool
) -> Rendered:
    """Render just the modules of the model's instruction set."""
    templates, files, mistakes = Templates(model, folders), dict[str, str](), Mistakes()
    for language, back_end in set_back_ends(languages).items():
        with mistakes.gather():
            made = back_end(model, model.instruction_set(), templates, c_prefix)
            files |= _placed(made, model, language, flat)
    mistakes.raise_any()
    return Rendered(files, templates.read, templates.absent)


def set_back_ends(languages: Collection[str]) -> dict[str, Callable[..., dict[str, str]]]:
    """Import what writes an instruction set in each language. Most builds do without."""
    return {
        language: import_module(f"tablegen.emit.{language}.instructions").render_instructions
        for language in LANGUAGES
        if language in languages
    }


def _placed(files: dict[str, str], model: Model, language: str, flat: bool) -> dict[str, str]:
    folder = "" if flat else f"{language}/{model.name}/"
    return {folder + name: text for name, text in files.items()}
