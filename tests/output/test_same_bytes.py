"""The outputs depend on the definitions alone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import jinja2
import markupsafe
import pytest
import yaml

import tablegen
from tests.output.support import OUT, TOY, edit, tree, write
from tests.support import ROOT, run_tablegen

pytestmark = pytest.mark.usefixtures("in_tmp_path")


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    """Return definitions that use much of the language, and their build in this process."""
    folder = tmp_path_factory.mktemp("varied") / "définitions"
    write(TOY, folder)
    edit(folder / "toy/tablegen.yaml", "[ops]", "[riscv, ops]")
    edit(folder / "toy/ops/rows.yaml", "add", "addé")
    # Letters of Unicode 15 and 16, which older Pythons take for unprintable, and one that is.
    edit(
        folder / "toy/ops/tablegen.yaml",
        "of: Toy,",
        'of: Toy, doc: "\U0001fae8 \U0001fae9 \u200e",',
    )
    tablegen.build(folder / "toy", folder / "out", emit=["c", "python", "json"])
    return folder / "toy", tree(folder / "out")


EVERYTHING = ("-o", "out", "--emit", "c,python,json")


def test_the_bytes_do_not_depend_on_seed_locale_or_folder(varied):
    source, expected = varied
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    shutil.copytree(source, "elsewhere/toy")
    for env, cwd, name in [
        ({"PYTHONHASHSEED": "1", **ascii_only}, Path(), source),
        ({"PYTHONHASHSEED": "2", "LC_ALL": "C.UTF-8"}, Path("elsewhere/toy"), "."),
    ]:
        assert run_tablegen("build", name, *EVERYTHING, env=env, cwd=cwd).stderr == ""
        assert tree(cwd / "out") == expected


def other_pythons():
    """Return a working interpreter of each other supported version, from the path or pyenv."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    found = []
    for minor in set(range(11, 20)) - {sys.version_info.minor}:
        name = f"python3.{minor}"
        candidates = filter(None, [*pyenv.glob(f"versions/*/bin/{name}"), shutil.which(name)])
        works = (
            c for c in candidates if not subprocess.run([c, "-V"], capture_output=True).returncode
        )
        found += filter(None, [next(works, None)])
    return found


def test_the_bytes_do_not_depend_on_the_python_version(varied):
    source, expected = varied
    # The libraries' compiled parts are for this version only, so the others use the plain ones.
    script = "import yaml, tablegen.cli; yaml.CBaseLoader = yaml.BaseLoader; tablegen.cli.main()"
    Path("libraries").mkdir()
    for library in (yaml, jinja2, markupsafe):
        Path("libraries", library.__name__).symlink_to(library.__path__[0])
    env = {**os.environ, "PYTHONPATH": f"{ROOT}{os.pathsep}libraries"}
    for python in other_pythons() or pytest.skip("no other version of Python is installed"):
        subprocess.run([python, "-c", script, "build", source, *EVERYTHING], env=env, check=True)
        assert tree(OUT) == expected
        shutil.rmtree(OUT)
