"""Standard output, for a command whose exit status is its answer."""

import os
import sys


def print_report(text: str) -> None:
    """Print `text`. A reader that leaves early, such as `head`, must not change the answer."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        # Or the next flush would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
