"""The generated C against llvm-tblgen's and gperf's: time of a lookup, data and relocations."""

import gzip
import json
import random
import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import tablegen
from benchmarks.llvm import llvm_config, searchable_tables
from benchmarks.measure import ROOT, TABLEGEN, Result, run, skipping
from benchmarks.workload import write_workload

_DRAWS = 1 << 16
_EIGHT_TIMES = 1 / 8
# Two runs of one program differ by this much.
_LEVEL = 1.1
_NUMBERS = "key.n[0], key.n[1], key.n[2], key.n[3]"
_LLVM_PRELUDE = """
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
using namespace llvm;
"""

_LookupKey = tuple[int, ...] | str


@dataclass(frozen=True, slots=True)
class _Side:
    """A compiled table, and the C++ that declares its lookups."""

    name: str
    object: Path
    declarations: str


def measure(work: Path) -> Iterator[Result]:
    """Race the lookups of the workload and of the real MIMG table."""
    for name, race in (("workload", _workload), ("mimg", _mimg), ("gperf", _gperf)):
        with skipping(f"the C lookups of '{name}'"):
            yield from race(work / name)


def _workload(work: Path) -> Iterator[Result]:
    definitions, records = write_workload(15_000, work)
    ours = _ours(work, definitions, "workload", ["ImageTable"])
    fields = (
        "uint32_t Opcode; uint16_t Base; uint8_t Enc, VData, VAddr, Operands; const char *Name;"
    )
    guards = ["BaseOpcodeEnum", "EncodingEnum", "ImageTable"]
    theirs = _llvm(records, f"struct ImageInfo {{ {fields} }};", guards)

    model = tablegen.load(definitions)
    bases, forms = (model.enums[name].members for name in ("BaseOpcodeEnum", "EncodingEnum"))
    rows = cast(Sequence[Any], model.tables["ImageTable"].rows)
    for title, call, keys in (
        (
            "four fields",
            f"getImage({_NUMBERS})",
            [(bases[r[1]], forms[r[2]], *r[3:5]) for r in rows],
        ),
        ("name, in any case", "getImageByName(key.name)", [row[-1] for row in rows]),
    ):
        calls = f"opcode(our_{call})", f"opcode({call})"
        yield from _race(
            f"C lookup, workload, by {title}", (ours, theirs), calls, keys, _EIGHT_TIMES
        )
    yield _data("workload", ours, theirs)
    counts = _relocations(work, ours.object), _relocations(work, theirs.object)
    yield Result("Load-time relocations, workload", theirs.name, "", [counts], 0.001)


def _mimg(work: Path) -> Iterator[Result]:
    """LLVM's side is its own rows and indices, with a table of names in place of the enum's."""
    work.mkdir()
    ours = _ours(work, "amdgpu", "mimg", ["MIMGInfoTable", "MIMGOpcode"])
    enums = tablegen.load("amdgpu").enums
    opcodes, bases, forms = (
        enums[name].members for name in ("MIMGOpcode", "MIMGBaseOpcode", "MIMGEncoding")
    )
    with gzip.open(ROOT / "tests/reference/mimg/llvm22/MIMGInfoTable.jsonl.gz") as stream:
        rows = [json.loads(line) for line in stream]
    keys = [
        (bases[r["BaseOpcode"]], forms[r["MIMGEncoding"]], r["VDataDwords"], r["VAddrDwords"])
        for r in rows
    ]
    lines = [
        f"def {row['Opcode']} : Variant<{opcodes[row['Opcode']]}, {', '.join(map(str, key))}, "
        f"{row['VAddrOperands']}>;\n"
        for row, key in zip(rows, keys, strict=True)
    ]
    (work / "mimg.td").write_text(Path(__file__).with_name("mimg.td").read_text() + "".join(lines))
    structs = """
        struct MIMGInfo { uint16_t Opcode, Base; uint8_t Encoding, VData, VAddr, Operands; };
        struct MIMGName { uint16_t Opcode; const char *Name; };
    """
    theirs = _llvm(work / "mimg.td", structs, ["MIMGInfoTable", "MIMGNames"])

    call, sides = f"getMIMGOpcodeHelper({_NUMBERS})", (ours, theirs)
    calls = f"opcode(our_{call})", f"opcode({call})"
    yield from _race("C lookup, MIMG, by four fields", sides, calls, keys, _EIGHT_TIMES)
    calls = (
        "[&] { our_MIMGOpcode n; return our_MIMGOpcode_from_name(key.name, &n) ? long(n) : -1; }()",
        "opcode(getMIMGByName(key.name))",
    )
    yield from _race("C lookup, MIMG, by exact name", sides, calls, list(opcodes), _EIGHT_TIMES)
    yield _data("MIMG", ours, theirs)


def _gperf(work: Path) -> Iterator[Result]:
    definitions, _ = write_workload(1000, work)
    definitions.write_text(definitions.read_text().replace(", ignore_case: true", ""))
    ours = _ours(work, definitions, "workload", ["ImageTable"])
    rows = cast(Sequence[Any], tablegen.load(definitions).tables["ImageTable"].rows)
    struct = "struct Named { const char *name; uint32_t Opcode; };\n"
    words = "".join(f"{row[-1]}, {row[0]}\n" for row in rows)
    (work / "names.gperf").write_text(f"%{{\n#include <stdint.h>\n%}}\n{struct}%%\n{words}")
    code = run("gperf", "--struct-type", "--readonly-tables", "--includes", work / "names.gperf")
    prototype = 'extern "C" const Named *in_word_set(const char *, size_t);'
    theirs = _Side("gperf", _compile(work / "gperf.c", code), struct + prototype)
    calls = (
        "opcode(our_getImageByName(key.name))",
        "opcode(in_word_set(key.name, strlen(key.name)))",
    )
    names = [row[-1] for row in rows]
    yield from _race("C lookup, 1,000 exact names", (ours, theirs), calls, names, _LEVEL)


def _ours(work: Path, source: str | Path, module: str, guards: Sequence[str]) -> _Side:
    run(*TABLEGEN, "build", source, "-o", work / "out", "--emit", "c", "--c-prefix", "our_")
    (header,) = work.glob(f"out/c/*/{module}.h")
    declarations = f'#include "{header}"\n'
    code = declarations + _sections(header.with_suffix(".inc"), guards, "IMPL")
    return _Side("tablegen", _compile(work / "ours.c", code), declarations)


def _llvm(records: Path, structs: str, guards: Sequence[str]) -> _Side:
    run(*searchable_tables(records))
    output = records.with_suffix(".inc")
    declarations = f"{_LLVM_PRELUDE}{structs}\n{_sections(output, guards, 'DECL')}"
    code = declarations + _sections(output, guards, "IMPL")
    return _Side("llvm-tblgen", _compile(records.with_name("theirs.cpp"), code), declarations)


def _sections(path: Path, guards: Sequence[str], kind: str) -> str:
    return "".join(f"#define GET_{guard}_{kind}\n" for guard in guards) + f'#include "{path}"\n'


def _compile(path: Path, code: str) -> Path:
    path.write_text(code)
    target = path.with_suffix(".o")
    run(
        "cc",
        "-O2",
        "-DNDEBUG",
        "-fPIC",
        "-I",
        llvm_config("--includedir"),
        "-c",
        path,
        "-o",
        target,
    )
    return target


def _race(
    title: str,
    sides: tuple[_Side, _Side],
    calls: tuple[str, str],
    keys: Sequence[_LookupKey],
    target: float,
) -> Iterator[Result]:
    work = sides[0].object.parent
    declarations = "".join(f"{side.declarations}\n" for side in sides)
    (work / "sides.h").write_text(
        f"{declarations}#define OURS {calls[0]}\n#define THEIRS {calls[1]}\n"
    )
    run(
        *("c++", "-O2", "-DNDEBUG", "-I", work, "-I", llvm_config("--includedir")),
        *(Path(__file__).with_name("race.cpp"), sides[0].object, sides[1].object),
        *llvm_config("--ldflags", "--libs", "support").split(),
        f"-o{work}/race",
    )
    generator = random.Random(0)
    drawn = {"hits": generator.choices(keys, k=_DRAWS), "misses": _misses(keys, generator)}
    for kind, asked in drawn.items():
        lines = [
            f"0 0 0 0 {k}" if isinstance(k, str) else "{} {} {} {} -".format(*k) for k in asked
        ]
        (work / "keys").write_text("\n".join(lines))
        times = list(map(float, run(work / "race", kind, work / "keys").split()))
        samples = list(zip(times[::2], times[1::2], strict=True))
        yield Result(f"{title}: {kind}", sides[1].name, "ns", samples, target)


def _misses(keys: Sequence[_LookupKey], generator: random.Random) -> list[_LookupKey]:
    """Return near misses: a name with one letter changed, or fields from different rows."""

    def near() -> _LookupKey:
        key = generator.choice(keys)
        if isinstance(key, str):
            at = generator.randrange(len(key))
            return (
                key[:at] + generator.choice(string.ascii_uppercase + string.digits) + key[at + 1 :]
            )
        return tuple(cast(int, generator.choice(keys)[part]) for part in range(len(key)))

    taken = {str(key).upper() for key in keys}
    misses: list[_LookupKey] = []
    while len(misses) < _DRAWS:
        if str(key := near()).upper() not in taken:
            misses.append(key)
    return misses


def _data(table: str, ours: _Side, theirs: _Side) -> Result:
    def kibibytes(side: _Side) -> float:
        sizes = re.findall(r"^\.(?:ro)?data\S*\s+(\d+)", run("size", "-A", side.object), re.M)
        return sum(map(int, sizes)) / 1024

    return Result(f"C data, {table}", theirs.name, "KiB", [(kibibytes(ours), kibibytes(theirs))], 1)


def _relocations(work: Path, compiled: Path) -> int:
    run("cc", "-shared", "-nostdlib", compiled, "-o", work / "library.so")
    return run("readelf", "--relocs", "--wide", work / "library.so").count(" R_")
