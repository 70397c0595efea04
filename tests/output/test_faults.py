"""After any fault each output is whole, old or new, and the next build repairs the rest."""

import errno
import itertools
import multiprocessing
import os
import resource
import signal
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from tablegen.diagnostics import TablegenError
from tablegen.output.writer import write_files
from tests.output.support import OUT, outputs, tree, write

pytestmark = pytest.mark.usefixtures("in_tmp_path")

OLD = {"same": "0", "c/edited": "old" * 9000, "c/gone/a": "1", "turns": "file"}
NEW = {"same": "0", "c/edited": "new" * 9000, "python/added": "2", "turns/folder": "3"}
THIRD = {"same": "0", "other": "4"}
FINISHED, REFUSED, INTERRUPTED, CRASHED, NOT_REACHED = range(5)


def start(action):
    """Run `action` in a child, which exits with what it returns, or with how it failed."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child:
        return child
    status = CRASHED
    try:
        status = action() or FINISHED
    except TablegenError as failure:
        os.write(2, str(failure).encode())
        status = REFUSED
    except KeyboardInterrupt:
        status = INTERRUPTED
    finally:
        os._exit(status)


def wait(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def build(files, folder=OUT, owner="ops"):
    write_files(folder, files, owner=owner)


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def interrupt():
    raise KeyboardInterrupt


def fill_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def build_with_fault(folder, fault, step):
    """Build NEW, with `fault` at the file operation numbered `step`."""
    steps = itertools.count()

    def hook(event, _):
        if (
            event in ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir")
            and next(steps) == step
        ):
            fault()

    sys.addaudithook(hook)
    build(NEW, folder)
    return NOT_REACHED if next(steps) <= step else FINISHED


@pytest.mark.parametrize(
    ("fault", "outcome"), [(kill, -signal.SIGKILL), (interrupt, INTERRUPTED), (fill_disk, REFUSED)]
)
def test_a_fault_at_each_step(fault, outcome):
    # This process may be large by now, and forking it hundreds of times would take minutes.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        fresh.submit(check_each_step, fault, outcome).result()


def check_each_step(fault, outcome):
    repairs = {"old": OLD, "new": NEW, "third": THIRD}
    for name, files in repairs.items():
        build(files, f"clean/{name}")
    outcomes = []
    for step, (name, files) in ((n, repair) for n in range(200) for repair in repairs.items()):
        folder = Path(f"{step}-{name}")
        build(OLD, folder)
        write({"c/mine": "kept"}, folder)
        outcomes.append(wait(start(lambda f=folder, n=step: build_with_fault(f, fault, n))))
        if outcomes[-1] == NOT_REACHED:
            break
        found = outputs(folder)
        assert found.pop("c/mine") == "kept"
        assert found.keys() >= OLD.keys() & NEW.keys()
        assert all(text in (OLD.get(path), NEW.get(path)) for path, text in found.items())
        build(files, folder)
        assert tree(folder) == tree(f"clean/{name}") | {"c/mine": "kept"}
    assert set(outcomes) - {FINISHED} == {outcome, NOT_REACHED}
    assert outcomes.count(outcome) > 50


def test_a_write_that_stops_half_way_changes_nothing(capfd):
    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        build(NEW)

    build(OLD)
    before = tree(OUT)
    assert wait(start(limited)) == REFUSED
    assert capfd.readouterr().err == "tablegen: error: cannot write 'out/c/edited': File too large"
    assert tree(OUT) == before


def test_a_read_only_folder(capfd):
    def unprivileged(files):
        if os.geteuid() == 0:
            os.setuid(65534)
        build(files)

    build(OLD)
    before = tree(OUT)
    OUT.chmod(0o555)
    assert wait(start(lambda: unprivileged(OLD))) == FINISHED
    assert wait(start(lambda: unprivileged(NEW))) == REFUSED
    OUT.chmod(0o755)
    assert capfd.readouterr().err == "tablegen: error: cannot write to 'out': Permission denied"
    assert tree(OUT) == before


def test_builds_at_once_take_turns():
    def again_and_again(files, owner):
        for _ in range(30):
            build(files, owner=owner)

    jobs = [(OLD, "ops"), (NEW, "ops"), (THIRD, "ops"), ({"c/neighbour": "5"}, "other")]
    children = [start(lambda job=job: again_and_again(*job)) for job in jobs]
    assert [wait(child) for child in children] == [FINISHED] * len(jobs)
    found = outputs(OUT)
    assert found.pop("c/neighbour") == "5"
    assert found in (OLD, NEW, THIRD)
    assert not write_files(OUT, found, owner="ops")
