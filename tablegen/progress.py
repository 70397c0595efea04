"""What is being worked on right now, for whoever wants to show it. It prints nothing itself.

Long work says what it is with `doing` or `going_through`. That costs next to nothing, since
`current` works the share out only when it is asked.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from operator import length_hint
from typing import TypeVar

_T = TypeVar("_T")


class Activity:
    """Some work. `share` gives how much of it is done, from 0 to 1, if that is known."""

    def __init__(self, what: str, share: Callable[[], float] | None) -> None:
        self.what, self.share = what, share

    def rename(self, what: str) -> None:
        self.what = what


_begun: list[Activity] = []


@contextmanager
def doing(what: str, share: Callable[[], float] | None = None) -> Iterator[Activity]:
    """Say what a `with` block does. The empty text says that it only waits for the user."""
    _begun.append(activity := Activity(what, share))
    try:
        yield activity
    finally:
        _begun.remove(activity)


@contextmanager
def going_through(what: str, items: Collection[_T]) -> Iterator[Iterator[_T]]:
    """The same for a loop over `items`. It must use the iterator that this gives."""
    left = iter(items)
    with doing(what, lambda: 1 - length_hint(left) / max(1, len(items))):
        yield left


def current() -> str:
    """Describe the innermost activity. Another thread may ask."""
    if not (innermost := _begun[-1:]):
        return ""
    what, share = innermost[0].what, innermost[0].share
    return f"{what}, {int(100 * share())}%" if share else what
