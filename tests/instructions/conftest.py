import io
import shutil
import sys
from pathlib import Path

import pytest

from tablegen.cli import main


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """A copy of toy.yaml. The tests of one file share it, and so its build in the cache."""
    return shutil.copy(Path(__file__).with_name("toy.yaml"), tmp_path_factory.mktemp("toy"))


@pytest.fixture
def command(capsysbinary, monkeypatch, tmp_path):
    """Runs a command in an empty folder, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main(list(map(str, arguments)))
        return status, *(
            each.decode(errors="surrogateescape") for each in capsysbinary.readouterr()
        )

    return run
