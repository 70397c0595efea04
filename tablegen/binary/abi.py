"""What a file says of itself beyond the gABI. A machine's own file fills this in."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from tablegen.binary.elf import Elf, Section
from tablegen.binary.symbols import Relocation, Symbol


def numbered(prefix: str, first: int, names: str) -> dict[int, str]:
    """Return the names of numbers that count up."""
    return {number: prefix + name for number, name in enumerate(names.split(), first)}


class TargetId(NamedTuple):
    """A processor, and the settings that code needs of it, as in `gfx942:xnack-`."""

    processor: str
    settings: tuple[tuple[str, bool], ...] = ()

    def __str__(self) -> str:
        return self.processor + "".join(f":{name}{'-+'[on]}" for name, on in self.settings)

    def suits(self, other: "TargetId") -> bool:
        """Say whether no setting is on in one and off in the other."""
        return not any((name, not on) in other.settings for name, on in self.settings)


class IsaString(NamedTuple):
    """Extensions on top of a bare base of some `width`, or else on top of a `profile`."""

    extensions: frozenset[str]
    width: int = 0
    profile: str = ""


class CompiledWith(NamedTuple):
    """What some code was compiled with.

    Attributes:
        extensions: All that it may use, if the file lists them.
        has: Features that it has on any revision, and `lacks` those that it does not.
        unused: Features that it does not use, though they would do no harm.
        assumed: A feature that changes what bytes mean, and on which the file is silent.
    """

    extensions: frozenset[str] | None = None
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    assumed: str = ""


class Kernel(NamedTuple):
    """What a kernel needs to run. `lds` and `scratch` are bytes. None is what the file omits."""

    wave_size: int | None = None
    sgprs: int | None = None
    vgprs: int | None = None
    agprs: int | None = None
    lds: int | None = None
    scratch: int | None = None


class Abi:
    """One file, as any machine's would be read. Its methods may raise `DamageError`.

    Attributes:
        RELOCATIONS: The name of each type that may stand in code.
        BRANCHES: Those that make a branch go to their symbol plus their addend.
        FILLER: The one that marks bytes which only align, and which a linker may take out.
        DATA_SECTIONS: Those that are executable, and yet hold no code.
        SETTINGS: What a target may switch on or off.
        target: What the file calls its processor, if anything, and its settings.
    """

    RELOCATIONS: ClassVar[Mapping[int, str]] = {}
    BRANCHES: ClassVar[Sequence[str]] = ()
    FILLER: ClassVar[str] = ""
    DATA_SECTIONS: ClassVar[Sequence[str]] = ()
    SETTINGS: ClassVar[Sequence[str]] = ()

    def __init__(self, elf: Elf, sections: Sequence[Section], symbols: Sequence[Symbol]) -> None:
        self._elf, self._sections, self._symbols = elf, sections, symbols
        self.target = TargetId("")

    @staticmethod
    def isa_string(typed: str) -> IsaString | None:
        """Return what a text says, if it is a list of extensions as the machine's tools take."""
        return None

    def features(self, processor: str) -> CompiledWith:
        """Return those of the file as a whole, which is for `processor`."""
        return CompiledWith()

    def changes(
        self, processor: str, relocations: Mapping[int, Sequence[Relocation]]
    ) -> Iterator[tuple[Symbol, CompiledWith]]:
        """Yield each symbol from which on the code of its section has other features."""
        return iter(())

    def kernel(self, symbol: Symbol) -> Kernel | None:
        """Return what a function needs, if it is a kernel."""
        return None

    def header_size(self, symbol: Symbol) -> int:
        """Return how many bytes of data stand at the start of a function."""
        return 0
