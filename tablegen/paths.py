"""Where the bundled definitions and templates are, and how a path is found and spelled.

Uses `os.path` because a rebuild with nothing to do cannot afford to import `pathlib`.
"""

import os

PACKAGE = os.path.dirname(os.path.abspath(__file__))
# A wheel carries these folders inside the package; a checkout has them beside it.
DATA = PACKAGE if os.path.isdir(os.path.join(PACKAGE, "templates")) else os.path.dirname(PACKAGE)
DEFINITIONS = os.path.join(DATA, "definitions")
TEMPLATES = os.path.join(DATA, "templates")
MAIN_FILE = "tablegen.yaml"
# What a checkout has in place of a file that Git LFS has not fetched.
LFS_POINTER = "version https://git-lfs.github.com/spec/"
LFS_ADVICE = "it is only a Git LFS pointer; 'git lfs pull' gets the file, or 'git lfs fetch --all'"


def bundled() -> list[str]:
    """Return the names of the bundled definitions."""
    names = sorted(os.listdir(DEFINITIONS))
    return [name for name in names if os.path.isfile(os.path.join(DEFINITIONS, name, MAIN_FILE))]


def shortest(path: str) -> str:
    """Spell a path for messages: without `..`, and from the working folder if it is below that."""
    short = os.path.normpath(path).removeprefix(os.path.join(os.getcwd(), ""))
    return short if os.path.realpath(short) == os.path.realpath(path) else path


def absolute(path: str) -> str:
    """Spell a path from the root, and through its links unless a `..` comes after one."""
    plain = os.path.abspath(path)
    if ".." not in path.split(os.sep) or os.path.realpath(plain) == os.path.realpath(path):
        return plain
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


def main_file(source: str, path: str | None = None) -> str | None:
    """Return the file that `source` stands for, or None. It is at `path`, if that is given.

    A folder without a main file does not hide bundled definitions of the same name: it is often
    their generated package.
    """
    if found := _file_at(path or source):
        return found
    return os.path.join(DEFINITIONS, source, MAIN_FILE) if source in bundled() else None


def beside(file: str, name: str) -> tuple[str, str]:
    """Return where to look for what `file` calls `name`: the likelier place, then the other.

    The two differ if a link leads to `file`. What lies beside its target counts, unless it is
    missing, or is also beside the link. So a sandbox of links reads as files do.
    """
    folder = os.path.dirname(file)
    by_link = os.path.normpath(os.path.join(folder, name))
    by_target = os.path.join(os.path.dirname(os.path.realpath(file)), name)
    here, there = _file_at(by_link), _file_at(by_target)
    if there and not (here and os.path.samefile(here, there)):
        folder, name = os.path.split(by_target)
        return os.path.join(os.path.realpath(folder), name), by_link
    return by_link, by_target


def _file_at(path: str) -> str | None:
    return next(filter(os.path.isfile, (path, os.path.join(path, MAIN_FILE))), None)


def source_name(main: str, path: str) -> str:
    """Name one file as `source_names` does."""
    return source_names((main, path))[1]


def source_names(files: tuple[str, ...]) -> list[str]:
    """Name each file from the first one's folder or, if only it is bundled, from the bundle's.

    No name says where a link leads, not even that of a file which was found beside a link's target.
    """
    files = tuple(map(os.path.abspath, files))
    bundle, home = os.path.join(DEFINITIONS, ""), os.path.dirname(files[0])
    links = {file: target for file in files if (target := os.path.realpath(file)) != file}
    names = []
    for file in files:
        if file.startswith(bundle) and not files[0].startswith(bundle):
            name = os.path.relpath(file, bundle)
        else:
            name = os.path.relpath(file, home)
            if ".." in name and file not in links:
                for link, target in links.items():
                    way = os.path.relpath(file, os.path.dirname(target))
                    other = os.path.relpath(os.path.join(os.path.dirname(link), way), home)
                    name = min(name, other, key=lambda each: each.count(".."))
        names.append(name.replace(os.sep, "/"))
    return names
