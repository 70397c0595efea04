"""Finds each feature of a processor by assembling or compiling a line that needs it."""

import re

from measure.compare import Row
from measure.llvm import LLVM, Assembled, find

_DESCRIPTOR = """\
.amdhsa_kernel k
.amdhsa_next_free_vgpr 8
.amdhsa_next_free_sgpr 8
{}
.end_amdhsa_kernel
"""
_ACCUMULATORS = ".amdhsa_accum_offset 4\n"
_RAY_IN_GROUPS = "image_bvh_intersect_ray v[0:3], [v4, v5, v[6:8], v[9:11], v[12:14]], s[0:3]"
_STORE = """
define void @f(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) %p
  ret void
}"""
# Six addresses, in the reverse of the order of their registers.
_SAMPLE = """
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler,
                          float %a, float %b, float %c, float %d, float %e, float %f) {
  %v = call float @llvm.amdgcn.image.sample.d.2d.f32.f32.f32(
      i32 1, float %f, float %e, float %d, float %c, float %b, float %a,
      <8 x i32> %image, <4 x i32> %sampler, i1 0, i32 0, i32 0)
  ret float %v
}"""


def features(llvm: LLVM, cpu: str) -> Row:
    """Return the columns of `Processors` that can be measured."""
    target = ("-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}")

    def accepts(*lines: str) -> bool:
        return any(isinstance(answer, Assembled) for answer in llvm.assemble(cpu, lines))

    def image(text: str) -> bool:
        return accepts(text, re.sub(r"dmask:\d", r"\g<0> dim:1D", text))

    def descriptor(line: str) -> bool:
        texts = (_DESCRIPTOR.format(line), _DESCRIPTOR.format(_ACCUMULATORS + line))
        return any(llvm.attempt("llvm-mc", *target, stdin=text).returncode == 0 for text in texts)

    def llc(source: str) -> str:
        version = "-amdhsa-code-object-version=6"  # The generic processors need it.
        return llvm.run("llc", "-mtriple=amdgcn-amd-amdpal", f"-mcpu={cpu}", version, stdin=source)

    generation = llvm.run("llvm-mc", *target, stdin=".byte .amdgcn.gfx_generation_number\n")
    extended, operands = image("image_gather4 v[0:3], v8, s[0:7], s[8:11] dmask:1"), None
    if extended:
        operands = find(r"image_sample_d +v\d+, (.*?), s\[", llc(_SAMPLE), "a sample").count("v")
    return {
        "generation": int(generation.split()[-1]),
        "gfx90a_insts": accepts("ds_read_b32 a0, v0"),
        "gfx940_insts": accepts("flat_load_dword v0, v[0:1] sc1"),
        "gfx1250_insts": accepts("s_wait_xcnt 0"),
        "flat": accepts("flat_load_dword v0, v[0:1]"),
        "gds": accepts("ds_add_u32 v0, v1 gds"),
        "tgsplit": descriptor(".amdhsa_tg_split 1"),
        "cumode": descriptor(".amdhsa_workgroup_processor_mode 0"),
        "force_store_sc0_sc1": "sc0 sc1" in llc(_STORE),
        "images": image("image_load v0, v8, s[0:7] dmask:1"),
        "extended_images": extended,
        "bvh": accepts("image_bvh_intersect_ray v[0:3], v[4:14], s[0:3]", _RAY_IN_GROUPS),
        "tfe": image("image_load v[0:1], v8, s[0:7] dmask:1 tfe"),
        "d16": image("image_load v0, v8, s[0:7] dmask:1 d16"),
        "packed_d16": image("image_load v0, v8, s[0:7] dmask:3 d16"),
        "a16": image("image_load v0, v8, s[0:7] dmask:1 a16"),
        "g16": image("image_sample_d_g16 v0, [v8, v9, v10], s[0:7], s[8:11] dmask:1"),
        "sgprs": next((n for n in (106, 104, 102) if accepts(f"s_mov_b32 s{n - 1}, 0")), None),
        "ttmps": 16 if accepts("s_mov_b32 ttmp15, 0") else 12,
        "operands_for_six_addresses": operands,
    }


def as_measured(row: Row) -> Row:
    """Return what `features` should find for a row of `Processors`."""
    slots = row["nsa_size"] - (row["generation"] >= 12)
    operands = min(6, slots) if slots >= 6 or row["partial_nsa"] else 1
    # The atomic instructions show gfx10_3_insts.
    unmeasured = ("name", "cpu", "llvm19", "llvm22", "nsa_size", "partial_nsa", "gfx10_3_insts")
    measured = {column: cell for column, cell in row.items() if column not in unmeasured}
    return measured | {"operands_for_six_addresses": operands if row["extended_images"] else None}
