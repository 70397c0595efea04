"""The mappings of a model, which work out only what is read."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TypeAlias, TypeVar

_T = TypeVar("_T")
_Getters: TypeAlias = Callable[[], Mapping[str, Callable[[], _T]]]


class LazyMap(Mapping[str, _T]):
    """A read-only mapping whose keys, and then each value, are worked out when they are read.

    What `unlisted` gives can be looked up, but is not among the keys.
    """

    def __init__(self, getters: _Getters[_T], unlisted: _Getters[_T] = dict) -> None:
        self._getters, self._unlisted = cache(getters), cache(unlisted)

    def __getitem__(self, name: str) -> _T:
        return (self._getters().get(name) or self._unlisted()[name])()

    def __contains__(self, name: object) -> bool:
        return name in self._getters()

    def __iter__(self) -> Iterator[str]:
        return iter(self._getters())

    def __len__(self) -> int:
        return len(self._getters())
