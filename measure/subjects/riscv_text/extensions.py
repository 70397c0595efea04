"""LLVM's standard extensions: what each implies and excludes, and which widths have it."""

import re
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from measure.llvm import LLVM, expect, in_parallel
from measure.subjects.riscv_text.questions import PROFILES

_TABLES = "llvm/TargetParser/RISCVTargetParserDef.inc"
# Any two or three of these are tried together.
_SUSPECTS = [
    "c",
    "d",
    "f",
    "zca",
    "zcd",
    "zce",
    "zcf",
    "zclsd",
    "zcmp",
    "zcmt",
    "zdinx",
    "zfh",
    "zfinx",
    "zhinxmin",
    "zilsd",
    "zve32x",
    "v",
]


def _accepts(llvm: LLVM, base: str, features: Sequence[str]) -> bool:
    # `zvl*b` alone is refused only because it has no vectors to speak of.
    names = [*features, "zve32x"] if features[0].startswith("zvl") else features
    options = f"-triple=riscv{base[2:]}", "-mattr=" + ",".join(f"+{name}" for name in names)
    done = llvm.attempt("llvm-mc", *options, stdin="nop\n")
    is_refusal = re.search("incompatible|only supported", done.stderr)
    expect(bool(is_refusal) == (done.returncode != 0), f"llvm-mc failed:\n{done.stderr[-500:]}")
    return not is_refusal


def extensions(llvm: LLVM) -> dict[str, Any]:
    """Return the `extensions`, the `profiles`, and the `combinations` that were tried on rv32."""
    tables = Path(llvm.run("llvm-config", "--includedir").strip(), _TABLES).read_text("utf-8")
    ratified = tables.partition("SupportedExperimentalExtensions")[0]
    names = re.findall(r'\{"([^x]\w*)", \{', ratified)
    pairs = re.findall(r'\{"(\w+)"\}, "(\w+)"', tables)

    def with_implied(first: Sequence[str]) -> list[str]:
        found = set(first)
        while more := {implied for name, implied in pairs if name in found} - found:
            found |= more
        return sorted(found)

    def about(name: str) -> dict[str, Any]:
        bases = [base for base in ("rv32", "rv64") if _accepts(llvm, base, [name])]
        return {"implies": [each for each in with_implied([name]) if each != name], "bases": bases}

    def in_profile(name: str) -> list[str]:
        [listed] = re.findall(rf'"{name}", *"rv64(\w+)"', tables)
        return with_implied([re.sub(r"\d+p\d+$", "", each) for each in listed.split("_")])

    tried = [each for size in (2, 3) for each in combinations(_SUSPECTS, size)]
    accepted = in_parallel(lambda each: _accepts(llvm, "rv32", each), tried)
    return {
        "extensions": dict(zip(names, in_parallel(about, names), strict=True)),
        "profiles": {name: in_profile(name) for name in PROFILES},
        "combinations": dict(zip(map(",".join, tried), accepted, strict=True)),
    }
