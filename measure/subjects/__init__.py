"""The scripts that measure each folder of `tests/reference/`, in a folder of the same name."""
