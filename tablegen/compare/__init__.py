"""Finds what differs between two sets of tables, as data. `report` puts the findings into words."""
