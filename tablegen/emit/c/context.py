"""What the sections of one package share."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tablegen.emit.c.names import FileScope, parameter_names
from tablegen.emit.c.search import SearchSpeller
from tablegen.emit.c.storage import StorageChooser
from tablegen.model import Model


class Spellers(NamedTuple):
    """The model, and the makers of its names, storage and searches."""

    model: Model
    names: FileScope
    storage: StorageChooser
    searches: SearchSpeller

    def parameters(self, names: Sequence[str], used: Collection[str]) -> list[str]:
        """Return names for the parameters of a function whose body mentions `used`."""
        return parameter_names(names, {*used, *self.names.macros})
