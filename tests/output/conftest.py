import pytest


@pytest.fixture
def in_tmp_path(tmp_path, monkeypatch):
    """Work in an empty folder whose name has a space and an accent."""
    folder = tmp_path / "my café"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder
