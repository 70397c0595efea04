"""Spellings of names that several outputs share."""

import re

# A word starts at a capital after a small letter or a digit (`getMIMG`, `G16Mapping`), and at the
# last capital of a run (`MIMGOpcode`).
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def snake_case(name: str) -> str:
    """Return `get_mimg_opcode_helper` for `getMIMGOpcodeHelper`."""
    return _WORD_START.sub("_", name).lower()
