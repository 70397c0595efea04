"""All the records of a class, from whichever blocks make them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, cast

from tablegen import limits
from tablegen.diagnostics import (
    MOST_SHOWN,
    Mistakes,
    RunawayError,
    Span,
    TablegenError,
    UnplacedError,
    gather_all,
    gather_each,
)
from tablegen.evaluate.batches import Batch
from tablegen.evaluate.blocks import RecordBlock
from tablegen.evaluate.classes import NAME, SELF, ClassDefinition, field_key
from tablegen.expressions.values import NamedList, Record, plain
from tablegen.model import Class, Explanation, Origin
from tablegen.source.nodes import Scalar


class ClassRecords:
    """The records of a class and of its subclasses."""

    def __init__(self, of: ClassDefinition, blocks: Sequence[RecordBlock]) -> None:
        self.of, self._blocks = of, blocks
        once = partial(of.evaluator.once, f"the class {of.name}", of.where)
        self.batches = once(self._batches)
        self.records = once(self._records)
        self.model = once(self._model)

    def _batches(self) -> list[Batch]:
        # A block of an unknown class may well be meant for this one, so it is an error here too.
        blocks = [block for block in self._blocks if self.of.name in block.of.lineage()]
        batches = gather_each(lambda block: block.batch(), blocks)
        if sum(batch.size for batch in batches) > limits.ROWS:
            raise UnplacedError(f"more than {limits.ROWS:,} records")
        names = _joined(NAME, batches)
        distinct = set(names)
        if len(distinct) < len(names) or "" in distinct:
            _refuse_names(_joined(SELF, batches))
        return batches

    def column(self, key: str) -> list[Any]:
        """Return a column over all its records."""
        return _joined(key, self.batches())

    def _records(self) -> NamedList:
        return NamedList(self.column(SELF), self.of.name, "record")

    def where_is(self, name: str) -> Span:
        """Return the place that defines a record."""
        record: Record = self.records().by_name[name]
        return record.where

    def validate(self) -> None:
        """Raise the mistakes in the class itself, even in parts that no record uses."""
        defaults = (partial(self.of.check_default, name) for name in self.of.fields())
        gather_all(*defaults, self.of.conditions, self.batches)

    def _model(self) -> Class:
        return Class(
            self.of.name,
            parent=self.of.parent.name if self.of.parent else None,
            enum=self.of.enum(),
            fields=tuple(field.field for field in self.of.fields().values()),
            records=lambda: self.column(NAME),
            where_is=self.where_is,
            explain=lambda name: _explain(self.records().by_name[name]),
            where=self.of.where,
            doc=self.of.declaration.doc,
        )


def _joined(key: str, batches: Iterable[Batch]) -> list[Any]:
    return list(chain.from_iterable(gather_each(lambda batch: batch.column(key), batches)))


def _refuse_names(records: Iterable[Record]) -> None:
    """Raise a mistake for each place that gives a record no name, or one that is taken."""
    mistakes, reported = Mistakes(), set[Span]()
    first: dict[str, Record] = {}
    for record in records:
        earlier = first.setdefault(record, record)
        if (record and earlier is record) or record.where in reported:
            continue
        reported.add(record.where)
        message, notes = "a record's name is empty", record.notes()[:1]
        if record:
            message = f"the record {record} is defined twice"
            notes += [f"it is first defined at {earlier.where}", *earlier.notes()[:1]]
        mistakes.add(message, record.where, *notes)
        if len(mistakes) > MOST_SHOWN:
            break
    mistakes.raise_any()


def _explain(record: Record) -> Explanation:
    batch, position = cast(Batch, record.source), record.position
    origins, point, budget = [], [], batch.of.evaluator.budget
    for name, field in list(batch.of.fields().items())[1:]:
        value, node = plain(record[name]), batch.term(field_key(name), position).node
        how = "derived" if field.derived else "default" if node is field.fallback else "set"
        text = node.text[1:].strip() if isinstance(node, Scalar) and node.is_expression else None
        origins.append(Origin(field.field, value, how, node.where, text))
    expansion, axes = batch.expansion or (None, None)
    for key in (*axes.names, *axes.lets) if axes else ():
        # A `let` need not make sense where it is not used.
        with suppress(TablegenError, RunawayError), budget.renewed():
            budget.check_size(batch.cell(key, position))
            point.append((key, plain(batch.cell(key, position))))
    of = batch.of.name
    return Explanation(record.f_name, of, record.where, tuple(origins), expansion, tuple(point))
