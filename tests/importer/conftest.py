from functools import cache

import pytest

from tests.importer.small_targets import import_target


@pytest.fixture(autouse=True)
def _in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def imported(tmp_path_factory):
    """Gives the import of a target in `targets/`, which is made once. Tests must not change it."""
    return cache(lambda name: import_target(name, tmp_path_factory.mktemp(name)))
