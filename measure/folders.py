"""Finds the folders of `tests/reference/`, and reads and writes their answers.

A folder takes part by having a script, `measure/subjects/<folder>/measure.py`, which defines:

    measure(llvm: LLVM) -> Answers
        Asks LLVM. The keys are file names: `*.json` for any JSON value, and `*.jsonl` for a list of
        rows. An answer with another name is compared, but never stored.
    compare(answers: Answers, ours: Ours) -> Iterable[Comparison]
        Sets them beside our tables, and needs no LLVM.
    OLDEST: int
        The first release that it can measure.
    AT_TOP: dict[str, int], if it likes
        An answer is stored as `llvm<release>/<name>.gz`. This maps patterns of names to a release
        whose answers are stored in the folder itself.
"""

import gzip
import importlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from measure.compare import ROOT, Comparison, Ours
from measure.llvm import LLVM

Answers = dict[str, Any]

REFERENCE = ROOT / "tests" / "reference"
_SUBJECTS = Path(__file__).with_name("subjects")


@dataclass(frozen=True)
class Folder:
    """A folder, and what its script defines."""

    path: Path
    measure: Callable[[LLVM], Answers]
    compare: Callable[[Answers, Ours], Iterable[Comparison]]
    oldest: int
    at_top: dict[str, int]

    def _is_at_top(self, name: str, release: int) -> bool:
        return any(fnmatch(name, each) and own == release for each, own in self.at_top.items())

    def files(self, release: int) -> list[Path]:
        """Return the stored answers of a release."""
        top = [file for file in self.path.glob("*.gz") if self._is_at_top(file.stem, release)]
        return sorted([*top, *self.path.glob(f"llvm{release}/*.gz")])

    def read(self, release: int) -> Answers:
        """Return what `write` stored."""
        answers = {}
        for file in self.files(release):
            text = gzip.decompress(file.read_bytes()).decode()
            rows = file.stem.endswith(".jsonl")
            answers[file.stem] = (
                list(map(json.loads, text.splitlines())) if rows else json.loads(text)
            )
        return answers

    def write(self, release: int, answers: Answers) -> None:
        """Replace the stored answers of a release. A file whose content is the same stays."""
        stale = set(self.files(release))
        stored = self.read(release)
        for name, answer in answers.items():
            if name.endswith((".json", ".jsonl")):
                folder = "" if self._is_at_top(name, release) else f"llvm{release}"
                file = self.path / folder / f"{name}.gz"
                stale.discard(file)
                if json.dumps(stored.get(name)) != json.dumps(answer):
                    rows = answer if name.endswith(".jsonl") else [answer]
                    text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
                    file.parent.mkdir(exist_ok=True)
                    file.write_bytes(gzip.compress(text.encode(), mtime=0))
        for file in stale:
            file.unlink()


def folder_names() -> list[str]:
    """Return the name of each folder that has a script."""
    return sorted(script.parent.name for script in _SUBJECTS.glob("*/measure.py"))


def load_folder(name: str) -> Folder:
    """Import a folder's script."""
    script = importlib.import_module(f"measure.subjects.{name}.measure")
    at_top = getattr(script, "AT_TOP", {})
    return Folder(REFERENCE / name, script.measure, script.compare, script.OLDEST, at_top)
