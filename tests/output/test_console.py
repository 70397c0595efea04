"""Commands whose output goes to a pipe."""

import os
import subprocess
import sys

import pytest

from tests.compare.support import TOY
from tests.support import ROOT


def run(folder, *arguments, stdout):
    env = {**os.environ, "PYTHONPATH": str(ROOT), "TABLEGEN_CACHE_DIR": str(folder / "cache")}
    command = [sys.executable, "-m", "tablegen", *arguments]
    return subprocess.run(command, cwd=folder, env=env, stdout=stdout, stderr=subprocess.PIPE)


@pytest.mark.parametrize(
    "arguments", [("diff", TOY, "--from", "small", "--to", "big"), ("build", TOY, "--check")]
)
def test_a_closed_pipe_does_not_turn_no_into_yes(tmp_path, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(tmp_path, *arguments, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_depfile_that_is_a_pipe_is_written_every_time(tmp_path):
    arguments = ("build", TOY, "--emit", "json", "--depfile", "/dev/stdout")
    for _ in range(2):
        assert b"toy.yaml" in run(tmp_path, *arguments, stdout=subprocess.PIPE).stdout
