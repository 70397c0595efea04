"""The records of one block or expansion, held as columns that are worked out on demand.

A column is first tried whole, by mapping its compiled expression over the columns that it mentions.
If anything goes wrong it is done again cell by cell, which reads only what each cell really needs,
and knows which record to blame.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import Any

from tablegen import limits
from tablegen.diagnostics import (
    DependencyError,
    Mistakes,
    TablegenError,
    UnplacedError,
    lacks,
    with_notes,
)
from tablegen.evaluate.axes import Axes, point_notes
from tablegen.evaluate.classes import NAME, SELF, ClassDefinition, field_key
from tablegen.expressions.terms import EXPRESSION_ERRORS, Term
from tablegen.expressions.values import NamedList, Record
from tablegen.source.nodes import Node


class Batch:
    """Records of one class from one place. It is their `RecordSource`.

    Args:
        nodes: The node that defines each record.
        columns: Those known from the start, such as an expansion's axes.
        terms: Returns the term for all the cells of a column, or one for each row.
        rows: Which of the rows that `terms` knows these records are.
        expansion: The name and the axes of the expansion that made them, if one did.
    """

    def __init__(
        self,
        of: ClassDefinition,
        nodes: Sequence[Node],
        columns: Mapping[str, Sequence[Any]],
        terms: Callable[[str], Term | Sequence[Term]],
        rows: Sequence[int],
        expansion: tuple[str, Axes] | None = None,
    ) -> None:
        self.of, self.size, self.expansion = of, len(nodes), expansion
        self._nodes, self._terms, self._evaluator, self._rows = nodes, terms, of.evaluator, rows
        self.lineage, self.fields = of.lineage, of.model_fields
        self._given = tuple(columns)
        self._columns = dict(columns)
        self._begun: set[str] = set()
        self._cells: dict[tuple[str, int], Any] = {}
        self._active: dict[tuple[str, int], int] = {}
        self._failures: dict[tuple[str, int], TablegenError] = {}

    def enum_members(self) -> NamedList | None:
        enum = self.of.enum()
        return self._evaluator.types.members[enum]() if enum else None

    def node(self, position: int) -> Node:
        return self._nodes[position]

    def term(self, key: str, position: int) -> Term:
        """Return the term that gives one cell."""
        terms = self._terms(key)
        return terms if isinstance(terms, Term) else terms[self._rows[position]]

    def filtered(self, condition: Term | None) -> "Batch":
        """Return a batch of the records for which `condition` holds."""
        if condition is None or all(kept := self.compute(condition)):
            return self
        columns = {key: list(compress(self._columns[key], kept)) for key in self._given}
        nodes, rows = list(compress(self._nodes, kept)), list(compress(self._rows, kept))
        return Batch(self.of, nodes, columns, self._terms, rows, self.expansion)

    def column(self, key: str) -> Sequence[Any]:
        """Return the value of a field, an axis or a `let` for every record."""
        if key not in self._columns:
            if key in self._begun:
                raise UnplacedError("columns that need each other are worked out cell by cell")
            self._begun.add(key)
            try:
                self._columns[key] = self._records() if key == SELF else self._whole(key)
            finally:
                self._begun.remove(key)
        return self._columns[key]

    def _records(self) -> list[Record]:
        self.column(NAME)
        return list(map(self._record, range(self.size)))

    def _whole(self, key: str) -> Sequence[Any]:
        terms = self._terms(key)
        if isinstance(terms, Term):
            return self.compute(terms, key)
        mistakes, values = Mistakes(), []
        with self._evaluator.budget.renewed():
            for position, row in enumerate(self._rows):
                try:
                    values.append(self._cell(key, position, terms[row]))
                except TablegenError as failure:
                    mistakes.keep(failure)
        if found := mistakes.error():
            raise DependencyError(*found.args)
        return values

    def compute(self, term: Term, key: str = "") -> Sequence[Any]:
        """Return the value of `term` for every record."""
        with self._evaluator.budget.renewed():
            if not term.keys:
                return [self._cell(key, 0, term)] * self.size if self.size else []
            if self.size > 1:
                try:
                    return term.over([self.column(needed) for needed in term.keys])
                except (*EXPRESSION_ERRORS, TablegenError, RecursionError):
                    pass
            return [self._next_cell(key, position, term) for position in range(self.size)]

    def _next_cell(self, key: str, position: int, term: Term) -> Any:
        self._evaluator.budget.allow(limits.WORK_OF_A_RECORD)
        return self._cell(key, position, term)

    def field(self, name: str, position: int) -> Any:
        if name not in self.of.fields():
            owner = f"{self.cell(NAME, position)} ({self.of.name})"
            raise UnplacedError(lacks(owner, "field", name, self.of.fields()))
        return self.cell(field_key(name), position)

    def cell(self, key: str, position: int) -> Any:
        """Return one value of a column, without working out the others."""
        if key in self._columns:
            return self._columns[key][position]
        if key == SELF:
            return self._record(position)
        if (key, position) not in self._cells:
            self._cells[key, position] = self._cell(key, position, self.term(key, position))
        return self._cells[key, position]

    def _record(self, position: int) -> Record:
        record = Record(name := self.cell(NAME, position))
        record.f_name, record.source, record.position = name, self, position
        return record

    def _cell(self, key: str, position: int, term: Term) -> Any:
        cell, stack = (key, position), self._evaluator.stack
        if cell in self._cells:
            return self._cells[cell]
        if cell in self._active:
            raise self._evaluator.cycle(self._active[cell], term.node.where)
        if cell not in self._failures:
            depth = self._active[cell] = len(stack)
            stack.append(lambda: self._label(key, position))
            try:
                return term.at(_RecordEnvironment(self, position))
            except TablegenError as failure:
                blamed = with_notes(failure, self._blame(position, term))
                outcome = DependencyError(*blamed.args)
            finally:
                del stack[depth:], self._active[cell]
            if key:
                self._failures[cell] = outcome
            raise outcome
        raise self._failures[cell]

    def _known_name(self, position: int) -> str | None:
        names = self._columns.get(NAME)
        return names[position] if names else self._cells.get((NAME, position))

    def _label(self, key: str, position: int) -> str:
        owner = self._known_name(position) or self.of.name
        return f"{owner}{key}" if key.startswith(".") else key or "a condition"

    def _blame(self, position: int, term: Term) -> list[str]:
        node, name = self._nodes[position], self._known_name(position)
        if self.expansion:
            return self.notes(position)
        if not term.keys or (node.file, node.line) == (term.node.file, term.node.line):
            return []
        return [f"for the record {f'{name}, ' if name else ''}defined at {node.where}"]

    def notes(self, position: int) -> list[str]:
        if self.expansion is None:
            return []
        axes = self.expansion[1]
        return point_notes(axes.doing, axes.names, self.point(position))

    def point(self, position: int) -> list[Any]:
        names = self.expansion[1].names if self.expansion else ()
        return [self._columns[name][position] for name in names]


class _RecordEnvironment(dict[str, Any]):
    """One record's values, as a term's environment."""

    __slots__ = ("_batch", "_position")

    def __init__(self, batch: Batch, position: int) -> None:
        self._batch, self._position = batch, position

    def __missing__(self, key: str) -> Any:
        return self._batch.cell(key, self._position)
