import compileall
import gc
import os

import pytest

from tests.support import ROOT

# The models that tests share hold millions of objects, which the collector would keep walking.
gc.set_threshold(2_000_000, 20, 50)
# Prints the stack of a trap. See `SANITIZERS` in tests/support/c_side.py.
os.environ.setdefault("ASAN_OPTIONS", "handle_sigill=1")

# Files that share what takes long to make, so that one worker should run them all. A file is in the
# first group that has a start of its path.
TOGETHER = {
    "evaluated models": (
        "tests/conformance/test_diff.py",
        "tests/conformance/test_porting.py",
        "tests/conformance/test_unambiguous.py",
        "tests/site/test_bundled.py",
        "tests/site/test_pasting.py",
        "tests/site/test_bundled_finding.py",
        "tests/test_docs.py",
        "tests/test_generated.py",
    ),
    "compiled output": ("tests/conformance/", "tests/examples/"),
}


def pytest_sessionstart():
    # Under PYTHONDONTWRITEBYTECODE, each of hundreds of commands would compile the package anew.
    compileall.compile_dir(ROOT / "tablegen", quiet=2)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """Make `--dist loadfile` take each group of `TOGETHER` for one file."""
    from xdist.scheduler import LoadFileScheduling

    class ByGroup(LoadFileScheduling):
        def _split_scope(self, nodeid):
            groups = (name for name, starts in TOGETHER.items() if nodeid.startswith(starts))
            return next(groups, super()._split_scope(nodeid))

    return ByGroup(config, log) if config.getoption("dist") == "loadfile" else None


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    """Keep what builds remember out of the user's own cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLEGEN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="module")
def _keep_what_survives():
    """Spare the collector all that a file leaves behind, which is mostly shared models."""
    yield
    gc.collect()
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--update", action="store_true", help="rewrite diagnostics and public names")


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)
