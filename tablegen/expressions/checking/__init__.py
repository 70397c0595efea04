"""Checks each expression against the types of what it names, in every branch, taken or not."""
