"""The rows of a snapshot's tables."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tablegen.model import Row, Value
from tablegen.model.tables import matching


@dataclass(frozen=True)
class DiagramRows:
    """A function's rows, unfolded from its decision diagram when they are asked for.

    Attributes:
        levels: For each argument, its nodes. A node maps a value to a node of the next level or,
            from the last, to a result. Nodes and results count from 1; 0 is a miss.
    """

    columns: Sequence[str]
    revision: str | None
    root: int
    levels: Sequence[Sequence[Mapping[Value, int]]]
    results: Sequence[Row]

    def count(self) -> int:
        """Return the number of rows, without making them. Raises `IndexError` on a stray edge."""
        counts = [0, *(1 for _ in self.results)]
        for nodes in reversed(self.levels):
            counts = [sum(counts[target] for target in node.values()) for node in nodes]
        return counts[self.root]

    @cached_property
    def _rows(self) -> Sequence[Row]:
        return self.select({})

    def rows(self) -> Sequence[Row]:
        return self._rows

    def select(self, wanted: Mapping[str, Collection[Value]]) -> Sequence[Row]:
        paths: list[tuple[Row, int]] = [((), self.root)]
        for column, nodes in zip(self.columns, self.levels, strict=False):
            paths = [
                ((*arguments, value), target)
                for arguments, node in paths
                for value, target in nodes[node].items()
                if column not in wanted or value in wanted[column]
            ]
        rows = [arguments + self.results[node - 1] for arguments, node in paths if node]
        return matching(rows, self.columns, wanted)

    def records(self) -> Sequence[str]:
        return ()

    def revisions(self) -> Sequence[tuple[str, ...]]:
        if self.revision is None:
            return [()] * len(self._rows)
        position = self.columns.index(self.revision)
        return [(str(row[position]),) for row in self._rows]
