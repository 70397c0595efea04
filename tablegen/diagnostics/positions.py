"""Places in files."""

from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class SourceFile:
    """A file as it was read. `path` is spelled as messages show it."""

    path: str
    text: str = field(default="", repr=False, compare=False)

    @cached_property
    def lines(self) -> list[str]:
        """The text, split as YAML counts lines."""
        return self.text.splitlines()


@dataclass(frozen=True, slots=True)
class Span:
    """A place in a file. Lines and columns count from 1."""

    file: SourceFile
    line: int
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"
