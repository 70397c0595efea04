"""Sorts items into groups."""

from collections.abc import Iterable
from typing import TypeVar

_K = TypeVar("_K")
_T = TypeVar("_T")


def grouped(pairs: Iterable[tuple[_K, _T]]) -> dict[_K, list[_T]]:
    """Return the items that are paired with each key. Keys and items keep their order."""
    groups: dict[_K, list[_T]] = {}
    for key, item in pairs:
        groups.setdefault(key, []).append(item)
    return groups
