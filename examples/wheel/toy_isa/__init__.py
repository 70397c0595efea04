"""A package whose `tables` are generated when its wheel is built."""

from .tables.toy import cycles_of

__all__ = ["cycles_of"]
