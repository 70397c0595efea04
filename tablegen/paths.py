"""Where the bundled definitions and templates are, and the cache.

Uses `os.path` because a rebuild with nothing to do cannot afford to import `pathlib`.
"""

import os

PACKAGE = os.path.dirname(os.path.abspath(__file__))
# A wheel carries both folders inside the package; a checkout has them beside it.
_DATA = PACKAGE if os.path.isdir(os.path.join(PACKAGE, "templates")) else os.path.dirname(PACKAGE)
DEFINITIONS = os.path.join(_DATA, "definitions")
TEMPLATES = os.path.join(_DATA, "templates")
MAIN_FILE = "tablegen.yaml"


def bundled() -> list[str]:
    """Return the names of the bundled definitions."""
    names = sorted(os.listdir(DEFINITIONS))
    return [name for name in names if os.path.isfile(os.path.join(DEFINITIONS, name, MAIN_FILE))]


def cache_folder() -> str:
    """Return the folder for what only saves time, and may be lost or unwritable."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("TABLEGEN_CACHE_DIR") or os.path.join(caches, "tablegen")


def main_file(source: str, folder: str = "") -> str | None:
    """Return the file that `source` stands for, seen from `folder`, or None.

    A folder without a main file does not hide bundled definitions of the same name: it is often
    their generated package.
    """
    path = os.path.join(folder, source)
    for candidate in (path, os.path.join(path, MAIN_FILE)):
        if os.path.isfile(candidate):
            return candidate
    return os.path.join(DEFINITIONS, source, MAIN_FILE) if source in bundled() else None
