"""The bits of each image format, written apart from the definitions so that they can check those.

Every case is packed by these and must give llvm-mc's bytes.
"""

from collections.abc import Mapping, Sequence

from measure.compare import Row

# A field is `name=high:low`. The pieces of a split one are joined by `+`, least significant first.
_GFX6 = (
    "dmask=11:8 unorm=12 glc=13 da=14 r128=15 tfe=16 lwe=17 op=24:18 slc=25 "
    "vaddr=39:32 vdata=47:40 srsrc=52:48 ssamp=57:53"
)
_GFX9 = _GFX6.replace("r128", "a16") + " d16=63"
_GFX10 = (
    "nsa=2:1 dim=5:3 dlc=7 dmask=11:8 unorm=12 glc=13 r128=15 tfe=16 lwe=17 op=24:18+0 slc=25 "
    "vaddr0=39:32 vdata=47:40 srsrc=52:48 ssamp=57:53 a16=62 d16=63"
)
_GFX11 = (
    "nsa=0 dim=4:2 unorm=7 dmask=11:8 slc=12 dlc=13 glc=14 r128=15 a16=16 d16=17 op=25:18 "
    "vaddr0=39:32 vdata=47:40 srsrc=52:48 tfe=53 lwe=54 ssamp=62:58"
)
_GFX12 = (
    "dim=2:0 r128=4 d16=5 a16=6 op=21:14 dmask=25:22 vdata=39:32 rsrc=49:41 scope=51:50 th=54:52"
)


def _addresses(first: int, count: int) -> str:
    """Return address fields of a byte each, from bit 64 on."""
    return "".join(f" vaddr{first + n}={71 + 8 * n}:{64 + 8 * n}" for n in range(count))


def _layout(cpus: list[str], size: int, marker: int, text: str) -> Row:
    """`marker` is the value of bits 31:26. The other bits that no field holds are 0."""
    fields = {}
    for name, pieces in (field.split("=") for field in text.split()):
        ends = (piece.split(":") for piece in pieces.split("+"))
        fields[name] = [{"hi": int(end[0]), "lo": int(end[-1])} for end in ends]
    fixed = [{"hi": 31, "lo": 26, "value": marker}]
    taken = [*fixed, *(piece for pieces in fields.values() for piece in pieces)]
    for bit in range(8 * size):
        if not any(piece["lo"] <= bit <= piece["hi"] for piece in taken):
            if len(fixed) > 1 and fixed[-1]["hi"] == bit - 1:
                fixed[-1]["hi"] = bit
            else:
                fixed.append({"hi": bit, "lo": bit, "value": 0})
    return {
        "cpus": cpus,
        "bytes": size,
        "extra_dwords_field": "nsa" if "nsa" in fields else None,
        "fixed": sorted(fixed, key=lambda run: run["lo"]),
        "fields": dict(sorted(fields.items(), key=lambda field: field[1][0]["lo"])),
    }


LAYOUTS = {
    "gfx6": _layout(["gfx600", "gfx700"], 8, 0x3C, _GFX6),
    "gfx8": _layout(["gfx803"], 8, 0x3C, _GFX6 + " d16=63"),
    "gfx9": _layout(["gfx900"], 8, 0x3C, _GFX9),
    "gfx90a": _layout(["gfx90a"], 8, 0x3C, _GFX9.replace("tfe", "acc") + " scc=7"),
    "gfx10": _layout(["gfx1010", "gfx1030"], 8, 0x3C, _GFX10 + _addresses(1, 12)),
    "gfx11": _layout(["gfx1100"], 8, 0x3C, _GFX11 + _addresses(1, 4)),
    "gfx12_vimage": _layout(
        ["gfx1200"], 12, 0x34, _GFX12 + " tfe=55 vaddr4=63:56" + _addresses(0, 4)
    ),
    "gfx12_vsample": _layout(
        ["gfx1200"], 12, 0x39, _GFX12 + " tfe=3 unorm=13 lwe=40 samp=63:55" + _addresses(0, 4)
    ),
}
# The processors that stand for the rest, and their generations.
REFERENCE_CPUS = {cpu: int(cpu[3:-2]) for layout in LAYOUTS.values() for cpu in layout["cpus"]}


def word_of(code: str) -> int:
    """Return bytes in hex as the one integer that they are."""
    return int.from_bytes(bytes.fromhex(code), "little")


def size_of(layout: Row, fields: Mapping[str, int]) -> int:
    return int(layout["bytes"] + 4 * fields.get(layout["extra_dwords_field"], 0))


def pack(layout: Row, fields: Mapping[str, int]) -> str:
    """Return the bytes of an instruction, in hex."""
    word: int = sum(run["value"] << run["lo"] for run in layout["fixed"])
    for name, value in fields.items():
        for piece in layout["fields"][name]:
            width = piece["hi"] - piece["lo"] + 1
            word |= (value & (1 << width) - 1) << piece["lo"]
            value >>= width
    return word.to_bytes(size_of(layout, fields), "little").hex()


def read(word: int, pieces: Sequence[Mapping[str, int]]) -> int:
    """Return the value of a field."""
    value = 0
    for piece in reversed(pieces):
        width = piece["hi"] - piece["lo"] + 1
        value = value << width | word >> piece["lo"] & (1 << width) - 1
    return value
