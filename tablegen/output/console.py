"""Standard output, which may be a terminal, and whose reader may leave early."""

import os
import sys


def has_colour() -> bool:
    """Say whether standard output is a terminal that is meant to show colours."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not is_plain


def print_report(text: str) -> None:
    """Print `text`. A reader that leaves early, such as `head`, must not change the answer."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        abandon_output()


def abandon_output() -> None:
    """Drop what is left to print, or Python would try it again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
