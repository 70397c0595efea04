"""What an instruction set runs on: bases, features, and revisions made of both."""

from typing import NamedTuple

from tablegen.diagnostics import Span

ELF_FLAGS = 0xFFFFFFFF


class Base(NamedTuple):
    """What a caller cannot change about a revision: a generation, or a width of register.

    Attributes:
        only: If just some of its instructions are modelled, which.
    """

    name: str
    lineage: tuple[str, ...]
    only: str = ""
    doc: str = ""


class Feature(NamedTuple):
    """What a caller can add or drop. `implies` holds all that comes with it, however indirectly."""

    name: str
    implies: tuple[str, ...]
    where: Span | None = None
    doc: str = ""


class Revision(NamedTuple):
    """A processor or a profile: a base, and all its features.

    Attributes:
        elf_class: If given, ELF files of this class, 32 or 64, are for it.
        elf_flags: If given, so are those with these flags under the set's `elf_mask`.
        like: Those that it starts from, the farthest first.
    """

    name: str
    number: int
    base: str
    features: tuple[str, ...]
    where: Span | None = None
    elf_class: int | None = None
    elf_flags: int | None = None
    like: tuple[str, ...] = ()
