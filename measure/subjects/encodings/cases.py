"""Draws random image instructions: their text, and the fields that the text should give."""

import random
from collections import defaultdict
from typing import NamedTuple

from measure.compare import Row
from measure.folders import Answers
from measure.subjects.encodings.layouts import LAYOUTS, REFERENCE_CPUS, size_of

_HINTS = {
    "LOAD": {"NT": 1, "HT": 2, "LU": 3, "NT_RT": 4, "RT_NT": 5, "NT_HT": 6},
    "STORE": {"NT": 1, "HT": 2, "WB": 3, "NT_RT": 4, "RT_NT": 5, "NT_HT": 6, "NT_WB": 7},
    "ATOMIC": {"RETURN": 1, "NT": 2, "NT_RETURN": 3, "CASCADE_RT": 4, "CASCADE_NT": 6},
}
_SCOPES = ("CU", "SE", "DEV", "SYS")
_ADDRESS_SLOTS = {10: 13, 11: 5, 12: 4}
# The dwords of each part of a ray's address.
RAY_PARTS = {
    "IMAGE_BVH_INTERSECT_RAY": [1, 1, 3, 3, 3],
    "IMAGE_BVH_INTERSECT_RAY_a16": [1, 1, 3, 3],
    "IMAGE_BVH64_INTERSECT_RAY": [2, 1, 3, 3, 3],
    "IMAGE_BVH64_INTERSECT_RAY_a16": [2, 1, 3, 3],
    "IMAGE_BVH_DUAL_INTERSECT_RAY": [2, 2, 3, 3, 2],
    "IMAGE_BVH8_INTERSECT_RAY": [2, 2, 3, 3, 1],
}
# The one-bit modifiers, as they are printed before and after the cache policy of GFX12.
_EARLY_FLAGS = ("unorm", "glc", "slc", "dlc", "scc")
_LATE_FLAGS = ("r128", "a16", "tfe", "lwe", "da", "d16")


class Data(NamedTuple):
    """The size of an instruction's data, and the modifiers that decide it."""

    dmask: int
    tfe: bool
    d16: bool
    dwords: int


class Case(NamedTuple):
    """What follows the mnemonic, the name of the format, and every field but `op`."""

    operands: str
    format: str
    fields: dict[str, int]


def _legal_dmasks(base: Row) -> list[int]:
    if base["Gather4"]:
        return [1, 2, 4, 8]
    returns_nothing = base["Sampler"] and base["NoReturn"]
    return [1, 3, 15] if base["Atomic"] or returns_nothing else list(range(16))


class Drawer:
    """Draws from the instructions in one release's MIMG tables."""

    def __init__(self, tables: Answers, rng: random.Random) -> None:
        self.rng = rng
        # A no-return atomic is written as the returning one is.
        self.bases = [
            base
            for base in tables["MIMGBaseOpcodesTable.jsonl"]
            if not base["BaseOpcode"].endswith("_NORTN")
            and (not base["BVH"] or base["BaseOpcode"] in RAY_PARTS)
        ]
        self._dims = tables["MIMGDimInfoTable.jsonl"]
        self._dwords = {row["BaseOpcode"]: row["AddrWords"] for row in tables["addr_sizes.jsonl"]}
        self._data_sizes: dict[str, set[int]] = defaultdict(set)
        self._ranges: dict[str, set[int]] = defaultdict(set)
        for variant in tables["MIMGInfoTable.jsonl"]:
            self._data_sizes[variant["BaseOpcode"]].add(variant["VDataDwords"])
            if variant["VAddrOperands"] == 1:
                self._ranges[variant["BaseOpcode"]].add(variant["VAddrDwords"])

    def data(self, cpu: str, base: Row, legal: bool = True) -> Data:
        """Draw a size that some variant has, and modifiers that give it, or that are wrong."""
        rng, sizes = self.rng, sorted(self._data_sizes[base["BaseOpcode"]])
        if base["BVH"]:
            return Data(0b1111, False, False, sizes[-1])
        while True:
            dmask = rng.choice(_legal_dmasks(base) if legal or rng.random() < 0.55 else range(16))
            tfe = cpu != "gfx90a" and rng.random() < 0.3
            d16 = base["HasD16"] and REFERENCE_CPUS[cpu] >= 8 and rng.random() < 0.4
            lanes = 4 if base["Gather4"] else max(1, dmask.bit_count())
            dwords = ((lanes + 1) // 2 if d16 and REFERENCE_CPUS[cpu] >= 9 else lanes) + tfe
            dwords = 0 if sizes == [0] else dwords
            if not legal and (dmask in _legal_dmasks(base) or rng.random() < 0.2):
                dwords = rng.choice([n for n in sizes if 0 < abs(n - dwords) <= 2] or [-1])
            if dwords in sizes:
                return Data(dmask, tfe, d16, dwords)

    def case(self, cpu: str, base: Row, data: Data, plain: bool = False) -> Case:
        """Draw the rest. A `plain` instruction has no optional modifier."""
        generation = REFERENCE_CPUS[cpu]
        formats = [name for name, layout in LAYOUTS.items() if cpu in layout["cpus"]]
        format_ = formats[-1] if base["Sampler"] or base["MSAA"] else formats[0]
        layout = LAYOUTS[format_]
        fields = dict.fromkeys(layout["fields"], 0) | {"dmask": data.dmask}
        nsa = generation >= 12 or (generation >= 10 and not plain and self.rng.random() < 0.5)
        if base["BVH"]:
            parts = RAY_PARTS[base["BaseOpcode"]]
            parts = [sum(parts)] if not nsa else [1] * sum(parts) if generation == 10 else parts
            fields |= {"r128": 1, "a16": int(base["A16"])} | (
                {"unorm": 1} if generation < 12 else {}
            )
            modifiers = ["a16"] * base["A16"]
        else:
            fields |= {flag: 1 for flag, on in (("tfe", data.tfe), ("d16", data.d16)) if on}
            for flag in (*_EARLY_FLAGS, "r128", "a16", "lwe", "da", "acc"):
                if flag in fields and not plain:
                    fields[flag] = int(self.rng.random() < 0.3)
            parts, dimension = self._address(generation, base, fields, nsa)
            policy = self._cache_policy(base, fields) if "th" in fields and not plain else []
            modifiers = [f"dmask:{data.dmask:#x}", *dimension, *filter(fields.get, _EARLY_FLAGS)]
            modifiers += [*policy, *filter(fields.get, _LATE_FLAGS)]
        if "nsa" in fields:
            fields["nsa"] = (len(parts) + 2) // 4
        operands = self._registers(cpu, base, fields, data.dwords, parts)
        bits = 8 * size_of(layout, fields)
        present = {n: value for n, value in fields.items() if layout["fields"][n][0]["lo"] < bits}
        return Case(" ".join([", ".join(operands), *modifiers]), format_, present)

    def _address(
        self, generation: int, base: Row, fields: dict[str, int], nsa: bool
    ) -> tuple[list[int], list[str]]:
        """Return the registers of each operand of the address, and any `dim` modifier."""
        name = base["BaseOpcode"]
        if generation < 10:
            return [self.rng.choice(sorted(self._ranges[name]))], []
        takes_samples = not base["Sampler"] and not base["LodOrClampOrMip"]
        allowed = [True] if base["MSAA"] else [False, takes_samples]
        dim = self.rng.choice([dim for dim in self._dims if dim["MSAA"] in allowed])
        fields["dim"] = dim["Encoding"]
        dwords = self._dwords[name][dim["Dim"]][2 + fields["a16"]]
        slots = min(dwords, _ADDRESS_SLOTS[generation]) if nsa else 1
        parts = [1] * (slots - 1) + [dwords - slots + 1]
        if not nsa and 5 <= dwords <= 7 and self.rng.random() < 0.15:
            parts = [8]
        return parts, [f"dim:SQ_RSRC_IMG_{dim['AsmSuffix']}"]

    def _cache_policy(self, base: Row, fields: dict[str, int]) -> list[str]:
        kind = "ATOMIC" if base["Atomic"] else "STORE" if base["Store"] else "LOAD"
        scope, modifiers = self.rng.choice([0, 0, 1, 2, 3]), []
        if self.rng.random() < 0.6 and not (base["Sampler"] and base["NoReturn"]):
            hint, fields["th"] = self.rng.choice(list(_HINTS[kind].items()))
            # llvm-mc takes hint 3 at system scope only as BYPASS, which atomics lack.
            if fields["th"] == scope == 3 and kind == "ATOMIC":
                scope = self.rng.randrange(3)
            elif fields["th"] == scope == 3:
                hint = "BYPASS"
            elif hint.startswith("CASCADE"):
                scope = self.rng.choice([2, 3])
            modifiers.append(f"th:TH_{kind}_{hint}")
        fields["scope"] = scope
        return modifiers + [f"scope:SCOPE_{_SCOPES[scope]}"] * (scope > 0)

    def _registers(
        self, cpu: str, base: Row, fields: dict[str, int], data: int, parts: list[int]
    ) -> list[str]:
        def registers(field: str, count: int, file: str = "v") -> str:
            step = 4 if file == "s" else 2 if cpu == "gfx90a" and count > 1 else 1
            first = self.rng.randrange(0, (100 if file == "s" else 256) - count + 1, step)
            fields[field] = first // 4 if field in ("srsrc", "ssamp") else first
            return f"{file}{first}" if count == 1 else f"{file}[{first}:{first + count - 1}]"

        address = [
            registers("vaddr" if "vaddr" in fields else f"vaddr{slot}", count)
            for slot, count in enumerate(parts)
        ]
        resource, sampler = ("srsrc", "ssamp") if "srsrc" in fields else ("rsrc", "samp")
        return [
            registers("vdata", data, "a" if fields.get("acc") else "v") if data else "off",
            address[0] if len(address) == 1 else f"[{', '.join(address)}]",
            registers(resource, 4 if base["BVH"] else 8, "s"),
            *([registers(sampler, 4, "s")] if base["Sampler"] else []),
        ]
