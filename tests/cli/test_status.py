"""A long command says on a terminal what it is doing, and elsewhere nothing."""

import io
import os
import pty
import select
import sys
import termios
import time
from contextlib import ExitStack

import pytest

import tablegen
from tablegen import progress
from tablegen.cli import main, status
from tablegen.cli.machine import read_input
from tablegen.diagnostics import error
from tablegen.tools.programs.assembler import Assembler
from tests.compare.support import TOY

ERASE = "\r\x1b[K"


class Terminal:
    def __init__(self):
        self._screen, self.descriptor = pty.openpty()
        termios.tcsetwinsize(self.descriptor, (24, 40))
        self.seen = ""

    def read(self, seconds):
        while select.select([self._screen], [], [], seconds)[0]:
            self.seen += os.read(self._screen, 4096).decode()
            if seconds:
                break
        return self.seen

    def wait_for(self, text):
        give_up = time.monotonic() + 60
        while text not in self.read(1):
            assert time.monotonic() < give_up, self.seen


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs a function as a command whose errors go to a terminal, and returns what that got."""
    monkeypatch.setattr(status, "PATIENCE", 0)
    monkeypatch.setattr(status, "TICK", 0.001)
    monkeypatch.setenv("TERM", "xterm")

    def run(work, output="terminal"):
        terminal = Terminal()
        monkeypatch.setattr("tablegen.cli.schema.run", lambda _: work(terminal) or 0)
        reader, writer = os.pipe()
        target = {"terminal": terminal.descriptor, "pipe": writer}.get(output, tmp_path / "out")
        with ExitStack() as undo, monkeypatch.context() as patch:
            for name, path in (("stderr", terminal.descriptor), ("stdout", target)):
                stream = open(path, "w", closefd=not isinstance(path, int))  # noqa: SIM115
                patch.setattr(sys, name, undo.enter_context(stream))
            if output == "memory":
                patch.setattr(sys, "stdout", io.StringIO())
            assert main(["schema"]) == 0
        os.write(terminal.descriptor, b"$")
        terminal.wait_for("$")
        for descriptor in (reader, writer, terminal.descriptor, terminal._screen):
            os.close(descriptor)
        return terminal.seen.removesuffix("$")

    return run


@pytest.mark.parametrize("output", ["terminal", "file"])
def test_the_innermost_work_is_shown_with_its_share_and_then_erased(run, output):
    def work(terminal):
        terminal.wait_for(f"{ERASE}tablegen: working (")
        with progress.going_through("counting", "abcd") as each:
            for share, _ in zip((25, 50, 75, 100), each, strict=True):
                terminal.wait_for(f"tablegen: counting, {share}% (")

    assert run(work, output).endswith(ERASE)


def test_a_status_never_shares_a_line_with_output(run):
    def work(terminal):
        for write in (print, lambda text: print(text, file=sys.stderr), in_two_parts):
            terminal.seen = terminal.read(0) + "|"
            with progress.doing(f"step {len(terminal.seen)}") as activity:
                terminal.wait_for(activity.what)
                write("result")

    def in_two_parts(text):
        for part in (text[:3], text[3:] + "\n"):
            sys.stdout.buffer.write(part.encode())
            sys.stdout.flush()
            time.sleep(0.05)

    assert run(work).replace("|", "").count(f"{ERASE}result\r\n") == 3


def test_a_status_fits_the_terminal(run):
    def work(terminal):
        with progress.doing("x" * 100):
            terminal.wait_for("xxx")

    assert max(map(len, run(work).split(ERASE))) == 39


@pytest.mark.parametrize("output", ["pipe", "memory"])
def test_nothing_is_shown_if_a_program_reads_the_output(run, output):
    assert run(lambda _: time.sleep(0.05), output) == ""


def test_nothing_is_shown_for_quick_work(run, monkeypatch):
    monkeypatch.setattr(status, "PATIENCE", 3600)
    assert run(lambda _: time.sleep(0.05)) == ""


def test_nothing_is_shown_while_someone_may_be_typing(run, monkeypatch):
    class Keyboard:
        def __init__(self, terminal):
            self.buffer, self._terminal = self, terminal

        def read(self):
            while not self._terminal.read(1).endswith(ERASE):
                assert self._terminal.seen.count(ERASE) < 1000
            assert progress.current() == ""

    def work(terminal):
        terminal.wait_for("working")
        monkeypatch.setattr(sys, "stdin", Keyboard(terminal))
        read_input("-")

    assert run(work).endswith(ERASE)


def test_a_build_says_what_it_is_at(tmp_path, monkeypatch):
    said, doing = [], progress.doing
    monkeypatch.setattr(progress, "doing", lambda *a: said.append(a[0]) or doing(*a))
    assert main(["build", str(TOY), "-o", str(tmp_path)]) == 0
    assert said == ["working", "working out the definitions", "writing the C", "writing the Python"]


def test_the_assembler_says_how_far_it_is(monkeypatch):
    said = []
    monkeypatch.setattr(Assembler, "_warning", lambda *_: said.append(progress.current()))
    tablegen.assemble("riscv", ".macro m\n.warning\n.endm\nm\nnop\nnop\nnop\nm", on="rv32")
    assert said == ["assembling, 50%", "assembling, 100%"]


def test_the_importer_says_how_much_it_has_read(monkeypatch, tmp_path):
    def read_half(stream, name):
        stream.raw.read(2)
        raise error(progress.current())

    monkeypatch.setattr("tablegen.cli.import_.read_records", read_half)
    (tmp_path / "records").write_text("abcd")
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    assert main(["import", str(tmp_path / "records"), "-o", str(tmp_path / "out")]) == 2
    assert "reading records, 50%" in sys.stderr.getvalue()


def test_a_listing_says_how_far_it_is(monkeypatch, tmp_path):
    said = []

    class Output(io.StringIO):
        def writelines(self, pieces):
            said.extend(progress.current() for _ in pieces)

    (tmp_path / "code").write_bytes(bytes.fromhex("0505") * 8192)
    monkeypatch.setattr(sys, "stdout", Output())
    assert main(["disasm", "riscv", str(tmp_path / "code"), "--on=rv64gc"]) == 0
    assert said == [f"listing rv64gc, {share}%" for share in (0, 25, 50, 75)]
