"""A build that uses a second core gives just what one core gives."""

import os
import shutil
import signal
import time
from pathlib import Path

import pytest

from tablegen.output import package
from tablegen.output.beside import beside
from tests.support import ROOT
from tests.support.command import command  # noqa: F401

TOY = ROOT / "tests/instructions/timed.yaml"


def test_the_work_is_done_in_another_process():
    with beside(os.getpid) as result:
        child = result()
    assert child not in (None, os.getpid())
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


@pytest.mark.parametrize("work", [lambda: 1 / 0, lambda: os.kill(os.getpid(), signal.SIGKILL)])
def test_a_failure_there_gives_none_and_prints_nothing(work, capfd):
    with beside(work) as result:
        assert result() is None
    assert capfd.readouterr() == ("", "")


def test_work_that_nobody_waits_for_is_ended(monkeypatch):
    children, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: children.append(fork()) or children[0])
    with beside(lambda: time.sleep(3600)):
        os.kill(children[0], 0)
    with pytest.raises(ProcessLookupError):
        os.kill(children[0], 0)


def test_no_room_for_a_process_gives_none(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    with beside(os.getpid) as result:
        assert result() is None


@pytest.fixture
def both_ways(command, monkeypatch):  # noqa: F811
    """Builds on one core and on two. Returns the outcome, and whether the second core's counted."""
    monkeypatch.setattr(package, "FORMS_WORTH_A_CORE", 0)
    here, render_set = [], package.render_set
    monkeypatch.setattr("tablegen.emit.render_set", lambda *a: here.append(1) or render_set(*a))

    def build(cores, *arguments):
        monkeypatch.setattr(package, "has_another_core", lambda: cores > 1)
        shutil.rmtree("out", ignore_errors=True)
        here.clear()
        said = command("build", *arguments, "-o", "out", "--depfile", "out/rule.d")
        return said, {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}

    def run(*arguments):
        alone = build(1, *arguments)
        assert build(2, *arguments) == alone
        return alone[0], not here

    return run


def test_the_files_and_the_depfile_are_the_same(both_ways):
    assert both_ways(TOY, "--emit", "c,python,json") == ((0, "", ""), True)
    assert "decoder.c" in Path("out/rule.d").read_text()


def test_an_error_in_the_set_is_reported(both_ways):
    Path("own/c/isa").mkdir(parents=True)
    Path("own/c/isa/isa.h.jinja").write_text("{{ nothing }}")
    (status, _, errors), counted = both_ways(TOY, "--templates", "own")
    assert (status, counted) == (2, False)
    assert "'nothing' is undefined" in errors


def test_errors_in_the_set_and_in_the_tables_are_reported_together(both_ways):
    text = "constants: {A: =1 // 0}\ninstruction_set: {instructions: [{name: x, layout: No}]}"
    Path("set.yaml").write_text(text)
    (status, _, errors), _ = both_ways("set.yaml")
    assert (status, errors.count("error:")) == (2, 2)


def test_a_warning_from_there_is_not_lost(both_ways, monkeypatch):
    from tablegen.emit.c import instructions

    def warning(model, *rest, render=instructions.render_instructions):
        model.log.add("look", None)
        return render(model, *rest)

    monkeypatch.setattr(instructions, "render_instructions", warning)
    assert both_ways(TOY) == ((0, "", "tablegen: warning: look\n"), False)
