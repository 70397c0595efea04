"""Sections, which keep a small change of the definitions small in the generated files.

A position is spelt as the name of a section plus an offset. A new row then changes only what refers
to the rest of its section, where an absolute position would change for every later row.
"""

from bisect import bisect_right
from string import ascii_letters
from zlib import crc32

# Sections are a quarter of the C. A larger set is a tool's work, whose output nobody reviews.
_MOST_FORMS = 5_000


def digest(text: str) -> int:
    """Return a hash that is the same in every run."""
    return crc32(text.encode())


class Position(int):
    """A position that prints as its section and its offset, such as `k_03fa+2`."""

    spelled: str

    def __str__(self) -> str:
        return self.spelled


class Outline:
    """What the planner is at. Each array starts a section with the first row that it gets there.

    Args:
        forms: How many the largest base has. With very many, there are no sections.
    """

    def __init__(self, forms: int = 0) -> None:
        self.topic, self._has_topics = "", forms <= _MOST_FORMS
        self.letters = iter(ascii_letters)
        self._past: set[str] = set()

    def enter(self, topic: str) -> None:
        """Take up a topic, unless it has had its turn."""
        if self._has_topics and topic not in self._past:
            self._past.add(topic)
            self.topic = topic

    def pass_by(self, topic: str) -> None:
        """Take up one topic in sixteen. Its text decides, so its neighbours have no say."""
        if digest(topic) % 16 == 0:
            self.enter(topic)


class Sections:
    """The sections of one array. Their names are its `letter` and a hash of their topic.

    Attributes:
        starts: Where each starts, by its name. The first has no name, and no others come without
            an outline.
    """

    def __init__(self, outline: Outline | None) -> None:
        self.letter = next(outline.letters) if outline else ""
        self.starts = {"": 0}
        self._outline, self._topic, self._in_order = outline or Outline(), "", [(0, "")]

    def reach(self, at: int) -> int:
        """Return the position of a new row, which starts a section if the topic is new."""
        if self._topic != self._outline.topic:
            self._topic = self._outline.topic
            number = digest(self._topic) >> 16
            while (name := f"{self.letter}_{number:04x}") in self.starts:
                number += 1
            self.starts[name] = at
            self._in_order.append((at, name))
        return self.position(at)

    def position(self, at: int) -> int:
        """Return `at` as a `Position`, unless it is in the first section."""
        start, name = self._in_order[bisect_right(self._in_order, (at, "~")) - 1]
        if not name:
            return at
        position = Position(at)
        position.spelled = f"{name}+{at - start}" if at > start else name
        return position
