"""Prints the names that the standard headers of C take, by asking the compiler about each.

python -m measure.c_library > tablegen/emit/c/library.txt
"""

import re
import subprocess
import tempfile
import textwrap
from collections.abc import Collection
from pathlib import Path

_HEADERS = """assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal
    stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads
    time uchar wchar wctype"""
_INCLUDES = "".join(f"#include <{name}.h>\n" for name in _HEADERS.split())
_NAME = r"\b[A-Za-z]\w*"


def _gcc(source: str, *flags: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text(_INCLUDES + source, encoding="utf-8")
        command = ["gcc", "-std=gnu17", "-w", *flags, "probe.c"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def _refused(names: Collection[str], declaration: str) -> set[str]:
    """Return the names that cannot stand for `@`."""
    lines = "".join(f'#line 1 "{name}"\n{declaration.replace("@", name)}\n' for name in names)
    errors = _gcc(lines, "-fsyntax-only").stderr
    return set(re.findall(rf"^({_NAME}):1:\d+: error", errors, re.MULTILINE))


def main() -> None:
    """Print three paragraphs, each of which starts with a comment."""
    defined = re.findall(rf"^#define ({_NAME})(\(| \1$)?", _gcc("", "-E", "-dM").stdout, re.M)
    macros = {name for name, kind in defined if not kind}
    names = sorted(set(re.findall(_NAME, _gcc("", "-E", "-P").stdout)) - macros)
    declared = _refused(names, "enum { @ };") | {"gets"}  # C11 dropped it.
    others = _refused(names, "struct @ { int x; };") | {n for n, kind in defined if kind == "("}
    for comment, found in (
        ("Made by measure/c_library.py, with GCC and glibc. Macros, which clash anywhere.", macros),
        ("Functions, variables and types, which clash outside a struct.", declared),
        (
            "Tags and macros with arguments, which clash with types and functions.",
            others - declared,
        ),
    ):
        print(f"# {comment}", *textwrap.wrap(" ".join(sorted(found)), 100), "", sep="\n")


if __name__ == "__main__":
    main()
