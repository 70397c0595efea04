"""The MIMG tables inside LLVM's AMDGPU libraries, read through its own lookups."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, expect

OLDEST = 9
EXCERPT = "gfx8_atomics_excerpt.jsonl"
AT_TOP = {EXCERPT: 9}

# The one-byte fields of each row in AMDGPUBaseInfo.h, in order, and the first release with each.
BASE_FIELDS = {
    **dict.fromkeys(["Store", "Atomic", "AtomicX2", "Sampler", "Gather4"], 9),
    "NumExtraArgs": 9,
    "Gradients": 9,
    "G16": 15,
    "Coordinates": 9,
    "LodOrClampOrMip": 9,
    "HasD16": 9,
    "MSAA": 15,
    "BVH": 15,
    "A16": 19,
    "NoReturn": 19,
    "PointSampleAccel": 22,
}
DIM_FIELDS = {"NumCoords": 9, "NumGradients": 9, "MSAA": 15, "DA": 9, "Encoding": 9}
INFO_FIELDS = {"VDataDwords": 9, "VAddrDwords": 9, "VAddrOperands": 15}
MAPPINGS = {
    "LZ": ("L", "LZ"),
    "MIP": ("MIP", "NONMIP"),
    "Bias": ("Bias", "NoBias"),
    "Offset": ("Offset", "NoOffset"),
    "G16": ("G", "G16"),
}
KEY = ("BaseOpcode", "MIMGEncoding", "VDataDwords", "VAddrDwords")

Dump = dict[str, list[list[str]]]


def _dump(llvm: LLVM) -> Dump:
    # Static only: beside libLLVM.so, the archives would register their options twice.
    parts = ("amdgpudesc", "amdgpuinfo", "amdgpuutils")
    libraries = llvm.run("llvm-config", "--link-static", "--libs", *parts).split()
    source = Path(__file__).with_name("dump_tables.cpp").read_text(encoding="utf-8")
    dump: Dump = defaultdict(list)
    for line in llvm.run_cpp(
        source, *libraries, "-lpthread", "-ldl", "-lz", "-ltinfo"
    ).splitlines():
        kind, *words = line.split()
        dump[kind].append(words)
    return dump


def _rows(dump: Dump, table: str) -> Iterator[tuple[int, bytes]]:
    """Yield the key and the bytes of each row, in the table's order."""
    for count, (key, position, data, *_) in enumerate(dump[table]):
        expect(int(position) == count, f"the lookup of the {table} table misses a row")
        yield int(key), bytes.fromhex(data)


def _fields(release: int, known: dict[str, int], rows: list[bytes]) -> list[Row]:
    """Name the bytes of each row. One beyond the known fields that is ever set is `byte_N`."""
    names = [name for name, since in known.items() if since <= release]
    columns = dict(enumerate(names))
    for at in range(len(names), len(rows[0])):
        columns |= {at: f"byte_{at}"} if any(row[at] for row in rows) else {}
    numbers = ("Num", "Encoding", "VData", "VAddr", "byte_")
    return [
        {
            name: row[at] if name.startswith(numbers) else bool(row[at])
            for at, name in columns.items()
        }
        for row in rows
    ]


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")


# The libraries hold no names of enum members, so those follow from the names of the variants.
def _base_name(variant: str) -> str:
    return re.sub(r"(_V\d+.*|(_n?sa)?_gfx\d+)$", "", variant)


def _encoding_name(variant: str, variants: set[str]) -> str:
    found = re.search(r"(_nsa)?_gfx(\w+)$", variant)
    if found is None:
        return "MIMGEncGfx8" if variant.endswith("_vi") else "MIMGEncGfx6"
    has_nsa_twin = f"IMAGE_LOAD_V1_V2_nsa_gfx{found[2]}" in variants
    return f"MIMGEncGfx{found[2]}" + ("NSA" if found[1] else "Default" * has_nsa_twin)


def _dim_name(suffix: str) -> str:
    words = [word if word[0].isdigit() else word.capitalize() for word in suffix.split("_")]
    return "AMDGPUDim" + "".join(words).replace("MsaaArray", "ArrayMsaa")


def _check_lookups(dump: Dump, names: dict[int, str], variants: list[Row]) -> None:
    """The tests take a lookup to give the first row with its key, so see that LLVM's do."""
    first = {tuple(map(row.get, KEY)): row["Opcode"] for row in reversed(variants)}
    by_name = {row["Opcode"]: row for row in variants}
    for opcode, *found in dump["Lookup"]:
        base, encoding, data, address = map(by_name[names[int(opcode)]].get, KEY)
        wanted = [first.get((base, encoding, size, address)) for size in (data, *range(6))]
        same = [names.get(int(number)) for number in found] == wanted
        expect(same, f"a lookup from {names[int(opcode)]} does not give the first row with its key")


@cache
def measure(llvm: LLVM) -> Answers:
    dump = _dump(llvm)
    names = {int(number): name for number, name in dump["Name"]}
    every_name, infos = set(names.values()), list(_rows(dump, "Info"))
    known_layout = all(len(row) == 8 and _number(row[:2]) == opcode for opcode, row in infos)
    expect(known_layout, "MIMGInfo has other fields now: see AMDGPUBaseInfo.h and dump_tables.cpp")
    bases = {_number(row[2:4]): _base_name(names[opcode]) for opcode, row in infos}
    encodings = {row[4]: _encoding_name(names[opcode], every_name) for opcode, row in infos}
    dims = {int(key): _dim_name(suffix) for key, _, _, suffix in dump["Dim"]}

    sizes = _fields(llvm.release, INFO_FIELDS, [row[5:] for _, row in infos])
    variants = [
        {"Opcode": names[opcode], "BaseOpcode": bases[_number(row[2:4])]}
        | {"MIMGEncoding": encodings[row[4]], **own}
        for (opcode, row), own in zip(infos, sizes, strict=True)
    ]
    _check_lookups(dump, names, variants)
    base_rows, dim_rows = dict(_rows(dump, "Base")), dict(_rows(dump, "Dim"))
    flags = _fields(llvm.release, BASE_FIELDS, [row[4:] for row in base_rows.values()])
    counts = _fields(llvm.release, DIM_FIELDS, [row[4:-8] for row in dim_rows.values()])
    enums = {"MIMGBaseOpcode": bases, "MIMGEncoding": encodings, "MIMGDim": dims}
    answers: Answers = {
        "MIMGInfoTable.jsonl": variants,
        "MIMGBaseOpcodesTable.jsonl": [
            {"BaseOpcode": bases[key], **own} for key, own in zip(base_rows, flags, strict=True)
        ],
        "MIMGDimInfoTable.jsonl": [
            {"Dim": dims[int(key)], **own, "AsmSuffix": suffix}
            for (key, _, _, suffix), own in zip(dump["Dim"], counts, strict=True)
        ],
        "enums.json": {enum: {own[n]: n for n in sorted(own)} for enum, own in enums.items()},
        "opcode_numbers.json": {name: number for number, name in names.items()},
    }
    for kind, (source, target) in MAPPINGS.items():
        rows = [{source: bases[k], target: bases[_number(row[4:])]} for k, row in _rows(dump, kind)]
        answers |= {f"MIMG{kind}MappingTable.jsonl": rows} if rows else {}
    words: dict[str, dict[str, list[int]]] = defaultdict(dict)
    for base, dim, *dwords in dump["Address"]:
        words[bases[int(base)]][dims[int(dim)]] = list(map(int, dwords))
    if words:
        answers["addr_sizes.jsonl"] = [{"BaseOpcode": b, "AddrWords": w} for b, w in words.items()]
    if llvm.release == AT_TOP[EXCERPT]:
        answers[EXCERPT] = [
            {"index": index, **row}
            for index, row in enumerate(variants)
            if row["MIMGEncoding"] == "MIMGEncGfx8"
        ]
    return answers


def _address_sizes(rows: list[Row]) -> list[Row]:
    return [
        {"BaseOpcode": row["BaseOpcode"], "Dim": dim, "IsA16": a16, "IsG16Supported": g16}
        | {"value": dwords[a16 + 2 * g16]}
        for row in rows
        for dim, dwords in row["AddrWords"].items()
        for a16, g16 in product((False, True), repeat=2)
    ]


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    a_variant = {row["BaseOpcode"]: row["Opcode"] for row in ours.rows("MIMGInfoTable")}
    new = "no row for the instruction in amdgpu/mimg/"

    def base_rule(row: Row, column: str | None) -> str:
        base = row["BaseOpcode"]
        return ours.rule("MIMGBaseOpcode", base, column) if base in a_variant else new

    @cache
    def expansion(base: str) -> str:
        return ours.rule("MIMGVariant", a_variant[base]) if base in a_variant else new

    def variant_rule(row: Row, _: str | None) -> str:
        return expansion(row["BaseOpcode"])

    def table(name: str, key: str, instruction: str, rule: Any) -> Comparison:
        theirs = answers.get(f"{name}.jsonl", [])
        return Comparison(name, ours.rows(name), theirs, [key], instruction, rule, ordered=True)

    yield table("MIMGBaseOpcodesTable", "BaseOpcode", "BaseOpcode", base_rule)
    yield table("MIMGInfoTable", "Opcode", "BaseOpcode", variant_rule)
    yield table("MIMGDimInfoTable", "Dim", "Dim", "amdgpu/mimg/dimensions.yaml")
    for kind, (source, _) in MAPPINGS.items():
        rule = f"{kind.lower()}_mappings in amdgpu/mimg/mappings.yaml"
        yield table(f"MIMG{kind}MappingTable", source, source, rule)
    yield Comparison(
        "getAddrSizeMIMGOp",
        ours.rows("getAddrSizeMIMGOp"),
        _address_sizes(answers.get("addr_sizes.jsonl", [])),
        ("BaseOpcode", "Dim", "IsA16", "IsG16Supported"),
        "BaseOpcode",
        "getAddrSizeMIMGOp in amdgpu/mimg/dimensions.yaml",
    )
