"""Register files: what their registers are called."""

from collections.abc import Mapping
from typing import NamedTuple

from tablegen.diagnostics import Span
from tablegen.model.instructions.syntax import Register, check_text


class RegisterFile(NamedTuple):
    """Numbered registers.

    Attributes:
        other_names: The number of each further name.
        range: How several in a row are spelt, if they can be.
        bank: How many registers lie from one bank to the next, or 0 if it has no banks.
    """

    name: str
    names: tuple[str, ...]
    other_names: Mapping[str, int]
    where: Span | None = None
    doc: str = ""
    range: str = ""
    bank: int = 0

    def run(self, first: int, size: int) -> str:
        """Spell some registers as a range, even if there is just one."""
        return self.range.replace("{first}", str(first)).replace("{last}", str(first + size - 1))

    def register(self, first: int, size: int, suffix: str = "") -> Register | None:
        """Return `size` registers from `first` on, if the file has them and a name for them."""
        if not 0 <= first < first + size <= len(self.names) or (size > 1 and not self.range):
            return None
        name = self.run(first, size) if size > 1 else self.names[first]
        return Register(check_text(name + suffix), self.name, first, size)
