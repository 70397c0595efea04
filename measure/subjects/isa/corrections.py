"""Where AMD's manuals and XML say more than LLVM, or something else.

The rules go by LLVM's text, so they share nothing with the definitions that they check.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from measure.compare import Row
from measure.subjects.isa import census, views

Sets = dict[str, set[str]]
KEYS = ("reads", "writes", "effects")
CDNA3 = {"gfx942", "gfx950", "gfx9-4-generic"}

# What LLVM rejects and we take: the processors, the text and the bytes. The opcodes are AMD's.
ONLY_AMDS = [
    (CDNA3, "s_set_valu_coexec_mode 1", "01009fbf"),
    (CDNA3, "v_readfirstlane_b32_e64 s1, v2", "010042d102010000"),
    (CDNA3, "v_swap_b32_e64 v1, v2", "010091d102010000"),
    (CDNA3, "v_accvgpr_mov_b32_e64 a1, a2", "010092d102010000"),
    ({"gfx1100", "gfx1150", "gfx1200"}, "v_readfirstlane_b32_e64 s1, v2", "010082d502010000"),
]
# On CDNA 3 and 4, AMD's names for instructions that LLVM calls otherwise.
AMDS_NAMES = {f"v_mad_mix{end}": f"v_fma_mix{end}" for end in ("_f32", "lo_f16", "hi_f16")}

# Mnemonics, and the changes to LLVM's lists. `result` is the first register of the text.
CHANGES = {
    # The result is added to, or kept in part or under a condition.
    r"s_cmovk?_.*|v_pk_fmac_f16|v_cvt_pkaccum_u8_f32|v_ashr_pk_.*": "reads +result",
    r"s_subvector_loop_.*": "writes +result",
    # m0 says which register is meant.
    r"s_movrels_.*": "reads +any_s",
    r"v_movrels_b32": "reads +any_v",
    r"s_movrel(d|sd_2)_.*": "reads +result +any_s, writes +any_s -result",
    r"v_movrel(d|sd|sd_2)_b32|v_swaprel_b32": "reads +result +any_v +exec, writes +any_v",
    r"s_set_gpr_idx_o(n|ff)": "reads +any_v +any_a +m0, writes +any_v +any_a",
    # They change a part of m0 or of the mode.
    r"s_set_gpr_idx_mode": "reads +m0",
    r"s_set_vgpr_msb": "reads +mode",
    r"s_setvskip": "reads +mode, writes +mode -scc",
    # m0 says where the attribute lies.
    r"v_interp_p2_f16": "reads +m0",
    # The stack of forks is in the scalar registers, and its depth in the mode.
    r"s_cbranch_(._fork|join)": "reads +exec +mode +any_s, writes +exec +mode, effects +branch",
    r"s_cbranch_._fork": "writes +any_s",
    r"s_rfe_.*": "effects +return",
    r"s_endpgm.*": "effects +exit",
    r"s_trap": "reads +tba, writes +ttmp[0:0] +ttmp[1:1], effects +trap",
    r"s_code_end|v_illegal": "effects +trap -return",
    r"s_barrier(_signal.*|_wait|_leave)?": "effects +barrier",
    # LLVM gives these effects only so that no access is moved across them.
    r"s_wait.*|s_wakeup": "effects -load -store",
}


def is_memory(row: Row) -> bool:
    return not row["format"].startswith(("SOP", "VOP", "VINT"))


def uses(instruction: Any) -> Sets:
    """Return the three sets of an instruction that we have decoded, spelt as in the census."""
    found = {key: set(names) for key, names in views.uses(instruction).items()}
    for key in ("reads", "writes"):
        for it in getattr(instruction, key):
            if it.access.ANY in it.access:
                found[key] ^= {f"{it.file.name}[0:{it.size - 1}]", f"any_{it.file.name}"}
    return found


def agrees(row: Row, instruction: Any) -> bool:
    """Say whether an instruction uses what its row should. A memory instruction may use more."""
    found = uses(instruction)
    return not lacking(row, found) if is_memory(row) else found == corrected(row)


def with_amds(printed: dict[str, set[str]]) -> dict[str, set[str]]:
    """Return the mnemonics of each processor, with those that only AMD lists."""
    names = {cpu: set(each) for cpu, each in printed.items()}
    for cpus, text, _ in ONLY_AMDS:
        for cpu in cpus & names.keys():
            names[cpu].add(census.plain_mnemonics(text)[0])
    return names


def corrected(row: Row) -> Sets:
    """Return the three sets that a row of the census should have."""
    sets = {key: set(row[key]) for key in KEYS}
    for changes in _changes(row):
        for key, *words in map(str.split, changes.split(",")):
            for word in words:
                name = _first_register(row["text"]) if word[1:] == "result" else word[1:]
                (sets[key].add if word[0] == "+" else sets[key].discard)(name)
    return sets


def lacking(row: Row, found: Sets) -> set[tuple[str, object]]:
    """Return what LLVM rightly says of a memory instruction, and `found` does not hold."""
    text, least = row["text"], {key: _singly(row[key]) for key in KEYS}
    # An export reads no memory, and a prefetch changes none.
    if row["format"] == "EXP":
        least["effects"].discard("load")
    if "prefetch" in row["mnemonic"]:
        least["effects"].discard("store")
    # From GFX9 on, m0 no longer limits an address in the local data share.
    is_local = row["format"] == "DS" and not re.search("gds|addtid|append|consume", text)
    if is_local and row["machine"].startswith("gfx9"):
        least["reads"].discard("m0")
    # An atomic returns the old value only if it is asked to, and of two values in the first.
    if text.startswith("image_atomic") and not re.search("glc|sc0|_RETURN|_RT", text):
        least["writes"].clear()
    if "cmpswap" in text and least["writes"] <= least["reads"]:
        least["writes"] = set(sorted(least["writes"])[: len(least["writes"]) // 2])
    return {(key, each) for key in KEYS for each in least[key] - _singly(found[key])}


def _singly(names: Iterable[str]) -> set[Any]:
    """Return some names, with each run of registers as pairs of a file and a number."""
    found: set[Any] = set()
    for name in names:
        run = re.fullmatch(r"(\w+)\[(\d+):(\d+)\]", name)
        found |= {(run[1], n) for n in range(int(run[2]), int(run[3]) + 1)} if run else {name}
    return found


def keeps_result(row: Row) -> bool:
    """Whether a rule has an instruction read its result. The row needs no more than a text."""
    return any(each.startswith("reads +result") for each in _changes(row))


def _changes(row: Row) -> Iterator[str]:
    name, text = census.plain_mnemonics(row["text"])[0], row["text"]
    generation = int(re.findall(r"gfx(1?\d)", row["machine"])[0])
    yield from (changes for names, changes in CHANGES.items() if re.fullmatch(names, name))
    if "src0_sel" in text:
        if "UNUSED_PRESERVE" in text and "dst_sel:DWORD" not in text:
            yield "reads +result"
        elif re.match("v_movrel(d|sd)", name):
            yield "writes -result"
        if "_class_" in name and " vcc" not in text:
            yield "writes -vcc"
    elif _has_half_result(name) and _keeps_other_half(text, generation):
        yield "reads +result"
    if name == "v_interp_p2_f32" and generation <= 10:
        yield "reads +result"
    # GFX11 gives each 16-bit value of D a register, and keeps the other half.
    if re.match("v_wmma_b?f16_", name) and generation == 11:
        yield "reads +result"
    # The census has waves of 32, in which it does nothing.
    if name == "v_permlane64_b32":
        yield "reads +result"


def _has_half_result(name: str) -> bool:
    if re.match(r"v_sat_pk|v_cvt_pk_[fb][pf]8_", name):
        return True
    if re.match(r"s_|v_(cmp|s_|sad|wmma|swmmac|interp_p1)|.*pk", name):
        return False
    first_type = re.search(r"_(?:bf|[bfiu])(\d+)", name)
    return first_type is not None and first_type[1] == "16"


def _keeps_other_half(text: str, generation: int) -> bool:
    if generation != 9:
        return generation > 9
    # On GFX9, those with only one form do: the ones with `op_sel`, and the two with a constant.
    return not re.search("_e32|_e64|_dpp|legacy", text.split()[0])


def _first_register(text: str) -> str:
    file, first, last = re.findall(r" ([sv])\[?(\d+):?(\d*)", text)[0]
    return f"{file}[{first}:{last or first}]"
