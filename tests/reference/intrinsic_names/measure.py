"""Ask LLVM's library which intrinsic each doubtful name is.

Run from the top of the checkout: `python -m tests.reference.intrinsic_names.measure 22`.
"""

import ctypes
import gzip
import json
import sys
from pathlib import Path

from tests.support import reference

SUFFIXES = [".", ".v4f32.f32", "x"]
OTHERS = ["llvm.amdgcn..rcp", "llvm.amdgcn.RCP", "llvm.amdgcn.zzz.f32"]


def doubtful_names(names):
    """Yield each name, each with suffixes, and each cut short at and just inside its words."""
    for name in names:
        yield name
        yield from (name + suffix for suffix in SUFFIXES)
        for dot in (at for at, character in enumerate(name) if character == "."):
            yield from (name[:dot], name[: dot + 2], name[: dot + 2] + ".f32")


def measure(release):
    library = ctypes.CDLL(f"libLLVM-{release}.so")
    library.LLVMLookupIntrinsicID.argtypes = [ctypes.c_char_p, ctypes.c_size_t]

    def number(name):
        return library.LLVMLookupIntrinsicID(name.encode(), len(name))

    names = [row["name"] for row in reference(f"intrinsics/llvm{release}.jsonl")]
    found = {0: None} | {number(name): name for name in names}
    asked = sorted({*doubtful_names(names), *OTHERS})
    answers = {name: found[number(name)] for name in asked if name.startswith("llvm.amdgcn")}
    text = json.dumps(answers, indent=0) + "\n"
    path = Path(__file__).with_name(f"llvm{release}.json.gz")
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    measure(int(sys.argv[1]))
