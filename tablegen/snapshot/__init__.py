"""A model's tables as one JSON file, which `diff` reads in place of the definitions.

A snapshot holds what a consumer can see. It has no classes, positions or templates.
"""

from tablegen.snapshot.reading import load
from tablegen.snapshot.writing import dumps

__all__ = ["dumps", "load"]
