from pathlib import Path

import pytest

from tests.emit.python.support import build, imported


@pytest.fixture(scope="package")
def package(tmp_path_factory):
    text = Path(__file__).with_name("kinds.yaml").read_text(encoding="utf-8")
    return build(tmp_path_factory.mktemp("kinds"), text)


@pytest.fixture(scope="package")
def base(package):
    return imported(package, "base")


@pytest.fixture(scope="package")
def isa(package):
    return imported(package, "import_")
