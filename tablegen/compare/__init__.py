"""Finds what differs between two sets of tables, as data. `report` puts the findings into words.

This file imports nothing, since the top package imports it to lend it four of the library's names.
"""
