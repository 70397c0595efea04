"""The bundled definitions, evaluated once for all the tests of a process.

A test file that uses them belongs in the first group of `TOGETHER`, in tests/conftest.py.
"""

from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import tablegen
from tablegen import paths
from tablegen.evaluate import load
from tablegen.evaluate.instructions import ambiguities


class Evaluated(NamedTuple):
    """A valid model, and the arguments of its search for lines with two meanings."""

    model: tablegen.Model
    searched: tuple


@cache
def evaluated(name):
    """Return all of some bundled definitions, with the default of each parameter."""
    model = load(name)
    with mock.patch.object(ambiguities, "Rivalries", wraps=ambiguities.Rivalries) as search:
        model.validate()
    search.assert_called_once()
    return Evaluated(model, search.call_args.args)


@cache
def _of_release(llvm):
    return load("amdgpu", {"llvm": llvm})


def amdgpu(llvm=None):
    """Return AMDGPU as a release of LLVM has it."""
    model = evaluated("amdgpu").model
    return model if llvm in (None, model.parameters["llvm"].value) else _of_release(llvm)


def _load_shared(source, parameters, *, strict=False):
    assert not strict
    name = Path(paths.main_file(source)).resolve().parent.relative_to(paths.DEFINITIONS).as_posix()
    if not parameters:
        return evaluated(name).model
    assert (name, *parameters) == ("amdgpu", "llvm")
    return amdgpu(int(parameters["llvm"]))


@contextmanager
def commands_share_models():
    """Give these models to `build`, `query` and `diff`, when they run in this process."""
    with (
        mock.patch("tablegen.cli.build.load", _load_shared),
        mock.patch("tablegen.cli.query.load", _load_shared),
        mock.patch("tablegen.compare.sides.load", _load_shared),
    ):
        yield
