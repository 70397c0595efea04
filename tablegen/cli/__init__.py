"""The command line. This file imports nothing until it knows that there is work to do."""

import sys

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    words = sys.argv[1:] if argv is None else argv
    try:
        if words[:1] == ["build"]:
            from tablegen.output.shortcut import nothing_to_do

            if nothing_to_do(words):
                return 0
        from tablegen.cli.commands import run

        return run(words, ends_process=argv is None)
    except KeyboardInterrupt:
        return INTERRUPTED
