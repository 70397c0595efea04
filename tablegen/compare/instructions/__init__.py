"""Compares instruction sets: their tables, their bytes and their text."""
