"""The intrinsics' signatures, the tables of their operands, and the scheduling mask."""

import re
from collections.abc import Iterator

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, expect, function_bodies
from measure.subjects.intrinsics.operand_tables import operand_tables
from measure.subjects.intrinsics.signatures import signatures

OLDEST = 15
OPERAND_TABLES = ("ImageDimIntrinsicTable", "RsrcIntrinsics")
_OLDEST_OPERAND_TABLES = 19

# The back end's name for each class of instruction, by the words that begin its documentation.
_CLASSES = {
    "No instr": "NONE",
    "ALL, non-memory": "ALU",
    "VALU": "VALU",
    "SALU": "SALU",
    "MFMA": "MFMA",
    "ALL VMEM": "VMEM",
    "VMEM read": "VMEM_READ",
    "VMEM write": "VMEM_WRITE",
    "ALL DS instr": "DS",
    "ALL DS read": "DS_READ",
    "ALL DS write": "DS_WRITE",
}
_DECLARATIONS = """
declare void @llvm.amdgcn.sched.barrier(i32)
declare float @llvm.amdgcn.rcp.f32(float)"""
_RECIPROCAL_AFTER_A_BARRIER = """
define amdgpu_ps float @f{mask}(ptr addrspace(1) %p, float %x) {{
  %loaded = load float, ptr addrspace(1) %p
  %square = fmul float %loaded, %loaded
  call void @llvm.amdgcn.sched.barrier(i32 {mask})
  %reciprocal = call float @llvm.amdgcn.rcp.f32(float %x)
  %sum = fadd float %square, %reciprocal
  ret float %sum
}}"""


def _scheduling_mask(llvm: LLVM) -> dict[str, int]:
    """The bits are documented in IntrinsicsAMDGPU.td, but for TRANS, which llc is asked about."""
    bits = {}
    header = llvm.header("llvm/IR/IntrinsicsAMDGPU.td")
    for value, text in re.findall(r"MASK = 0x0000 (\w{4}): (.*)", header):
        names = (name for words, name in _CLASSES.items() if text.startswith(words))
        bits[next(names, text)] = int(value, 16)
    functions = "".join(_RECIPROCAL_AFTER_A_BARRIER.format(mask=1 << bit) for bit in range(16))
    target = ("-mtriple=amdgcn-amd-amdpal", "-mcpu=gfx90a")
    bodies = function_bodies(llvm.run("llc", *target, stdin=_DECLARATIONS + functions))
    crossing = {int(f[1:]) for f, body in bodies.items() if re.search("v_rcp.*sched_b", body, re.S)}
    crossing -= {bits["ALU"]}
    expect(len(crossing) == 1, f"a reciprocal crosses the barriers {sorted(crossing)}")
    return bits if crossing == {bits["VALU"]} else bits | {"TRANS": crossing.pop()}


def measure(llvm: LLVM) -> Answers:
    answers: Answers = {"Intrinsics.jsonl": signatures(llvm)}
    answers["SchedGroupMask.json"] = _scheduling_mask(llvm)
    if llvm.release >= _OLDEST_OPERAND_TABLES:
        for table, rows in zip(OPERAND_TABLES, operand_tables(llvm), strict=True):
            answers[f"{table}.jsonl"] = rows
    return answers


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    known = {row["Intr"] for row in ours.rows("Intrinsics", ["Intr"])}

    def rule(row: Row, _: str | None) -> str:
        if row["Intr"] not in known:
            return "no row or rule for the intrinsic in amdgpu/intrinsics/"
        # The members of a group are stated by its row, and not by the expansion that they share.
        group = dict(ours.model().classes["Intrinsic"].explain(row["Intr"]).axes).get("group")
        return (
            ours.rule("IntrinsicGroup", str(group))
            if group
            else ours.rule("Intrinsic", row["Intr"])
        )

    for table in ("Intrinsics", *OPERAND_TABLES):
        if theirs := answers.get(f"{table}.jsonl"):
            yield Comparison(table, ours.rows(table), theirs, ["Intr"], "Intr", rule, ordered=True)
    mask = ours.model().enums.get("SchedGroupMask")
    own, other = (
        [{"name": name, "bit": bit} for name, bit in bits.items()]
        for bits in (mask.members if mask else {}, answers["SchedGroupMask.json"])
    )
    where = "SchedGroupMask in amdgpu/intrinsics/scheduling.yaml"
    yield Comparison("SchedGroupMask", own, other, ["name"], "name", where)
