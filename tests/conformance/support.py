"""LLVM's answers, put together as the tables that span several releases hold them."""

from functools import cache

from measure.folders import load_folder
from tests.support import REFERENCE, reference


def releases_of(folder):
    """Return the releases that have a subfolder of answers."""
    return sorted(int(path.name[4:]) for path in (REFERENCE / folder).glob("llvm*"))


@cache
def processor_features():
    """Map each processor to its features in the last release that knows it."""
    found = {}
    for release in releases_of("processors"):
        found |= reference(f"processors/llvm{release}/features.json")
    return dict(sorted(found.items()))


@cache
def memory_model_targets(release):
    """Map each processor and mode that a release has, as `cpu` or `cpu+mode`, to its rows."""
    answers = load_folder("memory_model").read(release)
    return {target: answers[file] for target, file in answers["targets.json"].items()}
