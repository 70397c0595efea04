"""`tablegen docs` writes one page, the same wherever it runs, and spares other files."""

import shutil

from tests.compare.support import TOY
from tests.support import run_tablegen


def test_the_page_depends_on_the_definitions_alone(tmp_path):
    shutil.copy(TOY, tmp_path)
    first = run_tablegen("docs", "toy.yaml", "-o", "a", cwd=tmp_path, env={"PYTHONHASHSEED": "1"})
    assert (first.returncode, first.stdout) == (0, "a/index.html\n")
    run_tablegen("docs", TOY, "-o", tmp_path / "b", env={"PYTHONHASHSEED": "2"})
    assert (tmp_path / "a/index.html").read_bytes() == (tmp_path / "b/index.html").read_bytes()


def test_a_page_that_is_not_ours_needs_force(tmp_path):
    page = tmp_path / "index.html"
    page.write_text("mine")
    assert run_tablegen("docs", TOY, "-o", tmp_path).returncode == 2
    assert page.read_text() == "mine"
    assert run_tablegen("docs", TOY, "-o", tmp_path, "--force", "-D", "release=1").returncode == 0
    assert "release=1" in page.read_text(encoding="utf-8")
