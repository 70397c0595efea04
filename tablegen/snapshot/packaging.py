"""Where a consumer finds what is generated: the package, its modules and the users' own files."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tablegen.model import Model, Template


class ModuleContents(NamedTuple):
    """What one module defines. `helpers` has a digest of their text, by language."""

    tables: tuple[str, ...]
    enums: tuple[str, ...]
    constants: tuple[str, ...]
    helpers: Mapping[str, str]


class Packaging(NamedTuple):
    """A model's outputs, with digests in place of templates.

    Attributes:
        is_named: The definitions name the package. Otherwise it is named after their file.
        files: A digest of the template of each of the users' own files.
    """

    is_named: bool
    modules: Mapping[str, ModuleContents]
    files: Mapping[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot(Model):
    """A model that was read from a snapshot. One of the first release has no `packaging`."""

    packaging: Packaging | None = None


def packaging_of(model: Model) -> Packaging | None:
    """Return the packaging of a model, unless it is a snapshot that did not record it."""
    if isinstance(model, Snapshot):
        return model.packaging
    modules = {
        output.name: ModuleContents(
            output.tables,
            output.enums,
            tuple(constant.name for constant in output.constants),
            {language: _digest(each) for language, each in output.helpers.items() if each},
        )
        for output in model.outputs()
        if not output.template
    }
    files = {o.file: _digest([o.template]) for o in model.outputs() if o.file and o.template}
    return Packaging(model.where is not None, modules, files)


def _digest(templates: Iterable[Template]) -> str:
    # A checkout on Windows has other line ends, and the same outputs.
    texts = (Path(each.path).read_text("utf-8-sig", "replace") for each in templates)
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:12]
