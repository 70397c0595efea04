import pytest

from tests.programs.support import loaded
from tests.support.command import command  # noqa: F401


@pytest.fixture(autouse=True)
def _committed_sets(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for module in ("cli.machine", "tools.code_file", "tools.programs"):
        monkeypatch.setattr(f"tablegen.{module}.runnable", lambda name, *_: loaded(name))
