"""A whole set of definitions, under one setting of its parameters."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tablegen.diagnostics import Diagnostic, Span, Warnings
from tablegen.model.enums import Enum
from tablegen.model.layouts import Layout
from tablegen.model.tables import Field, Table
from tablegen.model.types import Type, Value

if TYPE_CHECKING:  # Its classes are slow to make, and most commands do without them.
    from tablegen.model.instructions.sets import InstructionSet


@dataclass(frozen=True, slots=True)
class Parameter:
    """A build-time choice. `values` is empty if any value of its type is allowed."""

    name: str
    value: Value
    default: Value
    values: tuple[Value, ...] = ()
    doc: str = ""


class Constant(NamedTuple):
    """A typed constant that an output exports."""

    name: str
    type: Type
    value: Value
    where: Span | None = None
    doc: str = ""


@dataclass(frozen=True, slots=True)
class Origin:
    """One field of a record, and how it got its value.

    Attributes:
        how: `set`, `default` or `derived`.
        expression: The expression that gave the value, without its `=`, if it was one.
    """

    field: Field
    value: Value
    how: str
    where: Span | None
    expression: str | None = None


@dataclass(frozen=True, slots=True)
class Explanation:
    """A record in full. `axes` holds the point of `expansion` that made it, then its `let`s."""

    name: str
    of: str
    where: Span
    fields: tuple[Origin, ...]
    expansion: str | None = None
    axes: tuple[tuple[str, Value], ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Class:
    """A kind of record. Its fields and its records include those it inherits and bequeaths.

    Attributes:
        records: Returns the names of its records and its subclasses', in declared order.
        where_is: Returns the place that defines one of them.
        explain: Returns one of them in full.
    """

    name: str
    parent: str | None
    enum: str | None
    fields: tuple[Field, ...]
    records: Callable[[], Sequence[str]] = field(repr=False)
    where_is: Callable[[str], Span] = field(repr=False)
    explain: Callable[[str], Explanation] = field(repr=False)
    where: Span | None = None
    doc: str = ""


class Template(NamedTuple):
    """A template file that definitions name, and the place that names it."""

    path: str
    where: Span


@dataclass(frozen=True, slots=True)
class Output:
    """A module of the generated package or, if it has a `template`, a file of the user's own.

    Attributes:
        tables: Tables and functions. Each is in one module at most.
        enums: Those that a module defines. Each enum that a module needs is defined by exactly
            one. For a user's file, those that it lists or its tables mention.
        uses: The modules that define its other enums, and those that its helpers call. They form
            no cycle.
        helpers: By language, templates whose text ends the module.
        file: Where a user's file goes: a relative path with `/`, inside the output folder.
    """

    name: str
    tables: tuple[str, ...] = ()
    enums: tuple[str, ...] = ()
    constants: tuple[Constant, ...] = ()
    uses: tuple[str, ...] = ()
    helpers: Mapping[str, tuple[Template, ...]] = field(default_factory=dict)
    template: Template | None = None
    file: str | None = None
    where: Span | None = None
    doc: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    """Loaded definitions. Reading from one of its mappings may raise `TablegenError`.

    Attributes:
        name: The name of the generated package.
        source: How to name these definitions on a command line run in their own folder.
        files: Every file read, the main one first.
        searched: The path first tried for the source and for each include, found or not.
        left_out: Returns the `when` of each table or function that this setting leaves out.
        where: The place that names the package, if one does.
        enums: Those that the instruction set defines can be looked up too, but are not listed.
        tables: Tables, functions with finite arguments and, if there are layouts, `Layouts`. Then
            those of the instruction set.
        outputs: Returns the outputs, each module after those that it uses.
        revisions: Returns each hardware revision, mapped to itself, then each alias, mapped to its
            revision.
        instruction_set: Returns the one that they describe, if any. Its files are read only then.
        base_of: Returns the base that the numbers of an enum, an exported constant or
            `CLASS.FIELD` were written in.
        validate: Works out everything that can be wrong, and raises all of it at once.
        log: Takes a warning from any stage: `model.log.add(message, where, *notes)`.
    """

    name: str
    source: str
    files: tuple[str, ...] = field(repr=False)
    parameters: Mapping[str, Parameter] = field(repr=False)
    enums: Mapping[str, Enum] = field(repr=False)
    classes: Mapping[str, Class] = field(repr=False)
    tables: Mapping[str, Table] = field(repr=False)
    layouts: Mapping[str, Layout] = field(repr=False)
    outputs: Callable[[], Sequence[Output]] = field(repr=False)
    revisions: Callable[[], Mapping[str, str]] = field(repr=False)
    validate: Callable[[], None] = field(repr=False)
    doc: str = ""
    left_out: Callable[[], Mapping[str, Span]] = field(default=dict, repr=False)
    searched: tuple[str, ...] = field(default=(), repr=False)
    instruction_set: "Callable[[], InstructionSet | None]" = field(default=lambda: None, repr=False)
    where: Span | None = None
    log: Warnings = field(default_factory=Warnings, repr=False)
    base_of: Callable[[str], int] = field(default=lambda _: 10, repr=False)

    def warnings(self) -> tuple[Diagnostic, ...]:
        """Return the warnings about what has been read so far, which after `validate` is all."""
        return self.log.found()

    def exported_tables(self) -> set[str]:
        """Return the tables and functions that a generated module holds."""
        return {name for output in self.outputs() if not output.template for name in output.tables}
