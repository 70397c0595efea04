"""A line on the terminal that says what a long command is doing."""

import io
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from threading import Event, Lock, Thread
from typing import Any, TextIO

from tablegen import progress

# In seconds: how long the terminal must have been quiet, and how often the line is drawn.
PATIENCE, TICK = 1.0, 0.2
_ERASE = "\r\x1b[K"
_USUAL_WIDTH = 80


@contextmanager
def status_line() -> Iterator[None]:
    """Show `progress` on standard error, which is a terminal, while a `with` block runs."""
    if not _is_wanted():
        yield
        return
    line, is_over = _StatusLine(sys.stderr.fileno()), Event()

    def keep_drawing() -> None:
        while not is_over.wait(TICK):
            with suppress(OSError, ValueError):  # The terminal has gone, or a file was just closed.
                line.draw()
        with suppress(OSError):
            line.erase()

    with ExitStack() as undo:
        undo.enter_context(redirect_stderr(undo.enter_context(line.around(sys.stderr))))
        if sys.stdout.isatty():
            undo.enter_context(redirect_stdout(undo.enter_context(line.around(sys.stdout))))
        (drawer := Thread(target=keep_drawing, daemon=True)).start()
        undo.callback(drawer.join)
        undo.callback(is_over.set)
        yield


def _is_wanted() -> bool:
    try:
        output = os.fstat(sys.stdout.fileno()).st_mode
    except OSError:  # A program has called `main`, and keeps the output.
        return False
    # What reads a pipe may be a pager, which has the screen to itself.
    is_piped = stat.S_ISFIFO(output) or stat.S_ISSOCK(output)
    return not is_piped and os.environ.get("TERM") != "dumb"


class _StatusLine:
    def __init__(self, terminal: int) -> None:
        self._terminal, self._lock = terminal, Lock()
        self._started = self._quiet_since = time.monotonic()
        self._is_shown = self._is_in_a_line = False

    def draw(self) -> None:
        with self._lock:
            what, now = progress.current(), time.monotonic()
            if not what:
                self._started = self._quiet_since = now
                self._erase()
            elif now - self._quiet_since >= PATIENCE and not self._is_in_a_line and self._is_ours():
                # A line that wraps could not be erased.
                width = os.get_terminal_size(self._terminal).columns or _USUAL_WIDTH
                text = f"tablegen: {what} ({now - self._started:.0f} s)"[: width - 1]
                os.write(self._terminal, f"{_ERASE}{text}".encode("ascii", "replace"))
                self._is_shown = True

    def _is_ours(self) -> bool:
        """Say whether this is no job in the background, which would write over a prompt."""
        with suppress(OSError, AttributeError):  # It is not our own terminal, or this is Windows.
            return os.tcgetpgrp(self._terminal) == os.getpgrp()
        return True

    def erase(self) -> None:
        with self._lock:
            self._erase()

    def _erase(self) -> None:
        if self._is_shown:
            os.write(self._terminal, _ERASE.encode())
        self._is_shown = False

    def around(self, stream: TextIO) -> TextIO:
        """Return a stream to the same terminal, which takes the line away before it writes."""
        line, target = self, stream.buffer

        class Erasing(io.RawIOBase):
            def writable(self) -> bool:
                return True

            def isatty(self) -> bool:
                return True

            def fileno(self) -> int:
                return target.fileno()

            def write(self, data: Any) -> int:
                with line._lock:
                    line._erase()
                    target.write(data)
                    target.flush()
                    line._quiet_since = time.monotonic()
                    line._is_in_a_line = bytes(data[-1:]) != b"\n"
                return len(data)

        buffer = io.BufferedWriter(Erasing())
        return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=True)
