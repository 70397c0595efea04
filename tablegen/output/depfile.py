"""Dependency files, in the part of Make's syntax that Ninja and CMake also read."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tablegen.diagnostics import error

# Ninja 1.11 ends a path at any of these, and has no escape for them.
_UNREADABLE = re.compile(r"""["&'*;<>?^`|\t\n\r]""")
# Make takes `da[1]` for a pattern, and so watches `da1` if there is one.
_BRACKETS = re.compile(r"\[(?=[^/]+\])")


def dumps(targets: Iterable[str], inputs: Sequence[str]) -> str:
    """Return a rule by which `targets` depend on `inputs`."""
    escaped = [_escape(_readable(path)) for path in inputs]
    # Make would read a first prerequisite that holds `=` as the setting of a variable.
    first = [os.devnull] if "=" in escaped[0] else []
    rule = " \\\n  ".join([f"{' '.join(map(_escape, targets))}:", *first, *escaped])
    # An empty rule lets Make go on after that input is deleted. No target can hold `=` or `%`.
    # Before 3.23, CMake takes a colon for part of the name unless a space follows it.
    return f"{rule}\n\n" + "".join(f"{path}: \n" for path in escaped if not {"=", "%"} & set(path))


def _readable(path: str) -> str:
    """Spell an absolute path without the folders above this one, if a tool would trip on them."""
    if _UNREADABLE.search(path) or _BRACKETS.search(path):
        with suppress(ValueError):  # On Windows it may be on another drive.
            path = os.path.relpath(path)
    # No spelling suits both tools. With this one Ninja runs too often; without, Make too seldom.
    path = _BRACKETS.sub("[[]", path)
    # These two would stop Make, which finds the file by a wildcard just as well.
    return re.sub("[;|]", "?", path)


def _escape(path: str) -> str:
    if re.search(r"[\t\n\r]", path):
        raise error(f"a depfile cannot name {path!r}, which holds a tab or a line break")
    # Backslashes are literal, except just before a character that is escaped.
    return re.sub(r"(\\*)([ #:])", r"\1\1\\\2", path).replace("$", "$$")
