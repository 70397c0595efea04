"""The list, kept in an output folder, of the files that one package wrote there.

It is in the format of `sha256sum`, and holds nothing of the machine, so it can be committed.
Other lines are ignored: after a merge conflict the entries of both sides still count.
"""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tablegen.text import printable

FOLDER = ".tablegen"
_SUFFIX = ".sha256"
_LINE = re.compile(r"^([0-9a-f]{64})  (.+)$", re.MULTILINE)


class ManifestEntry(NamedTuple):
    """A file, by its path in the output folder, and the digest of what was written to it."""

    name: str
    digest: str

    @staticmethod
    def of(name: str, content: bytes) -> "ManifestEntry":
        """Return the entry of a file that holds `content`."""
        return ManifestEntry(name, hashlib.sha256(content).hexdigest())


def name_of(owner: str) -> str:
    """Return the path of the manifest of `owner` in an output folder."""
    return f"{FOLDER}/{owner}{_SUFFIX}"


def is_output_name(name: str) -> bool:
    """Say whether `name` is a plain relative path that a manifest can list."""
    parts = name.split("/")
    plain = printable(name) == name and "\\" not in name and not {"", ".", ".."} & set(parts)
    return plain and not parts[0].lower().startswith(FOLDER)


def read_all(folder: Path) -> dict[str, set[ManifestEntry]]:
    """Return the entries of every manifest in `folder`, by owner."""
    found = {}
    for path in sorted((folder / FOLDER).glob(f"*{_SUFFIX}")):
        lines = _LINE.findall(path.read_text(encoding="utf-8", errors="replace"))
        found[path.stem] = {
            ManifestEntry(name, digest) for digest, name in lines if is_output_name(name)
        }
    return found


def dumps(entries: Iterable[ManifestEntry]) -> bytes:
    """Return the content of a manifest."""
    return "".join(f"{digest}  {name}\n" for name, digest in sorted(entries)).encode()
