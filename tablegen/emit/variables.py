"""What a user's template is given. docs/templates.md lists it, and it never shrinks."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from tablegen.emit.names import snake_case
from tablegen.model import Model, Output, Table, Value

_T = TypeVar("_T")


def variables_of(model: Model, output: Output) -> dict[str, object]:
    """Return the variables of a template that belongs to `output`."""
    return {
        "package": model.name,
        "output": _Fields(name=output.name, doc=output.doc, tables=output.tables),
        "parameters": _Fields(**{name: p.value for name, p in model.parameters.items()}),
        "constants": _Fields(**{constant.name: constant.value for constant in output.constants}),
        "tables": _Catalogue(model.tables, _Table),
        "enums": _Catalogue(
            model.enums,
            lambda e: _Fields(name=e.name, doc=e.doc, flags=e.flags, members=dict(e.members)),
        ),
    }


class _Fields:
    """Named values, read as `x.name` or `x["name"]`. Iterating gives the names.

    It is no dict, whose methods would hide a field called `items`, `keys` or `values`.
    """

    def __init__(self, /, **values: object) -> None:
        self.__dict__ = values

    def __getitem__(self, name: str) -> object:
        return self.__dict__[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def __repr__(self) -> str:
        return repr(self.__dict__)


class _Catalogue(Generic[_T]):
    """Reads like `_Fields`, and works out an entry when a template asks for it."""

    def __init__(self, entries: Mapping[str, _T], view: Callable[[_T], object]) -> None:
        self.__entries, self.__view = entries, view
        self.__made: dict[str, object] = {}

    def __getitem__(self, name: str) -> object:
        if name not in self.__made:
            self.__made[name] = self.__view(self.__entries[name])
        return self.__made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.__entries)

    def __contains__(self, name: str) -> bool:
        return name in self.__entries


class _Table:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.name, self.doc, self.row_name = table.name, table.doc, table.row_name
        self.fields = [_Fields(name=f.name, type=str(f.type), doc=f.doc) for f in table.fields]
        self.indices = [
            _Fields(
                name=index.name,
                key=[field.name for field in index.key],
                match=index.match,
                ignore_case=index.ignore_case,
                doc=index.doc,
            )
            for index in table.indices
        ]

    @cached_property
    def rows(self) -> Sequence[_Fields]:
        columns = self._table.columns
        return [_Fields(**dict(zip(columns, row, strict=True))) for row in self._table.rows]


def _quote(value: Value) -> str:
    """Spell a value as JSON does, which is also a literal in many languages."""
    return json.dumps(value, ensure_ascii=False, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, _Fields):
        return vars(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"cannot quote {value}")


FILTERS: dict[str, Callable[..., str]] = {"quote": _quote, "snake_case": snake_case}
