"""Puts generated files on disk. Imports nothing, because `shortcut` must start at once."""
