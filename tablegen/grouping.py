"""Sorts items into groups."""

from collections.abc import Callable, Iterable
from typing import TypeVar

_K = TypeVar("_K")
_T = TypeVar("_T")


def grouped(pairs: Iterable[tuple[_K, _T]]) -> dict[_K, list[_T]]:
    """Return the items that are paired with each key. Keys and items keep their order."""
    groups: dict[_K, list[_T]] = {}
    for key, item in pairs:
        groups.setdefault(key, []).append(item)
    return groups


def grouped_by(items: Iterable[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    """Return the items that have each key."""
    return grouped((key(item), item) for item in items)


def pooled(items: Iterable[_K]) -> tuple[list[_K], list[int]]:
    """Return the distinct items, and the position of each item among them."""
    numbers: dict[_K, int] = {}
    codes = [numbers.setdefault(item, len(numbers)) for item in items]
    return list(numbers), codes
