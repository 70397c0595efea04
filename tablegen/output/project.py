"""A user's project: its name, and what `tablegen build` builds when it is given no source."""

import keyword
import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablegen import paths
from tablegen.diagnostics import TablegenError, error, suggest
from tablegen.output.package import DEFAULT_FOLDER, DEFAULT_FORMATS

PYPROJECT = "pyproject.toml"


@dataclass(frozen=True, slots=True)
class Job:
    """One source, and how to build it."""

    source: str
    output: str = DEFAULT_FOLDER
    emit: Sequence[str] = DEFAULT_FORMATS
    c_prefix: str = ""
    templates: Sequence[str] = ()
    parameters: Mapping[str, str | int] = field(default_factory=dict)
    strict: bool = False
    flat: bool = False


# For each key: the type of its value, that of the items in it, and how a message says so.
_Shape = tuple[type, tuple[type, ...], str]
_TEXT: _Shape = (str, (str,), "a string")
_TEXTS: _Shape = (list, (str,), "a list of strings")
_FLAG: _Shape = (bool, (bool,), "true or false")
_SETTINGS: dict[str, _Shape] = {
    "output": _TEXT,
    "emit": _TEXTS,
    "c-prefix": _TEXT,
    "templates": _TEXTS,
    "parameters": (dict, (str, int), "a table of strings, integers and booleans"),
    "strict": _FLAG,
    "flat": _FLAG,
}
_SOURCES: _Shape = (list, (str, dict), "a list of strings and tables")


def package_name(folder: str) -> str:
    """Return a name, legal in every output, for the package of a new project in `folder`."""
    words = re.findall(r"[a-z0-9]+", os.path.basename(os.path.abspath(folder)).lower())
    name = "_".join(words)
    # A package named like one of Python's own could not be imported, or would hide it.
    taken = keyword.iskeyword(name) or name in sys.stdlib_module_names or name == "tablegen"
    return name if name.isidentifier() and not taken else "_".join(["isa", *words])


def project_jobs() -> list[Job]:
    """Return the jobs of the working directory's `[tool.tablegen]`, else of its main file."""
    section = _section()
    if section is None:
        if os.path.isfile(paths.MAIN_FILE):
            return [Job(paths.MAIN_FILE)]
        raise error(
            f"nothing to build: found no {paths.MAIN_FILE}, and no [tool.tablegen] in {PYPROJECT}",
            None,
            "name a source, as in 'tablegen build amdgpu', or start one with 'tablegen init DIR'",
        )
    shared = _checked(section, "sources", _SOURCES)
    entries = [{"source": e} if isinstance(e, str) else e for e in shared.pop("sources")]
    return [Job(**shared | _checked(entry, "source", _TEXT)) for entry in entries]


def _section() -> dict[str, Any] | None:
    import tomllib

    try:
        with open(PYPROJECT, encoding="utf-8-sig") as stream:
            tools = tomllib.loads(stream.read()).get("tool")
    except FileNotFoundError:
        return None
    except OSError as failure:
        raise error(f"cannot read {PYPROJECT}: {failure.strerror}") from None
    except (ValueError, RecursionError) as failure:
        raise error(f"cannot read {PYPROJECT}: {failure}") from None
    section = tools.get("tablegen") if isinstance(tools, dict) else None
    if section is not None and not isinstance(section, dict):
        raise _mistake("it must be a table")
    return section


def _checked(table: dict[str, Any], required: str, its_shape: _Shape) -> dict[str, Any]:
    """Return the settings in `table`, under the names that `Job` gives them."""
    shapes = {required: its_shape, **_SETTINGS}
    for key, value in table.items():
        if key not in shapes:
            raise _mistake(f"unknown key '{key}'{suggest(key, shapes)}")
        outer, inner, wanted = shapes[key]
        items = value if isinstance(value, list) else [value]
        items = list(value.values()) if isinstance(value, dict) else items
        if not isinstance(value, outer) or not all(isinstance(item, inner) for item in items):
            raise _mistake(f"'{key}' must be {wanted}")
        if any(isinstance(item, str) and "\0" in item for item in items):
            raise _mistake(f"'{key}' holds a null character")
    if not table.get(required):
        raise _mistake(f"'{required}' is missing or empty")
    return {key.replace("-", "_"): value for key, value in table.items()}


def _mistake(message: str) -> TablegenError:
    return error(f"in [tool.tablegen] of {PYPROJECT}: {message}")
