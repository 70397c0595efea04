import json

import pytest

from tests.support.command import command  # noqa: F401


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def rows(command):  # noqa: F811
    """Runs `disasm`, which must succeed without a word, and returns its JSON objects."""

    def run(*arguments, stdin=b"", status=0, says=""):
        found, output, errors = command("disasm", *arguments, "--format=jsonl", stdin=stdin)
        assert (found, errors if not says or says not in errors else says) == (status, says)
        return list(map(json.loads, output.splitlines()))

    return run
