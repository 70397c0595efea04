import pytest


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    """Keep what builds remember out of the user's own cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLEGEN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
