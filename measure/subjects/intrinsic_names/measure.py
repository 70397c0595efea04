"""Which intrinsic LLVM's library takes each doubtful name for."""

from collections.abc import Iterator

from measure.compare import Comparison, Ours
from measure.folders import Answers
from measure.llvm import LLVM
from measure.subjects.intrinsics.signatures import signatures

OLDEST = 19
_SUFFIXES = (".", ".v4f32.f32", "x")
_OTHERS = ("llvm.amdgcn..rcp", "llvm.amdgcn.RCP", "llvm.amdgcn.zzz.f32")
_PROGRAM = r"""
#include "llvm-c/Core.h"
#include <cstdio>
#include <cstring>

int main() {
  static const char *const names[] = {NAMES};
  for (const char *name : names)
    printf("%u\n", LLVMLookupIntrinsicID(name, strlen(name)));
}
"""


def _doubtful_names(names: list[str]) -> Iterator[str]:
    """Yield each name, each with suffixes, and each cut short at and just inside its words."""
    for name in names:
        yield name
        yield from (name + suffix for suffix in _SUFFIXES)
        for dot in (at for at, character in enumerate(name) if character == "."):
            yield from (name[:dot], name[: dot + 2], name[: dot + 2] + ".f32")


def measure(llvm: LLVM) -> Answers:
    names = [row["name"] for row in signatures(llvm)]
    asked = sorted(n for n in {*_doubtful_names(names), *_OTHERS} if n.startswith("llvm.amdgcn"))
    program = _PROGRAM.replace("NAMES", ",\n".join(f'"{name}"' for name in asked))
    libraries = llvm.run("llvm-config", "--link-shared", "--libs").split()
    numbers = dict(zip(asked, llvm.run_cpp(program, *libraries).split(), strict=True))
    intrinsics = {numbers[name]: name for name in names}
    return {"names.json": {name: intrinsics.get(number) for name, number in numbers.items()}}


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    own = []
    if "Intrinsics" in ours.model().tables:
        found = {n: ours.module("intrinsics").lookup_intrinsic(n) for n in answers["names.json"]}
        own = [{"name": name, "is": row and row.name} for name, row in found.items()]
    theirs = [{"name": name, "is": found} for name, found in answers["names.json"].items()]
    rule = "Intrinsics, and amdgpu/intrinsics/lookup.py.jinja"
    yield Comparison("lookupIntrinsic", own, theirs, ["name"], "name", rule)
